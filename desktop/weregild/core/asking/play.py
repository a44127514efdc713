"""The table as it is in play: recorded answers first, then the program, then the GM."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic import JsonValue

from weregild.core.asking.log import Detail, Line, event_line, is_unseen
from weregild.core.asking.questions import (
    Answer,
    Choice,
    Faces,
    Question,
    Roll,
    Rolled,
    Toggle,
    Total,
)
from weregild.core.asking.table import Table
from weregild.core.dice import Dice, Thrower
from weregild.core.memo import altered
from weregild.core.state.character import Character
from weregild.core.state.scene import C
from weregild.core.state.world import World
from weregild.core.text import Names

T = TypeVar("T")


@dataclass
class Script:
    """Everything needed to run an action again and get the same result."""

    # Ids made by the action start with this.
    stem: str
    answers: dict[str, Answer] = field(default_factory=dict)
    # The program's own throws, by question and dice, so that none is made twice.
    thrown: dict[str, Faces] = field(default_factory=dict)
    # Questions to put again, whether or not they have an answer or an automatic owner.
    reopened: list[str] = field(default_factory=list)
    # Outcomes that the GM let stand through an amendment, each with how it was rolled.
    standing: dict[str, tuple[JsonValue, str]] = field(default_factory=dict)

    def copy(self) -> "Script":
        return Script(*map(copy, vars(self).values()))

    def file(self, key: str, answer: Answer) -> None:
        """A new target number alone leaves the question open."""
        earlier = self.answers.pop(key, Answer())
        self.standing.pop(key, None)
        if answer.target is None:
            self.answers[key] = replace(answer, target=earlier.target)
            self.reopened = [other for other in self.reopened if other != key]
        else:
            self.answers[key] = replace(earlier, target=answer.target)

    def throw(self, key: str, roll: Roll[Any], thrower: Thrower, begun: Faces = ()) -> Faces:
        """`begun` are dice that have been typed, which the throw only completes."""
        filed = f"{key} {roll.dice}"
        if filed not in self.thrown:
            # A pool that has changed keeps the dice that it had.
            others = (other for other in self.thrown if other.startswith(f"{key} "))
            carried = (roll.carried_over(o[len(key) + 1 :], self.thrown[o]) for o in others)
            kept = max(carried, key=len, default=())
            self.thrown[filed] = kept + roll.throw(thrower)[len(kept) :]
        self.thrown[filed] = begun + self.thrown[filed][len(begun) :]
        return self.thrown[filed]


class Step(NamedTuple):
    """A question that has been answered."""

    key: str
    text: str
    by_gm: bool
    # One of several rolls that were asked for together, as initiative is.
    among_many: bool = False


class Setting(NamedTuple):
    key: str
    toggle: Toggle[Any]
    chosen: str
    # For one that belongs to one of several who roll together.
    whose: str = ""

    @property
    def purpose(self) -> str:
        return self.key.partition("/")[2]


class Unanswered(Exception):
    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__()
        self.questions = tuple(questions)


class PlayTable(Table):
    def __init__(self, world: World, encounter_id: str, script: Script, thrower: Thrower) -> None:
        super().__init__(world, encounter_id)
        self.script = script
        self.steps: list[Step] = []
        self.settings: dict[str, Setting] = {}
        # What traits say of the roll that is coming.
        self.reminders: dict[str, None] = {}
        self.said: list[Line] = []
        # The rolls that the program was asked to make, by whose they were.
        self._thrown_for: dict[Character | None, list[str]] = {}
        self._thrower = thrower
        self._playing_for = ""
        self._asked: Counter[str] = Counter()

    @property
    def lines(self) -> list[Line]:
        """What the rules said, then whose dice were not rolled by hand as they usually are."""
        if not self._thrown_for:
            return self.said
        rolls = [(who, ", ".join(dict.fromkeys(what))) for who, what in self._thrown_for.items()]
        line = event_line("dice_thrown", self.encounter_id, rolls=rolls)
        # Playing it again may pass through fewer empty beats than the first time.
        beat = self.said[-1].beat if self.said else 0
        return [*self.said, altered(self._placed(line, secret=True), beat=beat)]

    def answers_itself(self, who: Character | None) -> bool:
        return self.unattended or (who is not None and who.sheet.automatic)

    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        key = self._key(who, purpose)
        answer = self.script.answers.get(key, Answer())
        name, what = who.name if who else "The GM", self.named(purpose)
        if answer.target is not None:
            roll = roll.retarget(answer.target)
        decreed = next((o for o in roll.rulings() if o.id == answer.option), None)
        faces = answer.faces if answer.dice == roll.dice else ()
        begun = faces if roll.next_slot(faces) else ()
        faces = () if begun else faces
        by_gm = bool(decreed or faces)
        if key in self.script.reopened or not (by_gm or self.answers_itself(who)):
            known = faces or self.script.thrown.get(f"{key} {roll.dice}") or roll.suggested
            kept = replace(answer, target=None) if faces else Answer(known, roll.dice)
            raise self._unanswered(key, who, name, roll, kept if known else None, begun)
        self.reminders = {}
        if decreed:
            self.log("ruled_outcome", who, purpose=what, outcome=decreed.label)
            self.steps.append(Step(key, f"{name}: {decreed.label.lower()}, ruled", True))
            return Rolled(decreed.value, roll)
        faces = faces or self.script.throw(key, roll, self._thrower)
        if answer.target is not None:
            self.log("ruled_target", who, purpose=what, target=answer.target)
        elif answer.ruled and by_gm:
            self.log("ruled_total", who, purpose=what, total=faces[0])
        if answer.thrown and by_gm and not (who and who.sheet.automatic):
            self._thrown_for.setdefault(who, []).append(what)
        text = roll.describe(faces)
        self.steps.append(Step(key, f"{name}: {text}" if who else text, by_gm))
        return Rolled(roll.read(faces), roll, faces)

    def _unanswered(
        self,
        key: str,
        who: Character | None,
        name: str,
        ask: Roll[Any] | Choice[Any],
        earlier: Answer | None,
        begun: Faces = (),
    ) -> Unanswered:
        whose, said = who.id if who else None, tuple(self.reminders)
        return Unanswered([Question(key, whose, name, ask, self.wounded, earlier, begun, said)])

    def roll_all(self, purpose: str, rolls: Sequence[tuple[Character, Roll[T]]]) -> list[Rolled[T]]:
        return self._in_any_order([partial(self.roll, who, purpose, roll) for who, roll in rolls])

    def for_each(self, characters: Sequence[C], rule: Callable[[C], T]) -> list[T]:
        def play(character: C) -> T:
            self._playing_for = character.id
            try:
                result = rule(character)
                self.close_toggles()
                return result
            finally:
                self._playing_for = ""

        try:
            return self._in_any_order([partial(play, character) for character in characters])
        except Unanswered as unanswered:
            # Whoever was answered for last goes on, if more is to be asked of them.
            last = next(reversed(self.script.answers), "").removeprefix("toggle:").partition("/")[0]
            raise Unanswered(sorted(unanswered.questions, key=lambda q: q.who != last)) from None

    def _in_any_order(self, parts: Sequence[Callable[[], T]]) -> list[T]:
        results: list[T] = []
        waiting: list[Question] = []
        first, for_all = len(self.steps), self.reminders
        for part in parts:
            self.reminders = dict(for_all)
            try:
                results.append(part())
            except Unanswered as unanswered:
                waiting += unanswered.questions
        # Back must find the die that was typed last, whoever it was for.
        typed = {key: when for when, key in enumerate(self.script.answers)}
        steps = (step._replace(among_many=True) for step in self.steps[first:])
        self.steps[first:] = sorted(steps, key=lambda step: typed.get(step.key, -1))
        if waiting:
            raise Unanswered(waiting)
        return results

    def choose(self, who: Character | None, purpose: str, choice: Choice[T]) -> T:
        key = self._key(who, purpose)
        answer = self.script.answers.get(key, Answer())
        option = choice.find(answer.option)
        if option and option.forbidden and not answer.ruled:
            option = None
        if key in self.script.reopened or not (
            option or choice.foregone or self.answers_itself(who)
        ):
            name = who.name if who else ""
            raise self._unanswered(key, who, name, choice, answer if option else None)
        taken = option or choice.usual
        if option and option.forbidden:
            self.log("ruled_option", option=option.label, reason=option.forbidden)
        self.steps.append(Step(key, taken.label, option is not None))
        return taken.value

    def toggle(self, purpose: str, toggle: Toggle[T]) -> T:
        whose = self._playing_for
        key = f"toggle:{whose}/{purpose}" if whose else f"toggle/{purpose}"
        option = toggle.find(self.script.answers.get(key, Answer()).option) or toggle.usual
        self.settings[key] = Setting(key, toggle, option.id, whose)
        return option.value

    def remind(self, text: str) -> None:
        self.reminders[text] = None

    def close_toggles(self) -> None:
        self.settings = {
            key: setting
            for key, setting in self.settings.items()
            if setting.toggle.lasting or self._playing_for not in ("", setting.whose)
        }

    def secret_total(self, purpose: str, dice: Dice) -> int:
        return self.script.throw(self._key(None, purpose), Total(purpose, dice), self._thrower)[0]

    def new_id(self) -> str:
        self._asked["id"] += 1
        return f"{self.script.stem}-{self._asked['id']}"

    def log(
        self,
        event: str,
        who: Character | None = None,
        whom: Character | None = None,
        /,
        *,
        secret: bool = False,
        **facts: Detail,
    ) -> None:
        line = event_line(
            event, self.encounter_id, self.game.id, **{"who": who, "whom": whom} | facts
        )
        self.said.append(self._placed(line, secret=secret or self._betrays(line)))

    @contextmanager
    def crediting(self, who: Character, trait: str, *, secret: bool) -> Iterator[None]:
        start = len(self.said)
        yield
        since = self.said[start:]
        if since and not any(trait in line.texts for line in since):
            secret |= all(line.secret for line in since)
            self.log("trait_used", who, name=trait, paid=[], secret=secret)
            self.said.insert(start, self.said.pop())

    def _placed(self, line: Line, *, secret: bool) -> Line:
        secret |= line.secret or self.in_secret
        phase = self.encounter.phase if self.running else ""
        return altered(
            line, round=self.round, phase=phase, secret=secret, moment=self.moment, beat=self.beat
        )

    def _betrays(self, line: Line) -> bool:
        """Whether it names someone unseen, even in what the GM has typed."""
        if any(who.unseen for who in line.people):
            return True
        members = self.members()
        if not (unseen := {character.name for character in members if is_unseen(character)}):
            return False
        names = Names([character.name for character in members])
        return any(names.within(text) & unseen for text in line.texts)

    def named(self, purpose: str) -> str:
        return self.game.words.question_label(purpose) or purpose

    def _key(self, who: Character | None, purpose: str) -> str:
        asked = f"{who.id if who else 'gm'}/{purpose}"
        self._asked[asked] += 1
        return f"{asked}/{self._asked[asked]}"


class UnattendedTable(PlayTable):
    """Play with every die thrown and every usual choice taken."""

    unattended = True


class PreviewTable(Table):
    """Takes the usual choices and stops at the first die, to show what is certain to follow."""

    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        raise Unanswered([Question("", who.id if who else None, who.name if who else "", roll)])
