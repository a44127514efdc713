"""What every game's sheet editor has: the heading, the notes, and fields that save themselves."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from textwrap import shorten
from typing import Any, TypeVar

from pydantic import JsonValue
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLayout, QWidget

from weregild.core.commands.sheets import AddItem, FieldPath, RemoveItem, SetField
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.character import Character
from weregild.core.state.model import Fields
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.state.trait import Parameters
from weregild.core.views.status_text import chips
from weregild.service.history import history_of
from weregild.ui.board.log import LogView
from weregild.ui.chronicle.appearances import Appearances
from weregild.ui.keyboard import for_numbers
from weregild.ui.page import fit_to_text, tell_of_removal
from weregild.ui.session import Session
from weregild.ui.sheets.ammunition import set_ammunition
from weregild.ui.sheets.layout import SheetGrid, part_at
from weregild.ui.sheets.money import counted
from weregild.ui.sheets.mount import pick_mount
from weregild.ui.sheets.pools import PoolsCard
from weregild.ui.sheets.portrait import Portrait
from weregild.ui.sheets.traits import TraitList
from weregild.ui.theme import font
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import (
    Button,
    Card,
    Chips,
    Label,
    column,
    heading,
    holder,
    row,
    scrolling,
    tab_bar,
)
from weregild.ui.widgets.fields import Complaint, LineField, NotesField, number_or_none
from weregild.ui.widgets.forms import Pick, Picker, matching
from weregild.ui.widgets.grid import Cell, Column, Grid, cell
from weregild.ui.widgets.unfinished import kept

W = TypeVar("W", LineField, NotesField)
_WIDEST_NAME = 440
_OF_A_CAMPAIGN = ("History", "Appearances")


def as_aside(field: LineField, least: int, most: int) -> LineField:
    """Tab passes it by, and it is as wide as its text, between these counts of digits."""
    digit = paint.width_of("0")
    fit_to_text(field, least * digit, most * digit)
    field.setProperty("aside", True)
    return field


class SheetEditor(QWidget):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.session = session
        self.who = ""
        self._always: tuple[str, ...] = ("Notes", *_OF_A_CAMPAIGN)
        self.complaint = Complaint()
        # Each shows its part of a character.
        self._showers: list[Callable[[Character], object]] = []
        self._complaints = [self.complaint]
        self._lists: dict[Grid, tuple[FieldPath, bool]] = {}
        # What edits each part of a sheet.
        self.fields: dict[FieldPath, QWidget] = {}
        self.name = self.line("Name", ("name",), quiet=True)
        self.name.setFont(font(1.8, serif=True))
        self.name.setMinimumHeight(self.name.sizeHint().height())
        self._about = self.line("Description", ("description",), quiet=True)
        self._about.setPlaceholderText("Folk and calling")
        self._chips = Chips()
        automatic = self.tick("Automatic dice", ("automatic",))
        automatic.setToolTip("The program rolls for this character, and takes the usual choices")
        for aside in (automatic, *buttons):
            aside.setProperty("aside", True)
        self.portrait = Portrait(session)
        self._showers.append(self.portrait.show_character)
        self._heading = row(self.portrait, self.name, self._about, automatic, *buttons)
        self.name.textChanged.connect(self._fit_name)
        fit_to_text(self.name, 120, _WIDEST_NAME)
        self._heading.setStretch(2, 1)
        self._origin = Label("", "muted", 0.9)

    def lay_out(self, top: Sequence[QWidget | QLayout], tabs: dict[str, QWidget]) -> None:
        """`top` always shows, above whichever of the tabs is picked.

        A game that places its own lists of traits leaves “Traits” out of `offer_tabs`.
        """
        complaint = self.new_complaint()
        notes = NotesField(
            "Notes",
            "Anything worth remembering. It is saved as you type.",
            self._save_notes,
            complaint,
        )
        notes.setMinimumHeight(160)
        self.notes = notes
        self.bind(notes, lambda character: character.sheet.notes)
        self.history = LogView(self.session, lambda: history_of(self.who), dated=True)
        self.history.setMinimumHeight(160)
        self.appearances = Appearances(self.session)
        self._tabs = {
            **tabs,
            "Traits": tabs.get("Traits") or holder(column(self.trait_list(), None)),
            "Notes": Card(column(notes, complaint, margin=12)),
            "History": Card(column(self.history, margin=12)),
            "Appearances": Card(column(self.appearances, margin=12)),
        }
        self.tab_bar = tab_bar("Parts of the sheet", self._tabs, self._show_tab)
        strip = row(self.tab_bar, None, self._origin, gap=4)
        owned = row(self._chips, None, *self._ties(), self._belongings())
        owned.setStretch(0, 100)
        self.pools = PoolsCard(self.session, self.complaint, self)
        self._showers.append(self.pools.show_character)
        body = column(owned, *top, self.pools, strip, *self._tabs.values(), gap=8)
        body.setContentsMargins(0, 0, 4, 0)
        for tab in self._tabs.values():
            body.setStretchFactor(tab, 1)
        self._scroller = scrolling(body)
        self.setLayout(column(self._heading, self.complaint, self._scroller, gap=6))
        self.portrait.catch_drops_on(self)
        self._show_tab(0)

    def sum_field(self, name: str, path: FieldPath, *, quiet: bool = False) -> LineField:
        def save(text: str) -> None:
            self.set(path, counted(name, text, part_at(self.character.sheet, path)))

        field = LineField(name, save, self.complaint, quiet=quiet)
        field.setToolTip("+5 adds to it, and -3 takes from it")
        return self.bind(field, lambda character: part_at(character.sheet, path))

    def purse(self) -> QHBoxLayout:
        money = as_aside(self.sum_field("Money", ("money",), quiet=True), 5, 16)
        coin = as_aside(self.line("Coin", ("coin",), quiet=True), 10, 22)
        return row(heading("Money"), money, coin, gap=4)

    def _belongings(self) -> QHBoxLayout:
        def save_tags(text: str) -> None:
            tags = {tag.casefold(): tag for part in re.split("[,;]", text) if (tag := part.strip())}
            self.set(("tags",), [*tags.values()])

        tags = LineField("Tags", save_tags, self.complaint, quiet=True)
        self.bind(tags, lambda character: ", ".join(character.sheet.tags))
        tags.setPlaceholderText("Bree, undead…")
        return row(self.purse(), 8, heading("Tags"), as_aside(tags, 18, 44), gap=4)

    def _ties(self) -> tuple[Button, Button]:
        ammunition = Button(
            "Ammunition…", lambda: set_ammunition(self.session, self.character), look="link"
        )
        mount = Button("", lambda: pick_mount(self.session, self.who), look="link")
        rides = fight_rules(self.session.game).mounts_fight

        def show(character: Character) -> None:
            name = shorten(character.sheet.mount, 26, placeholder="…")
            ammunition.setVisible(bool(character.missiles))
            mount.setVisible(rides and not self.portrait.isHidden())
            mount.dress(f"Mount: {name}" if name else "Mount…")

        self._showers.append(show)
        for link in (ammunition, mount):
            link.setProperty("aside", True)
        return ammunition, mount

    def _show_tab(self, index: int) -> None:
        for number, tab in enumerate(self._tabs.values()):
            if number != index and tab.isAncestorOf(self.focusWidget() or self):
                # Otherwise the focus would fall from the hidden tab to a box that Space ticks.
                self.tab_bar.setFocus()
            tab.setVisible(number == index)
        self._show_history()

    def go_to(self, field: QWidget) -> None:
        for number, tab in enumerate(self._tabs.values()):
            if tab.isAncestorOf(field):
                self.tab_bar.setCurrentIndex(number)
        field.setFocus(Qt.FocusReason.TabFocusReason)
        # A tab that has only now been shown has no place yet.
        QTimer.singleShot(0, field, lambda: self._scroller.ensureWidgetVisible(field))

    def _show_history(self) -> None:
        if self.who and not self._tabs["History"].isHidden():
            self.history.refresh()
        if self.who and not self._tabs["Appearances"].isHidden():
            self.appearances.show_for(self.who)

    def keep_to_the_sheet(self) -> None:
        """For a character who is in no campaign yet, and so has no past, picture or mount."""
        self._always = ("Notes",)
        self.portrait.hide()
        self.setAcceptDrops(False)
        self.offer_tabs([name for name in self._tabs if name not in _OF_A_CAMPAIGN])

    def offer_tabs(self, labels: Sequence[str]) -> None:
        """For a game with more than one kind of sheet."""
        names, shown = list(self._tabs), self.tab_bar.currentIndex()
        offered = (*labels, *self._always)
        for number, name in enumerate(names):
            # Qt forgets to lay the tabs out again if the last such call changes nothing.
            if self.tab_bar.isTabVisible(number) != (name in offered):
                self.tab_bar.setTabVisible(number, name in offered)
        self.tab_bar.updateGeometry()
        self.tab_bar.setCurrentIndex(shown if names[shown] in offered else names.index(labels[0]))

    def show_sheet(self, who: str) -> None:
        afresh = who != self.who
        if afresh and self.who and self.session.campaign.world.has_sheet(self.who):
            self.notes.flush()
        self.who = who
        scene = Scene(self.session.campaign.world)
        character = scene.character(who)
        for complaint in self._complaints if afresh else ():
            complaint.forget()
        for show in self._showers:
            show(character)
        origin = character.sheet.origin
        self._origin.setText(f"Made from: {origin}" if origin and character.sheet.home else origin)
        self._chips.show_chips(chips(scene, character))
        self._chips.setVisible(bool(self._chips.pieces))
        self._show_history()
        self.show_character(character)

    def show_character(self, character: Any) -> None:
        """Shows whatever no field or list shows by itself."""

    @property
    def character(self) -> Character:
        scene: Scene[Character] = Scene(self.session.campaign.world)
        return scene.character(self.who)

    def new_complaint(self) -> Complaint:
        self._complaints.append(Complaint())
        return self._complaints[-1]

    def set(self, path: FieldPath, value: JsonValue) -> None:
        self.session.submit(SetField(who=self.who, path=path, value=value), NO_ENCOUNTER)

    def add(self, grid: Grid, item: Fields, then: str = "name") -> None:
        """Adds a row to a grid's list, and goes to the field that is to be typed next."""
        path, numbered = self._lists[grid]
        if numbered:
            taken = {own.name.casefold() for own in part_at(self.character.sheet, path)}
            names = (item["name"], *(f"{item['name'][:76]} {n}" for n in range(2, 999)))
            item = {**item, "name": next(name for name in names if name.casefold() not in taken)}
        if self.session.do(AddItem(who=self.who, path=path, value=item), NO_ENCOUNTER):
            grid.go_to(len(grid.source.rows) - 1, then)

    def add_blank(self, grid: Grid, name: str) -> None:
        self.add(grid, {"name": name})
        grid.edit(grid.currentIndex())

    def remove(self, path: FieldPath) -> None:
        outcome = self.session.submit(RemoveItem(who=self.who, path=path), NO_ENCOUNTER)
        tell_of_removal(self.session, outcome.label)

    def line(
        self, name: str, path: FieldPath, *, number: bool = False, quiet: bool = False
    ) -> LineField:
        def save(text: str) -> None:
            self.set(path, number_or_none(text) if number else text)

        field = LineField(name, save, self.complaint, quiet=quiet)
        if number:
            for_numbers(field)
        self.fields[path] = field
        return self.bind(field, lambda character: part_at(character.sheet, path))

    def bind(self, field: W, read: Callable[[Any], object]) -> W:
        """`read` gets the character."""

        # Two kinds of sheet in one editor may each have a field of this name.
        name = f"{field.accessibleName()}/{len(self._showers)}"

        def show(character: Character) -> None:
            value, typed = read(character), kept(self.session.host, f"field/{character.id}/{name}")
            field.show_value("" if value is None else str(value), typed)

        self._showers.append(show)
        return field

    def tick(self, name: str, path: FieldPath) -> QCheckBox:
        box = QCheckBox(name)
        box.clicked.connect(lambda on: self.complaint.attempt(lambda: self.set(path, on)))
        self._showers.append(lambda character: box.setChecked(bool(part_at(character.sheet, path))))
        return box

    def choice(self, name: str, path: FieldPath, options: Sequence[str]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.addItems(options)
        box.textActivated.connect(lambda text: self.complaint.attempt(lambda: self.set(path, text)))
        self._showers.append(lambda f: box.setCurrentText(part_at(f.sheet, path) or options[0]))
        return box

    def grid(
        self,
        name: str,
        path: FieldPath,
        columns: Sequence[Column],
        adding: tuple[str, Callable[[Grid], object]] | None,
        dress: Callable[[Any, Any], dict[str, Cell]] = lambda character, item: {},
        *,
        numbered: bool = False,
    ) -> tuple[Grid, Card]:
        """A table over one of the sheet's lists, in a card with the button that adds to it.

        `dress` gives the cells that show more than their value. In a `numbered` list, no two
        entries have one name.
        """
        complaint = self.new_complaint()
        grid = SheetGrid(
            name,
            columns,
            complaint,
            lambda number, part, value: self.set((*path, number, part), value),
            lambda number: self.remove((*path, number)),
        )

        def cells(character: Character, item: Any) -> tuple[Cell, ...]:
            own = dress(character, item)
            return tuple(own.get(c.field) or cell(getattr(item, c.field)) for c in columns)

        def show(character: Character) -> None:
            grid.show_rows(
                [cells(character, item) for item in part_at(character.sheet, path) or ()]
            )
            grid.keep_in(kept(self.session.host, f"cell/{character.id}/{path}"))

        self._lists[grid], self.fields[path] = (path, numbered), grid
        self._showers.append(show)
        adder = Button(adding[0], partial(adding[1], grid), look="link") if adding else 0
        hint = Label("Click a figure to change it; Delete removes a row", "muted", 0.85)
        return grid, Card(column(grid, complaint, row(adder, None, hint, 6), None, gap=2, margin=6))

    def trait_list(
        self,
        noun: str = "trait",
        path: FieldPath = ("traits",),
        kinds: Collection[str] = (),
        first: str = "",
        made_up_with: Parameters | None = None,
    ) -> TraitList:
        traits = TraitList(
            self.session, self.new_complaint(), noun, path, kinds, first, made_up_with or {}
        )
        self._showers.append(traits.show_character)
        return traits

    def pick(self, hint: str, known: dict[str, str], take: Callable[[str], object]) -> None:
        """Offers a table's entries, and whatever else is typed as a made-up one."""
        picks = [Pick(name, about, partial(take, name)) for name, about in known.items()]

        def search(text: str) -> list[Pick]:
            found = matching(text, picks)
            if text and all(pick.label.casefold() != text.casefold() for pick in found):
                found.append(
                    Pick(
                        f"Make up “{text[:80]}”", "Then type its figures", partial(take, text[:80])
                    )
                )
            return found

        Picker(self.session.host, hint, search)

    def showEvent(self, event: QShowEvent) -> None:
        # A page that was filled before it was put in the window has its first fonts back.
        self._fit_name(self.name.text())

    def _fit_name(self, name: str) -> None:
        large = font(1.8, serif=True)
        fits = QFontMetrics(large).horizontalAdvance(name) < _WIDEST_NAME - 22
        self.name.setFont(large if fits else font(1.15, serif=True))

    def _save_notes(self, text: str) -> None:
        command = SetField(who=self.who, path=("notes",), value=text)
        self.session.submit(command, NO_ENCOUNTER, typing=f"{self.who}/notes")
