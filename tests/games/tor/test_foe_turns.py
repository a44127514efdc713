"""Each of a foe's attacks comes at its target's stance, and only those who stood back shoot."""

import pytest

from tests.games.tor.cast import BOW, HIT, SCIMITAR, Skirmish, foe, hero, heroes, orcs
from tests.games.tor.test_round import actors
from weregild.games.tor.rules.commands.care import Hurt
from weregild.games.tor.rules.commands.combat import Attack, Miss
from weregild.games.tor.rules.commands.positions import Engage, StandBack

TROLL = Attack(who="Troll")
# Two dice, with one more at a Forward hero and one less at a Defensive one.
AT_FORWARD, AT_DEFENSIVE = (1, 1, 1, 1), (1, 1)


def melee(might=2):
    """The troll faces Ivar, who is Defensive, and Jora, who is Forward. The orc faces Hild."""
    fight = Skirmish(*heroes(3), foe(), foe("Troll", might=might))
    pairs = ("Hild", "Orc"), ("Ivar", "Troll"), ("Jora", "Troll")
    return fight.next_round(*pairs, Ivar="Defensive", Jora="Forward").until("foes")


def defaults(fight):
    """Who attacks whom, in order, if every default is taken."""
    made = []
    while fight.phase == "foes":
        made.append((fight.acting, fight.peek(Attack(who=fight.acting)).default))
        fight.play(Miss(who=fight.acting))
    return made


@pytest.mark.parametrize(
    ("might", "made"),
    [
        (1, [("Troll", "Jora"), ("Orc", "Hild")]),
        (2, [("Troll", "Jora"), ("Orc", "Hild"), ("Troll", "Ivar")]),
        (3, [("Troll", "Jora"), ("Troll", "Jora"), ("Orc", "Hild"), ("Troll", "Ivar")]),
    ],
)
def test_each_attack_comes_at_its_own_targets_stance(might, made):
    assert defaults(melee(might)) == made


def test_both_attacks_may_go_at_the_forward_hero_with_no_ruling():
    fight = melee()
    for _ in range(2):
        fight.play(TROLL, "Jora", AT_FORWARD)
    assert actors(fight) == ["Orc"]
    assert "Ruling" not in fight.log


@pytest.mark.parametrize("might", [1, 2])
def test_an_attack_aimed_at_a_later_stance_waits_for_it(might):
    fight = melee(might)
    fight.play(TROLL, "Ivar", "wait")
    assert defaults(fight) == [("Orc", "Hild"), *[("Troll", "Ivar")] * might]


def test_the_gm_may_rule_that_it_does_not_wait():
    fight = melee()
    fight.play(TROLL, "Ivar", "now", AT_DEFENSIVE)
    assert "Ruling: Troll attacks before its time." in fight.log
    assert actors(fight) == ["Orc", "Troll"]


def test_with_nobody_in_between_there_is_nothing_to_wait_for():
    fight = melee()
    fight.play(Hurt(who="Orc", loss=20))
    fight.play(TROLL, "Ivar", AT_DEFENSIVE)


def test_an_attack_whose_target_has_fallen_moves_to_the_next_ones_stance():
    fight = melee(3)
    fight.set("Jora", endurance=1)
    fight.play(TROLL, "Jora", (8, 4, 4, 1), "firm")
    assert defaults(fight) == [("Orc", "Hild"), ("Troll", "Ivar"), ("Troll", "Ivar")]


@pytest.fixture
def felled():
    """The troll has felled Hild, with an attack to spare. The orc faced her too."""
    armed = {"attacks": [SCIMITAR, BOW]}
    fight = Skirmish(*heroes(2), foe("Troll", might=2, **armed), foe(**armed), *orcs(1))
    fight.next_round(("Hild", "Troll"), ("Hild", "Orc"), ("Ivar", "Orc 1")).until("foes")
    fight.set("Hild", endurance=1)
    fight.play(TROLL, "Hild", HIT, "firm")
    return fight


@pytest.mark.parametrize("name", ["Troll", "Orc"])
def test_a_foe_whose_hero_falls_does_not_shoot_until_the_next_round(felled, name):
    asked = felled.aim(name)
    assert ("with scimitar" in asked.title, asked.default) == (True, "none")
    assert "cannot shoot" in felled.aim(name, {"weapon": "Bow"}, "Ivar").title
    felled.until("stances").play(StandBack(who=name))
    assert "with bow" in felled.until("foes").aim(name).title


def test_the_gm_may_give_it_another_hero(felled):
    felled.play(Engage(who="Troll", other="Ivar"))
    felled.play(TROLL, "Ivar", HIT, "firm")
    assert felled["Ivar"].endurance == 21


def test_a_foe_that_is_stood_back_in_its_phase_shoots_last(felled):
    felled.play(StandBack(who="Troll"))
    assert "with bow" in felled.aim("Troll").title
    assert actors(felled) == ["Orc", "Orc 1", "Troll"]


def test_a_savage_assault_does_not_follow_a_blow_with_a_shot():
    fight = Skirmish(hero(), foe("Orc", "Savage Assault", attacks=[SCIMITAR, BOW])).next_round()
    fight.attack("Orc", {"Orc/savage-assault/second_attack": "on"}, "Hild", (1, 1, 1), (1, 1, 1))
    assert fight.log.count("misses Hild with scimitar") == 2


@pytest.mark.parametrize("names", [("Ann", "Zed"), ("Zed", "Ann")])
def test_ties_go_by_the_order_of_the_encounter_and_never_by_name(names):
    fight = Skirmish(*map(hero, names), *orcs(3), foe("Archer", attacks=[BOW])).next_round()
    assert [len(fight.facing(name)) for name in names] == [2, 1]
    assert fight.aim("Archer").default == fight.acting == names[0]


def test_the_gm_is_told_once_of_those_with_no_room_and_no_missile():
    """There is room for three round one hero."""
    fight = Skirmish(hero(), *orcs(5))
    for _ in range(2):
        fight.next_round().until("stances")
    told = [line for line in fight.lines if line.event == "foes_idle"]
    assert [line.secret for line in told] == [True]
    assert "No turn for Orc 4, Orc 5: no hero in reach" in fight.log
