"""What the end of a game night brought, hero by hero."""

from collections.abc import Sequence
from itertools import groupby
from time import monotonic

from PySide6.QtGui import QKeyEvent

from weregild.core.asking.log import Line
from weregild.ui.prompt.habits import HABIT_SECONDS
from weregild.ui.session import Session
from weregild.ui.widgets.basics import (
    ENTER,
    Button,
    Card,
    Label,
    SpanLabel,
    column,
    row,
    title,
)
from weregild.ui.widgets.overlay import Overlay

_TITLE = "The night’s advancement"


class Advancement(Overlay):
    def __init__(self, session: Session, lines: Sequence[Line]) -> None:
        """A hero's lines are those that share a moment."""
        heroes = [
            (moment.removeprefix("For "), list(own))
            for moment, own in groupby(lines, lambda line: line.moment)
            if moment
        ]
        across = 2 if len(heroes) > 1 else 1
        super().__init__(session.host, _TITLE, 540 * across)
        self._session = session
        self.results = {name: [SpanLabel(line.spans) for line in own] for name, own in heroes}
        cards = [
            Card(
                column(Label(name, "strong", 1.1, bold=True), *own, None, gap=4, margin=12), "line"
            )
            for name, own in self.results.items()
        ]
        columns = row(*(column(*cards[n::across], None) for n in range(across)))
        for number in range(across):
            columns.setStretch(number, 1)
        kept = Label("This stays in Party’s log, and in each sheet’s history.", "muted", 0.9)
        done = Button("Done", self.dismiss, "Enter", "primary", focus=False)
        self.open(column(title(_TITLE), columns, row(kept, None, done), gap=12, margin=20))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif monotonic() - self._session.die_completed_at > HABIT_SECONDS:
            self.dismiss()
