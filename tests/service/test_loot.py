"""Loot, the purse and handing over, through the real service."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from weregild.core.asking.questions import Answer
from weregild.core.commands.board import HideOrReveal, SetDead, SetStanding
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import EndFight, ResumeFight
from weregild.core.commands.house_rules import SaveTrait
from weregild.core.commands.loot import AddLoot, Give, LeaveLoot, SplitCoin
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.loot import holders
from weregild.core.loot.holders import FOUND, PURSE
from weregild.core.registry import GAMES
from weregild.core.state.loot import Thing
from weregild.core.state.scene import Scene
from weregild.core.text import plain
from weregild.reports.known import heroes
from weregild.service.amendment import AMENDMENT
from weregild.ui.loot.adding import known_things, readings


@pytest.fixture
def begin(campaign_file, open_campaign):
    def begin(game):
        campaign = open_campaign(campaign_file(game, sample=True))
        campaign.thrower = Random(0)
        return campaign, campaign.current_encounter, heroes(campaign.world)

    return begin


def shown(campaign, holder):
    return list(map(str, holders.on_show(Scene(campaign.world.fork()), holder)))


def add(campaign, text, where=""):
    thing = readings(known_things(campaign.world), text)[0]
    campaign.perform(AddLoot(**vars(thing)), where)


def everything(campaign):
    """On every sheet, in every episode and in the purse."""
    scene = Scene(campaign.world.fork())
    world, found = scene.world, Counter()
    things = [t for who in world.ids("sheet") for t in holders.held_by(scene, who)]
    things += [t for episode in world.episodes().values() for t in episode.spoils.prepared]
    for thing in (*things, *holders.held_by(scene, PURSE), *holders.held_by(scene, FOUND)):
        found[re.sub(r" \d+$", "", thing.name).casefold()] += thing.count
    return found


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("84", "coin", "84 silver pennies"),
        ("1,200 silver", "coin", "1,200 silver pennies"),
        ("2 daggers", "weapon", "Dagger ×2"),
        ("dagger x3", "weapon", "Dagger ×3"),
        ("a bone whistle", "plain", "A bone whistle"),
    ],
)
def test_what_is_typed(begin, text, kind, words):
    thing = readings(known_things(begin("brp")[0].world), text)[0]
    assert (thing.kind, str(thing)) == (kind, words)


def test_only_the_fallen_in_sight_add_their_gear_and_coin_is_split_with_its_remainder(begin):
    campaign, fight, party = begin("brp")
    before = set(campaign.world.episode(fight).members)
    for template in ("bandit", "warg", "orc-chief", "uruk-hai"):
        campaign.perform(AddFromTemplate(template=f"bestiary-{template}"), fight)
        while run := campaign.pending(fight):
            campaign.roll_for(fight, run.questions[0].key)
    bandit, warg, chief, uruk = (
        m for m in campaign.world.episode(fight).members if m not in before
    )
    for who in before - set(party):
        campaign.perform(SetDead(who=who, dead=False), fight)
        campaign.perform(SetStanding(who=who, standing="fled"), fight)
    campaign.perform(SetField(who=bandit, path=("money",), value=9))
    campaign.perform(HideOrReveal(who=uruk), fight)
    campaign.perform(SetStanding(who=chief, standing="fled"), fight)
    for who in (bandit, warg, uruk):
        campaign.perform(SetDead(who=who, dead=True), fight)
    assert shown(campaign, fight) == []
    campaign.perform(EndFight(), fight)
    weapons = [weapon.name for weapon in campaign.world.sheet(bandit).weapons]
    things = ["A map of the old road", *weapons, "Soft leather"]
    assert shown(campaign, fight) == ["23 silver pennies", *things]
    had = [campaign.world.sheet(who).money for who in party]
    campaign.perform(SplitCoin(source=fight, company=party[:3]))
    assert [campaign.world.sheet(w).money - n for w, n in zip(party, had, strict=True)] == [
        7,
        7,
        7,
        0,
    ]
    assert (shown(campaign, PURSE), shown(campaign, fight)) == (["2 silver pennies"], things)
    campaign.perform(LeaveLoot(source=fight))
    assert holders.waiting(campaign.world) == []


def test_skill_with_a_weapon_stays_with_whoever_has_it(begin):
    campaign, _, (giver, taker, *_) = begin("brp")
    before = campaign.world.sheet(giver)
    sword = before.weapons[0]
    campaign.perform(SetField(who=taker, path=("weapons",), value=[]))
    campaign.perform(Give(source=giver, other=taker, kind="weapon", name=sword.name))
    (taken,) = campaign.world.sheet(taker).weapons
    assert taken.damage == sword.damage
    assert taken.attack < sword.attack
    campaign.perform(Give(source=taker, other=giver, kind="weapon", name=sword.name))
    assert campaign.world.sheet(giver) == before.but(weapons=(*before.weapons[1:], sword))


def test_more_than_there_is_and_a_sheet_with_no_room_are_refused_with_nothing_lost(begin):
    campaign, _, party = begin("fall")
    add(campaign, "30 daggers")
    before = everything(campaign)
    with pytest.raises(Refusal, match="The loot has only Dagger ×30"):
        campaign.perform(Give(source=FOUND, other=party[0], kind="weapon", name="Dagger", count=31))
    with pytest.raises(Refusal, match="20"):
        campaign.perform(Give(source=FOUND, other=party[0], kind="weapon", name="Dagger", count=30))
    assert everything(campaign) == before


def amend(rng, campaign, where):
    entries = sorted({logged.entry for logged in campaign.journal.log(where, 6)})
    campaign.amend(rng.choice(entries))
    first = campaign.pending(AMENDMENT).amendment.results[0]
    campaign.answer(AMENDMENT, first.key, Answer(option=first.verdicts[-1]))
    try:
        campaign.accept_amendment()
    finally:
        if campaign.pending(AMENDMENT):
            campaign.abandon(AMENDMENT)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_doubled_or_lost(begin, game):
    campaign, fight, party = begin(game)
    rng, world = Random(game), campaign.world
    foes = [who for who in world.episode(fight).members if who not in party]
    campaign.perform(SaveTrait(trait={"id": "pebble", "name": "Pebble", "kind": "item"}))
    for text in ("101", "3 daggers", "9 pebbles", "5 wax candles"):
        add(campaign, text, fight)
    campaign.perform(AddLoot(kind="coin", name="gold crowns", count=7))
    for who in foes:
        campaign.perform(SetField(who=who, path=("money",), value=11))
        campaign.perform(SetDead(who=who, dead=True), fight)
    campaign.journal.forget_history()
    start, done = everything(campaign), Counter()
    for _ in range(130):
        step = rng.choice([*["give"] * 7, "split", "end", "end", "raise", "amend", "undo", "redo"])
        source = rng.choice([fight, fight, fight, PURSE, FOUND, *party])
        over = world.episode(fight).stage == "finished"
        with suppress(Refusal, IndexError):
            if step == "give":
                thing = rng.choice(holders.on_show(Scene(world.fork()), source))
                some = {
                    "kind": thing.kind,
                    "name": thing.name,
                    "count": rng.randint(1, thing.count),
                }
                campaign.perform(Give(source=source, other=rng.choice([*party, PURSE]), **some))
                done[thing.kind] += 1
            elif step == "split":
                campaign.perform(SplitCoin(source=source, company=rng.sample(party, 3)))
            elif step == "end":
                campaign.perform(ResumeFight() if over else EndFight(), fight)
            elif step == "raise":
                campaign.perform(SetDead(who=rng.choice(foes), dead=rng.random() < 0.6), fight)
            elif step == "amend":
                amend(rng, campaign, rng.choice([fight, ""]))
            else:
                getattr(campaign, step)()
            done[step] += 1
        assert everything(campaign) == start, step
    assert done.keys() >= {"coin", "weapon", "item", "plain", "split", "amend", "undo"}
    assert done["end"] > 3


@pytest.mark.parametrize(
    ("coins", "one"),
    [
        ("silver pennies", "silver penny"),
        ("gold crowns", "gold crown"),
        ("marks of silver", "mark of silver"),
        ("Treasure", "Treasure"),
        ("denarius", "denarius"),
    ],
)
def test_one_coin_is_told_and_typed_in_the_singular(coins, one):
    coin = Thing("coin", coins)
    assert (str(coin), str(coin.times(2))) == (f"1 {one}", f"2 {coins}")
    assert readings([coin], f"1 {one}") == [coin]


def test_a_things_article_is_small_within_a_sentence(begin):
    campaign, _, (hero, *_) = begin("brp")
    whistle = {"kind": "plain", "name": "A bone whistle"}
    campaign.perform(AddLoot(**whistle), "")
    (line,) = campaign.perform(Give(**whistle, source=FOUND, other=hero), "").lines
    assert plain(line.spans) == f"{campaign.world.sheet(hero).name} takes a bone whistle."
