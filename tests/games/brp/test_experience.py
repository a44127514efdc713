"""Experience ticks, their rolls at the end of a game night, and the party's secret rolls."""

import pytest

from tests.games.brp.cast import BEREGAR, ORC, Camp, like
from weregild.core.commands.party import EndNight, EveryoneRolls, SecretRoll, verdicts
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.text import plain
from weregild.core.views.secrecy import known_apart
from weregild.games.brp.rules.commands.rolls import RollSkill, SetTick
from weregild.service.history import history_of

NALI = like(BEREGAR, name="Náli", INT=13, skills={"See": 40})
BOTH = ("Beregar", "Náli")
ALONE = EndNight(company=("Beregar",))


def ticks(character):
    return [str(tick) for tick in character.state.ticks]


def tick(camp, name, kind="skill", who="Beregar"):
    camp.play(SetTick(who=who, kind=kind, name=name, on=True))


def see(character):
    return character.sheet.skills["See"].chance


def test_a_success_ticks_a_skill_once_and_a_failure_never(camp):
    roll = RollSkill(who="Beregar", kind="skill", name="See")
    camp.play(roll, 56)
    assert ticks(camp["Beregar"]) == []
    camp.play(roll, 55)
    camp.play(roll, 20)
    assert ticks(camp["Beregar"]) == ["See"]


def test_an_attribute_roll_or_one_called_easy_earns_nothing(camp):
    camp.play(RollSkill(who="Beregar", kind="attribute", name="POW"), 20)
    camp.play(RollSkill(who="Beregar", kind="skill", name="See"), {"experience": "easy"}, 20)
    assert ticks(camp["Beregar"]) == []


def test_a_heros_attack_and_parry_tick_apart_and_a_foe_gains_nothing(fight):
    fight.attack("Beregar", "Orc", 50, "parry Scimitar", 20)
    fight.attack("Orc", "Beregar", 30, "parry Longsword", 50)
    assert ticks(fight["Beregar"]) == ["Longsword attack", "Longsword parry"]
    assert ticks(fight["Orc"]) == []


@pytest.mark.parametrize(
    ("changes", "dice", "after"),
    [
        # INT 12 adds 6, and the total must beat the skill.
        ({"skills": {"See": 55}}, (49,), 55),
        ({"skills": {"See": 55}}, (50, 4), 59),
        # Half of 13 rounds up to 7.
        ({"skills": {"See": 55}, "INT": 13}, (49, 1), 56),
        # From 100 up, a total of 100 is enough.
        ({"skills": {"See": 104}}, (93,), 104),
        ({"skills": {"See": 104}}, (94, 6), 110),
    ],
)
def test_an_experience_roll_and_half_of_int_must_beat_the_skill(encamp, changes, dice, after):
    camp = encamp(like(BEREGAR, **changes))
    tick(camp, "See")
    camp.play(ALONE, *dice)
    assert (see(camp["Beregar"]), ticks(camp["Beregar"])) == (after, [])


def test_one_step_rolls_for_everyone_and_the_history_says_why(encamp):
    camp = encamp(BEREGAR, NALI)
    tick(camp, "Longsword", "parry")
    tick(camp, "See", who="Náli")
    camp.dice.load(55, 3, 34, 5)
    camp.play(EndNight(company=BOTH, roll_all=True))
    sword = camp["Beregar"].sheet.weapons[0]
    assert (sword.attack, sword.parry, see(camp["Náli"])) == (60, 63, 45)
    story = plain(camp.campaign.journal.log(history_of("Náli"))[-1].line.spans)
    assert all(words in story for words in ("40", "45", "End the game night"))
    camp.campaign.undo()
    assert (see(camp["Náli"]), ticks(camp["Beregar"])) == (40, ["Longsword parry"])


def test_an_untrained_skill_rises_from_its_base_and_bonus(encamp):
    camp = encamp(NALI)
    tick(camp, "Listen", who="Náli")
    camp.play(EndNight(company=("Náli",)), 5, 2)
    # Base 10, and 1 for INT 13.
    assert camp["Náli"].sheet.skills["Listen"].chance == 13


def test_a_tick_follows_a_weapon_that_is_renamed(camp):
    tick(camp, "Longsword", "attack")
    camp.play(SetField(who="Beregar", path=("weapons", 0, "name"), value="Bright edge"))
    camp.play(ALONE, 90, 1)
    assert camp["Beregar"].sheet.weapons[0].attack == 61


def test_a_bow_has_no_parry_to_tick(camp):
    with pytest.raises(Refusal, match="no Shortbow parry"):
        tick(camp, "Shortbow", "parry")


@pytest.mark.parametrize(
    ("difficulty", "dice", "earned"),
    [
        ("normal", (55, 41), ["See"]),
        ("calm", (55, 41), []),
        ("easy", (90, 81), []),
        ("difficult", (27, 21), ["See"]),
    ],
)
def test_a_secret_roll_asks_nothing_and_ticks_only_under_pressure(encamp, difficulty, dice, earned):
    camp = encamp(BEREGAR, NALI)
    camp.dice.load(*dice)
    outcome = camp.campaign.perform(SecretRoll(company=BOTH, skill="See", difficulty=difficulty))
    assert [span.text for span in verdicts(outcome.lines)] == ["success", "failure"]
    assert all(line.secret for line in outcome.lines)
    assert (ticks(camp["Beregar"]), ticks(camp["Náli"])) == (earned, [])


@pytest.mark.parametrize(
    "secretly",
    [
        SecretRoll(company=("Beregar",), skill="See"),
        EveryoneRolls(company=("Beregar",), skill="See", secret=True),
    ],
)
def test_a_player_learns_of_a_tick_only_when_it_is_earned_openly(camp, secretly):
    def known():
        state = known_apart(camp.campaign.world, "Beregar")[1]
        return [str(each) for each in (*state.ticks, *state.secret_ticks)]

    camp.dice.load(30, 30)
    camp.campaign.perform(secretly)
    assert (ticks(camp["Beregar"]), known()) == (["See"], [])
    tick(camp, "See")
    camp.campaign.perform(secretly)
    assert (ticks(camp["Beregar"]), known()) == (["See"], ["See"])


def test_a_secret_roll_in_a_fight_stays_out_of_its_log_and_keeps_the_turn(fight):
    fight.dice.load(30)
    fight.campaign.perform(SecretRoll(company=("Beregar",), skill="See"))
    assert (fight.acting, ticks(fight["Beregar"])) == ("Beregar", ["See"])
    assert "Beregar, success" in Camp(fight.campaign).log
    assert "success" not in fight.log


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (SecretRoll(company=(), skill="See"), "at least one hero"),
        (SecretRoll(company=("Beregar",), skill="Fly"), "Nobody has"),
        (EndNight(company=("Beregar", "Orc")), "Orc is not a living hero"),
    ],
)
def test_what_makes_no_sense_is_refused(encamp, command, why):
    with pytest.raises(Refusal, match=why):
        encamp(BEREGAR, ORC).play(command)
