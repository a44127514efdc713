"""A new hero from a race's dice."""

from tests.support import ScriptedDice
from weregild.core.state.world import World
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.downtime.creation import BrpPlan
from weregild.games.brp.rules.setup import GAME

RULES = GAME.rulebook
# Modifiers: STR +2, SIZ +2, INT +1, POW −1, DEX +3.
SCORES = {"STR": 14, "CON": 15, "SIZ": 14, "INT": 13, "POW": 8, "DEX": 15, "CHA": 10}


def test_a_dwarf_rolls_his_own_dice_for_the_scores_that_were_not_typed():
    dice = ScriptedDice()
    # STR 4D6, CON 1D6+12 and SIZ 1D4+4.
    dice.load(1, 2, 3, 4, 5, 2)
    plan = BrpPlan(race="Dwarf", scores={"INT": 9, "POW": 10, "DEX": 11, "CHA": 12})
    assert plan.rolled(RULES, dice) == {"STR": 10, "CON": 17, "SIZ": 6, **plan.scores}
    assert plan.sheet(World(GAME)).short_legged


def test_skills_and_weapons_start_at_base_plus_bonus_unless_typed_over():
    plan = BrpPlan(scores=SCORES, skills={"See": 50}, weapons=("Longsword",))
    sheet = plan.sheet(World(GAME))
    chances = [figures.skill(RULES, sheet, name).chance for name in ("Climb", "Listen", "See")]
    # Agility and Parry are STR + POW + DEX − SIZ, Perception INT + POW, Attack all but SIZ.
    assert chances == [10 + 2, 10 + 0, 50]
    assert (sheet.weapons[0].attack, sheet.weapons[0].parry) == (10 + 5, 10 + 2)


def test_a_score_beyond_the_dice_and_a_weapon_too_heavy_only_warn():
    plan = BrpPlan(race="Hobbit", scores={"STR": 7, "SIZ": 9}, weapons=("Longsword",))
    assert plan.warnings(World(GAME)) == [
        "SIZ 9: 1D3+3 gives 4 to 6.",
        "The longsword needs STR 13.",
    ]
    assert plan.sheet(World(GAME)).attributes.SIZ == 9


def test_the_borrowed_budget_is_advice():
    world = World(GAME)
    scores = dict.fromkeys(("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA"), 12)
    # No bonuses. Climb starts at 10, Dodge at 0, and a dagger's two chances at 25.
    typed = {"weapons": ("Dagger",), "attack": {"Dagger": 60}, "parry": {"Dagger": 40}}
    plan = BrpPlan(scores=scores, skills={"Climb": 50, "Dodge": 75}, **typed)
    assert ("Skill points", "150 of 630") in [figure[:2] for figure in plan.figures(world)]
    assert plan.warnings(world) == []
    plan = BrpPlan(scores=scores, skills={"Climb": 50, "Dodge": 556}, **typed)
    assert plan.warnings(world) == [
        "Skills are 1 point over the borrowed budget.",
        "Above the advised 75%: Dodge.",
    ]
    assert plan.sheet(world).skills["Dodge"].chance == 556
