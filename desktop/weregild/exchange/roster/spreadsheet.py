"""Rosters: spreadsheets with one character to a row."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice, zip_longest

from weregild.core.errors import Refusal
from weregild.core.registry import GAMES, Part
from weregild.core.state.records import CharacterState, Sheet
from weregild.core.state.world import World
from weregild.core.text import natural_order
from weregild.exchange.reading import MOST_BYTES, Reading, check_count
from weregild.exchange.roster.cells import (
    Cell,
    Merged,
    guarded,
    is_blank,
    is_idle,
    letters,
    squashed,
)
from weregild.exchange.roster.lines import Nameless, Percentages, folded
from weregild.exchange.roster.pools import read_pools, write_pools
from weregild.exchange.roster.rows import (
    COMMON_ALIASES,
    COMMON_EXTRAS,
    SECTIONS,
    Cells,
    RosterColumns,
    Row,
)
from weregild.exchange.roster.traits import TraitsColumn

# How far down a header is looked for.
HEADER_WITHIN = 50
MOST_COLUMNS = 300
_NAME = {squashed(heading) for heading in ("name", *COMMON_ALIASES["name"])}
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# A sum under the columns, or the fence round a table that was copied from a chat.
_FOOTER = re.compile(r"(?:grand |sub)?(?:totals?|sum|average):?|```", re.IGNORECASE)
_columns = Part[type[RosterColumns]]("roster")
_NO_HEADER = "It has no header row with a “name” column."


def _layout(game_id: str) -> type[RosterColumns]:
    if game_id not in _with_rosters():
        raise Refusal(f"{GAMES[game_id].name} has no roster. Its characters travel as JSON.")
    return _columns(GAMES[game_id])


def has_roster(world: World) -> bool:
    return _columns.offered_by(world.game)


def _with_rosters() -> dict[str, str]:
    return {game.id: game.name for game in GAMES.values() if _columns.offered_by(game)}


@cache
def _headings(game_id: str) -> dict[str, str]:
    return _layout(game_id).headings()


def _likeness(cells: Sequence[str], games: Iterable[str]) -> int:
    """How many columns a row would name as a header. Without `name` it is none."""
    keys = {squashed(cell) for cell in cells[:MOST_COLUMNS] if len(cell) < 100}
    return max(len(keys & _headings(game).keys()) for game in games) if keys & _NAME else 0


def _find_header(rows: Iterable[Sequence[str]], games: Iterable[str]) -> tuple[int, int]:
    """The likeness and index of the first full header, or else of one with only `name`."""
    best = (0, 0)
    with suppress(csv.Error):
        for index, cells in enumerate(islice(rows, HEADER_WITHIN)):
            likeness = _likeness(cells, games)
            if likeness > 1:
                return likeness, index
            best = max(best, (likeness, index), key=lambda found: found[0])
    return best


def _parse(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(MOST_BYTES)  # A long list of gear outgrows the usual limit.
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _sniff(text: str, games: Iterable[str]) -> tuple[str, str, int, int]:
    """The text without any `sep=` line, its separator, and its header's likeness and index."""
    separators = ",;\t"
    if stated := _SEPARATOR_LINE.match(text):
        text, separators = text[stated.end() :], stated[1]
    found = {mark: _find_header(_parse(text[:200_000], mark), games) for mark in separators}
    separator = max(found, key=lambda mark: found[mark][0])
    return text, separator, *found[separator]


def is_roster(text: str) -> bool:
    """Whether it has a header with `name` and another column of any game's."""
    return _sniff(text, _with_rosters())[2] > 1


def read_csv(world: World, text: str) -> list[Reading]:
    text, separator, likeness, start = _sniff(text, [world.game.id])
    if not likeness:
        raise Refusal(_NO_HEADER)
    reader = _Reader(world)
    return reader.read(reader.rows(_checked_rows(text, separator, start), start, "Row"))


def _checked_rows(text: str, separator: str, start: int) -> Iterator[list[str]]:
    number = width = 0
    try:
        for number, cells in enumerate(_parse(text, separator, strict=True), 1):
            if number == start + 1:
                width = len(cells)
            # A list's own semicolons may have pushed only blank cells past the end.
            elif (
                0 < width < len(cells)
                and "".join(cells[0 if separator == ";" else width :]).strip()
            ):
                raise Cell("", f"Row {number}", width).refusal(
                    "the row has more cells than the header. "
                    "Put quotation marks round any cell that holds the separator"
                )
            yield cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: a cell that opens with a quotation mark does not end with one."
        ) from None


def read_workbook(world: World, data: bytes) -> list[Reading]:
    """Reads every visible worksheet that has a header."""
    from weregild.exchange.roster.workbook import worksheets  # Most runs have no use for it.

    grids = worksheets(data)
    found = {title: _find_header(grid, [world.game.id]) for title, grid in grids.items()}
    best = max((likeness for likeness, _ in found.values()), default=0)
    if not best:
        raise Refusal(_NO_HEADER)
    reader = _Reader(world)
    return reader.read(
        row
        for title, (likeness, start) in found.items()
        if likeness >= min(2, best)
        for row in reader.rows(
            grids[title], start, f"“{title}”, row" if len(grids) > 1 else "Row", title
        )
    )


@dataclass(frozen=True)
class _Column:
    heading: str = ""
    # One of the game's own columns, or else the list that the heading is an entry of.
    name: str | None = None
    under: str | None = None


class _Reader:
    def __init__(self, world: World) -> None:
        self._world, self.game = world, world.game
        self.layout = _layout(self.game.id)(world)
        self._traits = TraitsColumn(world)
        self.example = {column: str(value) for column, value in self.layout.example.items()}

    def rows(
        self, grid: Iterable[Sequence[str]], start: int, label: str, title: str = ""
    ) -> Iterator[Row]:
        # Only a workbook's grid is a list, which can be gone through twice.
        stored = self.layout.percentile and isinstance(grid, list)
        self._percentages = Percentages(grid if stored else ())
        numbered = islice(enumerate(grid, 1), start, None)
        top = next(numbered)
        name = next(index for index, text in enumerate(top[1]) if squashed(text) in _NAME)
        lines = folded(chain([top], numbered), name)
        number, header = next(lines)
        columns = self._columns(header[:MOST_COLUMNS], f"{label} {number}")
        name = next(index for index, column in enumerate(columns) if column.name == "name")
        section, nameless = SECTIONS.get(squashed(title)), Nameless(name, columns[name].heading)
        last: Row | None = None
        for number, cells in lines:
            # A long roster may repeat its header.
            if not any(cells) or cells == header:
                continue
            row, filled = self._row(columns, cells, f"{label} {number}")
            if not row.has("name"):
                nameless.add(filled)
                continue
            typed = {column: cell.raw.strip() for column, cell in row.cells.items()}
            # Formulas may have been filled down through the heading of a section, too.
            alone = all(is_idle(cell.raw) for cell in filled if cell.column != name)
            footer = _FOOTER.fullmatch(typed["name"]) and "kind" not in typed
            if alone and squashed(typed["name"]) in SECTIONS:
                section = SECTIONS[squashed(typed["name"])]
            elif not footer and typed != self.example:
                nameless.refuse(unless_alike=True)
                row.section, last = section, row
                row.flags += nameless.flags()
                yield row
            if last:
                last.flags += nameless.flags()
        if last:
            last.flags += nameless.flags()
        nameless.refuse(unless_alike=False)

    def _columns(self, header: Sequence[str], place: str) -> list[_Column]:
        known, columns = _headings(self.game.id), list[_Column]()
        # Beside a column that is called by its own name, an alias is some other column.
        present = set(map(squashed, header))
        first: dict[str, int] = {}
        for index, text in enumerate(header):
            heading = " ".join(text.split())
            name = known.get(squashed(heading))
            if name and squashed(name) != squashed(heading) and squashed(name) in present:
                name = None
            if name and first.setdefault(name, index) != index:
                raise Cell("", place, index, heading).refusal(
                    f"column {letters(first[name])} already holds {name}"
                )
            under = None if name or not heading else self.layout.list_for(heading)
            columns.append(_Column(heading, name, under))
        self._check_game(columns, place)
        return columns

    def _check_game(self, columns: list[_Column], place: str) -> None:
        strange = {
            squashed(column.heading): index
            for index, column in enumerate(columns)
            if column.heading and not (column.name or column.under)
        }
        if not strange:
            return
        ours = [squashed(column.heading) for column in columns if column.name]
        for game, title in _with_rosters().items():
            theirs = [strange[k] for k in map(squashed, _layout(game).columns) if k in strange]
            if len(theirs) > sum(key not in _headings(game) for key in ours):
                raise Cell("", place, min(theirs), columns[min(theirs)].heading).refusal(
                    f"this is a roster for {title}, and the campaign plays {self.game.name}"
                )

    def _row(
        self, columns: list[_Column], cells: Sequence[str], place: str
    ) -> tuple[Row, list[Cell]]:
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise Refusal(f"{place}: a roster can have at most {MOST_COLUMNS} columns.")
        row, filled, cells = Row({}), [], cells[:MOST_COLUMNS]
        for index, (column, raw) in enumerate(zip_longest(columns[: len(cells)], cells)):
            if not is_blank(raw):
                column = column or _Column()
                filled.append(cell := Cell(raw, place, index, column.heading))
                cell = cell._replace(raw=raw.first) if isinstance(raw, Merged) else cell
                if column.name:
                    row.cells[column.name] = cell
                elif column.under:
                    cell = self._percentages.shown(cell, row.flags)
                    row.spread.append((column.under, column.heading, cell))
                else:
                    row.unread.append(_unread(cell))
        return row, filled

    def read(self, rows: Iterable[Row]) -> list[Reading]:
        """Counts the rows before the slower work of making sheets."""
        counted = []
        for row in rows:
            counted.append(row)
            check_count(len(counted))
        return [self._reading(row) for row in counted]

    def _reading(self, given: Row, known: Sheet | None = None) -> Reading:
        unhurt, cells = self.game.state_type(), given.cells
        if known:
            own = self.layout.write(known, unhurt)
            filled = (column for column in self.layout.context if own.get(column) is not None)
            cells = {c: Cell(guarded(own[c]), cells["name"].row, -1, c) for c in filled} | cells
        row = Row(cells, given.spread, given.section, [], [*given.unread], [*given.flags])
        row.traits = self._traits.read(row)
        sheet, state = self.layout.read(row)
        read_pools(self._world, row, sheet, state)
        return Reading(
            sheet,
            None if state == unhurt else state,
            row.assumed,
            [*row.unread, *map(_unread, row.left_over())],
            list(dict.fromkeys(row.flags)),
            source="roster",
            stated=self.layout.stated(row),
            over=partial(self._reading, given),
        )


def _unread(cell: Cell) -> str:
    return f"{cell.heading or f'Column {letters(cell.column)}'}: {cell.raw.strip()}"


def row_writer(world: World) -> Callable[[Sheet, CharacterState], Cells]:
    layout, traits = _layout(world.game.id)(world), TraitsColumn(world)
    return lambda sheet, state: (
        layout.write(sheet, state)
        | {"traits": traits.write(layout.listed_traits(sheet))}
        | {"pools": write_pools(world, sheet, state)}
    )


def write_csv(world: World) -> bytes:
    """Leaves out the shipped bestiary, and the foes of fights that are over."""
    layout, write = _layout(world.game.id), row_writer(world)
    rows = [
        write(sheet, world.state(who)) for who, sheet in world.sheets(archived_too=True).items()
    ]
    extras = (*COMMON_EXTRAS, *layout.extras)
    used = [column for column in extras if any(row.get(column) is not None for row in rows)]
    header = [*layout.columns, *used]
    lines = [[guarded(row.get(column)) for column in header] for row in rows]
    # Ids differ from one campaign to the next, so namesakes are ordered by their cells.
    return _csv([header, *sorted(lines, key=lambda cells: (natural_order(cells[0]), cells))])


def write_blank(world: World, suffix: str) -> bytes:
    layout = _layout(world.game.id)
    columns = (*layout.columns, "traits")
    example = [layout.example.get(column) for column in columns]
    if suffix.casefold() == ".xlsx":
        from weregild.exchange.roster.blank import blank_workbook  # openpyxl is slow to import.

        return blank_workbook(columns, example)
    if suffix.casefold() != ".csv":
        raise Refusal("A roster is a .csv or an .xlsx file.")
    return _csv([columns, list(map(guarded, example))])


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Without the byte order mark, Excel takes UTF-8 for the local code page."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
