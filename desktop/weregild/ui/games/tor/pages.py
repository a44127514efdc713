"""This game's parts of the window, beyond the board."""

from weregild.ui.games import GamePages
from weregild.ui.games.tor import downtime
from weregild.ui.games.tor.guide import TorGuide
from weregild.ui.games.tor.sheet import TorEditor
from weregild.ui.games.tor.wounds import TorWounds

PAGES = GamePages(TorWounds, TorEditor, TorGuide, downtime.DEEDS, downtime.party)
