"""Parrying and dodging."""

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
_STOWED = "is not in hand"


# A defence, its chance of stopping the blow, and what forbids it.
Remedy = tuple[Defence, int, str]


def _ways_to_meet(
    defender: BrpCharacter, attacker: BrpCharacter, weapon: Weapon, level: Level, gather: Gather
) -> list[Remedy]:
    def cannot(ability: Bar) -> str:
        why = defender.barred(ability)
        return why and f"{defender.name} cannot {ability} ({why})"

    helpless = cannot("defend")
    ways: list[Remedy] = []
    guards = [(guard, not defender.holds(guard)) for guard in defender.guards]
    guards.sort(key=lambda pair: (pair[1], pair[0].state != "ready", pair[0].kind != "shield"))
    no_parry = helpless or cannot("parry")
    for guard, stowed in guards:
        forbidden = no_parry or defender.unusable(guard)
        if weapon.ranged and guard.kind != "shield":
            forbidden = forbidden or "only a shield can parry a missile"
        if stowed and not forbidden:
            forbidden = f"the {guard.name.lower()} {_STOWED}"
        chance = defender.parry_chance(guard, attacker, weapon, gather=gather).value
        ways.append((guard, chance, forbidden))
    chance = defender.dodge_chance(attacker, weapon, gather=gather).value
    too_fast = "a shot is too fast to dodge" if weapon.kind == "missile" else ""
    forbidden = helpless or cannot("dodge") or too_fast
    ways.append(("dodge", chance // 10 if level is CRITICAL else chance, forbidden))
    return ways


def _likeliest(ways: list[Remedy]) -> Defence:
    best: Defence = "none"
    most = 0
    for defence, chance, forbidden in ways:
        if chance > most and not forbidden:
            best, most = defence, chance
    return best


def defences(
    defender: BrpCharacter, attacker: BrpCharacter, weapon: Weapon, level: Level, gather: Gather
) -> Choice[Defence]:
    """The ways to meet a blow. The default is the one likeliest to stop it."""
    ways = _ways_to_meet(defender, attacker, weapon, level, gather)
    critical = level is CRITICAL
    options: list[Option[Defence]] = []
    for way, chance, forbidden in ways:
        if isinstance(way, Weapon):
            detail = f"{minus(chance)}%" + ", and it is destroyed" * critical
            label = f"Parry with {way.name.lower()}"
            options.append(
                Option(way, f"parry {way.name}", label, detail=detail, forbidden=forbidden)
            )
        else:
            detail = (
                f"{max(0, chance)}%: only a critical will do" if critical else f"{minus(chance)}%"
            )
            options.append(Option(way, "dodge", "Dodge", detail=detail, forbidden=forbidden))
    options.append(Option("none", "none", "Take the blow", detail="No defence"))
    best = _likeliest(ways)
    quality = {CRITICAL: "a critical", SPECIAL: "a special"}.get(level, "a")
    made = [
        plural(count, noun).replace("parrys", "parries")
        for count, noun in ((defender.fight.parries, "parry"), (defender.fight.dodges, "dodge"))
        if count
    ]
    stowed = [
        o.value.name.lower()
        for o in options
        if o.forbidden.endswith(_STOWED) and not isinstance(o.value, str)
    ]
    notes = [f"{' and '.join(made)} made this round"] * bool(made)
    notes += [f"Not in hand: {', '.join(stowed)} (= overrules that)"] * bool(stowed)
    return Choice(
        f"How does {defender.name} meet {quality} hit?",
        tuple(options),
        f"parry {best.name}" if isinstance(best, Weapon) else best,
        ". ".join(notes),
        leads_to_roll=True,
    )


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
