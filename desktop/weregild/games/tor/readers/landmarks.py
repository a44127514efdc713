"""Finds the fixed points of a stat block: its run of labelled figures, and its section labels."""

import re
from collections.abc import Collection
from typing import NamedTuple

from weregild.core.errors import Refusal
from weregild.exchange.pasted_text import in_title_case, is_prose
from weregild.exchange.reading import MOST_SHEETS


def _spaced(words: str) -> str:
    """Letter-spaced type copies with spaces anywhere in a word."""
    return r"\s?".join(" ?".join(word) for word in words.split())


LABELS = {
    "level": rf"{_spaced('attribute level')}|attr?\.? ?(?:level|lvl)|level|lvl|(?-i:AL)|al(?= \d)",
    "endurance": rf"{_spaced('endurance')}|(?-i:End|END)|end(?= \d)",
    "might": rf"{_spaced('might')}|mgt",
    "hate": rf"hate ?/ ?res(?:olve)?|{_spaced('hate')}|{_spaced('resolve')}|(?-i:Res|RES)",
    "parry": rf"{_spaced('parry')}|(?-i:Par|PAR)",
    "armour": rf"{_spaced('armo')} ?(?:u ?)?r|(?-i:Arm|ARM)",
}
_SECTIONS = {
    # The fi of “Proficiencies” is a ligature, which some viewers drop.
    "attacks": rf"{_spaced('combat pro')} ?(?:f ?)?(?:i ?)?{_spaced('cienc')} ?(?:i ?e ?s|y)"
    r"|(?:attacks|weapons|(?<=\n)weapon(?=:[^\d\n]*\n))(?=:)",
    "abilities": rf"{_spaced('fell abilit')} ?(?:i ?e ?s|y)|abilities(?=:)",
}
_ANY = "|".join(f"(?P<{key}>{label})" for key, label in (LABELS | _SECTIONS).items())
_START = re.compile(rf"(?=[acefhlmprw])(?:(?<![^\W\d])|(?-i:(?<![A-Z])(?=[A-Z])))(?:{_ANY})", re.I)
_NEXT = re.compile(rf"[\s,;.:|•/]{{0,12}}+(?:{_ANY})(?-i:(?![a-z]))", re.IGNORECASE)
_VALUE = re.compile(
    r"[\s.:=|]{0,12}+(?:(?P<value>(?<=\n)\d \d$|(?:\+ ?|-)?\d++(?: ?/ ?\d++)?(?: ?d\b|D\b)?"
    r"(?![.,]\d|[a-z%]|[A-Z]\b(?! [A-Z]))|-++(?!\d)|(?i:none|n/a)\b)|(?P<junk>[^\s,;|]{1,20}))",
    re.MULTILINE,
)
_LINE_END = re.compile(r"[ :|]{0,9}$", re.MULTILINE)
_BRACKETS = re.compile(r"\s?(?:\((?:[^()]|\([^()]{0,40}\)){0,300}+\)|\[[^\[\]]{0,300}+\])")
_REMARK = re.compile(
    rf"(?-i:(?! [A-Z]))[^\n]{{1,200}}?(?=[,;|\n][\s•|]{{0,4}}(?:{_ANY})[\s:|]{{1,4}}[-+\d])", re.I
)
_FIGURE = "|".join(LABELS.values())
_VALUE_FIRST = re.compile(rf"(?i)(?<![\w+-])([+-]?\d{{1,3}}d?) ({_FIGURE})\b(?!:)")
_COLON = re.compile(r" ?:")
_MOST_LABELS = 15 * MOST_SHEETS


class Figure(NamedTuple):
    label: str
    value: str
    # Within its mark, until the mark has a block.
    line: int = 0
    remark: str = ""


class Mark(NamedTuple):
    # "figures", "attacks" or "abilities".
    kind: str
    start: int
    end: int
    figures: dict[str, Figure]


def labels_first(line: str) -> str:
    """“12 Endurance, 1 Might, 3 Hate” the usual way round."""
    pairs = [*_VALUE_FIRST.finditer(line)]
    if (
        len(pairs) < 3
        or is_prose(line[: pairs[0].start()])
        or re.match(r"[ .:=|]*[-+]?\d", line[pairs[-1].end() :])
    ):
        return line
    # Labels may come first, and the last have no value.
    if re.search(rf"(?i)\b(?:{_FIGURE})[ :]+$", line[: pairs[0].start()]):
        return line
    return _VALUE_FIRST.sub(r"\2 \1", line)


def marks(text: str) -> list[Mark]:
    found: list[Mark] = []
    at = 0
    for _ in range(_MOST_LABELS):
        label = _START.search(text, at)
        if label is None:
            return found
        mark = _section(text, label) if label.lastgroup in _SECTIONS else _run(text, label.start())
        at = mark.end if mark else label.end()
        found += [mark] if mark else []
    raise Refusal(f"It has the labels of more than {MOST_SHEETS:,} stat blocks. Split it up.")


def _opens_line(text: str, at: int) -> bool:
    return not text[max(0, at - 4) : at].rpartition("\n")[2].strip(" •|")


def _section(text: str, label: re.Match[str]) -> Mark | None:
    """None where the words are only part of a sentence."""
    start, end = label.span()
    colon, first = _COLON.match(text, end), _opens_line(text, start)
    if colon:
        real = first or label[0][0].isupper()
    else:
        run_in = label[0].istitle() and re.match(r" [A-Z]", text[end : end + 2])
        real = label[0].isupper() or (first and bool(run_in or _LINE_END.match(text, end)))
    return Mark(label.lastgroup or "", start, colon.end() if colon else end, {}) if real else None


def _labels(text: str, at: int, taken: dict[str, Figure]) -> dict[str, re.Match[str]]:
    """The labels that follow one another here, as they do over a row of values."""
    labels: dict[str, re.Match[str]] = {}
    while (label := _NEXT.match(text, at)) and (key := label.lastgroup or "") in LABELS:
        if key in taken or key in labels:
            break
        labels[key], at = label, label.end()
    return labels


def _after_remark(text: str, at: int, taken: Collection[str], *, far: bool) -> int:
    """Past what is said of a figure: in brackets, or if `far`, whatever stands before the next."""
    if brackets := _BRACKETS.match(text, at):
        at = brackets.end()
    remark = far and not _NEXT.match(text, at) and _REMARK.match(text, at)
    return remark.end() if remark and remark.lastgroup in LABELS.keys() - taken else at


def _run(text: str, start: int) -> Mark | None:
    figures: dict[str, Figure] = {}
    at, sound = start, 0
    while labels := _labels(text, at, figures):
        last_key, last = [*labels.items()][-1]
        if figures and "level" in labels and "\n\n" in text[at : last.start(last_key)]:
            break
        values: list[re.Match[str]] = []
        end, remarks = last.end(), []
        while len(values) < len(labels) and (value := _VALUE.match(text, end)):
            if values and len(labels) < 3 and not value["value"]:
                break
            if value["junk"] and _NEXT.match(text, end):
                break
            values.append(value)
            end = _after_remark(text, value.end(), figures, far=False)
            remarks.append(text[value.end() : end])
        if not values:
            at = end if figures else at
            break
        if len(values) < len(labels) or sum(bool(v["junk"]) for v in values[1:]) > 1:
            if len(labels) > 2 and len(values) > 1 and values[1]["value"]:
                # Too few for the row of labels, so there is no telling which is whose.
                row = text[values[0].start(values[0].lastgroup or 0) : end].partition("\n")[0]
                return Mark("figures", start, end, dict.fromkeys(labels, Figure("", row)))
            labels, values, end = {last_key: last}, values[:1], values[0].end() + len(remarks[0])
        if len(values) == 1 and values[0]["junk"]:
            alone = _LINE_END.match(text, last.end())
            in_line = figures and not _opens_line(text, last.start(last_key))
            labelled = _COLON.match(text, last.end()) and _opens_line(text, last.start(last_key))
            if not (alone or in_line or labelled or _NEXT.match(text, end)):
                break
        at = _after_remark(
            text, end, [*figures, *labels], far=bool(figures) or _opens_line(text, start)
        )
        remarks[len(values) - 1] += text[end:at]
        for (key, label), value, remark in zip(labels.items(), values, remarks, strict=False):
            below = text.count("\n", start, label.start(key))
            printed = value["value"] or value["junk"]
            figures[key] = Figure(label[key], printed, below, remark.strip(" ,\n"))
            sound += bool(value["value"])
    lead = re.split(r"[\n.!?]", text[max(0, start - 80) : start])[-1]
    if is_prose(lead) and not (in_title_case(lead) or text.startswith("ATTRIBUTE", start)):
        return None
    # The same words turn up in abilities, but never many together or on a line of their own.
    apart = _opens_line(text, start) and _LINE_END.match(text, at) and text[start].isupper()
    vital = not figures.keys().isdisjoint(("level", "endurance"))
    real = sound > 2 or (sound and (apart or (vital and len(figures) > 1 and sound > 1)))
    return Mark("figures", start, at, figures) if real else None
