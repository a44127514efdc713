"""What a trait may say, and how it is put in plain words."""

import re

import pytest

from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.trait import Trait
from weregild.core.state.world import World
from weregild.core.traits.checking import check_traits
from weregild.core.traits.description import describe
from weregild.exchange.house_rules import rules_in


def read(text, more=""):
    world = World(load_game("tor"))
    rules = rules_in(world, f'[[traits]]\nname = "Odd"\nkind = "virtue"\n{text}\n{more}')
    rules.lay_over(world)
    return world, rules.traits[0]


def change(fields):
    return f"changes = [{{ {fields} }}]"


def step(fields):
    return f"use.steps = [{{ {fields} }}]"


def chain(length, last=""):
    links = [step(f'apply = "Link {n}"') for n in range(1, length)] + [last]
    return (
        "".join(
            f'{link}\n[[traits]]\nname = "Link {n}"\nkind = "condition"\n'
            for n, link in enumerate(links[:-1], 1)
        )
        + links[-1]
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_trait_is_in_its_games_words_and_can_be_described(game):
    world = World(load_game(game))
    check_traits(world.game.words, world.traits.values(), world.traits)
    for trait in world.traits.values():
        assert not re.search(r"[$_{]|^$", describe(world, trait)), trait.name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[traits]]\nname = "Odder"\nkind = "knack"', "Odder”, at kind: this game has no “knack”"),
        ('[[traits]]\nkind = "virtue"', "“number 2”, at name: it is missing"),
        ('[[traits]]\nname = "ODD"\nkind = "fell"', "at name: it is given twice"),
        ('id = "a/b"', "at id: it is made of letters"),
        (step('lift = "posion"'), "at use, steps 1, lift: there is no trait or state “posion”"),
        (change('to = "max_hope", add = 1, when = "melee"'), "at changes 1, when: it can never"),
        (change('to = "load", add = 1, whose = "foe"'), "at changes 1, whose: it can never"),
        (change('to = "attack", add = 1, when = ["stance:open", "stance:forward"]'), "never can"),
        (change('to = "attack", add = 1, when = "foe:orcs", unless = "foe:orcs,x"'), "never can"),
        ('reactions = [{on = "end", when = "melee", steps = [{heal = 1}]}]', "it can never apply"),
        ("secret = true", "at secret: only a condition"),
        ("chnages = []", "at chnages: there is no such field here. Perhaps “changes”"),
        (change('to = "atack", add = 1'), "at changes 1, to: this game has no “atack” there. Did"),
        (change("add = 1"), "at changes 1, to: it is missing"),
        (change('to = "attack"'), "at changes 1: it does nothing"),
        (change('to = "attack", times = 2'), "at changes 1, times: “attack” takes dice"),
        (change('to = "attack", add = 1.5'), "at changes 1, add: it must be a whole number"),
        (change('to = "attack", add = true'), "at changes 1, add: it must be a whole number"),
        (change('to = "attack", add = 1000'), "at changes 1, add: it must be at most 999"),
        (change('to = "attack", add = { each = 2 }'), "at changes 1, add, per: it is missing"),
        (change('to = "attack", add = "1d6"'), "at changes 1, add: “1D6” is dice"),
        (change('to = "attack", add = "pow"'), "at changes 1, add: “pow” is not a number"),
        (change('to = "attack", add = "$much"'), "“$much” is not among its “params”"),
        (change('to = "attack", favoured = "yes"'), "favoured: it must be true or false"),
        (change('to = "attack", add = 1, whose = "ally"'), "whose: it must be 'own' or 'foe'"),
        (change('to = "attack", add = 1, when = "night"'), "when: this game has no “night”"),
        (change('to = "attack", add = 1, unless = "stance:low"'), "unless: this game has no “low”"),
        (change('to = "attack", add = 1, cost.power = 1'), "cost: this game has no “power”"),
        (change('to = "attack", add = 1, cost.hope = -1'), "cost: it cannot be below 0"),
        (change('to = "load", add = 1, ask = "Uphill"'), "ask: “load” is no roll"),
        ('reactions = [{ on = "dawn", steps = [{ heal = 1 }] }]', "reactions 1, on: this game"),
        ('reminders = [{ at = "dawn", text = "Wake" }]', "reminders 1, at: this game has no"),
        ('oddities = [{ id = "flies" }]', "oddities 1, id: this game has no “flies”"),
        ('oddities = [{ id = "poisons", level = 3 }]', "at oddities 1: Level must be"),
        (step("harm = 1, heal = 1"), "use, steps 1, harm and heal: a step does just one"),
        (step("heal = 1, rounds = 2"), "rounds: it goes only with apply"),
        (step("drain = 1"), "steps 1, pool: this game has no"),
        (step('apply = "Nothing"'), "apply: there is no trait “nothing”"),
        (step('shadow = 1, fail = [{ apply.bars = ["dodge"] }]'), "fail 1, apply, bars: this game"),
        (step('apply = "odd"'), "at apply: it leads back to itself (Odd → Odd)"),
        (chain(3, step('apply = "Odd"')), "(Odd → Link 1 → Link 2 → Odd)"),
        (chain(9), "“Odd”, at apply: it starts a chain of more than 8"),
        ('[[traits]]\nname = "A"\n' * 1000, "more than 1,000 traits"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_trait_is_refused_with_its_name_and_field(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('about = "Only a story."', "Only a story."),
        (chain(8), "As an action: one target is under “Link 1”."),
        (
            'pool = { max = 1, refill = "episode" }\n'
            + change('to = "skill", when = "skill:awe,song,lore", dice = 1, cost.own = 1'),
            "Awe, Song or Lore: +1 die (1 use, back after each fight).",
        ),
        (
            'use.who = "foes"\n' + step('shadow = 2, fail = [{ apply = "daunted" }]'),
            "As an action: each foe faces 2 Shadow, and on a failure is under “Daunted”.",
        ),
        (
            change('To = "Protection", Whose = "Foe", when = "ranged", Ill-favored = true'),
            "The foe’s Protection: Ill-favoured at range.",
        ),
        (
            change(
                'to = "attack", dice = 2, unless = "self:weary", cost.hope = 1, ask = "At dusk"'
            ),
            "Attack: +2 dice (but not while weary) for 1 Hope (you judge: At dusk).",
        ),
        (
            'params.bane = ["Orcs", "Trolls"]\n'
            + change('to = "injury", when = "foe:$bane", add = { per = "valour", least = 2 }'),
            "Injury: +Valour (at least 2) against Orcs or Trolls.",
        ),
        (
            'reactions = [{ on = "round_end", steps = [{ heal = "1d3" }] }]',
            "As each round ends: the holder heals 1D3.",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_description_is_made_from_the_data(text, words):
    assert describe(*read(text)) == words


def test_with_no_points_to_lose_harm_is_told_as_a_wound():
    venom = Trait(name="Venom", kind="power", use={"steps": [{"harm": 2}, {"heal": "1D2"}]})
    assert describe(World(load_game("fall")), venom) == (
        "As an action: one target takes a serious wound, "
        "then is healed of a wound of grade 1D2, or a lesser one."
    )
