"""Figures laid out under headings, where a value's place says what it is."""

import re
from bisect import bisect_right
from functools import lru_cache

from weregild.exchange.pasted_text import Line, cells_of, columns_of
from weregild.games.brp.readers.entries import COLUMNS, entries
from weregild.games.brp.readers.patterns import (
    ATTRIBUTE,
    DICE,
    FIGURES,
    LABELS,
    MODES,
    NOTHING,
    SECTIONS,
    Fact,
    attribute_key,
    pattern,
)
from weregild.games.brp.rules.records import ATTRIBUTES

Row = list[Fact]
# Each with its key, which is blank for one that is not known.
Heads = tuple[tuple[str, str], ...]

_KNOWN = LABELS | SECTIONS | {"name": r"Name|Char\w*\.?|Stats?|Creature|Animal|Monster|NPC|Foe"}
_HEADING = pattern(
    "|".join(rf"(?P<{key}>{label})(?!\w)" for key, label in _KNOWN.items()) + r"|[^ |]+"
)
_ROLLED = rf"{DICE}(?: ?/ ?{DICE})?"
_SCORE = rf"{_ROLLED}(?: \({FIGURES}\))?|{FIGURES}(?: \({DICE}\))?|{NOTHING}"
# What stands under a heading, where only spaces part the values.
_VALUES = {
    "HP": _SCORE,
    "bonus": rf"[+-]?D?\d\S*|{NOTHING}",
    "Move": rf"(?:{MODES} )?\d\S*(?: m\b)?(?: {MODES} \d+){{0,4}}|-",
    "armour": rf"{NOTHING}|\d\S*(?-i: [a-z(]\S*){{0,6}}|\D{{1,30}}\d\S*|(?:\S+ ){{0,9}}?\S+",
    **dict.fromkeys(SECTIONS, r".+?"),
}
_ROW_LABEL = pattern(r"(?:rolls?|dice|av|ave|avg|averages?|values?|scores?)[.:]?")
_WEAPON_HEADING = pattern(
    r"(?:melee |missile )?(?:weapons?|attacks?(?= \D*(?:%|skill|chance))):? (.*)"
)
_PAIR = rf"{DICE} {FIGURES} |- "
_CREATURE = pattern(rf"[^\W\d]\D{{0,60}}? ((?:{_PAIR}){{5,7}})")


def flat(text: str) -> str:
    return " ".join(text.replace("|", " ").split())


def weapon_columns(text: str) -> tuple[str, ...]:
    found = _WEAPON_HEADING.fullmatch(text) if len(text) < 100 else None
    if not found or re.search(r"[\d,]", text):
        return ()
    heads = tuple(re.sub(r"(?i)(attack|parry|skill) %", r"\1", found[1]).split())
    return heads if any(COLUMNS["damage"].fullmatch(head) for head in heads) else ()


@lru_cache(maxsize=64)
def _headings(text: str, *, by_cell: bool = False) -> Heads:
    if len(text) > 300 or re.search(r"[\d,;]", text):
        return ()
    words = cells_of(text) if by_cell else [head[0] for head in _HEADING.finditer(flat(text))]
    return tuple((_key_of(label), label) for label in words)


def _key_of(label: str) -> str:
    head = _HEADING.match(label)
    if head and re.fullmatch(ATTRIBUTE, head[0].upper()):
        return attribute_key(head[0])
    return (head and head.lastgroup) or ""


def _figures_among(heads: Heads) -> int:
    return sum(key in ATTRIBUTES or key in LABELS for key, _ in heads)


def grid(lines: list[Line], start: int) -> tuple[list[Row], int] | None:
    """The rows under a heading, if one begins here, and the index of the line after them."""
    rows, end = _by_column(lines, start) or _by_row(lines, start) or ([], start)
    # Each says which table it is from, and where that ends.
    table = [Fact("row", "", lines[end - 1].number)] * (len(rows) > 1)
    return ([row + table for row in rows], end) if rows else None


def _by_column(lines: list[Line], start: int) -> tuple[list[Row], int] | None:
    columns = columns_of(lines[start : start + 40], lambda label: _figures_among(_headings(label)))
    if not columns or any(_ROW_LABEL.match(column[0].value) for column in columns):
        return None
    rows: list[Row] = [[] for _ in columns]
    for row, column in zip(rows, columns, strict=True):
        for label, cell, line in column:
            row += _facts((("name", ""), (_key_of(label), label)), ["", cell], line)
    return rows, bisect_right(lines, columns[0][-1].line, key=lambda line: line.number)


def _by_row(lines: list[Line], start: int) -> tuple[list[Row], int] | None:
    heads, at = _headings(lines[start].text), start + 1
    stacked = len(heads) == _figures_among(heads) == 1
    while stacked and at < len(lines) and len(heads) < 20:
        if not len(more := _headings(lines[at].text)) == _figures_among(more) == 1:
            break
        heads, at = heads + more, at + 1
    if _figures_among(heads) < max(2, sum(not key for key, _ in heads) - 1) or len(heads) > 24:
        return None
    barred = _headings(lines[start].text, by_cell=True)
    barred = barred if _figures_among(barred) == _figures_among(heads) else heads
    rows: list[Row] = []
    dice_only = False
    while at < len(lines):
        # One blank line may come between rows, but a wider gap ends the table.
        at += at + 1 < len(lines) and not lines[at].text and lines[at + 1].text[:1].isdigit()
        line, step = lines[at], 1
        # A PDF may give each cell a line of its own.
        cells = [cell.text for cell in lines[at : at + len(heads)]]
        if all(re.fullmatch(r"[+(-]?[Dd]?\d\S*|-+|(?i:none)", cell) for cell in cells):
            line, step = Line(line.number, " ".join(cells)), len(cells)
        if (row := _row(heads, barred, line)) is None:
            break
        if row[-1].key == "fault" and line.text.startswith(f"{len(rows) + 1} "):
            row = _spaced_row(heads, f"#{flat(line.text)}", line.number) or row
        has_dice = any("d" in fact.text.lower() for fact in row if fact.key in ATTRIBUTES)
        if dice_only and not has_dice and row[0].key != "name":
            rows[-1] += row
        else:
            rows.append(row)
        dice_only, at = has_dice, at + step
    return (rows, at) if rows else None


def _row(heads: Heads, barred: Heads, line: Line) -> Row | None:
    text, cells = flat(line.text), cells_of(line.text)
    if not text or _figures_among(_headings(line.text)) > 1:
        return None
    if len(cells) == len(barred) + 1:
        barred = (("name", ""), *barred)
    elif line.text.startswith("|") or len(cells) > 3 + len(barred) // 2:
        # Blank cells at a row's end are often left off, but a wide gap may be a single space.
        cells += [""] * (len(barred) - len(cells)) * (barred[-1][0] in SECTIONS and "%" in text)
    if len(cells) == len(barred):
        return _facts(barred, cells, line.number) or None
    if row := _spaced_row(heads, text, line.number):
        return row
    if not re.match(rf"(?i)[^\d:%]{{0,40}}(?:(?:{_SCORE}) ){{1,3}}?(?:{_SCORE})(?: |$)", text):
        return None
    labels = " ".join(label for _, label in heads)
    name = Fact("name", re.split(r"[\d-]", text)[0].strip(), line.number)
    return [name] * bool(name.text) + [Fact("fault", text, line.number, section=labels)]


def _spaced_row(heads: Heads, text: str, line: int) -> Row | None:
    heads = tuple(head for head in heads if head[0] != "name")
    # Either every roll has its average beside it, or none has.
    for score in (rf"{_ROLLED} {FIGURES}|{FIGURES}|{NOTHING}", _SCORE):
        values = _VALUES | dict.fromkeys(ATTRIBUTES, score)
        cells = " ".join("(" + values.get(key, r"\S+") + ")" for key, _ in heads)
        if found := re.fullmatch(
            rf"(?i)(?:([^\d:]{{1,60}}?(?: \d)??|#\d\d?):? )??{cells}", text[:600]
        ):
            break
    if not found or re.search(rf"\b{ATTRIBUTE} \d", text) or not re.search(r"[\d-]", text):
        return None
    return _facts((("name", ""), *heads), [*found.groups("")], line)


def _facts(heads: Heads, cells: list[str], line: int) -> Row:
    row: Row = []
    # A weapon's figures may have columns of their own.
    armed = next((at for at, (key, _) in enumerate(heads) if key == "weapons"), len(heads))
    for at, (_, label) in [*enumerate(heads)][armed + 1 :]:
        role = next((role for role, head in COLUMNS.items() if head.fullmatch(label)), "")
        if role and cells[at]:
            cells[armed] += f" {role.replace('chance', 'attack')} {cells[at]}"
            cells[at] = ""
    for at, ((key, label), cell) in enumerate(zip(heads, cells, strict=True)):
        if not cell or (key not in ATTRIBUTES and re.fullmatch("-+", cell)):
            continue
        if key == "name" or not (key or at):
            row += [Fact("name", cell, line)] * (not _ROW_LABEL.fullmatch(cell))
        elif key in ("skills", "weapons", "spells"):
            row += entries(cell.replace("<br>", "; "), line, key)
        elif key == "notes":
            row.append(Fact("prose", cell, line))
        elif not key and cell.endswith("%"):
            row += entries(f"{label} {cell}", line, "")
        elif key in ("other", ""):
            row.append(Fact("other", f"{label} {cell}", line))
        else:
            row.append(Fact(key, cell, line, f"{label} {cell}"))
    return row


def creature_row(text: str, line: int) -> Row | None:
    """A whole creature on one line with no headings, with dice and an average for each score."""
    found = _CREATURE.match(text)
    count = len(re.findall(f"(?i){_PAIR}", found[1])) if found else 0
    if count not in (5, 7):
        return None
    scores = ATTRIBUTES if count == 7 else ("STR", "CON", "SIZ", "POW", "DEX")
    for rest in (("Move", "armour", "HP", "bonus"), ()):
        heads = tuple((key, key) for key in (*scores, *rest, "weapons"))
        if row := _spaced_row(heads, text, line):
            return [fact._replace(section="") for fact in row]
    return None
