"""Making a hero, the points that a game night gives, and the ranks that they buy."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import GANDALF, foe, hero
from weregild.core.asking.questions import Answer
from weregild.core.commands.party import EndNight, SecretRoll, verdicts
from weregild.core.errors import Refusal
from weregild.core.state.world import World
from weregild.core.text import plain
from weregild.games.tor.rules.commands.experience import AwardPoints, BuyRank
from weregild.games.tor.rules.downtime.creation import TorPlan
from weregild.games.tor.rules.downtime.party import PARTY_RULES
from weregild.games.tor.rules.setup import GAME

RULES, WORLD = GAME.rulebook, World(GAME)


def purse(character):
    return character.hero.skill_points, character.hero.adventure_points


def test_a_hobbit_starts_with_the_rolled_set_and_the_cultures_ranks():
    plan = TorPlan(culture="Hobbits", face=3, first="Swords", second="Axes")
    made, shown = plan.sheet(WORLD).hero, {f.name: f.value for f in plan.figures(WORLD)}
    assert (made.strength, made.heart, made.wits) == (2, 7, 5)
    assert [shown[name] for name in ("Endurance", "Hope", "Parry")] == ["20", "17", "17"]
    assert [made.rank(name) for name in ("Awe", "Awareness", "Stealth", "Riddle")] == [0, 2, 3, 3]
    assert made.proficiencies == {"Swords": 2, "Axes": 1}


def test_every_set_adds_up_to_fourteen_and_a_ranger_adds_one():
    for culture in RULES.cultures.rows:
        assert [sum(s.values()) for s in TorPlan(culture=culture.name).sets(RULES)] == [14] * 6
    made = TorPlan(culture="Rangers", face=1, raised="wits").sheet(WORLD).hero
    assert (made.strength, made.heart, made.wits) == (7, 5, 3)


@pytest.mark.parametrize(
    ("ranks", "spent", "warnings"),
    [
        # A Barding has Awareness 0, Persuade 3, Bows 2 and Swords 1.
        ({"Awareness": 2, "Swords": 2}, 1 + 2 + 4, []),
        ({"Persuade": 4, "Bows": 3}, 5 + 6, ["Starting points: 1 over."]),
        ({"Persuade": 5}, 5, ["Points buy Persuade only as far as rank 4."]),
        ({"Persuade": 1}, 0, ["Persuade starts at 3, and less gives nothing back."]),
    ],
)
def test_each_rank_is_paid_for_in_turn_and_the_budget_only_warns(ranks, spent, warnings):
    plan = TorPlan(culture="Bardings", ranks=ranks)
    assert (plan.spent(RULES), plan.warnings(WORLD)) == (spent, warnings)
    made = plan.sheet(WORLD).hero
    assert ranks.items() <= {**made.skills, **made.proficiencies}.items()


def test_nothing_is_priced_where_the_starting_ranks_are_not_known():
    plan = TorPlan(culture="Lossoth", ranks={"Awe": 3, "Hunting": 3, "Battle": 3})
    assert (plan.spent(RULES), plan.warnings(WORLD)) == (None, [])


def test_a_game_night_gives_three_of_each_to_those_who_came(camp):
    camp.play(EndNight(company=camp.company))
    camp.play(EndNight(company=("Hild",), points={"skill": 1}))
    assert (purse(camp["Hild"]), purse(camp["Ivar"])) == ((4, 6), (3, 3))


@pytest.mark.parametrize(
    ("name", "rank", "left"),
    [("Lore", 1, (16, 20)), ("Awe", 3, (8, 20)), ("Swords", 3, (20, 8)), ("Valour", 2, (20, 12))],
)
def test_a_rank_is_bought_with_its_own_kind_of_point(camp, name, rank, left):
    camp.play(AwardPoints(who="Hild", skill_points=20, adventure_points=20))
    camp.play(BuyRank(who="Hild", name=name))
    grown = camp["Hild"].hero
    assert (grown.proficiencies.get(name) or grown.rank(name), purse(camp["Hild"])) == (rank, left)


def test_the_gm_may_allow_a_rank_that_the_hero_cannot_afford():
    camp = Camp(hero(skill_points=3))
    camp.begin(BuyRank(who="Hild", name="Lore"))
    assert camp.question.title == "Lore 1 costs 4 Skill points, and Hild has 3."
    camp.answer(Answer(option="yes"))
    assert (camp["Hild"].hero.rank("Lore"), purse(camp["Hild"])) == (1, (0, 0))


def test_no_rank_passes_six_and_adversaries_gain_nothing():
    camp = Camp(hero(skills={"Awe": 6}, skill_points=99), foe())
    with pytest.raises(Refusal, match="highest rank"):
        camp.play(BuyRank(who="Hild", name="Awe"))
    with pytest.raises(Refusal, match="adversary"):
        camp.play(AwardPoints(who="Orc", skill_points=1))


def test_a_secret_roll_uses_each_heros_dice_and_spends_no_hope(camp):
    # Two Success dice against TN 15.
    camp.dice.load(7, 4, 4, 6, 4, 4)
    camp.play(SecretRoll(company=camp.company, skill="Awareness"))
    # One die fewer.
    camp.dice.load(GANDALF, 1)
    camp.play(SecretRoll(company=("Ivar",), skill="Awareness", difficulty="-1"))
    assert [span.tone for span in verdicts(camp.lines)] == ["good", "harm", "good"]
    assert camp["Hild"].points == 15


def test_with_no_rank_only_gandalf_succeeds(camp):
    assert plain(PARTY_RULES.chance(camp["Hild"], "Lore", "0")) == "8% 0d"
