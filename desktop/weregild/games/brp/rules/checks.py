"""Percentile rolls and their six levels of success."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from itertools import groupby

from weregild.core.asking.questions import D100, Band, Faces, Option, Roll, Slot
from weregild.core.dice import Thrower
from weregild.core.memo import quick_value
from weregild.core.numbers import Number, minus
from weregild.core.text import Tone


class Level(IntEnum):
    FUMBLE = 0
    MISHAP = 1
    FAILURE = 2
    NORMAL = 3
    SPECIAL = 4
    CRITICAL = 5

    @property
    def succeeds(self) -> bool:
        return self >= NORMAL


FUMBLE, MISHAP, FAILURE, NORMAL, SPECIAL, CRITICAL = Level
_TONES: tuple[Tone, ...] = ("harm", "warn", "muted", "good", "good", "good")


def level_of(face: int, chance: int, *, sure_footed: bool = False) -> Level:
    if face == 100 or (face == 99 and chance < 50):
        return FUMBLE
    if face >= (96 if chance < 50 else 98) and not (sure_footed and face <= chance):
        return MISHAP
    if face * 10 <= chance:
        return CRITICAL
    if face * 5 <= chance:
        return SPECIAL
    return NORMAL if face <= chance else FAILURE


@quick_value
class Check(Roll[Level]):
    what: str
    chance: Number
    # The words for an ordinary success and an ordinary failure.
    words: tuple[str, str] = ("success", "failure")
    # Attribute rolls only pass or fail.
    graded: bool = True
    # Whether a 98 or 99 that the chance reaches is a success.
    sure_footed: bool = False
    # The roll is a poison's or a disease's, so that success is bad news for whoever throws it.
    menace: bool = False

    @property
    def dice(self) -> str:
        return D100.label

    @property
    def target(self) -> Number:
        return self.chance

    def retarget(self, target: int) -> "Check":
        return replace(self, chance=Number.of(target, "by ruling"))

    def word(self, level: Level) -> str:
        ordinary = {NORMAL: self.words[0], FAILURE: self.words[1]}
        return ordinary.get(level, level.name.lower())

    def title(self, name: str) -> str:
        if self.menace:
            return f"{self.what} {name} on {self.chance.value} or less"
        if self.chance.value < 1:
            return f"{name} has no chance {self.what}, but rolls D100"
        return f"{name} needs {self.chance.value} or less {self.what}"

    def detail(self, faces: Faces) -> str:
        return self.chance.explain()

    def next_slot(self, faces: Faces) -> Slot | None:
        return None if faces else D100

    def throw(self, thrower: Thrower) -> Faces:
        return (thrower.randint(1, 100),)

    def read(self, faces: Faces) -> Level:
        if self.graded:
            return level_of(faces[0], self.chance.value, sure_footed=self.sure_footed)
        return NORMAL if faces[0] <= min(99, self.chance.value) else FAILURE

    def outcomes(self) -> Mapping[Level, Fraction]:
        ways = Counter(self.read((face,)) for face in range(1, 101))
        return {level: Fraction(count, 100) for level, count in ways.items()}

    def describe(self, faces: Faces) -> str:
        rolled = f"{D100.show(faces[0])} against {minus(self.chance.value)}"
        return f"{rolled}, {self.word(self.read(faces))}"

    def workings(self, faces: Faces) -> str:
        terms = f" = {self.chance.explain()}" if self.chance.modified else ""
        return f"{D100.show(faces[0])} against {minus(self.chance.value)}{terms}"

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        bands = []
        for level, run in groupby(range(1, 101), lambda face: self.read((face,))):
            alike = list(run)
            ends = "–".join(dict.fromkeys((D100.show(alike[0]), D100.show(alike[-1]))))
            tone = _TONES[level] if not self.menace else "harm" if level.succeeds else "good"
            bands.append(Band(f"{ends} {self.word(level)}", len(alike), tone))
        return tuple(bands)

    def rulings(self) -> tuple[Option[Level], ...]:
        levels = reversed(Level) if self.graded else (NORMAL, FAILURE)
        return tuple(
            Option(level, level.name.lower(), self.word(level).capitalize()) for level in levels
        )
