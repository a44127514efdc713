"""The plain values that the log keeps of an event."""

from collections.abc import Iterable, Iterator
from typing import Literal

from weregild.core.memo import quick_value


@quick_value
class Who:
    """A character, as it was at the time."""

    id: str
    name: str
    side: Literal["party", "foes"] = "foes"
    # Hidden, or waiting in the wings.
    unseen: bool = False


@quick_value
class Figure:
    value: int
    terms: str
    modified: bool = False


@quick_value
class Workings:
    """How a result was reached, which is no part of the result."""

    text: str
    faces: tuple[int, ...] = ()
    # For a narrow column, if the text would be too long even without its terms.
    brief: str = ""


_One = bool | int | str | Who | Figure | Workings | None
Fact = _One | tuple[_One | tuple[_One, ...], ...]


def within(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Each single value, out of whatever list it is in."""
    for fact in facts:
        yield from within(fact) if isinstance(fact, tuple) else (fact,)


def result_of(fact: Fact) -> object:
    """Without the workings: a miss by more or by less is the same result."""
    if isinstance(fact, tuple):
        return tuple(map(result_of, fact))
    if isinstance(fact, Who):
        return fact.id
    return fact.value if isinstance(fact, Figure) else None if isinstance(fact, Workings) else fact
