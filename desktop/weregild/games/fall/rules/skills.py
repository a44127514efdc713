"""Which of a character's skills applies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weregild.core.memo import remembered
from weregild.core.text import folded_name
from weregild.games.fall.rules.records import Attribute, FallSheet, Rating, Weapon
from weregild.games.fall.rules.rulebook import Rulebook

DODGE = "Dodge"
UNTRAINED = "untrained"


class Ability(NamedTuple):
    rating: Rating
    # The skill that the rating comes from.
    source: str


@remembered
def particulars(rules: Rulebook) -> Mapping[str, Attribute]:
    return {
        name: attribute
        for generic in rules.skills.rows
        for attribute, names in generic.particulars.items()
        for name in names
    }


@remembered
def _generics(rules: Rulebook) -> Mapping[str, Sequence[str]]:
    holding: dict[str, list[str]] = {}
    for generic in rules.skills.rows:
        for name in {name.casefold() for names in generic.particulars.values() for name in names}:
            holding.setdefault(name, []).append(generic.name)
    return holding


def generics_of(rules: Rulebook, particular: str) -> Sequence[str]:
    return _generics(rules).get(particular.casefold(), ())


def skill_words(rules: Rulebook, *skills: str) -> list[str]:
    """The circumstances of a roll with these, which is also one with their generic skills."""
    generics = (generic for skill in skills for generic in generics_of(rules, skill))
    return [f"skill:{folded_name(name)}" for name in (*skills, *generics) if name]


@remembered
def weapon_words(rules: Rulebook, weapon: Weapon) -> list[str]:
    return skill_words(rules, weapon.name, weapon.particular)


def _best(rules: Rulebook, sheet: FallSheet, names: list[str], own: list[Ability]) -> Ability:
    wanted = {name.casefold() for name in names}
    known = own + [
        Ability(Rating.read(skill.rating), skill.name)
        for skill in sheet.skills
        if skill.rating and skill.name.casefold() in wanted
    ]
    if known:
        return max(known, key=lambda ability: ability.rating.worth)
    ratings = rules.untrained.ratings
    rests_on = {name.casefold(): attribute for name, attribute in particulars(rules).items()}
    score = sheet.score(rests_on.get(names[0].casefold(), "vigour"))
    return Ability(Rating.read(ratings[min(max(score, 1), len(ratings)) - 1]), UNTRAINED)


@remembered
def ability(rules: Rulebook, sheet: FallSheet, skill: str) -> Ability:
    """The highest of the skill itself and of the generic skills that hold it."""
    return _best(rules, sheet, [skill, *generics_of(rules, skill)], [])


@remembered
def weapon_ability(rules: Rulebook, sheet: FallSheet, weapon: Weapon) -> Ability:
    # For a weapon that no listed skill holds, such as a stone.
    general = "Accuracy" if weapon.kind == "missile" else "Melee"
    names = [weapon.particular, weapon.name, *(generics_of(rules, weapon.particular) or [general])]
    own = [Ability(Rating.read(weapon.skill), "")] if weapon.skill else []
    return _best(rules, sheet, names, own)
