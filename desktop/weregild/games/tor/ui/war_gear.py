"""The tab of a hero's sheet for weapons and armour."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pydantic import JsonValue
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QWidget

from weregild.core.state.held import Held
from weregild.core.state.rule_tables import Listing
from weregild.core.text import Span
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.downtime.owed import suits
from weregild.games.tor.rules.records import (
    MAKES,
    PROFICIENCIES,
    Armour,
    PlainArmour,
    PlainWeapon,
    Weapon,
)
from weregild.games.tor.rules.rulebook import Rulebook, with_holdings
from weregild.games.tor.rules.traits import famous
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.traits import MADE_UP
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Label, column, holder, row
from weregild.ui.widgets.fields import LineField
from weregild.ui.widgets.grid import Cell, Column, Grid, cell

R = TypeVar("R", bound=PlainWeapon | PlainArmour)
_WEAPONS = (
    Column("Weapon", "name"),
    Column("Proficiency", "proficiency", "choice", 11, (*PROFICIENCIES, "Brawling")),
    Column("Damage", "damage", "number", 7),
    Column("Injury", "injury", "number", 7),
    Column("Inj. 2h", "injury_two_handed", "number", 7),
    Column("Load", "load", "number", 5),
    Column("Thrown", "thrown", "tick", 7),
    Column("Rewards", "traits", "fixed", 22),
    Column("Carried", "carried", "tick", 7),
)
_ARMOUR = (
    Column("Armour", "name"),
    Column("Kind", "kind", "choice", 10, ("armour", "helm", "shield")),
    Column("Rating", "rating", "number", 8),
    Column("Load", "load", "number", 7),
    Column("Rewards", "traits", "fixed", 30),
    Column("Broken", "broken", "tick", 7),
    Column("Carried", "carried", "tick", 7),
)


def _named(character: TorCharacter, item: Weapon | Armour) -> Cell:
    hero = character.hero
    shunned = item.name.casefold() in map(str.casefold, character.figures.culture.shuns)
    return cell(item.name, Span(" !" * shunned, "harm", f"Not for {hero.culture}" * shunned))


def _raised(value: int | None, bonus: int, why: str) -> Cell:
    return cell(value, Span(f" → {value + bonus}", "good", why)) if value and bonus else cell(value)


def _rewards(character: TorCharacter, piece: Weapon | Armour) -> Cell:
    working = (held.name for held in character.figures.rewards(piece))
    names = ", ".join((*working, *famous.told(character.traits, piece)))
    return Cell(names, (Span(names or "–", "plain" if names else "muted", names),))


def _dress_weapon(character: TorCharacter, weapon: Weapon) -> dict[str, Cell]:
    def raised(value: int | None, target: str) -> Cell:
        changes = character.figures.on_piece(weapon, target)
        return _raised(value, changes.total, ", ".join(one.held.name for one in changes.found))

    return {
        "name": _named(character, weapon),
        "damage": raised(weapon.damage, "damage"),
        "injury": raised(weapon.injury, "injury"),
        "injury_two_handed": raised(weapon.injury_two_handed, "injury"),
        "traits": _rewards(character, weapon),
    }


def _dress_armour(character: TorCharacter, piece: Armour) -> dict[str, Cell]:
    load = character.figures.item_load(piece)
    unit = Span(" Parry" if piece.kind == "shield" else "d", "muted")
    return {
        "name": _named(character, piece),
        "traits": _rewards(character, piece),
        "rating": cell(piece.rating, unit),
        "load": _raised(piece.load, load - piece.load, "As this hero carries it"),
    }


class WarGear(QWidget):
    def __init__(self, editor: SheetEditor) -> None:
        super().__init__()
        rules = Rulebook.of(editor.session.campaign.world)

        def add(listing: Listing[R], about: Callable[[R], str], then: str, grid: Grid) -> None:
            def take(name: str) -> None:
                (entry,) = listing.fill([{"name": name}])
                editor.add(grid, with_holdings(editor.session.campaign.world.traits, entry), then)

            known = {item.name: about(item) for item in listing.rows}
            editor.pick(f"War gear from the table ({listing.origin}), or any name", known, take)

        def weapon(w: PlainWeapon) -> str:
            injury = " or ".join(map(str, filter(None, (w.injury, w.injury_two_handed)))) or "–"
            return f"{w.proficiency} · Damage {w.damage} · Injury {injury} · Load {w.load}"

        def piece(a: PlainArmour) -> str:
            return (
                f"{f'Parry +{a.rating}' if a.kind == 'shield' else f'{a.rating}d'} · Load {a.load}"
            )

        path = ("hero", "weapons")
        adding = ("Add a weapon…", partial(add, rules.weapons, weapon, "damage"))
        self.weapons, weapons = editor.grid(
            "Weapons", path, _WEAPONS, adding, _dress_weapon, numbered=True
        )
        self.armour, armour = editor.grid(
            "Armour",
            ("hero", "armour"),
            _ARMOUR,
            ("Add armour or a shield…", partial(add, rules.armour, piece, "rating")),
            _dress_armour,
        )
        self._editor, self._field = editor, "weapons"
        self._number = 0
        self._whose = Label("", "strong")
        hint = Label("Pick a row above for its own", "muted", 0.85)
        kinds = ("reward", famous.ENCHANTED, famous.CURSE, MADE_UP)
        self.rewards = editor.trait_list("Reward", (*path, 0, "traits"), kinds, "reward")
        self.rewards.in_place = self._in_place
        self._faults = Label("", "warn", 0.9, wrap=True)
        self._heading = holder(row(self._whose, hint, None, *self._fame(), gap=8))
        for field, grid in (("weapons", self.weapons), ("armour", self.armour)):
            grid.selectionModel().currentRowChanged.connect(partial(self._turn_to, field))
            grid.clicked.connect(partial(self._turn_to, field))
        self.setLayout(column(weapons, armour, self._heading, self._faults, self.rewards, None))

    def _fame(self) -> tuple[QWidget, ...]:
        editor = self._editor
        self.make = QComboBox()
        self.make.setAccessibleName("Make")
        self.make.addItem("Not famous", "")
        for make in MAKES:
            self.make.addItem(f"Famous: {make}", make)
        self.make.activated.connect(lambda _: self._change("make", self.make.currentData()))
        self.banes = LineField("Banes", partial(self._set, "banes"), editor.complaint)
        self.banes.setPlaceholderText("Banes, such as Orcs")
        self.banes.setFixedWidth(sized(170))
        editor.bind(self.banes, lambda _: piece.banes if (piece := self._piece) else "")
        self.wake = Button("Wake the next", partial(self._wake, 1), look="link")
        self.wake.setToolTip("A sleeping quality wakes in place of a new Reward")
        self.lull = Button("Put one to sleep", partial(self._wake, -1), look="link")
        return self.lull, self.wake, self.banes, self.make

    @property
    def _piece(self) -> Weapon | Armour | None:
        character = self._editor.character
        if not (isinstance(character, TorCharacter) and character.is_hero):
            return None
        pieces = character.hero.weapons if self._field == "weapons" else character.hero.armour
        return pieces[self._number] if self._number < len(pieces) else None

    def _set(self, field: str, value: JsonValue) -> None:
        self._editor.set(("hero", self._field, self._number, field), value)

    def _change(self, field: str, value: JsonValue) -> None:
        self._editor.complaint.attempt(lambda: self._set(field, value))

    def _wake(self, more: int) -> None:
        if piece := self._piece:
            count = len(famous.qualities(self._editor.character.traits, piece))
            self._change("awake", min(piece.awake, count) + more)

    def _in_place(self, place: int, held: Held) -> tuple[Held, str]:
        piece, traits = self._piece, self._editor.character.traits
        if not piece or place >= len(piece.traits):
            return held, ""
        sleeps = any(holding is piece.traits[place] for holding in famous.asleep(traits, piece))
        return famous.as_made(traits, piece, held), "asleep" * sleeps

    def _turn_to(self, field: str, now: QModelIndex, *_: object) -> None:
        grid = self.weapons if field == "weapons" else self.armour
        character = self._editor.character
        if grid.hasFocus() and now.isValid() and isinstance(character, TorCharacter):
            self._field = field
            self.show_character(character)

    def show_character(self, character: TorCharacter) -> None:
        """The list of Rewards is that of the piece that was last picked."""
        hero = character.hero
        weapon = hero.weapons and (self._field == "weapons" or not hero.armour)
        field, grid = ("weapons", self.weapons) if weapon else ("armour", self.armour)
        pieces = hero.weapons if weapon else hero.armour
        self._field, self._number = field, min(max(0, grid.currentIndex().row()), len(pieces) - 1)
        for part in (self._heading, self._faults, self.rewards):
            part.setVisible(bool(pieces))
        if not pieces:
            self._number = 0
            return
        piece, traits = pieces[self._number], character.traits
        self._whose.setText(f"{piece.name}: Rewards and qualities")
        self.make.setCurrentIndex(self.make.findData(piece.make))
        self.banes.show_value(piece.banes)
        self.banes.setVisible(bool(piece.banes) or piece.make not in ("", "Dwarven"))
        self.wake.setVisible(bool(famous.asleep(traits, piece)))
        self.lull.setVisible(
            bool(piece.make and famous.qualities(traits, piece)[1:] and piece.awake > 1)
        )
        self._faults.setText(" ".join(famous.faults(traits, piece)))
        self._faults.setVisible(bool(self._faults.text()))
        self.rewards.path = ("hero", field, self._number, "traits")
        self.rewards.first = famous.ENCHANTED if piece.make else "reward"
        self.rewards.suits = partial(suits, piece)
        self.rewards.show_character(character)
