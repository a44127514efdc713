"""Savings for what the rules do thousands of times in a forecast."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import TypeVar, TypeVarTuple

from typing_extensions import dataclass_transform

A = TypeVarTuple("A")
R = TypeVar("R")
_MOST = 2048


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick_value(kind: type[R]) -> type[R]:
    """A dataclass that only the type checker holds frozen, and so is built three times as fast."""
    return dataclass(unsafe_hash=True)(kind)


def altered(value: R, **changes: object) -> R:
    """As `dataclasses.replace`, in a third of the time, for one that has only its fields."""
    return type(value)(**vars(value) | changes)


def remembered(work_out: Callable[[*A], R]) -> Callable[[*A], R]:
    """For figures that follow from sheets and rulebooks, which never change but do not hash.

    It knows the arguments by identity, and keeps them alive so that no other can take their ids.
    """
    known: dict[int | tuple[int, ...], tuple[R, object]] = {}

    @wraps(work_out)
    def recall(*arguments: *A) -> R:
        key = id(*arguments) if len(arguments) == 1 else tuple(map(id, arguments))
        found = known.get(key)
        if found is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[key] = work_out(*arguments), arguments
        return found[0]

    return recall
