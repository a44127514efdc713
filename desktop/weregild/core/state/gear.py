"""The rule tables that sheets pick their weapons, armour and shields from."""

from collections.abc import Iterator

from weregild.core.state.house_rules import Section, sections
from weregild.core.state.records import Sheet
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.trait import Holdings

# What a rulebook may call such a table.
_GEAR = ("weapons", "missiles", "armour", "materials", "suits")


def on_pieces(sheet: Sheet, field: str) -> Iterator[tuple[int, str, Holdings]]:
    """The place, name and traits of each piece, in a game whose sheets have such a list."""
    for place, piece in enumerate(getattr(sheet, field, ())):
        yield place, piece.name, piece.traits


def gear_tables(rules: Rulebook) -> dict[str, Section]:
    return {key: section for key, section in sections(rules).items() if key in _GEAR}
