"""Figures that follow from a sheet alone."""

from collections.abc import Mapping

from weregild.core.dice import Dice, Handful, parse_dice
from weregild.core.memo import remembered
from weregild.core.numbers import Number, half
from weregild.core.state.model import Fields
from weregild.core.text import natural_order
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    MAGIC,
    MOST,
    Armour,
    Attribute,
    Attributes,
    BrpSheet,
    Skill,
    Weapon,
)
from weregild.games.brp.rules.rulebook import Rulebook


def modifier(score: int) -> int:
    return score - 12 if score > 12 else min(0, score - 9)


def derived_hit_points(attributes: Attributes) -> int:
    return half(attributes.CON + attributes.SIZ)


def max_hit_points(sheet: BrpSheet) -> int:
    return sheet.max_hit_points or derived_hit_points(sheet.attributes)


def damage_bonus(rules: Rulebook, attributes: Attributes) -> Dice:
    bulk = attributes.STR + attributes.SIZ
    table = rules.damage_bonus
    for row in table.rows:
        if bulk <= row.up_to:
            dice = parse_dice(row.dice)
            return dice if dice else Dice()
    last = table.rows[-1]
    further = -((last.up_to - bulk) // table.further_d6_every)
    dice = parse_dice(last.dice)
    match dice.parts:
        case (Handful(number, 6, 1, False),):
            return Dice((Handful(number + further, 6),))
    return dice + Dice((Handful(further, 6),))


@remembered
def weapon_bonus(rules: Rulebook, attributes: Attributes, weapon: Weapon) -> Dice:
    bonus = Dice() if weapon.bonus == "none" else damage_bonus(rules, attributes)
    whole = bonus.highest < 0 and rules.switches.missile_penalty == "whole"
    return bonus.halved() if weapon.bonus == "half" and not whole else bonus


def category_bonus(rules: Rulebook, attributes: Attributes, category: str) -> int:
    row = rules.categories.named(category)
    weights = row.weights.items() if row else ()
    return sum(weight * modifier(attributes[attribute]) for attribute, weight in weights)


def skill(rules: Rulebook, sheet: BrpSheet, name: str) -> Skill:
    """A skill that the sheet does not list stands at its base plus its category's bonus."""
    if name in sheet.skills:
        return sheet.skills[name]
    row = rules.skills.named(name)
    if row is None:
        return Skill(chance=0, category="Knowledge")
    bonus = 0 if row.must_learn else category_bonus(rules, sheet.attributes, row.category)
    return Skill(chance=_chance(row.base + bonus), category=row.category)


def untrained(rules: Rulebook, attributes: Attributes, name: str) -> Number | None:
    if row := rules.skills.named(name):
        bonus = 0 if row.must_learn else category_bonus(rules, attributes, row.category)
        return Number.of(row.base, "base").plus(bonus, f"{row.category} bonus")
    return None


def skills(rules: Rulebook, sheet: BrpSheet) -> dict[str, Skill]:
    names = {*sheet.skills, *(row.name for row in rules.skills.rows)}
    return {name: skill(rules, sheet, name) for name in sorted(names, key=natural_order)}


def with_attributes(rules: Rulebook, sheet: BrpSheet, scores: dict[Attribute, int]) -> BrpSheet:
    """Changes attributes, and moves each skill by the change in its category's bonus."""
    before = sheet.attributes
    after = before.but(scores)
    shifts = bonus_shifts(rules, before, after)
    if not shifts:
        return sheet.but(attributes=after)

    def moved(chance: int, category: str) -> int:
        return _chance(chance + shifts.get(category, 0))

    return sheet.but(
        attributes=after,
        skills={
            name: known.model_copy(update={"chance": moved(known.chance, known.category)})
            if known.category in shifts
            else known
            for name, known in sheet.skills.items()
        },
        weapons=tuple(
            weapon.model_copy(
                update={
                    "attack": moved(weapon.attack, "Attack"),
                    "parry": None if weapon.parry is None else moved(weapon.parry, "Parry"),
                }
            )
            if "Attack" in shifts or "Parry" in shifts
            else weapon
            for weapon in sheet.weapons
        ),
    )


@remembered
def bonus_shifts(rules: Rulebook, before: Attributes, after: Attributes) -> Mapping[str, int]:
    shifts: dict[str, int] = {}
    was, now = vars(before), vars(after)
    for attribute in ATTRIBUTES:
        if moved := modifier(now[attribute]) - modifier(was[attribute]):
            for row in rules.categories.rows:
                shifts[row.name] = shifts.get(row.name, 0) + moved * row.weights.get(attribute, 0)
    return {name: shift for name, shift in shifts.items() if shift}


def new_weapon(rules: Rulebook, attributes: Attributes, name: str) -> Weapon:
    """From the table if it is there, at its base chances plus the wielder's bonuses."""
    weapon = rules.weapons.named(name) or Weapon(name=name, attack=15, parry=15)
    attack = _chance(weapon.attack + category_bonus(rules, attributes, "Attack"))
    parry = weapon.parry and _chance(weapon.parry + category_bonus(rules, attributes, "Parry"))
    return weapon.model_copy(update={"attack": attack, "parry": parry})


@remembered
def fists(rules: Rulebook, attributes: Attributes) -> Weapon:
    """Everyone has them, even if the GM's own weapon table does not."""
    fist = new_weapon(rules, attributes, "Fist")
    bare = {"kind": "natural", "parry": None, "damage": "1D3", "blunt": True}
    return fist if rules.weapons.named("Fist") else fist.model_copy(update=bare)


def new_armour(rules: Rulebook, name: str) -> Armour:
    return rules.armour.named(name) or Armour(name=name, mithril="mithril" in name.casefold())


def read_sheet(rules: Rulebook, entry: Fields) -> BrpSheet:
    averages = {key: parse_dice(dice).typical for key, dice in entry.get("dice", {}).items()}
    categories = {row.name: row.category for row in rules.skills.rows}
    return BrpSheet.model_validate(
        {
            "attributes": averages,
            **entry,
            "weapons": rules.weapons.fill(entry.get("weapons", ())),
            "armour": rules.armour.fill(entry.get("armour", ())),
            "skills": {
                name: {"chance": chance, "category": categories.get(name, MAGIC)}
                for name, chance in entry.get("skills", {}).items()
            },
        }
    )


def _chance(value: int) -> int:
    return min(MOST, max(0, value))
