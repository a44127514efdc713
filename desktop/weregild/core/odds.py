"""Exact odds, from running a rule once for each distinct run of outcomes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

from weregild.core.questions import Roll, Rolled
from weregild.core.scene import F
from weregild.core.table import Table
from weregild.core.world import World

T = TypeVar("T")
R = TypeVar("R", bound=Hashable)


class _Fork(Exception):
    def __init__(self, roll: Roll[Any]) -> None:
        super().__init__()
        self.roll = roll


class _OddsTable(Table[F]):
    follows_up = False

    def __init__(self, world: World, path: tuple[Any, ...]) -> None:
        super().__init__(world)
        self._path = iter(path)

    def roll(self, who: F | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        for outcome in self._path:
            return Rolled(outcome, roll)
        raise _Fork(roll)


def exact_odds(world: World, rule: Callable[[Table[Any]], R]) -> dict[R, Fraction]:
    odds: dict[R, Fraction] = defaultdict(Fraction)
    paths: list[tuple[tuple[Any, ...], Fraction]] = [((), Fraction(1))]
    while paths:
        path, chance = paths.pop()
        try:
            result = rule(_OddsTable(world.fork(), path))
        except _Fork as fork:
            outcomes = fork.roll.outcomes().items()
            paths += [((*path, outcome), chance * share) for outcome, share in outcomes if share]
        else:
            odds[result] += chance
    return dict(odds)
