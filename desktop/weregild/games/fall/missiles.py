"""A shot or a throw."""

from typing import NamedTuple

from weregild.core.dice import Dice
from weregild.core.numbers import Number
from weregild.core.questions import Amount, Option, Toggle
from weregild.games.fall.dice import Feat, Ladder
from weregild.games.fall.feats import attempt
from weregild.games.fall.fighter import FallFighter, FallTable
from weregild.games.fall.melee import Strike, wound_levels
from weregild.games.fall.records import Weapon
from weregild.games.fall.rulebook import Rulebook

# For a first shot, until the GM gives a range.
USUAL_FEET = 60


class Reach(NamedTuple):
    difficulty: int
    # Out of range, the difficulty is that of the nearest band.
    within: bool


def range_difficulty(rules: Rulebook, weapon: Weapon, feet: int) -> Reach:
    ranges = rules.ranges
    flight = ranges.named(weapon.flight) or ranges.named("Bow") or ranges.rows[0]
    ends = ranges.ends(flight)
    band = next((number for number, end in enumerate(ends) if feet <= end), len(ends) - 1)
    nearest, furthest = max(flight.nearest, weapon.nearest), min(ends[-1], weapon.furthest)
    return Reach(flight.difficulties[band], nearest <= feet <= furthest)


def _usual_range(attacker: FallFighter, target: FallFighter) -> int:
    gap = attacker.gap(target)
    return gap if gap is not None else attacker.place.shot_range or USUAL_FEET


def falls_short(attacker: FallFighter, target: FallFighter, weapon: Weapon) -> bool:
    """Whether this is a missile that cannot be used at the range that would be offered."""
    feet = _usual_range(attacker, target)
    return weapon.kind == "missile" and not range_difficulty(attacker.rules, weapon, feet).within


def ask_range(table: FallTable, attacker: FallFighter, target: FallFighter, weapon: Weapon) -> int:
    usual = _usual_range(attacker, target)

    def note(feet: int | None) -> str:
        reach = range_difficulty(attacker.rules, weapon, usual if feet is None else feet)
        words = f"difficulty {reach.difficulty}" if reach.within else "out of range"
        return f"Enter takes {usual} ft: {words}" if feet is None else words.capitalize()

    amount = Amount("range", Dice((usual,)), note, f"How many feet away is {target.name}?")
    feet = attacker.place.shot_range = table.roll(None, "range", amount).outcome
    if not range_difficulty(attacker.rules, weapon, feet).within:
        table.insist(f"{feet} ft is out of range for the {weapon.name.lower()}")
    return feet


def _switch(table: FallTable, name: str, key: str, figure: int, *, usual: bool) -> int:
    options = (Option(0, "off", "no"), Option(figure, "on", f"+{figure}"))
    default = "on" if usual else "off"
    return table.toggle(name.lower(), Toggle(name, options, default, next_key=key, neutral="off"))


def hindrances(table: FallTable, target: FallFighter, *, rear: bool) -> dict[str, int]:
    c = target.rules.constants
    found = {
        "cover": _switch(table, "Soft cover", ";", c.soft_cover, usual=target.place.soft_cover),
        "single target": _switch(table, "Single target", "[", c.single_target, usual=True),
    }
    target.place.soft_cover = bool(found["cover"])
    if shield := target.shield:
        found["shield"] = _switch(table, "Shield", "]", shield.defence or 0, usual=not rear)
    return found


def shoot(table: FallTable, strike: Strike, feet: int, hindered_by: dict[str, int]) -> str:
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    against = Number.of(range_difficulty(attacker.rules, weapon, feet).difficulty, f"for {feet} ft")
    for why, amount in hindered_by.items():
        against = against.plus(amount, why)
    level = strike.level(against)
    spent = weapon.optimum is not None and feet >= weapon.optimum
    feat = Feat(
        f"shoots at {target.name}’s {strike.area}",
        level,
        Ladder.of(attacker.rules, wound_levels(attacker.rules, level.value), "miss"),
        remark=f"damage drops from {weapon.optimum} ft, by a figure that is yours to set" * spent,
    )
    rolled = attempt(table, attacker, "attack", feat)
    verb = "misses" if rolled.outcome == "miss" else "hits"
    table.say("{} {} {} with {}[ ({})].", attacker, verb, target, weapon.name.lower(), rolled)
    strike.land(table, rolled.outcome)
    return rolled.outcome
