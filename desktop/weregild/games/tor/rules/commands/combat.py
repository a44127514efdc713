"""What a combatant does: attacks and tasks."""

from typing import ClassVar

from weregild.core.commands.board import OnCombatant
from weregild.core.errors import Refusal
from weregild.core.traits.ammunition import run_out
from weregild.games.tor.rules.character import INTIMIDATED, TorCharacter, TorTable
from weregild.games.tor.rules.combat import engagement, order
from weregild.games.tor.rules.combat.attack import (
    attack,
    blow_between,
    in_volley,
    let_go,
    targets,
    use_up,
    usual_arm,
)
from weregild.games.tor.rules.combat.tasks import do_task
from weregild.games.tor.rules.uses import offer_free_uses


class _MainAction(OnCombatant):
    def act(self, table: TorTable, character: TorCharacter) -> bool:
        """Says whether the action is spent."""
        raise NotImplementedError

    def run(self, table: TorTable) -> None:
        table.require_running()
        character = table.character(self.who)
        order.take_turn(table, character)
        if self.act(table, character):
            order.end_turn(table, character)


class Attack(_MainAction, id="Attack"):
    caption: ClassVar[str] = "{}’s attack"

    def act(self, table: TorTable, character: TorCharacter) -> bool:
        offer_free_uses(table, character, "attack")
        return attack(table, character)


class Miss(_MainAction, id="Miss"):
    with_dice: ClassVar[str] = Attack.id
    caption: ClassVar[str] = "{}’s miss"
    # With none, the usual one.
    weapon: str = ""

    def act(self, table: TorTable, character: TorCharacter) -> bool:
        named = (arm for arm in character.arms if arm.name == self.weapon)
        arm = next(named, usual_arm(table, character))
        if arm.ranged and (empty := run_out(character, arm.name)):
            table.insist(empty)
        character.shed(INTIMIDATED)
        engaged = engagement.engaged_with(table, character)
        usual = targets(table, character, arm, engaged).usual.value if engaged else None
        target = usual or table.target_of(character)
        use_up(blow_between(table, character, target, arm), "any", "attack")
        table.log("missed", character)
        character.wield(arm)
        let_go(table, character, arm)
        return True


class CombatTask(_MainAction, id="CombatTask"):
    caption: ClassVar[str] = "{}’s task"

    def act(self, table: TorTable, character: TorCharacter) -> bool:
        if not character.is_hero:
            raise Refusal("Combat tasks are for heroes. L uses an adversary’s fell ability.")
        if in_volley(table):
            table.insist("A volley is for ranged attacks")
        offer_free_uses(table, character, "task")
        return do_task(table, character)
