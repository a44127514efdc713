"""The `traits` column, as in “Ash-bound; Grave-chill (amount=3); Hatred (of the Dwarves)”."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field

from weregild.core.errors import Refusal
from weregild.core.state.model import Model, Name, Phrase
from weregild.core.state.trait import ITEM, MOST_ITEMS, Holding, Trait
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.core.traits.checking import check_holding
from weregild.core.traits.parameters import params_text, read_params
from weregild.core.validation import checked
from weregild.exchange.roster.cells import squashed
from weregild.exchange.roster.lists import Notation, Parsed, bracketed, given, split
from weregild.exchange.roster.rows import Row


class _Entry(Model):
    name: Name
    params: str = ""
    note: Phrase = ""
    count: Annotated[int, Field(ge=0, le=MOST_ITEMS)] | None = None
    # Only where its name would find another trait.
    id: Phrase = ""
    # The campaign need not have it.
    made_up: bool = False


class TraitsColumn:
    def __init__(self, world: World) -> None:
        self._world = world
        # The later outrank the earlier: those still offered, and the campaign's own.
        traits = sorted(world.traits.values(), key=lambda trait: not trait.archived)
        self._exactly = {folded_name(trait.name): trait for trait in traits}
        self._loosely = {key: trait for trait in traits if (key := squashed(trait.name))}
        self._notation = Notation(_Entry, self._parse, _spell)

    def _named(self, name: str) -> Trait | None:
        return self._exactly.get(folded_name(name)) or self._loosely.get(squashed(name))

    def _parse(self, text: str, earlier: Sequence[_Entry], assumed: list[str]) -> Parsed:
        name, inside = (text, "") if self._named(text) else bracketed(text)
        trait = self._named(name)
        if trait and trait.kind == ITEM and re.fullmatch(r"[0-9]{1,9}", inside):
            return Parsed({"name": trait.name, "count": int(inside)})
        sets = trait and trait.params and ("=" in inside or re.fullmatch(r"[-−+]?\d+", inside))
        more = given(params=inside) if sets else given(note=inside)
        return Parsed({"name": trait.name if trait else name, **more})

    def read(self, row: Row) -> tuple[Holding, ...]:
        entries = row.items("traits", self._notation)
        try:
            return tuple(map(self._holding, entries))
        except Refusal as refusal:
            raise row.refusal("traits", refusal) from None

    def named(self, text: str) -> tuple[Holding, ...]:
        names = (name for name in split(text) if squashed(name) != "none")
        return tuple(self._holding(self._notation.read(name, (), [])[0]) for name in names)

    def _holding(self, entry: _Entry) -> Holding:
        world = self._world
        if entry.made_up:
            return Holding(name=entry.name, trait=entry.id, note=entry.note)
        trait = world.traits.get(entry.id) or self._named(entry.name)
        if trait is None:
            close = get_close_matches(squashed(entry.name), list(self._loosely), 1, 0.75)
            guess = "".join(f" Did you mean “{self._loosely[key].name}”?" for key in close)
            raise Refusal(
                f"the campaign has no trait “{entry.name}”.{guess} Import its file of traits "
                "first, or put [made up] after it to keep only the name"
            )
        fields = {"name": trait.name, "trait": trait.id, "note": entry.note, "count": entry.count}
        holding = checked(Holding, {**fields, "params": read_params(trait, entry.params)})
        check_holding(world.game.words, world.traits, holding)
        return holding

    def write(self, holdings: Iterable[Holding]) -> str | None:
        return self._notation.write(map(self._entry, holdings))

    def _entry(self, holding: Holding) -> _Entry:
        trait = self._world.traits.get(holding.trait)
        if trait is None:
            return _Entry(name=holding.name, note=holding.note, id=holding.trait, made_up=True)
        params = params_text({k: v for k, v in holding.params.items() if k in trait.params})
        own_id = trait.id * (self._named(trait.name) is not trait)
        return _Entry(
            name=trait.name, params=params, note=holding.note, count=holding.count, id=own_id
        )


def _spell(entry: _Entry) -> str:
    inside = entry.params or entry.note if entry.count is None else str(entry.count)
    return f"{entry.name} ({inside})" if re.fullmatch(r"[^()\[\]]+", inside) else entry.name
