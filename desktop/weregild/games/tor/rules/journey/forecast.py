"""What a route is likely to cost, found by playing it many times with the rules themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from weregild.core.analysis.forecast import SeededDice, SeededTable
from weregild.core.asking.log import Detail
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.records import Record
from weregild.core.state.scene import Scene
from weregild.core.state.world import CALENDAR, PARTY, Key, World, fight_state_id
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import heroes_at_hand
from weregild.games.tor.rules.journey.kind import TRAVEL
from weregild.games.tor.rules.journey.record import journey_of
from weregild.games.tor.rules.journey.roles import able, as_stored, crew_of

RUNS = 300


class Run(NamedTuple):
    """Fatigue and Shadow are the mean for a hero. Fatigue is that on arriving, and after it."""

    days: int
    fatigue: float
    fatigue_left: float
    shadow: float
    wounded: bool


class _Table(SeededTable[TorCharacter]):
    """Nobody spends Hope or helps, and every usual choice is taken."""

    def __init__(self, world: World, key: str, dice: SeededDice) -> None:
        super().__init__(world, key, dice)
        self.wounds = 0
        self.fatigue: float | None = None

    def log(
        self,
        event: str,
        who: Character | None = None,
        whom: Character | None = None,
        /,
        *,
        secret: bool = False,
        **facts: Detail,
    ) -> None:
        self.wounds += event in ("wounded", "second_wound")
        if event == "journey_arrives":
            self.fatigue = _fatigue(heroes_at_hand(self))


def _fatigue(heroes: Sequence[TorCharacter]) -> float:
    return fmean([hero.state.fatigue for hero in heroes] or [0])


def bearing_on(world: World, key: str) -> dict[Key, Record | None]:
    """The records that a journey's forecast depends on. No fight is among them to hold it up."""
    scene = Scene[TorCharacter](world, key)
    journey = replace(journey_of(scene), name="", tactics="", roles=as_stored(crew_of(scene)))
    keys: list[Key] = [PARTY, CALENDAR]
    keys += [("rule", name) for name in world.ids("rule")]
    keys += [("trait", name) for name in world.ids("trait")]
    for who in journey.members:
        keys += [("sheet", who), ("condition", who), ("place", fight_state_id(key, who))]
    return {each: world.peek(each) for each in keys} | {("encounter", key): journey}


class Forecast:
    """It is seeded, so that the same route gives the same figures."""

    def __init__(self, world: World, key: str) -> None:
        self.records, self._world = bearing_on(world, key), World(world.game)
        for each, record in self.records.items():
            self._world.put(each, record)
        self.runs: list[Run] = []
        self._marches = self._play(key)
        self.done = False

    @property
    def days(self) -> tuple[int, int, int]:
        """The middle figure, between the two that eight journeys in ten lie within."""
        days, count = sorted(run.days for run in self.runs), len(self.runs)
        return days[count // 10], days[count // 2], days[count - 1 - count // 10]

    def mean(self, figure: str) -> float:
        return fmean(getattr(run, figure) for run in self.runs)

    def step(self) -> None:
        """Plays one march. A Company that the rules refuse to move has no forecast."""
        try:
            next(self._marches)
        except (StopIteration, Refusal):
            self.done = True

    def _play(self, key: str) -> Iterator[None]:
        dice = SeededDice(0)
        for _ in range(RUNS):
            table = _Table(self._world.fork(), key, dice)
            heroes = heroes_at_hand(table)
            shadow = sum(hero.state.shadow for hero in heroes)
            TRAVEL.start(table)
            while table.under_way and able(table):
                table.reacted = frozenset()
                TRAVEL.advance(table)
                yield
            gained = (sum(hero.state.shadow for hero in heroes) - shadow) / len(heroes)
            days, left = journey_of(table).days, _fatigue(heroes)
            arriving = left if table.fatigue is None else table.fatigue
            self.runs.append(Run(days, arriving, left, gained, bool(table.wounds)))
