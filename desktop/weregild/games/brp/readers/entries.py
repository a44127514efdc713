"""Finds the skills and weapons in a stretch of text: each is a name, then a run of figures."""

import re
from collections.abc import Iterator

from weregild.exchange.pasted_text import SMALL_WORDS, is_prose
from weregild.games.brp.readers.patterns import (
    ATTRIBUTE,
    BRACKET,
    DAMAGE,
    REMARK,
    Fact,
    is_weapon,
    pattern,
)

# What the figures under each heading are. The others, such as SR, are kept as text.
COLUMNS = {
    "chance": pattern(r"(?:attack|attk|att|atk|skill|chance|a(?=%))%?(?:/p\w*%?)?|%"),
    "parry": pattern(r"(?:parry|parr|par)%?"),
    "damage": pattern(r"damage|dmg|dam"),
}
_WORD = r"(?:attack|attk|att|atk|parry|par|damage|dmg|dam)\b[.:]? ?"
_NUMBER = r"\d++(?:[.,]\d++(?= ?%))?(?: ?%)?(?: ?/ ?(?:\d++(?: ?%)?|-++)){0,40}+(?!\w|-\w|\.\d)"
_FIGURE = rf"(?:{DAMAGE}(?!\w)|{_NUMBER}|(?<=[\d%] )\d++ ?(?:m|ft)\b)"
# What a blow does besides its dice, or in place of them.
_SPECIAL = r"\b(?:special|see (?:below|text|notes?))\b"
_RIDER = (
    rf"(?:\+|\bplus )(?: ?[a-z]++)(?-i: [a-z]++(?! \d+%)){{0,3}}+|{_SPECIAL}(?::[^;,.]{{0,80}}+)?"
)
_BRACKETED = pattern(rf"\(((?:{_WORD})?{_NUMBER}[,;]? (?:{_WORD})?{DAMAGE}[^()]{{0,40}})\)")
_RUN = pattern(
    rf"(?<![\w+/-])(?<![\d ,;]\.)(?<!^\.)(?:(?:{_WORD})?{_FIGURE}"
    rf"|\({DAMAGE} ?(?:{_RIDER}|each|[,;][^()]{{1,60}})?\)|\(\d{{1,3}}%\))"
    rf"(?:[,:]? ?(?:{_WORD})?{_FIGURE}|(?<=%)(?:[.;]| -) ?(?:{_WORD})?{DAMAGE}| ?{BRACKET}"
    rf"|,? ?(?:{_WORD})?(?:{_RIDER})|(?!{REMARK})(?:,? {_WORD}| )-++(?![^ ,;.])){{0,12}}+"
    rf"|(?P<aside>{BRACKET})"
)
_PART = pattern(rf"({_WORD})?(?:\(({DAMAGE}|\d+%(?=\)))|({_FIGURE}|-+|{BRACKET}|{_RIDER}))")
_BREAK = pattern(rf"{BRACKET}|([;:•]|(?<!\bsm)(?<!\blg)(?<!\bmed)\.(?: |$)|,)")
_CATEGORY = pattern(
    r"agility|manipulation|perception|stealth|knowledge|communication|physical|mental|melee|"
    r"missile|ranged|practical|and|or"
)
_FAMILY = pattern(
    r"language|lore|knowledge|craft|art|bow|axe|sword|spear|shield|mace|club|hammer|rifle|pistol|gun"
)
_NAME = re.compile(r"(?:[12][Hh-]|\.\d\d|\d\d?(?:mm|-g)|[^\W\d_])[^%+=]{0,70}")
_EDGES = " ,;:.•*†"


def entries(text: str, line: int, section: str, columns: tuple[str, ...] = ()) -> Iterator[Fact]:
    done, shared, text = 0, "", _BRACKETED.sub(r"\1", text)
    for run in _RUN.finditer(text):
        if run["aside"]:
            continue
        before, name = _split_name(text[done : run.start()][-200:])
        if section == "weapons":
            name = re.sub(r"^([1-9]) ?[x×]? (?!H\b|Hand)([A-Z]\D+)", r"\2 (x\1)", name)
        printed = f"{name} {run[0]}"
        # Under headings, a shield's row may open with dashes for its attack and damage.
        name = re.sub(r"(?: -+){1,5}$", "", name)
        figures, spare = _figures(printed[len(name) :] if columns else run[0], columns)
        entry = Fact("entry", printed, line, name, section=section, **figures)
        if shared and entry.damage and not entry.chance:
            entry = entry._replace(chance=shared)
        # A sentence may name a weapon after a comma: “It calls up a wolf, Bite 30%”.
        clause = re.split(r"[.;•]", before)[-1]
        if is_prose(clause) or re.search(r"(?:\b[a-z]+ .*){3},$", clause):
            continue
        if not _plausible(entry, text[run.end() : run.end() + 40]):
            continue
        yield from _rest(text[done : max(done, run.start() - 200)] + before, line, section)
        done = run.end()
        # As in “Unarmed 45%: Fist (1D3), Bite (1D4)”.
        if not entry.damage and re.match(r": [^%(]{1,40}\(\d?[Dd]\d", text[done : done + 50]):
            shared = entry.chance
            yield Fact("shared", printed, line)
            continue
        yield entry
        chance = re.match(r"\d{1,3}\b", entry.chance)
        if chance and (shares := f"({int(chance[0]) // 2}/{int(chance[0]) // 5})") in spare:
            spare.remove(shares)
            yield Fact("shared", shares, line)
        if spare:
            rolled = re.search(r"[Dd]\d|%|/", "".join(spare))
            yield Fact("text" if rolled else "spare", f"{name}: {', '.join(spare)}", line)
    yield from _rest(text[done:], line, section)


def _rest(text: str, line: int, section: str) -> Iterator[Fact]:
    bare = text.strip(_EDGES)
    if not bare or _CATEGORY.fullmatch(bare) or bare.casefold() in ("none", "-", "--"):
        return
    names = [name.strip() for name in re.split(r"[,;]", bare, maxsplit=30)]
    if section == "weapons" and all(
        re.fullmatch(r"\D{1,29}", name) and is_weapon(name) for name in names
    ):
        yield from (Fact("entry", name, line, name, section=section) for name in names)
    else:
        yield Fact("text", text.strip(" ,;:•").removeprefix(". "), line, section=section)


def _split_name(text: str) -> tuple[str, str]:
    """The name that ends the text, and what comes before it."""
    text = text.rstrip(" :.=")
    text = re.sub(r" -$", "", text) if text.count(" -") < 2 else text
    cuts = [0, *(found.end() for found in _BREAK.finditer(text) if found[1])]
    if len(cuts) > 1 and text[cuts[-1] - 1] == ",":
        head, tail = text[cuts[-2] : cuts[-1] - 1].strip(), text[cuts[-1] :]
        # “Axe, Battle” is one name, but “Axe, Dagger” is two.
        if not is_weapon(tail) and (_FAMILY.fullmatch(head) or "handed" in tail):
            cuts.pop()
    return text[: cuts[-1]], re.sub(r"^(?:and|or) ", "", text[cuts[-1] :].strip())


def _figures(run: str, columns: tuple[str, ...]) -> tuple[dict[str, str], list[str]]:
    parts = [(word.strip(".: "), inner or text) for word, inner, text in _PART.findall(run)]
    spare = [text for _, text in parts if re.match(r"(?i)[(+]|plus", text)]
    spare += re.findall(rf"(?i)\({DAMAGE}[,;] ?([^()]+)\)", run)
    parts = [part for part in parts if part[1] not in spare]
    if len(parts) == len(columns):
        parts = [(word or head, text) for (word, text), head in zip(parts, columns, strict=True)]
    found: dict[str, str] = {}
    for word, text in parts:
        if re.match(f"(?i){_SPECIAL}", text):
            role, text = "damage", "special"
        elif "d" in text.lower():
            role = "damage"
        elif text[-1].isalpha():
            role = ""
        elif word:
            role = next((role for role, head in COLUMNS.items() if head.fullmatch(word)), "")
        elif "chance" not in found:
            role = "chance"
        else:
            role = "parry" if text[-1] in "%-" or "%" not in found["chance"] + run else ""
            role = "" if text.isdigit() and "damage" in found and not columns else role
        if role and role not in found:
            found[role] = text
        else:
            spare.append(f"{word} {text}".strip())
    return found, spare


def _plausible(entry: Fact, after: str) -> bool:
    words = entry.name.partition("(")[0].split()
    if not words or len(words) > 5 or not _NAME.fullmatch(entry.name):
        return False
    if words[-1] in SMALL_WORDS or is_prose(" ".join(words)):
        return False
    lower = entry.name[0].islower()
    if (lower and len(words) > 2) or entry.name.casefold() in ("age", "aged"):
        return False
    # A sentence goes on after its figure, where a list has a stop or the next name.
    goes_on = re.match(rf" (?!and |or )(?:[a-z]+\b(?! \d| [a-z]+ \d+%)|{ATTRIBUTE}\b)", after)
    wordy = sum(word.islower() and word not in SMALL_WORDS for word in words) > 2
    if entry.damage:
        return bool(entry.chance and not (goes_on and wordy)) or (
            is_weapon(entry.name) and not (goes_on or wordy or words[0] in ("A", "An", "The"))
        )
    if goes_on or wordy:
        return is_weapon(entry.name) and "%" in entry.chance and len(words) < 3 and not lower
    if "%" in entry.chance + entry.parry:
        return True
    listed = entry.section in ("skills", "spells")
    return bool(entry.chance) and (listed or is_weapon(entry.name) or words[0].lower() == "dodge")
