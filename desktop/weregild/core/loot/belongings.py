"""What a character owns that can change hands. A game says how its sheets list gear."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, ClassVar, Generic

from weregild.core.errors import Refusal
from weregild.core.registry import Part
from weregild.core.state.character import Character
from weregild.core.state.loot import Thing, ThingKind
from weregild.core.state.model import Model
from weregild.core.state.scene import C
from weregild.core.state.trait import MOST_ITEMS, Holding
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.core.traits.pools import pools_of, set_left
from weregild.core.validation import checked

# The fields in which most sheets list each kind.
_LISTS = {"weapon": "weapons", "armour": "armour", "plain": "gear"}
# A row that has no count of its own carries it in its name.
_COUNTED = re.compile(r"(.+?)(?: ×([0-9]{1,9}))?", re.DOTALL)


class Belongings(Generic[C]):
    """With no more than these, characters have only coin and the Library's items."""

    row_types: ClassVar[Mapping[ThingKind, type[Model]]] = {}
    # The fields that are the owner's and not the thing's.
    personal: ClassVar[frozenset[str]] = frozenset()

    def rows(self, character: C, kind: ThingKind) -> Sequence[Model]:
        """For a kind in `row_types`."""
        rows: Sequence[Model] = getattr(character.sheet, _LISTS[kind])
        return rows

    def store(self, character: C, kind: ThingKind, rows: Sequence[Model]) -> None:
        revise(character, **{_LISTS[kind]: rows})

    def is_loose(self, character: C, row: Model) -> bool:
        """Claws and hide are not."""
        return True

    def fitted(self, character: C, row: Model) -> Model:
        """The row as its new owner has it."""
        return row

    def part_with(self, character: C, row: Model) -> None:
        """Keeps whatever was the owner's in a row that is going."""

    def table(self, world: World) -> list[Thing]:
        """The weapons and armour that the rules list."""
        return []

    def thing(self, kind: ThingKind, row: Model) -> Thing:
        figures = row.model_dump(mode="json", exclude=set(self.personal))
        name, number = figures.pop("name"), figures.pop("count", None)
        if number is None and kind == "plain" and (parts := _COUNTED.fullmatch(name)):
            name, number = parts[1], int(parts[2] or 1)
        return Thing(kind, name, 1 if number is None else number, figures)

    def of(self, character: C) -> list[Thing]:
        things = [Thing("coin", character.sheet.coin or "coins", character.coins)]
        for kind in self.row_types:
            rows = self.rows(character, kind)
            things += (self.thing(kind, row) for row in rows if self.is_loose(character, row))
        return [thing for thing in (*things, *_items(character)) if thing.count > 0]

    def take(self, character: C, thing: Thing, number: int) -> Thing:
        """So many from one of those that `of` lists."""
        if thing.kind == "coin":
            character.add_coins(-number)
        elif thing.kind == "item":
            _add_items(character, thing.times(-number))
        else:
            rows = list(self.rows(character, thing.kind))
            place = [self.thing(thing.kind, row) for row in rows].index(thing)
            self.part_with(character, rows[place])
            left = thing.count - number
            rows[place : place + 1] = [self._row(thing.times(left))] if left else []
            self.store(character, thing.kind, rows)
        # A second sword was numbered only to tell it from the first.
        name = re.sub(r"(?<=\S) [0-9]+$", "", thing.name) if thing.kind == "weapon" else thing.name
        return replace(thing, name=name, count=number)

    def give(self, character: C, thing: Thing) -> None:
        """No coin is changed for another: a foreign kind is carried as a plain thing."""
        own_coin = folded_name(thing.name) == folded_name(character.sheet.coin or "coins")
        if own_coin and thing.kind in ("coin", "plain"):
            character.add_coins(thing.count)
        elif thing.kind == "item":
            _add_items(character, thing)
        elif (kind := "plain" if thing.kind == "coin" else thing.kind) not in self.row_types:
            raise Refusal(f"{character.name}’s sheet has no place for that.")
        elif kind == "plain":
            self._add_plain(character, replace(thing, kind="plain"))
        else:
            for _ in range(thing.count):
                rows = self.rows(character, kind)
                row = self.fitted(character, self._row(thing.times(1)))
                self.store(character, kind, [*rows, _apart(row, rows) if kind == "weapon" else row])

    def _add_plain(self, character: C, thing: Thing) -> None:
        rows, new = list(self.rows(character, "plain")), self._row(thing)
        for place, row in enumerate(rows):
            if (old := self.thing("plain", row)).times(1) == self.thing("plain", new).times(1):
                rows[place] = self._row(old.times(old.count + thing.count))
                break
        else:
            rows.append(new)
        self.store(character, "plain", rows)

    def _row(self, thing: Thing) -> Model:
        kind = self.row_types[thing.kind]
        if "count" in kind.model_fields:
            return checked(kind, {**thing.figures, "name": thing.name, "count": thing.count})
        name = thing.name + f" ×{thing.count}" * (thing.count != 1)
        return checked(kind, {**thing.figures, "name": name})


def revise(character: Character, **fields: object) -> None:
    """Changes a sheet as the GM's own edit would, and refuses what it has no room for."""
    character.revise(checked(type(character.sheet), {**vars(character.sheet), **fields}))


def _apart(row: Model, others: Sequence[Model]) -> Model:
    """Weapons are known by name."""
    taken, name = {vars(other)["name"].casefold() for other in others}, vars(row)["name"]
    names = (f"{name[:76]} {n}" if n > 1 else name for n in count(1))
    return row.model_copy(update={"name": next(n for n in names if n.casefold() not in taken)})


def _items(character: Character) -> Iterator[Thing]:
    holdings = {holding.trait: holding for holding in reversed(character.sheet.traits)}
    for supply in pools_of(character):
        if supply.is_item and (holding := holdings.get(supply.key)):
            figures = holding.model_dump(mode="json", include={"trait", "params", "note"})
            yield Thing("item", supply.name, supply.left, figures)


def _add_items(character: Character, thing: Thing) -> None:
    own = next((s for s in pools_of(character) if s.key == thing.figures["trait"]), None)
    total = thing.count + (own.left if own else 0)
    if total > MOST_ITEMS:
        raise Refusal(f"Nobody can hold more than {MOST_ITEMS:,} of one item.")
    if own:
        set_left(character, own, total)
    else:
        holding = checked(Holding, {**thing.figures, "name": thing.name[:80], "count": total})
        revise(character, traits=(*character.sheet.traits, holding))


belongings = Part[Belongings[Any]]("belongings", Belongings())
