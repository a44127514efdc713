"""Exact odds, from running a rule once for each distinct run of outcomes."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from weregild.core.analysis.blows import blow_rules
from weregild.core.asking.questions import Roll, Rolled
from weregild.core.asking.table import Table
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.game import Game
from weregild.core.state.world import World

T = TypeVar("T")
Odds = dict[str, Fraction]
# Far more than these would take minutes to count.
MOST_WAYS = 20_000
MOST_TOTALS = 1000


class TooManyWays(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Exact odds cannot be counted: {cause}. A forecast has no such limit.")


class Paths:
    """Every way that the dice can fall. Each turn of a loop over it is one run of the rule."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._waiting: deque[tuple[tuple[object, ...], Fraction]] = deque([((), Fraction(1))])
        self._ways = 1
        self._path: tuple[Any, ...] = ()
        self._depth = 0
        self._chance = Fraction(1)
        self.odds: Odds = defaultdict(Fraction)

    def __iter__(self) -> Iterator[None]:
        while self._waiting:
            # The oldest first, so that every branch is soon found and too many are soon known.
            self._path, self._chance = self._waiting.popleft()
            self._depth = 0
            yield

    def take(self, purpose: str, outcomes: Callable[[], Mapping[T, Fraction]]) -> T:
        """This run's outcome of a roll. One met for the first time adds runs for the rest."""
        if self._depth == len(self._path):
            shares: dict[Any, Fraction] = defaultdict(Fraction)
            for outcome, share in outcomes().items():
                if share:
                    shares[blow_rules(self._game).alike(purpose, outcome)] += share
            self._ways += len(shares) - 1
            if self._ways > MOST_WAYS:
                raise TooManyWays(f"this blow can go more than {MOST_WAYS:,} ways")
            self._waiting += [((*self._path, o), self._chance * s) for o, s in shares.items()]
            self._path, self._chance = self._waiting.pop()
        self._depth += 1
        taken: T = self._path[self._depth - 1]
        return taken

    def end_in(self, outcome: str, share: Fraction | int = 1) -> None:
        self.odds[outcome] += self._chance * share


class OddsTable(Table):
    rolls_aftermath = False
    spends_points = False

    def __init__(self, world: World, paths: Paths) -> None:
        super().__init__(world)
        self._paths = paths
        # What this run has rolled for, and who rolled.
        self.rolls: list[tuple[Character | None, Roll[Any]]] = []

    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        if roll.spread > MOST_TOTALS:
            raise TooManyWays(f"{roll.dice} has more than {MOST_TOTALS:,} possible totals")
        self.rolls.append((who, roll))
        return Rolled(self._paths.take(purpose, roll.outcomes), roll)


def counting(world: World, rule: Callable[[OddsTable], str]) -> Generator[None, None, Odds]:
    """Pauses after each run of the rule."""
    paths = Paths(world.game)
    for _ in paths:
        paths.end_in(rule(OddsTable(world.fork(), paths)))
        yield
    return dict(paths.odds)


def counted(runs: Generator[None, None, T]) -> T:
    """With no pause."""
    try:
        while True:
            next(runs)
    except StopIteration as end:
        found: T = end.value
        return found


def exact_odds(world: World, rule: Callable[[Table], str]) -> Odds:
    return counted(counting(world, rule))
