"""The Library's gear: the rows of the tables that sheets pick from, one at a time."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from weregild.core.commands.house_rules import SetRules
from weregild.core.state.gear import gear_tables
from weregild.core.state.house_rules import OWN
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import ITEM, Trait
from weregild.core.state.vocabulary import CONDITION
from weregild.core.traits.description import describe
from weregild.core.validation import checked
from weregild.exchange.rule_fields import Entry
from weregild.exchange.rule_tables import Row, TableColumns, rows_of
from weregild.ui.library.prose import Blank, Choice, Line, Paragraph, Piece, Prose
from weregild.ui.library.shelves import ShelfPage, origin_word
from weregild.ui.page import Listed, tell_of_removal
from weregild.ui.session import Session
from weregild.ui.sheets.trait_picker import pick_trait
from weregild.ui.theme import font
from weregild.ui.widgets.basics import Button, Card, Label, column, row, scrolling
from weregild.ui.widgets.fields import Complaint, LineField
from weregild.ui.widgets.forms import Pick, Picker, matching

# A row has these as a sheet's piece does, but they tell what has befallen one piece.
_OF_ONE_PIECE = ("state", "worn", "carried", "broken", "ruined")


def _rows(rules: Rulebook, table: str) -> list[Row]:
    return rows_of(gear_tables(rules)[table].table)


class GearPage(ShelfPage):
    """An entry's key is its table's, a slash, and its place there."""

    shelf = "gear"

    def __init__(self, session: Session) -> None:
        editor = QWidget()
        super().__init__(session, "New gear…", editor)
        self.complaint = Complaint()
        self.name = LineField("Name", partial(self._set, "name"), self.complaint, quiet=True)
        self.name.setFont(font(1.8, serif=True))
        self._about = Label("", "muted", 0.9, wrap=True)
        self._about.setIndent(5)
        self._put_back = Button("Put back", self._as_shipped)
        tools = (Button("Duplicate", self._copy), self._put_back, Button("Delete", self._remove))
        top = row(self.name, *tools)
        self.prose = Prose(session.host, self.complaint, self.name)
        card = Card(column(top, self._about, self.complaint, gap=3, margin=9))
        editor.setLayout(layout := column(card, scrolling(column(self.prose, None))))
        layout.setStretch(1, 1)
        self._shown = ""

    @property
    def _table(self) -> str:
        return self.key.partition("/")[0]

    @property
    def _row(self) -> Row:
        return _rows(self.session.campaign.world.rules, self._table)[self._place]

    @property
    def _columns(self) -> TableColumns:
        return TableColumns(gear_tables(self.session.game.rulebook)[self._table].table)

    def _shipped(self, table: str) -> dict[str, Row]:
        return {row["name"]: row for row in _rows(self.session.game.rulebook, table)}

    def entries(self) -> list[Listed]:
        found = []
        for table, section in gear_tables(self.session.game.rulebook).items():
            shipped, origin = self._shipped(table), origin_word(section.table.origin)
            for place, piece in enumerate(_rows(self.session.campaign.world.rules, table)):
                old = shipped.get(piece["name"])
                note = origin if piece == old else "changed" if old else OWN
                found.append(Listed(f"{table}/{place}", piece["name"], section.title, note))
        return found

    def show_entry(self) -> None:
        if not self.key:
            return
        if self.key != self._shown:
            self.complaint.forget()
            self.prose.show_paragraphs([])
            self._shown = self.key
        piece, old = self._row, self._shipped(self._table).get(self._row["name"])
        section = gear_tables(self.session.game.rulebook)[self._table]
        origin = section.table.provenance if piece == old else "changed by you" if old else OWN
        self.name.show_value(piece["name"])
        self._about.setText(
            f"Origin: {origin}. Sheets pick from this list, and what is on them stays as it is."
        )
        self._put_back.setVisible(old not in (None, piece))
        fields = (
            e for e in self._columns.fields if e.name not in ("name", "traits", *_OF_ONE_PIECE)
        )
        cards = [
            Paragraph(
                section.title, [Line(self._field(entry, piece)) for entry in fields], columns=2
            )
        ]
        if "traits" in piece:
            cards.append(Paragraph("Its traits", self._traits(piece["traits"])))
        self.prose.show_paragraphs(cards)

    def _field(self, entry: Entry, piece: Row) -> list[Piece]:
        text, key = self._columns.shown(entry, piece), (entry.name,)
        put = partial(self._set, entry.name)
        if choices := ("yes", "no") if entry.is_tick else entry.choices:
            options = [Pick(c or "none", "", partial(self._try, partial(put, c))) for c in choices]
            return [entry.title, Choice(key, entry.title, text or "none", options)]
        return [entry.title, Blank(key, entry.title, text, put, "–" * (not text)), entry.about]

    def _traits(self, held: list[Any]) -> list[Line]:
        world, lines = self.session.campaign.world, []

        def put(traits: list[Any]) -> None:
            self._try(partial(self._save, self._row | {"traits": traits}))

        def give(name: str, trait: Trait | None) -> None:
            assert trait
            put([*held, self._columns.holding(trait.id, name)])

        for place, one in enumerate(held):
            key = one["trait"] if isinstance(one, dict) else one
            trait, show = world.traits.get(key), partial(self.session.sent_to.emit, "traits", key)
            name = trait.name if trait else one["name"] if isinstance(one, dict) else one
            drop = partial(put, held[:place] + held[place + 1 :])
            lines.append(
                Line(
                    [
                        Choice(("trait", place), "Trait", name, look="link", run=show),
                        describe(world, trait) if trait else "The campaign has no such trait.",
                        Choice(("trait", place, "×"), "Remove", "×", look="tab", run=drop),
                    ]
                )
            )
        kinds = [kind for kind in world.game.words.all_kinds if kind not in (CONDITION, ITEM)]
        adding = partial(pick_trait, self.session, "A trait for it", kinds, give, first="reward")
        label = "Give it a trait"
        return [*lines, Line([Choice(("trait", "+"), label, label, look="link", run=adding)])]

    def _try(self, action: partial[None]) -> bool:
        return self.complaint.attempt(action)

    def _set(self, field: str, text: str) -> None:
        self._save(self._row | self._columns.read(field, text))

    def _save(self, piece: Row | None) -> None:
        """None takes it out of the table."""
        rows, place = _rows(self.session.campaign.world.rules, self._table), self._place
        whole = piece and checked(self._columns.model, piece).model_dump(mode="json")
        rows[place : place + 1] = [whole] if whole else []
        self._submit(self._table, rows)

    @property
    def _place(self) -> int:
        return int(self.key.partition("/")[2])

    def _submit(self, table: str, rows: list[Row]) -> None:
        self.session.submit(SetRules(changes={table: {"rows": [*rows]}}), NO_ENCOUNTER)

    def _add(self, table: str, like: Row, name: str) -> None:
        rows = _rows(self.session.campaign.world.rules, table)
        taken = {piece["name"].casefold() for piece in rows}
        names = (f"{name} {number}" if number > 1 else name for number in range(1, len(rows) + 2))
        piece = like | {"name": next(n for n in names if n.casefold() not in taken)}
        if self._try(partial(self._submit, table, [*rows, piece])):
            self.go_to(f"{table}/{len(rows)}")
            self.name.setFocus()
            self.name.selectAll()

    def _copy(self) -> None:
        self._add(self._table, self._row, f"Copy of {self._row['name'][:65]}")

    def make_new(self) -> None:
        """Most of a piece's figures are those of something like it."""
        rules = self.session.campaign.world.rules
        picks = [
            Pick(piece["name"], section.title, partial(self._add, table, piece, "New gear"))
            for table, section in gear_tables(rules).items()
            for piece in rows_of(section.table)
        ]
        Picker(self.session.host, "What is it most like?", partial(matching, picks=picks))

    def _as_shipped(self) -> None:
        self.name.setFocus()
        self._try(partial(self._save, self._shipped(self._table)[self._row["name"]]))

    def _remove(self) -> None:
        name = self._row["name"]
        if self._try(partial(self._save, None)):
            tell_of_removal(self.session, f"Delete {name}")
