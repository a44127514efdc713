"""What a character has left of each thing that runs out."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from weregild.core.commands.using import SetPool
from weregild.core.state.character import Character
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.traits.pools import Supply, pools_of
from weregild.core.validation import checked
from weregild.reports.pieces import brief
from weregild.ui.session import Session
from weregild.ui.sheets.money import counted
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import (
    Card,
    Label,
    clear,
    heading,
    holder,
    row,
    tab_in_reading_order,
)
from weregild.ui.widgets.fields import Complaint, LineField
from weregild.ui.widgets.unfinished import kept

_ACROSS = 3


class PoolsCard(Card):
    def __init__(self, session: Session, complaint: Complaint, sheet: QWidget) -> None:
        super().__init__()
        self._session, self._complaint, self._sheet = session, complaint, sheet
        self._who = ""
        self._supplies: dict[str, Supply] = {}
        self.fields: dict[str, LineField] = {}
        self._limits: dict[str, Label] = {}
        self._places = QGridLayout()
        self._places.setHorizontalSpacing(24)
        self.setLayout(row(6, self._places, None, margin=5))

    def show_character(self, character: Character) -> None:
        supplies = {supply.key: supply for supply in pools_of(character)}
        if [s[:2] for s in supplies.values()] != [s[:2] for s in self._supplies.values()]:
            self._lay_out(list(supplies.values()))
        self._who, self._supplies = character.id, supplies
        for key, supply in supplies.items():
            typed = kept(self._session.host, f"pool/{character.id}/{key}")
            self.fields[key].show_value(str(supply.left), typed)
            self._limits[key].setText("left" if supply.is_item else f"of {supply.most}")
        self.setVisible(bool(supplies))

    def _lay_out(self, supplies: list[Supply]) -> None:
        clear(self._places)
        self.fields, self._limits = {}, {}
        for number, supply in enumerate(supplies):
            field = LineField(supply.name, partial(self._save, supply.key), self._complaint)
            field.setFixedWidth(sized(52))
            field.setToolTip("+5 adds to it, and -3 takes from it")
            self.fields[supply.key], self._limits[supply.key] = field, Label("", "muted")
            name = brief(supply.name, 22 if len(supplies) >= _ACROSS else 28)
            parts = (heading(name), field, self._limits[supply.key])
            line, place = divmod(number, _ACROSS)
            self._places.addWidget(holder(row(*parts, None, gap=6)), line, place)
        if supplies:
            tab_in_reading_order(self._sheet)

    def _save(self, key: str, text: str) -> None:
        supply = self._supplies[key]
        fields = {"who": self._who, "pool": key, "left": counted(supply.name, text, supply.left)}
        self._session.submit(checked(SetPool, fields), NO_ENCOUNTER)
