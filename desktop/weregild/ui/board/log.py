"""The log, newest first. It holds only the tail, and fetches more on scrolling."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, groupby, pairwise

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QResizeEvent, QTextDocument, QTextOption

from weregild.core.asking.log import Line
from weregild.core.text import Span, Spans, joined, plain
from weregild.core.views.headlines import headlines
from weregild.service.journal import LoggedLine
from weregild.ui.session import Session
from weregild.ui.theme import font
from weregild.ui.widgets import paint
from weregild.ui.widgets.lists import RowView

_TAIL, _LONGEST_TAIL = 30, 120
_SCALE = 0.95
_HANG = 14
_SHORT = 48
_LONGEST_PAIR = 32
_BAR = Span("\N{NO-BREAK SPACE}\N{NO-BREAK SPACE}|\N{NO-BREAK SPACE} ", "muted")


@dataclass(frozen=True)
class Paragraph:
    spans: Spans
    undone: bool = False
    # The journal entry that it tells of, unless it is a heading or only a trace.
    entry: int | None = None
    # The same in short, a row to each one affected.
    brief: tuple[Spans, ...] = ()
    sentences: tuple[Spans, ...] = ()

    @property
    def tip(self) -> str:
        return "<br>".join(map(paint.markup, self.sentences))

    @property
    def across(self) -> Spans:
        """Its short rows side by side, for where there is width but little height."""
        spans: list[Span] = []
        for line in self.brief:
            whole = len(self.brief) > 1 and len(plain(line)) <= _SHORT
            spans += (_BAR, *(map(_glued, line) if whole else line))
        return tuple(spans[1:])

    @cached_property
    def lines(self) -> tuple[Spans, ...]:
        """As the log sets it."""
        return tuple(map(_unbroken, self.brief)) or (self.spans,)

    def __str__(self) -> str:
        return plain(self.spans)


def in_full(lines: Iterable[Line]) -> Spans:
    return joined(line.spans for line in lines)


class LogView(RowView[Paragraph]):
    inset = 0

    def __init__(
        self, session: Session, encounter: Callable[[], str], *, dated: bool = False
    ) -> None:
        """A fight's goes by round, and any other by moment. A `dated` one is of no episode."""
        super().__init__("Log")
        self._session, self._encounter = session, encounter
        self._dated = dated
        # How many lines are held, and how many it has taken to fill the view.
        self._count = self._tail = _TAIL
        self._shown: object = None
        self.more = False
        # The newest action that stands, for the prompt to repeat.
        self.latest = Paragraph(())
        self._document = lru_cache(maxsize=120)(_listed)
        # The rows on show, by the identity of their lines, which each keeps alive.
        self._worded: dict[object, tuple[Paragraph, list[LoggedLine]]] = {}
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def refresh(self, *, further: bool = False) -> None:
        journal, encounter = self._session.campaign.journal, self._encounter()
        # Outside a fight nothing else tells what an unfinished action has come to.
        dated = self._dated or not self._session.campaign.scene(encounter).is_fight
        run = self._session.campaign.pending(encounter) if dated else None
        so_far = run.table.lines if run else []
        state = (encounter, journal.undoable, journal.redoable, so_far)
        if state == self._shown and not further:
            return
        self._shown = state
        wanted = self._count * 2 if further else self._tail
        lines = journal.log(encounter, wanted) if encounter or self._dated else []
        self._count, self.more = len(lines), len(lines) >= wanted
        lines += [LoggedLine(0, -1, line, False) for line in so_far]
        rows = self.by_moment(lines) if dated else self._by_round(lines)
        self.latest = next((row for row in rows if row.entry and not row.undone), Paragraph(()))
        position = self.verticalScrollBar().value() if further else 0
        current = self.currentIndex().row()
        self.source.show_rows(
            rows or [Paragraph((Span("What happens is written here.", "muted"),))]
        )
        self.scheduleDelayedItemsLayout()
        if further:
            self.select(current if current >= 0 else None)
            self.doItemsLayout()
        self.verticalScrollBar().setValue(position)
        self._fill()

    def by_moment(self, lines: list[LoggedLine]) -> list[Paragraph]:
        # Whose dice were thrown is told last, and belongs with what came before it.
        moments = {
            now.id: was.line.moment
            for was, now in pairwise(lines)
            if now.line.event == "dice_thrown" and was.entry == now.entry != -1
        }

        def place(logged: LoggedLine) -> tuple[int, bool, str]:
            return logged.entry, logged.undone, moments.get(logged.id, logged.line.moment)

        parts = [(list(alike), moment) for (_, _, moment), alike in groupby(lines, place)]
        return self._word(parts)[::-1]

    def _by_round(self, lines: list[LoggedLine]) -> list[Paragraph]:
        parts = [list(p) for _, p in groupby(lines, lambda x: (x.line.round, x.entry, x.undone))]
        worded = zip(parts, self._word([(part, "") for part in parts]), strict=True)
        rows: list[Paragraph] = []
        for number, in_round in groupby(worded, lambda pair: pair[0][0].line.round):
            rows += (row for _, row in in_round)
            when = f"Round {number}" if number else "Before the fight"
            rows.append(Paragraph((Span(when, "warn"),)))
        return rows[::-1]

    def _word(self, parts: list[tuple[list[LoggedLine], str]]) -> list[Paragraph]:
        """Each key shows the same lines again, and the journal gives the same objects for them."""
        known, self._worded, rows = self._worded, {}, []
        for part, moment in parts:
            key = (part[0].entry, part[0].undone, moment, *(id(logged.line) for logged in part))
            self._worded[key] = known.get(key) or (_paragraph(part, moment), part)
            rows.append(self._worded[key][0])
        return rows

    def _fill(self) -> None:
        """With room to spare there would be no scrolling, and so no way to the rest."""
        bottoms = accumulate(map(self.row_height, self.rows))
        if self.more and all(bottom <= self.height() for bottom in bottoms):
            self._tail = min(self._count * 2, _LONGEST_TAIL)
            self.refresh(further=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill()

    def _scrolled(self, value: int) -> None:
        if self.more and value and value == self.verticalScrollBar().maximum():
            self.refresh(further=True)

    def _laid_out(self, row: Paragraph) -> QTextDocument:
        # Always leaving room for the scroll bar keeps the text still when one appears.
        return self._document(self.lines_of(row), row.undone, self.width() - 12 - 2 * self.inset)

    def lines_of(self, row: Paragraph) -> tuple[Spans, ...]:
        return row.lines

    def row_height(self, row: Paragraph) -> int:
        return round(self._laid_out(row).size().height()) + max(7, 2 * self.inset)

    def paint_row(self, painter: QPainter, rect: QRect, row: Paragraph, current: bool) -> None:
        paint.kept(painter, rect, (row, self.inset, current), partial(self.draw, row, current))

    def draw(self, row: Paragraph, current: bool, painter: QPainter, rect: QRect) -> None:
        painter.save()
        painter.translate(rect.left() + self.inset, rect.top() + self.inset)
        painter.setOpacity(0.9 if row.undone else 1)
        self._laid_out(row).drawContents(painter)
        painter.restore()


def _unbroken(line: Spans) -> Spans:
    """A row that must wrap does so before its names, unless they would not fit a line either."""
    names = [span for span in line if span.tone == "strong" or span.text == " → "]
    if len(plain(names)) > _LONGEST_PAIR:
        names = [span for span in names if span.tone == "strong" and len(span.text) < _LONGEST_PAIR]
    return tuple(_glued(span) if span in names else span for span in line)


def _glued(span: Span) -> Span:
    return span._replace(text=span.text.replace(" ", "\N{NO-BREAK SPACE}"))


def _paragraph(part: list[LoggedLine], moment: str) -> Paragraph:
    told, first = [logged.line for logged in part], part[0]
    stands = first.entry != -1 and not all(line.trace for line in told)
    sentences = tuple(line.spans for line in told)
    spans, brief = joined(sentences), tuple(headlines(told))
    if moment:
        spans, brief = (Span(f"{moment}: ", "warn"), *spans), ((Span(moment, "warn"),), *brief)
    return Paragraph(spans, first.undone, first.entry if stands else None, brief, sentences)


def _listed(lines: tuple[Spans, ...], struck: bool, width: int) -> QTextDocument:
    """What wraps is indented, so that it is not taken for the next line."""
    hanging = f"margin:0 0 0 {_HANG}px;text-indent:-{_HANG}px"
    text = "".join(f'<p style="{hanging}">{_marked(line, struck)}</p>' for line in lines)
    return _typeset(text, width, _SCALE)


def document(spans: Spans, struck: bool, width: int, scale: float = _SCALE) -> QTextDocument:
    return _typeset(_marked(spans, struck), width, scale)


def _marked(spans: Spans, struck: bool) -> str:
    return f"<s>{paint.markup(spans)}</s>" if struck else paint.markup(spans)


def _typeset(html: str, width: int, scale: float) -> QTextDocument:
    made = QTextDocument()
    made.setDefaultFont(font(scale))
    made.setDocumentMargin(0)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    made.setDefaultTextOption(wrapping)
    made.setHtml(html)
    made.setTextWidth(width)
    return made
