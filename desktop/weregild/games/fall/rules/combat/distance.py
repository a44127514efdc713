"""How far apart enemies stand, and closing in. With no distance known, reach is left out."""

from typing import NamedTuple

from weregild.core.memo import remembered
from weregild.games.fall.rules.character import FALLEN, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.records import Gap, Weapon
from weregild.games.fall.rules.rulebook import FIST, Rulebook


class Reach(NamedTuple):
    difficulty: int
    # Out of range, the difficulty is that of the nearest band.
    within: bool


@remembered
def range_difficulty(rules: Rulebook, weapon: Weapon, feet: int) -> Reach:
    ranges = rules.ranges
    flight = ranges.named(weapon.flight) or ranges.named("Bow") or ranges.rows[0]
    ends = ranges.ends(flight)
    band = next((number for number, end in enumerate(ends) if feet <= end), len(ends) - 1)
    nearest, furthest = max(flight.nearest, weapon.nearest), min(ends[-1], weapon.furthest)
    return Reach(flight.difficulties[band], nearest <= feet <= furthest)


def reaches(attacker: FallCharacter, target: FallCharacter, weapon: Weapon) -> bool:
    gap = attacker.gap(target)
    if gap is None:
        return True
    if weapon.kind == "missile":
        return range_difficulty(attacker.rules, weapon, gap.feet).within
    return gap.closed or weapon.nearest <= gap.feet <= weapon.furthest


def set_gap(
    one: FallCharacter, two: FallCharacter, feet: int | None, *, closed: bool = False
) -> None:
    for character, other in ((one, two), (two, one)):
        kept = tuple([gap for gap in character.fight.gaps if gap.other != other.id])
        character.fight.gaps = kept if feet is None else (*kept, Gap(other.id, feet, closed))


def striking_distance(character: FallCharacter) -> int:
    return _furthest(character.rules, character.weapons)


@remembered
def _furthest(rules: Rulebook, weapons: list[Weapon]) -> int:
    fist = rules.weapon(FIST)
    close = (weapon.furthest for weapon in weapons if weapon.kind != "missile")
    return max(close, default=fist.furthest if fist else 0)


def come_to_blows(attacker: FallCharacter, target: FallCharacter) -> None:
    """A blow shows that they are hand to hand, unless the GM's own figure already allows it."""
    gap, feet = attacker.gap(target), striking_distance(attacker)
    if gap is None or gap.feet > feet:
        set_gap(attacker, target, feet, closed=True)


def nearest_apart(scene: FallScene, character: FallCharacter) -> FallCharacter | None:
    """Of the fit enemies at a known distance. A tie goes to the usual target."""
    feet = {gap.other: gap.feet for gap in character.fight.gaps if not gap.closed}
    apart = [
        enemy for enemy in scene.enemies_of(character) if enemy.id in feet and not enemy.beaten
    ]
    usual = scene.usual_target(character)
    return min(apart, key=lambda enemy: (feet[enemy.id], enemy is not usual), default=None)


def stands_off(scene: FallScene, character: FallCharacter) -> bool:
    """Whether distance leaves nobody to attack, or nobody but with a shield."""
    if all(gap.closed for gap in character.fight.gaps):
        return False
    weapons = [w for w in character.weapons if w.kind != "shield"] or character.weapons
    # Being called on to roll for a hidden enemy would give it away.
    fit = [
        enemy for enemy in scene.enemies_of(character) if not (enemy.beaten or enemy.fight.hidden)
    ]
    return bool(fit) and not any(reaches(character, e, w) for e in fit for w in weapons)


def cannot_move(character: FallCharacter) -> str:
    return character.barred("act") or ("on the ground" if character.effect(FALLEN) else "")


def close_in(table: FallTable, character: FallCharacter, quarry: FallCharacter, feet: int) -> None:
    """With no map, those at a distance all lie ahead, and those hand to hand are left behind."""
    striking = striking_distance(character)
    feet = min(feet, max(0, (character.feet_from(quarry) or 0) - striking))
    for enemy in table.members():
        if (gap := character.gap(enemy)) is None:
            continue
        if gap.closed:
            set_gap(character, enemy, gap.feet + feet, closed=not feet)
        elif gap.feet - feet > striking:
            set_gap(character, enemy, gap.feet - feet)
        else:
            set_gap(character, enemy, min(gap.feet, striking), closed=True)
    character.fight.target, character.fight.moved = quarry.id, True
    table.log("closes", character, quarry, feet=character.feet_from(quarry))


def yet_to_close(scene: FallScene) -> list[FallCharacter]:
    """Those who have nobody in reach, and can still move this round."""
    free = (f for f in scene.members() if not (f.fight.moved or cannot_move(f)))
    return [character for character in free if stands_off(scene, character)]


def all_close_in(table: FallTable) -> None:
    for character in yet_to_close(table):
        # Someone may have come to them meanwhile.
        if stands_off(table, character) and (quarry := nearest_apart(table, character)):
            close_in(table, character, quarry, character.rules.constants.closing_feet)


def join_kind(scene: FallScene, newcomer: FallCharacter) -> None:
    """A foe with no distance of its own stands with the first of its kind that has any."""
    kind = newcomer.sheet.origin
    if newcomer.fight.gaps or not kind:
        return
    kin = (f for f in scene.allies_of(newcomer) if kind in (f.sheet.origin, f.name))
    if model := next((f for f in kin if not all(gap.closed for gap in f.fight.gaps)), None):
        for enemy in scene.enemies_of(newcomer):
            set_gap(newcomer, enemy, model.feet_from(enemy))
