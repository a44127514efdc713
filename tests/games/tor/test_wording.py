"""What a character holds reads as plain English, with each rule told once."""

import re

import pytest

from tests.games.tor.cast import Skirmish, duel, foe, hero
from tests.games.tor.test_traits import SPELL, gifted
from weregild.core.commands.using import UseTrait
from weregild.core.state.held import resolve
from weregild.core.state.trait import Holding
from weregild.core.state.world import World
from weregild.core.traits.description import describe_held, summed_up
from weregild.games.tor.readers import blocks
from weregild.games.tor.rules.records import Wound
from weregild.games.tor.rules.setup import GAME


def worded(trait, note="", **params):
    world = World(GAME)
    (held,) = resolve(world.traits, [Holding(name="It", trait=trait, params=params, note=note)])
    return describe_held(world, held)


@pytest.mark.parametrize(
    ("trait", "params", "words"),
    [
        ("keen", {}, "Makes a Piercing Blow with 9 or more on the Feat die."),
        ("craven", {"amount": 2}, "Loses 2 Hate or Resolve when intimidated."),
        ("fearless", {}, "Its Might counts 1 higher against Intimidate Foe."),
        ("long-defeat", {}, "Sheds at most 1 Shadow in a Fellowship Phase."),
        ("beset-by-woe", {}, "Sheds Shadow only at Yule."),
        ("great-leap", {}, "For 1 Hate, Resolve or Hope: attacks a hero in any stance."),
        (
            "savage-assault",
            {"cost": 0, "attack": "Claws"},
            "A second attack with Claws follows the first at once.",
        ),
        ("hatred", {"folk": ("Elves",)}, "Attack: Favoured against Elves."),
    ],
)
def test_a_holding_is_worded_from_its_parameters(trait, params, words):
    assert worded(trait, **params) == words


def test_a_spell_says_whom_it_takes_and_how():
    words = worded("dreadful-spells", label="Asleep", helpless="yes", miserable="yes")
    assert words.endswith("or is Miserable, is marked “Asleep”, and is helpless.")
    assert worded("dreadful-spells", dice=-1).endswith("and loses 1d on every roll.")


def test_no_shipped_trait_shows_a_raw_parameter():
    for trait in GAME.traits:
        assert not re.search(r"\(\w+: |none named", worded(trait)), trait


def test_a_card_sums_up_only_what_is_as_it_shipped():
    world = World(GAME)

    def summary(trait, **more):
        return summed_up(world, *resolve(world.traits, [Holding(name="It", trait=trait, **more)]))

    assert summary("baruk-khazad").startswith("Once a fight, a Forward attack is Favoured")
    assert not summary("baruk-khazad", note="Only against Orcs")
    assert not summary("thick-hide", params={"amount": 3})


def test_a_pasted_rule_is_told_once():
    assert worded("dreadful-spells", SPELL) == SPELL
    assert worded("dreadful-spells", f"{SPELL[:150]}…") == worded("dreadful-spells")


@pytest.mark.parametrize(
    "note", ["Won at the ford.", "Her father taught her this one long winter."]
)
def test_any_other_note_follows_the_rule(note):
    assert worded("hardiness", note) == f"Maximum Endurance: +2. {note}"


@pytest.mark.parametrize(
    ("rule", "words"), [("", ""), ('changes = [{ to = "parry", add = 1 }]', "Parry: +1. ")]
)
def test_the_gms_own_words_for_a_trait_are_shown(rule, words):
    fight = gifted(f'about = "Sworn at dusk"\n{rule}')
    assert fight["Hild"].described[-1][1] == f"{words}Sworn at dusk."


def test_a_wounded_foe_at_full_endurance_does_not_look_unhurt():
    orc = duel(other=foe("Orc", might=2))["Orc"]
    assert orc.health.words == "unhurt"
    orc.state.wounds += (Wound(),)
    assert orc.health.words == "hurt"


@pytest.mark.parametrize("heading", ["Dreadful Spells: {}.", "Dreadful Spells ({})."])
def test_pasted_spells_go_by_their_names(heading):
    chill = "Spend 2 Hate to make a hero gain 2 Shadow points. Targets who fail lose (1d) on rolls."
    (reading,) = blocks.read(
        World(GAME),
        "Hag AL 4, End 20, Might 1, Hate 4, Parry +1, Armour 1, Claw 2 (3/14)\nFell Abilities: "
        f"{heading.format('Freeze the Blood')} {chill}\n{heading.format('Black Sleep')} {SPELL}",
    )
    fight = Skirmish(hero(), reading.sheet.model_dump(mode="json")).next_round()
    freeze, sleep = fight["Hag"].described
    assert freeze == ("Dreadful Spells: Freeze the Blood (2 Hate)", chill)
    assert sleep[0] == "Dreadful Spells: Black Sleep (1 Hate)"
    assert fight.peek(UseTrait(who="Hag")).usual.label == freeze[0]
    for number, faces in (("0", (1, 1)), ("1", (1,))):
        fight.play(UseTrait(who="Hag"), number, "Hild", faces)
    assert [e.label for e in fight["Hild"].state.effects] == ["Freeze the Blood", "Black Sleep"]
    assert fight["Hild"].barred("act")
