from fractions import Fraction

import pytest

from tests.games.brp.cast import BEREGAR, ORC, SCAR, labels, like
from weregild.core.analysis.odds import counted
from weregild.core.analysis.uses import counting_use
from weregild.core.asking.questions import Answer
from weregild.core.commands.encounters import EndFight
from weregild.core.commands.house_rules import SaveTrait, SetRules
from weregild.core.commands.using import UseTrait
from weregild.core.state.trait import Trait
from weregild.core.text import DAY, HOUR
from weregild.core.traits.pools import pools_of
from weregild.core.views.status_text import coming_due
from weregild.games.brp.rules.combat.flight import engaged_with
from weregild.games.brp.rules.commands.declarations import Declare
from weregild.games.brp.rules.downtime.experience import POW_TICK
from weregild.games.brp.rules.records import Tick
from weregild.service.odds import odds_ahead

CAST = UseTrait(who="Miriel")
HOLDING = {
    "id": "holding",
    "name": "Word of holding",
    "kind": "spell",
    "use": {
        "cost": {"power": {"each": 2, "per": "level"}},
        "roll": "own",
        "who": "chosen",
        "among": "foes",
        "most": "level",
        "steps": [
            {
                "test": "pow",
                "against": "pow",
                "pass": [
                    {"rounds": 3, "apply": {"name": "Held fast", "bars": ["attack", "dodge"]}}
                ],
            }
        ],
    },
}
# No Dodge, so that a spell goes straight to its dice.
SLOW = like(ORC, skills={"Dodge": 0})


def knowing(entry, *spells, **changes):
    traits = [{"name": name, "trait": name.lower().replace(" ", "-")} for name in spells]
    return like(entry, traits=traits, skills=entry["skills"] | dict.fromkeys(spells, 60), **changes)


def miriel(*spells, **changes):
    """14 power, levels up to 7, soft leather, and 60% in each spell."""
    own = {"name": "Miriel", "POW": 14, "INT": 14, "armour": [{"name": "Leather", "points": "1"}]}
    sheet = knowing(BEREGAR, *spells, **{k: v for k, v in (own | changes).items() if k != "armour"})
    return sheet | {"armour": own["armour"]}


def power(character):
    return [str(supply) for supply in pools_of(character)]


def teach(fight, trait):
    fight.campaign.perform(SaveTrait(trait=Trait.model_validate(trait)))


def odds_now(fight, option=""):
    count = odds_ahead(fight.campaign.world, fight.run, fight.question, Answer(option=option))
    try:
        while True:
            next(count)
    except StopIteration as counted:
        return counted.value


def warded(muster, ward, level, spell):
    """Round 2 is about to begin, with the orc under its own spell."""
    fight = muster(miriel(spell, DEX=17), knowing(SLOW, ward)).start(1, 10)
    fight.play(UseTrait(who="Orc"), "0", str(level), "Orc", 10)
    fight.next()
    return fight


@pytest.mark.parametrize(("face", "left"), [(41, 8), (75, 13), (100, 8)])
def test_example_a(muster, face, left):
    fight = warded(muster, "Resistance", 1, "Fire")
    fight.play(Declare(who="Miriel", intent="Cast Fire 2", spell="fire", level=2))
    fight.next(10, 1)
    assert fight.slots()[0] == ("Miriel", 15 - 2)
    fight.begin(CAST)
    assert fight.question.ask.usual.label == "Fire 2, as declared"
    fight.answer("again", "Orc", "none", face, *{41: (4 + 5, SCAR), 75: (), 100: (1,)}[face])
    assert (power(fight["Miriel"]), fight.acting) == ([f"Power {left} / 14"], "Orc")
    wounds = [(wound.damage, wound.severity) for wound in fight["Orc"].state.wounds]
    assert wounds == [(6, "major")] * (face == 41)
    assert (Tick("skill", "Fire") in fight["Miriel"].state.ticks) == (face == 41)
    fight.new_round(10, 1)
    fight.begin(CAST, "0", "1")
    assert ("just fumbled" in fight.question.title) == (face == 100)


@pytest.mark.parametrize(("activity", "hours"), [("rest", 6), ("active", 12)])
def test_six_points_come_back_by_the_hour(encamp, activity, hours):
    camp = encamp(miriel("Protection"))
    camp.play(CAST, "0", "6", "Miriel", 41)
    camp.campaign.world.state("Miriel").activity = activity
    camp.wait(hours * HOUR - 1, company=("Miriel",))
    assert (power(camp["Miriel"]), labels(camp["Miriel"])) == (["Power 13 / 14"], [])
    camp.wait(1, company=("Miriel",))
    assert power(camp["Miriel"]) == ["Power 14 / 14"]


def test_example_b(muster):
    fight = warded(muster, "Countermagic", 2, "Blast")
    fight.next(10, 1)
    fight.begin(CAST, "0", "3", "Orc", 41)
    assert fight.chance() == 55
    fight.answer(56, 2 + 3 + 6, SCAR)
    assert power(fight["Miriel"]) == ["Power 5 / 14"]
    assert (fight["Miriel"].state.lost, fight["Orc"].state.lost) == (10, 0)


def test_the_last_point_brings_a_faint_until_one_is_back(encamp):
    camp = encamp(miriel("Light", POW=3), BEREGAR)
    camp.play(CAST, "0", "3", 41)
    assert (camp["Miriel"].barred("act"), power(camp["Beregar"])) == ("fainted", [])
    camp.wait(HOUR, company=("Miriel",))
    assert (camp["Miriel"].barred("act"), power(camp["Miriel"])) == ("", ["Power 1 / 3"])


def test_power_can_be_renamed_or_switched_off(encamp):
    camp = encamp(miriel("Light"))
    camp.campaign.perform(SetRules(changes={"magic": {"called": "essence"}}))
    camp.play(CAST, "0", "2", 41)
    assert power(camp["Miriel"]) == ["Essence 12 / 14"]
    camp.campaign.perform(SetRules(changes={"magic": {"counted": False}}))
    camp.play(CAST, "0", "7", 41)
    assert (power(camp["Miriel"]), camp["Miriel"].state.spent_of("power")) == ([], 2)


def test_a_holding_spell_takes_one_foe_a_level_from_the_last_step_for_three_rounds(muster):
    caster = miriel("Holding", POW=18)
    fight = muster(caster, SLOW, like(SLOW, name="Chief", POW=18))
    teach(fight, HOLDING)
    world = fight.campaign.world
    odds, _ = counted(counting_use(world, world.traits["holding"], "Miriel", "Orc"))
    assert odds["Held fast"] == Fraction(60, 100) * Fraction(90, 100)
    fight.start(10, 2, 1)
    fight.begin(CAST, "0", "2", "Orc", "Chief")
    assert odds_now(fight) == {"no effect": Fraction(46, 100), "Held fast": Fraction(54, 100)}
    fight.answer(41, 90, 50)
    assert (POW_TICK in fight["Miriel"].state.ticks, fight["Orc"].barred("attack")) == (True, "")
    held = []
    for _ in range(4):
        fight.new_round(10, 2, 1)
        held.append(bool(fight["Chief"].barred("attack")))
    assert held == [True, True, True, False]
    fight.play(CAST, "again", 99)
    assert power(fight["Miriel"]) == ["Power 13 / 18"]
    fight.new_round(10, 2, 1)
    fight.play(CAST, "again", 41, 90, 51)
    assert "Chief resists Word of holding" in fight.log


def test_only_the_higher_casting_works_and_dispel_ends_the_one_chosen(encamp):
    camp = encamp(miriel("Protection", "Dispel"))
    camp.play(CAST, "0", "2", "Miriel", 41)
    camp.play(CAST, "0", "3", "Miriel", 41)
    assert camp["Miriel"].armour_traits == "+ 3 protection 3"
    camp.play(CAST, "1", "1", "Miriel", 41, "1", 40)
    assert camp["Miriel"].armour_traits == "+ 2 protection 2"


def test_enhance_moves_what_follows_from_an_attribute_and_leaves_the_sheet(encamp):
    camp = encamp(miriel("Enhance"))
    camp.play(CAST, "0", "4", "Miriel", 41, "CON")
    camp.play(CAST, "0", "2", "Miriel", 41, "DEX")
    hero = camp["Miriel"]
    assert (hero.max_hit_points, hero.dodge_chance().value, hero.sheet.attributes.CON) == (
        17,
        42,
        15,
    )
    camp.wait(15 * 60, company=("Miriel",))
    assert (camp["Miriel"].max_hit_points, labels(camp["Miriel"])) == (15, [])


@pytest.mark.parametrize(("rolled", "lost"), [(3, 3), (11, 10)])
def test_sharpen_adds_damage_up_to_the_weapons_most(muster, rolled, lost):
    sword = [{"name": "Sword", "attack": 60, "damage": "1D8"}]
    fight = muster(miriel("Sharpen", weapons=sword, STR=14), like(SLOW, CON=30, SIZ=30))
    fight.play(CAST, "0", "2", "Miriel", 41)
    fight.start(10, 1).open_attack("Miriel", "Orc")
    assert fight.chance() == 70
    fight.answer(50, "none", rolled)
    assert fight["Orc"].state.lost == lost


def test_invisibility_needs_its_levels_and_ends_as_its_caster_strikes(muster):
    fight = muster(miriel("Invisibility"), SLOW)
    fight.begin(CAST, "0", "4", "Miriel")
    assert "takes level 5" in fight.question.title
    fight.answer("yes", 41)
    assert fight["Orc"].attack_chance(fight["Orc"].in_hand, fight["Miriel"]).value == 9
    fight.start(10, 1).attack("Miriel", "Orc", 80)
    assert labels(fight["Miriel"]) == []


@pytest.mark.parametrize(("healed", "hit_points"), [(2, 0), (6, 4)])
def test_heal_can_save_one_who_was_just_slain(muster, healed, hit_points):
    fight = muster(miriel("Heal"), BEREGAR, SLOW).start(10, 2, 1)
    fight.wound("Beregar", 17, "dies")
    fight.play(CAST, "0", "1", "Beregar", 41, healed)
    assert (fight["Beregar"].hit_points, fight["Beregar"].state.dead) == (
        hit_points,
        not hit_points,
    )


@pytest.mark.parametrize("damage", [9, 15])
def test_heal_treats_a_major_wound_or_the_dying(encamp, damage):
    camp = encamp(miriel("Heal"), BEREGAR).switch(near_death=True)
    camp.wound("Beregar", damage, *("dying",) * (damage == 15), SCAR)
    camp.play(CAST, "0", "1", "Beregar", 41, 3)
    assert camp["Beregar"].hit_points == 15 - damage + 3
    assert not {"Untreated", "Dying"} & {*labels(camp["Beregar"])}


def test_fire_shares_its_dice_and_each_target_has_odds_of_its_own(muster):
    fight = muster(miriel("Fire"), SLOW, like(ORC, name="Chief", skills={"Dodge": 50}))
    fight.start(10, 2, 1).begin(CAST, "0", "3", "Orc")
    # One die is left for the chief: 60% to cast, 50% to fail the dodge, 4 faces past 2 armour.
    odds = odds_now(fight, "Chief")
    assert (next(iter(odds)), 1 - odds["no effect"]) == ("no effect", Fraction(1, 5))
    fight.answer("Chief", "none", 41)
    assert "2D6" in fight.question.title
    fight.answer(7, 51, 6)
    assert (fight["Orc"].state.lost, fight["Chief"].state.lost) == (5, 4)


def test_a_spell_from_afar_earns_no_parting_blow(muster):
    fight = muster(miriel("Fire"), SLOW).start(10, 1)
    fight.play(CAST, "0", "1", "Orc", 41, 3)
    assert fight["Orc"].state.lost == 1
    assert engaged_with(fight.campaign.scene(fight.id), fight["Orc"]) == []


def test_a_spell_is_due_to_end_when_it_does(muster):
    fight = muster(miriel("Snare"), SLOW).start(10, 1)
    fight.play(CAST, "0", "1", "Orc", 41, 1)
    foretold = [str(due) for due in coming_due(fight.scene)]
    fight.new_round(10, 1)
    assert (
        foretold == list(map(str, coming_due(fight.scene))) == ["After round 4: Orc: snared ends"]
    )


def test_heal_is_aimed_at_whoever_needs_it(encamp):
    camp = encamp(miriel("Heal"), BEREGAR)
    camp.wound("Beregar", 3)
    camp.begin(CAST, "0", "1")
    assert camp.question.ask.usual.label == "Beregar"
    assert odds_now(camp, "Miriel") == {"no effect": 1}
    assert odds_now(camp, "Beregar")["works"] == Fraction(60, 100)


def test_a_summoned_creature_comes_in_the_last_step_and_does_not_stay(muster):
    fight = muster(miriel("Summon wolf"), SLOW)
    fight.start(10, 1).play(CAST, "0", 41)
    assert len(fight.scene.members()) == 2
    fight.dice.load(*[1] * 40)
    fight.next()
    assert (fight["Wolf"].fight.side, fight.acting) == ("party", "Wolf")
    fight.play(EndFight())
    assert not fight["Wolf"].state.with_party


def test_a_draught_runs_out_and_then_needs_a_ruling(encamp):
    camp = encamp(knowing(BEREGAR, "Healing draught"))
    camp.wound("Beregar", 5)
    camp.play(UseTrait(who="Beregar"), "0", "Beregar", 4)
    camp.wait(DAY)
    assert (camp["Beregar"].hit_points, power(camp["Beregar"])) == (14, ["Healing draught 0"])
    camp.begin(UseTrait(who="Beregar"))
    assert camp.question.title == "Beregar has no Healing draught left."


@pytest.mark.parametrize(
    ("rule", "left"), [("episode", [1, 1]), ("day", [0, 1]), ("never", [0, 0])]
)
def test_a_pool_refills_by_its_rule(encamp, rule, left):
    camp = encamp(knowing(BEREGAR, "Gift"))
    use = {"who": "self", "cost": {"own": 1}}
    teach(
        camp, {"id": "gift", "name": "Gift", "kind": "virtue", "use": use, "pool": {"refill": rule}}
    )
    camp.play(UseTrait(who="Beregar"), "0")
    found = []
    for _ in left:
        camp.wait(DAY // 2)
        found += [supply.left for supply in pools_of(camp["Beregar"])]
    assert found == left
