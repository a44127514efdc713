"""The prompt and the card show the weapon and the dice that the attack will have."""

import pytest

from tests.games.tor.cast import Skirmish, duel, foe, hero, orcs
from weregild.core.text import plain
from weregild.games.tor.paper.card_text import facts
from weregild.games.tor.rules.commands.ground import Volley
from weregild.games.tor.ui.cues import cue


def test_a_pool_cannot_go_below_nothing():
    fight = Skirmish(hero(), *orcs(3)).next_round(Hild="Defensive")
    assert cue(fight.scene)[1] == "Defensive · Sword 0d"
    assert fight.aim("Hild", "Orc 1").count == 0


@pytest.mark.parametrize(("stance", "dice"), [("Forward", 3), ("Open", 2), ("Defensive", 1)])
def test_a_foes_dice_count_the_stance_of_its_target(stance, dice):
    fight = duel(Hild=stance).until("foes")
    assert cue(fight.scene)[1] == f"Against {stance} · Scimitar {dice}d"
    assert fight.aim("Orc", "Hild").count == dice


def test_the_card_has_the_bow_in_a_volley_and_the_sword_after():
    fight = Skirmish(hero(weapons=["Sword", "Bow"]), foe()).until("opening")
    fight.play(Volley())
    assert plain(facts(fight["Hild"])[3]) == "Bow 2d (3/14)"
    assert plain(facts(fight.until("stances")["Hild"])[3]) == "Sword 2d (4/16)"
