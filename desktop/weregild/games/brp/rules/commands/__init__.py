"""The commands that a GM gives in this game."""

from weregild.games.brp.rules.commands import (
    care,
    combat,
    declarations,
    grappling,
    hazards,
    riding,
    rolls,
)

# A command is known once its module has been imported.
__all__ = ["care", "combat", "declarations", "grappling", "hazards", "riding", "rolls"]
