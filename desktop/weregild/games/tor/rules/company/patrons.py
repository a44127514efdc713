"""What a point of Fellowship buys on a roll, by the Patron's favour."""

from collections.abc import Sequence

from weregild.core.asking.questions import Option, Toggle
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.company.tables import Patron
from weregild.games.tor.rules.downtime import fellowship

_COMBAT_ROLLS = frozenset({"attack", "protection", "task"})


def offer_favour(
    table: TorTable, who: TorCharacter, purpose: str, targets: Sequence[str]
) -> Patron | None:
    """The Patron, if their benefit suits this roll and is switched on."""
    patron = fellowship.patron(table) if who.sheet.kind == "hero" and table.spends_points else None
    if patron is None:
        return None
    suits = {
        "combat roll": table.running and not _COMBAT_ROLLS.isdisjoint(targets),
        "Shadow test": "shadow_test" in targets,
        "reroll": True,
    }
    if not suits.get(patron.benefit):
        return None
    buys = "reroll a failure" if patron.benefit == "reroll" else "Favoured"
    options = (Option(None, "off", "off"), Option(patron, "on", f"{buys}, for 1 Fellowship"))
    toggle = Toggle[Patron | None]("Patron", options, "off", neutral="off")
    wanted = table.toggle(f"{purpose}/patron", toggle)
    # The pool is slow to count, and a forecast comes here for every roll.
    if wanted and not fellowship.points(table):
        table.remind(f"The Fellowship pool is empty, so {patron.name} cannot help")
        return None
    return wanted


def pay_for_favour(table: TorTable, who: TorCharacter, patron: Patron) -> None:
    fellowship.spend(table, 1)
    again, left = patron.benefit == "reroll", fellowship.points(table)
    table.log("patrons_favour", who, patron=patron.name, again=again, left=left)
