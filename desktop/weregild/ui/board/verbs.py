"""Everything that the GM can do on the board, for the keys, the menus and Ctrl+K alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from weregild.core.asking.table import NOT_A_FIGHT
from weregild.core.commands import board, characters, combatants, encounters
from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.records import Standing
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.ui.board.conditions import ConditionForm
from weregild.ui.session import Session

Menu = Literal["fight", "act", "standing", "party"]


@dataclass(frozen=True)
class Verb:
    label: str
    key: str
    menu: Menu
    run: Callable[[Session, str], object]
    # Whom it is done to or by. The actor is whoever is acting, or else the selected combatant.
    subject: Literal["actor", "selected", "nobody"] = "selected"

    # Whether Party has it too. A finished board then hands it on to Party,
    between: bool = False
    # unless it has a use there.
    on_record: bool = False

    def __call__(self, session: Session) -> None:
        over = not session.encounter or session.scene.episode.stage == "finished"
        sent = self.menu == "party" or (over and not self.on_record)
        if self.between and sent and not session.between:
            session.sent_to.emit("party", session.selected or "")
        try:
            self.run(session, self._on_party(session) if session.between else self._who(session))
        except Refusal as refusal:
            session.noticed.emit(str(refusal), True)

    def _who(self, session: Session) -> str:
        who = (session.acting if self.subject == "actor" else None) or session.selected
        if not session.encounter:
            raise Refusal("There is no encounter yet. Ctrl+K starts one.")
        if who is None and self.subject != "nobody":
            raise Refusal("Nobody is here yet. Add combatants with Ctrl+K.")
        return who or ""

    def _on_party(self, session: Session) -> str:
        """What befalls someone who is still in a fight belongs on its board."""
        if self.subject == "nobody":
            return ""
        if not (who := session.selected):
            raise Refusal("There is no party yet. Make the heroes first.")
        if (fight := session.campaign.world.running_fight_of(who)) and not self.on_record:
            session.open_encounter(fight)
            session.sent_to.emit("board", "")
            session.select(who)
        return who


def doing(command: Callable[..., Command], **fields: object) -> Callable[[Session, str], object]:
    return lambda session, who: session.do(command(who=who, **fields))


def to_each(command: Callable[..., Command], **fields: object) -> Callable[[Session, str], object]:
    """For a command that is done to all who are selected."""
    return lambda session, who: session.do(command(who=who, others=session.others, **fields))


def for_all(command: Callable[[], Command]) -> Callable[[Session, str], object]:
    return lambda session, _: session.do(command())


def _stand(standing: Standing) -> Callable[[Session, str], object]:
    """Gives this standing, or takes it away from someone who has it."""

    def run(session: Session, who: str) -> None:
        has_it = session.scene.character(who).fight.standing == standing
        to_each(board.SetStanding, standing="fighting" if has_it else standing)(session, who)

    return run


def _kill(session: Session, who: str) -> None:
    to_each(
        board.SetDead, dead=not session.campaign.scene(session.where).character(who).state.dead
    )(session, who)


def _switch_dice(session: Session, who: str) -> None:
    automatic = not session.campaign.scene(session.where).character(who).sheet.automatic
    session.do(board.SetDice(who=who, others=session.others, automatic=automatic), NO_ENCOUNTER)


def _open_sheet(session: Session, who: str) -> None:
    if session.campaign.world.has_sheet(who):
        session.show_sheet(who)


def _keep(session: Session, who: str) -> None:
    session.do(characters.KeepFoe(who=who), NO_ENCOUNTER)


def _back(automatic_too: bool) -> Callable[[Session, str], object]:
    return lambda session, _: session.attempt(
        lambda: session.campaign.back(session.where, automatic_too=automatic_too)
    )


def amend(session: Session, entry: int | None = None) -> None:
    from weregild.ui.amend.dialog import open_amendment  # Not needed at start-up.

    open_amendment(session, entry)


def _everyone_rolls(session: Session, _: str) -> None:
    from weregild.ui.party.everyone import everyone_rolls  # Not needed at start-up.

    everyone_rolls(session)


def _give(session: Session, _: str) -> None:
    from weregild.ui.loot.giving import give  # Not needed at start-up.

    give(session, session.selected or "")


# For a verb that is the same on the board and on Party.
Both = partial(Verb, between=True)
# For one that also has a use on a finished board.
Anywhere = partial(Verb, between=True, on_record=True)

NEXT = Verb("Next turn or phase", "N", "fight", for_all(encounters.Next), "nobody")
END = Verb("End the fight", "", "fight", for_all(encounters.EndFight), "nobody")
RESUME = Verb("Take up the fight again", "", "fight", for_all(encounters.ResumeFight), "nobody")
REOPEN = Anywhere("Reopen the last action", "Backspace", "fight", _back(False), "nobody")
AMEND = Anywhere("Amend an old action…", "J", "fight", lambda session, _: amend(session), "nobody")
FLEE = Verb("Flee, or come back", "F", "standing", _stand("fled"))
OPEN_SHEET = Anywhere("Open the sheet", "O", "standing", _open_sheet)
BENCH = Verb("Bench, or bring in", "B", "standing", _stand("bench"))
REMOVE = Verb("Remove from the encounter", "Del", "standing", to_each(combatants.RemoveCombatant))
# For games in which several can share one roll.
SQUAD = Verb("Form or break up a squad", "Q", "standing", doing(board.ToggleSquad))


def needs_a_fight(verb: Verb) -> bool:
    return not (verb.between or verb in (NEXT, BENCH, REMOVE))


def _refuse(session: Session, _: str) -> None:
    raise Refusal(NOT_A_FIGHT)


def refused(verb: Verb) -> Verb:
    return replace(verb, run=_refuse, subject="nobody")


SHARED = (
    NEXT,
    REOPEN,
    Anywhere(
        "Reopen its last die, even an automatic one",
        "Shift+Backspace",
        "fight",
        _back(True),
        "nobody",
    ),
    AMEND,
    END,
    RESUME,
    Both("Everyone rolls…", "Shift+E", "act", _everyone_rolls, "nobody"),
    Both("Conditions…", "C", "act", ConditionForm),
    Anywhere("Give or hand over…", "Shift+G", "act", _give, "nobody"),
    Verb("Delay the turn", "Y", "act", doing(board.MoveTurn, step=1), "actor"),
    Verb("Act sooner", "Alt+Up", "act", doing(board.MoveTurn, step=-1)),
    Verb("Act later", "Alt+Down", "act", doing(board.MoveTurn, step=1)),
    Verb("Reveal or hide", "V", "standing", to_each(board.HideOrReveal)),
    FLEE,
    Verb("Surrender, or fight again", "Shift+F", "standing", _stand("surrendered")),
    BENCH,
    Both("Mark dead or alive", "Shift+K", "standing", _kill),
    Verb("Change sides", "Shift+S", "standing", to_each(board.ChangeSide)),
    Anywhere("Typed or automatic dice", "T", "standing", _switch_dice),
    OPEN_SHEET,
    Verb("Keep as a recurring character", "", "standing", _keep),
    REMOVE,
)
