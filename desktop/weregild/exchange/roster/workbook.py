"""Workbooks (.xlsx, .ods and .xls) as rows of text."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from itertools import product
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from weregild.core.errors import Refusal
from weregild.exchange.roster.cells import MONTHS, Merged, Stored

MOST_UNPACKED = 16_000_000
MOST_PARTS = 500
MOST_ROWS = 20_000
# Counting the empty ones above and to the left of those that are used.
MOST_CELLS = 1_000_000
_ADVICE = "Copy the characters into a new workbook, or save them as CSV."
_TOO_BIG = f"It unpacks to far more than a roster needs. {_ADVICE}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FILLED = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^<>]*(?<!/)>""")
# Only a script leaves a formula with no result, which would read as an empty cell.
_UNWORKED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

Grid = list[list[str]]
# The first cell's row and column, and the last one's.
Area = tuple[tuple[int, int], tuple[int, int]]


def worksheets(data: bytes) -> dict[str, Grid]:
    """The visible ones, by their titles."""
    try:
        return _grids(data)
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException:  # Damage can make calamine panic, which is no Exception.
        raise Refusal(
            "It is damaged, has a password, or is not an .xlsx, .ods or .xls workbook. "
            "Open it in a spreadsheet program and save it again."
        ) from None


def _grids(data: bytes) -> dict[str, Grid]:
    parts = _checked_parts(data) if data.startswith(b"PK") else {}
    # calamine does not give the merged cells of an .ods file.
    merged = dict(_ods_merges(parts["content.xml"])) if "content.xml" in parts else None
    grids, cells = {}, 0
    with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
        for about in book.sheets_metadata:
            if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=merged is None)
            cells = _counted(cells, *(last + 1 for last in sheet.end or (0, 0)))
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            grid = grids[about.name] = [list(map(_text, row)) for row in rows]
            for area in sheet.merged_cell_ranges if merged is None else merged[about.name]:
                cells = _counted(cells, 1, _spread(grid, area))
    return grids


def _counted(cells: int, height: int, width: int) -> int:
    if height > MOST_ROWS:
        raise Refusal(f"It runs to more than {MOST_ROWS:,} rows, counting empty ones. {_ADVICE}")
    if cells + height * width > MOST_CELLS:
        raise Refusal(_TOO_BIG)
    return cells + height * width


def _checked_parts(data: bytes) -> dict[str, bytes]:
    """calamine sets memory aside for every cell up to the farthest, so that is found first."""
    with ZipFile(BytesIO(data)) as archive:
        # Pictures are never opened, so they may take up more.
        found = [p for p in archive.infolist() if not re.search("media/|Pictures/", p.filename)]
        if len(found) > MOST_PARTS or sum(part.file_size for part in found) > MOST_UNPACKED:
            raise Refusal(_TOO_BIG)
        parts = {part.filename: archive.open(part).read(part.file_size) for part in found}
    for xml in parts.values():
        # Entities within entities unfold to any size, and no spreadsheet writes them.
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise Refusal(_TOO_BIG)
        if filled := _FILLED.findall(xml):
            columns = {column for column, _ in filled}
            width = max(sum((n - 64) * 26**i for i, n in enumerate(c[::-1])) for c in columns)
            _counted(0, max(int(row) for _, row in filled), width)
        if unworked := _UNWORKED.search(xml):
            raise Refusal(
                f"The formula in cell {unworked[1].decode()} has no result. "
                "Open the file in a spreadsheet program and save it."
            )
    return parts


def _ods_merges(xml: bytes) -> Iterator[tuple[str, list[Area]]]:
    """Also refuses a worksheet whose repeated rows and cells come to too many."""

    def times(element: ElementTree.Element, what: str) -> int:
        return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))

    cells = 0
    for table in ElementTree.fromstring(xml).iter(f"{_TABLE}table"):
        areas: list[Area] = []
        top = height = width = 0
        for row in table.iter(f"{_TABLE}table-row"):
            left, below = 0, top + times(row, "rows-repeated")
            for cell in row:
                down, across = times(cell, "rows-spanned"), times(cell, "columns-spanned")
                if down * across > 1:
                    areas.append(((top, left), (top + down - 1, left + across - 1)))
                left += times(cell, "columns-repeated")
                if any(key.endswith("value-type") for key in cell.attrib):
                    height, width = below, max(width, left)
            top = below
        cells = _counted(cells, height, width)
        yield table.get(f"{_TABLE}name", ""), areas


def _spread(grid: Grid, area: Area) -> int:
    """Gives each row a merged cell's value, and says how many cells that came to."""
    (top, left), (bottom, right) = area
    if top >= len(grid) or left >= len(grid[top]):
        return 0
    value = grid[top][left]
    # Text that is merged across is a title, or a long note, and belongs to no other column.
    last = min(right, len(grid[top]) - 1) if isinstance(value, Stored) else left
    places = list(product(range(top, min(bottom + 1, len(grid))), range(left, last + 1)))
    for row, column in places:
        grid[row][column] = value if row == top else Merged(value)
    return len(places)


def _text(value: object) -> str:
    """What the cell would be in a CSV file."""
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return Stored(f"{value:.15g}")
    if isinstance(value, date):
        # Typing 6/34 gives the first of June 1934, and typing 6/1 gives it in this century.
        if value.day == 1 and not 2000 < value.year <= date.today().year:  # noqa: DTZ011
            return f"{MONTHS[value.month - 1]}-{value.year % 100:02}"
        return value.isoformat().removesuffix("T00:00:00")
    # Excel spells a carriage return this way.
    return unicodedata.normalize("NFC", str(value)).replace("_x000D_", "").replace("\r", "")
