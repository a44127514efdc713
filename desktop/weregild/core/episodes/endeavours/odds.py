"""The chance of gathering enough successes, when each attempt is the best one for its moment."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache

# The chance of one attempt scoring none, one, two and so on.
Spread = tuple[float, ...]


def spread_of(scores: Iterable[tuple[int, Fraction | float]]) -> Spread:
    chances: dict[int, Fraction | float] = {}
    for score, chance in scores:
        chances[score] = chances.get(score, 0) + chance
    return tuple(float(chances.get(score, 0)) for score in range(max(chances) + 1))


def chance_of(
    lacking: int,
    left: int | None,
    rolls: Collection[Spread],
    *,
    fatal: bool = False,
    first: Spread | None = None,
) -> float:
    """`left` is None with no limit. If `fatal`, a failure loses all. `first` is the next roll."""
    choice = frozenset(rolls)
    if first and lacking > 0:
        return _after(first, lacking, left, choice, fatal)
    return _best(lacking, left, choice, fatal)


@lru_cache(maxsize=4096)
def _best(lacking: int, left: int | None, rolls: frozenset[Spread], fatal: bool) -> float:
    if lacking <= 0:
        return 1
    if left is not None and left <= 0:
        return 0
    if left is None and not fatal:
        return any(any(roll[1:]) for roll in rolls)
    return max((_after(roll, lacking, left, rolls, fatal) for roll in rolls), default=0)


def _after(
    roll: Spread, lacking: int, left: int | None, rolls: frozenset[Spread], fatal: bool
) -> float:
    left = None if left is None else left - 1
    return sum(
        chance * _best(lacking - score, left, rolls, fatal)
        for score, chance in enumerate(roll)
        if score or not fatal
    )


def percent(chance: float) -> str:
    """Only what is certain is given as all or nothing."""
    if round(chance, 12) in (0, 1) or 0.005 < chance < 0.995:
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"
