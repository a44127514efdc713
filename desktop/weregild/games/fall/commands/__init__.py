"""This game's commands."""

from weregild.games.fall.commands import care, deeds, growth

COMMANDS = (*care.COMMANDS, *deeds.COMMANDS, *growth.COMMANDS)
