"""What a campaign of Heroes of the Fall is made of."""

from functools import cached_property

from weregild.core.free_dice import FreeDice
from weregild.core.state.game import Game, Phase
from weregild.core.state.model import Fields
from weregild.core.state.rulebook import Rulebook as AnyRulebook
from weregild.games.fall.rules import free_dice
from weregild.games.fall.rules.combat import order
from weregild.games.fall.rules.gear import read_sheet
from weregild.games.fall.rules.records import FallFightState, FallSheet, FallState
from weregild.games.fall.rules.rulebook import Rulebook, shipped_rulebook
from weregild.games.fall.rules.words import WORDS


class Fall(Game):
    id = "fall"
    round_seconds = 1
    phases = (
        Phase("move", "Move"),
        Phase("skills", "Skill rolls"),
        Phase(order.ATTACKS, "Attacks"),
    )
    words = WORDS
    sheet_type = FallSheet
    state_type = FallState
    fight_state_type = FallFightState

    @cached_property
    def rulebook(self) -> Rulebook:
        return shipped_rulebook()

    def read_sheet(self, entry: Fields) -> FallSheet:
        return read_sheet(self.rulebook, entry)

    def own_dice(self, rules: AnyRulebook, text: str) -> FreeDice | None:
        assert isinstance(rules, Rulebook)
        return free_dice.read(rules, text)


GAME = Fall()
