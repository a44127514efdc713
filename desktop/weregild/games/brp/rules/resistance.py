"""The Resistance Table, and plain rolls against an attribute."""

from weregild.core.numbers import Number
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import Check
from weregild.games.brp.rules.records import Attribute


def score(character: BrpCharacter, attribute: Attribute) -> Number:
    return Number.of(character.attributes[attribute], attribute)


def chance_against(roller: BrpCharacter, active: Number, passive: Number) -> int:
    rules = roller.rules.resistance
    return min(100, max(0, rules.even + rules.step * (active.value - passive.value)))


def overcomes(
    table: BrpTable,
    roller: BrpCharacter,
    what: str,
    active: Number,
    passive: Number,
    *,
    menace: bool = False,
) -> tuple[bool, str]:
    """Whether the active figure wins, and the workings. A foregone contest is not rolled."""
    match = " against ".join(f"{n.terms[0].why} {n.value}".strip() for n in (active, passive))
    chance = chance_against(roller, active, passive)
    if not 0 < chance < 100:
        return chance > 0, f"{match}: no roll needed"
    check = Check(
        what,
        Number.of(chance, f"for {match}"),
        ("wins", "fails"),
        graded=False,
        menace=menace,
    )
    rolled = table.roll(roller, "resistance", check)
    return rolled.outcome.succeeds, f"{match}: {rolled}"


def saves(table: BrpTable, who: BrpCharacter, what: str, chance: Number) -> tuple[bool, str]:
    """Whether the roll passes, and the workings."""
    rolled = table.roll(who, "saving roll", Check(what, chance, ("passes", "fails"), graded=False))
    return rolled.outcome.succeeds, str(rolled)
