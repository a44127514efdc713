"""The sheet editor, which shows a hero's parts or an adversary's."""

from collections.abc import Sequence

from weregild.games.tor.fighter import TorFighter
from weregild.ui.games.tor.adversary import AdversaryParts
from weregild.ui.games.tor.hero import HeroParts
from weregild.ui.pages.editor import SheetEditor
from weregild.ui.session import Session
from weregild.ui.widgets.basics import Button


class TorEditor(SheetEditor):
    def __init__(self, session: Session, buttons: Sequence[Button]) -> None:
        super().__init__(session, buttons)
        self.hero, self.adversary = HeroParts(self), AdversaryParts(self)
        self.lay_out((self.hero.top, self.adversary.top), {**self.hero.tabs, **self.adversary.tabs})

    def show_fighter(self, fighter: TorFighter) -> None:
        shown = self.hero if fighter.is_hero else self.adversary
        for parts in (self.hero, self.adversary):
            parts.top.setVisible(parts is shown)
        self.offer_tabs(list(shown.tabs))
        shown.show_fighter(fighter)
