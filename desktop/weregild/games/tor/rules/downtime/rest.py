"""Short rests and nights. A rest begins with its night, and has another each day after.

Its “morning” can fall at any hour of the calendar, so the GM reads only of a prolonged rest.
"""

from collections.abc import Iterable
from typing import NamedTuple

from weregild.core.episodes.downtime import Activity, Downtime, SlowClock
from weregild.core.numbers import Number
from weregild.core.text import DAY, HOUR, MINUTE
from weregild.games.tor.rules.character import POISON, TorCharacter, TorTable
from weregild.games.tor.rules.downtime import mending
from weregild.games.tor.rules.downtime.fellowship import hope_regained
from weregild.games.tor.rules.harm import hazards, healing, wounds
from weregild.games.tor.rules.oddities import RestsWaking, hook
from weregild.games.tor.rules.rulebook import Rulebook

RESTING = Activity("rest", "Resting", "Endurance returns, but Fatigue stays")
SAFE = Activity("safe", "Resting somewhere safe", "Each night takes off Fatigue as well")
NO_REST = Activity("none", "No rest", "Wounds mend and poison works, but nothing returns")


def short_length(rules: Rulebook) -> int:
    return rules.recovery.minutes_short_rest * MINUTE


def night_length(rules: Rulebook) -> int:
    return rules.readings.hours_a_night * HOUR


class Gains(NamedTuple):
    endurance: int = 0
    points: int = 0
    fatigue: int = 0

    def words(self, character: TorCharacter) -> str:
        regained = [f"{self.endurance} Endurance"] * bool(self.endurance)
        regained += [f"{self.points} {character.pool_name}"] * bool(self.points)
        parts = [f"regains {' and '.join(regained)}"] * bool(regained)
        return ", and ".join(parts + [f"loses {self.fatigue} Fatigue"] * bool(self.fatigue))


def restless(character: TorCharacter) -> str:
    """What keeps someone from any rest."""
    if character.dying or character.poisoned:
        return "Dying" if character.dying else "poisoned"
    return "not resting" * (character.state.activity == NO_REST.id)


def short_gains(character: TorCharacter) -> Gains:
    """Time spent unconscious is no short rest."""
    if restless(character) or not (character.is_hero and character.endurance):
        return Gains()
    if hook(character, RestsWaking):
        return night_gains(character)
    down = character.max_endurance - character.endurance
    if character.wounded or not down:
        return Gains()
    return Gains(min(down, _strength(character) + max(0, character.from_company("company_rest"))))


def _strength(hero: TorCharacter) -> int:
    """As it counts for a rest."""
    changes = hero.own_changes("rest")
    strength = changes.divided(changes.multiplied(Number.of(hero.hero.strength, "Strength")))
    return max(0, changes.added(strength).value)


def _fatigue_shed(hero: TorCharacter) -> int:
    if not hero.state.fatigue:
        return 0
    safe = hero.rules.recovery.fatigue_a_night * (hero.state.activity == SAFE.id)
    return min(hero.state.fatigue, max(safe, hero.from_company("company_night")))


def night_gains(character: TorCharacter) -> Gains:
    if restless(character):
        return Gains()
    down, known = character.max_endurance - character.endurance, character.rules.recovery
    if not character.is_hero:
        # The rules give adversaries no rest, so this much is ours.
        return Gains(down, character.max_points - character.points)
    hope = 0 if character.points else hope_regained(character, known.hope_from_nothing)
    return Gains(
        min(down, _strength(character)) if character.wounded else down,
        min(hope, character.max_points),
        _fatigue_shed(character),
    )


def _awaits_morning(character: TorCharacter) -> bool:
    """For those who do not, no day is counted, so their next rest starts afresh."""
    waiting = character.state.short_rest_wait and not restless(character)
    return character.poisoned or bool(waiting) or any(night_gains(character))


def is_morning(character: TorCharacter) -> bool:
    return character.state.rested == night_length(character.rules)


def _until_morning(character: TorCharacter) -> int:
    return (night_length(character.rules) - character.state.rested) % DAY or DAY


def _until_short_rest(character: TorCharacter) -> int:
    state = character.state
    return max(short_length(character.rules) - state.breather, state.short_rest_wait)


def _take(table: TorTable, character: TorCharacter, gains: Gains, rest: str) -> None:
    if not any(gains):
        return
    was_out, was_weary = not character.endurance, character.weary
    healing.restore(character, gains.endurance)
    character.lose_points(-gains.points)
    character.state.fatigue -= gains.fatigue
    regained = "both" if gains.endurance and gains.points else "points" * bool(gains.points)
    table.log(
        "rested",
        character,
        rest=rest,
        woke=was_out and bool(gains.endurance),
        regained=regained or "endurance" * bool(gains.endurance),
        endurance=gains.endurance,
        points=gains.points,
        pool=character.pool_name,
        fatigue=gains.fatigue,
        refreshed=was_weary and not character.weary,
    )


class TorDowntime(Downtime[TorCharacter]):
    activities = (RESTING, SAFE, NO_REST)

    def clocks(self, character: TorCharacter) -> Iterable[SlowClock]:
        yield from mending.clocks(character)
        morning, short = _until_morning(character), _until_short_rest(character)
        if character.poisoned:
            yield SlowClock(morning, "gets the day’s Healing roll for poison", "info")
        if any(gains := short_gains(character)) and short < morning:
            yield SlowClock(
                max(1, short), f"{gains.words(character)} from a short rest", routine=True
            )
        if any(night_gains(character)):
            # With no figures, since a short rest or a mended Wound may come first.
            yield SlowClock(morning, "has had a prolonged rest", routine=True)

    def hindrance(self, character: TorCharacter) -> str:
        tired, hurt = character.state.fatigue, character.endurance < character.max_endurance
        if (why := restless(character)) and (tired or hurt):
            return f"Nothing returns to {{}}: {why}."
        if tired and character.state.activity != SAFE.id and not _fatigue_shed(character):
            return f"Fatigue stays for {{}}: it goes only with “{SAFE.label}”."
        return "Only Strength returns each night to {}: Wounded." * bool(
            hurt and character.wounded and character.is_hero
        )

    def stops(self, character: TorCharacter, elapsed: int) -> Iterable[int]:
        yield from super().stops(character, elapsed)
        if _awaits_morning(character):
            yield _until_morning(character)

    def begin(self, character: TorCharacter, seconds: int) -> None:
        state = character.state
        state.rested = (state.rested + seconds) % DAY if _awaits_morning(character) else 0
        state.breather = state.breather + seconds if any(short_gains(character)) else 0
        state.short_rest_wait = max(0, state.short_rest_wait - seconds)
        mending.count(character, seconds)

    def spend(self, table: TorTable, character: TorCharacter, seconds: int, elapsed: int) -> None:
        state = character.state
        if is_morning(character):
            self._morning(table, character)
        elif not _until_short_rest(character):
            _take(table, character, short_gains(character), "short")
            state.breather, state.short_rest_wait = 0, DAY
        mending.settle(table, character)
        # If a trait has just run out, the hour until waking starts now and not when time stops.
        if character.is_hero and not character.wounded:
            wounds.follow_maximum(table, character, was_up=True)

    def _morning(self, table: TorTable, character: TorCharacter) -> None:
        character.state.breather = character.state.short_rest_wait = 0
        if not character.poisoned:
            _take(table, character, night_gains(character), "night")
            return
        table.log("no_rest_poisoned", character)
        healing.morning_cure(table, character)
        if (dose := character.effect(POISON)) and dose.clock.seconds is None:
            hazards.endure_poison(table, character, dose)


DOWNTIME = TorDowntime()
