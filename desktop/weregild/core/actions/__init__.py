"""Commands that mean the same in every game."""

from weregild.core.actions import (
    board,
    downtime,
    encounters,
    house,
    keeping,
    muster,
    party,
    sheets,
)
from weregild.core.command import Command

COMMANDS: tuple[type[Command], ...] = (
    *board.COMMANDS,
    *downtime.COMMANDS,
    *encounters.COMMANDS,
    *house.COMMANDS,
    *keeping.COMMANDS,
    *muster.COMMANDS,
    *party.COMMANDS,
    *sheets.COMMANDS,
)
