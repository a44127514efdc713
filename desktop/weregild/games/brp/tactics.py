"""How a forecast fights."""

from weregild.core.tactics import Tactics
from weregild.games.brp.attack import usual_victim
from weregild.games.brp.dying import DYING
from weregild.games.brp.fighter import BrpFighter, BrpTable
from weregild.games.brp.injuries import SCAR

_WORTH_A_FURTHER_ATTACK = 50


class BrpTactics(Tactics[BrpFighter]):
    habits = (
        "Everyone is in reach. Each keeps a target, or turns on an attacker or the least beset.",
        "Each hit meets the likeliest parry or dodge. Nobody calls a shot.",
        "Archers shoot until attacked hand to hand, then draw a weapon if they have one.",
        f"Masters riposte, and declare each further attack that has {_WORTH_A_FURTHER_ATTACK}% "
        "or more.",
        "A Fate Point is spent only on an injury that would kill.",
    )
    injury = "what a major wound leaves, if it is worse than a scar"

    def declare(self, table: BrpTable) -> None:
        for fighter in table.members():
            if fighter.condition.dead or fighter.place.intent:
                continue
            weapon, place = fighter.in_hand, fighter.place
            while fighter.master_of(weapon) and (
                _WORTH_A_FURTHER_ATTACK
                <= fighter.attack_chance(weapon, later=place.attacks_declared).value
                < fighter.attack_chance(weapon, later=place.attacks_declared - 1).value
            ):
                place.attacks_declared += 1

    def take_turn(self, table: BrpTable, fighter: BrpFighter) -> None:
        if fighter.in_hand.ranged and _pressed(table, fighter):
            for weapon in fighter.sheet.weapons:
                if weapon.kind == "melee" and weapon.state == "ready":
                    fighter.place.weapon = weapon.name
                    break
        victim = usual_victim(table, fighter, fighter.in_hand)
        if fighter.prone or not (victim and victim.beaten):
            super().take_turn(table, fighter)

    def dying(self, fighter: BrpFighter) -> bool:
        return fighter.effect(DYING) is not None

    def injuries(self, fighter: BrpFighter) -> int:
        return sum(injury.name != SCAR for injury in fighter.sheet.injuries)


def _pressed(table: BrpTable, archer: BrpFighter) -> bool:
    return any(
        enemy.place.target == archer.id and not (enemy.beaten or enemy.in_hand.ranged)
        for enemy in table.enemies_of(archer)
    )


TACTICS = BrpTactics()
