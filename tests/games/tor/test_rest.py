"""Hild has Strength 5, Endurance 25, Hope 15 and Load 8."""

from random import Random

import pytest

from tests.games.tor.camp import FAILURE, GREAT, SUCCESS, Camp
from tests.games.tor.cast import EYE, GANDALF, Skirmish, foe, hero, heroes
from weregild.core.commands.downtime import PassTime
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import Refusal
from weregild.core.text import DAY, HOUR, MINUTE, WEEK
from weregild.games.tor.rules.commands.care import EditWound, Poison, Tend
from weregild.games.tor.rules.commands.rest import Rest
from weregild.games.tor.rules.downtime.rest import DOWNTIME

TEND = Tend(who="Hild", healer="Ivar")
NIGHT = 8 * HOUR


@pytest.mark.parametrize(("before", "after"), [(10, 15), (22, 25)])
def test_a_short_rest_gives_back_strength_in_endurance(camp, before, after):
    camp.set("Hild", endurance=before)
    camp.rest("short")
    assert camp["Hild"].endurance == after


def test_a_short_rest_does_nothing_for_the_wounded(camp):
    camp.wound("Hild", 5)
    camp.set("Hild", endurance=10)
    camp.rest("short")
    assert camp["Hild"].endurance == 10
    assert "Hild gains nothing from the rest (Wounded)." in camp.log


@pytest.mark.parametrize(("answer", "after"), [("keep", 15), ("yes", 20)])
def test_a_second_short_rest_in_a_day_takes_a_ruling(camp, answer, after):
    camp.set("Hild", endurance=10)
    camp.rest("short")
    camp.set("Ivar", endurance=10)
    camp.rest("short", answer)
    assert (camp["Hild"].endurance, camp["Ivar"].endurance) == (after, 15)
    assert ("Ruling:" in camp.log) == (answer == "yes")


def test_a_night_allows_another_short_rest(camp):
    camp.set("Hild", endurance=24)
    camp.rest("short")
    camp.rest("night")
    camp.set("Hild", endurance=10)
    camp.rest("short")
    assert camp["Hild"].endurance == 15


def test_a_night_restores_all_endurance_or_only_strength_if_wounded(camp):
    camp.wound("Hild", 9)
    for name in ("Hild", "Ivar"):
        camp.set(name, endurance=3)
    camp.rest("night")
    assert (camp["Hild"].endurance, camp["Ivar"].endurance) == (8, 25)
    camp.rest("night")
    assert camp["Hild"].endurance == 13


def test_each_days_rest_is_a_night_and_a_day_of_mending(camp):
    camp.wound("Hild", 5)
    camp.set("Hild", endurance=2)
    for days, endurance in ((4, 7), (3, 12), (2, 17)):
        camp.rest("night")
        assert (camp.days("Hild"), camp["Hild"].endurance) == ([days], endurance)
    assert camp.due == [
        "In 8 h: Hild has had a prolonged rest",
        "In 2 days: Hild is no longer Wounded",
    ]


def test_failed_first_aid_can_be_tried_again_the_next_morning(camp):
    camp.wound("Hild", 9)
    camp.play(TEND, FAILURE)
    camp.rest("night")
    camp.play(TEND, SUCCESS)
    assert camp.days("Hild") == [9 - 1 - 1]


def test_each_night_brings_a_day_of_poison_and_a_morning_to_treat_it(camp):
    poisoned(camp)
    for loss in (2, 3, 4):
        camp.rest("night", "nobody", loss)
    assert camp["Hild"].endurance == 25 - 2 - 3 - 4


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 1), (6, 6)])
def test_nights_give_hope_only_to_a_hero_with_none(camp, before, after):
    camp.set("Hild", points=before)
    camp.wait(WEEK)
    assert camp["Hild"].points == after


@pytest.mark.parametrize(
    ("activity", "endurance", "fatigue"), [("rest", 25, 5), ("safe", 25, 2), ("none", 10, 5)]
)
def test_three_days_by_how_they_are_spent(camp, activity, endurance, fatigue):
    camp.set("Hild", endurance=10, fatigue=5)
    camp.spend_it(activity)
    camp.wait(3 * DAY)
    assert (camp["Hild"].endurance, camp["Hild"].state.fatigue) == (endurance, fatigue)


@pytest.mark.parametrize("step", [3 * DAY, DAY, NIGHT, 90 * MINUTE])
def test_there_is_one_night_a_day_however_the_time_is_cut_up(camp, step):
    camp.wound("Hild", 9)
    camp.set("Hild", endurance=2)
    for _ in range(3 * DAY // step):
        camp.wait(step)
    assert (camp["Hild"].endurance, camp.days("Hild")) == (2 + 3 * 5, [6])


def test_the_due_list_has_rests_and_mending(camp):
    camp.set("Ivar", endurance=10)
    camp.wound("Hild", 4)
    assert camp.due == [
        "In 60 min: Ivar regains 5 Endurance from a short rest",
        "In 8 h: Ivar has had a prolonged rest",
        "In 4 days: Hild is no longer Wounded",
    ]


def test_a_fight_breaks_a_night():
    fight = Skirmish(*heroes(2), foe())
    fight.set("Hild", points=0)
    fight.campaign.perform(PassTime(company=("Hild",), seconds=7 * HOUR), "")
    fight.next_round().play(EndFight())
    fight.campaign.perform(PassTime(company=("Hild",), seconds=7 * HOUR), "")
    assert fight.campaign.scene("").character("Hild").points == 0


def test_nobody_rests_in_a_running_fight_or_when_set_to_no_rest(fight, camp):
    with pytest.raises(Refusal, match="still in"):
        fight.campaign.perform(Rest(company=("Hild",), length="night"), "")
    camp.spend_it("none")
    with pytest.raises(Refusal, match="No rest"):
        camp.rest("night")


def test_a_night_refreshes_an_adversary_who_is_kept():
    camp = Camp(hero(), foe())
    camp.set("Orc", endurance=3, points=0)
    camp.rest("short")
    assert camp["Orc"].endurance == 3
    camp.rest("night")
    assert (camp["Orc"].endurance, camp["Orc"].points) == (20, 4)


def test_the_hour_spent_unconscious_is_no_short_rest(camp):
    camp.set("Hild", endurance=0)
    camp.wait(HOUR)
    assert camp["Hild"].endurance == 1
    camp.wait(HOUR)
    assert camp["Hild"].endurance == 6


def test_the_wounded_lie_unconscious_until_morning(camp):
    camp.wound("Hild", 5)
    camp.set("Hild", endurance=0)
    camp.wait(NIGHT - 1)
    assert camp["Hild"].endurance == 0
    camp.wait(1)
    assert "Hild wakes, and regains 5 Endurance from a prolonged rest." in camp.log


@pytest.mark.parametrize("activity", ["rest", "none"])
def test_part_days_of_mending_add_up(camp, activity):
    camp.wound("Hild", 2)
    camp.spend_it(activity)
    left = []
    for _ in range(4):
        camp.wait(12 * HOUR)
        left.append(camp.days("Hild"))
    assert left == [[2], [1], [1], []]


def test_days_that_the_gm_types_are_counted_from_now(camp):
    camp.wound("Hild", 5)
    camp.wait(20 * HOUR)
    camp.play(EditWound(who="Hild", severity="severe", days=1, cause=""))
    assert camp.due == ["In 24 h: Hild is no longer Wounded"]


def test_a_moderate_wound_clears_in_three_hours_and_so_spoils_no_night(camp):
    camp.wound("Hild", GANDALF)
    camp.set("Hild", endurance=4)
    camp.wait(3 * HOUR - 1)
    assert camp["Hild"].wounded
    camp.wait(5 * HOUR + 1)
    assert (camp["Hild"].wounded, camp["Hild"].endurance) == (False, 25)


def test_the_lengths_are_house_rules(camp):
    camp.play(SetRules(changes={"readings": {"hours_a_night": 6, "hours_moderate": 12}}))
    camp.wound("Hild", GANDALF)
    camp.set("Hild", endurance=4)
    camp.wait(6 * HOUR)
    assert (camp["Hild"].endurance, camp.due[0]) == (9, "In 6 h: Hild is no longer Wounded")


def test_failed_first_aid_is_tried_again_after_a_day_and_a_success_never(camp):
    camp.wound("Hild", 9)
    camp.play(TEND, FAILURE)
    assert "In 24 h: Hild can be given first aid again" in camp.due
    camp.wait(DAY - 1)
    assert "after a day" in camp.peek(TEND).title
    camp.wait(1)
    camp.play(TEND, GREAT)
    assert camp.days("Hild") == [9 - 1 - 2]
    camp.wait(2 * DAY)
    assert "already had" in camp.peek(TEND).title


def test_a_companion_can_help_a_roll_outside_a_fight(camp):
    camp.wound("Hild", 9)
    camp.play(TEND, {"Healing/help": "Hild"}, (1, 1, 1, 1))
    assert camp["Hild"].points == 14


def test_the_dying_who_are_saved_wake_in_an_hour_and_then_mend(camp):
    camp.wound("Hild", EYE)
    camp.wait(30 * MINUTE)
    camp.play(TEND, SUCCESS)
    camp.wait(HOUR)
    assert (camp["Hild"].endurance, camp.days("Hild")) == (1, [9])
    camp.wait(9 * DAY - HOUR)
    assert (camp["Hild"].endurance, camp.days("Hild")) == (25, [])


@pytest.mark.parametrize(
    ("answers", "dead"), [(["nobody"], True), (["Ivar", FAILURE], True), (["Ivar", SUCCESS], False)]
)
def test_time_stops_for_a_healing_roll_before_the_dying_die(camp, answers, dead):
    camp.wound("Hild", EYE)
    camp.begin(camp.time(DAY))
    assert camp.offered() == ["Ivar", "nobody"]
    camp.finish(*answers)
    assert camp["Hild"].state.dead == dead


def test_it_does_not_stop_if_healing_has_already_failed(camp):
    camp.wound("Hild", EYE)
    camp.play(TEND, FAILURE)
    camp.wait(HOUR)
    assert camp["Hild"].state.dead


def poisoned(camp, level="severe", **tallies):
    camp.set("Hild", **tallies)
    camp.play(Poison(who="Hild", level=level))
    return camp


@pytest.mark.parametrize(
    ("level", "faces", "endurance", "still"),
    [
        ("severe", 7, 13, True),
        ("severe", GANDALF, 20, False),
        ("moderate", (3, GANDALF), 20, False),
        ("grievous", (3, GANDALF), 17, True),
    ],
)
def test_poison_allows_no_rest_and_harms_each_day(camp, level, faces, endurance, still):
    poisoned(camp, level, endurance=20).wait(DAY, "nobody", faces)
    assert (camp["Hild"].endurance, camp["Hild"].poisoned) == (endurance, still)


def test_poison_goes_on_day_after_day(camp):
    poisoned(camp).wait(3 * DAY, "nobody", 2, "nobody", 3, "nobody", 4)
    assert camp["Hild"].endurance == 25 - 2 - 3 - 4
    assert camp.due[-1] == "In 24 h: Hild rolls against severe poison"


@pytest.mark.parametrize("feat", [EYE, 6])
def test_poison_that_takes_the_last_endurance_leaves_a_hero_dying(camp, feat):
    poisoned(camp, endurance=6).wait(DAY, "nobody", feat)
    assert (camp["Hild"].dying, camp["Hild"].wounded) == (True, False)
    camp.play(TEND, SUCCESS)
    camp.wait(HOUR)
    assert (camp["Hild"].endurance, camp["Hild"].poisoned) == (1, True)


@pytest.mark.parametrize(("level", "dice"), [("moderate", 2), ("severe", 1), ("grievous", 0)])
def test_the_morning_healing_roll_loses_dice_to_a_worse_poison(camp, level, dice):
    poisoned(camp, level)
    assert camp.peek(camp.time(NIGHT), "Ivar").count == dice
    assert camp.peek(TEND).count == dice


def test_a_cure_in_the_morning_comes_too_late_for_that_night(camp):
    poisoned(camp, endurance=10).wait(NIGHT, "Ivar", (9, 4))
    assert (camp["Hild"].poisoned, camp["Hild"].endurance) == (False, 10)
    camp.wait(DAY)
    assert camp["Hild"].endurance == 25


def test_hope_spent_on_one_morning_is_not_spent_on_the_next(camp):
    poisoned(camp).begin(camp.time(DAY + NIGHT), "Ivar")
    spend = next(key for key in camp.run.table.settings if key.endswith("/spend"))
    camp.finish({spend.removeprefix("toggle/"): "point"}, (1, 1, 1), 2, "Ivar", (1, 1))
    assert camp["Ivar"].points == 14


def test_a_days_rest_brings_what_was_listed_in_that_order(camp):
    camp.set("Ivar", endurance=3)
    poisoned(camp).wait(HOUR)
    assert camp.due == [
        "In 7 h: Hild gets the day’s Healing roll for poison",
        "In 7 h: Ivar has had a prolonged rest",
        "In 23 h: Hild rolls against severe poison",
    ]
    camp.rest("night", "Ivar", (1, 1), 5)
    when = {line.event: line.moment for line in camp.lines}
    assert [when[event] for event in ("rolls", "rested", "poison_works")] == [
        "After 7 hours",
        "After 7 hours",
        "After 23 hours",
    ]


def test_a_round_of_fighting_does_not_show_in_an_hour_of_waiting(camp):
    camp.set("Hild", endurance=0)
    camp.wait(30)
    camp.wait(HOUR - 30)
    assert [line.moment for line in camp.lines[-2:]] == ["1 hour", "After 1 hour"]


def test_a_cure_that_fails_in_the_morning_waits_for_the_next(camp):
    poisoned(camp).rest("night", "Ivar", (1, 1), 2)
    assert "not yet due" in camp.peek(TEND).title


def test_a_days_roll_that_nobody_made_can_be_made_later(camp):
    poisoned(camp).play(TEND, (1, 1))
    camp.rest("night", "nobody", 2)
    camp.play(TEND, (9, 4))
    assert not camp["Hild"].poisoned


def test_a_failed_cure_is_repeated_that_day_only_by_a_ruling(camp):
    poisoned(camp).play(TEND, (1, 1))
    assert "not yet due" in camp.peek(TEND).title


def test_healing_asks_which_when_there_is_both_a_wound_and_poison(camp):
    camp.wound("Hild", 5)
    poisoned(camp).play(TEND, "wound", SUCCESS)
    camp.play(TEND, "poison", (9, 4))
    assert (camp.days("Hild"), camp["Hild"].poisoned) == ([4], False)


def test_a_second_dose_does_not_put_off_the_roll(camp):
    poisoned(camp).wait(4 * HOUR)
    camp.play(Poison(who="Hild", level="grievous"))
    assert camp.due[-1] == "In 20 h: Hild rolls against grievous poison"


@pytest.mark.parametrize("seed", range(5))
def test_two_years_pass_for_a_battered_company(seed):
    camp = Camp(*heroes(7))
    camp.dice.otherwise = Random(seed)
    camp.spend_it("safe")
    for number, name in enumerate(camp.company):
        camp.wound(name, (EYE, GANDALF, 10)[number % 3])
        camp.set(name, fatigue=20, points=0)
        camp.play(Poison(who=name, level="grievous"))
    camp.play(camp.time(104 * WEEK, roll_all=True))
    assert camp.due == []
    for name in camp.company:
        assert (camp[name].endurance, camp[name].state.fatigue, camp.days(name)) == (25, 0, [])


def test_what_hinders_the_wounded_reads_well_with_several_names(camp):
    camp.wound("Hild", 5)
    camp.set("Hild", endurance=10)
    said = DOWNTIME.hindrance(camp["Hild"]).format("Hild, Ivar")
    assert said == "Only Strength returns each night to Hild, Ivar: Wounded."
