import pytest

from tests.games.tor.cast import (
    BOW,
    EYE,
    FAILS,
    GANDALF,
    HIT,
    HOLDS,
    MISS,
    ONE_ICON,
    PIERCING,
    TWO_ICONS,
    Skirmish,
    duel,
    foe,
    hero,
    orcs,
    with_archer,
)
from weregild.games.tor.rules.commands.care import Damage
from weregild.games.tor.rules.commands.positions import ChangeWeapon


@pytest.mark.parametrize(("strength", "parry", "target"), [(5, 0, 15), (5, 3, 18), (7, 1, 14)])
def test_a_hero_needs_their_strength_tn_plus_the_foes_parry(strength, parry, target):
    fight = duel(hero(strength=strength), foe(parry=parry))
    assert fight.aim("Hild", "Orc").number.value == target


@pytest.mark.parametrize("level", [2, 10])
@pytest.mark.parametrize(("armour", "target"), [([], 14), (["Shield"], 16)])
def test_a_foe_needs_the_heros_parry_whatever_its_own_level(level, armour, target):
    test = duel(hero(armour=armour), foe(level=level)).aim("Orc", "Hild")
    assert (test.count, test.number.value) == (2, target)
    assert test.read((target - 8, 4, 4)).success
    assert not test.read((target - 9, 4, 4)).success


def test_an_attack_rolls_the_proficiency_of_the_weapon_in_hand():
    fight = duel(hero(weapons=["Sword", "Axe", "Dagger"], proficiencies={"Swords": 1, "Axes": 4}))
    names = ("Sword", "Axe", "Dagger", "Unarmed")
    assert [fight.aim("Hild", {"weapon": name}, "Orc").count for name in names] == [1, 4, 3, 3]


def test_brawling_with_no_proficiency_cancels_a_bonus_die():
    fight = duel(hero(weapons=["Club"], proficiencies={}), Hild="Forward")
    assert fight.aim("Hild", "Orc").count == 0
    assert fight.aim("Hild", {"attack/spend": "point"}, "Orc").count == 1


def test_a_two_handed_grip_gives_up_the_shield():
    fight = duel(hero(weapons=["Long sword"], armour=["Shield"]))
    assert fight.aim("Orc", "Hild").number.value == 16
    fight.play(ChangeWeapon(who="Hild"), "Long sword (two hands)")
    assert fight.aim("Orc", "Hild").number.value == 14


@pytest.mark.parametrize(("weapon", "target"), [("Bow", 14), ("Spear", 16)])
def test_a_bow_gives_up_the_shield_and_a_thrown_spear_does_not(weapon, target):
    fight = with_archer(*orcs(2), foe("Archer", attacks=[BOW]), weapons=[weapon], armour=["Shield"])
    assert fight.aim("Archer", "Jora").number.value == target


@pytest.mark.parametrize(("faces", "left"), [(HIT, 16), ((7, 4, 4), 20)])
def test_a_hit_costs_the_weapons_damage_and_a_miss_nothing(fight, faces, left):
    fight.attack("Hild", "Orc", faces)
    assert fight["Orc"].endurance == left


def test_a_foe_never_tires_from_its_losses_and_is_eliminated_at_zero(fight):
    fight.set("Orc", endurance=4)
    assert not fight.next_round().aim("Orc", "Hild").weary
    fight.attack("Hild", "Orc", HIT)
    assert (fight["Orc"].present, fight["Orc"].fate) == (False, "Eliminated")


@pytest.mark.parametrize(
    ("feat", "pierces"), [(9, False), (10, True), (GANDALF, True), (EYE, False)]
)
def test_a_heros_hit_pierces_on_ten_or_gandalf(feat, pierces):
    fight = duel(hero(proficiencies={"Swords": 4}))
    fight.open_attack("Hild", "Orc", (feat, 5, 5, 5, 5))
    assert (fight["Orc"].endurance, bool(fight.run)) == (16, pierces)


@pytest.mark.parametrize(
    ("swaps", "feat", "pierces"),
    [
        (True, 9, False),
        (True, 10, True),
        (True, EYE, True),
        (True, GANDALF, False),
        (False, EYE, False),
        (False, GANDALF, True),
    ],
)
def test_a_foes_hit_pierces_on_ten_or_its_best_icon(swaps, feat, pierces):
    fight = duel(hero(parry=10), foe(swaps_icons=swaps))
    fight.open_attack("Orc", "Hild", (feat, 5, 5), "firm")
    assert (fight["Hild"].endurance, bool(fight.run)) == (21, pierces)


@pytest.mark.parametrize(
    ("quality", "feat", "pierces"),
    [
        ({"keen": True}, 9, True),
        ({"keen": True}, 8, False),
        ({"pierces_on": 8}, 8, True),
        ({"pierces_on": 8}, 7, False),
    ],
)
def test_keen_and_enchanted_weapons_pierce_sooner(quality, feat, pierces):
    fight = duel(hero(weapons=[{"name": "Sword", **quality}]))
    fight.open_attack("Hild", "Orc", (feat, 5, 5))
    assert (fight["Orc"].endurance, bool(fight.run)) == (16, pierces)


def test_a_ten_on_a_miss_pierces_nothing(fight):
    fight.attack("Hild", "Orc", (10, 1, 1))
    assert (fight["Orc"].endurance, fight["Orc"].wounded) == (20, False)


@pytest.mark.parametrize("feat", [10, GANDALF])
def test_an_attack_with_no_injury_rating_never_pierces(feat):
    fight = duel(hero(weapons=[], proficiencies={"Axes": 3}))
    fight.attack("Hild", "Orc", (feat, 5, 5))
    assert fight["Orc"].endurance == 19


def test_protection_is_armour_and_helm_against_the_injury_and_failure_wounds():
    fight = duel(hero(armour=["Mail-shirt", "Helm", "Shield"]))
    fight.attack("Orc", "Hild", PIERCING, "firm", (4, 3, 3, 3, 3))
    assert not fight["Hild"].wounded
    fight.attack("Orc", "Hild", PIERCING, "firm", (3, 3, 3, 3, 3), 2)
    assert (fight["Hild"].wounded, fight["Hild"].endurance) == (True, 17)


def test_with_no_armour_protection_is_the_feat_die_alone():
    assert duel(hero(armour=[])).aim("Orc", "Hild", PIERCING, "firm").count == 0


@pytest.mark.parametrize(("grip", "injury"), [("Spear", 14), ("Spear (two hands)", 16)])
def test_protection_is_against_the_grip_that_was_used(grip, injury):
    test = duel(hero(weapons=["Spear"]), foe(armour=3)).aim(
        "Hild", {"weapon": grip}, "Orc", PIERCING
    )
    assert (test.count, test.number.value) == (3, injury)


def test_the_best_icon_passes_protection_by_itself(fight):
    fight.attack("Hild", "Orc", PIERCING, (EYE, 1, 1))
    fight.attack("Orc", "Hild", PIERCING, "firm", (GANDALF, 1, 1))
    assert not fight["Orc"].wounded
    assert not fight["Hild"].wounded


def test_hope_and_hate_can_be_spent_on_protection(fight):
    spend = {"Protection/spend": "point"}
    fight.attack("Hild", "Orc", PIERCING, spend, (1, 5, 5, 5))
    fight.attack("Orc", "Hild", PIERCING, "firm", spend, (1, 5, 5, 5))
    assert (fight["Hild"].points, fight["Orc"].points) == (14, 3)


@pytest.mark.parametrize(("endurance", "wounded"), [(9, False), (8, True)])
def test_weariness_counts_on_protection_only_if_it_came_before_the_hit(fight, endurance, wounded):
    fight.set("Hild", endurance=endurance)
    fight.attack("Orc", "Hild", PIERCING, "firm", (10, 3, 3), *[5] * wounded)
    assert (fight["Hild"].weary, fight["Hild"].wounded) == (True, wounded)


@pytest.mark.parametrize(("pieces", "bonus"), [(1, 2), (2, 4)])
def test_close_fitting_adds_to_the_total_and_not_to_the_dice(pieces, bonus):
    armour = [
        {"name": "Leather corslet", "close_fitting": True},
        {"name": "Helm", "close_fitting": pieces == 2},
    ]
    test = duel(hero(armour=armour)).aim("Orc", "Hild", PIERCING, "firm")
    assert test.count == 3
    assert test.read((10 - bonus, 2, 2, 2)).success
    assert not test.read((9 - bonus, 2, 2, 2)).success


@pytest.mark.parametrize("close_fitting", [False, True])
@pytest.mark.parametrize(("hope", "holds"), [(15, True), (0, False)])
def test_a_miserable_eye_fails_protection_however_good_the_armour(close_fitting, hope, holds):
    fight = duel(hero(armour=[{"name": "Mail-shirt", "close_fitting": close_fitting}]))
    fight.set("Hild", points=hope)
    assert fight.aim("Orc", "Hild", PIERCING, "firm").read((EYE, 6, 6, 6)).success == holds


def test_a_target_felled_by_the_hit_still_rolls_protection():
    fight = duel()
    fight.set("Hild", endurance=4)
    fight.attack("Orc", "Hild", PIERCING, "firm", FAILS, 3)
    assert (fight["Hild"].endurance, fight["Hild"].wounded) == (0, True)
    fight = duel(other=foe(endurance=4))
    fight.attack("Hild", "Orc", PIERCING, HOLDS)
    assert not fight["Orc"].present


@pytest.mark.parametrize(("level", "loss"), [(4, 4), (5, 5)])
def test_knockback_halves_the_loss_after_heavy_blows_rounding_up(level, loss):
    fight = duel(other=foe(level=level))
    fight.attack("Orc", "Hild", ONE_ICON, "heavy", "knockback")
    assert fight["Hild"].endurance == 25 - loss


def test_knockback_does_not_stop_a_piercing_blow(fight):
    fight.attack("Orc", "Hild", PIERCING, "knockback", FAILS, 4)
    assert (fight["Hild"].endurance, fight["Hild"].wounded) == (23, True)


def test_knockback_is_offered_once_a_round(fight):
    fight.attack("Orc", "Hild", HIT, "firm")
    fight.attack("Orc", "Hild", HIT, "knockback")
    fight.attack("Orc", "Hild", HIT)
    assert fight["Hild"].endurance == 25 - 4 - 2 - 4
    fight.until("stances").attack("Orc", "Hild", HIT, "knockback")
    assert fight["Hild"].endurance == 13


def test_a_foe_is_never_offered_knockback(fight):
    fight.attack("Hild", "Orc", TWO_ICONS, "heavy", "heavy")
    fight.begin(Damage(who="Orc", ask=False))
    assert "toggle/knockback" not in fight.run.table.settings


def test_typed_damage_can_be_halved_by_knockback(fight):
    fight.play(Damage(who="Hild", ask=False), {"knockback": "yes"}, 7)
    assert fight["Hild"].endurance == 21


def test_there_is_no_knockback_before_the_fight_starts():
    fight = Skirmish(hero())
    fight.begin(Damage(who="Hild", ask=False))
    assert "toggle/knockback" not in fight.run.table.settings


def test_knockback_costs_the_next_main_action_and_keeps_stance_and_engagement():
    fight = duel(Hild="Forward").until("foes")
    fight.attack("Orc", "Hild", (8, 4, 4, 1), "knockback")
    fight.next()
    fight.next()
    assert (fight.scene.round, fight.acting) == (2, "Orc")
    assert (fight["Hild"].fight.stance, fight.facing("Hild")) == ("Forward", ["Orc"])
    assert fight.next_round().acting == "Hild"


def test_a_second_knockback_after_recovering_costs_another_action(fight):
    fight.until("foes").attack("Orc", "Hild", HIT, "knockback")
    fight.until("foes").attack("Orc", "Hild", HIT, "knockback")
    fight.next()
    fight.next()
    assert (fight.scene.round, fight.acting) == (3, "Orc")


def test_a_hero_who_owes_a_recovery_cannot_slip_in_ahead_of_a_tie():
    fight = Skirmish(hero(), hero("Ivar"), foe()).next_round().until("foes")
    fight.attack("Orc", "Ivar", HIT, "knockback")
    fight.next_round().attack("Hild", "Orc", MISS)
    assert fight.acting == "Orc"
