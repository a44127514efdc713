"""What happens when each of this game's clocks runs out."""

from collections.abc import Callable

from weregild.core.state.effects import SUMMONED, Effect
from weregild.games.brp.rules.body import COLLAPSE, SHIFT
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.combat import surprise
from weregild.games.brp.rules.harm import collapse, dying, hazards, injuries, wounds
from weregild.games.brp.rules.magic import lasting

_RULES: dict[str, Callable[[BrpTable, BrpCharacter, Effect], None]] = {
    COLLAPSE: collapse.collapse,
    wounds.STUNNED: wounds.come_round,
    wounds.KNOCKED_OUT: wounds.wake,
    wounds.TREATMENT: wounds.go_untreated,
    injuries.BLEEDING: wounds.bleed,
    injuries.LIMB: injuries.lose_limb,
    dying.DYING: dying.cling_to_life,
    surprise.SURPRISED: surprise.recover,
    SHIFT: lasting.shift_ends,
    SUMMONED: lasting.vanish,
    hazards.FIRE: hazards.burn_on,
    hazards.SMOKY_FIRE: hazards.burn_on,
    hazards.BURNING: hazards.burn_on,
    hazards.BREATH: hazards.hold_on,
    hazards.SUFFOCATING: hazards.suffocate,
    hazards.ACID: hazards.corrode,
    hazards.POISON: hazards.poison_bites,
    hazards.DISEASE: hazards.sicken,
}


def falls_due(table: BrpTable, victim: BrpCharacter, effect: Effect) -> None:
    if rule := _RULES.get(effect.kind.partition(":")[0]):
        rule(table, victim, effect)
    else:
        table.log("clock_runs_out", victim, due=effect.clock.due)
