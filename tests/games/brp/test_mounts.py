"""Riders and mounts, by the figures of BRP Universal Game Engine."""

from random import Random

import pytest

from tests.games.brp.cast import BEREGAR, ORC, SCAR, Skirmish, labels, like
from tests.support import put_sheet
from weregild.core.commands.board import HideOrReveal, SetDead, SetStanding
from weregild.core.commands.combatants import AddFromTemplate, RemoveCombatant
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.sheets import DeleteSheet, SetField
from weregild.core.views.secrecy import known_fight
from weregild.core.views.status_text import verdict
from weregild.games.brp.rules.commands.combat import Flee
from weregild.games.brp.rules.commands.declarations import Declare
from weregild.games.brp.rules.commands.riding import Mount
from weregild.service.odds import has_odds

# STR + SIZ is 54, for +2D6. It has 19 hit points.
KICK = {"name": "Kick", "kind": "natural", "attack": 20, "damage": "2D8"}
HORSE = like(ORC, name="Snowmane", weapons=[KICK], STR=28, SIZ=26, armour=[])
RIDER = like(BEREGAR, mount="Snowmane", skills={"Ride": 50, "Dodge": 41})
SPEARMAN = like(ORC, weapons=[{"name": "Short spear", "attack": 45, "parry": 35}])


@pytest.fixture
def field(campaign_file, open_campaign):
    campaign = open_campaign(campaign_file())
    put_sheet(campaign, HORSE)
    return Skirmish(campaign, RIDER, SPEARMAN).start(9, 5)


def test_a_mount_comes_with_its_rider_and_takes_a_turn_only_if_one_is_declared(field):
    assert (field["Snowmane"].fight.side, field["Beregar"].astride) == ("party", True)
    assert field.order == ["Beregar", "Orc"]
    field.next()
    field.next()
    field.play(Declare(who="Snowmane", intent="Attack"))
    field.next(9, 7, 5)
    assert field.order == ["Beregar", "Snowmane", "Orc"]
    field.play(SetDead(who="Beregar", dead=True))
    assert verdict(field.scene) == "Nobody in the party is fit to fight."


def test_ride_caps_weapons_and_dodge_is_halved_until_the_rider_dismounts(field):
    def chances():
        hero = field["Beregar"]
        sword, bow = hero.sheet.weapons
        found = hero.attack_chance(sword), hero.parry_chance(sword), hero.attack_chance(bow)
        return [number.value for number in (*found, hero.dodge_chance())]

    assert chances() == [50, 50, 45, 21]
    field.play(Mount(who="Beregar"))
    assert (chances(), field.acting) == ([60, 60, 45, 41], "Orc")
    field.play(Mount(who="Beregar"))
    assert field["Beregar"].astride


@pytest.mark.parametrize(("ride", "dice"), [(50, "1D10+1+2D6"), (51, "1D10+1+1D4")])
def test_a_charge_takes_a_ride_roll_and_uses_the_mounts_bonus(field, ride, dice):
    field.open_attack("Beregar", {"charge": "yes"}, "Orc", ride, 30, "none")
    assert field.question.ask.dice == dice


def test_a_braced_spear_adds_it_too(field):
    field.open_attack("Orc", {"charge": "yes"}, "Beregar", 30, "none")
    assert field.question.ask.dice == "1D6+1+2D6"


def test_knockback_unseats_with_luck_against_the_fall_and_stamina_against_a_stun(field):
    # A special for 3 less armour, 2 yards; Luck 55 fails for 5 less armour; Stamina 75 fails.
    field.attack("Orc", "Beregar", 8, "none", 3, 2, 56, 5, 76)
    hero = field["Beregar"]
    assert (hero.fight.mounted, hero.state.lost) == (False, 4)
    assert labels(hero) == ["Prone", "Stunned by the fall"]
    field.new_round(5)
    assert field.order == ["Orc"]
    field.new_round(9, 5)
    assert labels(field["Beregar"]) == ["Prone"]


def test_the_blow_has_no_odds_left_while_its_victim_falls(field):
    field.open_attack("Orc", "Beregar", 8, "none", 3, 2, 56, 5)
    assert "Stamina" in field.question.title
    assert not has_odds(field.run, field.question)


def test_a_major_wound_unseats_and_fumbled_luck_drags(field):
    field.wound("Beregar", 8, SCAR, 100, 2, 75)
    assert not field["Beregar"].fight.mounted
    assert "Dragged" in labels(field["Beregar"])


def test_no_way_of_losing_the_mount_leaves_anyone_mounted(field):
    for lose in (
        lambda: field.wound("Snowmane", 19, "dies", 55, 75),
        lambda: field.play(SetDead(who="Snowmane", dead=True)),
        lambda: field.play(SetStanding(who="Snowmane", standing="fled")),
        lambda: field.play(RemoveCombatant(who="Snowmane")),
        lambda: field.campaign.perform(DeleteSheet(who="Snowmane")),
        lambda: field.campaign.perform(SetField(who="Beregar", path=("mount",), value="")),
    ):
        lose()
        assert not field["Beregar"].fight.mounted
        field.campaign.undo()
        assert field["Beregar"].astride


def test_a_rider_flees_and_comes_back_on_the_mount(field):
    for standing in ("fled", "fighting"):
        field.play(SetStanding(who="Beregar", standing=standing))
        assert (field["Snowmane"].fight.standing, field["Beregar"].astride) == (standing, True)


def test_a_hidden_mount_is_not_named_to_the_players(field):
    field.play(HideOrReveal(who="Snowmane"))
    assert known_fight(field.scene).scene.character("Beregar").sheet.mount == ""


def test_a_mount_from_the_bestiary_is_a_companion_whose_tie_outlives_a_new_name(fight):
    fight.dice.otherwise = Random(1)
    campaign = fight.campaign
    campaign.perform(SetField(who="Beregar", path=("mount",), value="horse"))
    horse = fight["Beregar’s horse"]
    assert (horse.state.with_party, fight["Beregar"].fight.mount) == (True, horse.id)
    campaign.perform(SetField(who=horse.id, path=("name",), value="Bill"))
    fight.play(EndFight())
    later = Skirmish(campaign)
    assert (later["Beregar"].sheet.mount, later["Beregar"].fight.mount) == ("Bill", horse.id)


def test_each_orc_comes_on_a_warg_of_its_own_which_fights(muster):
    fight = muster(BEREGAR)
    fight.dice.otherwise = Random(1)
    fight.play(AddFromTemplate(template="bestiary-warg-rider", count=2))
    assert fight["Warg rider 2"].fight.mount == fight["Warg 2"].id
    assert fight["Warg rider 2"].astride
    assert not fight["Warg 2"].holds_back


def test_those_engaged_may_strike_one_who_flees_as_a_ruling(fight):
    fight.attack("Beregar", "Orc", 80)
    fight.play(Flee(who="Orc"), "Beregar", 30, "none", 5)
    assert (fight["Orc"].fight.standing, fight["Orc"].state.lost) == ("fled", 3)
    assert "Ruling: Beregar has a parting blow at Orc." in fight.log
    fight.campaign.undo()
    fight.play(Flee(who="Orc"), "Beregar", 30, "none", 15, "dies")
    assert (fight["Orc"].fight.standing, fight["Orc"].state.dead) == ("fighting", True)
