"""The free roller's “feat”, and “feat 3” for a Feat level to pass."""

import re
from functools import partial

from weregild.core.dice import Thrower
from weregild.core.free_dice import FreeDice, Throw
from weregild.core.numbers import minus
from weregild.games.fall.rules.dice import COLOURS, Ladder
from weregild.games.fall.rules.rulebook import Rulebook

_TYPED = re.compile(r"feat(?: dice|(?: level)? ?(-?\d{1,2}))?", re.ASCII)


def read(rules: Rulebook, text: str) -> FreeDice | None:
    if not (typed := _TYPED.fullmatch(text.replace("−", "-"))):
        return None
    if typed[1] is None:
        return FreeDice("the Feat dice", partial(_throw, None))
    level = int(typed[1])
    ladder = Ladder.of(rules, {"success": level}, "failure")
    return FreeDice(f"Feat level {minus(level)}", partial(_throw, ladder))


def _throw(ladder: Ladder | None, thrower: Thrower) -> Throw:
    faces = tuple(thrower.randint(1, 8) for _ in COLOURS)
    shown = ", ".join(f"{colour} {face}" for colour, face in zip(COLOURS, faces, strict=True))
    return Throw(ladder.outcome(faces) or ladder.otherwise, shown) if ladder else Throw(shown)
