"""House rules: a campaign's changes, laid over its game's shipped rulebook section by section."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, JsonValue, ValidationError

from weregild.core.errors import Refusal
from weregild.core.state.model import Model
from weregild.core.state.records import HouseRule
from weregild.core.state.rule_tables import Keyed, Sourced
from weregild.core.state.rulebook import Rulebook
from weregild.core.validation import explain, title_of

OWN = "your own"


class Section(NamedTuple):
    """One table, or one group of switches or constants."""

    title: str
    about: str
    table: Sourced


def sections(rules: Model) -> dict[str, Section]:
    """By key: the rulebook's field, with a dot before the name of one table among several."""
    found = {}
    # The game's own come before those that every game has.
    fields = type(rules).model_fields.items()
    for name, field in sorted(fields, key=lambda item: item[0] in Rulebook.model_fields):
        value = getattr(rules, name)
        tables = value if isinstance(value, dict) else {"": value}
        for key, table in tables.items():
            title = getattr(table, "name", None) or title_of(type(rules), name)
            found[f"{name}.{key}".rstrip(".")] = Section(title, field.description or "", table)
    return found


def overlaid(shipped: Rulebook, house: Mapping[str, HouseRule]) -> Rulebook:
    if not house:
        return shipped
    known, fields = sections(shipped), dict(vars(shipped))
    for key, rule in house.items():
        table = _with(known[key].table, rule.changes)
        name, _, part = key.partition(".")
        fields[name] = {**fields[name], part: table} if part else table
    return type(shipped).model_validate(fields)


def _with(table: Sourced, changes: Mapping[str, JsonValue]) -> Sourced:
    return type(table).model_validate({**vars(table), **changes})


def house_rule(shipped: Section, changes: Mapping[str, JsonValue]) -> HouseRule | None:
    """Checks the changes, and keeps only what differs from the shipped section."""
    old = shipped.table
    try:
        new = _with(old, changes)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        row = f", row {place[1] + 1}" if place[1:] and isinstance(place[1], int) else ""
        raise Refusal(f"{shipped.title}{row}: {explain(error, type(old))}") from None
    if isinstance(old, Keyed) and isinstance(new, Keyed) and old.keys != new.keys:
        raise Refusal(
            f"{shipped.title}: the rules look these rows up, so their figures can change "
            f"but they must stay {', '.join(old.keys)}."
        )
    kept = {name: _plain(value) for name, value in new if value != getattr(old, name)}
    if "rows" in kept:
        # Changed rows must never pass for the book's unless the GM says that they are.
        kept["origin"] = changes.get("origin", OWN)
    elif new.origin == OWN:
        kept.pop("origin")
    return HouseRule(changes=kept) if kept else None


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_defaults=True)
    return value
