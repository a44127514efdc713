"""What every reader gives: characters, each with what was assumed and what was not understood."""

from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from weregild.core.errors import Refusal
from weregild.core.records import Condition, Sheet

MOST_BYTES = 10_000_000
MOST_SHEETS = 5000
MOST_DEPTH = 100
UNNAMED = "Unnamed"


@dataclass
class Reading:
    sheet: Sheet
    # None is unhurt.
    condition: Condition | None = None
    # Short phrases, such as “Sling: no parry”.
    assumed: list[str] = field(default_factory=list)
    # The text itself. Importing adds it to the notes, so a reader does not.
    unread: list[str] = field(default_factory=list)
    # Only our own JSON has one.
    id: str = ""


def text_of(data: bytes) -> str:
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # A PDF's icons make UTF-8 score worse than the gibberish that it is in Windows-1252.
    best = min(found, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None:
        raise Refusal("It is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(best)


def check_count(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise Refusal(f"It holds more than {MOST_SHEETS:,} characters. Split it up.")
