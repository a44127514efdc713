"""The experience ticks for a hero's weapons, and for POW."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout

from weregild.games.brp.rules.character import BrpCharacter
from weregild.games.brp.rules.downtime.experience import POW_TICK
from weregild.games.brp.rules.records import Tick
from weregild.games.brp.ui.skills import set_tick
from weregild.ui.sheets.editor import SheetEditor
from weregild.ui.widgets.basics import Card, clear, heading, row, tab_in_reading_order

_ACROSS = 5


class WeaponTicks(Card):
    def __init__(self, editor: SheetEditor) -> None:
        super().__init__()
        self._editor = editor
        self.boxes: dict[Tick, QCheckBox] = {}
        self._places = QGridLayout()
        self._places.setSpacing(2)
        self.setLayout(row(7, heading("Ticks"), self._places, None, margin=5))

    def show_character(self, character: BrpCharacter) -> None:
        ticks, hero = character.state.ticks, character.sheet.kind == "hero"
        offered = [
            Tick(kind, weapon.name)
            for weapon in character.weapons * hero
            for kind in ("attack", "parry")
            if kind == "attack" or weapon.parry is not None
        ]
        offered += [POW_TICK] * (hero and (POW_TICK in ticks or bool(character.spell_skills)))
        if offered != list(self.boxes):
            clear(self._places)
            self.boxes = {tick: QCheckBox(str(tick).replace("&", "&&")) for tick in offered}
            for number, (tick, box) in enumerate(self.boxes.items()):
                box.clicked.connect(partial(self._flip, tick, box))
                self._places.addWidget(box, *divmod(number, _ACROSS))
            tab_in_reading_order(self._editor)
        for tick, box in self.boxes.items():
            box.setChecked(tick in ticks)
        self.setVisible(hero)

    def _flip(self, tick: Tick, box: QCheckBox, *_: object) -> None:
        editor = self._editor
        editor.complaint.attempt(lambda: set_tick(editor, tick.kind, tick.name, box.isChecked()))
