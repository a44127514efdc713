"""A blow that has got through: its damage, and a special's knockback."""

from collections.abc import Callable
from functools import partial

from weregild.core.asking.questions import Total
from weregild.core.dice import parse_dice
from weregild.core.numbers import Number
from weregild.core.traits.changes import changes_in_play
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import CRITICAL, SPECIAL, Level
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm.damage import Harm, bearing_on, foretell
from weregild.games.brp.rules.harm.falls import unseat
from weregild.games.brp.rules.harm.wounds import Severity, hurt
from weregild.games.brp.rules.magic.oddities import Edge, under
from weregild.games.brp.rules.occasions import as_set, blow_with, changed, in_play, terms
from weregild.games.brp.rules.records import Area, Weapon


def weapon_harm(attacker: BrpCharacter, weapon: Weapon, level: Level, which: str) -> Harm:
    """Before its damage is rolled."""
    return Harm(
        Number.of(0, ""),
        f"{attacker.name}’s {weapon.name.lower()}",
        level is CRITICAL,
        secret=attacker.fight.hidden,
        by=attacker,
        words=blow_with(weapon),
        gear=attacker.traits_of(weapon),
        which=which,
    )


def land(
    table: BrpTable,
    attacker: BrpCharacter,
    victim: BrpCharacter,
    weapon: Weapon,
    level: Level,
    area: Area = "",
    which: str = "",
) -> Severity:
    blow = weapon_harm(attacker, weapon, level, which)
    bearing = bearing_on(victim, blow, as_set(table, which))
    raised = any(changes.total > 0 for changes in bearing.damage)
    note = partial(foretell, victim, blow, bearing)
    damage = _roll_damage(table, attacker, weapon, level, note, raised=raised)
    severity = hurt(table, victim, blow._replace(damage=damage, area=area))
    if level is SPECIAL and table.rolls_aftermath and not victim.state.dead:
        _knock_back(table, attacker, victim)
    return severity


def damage_to_thing(table: BrpTable, attacker: BrpCharacter, weapon: Weapon, level: Level) -> int:
    changes = changes_in_play(table, attacker.striking(None, weapon), "damage")
    damage = _roll_damage(
        table, attacker, weapon, level, lambda _: terms(changes), raised=changes.total > 0
    )
    return max(0, changed(damage, changes).value)


def _roll_damage(
    table: BrpTable,
    attacker: BrpCharacter,
    weapon: Weapon,
    level: Level,
    then: Callable[[int | None], str],
    *,
    raised: bool,
) -> Number:
    """`then` tells what will become of a total, and `raised` whether a trait will add to it."""
    critical, clumsy = level is CRITICAL, attacker.too_clumsy_for(weapon)
    alone = critical and attacker.rules.switches.critical_doubles == "the weapon"
    dice, bonus = parse_dice(weapon.damage), attacker.damage_bonus(weapon)
    # A total is never called as less than nothing, which matters only if it is then added to.
    apart = alone or (raised and bonus.highest < 0 and (dice + bonus).lowest < 0)
    dice = dice if apart else dice + bonus

    def note(total: int | None) -> str:
        changes = ["the weapon alone"] * apart + ["to be doubled"] * critical
        changes += ["to be halved for lack of DEX"] * clumsy
        said = ", ".join(changes)
        return ". ".join(filter(None, (said[:1].upper() + said[1:], then(None if said else total))))

    rolled = dice.lowest
    if not dice.fixed:
        rolled = table.roll(attacker, "damage", Total("damage", dice, note)).outcome
    damage = _edged(attacker, rolled, dice.highest)
    damage = damage.times(2, "critical") if alone else damage
    if apart and bonus.highest < 0:
        damage = damage.plus(-table.total(attacker, "damage penalty", bonus.negated()), "penalty")
    elif apart:
        damage = damage.plus(table.total(attacker, "damage bonus", bonus), "bonus")
    if critical and not alone:
        damage = damage.times(2, "critical")
    return damage.halved("for lack of DEX") if clumsy else damage


def _edged(attacker: BrpCharacter, rolled: int, most: int) -> Number:
    damage = Number.of(rolled, "")
    if not attacker.state.effects:
        return damage
    strongest = {edge.sign: spell for spell, edge in reversed(list(under(attacker, Edge)))}
    for sign, spell in strongest.items():
        edged = max(min(1, rolled), min(damage.value + sign * spell.level, max(most, rolled)))
        damage = damage.plus(edged - damage.value, spell.label)
    return damage


def _knock_back(table: BrpTable, attacker: BrpCharacter, victim: BrpCharacter) -> None:
    dice = parse_dice(attacker.rules.constants.knockback_yards)
    yards = table.total(attacker, "yards of knockback", dice)
    table.log("knocked_back", victim, yards=yards)
    unseat(table, victim, hurt)
    if victim.prone or victim.state.dead:
        return
    if victim.barred("defend"):
        victim.suffer(PRONE)
        table.log("keeps_footing", victim, up=False)
        return
    check = victim.check(
        "in Acrobatics to stay up",
        victim.skill_chance("Acrobatics", gather=in_play(table)),
        ("up", "down"),
    )
    rolled = table.roll(victim, "Acrobatics", check)
    experience.note(victim, "skill", "Acrobatics", rolled.outcome)
    if not rolled.outcome.succeeds:
        victim.suffer(PRONE)
    table.log("keeps_footing", victim, up=not victim.prone, roll=rolled)


def destroy(table: BrpTable, owner: BrpCharacter, weapon: Weapon) -> None:
    if weapon.kind in ("melee", "shield"):
        owner.alter(weapon, state="broken")
        table.log("weapon_destroyed", owner, weapon=weapon.name)
    else:
        table.log("weapon_spared", owner, weapon=weapon.name)
