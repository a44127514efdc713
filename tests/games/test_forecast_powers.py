"""Forecasts use powers in the games that have no spells of their own."""

from random import Random

from tests.games.fall import cast as fall
from tests.games.tor import cast as tor
from weregild.core.analysis.forecast import play_turn
from weregild.core.asking.play import Script, UnattendedTable


def uses(fight, rounds):
    table = UnattendedTable(fight.campaign.world.fork(), fight.id, Script("x"), Random(3))
    while table.round <= rounds:
        play_turn(table)
    return sum(line.event == "trait_used" for line in table.lines)


def test_a_fell_ability_that_does_no_harm_is_used_once_and_never_for_the_last_hate():
    def fight(hate):
        orc = tor.foe("Orc", "Strike Fear", hate=hate, endurance=200)
        return tor.Skirmish(*tor.heroes(2), orc).next_round()

    assert [uses(fight(hate), 3) for hate in (6, 1)] == [1, 0]


def test_a_power_of_the_falls_is_used_until_it_is_spent(campaign_file, open_campaign):
    campaign = open_campaign(campaign_file("fall"))
    use = {"cost": {"own": 1}, "who": "one", "steps": [{"harm": 1}]}
    fall.define(campaign, {"name": "Gift", "pool": {"max": 1}, "use": use})
    assert uses(fall.Bout(campaign, fall.holding(fall.A, "Gift"), fall.B).start(), 2) == 1
