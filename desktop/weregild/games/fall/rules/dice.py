"""The Feat dice, and the D100 that may raise a skill."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from weregild.core.asking.questions import D100, Band, Faces, Option, Roll, Slot
from weregild.core.dice import Thrower
from weregild.core.memo import quick_value
from weregild.core.numbers import Number, minus
from weregild.core.text import Tone
from weregild.games.fall.rules.records import Rating
from weregild.games.fall.rules.rulebook import Rulebook

# Faces that no die shows: an 8 that Wyrd has bought, and a roll that the GM has passed over.
BOUGHT, SKIPPED = 9, 0
_SKIP = ("S", SKIPPED, "Skip")
COLOURS = ("red", "white", "blue", "fourth")
_TONES: dict[str, Tone] = {
    "block": "info",
    "minor": "warn",
    "serious": "harm",
    "mortal": "harm",
    "success": "good",
    "breaks": "harm",
}


class Rung(NamedTuple):
    """An outcome, and the row of the Feat table that earns it."""

    outcome: str
    # No faces at all is a row that cannot be passed.
    faces: tuple[int, ...]
    any_one: bool

    def passed(self, thrown: Faces) -> bool | None:
        """None while it hangs on a die that is still to come."""
        for face, least in zip(thrown, self.faces, strict=False):
            if (face >= least) == self.any_one:
                return self.any_one
        return None if len(thrown) < len(self.faces) else bool(self.faces) and not self.any_one


class Ladder(NamedTuple):
    """Rows from best to worst. They are not nested, so each is tried on its own."""

    rungs: tuple[Rung, ...]
    otherwise: str

    @classmethod
    def of(cls, rules: Rulebook, levels: Mapping[str, int], otherwise: str) -> "Ladder":
        rows = {row.level: row.faces for row in (*rules.feats.rows, *rules.beyond_feats.rows)}
        if rules.switches.feats_stop_at_8:
            hardest = max(row.level for row in rules.feats.rows)
            levels = {name: min(n, hardest) for name, n in levels.items()}
        rungs = (Rung(name, rows.get(max(n, min(rows)), ()), n < 0) for name, n in levels.items())
        return cls(tuple(rungs), otherwise)

    @property
    def names(self) -> list[str]:
        """Worst first."""
        return [self.otherwise, *(rung.outcome for rung in reversed(self.rungs))]

    def outcome(self, thrown: Faces) -> str | None:
        for rung in self.rungs:
            if (passed := rung.passed(thrown)) is not False:
                return rung.outcome if passed else None
        return self.otherwise


@lru_cache(maxsize=4096)
def chances(ladder: Ladder, thrown: Faces = ()) -> dict[str, Fraction]:
    if outcome := ladder.outcome(thrown):
        return {outcome: Fraction(1)}
    found: dict[str, Fraction] = defaultdict(Fraction)
    for face in range(1, 9):
        for name, chance in chances(ladder, (*thrown, face)).items():
            found[name] += chance / 8
    return {name: found[name] for name in ladder.names if name in found}


@quick_value
class Feat(Roll[str]):
    # Follows the roller's name.
    doing: str
    level: Number
    ladder: Ladder
    # How many dice the roller's Wyrd can buy.
    affordable: int = 0
    optional: bool = False
    remark: str = ""

    @property
    def dice(self) -> str:
        return "D8s"

    def title(self, name: str) -> str:
        return f"{name} {self.doing}: Feat level {minus(self.level.value)}"

    def detail(self, faces: Faces) -> str:
        return " · ".join(filter(None, (self.level.explain(), self.remark)))

    def used(self, faces: Faces) -> Faces:
        """The program throws every die at once, but only these count."""
        counts = (n for n in range(1, len(faces)) if self.next_slot(faces[:n]) is None)
        return faces[: next(counts, len(faces))]

    def next_slot(self, faces: Faces) -> Slot | None:
        if faces and (faces[0] == SKIPPED or self.ladder.outcome(faces)):
            return None
        for_sale = faces.count(BOUGHT) < self.affordable and not self.ladder.outcome(faces)
        letters = (("W", BOUGHT, "Wyrd 8"),) * for_sale
        letters += (_SKIP,) * (self.optional and not faces)
        return Slot("A D8", 1, 8, letters=letters, hint=f"{COLOURS[len(faces)]} D8")

    def throw(self, thrower: Thrower) -> Faces:
        return tuple([thrower.randint(1, 8) for _ in COLOURS])

    def read(self, faces: Faces) -> str:
        return (faces[0] != SKIPPED and self.ladder.outcome(faces)) or self.ladder.otherwise

    def outcomes(self) -> Mapping[str, Fraction]:
        return chances(self.ladder)

    def outcomes_after(self, faces: Faces) -> Mapping[str, Fraction]:
        return chances(self.ladder, faces)

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        found = []
        for names, run in groupby(range(1, 9), lambda f: list(chances(self.ladder, (*faces, f)))):
            first, *rest = run
            shown = f"{first}–{rest[-1]}" if rest else str(first)
            words = " or ".join(names) if len(names) < 3 else f"{names[0]} to {names[-1]}"
            more = f": {COLOURS[len(faces) + 1]} die" if len(names) > 1 else ""
            found.append(
                Band(f"{shown} {words}{more}", 1 + len(rest), _TONES.get(names[-1], "muted"))
            )
        return tuple(found)

    def _shown(self, faces: Faces) -> str:
        names = {BOUGHT: "8 by Wyrd", SKIPPED: "not rolled"}
        return ", ".join(names.get(face, str(face)) for face in self.used(faces))

    def describe(self, faces: Faces) -> str:
        return f"level {minus(self.level.value)}, {self._shown(faces)}: {self.read(faces)}"

    def workings(self, faces: Faces) -> str:
        terms = f" = {self.level.explain()}" if self.level.modified else ""
        return f"{self._shown(faces)} at level {minus(self.level.value)}{terms}"

    def rulings(self) -> tuple[Option[str], ...]:
        return tuple(Option(name, name, name.capitalize()) for name in self.ladder.names)


@quick_value
class SkillDie(Roll[bool | None]):
    """Whether the skill is raised; None if the roll is put off."""

    what: str
    # The level as it would be used, and the modifier.
    rating: Rating
    optional: bool = False

    @property
    def dice(self) -> str:
        return "D100 or skipped" if self.optional else "D100"

    @property
    def _least(self) -> int:
        return self.rating.modifier or 101

    def title(self, name: str) -> str:
        return f"{name} rolls D100 for {self.what} {self.rating}"

    def detail(self, faces: Faces) -> str:
        return "It cannot come first. Enter puts off all such rolls until needed" * self.optional

    def next_slot(self, faces: Faces) -> Slot | None:
        return None if faces else replace(D100, letters=(_SKIP,) * self.optional)

    @property
    def suggested(self) -> Faces:
        return (SKIPPED,) * self.optional

    def throw(self, thrower: Thrower) -> Faces:
        return (thrower.randint(1, 100),)

    def read(self, faces: Faces) -> bool | None:
        return None if faces[0] == SKIPPED else faces[0] >= self._least

    def outcomes(self) -> Mapping[bool | None, Fraction]:
        return {True: Fraction(101 - self._least, 100), False: Fraction(self._least - 1, 100)}

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        level, least = self.rating.level, self._least
        bands = (
            Band(f"01–{least - 1:02} skill {minus(level)}", least - 1, "muted"),
            Band(f"{least:02}–00 skill {minus(level + 1)}", 101 - least, "good"),
        )
        return tuple(band for band in bands if band.width)

    def describe(self, faces: Faces) -> str:
        if faces[0] == SKIPPED:
            return f"{self.what} put off"
        level = self.rating.level + bool(self.read(faces))
        return f"{self.what} {D100.show(faces[0])} against {self.rating}: skill {minus(level)}"

    def workings(self, faces: Faces) -> str:
        """Short, since a whole round's share one line."""
        level = self.rating.level + bool(self.read(faces))
        return f"{self.what} {D100.show(faces[0])}, skill {minus(level)}"

    def rulings(self) -> tuple[Option[bool | None], ...]:
        return (Option(True, "raised", "Raised"), Option(False, "usual", "Not raised"))
