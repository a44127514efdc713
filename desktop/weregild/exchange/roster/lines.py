"""What people do to the rows of a spreadsheet: merging cells, and filling formulas down."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from weregild.core.errors import Refusal
from weregild.exchange.reading import Flag
from weregild.exchange.roster.cells import Cell, Merged, Stored, is_blank, is_idle

# A row's number, and its cells.
Line = tuple[int, Sequence[str]]
# A workbook's 3 may be 300%, but its 4 is not 400%.
_MOST_SHARE = 3


def folded(lines: Iterable[Line], name: int) -> Iterator[Line]:
    """The rows that a name is merged over are one row. The first is the header."""
    lines = iter(lines)
    (number, cells), is_header = next(lines), True
    for line in lines:
        if not (name < len(line[1]) and isinstance(line[1][name], Merged) and line[1][name]):
            yield number, cells
            (number, cells), is_header = line, False
            continue
        cells = [*cells]
        for index, lower in enumerate(line[1]):
            if not (is_blank(lower) or isinstance(lower, Merged)):
                # The upper heading is that of a group, such as “Attributes”.
                alone = is_header or is_blank(cells[index])
                cells[index] = lower if alone else f"{cells[index]}\n{lower}"
    yield number, cells


class Percentages:
    """A workbook stores 40% as 0.4 and 100% as 1, and calamine does not say how they are shown."""

    def __init__(self, grid: Iterable[Sequence[str]] = ()) -> None:
        stored = {
            (column, float(raw))
            for cells in grid
            for column, raw in enumerate(cells)
            if isinstance(raw, Stored)
        }
        self._shares = {column for column, n in stored if 0 < n <= _MOST_SHARE and n % 1}
        plain = {column for column, n in stored if n > _MOST_SHARE}
        self._doubtful = {column for column, _ in stored} - plain - self._shares

    def shown(self, cell: Cell, flags: list[Flag]) -> Cell:
        share = float(cell.raw) if isinstance(cell.raw, Stored) else 0
        if not (0 < share <= _MOST_SHARE and cell.column in self._shares | self._doubtful):
            return cell
        shown = f"{share * 100:.12g}%"
        if cell.column in self._doubtful:
            flags.append(Flag(f"{cell.heading} is stored as {cell.raw}, and taken as {shown}."))
        return cell._replace(raw=Stored(shown))


class Nameless:
    """Rows with no name since the last that had one. Most are formulas that were filled down."""

    def __init__(self, column: int, heading: str) -> None:
        self._name = column, heading
        self._rows: list[list[Cell]] = []

    def add(self, cells: Iterable[Cell]) -> None:
        if telling := [cell for cell in cells if not is_idle(cell.raw)]:
            self._rows.append(telling)

    def refuse(self, *, unless_alike: bool) -> None:
        """A row that is like no other is someone whose name was forgotten."""
        seen = Counter((cell.column, cell.raw) for row in self._rows for cell in row)
        for cell in (cell for row in self._rows for cell in row):
            if not (unless_alike and seen[cell.column, cell.raw] > 1):
                raise self._refusal(cell)

    def _refusal(self, cell: Cell) -> Refusal:
        why = f"the row holds “{cell.raw.strip()[:40]}”, but no name"
        return Cell("", cell.row, *self._name).refusal(why)

    def flags(self) -> list[Flag]:
        """Leaves them out."""
        rows, self._rows = self._rows, []
        if not rows:
            return []
        first, more = rows[0][0], len(rows) - 1
        others = f", with {more:,} more below it" * bool(more)
        held = f"{first.row} holds “{first.raw.strip()[:40]}” but no name"
        return [Flag(f"{held}, so it is left out{others}.")]
