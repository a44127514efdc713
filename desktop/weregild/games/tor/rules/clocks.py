"""What happens when an effect's time runs out."""

from weregild.core.state.effects import Effect
from weregild.games.tor.rules.character import DYING, POISON, WAKING, TorCharacter, TorTable
from weregild.games.tor.rules.downtime import rest
from weregild.games.tor.rules.harm import hazards, healing


def falls_due(table: TorTable, victim: TorCharacter, effect: Effect) -> None:
    if effect.kind == POISON and table.moment and rest.is_morning(victim):
        # The morning's Healing roll comes first, and `TorDowntime.spend` then rolls the harm.
        victim.suffer(effect.with_time(None))
    elif effect.kind == POISON:
        hazards.endure_poison(table, victim, effect)
    elif effect.kind == WAKING:
        victim.state.endurance_lost = min(victim.state.endurance_lost, victim.max_endurance - 1)
        table.log("comes_round", victim)
    elif effect.kind == DYING:
        # In a long advance, the GM has had no other chance to call for the roll.
        if table.moment and not effect.recurrence.tally:
            victim.suffer(effect.with_time(None))
            healing.last_chance(table, victim)
            if not victim.dying:
                return
        victim.die()
        table.log("dies_untended", victim)
