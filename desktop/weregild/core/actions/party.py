"""Commands for the whole party: a secret roll, and the end of a game night."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Annotated, Any, ClassVar

from pydantic import Field

from weregild.core.actions.downtime import offer_to_roll_all
from weregild.core.command import Command
from weregild.core.errors import Refusal
from weregild.core.log import Line
from weregild.core.numbers import plural
from weregild.core.records import Name
from weregild.core.table import Table
from weregild.core.text import Span


def _present(table: Table[Any], company: tuple[str, ...]) -> list[Any]:
    if not company:
        raise Refusal("Tick at least one hero.")
    heroes = [table.fighter(who) for who in dict.fromkeys(company)]
    for hero in heroes:
        if not table.game.party_rules.belongs(hero):
            raise Refusal(f"{hero.name} is not a living hero.")
    return heroes


class SecretRoll(Command):
    """The program rolls one skill for each. Anyone in a running fight rolls as it has them."""

    aside: ClassVar[bool] = True
    company: tuple[str, ...]
    skill: Name
    # Blank is the usual one.
    difficulty: str = ""

    def label(self, table: Table[Any]) -> str:
        return f"Secret {self.skill} roll"

    def run(self, table: Table[Any]) -> None:
        party, rules = table.game.party_rules, table.world.rules
        heroes = _present(table, self.company)
        if self.skill not in party.skills(rules, party.heroes(table)):
            raise Refusal(f"Nobody has a skill called “{self.skill}”.")
        known = party.difficulties(rules)
        difficulty = self.difficulty or next(iter(known))
        if difficulty not in known:
            raise Refusal("That difficulty is no longer in the rules.")
        table.unattended, table.moment = True, f"{self.skill}, in secret"
        for hero in heroes:
            fight = table.world.running_fight_of(hero.id)
            with table.visiting(fight) if fight else nullcontext():
                roller = table.fighter(hero.id)
                success, word, workings = party.roll(table, roller, self.skill, difficulty)
            verdict = Span(word, "good" if success else "harm", workings)
            table.say("{}, {}[ ({})].", hero, verdict, workings, secret=True)
        table.unattended, table.moment = False, ""


def verdicts(lines: Iterable[Line]) -> list[Span]:
    """From a secret roll's lines, each hero's result in order, with its workings for a tip."""
    return [span for line in lines for span in line.spans if span.tip]


class EndNight(Command):
    company: tuple[str, ...]
    # By award. One that is left out is given as usual.
    points: dict[str, Annotated[int, Field(ge=0, le=99)]] = Field(default_factory=dict)
    roll_all: bool = False

    def _given(self, table: Table[Any]) -> dict[str, int]:
        awards = table.game.party_rules.awards(table.world.rules)
        return {award.id: self.points.get(award.id, award.usual) for award in awards}

    def label(self, table: Table[Any]) -> str:
        party, given = table.game.party_rules, self._given(table)
        what = [plural(given[a.id], a.noun) for a in party.awards(table.world.rules) if given[a.id]]
        what += ["experience rolls"] * party.night_rolls
        return f"End the game night{': ' * bool(what)}{', '.join(what)}"

    def run(self, table: Table[Any]) -> None:
        party = table.game.party_rules
        heroes = _present(table, self.company)
        if party.night_rolls:
            offer_to_roll_all(table, usual=self.roll_all)
        table.say("{}", Span("The game night ends.", "warn"))
        for hero in heroes:
            # This gives each hero a paragraph of the log.
            table.moment = f"For {hero.name}"
            party.end_night(table, hero, self._given(table))
        table.moment = ""


COMMANDS = (SecretRoll, EndNight)
