"""What every game's sheet editor has: the heading, the notes, and fields that save themselves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pydantic import JsonValue
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from weregild.core.actions.sheets import AddItem, FieldPath, RemoveItem, SetField
from weregild.core.fighter import Fighter
from weregild.core.notices import chips
from weregild.core.scene import NO_ENCOUNTER, Scene
from weregild.ui.session import Session
from weregild.ui.theme import font
from weregild.ui.widgets.basics import Button, Card, Chips, Label, column, row, scrolling
from weregild.ui.widgets.fields import Complaint, LineField, NotesField, number_or_none
from weregild.ui.widgets.forms import Pick, Picker, matching
from weregild.ui.widgets.grid import Column, Grid


class SheetEditor(QWidget):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.session = session
        self.who = ""
        self.complaint = Complaint()
        self._bound: list[tuple[LineField | NotesField, Callable[[Any], object]]] = []
        self._complaints = [self.complaint]
        self.name = self.line("Name", ("name",), lambda sheet: sheet.name, quiet=True)
        self.name.setFont(font(1.8, serif=True))
        self._about = self.line(
            "Description", ("description",), lambda s: s.description, quiet=True
        )
        self._about.setPlaceholderText("Folk and calling")
        self._chips = Chips()
        self._automatic = QCheckBox("Automatic dice")
        self._automatic.setToolTip(
            "The program rolls for this character, and takes the usual choices"
        )
        self._automatic.clicked.connect(self._switch_dice)
        self._heading = row(self.name, self._about, self._automatic, *buttons)
        self.name.textChanged.connect(self._fit_name)
        self._heading.setStretch(1, 1)
        self._origin = Label("", "muted", 0.9)
        self._tab_buttons: list[Button] = []

    def lay_out(self, top: Sequence[QWidget | QLayout], tabs: dict[str, QWidget]) -> None:
        """`top` always shows, above whichever of the tabs is picked."""
        complaint = self.new_complaint()
        notes = NotesField(
            "Notes",
            "Anything worth remembering. It is saved as you type.",
            self._save_notes,
            complaint,
        )
        notes.setMinimumHeight(160)
        self.notes = notes
        self._bound.append((notes, lambda sheet: sheet.notes))
        self._tabs = {**tabs, "Notes": Card(column(notes, complaint, margin=12))}
        for label in self._tabs:
            self._tab_buttons.append(Button(label, partial(self.show_tab, label), look="tab"))
        strip = row(*self._tab_buttons, None, self._origin, gap=4)
        body = column(self._chips, *top, strip, *self._tabs.values(), gap=8)
        body.setContentsMargins(0, 0, 4, 0)
        for tab in self._tabs.values():
            body.setStretchFactor(tab, 1)
        self.setLayout(column(self._heading, self.complaint, scrolling(body), gap=6))
        self.show_tab(next(iter(tabs)))

    def show_tab(self, label: str) -> None:
        for button, (name, tab) in zip(self._tab_buttons, self._tabs.items(), strict=True):
            button.mark(name == label)
            tab.setVisible(name == label)

    def show_sheet(self, who: str) -> None:
        afresh = who != self.who
        if afresh and self.who and self.session.campaign.world.has_sheet(self.who):
            self.notes.flush()
        self.who = who
        scene: Scene[Any] = Scene(self.session.campaign.world)
        fighter = scene.fighter(who)
        for field, read in self._bound:
            value = read(fighter.sheet)
            field.show_value("" if value is None else str(value), afresh=afresh)
        for complaint in self._complaints if afresh else ():
            complaint.say("")
        self._automatic.setChecked(fighter.sheet.automatic)
        origin = fighter.sheet.origin
        self._origin.setText(f"Made from: {origin}" if origin and fighter.sheet.home else origin)
        self._chips.show_chips(chips(scene, fighter))
        self._chips.setVisible(bool(self._chips.pieces))
        self.show_fighter(fighter)

    def show_fighter(self, fighter: Any) -> None:
        raise NotImplementedError

    @property
    def fighter(self) -> Fighter:
        scene: Scene[Fighter] = Scene(self.session.campaign.world)
        return scene.fighter(self.who)

    def new_complaint(self) -> Complaint:
        self._complaints.append(Complaint())
        return self._complaints[-1]

    def set(self, path: FieldPath, value: JsonValue) -> None:
        self.session.submit(SetField(who=self.who, path=path, value=value), NO_ENCOUNTER)

    def add(self, field: str, value: JsonValue) -> bool:
        return bool(
            self.session.do(AddItem(who=self.who, path=(field,), value=value), NO_ENCOUNTER)
        )

    def remove(self, path: FieldPath) -> None:
        outcome = self.session.submit(RemoveItem(who=self.who, path=path), NO_ENCOUNTER)
        self.session.noticed.emit(f"{outcome.label}: done. Ctrl+Z undoes it.", False)

    def line(
        self,
        name: str,
        path: FieldPath,
        read: Callable[[Any], object],
        *,
        number: bool = False,
        quiet: bool = False,
    ) -> LineField:
        def save(text: str) -> None:
            self.set(path, number_or_none(text) if number else text)

        return self.bind(LineField(name, save, self.complaint, quiet=quiet), read)

    def bind(self, field: LineField, read: Callable[[Any], object]) -> LineField:
        self._bound.append((field, read))
        return field

    def grid(
        self, name: str, field: str, columns: Sequence[Column], adder: Button
    ) -> tuple[Grid, Card]:
        """A table over one of the sheet's lists, in a card with the button that adds to it."""
        complaint = self.new_complaint()
        grid = Grid(
            name,
            columns,
            complaint,
            lambda number, part, value: self.set((field, number, part), value),
            lambda number: self.remove((field, number)),
        )
        hint = Label("Click a figure to change it; Delete removes a row", "muted", 0.85)
        return grid, Card(column(grid, complaint, row(adder, None, hint, 6), None, gap=2, margin=8))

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

    def _fit_name(self, name: str) -> None:
        self.name.setFixedWidth(
            min(420, max(120, self.name.fontMetrics().horizontalAdvance(name) + 22))
        )

    def _save_notes(self, text: str) -> None:
        command = SetField(who=self.who, path=("notes",), value=text)
        self.session.submit(command, NO_ENCOUNTER, typing=f"{self.who}/notes")

    def _switch_dice(self, automatic: bool) -> None:
        self.complaint.attempt(lambda: self.set(("automatic",), automatic))
