"""Places a report's blocks on pages, each whole if it can be: Qt would split a table's rows."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from weregild.reports.report import GAP, Report, Section

# Spare rows that each section gets before the last on the page takes the rest.
_SHARE = 3
# Any longer report would seldom keep its length in larger type, and is slow to try.
_MOST_TO_ENLARGE = 3
_CARDS_ACROSS, _MOST_CARDS_DOWN = 2, 4
_CARD_MARGIN, _WRITING_LINE = 8, 15
# Lines that are set close reach this far into each other.
_OVERLAP = 2


class Press(Protocol):
    """Lays out HTML for a page. All lengths are in points."""

    width: float
    height: float

    def measure(self, html: str, width: float) -> float:
        """How tall it is."""

    def lines(self, html: str, width: float) -> list[tuple[float, float]]:
        """The top and bottom of each line of its text."""


class Slice(NamedTuple):
    """What lies between two depths of a row: all of it, unless it is taller than a page."""

    html: str
    start: float
    end: float

    @property
    def tall(self) -> float:
        return self.end - self.start


class Block(NamedTuple):
    shown: Slice
    left: float
    top: float
    width: float


class Rule(NamedTuple):
    kind: Literal["heavy", "writing", "cut"]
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
    rows: list[Slice]


def _whole(press: Press, html: str, width: float) -> Slice:
    return Slice(html, 0, press.measure(html, width))


class _Flow:
    def __init__(self, press: Press, scale: float) -> None:
        self._press, self._scale = press, scale
        self._width, self._height = press.width / scale, press.height / scale

    def _above(self, section: Section) -> float:
        gaps = (3 + section.underlined) * GAP
        return self._press.measure(section.heading, self._width) + gaps if section.heading else 0

    def _cut(self, row: Slice, room: float) -> float:
        """The lowest depth in the room that parts the fewest lines."""
        lines = self._press.lines(row.html, self._width)
        tops = {top for top, _ in lines if row.start + room / 2 < top <= row.start + room}

        def parted(depth: float) -> int:
            return sum(top + _OVERLAP < depth < bottom - _OVERLAP for top, bottom in lines)

        return min(sorted(tops, reverse=True), key=parted, default=row.start + room)

    def split(self, sections: Sequence[Section]) -> list[list[_Run]]:
        pages: list[list[_Run]] = [[]]
        top = 0.0
        for section in sections:
            above, gap = self._above(section), section.gap
            rows = deque(_whole(self._press, row, self._width) for row in section.rows)
            whole, opening = _tall(section, rows), True
            # A short list to write in moves over whole; spare rows take up what it leaves.
            together = bool(section.spare) and whole < self._height / 5
            while rows:
                row = rows.popleft()
                flows = above + gap + row.tall > self._height
                least = self._height / 5 if flows else row.tall + gap
                needed = above + (whole if together else least) if opening else least
                if pages[-1] and top + needed > self._height:
                    pages.append([])
                    top, opening = 0, True
                if opening:
                    pages[-1].append(_Run(section, []))
                    top, opening = top + above, False
                if flows:
                    depth = self._cut(row, self._height - top - gap)
                    rows.appendleft(row._replace(start=depth))
                    row = row._replace(end=depth)
                pages[-1][-1].rows.append(row)
                top = self._height if flows else top + row.tall + gap
        return pages

    def _pad(self, runs: list[_Run], following: Section | None) -> None:
        used = sum(self._above(section) + _tall(section, rows) for section, rows in runs)
        open_ = [run for run in runs if run.section.spare and run.section is not following]
        for section, rows in open_[::-1] * _SHARE + open_[-1:] * int(self._height):
            spare = _whole(self._press, section.spare, self._width)
            if used + (tall := _tall(section, [spare])) <= self._height:
                rows.append(spare)
                used += tall

    def place(self, pages: list[list[_Run]]) -> Iterator[Page]:
        for runs, after in zip(pages, [*pages[1:], []], strict=True):
            self._pad(runs, after[0].section if after else None)
            page, top = Page(self._scale), 0.0
            for section, rows in runs:
                if section.heading:
                    heading = _whole(self._press, section.heading, self._width)
                    page.blocks.append(Block(heading, 0, top + 3 * GAP, self._width))
                    top += self._above(section)
                    page.rules += [Rule("heavy", 0, top, self._width, top)] * section.underlined
                for row in rows:
                    page.blocks.append(Block(row, 0, top + section.gap, self._width))
                    top += row.tall + section.gap
            yield page


def _tall(section: Section, rows: Iterable[Slice]) -> float:
    return sum(row.tall + section.gap for row in rows)


def _flowed(report: Report, press: Press) -> Iterator[Page]:
    *larger, least = (_Flow(press, scale) for scale in report.scales or (1,))
    fewest = least.split(report.sections)
    for flow in larger if len(fewest) <= _MOST_TO_ENLARGE else ():
        if len(pages := flow.split(report.sections)) <= len(fewest):
            return flow.place(pages)
    return least.place(fewest)


def _dealt(report: Report, press: Press) -> Iterator[Page]:
    """The cards of a page are of one size, so that a few straight cuts part them.

    One that is too tall for any comes first, across whole pages.
    """
    wide = press.width / _CARDS_ACROSS
    inner = wide - 2 * _CARD_MARGIN
    cards = []
    for card in (_whole(press, html, inner) for html in report.cards):
        if card.tall <= press.height - 2 * _CARD_MARGIN:
            cards.append(card)
        else:
            yield from _flowed(Report(report.title, [Section("", (card.html,))]), press)
    while cards:
        for down in range(_MOST_CARDS_DOWN, 0, -1):
            tall, count = press.height / down, down * _CARDS_ACROSS
            room = tall - 2 * _CARD_MARGIN
            if all(card.tall <= room for card in cards[:count]):
                break
        dealt, cards = cards * count if report.copies else cards[:count], cards[count:]
        page = Page()
        for number, card in enumerate(dealt):
            row, column = divmod(number, _CARDS_ACROSS)
            left, top = column * wide + _CARD_MARGIN, row * tall + _CARD_MARGIN
            page.blocks.append(Block(card, left, top, inner))
            for line in range(int((room - card.tall) / _WRITING_LINE)):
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


def paginate(report: Report, press: Press) -> list[Page]:
    pages = list(_flowed(report, press)) if report.sections else []
    tighter = report.tighter
    while tighter and len(pages) > 1:
        pages = min(pages, list(_flowed(tighter, press)), key=len)
        tighter = tighter.tighter
    pages += _dealt(report, press)
    for number, page in enumerate(pages, 1):
        page.foot = f"{report.title} · page {number} of {len(pages)}"
    return pages + [page for part in report.parts for page in paginate(part, press)]
