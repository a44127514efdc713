"""An action in short, for the board: a row to each one affected, with its result first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import shorten

from weregild.core.asking.log import Line
from weregild.core.facts import Who
from weregild.core.text import Span, Spans, joined, plain
from weregild.core.wording import Wording, worded

_MOST_RESULTS = 2
_MOST_LETTERS = 38
# A whole party still has a row each.
_MOST_ALIKE = 6


@dataclass
class _Party:
    """One of the two in a row, and what has come to them: each result with its wording."""

    who: Who | None
    results: dict[Spans, Wording] = field(default_factory=dict)

    def is_(self, who: Who | None) -> bool:
        return bool(who and self.who and who.id == self.who.id)

    def told(self) -> Spans:
        ranked = sorted(self.results.items(), key=lambda result: -result[1].rank)
        best = [
            spans
            for place, (spans, wording) in enumerate(ranked)
            if wording.rank and (place < _MOST_RESULTS or wording.always)
        ]
        return joined(best or list(self.results)[-1:], ", ")


@dataclass
class _Row:
    subject: _Party
    doer: _Party | None = None

    def told(self) -> Spans:
        result, aside = self.subject.told(), self.doer.told() if self.doer else ()
        if not result:
            result, aside = aside, ()
        if not result:
            return ()
        first, *rest = result
        spans = [first._replace(text=first.text[0].upper() + first.text[1:]), *rest]
        if self.subject.who:
            spans.append(Span(" · ", "muted"))
            if self.doer and self.doer.who:
                spans.append(Span(self.doer.who.name, "strong"))
                spans += (Span(" ("), *aside, Span(")")) if aside else ()
                spans.append(Span(" → ", "muted"))
            spans.append(Span(self.subject.who.name, "strong"))
        return tuple(spans)


def headlines(lines: Sequence[Line]) -> list[Spans]:
    rows = [row for _, beat in groupby(lines, lambda x: x.beat) for row in _rows(beat) if row]
    rows = list(_gathered(rows))
    if not rows:
        told = joined(line.spans for line in lines)
        # Dice alone, as for initiative, are only pointed to.
        cut = Span(shorten(plain(told), _MOST_LETTERS, placeholder="…"), "muted")
        return [told if bare(told) else (cut,)]
    if any(line.event and line.wording.ruling and line.wording.short == "" for line in lines):
        rows[0] += (Span(" (ruled)", "info"),)
    return rows


def _gathered(rows: Iterable[Spans]) -> Iterator[Spans]:
    """One result for many, which differs only in the name at its end, is told once."""
    for _, alike in groupby(rows, lambda row: row[:-1] if row[-1].tone == "strong" else object()):
        first, *rest = alike
        if len(rest) < _MOST_ALIKE:
            yield from (first, *rest)
        else:
            yield (*first, Span(f" and {len(rest)} more"))


def _rows(beat: Iterable[Line]) -> Iterator[Spans]:
    rows: list[_Row | Spans] = []
    for old, lines in groupby(beat, lambda line: bool(line.words)):
        if old:  # Mere words cannot be told by result, so they stay together.
            rows.append(joined(map(_sentence, lines)))
            continue
        for line in lines:
            wording = line.wording
            if wording.short is None:
                rows.append(_sentence(line))
                continue
            who, whom = (person(line, role) for role in ("who", "whom"))
            result = bare(worded(wording.short, wording, line.facts))
            if result or whom:
                party = _pair(rows, who, whom) if whom else _latest(rows, who)
                if result:
                    party.results.pop(result, None)  # Told twice, it counts as the later.
                    party.results[result] = wording
    return (row.told() if isinstance(row, _Row) else row for row in rows)


def person(line: Line, role: str) -> Who | None:
    return found if isinstance(found := line.facts.get(role), Who) else None


def _pair(rows: list[_Row | Spans], who: Who | None, whom: Who) -> _Party:
    """The same two go on in their row, and what one did just before joins it."""
    last = next((row for row in reversed(rows) if isinstance(row, _Row)), None)
    if last and last.doer and last.doer.is_(who) and last.subject.is_(whom):
        return last.subject
    row = _Row(_Party(whom), _Party(who))
    if last and not last.doer and (last.subject.is_(who) or last.subject.is_(whom)):
        rows.remove(last)
        row = (
            _Row(last.subject, row.doer)
            if last.subject.is_(whom)
            else _Row(row.subject, last.subject)
        )
    rows.append(row)
    return row.subject


def _latest(rows: list[_Row | Spans], who: Who | None) -> _Party:
    for row in reversed(rows):
        for party in (row.subject, row.doer) if isinstance(row, _Row) else ():
            if party and party.is_(who):
                return party
    rows.append(row := _Row(_Party(who)))
    return row.subject


def is_working(span: Span) -> bool:
    """Whether it is dice or a sum, which the short form leaves out."""
    return span.secret and span.tone == "muted"


def bare(spans: Spans) -> Spans:
    kept = tuple(span for span in spans if not is_working(span))
    return kept if plain(kept).strip() else ()


def _sentence(line: Line) -> Spans:
    return bare(line.spans)
