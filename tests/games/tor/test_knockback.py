"""Each Knockback costs a main action, and Coming due names the round of the last."""

import pytest

from tests.games.tor.cast import HIT, Skirmish, duel, foe, hero
from tests.games.tor.test_round import ARCHER, actors
from weregild.core.commands.using import UseTrait
from weregild.core.views.status_text import chips, coming_due
from weregild.games.tor.rules.commands.ground import Surprise, Volley


def knock(fight):
    fight.attack("Archer", "Hild", HIT, "knockback")


def volleys(count, weapon="Sword"):
    """Hild is knocked back at the end of each."""
    fight = Skirmish(hero(weapons=[weapon]), hero("Ivar"), ARCHER).until("opening")
    for _ in range(count):
        fight.play(Volley())
        if fight.acting == "Hild":
            fight.next()
        knock(fight)
    return fight


def ends(fight):
    return [due.when for due in coming_due(fight.scene) if "knocked back" in due.text]


def first_round_in_action(fight):
    while "Hild" not in actors(fight.next_round(), "foes"):
        pass
    return fight.scene.round


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_volleys_knockback_costs_an_action(count):
    fight = volleys(count)
    assert fight["Hild"].endurance == 25 - 2 * count
    assert first_round_in_action(fight) == count + 1


def test_an_archer_pays_for_the_first_with_the_second_volley():
    fight = volleys(2, "Bow")
    assert fight.log.count("Hild loses the turn") == 1
    assert first_round_in_action(fight) == 2


def test_a_knockback_while_others_are_owed_adds_to_them():
    fight = volleys(2).until("foes")
    knock(fight)
    assert first_round_in_action(fight) == 4


def test_the_chips_count_only_the_actions_that_are_yet_to_be_lost():
    def shown():
        return [chip.text for chip in chips(fight.scene, fight["Hild"])]

    fight = volleys(2)
    assert shown() == ["Knocked back next turn", "Owes 2 actions"]
    fight.until("foes")
    assert shown() == ["Knocked back", "Owes 1 action"]
    fight.until("stances")
    assert shown() == ["Knocked back next turn"]


def test_a_surprised_hero_pays_for_the_volley_and_the_first_round_afterwards():
    fight = volleys(0)
    fight.play(Surprise(), "party")
    fight.play(Volley())
    knock(fight)
    knock(fight.until("foes"))
    assert first_round_in_action(fight) == 4


@pytest.mark.parametrize(
    ("count", "weapon", "last"), [(1, "Sword", 1), (2, "Sword", 2), (2, "Bow", 1)]
)
def test_from_the_volleys_on_the_same_round_is_shown(count, weapon, last):
    fight = volleys(count, weapon)
    while fight.scene.round <= last:
        assert ends(fight) == [f"After round {last}"]
        fight.next()
    assert ends(fight) == []


def test_a_knockback_in_the_foes_phase_ends_after_the_next_round_in_every_phase():
    fight = volleys(0).until("foes")
    knock(fight)
    for phase in ("stances", "company", "foes"):
        assert ends(fight.until(phase)) == ["After round 2"]
    assert ends(fight.until("stances")) == []


def test_one_that_a_volley_pays_for_is_not_shown_as_lasting_the_round():
    fight = volleys(1, "Bow")
    fight.play(Volley())
    assert ends(fight) == []


def test_surprise_puts_the_end_off_by_a_round():
    fight = volleys(1)
    fight.play(Surprise(), "party")
    for phase in ("opening", "stances", "foes", "stances"):
        assert ends(fight.until(phase)) == ["After round 2"]


@pytest.mark.parametrize("helpless", [True, False])
def test_a_helpless_hero_cannot_give_ground(helpless):
    spell = {"name": "Dreadful Spells", "note": "Asleep" if helpless else "Chilled"}
    fight = duel(other=foe("Orc", spell))
    fight.play(UseTrait(who="Orc"), "0", "Hild", (1, 1))
    fight.attack("Orc", "Hild", HIT, *["knockback"] * (not helpless))
    assert fight["Hild"].fight.knocked_back is not helpless
