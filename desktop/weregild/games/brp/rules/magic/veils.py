"""Invisibility, which its caster can lose hold of."""

from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.magic.oddities import Veil, odd, spell_behind


def break_veil(table: BrpTable, caster: BrpCharacter) -> None:
    """Any other casting ends it, so it can only be the last."""
    last = caster.state.last_use
    if not (last and odd(caster.traits.get(last.key), Veil)):
        return
    for veiled in (one for one in table.at_hand() if one.id in last.targets):
        for effect in veiled.state.effects:
            if (spell := spell_behind(caster.traits, effect)) and spell.id == last.key:
                veiled.drop(effect)
                table.log("condition_ends", veiled, name=effect.label, secret=effect.secret)
