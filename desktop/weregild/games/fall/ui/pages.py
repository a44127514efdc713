"""This game's parts of the window, beyond the board."""

from weregild.games.fall.ui import downtime
from weregild.games.fall.ui.guide import FallGuide
from weregild.games.fall.ui.sheet import FallEditor
from weregild.games.fall.ui.wounds import FallWounds
from weregild.ui.game_parts import PageParts

PAGES = PageParts(
    FallWounds, FallEditor, FallGuide, downtime.DEEDS, downtime.party, ("Adjust, with a reason…",)
)
