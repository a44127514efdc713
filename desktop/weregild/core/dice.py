"""Dice expressions such as 1D10+1: parsing, throwing and exact distributions."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple, Protocol

from pydantic import AfterValidator

from weregild.core.memo import remembered
from weregild.core.numbers import half

MOST_DICE = 100
MOST_SIDES = 1000
_TERM = re.compile(r"([+-])(?:(\d{0,6})D(\d{1,6})(/2)?|(\d{1,4}))", re.ASCII)


class Thrower(Protocol):
    """The part of `random.Random` that dice need."""

    def randint(self, a: int, b: int, /) -> int: ...


class Handful(NamedTuple):
    """Like dice, thrown together. A halved handful rounds up before it takes its sign."""

    number: int
    sides: int
    sign: int = 1
    halved: bool = False

    def worth(self, total: int) -> int:
        return self.sign * (half(total) if self.halved else total)


@dataclass(frozen=True)
class Dice:
    parts: tuple[Handful | int, ...] = ()

    def __add__(self, other: "Dice") -> "Dice":
        return _sum(self, other)

    def __mul__(self, times: int) -> "Dice":
        """That many throws, as one: twice 1D6+1 is 2D6+2. A halved handful is rounded each time."""
        parts: list[Handful | int] = []
        for part in self.parts if times > 0 else ():
            if isinstance(part, int):
                parts.append(part * times)
            else:
                parts += (
                    [part] * times if part.halved else [part._replace(number=part.number * times)]
                )
        return Dice(tuple(parts))

    def __bool__(self) -> bool:
        return any(self.parts)

    def __str__(self) -> str:
        return self.signed().removeprefix("+") or "0"

    def signed(self) -> str:
        return "".join(
            f"{part:+}"
            if isinstance(part, int)
            else f"{part.sign * part.number:+}D{part.sides}{'/2' if part.halved else ''}"
            for part in self.parts
        ).replace("-", "−")

    def halved(self) -> "Dice":
        return Dice(
            tuple(half(p) if isinstance(p, int) else p._replace(halved=True) for p in self.parts)
        )

    def negated(self) -> "Dice":
        return Dice(
            tuple(-p if isinstance(p, int) else p._replace(sign=-p.sign) for p in self.parts)
        )

    def _ends(self) -> list[tuple[int, int]]:
        return [
            (p, p) if isinstance(p, int) else (p.worth(p.number), p.worth(p.number * p.sides))
            for p in self.parts
        ]

    @cached_property
    def lowest(self) -> int:
        return sum(map(min, self._ends()))

    @cached_property
    def highest(self) -> int:
        return sum(map(max, self._ends()))

    @property
    def typical(self) -> int:
        return half(self.lowest + self.highest)

    @cached_property
    def fixed(self) -> bool:
        return all(isinstance(part, int) for part in self.parts)

    @cached_property
    def _lone_die(self) -> int:
        """Its sides, if this is just one die, as most throws are."""
        match self.parts:
            case (Handful(1, sides, 1, False),):
                return sides
        return 0

    def throw(self, thrower: Thrower) -> int:
        if sides := self._lone_die:
            return thrower.randint(1, sides)
        total = 0
        for part in self.parts:
            if isinstance(part, int):
                total += part
                continue
            faces = 0
            for _ in range(part.number):
                faces += thrower.randint(1, part.sides)
            total += part.worth(faces)
        return total


@remembered
def _sum(one: Dice, other: Dice) -> Dice:
    """The same dice each time, which then keep their least and their most."""
    return Dice(one.parts + other.parts)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Reads 1D10+1, 2d6 - 1d4, 1D4/2 or a plain number."""
    rest = re.sub(r"\s*([+-])\s*", r"\1", text.strip().upper().replace("−", "-"))
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    if len(rest) > 40 or _TERM.sub("", rest):
        raise ValueError(f"“{text[:40]}” is not dice; write them like 1D8+1, or give a number")
    parts: list[Handful | int] = [
        int(sign + flat)
        if flat
        else Handful(int(number or 1), int(sides), int(f"{sign}1"), bool(halved))
        for sign, number, sides, halved, flat in _TERM.findall(rest)
    ]
    handfuls = [part for part in parts if isinstance(part, Handful)]
    if sum(h.number for h in handfuls) > MOST_DICE or not all(
        h.number and 1 <= h.sides <= MOST_SIDES for h in handfuls
    ):
        raise ValueError(f"use 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides")
    return Dice(tuple(parts))


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> dict[int, Fraction]:
    import icepool  # Slow to import, and only odds need it.

    total = icepool.Die([0])
    for part in dice.parts:
        total += (
            part if isinstance(part, int) else (part.number @ icepool.d(part.sides)).map(part.worth)
        )
    return {value: Fraction(ways, total.denominator()) for value, ways in total.items()}


def _tidy(text: str) -> str:
    return str(parse_dice(text)).replace("−", "-")


DiceText = Annotated[str, AfterValidator(_tidy)]
