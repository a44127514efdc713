"""Creature powers, by the figures of BRP Universal Game Engine."""

from random import Random

import pytest

from tests.games.brp.cast import BEREGAR, ORC, labels, like
from weregild.core.analysis.forecast import play_turn
from weregild.core.asking.play import Script, UnattendedTable
from weregild.core.commands.board import AddCondition, HideOrReveal
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import Next
from weregild.core.commands.using import UseTrait
from weregild.core.text import plain
from weregild.games.brp.rules.commands.hazards import Fire

BITE = {"name": "Bite", "kind": "natural", "attack": 50, "damage": "1D6"}
CLAW = {"name": "Claw", "kind": "natural", "attack": 40, "damage": "1D4"}
FEEBLE = {"name": "Fist", "attack": 1}


@pytest.fixture
def facing(muster):
    """The beast on 9 is to act, and then Beregar on 5."""

    def start(*powers, **changes):
        traits = [{"name": power, "trait": power} for power in powers]
        beast = like(ORC, name="Beast", weapons=[BITE, CLAW], traits=traits, **changes)
        return muster(beast, BEREGAR).start(9, 2)

    return start


def end_round(fight, *answers):
    while not (fight.run or fight.scene.encounter.phase == "declare"):
        fight.begin(Next())
    fight.answer(*answers)
    assert fight.run is None
    fight.next(9, 2)


def test_a_troll_regains_nothing_lost_to_fire_or_in_sunlight(facing):
    fight = facing("troll-flesh")
    fight.wound("Beast", 4)
    fight.play(Fire(victims=("Beast",), name="Torch"), 5, 1)
    end_round(fight, 3)
    assert fight["Beast"].state.lost == 4
    fight.play(AddCondition(who="Beast", name="In sunlight", rounds=1, remembered=True))
    end_round(fight)
    end_round(fight, 3)
    assert [wound.unhealed for wound in fight["Beast"].state.wounds] == [0, 3]
    end_round(fight)


def test_doses_of_venom_add_up_to_the_victims_con(facing):
    fight = facing("paralysing-venom")
    fight.open_attack("Beast", "Beregar", 30, "none", 3)
    assert fight.chance() == 35  # POT 12 against CON 15.
    fight.answer(36, 3)
    fight.attack("Beast", "Beregar", 30, "none", 2)  # The armour stops this one.
    assert labels(fight["Beregar"]) == ["Numbed by venom"]
    fight.attack("Beast", "Beregar", 30, "none", 3, 35)
    assert (labels(fight["Beregar"]), fight["Beregar"].beaten) == (["Paralysed"], True)


def test_the_venom_of_a_hidden_biter_is_secret(facing):
    fight = facing("paralysing-venom")
    fight.play(HideOrReveal(who="Beast"))
    fight.attack("Beast", "Beregar", 30, "none", 3, 36, 3)
    assert [effect.secret for effect in fight["Beregar"].state.effects] == [True]


def test_a_dragon_claws_five_points_later_at_its_full_chance(facing):
    fight = facing("later-claw")
    assert fight.slots() == [("Beast", 9), ("Beregar", 5), ("Beast", 4)]
    fight.attack("Beast", "Beregar", 80)
    fight.next()
    fight.open_attack("Beast", "Beregar")
    assert fight.chance() == 40
    fight.answer(80)
    fight.next(9, 2)
    fight.open_attack("Beast", "Beregar")
    assert fight.chance() == 50


@pytest.mark.parametrize(
    ("answers", "lost", "prone"),
    [
        (("dodge", 40), 0, True),
        (("agility", 75, 9), 5 - 2, True),
        (("agility", 76, 9), 9 - 2, False),
    ],
)
def test_breath_is_dodged_or_halved_and_the_claw_still_follows(facing, answers, lost, prone):
    fight = facing("fiery-breath", "later-claw")
    fight.play(UseTrait(who="Beast"), "0", "Beregar", *answers)
    assert (fight["Beregar"].state.lost, fight["Beregar"].prone) == (lost, prone)
    fight.next()
    assert fight.acting == "Beast"


@pytest.mark.parametrize(("power", "claws"), [("second-claw", 1), ("tooth-and-nail", 2)])
def test_claws_follow_at_once(facing, power, claws):
    fight = facing(power)
    fight.attack("Beast", "Beregar", 80, *[80] * claws)
    assert (fight.log.count("with claw"), fight.acting) == (claws, "Beregar")


def test_fear_halves_everything_until_half_pow_throws_it_off(facing):
    fight = facing("fear", POW=12)
    fight.begin(UseTrait(who="Beast"), "0")
    assert fight.chance() == 55
    fight.answer(55)
    hero = fight["Beregar"]
    assert (hero.attack_chance(hero.in_hand).value, hero.dodge_chance().value) == (30, 20)
    end_round(fight, 21)  # 6 against 12.
    assert labels(fight["Beregar"]) == ["Afraid"]
    end_round(fight, 20)
    assert labels(fight["Beregar"]) == []


@pytest.mark.parametrize(
    ("creature", "said"),
    [
        ("fire-drake", ["Fiery breath", "with claw"]),
        ("ringwraith", ["Fear", "with longsword"]),
        ("ghoul", ["Howl", "with claw"]),
        ("houseless-spirit", ["Spirit attack"]),
    ],
)
def test_a_forecasts_creatures_use_their_powers(muster, creature, said):
    fight = muster(
        *(like(BEREGAR, name=name, max_hit_points=200, weapons=[FEEBLE]) for name in "AB")
    )
    fight.dice.otherwise = Random(3)
    fight.play(AddFromTemplate(template=f"bestiary-{creature}"))
    fight.next()
    table = UnattendedTable(fight.campaign.world.fork(), fight.id, Script("x"), Random(3))
    while table.round < 8:
        play_turn(table)
    log = " ".join(plain(line.spans) for line in table.lines)
    assert [words for words in said if words not in log] == []
