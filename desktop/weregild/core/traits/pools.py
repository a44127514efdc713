"""Things that run out: a trait's own points, a count of items, and a game's pools."""

from dataclasses import replace
from typing import NamedTuple

from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.trait import MOST_ITEMS, OWN, Refill
from weregild.core.text import DAY
from weregild.core.traits.amounts import fixed

_FEW = 3


class Supply(NamedTuple):
    """One pool, as one character has it now."""

    # A holding's key, or one of the vocabulary's pools.
    key: str
    name: str
    left: int
    most: int
    is_item: bool = False
    refill: Refill = "never"

    @property
    def figures(self) -> str:
        """An item has a count, but no maximum."""
        return str(self.left) if self.is_item else f"{self.left} / {self.most}"

    @property
    def low(self) -> bool:
        return self.left <= _FEW and self.left * 3 <= self.most

    def __str__(self) -> str:
        return f"{self.name} {self.figures}"


def pools_of(character: Character) -> list[Supply]:
    """All that is counted for the character, but for what its game shows in its own way."""
    held, found = character.held, []
    for pool, name in character.rules.pool_names.items():
        parts = (part for h in held if h.trait for part in (*h.changes, h.trait.use) if part)
        if (spent := character.state.spent_of(pool)) or any(pool in part.cost for part in parts):
            left = character.points_in(pool)
            found.append(Supply(pool, name[0].upper() + name[1:], left, left + spent))
    return found + [own for one in held if (own := own_pool(character, one))]


def own_pool(holder: Character, held: Held) -> Supply | None:
    pool = held.trait.pool if held.trait else None
    if not (pool or held.is_item):
        return None
    most = max(0, fixed(pool.max, holder, held)) if pool else 1
    if held.is_item:
        # Read afresh, since `held` may be from before something was spent.
        now = next((h.quantity for h in holder.held if h.key == held.key), held.quantity)
        left = most if now is None else now
        return Supply(held.key, held.title, left, max(left, most), is_item=True)
    left = max(0, most - holder.state.spent_of(held.key))
    return Supply(held.key, held.title, left, most, refill=pool.refill if pool else "never")


def left_in(holder: Character, held: Held, pool: str) -> int:
    """`pool` is as a cost names it."""
    if pool != OWN:
        return holder.points_in(pool)
    return own.left if (own := own_pool(holder, held)) else 0


def name_of(holder: Character, held: Held, pool: str) -> str:
    return held.title if pool == OWN else holder.pool_label(pool)


def take_from(holder: Character, held: Held, pool: str, points: int) -> None:
    """Points below zero are regained."""
    if pool != OWN:
        holder.drain(pool, points)
    elif own := own_pool(holder, held):
        set_left(holder, own, own.left - points)


def set_left(character: Character, supply: Supply, left: int) -> None:
    """Items are belongings, so their count is on the sheet. Points spent are a passing state."""
    if supply.key in character.rules.pool_names:
        character.drain(supply.key, character.points_in(supply.key) - left)
        return
    if not supply.is_item:
        spent = supply.most - min(max(0, left), supply.most)
        character.state.set_spent(supply.key, spent, supply.refill)
        return
    count, holdings = min(max(0, left), MOST_ITEMS), character.sheet.traits
    first = next((holding for holding in holdings if holding.trait == supply.key), None)
    counted = tuple(
        holding.model_copy(update={"count": count}) if holding is first else holding
        for holding in holdings
        if holding is first or holding.trait != supply.key
    )
    character.rewrite(character.sheet.model_copy(update={"traits": counted}))


def refill(character: Character, *when: Refill) -> None:
    """Fills each pool that has one of these as its rule."""
    character.state.spent = tuple(s for s in character.state.spent if s.refill not in when)


def wait_for_pools(character: Character, seconds: int) -> None:
    """Between fights, those that come back by the round or the fight do so at once."""
    refill(character, "round", "episode")
    waited = (
        replace(s, waited=s.waited + seconds) if s.refill == "day" else s
        for s in character.state.spent
    )
    character.state.spent = tuple(s for s in waited if s.refill != "day" or s.waited < DAY)
