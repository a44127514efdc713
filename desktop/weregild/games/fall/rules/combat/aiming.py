"""Where a blow falls, and what it makes of the armour there."""

from collections.abc import Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.asking.table_roll import TableRoll
from weregild.core.memo import remembered
from weregild.core.numbers import Number, signed
from weregild.games.fall.rules.body import AREAS, Body, Facing, Flank, flank_of, part_of
from weregild.games.fall.rules.character import FallCharacter, FallTable
from weregild.games.fall.rules.gear import armour_against, layers
from weregild.games.fall.rules.records import DamageType, Piece, Weapon
from weregild.games.fall.rules.rulebook import ANYWHERE, Rulebook

Kind = Literal["best", "swing", "thrust"]
_SIDE: Toggle[Flank] = Toggle(
    "Side",
    (Option("right", "right", "right"), Option("left", "left", "left")),
    "right",
    neutral="right",
)
_AT_RANDOM = Option("", "random", "At random")


class ArmourEffect(NamedTuple):
    """One damage type of a blow, against the armour that it meets."""

    damage_type: DamageType
    damage: int
    armour: int

    @property
    def value(self) -> int:
        return self.armour - self.damage

    def __str__(self) -> str:
        return f"(armour {self.armour} − {self.damage_type} {self.damage})".replace("-", "−")


@remembered
def kinds_of(weapon: Weapon) -> list[Kind]:
    swings = weapon.kind != "missile" and (weapon.slash, weapon.crush) != (None, None)
    kinds: list[Kind] = ["swing"] if swings else []
    return [*kinds, "thrust"] if weapon.pierce is not None or not kinds else kinds


def bite(weapon: Weapon, kind: Kind, target: FallCharacter, area: str) -> ArmourEffect:
    return _bite(weapon, kind, *target.layers(area))


@remembered
def edges(weapon: Weapon, kind: Kind) -> list[tuple[DamageType, int]]:
    """The damage types that it can do. Crush comes last, so that it loses ties."""
    kinds = kinds_of(weapon) if kind == "best" else [kind]
    names: list[DamageType] = ["slash" if each == "swing" else "pierce" for each in kinds]
    names.append("crush")
    found = [(name, damage) for name in names if (damage := getattr(weapon, name)) is not None]
    return found or [("crush", 0)]


@remembered
def _bite(weapon: Weapon, kind: Kind, *pieces: Piece) -> ArmourEffect:
    """The damage type that does best."""
    bites = [ArmourEffect(*edge, armour_against(pieces, edge[0])) for edge in edges(weapon, kind)]
    return min(bites, key=lambda b: b.value)


def with_area(
    level: Number, rules: Rulebook, area: str, found: ArmourEffect, *, aimed: bool
) -> Number:
    if aimed:
        level = level.plus(rules.part(area).modifier, part_of(area))
    return level.plus(found.value, str(found))


@remembered
def _exposed(rules: Rulebook, body: Body, facing: Facing) -> tuple[str, ...]:
    """Where a table is not whole, any area can be named."""
    table = rules.areas.get(f"{body} {facing}")
    listed = [row.label for row in table.rows] if table else [ANYWHERE]
    return tuple(AREAS[body] if ANYWHERE in listed else dict.fromkeys(listed))


@remembered
def _parts(areas: tuple[str, ...], flank: Flank) -> list[Option[str]]:
    """Each part once, on this side."""
    near = (area for area in areas if flank_of(area) in (None, flank))
    return [Option(area, part_of(area), part_of(area).capitalize()) for area in near]


def area_choice(
    table: FallTable, title: str, areas: Sequence[str], usual: str, *, at_random: bool
) -> Choice[str]:
    options = (*(_AT_RANDOM,) * at_random, *_parts(tuple(areas), table.toggle("side", _SIDE)))
    return Choice(title, options, usual or options[0].id)


@remembered
def _aims(
    rules: Rulebook,
    areas: tuple[str, ...],
    flank: Flank,
    weapon: Weapon,
    kind: Kind,
    armour: Sequence[Piece],
) -> tuple[Option[str], ...]:
    parts = _parts(areas, flank)
    bites = [_bite(weapon, kind, *layers(armour, part.value)) for part in parts]
    return (_AT_RANDOM, *map(_priced, repeat(rules), parts, bites))


@remembered
def _priced(rules: Rulebook, part: Option[str], found: ArmourEffect) -> Option[str]:
    cost = rules.part(part.value).modifier + found.value
    return Option(part.value, part.id, f"{part.label} {signed(cost) if cost else '±0'}")


def aim(
    table: FallTable,
    attacker: FallCharacter,
    target: FallCharacter,
    weapon: Weapon,
    kind: Kind,
    facing: Facing,
    *,
    ask: bool,
) -> tuple[str, bool]:
    """The area, and whether it was aimed at. `ask` puts it to the GM for an automatic attacker."""
    rules, sheet, flank = attacker.rules, target.sheet, table.toggle("side", _SIDE)
    choice = Choice(
        f"Where does {attacker.name} strike {target.name}?",
        _aims(rules, _exposed(rules, sheet.body, facing), flank, weapon, kind, sheet.armour),
        attacker.fight.aim or _AT_RANDOM.id,
        "Each figure is what the area and its armour add to the Feat level; lower is easier",
    )
    area = table.choose(None if ask else attacker, "area", choice)
    attacker.fight.aim = part_of(area)
    return (area, True) if area else (random_area(table, attacker, target, facing), False)


def random_area(table: FallTable, who: FallCharacter, target: FallCharacter, facing: Facing) -> str:
    body = target.sheet.body
    known = target.rules.areas.get(f"{body} {facing}")
    area = table.roll(who, "random area", TableRoll(known)).outcome.label if known else ANYWHERE
    if area != ANYWHERE:
        return area
    title = "The table has no area for this. Where does the blow fall?"
    return table.choose(
        None, "named area", area_choice(table, title, AREAS[body], "rump", at_random=False)
    )
