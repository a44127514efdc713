"""The log as a list to pick an action from."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from weregild.core.text import Spans
from weregild.core.views.headlines import is_working
from weregild.ui.board.log import LogView, Paragraph
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import ENTER, Button, Label, column, row, title
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.lists import Index
from weregild.ui.widgets.overlay import Overlay

_Key = Qt.Key
_STEPS = {_Key.Key_Up: -1, _Key.Key_Down: 1, _Key.Key_PageUp: -8, _Key.Key_PageDown: 8}
_STEPS |= {_Key.Key_Home: -9999, _Key.Key_End: 9999}


class _Entries(LogView):
    inset = 8

    def lines_of(self, row: Paragraph) -> tuple[Spans, ...]:
        """The selected action shows its dice."""
        short = super().lines_of(row)
        if row != self.current:
            return short
        return (*short, *(s for s in row.sentences if any(map(is_working, s))))

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.doItemsLayout()
        super().currentChanged(current, previous)

    def draw(self, row: Paragraph, current: bool, painter: QPainter, rect: QRect) -> None:
        if current:
            paint.box(painter, rect, "selected", "accent")
        super().draw(row, current, painter, rect)

    def step(self, by: int) -> None:
        """Moves among the entries that stand, past headings and what is struck out."""
        here = self.currentIndex().row()
        while self.more and here + by >= len(self.rows) - 1:
            self.refresh(further=True)
        standing = [n for n, row in enumerate(self.rows) if row.entry and not row.undone]
        if standing:
            place = standing.index(here) + by if here in standing else 0
            self.select(standing[max(0, min(place, len(standing) - 1))])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.step(_STEPS[Qt.Key(event.key())])
        else:
            event.ignore()


class EntryPicker(Overlay):
    closes_on_click = True

    def __init__(self, session: Session, amend: Callable[[int], object]) -> None:
        """`amend` may refuse."""
        super().__init__(session.host, "Amend an action", 820)
        self._amend = amend
        self.entries = _Entries(session, lambda: session.where, dated=session.between)
        self.entries.setMinimumHeight(min(430, session.host.height() - 220))
        # By the time of the release another row may be under the pointer, since the rows resize.
        self.entries.pressed.connect(self._pick)
        self.complaint = Complaint()
        hint = "Pick the action that was entered wrongly. Nothing changes until you accept."
        buttons = row(
            None,
            Button("Close", self.dismiss, "Esc"),
            Button("Amend", self._pick, "Enter", "primary"),
        )
        parts = (title("Amend an action"), Label(hint, "muted"), self.entries, self.complaint)
        self.entries.refresh()
        self.open(column(*parts, buttons, gap=10, margin=22), self.entries)
        self.entries.step(0)

    def _pick(self) -> None:
        chosen = self.entries.current
        if chosen and (entry := chosen.entry) and not chosen.undone:
            self.complaint.attempt(lambda: self._amend(entry))
        else:
            self.complaint.say("Pick an action that is in the log and is not struck out.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._pick()
        else:
            super().keyPressEvent(event)
