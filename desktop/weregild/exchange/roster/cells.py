"""One cell of a roster: where it is, and what spreadsheets do to what was typed in it."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple, TypeVar

from weregild.core.errors import Refusal
from weregild.core.state.records import Named
from weregild.core.text import folded_name

N = TypeVar("N", bound=Named)
# None is a blank cell.
Value = str | int | None
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A)\Z")
# What a spreadsheet would run or trim, or what would read back as a blank or an error.
_GUARDED = re.compile(rf"'*(?:[=+\-–—@\s]|\Z|{_ERROR.pattern})")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,3})(?:[.,]00?)? ?%?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,15})?E\+0\d", re.IGNORECASE)
_FRACTION = re.compile(r"([+-]?\d{1,12})[.,](\d{1,20})( ?%?)")
# What a formula or a tick box gives in a row with nothing typed in it.
_IDLE = re.compile(rf"0(?:[.,]0+)?%?|no|false|{_ERROR.pattern}", re.IGNORECASE)
_POINTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MONTH = "|".join(MONTHS)
_MONTH_AND_YEAR = re.compile(rf"({_MONTH})-(\d\d)", re.IGNORECASE | re.ASCII)
_DATE = re.compile(
    rf"\d\d?[-. ]+(?:{_MONTH})(?:[- ]\d+)?|\d+([-/.])\d\d?\1\d+(?:[ T][\d:]+)?", re.IGNORECASE
)


class Signed(int):
    """A number that is written with its sign."""

    def __str__(self) -> str:
        return f"{int(self):+}"


class Stored(str):
    """A number as a workbook stores it, which may be shown rounded or as a percentage."""


class Merged(str):
    """The value of a merged cell, in a row below its first."""

    def __init__(self, first: str) -> None:
        self.first = first


def guarded(value: Value) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        return f"'{value}" if _GUARDED.match(value) else value
    return "" if value is None else str(value)


def is_blank(text: str) -> bool:
    return text.strip() in ("", "-", "–", "—")


def is_idle(text: str) -> bool:
    return is_blank(text) or isinstance(text, Merged) or bool(_IDLE.fullmatch(text.strip()))


@lru_cache(maxsize=4096)
def squashed(name: str) -> str:
    """So that “Long sword” finds “Longsword”, and “max_hp” finds “max HP”."""
    return "".join(filter(str.isalnum, folded_name(name)))


def by_name(rows: Iterable[N]) -> dict[str, N]:
    return {squashed(row.name): row for row in rows if squashed(row.name)}


def is_date(text: str) -> bool:
    return bool(_MONTH_AND_YEAR.fullmatch(text) or _DATE.fullmatch(text))


def whole_number(text: str) -> int:
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
    if _POINTED.fullmatch(text):
        raise ValueError(f"“{text}” is not a whole number; write thousands with no point")
    found = _WHOLE.fullmatch(" ".join(text.replace("−", "-").replace("–", "-").split()))
    if not found:
        raise ValueError(f"“{text[:40]}” is not a whole number")
    return int(found[1] + re.sub(r"\D", "", found[2]))


def letters(column: int) -> str:
    """A spreadsheet's name for a column, counting from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Cell(NamedTuple):
    raw: str
    # Such as “Row 4”.
    row: str
    column: int
    heading: str = ""

    def refusal(self, why: object) -> Refusal:
        heading = f" ({self.heading[:40]})" if self.heading else ""
        place = f"{self.row}, column {letters(self.column)}{heading}"
        return Refusal(f"{place}: {' '.join(str(why).split()).removesuffix('.')}.")

    @property
    def text(self) -> str:
        text = self.raw.lstrip()
        if _ERROR.match(text):
            raise self.refusal(f"its formula gives {text}")
        return text[1:] if text.startswith("'") and _GUARDED.match(text) else text

    def figures(self, assumed: list[str]) -> str:
        """The text of a cell that cannot be meant as a date."""
        text = self.text.strip()
        if found := _MONTH_AND_YEAR.fullmatch(text):
            typed = f"{MONTHS.index(found[1].title()) + 1}/{found[2]}"
            assumed.append(f"{self.heading}: {typed}, which the spreadsheet had made a date")
            return typed
        self.refuse_date(text)
        return text

    def rounded(self) -> str | None:
        """A fraction, as a spreadsheet shows it with no decimals."""
        found = _FRACTION.fullmatch(self.raw.strip())
        if not (found and int(found[2])):
            return None
        # In text, 1.234 and 1,234 may be thousands, and 0.4 may be 40%.
        if not isinstance(self.raw, Stored) and (len(found[2]) == 3 or not int(found[1])):
            return None
        return f"{Decimal(f'{found[1]}.{found[2]}').quantize(1, ROUND_HALF_UP) + 0}{found[3]}"

    def refuse_date(self, text: str) -> None:
        if is_date(text):
            raise self.refusal(
                f"“{text[:40]}” is a date, and what was typed cannot be told from it. "
                "Format the column as text, and type it again"
            )
