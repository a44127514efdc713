"""Dice that the GM rolls for no rule's sake, as typed: “2d6+1”, or a game's own."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from weregild.core.dice import Dice, Thrower, parse_dice
from weregild.core.errors import Refusal
from weregild.core.numbers import minus

_BEGINS_AS_DICE = re.compile(r"(?:\d+ ?)?d[\d%]", re.IGNORECASE | re.ASCII)


class Throw(NamedTuple):
    result: str
    # Blank where the result says it all.
    faces: str = ""


class FreeDice(NamedTuple):
    label: str
    throw: Callable[[Thrower], Throw]


def plain_dice(text: str) -> FreeDice | None:
    """None if the text is not meant as dice, and a refusal if it is but cannot be rolled."""
    if not _BEGINS_AS_DICE.match(text):
        return None
    try:
        dice = parse_dice(text.casefold().replace(" d", "d").replace("%", "100"))
    except ValueError as error:
        raise Refusal(f"{str(error)[0].upper()}{str(error)[1:]}.") from error
    return FreeDice(str(dice), partial(_throw, dice))


def _throw(dice: Dice, thrower: Thrower) -> Throw:
    total = 0
    shown: list[str] = []
    for part in dice.parts:
        if isinstance(part, int):
            total += part
            continue
        faces = [thrower.randint(1, part.sides) for _ in range(part.number)]
        total += part.worth(sum(faces))
        shown += map(str, faces)
    return Throw(minus(total), "" if shown == [str(total)] else ", ".join(shown))
