"""This game's commands."""

from weregild.games.tor.commands import care, deeds, ground, positions

COMMANDS = (*care.COMMANDS, *deeds.COMMANDS, *ground.COMMANDS, *positions.COMMANDS)
