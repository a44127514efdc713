"""How a forecast fights."""

from typing import TypeVar

from weregild.core.analysis.powers import use_powers
from weregild.core.analysis.tactics import Tactics
from weregild.core.asking.questions import Choice
from weregild.core.traits.ammunition import run_out
from weregild.games.fall.rules.character import FALLEN, FallCharacter, FallTable
from weregild.games.fall.rules.combat.attack import attack, targets, weapon_due
from weregild.games.fall.rules.combat.distance import all_close_in, join_kind, striking_distance
from weregild.games.fall.rules.combat.limits import follows_up_on
from weregild.games.fall.rules.combat.missiles import USUAL_FEET, falls_short
from weregild.games.fall.rules.commands.combat import spare_weapons, take_up
from weregild.games.fall.rules.harm.results import SERIOUS_BLEEDING, SLOW_DEATH
from weregild.games.fall.rules.harm.wounds import result_of
from weregild.games.fall.rules.records import SEVERITIES, Weapon

T = TypeVar("T")


class FallTactics(Tactics[FallCharacter]):
    habits = (
        "Whoever has nobody in reach closes in, round by round. With no distance given, archers "
        f"start {USUAL_FEET} ft off and the rest in reach.",
        "Each keeps a target, or turns on an attacker or the least beset.",
        "Blows fall where they were last aimed, or at random, and meet the best defence. "
        "A shield is kept for defence, unless a block invites the barge.",
        "Archers shoot every round until an enemy is upon them, then draw a weapon.",
        "Wyrd makes a mortal wound serious, and a serious one minor if enough is left for a "
        "mortal one. It buys no dice.",
        "Powers are used while that leaves a point of Wyrd, and a draught if it heals a serious "
        "wound.",
        "Whoever is slowly dying stops fighting when the round ends.",
    )
    injury = "a serious wound"
    spared = "Wyrd, powers or draughts"
    bleeds = True

    def declare(self, table: FallTable) -> None:
        for character in table.members():
            if not character.beaten and self.dying(character):
                character.fight.standing = "bench"
            if table.round == 1:
                join_kind(table, character)
        all_close_in(table)
        for character in table.members():
            if not character.beaten:
                _draw_if_pressed(table, character)

    def take_turn(self, table: FallTable, character: FallCharacter) -> None:
        if character.effect(FALLEN) and not character.lame:
            character.shed(FALLEN)
        if use_powers(self, table, character):
            return
        weapon = weapon_due(table, character)
        only_shields = all(w.kind == "shield" for w in character.weapons)
        spare = [
            w
            for w in spare_weapons(character)
            if character.has_room_for(w, character.in_hands)
            or (only_shields and w.kind != "shield")
        ]
        if spare:
            take_up(table, character, spare[0])
        elif weapon and table.enemies_of(character):
            choice = targets(table, character, weapon)
            usual = choice.usual
            kept = weapon.kind == "shield" and not (only_shields or follows_up_on(character))
            short = falls_short(table, character, usual.value, weapon) or run_out(
                character, weapon.name
            )
            if not (usual.forbidden or usual.value.beaten or kept or short):
                attack(table, character, choice)

    def rounds_apart(self, table: FallTable) -> int:
        walks = (
            gap.feet // character.rules.constants.closing_feet
            for character in table.members()
            for gap in character.fight.gaps
        )
        return max(walks, default=0)

    def choose(self, who: FallCharacter, purpose: str, choice: Choice[T]) -> T:
        if purpose != "Wyrd" or choice.default == "minor" or not self.spends(who):
            return choice.usual.value
        # The wound as it is comes first, and then each lighter one.
        lighter, prices = choice.options[1], who.rules.constants
        kept = prices.wyrd_from_serious + prices.wyrd_from_mortal
        wanted = choice.default == "mortal" or who.sheet.wyrd >= kept
        return (lighter if wanted and not lighter.forbidden else choice.usual).value

    def points(self, character: FallCharacter) -> int:
        return character.sheet.wyrd

    def needs_healing(self, patient: FallCharacter, amount: int) -> bool:
        return any(wound.severity in SEVERITIES[1:amount] for wound in patient.state.wounds)

    def stock(self, character: FallCharacter) -> dict[str, int]:
        return {"Wyrd": character.sheet.wyrd} | super().stock(character)

    def dying(self, character: FallCharacter) -> bool:
        return any(result_of(effect) == SLOW_DEATH for effect in character.state.effects)

    def bleeding(self, character: FallCharacter) -> bool:
        return any(result_of(effect) == SERIOUS_BLEEDING for effect in character.state.effects)

    def injuries(self, character: FallCharacter) -> int:
        return sum(wound.severity != "minor" for wound in character.state.wounds)


def _draw_if_pressed(table: FallTable, archer: FallCharacter) -> None:
    if not any(weapon.kind == "missile" for weapon in archer.in_hands):
        return
    blade = next((weapon for weapon in spare_weapons(archer) if weapon.kind == "melee"), None)
    empty = any(run_out(archer, weapon.name) for weapon in archer.in_hands)
    if blade and (empty or any(_presses(foe, archer, blade) for foe in table.enemies_of(archer))):
        take_up(table, archer, blade)


def _presses(enemy: FallCharacter, archer: FallCharacter, blade: Weapon) -> bool:
    feet = archer.feet_from(enemy)
    if enemy.beaten or (feet is not None and feet > max(blade.furthest, striking_distance(enemy))):
        return False
    shoots = any(weapon.kind == "missile" for weapon in enemy.in_hands)
    return archer.gap(enemy) is not None if shoots else enemy.fight.target == archer.id


TACTICS = FallTactics()
