"""The free roller's “feat”, “3d” and “feat + 2d ill-favoured weary”."""

import re
from functools import partial

from weregild.core.dice import Thrower
from weregild.core.errors import Refusal
from weregild.core.free_dice import FreeDice, Throw
from weregild.core.numbers import Number, plural
from weregild.games.tor.rules.dice import FEAT, MOST_DICE, Feat, Test

_TYPED = re.compile(
    r"(?:feat(?: die)?|(?:feat ?\+? ?)?(\d{1,6})d)((?: (?:ill[- ]?)?favou?red| weary)*)", re.ASCII
)


def read(text: str) -> FreeDice | None:
    if not (typed := _TYPED.fullmatch(text)):
        return None
    count, words = int(typed[1] or 0), typed[2]
    if count > MOST_DICE:
        raise Refusal(f"Use up to {MOST_DICE} Success dice.")
    lean = "Ill-favoured" if "ill" in words else "Favoured" if "favo" in words else ""
    feat = Feat(("",) * (lean == "Favoured"), ("",) * (lean == "Ill-favoured"))
    test = Test("", Number.of(count, ""), Number.of(0, ""), feat, weary="weary" in words)
    parts = (f"Feat + {count}d" if count else "the Feat die", lean, "Weary" * test.weary)
    return FreeDice(", ".join(filter(None, parts)), partial(_throw, test))


def _throw(test: Test, thrower: Thrower) -> Throw:
    faces = test.throw(thrower)
    total, kept, icons = test.call(faces)
    feats, successes = faces[: test.feat.count], faces[test.feat.count :]
    if not successes:
        return Throw(FEAT.show(kept), " and ".join(map(FEAT.show, feats)) * (len(feats) > 1))
    parts = (str(total), FEAT.show(kept) * (kept > 10), plural(icons, "icon") * bool(icons))
    shown = f"{test.feat.describe(feats)}, Success {' '.join(map(str, successes))}"
    return Throw(", ".join(filter(None, parts)), shown)
