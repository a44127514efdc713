"""A trait as one character holds it, whether on a sheet, on gear or for a time."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from weregild.core.memo import remembered
from weregild.core.state.effects import Effect
from weregild.core.state.trait import ITEM, LEVEL, Change, Holding, Holdings, Parameter, Trait
from weregild.core.text import folded_name

_MOST_GEAR = 32


class Held(NamedTuple):
    # Tells it from the character's others, and never changes with a name.
    key: str
    name: str
    changes: tuple[Change, ...]
    params: Mapping[str, Parameter]
    # None for one that the campaign does not have, and for the rules' own effects.
    trait: Trait | None = None
    effect: Effect | None = None
    note: str = ""
    counted: bool = False
    quantity: int | None = None

    @property
    def level(self) -> int:
        return _level(self.params)

    @property
    def is_item(self) -> bool:
        return self.trait is not None and self.trait.kind == ITEM

    @property
    def title(self) -> str:
        """With the holding's own `label`, such as a spell's name, which tells it from others."""
        label = self.params.get("label")
        own = self.trait and label and label != self.trait.params.get("label")
        return f"{self.name}: {label}" if own else self.name

    @property
    def remark(self) -> str:
        """The note, less a label at its head, which the title already gives."""
        return self.note.removeprefix(f"{self.params.get('label', '')}. ")

    @property
    def secret(self) -> bool:
        return self.effect is not None and self.effect.secret


class HeldTraits(tuple[Held, ...]):
    """Every roll searches these many times and mostly finds nothing, so they are indexed."""

    def __init__(self, _: Iterable[Held] = ()) -> None:
        traits = [held.trait for held in self if held.trait]
        self.oddities = {oddity.id for trait in traits for oddity in trait.oddities}
        self.events = {reaction.on for trait in traits for reaction in trait.reactions}
        self.reminders = {at for trait in traits for one in trait.reminders for at in one.at}
        self.unknown = [held for held in self if not (held.trait or held.effect)]
        changes = [change for held in self for change in held.changes]
        # Which of their holder's own rolls and figures they may change.
        self.targets = {to for change in changes if change.whose == "own" for to in change.to}
        self.touches_foes = any(change.whose == "foe" for change in changes)
        # The name of the first that bars each ability.
        self.bars = {bar: trait.name for trait in reversed(traits) for bar in trait.bars}
        # By the identity of some gear's traits, which are kept alive beside the result.
        self._beside: dict[int, tuple[HeldTraits, Sequence[Held]]] = {}
        self._changes: dict[tuple[str, Sequence[str]], list[tuple[Change, Held]]] = {}

    def changes(self, whose: str, targets: tuple[str, ...]) -> list[tuple[Change, Held]]:
        """Whatever the circumstances."""
        found = self._changes.get((whose, targets))
        if found is None:
            found = self._changes[whose, targets] = [
                (change, held)
                for held in self
                for change in held.changes
                if change.whose == whose and any(to in targets for to in change.to)
            ]
        return found

    def beside(self, others: Sequence[Held]) -> "HeldTraits":
        found = self._beside.get(id(others))
        if found is None:
            if len(self._beside) >= _MOST_GEAR:
                self._beside.clear()
            found = self._beside[id(others)] = HeldTraits((*self, *others)), others
        return found[0]


NO_TRAITS = HeldTraits()


def resolve(
    traits: Mapping[str, Trait], holdings: Iterable[Holding], place: str = ""
) -> HeldTraits:
    """`place` names the piece of gear that holds them, if one does."""
    found: dict[str, Held] = {}
    for holding in holdings:
        trait = traits.get(holding.trait)
        key = f"{place}{holding.trait}"
        params = {**(trait.params if trait else {}), **holding.params}
        quantity = holding.count
        if trait and trait.kind == ITEM and (earlier := found.get(key)):
            quantity = _quantity(trait, earlier.quantity) + _quantity(trait, quantity)
        elif trait and not trait.stacks and (earlier := found.get(key)):
            if _level(params) <= _level(earlier.params):
                continue
        else:
            key = _unused(key, found)
        name, changes = (trait.name, trait.changes) if trait else (holding.name, ())
        found[key] = Held(
            key, name, changes, params, trait, None, holding.note, holding.counted, quantity
        )
    return HeldTraits(found.values())


@remembered
def held_for_good(traits: Mapping[str, Trait], holdings: Holdings) -> HeldTraits:
    return resolve(traits, holdings)


@remembered
def held_by_gear(traits: Mapping[str, Trait], holdings: Holdings, name: str) -> HeldTraits:
    return resolve(traits, holdings, f"{folded_name(name)}/")


def _quantity(item: Trait, given: int | None) -> int:
    usual = item.pool.max if item.pool else 1
    return given if given is not None else usual if isinstance(usual, int) else 1


def _level(params: Mapping[str, Parameter]) -> int:
    level = params.get(LEVEL, 0)
    return level if isinstance(level, int) else 0


def _unused(key: str, taken: Container[str]) -> str:
    free, number = key, 1
    while free in taken:
        number += 1
        free = f"{key}#{number}"
    return free


def in_force(
    traits: Mapping[str, Trait], effects: Iterable[Effect], own: Sequence[Held]
) -> list[Held]:
    """An effect's changes were fixed when it was applied, and the rest is still its trait's."""
    found: dict[str, Held] = {}
    for effect in effects:
        if effect.clock.waits_for or not (effect.changes or effect.trait):
            continue
        trait, key = traits.get(effect.trait), f"effect:{effect.trait or effect.kind}"
        # A weaker dose keeps its own clock, and takes over when the stronger has run out.
        weaker = key in found and _strength(effect.changes) <= _strength(found[key].changes)
        if not effect.trait or (trait and trait.stacks):
            key = _unused(key, found)
        elif weaker or (trait and any(held.trait is trait for held in own)):
            continue
        params = trait.params if trait else {}
        found[key] = Held(key, effect.label.lower(), effect.changes, params, trait, effect)
    return list(found.values())


def _strength(changes: Iterable[Change]) -> int:
    return sum(
        abs(n) for change in changes for n in (change.add, change.dice) if isinstance(n, int)
    )
