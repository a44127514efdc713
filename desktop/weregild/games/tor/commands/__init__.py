"""This game's commands."""

from weregild.games.tor.commands import camp, care, company, deeds, ground, growth, positions

COMMANDS = (
    *camp.COMMANDS,
    *care.COMMANDS,
    *company.COMMANDS,
    *deeds.COMMANDS,
    *ground.COMMANDS,
    *growth.COMMANDS,
    *positions.COMMANDS,
)
