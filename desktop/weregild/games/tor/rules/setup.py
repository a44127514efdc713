"""What a campaign of The One Ring is made of."""

from functools import cached_property

from weregild.core.free_dice import FreeDice
from weregild.core.state.game import Game, Phase
from weregild.core.state.model import Fields
from weregild.core.state.rulebook import Rulebook as AnyRulebook
from weregild.games.tor.rules import free_dice
from weregild.games.tor.rules.character import ROUND
from weregild.games.tor.rules.company.record import Company
from weregild.games.tor.rules.records import TorFightState, TorSheet, TorState
from weregild.games.tor.rules.rulebook import Rulebook, read_sheet, shipped_rulebook
from weregild.games.tor.rules.vocabulary import WORDS


class Tor(Game):
    id = "tor"
    round_seconds = ROUND
    phases = (
        Phase("opening", "Opening", rare=True),
        Phase("stances", "Stances"),
        Phase("engage", "Engage"),
        Phase("company", "Company"),
        Phase("foes", "Foes"),
    )
    words = WORDS
    sheet_type = TorSheet
    state_type = TorState
    fight_state_type = TorFightState
    party_type = Company

    @cached_property
    def rulebook(self) -> Rulebook:
        return shipped_rulebook()

    def read_sheet(self, entry: Fields) -> TorSheet:
        return read_sheet(self.rulebook, self.traits, entry)

    def own_dice(self, rules: AnyRulebook, text: str) -> FreeDice | None:
        return free_dice.read(text)


GAME = Tor()
