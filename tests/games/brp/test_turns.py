import pytest

from tests.games.brp.cast import BEREGAR, ORC, Skirmish, labels, like
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import (
    AddCondition,
    ChangeSide,
    MoveTurn,
    SetDead,
    SetStanding,
    ToggleSquad,
)
from weregild.core.commands.combatants import AddFromTemplate, RemoveCombatant
from weregild.core.commands.encounters import EndFight, Next, ResumeFight
from weregild.core.commands.sheets import DeleteSheet
from weregild.core.errors import Refusal
from weregild.games.brp.rules.commands.care import Hurt
from weregild.games.brp.rules.commands.combat import Attack
from weregild.games.brp.rules.commands.declarations import Declare


def orcs(count, **changes):
    return [like(ORC, name=f"Orc {n}", **changes) for n in range(1, count + 1)]


@pytest.fixture
def four(muster):
    return muster(*orcs(4)).start(9, 7, 5, 3)


def test_dex_15_adds_three_and_dex_6_can_go_negative(muster):
    fight = muster(BEREGAR, like(ORC, DEX=6)).start(1, 1)
    assert [turn.score for turn in fight.scene.encounter.turns] == [4, -2]


def test_ties_go_to_dex_and_then_to_roll_offs_until_settled(muster):
    fight = muster(ORC, like(ORC, name="Náli", kind="hero"), BEREGAR)
    fight.start(8, 8, 5, *(4, 4), *(2, 10))
    assert fight.order == ["Beregar", "Náli", "Orc"]
    assert fight.scene.encounter.turns[1].why.endswith("then a roll-off: 4, 10")


def test_players_dice_are_taken_in_any_order(muster):
    fight = muster(*orcs(3))
    fight.next()
    fight.begin(Next())
    for name, die in (("Orc 3", 9), ("Orc 1", 2), ("Orc 2", 5)):
        question = next(q for q in fight.run.questions if q.who == name)
        fight.campaign.answer(fight.id, question.key, Answer((die,), "1D10"))
    assert fight.order == ["Orc 3", "Orc 2", "Orc 1"]


def test_a_squad_shares_one_die_and_needs_no_roll_off_within_itself(muster):
    fight = muster(*orcs(3, origin="Orc"), BEREGAR)
    fight.play(ToggleSquad(who="Orc 1"))
    fight.start(7, 1)
    assert [(turn.who, turn.score) for turn in fight.scene.encounter.turns] == [
        ("Orc 1", 7),
        ("Orc 2", 7),
        ("Orc 3", 7),
        ("Beregar", 4),
    ]


def test_a_latecomer_comes_on_last_and_fights_next_round(fight):
    fight.add(like(BEREGAR, name="Ithilwen"))
    assert fight.acting == "Beregar"
    fight.next()
    fight.next()
    assert (fight.acting, fight.scene.encounter.phase) == ("Ithilwen", "move")
    fight.begin(Attack(who="Ithilwen"))
    assert "not engaged until the next round" in fight.question.title
    fight.answer("no")
    fight.new_round(1, 1, 10)
    assert fight.acting == "Ithilwen"


def test_someone_who_is_not_engaged_rolls_nothing_and_acts_last_for_that_round(muster):
    fight = muster(BEREGAR, ORC)
    fight.next()
    fight.play(Declare(who="Beregar", intent="Help Poppy", apart=True))
    fight.next(1)
    assert fight.order == ["Orc", "Beregar"]
    fight.new_round(9, 5)
    assert (fight.acting, fight["Beregar"].fight.intent) == ("Beregar", "")


LEAVING = [
    lambda who: RemoveCombatant(who=who),
    lambda who: DeleteSheet(who=who),
    lambda who: SetDead(who=who, dead=True),
    lambda who: SetStanding(who=who, standing="fled"),
    lambda who: SetStanding(who=who, standing="bench"),
]


@pytest.mark.parametrize("leave", LEAVING)
@pytest.mark.parametrize(("passes", "then"), [(0, "Orc 2"), (1, "Orc 3"), (3, None)])
def test_losing_the_acting_combatant_skips_nobody(four, leave, passes, then):
    for _ in range(passes):
        four.next()
    four.play(leave(four.acting))
    assert (four.acting, four.scene.round) == (then, 1 if then else 2)


@pytest.mark.parametrize("leave", LEAVING)
def test_losing_someone_who_has_acted_leaves_the_turn_alone(four, leave):
    four.next()
    four.play(leave("Orc 1"))
    assert four.acting == "Orc 2"


def test_removing_the_only_combatant_waits_at_the_next_round(muster):
    fight = muster(ORC).start(5)
    fight.play(RemoveCombatant(who="Orc"))
    assert (fight.scene.round, fight.scene.encounter.phase) == (2, "declare")


def test_delaying_lets_the_next_go_first(four):
    four.play(MoveTurn(who="Orc 1", step=1))
    assert (four.acting, four.order) == ("Orc 2", ["Orc 2", "Orc 1", "Orc 3", "Orc 4"])
    with pytest.raises(Refusal, match="already last"):
        four.play(MoveTurn(who="Orc 4", step=1))


def test_labels_and_keys_are_never_given_twice(muster):
    fight = muster(like(BEREGAR, name="Náli"))
    fight.dice.load(*[3] * 17 * 4)
    fight.play(AddFromTemplate(template="bestiary-orc", count=3))
    fight.play(RemoveCombatant(who=fight["Orc 3"].id))
    fight.play(AddFromTemplate(template="bestiary-orc"))
    assert [(f.name, f.fight.key) for f in fight.scene.members()] == [
        ("Náli", "A"),
        ("Orc 1", "1"),
        ("Orc 2", "2"),
        ("Orc 4", "4"),
    ]


def test_a_turncoat_is_offered_to_old_friends(four):
    four.play(ChangeSide(who="Orc 3"))
    four.begin(Attack(who="Orc 1"))
    assert four.offered() == ["Orc 3"]


def test_a_timed_condition_modifies_and_ends_with_its_last_round(fight):
    fight.play(AddCondition(who="Beregar", name="Dazzled", rounds=1, scope="all", modifier=-20))
    fight.new_round(9, 5)
    assert str(fight["Beregar"].dodge_chance()) == "40 skill − 20 dazzled = 20"
    fight.new_round(9, 5)
    assert labels(fight["Beregar"]) == []


def test_a_condition_ends_on_the_chosen_turn_however_the_order_changes(four):
    four.play(AddCondition(who="Orc 1", name="Held", rounds=1, ends_on_turn_of="Orc 2"))
    four.new_round(9, 3, 7, 5)
    held = []
    for _ in range(3):
        four.next()
        held.append((four.acting, labels(four["Orc 1"])))
    assert held == [("Orc 3", ["Held"]), ("Orc 4", ["Held"]), ("Orc 2", [])]


def test_a_condition_still_ends_if_the_one_it_waits_on_dies(four):
    four.play(AddCondition(who="Orc 1", name="Held", rounds=1, ends_on_turn_of="Orc 2"))
    four.play(SetDead(who="Orc 2", dead=True))
    four.new_round(9, 7, 5)
    assert labels(four["Orc 1"]) == ["Held"]
    four.new_round(9, 7, 5)
    assert labels(four["Orc 1"]) == []


def test_nobody_is_in_two_running_fights_and_the_paused_one_keeps_its_time(fight):
    fight.play(AddCondition(who="Orc", name="Burning", rounds=1))
    second = Skirmish(fight.campaign, like(ORC, name="Wolf"))
    second.next("move")
    assert (fight["Beregar"].fight.standing, fight.acting) == ("bench", "Orc")
    second.next(9, 5)
    for _ in range(3):
        second.new_round(9, 5)
    assert (fight.scene.round, labels(fight["Orc"])) == (1, ["Burning"])


def test_a_finished_fight_stays_as_it_ended_while_wounds_carry_on(fight):
    fight.wound("Beregar", 3)
    fight.play(EndFight())
    fight.campaign.perform(Hurt(who="Beregar", damage=4))
    assert (
        fight["Beregar"].hit_points,
        fight.campaign.scene().character("Beregar").hit_points,
    ) == (
        12,
        10,
    )
    with pytest.raises(Refusal, match="fight is over"):
        fight.wound("Beregar", 1)
    fight.play(ResumeFight(), "yes")
    assert (fight["Beregar"].hit_points, fight.acting) == (10, "Beregar")
