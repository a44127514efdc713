"""How a forecast fights."""

from typing import TypeVar

from weregild.core.questions import Choice
from weregild.core.tactics import Tactics
from weregild.games.fall.attack import attack, targets, weapon_due
from weregild.games.fall.commands.deeds import spare_weapons, take_up
from weregild.games.fall.fighter import FALLEN, FallFighter, FallTable
from weregild.games.fall.gear import hands_of
from weregild.games.fall.limits import follows_up_on
from weregild.games.fall.missiles import falls_short
from weregild.games.fall.wounds import SLOW_DEATH, result_of

T = TypeVar("T")


class FallTactics(Tactics[FallFighter]):
    habits = (
        "Distances last for the first round only. Each keeps a target, or turns on an attacker "
        "or the least beset.",
        "Blows fall where they were last aimed, or at random, and meet the best defence. "
        "A shield is kept for defence, unless a block invites the barge.",
        "Archers shoot every round until attacked hand to hand, then draw a weapon.",
        "Wyrd is spent only to make a mortal wound serious.",
        "Whoever is slowly dying stops fighting when the round ends.",
    )
    injury = "a serious wound"

    def declare(self, table: FallTable) -> None:
        for fighter in table.members():
            if fighter.beaten:
                continue
            if self.dying(fighter):
                fighter.place.standing = "bench"
            elif table.round > 1:
                fighter.place.gaps = ()
                _draw_if_pressed(table, fighter)

    def take_turn(self, table: FallTable, fighter: FallFighter) -> None:
        fighter.shed(FALLEN)
        weapon = weapon_due(table, fighter)
        busy = {hand for w in fighter.sheet.weapons if w.state == "ready" for hand in hands_of(w)}
        if spare := [w for w in spare_weapons(fighter) if not hands_of(w) & busy]:
            take_up(table, fighter, spare[0])
        elif weapon and table.enemies_of(fighter):
            usual = targets(table, fighter, weapon).usual
            kept = weapon.kind == "shield" and not follows_up_on(fighter)
            short = falls_short(fighter, usual.value, weapon)
            if not (usual.forbidden or usual.value.beaten or kept or short):
                attack(table, fighter)

    def choose(self, purpose: str, choice: Choice[T]) -> T:
        lesser = choice.find("serious") if purpose == "Wyrd" else None
        return (lesser if lesser and not lesser.forbidden else choice.usual).value

    def dying(self, fighter: FallFighter) -> bool:
        return any(result_of(effect) == SLOW_DEATH for effect in fighter.condition.effects)

    def injuries(self, fighter: FallFighter) -> int:
        return sum(wound.severity != "minor" for wound in fighter.condition.wounds)


def _shoots(fighter: FallFighter) -> bool:
    return any(weapon.kind == "missile" for weapon in fighter.weapons)


def _draw_if_pressed(table: FallTable, archer: FallFighter) -> None:
    if not _shoots(archer):
        return
    blade = next((weapon for weapon in spare_weapons(archer) if weapon.kind == "melee"), None)
    if blade and any(
        enemy.place.target == archer.id and not (enemy.beaten or _shoots(enemy))
        for enemy in table.enemies_of(archer)
    ):
        take_up(table, archer, blade)
