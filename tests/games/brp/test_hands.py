"""Only what is in the hands parries."""

import pytest

from tests.games.brp.cast import BEREGAR, ITHILWEN, ORC, labels, like
from weregild.core.analysis.blows import Blow, blow_rules
from weregild.core.analysis.odds import exact_odds
from weregild.core.asking.questions import Answer
from weregild.core.text import plain
from weregild.core.views.card_text import card_text
from weregild.games.brp.rules.commands.combat import ChangeWeapon
from weregild.games.brp.rules.commands.declarations import CorrectPlace

SWORD = {"name": "Longsword", "attack": 60, "parry": 60}
SHIELD = {"name": "Round shield", "attack": 25, "parry": 70}
AXE = {"name": "Great axe", "attack": 55, "parry": 40}
DAGGER = {"name": "Dagger", "attack": 50, "parry": 30}
BOW = {"name": "Shortbow", "attack": 45}
MISS, HIT = 90, 30


@pytest.fixture
def armed(muster):
    return lambda *weapons: muster(like(BEREGAR, weapons=list(weapons)), ORC).start(9, 5)


def parries(fight):
    """What Beregar is offered when the orc hits him."""
    fight.open_attack("Orc", "Beregar", HIT)
    return [way.removeprefix("parry ") for way in fight.offered() if way.startswith("parry")]


def shown(fight):
    game, hero = fight.campaign.game, fight["Beregar"]
    return plain(card_text(game).arms(fight.scene, hero)), plain(card_text(game).facts(hero)[-1])


@pytest.mark.parametrize(
    ("weapons", "used", "offered"),
    [
        ((SWORD, BOW, SHIELD), "Shortbow", []),
        ((BOW, SWORD, SHIELD), "Longsword", ["Round shield", "Longsword"]),
        ((AXE, SHIELD), "Great axe", ["Great axe"]),
        ((AXE, SHIELD), "Round shield", ["Round shield"]),
        ((SWORD, DAGGER), "Dagger", ["Dagger"]),
        ((SWORD, DAGGER, SHIELD), "Round shield", ["Round shield", "Longsword"]),
        ((SWORD, DAGGER), "Fist", ["Longsword"]),
    ],
)
def test_the_hands_follow_the_last_attack(armed, weapons, used, offered):
    fight = armed(*weapons)
    fight.attack("Beregar", {"weapon": used}, "Orc", MISS)
    assert parries(fight) == offered


def test_a_great_axe_leaves_no_hand_for_the_shield(armed):
    fight = armed(SHIELD, AXE)
    assert shown(fight) == ("Great axe 55 / 40", "In hand: great axe")
    parries(fight)
    assert fight.question.ask.usual.id == "parry Great axe"
    assert fight.question.ask.detail == "Not in hand: round shield (= overrules that)"


def test_a_master_who_shoots_ripostes_only_once_the_gm_puts_the_sword_in_hand(muster):
    archer = like(ITHILWEN, name="Beregar", weapons=[ITHILWEN["weapons"][0], BOW])
    fight = muster(archer, ORC).start(9, 5)
    fight.attack("Beregar", {"weapon": "Shortbow"}, "Orc", MISS)
    assert parries(fight) == []
    fight.answer(Answer(option="parry Longsword", ruled=True), 50, "hold")
    assert "although the longsword is not in hand" in fight.log
    assert shown(fight)[1] == "In hand: longsword"


def test_a_lost_weapon_is_not_replaced_until_another_is_taken_up(armed):
    fight = armed(SWORD, DAGGER)
    fight.attack("Beregar", "Orc", 98, 95)  # A mishap: weapon dropped.
    assert parries(fight) == []
    fight.answer("dodge", 20)
    fight.play(ChangeWeapon(who="Beregar"), "Dagger")
    assert parries(fight) == ["Dagger"]


def test_the_gm_can_fill_the_other_hand_until_both_are_needed(armed):
    fight = armed(SWORD, DAGGER, BOW)
    fight.play(CorrectPlace(who="Beregar", parries=0, dodges=0, prone=False, off_hand="Dagger"))
    fight.attack("Beregar", {"weapon": "Dagger"}, "Orc", MISS)
    assert shown(fight)[1] == "In hand: longsword and dagger"
    fight.play(ChangeWeapon(who="Beregar"), "Shortbow")
    assert shown(fight) == ("Shortbow 45", "In hand: shortbow")


def test_odds_take_a_named_parry_to_be_in_hand(armed):
    def odds(fight):
        blow = Blow("Orc", "Beregar", defence="Longsword")
        return exact_odds(
            fight.campaign.world, lambda table: blow_rules(table.game).blow(table, blow)
        )

    # 45 to hit, and 60 to parry; 2 of armour stop only a 2 on 1D8+1, and never a critical.
    assert float(1 - odds(armed(BOW, SWORD))["unhurt"]) == pytest.approx(
        0.4 * (0.04 + 0.41 * 7 / 8)
    )


@pytest.mark.parametrize(("weapon", "jarred"), [("Shortbow", []), ("Scimitar", ["Jarred"])])
def test_a_special_parry_jars_only_someone_within_reach(armed, weapon, jarred):
    fight = armed(SWORD, SHIELD)
    fight.attack("Orc", {"weapon": weapon}, "Beregar", HIT, "parry Round shield", 14)
    assert labels(fight["Orc"]) == jarred
