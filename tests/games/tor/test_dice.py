from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.games.tor.cast import EYE, GANDALF, HIT, MISS, Skirmish, duel, foe, hero, heroes
from weregild.core.numbers import Number
from weregild.games.tor.rules.commands.care import RollAbility
from weregild.games.tor.rules.dice import Feat, Test

FAVOURED, ILL = Feat(("luck",)), Feat((), ("gloom",))
SWAPPED = Feat(swapped=True)


def roll(dice, target, **how):
    return Test("", Number.of(dice, ""), Number.of(target, ""), **how)


def chance(test):
    return sum(share for result, share in test.outcomes().items() if result.success)


@pytest.mark.parametrize(
    ("faces", "target", "how", "passes"),
    [
        ((7, 4, 4), 15, {}, True),
        ((7, 4, 3), 15, {}, False),
        ((GANDALF, 1, 1), 99, {}, True),
        ((EYE, 5, 5), 10, {}, True),
        ((EYE, 5, 5), 11, {}, False),
        ((EYE, 1, 1), 99, {"feat": SWAPPED}, True),
        ((GANDALF, 5, 5), 10, {"feat": SWAPPED}, True),
        ((GANDALF, 5, 5), 11, {"feat": SWAPPED}, False),
        ((3, 3, 4), 7, {"weary": True}, True),
        ((3, 3, 4), 8, {"weary": True}, False),
        ((1, 1, 2), 2, {"weary": True}, False),
        ((EYE, 6, 6), 1, {"miserable": True}, False),
        ((1, 6, 6), 13, {"miserable": True}, True),
        ((EYE, 1, 6, 6), 13, {"miserable": True, "feat": FAVOURED}, True),
        ((EYE, 10, 6, 6), 1, {"miserable": True, "feat": ILL}, False),
        ((1, 1, 1), 99, {"magical": True}, True),
    ],
)
def test_two_success_dice_and_the_feat_die_pass_or_fail(faces, target, how, passes):
    assert roll(2, target, **how).read(faces).success == passes


def test_the_feat_die_takes_0_or_10_for_ten():
    slot = roll(2, 15).next_slot(())
    assert [slot.read(text) for text in "10EG"] == [1, 10, EYE, GANDALF]
    assert slot.read("10") == 10


def test_gandalf_adds_nothing_to_the_total():
    assert "7 against 15" in roll(2, 15).workings((GANDALF, 3, 4))


@pytest.mark.parametrize(
    ("faces", "icons"),
    [((10, 5, 5, 5), 0), ((10, 6, 1, 1), 1), ((1, 6, 6, 6), 3), ((GANDALF, 6, 1, 1), 1)],
)
def test_each_six_on_a_success_is_an_icon(faces, icons):
    assert roll(3, 18).read(faces)[:2] == (True, icons)


@pytest.mark.parametrize(
    ("faces", "swapped", "better", "worse"),
    [
        ((3, 9), False, 9, 3),
        ((10, GANDALF), False, GANDALF, 10),
        ((EYE, 1), False, 1, EYE),
        ((EYE, GANDALF), False, GANDALF, EYE),
        ((EYE, 10), True, EYE, 10),
        ((GANDALF, 1), True, 1, GANDALF),
    ],
)
def test_favoured_keeps_the_better_die_and_ill_favoured_the_worse(faces, swapped, better, worse):
    assert Feat(("luck",), (), swapped).kept(faces) == better
    assert Feat((), ("gloom",), swapped).kept(faces) == worse


@pytest.mark.parametrize(
    ("favoured", "ill", "dice"),
    [(0, 0, 1), (1, 0, 2), (3, 0, 2), (0, 2, 2), (1, 1, 1), (3, 1, 1), (1, 3, 1)],
)
def test_favoured_and_ill_favoured_cancel_however_many_the_sources(favoured, ill, dice):
    assert Feat(("luck",) * favoured, ("gloom",) * ill).count == dice


@pytest.mark.parametrize(("pool", "dice"), [(-2, 0), (0, 0), (6, 6), (13, 13)])
def test_a_pool_stops_at_nothing_and_may_pass_six(pool, dice):
    assert len(roll(pool, 15).throw(Random(1))) == 1 + dice


def test_a_called_total_reads_as_its_faces_would():
    called, typed = roll(2, 15, called=True), roll(2, 15)
    for feat, one, two in product(range(1, 13), range(1, 7), range(1, 7)):
        call = (feat * (feat <= 10) + one + two, feat, (one, two).count(6))
        assert called.read(call) == typed.read((feat, one, two))


@pytest.mark.parametrize(
    ("target", "ways", "simulated"),
    [
        (11, 2277, 87.846),
        (12, 2142, 82.629),
        (13, 1982, 76.446),
        (14, 1801, 69.458),
        (15, 1606, 61.934),
        (16, 1404, 54.135),
        (17, 1202, 46.352),
        (18, 1007, 38.834),
        (19, 826, 31.862),
        (20, 666, 25.693),
        (21, 531, 20.493),
        (22, 423, 16.313),
        (23, 342, 13.194),
    ],
)
def test_three_dice_pass_in_the_known_number_of_ways(target, ways, simulated):
    test = roll(3, target)
    every = product(range(1, 13), *[range(1, 7)] * 3)
    assert sum(test.read(faces).success for faces in every) == ways
    assert chance(test) == Fraction(ways, 2592)
    assert float(100 * chance(test)) == pytest.approx(simulated, abs=0.04)


def test_one_roll_in_twelve_succeeds_by_itself():
    assert chance(roll(3, 99)) == Fraction(1, 12) == pytest.approx(0.08327, abs=0.0004)


def test_icons_on_three_dice_come_as_often_as_sixes():
    shares = Counter()
    for result, share in roll(3, 0).outcomes().items():
        shares[result.icons] += share
    assert [shares[icons] * 216 for icons in range(4)] == [125, 75, 15, 1]
    percentages = [float(shares[icons] * 100) for icons in range(4)]
    assert percentages == pytest.approx([57.860, 34.742, 6.936, 0.462], abs=0.04)


@pytest.mark.parametrize(
    ("dice", "percentages"),
    [
        (0, [8.33, 15.97, 0.69, 8.33, 8.33]),
        (1, [12.50, 23.03, 1.97, 12.50, 12.50]),
        (2, [34.26, 53.32, 15.20, 25.00, 34.26]),
        (3, [61.96, 80.02, 43.90, 41.09, 61.19]),
        (4, [83.93, 93.66, 74.21, 56.66, 80.23]),
        (5, [95.09, 98.47, 91.70, 69.65, 88.60]),
        (6, [98.89, 99.72, 98.06, 79.54, 91.06]),
    ],
)
def test_chances_at_15_when_plain_favoured_ill_favoured_weary_and_miserable(dice, percentages):
    ways = [{}, {"feat": FAVOURED}, {"feat": ILL}, {"weary": True}, {"miserable": True}]
    assert [float(round(100 * chance(roll(dice, 15, **how)), 2)) for how in ways] == percentages


@pytest.mark.parametrize(
    ("spend", "dice", "hope"), [("none", 2, 15), ("point", 3, 14), ("inspired", 4, 14)]
)
def test_one_hope_buys_a_die_or_two_when_inspired(fight, spend, dice, hope):
    fight.play(RollAbility(who="Hild", name="Awe"), {"Awe/spend": spend}, (1,) * (1 + dice))
    assert fight["Hild"].points == hope


@pytest.mark.parametrize(("wounded", "dice"), [(True, 2 + 2), (False, 2 + 1)])
def test_the_first_offer_is_two_dice_only_for_one_who_is_surely_inspired(wounded, dice):
    fight = duel(hero(virtues=["Brave at a Pinch"], features="Bold"))
    if wounded:
        fight.wound("Hild", 5)
    fight.begin(RollAbility(who="Hild", name="Awe"))
    first = fight.run.table.settings["toggle/Awe/spend"].toggle.options[1]
    fight.finish({"Awe/spend": first.id}, (1,) * (1 + dice))
    assert fight["Hild"].points == 14


def test_nobody_spends_hope_that_they_lack(fight):
    fight.set("Hild", points=0)
    fight.begin(RollAbility(who="Hild", name="Awe"))
    assert "toggle/Awe/spend" not in fight.run.table.settings


def test_a_magical_success_costs_one_hope_and_rolls_only_for_icons(fight):
    fight.play(RollAbility(who="Hild", name="Awe"), {"Awe/spend": "magical"}, (1, 6, 1))
    assert fight.log.endswith("success, 1 icon.")
    assert fight["Hild"].points == 14


@pytest.mark.parametrize(("focus", "dice"), [({}, 3), ({"Ivar": "Hild"}, 4), ({"Hild": "Ivar"}, 3)])
def test_a_helper_pays_for_a_die_or_two_for_their_own_focus(focus, dice):
    fight = Skirmish(*(hero(name, focus=focus.get(name, "")) for name in ("Hild", "Ivar")))
    fight.play(RollAbility(who="Hild", name="Awe"), {"Awe/help": "Ivar"}, (1,) * (1 + dice))
    assert (fight["Hild"].points, fight["Ivar"].points) == (15, 14)


@pytest.mark.parametrize("purpose", ["attack", "Valour"])
def test_help_and_magic_are_for_skill_rolls_alone(purpose):
    fight = Skirmish(*heroes(2), foe()).next_round()
    if purpose == "attack":
        fight.open_attack("Hild", "Orc")
    else:
        fight.begin(RollAbility(who="Hild", name=purpose))
    settings = fight.run.table.settings
    assert f"toggle/{purpose}/help" not in settings
    spends = [option.id for option in settings[f"toggle/{purpose}/spend"].toggle.options]
    assert spends == ["none", "point", "inspired"]


def test_bonus_and_penalty_dice_are_added_up():
    fight = duel(Hild="Forward")
    assert fight.aim("Hild", {"attack/spend": "point", "attack/dice": "-3"}, "Orc").count == 1
    assert fight.aim("Hild", {"attack/dice": "-6"}, "Orc").count == 0


@pytest.mark.parametrize(
    ("pool", "swaps", "best", "worst"),
    [
        ("Hate", {}, EYE, GANDALF),
        ("Resolve", {}, EYE, GANDALF),
        ("Hate", {"swaps_icons": False}, GANDALF, EYE),
    ],
)
def test_every_foe_swaps_the_icons_unless_its_sheet_says_not(pool, swaps, best, worst):
    test = duel(other=foe(pool=pool, **swaps)).aim("Orc", "Hild")
    assert test.read((best, 1, 1)).success
    assert not test.read((worst, 6, 6)).success


def test_an_automatic_foe_throws_its_own_dice():
    fight = duel(other=foe() | {"automatic": True})
    fight.dice.load(*MISS, *HIT)
    fight.attack("Orc", "Hild")
    fight.attack("Orc", "Hild", "firm")
    assert fight["Hild"].endurance == 21
