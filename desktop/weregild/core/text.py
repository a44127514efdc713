"""Text with meaning but no markup, which the window and the printout each dress their own way."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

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
    for unit, size, least in (("days", 86400, 2), ("h", 3600, 2), ("min", 60, 3)):
        if seconds > size * least:
            return f"{-(-seconds // size)} {unit}"
    rounds = -(-seconds // round_seconds)
    return "1 round" if rounds == 1 else f"{rounds} rounds"
