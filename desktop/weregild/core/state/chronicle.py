"""The chronicle as it is stored: game nights, each with marks of what happened in it."""

from dataclasses import dataclass, field
from typing import Literal

from weregild.core.facts import Fact
from weregild.core.state.calendar import Date
from weregild.core.state.model import Model, Notes

Topic = Literal["episode", "harm", "time", "loot", "advancement", "note", "end"]


@dataclass(frozen=True)
class Mark:
    """An episode that was played, or a copy of one line of a log."""

    # Milliseconds on the computer's clock. No two are alike, so it is the mark's id too.
    at: int
    topic: Topic
    episode: str = ""
    # On the campaign's calendar, before its action and after.
    dates: tuple[Date, ...] = ()
    # For an episode: it was broken off, and a later mark has its result.
    goes_on: bool = False
    # These four are the line's. With no event, the mark only says that the date moved.
    event: str = ""
    facts: dict[str, Fact] = field(default_factory=dict)
    moment: str = ""
    secret: bool = False


class Night(Model):
    """Its id is when it began, as `night_id` writes that."""

    # When it was last written in. A night from format 0001 has only a serial number.
    played: int
    marks: tuple[Mark, ...] = ()
    notes: Notes = ""

    @property
    def ended(self) -> bool:
        """Whether the GM has ended it, and not had play go on in it since."""
        played = (mark.topic for mark in reversed(self.marks) if mark.topic not in AFTERWARDS)
        return next(played, None) == "end"


class CampaignNotes(Model):
    text: Notes = ""


# What is often seen to after a night is over, and so never begins a new one.
AFTERWARDS: tuple[Topic, ...] = ("advancement", "loot")


def night_id(at: int) -> str:
    """Sorted, these put the nights in order without reading any."""
    return f"{at:014}"
