"""The tables and constants that the rules read."""

from typing import Any, Literal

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
    piercing_feat: int
    foe_pierce: int
    room_round_a_hero: int
    heroes_on_a_foe: int
    heroes_on_a_large_foe: int
    foes_per_hero_for_rearward: int
    close_heroes_per_rearward: int
    days_after_dying: int
    minutes_dying: int
    minutes_unconscious: int


class StanceRow(Model):
    name: str
    attack: int = 0
    attack_per_foe: int = 0
    incoming: int = 0
    task: str
    skill: str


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
    stances: Listing[StanceRow]
    proficiencies: Listing[ProficiencyRow]
    rewards: Rewards
    virtues: Listing[Virtue]
    cultures: Listing[Culture]
    weapons: Listing[Weapon]
    armour: Listing[Armour]
    abilities: Listing[AbilityRow]


def shipped_rulebook() -> Rulebook:
    return Rulebook.model_validate(read_toml("rules/tor/book.toml"))


def read_sheet(rules: Rulebook, entry: dict[str, Any]) -> TorSheet:
    if entry.get("kind", "hero") != "hero":
        return TorSheet.model_validate({"adversary": {}, **entry})
    hero = dict(entry.get("hero", {}))
    hero["weapons"] = rules.weapons.fill(hero.get("weapons", ()))
    hero["armour"] = rules.armour.fill(hero.get("armour", ()))
    return TorSheet.model_validate({**entry, "hero": hero})
