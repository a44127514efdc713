"""Asking how much Shadow is at stake, with the book's amounts beside the question."""

from collections.abc import Iterator
from typing import NamedTuple

from weregild.core.asking.questions import Amount, Band, Faces, Option, Toggle
from weregild.core.dice import Dice
from weregild.core.memo import quick_value
from weregild.core.traits.amounts import fixed
from weregild.core.traits.targets import flattened
from weregild.games.tor.rules.character import TorTable
from weregild.games.tor.rules.harm.shadow import Source
from weregild.games.tor.rules.rulebook import Rulebook

_MOST_SHOWN = 5
_SCAR = Toggle(
    "Murder, or serving the Enemy",
    (Option(False, "no", "no"), Option(True, "yes", "a scar too")),
    "no",
    neutral="no",
)
_ADVICE: dict[Source, str] = {
    "Dread": "A Valour test lessens it",
    "Greed": "A Wisdom test lessens it",
    "Sorcery": "As much as the foe’s spell says. A Wisdom test lessens it",
    "Misdeed": "No test is allowed",
}


class Stake(NamedTuple):
    points: int
    scar: bool


@quick_value
class _Shadow(Amount):
    offered: tuple[Band, ...] = ()

    def bands(self, faces: Faces) -> tuple[Band, ...]:
        return self.offered


def _spells(table: TorTable) -> Iterator[tuple[int, str]]:
    """Those of whoever is here, or else those in the Library as they are first given."""
    helds = [(one, held) for one in table.members() if one.present for held in one.held]
    found = [
        (fixed(step.shadow, one, held), held.title)
        for one, held in helds
        for step in flattened(held.trait.use.steps if held.trait and held.trait.use else ())
        if step.shadow and "sorcery" in step.source
    ]
    yield from found
    for trait in () if found else table.world.traits.values():
        for step in flattened(trait.use.steps if trait.use and not trait.archived else ()):
            usual = trait.params.get(str(step.shadow).removeprefix("$"), step.shadow)
            if "sorcery" in step.source and isinstance(usual, int):
                yield usual, f"{trait.name}, as the Library has it"


def _amounts(table: TorTable, source: Source) -> list[tuple[int, str]]:
    rules = Rulebook.of(table.world)
    if source == "Sorcery":
        return sorted(set(_spells(table)))
    if source == "Greed":
        return [(find.greed, find.name) for find in rules.finds.rows]
    rows = rules.shadow_amounts.rows
    return [(row.points, row.dread if source == "Dread" else row.misdeed) for row in rows]


def ask_stake(table: TorTable, source: Source, whom: str) -> Stake:
    amounts = [(points, cause) for points, cause in _amounts(table, source) if cause]
    bands = tuple(Band(f"{n}: {cause}", 1, "muted") for n, cause in amounts[:_MOST_SHOWN])
    scar = source == "Misdeed" and table.toggle("scar", _SCAR)
    title = f"How much Shadow ({source}) does {whom} face?"
    asked = _Shadow("Shadow", Dice(), lambda _: _ADVICE[source], title, bands)
    points = table.roll(None, "Shadow", asked).outcome
    table.close_toggles()
    return Stake(points, scar)
