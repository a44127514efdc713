"""The sheet's spells, with the chance of casting each."""

from PySide6.QtWidgets import QWidget

from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.magic.casting import USES
from weregild.games.brp.rules.magic.oddities import SPELL
from weregild.games.brp.rules.records import Skill, Tick
from weregild.games.brp.ui.skills import TICK, chance_cell, set_tick
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Card, Label, column, row
from weregild.ui.widgets.grid import Column, Grid, cell

_COLUMNS = (Column("To cast", "name", "fixed"), Column("%", "chance", "number", 7), TICK)


class SpellsTab(QWidget):
    def __init__(self, editor: SheetEditor) -> None:
        super().__init__()
        self._editor = editor
        self._skills: list[tuple[str, Skill]] = []
        complaint = editor.new_complaint()
        self.known = editor.trait_list("spell", kinds=(SPELL,))
        self.chances = Grid("Chances to cast", _COLUMNS, complaint, self._edit, None)
        self.known.added.connect(self._go_to_chance)
        self._hint = Label("", "muted", 0.85, wrap=True)
        self._card = Card(column(self.chances, complaint, self._hint, None, gap=2, margin=6))
        self._card.setFixedWidth(sized(215))
        self.setLayout(column(row(self.known, self._card), None))

    def show_character(self, character: BrpCharacter) -> None:
        self._skills = list(character.spell_skills.items())
        own, ticks = character.sheet.skills, character.state.ticks
        self.chances.show_rows(
            [
                (
                    cell(name),
                    chance_cell(skill.chance, character.skill_chance(name), own=name in own),
                    cell(Tick("skill", name) in ticks),
                )
                for name, skill in self._skills
            ]
        )
        self.chances.setColumnHidden(2, character.sheet.kind != "hero")
        most = USES.highest_level(character)
        self._hint.setText(f"A spell starts at INT. Highest level, and most in memory: {most}.")
        self._card.setVisible(bool(self._skills))

    def _go_to_chance(self, spell: str) -> None:
        names = [name for name, _ in self._skills]
        if spell in names:
            self.chances.go_to(names.index(spell), "chance")

    def _edit(self, number: int, field: str, value: int | None) -> None:
        name, skill = self._skills[number]
        if field == TICK.field:
            set_tick(self._editor, "skill", name, bool(value))
        elif value is not None:
            self._editor.set(("skills", name), {**skill.model_dump(), "chance": value})
