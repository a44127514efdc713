import pytest

from tests.games.tor.cast import (
    BOW,
    FAILS,
    GANDALF,
    HIT,
    MISS,
    PIERCING,
    SCIMITAR,
    Skirmish,
    duel,
    foe,
    hero,
    heroes,
    orcs,
    with_archer,
)
from weregild.core.commands.board import MoveTurn
from weregild.core.errors import Refusal
from weregild.games.tor.rules.commands.care import Hurt
from weregild.games.tor.rules.commands.combat import Attack, CombatTask
from weregild.games.tor.rules.commands.ground import Surprise, Volley
from weregild.games.tor.rules.commands.positions import Engage, SetStance, StandBack

ARCHER = foe("Archer", attacks=[BOW, SCIMITAR])
PASS = (GANDALF, 1, 1)


def actors(fight, until="stances"):
    """Passes every turn up to that phase, and says whose they were."""
    names = []
    while not names or fight.phase != until:
        names.append(fight.acting)
        fight.next()
    return [name for name in names if name]


def volley(fight):
    fight.play(Volley())
    names = []
    while fight.acting:
        names.append(fight.acting)
        fight.next()
    return names


def test_a_round_is_stances_engagement_the_company_and_the_foes():
    fight, phases = Skirmish(foe(), hero()), []
    for _ in range(6):
        fight.next()
        phases.append((fight.scene.round, fight.phase))
    assert phases == [
        (1, "opening"),
        (1, "stances"),
        (1, "engage"),
        (1, "company"),
        (1, "foes"),
        (2, "stances"),
    ]


def test_heroes_act_by_stance_then_foes_by_their_targets_and_archers_last():
    fight = Skirmish(ARCHER, *orcs(3), *heroes(4))
    pairs = ("Ivar", "Orc 1"), ("Jora", "Orc 2"), ("Kell", "Orc 3")
    fight.next_round(*pairs, Hild="Rearward", Ivar="Defensive", Kell="Forward")
    assert actors(fight) == ["Kell", "Jora", "Ivar", "Hild", "Orc 3", "Orc 2", "Orc 1", "Archer"]


def test_those_who_tie_act_in_any_order_and_the_rest_must_wait():
    fight = Skirmish(*heroes(3), *orcs(3)).next_round(Jora="Defensive")
    assert "not Jora’s turn" in fight.peek(Attack(who="Jora")).title
    fight.play(Attack(who="Ivar"), "Orc 2", MISS)
    assert actors(fight, "foes") == ["Hild", "Jora"]
    fight.play(Attack(who="Orc 2"), "Ivar", MISS)
    assert actors(fight) == ["Orc 1", "Orc 3"]


def test_a_hero_has_one_main_action(fight):
    fight.attack("Hild", "Orc", MISS)
    assert "not Hild’s turn" in fight.peek(Attack(who="Hild")).title


def test_stances_are_for_heroes_and_for_the_start_of_a_round(fight):
    assert "start of a round" in fight.peek(SetStance(who="Hild", stance="Forward")).title
    with pytest.raises(Refusal, match="Foes have no stance"):
        fight.play(SetStance(who="Orc", stance="Forward"))


@pytest.mark.parametrize(
    ("stance", "foes", "own", "incoming"),
    [
        ("Forward", 1, 5, 3),
        ("Forward", 3, 5, 3),
        ("Open", 2, 4, 2),
        ("Defensive", 1, 3, 1),
        ("Defensive", 2, 2, 1),
        ("Defensive", 3, 1, 1),
    ],
)
def test_stance_moves_success_dice_on_close_attacks_and_on_nothing_else(
    stance, foes, own, incoming
):
    fight = Skirmish(hero(proficiencies={"Swords": 4}), *orcs(foes), ARCHER).next_round(Hild=stance)
    rolls = [
        fight.aim("Hild", "Orc 1"),
        fight.aim("Orc 1", "Hild"),
        fight.aim("Archer", "Hild"),
        fight.aim("Archer", "Hild", PIERCING, "firm"),
        fight.skill("Hild", "Awe"),
    ]
    assert [roll.count for roll in rolls] == [own, incoming, 2, 2, 2]
    assert {roll.feat.lean for roll in rolls} == {0}


def test_defensive_with_nobody_engaging_loses_no_dice():
    fight = Skirmish(hero(), hero("Ivar"), *orcs(2)).next_round(Ivar="Defensive")
    fight.play(Hurt(who="Orc 2", loss=20))
    fight.attack("Ivar", "Orc 1", HIT)
    assert fight["Orc 1"].endurance == 16
    assert fight.next_round().aim("Ivar", "Orc 1").count == 1


def test_a_rearward_hero_can_shoot_at_any_foe_and_strike_none():
    fight = with_archer(*orcs(3))
    assert fight.choices("Jora") == ["Orc 1", "Orc 2", "Orc 3"]
    assert fight.choices("Jora", {"weapon": "Sword"}) == ["none"]


@pytest.mark.parametrize(("weapon", "arm"), [("Bow", "Bow"), ("Spear", "Spear (thrown)")])
def test_nothing_is_shot_or_thrown_from_a_close_stance(weapon, arm):
    fight = duel(hero(weapons=[weapon]))
    assert "only from Rearward" in fight.aim("Hild", {"weapon": arm}, "Orc").title


def test_only_ranged_attacks_reach_a_rearward_hero():
    fight = with_archer(*orcs(2), ARCHER)
    assert fight.choices("Orc 1") == ["Hild"]
    assert fight.choices("Archer") == ["Hild", "Ivar", "Jora"]
    with pytest.raises(Refusal, match="out of reach"):
        fight.play(Engage(who="Orc 1", other="Jora"))


def test_an_engaged_foe_cannot_shoot_until_it_stands_back():
    fight = duel(other=ARCHER)
    assert "with scimitar" in fight.aim("Archer").title
    assert "cannot shoot" in fight.aim("Archer", {"weapon": "Bow"}, "Hild").title
    fight.play(StandBack(who="Archer"))
    fight.attack("Archer", "Hild", HIT, "firm")
    assert fight["Hild"].endurance == 22


@pytest.mark.parametrize(
    ("company", "foes", "behind"),
    [(2, 1, 0), (3, 6, 1), (3, 7, 0), (5, 1, 1), (6, 12, 2), (6, 13, 0)],
)
def test_rearward_needs_two_in_front_for_each_and_no_more_than_double_the_foes(
    company, foes, behind
):
    party = heroes(company)
    fight = Skirmish(*party, *orcs(foes)).until("stances")
    for entry in party[:behind]:
        fight.play(SetStance(who=entry["name"], stance="Rearward"))
    assert "Rearward" in fight.peek(SetStance(who=party[-1]["name"], stance="Rearward")).title


def test_the_gm_may_waive_the_limit_on_rearward():
    fight = Skirmish(hero(), foe()).until("stances")
    fight.play(SetStance(who="Hild", stance="Rearward"), "yes")
    assert fight["Hild"].rearward
    assert "Ruling" in fight.log


@pytest.mark.parametrize(
    ("sizes", "room"), [("hhhh", 3), ("LLL", 2), ("Lhh", 2), ("LLh", 2), ("hLh", 2), ("hLL", 2)]
)
def test_a_hero_has_room_for_three_foes_or_two_if_one_is_large(sizes, room):
    foes = [foe(f"Foe {number}", large=size == "L") for number, size in enumerate(sizes)]
    fight = Skirmish(hero(), *foes).next_round()
    assert len(fight.facing("Hild")) == room
    assert "no room" in fight.peek(Engage(who=foes[-1]["name"], other="Hild")).title


@pytest.mark.parametrize(("large", "room"), [(False, 3), (True, 6)])
def test_three_heroes_can_engage_a_foe_or_six_a_large_one(large, room):
    fight = Skirmish(*heroes(7), foe(large=large)).next_round()
    assert len(fight.facing("Orc")) == room
    assert fight.choices("Nib") == ["none"]
    assert f"Only {room} heroes" in fight.peek(Engage(who="Nib", other="Orc")).title


@pytest.mark.parametrize(
    ("company", "foes", "on_heroes", "on_foes"),
    [(3, 3, [1, 1, 1], [1, 1, 1]), (2, 3, [1, 2], [1, 1, 1]), (3, 2, [1, 1, 1], [1, 2])],
)
def test_nobody_doubles_up_while_an_enemy_is_free(company, foes, on_heroes, on_foes):
    sides = heroes(company), orcs(foes)
    fight = Skirmish(*sides[0], *sides[1]).next_round()
    counts = [sorted(len(fight.facing(entry["name"])) for entry in side) for side in sides]
    assert counts == [on_heroes, on_foes]


def test_lesser_foes_do_not_crowd_a_large_one_out():
    fight = Skirmish(hero(), *orcs(3), foe("Troll", large=True)).next_round()
    assert fight.facing("Hild") == ["Orc 1", "Troll"]


def test_pairings_carry_over_and_going_rearward_ends_them():
    fight = Skirmish(*heroes(3), *orcs(3)).next_round(("Hild", "Orc 3"), ("Jora", "Orc 1"))
    assert fight.next_round().facing("Hild") == ["Orc 3"]
    fight.next_round(Jora="Rearward")
    assert fight.facing("Jora") == []
    assert fight.facing("Orc 1") in (["Hild"], ["Ivar"])


def test_a_hero_whose_foe_has_gone_may_pick_any_other():
    fight = Skirmish(*heroes(2), *orcs(2), ARCHER).next_round()
    assert fight.choices("Hild") == ["Orc 1"]
    fight.play(Hurt(who="Orc 1", loss=20))
    assert fight.choices("Hild") == ["Orc 2", "Archer"]
    fight.attack("Hild", "Archer", MISS)
    assert fight.facing("Archer") == ["Hild"]


@pytest.fixture
def opening():
    """Hild has a bow, Ivar a spear and a shield, and Jora nothing to throw."""
    party = hero(weapons=["Bow"]), hero("Ivar", weapons=["Spear"], armour=["Shield"]), hero("Jora")
    return Skirmish(ARCHER, *orcs(3), *party).until("opening")


def test_there_are_as_many_volleys_as_the_gm_likes_heroes_first(opening):
    assert volley(opening) == volley(opening) == ["Hild", "Ivar", "Archer"]
    with pytest.raises(Refusal, match="opening"):
        opening.next_round().play(Volley())


def test_the_gm_may_let_a_foe_shoot_first(opening):
    opening.play(Volley())
    for _ in range(2):
        opening.play(MoveTurn(who="Archer", step=-1))
    assert opening.acting == "Archer"


def test_a_volley_is_ordinary_ranged_attacks_that_engage_nobody(opening):
    opening.play(Volley())
    opening.play(Attack(who="Hild"), "Orc 1", HIT)
    opening.play(Attack(who="Ivar"), "Orc 1", PIERCING, (10, 2, 2))
    assert (opening["Orc 1"].endurance, opening.facing("Orc 1")) == (13, [])


@pytest.mark.parametrize(
    ("shield", "target"),
    [("Buckler", 16), ("Great shield", 20), ({"name": "Shield", "reinforced": True}, 20)],
)
def test_a_shield_counts_twice_against_a_volley(shield, target):
    fight = Skirmish(hero(armour=[shield]), ARCHER).until("opening")
    fight.play(Volley())
    assert fight.aim("Archer", "Hild").number.value == target


def test_a_shield_counts_once_for_the_surprised_and_after_the_volleys(opening):
    assert opening.next_round().aim("Archer", "Ivar").number.value == 16
    fight = Skirmish(hero(armour=["Shield"]), ARCHER).until("opening")
    fight.play(Surprise(), "party")
    fight.play(Volley())
    assert fight.aim("Archer", "Hild").number.value == 16


def test_a_foe_with_no_hate_is_weary_in_a_volley(opening):
    opening.set("Archer", points=0)
    opening.play(Volley())
    assert opening.aim("Archer", "Hild").weary


def test_an_ambushed_hero_who_fails_awareness_loses_the_volley_and_the_first_round(opening):
    opening.begin(Surprise(), "ambushed")
    assert opening.asked.what == "for Awareness"
    opening.finish(FAILS, PASS, PASS)
    assert volley(opening) == ["Ivar", "Archer"]
    assert actors(opening.next_round(), "foes") == ["Ivar", "Jora"]
    assert actors(opening.next_round(), "foes") == ["Hild", "Ivar", "Jora"]


def test_a_surprised_hero_has_no_action_to_recover_with_until_the_second_round(opening):
    opening.play(Surprise(), "ambushed", FAILS, PASS, PASS)
    opening.play(Volley())
    opening.attack("Archer", "Hild", HIT, "knockback")
    opening.next_round()
    assert ["Hild" in actors(opening.next_round()) for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("last", "surprised"), [(PASS, True), (FAILS, False)])
def test_an_ambush_needs_every_hero_to_pass_stealth(opening, last, surprised):
    opening.begin(Surprise(), "ambushing")
    assert opening.asked.what == "for Stealth"
    opening.finish(PASS, PASS, last)
    assert ("Archer" in volley(opening)) != surprised
    assert len(actors(opening.next_round())) == (3 if surprised else 7)
    assert len(actors(opening.next_round())) == 7


@pytest.mark.parametrize("side", ["ambushed", "ambushing"])
@pytest.mark.parametrize("skill", ["Battle", "Hunting"])
def test_battle_or_hunting_may_stand_in(opening, side, skill):
    assert opening.peek(Surprise(), side, {"Hild/skill": skill}).what == f"for {skill}"


@pytest.mark.parametrize(("side", "left"), [("party", ["Archer"]), ("foes", ["Hild", "Ivar"])])
def test_the_gm_may_grant_surprise_with_no_roll(opening, side, left):
    opening.play(Surprise(), side)
    assert volley(opening) == left


def test_a_combat_task_in_a_volley_takes_a_ruling(opening):
    opening.play(Volley())
    assert "for ranged attacks" in opening.peek(CombatTask(who="Hild")).title
