"""What a combatant does with a turn."""

from typing import ClassVar

from weregild.core.asking.questions import Choice, Option
from weregild.core.commands.board import OnCombatant, SetStanding
from weregild.core.commands.several import OnSeveral, in_turn
from weregild.core.episodes import turns
from weregild.core.errors import Refusal
from weregild.core.traits.steps import react_to_blow
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.combat.attack import (
    attack,
    count_attack,
    end_attack,
    face,
    insist_on_attacking,
    strike_helpless,
)
from weregild.games.brp.rules.combat.flight import parting_blows
from weregild.games.brp.rules.occasions import in_play


class Attack(OnCombatant, id="Attack"):
    caption: ClassVar[str] = "{}’s attack"

    def run(self, table: BrpTable) -> None:
        attacker = table.character(self.who)
        turn = table.encounter.turn
        table.require_running()
        if turn is None or turn.who != self.who:
            table.insist(f"It is not {attacker.name}’s turn")
        elif turn.phase == "move":
            table.insist(f"{attacker.name} is not engaged until the next round")
        self.strike(table, attacker)

    def strike(self, table: BrpTable, attacker: BrpCharacter) -> None:
        attack(table, attacker)


class StrikeHelpless(Attack, id="StrikeHelpless"):
    caption: ClassVar[str] = "{}’s blow at a helpless enemy"

    def strike(self, table: BrpTable, attacker: BrpCharacter) -> None:
        strike_helpless(table, attacker)


class Miss(OnCombatant, id="Miss"):
    with_dice: ClassVar[str] = Attack.id
    caption: ClassVar[str] = "{}’s miss"

    def run(self, table: BrpTable) -> None:
        attacker = table.character(self.who)
        if table.encounter.acting != self.who:
            raise Refusal("Nobody is acting yet. Press N to go on.")
        insist_on_attacking(table, attacker)
        if unusable := attacker.unusable(attacker.in_hand):
            table.insist(unusable[0].upper() + unusable[1:])
        table.log("misses", attacker)
        weapon, target = attacker.in_hand, table.target_of(attacker)
        blow = attacker.striking(target, weapon)
        # It uses up whatever was to tell on one attack.
        in_play(table)(blow, "any", "attack")
        count_attack(attacker, weapon)
        if target:
            face(attacker, target, weapon)
            react_to_blow(table, blow, hit=False)
        end_attack(table, attacker, weapon)


class Engage(OnCombatant, id="Engage"):
    caption: ClassVar[str] = "{} engages"

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        title = f"Whom does {character.name} engage?"
        target = table.pick(title, table.enemies_of(character), table.usual_target(character))
        character.fight.target = target.id


class Flee(OnSeveral, id="Flee"):
    """Those who are engaged may be given a parting blow first."""

    def label(self, table: BrpTable) -> str:
        return SetStanding(who=self.who, others=self.others, standing="fled").label(table)

    def run(self, table: BrpTable) -> None:
        runners = self.living(table)
        for runner in in_turn(table, runners) if table.running else ():
            parting_blows(table, runner)
            # One whom a blow has felled does not get away.
            runners = [one for one in runners if one is not runner or not runner.beaten]
        for runner in runners:
            SetStanding(who=runner.id, standing="fled").run(table)


class ChangeWeapon(OnCombatant, id="ChangeWeapon"):
    caption: ClassVar[str] = "{} changes weapon"

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        options = tuple(
            Option(
                w,
                w.name,
                w.name,
                detail=f"{character.attack_chance(w).value}%, {w.damage}",
            )
            for w in character.weapons
            if w.state == "ready"
        )
        others = [
            o for o in options if not (o.value == character.in_hand and character.holds(o.value))
        ]
        if not others:
            raise Refusal(f"{character.name} has no other weapon to hand.")
        other = min(others, key=lambda option: character.holds(option.value))
        choice = Choice(f"What does {character.name} take up?", options, other.id)
        weapon = table.choose(None, "weapon", choice)
        character.take_up(weapon)
        if weapon.kind == "natural":
            character.fight.drawn = weapon.name
        table.log("changes_weapon", character, weapon=weapon.name)


class StandUp(OnCombatant, id="StandUp"):
    caption: ClassVar[str] = "{} stands up"

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        if not character.prone:
            raise Refusal(f"{character.name} is not prone.")
        _insist_on_turn(table, character, "Standing up")
        character.shed(PRONE.kind)
        table.log("stands_up", character)
        turns.finish_turn(table, character)


class PickUp(OnCombatant, id="PickUp"):
    caption: ClassVar[str] = "{} picks up a weapon"

    def run(self, table: BrpTable) -> None:
        character = table.character(self.who)
        weapon = next((w for w in character.sheet.weapons if w.state == "dropped"), None)
        if weapon is None:
            raise Refusal(f"{character.name} has dropped nothing.")
        _insist_on_turn(table, character, "Picking up a weapon")
        character.alter(weapon, state="ready")
        if weapon.kind != "shield":
            character.take_up(weapon)
        table.log("picks_up", character, weapon=weapon.name)
        turns.finish_turn(table, character)


def _insist_on_turn(table: BrpTable, character: BrpCharacter, deed: str) -> None:
    if table.running and table.encounter.acting != character.id:
        table.insist(f"{deed} takes an action, and it is not {character.name}’s turn")
