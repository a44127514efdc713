"""Tells what kind of thing a file or a paste is, and hands it to its reader."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from pydantic import JsonValue

from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import Refusal
from weregild.core.registry import Part
from weregild.core.state.records import Party
from weregild.core.state.world import World
from weregild.exchange import character_json, house_rules, packs
from weregild.exchange.reading import (
    MOST_BYTES,
    MOST_DEPTH,
    Flag,
    Reading,
    check_count,
    is_deeper,
    text_of,
)
from weregild.exchange.roster import spreadsheet

# How an .xlsx or .ods file starts, and how an .xls file does.
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_NOT_UNICODE = Flag(
    "The file is not Unicode, so it was read as Windows-1252 (Western European). "
    "If a name is garbled, save it as “CSV UTF-8”, or as UTF-8 text, and import it again."
)
# A book's table of creatures has a roster's headings, but cells such as “3D6 11” and “1D8+dm”,
# or what its rows have in common under it.
_BOOKS_TABLE = re.compile(
    r"\t\d{1,2}[Dd]\d{1,3}(?:[+-]\d{1,3})? \d{1,3}[-–\t]|\t[^\t\n]{0,99}\d\+½?dm\b"
    r'|\A[^"\t]*+\t[^"]*?\n(?:Weapons?|Attacks?|Armou?r|Skills|Combat Pro\w+|Fell Abil\w+): '
)
# An indent, and the key and “=” after it.
_LAYOUT = re.compile(r"^(?=[^\n]*\xa0)[ \t\xa0]*(?:[\w.-]+[ \xa0]*=[ \xa0]*)?", re.MULTILINE)
_TOO_BIG = f"It is over {MOST_BYTES // 1_000_000} MB. Split it up."


@dataclass
class ImportBatch:
    readings: list[Reading] = field(default_factory=list)
    party: Party | None = None
    # The house rules and traits that it brings.
    rules: SetRules | None = None
    # The names of the actors that are no characters.
    skipped: list[str] = field(default_factory=list)

    def extend(self, more: "ImportBatch") -> None:
        self.readings += more.readings
        self.skipped += more.skipped
        self.party = self.party or more.party
        if self.rules and more.rules:
            old, new = self.rules.changes, more.rules.changes
            changes = {key: old.get(key, {}) | new.get(key, {}) for key in old | new}
            traits = {trait.id: trait for trait in (*self.rules.traits, *more.rules.traits)}
            self.rules = SetRules(changes=changes, traits=tuple(traits.values()))
        self.rules = self.rules or more.rules


class _BlockReader(Protocol):
    EXAMPLE: str

    def read(self, world: World, text: str) -> list[Reading]: ...


class _FoundryReader(Protocol):
    SYSTEM: str

    def read(self, world: World, actor: dict[str, JsonValue]) -> Reading | None: ...


_stat_blocks = Part[_BlockReader]("stat_blocks")
_foundry = Part[_FoundryReader]("foundry")


def read_files(world: World, paths: Iterable[Path]) -> ImportBatch:
    """One bad file refuses them all. Rules come first, since a roster may name their traits."""
    batch, world = ImportBatch(), world.fork()
    for path in sorted(paths, key=lambda path: path.suffix.casefold() != ".toml"):
        try:
            more = _read_file(world, path)
            if more.rules:
                more.rules.lay_over(world)
            batch.extend(more)
            check_count(len(batch.readings))
        except Refusal as refusal:
            raise Refusal(f"“{path.name}”: {refusal}") from None
    return _not_all_skipped(batch)


def _read_file(world: World, path: Path) -> ImportBatch:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from error
    if len(data) > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    if data.startswith(_WORKBOOKS):
        return _some(ImportBatch(spreadsheet.read_workbook(world, data)))
    hints = {
        b"%PDF": "It is a PDF. Copy the stat blocks out of it, and paste them.",
        b"SQLite format 3": "It is a whole campaign. Open that, and export its characters.",
    }
    for start, hint in hints.items():
        if data.startswith(start):
            raise Refusal(hint)
    text = text_of(data)
    batch = _read_text(world, text, path.suffix.casefold())
    # In Unicode, no letter beyond ASCII is a single byte.
    if not text.isascii() and len(text) == len(data):
        letters = {letter for letter in set(text) if not letter.isascii()}
        beyond = [one for one in batch.readings if letters & set(f"{one.sheet}{one.unread}")]
        for reading in beyond or batch.readings[:1]:
            reading.flags.append(_NOT_UNICODE)
    return batch


def read_text(world: World, text: str, suffix: str = "") -> ImportBatch:
    return _not_all_skipped(_read_text(world, text, suffix))


def _read_text(world: World, text: str, suffix: str) -> ImportBatch:
    if len(text) > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    if not text.strip():
        raise Refusal("It is empty.")
    # A clipboard can hold half of a character, which nothing could save.
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    # JSON or TOML that came through a chat has a fence round it.
    unfenced = re.sub(r"\A```(?:json|toml)?", "", text.rstrip("`\r\n "))
    # A web page gives it no-break spaces, and an old Mac its own line ends.
    unfenced = re.sub("\r\n?", "\n", unfenced)
    unfenced = _LAYOUT.sub(lambda gap: gap[0].replace("\xa0", " "), unfenced)
    start = "".join(unfenced.lstrip()[:40].split())
    if suffix == ".toml" or (suffix in ("", ".txt") and house_rules.is_rules(unfenced)):
        rules = house_rules.rules_in(world, unfenced)
        rules.lay_over(world := world.fork())
        return ImportBatch(packs.creatures_in(world, unfenced), rules=rules)
    if suffix == ".json" or start.startswith(("{", "[{", "[[")):
        return _some(_read_json(world, unfenced))
    if suffix in (".csv", ".tsv") or (
        spreadsheet.is_roster(text) and not _BOOKS_TABLE.search(text)
    ):
        return _some(ImportBatch(spreadsheet.read_csv(world, text)))
    if _stat_blocks.offered_by(world.game):
        return _some(ImportBatch(_stat_blocks(world.game).read(world, text)))
    raise Refusal(
        f"Stat blocks are not read for {world.game.name}. Paste or import a roster instead: "
        "a row of headings, one of them “name”, and then a row for each character."
    )


def invitation(world: World) -> str:
    """What this campaign can take, for the empty box that it is pasted into."""
    blocks = _stat_blocks.offered_by(world.game) and _stat_blocks(world.game)
    cells = "cells from a spreadsheet, with their headings"
    programs = "Weregild or Foundry VTT" if _foundry.offered_by(world.game) else "Weregild"
    kinds = f"{'.txt, ' * bool(blocks)}.csv, .xlsx, .ods, .xls"
    files = f"Or drop files here: {kinds}, or .json from {programs}."
    files += "\nA pack of creatures, traits, gear and house rules is a .toml file."
    if not blocks:
        return f"Paste {cells}. A blank roster has the right ones.\n{files}"
    return f"Paste stat blocks, or {cells}.\n{files}\n\nShorthand will do: {blocks.EXAMPLE}"


def _some(batch: ImportBatch) -> ImportBatch:
    if not (batch.readings or batch.skipped):
        raise Refusal("It holds no characters.")
    return batch


def _not_all_skipped(batch: ImportBatch) -> ImportBatch:
    if batch.skipped and not (batch.readings or batch.rules):
        raise Refusal(f"{batch.skipped[0]} is not a hero, an adversary or an NPC.")
    return batch


def _read_json(world: World, text: str) -> ImportBatch:
    document = _parsed(text)
    if character_json.is_own(document):
        return ImportBatch(*character_json.read_own(world, document))
    actors = document if isinstance(document, list) else [document]
    check_count(len(actors))
    batch = ImportBatch()
    for actor in actors:
        batch.extend(_actor(world, actor))
    return batch


def _parsed(text: str) -> Any:
    too_deep = Refusal(f"It is nested more than {MOST_DEPTH} levels deep.")
    try:
        document = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}."
        ) from None
    except ValueError:
        raise Refusal("It holds a number with thousands of digits.") from None
    if is_deeper(document, MOST_DEPTH):
        raise too_deep
    return document


def _actor(world: World, actor: object) -> ImportBatch:
    if not (isinstance(actor, dict) and "type" in actor and {"system", "data"} & actor.keys()):
        raise Refusal("It is JSON, but neither Weregild’s own nor a Foundry actor.")
    stats = actor.get("_stats")
    system = stats.get("systemId") if isinstance(stats, dict) else None
    foundry = _foundry(world.game) if _foundry.offered_by(world.game) else None
    if foundry is None or system not in (None, foundry.SYSTEM):
        of = f" of the “{str(system)[:20]}” system" * bool(system)
        raise Refusal(
            f"It is a Foundry actor{of}, which a campaign of {world.game.name} cannot take."
        )
    if not (reading := foundry.read(world, actor)):
        name = " ".join(str(actor.get("name") or "The actor").split())[:40]
        return ImportBatch(skipped=[name.encode(errors="replace").decode()])
    reading.source = "foundry"
    return ImportBatch([reading])
