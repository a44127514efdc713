"""How this game's sums ask for the changes that traits make."""

from functools import partial
from typing import Protocol

from weregild.core.asking.table import Table
from weregild.core.numbers import Number
from weregild.core.traits.changes import Changes, Occasion, changes_in_play, offer_toggles
from weregild.games.brp.rules.records import Weapon


class Gather(Protocol):
    """`changes_to` for a figure that is only shown, or else one of the two below."""

    def __call__(self, occasion: Occasion, /, *targets: str) -> Changes: ...


def as_set(table: Table, which: str = "") -> Gather:
    """For a roll that is still to come, whose toggles are offered now."""
    return partial(offer_toggles, table, which=which)


def in_play(table: Table, which: str = "") -> Gather:
    return partial(changes_in_play, table, which=which)


def blow_with(weapon: Weapon | None) -> tuple[str, ...]:
    """Its circumstances. A defence against nothing in particular is taken to be hand to hand."""
    return ("ranged", "source:weapon") if weapon and weapon.ranged else ("melee", "source:weapon")


def scaled(number: Number, changes: Changes) -> Number:
    return changes.divided(changes.multiplied(number)) if changes.found else number


def changed(number: Number, changes: Changes) -> Number:
    return changes.added(scaled(number, changes))


def terms(changes: Changes) -> str:
    """As they read after dice: “× 3/2 Fury + 1 Keen”."""
    factors = [f"× {one.factor} {one.held.name}" for one in changes.found if one.factor != 1]
    added = changes.added(Number.of(0, "")).terms[1:]
    return " ".join([*factors, *(f"{sign} {amount} {why}" for sign, amount, why in added)])
