"""Reads the house rules, gear and traits of a pack."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache

from pydantic import ValidationError

from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import Refusal
from weregild.core.state.gear import gear_tables
from weregild.core.state.house_rules import Section, sections
from weregild.core.state.model import Fields
from weregild.core.state.world import World
from weregild.core.text import folded_name
from weregild.exchange.reading import fault_in, is_deeper
from weregild.exchange.rule_fields import Entry, entries
from weregild.exchange.rule_tables import TableColumns, rows_of
from weregild.exchange.traits import read_traits
from weregild.store.migrations.convert import CONVERTERS

FORMAT = 2
_SINCE_2 = {"traits", "creatures", "gear"}
MOST_BYTES = 1_000_000
MOST_LEVELS = 20
MOST_DOTS = 10_000
_FIRST_LINES = re.compile(
    r"^\s*(?:\[\[ *(?:traits|creatures|gear\.\w+) *\]\]|format *= *.?\d+.?\s*(?:#.*)?$)",
    re.I | re.M,
)
_TYPED = {"yes": True, "true": True, "no": False, "false": False}
# Strings and comments. One that is never closed matches too, so that nothing is scanned twice.
_TEXT = re.compile(
    r'"""(?:\\[\s\S]|"(?!"")|[^"\\])*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'
    r"|'''(?:'(?!'')|[^'])*+'{0,5}|'[^'\n]*+'?|#.*"
)


def is_rules(text: str) -> bool:
    """For text that comes with no file's name to tell by."""
    return bool(_FIRST_LINES.search(text[:2000]))


def rules_in(world: World, text: str) -> SetRules:
    """It has been tried on a copy of the campaign, so it will not be refused."""
    document = dict(parsed(text))
    game = str(document.pop("game", world.game.id)).strip()
    version = str(document.pop("format", FORMAT if _SINCE_2 & document.keys() else 1))
    if folded_name(game) not in (world.game.id, folded_name(world.game.name)):
        raise Refusal(f"It is for the game “{game[:20]}”, and this is “{world.game.id}”.")
    if version not in ("1", str(FORMAT)):
        raise Refusal(f"It is in format {version[:20]}. Update Weregild to read it.")
    traits = read_traits(world, document.pop("traits", []))
    gear, creatures = document.pop("gear", {}), document.pop("creatures", [])
    known = sections(world.game.rulebook)
    tables = dict(_tables(known, document))
    if version == "1":
        tables, converted = _from_format_1(world, known, tables)
        traits += read_traits(world, converted)
    for key in tables.keys() - known.keys():
        every = ", ".join((*sorted(_SINCE_2), *known))
        raise Refusal(f"This game has no table “{key[:60]}”. It has: {every}.")
    if not (tables or traits or gear or creatures):
        raise Refusal("It holds no house rules, traits, gear or creatures.")
    changes = {key: _section(key, known[key], table) for key, table in tables.items()}
    SetRules(changes=changes, traits=tuple(traits)).lay_over(world := world.fork())
    for key, rows in _with_gear(world, gear):
        changes[key] = changes.get(key, {}) | {"rows": rows}
        SetRules(changes={key: changes[key]}).lay_over(world)
    return SetRules(changes=changes, traits=tuple(traits))


def _with_gear(world: World, gear: object) -> Iterator[tuple[str, list[Fields]]]:
    """Each piece joins the campaign's table, in the place of its namesake if it has one."""
    tables = gear_tables(world.rules)
    places = ", ".join(f"[[gear.{key}]]" for key in tables)
    for key, pieces in gear.items() if isinstance(gear, dict) else [("", None)]:
        section = tables.get(folded_name(key))
        if not (section and isinstance(pieces, list) and all(type(p) is dict for p in pieces)):
            raise Refusal(f"Each piece of gear goes under a line that says one of: {places}.")
        columns = TableColumns(section.table)
        model = columns.model
        rows = {row["name"].casefold(): row for row in rows_of(section.table)}
        for number, piece in enumerate(pieces, 1):
            where = f"The gear “{str(piece.get('name') or f'number {number}')[:80]}”"
            fields = _fields(where, entries(model), piece, old=False)
            if isinstance(held := fields.get("traits"), list):
                fields["traits"] = [_holding(world, columns, where, one) for one in held]
            try:
                row = model.model_validate(fields).model_dump(mode="json")
            except ValidationError as error:
                field, why = fault_in(fields, error)
                raise Refusal(f"{where}{f', at {field}' * bool(field)}: {why}.") from None
            rows[row["name"].casefold()] = row
        yield folded_name(key), list(rows.values())


def _holding(world: World, columns: TableColumns, where: str, given: object) -> object:
    """One that was typed is only a name."""
    if not isinstance(given, str):
        return given
    trait = world.traits.get(given) or world.trait_named(given)
    if trait is None:
        raise Refusal(f"{where}, at traits: there is no trait “{given[:60]}”.")
    return columns.holding(trait.id, trait.name)


@lru_cache(maxsize=1)
def parsed(text: str) -> Fields:
    """For reading only: a pack's rules and its creatures are taken from the same copy."""
    too_deep = Refusal(f"It is nested more than {MOST_LEVELS} levels deep.")
    if len(text.encode()) > MOST_BYTES:
        raise Refusal("It is over 1 MB.")
    # Counted before parsing, as tomllib's memory grows with the square of a key's dots.
    dots = [key.count(".") for key in re.split(r"[=,\n]", _TEXT.sub("", text))]
    if max(dots) >= MOST_LEVELS:
        raise too_deep
    if sum(dots) > MOST_DOTS:
        raise Refusal(f"It has over {MOST_DOTS:,} dots in its keys.")
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"It is not TOML: {error}.") from None
    except RecursionError:
        raise too_deep from None
    if is_deeper(document, MOST_LEVELS):
        raise too_deep
    return {folded_name(key): value for key, value in document.items()}


def _tables(known: dict[str, Section], document: Fields) -> Iterator[tuple[str, Fields]]:
    """Each by its section's key, or by its own name if no section has it."""
    keys = {folded_name(key): key for key in known}
    groups = {folded_name(key.partition(".")[0]) for key in known if "." in key}
    for name, value in document.items():
        grouped = name in groups and isinstance(value, dict) and value
        tables = (
            {folded_name(f"{name} {k}"): v for k, v in value.items()} if grouped else {name: value}
        )
        for wanted, table in tables.items():
            if not isinstance(table, dict):
                raise Refusal(f"“{wanted[:60]}” is not a table. A trait goes under [[traits]].")
            yield keys.get(wanted, wanted.replace(" ", "_")), table


def _from_format_1(
    world: World, known: dict[str, Section], tables: dict[str, Fields]
) -> tuple[dict[str, Fields], list[Fields]]:
    """The tables that are still tables, and the traits that the rest have become."""
    records: dict[tuple[str, str], Fields] = {}
    for key, table in tables.items():
        stored = _section(key, known.get(key), table, old=True)
        try:
            records |= CONVERTERS[world.game.id].house_rule(key, stored)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Refusal(f"Its table “{key[:60]}” is not as format 1 wrote it.") from None
    left = {key: record["changes"] for (shelf, key), record in records.items() if shelf == "rule"}
    return left, [record for (shelf, _), record in records.items() if shelf == "trait"]


def _section(key: str, section: Section | None, given: Fields, *, old: bool = False) -> Fields:
    """In an `old` one, a field that the rules no longer have is left for the converter."""
    title = section.title if section else key
    found = _fields(title, entries(type(section.table)) if section else [], given, old=old)
    if isinstance(rows := found.get("rows"), list):
        fields = entries(TableColumns(section.table).model) if section else []
        found["rows"] = [
            _fields(f"{title}, row {number}", fields, row, old=old) if type(row) is dict else row
            for number, row in enumerate(rows, 1)
        ]
    return found


def _fields(where: str, fields: list[Entry], given: Fields, *, old: bool) -> Fields:
    found = {}
    for name, value in given.items():
        if entry := next((entry for entry in fields if entry.answers_to(name)), None):
            found[entry.name] = entry.read(value)
        elif old:
            found[folded_name(name).replace(" ", "_")] = _TYPED.get(str(value).lower(), value)
        else:
            known = ", ".join(entry.name for entry in fields)
            raise Refusal(f"{where} has no “{name[:60]}”. It has: {known}.")
    return found
