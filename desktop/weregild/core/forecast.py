"""Plays an encounter out many times, with seeded dice and plain tactics."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from weregild.core import turns
from weregild.core.errors import Refusal
from weregild.core.questions import Roll, Rolled
from weregild.core.records import Side
from weregild.core.scene import F, Scene
from weregild.core.table import Table
from weregild.core.world import World

T = TypeVar("T")
STALEMATE_ROUNDS = 100


@dataclass(frozen=True)
class Forecast:
    fights: int
    party_wins: int
    foes_win: int
    rounds: int
    # For each member of the party: the name, and the number of fights that killed them.
    deaths: tuple[tuple[str, int], ...]

    @property
    def stalemates(self) -> int:
        return self.fights - self.party_wins - self.foes_win


class _ForecastTable(Table[F]):
    def __init__(self, world: World, encounter_id: str, thrower: Random) -> None:
        super().__init__(world, encounter_id)
        self._thrower = thrower

    def roll(self, who: F | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        return Rolled(roll.read(roll.throw(self._thrower)), roll)


def sides_standing(scene: Scene[Any]) -> set[Side]:
    return {fighter.place.side for fighter in scene.members() if not fighter.beaten}


def play_turn(table: Table[Any]) -> None:
    """Takes the next turn with plain tactics, or moves on from a phase that has none."""
    turn = table.encounter.turn
    if turn:
        table.game.usual_action(table, table.fighter(turn.who))
    if table.encounter.turn is turn:
        turns.advance(table)
    turns.settle(table)


def forecast(world: World, encounter_id: str, fights: int, seed: int) -> Forecast:
    scene: Scene[Any] = Scene(world, encounter_id)
    name = scene.encounter.name
    if scene.encounter.stage == "finished":
        raise Refusal(f"“{name}” is finished, so there is nothing to forecast.")
    if len(sides_standing(scene)) < 2:
        raise Refusal(f"“{name}” needs someone fit to fight on each side.")
    party = [f for f in scene.members() if f.present and f.place.side == "party"]
    wins: Counter[Side] = Counter()
    deaths: Counter[str] = Counter()
    rounds = 0
    for fight in range(fights):
        # A seed for each fight, so that no fight depends on which were played before it.
        table: Table[Any] = _ForecastTable(world.fork(), encounter_id, Random(f"{seed}/{fight}"))
        if not table.running:
            table.encounter.stage = "running"
            turns.begin_round(table)
            turns.settle(table)
        first = last = table.round
        while len(sides := sides_standing(table)) > 1 and table.round < first + STALEMATE_ROUNDS:
            last = table.round
            play_turn(table)
        wins.update(sides if len(sides) == 1 else ())
        rounds += last - first + 1
        deaths.update(f.id for f in party if table.fighter(f.id).condition.dead)
    toll = tuple((fighter.name, deaths[fighter.id]) for fighter in party)
    return Forecast(fights, wins["party"], wins["foes"], rounds, toll)
