"""Finds the name, features and description that end a stretch of text, ahead of a block."""

import re
from typing import NamedTuple

from weregild.exchange.pasted_text import in_title_case, rejoined
from weregild.exchange.roster.cells import squashed

_REACH = 40
_LEVEL = re.compile(
    r"(?i)(?:[,:|-] ?)?\b(?:attr\w*\.? ?)?(?:level|lvl|(?-i:AL))\.?:? ?(\d{1,3})\b[,;]?"
)
_TAG = re.compile(r"\[[^\[\]]{0,20}\]")
_FEATURES = re.compile(
    r"(.+?)(?: ?\(|(?: -|:|,| ?\|) ?)([^\W\d][^\d.:;,]*,[^\d.:;]*?)\)?"
    r"|([\w'’-]+(?: [A-Z][\w'’-]+)+) ([A-Z][\w-]+, [A-Z][\w-]+)"
)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])[.!?][”’\"]?(?![\d)])|\d[^()]{0,200}+\)|^ ?-(?= ?\w\w)")
_NAME = re.compile(r"[^\W\d][^.:;!?•/]{0,79}")


class Heading(NamedTuple):
    # What is left for the block before.
    before: str
    # With whatever stands beside it.
    name: str = ""
    features: str = ""
    description: str = ""


def _bare(line: str) -> str:
    return _TAG.sub("", parted(line)[0]).strip()


def parted(line: str) -> tuple[str, str, str]:
    """A name, and the features and the level that stand beside it."""
    level = _LEVEL.search(line := line[:300])
    name = re.sub(r"\( *\)|\[ *\]|(?<=\() ", "", _LEVEL.sub("", line, count=1))
    name, features = name.strip(" •|:,-").removeprefix("Name: "), ""
    lower = next((at for at, letter in enumerate(name) if letter.islower()), 0)
    beside = _FEATURES.fullmatch(name)
    if lower > 3 and name[lower - 1].isupper() and name[: lower - 1].isupper():
        name, features = name[: lower - 1].rstrip(" ,:(|-"), name[lower - 1 :].rstrip(")")
    elif beside and _like_features(beside[2] or beside[4]):
        name, features = filter(None, beside.groups())
    return name, features, level[1] if level else ""


def _in_capitals(line: str) -> bool:
    return len(line) < 150 and bool(_NAME.fullmatch(name := _bare(line))) and name.isupper()


def _like_name(line: str) -> bool:
    name = _bare(line[:120])
    if not _NAME.fullmatch(name) or name.endswith((",", "-")):
        return False
    return in_title_case(name) or (name[0].isupper() and len(name.split()) < 5)


def _like_features(line: str) -> bool:
    parts = re.sub(r"\([^()]*\)", "", line[:200]).rstrip(",").split(",")
    return bool(re.fullmatch(r"[^\W\d][^.:;!?•\d]{0,199}", line)) and all(
        0 < len(part.split()) < 4 for part in parts
    )


def heading(text: str, *, first: bool) -> Heading:
    """`first` is for the text ahead of the first block, which can belong to no other."""
    *lines, last = text.rsplit("\n", _REACH)
    if last.strip(" •|"):
        return _in_line("\n".join([*lines, ""]), last, first=first)
    lines = [line.strip(" |") for line in lines]
    # The first line is the end of the one that holds the previous label.
    filled = [at for at, line in enumerate(lines) if line and (at or first)]
    if not filled:
        return Heading(text)
    at = _name_line(lines, filled, first=first)
    if at is None:
        return Heading(text)
    below = [line for line in lines[at + 1 :] if line]
    features = [line for line in (*below[:2], *below[2:][-1:]) if _like_features(line)]
    if features[:1] != below[:1]:
        features = [line for line in below[-1:] if line in features]
    before, above = _description(lines[:at], lines[at], first=first)
    prose = rejoined([*above, *(line for line in below if line not in features)])
    return Heading(before, lines[at], rejoined(features), prose)


def _name_line(lines: list[str], filled: list[int], *, first: bool) -> int | None:
    near = filled[::-1][:3]
    for count, at in enumerate(near):
        if _in_capitals(lines[at]) and not (count == 0 and "," in lines[at] and len(near) > 1):
            return at
        if not _like_features(lines[at]):
            break
    if _like_features(lines[near[0]]) and len(near) > 1 and _like_name(lines[near[1]]):
        listed = "," in lines[near[0]]
        if listed or near[0] - near[1] == 1:
            return near[1]
    if _like_name(lines[near[0]]) and (first or _ends_something(lines, near[0])):
        return near[0]
    # A description may stand between the name and the figures.
    for at in filled[::-1][:12]:
        apart = not at or (at > 1 - first and not lines[at - 1])
        if (_in_capitals(lines[at]) and first) or (apart and _like_name(lines[at])):
            return at
    return None


def _ends_something(lines: list[str], at: int) -> bool:
    return not at or not lines[at - 1] or lines[at - 1][-1] in ".!?)-”"


def _description(lines: list[str], name: str, *, first: bool) -> tuple[str, list[str]]:
    """Parts the lines above a name into the previous block's and this one's description."""
    stems = {word[:4] for word in re.findall(r"\w{3,}", _bare(name).casefold())} - {"the"}
    for at in range(len(lines) - 1, -first, -1):
        line = lines[at]
        titles = _like_name(line) and in_title_case(line) and (first or _ends_something(lines, at))
        if titles and any(stem in squashed(line) for stem in stems):
            same = squashed(line).removesuffix("s") == squashed(_bare(name)).removesuffix("s")
            return "\n".join(lines[:at]), lines[at + same :]
    gaps = [at for at, line in enumerate(lines) if not line and at]
    cut = gaps[-1] if gaps else 0 if first else len(lines)
    # What follows a gap in the middle of a sentence is the rest of it.
    if cut + 1 < len(lines) and lines[cut + 1][:1].islower() and cut:
        cut = len(lines)
    return "\n".join(lines[:cut]), lines[cut:]


def _in_line(above: str, line: str, *, first: bool) -> Heading:
    """The name shares a line with the figures: shorthand, or text without its line breaks."""
    reach = max(0, len(line) - 300)
    cut = max((found.end() for found in _SENTENCE_END.finditer(line, reach)), default=reach)
    if not (above or first or cut):
        # The previous block's last word runs into a name in capitals.
        capitals = re.search(r"[A-Z][A-Z -]{3}", line)
        cut = capitals.start() if capitals else len(line)
    name = re.sub(r"^\d{1,3}(?:\.? ?(?=[A-Z]{2})|x? (?=[A-Z]))", "", line[cut:].strip(" •|:,(-"))
    if not _NAME.fullmatch(_bare(name)) or not (first or name[0].isupper()):
        return Heading(above + line)
    before = above + line[:cut]
    # The name in mixed case, run into the first word of its description.
    letters = r"[ -]{0,2}".join(squashed(_bare(name)))
    titles = [*re.finditer(rf"(?i:{letters}s?)(?=[A-Z])", before[-3000:])] if cut else []
    if titles and not titles[-1][0].isupper():
        start = max(0, len(before) - 3000)
        title = titles[-1]
        return Heading(before[: start + title.start()], name, "", before[start + title.end() :])
    return Heading(before, name)
