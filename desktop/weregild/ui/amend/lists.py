"""An amendment's two lists: the answers that can be changed, and the results that follow."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QTextDocument

from weregild.core.asking.log import Line
from weregild.core.asking.questions import Choice
from weregild.core.text import Span, Spans, Tone, plain
from weregild.core.views.headlines import bare, headlines, is_working
from weregild.service.amendment import Amendment, Result, Verdict
from weregild.ui.board.log import document, in_full
from weregild.ui.widgets import paint
from weregild.ui.widgets.lists import RowView

_PAD = 9
_VERDICTS: dict[Verdict, tuple[str, Tone]] = {
    "new": ("New result", "good"),
    "stand": ("Old result stands", "info"),
    "drop": ("Struck out", "harm"),
}


class Answered(NamedTuple):
    key: str
    purpose: str
    text: str
    shortcut: str

    def __str__(self) -> str:
        return f"{self.purpose}: {self.text}"


def answers_of(amendment: Amendment) -> Iterator[Answered]:
    shortcuts = iter("123456789")
    for key, told in amendment.subject.told.items():
        if not (isinstance(told.ask, Choice) and len(told.ask.options) == 1):
            purpose = amendment.subject.named(key.partition("/")[2].rpartition("/")[0])
            yield Answered(key, purpose[0].upper() + purpose[1:], told.text, next(shortcuts, ""))


class AnswerList(RowView[Answered]):
    def row_height(self, row: Answered) -> int:
        return paint.metrics().height() + paint.metrics(0.85).height() + 10

    def paint_row(self, painter: QPainter, rect: QRect, row: Answered, current: bool) -> None:
        if current:
            paint.box(painter, rect, "selected", "accent")
        if row.shortcut:
            paint.chip(painter, rect.left() + 6, rect.center().y(), row.shortcut, "muted")
        words = rect.adjusted(paint.chip_width("0") + 14, 5, -4, -5)
        small = paint.metrics(0.85).height()
        above = QRect(words.left(), words.top(), words.width(), small)
        paint.text(painter, above, row.purpose, "muted", scale=0.85)
        paint.text(painter, words.adjusted(0, small, 0, 0), row.text, "strong")


class Comparison(NamedTuple):
    result: Result
    verdict: Span
    # Each telling: its name, its words, and whether it is struck through. A further row of one
    # has no name.
    tellings: tuple[tuple[str, Spans, bool], ...]

    @property
    def tip(self) -> str:
        told = (("Was", self.result.was), ("Now", self.result.now))
        return "<br>".join(f"{name}: {paint.markup(in_full(x))}" for name, x in told if x)

    def __str__(self) -> str:
        told = " ".join(f"{name}: " * bool(name) + plain(spans) for name, spans, _ in self.tellings)
        return f"{self.result.label}. {self.verdict.text}. {told}"


def _in_short(lines: Sequence[Line]) -> list[Spans]:
    """The log's rows, with the first dice, since they mostly say why a result has changed."""
    if not lines:
        return []
    first, *rest = headlines(lines)
    dice = [span for line in lines for span in line.spans if is_working(span)]
    return (
        [(*first, *dice[:1]), *rest]
        if any(bare(line.spans) for line in lines)
        else [in_full(lines)]
    )


def _telling(name: str, rows: Sequence[Spans], *, struck: bool) -> list[tuple[str, Spans, bool]]:
    rows = rows or [(Span("Nothing is logged.", "muted"),)]
    return [("" if place else name, spans, struck) for place, spans in enumerate(rows)]


def compare(result: Result) -> Comparison:
    was, now = _in_short(result.was), _in_short(result.now)
    if was and was == now and not result.same:  # Only the details differ.
        was, now = [in_full(result.was)], [in_full(result.now)]
    if result.needs:
        now.append((Span(f"Still to answer: {result.needs}", "warn"),))
    if result.obstacle:
        barred = (Span(f"No longer possible: {result.obstacle}.", "harm"),)
        now = [barred] if result.verdict == "drop" else [barred, *now]
    same = result.same and not (result.needs or result.obstacle)
    if same and result.verdict != "drop":
        return Comparison(
            result, Span("As it was", "muted"), (*_telling("Was", was, struck=False),)
        )
    passed_over = result.verdict == "stand" or (result.verdict == "drop" and not result.obstacle)
    tellings = _telling("Was", was, struck=result.verdict != "stand")
    tellings += [] if same else _telling("Now", now, struck=passed_over)
    return Comparison(result, Span(*_VERDICTS[result.verdict]), tuple(tellings))


class ResultList(RowView[Comparison]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._document = lru_cache(maxsize=200)(document)

    def _indent(self) -> int:
        return paint.width_of("Now", 0.85) + 12

    def _tellings(self, row: Comparison) -> Iterator[tuple[str, QTextDocument]]:
        width = self.width() - 12 - 2 * _PAD - self._indent()
        return (
            (name, self._document(spans, struck, width)) for name, spans, struck in row.tellings
        )

    def row_height(self, row: Comparison) -> int:
        told = sum(round(text.size().height()) + 3 for _, text in self._tellings(row))
        return paint.metrics().height() + 6 + told + 2 * _PAD

    def paint_row(self, painter: QPainter, rect: QRect, row: Comparison, current: bool) -> None:
        if current:
            paint.box(painter, rect.adjusted(0, 1, 0, -1), "selected", "accent")
        line = QRect(rect.left() + _PAD, rect.top() + _PAD, 0, paint.metrics().height())
        line.setRight(rect.right() - _PAD - paint.chip_width(row.verdict.text))
        paint.text(painter, line, row.result.label, "strong", bold=True)
        paint.chip(painter, line.right(), line.center().y(), row.verdict.text, row.verdict.tone)
        line.translate(0, line.height() + 6)
        for name, text in self._tellings(row):
            paint.text(painter, line, name, "muted", scale=0.85)
            painter.save()
            painter.translate(line.left() + self._indent(), line.top())
            text.drawContents(painter)
            painter.restore()
            line.translate(0, round(text.size().height()) + 3)
