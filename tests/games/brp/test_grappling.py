"""Holds, by the figures of BRP Universal Game Engine."""

import pytest

from tests.games.brp.cast import BEREGAR, ORC, labels, like
from weregild.core.commands.board import SetDead, SetStanding
from weregild.core.commands.combatants import RemoveCombatant
from weregild.core.commands.encounters import EndFight
from weregild.games.brp.rules.commands.combat import Attack
from weregild.games.brp.rules.commands.grappling import Grapple

HOLDER = like(BEREGAR, STR=15, DEX=11, skills={"Grapple": 50})
VICTIM = like(ORC, STR=12, SIZ=13, DEX=12)
LEG, CHEST, ARM, HEAD = 2, 12, 14, 20
HOLD, STRUGGLE = Grapple(who="Beregar"), Grapple(who="Orc")


@pytest.fixture
def ring(muster):
    return muster(HOLDER, VICTIM).start(9, 5)


def holding(ring, part, roll=33):
    ring.play(HOLD, "Orc", roll, "none", part)
    ring.new_round(9, 5)
    return ring


def free(ring):
    return not ring["Orc"].fight.holds and not ring["Beregar"].effect("holding")


def test_the_worked_example(ring):
    ring.begin(HOLD, "Orc")
    assert ring.chance() == 50
    ring.answer(33, "none", 14)
    assert labels(ring["Orc"]) == ["Held by Beregar: right arm"]
    assert labels(ring["Beregar"]) == ["Holds Orc"]
    ring.new_round(9, 5)
    ring.begin(HOLD, 20)
    assert ring.offered() == ["second", "disarm", "pin limb", "throw", "hold"]
    ring.answer("pin limb")
    assert ring.chance() == 65
    ring.answer(60)
    assert ring["Orc"].unusable(ring["Orc"].in_hand) == "the arm with the scimitar is pinned"
    ring.new_round(9, 5)
    ring.begin(HOLD, 45, "throw")
    assert ring.chance() == 55
    assert "STR + DEX 26 against SIZ + DEX 25" in ring.question.ask.chance.explain()
    ring.answer(70)
    assert labels(ring["Orc"]) == ["Held by Beregar: right arm pinned"]
    assert "Beregar fails to throw Orc" in ring.log


def test_grapple_parries_it_and_a_weapon_only_offers_the_arm(ring):
    ring.play(HOLD, "Orc", 33, "grapple", 20)
    assert free(ring)
    ring.new_round(9, 5)
    ring.play(HOLD, "Orc", 33, "parry Scimitar", 20)
    assert ring["Orc"].fight.holds[0].areas == ("right arm",)


@pytest.mark.parametrize(("roll", "escape"), [(33, 35), (10, 20), (5, 5)])
def test_a_special_adds_three_and_a_critical_halves_the_victim(ring, roll, escape):
    ring.play(HOLD, "Orc", roll, "none", ARM)
    ring.begin(STRUGGLE)
    assert ring.chance() == escape
    ring.answer(90)
    ring.new_round(9, 5)
    ring.begin(HOLD)
    assert (ring.question.purpose == "hold") == (roll <= 10)


def test_two_holders_add_their_strength_and_one_escape_ends_both(muster):
    ring = muster(HOLDER, like(HOLDER, name="Poppy", STR=4, weapons=[]), VICTIM).start(9, 8, 5)
    ring.play(HOLD, "Orc", 33, "none", ARM)
    ring.play(Grapple(who="Poppy"), "Orc", 33, "none", LEG)
    ring.begin(STRUGGLE)
    assert ring.chance() == 15
    ring.answer(15)
    assert free(ring)
    assert labels(ring["Poppy"]) == labels(ring["Orc"]) == []


def test_a_second_hold_and_a_disarm(ring):
    holding(ring, ARM).begin(HOLD, 20, "disarm")  # 29 against 12 needs no roll.
    assert ring["Orc"].dropped == ("Scimitar",)
    ring.new_round(9, 5)
    ring.play(HOLD, 20, "second", 36)  # 11 against 25 fails, and the orc's 35% escape too.
    assert ring["Orc"].fight.holds[0].areas == ("right arm",)
    ring.new_round(9, 5)
    ring.begin(HOLD, 5, "second")
    assert ring.chance() == 40  # 11 against half of 25.
    ring.answer(40)
    assert labels(ring["Orc"]) == ["Held by Beregar: right arm and left arm"]


def test_hurting_bringing_down_and_pinning(ring):
    holding(ring, CHEST).begin(HOLD, 20, "hurt")
    assert ring.question.ask.dice == "1D3+1D4"
    ring.answer(5, 90)
    assert ring["Orc"].state.lost == 3
    ring.new_round(9, 5)
    ring.play(HOLD, 20, "down", 61)
    assert (ring["Orc"].state.lost, ring["Orc"].prone, ring["Beregar"].prone) == (4, True, True)
    ring.new_round(9, 5)
    ring.play(HOLD, 20, "pin", 65)
    assert ring["Orc"].helpless
    assert ring.scene.round == 5


def test_strangling_needs_no_more_rolls_and_allows_an_escape(ring):
    holding(ring, HEAD).play(HOLD, 20, "strangle", 13, 3, 36)
    assert (ring["Orc"].state.lost, ring["Orc"].state.wounds) == (3, ())
    ring.new_round(9, 5)
    ring.play(HOLD, "strangle", 12, 35)
    assert ring["Orc"].state.lost == 3
    assert free(ring)


def test_a_throw_ends_the_hold(ring):
    holding(ring, LEG).play(HOLD, 20, "throw", 55, 4, 61, 5)
    assert (ring["Orc"].state.lost, labels(ring["Orc"])) == (5, ["Prone"])
    assert free(ring)


def test_the_held_need_a_ruling_for_more_than_a_knife(ring):
    ring.play(HOLD, "Orc", 33, "none", CHEST)
    ring.begin(Attack(who="Orc"), "Beregar")
    assert ring.question.title == "Orc is held, and can use only a fist or a knife."


ENDINGS = {
    "a failed roll": lambda ring: ring.play(HOLD, 51),
    "passing": lambda ring: ring.next(),
    "a blow": lambda ring: ring.attack("Beregar", "Orc", 80),
    "the holder dies": lambda ring: ring.play(SetDead(who="Beregar", dead=True)),
    "the victim yields": lambda ring: ring.play(SetStanding(who="Orc", standing="surrendered")),
    "lifted from the victim": lambda ring: ring.lift("Orc", "Held by Beregar: chest"),
    "lifted from the holder": lambda ring: ring.lift("Beregar", "Holds Orc"),
    "the fight ends": lambda ring: ring.play(EndFight()),
}


def test_whatever_ends_a_hold_ends_it_for_both(ring):
    holding(ring, CHEST)
    for name, end in ENDINGS.items():
        end(ring)
        assert labels(ring["Orc"]) == labels(ring["Beregar"]) == [], name
        ring.campaign.undo()
    ring.play(RemoveCombatant(who="Beregar"))
    assert (labels(ring["Orc"]), ring["Orc"].fight.holds) == ([], ())
