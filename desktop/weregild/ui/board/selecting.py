"""Selecting one character or several, with the keys or the mouse."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from weregild.core.state.character import Character
from weregild.ui.keyboard import chord
from weregild.ui.session import Session
from weregild.ui.widgets.basics import ENTER

_Mod = Qt.KeyboardModifier
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
KEYS = (
    ("↑ ↓", "Select a combatant; with Shift, several"),
    ("+", "Select several by their keys, or Ctrl+click"),
    ("Ctrl+A", "Select the whole side, then everyone"),
)


class Selecting:
    def __init__(self, session: Session, shown: Callable[[], Sequence[Character]]) -> None:
        """`shown` gives the characters in the order that the arrow keys go through them."""
        self._session, self._shown = session, shown
        # After +, those whose keys have been pressed so far.
        self.picked: list[str] | None = None

    def press(self, event: QKeyEvent) -> bool:
        """Says whether it had a use for the key."""
        session, key = self._session, Qt.Key(event.key())
        if not session.selected:
            return False
        if self.picked is not None:
            self._pick(event)
        elif event.text() == "+":
            self.picked = list(session.selection) if session.others else []
            session.changed.emit()
        elif chord(event) == "Ctrl+A":
            self._all()
        elif key in _STEPS and not event.modifiers() & _Mod.AltModifier:
            self._step(_STEPS[key], extend=bool(event.modifiers() & _Mod.ShiftModifier))
        elif key == Qt.Key.Key_Escape and session.others:
            session.select(session.selected)
        else:
            return False
        return True

    def click(self, who: str, modifiers: Qt.KeyboardModifier) -> bool:
        """Takes a click that is one of several."""
        session = self._session
        if self.picked is not None:
            self._toggle_picked(who)
        elif modifiers & _Mod.ControlModifier:
            session.select(*_toggled(session.selection, who) or [who])
        elif modifiers & _Mod.ShiftModifier and session.selected:
            order = self._order()
            ends = sorted((order.index(session.selected), order.index(who)))
            session.select(who, *order[ends[0] : ends[1] + 1], *session.selection)
        else:
            return False
        return True

    def stop_picking(self, *, keep: bool = True) -> None:
        self.picked = None
        if not keep:
            self._session.select(self._session.selected)
        self._session.changed.emit()

    def _order(self) -> list[str]:
        return [character.id for character in self._shown()]

    def _pick(self, event: QKeyEvent) -> None:
        letter, session = event.text().upper(), self._session
        keys = session.campaign.scene(session.where).keys()
        if event.key() in ENTER or letter == "+":
            self.stop_picking()
        elif event.key() == Qt.Key.Key_Escape:
            self.stop_picking(keep=False)
        elif letter and (found := [f for f in self._shown() if keys.get(f.id) == letter]):
            self._toggle_picked(found[0].id)
        elif letter.isalnum():
            self._session.noticed.emit(f"Nobody has the key {letter}. Enter ends selecting.", True)

    def _toggle_picked(self, who: str) -> None:
        self.picked = _toggled(self.picked or (), who)
        self._session.select(*self.picked or [who])
        self._session.changed.emit()

    def _step(self, step: int, *, extend: bool) -> None:
        session, order = self._session, self._order()
        if session.selected not in order:
            return
        place = order.index(session.selected) + step
        if not extend:
            session.select(order[place % len(order)])
        elif 0 <= place < len(order):
            # Going back over the last one lets it go.
            kept = session.others if order[place] in session.others else session.selection
            session.select(order[place], *kept)

    def _all(self) -> None:
        """Those who are still there to be fought or helped."""
        session = self._session
        shown = {f.id: f for f in self._shown() if f.present or f.id == session.selected}
        if session.selected in shown:
            side = shown[session.selected].fight.side
            own = [who for who, f in shown.items() if f.fight.side == side]
            session.select(session.selected, *(shown if {*own} <= {*session.selection} else own))


def _toggled(selection: Sequence[str], who: str) -> list[str]:
    return [other for other in selection if other != who] if who in selection else [who, *selection]
