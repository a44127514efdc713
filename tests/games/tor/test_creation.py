"""The whole of a hero's making, and what a hero is owed afterwards."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import alone, foe, hero
from weregild.core.commands.sheets import AddItem, SetField
from weregild.core.state.world import World
from weregild.games.tor.rules.commands.care import ShedShadow
from weregild.games.tor.rules.commands.experience import BuyRank
from weregild.games.tor.rules.commands.sheets import TakeHeroSheet
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.downtime.creation import TorPlan
from weregild.games.tor.rules.records import SKILLS
from weregild.games.tor.rules.setup import GAME

WORLD = World(GAME)


def test_a_barding_of_five_seven_and_two_from_start_to_finish():
    plan = TorPlan(
        culture="Bardings",
        calling="Champion",
        enemy="Orcs",
        first="Swords",
        ranks={"Swords": 3, "Travel": 2, "Awareness": 1, "Stealth": 1},
        favoured=("Athletics", "Awe", "Hunting"),
        features=("Bold", "Tall"),
        weapons=("Sword",),
        armour=("Mail-shirt", "Shield"),
        items={"1": "Rope", "2": "Harp"},
        item_skills={"1": "Athletics", "2": "Song", "3": "Lore", "4": "Scan"},
    )
    assert plan.sheet(WORLD).hero.owed == ("Reward", "Virtue")
    assert alone(plan.sheet(WORLD).model_dump()).max_endurance == 25
    plan = plan.model_copy(update={"virtue": "hardiness", "reward": ("reinforced", "Shield")})
    made = alone(plan.sheet(WORLD).model_dump())
    assert (plan.spent(GAME.rulebook), plan.warnings(WORLD), made.hero.owed) == (10, [], ())
    assert list(made.target_numbers.values()) == [15, 13, 18]
    assert (made.max_endurance, made.max_points, made.figures.bare_parry.value) == (27, 15, 14)
    assert (made.burden.value, made.parry().value) == (15, 17)
    assert {f.name: f.value for f in plan.figures(WORLD)}["Parry"] == "17"
    assert (made.wealth[1], len(made.hero.gear), made.hero.mount_vigour) == ("90, Prosperous", 3, 2)
    assert made.hero.features == "Bold, Tall, Enemy-lore (Orcs)"


@pytest.mark.parametrize(
    ("culture", "ranks", "treasure", "items"),
    [
        ("Beornings", "322201 113101 011010", 30, 2),
        ("Elves of Mirkwood", "122221 000101 032102", 0, 1),
        ("Woodmen", "023311 100201 020210", 0, 1),
        ("Dwarves of Nogrod and Belegost", "200013 020000 013222", 30, 2),
        ("High Elves of Rivendell", "222022 010212 000003", 90, 3),
        ("Elves of Lórien", "122122 000101 032102", 0, 2),
    ],
)
def test_the_later_cultures_have_their_ranks_and_means(culture, ranks, treasure, items):
    plan = TorPlan(culture=culture)
    sheet = plan.sheet(WORLD)
    made = ("".join(str(sheet.hero.rank(name)) for name in names) for names in SKILLS.values())
    assert (" ".join(made), sheet.money, plan.most_items(GAME.rulebook)) == (ranks, treasure, items)


@pytest.mark.parametrize(
    ("choices", "warning"),
    [
        ({"favoured": ("Hunting", "Lore")}, "One Favoured Skill comes from the culture’s list"),
        ({"armour": ("Mail-shirt",)}, "Too dear for a Frugal hero: mail-shirt."),
        ({"weapons": ("Axe",)}, "Axes: a hero starts with one weapon, if they have a rank."),
        ({"living": "Rich"}, "Rangers start Frugal."),
        ({"items": {"1": "Rope"}}, "Rope is useful for no Skill yet."),
    ],
)
def test_leaving_the_rules_is_warned_of(choices, warning):
    (found,) = TorPlan(culture="Rangers", calling="Warden", **choices).warnings(WORLD)
    assert found.startswith(warning)


def test_a_new_rank_is_marked_until_what_it_brings_is_on_the_sheet():
    camp = Camp(hero(adventure_points=16, virtues=["Hardiness"]))

    def offered():
        return [trait.id for trait in owed.virtues(camp.campaign.world, camp["Hild"].sheet)]

    assert "cram" not in offered()
    camp.play(BuyRank(who="Hild", name="Valour"))
    camp.play(BuyRank(who="Hild", name="Wisdom"), "yes")
    assert camp["Hild"].hero.owed == ("Reward", "Virtue")
    assert [key in offered() for key in ("cram", "hardiness", "small-folk")] == [True, True, False]
    camp.play(AddItem(who="Hild", path=("traits",), value={"name": "Cram", "trait": "cram"}))
    assert (camp["Hild"].hero.owed, "cram" in offered()) == (("Reward",), False)
    its = camp["Hild"].hero
    pieces = (*its.weapons, *its.armour)
    assert [[trait.name for trait in owed.rewards(WORLD, piece)] for piece in pieces] == [
        ["Keen", "Fell", "Grievous"],
        ["Close-fitting", "Cunning Make"],
    ]
    keen = {"name": "Keen", "trait": "keen"}
    camp.play(AddItem(who="Hild", path=("hero", "weapons", 0, "traits"), value=keen))
    assert camp["Hild"].hero.owed == ()
    for wisdom, marks in ((4, 2), (2, 0)):
        camp.play(SetField(who="Hild", path=("hero", "wisdom"), value=wisdom))
        assert camp["Hild"].hero.owed == ("Virtue",) * marks


def test_waking_a_famous_weapon_takes_the_place_of_a_reward():
    qualities = [{"trait": key} for key in ("cleaving", "keen")]
    sword = {"name": "Sword", "make": "Elven", "traits": qualities}
    camp = Camp(hero(weapons=[sword], owed=["Reward"]))
    assert owed.rewards(WORLD, camp["Hild"].hero.weapons[0]) == []
    camp.play(SetField(who="Hild", path=("hero", "weapons", 0, "awake"), value=2))
    assert camp["Hild"].hero.owed == ()


def test_an_adversary_who_takes_a_heros_sheet_keeps_the_old_figures_in_the_notes():
    camp = Camp(foe("Bill", "Craven", special="Pierce"))
    camp.play(TakeHeroSheet(who="Bill"))
    bill = camp["Bill"]
    (weapon,) = bill.hero.weapons
    assert (bill.max_endurance, bill.armour.value, weapon.damage, weapon.injury) == (20, 2, 4, 16)
    assert (bill.hero.proficiencies, bill.sheet.traits[0].name) == ({"Swords": 2}, "Craven")
    assert bill.sheet.notes == (
        "As an adversary: Attribute Level 4, Endurance 20, Might 1, Hate 4, Parry +1, Armour 2. "
        "Scimitar 2 (4/16, Pierce)."
    )


@pytest.mark.parametrize(
    ("calling", "before", "after", "marks"),
    [
        ("Warden", "", "Troubled", ()),
        ("treasure hunter", "grasping", "grasping, Mistrustful", ()),
        ("Slayer", "Grim", "Grim", ("Flaw",)),
    ],
)
def test_madness_brings_the_callings_next_flaw(calling, before, after, marks):
    camp = Camp(hero(calling=calling, flaws=before))
    camp.set("Hild", shadow=15)
    camp.play(ShedShadow(who="Hild"))
    assert (camp["Hild"].hero.flaws, camp["Hild"].hero.owed) == (after, marks)
    assert ("Add a Flaw" if marks else f"New Flaw: {after.split()[-1]}") in camp.log


@pytest.mark.parametrize(
    ("plan", "left"),
    [
        ({}, 10),
        ({"ranks": {"Bows": 3}}, 10 - 6),
        ({"ranks": {"Bows": 3, "Awe": 4}}, 0),
        ({"culture": "Lossoth"}, 0),
    ],
)
def test_starting_points_that_are_left_stay_on_the_sheet(plan, left):
    assert TorPlan(**plan).sheet(WORLD).hero.starting_points == left


def test_they_pay_for_ranks_at_a_new_heros_prices():
    camp, left = Camp(hero(starting_points=10)), []
    for path, rank in ((("skills", "Lore"), 2), (("proficiencies", "Axes"), 3), (("valour",), 2)):
        camp.play(SetField(who="Hild", path=("hero", *path), value=rank))
        left.append(camp["Hild"].hero.starting_points)
    assert left == [10 - 1 - 2, 7 - 6, 1]
