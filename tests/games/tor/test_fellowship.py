"""Journeys and the Fellowship. Hild has Heart 7, Hope 15 and Load 8."""

import pytest

from tests.games.tor.camp import FAILURE, GREAT, SUCCESS, Camp
from tests.games.tor.cast import foe, hero
from weregild.core.commands.board import SetDead
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.games.tor.rules.commands.company import (
    FocusHarmed,
    SetFocus,
    UsePool,
)
from weregild.games.tor.rules.commands.phase import HopeAndShadow
from weregild.games.tor.rules.commands.rest import EndJourney, GainFatigue
from weregild.games.tor.rules.downtime import fellowship


def shares(**points):
    return [{"who": who, "points": count} for who, count in points.items()]


def pool(camp):
    return fellowship.points(camp.scene), fellowship.most(camp.scene)


def test_fatigue_adds_to_load_for_the_heroes_who_are_ticked():
    camp = Camp(hero(), hero("Ivar"), foe())
    camp.set("Hild", endurance=11)
    camp.play(GainFatigue(company=("Hild", "Orc"), fatigue=3))
    assert [camp[name].state.fatigue for name in ("Hild", "Ivar", "Orc")] == [3, 0, 0]
    assert camp.log.endswith("Hild gains 3 Fatigue, and is Weary.")


@pytest.mark.parametrize(
    ("vigour", "answers", "left"),
    [(0, [FAILURE], 6), (0, [SUCCESS], 5), (2, [FAILURE], 4), (2, [GREAT], 2), (7, [], 0)],
)
def test_journeys_end_takes_off_the_mounts_vigour_and_then_a_travel_roll(vigour, answers, left):
    camp = Camp(hero(skills={"Travel": 2}))
    camp.set("Hild", fatigue=6)
    camp.play(EndJourney(riders=[{"who": "Hild", "vigour": vigour}]), *answers)
    assert (camp["Hild"].state.fatigue, camp["Hild"].hero.mount_vigour) == (left, vigour)


@pytest.mark.parametrize(("vigour", "weary"), [(0, True), (1, False)])
def test_the_mount_can_lift_weariness_before_the_roll(camp, vigour, weary):
    camp.set("Hild", endurance=12, fatigue=4)
    assert camp.peek(EndJourney(riders=[{"who": "Hild", "vigour": vigour}])).weary == weary


def test_the_pool_has_a_point_for_each_living_hero_one_more_for_bree_and_the_bonus():
    camp = Camp(hero(), hero("Ivar"), hero("Nob", culture="Men of Bree"), foe())
    assert pool(camp) == (4, 4)
    camp.play(UsePool(bonus=2))
    assert pool(camp) == (6, 6)
    camp.play(SetDead(who="Nob", dead=True))
    assert pool(camp) == (4, 4)


def test_points_become_hope_one_for_one_until_the_pool_is_refilled(camp):
    camp.set("Hild", points=3, shadow=3)
    camp.set("Ivar", points=14)
    camp.play(UsePool(hope=shares(Hild=1, Ivar=1)))
    assert (camp["Hild"].points, camp["Ivar"].points, pool(camp)) == (4, 15, (0, 2))
    assert "No longer Miserable." in camp.log
    with pytest.raises(Refusal, match="the pool has none"):
        camp.play(UsePool(hope=shares(Hild=1)))
    camp.play(UsePool(refill=True, hope=shares(Hild=1)))
    assert (camp["Hild"].points, pool(camp)) == (5, (1, 2))


def test_no_point_is_wasted_on_hope_that_is_full(camp):
    camp.set("Hild", points=14)
    with pytest.raises(Refusal, match="room for 1 more"):
        camp.play(UsePool(hope=shares(Hild=2)))
    assert pool(camp) == (2, 2)


def test_a_focus_follows_a_hero_who_is_renamed():
    camp = Camp(hero(), hero("Ivar", focus="hild"), hero("Jora", focus="Ivar"))
    camp.play(SetField(who="Hild", path=("name",), value="Hildis"))
    assert [camp[name].hero.focus for name in ("Ivar", "Jora")] == ["Hildis", "Ivar"]


def test_a_focus_stays_with_a_namesake():
    camp = Camp(hero(), hero("Ivar", focus="Hild"), hero("Jora"))
    for name in ("Hild", "Jora"):
        camp.play(SetField(who="Jora", path=("name",), value=name))
    assert camp["Ivar"].hero.focus == "Hild"


def test_bad_harm_to_a_focus_gives_one_shadow(camp):
    with pytest.raises(Refusal, match="nobody’s Fellowship Focus"):
        camp.play(FocusHarmed(who="Hild"))
    camp.play(SetFocus(chosen={"Ivar": "Hild", "Hild": ""}, harmed="Hild"))
    assert (camp["Ivar"].shadow, camp["Hild"].shadow) == (1, 0)


@pytest.mark.parametrize(
    ("culture", "before", "yule", "after"),
    [
        ("Bardings", 2, False, 9),
        ("Bardings", 12, False, 15),
        ("Bardings", 2, True, 15),
        ("Rangers", 2, False, 6),
        ("Rangers", 2, True, 13),
    ],
)
def test_hope_in_the_fellowship_phase(culture, before, yule, after):
    camp = Camp(hero(culture=culture))
    camp.set("Hild", points=before)
    camp.play(HopeAndShadow(company=("Hild",), yule=yule))
    assert camp["Hild"].points == after


@pytest.mark.parametrize(
    ("culture", "yule", "answers", "left"),
    [
        ("Bardings", False, [], 2),
        ("Elves of Lindon", False, ["keep"], 4),
        ("Elves of Lindon", True, ["yes"], 2),
        ("High Elves of Rivendell", False, ["keep"], 5),
        ("High Elves of Rivendell", False, ["yes"], 2),
        ("High Elves of Rivendell", True, [], 2),
    ],
)
def test_a_cultures_limit_on_shedding_shadow_can_be_overruled(culture, yule, answers, left):
    camp = Camp(hero(culture=culture))
    camp.set("Hild", shadow=5)
    camp.play(HopeAndShadow(company=("Hild",), yule=yule, shed=shares(Hild=3)), *answers)
    assert (camp["Hild"].shadow, "Ruling:" in camp.log) == (left, answers == ["yes"])


def test_scars_are_not_shed(camp):
    camp.set("Hild", shadow=1, scars=2)
    camp.play(HopeAndShadow(company=("Hild",), shed=shares(Hild=3)))
    assert camp["Hild"].shadow == 2


def test_shadow_at_its_maximum_needs_a_bout_of_madness(camp):
    camp.set("Hild", shadow=15)
    assert "madness" in camp.peek(HopeAndShadow(company=("Hild",), shed=shares(Hild=1))).title
