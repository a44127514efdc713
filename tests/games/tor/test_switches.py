import pytest

from tests.games.tor.cast import (
    BOW,
    GANDALF,
    MISS,
    ONE_ICON,
    PIERCING,
    Skirmish,
    duel,
    foe,
    hero,
    heroes,
    switch,
    with_archer,
)
from weregild.games.tor.rules.commands.combat import CombatTask, Miss
from weregild.games.tor.rules.commands.ground import Volley
from weregild.games.tor.rules.commands.positions import SetStance
from weregild.games.tor.rules.rulebook import Switches
from weregild.games.tor.rules.setup import GAME
from weregild.reports.report import macros

ARCHER = foe("Archer", attacks=[BOW])


def test_a_campaign_starts_from_the_usual_readings():
    assert GAME.rulebook.switches.model_dump() == {
        "origin": "house",
        "short_game": False,
        "protect_skill": "Athletics",
        "stance_affects_shots": False,
        "intimidation_lasts": "one attack",
        "bows_are_two_handed": True,
        "hate_for_dice": "one point",
    }


def test_every_switch_has_a_label_and_an_explanation():
    fields = Switches.model_fields
    assert [name for name in fields if not (fields[name].title and fields[name].description)] == [
        "origin"
    ]


@pytest.mark.parametrize(("short", "base"), [(False, 20), (True, 18)])
def test_a_short_game_lowers_target_numbers_but_not_parry_or_injury(fight, short, base):
    switch(fight, short_game=short)
    targets = [fight.skill("Hild", name).number.value for name in ("Awe", "Valour", "Lore")]
    assert targets == [base - 5, base - 7, base - 2]
    assert fight.aim("Hild", "Orc").number.value == base - 5 + 1
    assert fight.aim("Orc", "Hild").number.value == 14
    assert fight.aim("Hild", "Orc", PIERCING).number.value == 16


@pytest.mark.parametrize(("skill", "dice", "target"), [("Athletics", 1, 15), ("Battle", 3, 13)])
def test_protect_companion_rolls_the_chosen_skill(skill, dice, target):
    fight = Skirmish(*heroes(2, skills={"Athletics": 1, "Battle": 3}), foe())
    switch(fight, protect_skill=skill)
    fight.next_round(Ivar="Defensive").open(CombatTask(who="Ivar"), "Protect Companion", "Hild")
    test = fight.asked
    assert (test.what, test.count, test.number.value) == (f"for {skill}", dice, target)


@pytest.mark.parametrize(
    ("on", "stance", "dice"),
    [
        (False, "Forward", 2),
        (False, "Defensive", 2),
        (True, "Forward", 3),
        (True, "Open", 2),
        (True, "Defensive", 1),
        (True, "Rearward", 2),
    ],
)
def test_stance_can_count_against_ranged_attacks(on, stance, dice):
    fight = Skirmish(*heroes(3), foe(), foe("Other"), foe("Third"), ARCHER)
    switch(fight, stance_affects_shots=on)
    assert fight.next_round(Hild=stance).aim("Archer", "Hild").count == dice


def test_stance_never_counts_against_a_volley():
    fight = Skirmish(hero(), ARCHER).until("opening")
    switch(fight, stance_affects_shots=True)
    fight.play(SetStance(who="Hild", stance="Forward"))
    fight.play(Volley())
    assert fight.aim("Archer", "Hild").count == 2


def intimidated(lasts):
    fight = duel(other=foe(might=2), Hild="Forward")
    switch(fight, intimidation_lasts=lasts)
    fight.task("Hild", "Intimidate Foe", (GANDALF, 6, 1))
    return fight


@pytest.mark.parametrize(("lasts", "beyond"), [("one attack", False), ("the round", True)])
def test_intimidation_for_the_round_covers_protection_and_a_second_attack(lasts, beyond):
    fight = intimidated(lasts)
    assert fight.aim("Hild", "Orc", (*PIERCING, 1)).weary == beyond
    assert fight.aim("Orc", "Hild").weary
    fight.attack("Orc", "Hild", (*MISS, 1))
    assert fight.aim("Orc", "Hild").weary == beyond


@pytest.mark.parametrize(("lasts", "weary"), [("one attack", False), ("the round", True)])
def test_a_miss_with_no_dice_counts_as_the_intimidated_attack(lasts, weary):
    fight = intimidated(lasts)
    fight.play(Miss(who="Orc"))
    assert fight.aim("Orc", "Hild").weary == weary


@pytest.mark.parametrize(("lasts", "weary"), [("one attack", True), ("the round", False)])
def test_intimidation_for_the_round_ends_with_it_though_the_foe_never_attacked(lasts, weary):
    assert intimidated(lasts).next_round().aim("Orc", "Hild").weary == weary


@pytest.mark.parametrize(("on", "loss"), [(True, 3 + 5 + 1), (False, 3 + 5)])
def test_a_bow_may_count_as_two_handed_on_a_heavy_blow_and_never_allows_a_shield(on, loss):
    fight = with_archer(foe(), foe("Other"), ARCHER, armour=["Shield"])
    switch(fight, bows_are_two_handed=on)
    fight.attack("Jora", "Orc", ONE_ICON, "heavy")
    assert fight["Orc"].endurance == 20 - loss
    assert fight.aim("Archer", "Jora").number.value == 14


def test_a_great_axe_is_two_handed_whatever_bows_are():
    fight = duel(hero(weapons=["Great axe"]))
    switch(fight, bows_are_two_handed=False)
    fight.attack("Hild", "Orc", ONE_ICON, "heavy")
    assert fight["Orc"].endurance == 20 - 7 - 5 - 1


def spends(fight, attacker):
    fight.open_attack(attacker)
    options = fight.run.table.settings["toggle/attack/spend"].toggle.options
    fight.abandon()
    return [option.label for option in options]


@pytest.mark.parametrize(
    ("limit", "offered"),
    [("one point", ["none", "+1d"]), ("any number", ["none", "+1d", "+2d", "+3d", "+4d"])],
)
def test_a_foe_may_spend_one_point_or_all_that_it_has_and_a_hero_only_one(fight, limit, offered):
    switch(fight, hate_for_dice=limit)
    assert spends(fight, "Orc") == offered
    assert spends(fight, "Hild") == ["none", "+1d", "Inspired +2d (your ruling)"]


def test_each_point_buys_a_die_on_attack_or_protection(fight):
    switch(fight, hate_for_dice="any number")
    fight.attack("Hild", "Orc", PIERCING, {"Protection/spend": "2 points"}, (4, 3, 3, 3, 3))
    assert (fight["Orc"].wounded, fight["Orc"].points) == (False, 2)
    fight.attack("Orc", {"attack/spend": "2 points"}, "Hild", (2, 3, 3, 3, 3), "firm")
    assert (fight["Hild"].endurance, fight["Orc"].points) == (21, 0)


def test_an_ability_is_paid_for_first_and_dice_get_what_is_left():
    fight = duel(other=foe("Orc", "Fierce"))
    switch(fight, hate_for_dice="any number")
    toggles = {"attack/spend": "4 points", "Orc/fierce/1/attack": "on"}
    assert fight.aim("Orc", toggles, "Hild").count == 2 + 1 + 3


@pytest.mark.parametrize(
    ("setting", "usual", "changed"),
    [
        ({"bows_are_two_handed": False}, "two hands or a bow", "but not with a bow"),
        ({"stance_affects_shots": True}, "close attacks only", "ranged attacks alike"),
        ({"intimidation_lasts": "the round"}, "Weary for one attack", "Weary for the round"),
        ({"hate_for_dice": "any number"}, "spend one point", "spend any number"),
    ],
)
def test_the_printed_reminders_follow_the_switches(fight, setting, usual, changed):
    before = macros(str(fight.campaign.game.folder / "summary.html")).reminders(
        fight.campaign.world.rules
    )
    switch(fight, **setting)
    after = macros(str(fight.campaign.game.folder / "summary.html")).reminders(
        fight.campaign.world.rules
    )
    assert (usual in before, usual in after, changed in after) == (True, False, True)
