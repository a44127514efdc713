"""What the pages have in common."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from weregild.core.state.character import Health
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import ENTER, Button, Card, Label, column, row, title
from weregild.ui.widgets.lists import Index, RowView


class Page(QWidget):
    # The character that the page is about, if it is about one.
    who: str | None = None

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @property
    def printed(self) -> tuple[str, str] | None:
        """What Ctrl+P opens on and of whom or what, for a page that has its own."""
        return None

    def refresh(self) -> None:
        """Called on each change while the page shows, and when it comes to the front."""
        raise NotImplementedError

    def take_focus(self) -> None:
        raise NotImplementedError

    def go_to(self, subject: str) -> None:
        """Picks this character or encounter."""

    def make_new(self) -> None:
        """Starts a new one of whatever the page lists."""

    def resume(self, subject: str) -> None:
        """Opens again the dialog that was left unfinished for this."""


def empty_state(heading: str, hint: str, *buttons: Button) -> Card:
    labels = (title(heading), Label(hint, "muted", wrap=True))
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return Card(column(None, *labels, 6, row(None, *buttons, None), None, margin=40))


def search_key(event: QKeyEvent, search: QLineEdit, found: QWidget) -> None:
    """The keys of a page that has a search field above its list."""
    if event.matches(QKeySequence.StandardKey.Find):
        search.setFocus()
        search.selectAll()
    elif search.hasFocus() and event.key() in (*ENTER, Qt.Key.Key_Down):
        found.setFocus()
    elif search.hasFocus() and event.key() == Qt.Key.Key_Escape:
        search.clear()
    else:
        event.ignore()


def tell_of_removal(session: Session, label: str) -> None:
    """Nothing asks before deleting, so this says how to get it back."""
    session.noticed.emit(f"{label}: done. Ctrl+Z undoes it.", False)


def fit_to_text(field: QLineEdit, least: int, most: int) -> None:
    """Keeps a field as wide as what it holds. What cannot fit shows whole in the tooltip."""
    usual_tip = field.toolTip()

    def fit(text: str) -> None:
        width = field.fontMetrics().horizontalAdvance(text) + 22
        field.setFixedWidth(min(most, max(least, width)))
        field.setToolTip(paint.tooltip(text) if width > most else usual_tip)

    field.textChanged.connect(fit)
    fit(field.text())


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    # Shown above the first entry of each group.
    group: str = ""
    note: str = ""
    health: Health | None = None

    def __str__(self) -> str:
        return self.name


class Listing(RowView[Listed]):
    """The list down the left of a page."""

    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._filling = False

    def fill(self, entries: list[Listed], current: str | None) -> None:
        groups = ["", *(entry.group for entry in entries)]
        rows = [
            entry
            if entry.group != above
            else Listed(entry.id, entry.name, "", entry.note, entry.health)
            for entry, above in zip(entries, groups, strict=False)
        ]
        self._filling = True
        self.source.show_rows(rows)
        self.scheduleDelayedItemsLayout()
        self.select(next((n for n, entry in enumerate(rows) if entry.id == current), None))
        self._filling = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._filling:
            self.picked.emit(self.rows[current.row()].id)

    def row_height(self, row: Listed) -> int:
        return paint.metrics().height() * (4 if row.group else 2) + 18

    def paint_row(self, painter: QPainter, rect: QRect, row: Listed, current: bool) -> None:
        line = paint.metrics().height()
        if row.group:
            above = QRect(rect.left() + 2, rect.top() + line // 2, rect.width(), line + line // 2)
            paint.text(painter, above, row.group.upper(), "muted", scale=0.8, bold=True)
            rect = rect.adjusted(0, 2 * line, 0, 0)
        if current:
            paint.box(painter, rect, "acting", "accent" if self.hasFocus() else None)
        first = QRect(rect.left() + 10, rect.top() + 7, rect.width() - 20, line)
        paint.text(painter, first, row.name)
        second = first.translated(0, line + 3)
        if row.note:
            paint.text(painter, second, row.note, "muted", scale=0.9)
        elif row.health:
            paint.health(painter, second.adjusted(0, 0, -30, 0), row.health)
