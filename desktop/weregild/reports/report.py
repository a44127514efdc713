"""A report: blocks of HTML, made by the macros of a game's template."""

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import Environment, FunctionLoader, StrictUndefined

from weregild.core.numbers import minus, signed
from weregild.core.resources import read_text
from weregild.core.text import plain
from weregild.reports.pieces import brief, capital

# Short enough that a paragraph never outgrows a page.
_PARAGRAPH = 1200
GAP = 2.5
T = TypeVar("T")


@dataclass(frozen=True)
class Section:
    # Stays with the first row, and is repeated on each page that the section runs on to.
    heading: str
    rows: tuple[str, ...]
    # The space above each row, in points.
    gap: float = GAP
    # An empty row to write in, repeated to use up what is left of the page.
    spare: str = ""
    # Whether the page is to rule a line under the heading.
    underlined: bool = True


@dataclass
class Report:
    title: str
    sections: list[Section] = field(default_factory=list)
    # Largest first. The first of these sizes that takes the fewest pages is used.
    scales: tuple[float, ...] = ()
    # The same in fewer rows, which is printed if that saves a page.
    tighter: "Report | None" = None
    # To be cut apart, on pages of their own.
    cards: list[str] = field(default_factory=list)
    # Whether a lone card is repeated to fill its page.
    copies: bool = False
    # Reports printed with this one, each starting a page and counting its own.
    parts: list["Report"] = field(default_factory=list)


def notice(title: str, text: str) -> Report:
    """A page that says why there is nothing else to print."""
    return Report(title, [Section("", (str(macros("page.html").title(title, text)),))])


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def paragraphs(text: str) -> list[str]:
    return [part for line in text.splitlines() for part in textwrap.wrap(line, _PARAGRAPH)]


@cache
def macros(template: str) -> Any:
    """A shared template by its name, or a game's by its whole path."""
    environment = Environment(
        loader=FunctionLoader(lambda name: read_text(Path("templates", name))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.filters.update(
        signed=signed, minus=minus, plain=plain, brief=brief, capital=capital, floor=partial(max, 0)
    )
    return environment.get_template(template).module
