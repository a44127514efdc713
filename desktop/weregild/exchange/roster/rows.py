"""One row of a roster, and what a game must say about its columns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

from weregild.core.errors import Refusal
from weregild.core.state.differences import Steps, numbered
from weregild.core.state.model import Fields
from weregild.core.state.records import CharacterState, Kind, Sheet
from weregild.core.state.trait import Holdings
from weregild.core.state.world import World
from weregild.core.validation import explain
from weregild.exchange.reading import Flag
from weregild.exchange.roster.cells import Cell, Value, squashed, whole_number
from weregild.exchange.roster.lists import (
    LONGEST_LIST,
    MOST_ENTRIES,
    Notation,
    Parsed,
    field_value,
    is_text,
    split,
)
from weregild.exchange.rule_fields import show

M = TypeVar("M", bound=BaseModel)
S = TypeVar("S", bound=Sheet)
Cells = dict[str, Value]

# Columns that hold one field of every game's sheet.
_PLAIN = {
    key: key for key in ("notes", "description", "money", "coin", "origin", "archived", "mount")
}
COMMON_EXTRAS = (
    "traits",
    "pools",
    "description",
    "tags",
    "mount",
    "money",
    "coin",
    "origin",
    "automatic",
    "archived",
    "dead",
)
COMMON_ALIASES = {
    "name": ("character", "character name"),
    "armour": ("armor",),
    "weapons": ("weapon", "attacks", "attack"),
    "notes": ("note",),
    "gear": ("equipment",),
    "traits": ("trait",),
    "mount": ("steed", "rides"),
}
# Lists the maximums that stay put, although they match the derived ones today.
FIXED = "fixed"
# A line or a worksheet with one of these names gives the kind of those under it.
SECTIONS: dict[str, Kind] = {
    **dict.fromkeys(("heroes", "party", "theparty", "pcs", "players", "playerheroes"), "hero"),
    **dict.fromkeys(("foes", "npcs", "enemies", "monsters", "adversaries"), "foe"),
    **dict.fromkeys(("templates", "bestiary"), "template"),
}
_KINDS: dict[str, Kind] = {
    **SECTIONS,
    **dict.fromkeys(("hero", "pc", "player", "playerhero"), "hero"),
    **dict.fromkeys(("foe", "npc", "enemy", "monster", "adversary"), "foe"),
    "template": "template",
}


@dataclass
class Row:
    """Any cell that no one asks for ends up unread."""

    # By the name of the column, and without the blank ones.
    cells: dict[str, Cell]
    # From columns headed by one entry of a list: the list's column, the entry's name, the cell.
    spread: list[tuple[str, str, Cell]] = field(default_factory=list)
    section: Kind | None = None
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    # What was read from it: a column, or a column with an entry's name and one of its fields.
    stated: set[Steps] = field(default_factory=set)
    # From the `traits` column, which is read before any other.
    traits: Holdings = ()
    _asked: set[int] = field(default_factory=set)

    def has(self, *columns: str) -> bool:
        return any(column in self.cells for column in columns)

    def left_over(self) -> list[Cell]:
        cells = (*self.cells.values(), *(cell for _, _, cell in self.spread))
        return [cell for cell in cells if cell.column not in self._asked]

    def refusal(self, column: str, why: object) -> Refusal:
        spread = (cell for under, _, cell in reversed(self.spread) if under == column)
        return (self.cells.get(column) or next(spread, self.cells["name"])).refusal(why)

    @contextmanager
    def at(self, column: str) -> Iterator[None]:
        """Lays a bad value at this column's door."""
        try:
            yield
        except ValueError as error:
            raise self.refusal(column, error) from None

    def text(self, column: str) -> str:
        if cell := self.cells.get(column):
            self._asked.add(cell.column)
            self.stated.add((column,))
        return cell.text if cell else ""

    def figures(self, column: str) -> str:
        return self.text(column) and self._figures(self.cells[column])

    def _figures(self, cell: Cell) -> str:
        if whole := cell.rounded():
            self.flags.append(Flag(f"{cell.heading} is {cell.raw[:8].strip()}, taken as {whole}."))
        return whole or cell.figures(self.assumed)

    def number(self, column: str, least: int = 0, most: int = 999) -> int | None:
        text = self.figures(column)
        return self._within(column, text, least, most) if text else None

    def _within(self, column: str, text: str, least: int, most: int) -> int:
        with self.at(column):
            number = whole_number(text)
        if not least <= number <= most:
            raise self.refusal(column, f"it must be from {least} to {most}, not {number}")
        return number

    def tick(self, column: str, default: bool) -> bool:
        text = self.text(column).strip()
        value = field_value(Sheet, "automatic", text) if text else default
        if not isinstance(value, bool):
            raise self.refusal(column, f"“{text[:40]}” is neither yes nor no")
        return value

    def words(self, column: str) -> list[str]:
        text = self.text(column)
        if len(text) > LONGEST_LIST:
            raise self.refusal(column, "it is far too long")
        return split(text)

    def entries(self, column: str) -> Iterator[tuple[str, Cell]]:
        found = [(text, self.cells[column]) for text in self.words(column)]
        if len(found) > MOST_ENTRIES:
            raise self.refusal(column, f"it can hold at most {MOST_ENTRIES} entries")
        yield from (entry for entry in found if squashed(entry[0]) != "none")
        for under, name, cell in self.spread:
            if under == column:
                self._asked.add(cell.column)
                text = self._figures(cell)
                if not text[:1].isdigit():
                    raise cell.refusal(f"“{text[:40]}” is not a number")
                yield f"{name} {re.sub(r'[.,]00?(?=%?$)', '', text)}", cell

    def items(self, column: str, notation: Notation[M]) -> tuple[M, ...]:
        items: list[M] = []
        stated: list[set[str]] = []
        for text, cell in self.entries(column):
            cell.refuse_date(text)
            try:
                item, fields = notation.read(text, items, self.assumed)
            except ValidationError as error:
                raise cell.refusal(f"in “{text[:60]}”, {explain(error)}") from None
            except (ValueError, Refusal) as error:
                raise cell.refusal(f"in “{text[:60]}”, {error}") from None
            items.append(item)
            stated.append(fields)
        # A list states its entries, and not the lack of others, unless it says “none”.
        if items:
            self.stated.discard((column,))
        names = numbered(getattr(item, notation.name_field) for item in items)
        for name, fields in zip(names, stated, strict=True):
            self.stated |= {(column, name, key) for key in fields}
        return tuple(items)

    def kind(self, evident: Kind | None = None) -> Kind:
        """`evident` is what the row's figures point to."""
        text = self.text("kind").strip()
        if not text:
            usual = self.section if self.section == "template" else evident or self.section
            usual = usual or "hero"
            self.assumed.append(f"Kind: {usual}")
            return usual
        if squashed(text) not in _KINDS:
            raise self.refusal("kind", f"“{text[:40]}” is not hero, foe or template")
        return _KINDS[squashed(text)]

    def gauge(self, now: str, most: str, derived: int | None) -> tuple[int | None, int]:
        """A maximum, unless it is the derived one, and how far below it the character is."""
        given = self.number(most, 1)
        text, slash, of = self.figures(now).partition("/")
        current = self._within(now, text, -999, 999) if text or slash else None
        if slash:
            beside = self._within(now, of, 1, 999)
            if given not in (None, beside):
                raise self.refusal(now, f"it is out of {beside}, but {most} is {given}")
            given = beside
            self.stated.add((most,))
        if given is None and current is not None and current > (derived or 0):
            given = current
            self.assumed += [f"{most}: {current}, and not the derived {derived}"] * bool(derived)
        full = given or derived or 0
        if current is not None and current > full:
            raise self.refusal(now, f"{current} is more than the maximum of {full}")
        lost = 0 if current is None else full - max(0, current)
        return self.override(most, given, derived), lost

    def override(self, column: str, given: int | None, derived: int | None) -> int | None:
        """A figure that matches the derived one goes on following the attributes."""
        fixed = squashed(column) in map(squashed, self.words(FIXED))
        return given if fixed or given != derived else None

    def assume_blanks(self, model: BaseModel, columns: Mapping[str, str]) -> None:
        blank = [f"{c} {getattr(model, key)}" for c, key in columns.items() if not self.has(c)]
        self.assumed += [f"Not given: {', '.join(blank)}"] * bool(blank)

    def build(
        self,
        model: type[M],
        columns: Mapping[str, str],
        lists: Mapping[str, str] = {},
        /,
        **fields: Any,
    ) -> M:
        """Fills fields from the columns named for them. Blank cells leave `fields` as given.

        `lists` gives the column to blame for a field that goes by another name.
        """
        for column, key in columns.items():
            if column in self.cells:
                text = self.text(column) if is_text(model, key) else self.figures(column)
                with self.at(column):
                    fields[key] = field_value(model, key, text)
        try:
            return model.model_validate(fields)
        except ValidationError as error:
            key = str(next(iter(error.errors()[0]["loc"]), ""))
            column = next((c for c, k in columns.items() if k == key), key)
            column = lists.get(column, column)
            raise self.refusal(column, explain(error, model)) from None

    def sheet(self, model: type[S], kind: Kind, columns: Mapping[str, str], fields: Fields) -> S:
        return self.build(
            model,
            {"name": "name", **_PLAIN, **columns},
            kind=kind,
            automatic=self.tick("automatic", kind != "hero"),
            tags=_read_tags(self),
            **{**fields, "traits": (*fields.get("traits", ()), *self.traits)},
        )

    def dead(self, down: bool) -> bool:
        if down and not self.has("dead"):
            self.assumed.append("Dead, having no points left")
        return self.tick("dead", down)


class _Tag(BaseModel):
    name: str


_TAGS = Notation(_Tag, lambda text, *_: Parsed({"name": text}), lambda tag: tag.name)


def _read_tags(row: Row) -> list[str]:
    return [tag.name for tag in row.items("tags", _TAGS)]


def changed(model: BaseModel, columns: Mapping[str, str]) -> Cells:
    """The cells for those fields that are not at their defaults."""
    fields = type(model).model_fields
    values = ((column, key, getattr(model, key)) for column, key in columns.items())
    return {
        column: value if type(value) is int else show(value)
        for column, key, value in values
        if value != fields[key].default
    }


def common_cells(sheet: Sheet, state: CharacterState, *, down: bool = False) -> Cells:
    """`down` is whether the other cells would have the character read as dead."""
    usual = sheet.automatic == (sheet.kind != "hero")
    return {
        "name": sheet.name,
        "kind": sheet.kind,
        **changed(sheet, _PLAIN),
        "tags": _TAGS.write(_Tag(name=tag) for tag in sheet.tags),
        "automatic": None if usual else show(sheet.automatic),
        "dead": show(state.dead) if state.dead or down else None,
    }


def fixed_cell(figures: Iterable[tuple[str, int | None, int]]) -> Value:
    """Takes each column with its given and its derived figure."""
    return "; ".join(column for column, given, derived in figures if given == derived) or None


class RosterColumns(ABC):
    """A game's columns. Its `roster` module offers a subclass as `LAYOUT`."""

    columns: ClassVar[tuple[str, ...]]
    # Written after the others, and only when someone has something in them.
    extras: ClassVar[tuple[str, ...]]
    aliases: ClassVar[Mapping[str, tuple[str, ...]]]
    # The fields of a sheet that a column stands for, where they go by other names.
    holds: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The columns that others are worked out from, which a known character's row may leave out.
    context: ClassVar[tuple[str, ...]] = ("kind",)
    # Whether the figures under a heading such as “Dodge” are percentages.
    percentile: ClassVar[bool] = False
    example: ClassVar[Mapping[str, str | int]]

    @abstractmethod
    def __init__(self, world: World) -> None: ...

    @classmethod
    def headings(cls) -> dict[str, str]:
        """Each heading that is understood, squashed, and the column that it stands for."""
        aliases = {**COMMON_ALIASES, **cls.aliases}
        return {
            squashed(heading): column
            for column in (*cls.columns, *COMMON_EXTRAS, *cls.extras)
            for heading in (column, *aliases.get(column, ()))
        }

    def stated(self, row: Row) -> frozenset[Steps]:
        """The parts of a sheet that a row, once read, has given values to."""
        return frozenset(
            (key, *rest)
            for column, *rest in row.stated
            for key in self.holds.get(column, (re.sub("[ -]", "_", column.lower()),))
        )

    def listed_traits(self, sheet: Sheet) -> Holdings:
        """Those for the `traits` column, which are all that no column of the game's own holds."""
        return sheet.traits

    @abstractmethod
    def list_for(self, heading: str) -> str | None:
        """The list that a heading such as “Dodge” is one entry of."""

    @abstractmethod
    def read(self, row: Row) -> tuple[Sheet, CharacterState]: ...

    @abstractmethod
    def write(self, sheet: Any, state: Any) -> Cells: ...
