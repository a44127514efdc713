"""Rolls made alone, experience ticks, and a week under a Master."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from weregild.core.actions.board import OnCombatant
from weregild.core.actions.downtime import PassTime
from weregild.core.command import Command
from weregild.core.downtime import at_leisure
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.questions import Option, Toggle
from weregild.core.records import Name, Phrase
from weregild.core.text import WEEK
from weregild.games.brp import experience, mastery
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.records import ATTRIBUTES, Attribute, Count, Tick, TickKind
from weregild.games.brp.resistance import overcomes, score
from weregild.games.brp.rest import ACTIVE
from weregild.games.brp.settings import free_modifier

_MULTIPLIER = Toggle(
    "Times",
    tuple(Option(n, str(n), f"×{n}") for n in range(1, 11)),
    "5",
    next_key="Tab",
    neutral="5",
)
_PRESSURE = Toggle(
    "Success",
    (Option(True, "ticks", "earns a tick"), Option(False, "easy", "no tick, too easy")),
    "ticks",
    next_key=",",
    neutral="ticks",
)


class RollSkill(OnCombatant):
    aside: ClassVar[bool] = True
    kind: Literal["skill", "attribute", "attack", "parry"]
    name: Phrase

    def label(self, table: BrpTable) -> str:
        return f"{table.fighter(self.who).name}’s {self.name} roll"

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        times = table.toggle("times", _MULTIPLIER) if self.kind == "attribute" else 0
        chance = lone_chance(fighter, self.kind, self.name, times)
        chance = chance.plus(free_modifier(table), "modifier")
        what = f"{self.name} {self.kind}" if self.kind in ("attack", "parry") else self.name
        check = replace(fighter.check(f"for {what}", chance), graded=self.kind != "attribute")
        learns = self.kind != "attribute" and fighter.sheet.kind == "hero"
        learns = learns and table.toggle("experience", _PRESSURE)
        rolled = table.roll(fighter, "roll", check)
        if learns and self.kind != "attribute":
            experience.note(fighter, self.kind, self.name, chance, rolled.outcome)
        table.say("{} rolls {}[ ({})]: {}.", fighter, what, rolled, check.word(rolled.outcome))


def lone_chance(fighter: BrpFighter, kind: str, name: str, times: int = 5) -> Number:
    for attribute in ATTRIBUTES:
        if (kind, name) == ("attribute", attribute):
            return fighter.times(attribute, times)
    for weapon in fighter.weapons:
        if name == weapon.name and kind in ("attack", "parry"):
            return (fighter.attack_chance if kind == "attack" else fighter.parry_chance)(weapon)
    return fighter.dodge_chance() if name == "Dodge" else fighter.skill_chance(name)


class SetTick(OnCombatant):
    aside: ClassVar[bool] = True
    kind: TickKind
    name: Name
    on: bool

    def label(self, table: BrpTable) -> str:
        verb = "Tick" if self.on else "Untick"
        return f"{verb} {table.fighter(self.who).name}’s {Tick(self.kind, self.name)}"

    def run(self, table: BrpTable) -> None:
        fighter, tick = table.fighter(self.who), Tick(self.kind, self.name)
        if self.on and experience.written(fighter, tick) is None:
            raise Refusal(f"{fighter.name} has no {tick} to tick.")
        experience.mark(fighter, tick, on=self.on)


class Resist(OnCombatant):
    """The Resistance Table. A number that is given stands in for that side's attribute."""

    aside: ClassVar[bool] = True
    caption: ClassVar[str] = "{}’s resistance roll"
    attribute: Attribute
    active: Count | None = None
    opponent: str | None = None
    against: Attribute = "STR"
    passive: Count | None = None

    def run(self, table: BrpTable) -> None:
        fighter = table.fighter(self.who)
        active = (
            score(fighter, self.attribute) if self.active is None else Number.of(self.active, "")
        )
        if self.passive is not None:
            passive = Number.of(self.passive, "")
        elif self.opponent:
            passive = score(table.fighter(self.opponent), self.against)
        else:
            raise Refusal("Pick an opponent, or give the number that resists.")
        wins, roll = overcomes(table, fighter, "on the Resistance Table", active, passive)
        table.say("{} {} the struggle[ ({})].", fighter, "wins" if wins else "loses", roll)


class Train(PassTime):
    """Takes the pupil and the Master a whole week, which passes for the rest of `company` too."""

    seconds: Annotated[int, Field(ge=WEEK)] = WEEK
    pupil: str
    # None is a Master who has no sheet.
    master: str | None
    weapon: Name

    def label(self, table: BrpTable) -> str:
        return f"{table.fighter(self.pupil).name}’s week of training"

    def run(self, table: BrpTable) -> None:
        if self.pupil == self.master:
            raise Refusal("The pupil and the Master must be two people.")
        pupil = at_leisure(table, self.pupil)
        master = at_leisure(table, self.master) if self.master else None
        mastery.check_lesson(table, pupil, master, self.weapon)
        usual = {fighter: fighter.condition.activity for fighter in (pupil, master) if fighter}
        for fighter in usual:
            fighter.condition.activity = ACTIVE.id
        company = (*self.company, *(fighter.id for fighter in usual))
        PassTime(company=company, seconds=self.seconds, roll_all=self.roll_all).run(table)
        for fighter, activity in usual.items():
            fighter.condition.activity = activity
        if not any(fighter.condition.dead for fighter in usual):
            teacher = master.name if master else "A hired Master"
            table.say("{} trains {} with the {}.", master or teacher, pupil, self.weapon.lower())
            mastery.train(table, pupil, teacher, self.weapon)


COMMANDS: tuple[type[Command], ...] = (RollSkill, SetTick, Resist, Train)
