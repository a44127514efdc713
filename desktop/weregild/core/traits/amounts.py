"""What a trait's amounts and circumstances come to for whoever holds it."""

from collections.abc import Collection
from functools import lru_cache

from weregild.core.dice import Dice, parse_dice
from weregild.core.memo import remembered
from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.scene import Scene
from weregild.core.state.trait import Amount, Circumstantial, Scaled
from weregild.core.text import folded_name


def as_dice(amount: Amount, holder: Character, held: Held) -> Dice:
    if isinstance(amount, Scaled):
        times = max(fixed(amount.per, holder, held), amount.least)
        return as_dice(amount.each, holder, held) * times
    if isinstance(amount, str) and (name := amount.removeprefix("$")) in held.params:
        given = held.params[name]
        amount = 0 if isinstance(given, tuple) else given
    if isinstance(amount, int):
        return _flat(amount)
    dice = _if_dice(amount)
    return _flat(holder.score(amount)) if dice is None else dice


@lru_cache(maxsize=256)
def _flat(amount: int) -> Dice:
    return Dice((amount,))


@lru_cache(maxsize=256)
def _if_dice(text: str) -> Dice | None:
    try:
        return parse_dice(text)
    except ValueError:
        return None


def fixed(amount: Amount | None, holder: Character, held: Held) -> int:
    """For a change, which never rolls."""
    if amount is None or isinstance(amount, int):
        return amount or 0
    return as_dice(amount, holder, held).typical


def surroundings(scene: Scene) -> tuple[str, ...]:
    """The circumstances that come from the episode itself."""
    listed = scene.encounter.circumstances if scene.is_fight else ()
    field = tuple([f"field:{word}" for word in listed]) if listed else ()
    if scene.running:
        first = scene.encounter.round <= 1
        return field + (("in:fight", "in:first_round") if first else ("in:fight",))
    return (*field, f"in:{scene.episode.kind}") if scene.under_way else field


def applies(
    part: Circumstantial,
    held: Held,
    holder: Character,
    other: Character | None,
    words: Collection[str],
) -> bool:
    for wanted, family, values in _circumstances(part, held):
        if not family:
            holds = values[0] in words
        elif family in ("self", "foe"):
            subject = holder if family == "self" else other
            holds = subject is not None and any(map(subject.is_, values))
        else:
            holds = any(word in words or holder.is_(word) for word in values)
        if holds != wanted:
            return False
    return True


@remembered
def _circumstances(part: Circumstantial, held: Held) -> list[tuple[bool, str, list[str]]]:
    """Whether each must hold or must not, its family, and the words of which any one will do."""
    found = []
    for wanted, circumstances in ((True, part.when), (False, part.unless)):
        for circumstance in circumstances:
            family, colon, listed = circumstance.partition(":")
            prefix = "" if family in ("self", "foe") else f"{family}:"
            words = [prefix + word for word in _values(listed, held)]
            found.append((wanted, family, words) if colon else (wanted, "", [circumstance]))
    return found


def spelled_out(circumstance: str, held: Held) -> str:
    """With the holding's parameters in place of their names."""
    family, colon, listed = circumstance.partition(":")
    return f"{family}:{','.join(_values(listed, held))}" if colon else circumstance


def _values(listed: str, held: Held) -> list[str]:
    words = map(str.strip, listed.split(","))
    given = (held.params.get(word[1:], ()) if word.startswith("$") else word for word in words)
    return [
        folded_name(str(v)) for one in given for v in (one if isinstance(one, tuple) else (one,))
    ]
