"""Finds the hooks that a game's rules look for in a character's traits."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from weregild.core.memo import remembered
from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.model import Model
from weregild.core.state.trait import Oddity, Parameter

M = TypeVar("M", bound=Model)


class HeldOddity(NamedTuple, Generic[M]):
    held: Held
    params: M


def oddities(
    holder: Character, name: str, kind: type[M], gear: Sequence[Held] = ()
) -> list[HeldOddity[M]]:
    """Each with its parameters, in which “$name” stands for the holding's own."""
    held_now = holder.held_with(gear)
    if name not in held_now.oddities:
        return []
    return [
        _with_own_params(held, oddity, kind)
        for held in held_now
        for oddity in (held.trait.oddities if held.trait else ())
        if oddity.id == name
    ]


@remembered
def _with_own_params(held: Held, oddity: Oddity, kind: type[M]) -> HeldOddity[M]:
    return HeldOddity(held, kind.model_validate(with_params(oddity, held.params)))


def with_params(oddity: Oddity, params: Mapping[str, Parameter]) -> dict[str, object]:
    return {
        key: params.get(value[1:], value) if isinstance(value, str) and value[:1] == "$" else value
        for key, value in (oddity.model_extra or {}).items()
    }
