"""The one way to hurt someone: a wound of a type and severity in an area, and its effects."""

from collections.abc import Callable
from typing import NamedTuple

from weregild.core.asking.questions import Choice, Option, Total
from weregild.core.dice import parse_dice
from weregild.core.memo import altered, remembered
from weregild.core.numbers import Number
from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.core.text import DAY
from weregild.games.fall.rules.character import FALLEN, STUNNED, FallCharacter, FallTable
from weregild.games.fall.rules.combat.order import reschedule
from weregild.games.fall.rules.feats import attempt, plain_feat, spend_wyrd
from weregild.games.fall.rules.gear import guards
from weregild.games.fall.rules.harm.results import (
    BLEEDING,
    DEATHS,
    LOST_FOOT,
    LOST_HAND,
    SERIOUS_BLEEDING,
    SLOW_DEATH,
    kind_of,
    results_of,
)
from weregild.games.fall.rules.records import SEVERITIES, DamageType, FallSheet, Severity, Wound


class _Helpless(NamedTuple):
    kind: str
    label: str
    # Of the roll for its length.
    purpose: str


_IN_SHOCK = _Helpless("in shock", "In shock", "minutes in shock")
_UNCONSCIOUS = _Helpless("unconscious", "Unconscious", "minutes unconscious")


def belongs_to(effect: Effect, mark: Wound) -> bool:
    return effect.kind.endswith(f"#{mark.number}")


def result_of(effect: Effect) -> str:
    return effect.kind.partition("#")[0]


def bleeding_wounds(victim: FallCharacter, area: str) -> int:
    wounds = (mark for mark in victim.state.wounds if mark.area == area)
    return sum(
        SERIOUS_BLEEDING in mark.results or victim.effect(kind_of(BLEEDING, mark)) is not None
        for mark in wounds
    )


def wound(
    table: FallTable,
    victim: FallCharacter,
    area: str,
    damage_type: DamageType,
    severity: Severity,
    cause: str = "",
    *,
    secret: bool = False,
) -> None:
    earlier = victim.state.wounds
    number = max((mark.number for mark in earlier), default=0) + 1
    with table.wounding(victim):
        row = _damage_row(table, victim, area)

        def take(how_bad: Severity) -> Wound:
            results = results_of(victim.rules, row, damage_type, how_bad)
            mark = Wound(number, area, how_bad, damage_type, results, cause, table.round, secret)
            victim.state.wounds = (*earlier, mark)
            return mark

        mark = take(_lessen(table, victim, take(severity), row))
        table.log("wound", victim, severity=mark.severity, area=area, results=mark.results)
        _ruin_armour(table, victim, mark)
        for result in mark.results:
            if not victim.state.dead and (table.rolls_aftermath or result in DEATHS):
                _EFFECTS.get(result, _record)(table, victim, mark, result)


def heal(table: FallTable, patient: FallCharacter, mark: Wound) -> None:
    state = patient.state
    state.wounds = tuple(other for other in state.wounds if other is not mark)
    state.effects = tuple(effect for effect in state.effects if not belongs_to(effect, mark))
    if set(mark.results) & set(DEATHS):
        patient.revive()
    table.log("wound_healed", patient, severity=mark.severity, area=mark.area)


def _damage_row(table: FallTable, victim: FallCharacter, area: str) -> str:
    nearest = victim.rules.part(area).row
    if victim.sheet.body == "human":
        return nearest
    options = tuple(Option(row, row, row.capitalize()) for row in victim.rules.damage_rows)
    title = f"Which human area is most like the {area}?"
    return table.choose(victim, "damage row", Choice(title, options, nearest))


def _lessen(table: FallTable, victim: FallCharacter, mark: Wound, row: str) -> Severity:
    constants, wyrd = victim.rules.constants, victim.sheet.wyrd
    prices = (constants.wyrd_from_serious, constants.wyrd_from_mortal)
    worst = SEVERITIES.index(mark.severity)
    options = []
    for index in range(worst, -1, -1):
        severity, cost = SEVERITIES[index], sum(prices[index:worst])
        label = f"{severity.capitalize()}, for {cost} Wyrd" if cost else "Take it"
        results = ", ".join(results_of(victim.rules, row, mark.damage_type, severity))
        short = f"{victim.name} has only {wyrd} Wyrd" * (cost > wyrd)
        detail = results.capitalize()
        options.append(Option((severity, cost), severity, label, detail=detail, forbidden=short))
    title = f"Does {victim.name} spend Wyrd on this {mark.severity} wound?"
    choice = Choice(title, tuple(options), mark.severity, f"{wyrd} Wyrd in hand")
    severity, cost = table.choose(victim, "Wyrd", choice)
    if cost:
        spend_wyrd(table, victim, cost)
    return severity


def ruins(victim: FallCharacter, area: str, damage_type: DamageType) -> list[int]:
    """The places, in the sheet's list, of the layers that such a wound would ruin."""
    return [
        index
        for index, piece in enumerate(victim.sheet.armour)
        if guards(piece, area) and not (damage_type == "crush" and piece.flexible)
    ]


def _ruin_armour(table: FallTable, victim: FallCharacter, mark: Wound) -> None:
    for index in ruins(victim, mark.area, mark.damage_type):
        victim.rewrite(_with_ruin(victim.sheet, index, mark.area))
        table.log("armour_ruined", victim, piece=victim.sheet.armour[index].name)


@remembered
def _with_ruin(sheet: FallSheet, index: int, hit: str) -> FallSheet:
    """The same sheet each time, so that a forecast works out its figures only once."""
    armour = list(sheet.armour)
    piece = armour[index]
    ruined = tuple(area for area in piece.covers if area in (*piece.ruined, hit))
    armour[index] = piece.model_copy(update={"ruined": ruined})
    return sheet.model_copy(update={"armour": tuple(armour)})


def lasting(mark: Wound, result: str) -> Effect:
    """An effect with no known rule: no penalty, and no end until the GM sets one."""
    return Effect(
        f"{result.capitalize()} ({mark.area})",
        kind_of(result, mark),
        outlasts_fight=True,
        quiet=result in ("bruising", BLEEDING),
        tone="harm",
    )


def grave(effect: Effect) -> bool:
    return result_of(effect) in (SLOW_DEATH, SERIOUS_BLEEDING)


def of_a_wound(effect: Effect) -> bool:
    """Whether its length is the GM's to set."""
    return result_of(effect) != effect.kind


def timed(effect: Effect, seconds: int | None) -> Effect:
    due = f"{'runs out of time' if grave(effect) else 'recovers'}: {effect.label.lower()}"
    return altered(
        effect, clock=altered(effect.clock, seconds=seconds, due=due * (seconds is not None))
    )


def _record(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    victim.suffer(lasting(mark, result))


def _bleed(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    constants = victim.rules.constants
    rating = constants.wound_rating * (bleeding_wounds(victim, mark.area) + 1)
    victim.suffer(timed(lasting(mark, result), constants.days_bleeding * DAY))
    if rating == constants.wound_rating:
        return
    meaning = f"{rating} or less turns it to serious bleeding"
    rolled = table.roll(
        victim, "Wound Rating", Total("Wound Rating", parse_dice("1D100"), lambda _: meaning)
    )
    if rolled.outcome <= rating:
        victim.suffer(lasting(mark, SERIOUS_BLEEDING))
        table.log("bleeds_badly", victim, roll=rolled, rating=rating)


def run_out(table: FallTable, victim: FallCharacter, effect: Effect) -> None:
    """A minor wound that only bled has healed once its bleeding has run its course."""
    table.log("runs_out", victim, due=effect.clock.due)
    state = victim.state
    for mark in state.wounds:
        bled = result_of(effect) == BLEEDING and belongs_to(effect, mark)
        if bled and not any(belongs_to(other, mark) for other in state.effects):
            state.wounds = tuple(other for other in state.wounds if other is not mark)


def stun_rounds(victim: FallCharacter) -> int:
    return max(0, victim.rules.shocks.stun_rounds - victim.sheet.mettle)


def _stun(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    if rounds := stun_rounds(victim):
        due = "can hold the initiative again"
        victim.suffer(Effect("Stunned", STUNNED, clock=Clock(rounds + 1, due)))
        table.log("stunned", victim, rounds=rounds)
        reschedule(table, victim, victim.weapons)


def shock_level(victim: FallCharacter) -> Number:
    return Number.of(victim.rules.shocks.shock_level, "").plus(-victim.sheet.mettle, "Mettle")


def _shock(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    rolled = attempt(
        table, victim, "shock", plain_feat(victim, "resists shock", shock_level(victim))
    )
    withstood = rolled.outcome == "success"
    table.log("shock", victim, withstood=withstood, roll=rolled)
    if not withstood:
        _lay_low(table, victim, _IN_SHOCK)


def _knock_out(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    _lay_low(table, victim, _UNCONSCIOUS)


def _lay_low(table: FallTable, victim: FallCharacter, how: _Helpless) -> None:
    minutes = table.total(victim, how.purpose, parse_dice(victim.rules.shocks.minutes))
    earlier = victim.effect(how.kind)
    seconds = max(minutes * 60, (earlier.clock.seconds or 0) if earlier else 0, 1)
    clock = Clock(seconds, "comes round")
    victim.suffer(
        Effect(how.label, how.kind, bars=HELPLESS, clock=clock, outlasts_fight=True, tone="harm")
    )
    table.log("laid_low", victim, shock=how is _IN_SHOCK, minutes=minutes)


def _stumble(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    victim.suffer(Effect("Fallen", FALLEN))


def _fumble(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    for weapon in victim.in_hands:
        if victim.hand_at(mark.area) in victim.hands_for(weapon):
            victim.set_state(weapon, "dropped")
            table.log("fumbles", victim, weapon=weapon.name)


def _sever(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    (_fumble if result in LOST_HAND else _stumble)(table, victim, mark, result)
    _record(table, victim, mark, result)


def _die(table: FallTable, victim: FallCharacter, mark: Wound, result: str) -> None:
    victim.die()
    table.log("killed", victim)


_EFFECTS: dict[str, Callable[[FallTable, FallCharacter, Wound, str], None]] = {
    BLEEDING: _bleed,
    "stun": _stun,
    "shock": _shock,
    "unconscious": _knock_out,
    "stumble": _stumble,
    "fumble": _fumble,
    **dict.fromkeys((*LOST_HAND, *LOST_FOOT), _sever),
    **dict.fromkeys(DEATHS, _die),
}
