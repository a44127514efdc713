"""Turns lines into rows of facts, whichever layout they are in."""

import re
from collections.abc import Iterator
from string import ascii_letters

from weregild.exchange.pasted_text import Line, check_length, in_title_case, is_prose, rejoined
from weregild.games.brp.readers.entries import entries
from weregild.games.brp.readers.grids import Row, creature_row, flat, grid, weapon_columns
from weregild.games.brp.readers.patterns import (
    ATTRIBUTE,
    BODY_PART,
    BONUS_TERM,
    BRACKET,
    DICE,
    DIE,
    FIGURES,
    LABELS,
    MODES,
    NOTHING,
    ROLL,
    SECTIONS,
    Fact,
    attribute_key,
    is_weapon,
    pattern,
)
from weregild.games.brp.rules.records import ATTRIBUTES

_IS = r"(?![^\W\d])\.? ?[:=]? ?"
_END = r"(?![\w%]|[.,]\d++(?![\w/%]| HP))"
_DICE = rf"{DICE}(?: ?/ ?{DICE})?"
_SCORE = (
    rf"(?:{_DICE}(?:,? (?:{FIGURES}{_END}(?! HP\b(?!:? \d))|\({FIGURES}\)))?"
    rf"|{FIGURES}(?: {_DICE}| \({_DICE}\))?){_END}|{NOTHING}"
)
_JUNK = r"-?\d\S{0,30}"
_FIRST = rf"{FIGURES} ?(?:{ATTRIBUTE}|{LABELS['HP']}|{LABELS['fate']}|{LABELS['power']})\b"
# As in “STR/CON/SIZ: 13/12/14”.
_JOINABLE = "|".join(
    (ATTRIBUTE, *(LABELS[key] for key in ("HP", "Move", "major", "fate", "power")))
)
_SHARE = rf"(?:{DIE}(?:[+-]\d{{1,3}}+)?|\d++|-)"
_JOINT = (
    rf"(?P<labels>(?:{_JOINABLE})(?: ?/ ?(?:{_JOINABLE})){{1,12}}+){_IS}"
    rf"(?P<joint>{_SHARE}(?: ?/ ?{_SHARE}){{1,12}}+){_END}"
)
_VALUES = {
    "HP": rf"\d\d?(?:, ?\d\d?(?![\w%])){{2,20}}|{_SCORE}|{_JUNK}|(?<=: )\w+",
    "bonus": rf"(?:[+-] ?)?(?:{ROLL}|\d++){_END}|{NOTHING}|[+-]?{_JUNK}",
    "Move": rf"(?:{MODES} )?(?:{ROLL}|\d++(?:[/-]\d++){{0,5}})(?: ?m\b)?(?![\d%])",
    **dict.fromkeys(("major", "fate", "power"), rf"{FIGURES}{_END}|{NOTHING}"),
    "other": rf"[+-]?{FIGURES}[%m]?|{NOTHING}",
    # Its value is whatever follows, up to the next label.
    "armour": rf"(?<=[:=] )|(?<=[:=])|(?=\d|D\d|{NOTHING}|(?!(?:is|are|of|{ATTRIBUTE})\b)"
    rf"(?:(?!{ATTRIBUTE}\b)[a-z ,&-]){{1,40}}[(:]? ?(?:AP )?D?\d++(?! ?%))"
    r"|(?:(?<=^armour )|(?<=^armor ))(?=(?!is |of )[a-z ,-]{1,30}$)",
}
# Bold type parted these from their lists, and was lost in copying.
_RUN_IN = r"(?:(?<=Attacks)|(?<=Weapons)|(?<=Skills))(?= (?-i:[A-Z])\D{1,30}\d)"
_LABELLED = pattern(
    rf"{BRACKET}|(?<![\w+/-])(?:{_JOINT}|(?P<attribute>{ATTRIBUTE}){_IS}"
    rf"(?P<score>{_SCORE}|{_JUNK}|(?!{ATTRIBUTE})[a-z?]{{1,20}}(?=,? {ATTRIBUTE}:? \d|$))"
    rf"|(?P<first>(?:{_FIRST},? ){{0,9}}{_FIRST}(?! ?[:=]? ?[\d-]))|"
    + "|".join(rf"{LABELS[key]}{_IS}(?P<{key}>{value})" for key, value in _VALUES.items())
    + "|"
    + "|".join(
        rf"(?P<{key}>(?:{label}) ?:|^(?:{label})(?:$|{_RUN_IN}))" for key, label in SECTIONS.items()
    )
    + ")"
)
_NOISE = pattern(
    r"(?:• )?(?:(?:char\.?|characteristics?|attributes?|stats?|statistics|rolls?|averages?|"
    r"avg\.?|dice|value|typical|mean):?(?: |$)){1,6}"
)
_LOCATION = pattern(
    rf"(?:• )?(?:(?:\d\d?(?:-\d\d?)? )?{BODY_PART}[ .:(-]+(?:\d|HP|AP|armou?r|[ /.,;:()-])++)+"
    r"|.{0,20}location\D{0,30}(?:20\D*)?"
)
_PIECES = pattern(rf"{BRACKET}|(;|,|(?<!pt)(?<!pts)(?<!vs)\.(?: |$)|\.(?= (?-i:[A-Z])))")
_POINTS = pattern(
    rf"(?:none|(?:[a-z ]{{1,30}}\(?)?(?:{ROLL}|[\d/]++)\)?)(?:[ -]?(?:points?|pts?)\b\.?)?"
    rf"(?-i:(?: [a-z]+| {BRACKET})*)(?= \D)"
)
# How one line ends and the next begins, where the second carries on from the first.
_WRAPS = [
    (pattern(f"(?:{end})$"), pattern(start))
    for end, start in (
        (
            r"(?:%\)?[,;.]|;|Skills:|Weapons:|Attacks:) ?(?!none)[^\d,;:.]{1,40}",
            r"[^\d,;:•]{0,40}\d+ ?%",
        ),
        (r"\([^()]*", r"[^()]*\)"),
        (r"D\d\S*", r"\([a-z ]+\)$"),
        (r"[^\W\d]-", r"(?-i:[a-z])"),
        (r"[a-z)]", r"\d+(?:/\d+)? ?%"),
        (r"[%)],?|damage:?", rf"(?:damage:? |dmg:? )?{DIE}|damage$|\(\d+/|parry:? \d"),
        (r"[a-z]", r"(?:attack|skill|chance): \d+%$"),
        (r"\d ?\+", rf"\d|{BONUS_TERM}"),
        (r"D\d+(?:\+\d+)?", rf"\+ ?(?:\d|{BONUS_TERM})"),
        (r"\b(?:Hit|Damage|Major)", r"(?:Points|Bonus|Modifier|Wound)\b"),
        (rf"\b(?:{ATTRIBUTE}|{'|'.join(LABELS.values())}):?", rf"[+-]?D?\d(?!\d* ?HP)|{NOTHING}"),
        (r"Armou?r:", r"[^:%]+$"),
        (rf"^(?:{SECTIONS['gear']}|{SECTIONS['spells']}):.*,", r"[^:]+$"),
    )
]


def rows(lines: list[Line]) -> Iterator[Row]:
    """A row for each line, or for each character that shares one. A blank line's is empty."""
    section, at = "", 0
    columns: tuple[str, ...] = ()
    begun = False
    while at < len(lines):
        if not lines[at].text:
            section = section if columns or lines[at - 1].text.endswith(":") else ""
            at += 1
            yield []
            continue
        heads = weapon_columns(flat(lines[at].text))
        if not heads and (table := grid(lines, at)):
            section, columns, at, begun = "", (), table[1], True
            yield from table[0]
            continue
        number, text = lines[at].number, flat(_empty_cells(lines[at].text, columns))
        at += 1
        if heads:
            section, columns = "weapons", heads
            continue
        if len(text) < 200 and _LOCATION.fullmatch(text):
            yield [Fact("location", text, number)]
            continue
        while at < len(lines) and _wraps(text, following := flat(lines[at].text)):
            text, at = text[:-9] + rejoined((text[-9:], following)), at + 1
            check_length(len(text), number)
        check_length(len(text), number)
        row = creature_row(text, number)
        if row is None:
            before = section
            row, section = _scan(text, number, section, columns, begun=begun)
            columns = columns if section == before else ()
        begun |= any(fact.key in ATTRIBUTES for fact in row)
        yield from _each_character(row)


def _empty_cells(text: str, columns: tuple[str, ...]) -> str:
    """Doubles the dash in an empty cell, which after a weapon's damage would be a minus."""
    dash = r"(?<=\|) ?- ?(?=\|)" if "|" in text else r"(?<!D\d) - (?=\d)| - (?=\d\d|[4-9])"
    return re.sub(f"(?i){dash}", " -- ", text) if columns else text


def _wraps(text: str, following: str) -> bool:
    tail, head = text[-200:], following[:80]
    return bool(head) and any(start.match(head) and end.search(tail) for end, start in _WRAPS)


def _after_each(marks: list[re.Match[str]]) -> list[str]:
    ends = [*(mark.start() for mark in marks[1:]), None]
    return [mark.string[mark.end() : end] for mark, end in zip(marks, ends, strict=False)]


def _marks(text: str) -> list[re.Match[str]]:
    """The labels in a line, without those that are only part of a sentence."""
    marks = [mark for mark in _LABELLED.finditer(text) if mark.lastgroup]
    marks = [m for m in marks if not m["joint"] or m["joint"].count("/") == m["labels"].count("/")]
    kept: list[re.Match[str]] = []
    for mark, after in zip(marks, _after_each(marks), strict=True):
        before = text[kept[-1].end() if kept else 0 : mark.start()][-30:]
        alone = mark is marks[-1] or len(after) > 2
        in_armour = bool(kept) and kept[-1].lastgroup == "armour"
        labelled = ":" in mark[0] or mark.lastgroup == "armour"
        if kept and kept[-1].lastgroup in ("notes", "gear", "spells") and ":" not in mark[0]:
            continue
        if mark.lastgroup == "notes" and mark.start() and mark[0].islower():
            continue
        if in_armour and mark.lastgroup == "armour" and ":" not in mark[0]:
            continue
        if alone and not in_armour and ":" not in mark[0] and re.search(r"\b[a-z]+ $", before):
            continue
        if not labelled and mark.lastgroup in ("score", "first"):
            if re.match(r" [a-z]+ [a-z]", after):
                continue
            if (mark["score"] or "").isalpha() and (len(marks) == 1 or mark[0][:3].islower()):
                continue
        kept.append(mark)
    return kept


def _only_mentions(lead: str, marks: list[re.Match[str]], section: str) -> bool:
    """Whether a line's figures are part of something said about the character before."""
    scores = sum(mark.lastgroup == "score" for mark in marks)
    scores += sum(len(re.findall(ATTRIBUTE, (mark["labels"] or "").upper())) for mark in marks)
    if not lead.strip(" •") or (not scores and ":" in marks[0][0]):
        return False
    if re.search(r"\b(?:but|except|above),? $", lead):
        return True
    if is_prose(opening := re.split(r"[,(]", lead)[0]) and not in_title_case(opening):
        return True
    # A list of foes may have as few figures, but gives each its hit points.
    listed = re.search(r"^•|: $", lead) and not (scores and any(mark["HP"] for mark in marks))
    said = section == "notes" or ";" in lead or (lead.endswith(", ") and not in_title_case(opening))
    return bool(listed or said) and scores < 3 and "%" not in marks[0].string


def _listed(text: str, line: int, section: str, columns: tuple[str, ...], label: str = "") -> Row:
    if section == "gear" and not re.search(r"\d ?%", text):
        return [Fact(section, text.strip(" •"), line)]
    found = list(entries(text, line, section, columns))
    if section == "notes":
        # Only a whole weapon is taken out of prose.
        if not any(f.chance and f.damage and is_weapon(f.name) for f in found):
            return [Fact("prose", f"{label} {text.strip()}".strip(), line)]
    elif not (label or any(fact.key == "entry" for fact in found)) and found:
        return [Fact("text", text.strip(), line, section=section)]
    return found


def _scan(
    text: str, line: int, section: str, columns: tuple[str, ...], *, begun: bool
) -> tuple[Row, str]:
    marks = _marks(text)
    lead = text[: marks[0].start()] if marks else text
    # A row of a table that could not be read is no part of the row above it.
    if re.search(r"\d - - - |[a-z] - - - ", text) and not columns and not marks:
        return [Fact("text", text, line)], section
    if marks and begun and _only_mentions(lead, marks, section):
        return [Fact("text", text, line)], section
    # Gear goes on only as a list, and a line with no bullet may be the next name.
    within = "" if (marks or not text.startswith("•")) and section == "gear" else section
    within = "" if within == "notes" and (marks or in_title_case(lead)) else within
    row = _listed(lead, line, within, columns) if lead and not _NOISE.fullmatch(lead) else []
    # On a weapon's own line, hit points and AP are the weapon's.
    armed = bool(row) and row[0].key == "entry" and is_weapon(row[0].name)
    armed = armed and not any(mark["score"] or mark["joint"] for mark in marks)
    for mark, after in zip(marks, _after_each(marks), strict=True):
        key, value = str(mark.lastgroup), mark[str(mark.lastgroup)]
        section = key if key in SECTIONS else ""
        if key == "score":
            row.append(Fact(attribute_key(mark["attribute"]), value, line, mark[0]))
            if value.isdecimal() and after.startswith(roll := f" ({int(value[:9]) * 5}%)"):
                row.append(Fact("shared", roll, line))
                after = after.removeprefix(roll)
        elif armed and (key == "HP" or re.fullmatch(rf"(?i)\d+ ?{LABELS['HP']}", value)):
            row.append(Fact("other", f"HP {value.rstrip(ascii_letters + ' ')}", line))
        elif key == "first":
            for figures, label in re.findall(rf"({FIGURES}) ?([^\d,]+)", value):
                row.append(Fact(_key_of(label), figures, line, f"{figures} {label}".strip()))
        elif key == "joint":
            for label, figure in zip(mark["labels"].split("/"), value.split("/"), strict=True):
                pair = f"{label.strip()} {figure.strip()}"
                row.append(Fact(_key_of(label), figure.strip(), line, pair))
        elif key == "armour":
            value, after = _armour(after)
            said = Fact(key, value, line, mark[0] + value)
            row.append(Fact("text", said.name, line) if armed and mark[0][:2] == "AP" else said)
        elif key == "Move":
            manner = re.match(
                rf"(?i:,? {MODES} \d++(?! ?%)|(?-i: [a-z]+\b)| {BRACKET})*+(?! \d+%)", after
            )
            cut = manner.end() if manner else 0
            row.append(Fact(key, value + after[:cut], line, mark[0] + after[:cut]))
            after = after[cut:]
        elif not section:
            row.append(Fact(key, value, line, mark[0]))
        if after.strip(" ,.;") or key == "notes":
            row += _listed(after, line, section, (), mark[0])
    return row, section


def _key_of(label: str) -> str:
    known = (key for key in LABELS if re.fullmatch(f"(?i){LABELS[key]}", label.strip()))
    return next(known, attribute_key(label.strip()))


def _armour(text: str) -> tuple[str, str]:
    """Splits the armour from any weapons and skills that follow it."""
    cuts = [found for found in _PIECES.finditer(text) if found[1]]
    start = 0
    for cut in [*cuts, None]:
        piece = text[start : cut.start() if cut else len(text)]
        if re.search(r"\d ?%|\d/\d+ \d?[Dd]\d", re.sub(BRACKET, "", piece)):
            points = None if start else _POINTS.match(piece)
            start = points.end() if points else start
            break
        start = cut.end() if cut else len(text)
        if cut and cut[1][0] == ".":
            break
    return text[:start].strip(" ,;."), text[start:]


def _each_character(row: Row) -> Iterator[Row]:
    """Splits a line where an attribute comes again, and marks the text before it as a name."""
    start = 0
    seen: set[str] = set()
    for at, fact in enumerate(row):
        if fact.key in seen:
            cut = at - (row[at - 1].key == "text")
            yield _named(row[start:cut])
            start, seen = cut, set()
        if fact.key in ATTRIBUTES:
            seen.add(fact.key)
    if row:
        yield _named(row[start:])


def _named(row: Row) -> Row:
    leads = len(row) > 2 and row[0].key == "text" and row[1].key not in ("entry", "text", "other")
    if leads and len(row[0].text) < 120 and any(f.key in (*ATTRIBUTES, "HP") for f in row):
        return [row[0]._replace(key="name"), *row[1:]]
    return row
