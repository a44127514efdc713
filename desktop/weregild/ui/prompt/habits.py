"""Keys that only round off the dice just typed: a last Space or Enter, or more of the number."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from weregild.core.asking.questions import Answer
from weregild.core.errors import Refusal
from weregild.service.campaign import Outcome
from weregild.ui.prompt.last_number import LastNumber
from weregild.ui.session import Session
from weregild.ui.widgets.basics import ENTER

# For how many seconds after a roll's last face a key is habit, and not an answer.
HABIT_SECONDS = 1.0
# A Space is also how the next dice are rolled, so it must be sooner than a result can be read.
_BREATH, _BREATH_IF_SPACED, _BREATH_AMONG_MANY = 0.35, 0.7, 2.0


def has_shift(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class Habits:
    def __init__(
        self,
        session: Session,
        encounter: Callable[[], str],
        send: Callable[[Callable[[], Outcome]], None],
    ) -> None:
        self._session, self._encounter, self._send = session, encounter, send
        # Whether the last digit was typed with Shift, which may then still be held for a Space.
        self.shifted = False

    def face_completed(self, *, among_many: bool, spaced: bool, more: bool) -> None:
        """A field has moved on by itself. `more` is whether its roll has further faces."""
        breath = _BREATH_AMONG_MANY if among_many else _BREATH_IF_SPACED if spaced else _BREATH
        self._session.die_completed_at = monotonic()
        # Between the faces of one roll, a Space is a separator however late it comes.
        self._session.breath = breath * (not more)

    def face_ended_by_space(self) -> None:
        if last := self._session.last_number:
            last.typed += " "
        self._session.die_completed_at, self._session.breath = monotonic(), 0

    def takes(self, event: QKeyEvent, *, asking: bool) -> bool:
        """Whether the key only rounds off the dice that were just typed."""
        session = self._session
        since = monotonic() - session.die_completed_at
        if self._takes_further(event, since):
            return True
        if self.is_separator(event) and since < session.breath:
            session.breath = 0
            return True
        # A digit too many would be a stance on the board, and a length of time on Party.
        digit = event.text().isdigit() and not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if digit and since < _BREATH and not asking:
            session.die_completed_at = monotonic()
            session.noticed.emit("The roll already had all its dice. Backspace reopens it.", True)
            return True
        session.die_completed_at = 0
        return event.key() in ENTER and since < HABIT_SECONDS

    def _takes_further(self, event: QKeyEvent, since: float) -> bool:
        """Whether the key is more of the number that the last field took as whole."""
        session, character = self._session, event.text()
        last, session.last_number = session.last_number, None
        if last and last.typed.split()[1:] and event.key() in ENTER:
            character = " "
        if not (last and last.goes_on_with(character)):
            return False
        begun = len(last.typed.split()) > 1 or not last.answered
        if not (begun or since < (_BREATH_IF_SPACED if last.dice else _BREATH)):
            return False
        last.typed += character
        try:
            if (number := last.whole()) is None:
                session.last_number = last
            else:
                self._answer_again(last, number)
        except Refusal as refusal:
            session.noticed.emit(f"{refusal}{' Backspace reopens it.' * last.answered}", True)
        session.die_completed_at, session.breath = monotonic(), _BREATH * (not session.last_number)
        return True

    def _answer_again(self, last: LastNumber, number: int) -> None:
        campaign, where = self._session.campaign, self._encounter()

        def answer() -> Outcome:
            if last.answered:
                campaign.back(where)
            outcome = campaign.answer(where, last.question.key, Answer((number,), last.roll.dice))
            faces = ", ".join(last.typed.split())
            return replace(outcome, notice=f"Dice {faces}: {number} in all." * bool(last.dice))

        self._send(answer)

    def is_separator(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Space and (self.shifted or not has_shift(event))
