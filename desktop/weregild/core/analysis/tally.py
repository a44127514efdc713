"""What many fights came to, and how far to trust it."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from operator import add
from typing import Literal, NamedTuple

Ending = Literal["party_wins", "foes_win", "stalemates"]
Fate = Literal["falls", "injured", "dies", "bleeds"]
ENDINGS: dict[Ending, str] = {
    "party_wins": "party wins",
    "foes_win": "party is beaten",
    "stalemates": "stalemate",
}
FATES: dict[Fate, str] = {"dies": "dead or dying", "injured": "lasting injury", "falls": "falls"}
# Standard errors in a margin that holds 19 times in 20.
_Z = 1.96


def fates(*, bleeding: bool) -> dict[Fate, str]:
    return {**FATES, "bleeds": "left bleeding"} if bleeding else FATES


class Chance(NamedTuple):
    """A share of the fights, and Wilson's interval, which stays honest near none and all."""

    share: float
    low: float
    high: float

    @staticmethod
    def of(count: int, fights: int) -> "Chance":
        middle = (count + _Z**2 / 2) / (fights + _Z**2)
        spread = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
        return Chance(count / fights, max(0, middle - spread), min(1, middle + spread))

    @property
    def margin(self) -> float:
        return max(self.share - self.low, self.high - self.share)

    @property
    def figures(self) -> tuple[str, str]:
        return f"{self.share:.1%}", f"± {100 * self.margin:.1f}"

    @property
    def in_brief(self) -> str:
        """No number of fights shows that something is certain, and a few show little."""
        if self.margin > 0.15:
            return f"{100 * self.low:.0f}–{self.high:.0%}"
        return ">99%" if self.share > 0.99 else "<1%" if self.share < 0.01 else f"{self.share:.0%}"

    def __str__(self) -> str:
        return " ".join(self.figures)


@dataclass(frozen=True)
class Tally:
    """Only counts, so that tallies add up to the same in any order."""

    endings: Counter[Ending] = field(default_factory=Counter)
    # By the rounds played. Stalemates have no length.
    lengths: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    # By the number of heroes who were dead or dying at the end.
    tolls: Counter[int] = field(default_factory=Counter)
    # By the number who were left alive and bleeding, in a game that has that.
    bleeding: Counter[int] = field(default_factory=Counter)
    # What all the fights have used up, by hero and by its name.
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, vars(self).values(), vars(other).values()))

    @property
    def fights(self) -> int:
        return self.endings.total()

    def chance(self, ending: Ending) -> Chance:
        return Chance.of(self.endings[ending], self.fights)

    def risk(self, who: str, fate: Fate) -> Chance:
        return Chance.of(self.fates[who, fate], self.fights)

    def toll(self, least: int) -> Chance:
        """That at least this many heroes die."""
        return Chance.of(sum(n for dead, n in self.tolls.items() if dead >= least), self.fights)

    @property
    def someone_bleeds(self) -> Chance:
        return Chance.of(self.bleeding.total() - self.bleeding[0], self.fights)

    @property
    def mean_bleeding(self) -> float:
        return sum(heroes * count for heroes, count in self.bleeding.items()) / self.fights

    @property
    def costs(self) -> dict[str, dict[str, float]]:
        """What a fight uses up on average: of each thing, and by whom. The most comes first."""
        found: dict[str, dict[str, float]] = {}
        for (who, what), count in sorted(self.spent.items(), key=lambda one: (-one[1], one[0])):
            found.setdefault(what, {})[who] = count / self.fights
        return found

    @property
    def mean_rounds(self) -> float:
        played = sum(rounds * count for rounds, count in self.lengths.items())
        return played / max(1, self.lengths.total())

    @property
    def rounds_margin(self) -> float:
        mean, ended = self.mean_rounds, self.lengths.total()
        squares = sum(
            (rounds - mean) ** 2 * count for rounds, count in sorted(self.lengths.items())
        )
        return _Z * sqrt(squares / max(1, ended * (ended - 1)))

    def over_within(self, share: float) -> int:
        """The rounds by which this share of the fights that ended had done so."""
        left = share * self.lengths.total()
        for rounds, count in sorted(self.lengths.items()):
            if (left := left - count) <= 0:
                return rounds
        return 0

    @property
    def length(self) -> str:
        if not self.lengths:
            return "No fight came to an end."
        return (
            f"{self.mean_rounds:.1f} ± {self.rounds_margin:.1f} rounds on average; "
            f"nine in ten are over within {self.over_within(0.9)}."
        )
