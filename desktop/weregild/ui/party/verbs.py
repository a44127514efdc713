"""What the GM can do on Party besides the board's own verbs, for keys, menus and Ctrl+K alike."""

from collections.abc import Callable
from functools import cache, partial

from weregild.core.asking.questions import Answer
from weregild.core.commands.downtime import ROLL_ALL
from weregild.core.errors import Refusal
from weregild.core.state.game import Game
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.board.verbs import Verb
from weregild.ui.game_parts import DowntimeButton, page_parts
from weregild.ui.loot.adding import add_thing
from weregild.ui.loot.panels import split_coin
from weregild.ui.party import dates, everyone, passing
from weregild.ui.party.company import ids, listed, resting
from weregild.ui.party.night import end_night
from weregild.ui.session import Session

# What the page is asked to go to, to have a length of time typed.
LENGTH = "length of time"


def _verb(label: str, key: str, run: Callable[[Session], object]) -> Verb:
    return Verb(label, key, "party", lambda session, _: run(session), "nobody", between=True)


def _deed(deed: DowntimeButton, session: Session) -> None:
    living = [character.id for character in listed(session) if not character.state.dead]
    if not living:
        raise Refusal("There is nobody alive in the party.")
    picked = session.selected if session.selected in living else living[0]
    deed.run(session, ids(resting(session)), picked or "")
    campaign, key = session.campaign, f"toggle/{ROLL_ALL}"
    run = campaign.pending(NO_ENCOUNTER)
    if run and key in run.table.settings and campaign.bookmark(passing.ROLLS_ALL):
        session.attempt(lambda: campaign.answer(NO_ENCOUNTER, key, Answer(option="roll")))


NEXT_DUE = _verb("Up to the next thing due", "Shift+N", passing.pass_to_next)
ACTIVITY = _verb("How the party rests…", "Shift+T", passing.choose_activity)
SET_DATE = _verb("Set the date…", "Shift+D", dates.set_date)
REMIND = _verb("Add a reminder…", "Shift+C", dates.add_reminder)
SKILLS = _verb("Choose the party’s skills…", "", everyone.choose_skills)
END_NIGHT = _verb("End the game night, with experience…", "", end_night)
_SHARED = (
    _verb("Let time pass…", "", lambda session: session.sent_to.emit("party", LENGTH)),
    NEXT_DUE,
    ACTIVITY,
    SET_DATE,
    REMIND,
    _verb("Clear a reminder…", "", dates.pick_reminder),
    _verb("Add loot…", "", partial(add_thing, where=NO_ENCOUNTER)),
    _verb("Split the coin…", "", split_coin),
    SKILLS,
    END_NIGHT,
)


@cache
def deeds(game: Game) -> tuple[Verb, ...]:
    """The game's own."""
    return tuple(_verb(d.label, d.key, partial(_deed, d)) for d in page_parts(game).downtime)


def party_verbs(game: Game) -> tuple[Verb, ...]:
    return (*deeds(game), *_SHARED)
