"""Commands that mean the same in every game."""

from weregild.core.actions import board, encounters, muster, sheets
from weregild.core.command import Command

COMMANDS: tuple[type[Command], ...] = (
    *board.COMMANDS,
    *encounters.COMMANDS,
    *muster.COMMANDS,
    *sheets.COMMANDS,
)
