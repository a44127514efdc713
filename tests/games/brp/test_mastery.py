import pytest

from tests.games.brp.cast import BEREGAR, ITHILWEN, ORC, SCAR, Skirmish, like
from weregild.core.asking.questions import Answer
from weregild.core.commands.downtime import SetActivity
from weregild.core.commands.encounters import EndFight
from weregild.core.errors import Refusal
from weregild.core.text import plain
from weregild.core.views.card_text import card_text
from weregild.games.brp.rules.combat import mastery
from weregild.games.brp.rules.commands.declarations import Declare
from weregild.games.brp.rules.commands.rolls import Train

GRIP_SLIPS = 80


@pytest.fixture
def duel(muster):
    """Ithilwen on 13 against an orc on 9, or on whatever die it is given."""

    def begin(attacks=1, orc=9, foe=ORC, **declared):
        fight = muster(ITHILWEN, foe)
        fight.next()
        fight.play(Declare(who="Ithilwen", intent="Attack", attacks=attacks, **declared))
        fight.next(10, orc)
        return fight

    return begin


def shown(fight):
    """The attack chance that the board gives for each of Ithilwen's turns to come."""
    scene, master = fight.scene, fight["Ithilwen"]
    turns = [turn for turn in scene.encounter.turns if turn.who == "Ithilwen" and not turn.done]
    arms = [
        card_text(scene.game).arms_on(scene, master, t) or card_text(scene.game).arms(scene, master)
        for t in turns
    ]
    return [int(plain(spans).split()[1]) for spans in arms]


def lesson(pupil="Beregar", master="Ithilwen", weapon="Longsword", company=()):
    return Train(company=company, pupil=pupil, master=master, weapon=weapon)


def sword(character):
    return character.sheet.weapons[0].attack, character.sheet.weapons[0].parry


def test_a_master_needs_90_in_both_skills_and_attacks_while_there_is_a_chance(muster):
    skills = {"Both": (90, 90), "Attack": (99, 89), "Parry": (89, 99), "None": (120, None)}
    fight = muster(
        *(
            like(BEREGAR, name=name, weapons=[{"name": "Longsword", "attack": a, "parry": p}])
            for name, (a, p) in skills.items()
        )
    )
    assert [mastery.most_attacks(fight[name]) for name in skills] == [5, 1, 1, 1]
    fight.wound("Both", 8, SCAR)
    assert mastery.most_attacks(fight["Both"]) == 3  # 45, 25 and 5


def test_three_attacks_fall_at_13_8_and_3_for_92_72_and_52(duel):
    fight = duel(3)
    assert fight.slots() == [("Ithilwen", 13), ("Orc", 9), ("Ithilwen", 8), ("Ithilwen", 3)]
    assert shown(fight) == [92, 72, 52]
    chances = []
    for attacker, target in (("Ithilwen", "Orc"), ("Orc", "Ithilwen"), *[("Ithilwen", "Orc")] * 2):
        assert fight.acting == attacker
        fight.open_attack(attacker, target)
        chances.append(fight.chance())
        fight.answer(95)
    assert chances == [92, 45, 72, 52]
    fight.next(10, 9)
    assert (fight.slots(), shown(fight)) == ([("Ithilwen", 13), ("Orc", 9)], [92])


def test_the_rows_keep_their_chances_until_the_attack_under_way_is_over(duel):
    fight = duel(3)
    fight.open_attack("Ithilwen", "Orc", 50, "none")
    assert ("damage" in fight.question.title, shown(fight)) == (True, [92, 72, 52])
    fight.answer(3)
    assert shown(fight) == [72, 52]


def test_attacks_go_on_below_zero_and_tie_like_any_other_turn(duel):
    fight = duel(4, orc=8)
    assert [score for _, score in fight.slots()] == [13, 8, 8, 3, -2]
    assert fight.order[1:3] == ["Ithilwen", "Orc"]


def test_ripostes_and_attacks_share_one_count(duel):
    fight = duel(3)
    fight.attack("Ithilwen", "Orc", 95)
    fight.open_attack("Orc", "Ithilwen", 30, "parry Longsword", 50, "riposte")
    assert (fight.chance(), "to hit Orc" in fight.question.title) == (72, True)
    fight.answer(72, "none", 5)
    assert (fight["Orc"].hit_points, shown(fight)) == (9, [52, 32])


def test_a_riposte_that_is_held_back_costs_nothing(duel):
    fight = duel()
    fight.attack("Orc", "Ithilwen", 30, "parry Longsword", 50, "hold")
    assert shown(fight) == [92]


def test_a_riposte_counts_against_an_attack_with_another_weapon(duel):
    fight = duel()
    fight.attack("Orc", "Ithilwen", 30, "parry Longsword", 50, "riposte", 95)
    fight.open_attack("Ithilwen", {"weapon": "Dagger"}, "Orc")
    assert fight.chance() == 70 - 20


@pytest.mark.parametrize(
    "exchange",
    [
        (30, "parry Longsword", 91, 2),
        (30, Answer(option="parry Dagger", ruled=True), 50),
        (30, "dodge", 40),
        (4, "parry Longsword", 50),
    ],
    ids=["failed", "another weapon", "dodged", "destroyed"],
)
def test_a_riposte_needs_a_parry_with_the_mastered_weapon_still_whole(duel, exchange):
    fight = duel()
    fight.attack("Orc", "Ithilwen", *exchange)
    assert fight["Ithilwen"].fight.attacks_made == 0


def test_two_masters_riposte_each_other_at_fading_chances(duel):
    fight = duel(foe=like(ORC, weapons=[{"name": "Scimitar", "attack": 90, "parry": 90}]))
    fight.open_attack("Ithilwen", "Orc", 50, "parry Scimitar", 50, "riposte")
    chances = [fight.chance()]
    for guard in ("Longsword", "Scimitar"):
        fight.answer(50, f"parry {guard}", 50, "riposte")
        chances.append(fight.chance())
    assert chances == [90, 72, 70]


def test_a_foe_killed_by_a_riposte_in_its_own_turn_passes_the_turn_on(duel):
    fight = duel(2)
    fight.attack("Ithilwen", "Orc", 95)
    fight.attack("Orc", "Ithilwen", 30, "parry Longsword", 50, "riposte", 50, "none", 14, "dies")
    assert (fight["Orc"].state.dead, fight.acting, fight.scene.round) == (True, "Ithilwen", 1)


def test_a_called_shot_covers_only_the_first_attack(duel):
    fight = duel(2, orc=1, aim="point")
    assert (fight.slots()[:2], shown(fight)) == ([("Ithilwen", 7), ("Ithilwen", 2)], [46, 72])
    fight.attack("Ithilwen", "Orc", 47)
    fight.attack("Ithilwen", "Orc", 72, "none", 5)
    assert fight["Orc"].hit_points == 9


def test_further_attacks_need_the_mastered_weapon_even_once_it_is_broken(duel):
    fight = duel(2, orc=1)
    fight.attack("Ithilwen", "Orc", 50, "parry Scimitar", 3)
    fight.open_attack("Ithilwen", "Orc")
    assert fight.question.title == "Ithilwen is no Master of the dagger."


def test_a_slipped_grip_costs_a_master_one_attack_this_round_or_the_next(duel):
    fight = duel(3, orc=1)
    fight.attack("Ithilwen", "Orc", 98, GRIP_SLIPS)
    assert fight.slots() == [("Ithilwen", 13), ("Ithilwen", 3), ("Orc", 1)]
    fight.attack("Ithilwen", "Orc", 98, GRIP_SLIPS)
    fight.end_round()
    fight.play(Declare(who="Ithilwen", intent="Attack", attacks=2))
    fight.next(10, 1)
    assert (fight.slots(), fight["Ithilwen"].barred("attack")) == (
        [("Ithilwen", 8), ("Orc", 1)],
        "",
    )


def test_attacks_declared_late_or_without_mastery_are_rulings(duel):
    fight = duel()
    fight.play(Declare(who="Ithilwen", intent="Two", attacks=2), "yes")
    fight.play(Declare(who="Orc", intent="Two", attacks=2), "yes", "yes")
    assert fight.slots() == [("Ithilwen", 13), ("Orc", 9), ("Ithilwen", 8), ("Orc", 4)]
    for _ in range(3):
        fight.attack(fight.acting, "Orc" if fight.acting == "Ithilwen" else "Ithilwen", 95)
    fight.open_attack("Orc", "Ithilwen")
    assert fight.chance() == 45 - 20


def test_training_rolls_d6_less_2_for_each_skill_and_notes_a_loss(encamp):
    camp = encamp(BEREGAR, ITHILWEN)
    camp.play(lesson(), 1, 6)
    assert sword(camp["Beregar"]) == (59, 64)
    assert "from 60 to 59: the Master’s style does not suit" in camp.log
    [week] = camp["Beregar"].sheet.trainings
    assert (week.master, week.attack, week.parry) == ("Ithilwen", -1, 4)


def test_training_again_needs_a_fight_with_that_weapon(encamp):
    camp = encamp(BEREGAR, ITHILWEN)
    camp.play(lesson(), 3, 3)
    fight = Skirmish(camp.campaign, ORC).start(9, 1, 5)
    fight.attack("Beregar", {"weapon": "Shortbow"}, "Orc", 90)
    fight.play(EndFight())
    camp.begin(lesson(master=None))
    assert "has not fought with the longsword" in camp.question.title
    camp.answer("no")
    fight = Skirmish(camp.campaign, like(ORC, name="Other")).start(9, 1, 5)
    fight.attack("Beregar", "Other", 90)
    fight.play(EndFight())
    camp.play(lesson(master=None), 4, 4)
    assert sword(camp["Beregar"]) == (63, 63)


def test_only_a_master_trains_and_only_someone_else(encamp):
    camp = encamp(BEREGAR, ITHILWEN)
    with pytest.raises(Refusal, match="two people"):
        camp.play(lesson(pupil="Ithilwen"))
    camp.begin(lesson(weapon="Dagger"))
    assert camp.question.title == "Ithilwen is no Master of the dagger."


def test_a_new_weapon_starts_at_its_base_and_one_is_never_listed_twice(encamp):
    camp = encamp(like(BEREGAR, weapons=[{"name": "longsword", "attack": 60, "parry": 60}]))
    camp.play(lesson(master=None), 3, 3)
    camp.play(lesson(master=None, weapon="Broadsword"), 4, 5)
    # Base 15, with bonuses of 5 to attack and 3 to parry.
    assert [(w.name, w.attack, w.parry) for w in camp["Beregar"].sheet.weapons] == [
        ("longsword", 61, 61),
        ("Broadsword", 22, 21),
    ]


def test_the_week_is_strenuous_for_pupil_and_master_but_not_for_the_others(encamp):
    camp = encamp(BEREGAR, ITHILWEN, like(BEREGAR, name="Poppy"))
    names = ("Poppy", "Beregar", "Ithilwen")
    for name in names:
        camp.wound(name, 3)
    camp.play(SetActivity(who="Beregar", activity="rest"))
    camp.play(lesson(company=("Poppy",)), 1, 76, 75, 2, 3, 3)
    assert [camp[name].hit_points for name in names] == [13, 12, 14]
    assert camp["Beregar"].state.activity == "rest"
    camp.campaign.undo()
    assert (sword(camp["Beregar"]), camp["Poppy"].hit_points) == ((60, 60), 12)
