"""Who acts when, and what follows as time passes in a fight."""

from weregild.core.episodes import turns
from weregild.core.episodes.fight_rules import FightRules
from weregild.core.state.effects import Effect
from weregild.games.tor.rules import clocks
from weregild.games.tor.rules.character import KNOCKBACK, TorCharacter, TorTable
from weregild.games.tor.rules.combat import knockback, order
from weregild.games.tor.rules.combat.engagement import TorScene, engaged_with
from weregild.games.tor.rules.harm import wounds


class TorFight(FightRules[TorCharacter]):
    logs_passing = True

    def open_phase(self, table: TorTable) -> bool:
        return order.open_phase(table)

    def time_left(self, scene: TorScene, character: TorCharacter, effect: Effect) -> int | None:
        if effect.kind == KNOCKBACK and scene.running:
            return knockback.time_left(scene, character, effect)
        return super().time_left(scene, character, effect)

    def falls_due(self, table: TorTable, character: TorCharacter, effect: Effect) -> None:
        clocks.falls_due(table, character, effect)

    def follow_maximum(self, table: TorTable, character: TorCharacter, *, was_up: bool) -> None:
        wounds.follow_maximum(table, character, was_up=was_up)
        turns.settle(table)

    def gauges(self, character: TorCharacter) -> dict[str, int]:
        if not character.is_hero:
            return super().gauges(character)
        return {
            "health": character.endurance,
            "hope": character.points,
            "shadow": character.shadow,
            "fatigue": character.state.fatigue,
        }

    def opponents(self, scene: TorScene, character: TorCharacter) -> list[TorCharacter]:
        return engaged_with(scene, character)


FIGHT = TorFight()
