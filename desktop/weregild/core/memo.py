"""Remembers figures that follow from sheets and rulebooks, which never change but do not hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

A = TypeVarTuple("A")
R = TypeVar("R")
_MOST = 2048


def remembered(work_out: Callable[[*A], R]) -> Callable[[*A], R]:
    """Knows the arguments by identity, and keeps them alive so that no other can take their ids."""
    known: dict[tuple[int, ...], tuple[R, object]] = {}

    @wraps(work_out)
    def recall(*arguments: *A) -> R:
        key = tuple(map(id, arguments))
        if key not in known:
            if len(known) >= _MOST:
                known.clear()
            known[key] = work_out(*arguments), arguments
        return known[key][0]

    return recall
