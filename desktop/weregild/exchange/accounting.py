"""Accounts for every number in pasted text: it was read, kept in the notes, or is flagged.

A reader says which words it used, and they are then found in the text as it was pasted. So a
number that a reader overlooks is flagged without that reader's help.
"""

import re
import sys
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from weregild.core.errors import Refusal
from weregild.core.state.records import CharacterState, Sheet
from weregild.exchange.pasted_text import FORUM_TAG, MOST_IN_BLOCK, clipped, is_prose, with_newlines
from weregild.exchange.reading import UNNAMED, Flag, Reading, Stretch, Use

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_NOWHERE = sys.maxsize
# Some words, their line, and what became of them.
_Claim = tuple[str, int, Use]
_NOT_READ = "This was not read."
_SENTENCE = re.compile(r"(?:\b[a-z]{2,20}\b.{0,30}?){3}")
_DIGIT = re.compile(r"\d")
# An item's number in a list, the name of a fence or a size of type is no figure.
_NUMBERING = re.compile(
    rf"(?m)^(?:[ \t#*]{{0,9}}\d\d?[.)] (?=\W{{0,4}}[A-Z])|[`~]{{3,9}} ?[\w-]+ *$)|{FORUM_TAG}"
)
# Nor is what no rule asks for.
_PARTICULARS = re.compile(r"(?i)\W?(?:aged?|born|height|weight|posted|edited|source|page|p\.)\W")
_ROLLED = re.compile(r"\d ?%|(?<![A-Za-z])[Dd]\d|\d ?/ ?\d|[Dd]amage:? \d")


class _Mark(NamedTuple):
    blocks: list[int]
    use: Use
    # Tells one claim from the next.
    number: int


@dataclass
class Account:
    """What a reader did with one block."""

    claims: list[_Claim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    # The part of the sheet that is being filled, and that a flag therefore bears on.
    filling: tuple[str, ...] = ()
    # From this line on, its text is that of every row of its table.
    shared_from: int = _NOWHERE

    def read(self, text: str, line: int, use: Use = "read") -> None:
        """`line` is where the text begins, or an earlier line of its block."""
        self.claims += [(text, line, use)] * bool(text)

    def note(self, text: str, line: int) -> None:
        self.read(text, line, "kept")
        self.notes += filter(None, [text])

    def set_aside(self, text: str, line: int) -> None:
        """A figure that is understood, but that has no place on a sheet."""
        self.read(text, line, "kept")
        self.unread.append(text)

    def keep(self, text: str, line: int) -> None:
        """Prose goes into the notes. What may be a figure is flagged."""
        said = _SENTENCE.search(text) or _PARTICULARS.match(text)
        if _ROLLED.search(text) or (_DIGIT.search(text) and not said):
            self.flag(text, line, _NOT_READ)
        else:
            self.note(text, line)

    def flag(self, text: str, line: int, why: str) -> None:
        """The text goes into the notes too."""
        self.unread.append(text)
        self.warn(why, text, line)

    def warn(self, why: str, text: str = "", line: int = 0) -> None:
        self.read(text, line, "flagged")
        self.flags.append(Flag(why, clipped(text, 80), line, self.filling))

    @contextmanager
    def trying(self, text: str, line: int, usual: object = "") -> Iterator[None]:
        """A refusal flags the text, and the rest of the block is still read."""
        try:
            yield
        except Refusal as refusal:
            self.flag(text, line, f"{refusal}" + f" Taken as {usual}." * (usual != ""))

    def lacks(self, title: str, label: str, usual: object) -> bool:
        """Whether a figure that was not read is really absent. If its label is there, flags it."""
        seen = re.compile(
            rf"(?i)(?:^\W*(?:{label})\b|(?<![\w+])(?:{label})\b ?(?::|=|(?<= )[+-]?\d|\?))"
        )
        for text, line, use in self.claims:
            lead, *rest = seen.split(text)
            if use != "read" and rest and not (is_prose(lead) or "(" in lead):
                self.flags = [f for f in self.flags if f != Flag(_NOT_READ, clipped(text, 80))]
                self.warn(f"{title} could not be read. Taken as {usual}.", text, line)
                return False
        return True

    def named(self, name: str) -> str:
        """A block with no name may be only a piece of the one before it."""
        self.flags += [Flag("It has no name.", part=("name",))] * (not name)
        return name or UNNAMED

    def reading(self, sheet: Sheet, state: CharacterState | None = None) -> Reading:
        flags = sorted(self.flags, key=lambda flag: flag.line)
        return Reading(sheet, state, self.assumed, self.unread, flags)


@lru_cache(maxsize=4096)
def _key(token: str) -> bytes:
    """Words run together, since a PDF splits and joins them. A number stays whole."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", token))).casefold()
    return (f"<{plain}>" if token.isdecimal() else plain).encode()


class _Source:
    def __init__(self, text: str) -> None:
        self.text = with_newlines(text)
        self.tokens = [*_TOKEN.finditer(_NUMBERING.sub(lambda n: " " * len(n[0]), self.text))]
        self.lines = [0, *(found.end() for found in re.finditer("\n", self.text))]
        keys = [_key(token[0]) for token in self.tokens]
        self.starts = [0, *accumulate(map(len, keys))]
        # What has been claimed is blanked out of it.
        self.free = bytearray(b"".join(keys))
        self.uses: dict[int, _Mark] = {}

    def place(self, line: int) -> int:
        start = self.lines[line - 1] if line <= len(self.lines) else len(self.text)
        return self.starts[bisect_left(self.tokens, start, key=lambda token: token.start())]

    def claim(self, text: str, start: int, ends: Sequence[int], mark: _Mark) -> int:
        """As one stretch if it can be, or else word by word. Gives the first place taken."""
        keys = [*map(_key, _TOKEN.findall(text))]
        numbers, whole = [key for key in keys if key.startswith(b"<")], b"".join(keys)
        end = next(
            (e for e in ends if all(self.free.find(n, start, e) >= 0 for n in numbers)), ends[-1]
        )
        if (at := self.free.find(whole, start, end)) < 0:
            parts = (
                text.split() if len(text.split()) > 1 else _TOKEN.findall(text) * (len(keys) > 1)
            )
            return min((self.claim(part, start, [end], mark) for part in parts), default=_NOWHERE)
        self.free[at : at + len(whole)] = bytes(len(whole))
        first, last = (bisect_left(self.starts, place) for place in (at, at + len(whole)))
        self.uses |= dict.fromkeys(range(first, last), mark)
        return at if whole else _NOWHERE


def settle(text: str, blocks: Sequence[tuple[Account, Sequence[Reading]]]) -> list[Reading]:
    """Marks the text for each block's readings, and flags each number that nothing claimed."""
    source, floor = _Source(text), 0
    sharers: defaultdict[_Claim, list[int]] = defaultdict(list)
    lines = [[line for _, line, _ in account.claims] or [1] for account, _ in blocks]
    lines.append([len(source.lines) + 1])
    for block, (account, _) in enumerate(blocks):
        floor = max(floor, source.place(min(lines[block])))
        # It may end on the line where the next begins.
        after = max(min(lines[block + 1]), max(lines[block]) + 1)
        ends = [min(source.place(line), floor + 5 * MOST_IN_BLOCK) for line in (after, after + 1)]
        flagged = {(words, line) for words, line, use in account.claims if use == "flagged"}
        # What is surest of its place goes first, so that a lone “12” takes the one that is left.
        places: list[int] = []
        for claim in sorted(account.claims, key=lambda c: (c[2] == "read", -c[1], -len(c[0]))):
            words, line, use = claim
            owners = sharers[claim] if line >= account.shared_from else []
            owners.append(block)
            if owners[0] == block and (use == "flagged" or (words, line) not in flagged):
                mark = _Mark(owners, use, len(places))
                places.append(source.claim(words, max(floor, source.place(line)), ends, mark))
        floor = min((place for place in places if place != _NOWHERE), default=floor)
    _mark(source, [readings for _, readings in blocks])
    return [reading for _, readings in blocks for reading in readings]


def _mark(source: _Source, blocks: Sequence[Sequence[Reading]]) -> None:
    owners, tokens = [0], source.tokens

    def claimed(at: int) -> tuple[int, _Mark | None]:
        return bisect_right(source.lines, tokens[at].start()), source.uses.get(at)

    for (line, mark), run in groupby(range(len(tokens)), claimed):
        numbers = [*run]
        start, stop = tokens[numbers[0]].start(), tokens[numbers[-1]].end()
        stop += source.text.startswith(("%", ")"), stop)
        owners, words = mark.blocks if mark else owners, source.text[start:stop]
        if mark or _DIGIT.search(words):
            for reading in (reading for block in {*owners} for reading in blocks[block]):
                reading.text = source.text
                reading.stretches.append(Stretch(start, stop, mark.use if mark else "flagged"))
                if not mark:
                    reading.unread.append(words)
                    reading.flags.append(Flag(_NOT_READ, clipped(words, 80), line))
