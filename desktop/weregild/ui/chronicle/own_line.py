"""The dialog in which the GM writes a line of their own, on any page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from weregild.core.commands.chronicle import LONGEST_LINE, WriteLine
from weregild.core.errors import Refusal
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.session import Session
from weregild.ui.theme import font
from weregild.ui.widgets.basics import ENTER, Button, Label, column, row
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.overlay import Overlay


class OwnLine(Overlay):
    def __init__(self, session: Session, page: str) -> None:
        super().__init__(session.host, "Write a line", 760, top=True)
        self._session = session
        running = session.encounter and session.scene.episode.stage == "running"
        self._where = session.encounter if running and page != "party" else NO_ENCOUNTER
        self._unseen = page != ("board" if self._where else "party") and page != "chronicle"
        log = f"“{session.scene.episode.name}”" if self._where else "the party"
        self.field = QLineEdit(placeholderText="What was said or done")
        self.field.setAccessibleName("Your line")
        self.field.setFont(font(1.15))
        self._complaint = Complaint()
        self.keep("own line").follow(self.field)
        buttons = row(
            Label(f"Into the log of {log}, and the chronicle", "muted", 0.9),
            None,
            Button("Keep it secret", lambda: self._write(secret=True), "Shift+Enter"),
            Button("Write it", lambda: self._write(secret=False), "Enter", "primary"),
        )
        self.open(column(self.field, self._complaint, buttons, margin=14), self.field)

    def _write(self, *, secret: bool) -> None:
        def submit() -> None:
            if len(text) > LONGEST_LINE:
                raise Refusal(
                    f"A line has at most {LONGEST_LINE:,} characters. "
                    "The Chronicle page has room for longer notes."
                )
            outcome = self._session.submit(WriteLine(text=text, secret=secret), self._where)
            if self._unseen and not outcome.notice:
                self._session.noticed.emit("Written in the chronicle.", False)

        if not (text := self.field.text().strip()) or self._complaint.attempt(submit):
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._write(secret=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
