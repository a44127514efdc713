"""The columns of a Middle-earth BRP roster."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from weregild.core.dice import parse_dice
from weregild.core.state.model import Fields, Name
from weregild.core.state.world import World
from weregild.core.text import natural_order
from weregild.exchange.roster.cells import squashed, whole_number
from weregild.exchange.roster.lists import Notation, Parsed, bare_name, bracketed, given
from weregild.exchange.roster.rows import (
    FIXED,
    Cells,
    RosterColumns,
    Row,
    changed,
    common_cells,
    fixed_cell,
)
from weregild.exchange.roster.traits import TraitsColumn
from weregild.games.brp.readers.gear import SKILL_ALIASES, Tables
from weregild.games.brp.readers.patterns import DIVIDED, times_five
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    MAGIC,
    SCAR,
    Armour,
    Attribute,
    Attributes,
    BrpSheet,
    BrpState,
    Gear,
    Injury,
    Skill,
    Training,
    Weapon,
)

_PLAIN = {"Fate Points": "fate_points", "short-legged": "short_legged", "beast": "beast"}
# What the name of a weapon that the table lacks says about it.
_SORTS: dict[str, Fields] = {
    r"\b(bite|claw|talon|fang|tusk|hoof|hoove|kick|sting|gore)s?\b": {"kind": "natural"},
    r"crossbow\b": {"kind": "missile", "bonus": "none"},
    r"bow\b|\bsling\b": {"kind": "missile", "bonus": "half"},
    r"\bthrow": {"kind": "thrown", "bonus": "half"},
    r"\bshield\b": {"kind": "shield"},
}
_DICE = r"[-−]?(?:\d+ ?[-+−] ?)*\d*D\d+(?:/2)?(?: ?[-+−] ?(?:\d*D)?\d+(?:/2)?)*"
_WEAPON = re.compile(
    r"(?P<name>.+?)"
    r"(?:[ :,]+(?P<attack>\d+) ?%?(?: ?/ ?(?P<parry>\d+|[-–—]) ?%?)?)?"
    # The program adds the damage bonus itself.
    rf"(?:[ :,]+\(?(?P<damage>{_DICE}|(?(parry)\d+|(?!)))(?: ?\+ ?(?P<half>½|1/2)? ?db)?\)?)?",
    re.IGNORECASE,
)
_ARMOUR = re.compile(
    rf"(?P<name>.*?)(?:(?:^|[ :,]+)\(?(?P<points>{_DICE}|\d+)(?: ?(?:points?|pts?|AP))?\)?)?",
    re.IGNORECASE,
)
_SKILL = re.compile(r"(.+?)[ :]+\(?(\d+) ?%?\)?")
_COUNTED = re.compile(r"(.+?) [x×] ?(\d+)")


class NamedSkill(Skill):
    name: Name


def _spell_weapon(weapon: Weapon) -> str:
    parry = "" if weapon.parry is None else f"/{weapon.parry}"
    damage = "" if parse_dice(weapon.damage).fixed else f" {weapon.damage}"
    return f"{weapon.name} {weapon.attack}{parry}{damage}"


def _parse_gear(text: str, earlier: Sequence[Gear], assumed: list[str]) -> Parsed:
    name, note = bracketed(text)
    counted = _COUNTED.fullmatch(name)
    name, count = counted.groups() if counted else (name, "")
    return Parsed({"name": name, **given(count=count, note=note)})


def _spell_gear(gear: Gear) -> str:
    return gear.name + f" x{gear.count}" * (gear.count != 1) + f" ({gear.note})" * bool(gear.note)


_GEAR = Notation(Gear, _parse_gear, _spell_gear)
_INJURIES = Notation(
    Injury,
    lambda text, *_: Parsed({"name": text}, {"result": text, "lasting": text != SCAR}),
    lambda injury: injury.name,
)
_TRAININGS = Notation(
    Training,
    lambda text, *_: Parsed({"weapon": text}, {"master": "Unknown", "attack": 0, "parry": 0}),
    lambda training: training.weapon,
    name_field="weapon",
)


class BrpColumns(RosterColumns):
    columns = ("name", "kind", *ATTRIBUTES, "HP", "max HP", "armour", "weapons", "skills", "notes")
    extras = (*_PLAIN, "gear", "injuries", "training", FIXED)
    aliases: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "STR": ("strength",),
        "CON": ("constitution",),
        "SIZ": ("size",),
        "INT": ("intelligence",),
        "POW": ("power",),
        "DEX": ("dexterity",),
        "CHA": ("charisma", "APP", "appearance"),
        "HP": ("hit points", "current HP"),
        "max HP": ("max hit points", "maximum HP", "maximum hit points", "HP max"),
        "Fate Points": ("fate",),
    }
    holds: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "max HP": ("max_hit_points",),
        "training": ("trainings",),
    }
    context = ("kind", *ATTRIBUTES)
    percentile = True
    example: ClassVar[Mapping[str, str | int]] = {
        "name": "Example: Odo Ferrier",
        "kind": "hero",
        **dict(zip(ATTRIBUTES, (12, 13, 11, 14, 10, 13, 9), strict=True)),
        "HP": 10,
        "max HP": 12,
        "armour": "Soft leather 1; Light helmet",
        "weapons": "Broadsword 50/45 1D8+1; Sling 35",
        "skills": "Dodge 35; Swim 60",
        "notes": "Left as it is, this row is skipped.",
    }

    def __init__(self, world: World) -> None:
        self._tables = Tables(world)
        self._traits = TraitsColumn(world)
        self._armour = Notation(
            Armour, self._parse_armour, lambda a: f"{a.name} {a.points}", traits=self._traits
        )
        self._skills = Notation(NamedSkill, self._parse_skill, lambda s: f"{s.name} {s.chance}")

    def list_for(self, heading: str) -> str | None:
        key = squashed(heading)
        if key in self._tables.weapons:
            return "weapons"
        return "skills" if key in self._tables.skills or key in SKILL_ALIASES else None

    def _weapons(self, attributes: Attributes) -> Notation[Weapon]:
        return Notation(
            Weapon,
            lambda text, _, assumed: self._parse_weapon(attributes, text, assumed),
            _spell_weapon,
            traits=self._traits,
        )

    def _parse_weapon(self, attributes: Attributes, text: str, assumed: list[str]) -> Parsed:
        found = _WEAPON.fullmatch(text)
        name = bare_name(found["name"] if found else "", "Longsword 60/60 1D10+1")
        assert found
        key = squashed(name)
        known = self._tables.weapons.get("fist" if key in ("brawl", "unarmed") else key)
        name = known.name if known else name
        fields = dict(vars(figures.new_weapon(self._tables.rules, attributes, name)))
        guesses = []
        if not known:
            sort = next((f for words, f in _SORTS.items() if re.search(words, name, re.I)), {})
            fields |= {"parry": None, **sort}
            guesses.append(f"not in the table, so a {fields['kind']} weapon")
        stated = given(name=name, attack=found["attack"], damage=found["damage"])
        if not found["attack"]:
            guesses.append(f"attack {fields['attack']}")
        if found["parry"]:
            stated["parry"] = found["parry"] if found["parry"].isdigit() else None
        elif fields["parry"] is not None:
            guesses.append(f"parry {fields['parry']}")
        elif not known:
            guesses.append("no parry")
        if not (found["damage"] or known):
            guesses.append(f"damage {fields['damage']}")
        assumed += [f"{name}: {', '.join(guesses)}"] * bool(guesses)
        return Parsed(stated | given(bonus=found["half"] and "half"), fields)

    def _parse_armour(self, text: str, earlier: Sequence[Armour], assumed: list[str]) -> Parsed:
        found = _ARMOUR.fullmatch(text)
        assert found
        name, points = found["name"] or "Armour", found["points"]
        if leading := re.fullmatch(r"(\d+)[- ](?:points? |pts? )?(.+)", name, re.IGNORECASE):
            name, points = leading[2], points or leading[1]
        name = bare_name(name, "Hard leather 2")
        known = self._tables.armour.get(squashed(name))
        fields: Fields = dict(vars(known)) if known else {"name": name, "points": "1"}
        if not (known or points):
            within = [key for key in self._tables.armour if key in squashed(name)]
            like = self._tables.armour[max(within, key=len)] if within else None
            fields = {**(vars(like) if like else fields), "name": name}
            assumed.append(f"{name}: not in the table, so it stops {fields['points']}")
        mithril = "mithril" in name.casefold()
        return Parsed(given(name=fields["name"], points=points, mithril=mithril), fields)

    def _parse_skill(self, text: str, earlier: Sequence[NamedSkill], assumed: list[str]) -> Parsed:
        found = _SKILL.fullmatch(text)
        name = bare_name(found[1] if found else "", "Dodge 40")
        assert found
        if squashed(name) not in self._tables.skills and (
            spell := self._tables.spells.get(squashed(name))
        ):
            return Parsed({"name": spell.name, "chance": found[2]}, {"category": MAGIC})
        if squashed(name) not in self._tables.skills and (
            alias := SKILL_ALIASES.get(squashed(name))
        ):
            assumed += [f"{name}: read as {alias}"] * (squashed(alias) != squashed(name))
            name = alias
        # “Craft (smith)” is in the category of Craft.
        known = self._tables.skills.get(squashed(name))
        like = known or self._tables.skills.get(squashed(bracketed(name)[0]))
        category = like.category if like else "Attack" if name == "Brawl" else "Knowledge"
        if not like and name != "Brawl":
            assumed.append(f"{name}: a {category} skill")
        stated = {"name": known.name if known else name, "chance": found[2]}
        return Parsed(stated, {"category": category})

    def read(self, row: Row) -> tuple[BrpSheet, BrpState]:
        attributes, dice = _read_attributes(row)
        kind = row.kind("template" if dice else None)
        if kind != "template":
            row.assumed += [f"{key}: {attributes[key]}, for {dice[key]}" for key in dice]
            dice = {}
        derived = figures.derived_hit_points(attributes)
        most, lost = row.gauge("HP", "max HP", derived)
        skills: dict[str, object] = {}
        for skill in row.items("skills", self._skills):
            if skill.name in skills:
                raise row.refusal("skills", f"{skill.name} is given twice")
            skills[skill.name] = skill.model_dump(exclude={"name"})
        fields = {
            "attributes": attributes,
            "dice": dice,
            "max_hit_points": most,
            "skills": skills,
            "weapons": row.items("weapons", self._weapons(attributes)),
            "armour": []
            if row.text("armour").strip() == "0"
            else row.items("armour", self._armour),
            "gear": row.items("gear", _GEAR),
            "injuries": row.items("injuries", _INJURIES),
            "trainings": row.items("training", _TRAININGS),
        }
        sheet = row.sheet(BrpSheet, kind, _PLAIN, fields)
        return sheet, BrpState(dead=row.dead(lost == (most or derived)), lost=lost)

    def write(self, sheet: BrpSheet, state: BrpState) -> Cells:
        most = figures.max_hit_points(sheet)
        derived = figures.derived_hit_points(sheet.attributes)
        skills = (
            NamedSkill(name=name, **vars(sheet.skills[name]))
            for name in sorted(sheet.skills, key=natural_order)
        )
        return {
            **common_cells(sheet, state, down=state.lost >= most),
            **{key: _attribute_cell(sheet, key) for key in ATTRIBUTES},
            "HP": max(0, most - state.lost),
            "max HP": most,
            "armour": self._armour.write(sheet.armour),
            "weapons": self._weapons(sheet.attributes).write(sheet.weapons),
            "skills": self._skills.write(skills),
            **changed(sheet, _PLAIN),
            "gear": _GEAR.write(sheet.gear),
            "injuries": _INJURIES.write(sheet.injuries),
            "training": _TRAININGS.write(sheet.trainings),
            FIXED: fixed_cell([("max HP", sheet.max_hit_points, derived)]),
        }


def _read_attributes(row: Row) -> tuple[Attributes, dict[Attribute, str]]:
    """Each is a score, dice, or dice with their average in brackets."""
    scores, dice = dict[Attribute, int](), dict[Attribute, str]()
    for key in ATTRIBUTES:
        if text := row.figures(key):
            rolled, average = bracketed(text[:100])
            with row.at(key):
                if rolled and (average or re.search(r"[dD]\d", rolled)):
                    dice[key] = str(parse_dice(rolled))
                    text = average or str(parse_dice(rolled).typical)
                scores[key] = whole_number(text)
    if not dice and _are_percentages(row, scores):
        scores = {key: max(1, score // 5) for key, score in scores.items()}
        row.flags.append(DIVIDED)
    attributes = row.build(Attributes, {}, **scores)
    row.assume_blanks(attributes, {key: key for key in ATTRIBUTES})
    return attributes, dice


def _are_percentages(row: Row, scores: dict[Attribute, int]) -> bool:
    """Never in an export of our own, or where a known character's scores fill the row's gaps."""
    exported = row.has("kind") and row.has("HP") and row.has("max HP")
    if exported or any(row.cells[key].column < 0 for key in scores):
        return False
    marked = any(re.match(r"(?i)build:|edu: [3-9]\d", text) for text in row.unread)
    points = re.search(r"\d{1,3}$", row.text("max HP") or row.text("HP"))
    most = int(points[0]) if points else None
    # HP may be only what is left, so it can only speak against the scale.
    return all(times_five(scores, given, marked=marked) for given in (None, most))


def _attribute_cell(sheet: BrpSheet, key: Attribute) -> str | int:
    score = sheet.attributes[key]
    if sheet.kind != "template" or key not in sheet.dice:
        return score
    dice = parse_dice(sheet.dice[key])
    return sheet.dice[key] + f" ({score})" * (dice.fixed or dice.typical != score)
