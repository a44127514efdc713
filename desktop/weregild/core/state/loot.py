"""Things that change hands, and the places other than a sheet where they can be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import JsonValue

from weregild.core.state.model import Model
from weregild.core.text import folded_name

# An item is one of the Library's, and a plain thing has only a name and a note.
ThingKind = Literal["coin", "weapon", "armour", "item", "plain"]
_ARTICLE = re.compile(r"^(?:A|An|The|Some) (?=\S)")


def money(count: int, coin: str) -> str:
    """A coin is named in the plural, as in “silver pennies” or “marks of gold”."""
    head, of, rest = coin.partition(" of ")
    if abs(count) == 1:
        head = re.sub(r"(?<=[^\Wsui])s$", "", re.sub(r"(?<=\w\w)ies$", "y", head))
    return f"{count:,}".replace("-", "−") + f" {head}{of}{rest}".rstrip()


@dataclass(frozen=True)
class Thing:
    kind: ThingKind
    name: str
    count: int = 1
    # The rest of its row on a sheet, without what belongs to its owner, such as skill with it.
    figures: dict[str, JsonValue] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.kind == "coin":
            return money(self.count, self.name)
        return f"{self.name} ×{self.count:,}" if self.count != 1 else self.name

    @property
    def in_a_sentence(self) -> str:
        """As the players hear of it. An item's name in a list may add what it does."""
        own = self.figures.get("name") if self.kind == "item" else None
        words = str(replace(self, name=str(own or self.name)))
        return _ARTICLE.sub(lambda article: article[0].lower(), words)

    def is_(self, kind: ThingKind, name: str) -> bool:
        return self.kind == kind and folded_name(self.name) == folded_name(name)

    def times(self, count: int) -> "Thing":
        return replace(self, count=count)


Things = tuple[Thing, ...]


def stacked(things: Iterable[Thing], *, by_name: bool = False) -> Things:
    """Like with like. `by_name` is for showing them, and overlooks a difference in figures."""
    found: dict[object, Thing] = {}
    for thing in things:
        key = thing.kind, folded_name(thing.name), by_name or repr(sorted(thing.figures.items()))
        first = found.get(key, thing.times(0))
        found[key] = first.times(first.count + thing.count)
    return tuple(thing for thing in found.values() if thing.count)


@dataclass(frozen=True)
class Spoils:
    """An episode's loot. What the fallen carry stays on their sheets until someone takes it."""

    prepared: Things = ()
    # What has left `prepared`.
    shared: Things = ()
    # All that there was when it ended, in words.
    found: tuple[str, ...] = ()
    # From its end until everything is shared or left behind.
    waits: bool = False

    def afresh(self) -> "Spoils":
        """As it was before the episode was played."""
        return Spoils(stacked((*self.prepared, *self.shared)))


class Purse(Model):
    """What the party holds in common, and what it has found outside any episode."""

    kept: Things = ()
    found: Things = ()
