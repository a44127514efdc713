"""This game's commands."""

from weregild.games.tor.rules.commands import (
    care,
    combat,
    company,
    experience,
    ground,
    journey,
    phase,
    positions,
    rest,
    sheets,
)

# A command is known once its module has been imported.
__all__ = [
    "care",
    "combat",
    "company",
    "experience",
    "ground",
    "journey",
    "phase",
    "positions",
    "rest",
    "sheets",
]
