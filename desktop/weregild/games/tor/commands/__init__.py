"""This game's commands."""

from weregild.games.tor.commands import camp, care, company, deeds, ground, positions

COMMANDS = (
    *camp.COMMANDS,
    *care.COMMANDS,
    *company.COMMANDS,
    *deeds.COMMANDS,
    *ground.COMMANDS,
    *positions.COMMANDS,
)
