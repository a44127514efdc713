"""Builds a sheet section by section, filled in or blank, from the same description."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from weregild.core.state.character import Character
from weregild.core.text import Span
from weregild.reports.pieces import Cell, Column, Entry, Fact, Group, Rows, Tile, Track, capital
from weregild.reports.report import Report, Section, batches, macros, paragraphs

_LONGEST_GROUP, _GROUPS_IN_A_BLOCK = 20, 8
_TILE_GAP = 4
# Roughly, in a column of reminders.
_LETTERS_IN_A_LINE = 72


class Form:
    def __init__(self, title: str, *, blank: bool, conditions: Sequence[Span] = ()) -> None:
        self.report = Report(title)
        self.blank, self._reminded = blank, False
        self._conditions = conditions
        self._html = macros("form.html")

    def _add(self, heading: str, rows: Sequence[str], *, gap: float = 0, spare: str = "") -> None:
        if rows:
            section = Section(str(heading), tuple(map(str, rows)), gap=gap, spare=str(spare))
            self.report.sections.append(section)

    def masthead(self, name: str, about: str, game: str, kind: str, portrait: bytes) -> None:
        self._add("", [self._html.masthead(name, about, game, kind, self.blank, portrait)])

    def tiles(self, *tiles: Tile) -> None:
        shown = [Tile(t.label, "", t.hint) for t in tiles] if self.blank else tiles
        self._add("", [self._html.tiles(shown)], gap=_TILE_GAP)

    def tracks(self, *tracks: Track) -> None:
        if self.blank:
            tracks = tuple(
                Track(t.label, 0 if t.rising else t.blank, t.blank, rising=t.rising) for t in tracks
            )
        self._add("", [self._html.track(track) for track in tracks], gap=_TILE_GAP)

    def table(self, columns: Sequence[Column], rows: Rows, *, least: int = 2) -> None:
        """Has at least one empty row, and at least `least` rows in all."""
        empty = self._html.row(columns, [""] * len(columns))
        filled = [] if self.blank else [self._html.row(columns, row) for row in rows]
        filled += [empty] * max(1, least - len(filled))
        self._add(self._html.heading(columns), filled, spare=empty)

    def wounds(self, columns: Sequence[Column], rows: Rows, *, least: int = 2) -> None:
        """A table of wounds, followed by whatever else ails the character."""
        self.table(columns, rows, least=least)
        if self._conditions:
            cells = [Cell(chip.text, capital(chip.tip)) for chip in self._conditions]
            self.entries("Conditions", cells, across=2, room=False)

    def groups(self, title: str, note: str, groups: Sequence[Group], across: int) -> None:
        """Short lists side by side, each going under the column that is then the shortest."""
        parts = [
            group._replace(entries=entries)
            for group in groups
            for entries in batches(group.entries, _LONGEST_GROUP) or [()]
        ]
        blocks = []
        for block in batches(parts, _GROUPS_IN_A_BLOCK):
            columns: list[list[Group | Entry]] = [[] for _ in range(across)]
            for group in block:
                min(columns, key=len).extend([group] * bool(group.title) + [*group.entries])
            blocks.append(self._html.groups(list(zip_longest(*columns, fillvalue=Entry()))))
        self._add(self._html.title(title, note), blocks)

    def entries(self, title: str, cells: Sequence[Cell], across: int, *, room: bool = True) -> None:
        """A list that runs across the page, with room for more."""
        rows = batches([*cells, *[Cell()] * (across - 1) * room], across)
        self._add(
            self._html.title(title),
            [self._html.entries(row, across) for row in rows],
            spare=self._html.entries((), across) if room else "",
        )

    def gear(self, owner: Character, items: Sequence[Cell]) -> None:
        noun, amount = owner.wealth
        purse = Cell(f"{noun}:" + f" {amount}" * (not self.blank))
        self.entries(f"{noun} and gear", [purse, *items], 3)

    def reminders(self, facts: Sequence[Fact]) -> None:
        def imbalance(cut: int) -> int:
            return abs(_lines(facts[:cut]) - _lines(facts[cut:]))

        if not facts:
            return
        cut = min(range(len(facts), 0, -1), key=imbalance)
        columns = (facts[:cut], facts[cut:])
        self._add(self._html.title("At the table"), [self._html.reminders(columns)], gap=1)
        self._reminded = True

    def finish(self) -> Report:
        """To keep to one page, it first gives up its empty rows, and then its reminders."""
        title, sections = self.report.title, self.report.sections
        filled = (replace(s, rows=tuple(r for r in s.rows if r != s.spare)) for s in sections)
        tight = [section for section in filled if section.rows]
        self.report.tighter = Report(title, tight)
        if self._reminded:
            self.report.tighter.tighter = Report(title, tight[:-1])
        return self.report

    def strip(self, title: str, note: str, facts: Sequence[Fact]) -> None:
        """A table to look things up in, lying on its side."""
        self._add(self._html.title(title, note), [self._html.strip(facts)])

    def notes(self, text: str) -> None:
        empty = self._html.entries((), 1)
        rows = [self._html.entries([Cell(part)], 1) for part in paragraphs(text)]
        self._add(self._html.title("Notes"), [*rows, empty], spare=empty)


def _lines(facts: Sequence[Fact]) -> int:
    return sum(len(fact.label + fact.text) // _LETTERS_IN_A_LINE + 1 for fact in facts)
