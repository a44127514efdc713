"""This game's parts of the window, beyond the board."""

from weregild.core.state.scene import NO_ENCOUNTER
from weregild.games.brp.ui import dialogs
from weregild.games.brp.ui.guide import BrpGuide
from weregild.games.brp.ui.hazards import hazard
from weregild.games.brp.ui.sheet import BrpEditor
from weregild.games.brp.ui.wounds import BrpWounds
from weregild.ui.game_parts import DowntimeButton, PageParts

PAGES = PageParts(
    BrpWounds,
    BrpEditor,
    BrpGuide,
    downtime=(
        DowntimeButton("Hazard…", lambda session, _, who: hazard(session, who, NO_ENCOUNTER)),
        DowntimeButton("Training…", dialogs.train),
    ),
)
