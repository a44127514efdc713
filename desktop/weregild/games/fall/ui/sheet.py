"""The character sheet editor, which also edits the bestiary's templates."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from weregild.core.numbers import minus, signed
from weregild.core.text import Span, Tone, natural_order
from weregild.games.fall.paper.card_text import initiative_words
from weregild.games.fall.rules.body import Body, name_areas
from weregild.games.fall.rules.character import FallCharacter
from weregild.games.fall.rules.gear import new_piece, new_weapon, piece_names
from weregild.games.fall.rules.records import (
    ATTRIBUTES,
    FallSheet,
    Hand,
    Handedness,
    Piece,
    Skill,
    Weapon,
    WeaponState,
)
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import (
    DODGE,
    UNTRAINED,
    ability,
    generics_of,
    particulars,
    weapon_ability,
)
from weregild.games.fall.ui.adjustments import adjust
from weregild.games.fall.ui.body import LEGEND, show_body
from weregild.ui.session import Session
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.layout import Abreast, captioned, tile
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, Card, Label, column, holder, row
from weregild.ui.widgets.figure import Figure
from weregild.ui.widgets.grid import Cell, Column, Grid, cell

_WEAPONS = (
    Column("Weapon", "name"),
    Column("Skill", "skill", "text", 22),
    Column("Hand", "hand", "choice", 7, get_args(Hand)),
    Column("State", "state", "choice", 9, get_args(WeaponState)),
    Column("Initiative", "initiative", "number", 10),
    Column("Defence", "defence", "number", 8),
    Column("Slash", "slash", "number", 6),
    Column("Crush", "crush", "number", 6),
    Column("Pierce", "pierce", "number", 6),
)
_DETAILS = (
    Column("Weapon", "name", "fixed"),
    Column("Kind", "kind", "choice", 8, ("melee", "shield", "missile")),
    Column("Particular skill", "particular", "text", 20),
    Column("From ft", "nearest", "number", 7),
    Column("To ft", "furthest", "number", 6),
    Column("Damage rating", "damage_rating", "number", 14),
    Column("Strength", "strength", "number", 9),
    Column("Range as", "flight", "text", 10),
)
_ARMOUR = (
    Column("Armour", "name", "text", 18),
    Column("Sl", "slash", "number", 2),
    Column("Cr", "crush", "number", 2),
    Column("Pi", "pierce", "number", 2),
    Column("Init", "penalty", "number", 3),
    Column("Flex", "flexible", "tick", 4),
    Column("Worn", "worn", "tick", 5),
    Column("Covers", "covers"),
    Column("Ruined at", "ruined", "text", 12),
)
_SKILLS = (Column("Skill", "name", "text", 28), Column("Level / modifier", "rating"))
_GEAR = (Column("Gear", "name", "text", 30), Column("Note", "note"))


def _dress_weapon(character: FallCharacter, weapon: Weapon) -> dict[str, Cell]:
    rating, source = weapon_ability(character.rules, character.sheet, weapon)
    shown = [Span(str(rating), "muted" if source else "plain")]
    if (used := character.rating_shown(weapon)) != str(rating):
        shown.append(Span(f" → {used}", "warn", str(character.shown_skill(weapon))))
    shown.append(Span(f" {source}", "harm" if source == UNTRAINED else "muted"))
    initiative, state = character.initiative(weapon), weapon.state
    adds, comes_to = initiative_words(character, weapon)
    tone: Tone = "plain" if state == "ready" else "muted" if state == "stowed" else "harm"
    return {
        "skill": Cell(weapon.skill, tuple(shown)),
        "initiative": Cell(
            weapon.initiative,
            (Span(adds), Span(f" {comes_to}", "muted", str(initiative))),
        ),
        "state": Cell(state, (Span(state, tone),)),
        **{
            field: Cell(figure, (Span(minus(figure)),))
            for field in ("defence", "slash", "crush", "pierce")
            if (figure := getattr(weapon, field))
        },
    }


def _dress_piece(character: FallCharacter, piece: Piece) -> dict[str, Cell]:
    covers, ruined = name_areas(piece.covers), name_areas(piece.ruined)
    return {
        "covers": Cell(covers, (Span(covers or "nothing", "plain" if covers else "harm", covers),)),
        "ruined": Cell(ruined, (Span(ruined or "–", "harm" if ruined else "muted", ruined),)),
    }


def _about(rules: Rulebook, skill: str, most: int = 999) -> str:
    """A generic skill names at most so many of those under it, and counts the rest."""
    if generic := rules.skills.named(skill):
        under = [name for names in generic.particulars.values() for name in names]
        rest = f" and {len(under) - most} more" * (len(under) > most)
        return f"Generic: {', '.join(under[:most])}{rest}"
    return f"Under {', '.join(generics_of(rules, skill))}".removesuffix("Under ")


def _dress_skill(character: FallCharacter, skill: Skill) -> dict[str, Cell]:
    rating, source = ability(character.rules, character.sheet, skill.name)
    about, brief = _about(character.rules, skill.name), _about(character.rules, skill.name, 5)
    better = f" → {rating} {source}" * (source != skill.name)
    return {
        "name": Cell(skill.name, (Span(skill.name, tip=about),)),
        "rating": cell(skill.rating, Span(better, "warn"), Span(f"   {brief}", "muted", about)),
    }


class FallEditor(SheetEditor):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__(session, buttons)
        self._rules = Rulebook.of(session.campaign.world)
        self.scores = {
            name: self.line(name.capitalize(), (name,), number=True, quiet=True)
            for name in (*ATTRIBUTES, "wyrd")
        }
        self._penalty = self.line("Armour penalty", ("armour_penalty",), number=True)
        self._penalty.setToolTip("Blank takes the worst piece on the torso or the weapon arm")
        burden = self.line("Encumbrance", ("encumbrance",), number=True)
        burden.setToolTip("Comes off initiative. A pack is 1")
        self._dodge = Label("", "strong", 1.1, bold=True)
        self.blanks = Label("", "warn", 0.9, wrap=True)
        for field in (self._penalty, burden):
            field.setFixedWidth(sized(124))
        build = row(
            captioned(
                "Handedness", self.choice("Handedness", ("handedness",), get_args(Handedness))
            ),
            captioned("Body", self.choice("Body", ("body",), get_args(Body))),
            captioned("Armour penalty", self._penalty),
            captioned("Encumbrance", burden),
            captioned("Dodge", self._dodge),
            self.blanks,
            Button("Adjust, with a reason…", lambda: adjust(session, self.who), look="link"),
            gap=16,
            margin=11,
        )
        build.setStretchFactor(self.blanks, 1)
        adding = ("Add a weapon or shield…", self._add_weapon)
        self.weapons, weapons = self.grid(
            "Weapons", ("weapons",), _WEAPONS, adding, _dress_weapon, numbered=True
        )
        adding = ("Add a skill…", self._add_skill)
        self.skills, skills = self.grid(
            "Skills", ("skills",), _SKILLS, adding, _dress_skill, numbered=True
        )
        _, details = self.grid("Weapon details", ("weapons",), _DETAILS, None)
        _, gear = self.grid(
            "Gear", ("gear",), _GEAR, ("Add gear", partial(self.add_blank, name="New gear"))
        )
        tiles = row(*(tile(name, field) for name, field in self.scores.items()))
        self.lay_out(
            (tiles, Card(build)),
            {
                "Weapons and skills": holder(column(weapons, skills, None)),
                "Armour and wounds": self._armour_tab(),
                "Reach and gear": holder(column(details, gear, None)),
            },
        )

    def _armour_tab(self) -> QWidget:
        adding = ("Add armour…", self._add_armour)
        self.armour, armour = self.grid("Armour", ("armour",), _ARMOUR, adding, _dress_piece)
        self.armour.selectionModel().currentRowChanged.connect(self._show_body)
        self.figure = Figure()
        self.figure.clicked.connect(self._cover)
        self._hint = Label("", "muted", 0.85, wrap=True)
        self._wounds = Label("", "harm", wrap=True)
        body = Card(column(self.figure, self._hint, None, margin=10))
        body.setFixedWidth(sized(314))
        wounds = Card(column(captioned("Wounds", self._wounds), margin=12))
        return Abreast(body, holder(column(armour, wounds, None)))

    @property
    def _sheet(self) -> FallSheet:
        sheet = self.character.sheet
        assert isinstance(sheet, FallSheet)
        return sheet

    def _layer(self) -> int | None:
        """The piece that a click on the figure changes."""
        count = len(self._sheet.armour)
        return min(count - 1, max(0, self.armour.currentIndex().row())) if count else None

    def _cover(self, area: str) -> None:
        number = self._layer()
        if number is None:
            self._add_armour(self.armour)
            return
        piece = self._sheet.armour[number]
        field = "ruined" if area in piece.ruined else "covers"
        areas = {*getattr(piece, field)} ^ {area}
        self.complaint.attempt(lambda: self.set(("armour", number, field), [*areas]))

    def _show_body(self) -> None:
        character, number = self.character, self._layer()
        assert isinstance(character, FallCharacter)
        piece = None if number is None else character.sheet.armour[number]
        show_body(self.figure, character, *(piece.covers if piece else ()))
        ringed = (
            f"Click to cover, bare or mend an area of the {piece.name.lower()}." if piece else ""
        )
        self._hint.setText(f"{ringed or 'Add armour, then click what it covers.'} {LEGEND}")

    def show_character(self, character: FallCharacter) -> None:
        sheet = character.sheet
        self._penalty.setPlaceholderText(str(character.armour_penalty))
        self._dodge.setText(str(character.dodge))
        untrained = [
            w.name
            for w in sheet.weapons
            if weapon_ability(self._rules, sheet, w).source == UNTRAINED
        ]
        untrained += [DODGE] * (ability(self._rules, sheet, DODGE).source == UNTRAINED)
        blanks = [f"No skill given, so untrained: {', '.join(untrained)}."] * bool(untrained)
        self.blanks.setText(" ".join(blanks + ["No weapon yet."] * (not sheet.weapons)))
        lines = [
            f"{w.area.capitalize()}, {w.severity} {w.damage_type}: {', '.join(w.results)}"
            for w in character.state.wounds
        ]
        self._wounds.setText("\n".join(lines) or "None.")
        self._wounds.set_tone("harm" if lines else "muted")
        self._show_body()

    def _add_weapon(self, grid: Grid) -> None:
        def take(name: str) -> None:
            weapon = new_weapon(self._rules, self._sheet.weapons, {"name": name})
            self.add(grid, weapon.model_dump(mode="json"), "skill")

        table = self._rules.weapons
        known = {
            w.name: f"{w.nearest} to {w.furthest} ft · initiative {signed(w.initiative)}"
            for w in (*table.rows, *self._rules.missiles.rows)
        }
        self.pick(f"A weapon ({table.origin}), or any name", known, take)

    def _add_skill(self, grid: Grid) -> None:
        rules, own = self._rules, {skill.name for skill in self._sheet.skills}
        names = (
            *(generic.name for generic in rules.skills.rows),
            *sorted(particulars(rules), key=natural_order),
        )
        self.pick(
            "A generic or a particular skill, or any name",
            {name: _about(rules, name, 3) for name in names if name not in own},
            lambda name: self.add(grid, {"name": name}, "rating"),
        )

    def _add_armour(self, grid: Grid) -> None:
        rules = self._rules
        pieces = (new_piece(rules, name) for name in piece_names(rules))
        known = {p.name: f"{p.slash}/{p.crush}/{p.pierce} · {name_areas(p.covers)}" for p in pieces}

        def take(name: str) -> None:
            self.complaint.attempt(
                lambda: self.add(grid, new_piece(rules, name).model_dump(mode="json"), "covers")
            )

        self.pick(
            "“Ring mail hauberk” (what suits cover is ours), or “Leather (arms)”", known, take
        )
