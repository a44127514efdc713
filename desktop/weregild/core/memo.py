"""Savings for what the rules do thousands of times in a forecast."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from inspect import signature
from typing import TypeVar, TypeVarTuple, cast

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
    kind: Callable[..., R] = type(value)
    fields = vars(value) | changes
    # By position is twice as fast, but a field may be keyword-only or misnamed.
    in_order = tuple(fields) == getattr(kind, "__match_args__", ())
    return kind(*fields.values()) if in_order else kind(**fields)


def remembered(work_out: Callable[[*A], R]) -> Callable[[*A], R]:
    """For figures that follow from sheets and rulebooks, which never change but do not hash.

    It knows the arguments by identity, and keeps them alive so that no other can take their ids.
    """
    known: dict[object, tuple[R, object]] = {}

    def learn(key: object, *arguments: object) -> tuple[R, object]:
        if len(known) >= _MOST:
            known.clear()
        return known.setdefault(key, (cast("Callable[..., R]", work_out)(*arguments), arguments))

    # A fixed number of arguments takes half the time of any number.
    def by_one(a: object) -> R:
        return (known.get(key := id(a)) or learn(key, a))[0]

    def by_two(a: object, b: object) -> R:
        return (known.get(key := (id(a), id(b))) or learn(key, a, b))[0]

    def by_three(a: object, b: object, c: object) -> R:
        return (known.get(key := (id(a), id(b), id(c))) or learn(key, a, b, c))[0]

    def by_any(*arguments: object) -> R:
        return (known.get(key := tuple(map(id, arguments))) or learn(key, *arguments))[0]

    taken = signature(work_out).parameters.values()
    fixed = all(one.default is one.empty and one.kind is not one.VAR_POSITIONAL for one in taken)
    recall = {1: by_one, 2: by_two, 3: by_three}.get(len(taken), by_any) if fixed else by_any
    return wraps(work_out)(cast("Callable[[*A], R]", recall))
