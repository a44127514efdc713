"""An encounter's last forecast, kept for its summary for as long as nobody in it changes."""

from collections import Counter
from hashlib import sha256
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from weregild.core.analysis.lineup import Lineup, line_up
from weregild.core.analysis.tally import Ending, Fate, Tally
from weregild.core.errors import Refusal
from weregild.core.state.records import Encounter, Record
from weregild.service import codec
from weregild.service.campaign import Campaign


class _Kept(NamedTuple):
    lineup: str
    endings: dict[Ending, int]
    lengths: dict[int, int]
    fates: list[tuple[tuple[str, Fate], int]]
    tolls: dict[int, int]
    bleeding: dict[int, int]


_KEPT = TypeAdapter(_Kept)


def _bearing(record: Record) -> str:
    """An encounter's name and notes have none."""
    if isinstance(record, Encounter):
        return repr((record.stage, record.members, record.circumstances))
    return codec.dump(record)


def _digest(lineup: Lineup) -> str:
    records = sorted((key, _bearing(record)) for key, record in lineup.records.items())
    return sha256(repr(records).encode()).hexdigest()


def as_bookmark(lineup: Lineup, tally: Tally) -> tuple[str, str]:
    """Its name and its value. Making a forecast is no undo step."""
    fates = [*tally.fates.items()]
    kept = _Kept(_digest(lineup), tally.endings, tally.lengths, fates, tally.tolls, tally.bleeding)
    return f"forecast/{lineup.encounter}", _KEPT.dump_json(kept).decode()


def kept_forecast(campaign: Campaign, encounter: str) -> Tally | None:
    try:
        kept = _KEPT.validate_json(campaign.bookmark(f"forecast/{encounter}"))
        if kept.lineup != _digest(line_up(campaign.world, encounter)):
            return None
    except (ValidationError, Refusal):
        return None
    fates, tolls, bleeding = Counter(dict(kept.fates)), Counter(kept.tolls), Counter(kept.bleeding)
    return Tally(Counter(kept.endings), Counter(kept.lengths), fates, tolls, bleeding)
