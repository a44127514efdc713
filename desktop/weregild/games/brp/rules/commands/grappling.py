"""A turn spent on wrestling."""

from typing import ClassVar

from weregild.core.episodes import turns
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.commands.combat import Attack
from weregild.games.brp.rules.grappling.taking_hold import grapple


class Grapple(Attack, id="Grapple"):
    """Takes hold, uses a hold or struggles against one."""

    caption: ClassVar[str] = "{}’s grapple"

    def strike(self, table: BrpTable, attacker: BrpCharacter) -> None:
        grapple(table, attacker)
        turns.finish_turn(table, attacker)
