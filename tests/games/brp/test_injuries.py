"""Gruesome Injuries, Near Death, and a major wound left to itself."""

import pytest

from tests.games.brp.cast import BEREGAR, SCAR, labels, like
from weregild.core.commands.downtime import PassTime
from weregild.core.text import HOUR, MINUTE, WEEK
from weregild.games.brp.rules.commands.care import EditWound, Tend, TreatWound
from weregild.games.brp.rules.commands.hazards import Poison
from weregild.reports.chronicle.telling import Chronicler

ARM, LEG, HEAD, TORSO = 1, 2, 3, 4
LEFT, RIGHT = 3, 4
SKILLS = ("Pick Lock", "Climb", "Swim", "Dodge", "See")
# With every attribute at 12, the first three points lost move no bonus.
PLAIN = {
    "name": "Beregar",
    "attributes": dict.fromkeys(("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"), 12),
    "skills": dict.fromkeys(SKILLS, 60),
}


@pytest.fixture
def maimed(encamp):
    def maim(*dice, hero=PLAIN):
        camp = encamp(hero).switch(gruesome_injuries=True)
        camp.wound("Beregar", 6, "gruesome", *dice)
        return camp

    return maim


@pytest.mark.parametrize(
    ("dice", "name", "scores", "skills"),
    [
        ((ARM, LEFT, 1), "Left arm sets badly", {"DEX": 10}, (60, 60, 60, 60, 60)),
        ((ARM, RIGHT, 2, 3), "Right fingers lost", {"DEX": 10}, (50, 60, 60, 60, 60)),
        ((ARM, LEFT, 3), "Left hand lost", {"DEX": 9}, (40, 60, 60, 60, 60)),
        ((ARM, LEFT, 4), "Left arm lost at the forearm", {"DEX": 8}, (39, 59, 59, 59, 60)),
        ((ARM, LEFT, 5), "Left arm lost at the elbow", {"DEX": 8}, (39, 39, 39, 59, 60)),
        ((ARM, LEFT, 6), "Left arm lost above the elbow", {"DEX": 8}, (19, 19, 19, 59, 60)),
        ((LEG, RIGHT, 1), "Right leg sets badly", {"DEX": 10}, (60, 60, 60, 60, 60)),
        ((LEG, LEFT, 2), "Left hamstring cut", {"DEX": 8}, (59, 59, 59, 59, 60)),
        ((LEG, LEFT, 3), "Left foot lost", {"DEX": 10}, (60, 40, 40, 40, 60)),
        ((LEG, LEFT, 5), "Left leg lost at the knee", {"DEX": 9}, (60, 40, 40, 40, 60)),
        ((LEG, LEFT, 6), "Left leg lost at the thigh", {"DEX": 8}, (59, 19, 19, 19, 60)),
        ((HEAD, 1), "Left eye lost", {"CHA": 10, "DEX": 10}, (60, 60, 60, 60, 60)),
        ((HEAD, 2), "Right eye lost", {"CHA": 10, "DEX": 10}, (60, 60, 60, 60, 60)),
        ((HEAD, 3), "Left ear lost", {"CHA": 11}, (60, 60, 60, 60, 55)),
        ((HEAD, 4), "Right ear lost", {"CHA": 11}, (60, 60, 60, 60, 55)),
        ((HEAD, 6, 5), "Teeth lost", {"CHA": 10, "CON": 11}, (60, 60, 60, 60, 60)),
        ((HEAD, 7), "Nose lost", {"CHA": 8}, (60, 60, 60, 60, 57)),
        ((HEAD, 9), "Severe head injury", {"INT": 9, "CHA": 9}, (60, 60, 60, 60, 60)),
        ((TORSO, 1), "Injured spine", {"STR": 6, "DEX": 6}, (54, 54, 54, 54, 60)),
        ((TORSO, 2, 8), "Damaged organs", {"CON": 4}, (60, 60, 60, 60, 60)),
        ((TORSO, 5, 4), "Broken ribs", {"CON": 8}, (60, 60, 60, 60, 60)),
    ],
)
def test_each_maiming_row_reaches_the_sheet(maimed, dice, name, scores, skills):
    camp = maimed(*dice)
    camp.play(TreatWound(who="Beregar", index=0, hit_points=6))
    hero = camp["Beregar"]
    assert [injury.name for injury in hero.sheet.injuries] == [name]
    assert dict(hero.sheet.attributes) == PLAIN["attributes"] | scores
    assert tuple(hero.skill_chance(skill).value for skill in SKILLS) == skills
    assert hero.max_hit_points == (scores.get("CON", 12) + 12 + 1) // 2


@pytest.mark.parametrize(
    ("dice", "loss", "seconds"),
    [((LEG, LEFT, 4), "1D4", 60), ((HEAD, 8), "1D6", 60), ((TORSO, 3), "1D6", 12)],
)
def test_bleeding_goes_on_at_its_own_pace_until_treated(maimed, dice, loss, seconds):
    camp = maimed(*dice)
    camp.begin(PassTime(company=("Beregar",), seconds=2 * seconds))
    assert camp.question.ask.dice == loss
    camp.answer(1, 2)
    hero = camp["Beregar"]
    assert (camp.run, hero.hit_points, len(hero.state.wounds)) == (None, 3, 1)
    camp.play(TreatWound(who="Beregar", index=0, hit_points=0))
    camp.wait(2 * HOUR)
    assert camp["Beregar"].hit_points == 3


def test_bleeding_in_a_fight_starts_next_round_and_hastens_the_collapse(fight):
    fight.switch(gruesome_injuries=True).wound("Beregar", 8, "gruesome", TORSO, 4)
    fight.end_round()
    fight.end_round(6)
    fight.lift("Beregar", "Bleeding 1D6 a round")
    assert (fight["Beregar"].hit_points, fight["Beregar"].barred("act")) == (1, "")
    fight.end_round()
    assert fight["Beregar"].barred("act") == "collapsed"


def test_a_destroyed_heart_kills_at_once_even_with_near_death(camp):
    camp.switch(gruesome_injuries=True, near_death=True).wound("Beregar", 8, "gruesome", TORSO, 6)
    assert camp["Beregar"].state.dead


def test_a_fate_point_cancels_even_that(maimed):
    hero = maimed(TORSO, 6, "fate", hero=like(PLAIN, fate_points=1))["Beregar"]
    assert (hero.state.dead, hero.hit_points, hero.sheet.fate_points) == (False, 6, 0)


def test_a_hand_lost_on_one_table_is_only_a_scar_on_the_other(maimed):
    camp = maimed(ARM, RIGHT, 3)
    camp.play(TreatWound(who="Beregar", index=0, hit_points=6))
    camp.wound("Beregar", 6, "major", 80)
    sheet = camp["Beregar"].sheet
    assert (sheet.injuries[-1].name, sheet.attributes.DEX) == ("A scar", 9)


@pytest.fixture
def dying(encamp):
    """CON 12, with a healer at hand."""
    camp = encamp(PLAIN, like(BEREGAR, name="Poppy", skills={"First Aid": 50}))
    camp.switch(near_death=True).wound("Beregar", 20, "dying", SCAR)
    return camp


def test_con_12_has_six_safe_minutes_and_then_rolls_each_minute_down_to_con_times_one(dying):
    assert (dying["Beregar"].hit_points, dying["Beregar"].barred("act")) == (0, "collapsed")
    dying.begin(PassTime(company=("Beregar",), seconds=18 * MINUTE))
    chances = []
    while dying.run:
        chances.append((dying.run.table.moment, dying.chance()))
        dying.answer(12)
    assert chances == [
        (f"After {minute} minutes", 12 * times)
        for minute, times in enumerate((10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1, 1), 7)
    ]
    dying.wait(MINUTE, 13)
    assert dying["Beregar"].state.dead


def test_in_a_fight_the_first_roll_ends_the_minute_after_the_grace(muster):
    fight = muster(like(BEREGAR, CON=1, SIZ=20)).switch(near_death=True)
    fight.next()
    fight.wound("Beregar", 11, "dying", SCAR)
    for _ in range(9):
        fight.end_round()
    fight.end_round(11)
    assert fight["Beregar"].state.dead


def test_one_hit_point_saves_the_dying_however_great_the_blow(dying):
    dying.play(TreatWound(who="Beregar", index=0, hit_points=1))
    dying.wait(2 * HOUR)
    assert (dying["Beregar"].hit_points, labels(dying["Beregar"])) == (1, [])


def test_the_stabilised_stay_at_0_and_get_up_after_a_weeks_healing(dying):
    dying.play(Tend(who="Beregar", ailment="dying"), "Poppy First Aid", 50)
    dying.wait(WEEK - HOUR)
    assert (dying["Beregar"].hit_points, labels(dying["Beregar"])) == (0, ["Collapsed"])
    dying.wait(HOUR, 2)
    assert (dying["Beregar"].hit_points, labels(dying["Beregar"])) == (2, [])


def test_the_chronicle_tells_of_dying_and_of_being_stabilised(dying):
    dying.play(Tend(who="Beregar", ailment="dying"), "Poppy First Aid", 50)
    chronicler = Chronicler(dying.campaign.world)
    told = " ".join(map(str, chronicler.tell(*chronicler.keys).paragraphs))
    assert told.index("Beregar is dying.") < told.index("Beregar is stable.")


def test_more_harm_neither_restarts_the_count_nor_goes_below_0(dying):
    dying.play(Poison(victims=("Beregar",), name="Curare", potency=25, onset=1))
    dying.wait(6 * MINUTE)
    dying.wound("Beregar", 2, "dying")
    dying.wait(MINUTE, 50)
    dying.play(TreatWound(who="Beregar", index=0, hit_points=1))
    assert dying["Beregar"].hit_points == 1


def test_a_second_major_wound_leaves_its_victim_dying_at_0(fight):
    fight.switch(near_death=True).wound("Beregar", 8, SCAR)
    fight.wound("Beregar", 1, "dying", SCAR, critical=True)
    assert (fight["Beregar"].hit_points, "Dying" in labels(fight["Beregar"])) == (0, True)


def test_a_wound_edited_down_to_0_hit_points_is_near_death_too(camp):
    camp.switch(near_death=True).wound("Beregar", 5)
    camp.play(EditWound(who="Beregar", index=0, unhealed=15, severity="minor", cause="", area=""))
    assert labels(camp["Beregar"]) == ["Collapsed", "Dying"]


@pytest.mark.parametrize(
    ("con", "dice", "dead", "left"),
    [(15, (16,), True, 15), (15, (15, 6), False, 9), (20, (20, 1), False, 19)],
)
def test_an_hour_untreated_is_con_on_d20_which_near_death_does_not_delay(
    encamp, con, dice, dead, left
):
    camp = encamp(like(BEREGAR, CON=con)).switch(near_death=True)
    camp.wound("Beregar", 9, SCAR)
    camp.wait(HOUR - MINUTE)
    camp.wait(MINUTE, *dice)
    assert (camp["Beregar"].state.dead, camp["Beregar"].sheet.attributes.CON) == (dead, left)
