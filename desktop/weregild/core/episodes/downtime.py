"""Time outside a fight: what each character spends it on, and what falls due meanwhile."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, NamedTuple

from weregild.core.asking.table import Table
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.registry import Part
from weregild.core.state.character import Character
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import C, Scene
from weregild.core.state.world import CALENDAR
from weregild.core.text import DAY, HOUR, MINUTE, Tone, exact_duration
from weregild.core.traits.pools import wait_for_pools

# Past this many stops, something that recurs each round is never going to end by itself.
MOST_STOPS = 5000
# In any longer time, nobody counts the odd rounds.
_FEW_MINUTES = 10 * MINUTE


class Activity(NamedTuple):
    id: str
    label: str
    about: str


class SlowClock(NamedTuple):
    """Something slow, such as healing, which runs only outside a fight."""

    seconds: int
    # To follow the owner's name.
    due: str
    tone: Tone = "good"
    # It comes to anyone who rests, and so is no news in a summary.
    routine: bool = False


class Downtime(Generic[C]):
    """A game's rules for rest. With no more than these, time only runs effects down."""

    # The first is the usual one.
    activities: ClassVar[tuple[Activity, ...]] = (
        Activity("pass", "Passing the time", "Clocks run down; the rules give rest no effect"),
    )

    def activity(self, character: C) -> Activity:
        chosen = (a for a in self.activities if a.id == character.state.activity)
        return next(chosen, self.activities[0])

    def clocks(self, character: C) -> Iterable[SlowClock]:
        return ()

    def hindrance(self, character: C) -> str:
        """Why rest will not mend something, as a sentence with {} for those whom it is true of."""
        return ""

    def stops(self, character: C, elapsed: int) -> Iterable[int]:
        """In how many seconds `spend` must next be called."""
        return (clock.seconds for clock in self.clocks(character))

    def begin(self, character: C, seconds: int) -> None:
        """Counts these seconds while the character is still as they were at their start."""

    def spend(self, table: Table[C], character: C, seconds: int, elapsed: int) -> None:
        """Lives through these seconds, which bring the advance to `elapsed`."""


def at_large(scene: Scene[C]) -> list[C]:
    """Heroes, then the others who outlast any one encounter."""
    sheets = scene.world.sheets().items()
    found = [scene.character(who) for who, s in sheets if s.kind != "template" and not s.home]
    return sorted(found, key=lambda character: character.sheet.kind != "hero")


def at_leisure(table: Table[C], who: str) -> C:
    """The character, unless time cannot pass for them."""
    character = table.character(who)
    if character.state.dead:
        raise Refusal(f"{character.name} is dead.")
    if fight := table.world.running_fight_of(who):
        name = table.world.encounter(fight).name
        raise Refusal(
            f"{character.name} is still in “{name}”. End that fight, or bench them there."
        )
    return character


def while_away(
    table: Table,
    characters: list[Character],
    seconds: int,
    moment: Callable[[int], str] | None = None,
) -> None:
    """Goes from each thing that falls due to the next, so that all happen in their order.

    `moment` names the time for the log, from the seconds that have passed.
    """
    rules = downtime_rules(table.game)
    for character in characters:
        _leave_the_field(character)
    calendar = table.world.calendar()
    if calendar.now and any(character.travels_with_party for character in characters):
        now = Reckoning.of(table.world).after(calendar.now, seconds)
        table.world.put(CALENDAR, calendar.model_copy(update={"now": now}))
    elapsed = 0
    for _ in range(MOST_STOPS):
        living = [character for character in characters if not character.state.dead]
        if elapsed == seconds or not living:
            return
        stops = [e.clock.seconds for f in living for e in f.state.effects if e.clock.seconds]
        stops += [stop for character in living for stop in rules.stops(character, elapsed)]
        step = max(1, min([seconds - elapsed, *stops]))
        elapsed = table.elapsed = elapsed + step
        since = exact_duration(rounded(elapsed), table.game.round_seconds)
        table.moment = moment(elapsed) if moment else f"After {since}"
        for character in living:
            rules.begin(character, step)
            wait_for_pools(character, step)
        turns.pass_time(table, living, step)
        for character in living:
            if not character.state.dead:
                rules.spend(table, character, step, elapsed)
    timed = [
        (e.clock.seconds, f.name, e.label)
        for f in living
        for e in f.state.effects
        if e.clock.seconds
    ]
    cause = "{1}’s “{2}” comes round too often".format(*min(timed)) if timed else "Too much happens"
    raise Refusal(f"{cause} for so long a time. Lift it, or let less time pass.")


def _leave_the_field(character: Character) -> None:
    """Drops what only a turn or a round could end."""
    character.state.effects = tuple(
        effect
        for effect in character.state.effects
        if not effect.clock.counts_down
        and (effect.outlasts_fight or (effect.clock.seconds and not effect.clock.waits_for))
    )


downtime_rules = Part[Downtime[Any]]("downtime", Downtime())


def rounded(seconds: int, coarsest: int = HOUR) -> int:
    """A clock that a fight has run for a few rounds still falls due “after 1 week”."""
    unit = coarsest if seconds > DAY else MINUTE if seconds > _FEW_MINUTES else 1
    return (seconds + unit // 2) // unit * unit
