import pytest

from tests.games.tor.cast import (
    BOW,
    EYE,
    FAILS,
    GANDALF,
    HIT,
    HOLDS,
    MISS,
    PIERCING,
    SCIMITAR,
    Skirmish,
    alone,
    duel,
    foe,
    hero,
    heroes,
    with_archer,
)
from weregild.core.commands.encounters import EndFight, Next
from weregild.core.commands.using import UseTrait
from weregild.games.tor.rules.commands.care import Damage, Hazard, RollAbility
from weregild.games.tor.rules.commands.combat import CombatTask
from weregild.games.tor.rules.commands.ground import SetGround, Surprise
from weregild.games.tor.rules.commands.positions import HoldFire, Spare
from weregild.games.tor.rules.setup import GAME

SUCCESS, GREAT, EXTRAORDINARY = (GANDALF, 1, 1), (GANDALF, 6, 1), (GANDALF, 6, 6)
# A Barding's Valour: two Feat dice and one Success die.
BRAVE, AFRAID = (10, 1, 3), (1, 1, 1)
CLAWS = {"name": "Claws", "dice": 1, "damage": 2, "injury": 12}
USE = UseTrait(who="Orc")


def against(ability, stance="Open", **changes):
    return duel(other=foe("Orc", ability, **changes), Hild=stance)


@pytest.mark.parametrize("pool", ["Hate", "Resolve"])
def test_a_foe_that_spends_its_last_point_is_weary_from_the_next_round(pool):
    fight = duel(other=foe(hate=1, pool=pool))
    fight.attack("Orc", {"attack/spend": "point"}, "Hild", (1, 1, 1, 1))
    assert (fight["Orc"].points, fight.aim("Orc", "Hild").weary) == (0, False)
    assert fight.next_round().aim("Orc", "Hild").weary
    assert fight.aim("Hild", "Orc", PIERCING).weary


def test_a_foe_buys_one_die_a_roll_and_pays_for_an_ability_apart():
    fight = against("Fierce")
    fight.open_attack("Orc", {"attack/spend": "point", "Orc/fierce/1/attack": "on"}, "Hild")
    spends = fight.run.table.settings["toggle/attack/spend"].toggle.options
    assert [option.id for option in spends] == ["none", "point"]
    fight.finish((1,) * 6)
    assert fight["Orc"].points == 2


def test_a_foe_is_human_sized_and_fights_close_unless_its_sheet_says_otherwise():
    orc = alone(foe())
    assert (orc.large, orc.arms[0].ranged, orc.stands_back) == (False, False, False)


def test_a_foe_can_surrender():
    fight = duel(other=foe(pool="Resolve"))
    fight.play(Spare(who="Orc"))
    assert (fight["Orc"].fight.standing, fight.facing("Hild")) == ("surrendered", [])


def test_snake_like_speed_makes_an_attack_ill_favoured():
    fight = against("Snake-like Speed")
    assert fight.aim("Hild", "Orc").feat.lean == 0
    fight.attack("Hild", "Orc", {"Orc/snake-like-speed/1/attack": "on"}, (GANDALF, 1, 4, 4))
    assert (fight["Orc"].endurance, fight["Orc"].points) == (20, 3)


def test_horrible_strength_makes_protection_ill_favoured_and_is_paid_for_only_then():
    fight = against("Horrible Strength")
    fight.attack("Orc", "Hild", HIT, "firm")
    fight.attack("Orc", "Hild", PIERCING, "firm", (GANDALF, 1, 5, 5), 3)
    assert (fight["Hild"].wounded, fight["Orc"].points) == (True, 3)


def test_horrible_strength_does_nothing_at_range():
    fight = Skirmish(hero(), foe(), foe("Troll", "Horrible Strength", attacks=[BOW])).next_round()
    fight.attack("Troll", "Hild", PIERCING, "firm", HOLDS)
    assert fight["Troll"].points == 4


@pytest.mark.parametrize(
    ("ability", "hate", "dice", "left"),
    [
        ("Thick Hide", 4, 4, 3),
        ("Thick Hide", 0, 2, 0),
        ({"name": "thick hide", "cost": 2, "amount": 3}, 4, 5, 2),
        ({"name": "Thick Hide", "cost": 2}, 1, 2, 1),
    ],
)
def test_thick_hide_adds_protection_at_the_creatures_own_cost(ability, hate, dice, left):
    fight = against(ability, hate=hate)
    fight.attack("Hild", "Orc", PIERCING, (EYE, *[1] * dice))
    assert fight["Orc"].points == left


@pytest.mark.parametrize("name", ["Fierce", "Fierce Folk"])
def test_fierce_adds_a_die_to_one_attack_and_favours_it(name):
    fight = against(name)
    toggle = f"Orc/{name.lower().replace(' ', '-')}/1/attack"
    fight.attack("Orc", {toggle: "on"}, "Hild", (1, 8, 2, 2, 2), "firm")
    assert (fight["Hild"].endurance, fight["Orc"].points) == (21, 3)
    assert fight.aim("Orc", "Hild").dice == "1 Feat + 2d"


def test_great_leap_reaches_the_rear_while_it_can_be_paid_for():
    fight = with_archer(foe("Wolf", "Great Leap", hate=1))
    fight.attack("Wolf", "Hild", MISS)
    fight.attack("Wolf", "Jora", HIT, "firm")
    assert (fight["Jora"].endurance, fight["Wolf"].points) == (21, 0)
    assert "Jora" not in fight.choices("Wolf")


@pytest.mark.parametrize("name", ["Yell of Triumph", "Howl of Triumph"])
def test_triumph_restores_a_point_to_the_others_of_its_kind_and_is_no_action(name):
    kin = foe("Orc", name, family="Orcs"), foe("Spent", family="Orcs"), foe("Fresh", family="Orcs")
    fight = Skirmish(hero(), *kin, foe("Wolf", family="Wolves")).next_round().until("foes")
    fight.set("Spent", points=1)
    fight.set("Wolf", points=1)
    fight.play(USE, "0")
    assert [fight[who].points for who in ("Orc", "Spent", "Fresh", "Wolf")] == [3, 2, 4, 1]
    assert fight.acting == "Orc"


@pytest.mark.parametrize(("note", "restored"), [("", 20), ("half", 10)])
@pytest.mark.parametrize(("protection", "wounds"), [(HOLDS, 0), (FAILS, 1)])
def test_hideous_toughness_turns_a_felling_hit_into_a_piercing_blow(
    note, restored, protection, wounds
):
    fight = against({"name": "Hideous Toughness", "note": note}, might=2)
    fight.set("Orc", endurance=5)
    fight.attack("Hild", "Orc", HIT)
    fight.attack("Hild", "Orc", HIT, protection)
    orc = fight["Orc"]
    assert (orc.endurance, len(orc.state.wounds), orc.points) == (restored, wounds, 4)


def test_hideous_toughness_does_not_outlast_the_last_wound():
    fight = against("Hideous Toughness", endurance=4)
    fight.attack("Hild", "Orc", HIT, FAILS)
    assert not fight["Orc"].present


def test_hideous_toughness_asks_for_the_injury_behind_typed_damage():
    fight = against("Hideous Toughness")
    fight.play(Damage(who="Orc", ask=False), 25, 19, HOLDS)
    assert (fight["Orc"].endurance, fight["Orc"].present) == (20, True)


def test_hideous_toughness_does_not_refill_a_figure_that_the_gm_sets():
    fight = against("Hideous Toughness")
    fight.set("Orc", endurance=0)
    assert (fight["Orc"].endurance, fight["Orc"].present) == (0, False)


def test_hideous_toughness_is_no_help_against_a_fall():
    fight = against("Hideous Toughness", endurance=7)
    fight.play(Hazard(who="Orc", level="severe"), 7)
    assert not fight["Orc"].present


@pytest.mark.parametrize(
    ("endurance", "answers", "left"), [(20, [PIERCING, FAILS], 16), (4, [HIT], 4)]
)
@pytest.mark.parametrize(
    ("hate", "bane", "lives"), [(1, False, True), (0, False, False), (1, True, False)]
)
def test_deathless_buys_off_a_wound_or_a_fall_unless_the_weapon_is_its_bane(
    endurance, answers, left, hate, bane, lives
):
    sword = {"name": "Sword", "bane_of_undead": bane}
    fight = duel(hero(weapons=[sword]), foe("Orc", "Deathless", hate=hate, endurance=endurance))
    fight.attack("Hild", "Orc", *answers)
    orc = fight["Orc"]
    assert (orc.present, orc.points) == (lives, hate - lives)
    assert not lives or (orc.endurance, orc.wounded) == (left, False)


@pytest.mark.parametrize(
    ("ability", "might", "answers", "cowed", "hate"),
    [
        ("Heartless", 1, [EXTRAORDINARY], False, 4),
        ("Heartless", 1, [{"Awe/spend": "magical"}, FAILS], True, 4),
        ("Fearless", 1, [SUCCESS], False, 4),
        ("Fearless", 1, [GREAT], True, 4),
        ("Fearless", 2, [GREAT], False, 4),
        ("Fearless", 3, [EXTRAORDINARY], True, 4),
        ("Craven", 1, [SUCCESS], True, 3),
        ("Craven", 2, [SUCCESS], False, 4),
    ],
)
def test_some_foes_take_intimidation_differently(ability, might, answers, cowed, hate):
    fight = against(ability, "Forward", might=might)
    fight.task("Hild", "Intimidate Foe", *answers)
    assert (fight.aim("Orc", "Hild").weary, fight["Orc"].points) == (cowed, hate)


def can_spend_hope(fight, name):
    fight.begin(RollAbility(who=name, name="Awe"))
    offered = "toggle/Awe/spend" in fight.run.table.settings
    fight.abandon()
    return offered


@pytest.mark.parametrize(("figures", "shadow"), [({}, 2), ({"amount": 3}, 3)])
def test_strike_fear_gives_shadow_and_daunts_those_who_fail_for_the_fight(figures, shadow):
    fight = Skirmish(*heroes(2), foe("Orc", {"name": "Strike Fear", **figures})).next_round()
    fight.play(USE, "0", AFRAID, BRAVE)
    assert [fight["Hild"].shadow, fight["Ivar"].shadow, fight["Orc"].points] == [
        shadow,
        shadow - 1,
        3,
    ]
    fight.next_round()
    assert [can_spend_hope(fight, name) for name in ("Hild", "Ivar")] == [False, True]
    fight.begin(RollAbility(who="Ivar", name="Awe"))
    assert "toggle/Awe/help" not in fight.run.table.settings
    fight.abandon()
    fight.play(EndFight())
    assert not fight.campaign.scene("").character("Hild").effect("daunted")


def test_an_ability_that_cannot_be_paid_for_needs_a_ruling():
    fight = against("Strike Fear", hate=0)
    assert "only 0 Hate" in fight.peek(USE).title
    fight.play(USE, "yes", "0", AFRAID)
    assert fight["Hild"].shadow == 2


def test_the_usual_ability_is_one_that_can_be_paid_for():
    fight = duel(other=foe("Orc", {"name": "Strike Fear", "cost": 2}, "Yell of Triumph", hate=1))
    assert fight.peek(USE).usual.label == "Yell of Triumph (1 Hate)"


def test_a_surprised_foe_needs_a_ruling_to_use_an_ability():
    fight = Skirmish(hero(), foe("Orc", "Strike Fear")).until("opening")
    fight.play(Surprise(), "foes")
    assert "surprised" in fight.peek(USE).title


def test_a_thing_of_terror_strikes_once_and_for_nothing_as_the_first_round_begins():
    fight = Skirmish(hero(), foe("Orc", "Thing of Terror")).until("opening")
    fight.next(AFRAID)
    fight.next_round().next_round()
    assert (fight["Hild"].shadow, fight["Orc"].points, can_spend_hope(fight, "Hild")) == (
        3,
        4,
        False,
    )


def test_hope_spent_against_one_terror_is_not_spent_against_the_next():
    fight = Skirmish(hero(), *(foe(name, "Thing of Terror") for name in "AB")).until("opening")
    fight.begin(Next())
    spend = next(key for key in fight.run.table.settings if key.endswith("/spend"))
    fight.finish({spend.removeprefix("toggle/"): "point"}, (*BRAVE, 1), BRAVE)
    assert fight["Hild"].points == 14


@pytest.mark.parametrize(
    ("faces", "shadow", "effects"), [((1, 1), 3, ["Asleep"]), ((GANDALF, 1), 2, [])]
)
def test_dreadful_spells_test_wisdom_and_take_hold_on_a_failure(faces, shadow, effects):
    fight = against({"name": "Dreadful Spells", "amount": 3, "note": "Asleep"})
    fight.begin(USE, "0", "Hild")
    assert fight.asked.what.startswith("for Wisdom")
    fight.finish(faces)
    assert (fight["Hild"].shadow, fight["Orc"].points) == (shadow, 3)
    assert [effect.label for effect in fight["Hild"].state.effects] == effects


def test_a_denizen_of_the_dark_is_favoured_in_darkness():
    fight = against("Denizen of the Dark")
    assert fight.aim("Orc", "Hild").feat.lean == 0
    fight.play(SetGround(darkness=True))
    assert [fight.aim("Orc", "Hild").feat.lean, fight.aim("Hild", "Orc", PIERCING).feat.lean] == [
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("ability", "culture", "attack", "protection"),
    [
        ("Hatred (Dwarves)", "Dwarves of Durin’s Folk", 1, 0),
        ("Hatred (Dwarves)", "Bardings", 0, 0),
        ({"name": "Hatred", "note": "Hobbits, Elves"}, "High Elves of Rivendell", 1, 0),
        ("Hatred (all Dwarves and Hobbits)", "Hobbits", 1, 0),
        ("Hatred (Elves of Lindon)", "Elves of Lindon", 1, 0),
        ("Hatred (Elves of Lindon)", "Elves of Mirkwood", 0, 0),
        ("Hatred (Dwarves of Durin's Folk)", "Dwarves of Nogrod and Belegost", 0, 0),
        ({"name": "Hatred (Bardings)", "note": "all rolls"}, "Bardings", 1, 1),
    ],
)
def test_hatred_favours_a_foe_against_the_folk_that_it_names(ability, culture, attack, protection):
    fight = duel(hero(culture=culture), foe("Orc", ability))
    assert fight.aim("Orc", "Hild").feat.lean == attack
    assert fight.aim("Hild", "Orc", PIERCING).feat.lean == protection


def test_hate_sunlight_drains_a_point_each_round_in_the_sun():
    fight = against("Hate Sunlight", hate=2).next_round()
    assert fight["Orc"].points == 2
    fight.play(SetGround(sunlight=True))
    assert [fight.next_round()["Orc"].points for _ in range(3)] == [1, 0, 0]


def test_fear_of_fire_drains_only_a_foe_engaged_with_the_torch():
    fight = Skirmish(*heroes(2), foe("Near", "Fear of Fire"), foe("Far", "Fear of Fire"))
    fight.next_round(("Hild", "Near")).play(HoldFire(who="Hild"))
    fight.next_round()
    assert (fight["Near"].points, fight["Far"].points) == (3, 4)


@pytest.mark.parametrize(("faces", "hate"), [(FAILS, 4), (SUCCESS, 3), (EXTRAORDINARY, 1)])
def test_riddling_a_dull_witted_foe_is_a_main_action_that_drains_it(faces, hate):
    fight = against("Dull-witted", "Forward")
    assert fight.peek(CombatTask(who="Hild"), "riddle").what == "for Riddle"
    fight.task("Hild", "riddle", faces)
    assert (fight["Orc"].points, fight.acting) == (hate, "Orc")


@pytest.mark.parametrize(("ability", "stance"), [("Dull-witted", "Open"), ("Craven", "Forward")])
def test_riddling_needs_a_forward_hero_and_a_dull_wit(ability, stance):
    fight = against(ability, stance)
    fight.begin(CombatTask(who="Hild"))
    assert "riddle" not in fight.offered()


def test_a_deadly_wound_keeps_the_worse_severity():
    fight = against("Deadly Wound")
    fight.attack("Orc", "Hild", PIERCING, "firm", FAILS, (GANDALF, EYE))
    assert fight["Hild"].dying


@pytest.mark.parametrize(
    ("ability", "level"),
    [("Orc-poison", "severe"), ("Poison", "severe"), ("Poison (grievous)", "grievous")],
)
def test_poison_comes_with_a_wound_and_not_with_a_mere_hit(ability, level):
    fight = against(ability)
    fight.attack("Orc", "Hild", PIERCING, "firm", HOLDS)
    assert not fight["Hild"].effect("poison")
    fight.attack("Orc", "Hild", PIERCING, "firm", FAILS, 3)
    assert level in fight["Hild"].effect("poison").label


def test_a_milder_poison_does_not_replace_a_grievous_one():
    fight = Skirmish(hero(), foe("Spider", "Poison (grievous)"), foe("Orc", "Orc-poison"))
    fight.next_round().attack("Spider", "Hild", PIERCING, "firm", FAILS, 3)
    fight.attack("Orc", "Hild", PIERCING, "firm", FAILS, "dying")
    assert "grievous" in fight["Hild"].effect("poison").label


@pytest.fixture
def savage():
    ability = {"name": "Savage Assault", "note": "Claws"}
    return against(ability, attacks=[SCIMITAR, CLAWS, BOW]).until("foes")


def test_savage_assault_follows_at_once_with_the_named_attack(savage):
    savage.attack(
        "Orc", {"Orc/savage-assault/second_attack": "on"}, "Hild", HIT, "firm", (9, 5), "firm"
    )
    assert (savage["Hild"].endurance, savage["Orc"].points) == (19, 3)


def test_hope_spent_on_the_first_protection_of_an_assault_is_not_spent_on_the_second(savage):
    savage.open_attack("Orc", {"Orc/savage-assault/second_attack": "on"}, "Hild", PIERCING, "firm")
    savage.finish({"Protection/spend": "point"}, (*HOLDS, 1), (10, 5), "firm", HOLDS)
    assert savage["Hild"].points == 14


def test_an_ability_that_the_table_lacks_is_paid_for_and_read_out():
    fight = against({"name": "Foul Reek", "cost": 2, "note": "Everyone gags."})
    fight.play(USE, "0")
    assert fight["Orc"].points == 2
    assert "Everyone gags." in fight.log


def test_the_bestiary_is_house_and_uses_only_abilities_that_the_rules_run():
    sheets = GAME.bestiary.values()
    assert {sheet.origin for sheet in sheets} == {"House figures"}
    assert {held.trait for sheet in sheets for held in sheet.traits} <= set(GAME.traits)
