"""Builds a page of ruled tables, in the style that every summary shares."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from weregild.core.text import Span, Spans
from weregild.reports.pieces import Fact, Track
from weregild.reports.report import Report, Section, macros, paragraphs

Text = str | Spans
# Its type is of 9 points, and so is never printed under 8.
_SCALES = (1, 0.945, 8.01 / 9)
_GUTTER = 4
# About how many fit a line, and how many in a cell that is never to be broken.
_LETTERS, _SHORT = 108, 17
_PADDING = 1.5
_WIDTHS = dict.fromkeys("ijlI .,;:’", 0.56) | dict.fromkeys("frt()", 0.73)
_WIDTHS |= dict.fromkeys("mwMW→−+×…☐☒", 1.7)
_MOST_BOXES = 60
_JOINER = "\N{WORD JOINER}"


class Row(NamedTuple):
    # None gives its room to the cell before it.
    cells: Sequence[Text | None]
    # Runs beneath all the cells but the first few, which stand `beside` it.
    under: Text = ""
    beside: int = 0
    slanted: bool = False


class Table(NamedTuple):
    title: str
    # With no titles, there is no row of them.
    columns: Sequence[str]
    rows: Sequence[Row]
    # As shares. With none, each column is as wide as its words need.
    widths: Sequence[float] = ()
    note: str = ""


def strong(text: str) -> Spans:
    return (Span(text, "strong"),) * bool(text)


def quiet(text: str) -> Spans:
    return (Span(text, "muted"),) * bool(text)


def spans(*parts: Text, between: str = "") -> Spans:
    kept = [(Span(part),) if isinstance(part, str) else part for part in parts if part]
    return tuple(span for part in kept for span in (Span(between), *part) if span.text)[
        bool(between) :
    ]


def labelled(facts: Sequence[Fact], between: str = " · ") -> str:
    return between.join(f"{label} {text}".strip() for label, text in facts if text)


def boxes(track: Track) -> str:
    """In fives, with those that are gone crossed off. A long track has five points to a box."""
    step = next(n for n in (1, 5, 25, track.most) if track.most <= n * _MOST_BOXES)
    gone = track.now if track.rising else track.most - track.now
    marks = ["☒" if n + step <= gone else "☐" for n in range(0, track.most, step)]
    fives = (_JOINER.join(marks[start : start + 5]) for start in range(0, len(marks), 5))
    return " ".join(fives) + f" ({step} a box)" * (step > 1)


def _letters(words: Spans) -> float:
    """In letters of the average width. Bold ones are wider."""
    return sum(
        sum(_WIDTHS.get(c, 1.3 if c.isupper() else 1.15) for c in span.text)
        * (1.13 if span.tone in ("strong", "harm") else 1)
        for span in words
    )


def _fitted(table: Table, room: int = _LETTERS) -> list[float]:
    """If there is too little room, each letter of it goes where it saves most lines."""
    if table.widths:
        return [100 * width / sum(table.widths) for width in table.widths]
    needs = []
    for number, title in enumerate(table.columns):
        pairs = ([*row.cells, None][number : number + 2] for row in table.rows)
        last = number == len(table.columns) - 1
        own = [_letters(spans(p[0])) for p in pairs if p and p[0] and (last or None not in p)]
        needs.append([count + _PADDING for count in (_letters(spans(title)), *own)])
    letters = [max(own) for own in needs]
    if (spare := room - sum(letters)) >= 0:
        letters = [count + min(spare / len(letters), count / 4) for count in letters]
        letters[-1] += room - sum(letters)
    else:
        letters = [min(count, _SHORT) for count in letters]
        while sum(letters) < room:
            cramped = [
                sum(n for n in own if n > has) / has**2
                for own, has in zip(needs, letters, strict=True)
            ]
            letters[cramped.index(max(cramped))] += 1
    return [100 * count / sum(letters) for count in letters]


def _placed(cells: Sequence[Text | None], widths: Sequence[float]) -> list[tuple[Spans, float]]:
    placed: list[tuple[Spans, float]] = []
    for cell, width in zip_longest(cells, widths):
        if cell is None:
            placed[-1] = placed[-1][0], placed[-1][1] + width
        else:
            placed.append((spans(cell), width))
    return placed


class Handout:
    def __init__(self, title: str, *about: str, airy: bool = True) -> None:
        self.report = Report(title, scales=_SCALES)
        self._html = macros("page.html")
        self._row = partial(self._html.row, airy=airy)
        self._add("", [self._html.title(title, " · ".join(filter(None, about)))])

    def _add(self, heading: str, rows: Sequence[str], gap: float = 0) -> None:
        if rows:
            section = Section(str(heading), tuple(map(str, rows)), gap=gap, underlined=False)
            self.report.sections.append(section)

    def lead(self, first: str, rest: str = "") -> None:
        self._add("", [self._html.lead(first, rest)] * bool(first or rest), gap=5)

    def table(self, table: Table) -> None:
        widths, html = _fitted(table), self._html
        heading = html.heading([(table.title, table.note, 100)])
        if any(table.columns):
            heading += self._row(_placed([*map(quiet, table.columns)], widths))
        rows = [
            self._row(_placed(row.cells, widths), spans(row.under), row.beside, row.slanted)
            for row in table.rows
        ]
        self._add(heading, rows)

    def side_by_side(self, left: Table, right: Table) -> None:
        """For two tables of a few short rows, which have no titles to their columns."""
        if not (left.rows and right.rows):
            self.table(left if left.rows else right)
            return
        half, html = (100 - _GUTTER) / 2, self._html

        def cells(table: Table, row: Row | None) -> list[tuple[Spans | None, float]]:
            widths = [width * half / 100 for width in _fitted(table, _LETTERS // 2)]
            return [*_placed(row.cells, widths)] if row else [(None, half)]

        rows = [
            self._row([*cells(left, one), (None, _GUTTER), *cells(right, other)])
            for one, other in zip_longest(left.rows, right.rows)
        ]
        titles = [(left.title, "", half), ("", "", _GUTTER), (right.title, "", half)]
        self._add(html.heading(titles), rows)

    def notes(self, title: str, notes: Sequence[Fact], after: str = ":") -> None:
        """Each begins with its label, if it has one."""
        rows = [
            self._html.paragraph(spans(strong(f"{label}{after} " * bool(label and not n)), part))
            for label, text in notes
            for n, part in enumerate(paragraphs(text))
        ]
        self.markup(title, rows)

    def markup(self, title: str, blocks: Sequence[str]) -> None:
        self._add(self._html.heading([(title, "", 100)]), blocks, gap=1.5)
