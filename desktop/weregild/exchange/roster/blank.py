"""The blank workbook that the GM fills in."""

from collections.abc import Sequence
from io import BytesIO
from typing import get_args

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from weregild.core.state.records import Kind
from weregild.exchange.reading import MOST_SHEETS
from weregild.exchange.roster.cells import Value, letters


def blank_workbook(header: Sequence[str], example: Sequence[Value]) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.title = "Roster"
    sheet.append(header)
    sheet.append(example)
    sheet.freeze_panes = "B2"
    for index, (heading, value) in enumerate(zip(header, example, strict=True)):
        column = sheet.column_dimensions[letters(index)]
        column.width = min(50, max(6, len(heading), len(str(value or ""))) + 2)
        sheet.cell(1, index + 1).font = Font(bold=True)
        # As text, 11/15 is not taken for a date.
        column.number_format = sheet.cell(2, index + 1).number_format = "@"
    kinds = DataValidation(type="list", formula1=f'"{",".join(get_args(Kind))}"', allow_blank=True)
    kinds.add("{0}2:{0}{1}".format(letters(header.index("kind")), MOST_SHEETS + 1))
    sheet.add_data_validation(kinds)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()
