"""What the stat block readers share: clean lines, names and limits."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from weregild.core.errors import Refusal
from weregild.core.registry import GAMES

MOST_CHARACTERS = 2_000_000
MOST_LINES = 150_000
# All of a block may end up in a sheet's notes, which hold 50,000.
MOST_IN_BLOCK = 40_000
SMALL_WORDS = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)

_PLAIN = str.maketrans(
    {
        **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
        **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
        **dict.fromkeys(map(ord, "\u2010\u2011\u2012–\u2015−"), "-"),
        **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a")),
        **dict.fromkeys(map(ord, "\uf0b7\uf0a7●▪■◦‣♦◆·"), "•"),
        0x2044: "/",
    }
)
# A PDF's icons arrive as private-use characters. An emoji may adorn a heading.
_BLANK = re.compile(
    r"(?m)^[\U0001f300-\U0001faff]\ufe0f?(?= \w)|[^\S\n\t ]|[\x00-\x08\x0e-\x1f\x7f\ud800-\uf8ff]"
)
FORUM_TAG = r"\[/?(?:[biu*]|size|color|font|quote|code|list|center|spoiler)(?:=[^\[\]\n]{0,40})?\]"
_MARKUP = re.compile(
    rf"(?m)^```[\w-]* *$|\*\*|__|`|\\(?=[-+*_.()\[\]#|])|{FORUM_TAG}"
    r"|^ {0,9}(?:> ?(?:\[![\w-]+\][+-]? ?)?(?:#{1,6} )?|#{1,6} )"
)
# A rating may be drawn, as it is on a character sheet.
_PIPS = re.compile(r"(?<=\w) ?([♦◆●]{1,6}+)[♢◇○]{0,6}(?= ?\(\d)")
_ITALICS = re.compile(r"(?<![\w*])([*_])(?=\(?[^\W\d_])([^*_\n]{1,200}+)(?<! )\1(?!\w)")
# Bold or italic type does the work of a colon.
_RUN_IN = re.compile(
    r"(?m)^( {0,9}(?:[-*+•] )?)([*_]{1,3})([^\W\d_][^*_\n]{0,60}+)(?<=[\w)])\2 (?=[A-Z])"
)
_BULLET = re.compile(r"^(?:[-*+•] +(?=[^\W\d]|\d+ [a-z]{3})|\d\d?[.)] +(?=[A-Z]))")
_TABLE_RULE = re.compile(r"(?!-(?:[ |]+-)+[ |]*$)[-=_|: +]{3,}")
# Two spaces after an article are where an icon was, so they stay.
_SPACES = re.compile(r"  (?<!\ba  )(?<!\ban  ) *|(?<=  ) +")
# Words that sentences have, and the names of skills, weapons and characters have not.
_PROSE = re.compile(
    r"(?i:\b(?:has|have|is|are|was|it|its|he|she|his|her|they|their|them|if|when|while|each|"
    r"every|any|anyone|this|these|who|which|only|also|then)\b)|\b(?:will|can|may|must|takes?|does|"
    r"do|deals?|inflicts?|causes?|gains?|adds?|gets?|loses?|becomes?|uses?|gives?|raises?)\b"
)


class Line(NamedTuple):
    number: int
    text: str


class Labelled(NamedTuple):
    label: str
    value: str
    line: int


def with_newlines(text: str) -> str:
    return re.sub(r"\r\n?|[\u2028\u2029\x85]", "\n", text)


def lines_of(text: str, wide_gap: str = " ") -> list[Line]:
    """Every line, blank ones too, without the marks that PDFs and Markdown leave. Tabs are bars."""
    if len(text) > MOST_CHARACTERS or text.count("\n") + text.count("\r") > 2 * MOST_LINES:
        raise _too_long()
    text = _PIPS.sub(lambda pips: f" {len(pips[1])}", with_newlines(text))
    text = text.replace("\u00ad\n", "-\n").translate(_PLAIN)
    # In pieces, since normalising a long run of accents takes quadratic time.
    pieces = re.findall(r"(?s).{1,200}[\u0300-\u036f]{0,4}", text)
    text = "".join(unicodedata.normalize("NFC", piece) for piece in pieces)
    text = _MARKUP.sub("", _RUN_IN.sub(r"\1\3: ", _BLANK.sub(" ", text)))
    text = re.sub(r"(?m)^[ \t]++(?=[-*+•] \W?[^\W\d])", "", _ITALICS.sub(r"\2", text))
    text = re.sub(r"—(?<![a-z]—)|—(?![a-z])", "-", text.replace("\t", "|"))
    lines = [line.strip() for line in text.split("\n")]
    if len(lines) > MOST_LINES:
        raise _too_long()
    return [
        Line(number, _SPACES.sub(gap, _BULLET.sub("• ", line)))
        for number, line in enumerate(lines, 1)
        for gap in [" " if "|" in line else wide_gap]
        if not _TABLE_RULE.fullmatch(line)
    ]


def cells_of(text: str) -> list[str]:
    """Those of a row in a table."""
    return [cell.strip() for cell in text.removeprefix("|").removesuffix("|").split("|")]


def columns_of(lines: Sequence[Line], is_label: Callable[[str], object]) -> list[list[Labelled]]:
    """Those of a table that opens the lines, with labels down its side and a name over each."""
    names, rows = cells_of(lines[0].text), list[tuple[list[str], int]]()
    for line in lines[1:] if len(names) > 1 else ():
        cells = cells_of(line.text)
        # The corner may be left out.
        if not rows and len(cells) == len(names) + 1:
            names.insert(0, "")
        if len(cells) == len(names) > 2:
            rows.append((cells, line.number))
        elif line.text or rows:
            break
    if sum(bool(is_label(cells[0])) for cells, _ in rows) < 3 or is_label(names[0]):
        return []
    rows.insert(0, (["Name", *names[1:]], lines[0].number))
    return [
        [Labelled(cells[0], cells[column], line) for cells, line in rows]
        for column in range(1, len(names))
    ]


def _too_long() -> Refusal:
    return Refusal(
        f"Stat blocks are read up to {MOST_CHARACTERS:,} characters and {MOST_LINES:,} lines "
        "at a time. Split it up."
    )


def check_length(characters: int, line: int) -> None:
    if characters > MOST_IN_BLOCK:
        raise Refusal(
            f"Line {line}: more than {MOST_IN_BLOCK:,} characters go with one stat block. "
            "Paste the blocks without the text round them."
        )


def no_block(text: str, game: str, needed: str) -> Refusal:
    for other in GAMES.values():
        if other.name != game and other.block_sign and re.search(other.block_sign, text):
            return Refusal(
                f"That looks like a stat block for {other.name}, but this campaign is {game}."
            )
    return Refusal(f"No stat block for {game} was found. {needed}")


def whole(text: str, field: str, least: int, most: int) -> int:
    if re.fullmatch(r"[+-]?[0-9]{1,6}", text) and least <= int(text) <= most:
        return int(text)
    raise Refusal(f"{field} must be a whole number from {least} to {most}, not “{text[:20]}”.")


def titled(name: str) -> str:
    """A name in capitals as it would be written in a sentence. Any other is left alone."""
    name = re.sub(r"(?<=\w)- (?=\w)", "-", " ".join(name.split()))
    if not name.isupper():
        return name

    def word(found: re.Match[str]) -> str:
        if re.fullmatch(r"[IVX]{2,4}|[A-Z]|\d.*", found[0]):
            return found[0]
        lower = found[0].lower()
        return lower if found.start() and lower in SMALL_WORDS else lower.capitalize()

    return re.sub(r"\w[\w'’-]*", word, name)


def in_title_case(text: str) -> bool:
    words = text.split()
    capitals = (not word[0].islower() or word in SMALL_WORDS for word in words)
    return bool(words) and words[0][0].isupper() and all(capitals)


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text))


def rejoined(lines: Iterable[str], between: str = " ") -> str:
    """Wrapped lines as one text, with the words that were split made whole."""
    text = "\n".join(filter(None, lines))
    text = re.sub(r"(?i)\b(ill|well|self|half|one|two)-\n", r"\1-", text)
    text = re.sub(r"-\n(?<=\w-\n)(?=[A-Z]|(?:like|handed|hafted|shod)\b)", "-", text)
    return re.sub(r"-\n(?<=[^\W\d]-\n)(?=[^\W\d])", "", text).replace("\n", between)


def clipped(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[: most - 1].rsplit(" ", 1)[0] + "…"


def unique(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken."""
    used = {other.casefold() for other in taken}
    names = (f"{name} {count}" if count > 1 else name for count in range(1, len(used) + 2))
    return next(free for free in names if free.casefold() not in used)
