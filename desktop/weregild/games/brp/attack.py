"""An attack, from choosing the target to the last of its consequences."""

from collections.abc import Callable

from weregild.core import turns
from weregild.core.effects import Effect
from weregild.core.errors import Refusal
from weregild.core.questions import Choice, Option
from weregild.core.text import Span
from weregild.games.brp import settings
from weregild.games.brp.blows import land
from weregild.games.brp.blunders import blunder
from weregild.games.brp.checks import Check, Level
from weregild.games.brp.defence import Defence, defences, defend
from weregild.games.brp.fighter import ROUND, BrpFighter, BrpTable, reloading
from weregild.games.brp.records import Weapon
from weregild.games.brp.wounds import Severity


def insist_on_attacking(table: BrpTable, attacker: BrpFighter) -> None:
    if barred := attacker.barred("attack") or attacker.barred("act"):
        table.insist(f"{attacker.name} cannot attack ({barred})")


def attack(table: BrpTable, attacker: BrpFighter) -> None:
    insist_on_attacking(table, attacker)
    weapon = settings.pick_weapon(table, attacker)
    settings.set_ground(table, attacker, None)
    modifier = settings.free_modifier(table)
    target = table.choose(None, "target", _targets(table, attacker, weapon))
    if unusable := attacker.unusable(weapon):
        table.insist(unusable.capitalize())
    settings.set_ground(table, attacker, target)
    attacker.place.weapon, attacker.place.target = weapon.name, target.id
    strike(table, attacker, target, weapon, modifier)
    end_attack(table, attacker, weapon)


def end_attack(table: BrpTable, attacker: BrpFighter, weapon: Weapon) -> None:
    if weapon.rounds_per_shot > 1 and not attacker.condition.dead:
        seconds = weapon.rounds_per_shot * ROUND
        attacker.suffer(
            Effect("Reloading", reloading(weapon), (), (), seconds, "has reloaded", tone="muted")
        )
    turns.finish_turn(table, attacker)


def strike(
    table: BrpTable,
    attacker: BrpFighter,
    target: BrpFighter,
    weapon: Weapon,
    modifier: int = 0,
    pick_defence: Callable[[Choice[Defence]], Defence] | None = None,
) -> Severity:
    chance = attacker.attack_chance(weapon, target).plus(modifier, "modifier")
    check = Check(f"to hit {target.name}", chance, ("hit", "miss"))
    rolled = table.roll(attacker, "attack", check)
    table.close_toggles()
    attacker.spend("attack")
    level = rolled.outcome
    verb = "hits" if level.succeeds else "misses"
    ordinary = level in (Level.NORMAL, Level.FAILURE)
    quality = Span("" if ordinary else f": {check.word(level)}", "warn")
    arm = weapon.name.lower()
    table.say("{} {} {} with {}[ ({})]{}.", attacker, verb, target, arm, rolled, quality)
    if not level.succeeds:
        blunder(table, attacker, weapon, level)
        return "unhurt"
    choice = defences(target, attacker, weapon, level)
    defence = pick_defence(choice) if pick_defence else table.choose(target, "defence", choice)
    level = defend(table, target, defence, attacker, weapon, level)
    table.close_toggles()
    if not level.succeeds or target.condition.dead:
        return "unhurt"
    return land(table, attacker, target, weapon, level)


def _targets(table: BrpTable, attacker: BrpFighter, weapon: Weapon) -> Choice[BrpFighter]:
    others = [f for f in table.members() if f is not attacker and not f.condition.dead]
    if not others:
        raise Refusal(f"{attacker.name} has nobody to attack. Add combatants with Ctrl+K.")
    options = tuple(
        Option(other, other.id, other.name, other.place.key, "", _spared(attacker, other))
        for other in others
    )
    usual = table.usual_target(attacker)
    title = f"Whom does {attacker.name} attack with {weapon.name.lower()}?"
    return Choice(title, options, usual.id if usual else "", of_combatants=True)


def _spared(attacker: BrpFighter, other: BrpFighter) -> str:
    if not other.present:
        return f"{other.name} is out of the fight"
    return f"{other.name} is on the same side" if other.place.side == attacker.place.side else ""
