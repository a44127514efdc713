"""This game's parts of the window, beyond the board."""

from weregild.games.tor.ui import company, downtime
from weregild.games.tor.ui.guide import TorGuide
from weregild.games.tor.ui.sheet import TorEditor
from weregild.games.tor.ui.wounds import TorWounds
from weregild.ui.game_parts import PageParts

PAGES = PageParts(
    TorWounds,
    TorEditor,
    TorGuide,
    downtime.DEEDS,
    company.party,
    ("Spend points…", "Award points…"),
)
