"""How much of some harm gets through: the striker's traits, the victim's, and then armour."""

from collections.abc import Sequence
from typing import NamedTuple

from weregild.core.dice import parse_dice
from weregild.core.numbers import Number, half
from weregild.core.state.held import Held
from weregild.core.traits.changes import NO_CHANGES, Changes, Occasion, changes_to
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.occasions import Gather, changed, in_play, terms
from weregild.games.brp.rules.records import Area, Armour


class Harm(NamedTuple):
    damage: Number
    cause: str = ""
    critical: bool = False
    ignores_armour: bool = False
    area: Area = ""
    secret: bool = False
    halves_armour: bool = False
    # Whose blow it is, if it is one, and the circumstances that traits can test.
    by: BrpCharacter | None = None
    words: tuple[str, ...] = ()
    gear: Sequence[Held] = ()
    # Tells the toggles of a riposte from those of the blow before it.
    which: str = ""


class Bearing(NamedTuple):
    """All that stands between some harm and its victim."""

    # The striker's changes, and then the victim's.
    damage: tuple[Changes, ...]
    worn: list[Armour]
    armour: Changes

    def dealt(self, damage: Number) -> Number:
        for changes in self.damage:
            damage = changed(damage, changes)
        return damage


def bearing_on(victim: BrpCharacter, harm: Harm, gather: Gather = changes_to) -> Bearing:
    by = harm.by or victim.nobody
    worn = [] if harm.ignores_armour else victim.protection(critical=harm.critical)
    if not (harm.gear or by.any_traits(victim, None)):
        return Bearing((), worn, NO_CHANGES)
    damage = gather(Occasion(by, victim, harm.words, harm.gear), "damage")
    counts = not (harm.ignores_armour or harm.critical)
    return Bearing(
        (damage,) if by is victim or not damage.found else (damage.of(by), damage.of(victim)),
        worn,
        gather(Occasion(victim, by, harm.words, (), harm.gear), "armour") if counts else NO_CHANGES,
    )


def gets_through(table: BrpTable, victim: BrpCharacter, harm: Harm) -> Number:
    bearing = bearing_on(victim, harm, in_play(table, harm.which))
    points = [table.total(victim, "armour", parse_dice(piece.points)) for piece in bearing.worn]
    table.close_toggles()
    return _less_armour(harm, bearing, points)


def _less_armour(harm: Harm, bearing: Bearing, points: Sequence[int]) -> Number:
    through = bearing.dealt(harm.damage)
    stops = changed(Number.of(sum(points), "worn"), bearing.armour)
    if harm.halves_armour:
        return through.plus(-half(max(0, stops.value)), "for half the armour")
    if stops.modified:
        # Shown even if it has come to nothing, so that the trait is named.
        stopped = max(0, stops.value)
        return Number(through.value - stopped, "−", stopped, f"armour ({stops.explain()})", through)
    for piece, stopped in zip(bearing.worn, points, strict=True):
        through = through.plus(-stopped, piece.name.lower())
    return through


def foretell(victim: BrpCharacter, harm: Harm, bearing: Bearing, total: int | None) -> str:
    """What will become of this much damage, for showing while it is typed."""
    dice = [parse_dice(piece.points) for piece in bearing.worn]
    traits = " ".join(filter(None, map(terms, bearing.damage)))
    armoured = bool(dice or bearing.armour.found)
    if total is not None and (armoured or traits) and all(points.fixed for points in dice):
        typed = harm._replace(damage=Number.of(total, ""))
        through = _less_armour(typed, bearing, [points.lowest for points in dice])
        return str(through) if through.value > 0 else f"{through.explain()}: no wound"
    worn = " and ".join(f"{piece.points} {piece.name.lower()}" for piece in bearing.worn)
    if armoured:
        armour = f"Less {worn or 'no armour'} {terms(bearing.armour)}".strip()
    elif harm.ignores_armour:
        armour = "Armour is ignored"
    elif harm.critical:
        armour = "No armour counts against a critical"
    else:
        armour = f"{victim.name} has no armour"
    return f"Then {traits}. {armour}" if traits else armour
