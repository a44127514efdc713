"""The sheet editor, which shows a hero's parts or an adversary's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout

from weregild.core.numbers import minus
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.treasure import living
from weregild.games.tor.ui.adversary import AdversaryParts
from weregild.games.tor.ui.hero import HeroParts
from weregild.ui.session import Session
from weregild.ui.sheets.editor import SheetEditor, as_aside
from weregild.ui.widgets.basics import Button, Label, heading, row


class TorEditor(SheetEditor):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__(session, buttons)
        self.hero, self.adversary = HeroParts(self), AdversaryParts(self)
        self.lay_out((self.hero.top, self.adversary.top), {**self.hero.tabs, **self.adversary.tabs})

    def purse(self) -> QHBoxLayout:
        home = as_aside(self.sum_field("Treasure at home", ("money",), quiet=True), 5, 16)
        self._treasure, self.living = heading(""), Label("", "muted")
        self.living.setToolTip("The Standard of Living follows from all the Treasure owned")
        return row(self._treasure, home, self.living, gap=4)

    def show_character(self, character: TorCharacter) -> None:
        shown = self.hero if character.is_hero else self.adversary
        for parts in (self.hero, self.adversary):
            parts.top.setVisible(parts is shown)
        self.offer_tabs(list(shown.tabs))
        shown.show_character(character)
        self._treasure.setText(f"Treasure{' at home' * character.is_hero}".upper())
        owned = character.coins
        self.living.setText(f"{minus(owned)} in all: {living(character.rules, owned).name}")
        self.living.setVisible(character.is_hero)
