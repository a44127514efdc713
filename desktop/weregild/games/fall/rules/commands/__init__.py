"""This game's commands."""

from weregild.games.fall.rules.commands import adjustments, care, combat

# A command is known once its module has been imported.
__all__ = ["adjustments", "care", "combat"]
