"""Plays an encounter out many times, with seeded dice and plain tactics."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from math import floor
from random import Random
from typing import TypeVar, cast

from weregild.core.analysis.lineup import Lineup
from weregild.core.analysis.tactics import Tactics, tactics_of
from weregild.core.analysis.tally import Fate, Tally
from weregild.core.asking.play import UnattendedTable
from weregild.core.asking.questions import Choice, Offer, Roll, Rolled, Toggle
from weregild.core.asking.table import Table
from weregild.core.dice import Dice
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.game import Game
from weregild.core.state.records import Encounter
from weregild.core.state.scene import C_co, Scene
from weregild.core.state.world import World

T = TypeVar("T")
STALEMATE_ROUNDS = 100


class SeededDice(Random):
    def randint(self, a: int, b: int) -> int:
        """A third of the time of the usual one, and as even to within one part in 10¹²."""
        return a + floor(self.random() * (b - a + 1))


class SeededTable(Table[C_co]):
    """Throws every die, and keeps no record of them."""

    def __init__(self, world: World, encounter_id: str, dice: SeededDice) -> None:
        super().__init__(world, encounter_id)
        self._dice = dice

    def roll(self, who: Character | None, purpose: str, roll: Roll[T]) -> Rolled[T]:
        # A named tuple's own constructor takes twice as long.
        return tuple.__new__(Rolled, (roll.read(roll.throw(self._dice)), roll, ()))

    def secret_total(self, purpose: str, dice: Dice) -> int:
        return dice.throw(self._dice)


class _ForecastTable(SeededTable):
    # It stays at one fight, so what a scene would look up each time can be kept at hand.
    encounter = episode = cast(Encounter, None)
    running = is_fight = True

    def __init__(
        self, world: World, encounter_id: str, dice: SeededDice, tactics: Tactics[Character]
    ) -> None:
        super().__init__(world, encounter_id, dice)
        self._tactics, self._ids = tactics, count()
        self.episode = self.encounter = world.encounter(encounter_id)
        self.running = self.encounter.stage == "running"
        self._listed: tuple[str, ...] = ()
        self._members: list[Character] = []
        self.shots: Counter[str] = Counter()

    def members(self) -> list[Character]:
        if self._listed is not self.encounter.members:
            self._listed, self._members = self.encounter.members, super().members()
        return self._members

    def choose(self, who: Character | None, purpose: str, choice: Choice[T]) -> T:
        return self._tactics.choose(who, purpose, choice) if who else choice.usual.value

    def toggle(self, purpose: str, toggle: Toggle[T]) -> T:
        if isinstance(toggle, Offer):
            offer: Offer[T] = toggle
            return self._tactics.take_up(self.character(offer.payer), purpose, offer)
        return toggle.usual.value

    def note_shot(self, who: Character) -> None:
        self.shots[who.id] += 1

    def new_id(self) -> str:
        return f"extra-{next(self._ids)}"


def play_turn(table: Table) -> None:
    """Takes the next turn by the game's tactics, or moves on from a phase that has none."""
    turn = table.encounter.turn
    # One table serves the whole fight, but each turn is an action.
    table.reacted = frozenset()
    if turn:
        tactics_of(table.game).take_turn(table, table.character(turn.who))
    if table.encounter.turn is turn:
        turns.advance(table)
    turns.settle(table)


class Forecaster:
    def __init__(self, game: Game, lineup: Lineup, seed: int, *, sparing: bool = False) -> None:
        self._lineup, self._seed = lineup, seed
        self._world = lineup.world(game)
        self._tactics = tactics = replace(tactics_of(game), sparing=sparing)
        scene = Scene(self._world, lineup.encounter)
        heroes = map(scene.character, lineup.party)
        self._before = {hero.id: (tactics.injuries(hero), tactics.stock(hero)) for hero in heroes}

    def play(self, fights: Iterable[int]) -> Tally:
        tally = Tally()
        for fight in fights:
            for _ in self.turns(fight, tally):
                pass
        return tally

    def turns(self, fight: int, tally: Tally) -> Iterator[None]:
        """Plays the fight of this number a turn at a time, and counts it once it is over."""
        # A seed for each fight, so that no fight depends on which were played before it.
        table = self._begin(SeededDice(f"{self._seed}/{fight}"))
        encounter, tactics = table.encounter, self._tactics
        turn = turns.settle(table)
        first = last = encounter.round
        stalemate = first + tactics.rounds_apart(table) + STALEMATE_ROUNDS
        party, foes = (
            [
                character
                for character in table.members()
                if character.fight.side == side and not character.fight.led
            ]
            for side in ("party", "foes")
        )
        while _stands(party) and _stands(foes):
            if encounter.round >= stalemate:
                tally.endings["stalemates"] += 1
                break
            last = encounter.round
            table.reacted = frozenset()
            if turn:
                tactics.take_turn(table, table.character(turn.who))
            else:
                tactics.declare(table)
            taken, turn = turn, turns.settle(table) if turn else None
            if turn is taken:
                turns.advance(table)
                turn = turns.settle(table)
            yield
        else:
            tally.endings["party_wins" if _stands(party) else "foes_win"] += 1
            tally.lengths[last - first + 1] += 1
        self._count_the_cost(table, tally)

    def _count_the_cost(self, table: _ForecastTable, tally: Tally) -> None:
        tactics, toll, bleeding = self._tactics, 0, 0
        for who, (injuries, stock) in self._before.items():
            hero = table.character(who)
            dies = hero.state.dead or tactics.dying(hero)
            bleeds = not dies and tactics.bleeding(hero)
            met: dict[Fate, bool] = {
                "dies": dies,
                "injured": not dies and tactics.injuries(hero) > injuries,
                "falls": dies or hero.beaten,
                "bleeds": bleeds,
            }
            for fate, so in met.items():
                if so:
                    tally.fates[who, fate] += 1
            toll, bleeding = toll + dies, bleeding + bleeds
            left = tactics.stock(hero)
            used = {what: had - left.get(what, 0) for what, had in stock.items()}
            for what, gone in (*used.items(), ("Shots", table.shots[who])):
                if gone > 0:
                    tally.spent[who, what] += gone
        tally.tolls[toll] += 1
        if tactics.bleeds:
            tally.bleeding[bleeding] += 1

    def _begin(self, dice: SeededDice) -> _ForecastTable:
        lineup = self._lineup
        table = _ForecastTable(self._finish_action(dice), lineup.encounter, dice, self._tactics)
        lineup.muster(table)
        # Every tie goes to whoever is listed first, so the list must favour nobody.
        members = table.encounter.members
        table.encounter.members = tuple(dice.sample(members, len(members)))
        for character in table.members():
            character.fight.hidden = False
        if not table.running:
            table.encounter.stage, table.running = "running", True
            turns.begin_round(table)
        return table

    def _finish_action(self, dice: SeededDice) -> World:
        """The dice that have been called stand, and the rest are thrown."""
        world = self._world.fork()
        if unfinished := self._lineup.unfinished:
            script = unfinished.script.copy()
            script.reopened.clear()
            try:
                unfinished.command.run(UnattendedTable(world, self._lineup.encounter, script, dice))
            except Refusal:  # It needs a ruling that the GM has not given.
                return self._world.fork()
        return world


def _stands(side: list[Character]) -> bool:
    """Keeps someone who is fit at the front, where the next look will end at once."""
    for _ in side:
        if not side[0].beaten:
            return True
        side.append(side.pop(0))
    return False
