"""At 0 Endurance a hero is unconscious for an hour, however they came to it. Hild's own is 25."""

import pytest

from tests.games.fall.cast import define, holding
from tests.games.tor.camp import Camp
from tests.games.tor.cast import Skirmish, foe, hero
from weregild.core.commands.board import AddCondition, EndEffect
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.sheets import RemoveItem, SetField
from weregild.core.text import HOUR
from weregild.games.tor.rules.character import WAKING
from weregild.games.tor.rules.setup import GAME
from weregild.service.amendment import AMENDMENT

FALLS = "Hild drops unconscious."


def oak(place, bonus, kind="virtue"):
    changes = [{"to": "max_endurance", "add": bonus}]
    define(place.campaign, {"name": "Oak", "kind": kind, "changes": changes})


def edit(place, *path, value):
    place.campaign.perform(SetField(who="Hild", path=path, value=value))


def house_rule(place):
    rows = [row.model_dump(mode="json") | {"endurance": 5} for row in GAME.rulebook.cultures.rows]
    place.campaign.perform(SetRules(changes={"cultures": {"rows": rows}}))


WAYS = {
    "the trait is edited": lambda place: oak(place, 1),
    "it is removed": lambda place: place.campaign.perform(
        RemoveItem(who="Hild", path=("traits", 0))
    ),
    "a figure is typed": lambda place: edit(place, "hero", "max_endurance", value=17),
    "a house rule": house_rule,
}


def at_8_of_35(place):
    oak(place, 10)
    place.set("Hild", endurance=8)
    return place


@pytest.mark.parametrize("way", WAYS)
def test_between_fights_the_hero_falls_and_wakes_in_an_hour(way):
    camp = at_8_of_35(Camp(holding(hero(), "Oak")))
    WAYS[way](camp)
    assert (camp["Hild"].endurance, camp.due[0]) == (0, "In 60 min: Hild wakes")
    camp.wait(HOUR)
    assert (camp["Hild"].endurance, camp.log.count(FALLS)) == (1, 1)


@pytest.mark.parametrize("way", WAYS)
def test_in_a_fight_its_log_says_so_and_the_turn_moves_on(way):
    fight = at_8_of_35(Skirmish(holding(hero(), "Oak"), hero("Ivar"), foe()).next_round())
    WAYS[way](fight)
    assert (fight.log.count(FALLS), fight.acting) == (1, "Ivar")
    assert fight["Hild"].effect(WAKING)


def boosted(place, **length):
    oak(place, 10, "condition")
    place.play(AddCondition(who="Hild", name="Oak", remembered=True, **length))
    assert place["Hild"].max_endurance == 35
    place.set("Hild", endurance=8)
    return place


def test_a_trait_runs_out_as_time_passes(camp):
    boosted(camp, seconds=HOUR // 2).wait(HOUR)
    assert (camp.log.count(FALLS), camp.due[0]) == (1, "In 30 min: Hild wakes")


def test_it_runs_out_with_the_round(fight):
    boosted(fight, rounds=0).until("stances")
    assert fight.log.count(FALLS) == 1
    assert fight["Hild"].effect(WAKING)


def test_an_amendment_plays_the_fall_again(fight):
    boosted(fight, rounds=0)
    first = fight.campaign.journal.undoable.id
    fight.until("stances").campaign.amend(first)
    assert fight.campaign.pending(AMENDMENT).amendment.idle


def test_it_ends_with_the_fight(fight):
    boosted(fight, rounds=5).play(EndFight())
    assert fight.campaign.scene().character("Hild").effect(WAKING)


def test_it_is_lifted_from_a_wounded_hero_who_therefore_does_not_wake(camp):
    boosted(camp).wound("Hild", 5)
    camp.play(EndEffect(who="Hild", index=0))
    assert (camp.log.count(FALLS), camp["Hild"].effect(WAKING)) == (1, None)


def test_a_higher_maximum_brings_the_hero_round():
    camp = at_8_of_35(Camp(holding(hero(), "Oak")))
    oak(camp, 1)
    oak(camp, 10)
    assert (camp["Hild"].endurance, camp["Hild"].effect(WAKING)) == (8, None)


def test_an_adversary_is_out_of_the_fight(fight):
    fight.set("Orc", endurance=5)
    fight.campaign.perform(SetField(who="Orc", path=("adversary", "endurance"), value=15))
    assert "Orc is out of the fight." in fight.log
