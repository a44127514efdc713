"""Changing and resetting house rules."""

from typing import Any, ClassVar

from pydantic import JsonValue, ValidationError

from weregild.core.command import Command
from weregild.core.errors import Refusal
from weregild.core.house import Section, house_rule, overlaid, sections
from weregild.core.table import Table
from weregild.core.validation import explain


def _shipped(table: Table[Any], key: str) -> Section:
    known = sections(table.game.rulebook)
    if key not in known:
        raise Refusal(f"This game has no table called “{key[:60]}”. It has: {', '.join(known)}.")
    return known[key]


def _changes(table: Table[Any], key: str) -> dict[str, JsonValue]:
    rule = table.world.house_rules().get(key)
    return dict(rule.changes) if rule else {}


def _put(table: Table[Any], changes: dict[str, dict[str, JsonValue]]) -> None:
    for key, fields in changes.items():
        table.world.put(("rule", key), house_rule(_shipped(table, key), fields))
    try:
        overlaid(table.game.rulebook, table.world.house_rules())
    except ValidationError as error:  # One table refers to a row that another lacks.
        raise Refusal(explain(error)) from None


class SetRules(Command):
    """Changes some fields of some sections, and leaves the rest as they are."""

    aside: ClassVar[bool] = True
    changes: dict[str, dict[str, JsonValue]]

    def label(self, table: Table[Any]) -> str:
        titles = [_shipped(table, key).title for key in self.changes]
        return f"Change {titles[0]}" if len(titles) == 1 else "Change the house rules"

    def run(self, table: Table[Any]) -> None:
        _put(table, {key: _changes(table, key) | new for key, new in self.changes.items()})


class ResetRule(Command):
    aside: ClassVar[bool] = True
    section: str
    # With none, the whole section.
    field: str = ""

    def label(self, table: Table[Any]) -> str:
        return f"Reset {_shipped(table, self.section).title}"

    def run(self, table: Table[Any]) -> None:
        kept = _changes(table, self.section) if self.field else {}
        kept.pop(self.field, None)
        _put(table, {self.section: kept})


COMMANDS = (SetRules, ResetRule)
