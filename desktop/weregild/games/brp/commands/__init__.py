"""The commands that a GM gives in this game."""

from weregild.games.brp.commands import care, deeds, perils, rolls, tactics

COMMANDS = (*care.COMMANDS, *deeds.COMMANDS, *perils.COMMANDS, *rolls.COMMANDS, *tactics.COMMANDS)
