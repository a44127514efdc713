"""This game's parts of the window, beyond the board."""

from weregild.ui.games import GamePages
from weregild.ui.games.fall import downtime
from weregild.ui.games.fall.guide import FallGuide
from weregild.ui.games.fall.sheet import FallEditor
from weregild.ui.games.fall.wounds import FallWounds

PAGES = GamePages(FallWounds, FallEditor, FallGuide, downtime.DEEDS, downtime.party)
