"""This game's kinds of episode, besides the fight."""

from weregild.games.tor.rules.councils.council import Pleading
from weregild.games.tor.rules.councils.endeavour import Endeavouring
from weregild.games.tor.rules.journey.kind import TRAVEL
from weregild.games.tor.rules.phase.kind import PhaseKind

KINDS = (TRAVEL, Pleading(), Endeavouring(), PhaseKind())
