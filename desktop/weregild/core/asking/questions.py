"""What a rule can ask the table, and the answers it gets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from weregild.core.dice import Dice, Thrower, distribution
from weregild.core.errors import Refusal
from weregild.core.memo import quick_value
from weregild.core.numbers import Number
from weregild.core.text import Tone

T = TypeVar("T")
V = TypeVar("V", covariant=True)
Faces = tuple[int, ...]


@dataclass(frozen=True)
class Slot:
    """One number to type: a die, or a total."""

    label: str
    lowest: int
    highest: int
    # A d10 shows ten as 0, and percentile dice show a hundred as 00.
    wraps: bool = False
    waits_for_enter: bool = False
    # Faces that are typed as a letter: (letter, value, name).
    letters: tuple[tuple[str, int, str], ...] = ()
    # Shown in the field, where a roll has several numbers to type.
    hint: str = ""

    def accepts(self, character: str) -> bool:
        return character in "0123456789" or any(character == key for key, _, _ in self.letters)

    def complete(self, text: str) -> bool:
        """Whether no further digit could follow."""
        if not text.isdigit():
            return True
        if self.waits_for_enter:
            return False
        if self.wraps and self.highest == 10:
            return text != "1"
        if self.wraps:
            return len(text) >= len(str(self.highest - 1))
        return int(text) * 10 > self.highest or len(text) >= len(str(self.highest))

    def stops_at_one(self, text: str, character: str) -> bool:
        """Whether this key shows that a 1 was the whole face, and not the start of ten."""
        if text != "1" or self.waits_for_enter or not self.lowest <= 1 < self.highest < 100:
            return False
        return character != "0" if self.wraps else not character.isdigit()

    def read(self, text: str) -> int:
        for key, value, _ in self.letters:
            if text == key:
                return value
        value = int(text) if text.isdigit() else self.lowest - 1
        if self.wraps and value == 0 and self.complete(text):
            return self.highest
        if not self.lowest <= value <= self.highest:
            raise Refusal(f"{self.label} gives {self.lowest} to {self.highest}, not {text}.")
        return value

    def show(self, value: int) -> str:
        for _, face, name in self.letters:
            if value == face:
                return name
        return f"{value % 100:02}" if self.wraps and self.highest == 100 else str(value)


D10 = Slot("D10", 1, 10, wraps=True)
D100 = Slot("D100", 1, 100, wraps=True)


@quick_value
class Option(Generic[V]):
    value: V
    id: str
    label: str
    detail: str = ""
    # Why the rules do not allow it. The GM may still insist.
    forbidden: str = ""


@quick_value
class Choice(Generic[V]):
    title: str
    options: tuple[Option[V], ...]
    default: str
    detail: str = ""
    # The options are combatants, so the board shows them and a click picks one.
    of_combatants: bool = False
    # Digits typed here take the default and go on to its dice.
    leads_to_roll: bool = False

    def find(self, option_id: str | None) -> Option[V] | None:
        for option in self.options:
            if option.id == option_id:
                return option
        return None

    @property
    def usual(self) -> Option[V]:
        marked = self.find(self.default) or self.options[0]
        if marked.forbidden and self.foregone:
            return next(option for option in self.options if not option.forbidden)
        return marked

    @property
    def foregone(self) -> bool:
        """Whether the rules leave nothing to ask."""
        return not self.of_combatants and sum(not o.forbidden for o in self.options) == 1


@quick_value
class Given(Choice[T]):
    """What a command came with. Play takes it without asking, and an amendment can reopen it."""

    @property
    def usual(self) -> Option[T]:
        return next(option for option in self.options if option.id == self.default)

    @property
    def foregone(self) -> bool:
        return True


@quick_value
class Toggle(Choice[T]):
    """A setting beside the question, which never stops play."""

    # The option that changes nothing, if there is one.
    neutral: str = ""
    # It is for the whole action, and not just the roll that it stands beside.
    lasting: bool = False


@quick_value
class Offer(Toggle[T]):
    """A toggle that costs its holder something. The first option buys nothing."""

    # Whose it is, by id, and how many of the game's points the second option takes.
    payer: str = ""
    points: int = 0
    # Whether it applies only if the GM judges so.
    judged: bool = False


class Band(NamedTuple):
    """A run of faces with one meaning."""

    text: str
    width: int
    tone: Tone


class Roll(ABC, Generic[T]):
    """Dice, and how their faces become an outcome."""

    throwable = True

    @property
    @abstractmethod
    def dice(self) -> str:
        """Names the dice. A recorded answer fits only while this stays the same."""

    @abstractmethod
    def title(self, name: str) -> str: ...

    @abstractmethod
    def next_slot(self, faces: Faces) -> Slot | None:
        """What is still to be typed after these faces."""

    @abstractmethod
    def throw(self, thrower: Thrower) -> Faces: ...

    @abstractmethod
    def read(self, faces: Faces) -> T: ...

    @abstractmethod
    def outcomes(self) -> Mapping[T, Fraction]:
        """Each distinct outcome with its exact chance."""

    def outcomes_after(self, faces: Faces) -> Mapping[T, Fraction]:
        """The same, for a roll of several dice that has begun with these. Empty if none can."""
        return self.outcomes()

    @property
    def spread(self) -> int:
        """Roughly how many outcomes there are, for a roll that may have very many."""
        return 1

    @abstractmethod
    def describe(self, faces: Faces) -> str: ...

    def workings(self, faces: Faces) -> str:
        """For the log: what was rolled against what."""
        return self.describe(faces)

    def brief(self, faces: Faces) -> str:
        """For a printed table, if the workings are too long for one."""
        return ""

    def detail(self, faces: Faces) -> str:
        """The terms, or what the faces typed so far would mean."""
        return ""

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        """What the next die would mean, after these."""
        return ()

    @property
    def suggested(self) -> Faces:
        """What Enter takes, if anything."""
        return ()

    def carried_over(self, dice: str, faces: Faces) -> Faces:
        """Those of the faces thrown with other `dice` that can begin this roll."""
        return ()

    def rulings(self) -> tuple[Option[T], ...]:
        """Outcomes that the GM can decree."""
        return ()

    @property
    def target(self) -> Number | None:
        return None

    def retarget(self, target: int) -> "Roll[T]":
        return self

    @property
    def takes_any_total(self) -> bool:
        """Whether the GM can decree a number that the dice cannot give."""
        return False


@quick_value
class Total(Roll[int]):
    """Dice that a player adds up and calls. A total below zero counts as zero."""

    what: str
    thrown: Dice
    note: Callable[[int | None], str] | None = None

    @property
    def dice(self) -> str:
        return str(self.thrown)

    def title(self, name: str) -> str:
        return f"{name} rolls {self.dice} for {self.what}"

    def next_slot(self, faces: Faces) -> Slot | None:
        if faces:
            return None
        if self.dice in ("1D10", "1D100"):
            return D10 if self.dice == "1D10" else D100
        least, most = max(0, self.thrown.lowest), max(0, self.thrown.highest)
        plain = self.dice == f"1D{most}"
        return Slot(self.dice, least, most, hint="" if plain else "total")

    def throw(self, thrower: Thrower) -> Faces:
        return (max(0, self.thrown.throw(thrower)),)

    def read(self, faces: Faces) -> int:
        return faces[0]

    def outcomes(self) -> Mapping[int, Fraction]:
        chances: dict[int, Fraction] = {}
        for total, chance in distribution(self.thrown).items():
            chances[max(0, total)] = chances.get(max(0, total), 0) + chance
        return chances

    @property
    def spread(self) -> int:
        return self.thrown.highest - self.thrown.lowest + 1

    def describe(self, faces: Faces) -> str:
        return f"{self.what} {faces[0]}"

    def detail(self, faces: Faces) -> str:
        return self.note(faces[0] if faces else None) if self.note else ""

    @property
    def takes_any_total(self) -> bool:
        return True


@quick_value
class Amount(Total):
    """A number that only the GM can give. Its dice, if it has any, are the usual figure."""

    heading: str = ""
    throwable = False

    @property
    def dice(self) -> str:
        return "An amount"

    def title(self, name: str) -> str:
        return self.heading

    @property
    def suggested(self) -> Faces:
        return (self.thrown.lowest,) if self.thrown.parts else ()

    @property
    def takes_any_total(self) -> bool:
        return False

    def next_slot(self, faces: Faces) -> Slot | None:
        return None if faces else Slot(self.dice, 0, 999, waits_for_enter=True)


class Rolled(NamedTuple, Generic[T]):
    """A roll's outcome. It has no faces if it was decreed, or reached by counting odds."""

    outcome: T
    roll: Roll[T]
    faces: Faces = ()

    def __str__(self) -> str:
        return self.roll.workings(self.faces) if self.faces else "ruled"


@dataclass(frozen=True)
class Answer:
    """Faces for a roll, or the id of an option. A ruling may also replace the target number."""

    faces: Faces = ()
    dice: str = ""
    option: str | None = None
    target: int | None = None
    ruled: bool = False
    # The GM had the program throw these faces.
    thrown: bool = False


@dataclass(frozen=True)
class Question:
    # Who was asked, for what, and which time.
    key: str
    who: str | None
    name: str
    ask: Roll[Any] | Choice[object]
    # The character whose wound this question settles, if it does.
    wounded: str | None = None
    earlier: Answer | None = None
    # Dice that were typed, and that a changed roll has turned out to need more of.
    begun: Faces = ()
    # What the rules and traits say of this one.
    reminders: tuple[str, ...] = ()

    @property
    def purpose(self) -> str:
        return self.key.partition("/")[2].rpartition("/")[0]

    @property
    def title(self) -> str:
        return self.ask.title if isinstance(self.ask, Choice) else self.ask.title(self.name)

    def faces_in_hand(self, answers: Mapping[str, Answer]) -> Faces:
        """Those that the roll goes on from, after a new target or setting has changed it."""
        given = answers.get(self.key)
        if given and isinstance(self.ask, Roll) and given.dice != self.ask.dice:
            return self.ask.carried_over(given.dice, given.faces)
        return self.begun
