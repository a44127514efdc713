"""Commands that mean the same in every game."""

from weregild.core.commands import (
    ammunition,
    board,
    characters,
    chronicle,
    combatants,
    downtime,
    encounters,
    endeavours,
    house_rules,
    loot,
    party,
    preparing,
    roller,
    sheets,
    using,
)

# A command is known once its module has been imported.
__all__ = [
    "ammunition",
    "board",
    "characters",
    "chronicle",
    "combatants",
    "downtime",
    "encounters",
    "endeavours",
    "house_rules",
    "loot",
    "party",
    "preparing",
    "roller",
    "sheets",
    "using",
]
