"""Rule tables, each with its origin."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from textwrap import shorten
from typing import Annotated, Generic, Self, TypeVar, cast

from pydantic import Field, field_validator, model_validator

from weregild.core.memo import remembered
from weregild.core.state.model import Fields, Model, Name

R = TypeVar("R")
MOST_ROWS = 500


class Sourced(Model):
    # "book", "borrowed from" a named game, "house", or whatever the GM says of their own.
    origin: Name

    @property
    def provenance(self) -> str:
        return {"book": "the book’s", "house": "a house stand-in"}.get(self.origin, self.origin)


class Listing(Sourced, Generic[R]):
    rows: Annotated[tuple[R, ...], Field(min_length=1, max_length=MOST_ROWS)]

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        names = Counter(getattr(row, "name", "").casefold() for row in self.rows)
        if twice := next((name for name, count in names.items() if name and count > 1), ""):
            raise ValueError(f"two rows are called “{twice}”")
        return self

    def fill(self, entries: Iterable[Fields]) -> list[Fields]:
        """Gives each entry the figures that it leaves out, if its name is listed."""
        return [
            {**vars(known), **entry} if (known := self.named(entry["name"])) else entry
            for entry in entries
        ]

    def named(self, name: str) -> R | None:
        return cast("R | None", _by_name(self.rows).get(name.casefold()))


@remembered
def _by_name(rows: tuple[object, ...]) -> dict[str, object]:
    return {getattr(row, "name", "").casefold(): row for row in rows}


class Keyed(Listing[R], Generic[R]):
    """The rules look its rows up by their first field, so none may be added, lost or renamed."""

    @property
    def keys(self) -> list[str]:
        return [str(next(iter(vars(row).values()))) for row in self.rows]


class DiceRow(Model):
    low: Annotated[int, Field(ge=1, le=100)]
    high: Annotated[int, Field(ge=1, le=100)]
    label: Annotated[str, Field(title="Result", max_length=400)]

    @property
    def faces(self) -> str:
        return _run(self.low, self.high)


def _run(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


Row = TypeVar("Row", bound=DiceRow)


class DiceTable(Sourced, Generic[Row]):
    name: Name
    die: Annotated[int, Field(ge=2, le=100, title="Sides of the die")] = 100
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=100)]

    @field_validator("rows")
    @classmethod
    def _in_order(cls, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(sorted(rows, key=lambda row: (row.low, row.high)))

    @model_validator(mode="after")
    def _covers_every_roll(self) -> Self:
        def named(row: DiceRow) -> str:
            return f"“{row.faces} {shorten(row.label, 40, placeholder='…')}”"

        first, last = self.rows[0], self.rows[-1]
        for row in self.rows:
            if row.low > row.high or row.high > self.die:
                raise ValueError(f"a D{self.die} cannot roll {named(row)}")
        for upper, lower in pairwise(self.rows):
            pair = f"{named(upper)} and {named(lower)}"
            if lower.low <= upper.high:
                raise ValueError(
                    f"{pair} overlap at {_run(lower.low, min(upper.high, lower.high))}"
                )
            if lower.low > upper.high + 1:
                raise ValueError(
                    f"no row covers {_run(upper.high + 1, lower.low - 1)}, between {pair}"
                )
        if first.low > 1:
            raise ValueError(f"no row covers {_run(1, first.low - 1)}, before {named(first)}")
        if last.high < self.die:
            raise ValueError(f"no row covers {_run(last.high + 1, self.die)}, after {named(last)}")
        return self

    def at(self, face: int) -> Row:
        return next((row for row in self.rows if face <= row.high), self.rows[-1])
