"""Who and what would be affected by a change to a trait."""

from weregild.core.state.house_rules import sections
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.traits.checking import holdings_in, named_by


def holders(world: World, key: str) -> dict[str, list[str]]:
    """Their names, after the words that say how they come by it."""
    sheets = world.templates() | world.sheets(archived_too=True)
    rows = [
        row
        for section in sections(world.rules).values()
        for row in getattr(section.table, "rows", ())
        if key in traits_of_row(row)
    ]
    found = {
        "Held by": [s.name for s in sheets.values() if key in (h.trait for h in holdings_in(s))],
        "Now on": [
            sheet.name
            for who, sheet in sheets.items()
            if any(effect.trait == key for effect in world.state(who).effects)
        ],
        "Comes with": [row.name for row in rows if not getattr(row, "only_offers", False)],
        "Offered to": [row.name for row in rows if getattr(row, "only_offers", False)],
        "Used by": [t.name for t in world.traits.values() if key in named_by(t) and not t.archived],
    }
    return {how: list(dict.fromkeys(names)) for how, names in found.items() if names}


def traits_of_row(row: object) -> list[str]:
    """The ids of those that a table's row brings to a sheet."""
    return [one.trait if isinstance(one, Holding) else one for one in getattr(row, "traits", ())]


def affected(world: World, key: str) -> str:
    """As sentences, such as “Held by Míriel and Orc. Used by Word of holding.”"""

    def listed(names: list[str]) -> str:
        *most, last = names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"]
        return f"{', '.join(most)} and {last}" if most else last

    return " ".join(f"{how} {listed(names)}." for how, names in holders(world, key).items())
