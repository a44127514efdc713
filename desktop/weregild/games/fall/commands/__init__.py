"""This game's commands."""

from weregild.games.fall.commands import care, deeds

COMMANDS = (*care.COMMANDS, *deeds.COMMANDS)
