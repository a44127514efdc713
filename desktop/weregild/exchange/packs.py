"""A pack: one TOML file of a GM's creatures, traits, gear and house rules."""

from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from weregild.core.errors import Refusal
from weregild.core.state.gear import gear_tables
from weregild.core.state.house_rules import OWN, sections
from weregild.core.state.model import Fields
from weregild.core.state.world import World
from weregild.core.traits.checking import check_holding, holdings_in
from weregild.core.traits.holders import holders
from weregild.exchange.house_rules import FORMAT, parsed
from weregild.exchange.reading import Reading, check_count, fault_in, is_usable_id
from weregild.exchange.rule_tables import rows_of
from weregild.exchange.traits import own_traits, written


def own_pack(world: World) -> Fields:
    """Only what differs from what ships. It is empty if nothing does."""
    document: Fields = {}
    house = world.house_rules()
    for key in filter(house.__contains__, sections(world.game.rulebook)):
        name, _, part = key.partition(".")
        if rows := _added_gear(world, key):
            document.setdefault("gear", {})[key] = rows
        else:
            table = house[key].changes
            document[name] = document.get(name, {}) | {part: table} if part else table
    traits = [
        written(trait)
        for trait in own_traits(world)
        if not trait.archived or trait.id in world.game.traits or holders(world, trait.id)
    ]
    creatures = [
        {"id": who} | sheet.model_dump(mode="json", exclude_defaults=True, exclude={"kind"})
        for who, sheet in world.sheets().items()
        if sheet.kind == "template"
    ]
    return document | {k: v for k, v in (("traits", traits), ("creatures", creatures)) if v}


def _added_gear(world: World, key: str) -> list[Fields]:
    """Rows that can join another campaign's table. One that was replaced whole travels whole."""
    shipped = gear_tables(world.game.rulebook).get(key)
    changes = world.house_rules()[key].changes
    if not shipped or changes.keys() != {"rows", "origin"} or changes["origin"] != OWN:
        return []
    before, now = rows_of(shipped.table), rows_of(gear_tables(world.rules)[key].table)
    if [row["name"] for row in now[: len(before)]] != [row["name"] for row in before]:
        return []
    return [row for row in now if row not in before]


def export_pack(world: World, path: Path) -> None:
    text = tomli_w.dumps({"format": FORMAT, "game": world.game.id} | _nulless(own_pack(world)))
    try:
        parsed(text)
    except Refusal as refusal:
        raise Refusal(
            f"No campaign could import that pack, so it was not saved. {refusal}"
        ) from None
    path.write_bytes(text.encode())


def _nulless(value: Any) -> Any:
    """TOML has no null, so a figure that does not apply is blank."""
    if isinstance(value, dict):
        # A holding is read as it stands, and not as a row's cells are.
        stated = (pair for pair in value.items() if "trait" not in value or pair[1] is not None)
        return {key: _nulless(item) for key, item in stated}
    if isinstance(value, list):
        return [_nulless(item) for item in value]
    return "" if value is None else value


def creatures_in(world: World, text: str) -> list[Reading]:
    """They may hold the traits, and carry the gear, that the same pack brings."""
    entries = parsed(text).get("creatures", [])
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise Refusal("Each creature is a table of its own, under a line that says [[creatures]].")
    check_count(len(entries))
    return [_creature(world, number, entry) for number, entry in enumerate(entries, 1)]


def _linked(world: World, fields: Fields) -> Fields:
    """In a pack that was typed, a creature and its gear may give just the names of traits."""

    def linked(holding: object) -> object:
        given = {"name": holding} if isinstance(holding, str) else holding
        if isinstance(given, dict) and (trait := world.trait_named(str(given.get("name")))):
            return {"trait": trait.id} | given
        return given

    def entry(key: str, item: object) -> object:
        if key == "traits":
            return linked(item)
        return _linked(world, item) if isinstance(item, dict) else item

    lists = ((key, value) for key, value in fields.items() if isinstance(value, list))
    return fields | {key: [entry(key, item) for item in value] for key, value in lists}


def _creature(world: World, number: int, entry: Fields) -> Reading:
    name = str(entry.get("name") or f"number {number}")[:80]
    fields = {key: value for key, value in entry.items() if key != "id"}
    fields = _linked(world, fields)
    try:
        sheet = world.game.sheet_type.model_validate(fields | {"kind": "template", "home": None})
        for holding in holdings_in(sheet):
            check_holding(world.game.words, world.traits, holding)
    except ValidationError as error:
        where, why = fault_in(fields, error)
        raise Refusal(f"The creature “{name}”{f', at {where}' * bool(where)}: {why}.") from None
    except Refusal as refusal:
        raise Refusal(f"The creature “{name}”: {refusal}") from None
    key = str(entry.get("id", ""))
    return Reading(sheet, source="own", id=key * is_usable_id(key))
