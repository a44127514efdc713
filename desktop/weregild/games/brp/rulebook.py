"""The tables and constants that the rules read."""

from typing import Literal

from pydantic import Field

from weregild.core.dice import DiceText
from weregild.core.records import Model
from weregild.core.resources import read_toml
from weregild.core.tables import DiceRow, DiceTable, Listing, Sourced
from weregild.games.brp.records import Area, Armour, Attribute, Weapon


class Constants(Sourced):
    further_defence: int
    minor_wound_step: int
    minor_wound_skill: int
    minor_wound_initiative: int
    lower_ground: int
    jarred_initiative: int
    knockback_yards: DiceText
    critical_out_minutes: int
    treatment_minutes: int
    untreated_con_loss: DiceText


class CoverRow(Model):
    name: str
    modifier: int


class Cover(Listing[CoverRow]):
    most_for_amount: int


class BonusRow(Model):
    up_to: int
    dice: DiceText


class DamageBonus(Listing[BonusRow]):
    further_d6_every: int


class Category(Model):
    name: str
    weights: dict[Attribute, int]
    physical: bool = False


class SkillRow(Model):
    name: str
    category: str
    base: int = 0
    must_learn: bool = False


class Blunder(DiceRow):
    """A row of the Mishap table or of a Fumble table."""

    # Lasts for `rounds` if those are given, and otherwise for one roll.
    modifier: int = 0
    scopes: tuple[str, ...] = ()
    loses: Literal["attack", "action", "rounds"] | None = None
    rounds: DiceText | None = None
    helpless: bool = False
    prone: bool = False
    limps_five_minutes: DiceText | None = None
    weapon: Literal["dropped", "broken"] | None = None
    yards: DiceText | None = None
    wear: DiceText | None = None
    strain: int = 0
    hits: Literal["ally", "self", "by foe"] | None = None
    level: Literal["normal", "special", "critical"] = "normal"
    # The roll to read in its place when no ally is near.
    with_no_ally: int | None = None
    more_rolls: int = 0


class InjuryRow(DiceRow):
    area: Area = ""
    loses: dict[Attribute, DiceText] = Field(default_factory=dict)
    halves: tuple[Attribute, ...] = ()
    perception: int = 0
    # Whether the GM may let a repeat count again.
    adds_up: bool = False
    note: str = ""

    @property
    def losses(self) -> str:
        parts = [f"lose {dice} {attribute}" for attribute, dice in self.loses.items()]
        parts += [f"{attribute} halved" for attribute in self.halves]
        parts += [f"−{self.perception}% Perception"] if self.perception else []
        return ", ".join(parts)


class Rulebook(Model):
    constants: Constants
    cover: Cover
    damage_bonus: DamageBonus
    categories: Listing[Category]
    skills: Listing[SkillRow]
    weapons: Listing[Weapon]
    armour: Listing[Armour]
    mishaps: DiceTable[Blunder]
    fumbles: dict[Literal["melee", "parry", "missile", "natural"], DiceTable[Blunder]]
    major_wounds: DiceTable[InjuryRow]


def shipped_rulebook() -> Rulebook:
    tables = {}
    for source in ("book", "stormbringer", "uge", "house"):
        tables.update(read_toml(f"rules/brp/{source}.toml"))
    return Rulebook.model_validate(tables)
