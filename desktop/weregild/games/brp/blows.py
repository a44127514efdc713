"""A blow that has got through: its damage, and a special's knockback."""

from weregild.core.dice import parse_dice
from weregild.core.numbers import Number, plural
from weregild.core.questions import Total
from weregild.games.brp.checks import Check, Level
from weregild.games.brp.fighter import PRONE, BrpFighter, BrpTable
from weregild.games.brp.records import Weapon
from weregild.games.brp.wounds import Harm, Severity, armour_note, hurt


def land(
    table: BrpTable, attacker: BrpFighter, victim: BrpFighter, weapon: Weapon, level: Level
) -> Severity:
    critical = level is Level.CRITICAL
    damage = (_critical_damage if critical else _damage)(table, attacker, victim, weapon)
    cause = f"{attacker.name}’s {weapon.name.lower()}"
    severity = hurt(table, victim, Harm(damage, cause, critical, secret=attacker.place.hidden))
    if level is Level.SPECIAL and table.follows_up and not victim.condition.dead:
        _knock_back(table, attacker, victim)
    return severity


def _damage(table: BrpTable, attacker: BrpFighter, victim: BrpFighter, weapon: Weapon) -> Number:
    dice = attacker.damage_dice(weapon)
    if dice.fixed:
        return Number.of(dice.lowest, "")
    roll = Total("damage", dice, lambda total: armour_note(victim, total))
    return Number.of(table.roll(attacker, "damage", roll).outcome, "")


def _critical_damage(
    table: BrpTable, attacker: BrpFighter, victim: BrpFighter, weapon: Weapon
) -> Number:
    """Only the weapon's dice are doubled, so they are asked for apart from the bonus."""
    dice, bonus = parse_dice(weapon.damage), attacker.damage_bonus(weapon)
    rolled = dice.lowest
    if not dice.fixed:
        note = f"The weapon alone, to be doubled. {armour_note(victim, None, critical=True)}"
        rolled = table.roll(attacker, "damage", Total("damage", dice, lambda _: note)).outcome
    damage = Number.of(rolled, "").times(2, "critical")
    if bonus.highest < 0:
        return damage.plus(-table.total(attacker, "damage penalty", bonus.negated()), "penalty")
    return damage.plus(table.total(attacker, "damage bonus", bonus), "bonus")


def _knock_back(table: BrpTable, attacker: BrpFighter, victim: BrpFighter) -> None:
    dice = parse_dice(attacker.rules.constants.knockback_yards)
    yards = plural(table.total(attacker, "yards of knockback", dice), "yard")
    table.say("{} is knocked back {}, if there is room.", victim, yards)
    if victim.prone:
        return
    if victim.barred("defend"):
        victim.suffer(PRONE)
        table.say("{} falls.", victim)
        return
    check = Check("in Acrobatics to stay up", victim.skill_chance("Acrobatics"), ("up", "down"))
    rolled = table.roll(victim, "Acrobatics", check)
    if not rolled.outcome.succeeds:
        victim.suffer(PRONE)
    table.say("{} {}[ ({})].", victim, "falls" if victim.prone else "stays up", rolled)


def destroy(table: BrpTable, owner: BrpFighter, weapon: Weapon) -> None:
    name = weapon.name.lower()
    if weapon.kind in ("melee", "shield"):
        owner.alter(weapon, state="broken")
        table.say("{}’s {} is destroyed.", owner, name)
    else:
        table.say("A blade would have broken; the GM rules on {}’s {}.", owner, name)
