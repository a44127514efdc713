"""Turns key presses into answers to the open question."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from weregild.core.asking.play import Setting
from weregild.core.asking.questions import Answer, Choice, Faces, Option, Question, Roll, Slot
from weregild.core.errors import Refusal
from weregild.service.campaign import Outcome, Run
from weregild.ui.keyboard import chord
from weregild.ui.prompt.habits import Habits, has_shift
from weregild.ui.prompt.keymap import option_keys, setting_keys
from weregild.ui.prompt.last_number import LastNumber
from weregild.ui.session import Session
from weregild.ui.widgets.basics import ENTER
from weregild.ui.widgets.unfinished import Kept, kept

# The key of the question of whom an action is aimed at.
TARGET = "gm/target/1"
_ANY_NUMBER = Slot("A ruling", 0, 999, waits_for_enter=True)
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_MOVES = (*_STEPS, *_TABS)
_OWN_TO_THE_DIE = (*ENTER, Qt.Key.Key_Space, Qt.Key.Key_Backspace, Qt.Key.Key_Escape)


def numbered_key(number: int) -> str:
    """The key that a setting has on every layout, by its place beside the roll."""
    return f"Alt+{number % 10}"


class Answering:
    """What has been typed towards an answer. Only whole answers reach the campaign."""

    def __init__(self, session: Session, encounter: Callable[[], str]) -> None:
        self._session, self._campaign, self._encounter = session, session.campaign, encounter
        self._asked: tuple[str, str, str, Faces] | None = None
        self._habits = Habits(session, encounter, self._send)
        self._reset()

    def _reset(self) -> None:
        self.text = self.complaint = ""
        self.faces: Faces = ()
        self.ruling = self._spaced = False
        # Whether a face has been typed for this question, as against kept from before.
        self.typing = False
        self._pointed: str | None = None
        self._insisted: str | None = None

    @property
    def run(self) -> Run | None:
        return self._campaign.pending(self._encounter())

    @property
    def question(self) -> Question | None:
        """The one being answered; what was typed for any other is dropped."""
        run = self.run
        if run is None:
            self._asked = None
            return None
        for question in run.questions:
            if self._identity(run, question) == self._asked:
                return question
        reopened = run.draft.script.reopened[-1:]
        question = next((q for q in run.questions if q.key in reopened), run.questions[0])
        asked, faces, typing = self._asked, self.faces, self.typing
        self.turn_to(question)
        same_roll = asked and asked[:2] == (run.draft.script.stem, question.key)
        if asked and same_roll and typing and isinstance(question.ask, Roll):
            # A setting has changed the pool in the middle of typing it.
            self.faces = question.ask.carried_over(asked[2], faces)
            self.typing = bool(self.faces)
        return question

    def _identity(self, run: Run, question: Question) -> tuple[str, str, str, Faces]:
        dice = question.ask.dice if isinstance(question.ask, Roll) else ""
        return run.draft.script.stem, question.key, dice, question.begun

    def turn_to(self, question: Question) -> None:
        assert self.run
        self._asked = self._identity(self.run, question)
        self._reset()
        self.faces = question.faces_in_hand(self.run.draft.script.answers)
        match self._kept.get():
            case (asked, text, ruling, *faces) if asked == repr(self._asked):
                self.text, self.ruling = text, bool(ruling)
                self.faces, self.typing = tuple(map(int, faces)), bool(faces)

    @property
    def _kept(self) -> Kept:
        return kept(self._session.host, f"die/{self._encounter()}")

    def keep(self) -> None:
        """Keeps a roll that is half typed, for whichever prompt shows its question next."""
        if self.text or self.typing:
            ruling = "ruling" * self.ruling
            self._kept.put(repr(self._asked), self.text, ruling, *map(str, self.faces))
        else:
            self._kept.forget()

    def point_at(self, question: Question) -> None:
        """Goes to another of the rolls that are waiting, and loses no 1 on the way."""
        self.settle_one("")
        if self.run and question in self.run.questions:
            self.turn_to(question)

    def slot(self, roll: Roll[object]) -> Slot | None:
        if self.ruling:
            return _ANY_NUMBER if roll.target or roll.takes_any_total else None
        return roll.next_slot(self.faces)

    def options(self, question: Question) -> list[Option[object]]:
        if isinstance(question.ask, Roll):
            return list(question.ask.rulings()) if self.ruling else []
        return [option for option in question.ask.options if self.ruling or not option.forbidden]

    def keys(self, question: Question) -> dict[str, str]:
        assert self.run
        return option_keys(self.run.table, question)

    def keyed(self, settings: Sequence[Setting]) -> list[tuple[Setting, list[str]]]:
        return list(zip(settings, setting_keys(self._session.scene, settings), strict=True))

    def _with_key(
        self, question: Question, options: Sequence[Option[object]], key: str
    ) -> Option[object] | None:
        keys = self.keys(question)
        return next((option for option in options if keys[option.id] == key), None)

    def pointed(self, question: Question) -> Option[object] | None:
        """The option that Enter would take."""
        options = {option.id: option for option in self.options(question)}
        wanted = [self._pointed, question.earlier.option if question.earlier else None]
        if isinstance(question.ask, Choice):
            wanted += [question.ask.default, *options]
        return next((options[name] for name in wanted if name in options), None)

    def supposed(self, question: Question) -> Answer:
        """What the odds should take as given: the marked option, or the dice so far."""
        if pointed := self.pointed(question):
            return Answer(option=pointed.id)
        slot = self.slot(question.ask) if isinstance(question.ask, Roll) else None
        # A first digit says little of a die, but an amount is all that has been typed.
        whole = slot and slot.waits_for_enter and self.text and not self.ruling
        return Answer((int(self.text),) if whole else self.faces)

    def takes(self, letter: str) -> bool:
        """Whether the open question has a use for this letter."""
        run, question = self.run, self.question
        if not (run and question):
            return False
        if isinstance(question.ask, Choice):
            return letter in self.keys(question).values()
        return len(run.questions) > 1 and letter in run.table.keys().values()

    def can_rule(self, question: Question) -> bool:
        ask = question.ask
        if isinstance(ask, Choice):
            return any(option.forbidden for option in ask.options)
        return bool(ask.rulings() or ask.target or ask.takes_any_total)

    def is_habit(self, event: QKeyEvent) -> bool:
        return self._habits.takes(event, asking=self.question is not None)

    def settle_one(self, character: str) -> bool:
        """Takes a 1 that was waiting for a 0 as the whole face, if this character shows it is."""
        question = self.question
        if not (question and isinstance(question.ask, Roll)):
            return False
        slot = self.slot(question.ask)
        if not (slot and slot.stops_at_one(self.text, character)):
            return False
        self._finish_slot(question.ask)
        return True

    def ends_one(self, event: QKeyEvent) -> bool:
        """As `settle_one`, for a key that then has its own work to do."""
        if event.key() in _OWN_TO_THE_DIE or not (event.text() or event.key() in _MOVES):
            return False
        return not self._setting_for(event, self.settings) and self.settle_one(event.text())

    @property
    def settings(self) -> Sequence[Setting]:
        """Those beside the question that is being answered."""
        run, question = self.run, self.question
        every = run.table.settings.values() if run else ()
        return [setting for setting in every if question and setting.whose in ("", question.who)]

    def press(self, event: QKeyEvent) -> None:
        question, run = self.question, self.run
        assert question
        assert run
        key, character, shift = event.key(), event.text().upper(), has_shift(event)
        self.complaint = ""
        if self.turn_setting(event, self.settings):
            return
        if character.isdigit():
            self._habits.shifted = shift
        if key == Qt.Key.Key_Escape:
            self.escape()
        elif key == Qt.Key.Key_Backspace:
            self.back(automatic_too=shift)
        elif key == Qt.Key.Key_Home:
            self.retarget()
        elif character == "=":
            self.rule()
        elif key in _MOVES:
            self._move(run, question, _STEPS.get(Qt.Key(key), -1 if shift else 1))
        elif key in ENTER:
            self._enter(question)
        elif (self.text or self.typing) and self._habits.is_separator(event):
            self._separate(question)
        elif key == Qt.Key.Key_Space and isinstance(question.ask, Roll):
            self.roll_for_me(everyone=shift)
        elif character and isinstance(question.ask, Roll):
            self.type(character)
        elif character and isinstance(question.ask, Choice):
            self._letter(question, question.ask, character, event)

    def _setting_for(
        self, event: QKeyEvent, settings: Sequence[Setting]
    ) -> tuple[Setting, int] | None:
        named = "Tab" if event.key() in _TABS else event.text().upper()
        for number, (setting, keys) in enumerate(self.keyed(settings), 1):
            if chord(event) == numbered_key(number):
                return setting, 1
            if named in keys:
                back = named != keys[0] or event.key() == Qt.Key.Key_Backtab
                return setting, -1 if back else 1
        return None

    def turn_setting(self, event: QKeyEvent, settings: Sequence[Setting]) -> bool:
        """Takes the key if it is one of these settings', or is of the kind that they all have."""
        if found := self._setting_for(event, settings):
            self.cycle(*found)
        return bool(found) or (event.text().isdigit() and chord(event).startswith("Alt+"))

    def escape(self) -> None:
        if self.ruling:
            self._reset()
        else:
            self._send(lambda: self._campaign.abandon(self._encounter()))

    def back(self, *, automatic_too: bool = False) -> None:
        if self.text:
            self.text = self.text[:-1]
        elif self.faces:
            self.faces = self.faces[:-1]
            self.typing = bool(self.faces)
        elif self.ruling:
            self._reset()
        else:
            self._send(lambda: self._campaign.back(self._encounter(), automatic_too=automatic_too))

    def reopen(self, key: str) -> None:
        self._send(lambda: self._campaign.reopen(self._encounter(), key))

    def retarget(self) -> None:
        assert self.run
        if any(step.key == TARGET for step in self.run.table.steps):
            self.reopen(TARGET)

    def rule(self) -> None:
        ruling = not self.ruling
        self._reset()
        if self.question and self.can_rule(self.question):
            self.ruling = ruling
        else:
            self.complaint = "Nothing is held back here, so there is nothing to rule on."

    def may_roll(self, roll: Roll[object]) -> bool:
        """Whether the program can throw it and keep what has been typed of it."""
        keeps = roll.carried_over(roll.dice, self.faces) == self.faces or not self.typing
        return roll.throwable and keeps and not self.text

    def roll_for_me(self, *, everyone: bool = False) -> None:
        self.settle_one("")
        run, asked = self.run, self.question
        if not (run and asked and isinstance(asked.ask, Roll) and self.may_roll(asked.ask)):
            return
        begun = asked.ask.carried_over(asked.ask.dice, self.faces)
        for question in run.questions if everyone else (asked,):
            faces = begun if question is asked else ()
            self._send(partial(self._campaign.roll_for, self._encounter(), question.key, faces))

    def cycle(self, setting: Setting, step: int) -> None:
        ids = [option.id for option in setting.toggle.options]
        self.set(setting, ids[(ids.index(setting.chosen) + step) % len(ids)])

    def set(self, setting: Setting, option: str) -> None:
        answer = Answer(option=option)
        self._session.attempt(lambda: self._campaign.answer(self._encounter(), setting.key, answer))

    def choose(self, option: Option[object]) -> None:
        if option.forbidden and not self.ruling and self._insisted != option.id:
            self._insisted = option.id
            why = option.forbidden[0].upper() + option.forbidden[1:]
            self.complaint = f"{why}. Pick it again to insist; that is logged as a ruling."
        else:
            self._answer(Answer(option=option.id, ruled=self.ruling or bool(option.forbidden)))

    def _move(self, run: Run, question: Question, step: int) -> None:
        if options := self.options(question):
            pointed = self.pointed(question)
            place = options.index(pointed) + step if pointed else 0
            self._pointed = options[place % len(options)].id
        elif len(run.questions) > 1:
            self.turn_to(run.questions[(run.questions.index(question) + step) % len(run.questions)])

    def _enter(self, question: Question) -> None:
        if self.text and isinstance(question.ask, Roll):
            self._finish_slot(question.ask)
        elif pointed := self.pointed(question):
            self.choose(pointed)
        elif self.faces and isinstance(question.ask, Roll) and not self.slot(question.ask):
            # A setting has changed the roll, and the dice so far are now enough.
            self._answer(Answer(self.faces, question.ask.dice))
        elif question.earlier and not self.faces and not self.ruling:
            self._answer(question.earlier)
        elif isinstance(question.ask, Roll):
            offer = ", or press Space to have it rolled" * question.ask.throwable
            self.complaint = "Type the next die." if self.typing else f"Type the number{offer}."

    def _separate(self, question: Question) -> None:
        assert isinstance(question.ask, Roll)
        slot = self.slot(question.ask)
        self._spaced = True
        # Percentile dice are called one by one, as “4 5”, more often than a 04 is called as “4”.
        if self.text and slot and not (slot.waits_for_enter or (slot.wraps and slot.highest > 10)):
            self._finish_slot(question.ask)
            self._habits.face_ended_by_space()

    def type(self, character: str) -> None:
        run, question = self.run, self.question
        assert run
        assert question
        roll = question.ask
        assert isinstance(roll, Roll)
        slot = self.slot(roll)
        if slot and slot.accepts(character):
            self.text = (self.text + character if character.isdigit() else character)[:4]
            if slot.complete(self.text):
                spaced, many = self._spaced, len(run.questions) > 1
                self._finish_slot(roll)
                self._habits.face_completed(among_many=many, spaced=spaced, more=self.typing)
        elif option := self._with_key(question, self.options(question), character):
            self.choose(option)
        else:
            keys = run.table.keys()
            for other in run.questions:
                if keys.get(other.who or "") == character:
                    self.turn_to(other)

    def _letter(
        self, question: Question, choice: Choice[object], character: str, event: QKeyEvent
    ) -> None:
        if option := self._with_key(question, choice.options, character):
            self.choose(option)
        elif choice.leads_to_roll and character in " 0123456789":
            self._enter(question)
            following = self.question
            theirs = following and question.who in (None, following.who)
            if following and theirs and isinstance(following.ask, Roll):
                self.press(event)
        elif character.isalnum():
            self.complaint = f"{character} is not one of the keys here. Esc abandons the action."

    def _finish_slot(self, roll: Roll[object]) -> None:
        slot, text, self.text = self.slot(roll), self.text, ""
        assert slot
        assert self.run
        assert self.question
        last = LastNumber(self.question, text)
        # Among several rolls, the next number is the next roll's.
        alone = not (last.dice and self.run.questions[1:])
        if alone and text.isdigit() and not (self.faces or self.ruling):
            self._session.last_number = last
        try:
            value = slot.read(text)
        except Refusal as refusal:
            self.complaint = (
                f"{refusal}{' = overrules that.' * (roll.takes_any_total and not self.ruling)}"
            )
            return
        if self.ruling:
            self._answer(
                Answer(target=value) if roll.target else Answer((value,), roll.dice, ruled=True)
            )
            return
        self.faces, self.typing = (*self.faces, value), True
        if roll.next_slot(self.faces) is None:
            last.answered = True
            self._answer(Answer(self.faces, roll.dice))

    def _answer(self, answer: Answer) -> None:
        assert self.question
        key = self.question.key
        self._send(lambda: self._campaign.answer(self._encounter(), key, answer))

    def _send(self, call: Callable[[], Outcome]) -> None:
        self._reset()
        self._kept.forget()
        self._asked = None
        self._session.attempt(call)
