"""Power points coming back."""

from collections.abc import Iterator

from weregild.core.episodes.downtime import SlowClock
from weregild.core.text import DAY, MINUTE
from weregild.games.brp.rules.body import FAINTED, POWER
from weregild.games.brp.rules.character import BrpCharacter, BrpTable

# For each so many points of the maximum, they come back once as fast again.
_BAND = 24


def _interval(character: BrpCharacter, *, resting: bool) -> int:
    """The seconds that one point takes."""
    rules = character.rules.magic
    minutes = (
        rules.resting_minutes if resting or character.effect(FAINTED.kind) else rules.awake_minutes
    )
    return max(1, minutes * MINUTE // -(-character.attributes.POW // _BAND))


def _owed(character: BrpCharacter) -> tuple[int, int]:
    """The points spent, and the seconds towards the next."""
    spent = (s for s in character.state.spent if s.pool == POWER and character.rules.magic.counted)
    return next(((min(s.points, character.attributes.POW), s.waited) for s in spent), (0, 0))


def clocks(character: BrpCharacter, *, resting: bool) -> Iterator[SlowClock]:
    points, waited = _owed(character)
    each, name = points and _interval(character, resting=resting), character.rules.magic.called
    if character.effect(FAINTED.kind):
        yield SlowClock(max(1, each - waited), f"comes round, with 1 {name}")
    elif points:
        yield SlowClock(min(DAY, max(1, points * each - waited)), f"has all {name} back")


def recover(table: BrpTable, character: BrpCharacter, seconds: int, *, resting: bool) -> None:
    points, waited = _owed(character)
    fainted = character.effect(FAINTED.kind)
    if not (points or fainted):
        return
    back, waited = divmod(waited + seconds, _interval(character, resting=resting))
    left = 0 if seconds >= DAY else max(0, points - back)
    character.state.set_spent(POWER, left, waited=waited)
    if fainted and left < character.attributes.POW:
        character.shed(FAINTED.kind)
        table.log("comes_round", character)
    if points and not left:
        table.log("power_back", character, pool=character.rules.magic.called)
