"""Text with meaning but no markup, which the window and the printout each dress their own way."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from weregild.core.numbers import plural

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}

Tone = Literal["plain", "strong", "muted", "good", "warn", "harm", "info"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"
    tip: str = ""
    secret: bool = False


Spans = tuple[Span, ...]


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def harm(text: str) -> Span:
    return Span(text, "harm")


def duration(seconds: int, round_seconds: int) -> str:
    """A length of time in the largest unit that suits it, rounded up."""
    for unit, size, least in (("days", DAY, 2), ("h", HOUR, 2), ("min", MINUTE, 2)):
        if seconds >= size * least or seconds == size == MINUTE:
            return f"{-(-seconds // size)} {unit}"
    return plural(-(-seconds // round_seconds), "round")


def exact_duration(seconds: int, round_seconds: int) -> str:
    """As in “2 weeks, 3 days”."""
    parts = []
    for unit, size in (*reversed(UNITS.items()), ("round", round_seconds)):
        count, seconds = divmod(seconds, size)
        parts += [plural(count, unit)] * bool(count)
    return ", ".join(parts) or "a moment"
