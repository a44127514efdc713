import json
from random import Random

import pytest

from tests.games.brp.cast import BEREGAR, ORC, SCAR, Skirmish, like
from weregild.core.errors import Refusal
from weregild.core.forecast import play_turn
from weregild.core.notices import all_due, chips
from weregild.core.play import Script, UnattendedTable
from weregild.core.scene import Scene
from weregild.exchange.importing import Import
from weregild.exchange.own_json import export_json
from weregild.exchange.sources import read_files, read_text
from weregild.games import GAMES
from weregild.service.campaign import Campaign


def bring_in(campaign, text):
    plan = Import(campaign.world, read_text(campaign.world, text))
    if command := plan.command():
        campaign.perform(command)
    return plan


def after_a_fight(campaign, seed):
    """The sample, some random turns on."""
    table = UnattendedTable(
        campaign.world.fork(), campaign.current_encounter, Script("x"), Random(seed)
    )
    for _ in range(40):
        play_turn(table)
    return table.world


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_json_loses_nothing_wounds_included(campaign_file, open_campaign, tmp_path, game, seed):
    text = export_json(after_a_fight(open_campaign(campaign_file(game, sample=True)), seed))
    with Campaign.create(tmp_path / "other.weregild", game) as other:
        bring_in(other, text)
        assert export_json(other.world) == text
        assert bring_in(other, text).command() is None
        other.undo()
        assert not other.world.sheets()


@pytest.mark.parametrize("game", GAMES)
def test_damaged_json_is_refused_or_else_playable(campaign_file, open_campaign, game):
    world = after_a_fight(open_campaign(campaign_file(game, sample=True)), 1)
    whole, rng, refused = json.loads(export_json(world)), Random(0), 0
    for _ in range(120):
        document = {
            **whole,
            "characters": json.loads(json.dumps(rng.sample(whole["characters"], 1))),
        }
        holder = document["characters"][0]
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9):
                break
            holder = holder[key]
        holder[key] = rng.choice(
            [None, -7, 10**30, "", "x" * 300, "\ud800", [], {}, [[1]], 1.5, True]
        )
        document["characters"][0].setdefault("id", "")
        try:
            haul = read_text(world, json.dumps(document))
        except Refusal:
            refused += 1
            continue
        fresh = type(world)(world.game).fork()
        Import(fresh, haul).command().run(UnattendedTable(fresh, "", Script("x"), rng))
        scene = Scene(fresh)
        for fighter in map(scene.fighter, fresh.sheets(archived_too=True)):
            assert world.game.facts(fighter)
            assert all(isinstance(chip.text, str) for chip in chips(scene, fighter))
        all_due(fresh)
    assert 30 < refused < 120


@pytest.fixture
def fight(campaign_file, open_campaign):
    return Skirmish(open_campaign(campaign_file()), like(BEREGAR, notes="Owes the warden."), ORC)


def players_copy(fight, change):
    document = json.loads(export_json(fight.campaign.world, "Beregar"))
    change(document["characters"][0]["sheet"])
    return json.dumps(document)


def test_a_changed_copy_makes_no_duplicate_and_erases_no_wound_injury_or_note(fight):
    def at_home(sheet):
        sheet["skills"]["See"]["chance"] = 60
        sheet |= {"name": "Beregar the Bold", "notes": "Learnt to cook."}

    text = players_copy(fight, at_home)
    fight.wound("Beregar", 8, SCAR)
    plan = bring_in(fight.campaign, text)
    hero = fight["Beregar the Bold"]
    assert len(fight.campaign.world.sheets()) == 2
    assert (hero.hit_points, len(hero.sheet.injuries), hero.sheet.skills["See"].chance) == (
        7,
        1,
        60,
    )
    assert hero.sheet.notes == "Owes the warden.\n\nLearnt to cook."
    assert "Taken: See 55 → 60" in plan.report()
    assert "Taken: Notes: “Learnt to cook.” added" in plan.report()
    assert "Not taken: Injuries: A scar removed" in plan.report()


def test_the_gm_takes_only_the_differences_that_they_want(fight):
    text = players_copy(fight, lambda sheet: sheet.update(fate_points=9, money=40))
    plan = Import(fight.campaign.world, read_text(fight.campaign.world, text))
    (arrival,) = plan.arrivals
    arrival.taken = {n for n, found in enumerate(arrival.differences) if found.subject == "Money"}
    fight.campaign.perform(plan.command())
    assert (fight["Beregar"].sheet.money, fight["Beregar"].sheet.fate_points) == (40, 0)


def test_a_roster_changes_only_what_it_states(fight):
    bring_in(fight.campaign, "name,STR\nbeRegar,16\nDori,9")
    before = fight.campaign.game.read_sheet(like(BEREGAR, STR=16))
    sheet = fight.campaign.world.sheet("Beregar")
    assert (sheet.attributes, sheet.weapons, sheet.skills) == (
        before.attributes,
        before.weapons,
        before.skills,
    )
    assert [s.name.casefold() for s in fight.campaign.world.sheets().values()] == [
        "beregar",
        "dori",
        "orc",
    ]


def test_a_namesake_can_be_added_as_another_and_the_unnamed_always_are(fight):
    world = fight.campaign.world
    plan = Import(world, read_text(world, "Beregar STR 5 CON 6"))
    plan.arrivals[0].apart = True
    fight.campaign.perform(plan.command())
    for strength in (7, 8):
        bring_in(fight.campaign, f"STR {strength} CON 9")
    found = sorted((s.name, s.attributes.STR) for s in world.sheets().values() if s.name != "Orc")
    assert found == [("Beregar", 5), ("Beregar", 14), ("Unnamed", 7), ("Unnamed", 8)]


def test_what_was_not_understood_goes_into_the_notes(fight):
    plan = bring_in(fight.campaign, "name,STR,Favourite song\nDori,9,The Long Road")
    dori = next(s for s in fight.campaign.world.sheets().values() if s.name == "Dori")
    assert "The Long Road" in dori.notes
    assert "Not understood, and kept in the notes" in plan.report()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (
            "a.json",
            b'{"format": "weregild-characters", "version": 1, "game": "tor"}',
            "is for The One Ring",
        ),
        ("a.json", b'{"format": "weregild-characters", "version": 2}', "newer Weregild"),
        ("a.json", b'{\n"a": }', "Line 2, column 6"),
        ("a.json", b"[" * 101 + b"]" * 101, "more than 100 levels"),
        ("a.json", b"[" * 100_000, "more than 100 levels"),
        ("a.json", b"[" + b"{}," * 5000 + b"{}]", "more than 5,000"),
        (
            "a.json",
            b'{"type": "character", "system": {}, "_stats": {"systemId": "tor2e"}}',
            "“tor2e” system",
        ),
        ("a.json", b"[1]", "neither"),
        ("a.json", b"9" * 5000, "thousands of digits"),
        ("a.txt", b" " * 10_000_001, "over 10 MB"),
        ("a.txt", b"", "empty"),
        ("a.pdf", b"%PDF-1.7", "It is a PDF"),
        ("a.csv", b"name,STR\nDori,lots", "STR"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_one_bad_file_refuses_them_all_and_is_named(fight, tmp_path, name, data, cause):
    good, bad = tmp_path / "good.csv", tmp_path / name
    good.write_text("name,STR\nOri,9")
    bad.write_bytes(data)
    with pytest.raises(Refusal) as refusal:
        read_files(fight.campaign.world, [good, bad])
    assert str(refusal.value).startswith(f"“{name}”: ")
    assert cause in str(refusal.value)
