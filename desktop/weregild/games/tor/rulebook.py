"""The tables and constants that the rules read."""

from typing import Any, Literal

from pydantic import Field

from weregild.core.records import Model
from weregild.core.resources import read_toml
from weregild.core.tables import Listing, Sourced
from weregild.games.tor.records import Armour, Attribute, TorSheet, Weapon

Mechanic = Literal[
    "speed", "strength", "hide", "fierce", "leap", "triumph", "toughness", "deathless", "heartless",
    "fearless", "craven", "fear", "terror", "spells", "dark", "hatred", "sunlight", "fire", "dull",
    "deadly", "poison", "assault",
]  # fmt: skip


class Constants(Sourced):
    target_base: int
    short_game_target_base: int
    piercing_feat: int
    foe_pierce: int
    room_round_a_hero: int
    heroes_on_a_foe: int
    heroes_on_a_large_foe: int
    foes_per_hero_for_rearward: int
    close_heroes_per_rearward: int
    most_flaws: int
    days_after_dying: int
    minutes_dying: int
    minutes_unconscious: int


class Switches(Sourced):
    short_game: bool = Field(
        title="Easier Target Numbers",
        description="On: a TN is 18 less the Attribute, for short games. Off: 20 less it.",
    )
    protect_skill: Literal["Athletics", "Battle"] = Field(
        title="Skill for Protect Companion",
        description="What a Defensive hero rolls to protect a companion: Athletics or Battle.",
    )
    stance_affects_shots: bool = Field(
        title="Stance counts against ranged attacks",
        description="On: a hero’s stance changes shots at them too. Off: only close attacks.",
    )
    intimidation_lasts: Literal["one attack", "the round"] = Field(
        title="Intimidate Foe lasts for",
        description="A foe is Weary on its next attack roll, or on every roll this round.",
    )
    bows_are_two_handed: bool = Field(
        title="Bows are two-handed on a Heavy Blow",
        description="On: a bow’s Heavy Blow adds Strength + 1. Off: Strength alone.",
    )
    hate_for_dice: Literal["one point", "any number"] = Field(
        title="Hate or Resolve spent on a roll",
        description="A foe may spend one point on a roll, or any number, for 1d each.",
    )


class StanceRow(Model):
    name: str
    attack: int = 0
    attack_per_foe: int = 0
    incoming: int = 0
    task: str
    # Blank for Protect Companion, whose Skill is a switch.
    skill: str = ""


class ProficiencyRow(Model):
    name: str
    fend_off: int = 0
    pierce: int = 0


class Rewards(Sourced):
    keen: int
    fell: int
    grievous: int
    close_fitting: int
    cunning_make: int
    reinforced: int


class Virtue(Model):
    name: str
    about: str
    endurance: int = 0
    hope: int = 0
    parry: int = 0
    blows: int = 0
    eases: Attribute | None = None


class Culture(Model):
    name: str
    endurance: int
    hope: int
    parry: int
    favoured: str = ""
    against_greed: int = 0
    halves_armour_load: bool = False
    # Attacks and Protection are Favoured while Wounded.
    furious: bool = False
    forest_parry: int = 0
    shuns: tuple[str, ...] = ()


class AbilityRow(Model):
    name: str
    mechanic: Mechanic
    about: str
    cost: int = 0
    amount: int = 0


class Rulebook(Model):
    constants: Constants
    switches: Switches
    stances: Listing[StanceRow]
    proficiencies: Listing[ProficiencyRow]
    rewards: Rewards
    virtues: Listing[Virtue]
    cultures: Listing[Culture]
    weapons: Listing[Weapon]
    armour: Listing[Armour]
    abilities: Listing[AbilityRow]

    @property
    def target_base(self) -> int:
        known = self.constants
        return known.short_game_target_base if self.switches.short_game else known.target_base


def shipped_rulebook() -> Rulebook:
    return Rulebook.model_validate(
        read_toml("rules/tor/book.toml") | read_toml("rules/tor/house.toml")
    )


def read_sheet(rules: Rulebook, entry: dict[str, Any]) -> TorSheet:
    if entry.get("kind", "hero") != "hero":
        return TorSheet.model_validate({"adversary": {}, **entry})
    hero = dict(entry.get("hero", {}))
    hero["weapons"] = rules.weapons.fill(hero.get("weapons", ()))
    hero["armour"] = rules.armour.fill(hero.get("armour", ()))
    return TorSheet.model_validate({**entry, "hero": hero})
