"""Setting an endeavour's terms, and making an attempt at it."""

from typing import ClassVar

from pydantic import JsonValue

from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.episodes.endeavours.kind import endeavour_kind
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.state.model import Name
from weregild.core.text import folded_name
from weregild.core.validation import checked


def _skill_named(table: Table, typed: str) -> str:
    """The start of a name will do, if only one has it."""
    party, wanted = party_rules(table.game), folded_name(typed)
    known = {folded_name(name): name for name in party.skills(table.world, party.heroes(table))}
    if wanted in known:
        return known[wanted]
    found = [name for folded, name in known.items() if folded.startswith(wanted)]
    if not found:
        raise Refusal(f"There is no skill called “{typed}”.")
    if found[1:]:
        raise Refusal(f"“{typed}” could be {' or '.join(found[:4])}.")
    return found[0]


class SetTerms(Command, id="SetTerms"):
    allowed_mid_action: ClassVar[bool] = True
    # Fields of the episode's terms. The rest stay as they are.
    terms: dict[str, JsonValue]
    name: Name | None = None

    def label(self, table: Table) -> str:
        return f"Change the terms of {table.episode.name}"

    def run(self, table: Table) -> None:
        endeavour = endeavour_kind(table).of(table)
        terms = checked(type(endeavour.terms), vars(endeavour.terms) | self.terms)
        if terms.skills != endeavour.terms.skills:
            skills = dict.fromkeys(_skill_named(table, typed) for typed in terms.skills)
            terms = terms.model_copy(update={"skills": tuple(skills)})
        endeavour.terms, endeavour.name = terms, self.name or endeavour.name


class ShowTally(Command, id="ShowTally"):
    after_the_fight: ClassVar[bool] = True
    allowed_mid_action: ClassVar[bool] = True
    shown: bool

    def label(self, table: Table) -> str:
        return "Show the players the tally" if self.shown else "Hide the tally from the players"

    def run(self, table: Table) -> None:
        endeavour = endeavour_kind(table).of(table)
        endeavour.terms = endeavour.terms.model_copy(update={"shown": self.shown})


class MakeAttempt(Command, id="MakeAttempt"):
    """Starts an endeavour that is only prepared. What is left out is asked."""

    who: str | None = None
    skill: Name | None = None

    def label(self, table: Table) -> str:
        whose = f"{table.character(self.who).name}’s" if self.who else "An"
        return f"{whose} attempt" + f" with {self.skill}" * bool(self.skill)

    def run(self, table: Table) -> None:
        kind = endeavour_kind(table)
        if table.episode.stage == "prepared":
            kind.start(table)
        kind.attempt(table, self.who, self.skill and _skill_named(table, self.skill))
