"""Each shot takes one, in every game."""

import pytest

from tests.games.brp import cast as brp
from tests.games.fall import cast as fall
from tests.games.tor import cast as tor
from weregild.core.commands.ammunition import TieAmmunition
from weregild.core.commands.command import commands_of
from weregild.core.traits.ammunition import quivers
from weregild.core.views.status_text import chips
from weregild.games.brp.rules.commands.combat import ChangeWeapon


def in_brp(opened):
    fight = brp.Skirmish(opened("brp"), brp.BEREGAR, brp.ORC).start(9, 5)
    fight.play(ChangeWeapon(who="Beregar"), "Shortbow")
    return fight, "Shortbow", ("Orc", 80), lambda: fight.new_round(9, 5)


def in_fall(opened):
    archer = {"name": "A", "skills": {"Accuracy": 5}, "weapons": [{"name": "Short bow"}]}
    fight = fall.Bout(opened("fall"), archer, fall.C).start()

    def turn():
        while fight.acting != "A":
            fight.next()

    turn()
    return fight, "Short bow", ("C", 69, "chest", (1, 1, 1)), turn


def in_tor(opened):
    fight = tor.Skirmish(tor.hero(weapons=("Bow",)), *tor.heroes(3)[1:], tor.foe())
    fight.next()
    fight.next_round(Hild="Rearward")

    def turn():
        while fight.acting != "Hild":
            fight.next_round() if fight.phase != "company" else fight.next()

    turn()
    return fight, "Bow", ("Orc", tor.MISS), turn


@pytest.mark.parametrize("game", [in_brp, in_fall, in_tor])
def test_an_archer_with_two_arrows_shoots_two(game, campaign_file, open_campaign):
    fight, bow, shot, next_turn = game(lambda name: open_campaign(campaign_file(name)))
    who, kinds = fight.acting, commands_of(fight.campaign.game)
    attack, miss = kinds["Attack"](who=who), kinds["Miss"](who=who)

    def shown():
        return [chip.text for chip in chips(fight.scene, fight[who]) if "rrows" in chip.text]

    assert (fight[who].missiles, quivers(fight[who]), shown()) == ((bow,), [], [])
    fight.campaign.perform(TieAmmunition(who=who, weapon=bow, item="arrows", count=2))
    fight.play(attack, *shot)
    assert shown() == ["Arrows 1"]
    next_turn()
    fight.play(miss)
    assert shown() == ["No arrows"]
    next_turn()
    for command, answers in ((attack, shot[:1]), (miss, ())):
        fight.begin(command, *answers)
        assert fight.question.title == f"{who} has no arrows left."
        fight.campaign.abandon(fight.id)
    fight.campaign.perform(TieAmmunition(who=who, weapon=bow))
    fight.play(miss)


def test_a_weapon_draws_only_on_what_it_is_tied_to(campaign_file, open_campaign):
    fight = brp.Skirmish(open_campaign(campaign_file()), brp.ORC)
    fight.campaign.perform(TieAmmunition(who="Orc", weapon="Shortbow", item="arrows", count=9))
    fight.campaign.perform(TieAmmunition(who="Orc", weapon="Shortbow", item="bolts", count=5))
    tied = [list(map(str, quivers(fight["Orc"], name))) for name in ("Shortbow", "Javelin")]
    assert tied == [["Bolts 5"], []]
