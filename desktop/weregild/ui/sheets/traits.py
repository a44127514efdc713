"""The traits in one of a sheet's lists: adding, removing, describing and setting them."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QModelIndex, Signal

from weregild.core.commands.sheets import AddItem, FieldPath, RemoveItem, SetField
from weregild.core.episodes.using import gist
from weregild.core.state.character import Character
from weregild.core.state.gear import on_pieces
from weregild.core.state.held import Held, resolve
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.trait import ITEM, Holding, Holdings, Parameters, Trait
from weregild.core.state.vocabulary import CONDITION
from weregild.core.text import Span
from weregild.core.traits.description import describe_held
from weregild.core.traits.settings import settings_text
from weregild.core.validation import checked
from weregild.ui.page import tell_of_removal
from weregild.ui.session import Session
from weregild.ui.sheets.layout import SheetGrid, part_at
from weregild.ui.sheets.trait_picker import pick_trait
from weregild.ui.sheets.trait_settings import ask_settings, count_of, is_unset
from weregild.ui.widgets.basics import Button, Card, Label, column, row
from weregild.ui.widgets.fields import Complaint
from weregild.ui.widgets.grid import Cell, Column
from weregild.ui.widgets.unfinished import kept

# Among a list's kinds, it stands for the traits that the campaign lacks, which only remind.
MADE_UP = ""


class _TraitGrid(SheetGrid):
    # A row whose settings are asked for.
    opened = Signal(int)

    def _activate(self, index: QModelIndex) -> None:
        if self.columns[index.column()].field == "params":
            self.opened.emit(index.row())
        else:
            super()._activate(index)


class TraitList(Card):
    # The name of one that was just added, and has no settings to ask for.
    added = Signal(str)

    def __init__(
        self,
        session: Session,
        complaint: Complaint,
        noun: str,
        path: FieldPath,
        kinds: Collection[str],
        first: str,
        made_up_with: Parameters,
    ) -> None:
        """With no `kinds`, it has them all. `path` may be changed before `show_character`.

        The kind `first` is offered first. A made-up trait has the parameters `made_up_with`.
        """
        super().__init__()
        self._session, self._complaint, self._noun = session, complaint, noun
        self.path, self._kinds = path, kinds
        self.first, self._made_up_with = first, made_up_with
        self._who = ""
        # Gives a holding's trait as its place makes it, and why it does not count, if it does not.
        self.in_place: Callable[[int, Held], tuple[Held, str]] = lambda _, held: (held, "")
        self.suits: Callable[[Trait], bool] = lambda _: True
        # Each row's holding, after its path in the sheet.
        self._rows: list[tuple[FieldPath, Holding]] = []
        columns = (
            Column(noun, "name", "fixed", 28),
            Column("What it does", "about", "fixed"),
            Column("Set to", "params", "fixed", 22),
            Column("Note", "note", "text", 18),
        )
        self.grid = _TraitGrid(
            f"{noun} list", columns, complaint, self._edit, self._remove, self._more
        )
        self.grid.opened.connect(self._open)
        self.grid.selectionModel().currentRowChanged.connect(self._show_current)
        self._whole = Label("", "muted", 0.9, wrap=True)
        self._whole.setIndent(7)
        self.adder = Button(f"Add a{'n' * (noun[0] in 'aeiou')} {noun}…", self._pick, look="link")
        self._hint = Label("Delete removes a row", "muted", 0.85)
        foot = row(self.adder, None, self._hint, 6)
        self.setLayout(column(self.grid, self._whole, complaint, foot, None, gap=2, margin=6))

    def _trait(self, holding: Holding) -> Trait | None:
        return self._session.campaign.world.traits.get(holding.trait)

    def _lists(self, trait: Trait | None) -> bool:
        return not self._kinds or (trait.kind if trait else MADE_UP) in self._kinds

    def show_character(self, character: Character) -> None:
        self._who = character.id
        held: Holdings = part_at(character.sheet, self.path) or ()
        # No other list shows what is on a piece of gear, whatever its kind has become.
        whole = len(self.path) > 1
        own = [
            ((*self.path, place), holding, "")
            for place, holding in enumerate(held)
            if whole or self._lists(self._trait(holding))
        ]
        on_gear = [
            ((field, piece, "traits", place), holding, name)
            for field in (
                () if self._kinds and MADE_UP not in self._kinds else ("weapons", "armour")
            )
            for piece, name, holdings in on_pieces(character.sheet, field)
            for place, holding in enumerate(holdings)
        ]
        # The sheet's own come last, where a new one is added.
        self._rows = [(path, holding) for path, holding, _ in (*on_gear, *own)]
        cells = [
            self._cells(int(path[-1]), holding, piece) for path, holding, piece in (*on_gear, *own)
        ]
        self.grid.show_rows(cells)
        self.grid.setColumnHidden(2, not any(each[2].value for each in cells))
        self.grid.keep_in(kept(self._session.host, f"cell/{self._who}/{self.path}/{self._noun}"))
        self._hint.setVisible(bool(cells))
        self._show_current()

    def _cells(self, place: int, holding: Holding, piece: str) -> tuple[Cell, ...]:
        world = self._session.campaign.world
        (held,) = resolve(world.traits, [holding.model_copy(update={"note": ""})])
        held, idle = self.in_place(place, held)
        trait, does = held.trait, describe_held(world, held)
        if trait and trait.use and gist(trait) not in does:
            # A row is cut short, and the rules for most uses begin alike.
            does = f"{gist(trait)}. {does}"
        settings = held.params if trait else self._made_up_with | holding.params
        counted = {"count": count_of(trait, holding)} if trait and trait.kind == ITEM else {}
        params = settings_text({**counted, **settings}) or "Set…" * bool(settings)
        about = f"{world.game.words.all_kinds[trait.kind]}. {trait.about}" if trait else ""
        return (
            Cell(
                held.title,
                (
                    Span(held.title, tip=about),
                    Span(f" on {piece}" * bool(piece), "muted"),
                    Span(f" ({idle})" * bool(idle), "warn"),
                ),
            ),
            Cell(does, (Span(does, "muted" if trait else "warn"),)),
            Cell(params, (Span(params or "–", "plain" if holding.params else "muted"),)),
            Cell(holding.note, (Span(holding.note),)),
        )

    def _show_current(self) -> None:
        """A row has room only for the start of a long description."""
        number, rows = self.grid.currentIndex().row(), self.grid.source.rows
        name, does = (c.value for c in rows[number][:2]) if 0 <= number < len(rows) else ("", "")
        self._whole.setText(f"{name}. {does}")
        self._whole.setVisible(bool(does))

    def _edit(self, number: int, field: str, text: str) -> None:
        self._save(number, checked(Holding, {**dict(self._rows[number][1]), field: text}))

    def _save(self, number: int, holding: Holding) -> None:
        path = self._rows[number][0]
        whole = holding.model_dump(mode="json")
        change = SetField(who=self._who, path=path, value=whole)
        self._session.submit(change, NO_ENCOUNTER)

    def _more(self, number: int) -> list[tuple[str, Callable[[], object]]]:
        trait = self._trait(self._rows[number][1])
        show = partial(self._session.sent_to.emit, "traits", trait.id if trait else "")
        return [("Show in the Library", show)] if trait else []

    def _open(self, number: int) -> None:
        """Asks for the holding's settings, if it has any."""
        holding = self._rows[number][1]
        made_up = Trait(name=holding.name, kind="virtue", params=self._made_up_with)
        trait = self._trait(holding) or made_up
        ask_settings(self._session, trait, holding, partial(self._save, number))

    def _remove(self, number: int) -> None:
        removal = RemoveItem(who=self._who, path=self._rows[number][0])
        tell_of_removal(self._session, self._session.submit(removal, NO_ENCOUNTER).label)

    def _add(self, name: str, trait: Trait | None) -> None:
        value = Holding(name=name, trait=trait.id if trait else "").model_dump(mode="json")
        addition = AddItem(who=self._who, path=self.path, value=value)
        if self._complaint.attempt(lambda: self._session.submit(addition, NO_ENCOUNTER)):
            self.grid.go_to(
                len(self._rows) - 1,
                "params" if trait and (trait.params or trait.kind == ITEM) else "note",
            )
            if trait and is_unset(trait):
                self._open(len(self._rows) - 1)
            else:
                self.added.emit(name)

    def _pick(self) -> None:
        every = self._session.game.words.all_kinds
        kinds = [kind for kind in self._kinds or every if kind != CONDITION]
        hint = f"Which {self._noun}?" + " Any name will do" * self._lists(None)
        pick_trait(
            self._session,
            hint,
            kinds,
            self._add,
            first=self.first,
            made_up=self._lists(None),
            suits=self.suits,
        )
