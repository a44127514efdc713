"""A rider's charge, and a spear braced against one. Both are borrowed."""

from weregild.core.asking.questions import Option, Toggle
from weregild.core.episodes.mounts import mount_in
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.character import RIDE, BrpCharacter, BrpTable
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.occasions import in_play
from weregild.games.brp.rules.records import Weapon

_NO = Option(False, "no", "no")
_CHARGE = Toggle("Charge", (_NO, Option(True, "yes", "after a full move")), "no", neutral="no")
_BRACED = Toggle("Braced", (_NO, Option(True, "yes", "against a charge")), "no", neutral="no")


def offer(table: BrpTable, attacker: BrpCharacter, weapon: Weapon) -> bool:
    """Whether the GM has said that a mount's weight is behind this blow."""
    if attacker.astride:
        return not weapon.ranged and table.toggle("charge", _CHARGE)
    spear = weapon.name in attacker.rules.riding.braced
    charged = spear and any(enemy.astride for enemy in table.enemies_of(attacker))
    return charged and table.toggle("charge", _BRACED)


def gather_speed(
    table: BrpTable, attacker: BrpCharacter, target: BrpCharacter, weapon: Weapon
) -> None:
    """Sets the damage bonus of the blow to come. After a failed Ride roll it is an ordinary one."""
    rider = attacker if attacker.astride else target
    if not (rider.astride and (mount := mount_in(table, rider))):
        return
    bonus = figures.damage_bonus(mount.rules, mount.attributes)
    if rider is target:
        attacker.impetus = attacker.damage_bonus(weapon) + bonus
        table.log("braces", attacker, target)
        return
    check = rider.check("in Ride to charge", rider.skill_chance(RIDE, gather=in_play(table)))
    rolled = table.roll(rider, "Ride", check)
    experience.note(rider, "skill", RIDE, rolled.outcome)
    table.log("charges", rider, target, well=rolled.outcome.succeeds, roll=rolled)
    if rolled.outcome.succeeds:
        attacker.impetus = bonus
