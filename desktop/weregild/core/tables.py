"""Rule tables, each with its origin, and rolls on them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from pydantic import model_validator

from weregild.core.dice import Thrower
from weregild.core.questions import D100, Faces, Option, Roll, Slot
from weregild.core.records import Model

R = TypeVar("R")
_LETTERS = "ABCDEFGHIJKLMOPQRSTUVWXYZ"


class Sourced(Model):
    # "book", "borrowed from" a named game, or "house".
    origin: str


class Listing(Sourced, Generic[R]):
    rows: tuple[R, ...]

    def fill(self, entries: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        """Gives each entry the figures that it leaves out, if its name is listed."""
        return [
            {**vars(known), **entry} if (known := self.named(entry["name"])) else entry
            for entry in entries
        ]

    def named(self, name: str) -> R | None:
        wanted = name.casefold()
        return next((row for row in self.rows if row.name.casefold() == wanted), None)  # type: ignore[attr-defined]


class DiceRow(Model):
    low: int
    high: int
    label: str


Row = TypeVar("Row", bound=DiceRow)


class DiceTable(Sourced, Generic[Row]):
    name: str
    rows: tuple[Row, ...]

    @model_validator(mode="after")
    def _covers_every_roll(self) -> Self:
        faces = [face for row in self.rows for face in range(row.low, row.high + 1)]
        if faces != list(range(1, 101)):
            raise ValueError(f"the rows of {self.name} must cover 1 to 100 once each, in order")
        return self

    def at(self, face: int) -> Row:
        return next(row for row in self.rows if face <= row.high)


@dataclass(frozen=True)
class TableRoll(Roll[Row]):
    table: DiceTable[Row]

    @property
    def dice(self) -> str:
        return D100.label

    def title(self, name: str) -> str:
        return f"{name} rolls D100 on the {self.table.name} table"

    def detail(self, faces: Faces) -> str:
        origin = self.table.origin
        return f"The table is {'a house stand-in' if origin == 'house' else origin}"

    def next_slot(self, faces: Faces) -> Slot | None:
        return None if faces else D100

    def throw(self, thrower: Thrower) -> Faces:
        return (thrower.randint(1, 100),)

    def read(self, faces: Faces) -> Row:
        return self.table.at(faces[0])

    def outcomes(self) -> Mapping[Row, Fraction]:
        return {row: Fraction(row.high - row.low + 1, 100) for row in self.table.rows}

    def describe(self, faces: Faces) -> str:
        return f"{self.table.name} {D100.show(faces[0])}"

    def rulings(self) -> tuple[Option[Row], ...]:
        keys = iter(_LETTERS)
        return tuple(
            Option(row, str(row.low), row.label, next(keys, "")) for row in self.table.rows
        )
