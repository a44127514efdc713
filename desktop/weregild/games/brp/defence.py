"""Parrying and dodging."""

from typing import Literal

from weregild.core.effects import Effect, Modifier
from weregild.core.numbers import Number, minus, plural
from weregild.core.questions import Choice, Option
from weregild.games.brp import experience
from weregild.games.brp.blows import destroy
from weregild.games.brp.blunders import blunder
from weregild.games.brp.checks import Check, Level
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.records import Weapon
from weregild.games.brp.settings import free_modifier

Defence = Weapon | Literal["dodge", "none"]
_SPARE_KEYS = "QWERUIOAFGHJKLZXCVBM"


def defences(
    defender: BrpFighter, attacker: BrpFighter, weapon: Weapon, level: Level
) -> Choice[Defence]:
    """The ways to meet a blow. The default is the one likeliest to stop it."""
    helpless = defender.barred("defend")
    helpless = helpless and f"{defender.name} cannot defend ({helpless})"
    ranked: list[tuple[int, Option[Defence]]] = []
    in_hand = defender.in_hand
    guards = [guard for guard in defender.sheet.weapons if guard.parry is not None]
    guards.sort(key=lambda g: (g.state != "ready", g.kind != "shield", g is not in_hand))
    keys = {"shield": iter("S"), "other": iter("P")}
    spare = iter(_SPARE_KEYS)
    for guard in guards:
        shield = guard.kind == "shield"
        forbidden = helpless or defender.unusable(guard)
        if weapon.ranged and not shield:
            forbidden = forbidden or "only a shield can parry a missile"
        chance = defender.parry_chance(guard, attacker).value
        detail = f"{minus(chance)}%" + (", and it is destroyed" if level is Level.CRITICAL else "")
        key = next(keys["shield" if shield else "other"], "") or next(spare, "")
        label = f"Parry with {guard.name.lower()}"
        ranked.append((chance, Option(guard, f"parry {guard.name}", label, key, detail, forbidden)))

    chance = defender.dodge_chance().value
    detail = f"{minus(chance)}%"
    if level is Level.CRITICAL:
        chance //= 10
        detail = f"{max(0, chance)}%: only a critical will do"
    too_fast = "a shot is too fast to dodge" if weapon.kind == "missile" else ""
    rooted = defender.barred("dodge")
    forbidden = helpless or (rooted and f"{defender.name} cannot dodge ({rooted})") or too_fast
    ranked.append((chance, Option("dodge", "dodge", "Dodge", "D", detail, forbidden)))

    useful = [pair for pair in ranked if pair[0] > 0 and not pair[1].forbidden]
    best = max(useful, key=lambda pair: pair[0])[1].id if useful else "none"
    take: Option[Defence] = Option("none", "none", "Take the blow", "T", "No defence")
    quality = {Level.CRITICAL: "a critical", Level.SPECIAL: "a special"}.get(level, "a")
    made = [
        plural(count, noun).replace("parrys", "parries")
        for count, noun in ((defender.place.parries, "parry"), (defender.place.dodges, "dodge"))
        if count
    ]
    return Choice(
        f"How does {defender.name} meet {quality} hit?",
        (*(option for _, option in ranked), take),
        best,
        f"{' and '.join(made)} made this round" if made else "",
        leads_to_roll=True,
    )


def defend(
    table: BrpTable,
    defender: BrpFighter,
    defence: Defence,
    attacker: BrpFighter,
    weapon: Weapon,
    level: Level,
) -> Level:
    """Returns the level at which the blow lands, which is a failure if it was stopped."""
    if isinstance(defence, Weapon):
        return _parry(table, defender, defence, attacker, weapon, level)
    if defence == "none":
        return level
    check = _check(table, defender, "dodge", defender.dodge_chance())
    rolled = table.roll(defender, "dodge", check)
    experience.note(defender, "skill", "Dodge", check.chance, rolled.outcome)
    defender.place.dodges += 1
    defender.spend("defence")
    needed = Level.CRITICAL if level is Level.CRITICAL else Level.NORMAL
    if rolled.outcome >= needed:
        table.say("{} dodges[ ({})].", defender, rolled)
        return Level.FAILURE
    how = "dodges too slowly for a critical" if rolled.outcome.succeeds else "fails to dodge"
    if rolled.outcome <= Level.MISHAP:
        how += f" (a {rolled.outcome.name.lower()}, for which dodging has no table)"
    table.say("{} {}[ ({})].", defender, how, rolled)
    return level


def _check(table: BrpTable, defender: BrpFighter, verb: str, chance: Number) -> Check:
    chance = chance.plus(free_modifier(table, "defence modifier"), "modifier")
    return defender.check(
        f"to {verb}", chance, ("parried" if verb == "parry" else "dodged", "failed")
    )


def _parry(
    table: BrpTable,
    defender: BrpFighter,
    guard: Weapon,
    attacker: BrpFighter,
    weapon: Weapon,
    level: Level,
) -> Level:
    check = _check(table, defender, "parry", defender.parry_chance(guard, attacker))
    rolled = table.roll(defender, "parry", check)
    table.close_toggles()
    parry = rolled.outcome
    experience.note(defender, "parry", guard.name, check.chance, parry)
    defender.place.parries += 1
    defender.spend("defence")
    verb = "parries" if parry.succeeds else "fails to parry"
    quality = "" if parry in (Level.NORMAL, Level.FAILURE) else f": {check.word(parry)}"
    table.say("{} {} with {}[ ({})]{}.", defender, verb, guard.name.lower(), rolled, quality)
    if not parry.succeeds:
        return max(level, blunder(table, defender, guard, parry, parrying=True))
    if level is Level.CRITICAL:
        destroy(table, defender, guard)
    if parry is Level.CRITICAL:
        destroy(table, attacker, weapon)
    elif parry is Level.SPECIAL:
        jolt = Modifier("initiative", defender.rules.constants.jarred_initiative)
        attacker.suffer(Effect("Jarred", "jarred", (jolt,), once=True))
        table.say("{} is jarred.", attacker)
    return Level.FAILURE
