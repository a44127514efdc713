"""How a forecast fights."""

from typing import TypeVar

from weregild.core.analysis.powers import HIGHEST_LEVEL, best_use, use_powers
from weregild.core.analysis.tactics import Aim, Tactics
from weregild.core.asking.questions import Choice
from weregild.core.state.held import Held
from weregild.core.state.records import Using
from weregild.core.traits.ammunition import run_out
from weregild.games.brp.rules.body import POWER
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.combat.attack import deliver, objections, usual_victim
from weregild.games.brp.rules.commands.combat import PickUp, StandUp
from weregild.games.brp.rules.grappling.hold_effects import escape
from weregild.games.brp.rules.harm.dying import DYING
from weregild.games.brp.rules.magic.casting import is_spell, skill_for
from weregild.games.brp.rules.powers.hooks import weapon_due
from weregild.games.brp.rules.records import Weapon

T = TypeVar("T")
_WORTH_A_FURTHER_ATTACK, _MOST_ATTACKS, _LEAST_CHANCE = 50, 10, 25


class BrpTactics(Tactics[BrpCharacter]):
    habits = (
        "Everyone is in reach. Each keeps a target, or turns on an attacker or the least beset.",
        "Each hit meets the likeliest dodge, or parry with what is in hand. Nobody calls a shot.",
        "Archers shoot until attacked hand to hand or out of shots, then draw a weapon.",
        f"Masters riposte, and declare each further attack that has {_WORTH_A_FURTHER_ATTACK}% "
        "or more.",
        f"Spells and powers are used up to level {HIGHEST_LEVEL}, while that leaves a power "
        f"point, if the chance is {_LEAST_CHANCE}% and two thirds of the weapon’s.",
        "With none to use on foes, a caster spends the first round on one that protects or "
        "strengthens.",
        "A healing spell or draught comes first, for anyone down to a third of their hit points.",
        "A Fate Point is spent only on an injury that would kill.",
    )
    injury = "what a major wound leaves, if it is worse than a scar"
    spared = "spells, draughts or Fate Points"

    def declare(self, table: BrpTable) -> None:
        for master in table.members():
            if master.beaten or master.fight.intent:
                continue
            plan = best_use(self, table, master, "turn")
            if plan and is_spell(plan.held):
                master.fight.spell = Using(plan.held.key, max(1, plan.held.level))
            elif master.is_master:
                _declare_attacks(master)

    def take_turn(self, table: BrpTable, character: BrpCharacter) -> None:
        acts, turn = table.encounter.phase == "act", table.encounter.turn
        fresh = not (character.fight.attacks_made or (turn and turn.note))
        if acts and use_powers(self, table, character, has_action=fresh):
            return
        if character.fight.holds:
            escape(table, character)
        elif character.prone:
            StandUp(who=character.id).run(table)
        elif character.dropped:
            PickUp(who=character.id).run(table)
        elif acts and not character.barred("attack"):
            weapon = _weapon(table, character)
            victim = usual_victim(table, character, weapon)
            if victim and not (victim.beaten or any(objections(table, character, weapon))):
                deliver(table, character, victim, weapon)

    def choose(self, who: BrpCharacter, purpose: str, choice: Choice[T]) -> T:
        borne = choice.find("bear") if purpose == "fate" and not self.spends(who) else None
        return (borne or choice.usual).value

    def points(self, character: BrpCharacter) -> int:
        return character.points_in(POWER)

    def worth(self, table: BrpTable, user: BrpCharacter, held: Held, aim: Aim) -> int:
        """Its chance, unless that is slim or the weapon's is far better."""
        if aim == "other":
            return 0
        least, skill = max(_LEAST_CHANCE, user.in_hand.attack * 2 // 3), skill_for(user, held)
        chance = user.skill_chance(skill).value if skill else max(100, least)
        return chance if chance >= least else 0

    def stock(self, character: BrpCharacter) -> dict[str, int]:
        own = {"Power points": self.points(character), "Fate Points": character.sheet.fate_points}
        return own | super().stock(character)

    def dying(self, character: BrpCharacter) -> bool:
        return character.effect(DYING) is not None

    def injuries(self, character: BrpCharacter) -> int:
        return sum(injury.lasting for injury in character.sheet.injuries)


def _declare_attacks(master: BrpCharacter) -> None:
    weapon, fight = master.in_hand, master.fight
    if not master.master_of(weapon):
        return
    # Under a house rule with no penalty, the chance would never fall.
    while (
        fight.attacks_declared < _MOST_ATTACKS
        and master.attack_chance(weapon, later=fight.attacks_declared).value
        >= _WORTH_A_FURTHER_ATTACK
    ):
        fight.attacks_declared += 1


def _weapon(table: BrpTable, character: BrpCharacter) -> Weapon:
    held = weapon_due(table, character)
    if held.ranged and run_out(character, held.name):
        return next((w for w in character.weapons if not (w.ranged or character.unusable(w))), held)
    if held.ranged and _pressed(table, character):
        blades = (w for w in character.sheet.weapons if w.kind == "melee" and w.state == "ready")
        return next(blades, held)
    return held


def _pressed(table: BrpTable, archer: BrpCharacter) -> bool:
    return any(
        enemy.fight.target == archer.id and not (enemy.beaten or enemy.in_hand.ranged)
        for enemy in table.enemies_of(archer)
    )


TACTICS = BrpTactics()
