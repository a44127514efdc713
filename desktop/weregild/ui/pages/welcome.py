"""What shows when no campaign is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QWidget

from weregild.games import GAMES
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, row
from weregild.ui.widgets.fields import Complaint


def _tile(label: str, detail: str, action: Callable[[], object], key: str = "") -> Button:
    button = Button(label, action)
    button.dress(label, key, detail)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setMinimumHeight(button.sizeHint().height() + 6)
    return button


class Welcome(QWidget):
    def __init__(
        self,
        recent: Sequence[Path],
        *,
        new: Callable[[], object],
        sample: Callable[[str], object],
        browse: Callable[[], object],
        reopen: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self.complaint = Complaint()
        samples = [
            _tile(f"Try {name}", "A sample party, with a fight under way", partial(sample, game))
            for game, name in GAMES.items()
        ]
        start = column(
            heading("Start"),
            *samples,
            _tile("New campaign…", "An empty file for your own heroes", new, "Ctrl+N"),
            _tile("Open…", "A .weregild file", browse, "Ctrl+O"),
            None,
            margin=18,
        )
        earlier = [_tile(path.stem, str(path.parent), partial(reopen, path)) for path in recent[:6]]
        hint = Label("Campaigns that you open are listed here.", "muted", wrap=True)
        cards = (
            Card(start),
            Card(column(heading("Recent"), *earlier, 0 if earlier else hint, None, margin=18)),
        )
        for card in cards:
            card.setFixedWidth(390)
        middle = column(
            Label("Weregild", "accent", 3.6, serif=True),
            Label(
                "You call the dice. It keeps the rules and the wounds, and saves as you play.",
                "muted",
            ),
            14,
            row(*cards, gap=14),
            self.complaint,
        )
        self.setLayout(column(None, row(None, middle, None), None))
        self.setFocusProxy((earlier or samples)[0])
