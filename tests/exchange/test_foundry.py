import json

import pytest

from tests.exchange.examples import effect, foundry_adversary, foundry_hero, item, read, shown
from tests.games.tor.cast import alone
from weregild.core.errors import Refusal
from weregild.core.state.world import World
from weregild.exchange.importing import Import
from weregild.exchange.sources import read_files, read_text
from weregild.games.tor.readers.roster import TorColumns
from weregild.games.tor.rules.character import DYING, WAKING
from weregild.games.tor.rules.figures import figures_in
from weregild.games.tor.rules.records import TorState, Wound
from weregild.games.tor.rules.setup import GAME


def one(actor):
    (reading,) = read("tor", json.dumps(actor))
    return reading


def load(reading):
    return figures_in(World(GAME), reading.sheet).burden(reading.state).value


def test_a_hero_has_the_stored_figures_with_no_bonus_counted_twice():
    reading = one(foundry_hero())
    assert shown("tor", reading) == {
        "name": "Sigrún",
        "kind": "hero",
        "culture": "Bardings",
        "calling": "Warden",
        "strength": "5",
        "heart": "6",
        "wits": "3",
        "valour": "2",
        "wisdom": "3",
        "endurance": "19",
        "max endurance": "25",
        "hope": "9",
        "max hope": "15",
        "parry": "16",
        "fatigue": "2",
        "shadow": "3",
        "scars": "1",
        "treasure": "40",
        "skill points": "5",
        "armour": "Mail-shirt [load=7]; Iron cap 1 [kind=helm, load=4]; "
        "Great shield [not carried]; Buckler",
        "weapons": "Long sword [damage=6, keen]; Bow",
        "skills": "Bows 1; Swords 3; Awe 2; Lore 1",
        "favoured": "Awe",
        "features": "Proud",
        "flaws": "Resentful",
        "abilities": "Nimbleness; Prowess (Wits)",
        "gear": "Horn (Maximum Hope +1)",
        "artefacts": "1",
        "notes": "Rewards: Grievous (Sword)\nNotes: Owes Bram a goat & a song.",
    }
    # Sword 3, bow 2, mail 7, cap 4, buckler 2, horn 1 and Fatigue 2.
    assert load(reading) == 21 + 40  # With the Treasure.
    assert reading.state.wounds == (Wound("severe", 4),)
    assert [line for line in reading.assumed if "skipped" in line] == [
        "Nimbleness: its effect (Parry +1) is skipped, and the stored figure stands",
        "Horn: its effect (Maximum Hope +1) is skipped, and the stored figure stands",
    ]
    assert reading.unread == ["Lore can be a Magical success", "The Lay of the Lake (song)"]


def test_virtues_and_qualities_are_matched_by_name_and_the_stored_figures_stand():
    sword = item("Sword", "weapon", group="swords", damage=4, injury=20, load=2)
    sword["system"]["description"] = "Elven work, Bane of Orcs. Superior Fell. A cleaving edge."
    mail = item("Mail-shirt", "armour", group="mail", protection=3, load=3)
    names = (("MITHRIL ARMOUR", "reward"), ("The Art of Smoking", "virtues"))
    more = [item(*pair) for pair in (*names, ("Broken Spells", "virtues"))]
    reading = one(foundry_hero() | {"items": [sword, mail, *more]})
    hild = alone(reading.sheet.model_dump(mode="json"))
    (sword,), (mail,) = hild.hero.weapons, hild.hero.armour
    assert (sword.make, sword.banes, hild.arms[0].injury) == ("Elven", "Orcs", 20)
    assert [one.trait for one in (*sword.traits, *mail.traits, *hild.sheet.traits)] == [
        *("superior-fell", "mithril-armour", "art-of-smoking", "broken-spells")
    ]
    assert (hild.figures.item_load(mail), hild.figures.allows_magic("Lore")) == (3, True)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(foundry_adversary() | {"name": "Hill-troll", "items": []}),
        "Hill-troll AL 8, End 60, Might 2, Hate 8, Parry +1, Armour 3, Club 3 (6/16). Dull-witted.",
    ],
    ids=["Foundry", "a stat block"],
)
def test_an_adversary_gets_its_familys_abilities_once(text):
    (reading,) = read("tor", text)
    assert sorted(one.trait for one in reading.sheet.traits) == ["dull-witted", "hideous-toughness"]
    assert any(line.endswith("added, as for all Trolls") for line in reading.assumed)


def test_a_famous_piece_keeps_the_order_of_its_qualities_in_a_roster():
    cell = "Sword [make=Elven, banes=Orcs, awake=2, rewards=Superior Keen + Cleaving + Fell]"
    (reading,) = read("tor", f'name,strength,weapons\nHild,5,"{cell}"\n')
    (sword,) = reading.sheet.hero.weapons
    assert [one.trait for one in sword.traits] == ["superior-keen", "cleaving", "fell"]
    assert TorColumns(World(GAME)).write(reading.sheet, TorState())["weapons"] == cell


def test_a_figure_follows_the_attributes_unless_the_stored_one_differs():
    hero = one(foundry_hero()).sheet.hero
    assert (hero.max_endurance, hero.parry, hero.max_hope) == (None, None, 15)


def test_foundrys_defaults_are_not_taken_for_harm():
    actor = foundry_hero() | {"effects": []}
    actor["system"]["resources"] = {key: {"value": 1, "max": 1} for key in ("endurance", "hope")}
    row = shown("tor", reading := one(actor))
    assert (row["endurance"], row["hope"], reading.state.wounds) == ("25", "14", ())


@pytest.mark.parametrize("stored", [9, 5])
def test_a_dwarfs_mail_is_halved_once(stored):
    mail = item("Mail", "armour", group="mail", protection=3, load=stored)
    actor = foundry_hero() | {"items": [mail]}
    actor["system"]["biography"]["culture"]["value"] = "Durin's Folk"
    assert load(one(actor)) == 7 + 40  # With the Treasure.


def test_an_older_export_reads_the_same():
    actor = foundry_hero()
    actor["effects"] = [{"label": "Wounded", "flags": {"core": {"statusId": "wounded"}}}]
    keen = {"key": "data.bonuses.combat.piercingBlow", "mode": 3, "value": "9"}
    for weapon in actor["items"][:2]:
        weapon["effects"] = [{"label": "Keen", "changes": [keen]}]
    for holder in (actor, *actor["items"]):
        holder["data"] = holder.pop("system")
    del actor["_stats"]
    assert one(actor) == one(foundry_hero())


def test_an_actor_can_be_pasted_from_a_chat():
    assert read("tor", f"```json\n{json.dumps(foundry_hero())}\n```\n") == [one(foundry_hero())]


def test_an_effect_that_is_switched_off_does_nothing():
    keen = effect("Keen", "bonuses.combat.piercingBlow", 9, "downgrade") | {"disabled": True}
    actor = foundry_hero() | {"items": [item("Axe", "weapon", keen, group="axes")]}
    assert not one(actor).sheet.hero.weapons[0].traits


def test_an_adversary_has_its_armour_and_attacks_from_its_items():
    reading = one(foundry_adversary())
    assert shown("tor", reading) == {
        "name": "Toll Bully",
        "kind": "foe",
        "description": "Loud",
        "swaps icons": "no",
        "attribute level": "4",
        "endurance": "11",
        "max endurance": "18",
        "might": "2",
        "resolve": "4",
        "hate or resolve left": "3",
        "parry": "+3",
        "armour": "3",
        "weapons": "Flail 3 (5/14, Break Shield); Short bow 2 (3/12)",
        "abilities": "Snake-like Speed (Ducks.) [cost=2]",
    }
    assert (reading.sheet.kind, reading.sheet.adversary.swaps_icons) == ("foe", False)


def test_an_adversary_with_only_its_maximums_filled_in_is_unhurt():
    actor = foundry_adversary()
    actor["system"] |= {"endurance": {"value": 0, "max": 18}, "hate": {"value": 0, "max": 4}}
    row = shown("tor", one(actor))
    assert (row["endurance"], row["resolve"], row.get("hate or resolve left")) == ("18", "4", None)


@pytest.mark.parametrize(
    ("statuses", "endurance", "injury", "left", "wounds", "effects"),
    [
        ("dead", 0, 0, 0, (), [WAKING]),
        ("dead wounded", 0, 4, 0, (Wound("severe", 4),), []),
        ("dead wounded", 12, 4, 0, (Wound("severe", 4),), [DYING]),
        ("dead wounded", 12, 11, 0, (Wound("grievous"),), [DYING]),
        ("wounded", 12, 11, 12, (Wound("grievous", 10),), []),
        ("wounded", 12, 12, 12, (Wound("moderate"),), []),
        ("dead", 12, 0, 12, (), []),
    ],
)
def test_a_hero_who_is_out_of_combat_is_never_dead(
    statuses, endurance, injury, left, wounds, effects
):
    actor = foundry_hero() | {"effects": [{"statuses": statuses.split()}]}
    actor["system"]["resources"]["endurance"]["value"] = endurance
    actor["system"]["stateOfHealth"] = {"wounded": {"value": injury}}
    state = one(actor).state
    assert (state.dead, 25 - state.endurance_lost, state.wounds) == (False, left, wounds)
    assert [effect.kind for effect in state.effects] == effects


@pytest.mark.parametrize(("left", "wounds", "dead"), [(2, 0, False), (1, 1, False), (0, 2, True)])
def test_an_adversarys_might_counts_down_with_its_wounds(left, wounds, dead):
    actor = foundry_adversary()
    actor["system"] |= {"might": {"value": left, "max": 2}, "armour": {"favoured": {"value": True}}}
    reading = one(actor)
    assert reading.sheet.adversary.might == 2
    assert (len(reading.state.wounds), reading.state.dead) == (wounds, dead)
    assert figures_in(World(GAME), reading.sheet).changes("protection").favoured


@pytest.mark.parametrize(("treasure", "weary"), [(3, False), (4, True)])
def test_treasure_is_carried_and_the_preview_says_what_that_does(treasure, weary):
    actor = foundry_hero()
    actor["system"]["treasure"] = {"value": treasure}
    reading = one(actor)
    assert (reading.sheet.hero.treasure, reading.sheet.money) == (treasure, 0)
    assert load(reading) == 21 + treasure
    assert ("Weary" in str(reading.flags[0])) == weary


def test_keen_may_be_a_bonus_to_pierce_or_a_reward_that_names_its_weapon():
    pierce = effect("Keen", "bonuses.combat.pierce", 1)
    items = [item("Sword", "weapon", pierce), item("Spear", "weapon"), item("Axe", "weapon")]
    reading = one(foundry_hero() | {"items": [*items, item("Keen (Spear)", "reward")]})
    keen = [[held.trait for held in weapon.traits] for weapon in reading.sheet.hero.weapons]
    assert keen == [["keen"], ["keen"], []]
    assert not any("Pierce +1) is skipped" in line for line in reading.assumed)


def test_an_npc_has_its_level_and_endurance():
    figures = {"attributeLevel": {"value": 4}, "endurance": {"value": 15, "max": 16}}
    actor = {"name": "Hob", "type": "npc", "system": figures | {"occupation": {"value": "Miller"}}}
    reading = one(actor | {"items": [item("Craft", "skill", value=3)]})
    row = shown("tor", reading)
    assert (row["attribute level"], row["endurance"], row["max endurance"]) == ("4", "15", "16")
    assert (row["description"], row["swaps icons"]) == ("Miller", "no")
    assert (reading.unread, reading.flags) == (["Craft 3 (skill)"], [])
    blank = one(actor | {"system": {"attributeLevel": 0, "endurance": {"value": 0, "max": 0}}})
    assert (len(blank.flags), blank.state.dead) == (2, False)


def test_a_community_among_the_actors_is_skipped_with_a_word(tmp_path):
    actors = [{"name": "The Company", "type": "community", "system": {}}, foundry_hero()]
    paths = [tmp_path / "company.json", tmp_path / "hero.json"]
    for path, actor in zip(paths, actors, strict=True):
        path.write_text(json.dumps(actor))
    world = World(GAME)
    for batch in (read_files(world, paths), read_text(world, json.dumps(actors))):
        plan = Import(world, batch)
        assert [arrival.sheet.name for arrival in plan.arrivals] == ["Sigrún"]
        assert plan.tally.endswith("“The Company” is no character, and is skipped")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "community"}, "Sigrún is not a hero, an adversary or an NPC"),
        ({"_stats": {"systemId": "dnd5e"}}, "of the “dnd5e” system"),
        ({"system": {}}, "Sigrún, at system.attributes.strength: Strength is missing"),
        (
            {"items": [item("Axe", "weapon", damage="lots")]},
            "at items.0.system.damage: Damage must be a whole number",
        ),
    ],
)
def test_refusals_say_where_and_why(change, cause):
    with pytest.raises(Refusal, match=cause):
        one(foundry_hero() | change)
