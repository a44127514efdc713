"""Commands for the whole party: its rolls, and the end of a game night."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from weregild.core.asking.log import Line
from weregild.core.asking.table import Table
from weregild.core.commands.command import Command
from weregild.core.commands.downtime import offer_to_roll_all
from weregild.core.episodes.party import party_rules
from weregild.core.errors import Refusal
from weregild.core.facts import Workings
from weregild.core.numbers import plural
from weregild.core.state.character import Character
from weregild.core.state.model import Name
from weregild.core.text import Span


def _present(table: Table, company: tuple[str, ...]) -> list[Character]:
    if not company:
        raise Refusal("Tick at least one hero.")
    heroes = [table.character(who) for who in dict.fromkeys(company)]
    for hero in heroes:
        if not party_rules(table.game).belongs(hero):
            raise Refusal(f"{hero.name} is not a living hero.")
    return heroes


def _require_skill(table: Table, skill: str) -> None:
    party = party_rules(table.game)
    if skill not in party.skills(table.world, party.heroes(table)):
        raise Refusal(f"Nobody has a skill called “{skill}”.")


def _difficulty(table: Table, given: str) -> str:
    known = party_rules(table.game).difficulties(table.world)
    if given and given not in known:
        raise Refusal("That difficulty is no longer in the rules.")
    return given or next(iter(known))


class SecretRoll(Command, id="SecretRoll"):
    """The program rolls one skill for each. Anyone in a running fight rolls as it has them."""

    allowed_mid_action: ClassVar[bool] = True
    company: tuple[str, ...]
    skill: Name
    # Blank is the usual one.
    difficulty: str = ""

    def label(self, table: Table) -> str:
        return f"Secret {self.skill} roll"

    def run(self, table: Table) -> None:
        party = party_rules(table.game)
        heroes = _present(table, self.company)
        _require_skill(table, self.skill)
        difficulty = _difficulty(table, self.difficulty)
        table.unattended, table.in_secret, table.moment = True, True, f"{self.skill}, in secret"
        for hero in heroes:
            fight = table.world.running_fight_of(hero.id)
            with table.visiting(fight) if fight else nullcontext():
                roller = table.character(hero.id)
                success, word, workings = party.roll(table, roller, self.skill, difficulty)
            table.log("secret_roll", hero, success=success, result=word, roll=workings, secret=True)
        table.unattended, table.in_secret, table.moment = False, False, ""


class EveryoneRolls(Command, id="EveryoneRolls"):
    """One skill or test for each, with the dice in any order. In secret the program throws them."""

    company: tuple[str, ...]
    # A skill's name, or the id of one of the game's tests.
    skill: Name
    # Blank is the usual one.
    difficulty: str = ""
    secret: bool = False

    def label(self, table: Table) -> str:
        what = party_rules(table.game).tests.get(self.skill, self.skill)
        return f"Everyone rolls {what}{' in secret' * self.secret}"

    def run(self, table: Table) -> None:
        party = party_rules(table.game)
        heroes = _present(table, self.company)
        difficulty = _difficulty(table, self.difficulty)
        table.in_secret = self.secret
        if self.skill in party.tests:
            rule = party.take_test(table, self.skill, difficulty)
        else:
            _require_skill(table, self.skill)
            rule = partial(party.roll_openly, table, skill=self.skill, difficulty=difficulty)
        table.unattended = self.secret
        table.moment = party.tests.get(self.skill, self.skill) + ", in secret" * self.secret
        table.for_each(heroes, rule)
        table.unattended, table.in_secret, table.moment = False, False, ""


def verdicts(lines: Iterable[Line]) -> list[Span]:
    """From a secret roll's lines, each hero's result in order, with its workings for a tip."""
    return [
        Span(str(facts["result"]), "good" if facts["success"] else "harm", roll.text)
        for facts in (line.facts for line in lines if line.event == "secret_roll")
        if isinstance(roll := facts["roll"], Workings)
    ]


class EndNight(Command, id="EndNight"):
    company: tuple[str, ...]
    # By award. One that is left out is given as usual.
    points: dict[str, Annotated[int, Field(ge=0, le=99)]] = Field(default_factory=dict)
    roll_all: bool = False

    def _given(self, table: Table) -> dict[str, int]:
        awards = party_rules(table.game).awards(table.world)
        return {award.id: self.points.get(award.id, award.usual) for award in awards}

    def label(self, table: Table) -> str:
        party, given = party_rules(table.game), self._given(table)
        what = [plural(given[a.id], a.noun) for a in party.awards(table.world) if given[a.id]]
        what += ["experience rolls"] * party.night_rolls
        return f"End the game night{': ' * bool(what)}{', '.join(what)}"

    def run(self, table: Table) -> None:
        party = party_rules(table.game)
        heroes = _present(table, self.company)
        if party.night_rolls:
            offer_to_roll_all(table, usual=self.roll_all)
        table.log("game_night_ends")
        for hero in heroes:
            # This gives each hero a paragraph of the log.
            table.moment = f"For {hero.name}"
            party.end_night(table, hero, self._given(table))
        table.moment = ""
        party.after_night(table)
