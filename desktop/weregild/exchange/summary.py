"""A character in a few labelled lines, to check against the page that it came from."""

from collections.abc import Iterable
from importlib import import_module

from weregild.core.records import Condition, Sheet
from weregild.core.world import World

Lines = dict[str, str]


def summary(world: World, sheet: Sheet, condition: Condition | None) -> Lines:
    condition = condition or world.game.condition_type()
    game = import_module(f"weregild.exchange.games.{world.game.id}.summary")
    lines = {
        "Description": sheet.description,
        **game.lines(world.rules, sheet, condition),
        "State": listed(("Dead" * condition.dead, *(effect.label for effect in condition.effects))),
        "Money": f"{sheet.money:,} {sheet.coin}" * bool(sheet.money),
        "Tags": listed(sheet.tags),
        "Notes": sheet.notes,
    }
    return {label: text for label, text in lines.items() if text}


def listed(items: Iterable[str]) -> str:
    return " · ".join(filter(None, items))


def qualified(text: str, *qualities: str) -> str:
    """Leaves out the qualities that are blank."""
    inside = ", ".join(filter(None, qualities))
    return f"{text} ({inside})" if inside else text


def gauge(name: str, most: int, lost: int) -> str:
    return f"{name} {max(0, most - lost)} of {most}" if lost else f"{name} {most}"
