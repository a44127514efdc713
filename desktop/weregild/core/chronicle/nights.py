"""Finding game nights, and telling when the next one is due."""

import time
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import cast

from weregild.core.errors import Refusal
from weregild.core.state.chronicle import CampaignNotes, Mark, Night
from weregild.core.state.world import Key, World

NOTES: Key = ("notes", "campaign")
# Play that runs past midnight is still the evening's.
_DAY_BEGINS = timedelta(hours=6)
_MOST_SERIAL = 10**9


def now() -> int:
    return time.time_ns() // 1_000_000


def day_of(at: int) -> date | None:
    """The real day to which a time belongs. Format 0001 kept no times."""
    if at < _MOST_SERIAL:
        return None
    return (datetime.fromtimestamp(at / 1000).astimezone() - _DAY_BEGINS).date()


def night_ids(world: World) -> list[str]:
    """Oldest first."""
    return sorted(world.ids("night"))


def night(world: World, key: str) -> Night:
    found = world.peek(("night", key))
    if found is None:
        raise Refusal("That game night is no longer in the chronicle.")
    return cast(Night, found)


def is_over(last: Night, at: int) -> bool:
    """Whether play at this time would begin another."""
    return last.ended or day_of(last.played) != day_of(at)


def is_past(world: World, episode: str) -> bool:
    """Whether the night on which it was last played has been ended, or followed by another."""
    newest = (night(world, key) for key in night_ids(world)[-1:])
    return any(one.ended or not latest_mark(one.marks, episode) for one in newest)


def latest_mark(marks: Sequence[Mark], episode: str) -> Mark | None:
    return next((m for m in reversed(marks) if (m.topic, m.episode) == ("episode", episode)), None)


def unbroken_mark(marks: Sequence[Mark], episode: str) -> Mark | None:
    """The episode's latest, unless another episode, a wound or a rest has come after it."""
    for mark in reversed(marks):
        if mark.topic == "episode":
            return mark if mark.episode == episode else None
        told = mark.topic in ("harm", "time") and mark.event and not mark.secret
        if told and mark.episode != episode:
            break
    return None


def last_night(world: World) -> str | None:
    """The newest that is over, which is the one to recap."""
    keys = night_ids(world)
    if keys and not is_over(night(world, keys[-1]), now()):
        keys.pop()
    return keys[-1] if keys else None


def campaign_notes(world: World) -> str:
    return cast(CampaignNotes, world.peek(NOTES) or CampaignNotes()).text
