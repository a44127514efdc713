"""Who acts when, and what follows as time passes in a fight."""

from weregild.core.episodes.fight_rules import FightRules
from weregild.core.state.effects import Effect
from weregild.core.state.records import Turn
from weregild.games.fall.rules.character import STUNNED, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.combat import distance, order
from weregild.games.fall.rules.downtime import rest
from weregild.games.fall.rules.harm import wounds


class FallFight(FightRules[FallCharacter]):
    def open_phase(self, table: FallTable) -> bool:
        return order.open_phase(table)

    def arrive(self, table: FallTable, character: FallCharacter) -> None:
        distance.join_kind(table, character)
        order.reschedule(table, character, character.weapons)

    def idle(self, scene: FallScene, turn: Turn) -> bool:
        return order.idle(scene, turn)

    def gauges(self, character: FallCharacter) -> dict[str, int]:
        return {"wounds": len(character.state.wounds), "wyrd": character.sheet.wyrd}

    def time_left(self, scene: FallScene, character: FallCharacter, effect: Effect) -> int | None:
        """The end of a stun is no news of someone who is down."""
        moot = effect.kind == STUNNED and character.beaten
        return None if moot else super().time_left(scene, character, effect)

    def falls_due(self, table: FallTable, character: FallCharacter, effect: Effect) -> None:
        wounds.run_out(table, character, effect)
        if table.moment and wounds.grave(effect):
            rest.ask_what_follows(table, character, effect)


FIGHT = FallFight()
