"""A report: blocks of HTML, made by the macros of a game's template."""

import textwrap
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from weregild.core.numbers import minus, signed
from weregild.core.resources import read_text
from weregild.core.text import plain

# Short enough that a paragraph never outgrows a page.
_PARAGRAPH = 1200


@dataclass(frozen=True)
class Section:
    # Stays with the first row, and is repeated on each page that the section runs on to.
    heading: str
    rows: tuple[str, ...]
    ruled: bool


@dataclass
class Report:
    title: str
    sections: list[Section] = field(default_factory=list)

    def add(self, heading: str, rows: list[str], *, ruled: bool = False) -> None:
        if rows:
            self.sections.append(Section(str(heading), tuple(map(str, rows)), ruled))


def paragraphs(text: str) -> list[str]:
    return [part for line in text.splitlines() for part in textwrap.wrap(line, _PARAGRAPH)]


@cache
def macros(template: str) -> Any:
    environment = Environment(
        loader=FunctionLoader(lambda name: read_text(f"templates/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(signed=signed, minus=minus, plain=plain, floor=partial(max, 0))
    return environment.get_template(template).module
