"""Parrying and dodging."""

from functools import lru_cache
from typing import Literal

from weregild.core.asking.questions import Choice, Option
from weregild.core.numbers import Number, minus, plural
from weregild.core.state.effects import Effect
from weregild.core.state.trait import Bar
from weregild.games.brp.rules.character import DODGE, BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import CRITICAL, FAILURE, NORMAL, SPECIAL, Check, Level
from weregild.games.brp.rules.combat.blows import destroy
from weregild.games.brp.rules.combat.blunders import blunder
from weregild.games.brp.rules.combat.toggles import free_modifier
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.occasions import Gather, in_play
from weregild.games.brp.rules.records import Weapon
from weregild.games.brp.rules.words import SCOPES

Defence = Weapon | Literal["dodge", "none"]
_NO_DEFENCE = Option[Defence]("none", "none", "Take the blow", detail="No defence")
_QUALITIES = {CRITICAL: "a critical", SPECIAL: "a special"}


def defences(
    defender: BrpCharacter, attacker: BrpCharacter, weapon: Weapon, level: Level, gather: Gather
) -> Choice[Defence]:
    """The ways to meet a blow. The default is the one likeliest to stop it."""
    critical, helpless = level is CRITICAL, _cannot(defender, "defend")
    no_parry = helpless or _cannot(defender, "parry")
    options: list[Option[Defence]] = []
    best, most, out_of_hand = _NO_DEFENCE.id, 0, []
    for guard, stowed in defender.kit.grip(defender.fight).guards:
        name, forbidden = guard.name.lower(), no_parry or defender.unusable(guard)
        if weapon.ranged and guard.kind != "shield":
            forbidden = forbidden or "only a shield can parry a missile"
        if stowed and not forbidden:
            forbidden = f"the {name} is not in hand"
            out_of_hand.append(name)
        chance = defender.parry_chance(guard, attacker, weapon, gather=gather).value
        key, detail = f"parry {guard.name}", _percent(chance) + ", and it is destroyed" * critical
        options.append(Option(guard, key, f"Parry with {name}", detail, forbidden))
        if chance > most and not forbidden:
            best, most = key, chance
    chance = defender.dodge_chance(attacker, weapon, gather=gather).value // (10 if critical else 1)
    detail = f"{max(0, chance)}%: only a critical will do" if critical else _percent(chance)
    too_fast = "a shot is too fast to dodge" if weapon.kind == "missile" else ""
    forbidden = helpless or _cannot(defender, "dodge") or too_fast
    return Choice(
        f"How does {defender.name} meet {_QUALITIES.get(level, 'a')} hit?",
        (*options, Option("dodge", "dodge", "Dodge", detail, forbidden), _NO_DEFENCE),
        "dodge" if chance > most and not forbidden else best,
        _notes(defender.fight.parries, defender.fight.dodges, *out_of_hand),
        leads_to_roll=True,
    )


def _cannot(defender: BrpCharacter, ability: Bar) -> str:
    why = defender.barred(ability)
    return why and f"{defender.name} cannot {ability} ({why})"


@lru_cache
def _percent(chance: int) -> str:
    return f"{minus(chance)}%"


@lru_cache
def _notes(parries: int, dodges: int, *stowed: str) -> str:
    made = [
        plural(count, noun).replace("parrys", "parries")
        for count, noun in ((parries, "parry"), (dodges, "dodge"))
        if count
    ]
    notes = [f"{' and '.join(made)} made this round"] * bool(made)
    notes += [f"Not in hand: {', '.join(stowed)} (= overrules that)"] * bool(stowed)
    return ". ".join(notes)


def defend(
    table: BrpTable,
    defender: BrpCharacter,
    defence: Defence,
    attacker: BrpCharacter,
    weapon: Weapon,
    level: Level,
    which: str,
) -> Level:
    """Returns the level at which the blow lands, which is a failure if it was stopped."""
    if not isinstance(defence, str):
        return _parry(table, defender, defence, attacker, weapon, level, which)
    if defence == "none":
        return level
    chance = defender.dodge_chance(attacker, weapon, gather=in_play(table, which))
    check = _check(table, defender, "dodge", chance)
    rolled = table.roll(defender, "dodge", check)
    experience.note(defender, "skill", DODGE, rolled.outcome)
    defender.fight.dodges += 1
    dodged = rolled.outcome >= (CRITICAL if level is CRITICAL else NORMAL)
    table.log("dodges" if dodged else "fails_to_dodge", defender, level=rolled.outcome, roll=rolled)
    return FAILURE if dodged else level


def _check(table: BrpTable, defender: BrpCharacter, verb: str, chance: Number) -> Check:
    chance = chance.plus(free_modifier(table, "defence modifier"), "modifier")
    words = ("parried", "failed") if verb == "parry" else ("dodged", "failed")
    return defender.check(f"to {verb}", chance, words)


def _parry(
    table: BrpTable,
    defender: BrpCharacter,
    guard: Weapon,
    attacker: BrpCharacter,
    weapon: Weapon,
    level: Level,
    which: str,
) -> Level:
    if guard.state == "ready" and not defender.holds(guard):
        defender.take_up(guard)
    chance = defender.parry_chance(guard, attacker, weapon, gather=in_play(table, which))
    check = _check(table, defender, "parry", chance)
    rolled = table.roll(defender, "parry", check)
    table.close_toggles()
    parry = rolled.outcome
    experience.note(defender, "parry", guard.name, parry)
    defender.fight.parries += 1
    table.log("parry", defender, weapon=guard.name, level=parry, roll=rolled)
    if not parry.succeeds:
        return max(level, blunder(table, defender, guard, parry, parrying=True))
    if level is CRITICAL:
        destroy(table, defender, guard)
    if parry is CRITICAL:
        destroy(table, attacker, weapon)
    elif parry is SPECIAL and not weapon.ranged:
        jolt = SCOPES["initiative"].change(defender.rules.constants.jarred_initiative)
        attacker.suffer(Effect("Jarred", "jarred", changes=(jolt,), once=True))
        table.log("jarred", attacker)
    return FAILURE
