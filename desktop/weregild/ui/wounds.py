"""What every game's wound dialog does: show a character, and any open question about a wound."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from weregild.core.command import Command
from weregild.core.scene import Scene
from weregild.ui.board.prompt import Prompt
from weregild.ui.session import Session
from weregild.ui.widgets.overlay import Overlay, open_overlay


class WoundDialog(Overlay):
    # Takes the keys while no question is open.
    entry: QWidget

    def __init__(self, session: Session, who: str) -> None:
        super().__init__(session.host, "Wounds", 1100)
        self.session, self.who = session, who
        self.encounter = where = session.whereabouts(who)
        self.prompt = Prompt(session, lambda: where, narrow=True)
        self.prompt.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # One that opened for a question closes when the question is settled.
        self._passing = self._was_asking = self.asking
        session.changed.connect(self._changed)

    @property
    def asking(self) -> bool:
        run = self.session.campaign.pending(self.encounter)
        return run is not None and run.questions[0].wounded == self.who

    @property
    def saved(self) -> Scene[Any]:
        return Scene(self.session.campaign.world, self.encounter)

    def do(self, command: Command) -> bool:
        return self.session.do(command, self.encounter) is not None

    def refresh(self) -> None:
        raise NotImplementedError

    def _changed(self) -> None:
        if not self.isVisible():
            return
        world = self.session.campaign.world
        gone = not world.has_sheet(self.who) or (
            self.encounter and not world.has_encounter(self.encounter)
        )
        if gone or (self._passing and not self.asking):
            self.dismiss()
            return
        self.refresh()
        lost = not self.isAncestorOf(self.window().focusWidget() or self._host)
        if (lost or self.asking != self._was_asking) and open_overlay(self.session.host) is self:
            (self.prompt if self.asking else self.entry).setFocus()
        self._was_asking = self.asking

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.asking and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Esc leaves the question open on the board: abandoning a whole attack is too much for it.
        leaving = (
            event.key() == Qt.Key.Key_Escape and self._passing and not self.prompt.answering.ruling
        )
        if leaving or not (self.asking and self.prompt.press(event)):
            super().keyPressEvent(event)
