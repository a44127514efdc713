"""What every reader gives: characters, each with what was assumed and what was not understood."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from weregild.core.errors import Refusal
from weregild.core.state.differences import Steps
from weregild.core.state.records import CharacterState, Sheet
from weregild.core.validation import reason
from weregild.exchange.baseline import Baseline

MOST_BYTES = 10_000_000
MOST_SHEETS = 5000
MOST_DEPTH = 100
UNNAMED = "Unnamed"
SUFFIXES = (".txt", ".md", ".csv", ".tsv", ".xlsx", ".ods", ".xls", ".json", ".toml")

# It would report undecodable bytes on standard error, beside our own refusal.
logging.getLogger("bs4.dammit").disabled = True


Use = Literal["read", "kept", "flagged"]


class Stretch(NamedTuple):
    start: int
    end: int
    use: Use


@dataclass(frozen=True)
class Flag:
    """Something that the GM should check before trusting the sheet."""

    why: str
    # What the source has there.
    text: str = ""
    line: int = field(default=0, compare=False)
    # The part of the sheet that it bears on, if it is known.
    part: tuple[str, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        where = f"Line {self.line}, " * bool(self.line) + f"“{self.text}”: "
        return where * bool(self.text) + self.why


@dataclass
class Reading:
    sheet: Sheet
    # None is unhurt.
    state: CharacterState | None = None
    # Short phrases, such as “Sling: no parry”.
    assumed: list[str] = field(default_factory=list)
    # The text itself. Importing adds it to the notes, so a reader does not.
    unread: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    source: Literal["stat block", "roster", "foundry", "own"] = "stat block"
    # Only a stat block has these: all that was pasted, and what became of its own part of that.
    text: str = field(default="", compare=False, repr=False)
    stretches: list[Stretch] = field(default_factory=list, compare=False, repr=False)
    # Only our own JSON has these two.
    id: str = ""
    baseline: Baseline = ()
    # Only a roster has these: what its row states, and the row read as a known character's.
    stated: frozenset[Steps] = field(default=frozenset(), compare=False)
    over: "Callable[[Sheet], Reading] | None" = field(default=None, compare=False)


def text_of(data: bytes) -> str:
    """By its byte-order mark, which is dropped, or else as UTF-8, or else as Windows-1252."""
    from bs4 import UnicodeDammit  # It is slow to import.

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup or ""
    if text and found.contains_replacement_characters:
        raise Refusal("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text


def is_deeper(document: object, most: int) -> bool:
    """Whether its lists and tables lie more than so many within one another."""
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(most):
        inner = (holder.values() if type(holder) is dict else holder for holder in level if holder)
        level = [item for items in inner for item in items if type(item) in (dict, list)]
    return bool(level)


def is_usable_id(key: str) -> bool:
    return len(key) <= 80 and key.isprintable() and "/" not in key


def fault_in(entry: object, error: ValidationError, fields: Sequence[str] = ()) -> tuple[str, str]:
    """Where an entry is wrong, and why. A misspelt field is compared with `fields`."""
    # Each form that a value could take has its complaint, and the deepest is the one meant.
    places = [(_place(entry, fault), fault) for fault in error.errors()]
    first = places[0][0]
    place, fault = max(
        (pair for pair in places if pair[0][: len(first)] == first), key=lambda p: len(p[0])
    )
    why = f"it {reason(fault)}"
    if fault["type"] == "extra_forbidden":
        close = get_close_matches(place[-1], fields, 1)
        why = "there is no such field here" + "".join(f". Perhaps “{word}”" for word in close)
    elif fault["type"] == "value_error":
        why = str(fault["ctx"]["error"])
    return re.sub(r", (?=\d+(,|$))", " ", ", ".join(part[:40] for part in place)), why


def _place(value: object, fault: ErrorDetails) -> list[str]:
    """Where it is in what was typed, without pydantic's names for the forms that it tried."""
    found = []
    for step in fault["loc"]:
        if isinstance(value, dict) and step in value:
            value = value[step]
            found.append(str(step))
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
            found.append(str(step + 1))
    return found + [str(step) for step in fault["loc"][-1:] if fault["type"] == "missing"]


def check_count(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise Refusal(f"It holds more than {MOST_SHEETS:,} characters. Split it up.")
