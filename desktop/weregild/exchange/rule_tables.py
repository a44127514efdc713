"""A rule table as columns of text, to show, to edit and to paste."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from pydantic import BaseModel

from weregild.core.errors import Refusal
from weregild.core.state.rule_tables import DiceTable, Sourced
from weregild.core.state.trait import Holding, Trait
from weregild.core.text import folded_name
from weregild.exchange.rule_fields import Entry, entries, show

Row = dict[str, Any]
ROLL, MORE = "roll", "more"
# A row keeps the ids of its traits in this field, and the GM reads and types their names.
_TRAITS = "traits"
MOST_CHARACTERS = 200_000
_ROLL = re.compile(r"(\d{1,3})(?:\s*(?:[-–—−]|to)\s*(\d{1,3}))?(?![\dDd%])", re.IGNORECASE)
_ROLL_TITLE = re.compile(r"rolls?|dice|die|1?d\d*( roll)?")
# A spreadsheet quotes a cell that has a line break in it.
_QUOTED = re.compile(r'(?<![^\t\n;,])"[^"\t]*"(?![^\t\r\n;,])')
_SEPARATORS = "\t|;,"


def rows_of(table: Sourced) -> list[Row]:
    return [row.model_dump(mode="json") for row in getattr(table, "rows", ())]


class TableColumns:
    """Fields that many rows use get columns; the rest share the last, as in “Prone; Rounds 2”."""

    def __init__(self, shipped: Sourced, traits: Mapping[str, Trait] = {}) -> None:
        # A name that is shared, or that would be read as a list, cannot stand for its id.
        uses = Counter(folded_name(trait.name) for trait in traits.values())
        self._names = {
            key: trait.name
            for key, trait in traits.items()
            if uses[folded_name(trait.name)] == 1 and not re.search("[,;|]", trait.name)
        }
        self.model: type[BaseModel] = get_args(type(shipped).model_fields["rows"].annotation)[0]
        self.rolled = isinstance(shipped, DiceTable)
        self.fields = entries(self.model, "low", "high")
        rows = rows_of(shipped)

        def common(entry: Entry) -> bool:
            used = sum(row[entry.name] != entry.default for row in rows)
            return len(self.fields) <= 7 or used * 4 >= len(rows)

        self.own = [e for e in self.fields if e.required or (common(e) and not self.rolled)]
        self.rest = [entry for entry in self.fields if entry not in self.own]
        self.titles = {ROLL: "Roll"} if self.rolled else {}
        self.titles |= {entry.name: entry.title for entry in self.own}
        if self.rest:
            self.titles[MORE] = "Effects" if self.rolled else "More"

    def text(self, row: Row, column: str) -> str:
        if column == ROLL:
            return "–".join(dict.fromkeys((str(row["low"]), str(row["high"]))))
        if column != MORE:
            return self.shown(Entry(self.model, column), row)
        parts = []
        for entry in self.rest:
            if (value := self.shown(entry, row)) != show(entry.default):
                parts.append(entry.title if value == "yes" else f"{entry.title} {value or 'none'}")
        return "; ".join(parts)

    def shown(self, entry: Entry, row: Row) -> str:
        value = row.get(entry.name, entry.default)
        if entry.name != _TRAITS:
            return show(value)
        keys = (one["trait"] if isinstance(one, dict) else one for one in value)
        return show([self._names.get(key, key) for key in keys])

    def _value(self, entry: Entry, given: object) -> object:
        value = entry.read(given)
        if entry.name != _TRAITS or not isinstance(value, list):
            return value
        ids = {folded_name(name): key for key, name in self._names.items()}
        keys: list[str] = [
            name if name in self._names else ids.get(folded_name(name), name)
            for name in map(str, value)
        ]
        return [self.holding(key, self._names.get(key, key)) for key in keys]

    def holding(self, key: str, name: str) -> object:
        """A trait as a row has it: by its id, unless the row is a sheet's piece as it stands."""
        whole = Holding in get_args(Entry(self.model, _TRAITS).kinds[0])
        return {"name": name, "trait": key} if whole else key

    def read(self, column: str, given: Any) -> Row:
        """The fields that this cell sets."""
        if column == ROLL:
            return _faces(given)
        if column != MORE:
            return {column: self._value(Entry(self.model, column), given)}
        found = {entry.name: entry.default for entry in self.rest}
        for part in filter(None, map(str.strip, given.split(";"))):
            found |= self._effect(part)
        return found

    def _effect(self, part: str) -> Row:
        names = [(name, e) for e in self.rest for name in (e.title, e.name.replace("_", " "))]
        for name, entry in sorted(names, key=lambda pair: -len(pair[0])):
            if found := re.fullmatch(rf"{re.escape(name)}\b[\s:=]*(.*)", part, re.IGNORECASE):
                return {entry.name: self._value(entry, found[1] or "yes" * entry.is_tick)}
        known = ", ".join(entry.title for entry in self.rest)
        raise Refusal(f"“{part[:40]}” is not an effect here. Start it with one of: {known}.")

    def dump(self, rows: Sequence[Row]) -> str:
        lines = [list(self.titles.values())]
        lines += [
            [self.text(row, column).replace("|", "/") for column in self.titles] for row in rows
        ]
        widths = [min(34, max(map(len, cells))) for cells in zip(*lines, strict=True)]
        padded = (map(str.ljust, line, widths) for line in lines)
        return "\n".join(" | ".join(cells).rstrip(" |") for cells in padded)

    def parse(self, text: str, left_out: list[str] | None = None) -> list[Row]:
        """Reads what `dump` writes, cells from a spreadsheet, or a dice table copied off a page.

        The headings of columns that the table has no use for are added to `left_out`.
        """
        if len(text) > MOST_CHARACTERS:
            raise Refusal(f"A table can be at most {MOST_CHARACTERS:,} characters long.")
        text = _QUOTED.sub(lambda cell: " ".join(cell[0].split()), text)
        lines = [
            (n, line) for n, line in enumerate(text.splitlines(), 1) if any(map(str.isalnum, line))
        ]
        start, separator, columns = self._header(
            [line for _, line in lines], [] if left_out is None else left_out
        )
        rows: list[Row] = []
        for number, line in lines[start:]:
            cells = _cells(line, separator)
            try:
                if self.rolled and not start:
                    cells = _off_a_page(cells, rows[-1]["high"] + 1 if rows else 1)
                if cells:
                    self._take(rows, columns, cells, headed=bool(start))
            except Refusal as refusal:
                raise Refusal(f"Line {number}: {refusal}") from None
        if not rows:
            raise Refusal(
                f"No rows were found. Give each a line: {' | '.join(self.titles.values())}."
            )
        return rows

    def _take(self, rows: list[Row], columns: list[str], cells: list[str], *, headed: bool) -> None:
        while not cells[-1]:
            cells.pop()
        alone = len(cells) == 1 and len(columns) > 1
        if self.rolled and (alone or not headed) and not _ROLL.fullmatch(cells[0]):
            # A title above the table, or a result that the page wrapped on to another line.
            if rows:
                rows[-1]["label"] = f"{rows[-1].get('label', '')} {cells[0]}".strip()
                rows[-1] |= {} if alone else self.read(MORE, ";".join(cells[1:]))
        elif not (alone and not (rows or headed or self.rolled)):
            if len(cells) > len(columns):
                raise Refusal(f"it has {len(cells)} cells, and the table {len(columns)} columns.")
            read = (self.read(c, cell) for c, cell in zip(columns, cells, strict=False) if c)
            # An effect with a column of its own outranks the defaults that “More” brings.
            blank = {"label": ""} if self.rolled else {}
            rows.append(
                blank
                | {k: v for part in sorted(read, key=len, reverse=True) for k, v in part.items()}
            )

    def _column(self, title: str) -> str:
        if self.rolled and _ROLL_TITLE.fullmatch(folded_name(title)):
            return ROLL
        if self.rest and folded_name(title) in ("effects", "more"):
            return MORE
        named = next((entry.name for entry in self.fields if entry.answers_to(title)), "")
        return named or ("label" if self.rolled and folded_name(title) in _RESULT_TITLES else "")

    def _header(self, lines: list[str], left_out: list[str]) -> tuple[int, str, list[str]]:
        """The line after the header, the separator, and each cell's column."""
        for number, line in enumerate(lines[:10]):
            for separator in _SEPARATORS:
                titles = _cells(line, separator)
                columns = [self._column(title) for title in titles]
                if sum(map(bool, columns)) < 2:
                    continue
                if not self.rolled and not columns[0]:
                    columns[0] = self.fields[0].name  # Headed “Weapon”, say, and not “Name”.
                left_out += [t[:40] for t, c in zip(titles, columns, strict=True) if t and not c]
                return number + 1, separator, columns
        marks = _SEPARATORS[:2] if self.rolled else _SEPARATORS
        used = next((mark for mark in marks if any(mark in line for line in lines)), "\t")
        return 0, used, list(self.titles)


_RESULT_TITLES = ("effect", "description", "injury", "area", "location")


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip().removeprefix("|") if separator == "|" else line
    return [
        cell.strip() for cell in next(csv.reader([line.replace("\0", "")], delimiter=separator))
    ]


def _off_a_page(cells: list[str], due: int) -> list[str]:
    """Parts roll from result. A lone figure out of turn is running text, or a page number."""
    run = _ROLL.match(cells[0])
    if not run:
        return cells
    words = cells[0][run.end() :].lstrip(" :.,;)")
    stray = not run[2] and _faces(run[0])["low"] != due and (words or len(cells) == 1)
    if stray and not words[:1].isupper():
        return cells * bool(words)
    return [run[0], *filter(None, [words]), *cells[1:]]


def _faces(text: str) -> Row:
    found = _ROLL.fullmatch(text.strip())
    if not found:
        raise Refusal(f"“{text[:40]}” is not a roll. Write it like 7, 01-30 or 98-00.")
    low, high = (
        int(face) or (10 if face == "0" else 100) for face in (found[1], found[2] or found[1])
    )
    return {"low": low, "high": high}
