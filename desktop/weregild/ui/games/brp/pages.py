"""This game's parts of the window, beyond the board."""

from weregild.core.scene import NO_ENCOUNTER
from weregild.games.brp.commands import care
from weregild.ui.games import Deed, GamePages
from weregild.ui.games.brp import tactics
from weregild.ui.games.brp.guide import BrpGuide
from weregild.ui.games.brp.hazards import hazard
from weregild.ui.games.brp.sheet import BrpEditor
from weregild.ui.games.brp.wounds import BrpWounds
from weregild.ui.session import Session


def _tend(session: Session, company: tuple[str, ...], who: str) -> None:
    if session.campaign.world.running_fight_of(who):
        BrpWounds(session, who)
    else:
        session.submit(care.Tend(who=who), NO_ENCOUNTER)


PAGES = GamePages(
    BrpWounds,
    BrpEditor,
    BrpGuide,
    downtime=(
        Deed("First Aid or Healing…", _tend),
        Deed("Hazard…", lambda session, _, who: hazard(session, who, NO_ENCOUNTER)),
        Deed("Training…", tactics.train),
    ),
)
