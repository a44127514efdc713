"""Fields that save themselves, and refuse a bad value where it was typed."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from weregild.core.errors import WeregildError
from weregild.core.validation import explain
from weregild.ui.widgets.basics import ENTER, Label

Save = Callable[[str], object]
_SAVE_EVERY_MS = 400


def number_or_none(text: str) -> str | None:
    """Tidies a typed number for the model to judge. Blank means none."""
    return text.replace("−", "-").strip().removesuffix("%").strip() or None


def mark_refused(field: QWidget, refused: bool) -> None:
    if bool(field.property("refused")) != refused:
        field.setProperty("refused", refused)
        field.style().polish(field)


class Complaint(Label):
    """Says why a value was refused, beside the field that it was typed in."""

    def __init__(self) -> None:
        super().__init__(tone="harm", wrap=True)
        # A field keeps its reason for as long as it keeps its refused value.
        self._reasons: dict[object, str] = {}
        self.hide()

    def say(self, text: str, field: object = None) -> None:
        self._reasons.pop(field, None)
        self._reasons[field] = text
        self.setText("\n".join(filter(None, reversed(self._reasons.values()))))
        self.setVisible(bool(self.text()))

    def forget(self) -> None:
        self._reasons.clear()
        self.say("")

    def attempt(self, action: Callable[[], object], field: object = None) -> bool:
        try:
            action()
        except WeregildError as error:
            self.say(str(error), field)
        except ValidationError as error:
            self.say(explain(error), field)
        else:
            self.say("", field)
            return True
        return False


class LineField(QLineEdit):
    """Saves on Enter or on leaving. A refused value stays, marked, until it is mended or Esc."""

    def __init__(self, name: str, save: Save, complaint: Complaint, *, quiet: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("quiet", quiet)
        self._save, self._complaint, self._saved = save, complaint, ""
        self.editingFinished.connect(self.flush)

    def show_value(self, value: str, *, afresh: bool = False) -> None:
        if afresh or value != self._saved:
            self._saved = value
            self.setText(value)
            self.setCursorPosition(0)
            if self.property("refused"):
                mark_refused(self, False)
                self._complaint.say("", self)

    def flush(self) -> None:
        if self.text() == self._saved and not self.property("refused"):
            return
        saved = self._complaint.attempt(lambda: self._save(self.text()), self)
        mark_refused(self, not saved)
        if saved:
            self.setText(self._saved)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason and len(self.text()) < 8:
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text() != self._saved:
            self.show_value(self._saved, afresh=True)
        elif event.key() in ENTER:
            self.flush()
            if not self.property("refused"):
                self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # With nothing typed to take back, Ctrl+Z is the campaign's undo.
        if event.type() == QEvent.Type.ShortcutOverride and self.text() == self._saved:
            return not _undoes(event) and super().event(event)
        return super().event(event)


def _undoes(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    return isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))


class NotesField(QPlainTextEdit):
    """Saves as the typing goes on."""

    def __init__(self, name: str, hint: str, save: Save, complaint: Complaint) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self._save, self._complaint, self._saved = save, complaint, ""
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_EVERY_MS)
        self._timer.timeout.connect(self.flush)
        self.textChanged.connect(self._typed)

    def show_value(self, value: str, *, afresh: bool = False) -> None:
        if afresh or value != self._saved:
            self._saved = value
            if value != self.toPlainText():
                self.setPlainText(value)

    def _typed(self) -> None:
        # Not restarted by each key, or unbroken typing would never be saved.
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        if self.toPlainText() != self._saved:
            self._complaint.attempt(lambda: self._save(self.toPlainText()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.flush()
        super().focusOutEvent(event)
