"""Ammunition: a counted trait that names the weapons which use it up."""

from typing import Annotated

from pydantic import Field

from weregild.core.asking.table import Table
from weregild.core.state.character import Character
from weregild.core.state.model import Phrase
from weregild.core.state.vocabulary import OddRule
from weregild.core.text import Span, folded_name
from weregild.core.traits.oddities import oddities
from weregild.core.traits.pools import Supply, own_pool, set_left

AMMUNITION = "ammunition"


class Ammunition(OddRule):
    weapons: Annotated[tuple[Phrase, ...], Field(max_length=20, title="shot from")] = ()

    def wording(self) -> str:
        weapons = ", ".join(name.lower() for name in self.weapons)
        return f"Each shot takes one ({weapons})." if weapons else "No weapon shoots it."

    def fits(self, weapon: str) -> bool:
        """By whole words, so that “bow” is any great bow or horn bow, but no crossbow."""
        return any(f" {_words(name)} " in f" {_words(weapon)} " for name in self.weapons)


def _words(name: str) -> str:
    return folded_name(name.replace(",", " "))


def quivers(character: Character, weapon: str | None = None) -> list[Supply]:
    """Those that this weapon draws on, or else all."""
    found = oddities(character, AMMUNITION, Ammunition) if character.sheet.traits else ()
    tied = (held for held, rule in found if weapon is None or rule.fits(weapon))
    return [supply for held in tied if (supply := own_pool(character, held))]


def run_out(character: Character, weapon: str) -> str:
    """Why it cannot shoot, if that is so. Nothing is counted for a weapon that is not tied."""
    tied = quivers(character, weapon)
    empty = tied and not any(supply.left for supply in tied)
    return f"{character.name} has no {tied[0].name.lower()} left" if empty else ""


def take_shot(table: Table, character: Character, weapon: str) -> None:
    """One that the GM has allowed with none left takes nothing."""
    if supply := next((one for one in quivers(character, weapon) if one.left), None):
        set_left(character, supply, supply.left - 1)
    else:
        table.note_shot(character)


def warnings(character: Character) -> list[Span]:
    return [
        Span(
            str(supply) if supply.left else f"No {supply.name.lower()}",
            "warn" if supply.left else "harm",
            "Each shot takes one, and with none a shot needs a ruling",
            character.fight.side == "foes",
        )
        for supply in quivers(character)
        if supply.low
    ]
