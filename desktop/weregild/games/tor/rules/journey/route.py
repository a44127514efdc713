"""A route's legs, and how they are typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from weregild.core.errors import Refusal
from weregild.games.tor.rules.company.record import LANDS, Land

Going = Literal["", "road", "hard"]
MOST_HEXES, MOST_PERIL, LONGEST_ROUTE = 90, 9, 2000
EXAMPLE = "4 border road, 5 wild, 2 wild hard, 1 dark peril 3"
_BETWEEN_LEGS = re.compile(r"[,;+·\n]|\bthen\b")
_PERIL = re.compile(r"peril(?:ous)?(?: area)?(?: peril)?(?: rating)?(?: ([0-9]+))?")
_WORD = re.compile(r"[-−]?[0-9]+(?:\.[0-9]+)?|[^\W\d_]+")
_FILLERS = {
    "hex",
    "hexes",
    "land",
    "lands",
    "terrain",
    "of",
    "in",
    "on",
    "by",
    "a",
    "the",
    "and",
    "x",
}
_LANDS: dict[str, Land] = {land + end: land for land in LANDS for end in ("", "land", "lands")}
_GOINGS: dict[str, Going] = {"road": "road", "roads": "road", "hard": "hard"}


@dataclass(frozen=True)
class Leg:
    hexes: int
    land: Land = "wild"
    going: Going = ""
    # The Peril rating, if the leg is a Perilous Area.
    peril: int = 0

    def __str__(self) -> str:
        """As it is typed."""
        peril = f"peril {self.peril}" * bool(self.peril)
        return " ".join(filter(None, (str(self.hexes), self.land, self.going, peril)))

    @property
    def words(self) -> str:
        going = {"": "", "road": "road", "hard": "hard terrain"}[self.going]
        peril = f"Perilous Area {self.peril}" * bool(self.peril)
        return ", ".join(filter(None, (f"{self.land.capitalize()} Land", going, peril)))


def with_starts(legs: Sequence[Leg]) -> Iterator[tuple[int, Leg]]:
    """Each with the number of its first hex. The hex that is set out from is 0."""
    first = 1
    for leg in legs:
        yield first, leg
        first += leg.hexes


def legend(legs: Sequence[Leg]) -> str:
    return " · ".join(
        f"{first}{f'–{first + leg.hexes - 1}' * (leg.hexes > 1)} {leg.words}"
        for first, leg in with_starts(legs)
    )


def typed(legs: Sequence[Leg]) -> str:
    return ", ".join(map(str, legs))


def read_route(text: str) -> tuple[Leg, ...]:
    """A leg that names no land is in that of the leg before."""
    if len(text) > LONGEST_ROUTE:
        raise Refusal(f"A route has at most {LONGEST_ROUTE:,} characters.")
    legs: list[Leg] = []
    for part in filter(None, map(str.strip, _BETWEEN_LEGS.split(text.casefold()))):
        legs.append(_read_leg(part, legs[-1].land if legs else "wild"))
    if not legs:
        raise Refusal(f"Type the route as legs, as in “{EXAMPLE}”.")
    if sum(leg.hexes for leg in legs) > MOST_HEXES:
        raise Refusal(f"A route has at most {MOST_HEXES} hexes. Split it into several journeys.")
    return tuple(legs)


def _read_leg(part: str, land: Land) -> Leg:
    def refusal(why: str) -> Refusal:
        return Refusal(f"“{part[:60]}”: {why}.")

    plain = " ".join(_WORD.findall(part))
    perilous = _PERIL.search(plain)
    if perilous and not 1 <= int(perilous[1] or 0) <= MOST_PERIL:
        raise refusal(f"give its Peril rating, from 1 to {MOST_PERIL}, as in “1 dark peril 3”")
    words = [word for word in _PERIL.sub("", plain, 1).split() if word not in _FILLERS]
    counts = [word for word in words if word[-1] in "0123456789"]
    if odd := next((w for w in words if w not in (*counts, *_LANDS, *_GOINGS)), ""):
        raise refusal(f"“{odd[:30]}” is not border, wild, dark, road, hard or peril")
    lands = {_LANDS[word] for word in words if word in _LANDS}
    goings = {_GOINGS[word] for word in words if word in _GOINGS}
    if counts[1:] or len(lands) > 1:
        raise refusal("put a comma between one leg and the next")
    if not (counts and counts[0].isdigit() and int(counts[0])):
        raise refusal("a leg needs its number of hexes, as in “3 wild hard”")
    if len(goings) > 1:
        raise refusal("a leg is by road or through hard terrain, but not both")
    peril = int(perilous[1]) if perilous else 0
    return Leg(int(counts[0]), next(iter(lands), land), next(iter(goings), ""), peril)
