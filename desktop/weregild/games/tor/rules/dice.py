"""The Feat die and the Success dice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from weregild.core.asking.questions import Faces, Option, Roll, Slot
from weregild.core.dice import Thrower
from weregild.core.memo import quick_value
from weregild.core.numbers import Number, plural, signed

T = TypeVar("T")
EYE, GANDALF = 11, 12
# What a Feat face is worth to the one who rolls it, so that better is always higher.
WORST, BEST = 0, 11
MOST_DICE = 30
_ICON_FACES = (("E", EYE, "Eye"), ("G", GANDALF, "Gandalf"))
FEAT = Slot("The Feat die", 1, 10, wraps=True, letters=_ICON_FACES, hint="Feat die")
_PACK = 64


class Result(NamedTuple):
    success: bool
    icons: int = 0
    # WORST, 1 to 10, or BEST.
    feat: int = WORST

    @property
    def successes(self) -> int:
        return self.success + self.icons


@lru_cache(maxsize=64)
def _success_dice(count: int, weary: bool) -> dict[tuple[int, int], int]:
    """The ways to make each total with each number of icons."""
    import icepool  # Slow to import, and only odds need it.

    # Total and icons travel in one integer, which icepool adds far faster than pairs.
    one = icepool.Die([_total((face,), weary) * _PACK + (face == 6) for face in range(1, 7)])
    every = count @ one if count else icepool.Die([0])
    return {divmod(n, _PACK): ways for n, ways in every.items()}


def _shares(ways: Counter[T]) -> dict[T, Fraction]:
    every = ways.total()
    return {outcome: Fraction(count, every) for outcome, count in ways.items()}


def _total(successes: Faces, weary: bool) -> int:
    return sum([face for face in successes if face > 3] if weary else successes)


@quick_value
class Feat:
    """How the Feat die is rolled and read, with the reasons for each."""

    favoured: tuple[str, ...] = ()
    ill_favoured: tuple[str, ...] = ()
    swapped: bool = False

    @property
    def lean(self) -> int:
        return bool(self.favoured) - bool(self.ill_favoured)

    @property
    def count(self) -> int:
        return 2 if self.lean else 1

    def worth(self, face: int) -> int:
        return face if face <= 10 else BEST if (face == EYE) == self.swapped else WORST

    def kept(self, faces: Faces) -> int:
        if len(faces) == 1:
            return faces[0]
        return (min if self.lean < 0 else max)(faces, key=self.worth)

    def throw(self, thrower: Thrower) -> Faces:
        first = thrower.randint(1, 12)
        return (first, thrower.randint(1, 12)) if self.lean else (first,)

    def ways(self, begun: Faces = ()) -> Counter[int]:
        """How often each worth is kept, once the Feat dice that are still to come have fallen."""
        rests = product(range(1, 13), repeat=self.count - len(begun))
        return Counter(self.worth(self.kept((*begun, *rest))) for rest in rests)

    def describe(self, faces: Faces) -> str:
        kept = FEAT.show(self.kept(faces))
        return f"Feat {kept}" + (f" (of {' and '.join(map(FEAT.show, faces))})" * (len(faces) > 1))

    def remark(self) -> str:
        if not self.lean:
            return "Favoured and Ill-favoured cancel" if self.favoured else ""
        word, why = (
            ("Favoured", self.favoured) if self.lean > 0 else ("Ill-favoured", self.ill_favoured)
        )
        return f"{word} ({', '.join(why)})"


@quick_value
class Test(Roll[Result]):
    __test__ = False  # Not one of pytest's.

    what: str
    pool: Number
    number: Number
    feat: Feat = Feat()
    weary: bool = False
    miserable: bool = False
    # Added to the total, by these traits.
    bonus: int = 0
    bonus_from: tuple[str, ...] = ()
    # Passes whatever the dice say, and they are rolled only for icons.
    magical: bool = False
    # Typed as a player calls it: the total, the Feat face that was kept, and the icons.
    called: bool = False
    words: tuple[str, str] = ("success", "failure")

    @property
    def count(self) -> int:
        dice = self.pool.value
        return 0 if dice < 0 else dice if dice < MOST_DICE else MOST_DICE

    @property
    def dice(self) -> str:
        if self.called:
            return f"{self.feat.lean} Feat + {self.count}d called{' weary' * self.weary}"
        return f"{self.feat.count} Feat + {self.count}d"

    @property
    def target(self) -> Number:
        return self.number

    def retarget(self, target: int) -> "Test":
        return replace(self, number=Number.of(target, "by ruling"))

    def made_with(self, pool: Number, feat: Feat, magical: bool, called: bool) -> "Test":
        """As it is once the toggles beside it have been read."""
        fixed = self.weary, self.miserable, self.bonus, self.bonus_from
        return Test(self.what, pool, self.number, feat, *fixed, magical, called, self.words)

    def title(self, name: str) -> str:
        feat = "2 Feat" if self.feat.lean else "Feat"
        return f"{name} needs {self.number.value} on {feat} + {self.count}d {self.what}"

    def detail(self, faces: Faces) -> str:
        parts = [f"TN {self.number.explain()}", f"dice {self.pool.explain()}", self.feat.remark()]
        parts += ["Weary: 1 to 3 count 0" * self.weary, "Miserable: the Eye fails" * self.miserable]
        bonus = f"{signed(self.bonus)} to the total ({', '.join(self.bonus_from)})"
        parts += [bonus * bool(self.bonus), "Magical" * self.magical]
        return " · ".join(filter(None, parts))

    def next_slot(self, faces: Faces) -> Slot | None:
        if not self.called:
            if len(faces) < self.feat.count:
                return FEAT
            number = len(faces) - self.feat.count + 1
            success = Slot("A Success die", 1, 6, hint=f"die {number} of {self.count}")
            return success if number <= self.count else None
        if not faces:
            return Slot("The total of the dice", 0, 10 + 6 * self.count, hint="total")
        if len(faces) == 1:
            return FEAT
        # The icons are sixes, so the total limits how many there can be.
        most = min(self.count, (faces[0] - (faces[1] if faces[1] <= 10 else 0)) // 6)
        icons = Slot("The number of icons", 0, most, hint="icons")
        return icons if len(faces) == 2 and most > 0 else None

    def carried_over(self, dice: str, faces: Faces) -> Faces:
        """A pool that has shrunk loses its last dice, and one that has grown keeps them all."""
        same_feat = dice.startswith(f"{self.feat.count} Feat") and "called" not in dice
        return faces[: self.feat.count + self.count] if same_feat and not self.called else ()

    def throw(self, thrower: Thrower) -> Faces:
        faces = self.feat.throw(thrower)
        for _ in range(self.count):
            faces += (thrower.randint(1, 6),)
        return replace(self, called=False).call(faces) if self.called else faces

    def call(self, faces: Faces) -> tuple[int, int, int]:
        if self.called:
            return faces[0], faces[1], sum(faces[2:])
        feats = self.feat.count
        feat, successes = self.feat.kept(faces[:feats]), faces[feats:]
        return (feat if feat <= 10 else 0) + _total(successes, self.weary), feat, successes.count(6)

    def _judge(self, total: int, feat: int, icons: int) -> Result:
        passes = feat == BEST or total + self.bonus >= self.number.value
        if self.magical or (passes and not (self.miserable and feat == WORST)):
            return Result(True, icons, feat)
        return Result(False)

    def read(self, faces: Faces) -> Result:
        total, feat, icons = self.call(faces)
        return self._judge(total, self.feat.worth(feat), icons)

    def outcomes(self) -> Mapping[Result, Fraction]:
        return _outcomes(self)

    def outcomes_after(self, faces: Faces) -> Mapping[Result, Fraction]:
        called, fallen = (faces, ()) if self.called else ((), faces)
        feats, successes = fallen[: self.feat.count], fallen[self.feat.count :]
        so_far, sixes = _total(successes, self.weary), successes.count(6)
        to_come = _success_dice(self.count - len(successes), self.weary)
        # A player who calls the roll gives the total and then the Feat face that was kept.
        known = (*called[:1], *map(self.feat.worth, called[1:]))
        found: Counter[Result] = Counter()
        for feat, feat_ways in self.feat.ways(feats).items():
            for (rest, icons), ways in to_come.items():
                total = feat % BEST + so_far + rest
                if (total, feat)[: len(known)] == known:
                    found[self._judge(total, feat, sixes + icons)] += feat_ways * ways
        return _shares(found)

    def workings(self, faces: Faces) -> str:
        total, feat, _ = self.call(faces)
        rolled = self.feat.describe((feat,) if self.called else faces[: self.feat.count])
        if self.count and not self.called:
            rolled += f", Success {' '.join(map(str, faces[self.feat.count :]))}"
        rolled += ", Weary" * self.weary + f", {signed(self.bonus)}" * bool(self.bonus)
        terms = f" = {self.number.explain()}" if self.number.modified else ""
        return f"{rolled}: {total + self.bonus} against {self.number.value}{terms}"

    def brief(self, faces: Faces) -> str:
        total, feat, _ = self.call(faces)
        if self.called:
            return f"{total + self.bonus} against {self.number.value}"
        dice = (FEAT.show(feat), " ".join(map(str, faces[self.feat.count :])), self.bonus)
        return f"{' + '.join(map(str, filter(None, dice)))} against {self.number.value}"

    def describe(self, faces: Faces) -> str:
        total, feat, _ = self.call(faces)
        rolled = self.feat.describe((feat,) if self.called else faces[: self.feat.count])
        if self.count and not self.called:
            rolled += f" and {' '.join(map(str, faces[self.feat.count :]))}"
        against = f"{total + self.bonus} against {self.number.value}"
        return f"{rolled}, {against}: {self.word(self.read(faces))}"

    def word(self, result: Result) -> str:
        icons = f", {plural(result.icons, 'icon')}" if result.icons else ""
        return self.words[0] + icons if result.success else self.words[1]

    def rulings(self) -> tuple[Option[Result], ...]:
        # A ruled success shows a middling Feat die, which pierces nothing by itself.
        results = {
            "S": Result(True, 0, 5),
            "G": Result(True, 1, 5),
            "X": Result(True, 2, 5),
            "F": Result(False),
        }
        options = [Option(r, key, self.word(r).capitalize()) for key, r in results.items()]
        if self.words[0] == "hit":
            options.append(Option(Result(True, 0, BEST), "P", "Piercing Blow"))
        return tuple(options)


@lru_cache(maxsize=64)
def _outcomes(test: Test) -> Mapping[Result, Fraction]:
    """The same Protection roll comes up after each of the many throws that pierce."""
    return test.outcomes_after(())


@dataclass(frozen=True)
class FeatRoll(Roll[int]):
    """The Feat die alone, as for the severity of a Wound."""

    what: str
    feat: Feat
    meaning: str
    # What WORST and BEST are called, for a ruling.
    ends: tuple[str, str]

    @property
    def dice(self) -> str:
        return f"{self.feat.count} Feat"

    def title(self, name: str) -> str:
        return (
            f"{name} rolls {'two Feat dice' if self.feat.lean else 'the Feat die'} for {self.what}"
        )

    def detail(self, faces: Faces) -> str:
        return " · ".join(filter(None, (self.meaning, self.feat.remark())))

    def next_slot(self, faces: Faces) -> Slot | None:
        return FEAT if len(faces) < self.feat.count else None

    def throw(self, thrower: Thrower) -> Faces:
        return self.feat.throw(thrower)

    def read(self, faces: Faces) -> int:
        return self.feat.worth(self.feat.kept(faces))

    def outcomes(self) -> Mapping[int, Fraction]:
        return _shares(self.feat.ways())

    def describe(self, faces: Faces) -> str:
        return self.feat.describe(faces)

    def rulings(self) -> tuple[Option[int], ...]:
        return Option(BEST, "best", self.ends[1]), Option(WORST, "worst", self.ends[0])
