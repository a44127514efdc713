"""Where the GM's traits come into this game's sums, and what their steps do."""

from fractions import Fraction

import pytest

from tests.games.fall.cast import SKIP, A, B, Bout, armed, define, foe, holding
from weregild.core.analysis.blows import Blow, blow_rules
from weregild.core.analysis.odds import exact_odds
from weregild.core.commands.board import AddCondition
from weregild.core.commands.using import UseTrait
from weregild.core.views.card_text import card_text
from weregild.games.fall.rules.commands.combat import Miss, RollFeat
from weregild.games.fall.rules.setup import GAME
from weregild.store.migrations.convert.fall import FallConverter

SWORD, SHIELD = "Long sword", "Medium shield"
ARCHER = armed("A", {"Short bow": 5})


@pytest.fixture
def gifted(campaign_file, open_campaign):
    """A fight in which there is a trait called Gift."""

    def start(*entries, **trait):
        campaign = open_campaign(campaign_file("fall"))
        define(campaign, {"name": "Gift", **trait})
        return Bout(campaign, *entries).start()

    return start


def after_an_attack(*steps):
    return [{"on": "attacked", "steps": steps}]


def test_attack_and_defence_are_named_terms_of_the_feat_level(gifted):
    changes = [{"to": "attack", "add": 2}, {"to": "defence", "when": "skill:shields", "add": 1}]
    bout = gifted(holding(A, "Gift"), holding(B, "Gift"), changes=changes)
    bout.open_attack("B", "face")
    details = {option.id: option.detail for option in bout.question.ask.options}
    assert (details[SWORD], details[SHIELD]) == ("Feat level −2", "Feat level 0")
    bout.answer(SHIELD)
    assert str(bout.question.ask.level) == (
        "7 medium shield + 1 Gift − 7 long sword − 2 Gift + 2 face − 1 (armour 0 − slash 1) = 0"
    )


def test_a_missile_ignores_defence(gifted):
    changes = [{"to": "attack", "when": "ranged", "add": 1}, {"to": "defence", "add": 3}]
    bout = gifted(holding(ARCHER, "Gift"), holding(foe("B", {"Club": 1}), "Gift"), changes=changes)
    bout.open_attack("B", 69, "chest")
    # Range 5, a single target 1, skill 5 + 1, pierce 2.
    assert bout.level == -2


def test_odds_count_what_needs_no_point_and_no_judgement(gifted):
    changes = [{"to": "attack", "add": 1}, {"to": "attack", "ask": "Why", "usual": True, "add": 5}]
    world = gifted(holding(A, "Gift"), B, changes=changes).campaign.world
    blow = Blow("A", "B", defence=SHIELD, area="face")
    odds = exact_odds(world, lambda table: blow_rules(GAME).blow(table, blow))
    at_level_0 = {"parry": 128, "block": 128, "minor": 128, "serious": 96, "mortal": 32}
    assert odds == {name: Fraction(count, 512) for name, count in at_level_0.items()}


def test_initiative_takes_its_own_changes_and_not_those_to_everything(gifted):
    changes = [{"to": "initiative", "when": "in:first_round", "add": 3}, {"to": "any", "add": 1}]
    bout = gifted(A, holding(B, "Gift"), changes=changes)
    assert bout.to_come[0] == ("B", SWORD, 10)
    tip = card_text(GAME).arms(bout.scene, bout["B"])[0].tip
    assert tip.endswith("+ 3 Gift = 10; attack +1 Gift; defence +1 Gift")
    bout.new_round()
    assert bout.to_come[:2] == [("A", SWORD, 9), ("B", SWORD, 7)]


def test_a_weapon_that_a_trait_puts_first_has_its_d100_before_the_others(
    campaign_file, open_campaign
):
    campaign = open_campaign(campaign_file("fall"))
    change = {"to": "initiative", "when": ["in:first_round", "skill:shields"], "add": 9}
    define(campaign, {"name": "Gift", "changes": [change]})
    bout = Bout(campaign, holding(armed("A", {SWORD: "7/50", SHIELD: "5/50"}), "Gift"), B)
    bout.start(99, SKIP)
    assert [roll.name for roll in bout["A"].fight.rolls] == [SHIELD]


def test_a_contest_counts_both_sides(gifted):
    changes = [{"to": "feat", "when": "skill:wit", "add": 2}]
    bout = gifted(holding(A, "Gift"), holding(B, "Gift"), changes=changes)
    bout.play(AddCondition(who="B", name="Dazed", scope="all", modifier=-1))
    bout.begin(RollFeat(who="A", name="Wit", opponent="B", opposed_by="Mettle"))
    assert str(bout.question.ask.level) == "4 B’s Mettle − 1 dazed − 3 Wit − 2 Gift = −2"


def test_an_automatic_attack_offers_its_toggles_beside_its_target(gifted):
    changes = [
        {"to": "attack", "cost": {"wyrd": 1}, "add": 1},
        {"to": "defence", "ask": "Wall", "add": 3},
    ]
    both = (holding({**one, "automatic": True, "wyrd": 1}, "Gift") for one in (A, B))
    bout = gifted(*both, changes=changes)
    bout.open_attack({"A/gift/1": "on", "B/gift/2": "on"})
    bout.dice.load(6, 1, 1, 1, 1)
    bout.answer("B")
    assert "7 medium shield + 3 Gift − 7 long sword − 1 Gift" in bout.log
    assert (bout["A"].sheet.wyrd, bout["B"].sheet.wyrd) == (0, 1)


def test_a_toggle_for_one_damage_type_is_among_them(gifted):
    changes = [{"to": "defence", "when": "source:slash", "ask": "Wall", "add": 3}]
    both = (holding({**one, "automatic": True}, "Gift") for one in (A, B))
    bout = gifted(*both, changes=changes)
    bout.open_attack()
    assert "toggle/B/gift/1" in bout.run.table.settings


@pytest.mark.parametrize(
    ("step", "wounds"),
    [
        ({"harm": 0}, []),
        ({"harm": 1}, [("left foot", "crush", "minor")]),
        ({"harm": 2, "source": "burn"}, [("left foot", "burn", "serious")]),
        ({"harm": 9, "source": "burn"}, [("left foot", "burn", "mortal")]),
    ],
)
def test_harm_is_a_grade_of_wound_to_a_random_area(gifted, step, wounds):
    bout = gifted(holding(A, "Gift"), B, reactions=after_an_attack(step))
    bout.play(Miss(who="A"), *[100] * len(wounds))
    assert bout.wounds("B") == wounds


def test_healing_takes_the_worst_wound_within_its_grade(gifted):
    bout = gifted(holding(A, "Gift"), B, reactions=after_an_attack({"heal": 2}))
    for severity in ("minor", "serious", "mortal"):
        bout.wound("B", "chest", "burn", severity)
    bout.play(Miss(who="A"))
    assert [severity for *_, severity in bout.wounds("B")] == ["minor", "mortal"]


@pytest.mark.parametrize(("face", "wyrd"), [(6, 0), (7, 2)])
def test_a_test_against_a_score_is_the_holders_contest(gifted, face, wyrd):
    step = {"test": "wit", "against": "mettle", "pass": [{"drain": -2, "pool": "wyrd"}]}
    bout = gifted(holding(A, "Gift"), B, reactions=after_an_attack(step))
    bout.begin(Miss(who="A"))
    assert bout.question.title == "A tries Wit: Feat level 1"
    bout.answer(face)
    assert bout["B"].sheet.wyrd == wyrd


@pytest.mark.parametrize(("action", "due"), [("turn", f"B {SWORD}"), ("free", f"A {SWORD}")])
def test_a_use_is_paid_for_and_takes_the_round_unless_it_is_free(gifted, action, due):
    how = {"action": action, "cost": {"wyrd": 2}, "steps": [{"harm": 1, "source": "burn"}]}
    bout = gifted(holding({**A, "wyrd": 3}, "Gift"), B, use=how)
    bout.play(UseTrait(who="A"), "0", "B", 1)
    assert (bout.wounds("B"), bout["A"].sheet.wyrd) == ([("head", "burn", "minor")], 1)
    assert (bout.due, len(bout.to_come)) == (due, 4 if action == "free" else 2)


def test_the_off_hands_term_names_the_wound_that_forced_it(muster):
    bout = muster(armed("A", {"Club": 5}, mettle=8), B)
    bout.wound("A", "right hand", "slash", "mortal", 8)
    assert str(bout["A"].skill(bout["A"].sheet.weapons[0])) == (
        "5 skill − 1 off hand (right hand severed) = 4"
    )


def test_the_results_in_the_wound_tables_are_frozen_ids(rules):
    rows = (row for table in rules.damage.values() for row in table.rows)
    found = {r for row in rows for r in f"{row.minor}, {row.serious}, {row.mortal}".split(", ")}
    assert found == {
        *("bleeding", "serious bleeding", "slow death", "instant death", "decapitated"),
        *("stun", "shock", "unconscious", "stumble", "fumble", "bruising", "crushed"),
        *("severed arm", "severed hand", "severed leg", "severed foot"),
        *("fracture", "fractured pelvis", "fractured spine", "blind", "temporarily blind"),
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("h-1/Spear (6') skill/1", "h-1/skill with Spear (6')/1"),
        ("gm/h-1/time is up/2", "gm/time is up/h-1/2"),
        ("h-1/lesser skill/1", "h-1/lesser skill/1"),
        ("h-1/skill/1", "h-1/skill/1"),
    ],
)
def test_a_released_answer_is_filed_under_todays_purpose(old, new):
    assert FallConverter().question(old) == new
