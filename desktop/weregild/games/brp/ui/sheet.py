"""The character sheet editor, which also edits the bestiary's templates."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QVBoxLayout, QWidget

from weregild.core.dice import parse_dice
from weregild.core.numbers import signed
from weregild.core.state.trait import ITEM
from weregild.core.text import Span
from weregild.games.brp.paper.sheet_text import BURDEN, derived
from weregild.games.brp.rules import figures, movement
from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    Attribute,
    Bonus,
    BrpSheet,
    Training,
    Weapon,
    WeaponKind,
    WeaponState,
)
from weregild.games.brp.rules.rulebook import Rulebook
from weregild.games.brp.ui.skills import SkillsCard, chance_cell
from weregild.games.brp.ui.spells import SpellsTab
from weregild.games.brp.ui.ticks import WeaponTicks
from weregild.games.brp.ui.wounds import BrpWounds, wound_spans
from weregild.ui.session import Session
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.layout import captioned, tile
from weregild.ui.theme import font, sized
from weregild.ui.widgets.basics import (
    Button,
    Card,
    HealthBar,
    Label,
    SpanLabel,
    clear,
    column,
    heading,
    holder,
    row,
)
from weregild.ui.widgets.fields import LineField, number_or_none
from weregild.ui.widgets.grid import Cell, Column, Grid, cell

_WEAPONS = (
    Column("Weapon", "name"),
    Column("Attack", "attack", "number", 8),
    Column("Parry", "parry", "number", 8),
    Column("Damage", "damage", "text", 14),
    Column("Kind", "kind", "choice", 8, get_args(WeaponKind)),
    Column("Bonus", "bonus", "choice", 5, get_args(Bonus)),
    Column("Hands", "hands", "number", 3),
    Column("STR", "STR", "number", 3),
    Column("DEX", "DEX", "number", 3),
    Column("HP", "hit_points", "number", 3),
    Column("Range", "range", "number", 4),
    Column("Blunt", "blunt", "tick", 3),
    Column("State", "state", "choice", 8, get_args(WeaponState)),
)
_ARMOUR = (
    Column("Armour", "name"),
    Column("Points", "points", "text", 8),
    Column("Worn", "worn", "tick", 6),
    Column("Mithril", "mithril", "tick", 8),
    Column("Plate", "plate", "tick", 6),
    Column("All metal", "all_metal", "tick", 9),
    Column(BURDEN, "burden", "text", 30),
)
_GEAR = (
    Column("Gear", "name", "text", 30),
    Column("Count", "count", "number", 8),
    Column("HP", "hit_points", "number", 5),
    Column("Note", "note"),
)
_TRAININGS = (
    Column("Trained with", "weapon", "fixed", 24),
    Column("By", "master", "fixed"),
    Column("Attack", "attack", "fixed", 8),
    Column("Parry", "parry", "fixed", 8),
    Column("Fought with it since", "tested", "tick", 19),
)
_INJURIES = (
    Column("Injury or scar", "name", "text", 29),
    Column("Effect", "effect"),
    Column("Penalty", "penalty", "number", 4),
    Column("To skills", "hampers", "text", 26),
    Column("Cause", "cause", "text", 22),
    Column("Lasting", "lasting", "tick", 7),
)


def _dress_weapon(character: BrpCharacter, weapon: Weapon) -> dict[str, Cell]:
    def need(least: int, score: int) -> Cell:
        short = Span(f"{least}!", "harm", f"The wielder has only {score}")
        return Cell(least, (short if least > score else Span(str(least or "–"), "muted"),))

    scores, state = character.sheet.attributes, weapon.state
    bonus = Span(f" {character.damage_bonus(weapon).signed()}", "muted", "With the damage bonus")
    master = Span(" Master" * character.master_of(weapon), "good", "Several attacks, and ripostes")
    return {
        "name": cell(weapon.name, master),
        "attack": chance_cell(weapon.attack, character.attack_chance(weapon)),
        "parry": chance_cell(weapon.parry, character.parry_chance(weapon)),
        "damage": cell(weapon.damage, bonus),
        "hands": Cell(weapon.hands, (Span("2" if weapon.two_handed else "1", "muted"),)),
        "STR": need(weapon.STR, scores.STR),
        "DEX": need(weapon.DEX, scores.DEX),
        "state": Cell(state, (Span(state, "plain" if state == "ready" else "harm"),)),
    }


def _dress_training(character: BrpCharacter, week: Training) -> dict[str, Cell]:
    return {"attack": cell(signed(week.attack)), "parry": cell(signed(week.parry))}


class BrpEditor(SheetEditor):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__(session, buttons)
        self._rules = Rulebook.of(session.campaign.world)
        self.attributes = {key: self._attribute(key) for key in ATTRIBUTES}
        self._under = {key: Label("", "muted", 0.88) for key in ATTRIBUTES}
        scores = row(*(tile(key, self.attributes[key], self._under[key]) for key in ATTRIBUTES))
        self.weapons, weapons = self.grid(
            "Weapons",
            ("weapons",),
            _WEAPONS,
            ("Add a weapon or shield…", self._add_weapon),
            _dress_weapon,
            numbered=True,
        )
        self.armour, armour = self.grid(
            "Armour", ("armour",), _ARMOUR, ("Add armour…", self._add_armour)
        )
        self.gear, gear = self.grid(
            "Gear", ("gear",), _GEAR, ("Add gear", partial(self.add_blank, name="New gear"))
        )
        self.injuries, injuries = self.grid(
            "Lasting injuries",
            ("injuries",),
            _INJURIES,
            ("Add an injury…", self._add_injury),
        )
        self.trainings, self._trained = self.grid(
            "Training", ("trainings",), _TRAININGS, None, _dress_training
        )
        self._pace = SpanLabel()
        self._beast = self.tick("Beast", ("beast",))
        self._beast.setToolTip("On all fours: it has no arms to injure, and goes at a rider’s pace")
        moving = row(
            heading("Movement"),
            self._pace,
            self.tick("Dwarf or Hobbit", ("short_legged",)),
            self._beast,
            gap=14,
            margin=11,
        )
        moving.setStretch(1, 1)
        self.skills = SkillsCard(self, self._rules)
        self.ticks = WeaponTicks(self)
        self.spells = SpellsTab(self)
        items = self.trait_list("item", kinds=(ITEM,))
        self._wounds = column(gap=4)
        self._treat = Button(
            "Open the wound dialog…", lambda: BrpWounds(session, self.who), look="link"
        )
        wounds = Card(column(heading("Wounds"), self._wounds, self._treat, gap=6, margin=14))
        self.lay_out(
            (scores, self._derived_card(), weapons),
            {
                "Skills": holder(column(self.ticks, self.skills, self._trained)),
                "Spells": self.spells,
                "Armour and gear": holder(column(armour, Card(moving), items, gear, None)),
                "Wounds and injuries": holder(column(wounds, injuries, None)),
            },
        )

    @property
    def _sheet(self) -> BrpSheet:
        sheet = self.character.sheet
        assert isinstance(sheet, BrpSheet)
        return sheet

    def _attribute(self, key: Attribute) -> LineField:
        def save(text: str) -> None:
            if self._sheet.kind == "template":
                self.set(("dice", key), text)
            else:
                self.set(("attributes", key), number_or_none(text))

        self.fields["attributes", key] = field = LineField(key, save, self.complaint, quiet=True)
        return self.bind(field, lambda f: f.sheet.dice.get(key, f.sheet.attributes[key]))

    def _derived_card(self) -> Card:
        self._health = HealthBar()
        names = ("Major wound", "Damage bonus", "DEX modifier", "Armour")
        self.derived = {name: Label("", "strong", 1.1, bold=True) for name in names}
        self.reasons = {name: Label("", "muted", 0.85) for name in ("Hit points", *names)}
        self.fate = self.line("Fate Points", ("fate_points",), number=True)
        self.most = self.line("Maximum hit points", ("max_hit_points",), number=True)
        self.most.setToolTip("Leave blank to work it out from CON and SIZ")
        self.most.setFixedWidth(sized(46))
        self.fate.setFixedWidth(heading("Fate Points").sizeHint().width() + 4)

        def part(name: str, value: QWidget) -> QVBoxLayout:
            return captioned(name, value, self.reasons.get(name) or 0)

        parts = [part("Hit points", self._health), part("Max", self.most)]
        parts += [part(name, label) for name, label in self.derived.items()]
        layout = row(*parts, part("Fate Points", self.fate), gap=10, margin=11)
        for stretched, share in {0: 5, 2: 5, 3: 5, 4: 5, 5: 4}.items():
            layout.setStretch(stretched, share)
        return Card(layout)

    def show_character(self, character: BrpCharacter) -> None:
        sheet = character.sheet
        template = sheet.kind == "template"
        scores = sheet.attributes
        under = {
            "INT": f"Idea {scores.INT * 5}",
            "POW": f"Luck {scores.POW * 5}",
            "DEX": f"Initiative {signed(figures.modifier(scores.DEX))}",
        }
        for key, field in self.attributes.items():
            field.setFont(font(1.35 if template else 1.9))
            rolled = template and not parse_dice(sheet.dice.get(key, "0")).fixed
            self._under[key].setText(f"average {scores[key]}" if rolled else under.get(key, " "))
        self._show_derived(character)
        self.skills.show_character(character)
        self.ticks.show_character(character)
        self.spells.show_character(character)
        self._pace.show_spans((movement.describe(character),))
        self._beast.setChecked(character.is_beast)
        self._trained.setVisible(bool(sheet.trainings))
        clear(self._wounds)
        for wound in character.state.wounds:
            self._wounds.addWidget(SpanLabel(wound_spans(character, wound)))
        if not character.state.wounds:
            self._wounds.addWidget(Label("Unhurt.", "muted"))
        self._treat.setVisible(not template)

    def _show_derived(self, character: BrpCharacter) -> None:
        self._health.show_health(character.health)
        self.most.setPlaceholderText(str(figures.derived_hit_points(character.sheet.attributes)))
        for name, (value, reason) in derived(character).items():
            self.reasons[name].setText(reason)
            if name in self.derived:
                self.derived[name].setText(value)

    def _add_weapon(self, grid: Grid) -> None:
        def take(name: str) -> None:
            weapon = figures.new_weapon(self._rules, self._sheet.attributes, name)
            self.add(grid, weapon.model_dump(mode="json"), "attack")

        table = self._rules.weapons
        known = {w.name: f"{w.damage} · {w.kind} · base {w.attack}%" for w in table.rows}
        self.pick(f"A weapon from the table ({table.origin}), or any name", known, take)

    def _add_armour(self, grid: Grid) -> None:
        def take(name: str) -> None:
            piece = figures.new_armour(self._rules, name)
            self.add(grid, piece.model_dump(mode="json"), "points")

        table = self._rules.armour
        known = {piece.name: f"Stops {piece.points}" for piece in table.rows}
        self.pick(f"Armour from the table ({table.origin}), or any name", known, take)

    def _add_injury(self, grid: Grid) -> None:
        rows = {row.label[:80]: row for row in self._rules.major_wounds.rows}

        def take(name: str) -> None:
            injury: dict[str, object] = {"name": name, "result": name}
            if row := rows.get(name):
                injury |= {
                    "area": row.area,
                    "penalty": row.penalty,
                    "lasting": bool(row.losses or row.note),
                }
                injury["hampers"] = ", ".join(row.hampers)
            self.add(grid, injury, "effect")

        known = {name: row.losses for name, row in rows.items()}
        self.pick("An old injury, which the attributes already reflect, or any name", known, take)
