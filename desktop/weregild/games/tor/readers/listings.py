"""Adversaries whose every value has its own heading: rows of a table, and Obsidian's YAML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from weregild.core.errors import Refusal
from weregild.exchange.pasted_text import (
    Labelled,
    Line,
    cells_of,
    check_length,
    columns_of,
    lines_of,
    with_newlines,
)
from weregild.games.tor.readers.landmarks import LABELS

_FIELDS = {
    **LABELS,
    "name": r"name|foe|adversary|creature|enemy|monster|npc",
    "features": r"(?:distinctive )?features|traits",
    "attacks": r"(?:combat |weapon )?proficienc(?:y|ies)|attacks?|weapons?",
    "abilities": r"(?:fell )?abilit(?:y|ies)",
    "description": r"description|blurb|notes?",
}
_HEADING = re.compile(
    "|".join(rf"(?P<{key}>{label})\b\.?" for key, label in _FIELDS.items()) + r"|[^ |]+", re.I
)
_VALUE = r"([+-]?\d+[dD]?(?:/\d+)?|-+|\?)"
_YAML = re.compile(
    r"(?m)^(?:```|~~~)+ ?(?:tor2e[\w-]*|ya?ml|statblock) *\n(?P<fenced>(?:(?!```|~~~).*\n?)*+).*"
    r"|^name: .*\n(?:(?!name:)(?:[a-z_]+:|[ \t-]).*\n?|\n)++"
)
_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*[|#])?([^\[\]]*)\]\]")


class Listing(NamedTuple):
    # The line on which its table or its YAML begins.
    top: int
    first: int
    last: int
    values: list[Labelled]


def key_of(heading: str) -> str:
    found = _HEADING.fullmatch(heading.replace("_", " ").upper())
    return (found and found.lastgroup) or ""


def in_tables(lines: list[str]) -> Iterator[Listing]:
    """Blanks the lines that it takes."""
    heads: list[str] = []
    top = 0
    rows: dict[str, Listing] = {}
    for at, line in enumerate(lines):
        if not 0 < len(line) < 1000:
            continue
        opens = "|" in line and not (at and "|" in lines[at - 1])
        coming = [Line(*pair) for pair in enumerate(lines[at : at + 20 * opens], at + 1)]
        if columns := coming and columns_of(coming, lambda label: key_of(label) in LABELS):
            last = columns[0][-1].line
            lines[at:last] = [""] * (last - at)
            yield from (Listing(at + 1, at + 1, last, column) for column in columns)
        elif cells := _row(heads, line):
            pairs = zip(["Name", *heads[1:], "Attacks"], cells, strict=False)
            rows[cells[0].casefold()] = Listing(
                top + 1, at + 1, at + 1, [Labelled(*p, at + 1) for p in pairs]
            )
            lines[at] = lines[top] = ""
            yield rows[cells[0].casefold()]
        elif (below := re.match(r"\W*([^:]+?)(?::| -) (.*\(.*)", line)) and (
            row := rows.get(below[1].casefold())
        ):
            row.values.append(Labelled("Attacks", below[2], at + 1))
            lines[at] = ""
        elif not re.search(r"\d", line):
            found = cells_of(line) if "|" in line else [h[0] for h in _HEADING.finditer(line)]
            heads, top = found * (sum(key_of(head) in LABELS for head in found) > 2), at
            heads = [""] * bool(heads and key_of(heads[0]) in LABELS) + heads


def _row(heads: list[str], line: str) -> list[str]:
    if not heads:
        return []
    cells = cells_of(line)
    if len(cells) < 4:
        # Words before the figures can only be told from the name if they are a list.
        last = max(at for at, head in enumerate(heads) if key_of(head) in LABELS)
        each = (
            _VALUE if key_of(h) in LABELS else r"([\w-]+(?:, [\w-]+)*)" for h in heads[1 : last + 1]
        )
        found = re.fullmatch(rf"(\D.*?):? {' '.join(each)}(?: (\D.*))?", line)
        cells = [*found.groups("")] if found else []
    named = bool(cells) and re.match(r"[^\W\d]", cells[0]) and len(cells) <= len(heads) + 1
    return cells if named and any(re.fullmatch(_VALUE, cell) for cell in cells[1:4]) else []


def in_yaml(text: str) -> Iterator[Listing]:
    text, line, done = with_newlines(text), 1, 0
    for found in _YAML.finditer(text):
        line, done = line + text.count("\n", done, found.start()), found.start()
        body = found["fenced"] or found[0]
        if not re.search(r"(?im)^ *(?:attribute_level|level|endurance):", body):
            continue
        check_length(len(body), line)
        body = _LINK.sub(r"\1", body).expandtabs(2).replace("\xa0", " ")
        # A book's dash for “none” would open a list.
        body = re.sub(r"(?m)(?<=: )-(?= *$)", "'-'", body)
        try:
            if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(body)):
                raise yaml.YAMLError("it has an alias")
            # This loader makes only text, lists and tables.
            record = yaml.load(body, yaml.BaseLoader)
            values = [Labelled(k, _text(key_of(k), v), line) for k, v in dict(record).items()]
        except (yaml.YAMLError, RecursionError, TypeError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            where = line + (mark.line + bool(found["fenced"]) if mark else 0)
            why = getattr(error, "problem", None) or "it is not a list of keys and values"
            raise Refusal(f"Line {where}: the YAML cannot be read: {why}.") from None
        yield Listing(line, line, line + found[0].rstrip("\n").count("\n"), values)


def _text(key: str, value: object) -> str:
    """As a book would print it."""
    if isinstance(value, list):
        items = [_text(key, item) for item in value]
        return (
            "".join(f"• {i}\n" for i in items)
            if key in ("attacks", "abilities")
            else ", ".join(items)
        )
    if not isinstance(value, dict):
        return " ".join(line for _, line in lines_of(str(value))).strip()
    own = {name: _text("", item) for name, item in value.items()}
    if key == "attacks" and "name" in own:
        name, rating, *figures = (own.get(k) or "-" for k in ("name", "rating", "damage", "injury"))
        return f"{name} {rating} ({'/'.join(figures)}, {own.get('special') or '-'})"
    if named := own.get("name") or own.get("embed"):
        name, *words = dict.fromkeys((named, *own.values()))
        return f"{name}: {' '.join(words)}"
    return " ".join(f"{name}: {item}" for name, item in own.items())
