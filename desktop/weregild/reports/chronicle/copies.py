"""Nights of the chronicle as pages to print, and as Markdown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from weregild.core.chronicle.nights import campaign_notes
from weregild.core.numbers import plural
from weregild.core.state.game import Game
from weregild.core.text import Spans
from weregild.reports.chronicle.telling import Chronicler, Paragraph, Told
from weregild.reports.handout import Handout, Row, Table, Text, quiet, spans, strong
from weregild.reports.layout import paper_layout
from weregild.reports.pieces import Fact, all_of, capital
from weregild.reports.report import Report, notice, paragraphs

_TITLE = "The chronicle"
NOTHING = "Nothing was written down."
_MARKUP = re.compile(r"[\\`*_\[\]<>~|&]|^[#+=-]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)]")


def _nights(chronicler: Chronicler) -> Iterator[Told]:
    """All of them, after the campaign's notes."""
    if not chronicler.for_players and (notes := campaign_notes(chronicler.world)):
        yield Told("", "The campaign", "", (), notes)
    yield from map(chronicler.tell, chronicler.keys)


def _words(paragraph: Paragraph, part: str, *, opening: bool) -> Spans:
    """An episode's result is in bold."""
    result, stop, rest = part.partition(". ")
    words = spans(strong(result + stop), rest) if opening and paragraph.noun else spans(part)
    return spans(words, quiet(" (secret)" * (paragraph.secret and opening)))


def _table(title: str, told: Told, when: str = "") -> Table:
    """It has a column of days if there were several."""
    dated = len({p.day for p in told.paragraphs if p.day}) > 1
    rows, day = [], ""
    for p in told.paragraphs:
        for n, part in enumerate(paragraphs(p.text)):
            lead = spans(strong(p.lead), quiet(capital(p.noun)), between="\n") * (not n)
            cells: list[Text] = [
                *[p.day * (p.day != day)] * dated,
                lead,
                _words(p, part, opening=not n),
            ]
            rows.append(Row(cells, slanted=p.topic == "note"))
            day = p.day or day
    widths = (*[16] * dated, 22, 78 - 16 * dated)
    return Table(title, [""] * len(widths), rows or [Row((NOTHING,))], widths, when)


def _played(told: Told) -> str:
    counts = Counter(p.noun for p in told.paragraphs if p.noun)
    played = [plural(count, noun) if count > 1 else f"a {noun}" for noun, count in counts.items()]
    return capital(all_of(played)) + "." * bool(played)


def night_report(game: Game, told: Told, *, players: bool) -> Report:
    page = Handout(told.title, told.when, paper_layout(game).copy(players=players))
    page.lead(_played(told))
    page.table(_table("What happened", told))
    page.notes("Your notes", [Fact("", told.notes)])
    return page.report


def chronicle_report(chronicler: Chronicler) -> Report:
    if not (nights := list(_nights(chronicler))):
        return notice(_TITLE, "No game night has been played yet.")
    page = Handout(_TITLE, paper_layout(chronicler.world.game).copy(players=chronicler.for_players))
    for told in nights:
        table = _table(told.title, told, told.when)
        notes = [
            Row((spans(strong("Notes: " * (not n)), part),))
            for n, part in enumerate(paragraphs(told.notes))
        ]
        page.table(
            table._replace(rows=[*(table.rows if told.paragraphs or not notes else ()), *notes])
        )
    return page.report


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text.strip())


def night_markdown(told: Told, level: int = 1) -> str:
    blocks = [f"{'#' * level} {told.title}", f"*{_escaped(told.when)}*" * bool(told.when)]
    for paragraph in told.paragraphs:
        lead = f"**{_escaped(paragraph.lead)}:** " * bool(paragraph.lead)
        quoted, secret = "> " * (paragraph.topic == "note"), " *(secret)*" * paragraph.secret
        blocks.append(f"{quoted}{lead}{_escaped(paragraph.text)}{secret}")
    if told.notes.strip():
        blocks += [f"{'#' * level}# Notes", *map(_escaped, told.notes.splitlines())]
    return _joined(blocks)


def chronicle_markdown(chronicler: Chronicler) -> str:
    return _joined([f"# {_TITLE}", *(night_markdown(told, 2) for told in _nights(chronicler))])


def _joined(blocks: Sequence[str]) -> str:
    return "\n\n".join(block.rstrip() for block in blocks if block.strip()) + "\n"
