"""Places a report's blocks on pages, each block whole, since Qt would split a table's rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from weregild.reports.report import GAP, Report, Section

# The height of a block of HTML at a given width. All lengths are in points.
Measure = Callable[[str, float], float]

# Spare rows that each section gets before the last on the page takes the rest.
_SHARE = 3
_CARDS_ACROSS, _MOST_CARDS_DOWN = 2, 4
_CARD_MARGIN, _LEAST_CARD_SCALE, _WRITING_LINE = 9, 0.88, 15


class Block(NamedTuple):
    html: str
    left: float
    top: float
    # Before scaling.
    width: float
    scale: float = 1


class Rule(NamedTuple):
    kind: Literal["heavy", "hair", "writing", "cut"]
    left: float
    top: float
    right: float
    bottom: float


@dataclass
class Page:
    scale: float = 1
    blocks: list[Block] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    foot: str = ""


class _Run(NamedTuple):
    """As much of a section as is on one page."""

    section: Section
    rows: list[str]


class _Flow:
    def __init__(self, measure: Measure, width: float, height: float, scale: float) -> None:
        self._measure, self._scale = measure, scale
        self._width, self._height = width / scale, height / scale

    def _above(self, section: Section) -> float:
        return self._measure(section.heading, self._width) + 4 * GAP if section.heading else 0

    def _fit(self, section: Section, row: str) -> float:
        """A row taller than a page is shrunk to fit one."""
        room = self._height - self._above(section) - 2 * section.gap
        return min(1, room / self._measure(row, self._width))

    def _tall(self, section: Section, *rows: str) -> float:
        gaps = section.gap * (1 + section.ruled)
        return sum(self._measure(row, self._width) * self._fit(section, row) + gaps for row in rows)

    def split(self, sections: Sequence[Section]) -> list[list[_Run]]:
        pages: list[list[_Run]] = [[]]
        top = 0.0
        for section in sections:
            above, whole = self._above(section), self._tall(section, *section.rows)
            # A short list to write in moves over whole; spare rows take up what it leaves.
            together = bool(section.spare) and whole < self._height / 5
            for number, row in enumerate(section.rows):
                tall, opening = self._tall(section, row), number == 0
                needed = above + (whole if together else tall) if opening else tall
                if pages[-1] and top + needed > self._height:
                    pages.append([])
                    top, opening = 0, True
                if opening:
                    pages[-1].append(_Run(section, []))
                    top += above
                pages[-1][-1].rows.append(row)
                top += tall
        return pages

    def _pad(self, runs: list[_Run], following: Section | None) -> None:
        used = sum(self._above(section) + self._tall(section, *rows) for section, rows in runs)
        open_ = [run for run in runs if run.section.spare and run.section is not following]
        for section, rows in open_[::-1] * _SHARE + open_[-1:] * int(self._height):
            if used + (tall := self._tall(section, section.spare)) <= self._height:
                rows.append(section.spare)
                used += tall

    def place(self, pages: list[list[_Run]]) -> Iterator[Page]:
        for runs, after in zip(pages, [*pages[1:], []], strict=True):
            self._pad(runs, after[0].section if after else None)
            page, top = Page(self._scale), 0.0
            for section, rows in runs:
                if section.heading:
                    page.blocks.append(Block(section.heading, 0, top + 3 * GAP, self._width))
                    top += self._above(section)
                for number, row in enumerate(rows):
                    if section.heading and (section.ruled or not number):
                        kind: Literal["hair", "heavy"] = "hair" if number else "heavy"
                        page.rules.append(Rule(kind, 0, top, self._width, top))
                    fit = self._fit(section, row)
                    page.blocks.append(Block(row, 0, top + section.gap, self._width, fit))
                    top += self._tall(section, row)
            yield page


def _flowed(report: Report, measure: Measure, width: float, height: float) -> Iterator[Page]:
    flow = _Flow(measure, width, height, 1)
    pages = flow.split(report.sections)
    for scale in report.scales if len(pages) <= 2 else ():
        scaled = _Flow(measure, width, height, scale)
        if len(single := scaled.split(report.sections)) == 1:
            return scaled.place(single)
    return flow.place(pages)


def _dealt(report: Report, measure: Measure, width: float, height: float) -> Iterator[Page]:
    """The cards of a page are of one size, so that a few straight cuts part them."""
    wide = width / _CARDS_ACROSS
    inner = wide - 2 * _CARD_MARGIN
    cards = report.cards
    while cards:
        for down in range(_MOST_CARDS_DOWN, 0, -1):
            tall, count = height / down, down * _CARDS_ACROSS
            room = tall - 2 * _CARD_MARGIN
            if all(measure(card, inner) * _LEAST_CARD_SCALE <= room for card in cards[:count]):
                break
        dealt, cards = cards * count if report.copies else cards[:count], cards[count:]
        page = Page()
        for number, card in enumerate(dealt):
            row, column = divmod(number, _CARDS_ACROSS)
            left, top = column * wide + _CARD_MARGIN, row * tall + _CARD_MARGIN
            scale = min(1, room / measure(card, inner))
            # Laid out wider it can only be shorter, and once shrunk it spans the card.
            page.blocks.append(Block(card, left, top, inner / scale, scale))
            lines = int((room - measure(card, inner / scale) * scale) / _WRITING_LINE)
            for line in range(lines):
                level = top + room - line * _WRITING_LINE
                page.rules.append(Rule("writing", left, level, left + inner, level))
        page.rules += _cuts(len(dealt), wide, tall)
        yield page


def _cuts(count: int, wide: float, tall: float) -> Iterator[Rule]:
    for row in range(-(-count // _CARDS_ACROSS) + 1):
        beside = min(_CARDS_ACROSS, count - max(0, row - 1) * _CARDS_ACROSS)
        yield Rule("cut", 0, row * tall, beside * wide, row * tall)
    for column in range(_CARDS_ACROSS + 1):
        if beside := -(-(count - max(0, column - 1)) // _CARDS_ACROSS):
            yield Rule("cut", column * wide, 0, column * wide, beside * tall)


def paginate(report: Report, measure: Measure, width: float, height: float) -> list[Page]:
    measure = cache(measure)
    pages = list(_flowed(report, measure, width, height)) if report.sections else []
    pages += _dealt(report, measure, width, height)
    for number, page in enumerate(pages, 1):
        page.foot = f"{report.title} · page {number} of {len(pages)}"
    return pages + [
        page for part in report.parts for page in paginate(part, measure, width, height)
    ]
