"""Text with meaning but no markup, which the window and the printout each dress their own way."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from weregild.core.numbers import plural

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
# Letters that Unicode does not take apart into a plain one and an accent; apostrophes; accents.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "þ": "th", "ł": "l", "ħ": "h"}
    | dict.fromkeys("'’‘", "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)

Tone = Literal["plain", "strong", "muted", "good", "warn", "harm", "info"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"
    tip: str = ""
    secret: bool = False


Spans = tuple[Span, ...]
# What follows from a wound, and a remark on it.
Consequence = tuple[Spans, str]


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def joined(parts: Iterable[Spans], between: str = " ") -> Spans:
    return tuple(span for part in parts if part for span in (Span(between), *part))[1:]


@lru_cache(maxsize=8192)
def natural_order(name: str) -> tuple[tuple[str | int, ...], str]:
    """The key for sorting any names: Éothain before Míriel, and Orc 2 before Orc 10.

    It ignores the system's language, so that an export is the same bytes on every machine.
    """
    parts = re.split(r"([0-9]{1,9})", folded_name(name))
    tie = unicodedata.normalize("NFKC", name).casefold()
    return tuple(int(part) if n % 2 else part for n, part in enumerate(parts)), tie


@lru_cache(maxsize=8192)
def folded_name(name: str) -> str:
    """For telling whether two names are the same, whatever their case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    spaced = (" " if c != "_" and unicodedata.category(c)[0] == "P" else c for c in letters)
    return " ".join("".join(spaced).split()) or name.strip()


def unnumbered(name: str) -> str:
    """“Orc”, for Orc 2."""
    return re.sub(r"(?<=\S) [0-9]+$", "", name)


class Names:
    """Finds combatants in free text, such as a condition that the GM has named."""

    def __init__(self, every: Collection[str]) -> None:
        # The longest first, or Orc would be found in Orc chief.
        either = "|".join(map(re.escape, sorted(every, key=lambda name: (-len(name), name))))
        self._name = re.compile(rf"(?<!\w)(?:{either or '(?!)'})(?!\w)")

    def within(self, text: str) -> set[str]:
        return set(self._name.findall(text))

    def changed(self, text: str, aliases: dict[str, str]) -> str:
        return self._name.sub(lambda name: aliases.get(name[0], name[0]), text) if aliases else text


def harm(text: str) -> Span:
    return Span(text, "harm")


def duration(seconds: int, round_seconds: int) -> str:
    """A length of time in the largest unit that suits it, to the nearest."""
    for unit, size, least in (("days", DAY, 2), ("h", HOUR, 2), ("min", MINUTE, 2)):
        if seconds >= size * least or seconds == size == MINUTE:
            return f"{(seconds + size // 2) // size} {unit}"
    return plural(-(-seconds // round_seconds), "round")


def exact_duration(seconds: int, round_seconds: int) -> str:
    """As in “2 weeks, 3 days”."""
    parts = []
    for unit, size in (*reversed(UNITS.items()), ("round", round_seconds)):
        count, seconds = divmod(seconds, size)
        parts += [plural(count, unit)] * bool(count)
    return ", ".join(parts) or "a moment"
