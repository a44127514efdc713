"""The GM's own traits in every sum, and the parameters of those that ship."""

from fractions import Fraction

import pytest

from tests.games.tor.cast import (
    HIT,
    MISS,
    PIERCING,
    Skirmish,
    foe,
    hero,
)
from weregild.core.analysis.blows import Blow
from weregild.core.analysis.odds import exact_odds
from weregild.core.commands.sheets import SetField
from weregild.core.commands.using import UseTrait
from weregild.core.errors import Refusal
from weregild.core.state.world import World
from weregild.core.traits.checking import check_traits
from weregild.exchange.house_rules import rules_in
from weregild.games.tor.readers import blocks
from weregild.games.tor.rules.combat.odds import BLOWS
from weregild.games.tor.rules.commands.care import Hurt, RollAbility, ShadowTest
from weregild.games.tor.rules.commands.combat import Attack
from weregild.games.tor.rules.commands.rest import EndJourney, Rider
from weregild.games.tor.rules.setup import GAME
from weregild.service.forecasts import job_for
from weregild.store.migrations.convert.tor import TorConverter

GIFT = {"trait": "gift"}
SPELL = (
    "Spend 1 Hate to make one Player-hero gain 3 Shadow points (Sorcery). Targets who fail their "
    "Shadow test or who are Miserable fall unconscious, and can only be roused with a SONG roll."
)


def gifted(body, *entries):
    """A fight in which Hild, unless others are given, holds a Virtue with this body."""
    fight = Skirmish()
    text = 'format = 2\ngame = "tor"\n[[traits]]\nid = "gift"\nname = "Gift"\nkind = "virtue"\n'
    fight.campaign.perform(rules_in(fight.campaign.world, text + body))
    for entry in entries or (hero(virtues=[GIFT]), foe()):
        fight.add(entry)
    return fight.next_round()


def changing(*changes):
    return f"changes = [{', '.join(f'{{ {change} }}' for change in changes)}]"


def test_what_ships_keeps_to_the_vocabulary():
    check_traits(GAME.words, GAME.traits.values(), GAME.traits)
    named = {key for row in GAME.rulebook.cultures.rows for key in row.traits}
    assert named == {key for key, trait in GAME.traits.items() if trait.kind == "blessing"}


def test_an_attack_gains_dice_a_total_and_favour_by_name():
    fight = gifted(changing('to = "attack", when = ["melee"], dice = 1, add = 2, favoured = true'))
    asked = fight.aim("Hild", "Orc")
    assert (asked.dice, asked.pool.explain()) == ("2 Feat + 3d", "2 Swords + 1 Gift")
    # 8 + 2 + 2 + 2, and 2 more, just reaches 16.
    fight.attack("Hild", "Orc", (8, 1, 2, 2, 2))
    assert fight["Orc"].endurance == 16


def test_damage_injury_and_the_foes_protection_change():
    fight = gifted(
        changing(
            'to = "damage", when = ["foe:orcs"], add = 3',
            'to = "injury", add = "valour"',
            'to = "protection", whose = "foe", ill_favoured = true, dice = -1',
        )
    )
    asked = fight.aim("Hild", "Orc", PIERCING)
    assert (asked.number.value, asked.feat.lean, asked.count) == (17, -1, 1)
    fight.attack("Hild", "Orc", HIT)
    assert fight["Orc"].endurance == 20 - (4 + 3)


def test_a_victims_trait_takes_damage_no_lower_than_nothing():
    fight = gifted(changing('to = "damage", whose = "foe", add = -9'))
    fight.attack("Orc", "Hild", HIT)
    assert fight["Hild"].endurance == 25


def test_no_trait_gives_bare_hands_an_injury():
    fight = gifted(changing('to = "injury", add = 4'), hero(weapons=[], virtues=[GIFT]), foe())
    assert fight["Hild"].arms[0].injury is None


def test_a_typed_figure_has_the_ordinary_virtues_and_any_other_trait_adds():
    virtues = ["Nimbleness", "Hardiness", "Confidence", GIFT]
    typed = hero(parry=17, max_endurance=30, max_hope=12, virtues=virtues)
    body = changing('to = ["parry", "max_endurance", "max_hope"], add = 2')
    fight = gifted(body, typed, hero("Ivar", virtues=virtues), foe())
    figures = [(f.parry().value, f.max_endurance, f.max_points) for f in fight.scene.members()[:2]]
    assert figures == [(19, 32, 14), (14 + 1 + 2, 25 + 2 + 2, 15 + 2 + 2)]


def test_a_maximum_cannot_follow_from_the_weariness_that_follows_from_it():
    fight = gifted(changing('to = "max_endurance", when = ["self:weary"], add = 5'))
    fight.set("Hild", endurance=3)
    assert (fight["Hild"].weary, fight["Hild"].max_endurance) == (True, 25)


def test_a_reward_counts_only_for_its_own_weapon():
    weapons = [{"name": "Sword", "traits": ["gift"]}, "Axe"]
    fight = gifted(changing('to = "attack", dice = 2'), hero(weapons=weapons), foe())
    dice = [fight.aim("Hild", {"weapon": name}, "Orc").count for name in ("Sword", "Axe")]
    assert dice == [4, 2]


def test_a_cost_is_a_toggle_that_the_daunted_are_not_offered():
    body = changing('to = "attack", cost = { hope = 2 }, dice = 3')
    fight = gifted(body, hero(virtues=[GIFT]), foe("Orc", "Strike Fear"))
    fight.attack("Hild", {"Hild/gift/1/attack": "on"}, "Orc", (1, 1, 1, 1, 1, 1))
    assert fight["Hild"].points == 13
    for _ in range(2):
        fight.play(UseTrait(who="Orc"), "0", (1, 1, 1))
    assert [effect.label for effect in fight["Hild"].state.effects] == ["Daunted"]
    fight.open_attack("Hild")
    assert not {"toggle/Hild/gift/1/attack", "toggle/attack/spend"} & set(fight.run.table.settings)


def test_a_heros_toggle_stands_beside_an_automatic_foes_choice_of_target():
    body = changing('to = "attack", whose = "foe", cost = { hope = 1 }, dice = -2')
    fight = gifted(body, hero(virtues=[GIFT]), foe() | {"automatic": True})
    fight.dice.load(10)
    fight.attack("Orc", {"Hild/gift/1/attack": "on"}, "Hild")
    assert (fight["Hild"].points, fight["Hild"].endurance) == (14, 25)


def test_a_toggle_on_any_of_a_foes_rolls_is_offered_for_its_protection():
    fight = gifted(changing('to = "any", whose = "foe", cost = { hope = 1 }, dice = -1'))
    fight.begin(Attack(who="Hild"))
    assert "toggle/Hild/gift/1/Protection" in fight.run.table.settings


def test_skills_and_shadow_tests_have_their_own_circumstances():
    fight = gifted(
        changing(
            'to = "skill", when = ["skill:awe"], dice = 1',
            'to = "shadow_test", when = ["source:dread"], dice = 2',
        )
    )
    assert [fight.skill("Hild", name).count for name in ("Awe", "Scan", "Valour")] == [3, 2, 1]
    tests = (fight.peek(ShadowTest(who="Hild", source=s), 1) for s in ("Dread", "Greed"))
    assert [test.count for test in tests] == [3, 1]


def test_a_forecast_sets_a_reaction_off_for_each_attack_as_the_board_does():
    """Two attacks a round cost the orc 5 each, so its 20 Endurance lasts two rounds at most."""
    body = 'reactions = [{ on = "attacked", whose = "foe", steps = [{ harm = 5 }] }]'
    fight = gifted(body, hero(virtues=[GIFT]), foe(might=2))
    tally = job_for(fight.campaign, fight.id).forecaster().play(range(20))
    assert max(tally.lengths) == 2


def test_a_reaction_follows_a_hit_and_not_a_miss():
    fight = gifted(
        'reactions = [{ on = "hit", steps = [{ harm = 2 }, { drain = 1, pool = "hate" }] }]'
    )
    fight.attack("Hild", "Orc", MISS)
    fight.attack("Hild", "Orc", HIT)
    assert (fight["Orc"].endurance, fight["Orc"].points) == (20 - 4 - 2, 3)


def test_a_heros_use_takes_the_turn_and_can_test_and_heal():
    steps = '[{ test = "healing", pass = [{ heal = 4 }] }]'
    fight = gifted(f'use = {{ who = "self", cost = {{ hope = 1 }}, steps = {steps} }}')
    fight.set("Hild", endurance=15)
    fight.play(UseTrait(who="Hild"), "0", HIT)
    assert (fight["Hild"].endurance, fight["Hild"].points, fight.acting) == (19, 14, "Orc")


@pytest.mark.parametrize("step", ['test = "juggling"', 'test = "awe", against = "might"'])
def test_a_test_that_cannot_be_rolled_is_refused_on_import(step):
    with pytest.raises(Refusal, match="Gift"):
        gifted(f'reactions = [{{ on = "hit", steps = [{{ {step} }}] }}]')


def test_a_reminder_stands_beside_its_roll():
    fight = gifted('reminders = [{ at = "skill", text = "Ravens listen." }]')
    fight.begin(RollAbility(who="Hild", name="Awe"))
    assert list(fight.run.table.reminders) == ["Gift: Ravens listen."]


def test_the_odds_count_what_needs_no_point():
    """One Success die and the Feat die make 16 on 10 + 6 or Gandalf: 7 throws in 72."""
    changes = (
        'to = "attack", dice = -1',
        'to = "attack", cost = { hope = 1 }, usual = true, dice = 4',
    )
    fight = gifted(changing(*changes))
    odds = exact_odds(fight.campaign.world, lambda table: BLOWS.blow(table, Blow("Hild", "Orc")))
    assert 1 - odds["miss"] == Fraction(7, 72)


@pytest.mark.parametrize(("note", "left"), [("Bane of Halflings", 20), ("Back to half", 10)])
def test_hideous_toughness_restores_half_only_if_it_says_half(note, left):
    fight = Skirmish(hero(), foe("Orc", {"name": "Hideous Toughness", "note": note})).next_round()
    fight.play(Hurt(who="Orc", loss=20, injury=10), (9, 5, 5))
    assert fight["Orc"].endurance == left


def test_a_note_is_never_read_in_play():
    toughness = {"trait": "hideous-toughness", "note": "half"}
    fight = Skirmish(hero(), foe("Orc", toughness)).next_round()
    fight.play(Hurt(who="Orc", loss=20, injury=10), (9, 5, 5))
    assert fight["Orc"].endurance == 20


def test_a_second_dreadful_spell_does_not_erase_the_first():
    spells = [
        {"trait": "dreadful-spells", "params": {"label": label, "dice": -1}}
        for label in ("Blinded", "Chilled")
    ]
    fight = Skirmish(hero(), foe("Orc", *spells)).next_round()
    for number, faces in (("0", (1, 1)), ("1", (1,))):
        fight.play(UseTrait(who="Orc"), number, "Hild", faces)
    assert [effect.label for effect in fight["Hild"].state.effects] == ["Blinded", "Chilled"]
    assert fight.skill("Hild", "Awe").count == 0


@pytest.mark.parametrize(
    ("hope", "faces", "falls"), [(15, (1, 1), True), (15, (12, 1), False), (2, (12, 1), True)]
)
def test_a_pasted_dreadful_spells_does_what_it_says(hope, faces, falls):
    block = "Hag AL 4, End 20, Might 1, Hate 4, Parry +1, Armour 1, Claw 2 (3/14)\n"
    (reading,) = blocks.read(World(GAME), f"{block}Fell Abilities: Dreadful Spells. {SPELL}")
    fight = Skirmish(hero(), reading.sheet.model_dump(mode="json")).next_round()
    fight.set("Hild", points=hope)
    fight.play(UseTrait(who="Hag"), "0", "Hild", faces)
    hild = fight["Hild"]
    assert (hild.shadow, fight["Hag"].points) == (3 if faces == (1, 1) else 2, 3)
    assert hild.barred("act") == "unconscious" * falls
    assert [effect.label for effect in hild.state.effects] == ["Unconscious"] * falls


def test_renaming_a_hero_does_not_ask_her_finished_roll_again(camp):
    for name in camp.company:
        camp.set(name, fatigue=5)
    camp.begin(EndJourney(riders=(Rider(who="Hild"), Rider(who="Ivar"))), (1,))
    camp.campaign.perform(SetField(who="Hild", path=("name",), value="Hilda"), "")
    camp.finish((1,))


OLD = {
    ("sheet", "h"): {"name": "Hild", "hero": {"weapons": []}},
    ("sheet", "o"): {"name": "Orc", "adversary": {"abilities": [{"name": "Fierce Folk"}]}},
}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("toggle/o/fierce", "toggle/o/fierce-folk/1/attack"),
        ("7:toggle/o/deathless", "7:toggle/o/deathless/deathless"),
        ("h/Hild’s Travel/1", "h/h/journey/1"),
        ("toggle/Hild’s Travel/dice", "toggle/h/journey/dice"),
        ("x/Curing of Hild, after 1 day, 8 hours/1", "x/cure/h/after 115200s/1"),
    ],
)
def test_a_released_answer_is_filed_under_todays_purpose(old, new):
    script = {"answers": {old: {}}, "thrown": {}, "standing": {}, "reopened": []}
    draft = {"command": "Next", "arguments": {}, "script": script}
    assert list(TorConverter().within(OLD).draft(draft)["script"]["answers"]) == [new]


def test_a_released_row_of_war_gear_keeps_its_rewards():
    row = {"name": "Elf-blade", "keen": True, "pierces_on": 7}
    records = TorConverter().house_rule("weapons", {"rows": [row]})
    assert records["rule", "weapons"]["changes"]["rows"][0]["traits"] == [
        "keen",
        "enchanted-edge-7",
    ]
    assert records["trait", "enchanted-edge-7"]["oddities"] == [{"id": "pierces_on", "feat": 7}]
