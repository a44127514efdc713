"""A hero's parts of the sheet editor."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from weregild.core.episodes.party import party_rules
from weregild.core.numbers import Number
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span
from weregild.games.tor.paper.card_text import parry_in_all
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.commands.sheets import TakeTreasureHome
from weregild.games.tor.rules.downtime.owed import next_flaw
from weregild.games.tor.rules.figures import Typed
from weregild.games.tor.rules.records import PROFICIENCIES, SKILLS, Hero
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.ui import experience
from weregild.games.tor.ui.owed import OwedMarks
from weregild.games.tor.ui.tally_field import tally_field
from weregild.games.tor.ui.war_gear import WarGear
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.sheets.layout import Abreast, SheetGrid, captioned, tile
from weregild.ui.theme import sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, holder, row
from weregild.ui.widgets.fields import LineField
from weregild.ui.widgets.grid import Cell, Column, Grid, cell

_NOTE = Column("Note", "note")
_USEFUL = Column("Useful for (a Skill)", "skill", "text", 20)
_WORDS = ("features", "flaws", "focus")
_TRAITS = {
    "features": "Distinctive Features",
    "flaws": "Flaws",
    "focus": "Fellowship Focus (a hero’s name)",
    "mount_vigour": "Mount’s Vigour",
    "artefacts": "Magical artefacts carried",
    "skill_points": "Skill points",
    "adventure_points": "Adventure points",
    "age": "Age",
    "heir": "Heir’s points",
}


def _pips(rank: int) -> Cell:
    return cell(rank, Span(f"  {'●' * rank}", "warn"), Span("○" * (6 - rank), "muted"))


class HeroParts:
    def __init__(self, editor: SheetEditor) -> None:
        self._editor = editor
        self._rules = Rulebook.of(editor.session.campaign.world)
        self.fields: dict[str, LineField] = {}
        self.under: dict[str, Label] = {}
        tiles = [
            tile(name, self._line(name, quiet=True), self._reason(name))
            for name in (*SKILLS, "valour", "wisdom")
        ]
        for card in tiles:
            card.setMaximumWidth(paint.width_of("0") * 16)
            card.setMinimumWidth(paint.width_of("0") * 12)
        scores = row(*tiles)
        self._culture = Button("", self._pick_culture)
        self._calling = Button("", self._pick_calling)
        folk = column(None, self._culture, self._calling, None, gap=5, margin=9)
        scores.addWidget(Card(folk), 1)
        self.owed = OwedMarks(editor.session, self._culture)
        self.top = holder(column(self.owed, scores, self._tallies()))
        self.war_gear = WarGear(editor)
        self.tabs: dict[str, QWidget] = {
            "Skills": self._skills(),
            "War gear": self.war_gear,
            "Virtues and traits": self._traits(),
        }

    def _line(self, field: str, *, number: bool = True, quiet: bool = False) -> LineField:
        name = _TRAITS.get(field, field.replace("_", " ").capitalize())
        self.fields[field] = self._editor.line(name, ("hero", field), number=number, quiet=quiet)
        return self.fields[field]

    def _reason(self, name: str) -> Label:
        self.under[name] = Label("", "muted", 0.85)
        return self.under[name]

    def _tallies(self) -> Card:
        editor = self._editor
        self.fields |= {
            "endurance": tally_field(editor, "Endurance", "endurance"),
            "hope": tally_field(editor, "Hope", "points"),
            "shadow": tally_field(editor, "Shadow", "shadow"),
            "scars": tally_field(editor, "Scars", "scars"),
            "fatigue": tally_field(editor, "Fatigue", "fatigue"),
        }
        for name in ("max_endurance", "max_hope", "parry"):
            self._line(name).setToolTip(
                "Leave blank to work it out from culture and Virtues. "
                "A typed figure has the book’s six Virtues in it, and any that were imported with "
                "it. Other traits add to it"
            )
        self.fields["treasure"] = editor.sum_field("Treasure carried", ("hero", "treasure"))
        self._home = Button("Take it home", self._take_home, look="link", scale=0.85)
        self._home.setToolTip(
            "Moves it to the Treasure at home, where a pack animal’s 10 belong too"
        )
        self._home.setProperty("aside", True)
        self.load = Label("", "strong", 1.1, bold=True)

        def boxes(*names: str) -> QLayout:
            for name in names:
                self.fields[name].setFixedWidth(sized(46))
            between = (Label("of", "muted"), self.fields[names[1]]) if names[1:] else ()
            return row(self.fields[names[0]], *between, None, gap=5)

        def group(reason: str, *parts: tuple[str, QWidget | QLayout]) -> QLayout:
            top = row(*(captioned(name, part) for name, part in parts), None, gap=10)
            return column(top, self._reason(reason), gap=2)

        groups = (
            group("endurance", ("Endurance", boxes("endurance", "max_endurance"))),
            group(
                "load",
                ("Load", self.load),
                ("Treasure carried", row(boxes("treasure"), self._home, None, gap=0)),
                ("Fatigue", boxes("fatigue")),
            ),
            group("hope", ("Hope", boxes("hope", "max_hope"))),
            group("shadow", ("Shadow", boxes("shadow")), ("Scars", boxes("scars"))),
            group("parry", ("Parry", boxes("parry"))),
        )
        return Card(row(*groups, gap=18, margin=11))

    def _skills(self) -> Card:
        editor = self._editor
        complaint = editor.new_complaint()

        def ranks(title: str, names: Sequence[str], field: str, *more: Column) -> Grid:
            def edit(number: int, part: str, value: int | None) -> None:
                if part == "rank":
                    editor.set(("hero", field, names[number]), value or 0)
                else:
                    marked = set(self._hero.favoured) ^ {names[number]}
                    editor.set(("hero", "favoured"), [*sorted(marked)])

            columns = (Column(title, "name", "fixed"), Column("Rank", "rank", "number", 12), *more)
            grid = SheetGrid(title, columns, complaint, edit, lambda row: edit(row, "rank", 0))
            # Without room for every name and pip, the lists go two above two.
            fixed = sum(map(grid.columnWidth, range(1, len(columns))))
            grid.setMinimumWidth(fixed + max(map(paint.width_of, names)) + 9)
            return grid

        favoured = Column("Fav.", "favoured", "tick", 3)
        self.skills = {
            name: ranks(name.capitalize(), skills, "skills", favoured)
            for name, skills in SKILLS.items()
        }
        self.proficiencies = ranks("Combat", PROFICIENCIES, "proficiencies")
        grids = [column(grid, None) for grid in (*self.skills.values(), self.proficiencies)]
        lists = Abreast(holder(row(*grids[:2], gap=12)), holder(row(*grids[2:], gap=12)), gap=12)
        hint = Label("Enter goes down the list. Fav. marks a Favoured Skill.", "muted", 0.85)
        self.points = Label("", "strong")
        growing = row(
            self.points,
            Button(
                "Spend points…", lambda: experience.spend(editor.session, editor.who), look="link"
            ),
            Button(
                "Award points…", lambda: experience.award(editor.session, editor.who), look="link"
            ),
            None,
            hint,
        )
        return Card(column(lists, complaint, growing, None, margin=10))

    def _traits(self) -> QWidget:
        editor = self._editor

        self.virtues = editor.trait_list("Virtue", first="virtue")
        self._inborn = Label("", "muted", 0.9, wrap=True)
        self._inborn.setIndent(7)
        _, gear = editor.grid(
            "Travelling gear",
            ("hero", "gear"),
            (Column("Travelling gear", "name", "text", 26), _USEFUL, _NOTE),
            ("Add gear", partial(editor.add_blank, name="New gear")),
        )
        traits = QGridLayout()
        traits.setContentsMargins(12, 12, 12, 12)
        traits.setSpacing(10)
        lines = [
            captioned(name, self._line(field, number=field not in _WORDS))
            for field, name in _TRAITS.items()
        ]
        self.path = Label("", "muted")
        lines.insert(2, captioned("Shadow Path", self.path))
        lines.insert(4, captioned("Mount’s name", editor.line("Mount’s name", ("mount",))))
        for number, line in enumerate(lines):
            traits.addLayout(line, *divmod(number, 3))
            traits.setColumnStretch(number % 3, 1)
        return holder(column(self.virtues, self._inborn, Card(traits), gear, None))

    @property
    def _hero(self) -> Hero:
        character = self._editor.character
        assert isinstance(character, TorCharacter)
        return character.hero

    def _take_home(self) -> None:
        self._culture.setFocus()
        self._editor.session.do(TakeTreasureHome(who=self._editor.who), NO_ENCOUNTER)

    def _pick_culture(self) -> None:
        editor = self._editor
        known = {
            c.name: f"Endurance +{c.endurance} · Hope +{c.hope} · Parry +{c.parry}"
            for c in self._rules.cultures.rows
        }
        editor.pick("A culture, or any name", known, partial(editor.set, ("hero", "culture")))

    def _pick_calling(self) -> None:
        editor = self._editor
        known = {c.name: f"{c.feature} · {c.path}" for c in self._rules.callings.rows}
        editor.pick("A calling, or any name", known, partial(editor.set, ("hero", "calling")))

    def show_character(self, character: TorCharacter) -> None:
        its, hero = character.figures_now, character.hero
        self.war_gear.show_character(character)
        self.owed.show_character(character)
        self._home.setVisible(bool(hero.treasure))
        calling, flaw = self._rules.callings.named(hero.calling), next_flaw(self._rules, hero)
        self.path.setText(
            f"{calling.path}{f': next, {flaw}' * bool(flaw)}"
            if calling
            else "It follows the calling"
        )
        inborn = character.described[: len(its.culture.traits)]
        self._inborn.setText("\n".join(f"{name} ({hero.culture}). {does}" for name, does in inborn))
        self._inborn.setVisible(bool(inborn))
        self._culture.dress(f"{hero.culture or 'Pick a culture'}…")
        self._calling.dress(f"{hero.calling or 'Pick a calling'}…")
        self.points.setText(party_rules(self._editor.session.game).earned(character)[0].text)
        for score, skills in SKILLS.items():
            number = its.target_number(score)
            self.under[score].setText(f"TN {number.value}")
            self.under[score].setToolTip(paint.tooltip(str(number)))
            self.skills[score].show_rows(
                [(cell(s), _pips(hero.skills.get(s, 0)), cell(s in hero.favoured)) for s in skills]
            )
        self.proficiencies.show_rows(
            [(cell(name), _pips(hero.proficiencies.get(name, 0))) for name in PROFICIENCIES]
        )
        for name, attribute in (("valour", "Heart"), ("wisdom", "Wits")):
            self.under[name].setText(
                f"{attribute} TN{', Favoured' * its.favours(name.capitalize())}"
            )
        totals: tuple[tuple[Typed, str, Number], ...] = (
            ("max_endurance", "endurance", its.max_endurance),
            ("max_hope", "hope", its.max_hope),
            ("parry", "parry", its.bare_parry),
        )
        for field, name, total in totals:
            self.fields[field].setPlaceholderText(str(total.value))
            self.under[name].setText(total.explain())
        if in_all := parry_in_all(character):
            self.under["parry"].setText(f"{self.under['parry'].text()}; {in_all}")
        self.load.setText(str(character.burden.value))
        self.load.setToolTip(paint.tooltip(str(character.burden)))
        for name, state, holds, level in (
            ("load", "Weary", character.weary, f"Endurance {character.burden.value}"),
            ("shadow", "Miserable", character.miserable, f"Hope {character.shadow}"),
        ):
            self.under[name].setText(
                f"{state} now (limit: {level})" if holds else f"{state} at {level}"
            )
            self.under[name].set_tone("warn" if holds else "muted")
