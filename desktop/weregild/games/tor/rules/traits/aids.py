"""What a hero's own sheet brings to a Skill roll if the GM finds it fitting."""

from collections.abc import Sequence
from textwrap import shorten

from weregild.core.asking.questions import Option, Toggle
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.records import names_in


def offer_item(table: TorTable, hero: TorCharacter, skill: str, purpose: str) -> str:
    """One useful item at most, and none in a fight."""
    if table.is_fight and table.running:
        return ""
    items = [item.name for item in hero.hero.gear if item.skill == skill]
    return _offer(table, f"{purpose}/item", "Useful item", items, "+1d")


def offer_flaw(table: TorTable, hero: TorCharacter, purpose: str) -> str:
    return _offer(table, f"{purpose}/flaw", "Flaw", names_in(hero.hero.flaws), "Ill-favoured")


def _offer(table: TorTable, key: str, title: str, names: Sequence[str], does: str) -> str:
    if not names:
        return ""
    options = [Option(name, f"{n}", f"{name}, {does}") for n, name in enumerate(names, 1)]
    none = Option("", "none", f"not {shorten(' or '.join(names), 40, placeholder='…')}")
    return table.toggle(key, Toggle(title, (none, *options), "none", neutral="none"))
