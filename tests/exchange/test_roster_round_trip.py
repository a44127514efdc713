"""What is exported reads back the same, and nothing but a refusal comes of what is not a roster."""

import csv
import io
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.state.records import Encounter, Spent
from weregild.core.state.world import World
from weregild.exchange.reading import text_of
from weregild.exchange.roster.spreadsheet import (
    is_roster,
    read_csv,
    read_workbook,
    write_blank,
    write_csv,
)
from weregild.games.brp.rules import records as brp
from weregild.games.fall.rules import records as fall
from weregild.games.fall.rules.body import AREAS
from weregild.games.tor.rules import records as tor

QUICK = settings(max_examples=40, suppress_health_check=list(HealthCheck))
AWKWARD = [
    *("=1+1", "+x", "-x", "@x", "-", "—", "'", "'=x", "-5", "007", "#REF!", "none", "name"),
    *("Jun-34", "1/2/2024", 'Odo "the Odd"', "a;b", "a, b", "[x]", "(", "x)", "Orc 2", "1D6"),
    *("Náli’s ælf 龍", "Sword", "sword", "Spot", "Spear", "Spear (6')", "Rope x2", "Bow (keen)"),
    *("Longsword, two-handed", "Mithril coat", "Leather (boiled)", "Hatred (Elves)", "a\\", "x*"),
]
names = st.sampled_from(AWKWARD) | st.text("ab1 ,;()[]\"'=/-:é", min_size=1, max_size=8).filter(
    str.strip
)
notes = names | st.text("a \t\r\n\"',;=é\u2028", max_size=12)
dice = st.sampled_from(["1D6", "2D6+3", "1D4/2", "3", "1D6-1", "1+1D8+1D4"])
ratings = st.sampled_from(["", "0", "6/34", "3/05"])
areas = st.lists(st.sampled_from(AREAS["human"]), max_size=4)


def plain(annotation, limits):
    """Values for a field that is a tick, a choice, a number or text; None for any other."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return plain(args[0], getattr(args[1], "metadata", []))
    if origin in (Union, UnionType):
        members = [plain(arg, limits) for arg in args]
        return None if None in members else st.one_of(members)
    if origin is Literal:
        return st.sampled_from(args)
    if annotation is int:
        bounds = {key: getattr(m, key) for m in limits for key in ("ge", "le") if hasattr(m, key)}
        return st.integers(bounds.get("ge", -9), bounds.get("le", 9))
    return {bool: st.booleans(), NoneType: st.none(), str: names | st.just("")}.get(annotation)


def made(model, only=None, **fixed):
    """Varies every plain field, or only those named."""
    fields = {
        key: values
        for key, field in model.model_fields.items()
        if key not in fixed and (only is None or key in only.split())
        if (values := plain(field.annotation, field.metadata)) is not None
    }
    fields |= {key: names for key in ("name", "weapon", "master", "category") if key in fields}
    fields |= {"make": st.sampled_from(("", *tor.MAKES))} if "make" in fields else {}
    needed = {key: fields.pop(key) for key in list(fields) if model.model_fields[key].is_required()}
    return st.fixed_dictionaries(needed | fixed, optional=fields).map(model.model_validate)


def some(items):
    return st.lists(
        items, max_size=3, unique_by=lambda item: " ".join(item.name.casefold().split())
    )


def sheets(model, only="", **fixed):
    only += " name kind description automatic origin archived money coin"
    return made(model, only, notes=notes, tags=st.lists(names, max_size=2), **fixed)


def held(*ids, **params):
    """The first few of these traits of The One Ring."""
    traits = [load_game("tor").traits[key] for key in ids]
    holdings = [
        {
            "name": t.name,
            "trait": t.id,
            "params": {k: v for k, v in params.items() if k in t.params},
        }
        for t in traits
    ]
    return st.integers(0, len(ids)).map(lambda count: holdings[:count])


@cache
def characters(game):
    if game == "brp":
        return sheets(
            brp.BrpSheet,
            "max_hit_points fate_points short_legged",
            attributes=made(brp.Attributes),
            dice=st.dictionaries(st.sampled_from(brp.ATTRIBUTES), dice, max_size=2),
            skills=st.dictionaries(names, made(brp.Skill), max_size=2),
            weapons=some(made(brp.Weapon, damage=dice)),
            armour=some(made(brp.Armour, points=dice)),
            gear=some(made(brp.Gear)),
            injuries=some(made(brp.Injury, at_stake=st.sampled_from([None, {"DEX": 2}]))),
            trainings=st.lists(made(brp.Training), max_size=1),
        ).map(lambda sheet: sheet if sheet.kind == "template" else sheet.but(dice={}))
    if game == "fall":
        return sheets(
            fall.FallSheet,
            "vigour mettle wit glamour spirit wyrd handedness body encumbrance armour_penalty",
            skills=some(made(fall.Skill, rating=ratings)),
            weapons=some(made(fall.Weapon, skill=ratings)),
            armour=some(made(fall.Piece, covers=areas, ruined=areas)),
            gear=some(made(fall.Item)),
        )
    skills, ranks = st.sampled_from(tor.SKILLS["wits"]), st.integers(0, 6)
    hero = made(
        tor.Hero,
        "culture calling strength heart wits valour wisdom max_endurance max_hope parry treasure "
        "artefacts skill_points adventure_points mount_vigour focus features flaws",
        skills=st.dictionaries(skills, ranks, max_size=3),
        favoured=st.lists(skills, max_size=2, unique=True),
        proficiencies=st.dictionaries(st.sampled_from(tor.PROFICIENCIES), ranks, max_size=2),
        weapons=some(made(tor.Weapon, traits=held("keen", "fell", "enchanted-edge", feat=7))),
        armour=some(made(tor.Armour, traits=held("cunning-make", "magical"))),
        owed=st.sampled_from([(), ("Virtue", "Favoured Skill", "Favoured Skill")]),
        gear=some(made(tor.NotedItem, "name note", skill=st.sampled_from(["", "Song"]))),
    )
    adversary = made(
        tor.Adversary,
        "family level endurance might pool hate parry armour large swaps_icons",
        attacks=some(made(tor.FoeAttack)),
    )
    return sheets(tor.TorSheet, hero=hero, traits=held("hardiness", "prowess-wits")) | sheets(
        tor.TorSheet,
        adversary=adversary,
        traits=held("hatred", "poison", folk=("Elves", "Men of Bree")),
    )


def world_of(game, sheets=(), conditions=()):
    world = World(load_game(game))
    for number, sheet in enumerate(sheets):
        world.put(("sheet", str(number)), sheet)
    for number, state in enumerate(conditions):
        world.put(("condition", str(number)), state)
    return world


def read_back(world):
    """Checks that a second export matches the first, with the ids dealt out in another order."""
    written = write_csv(world)
    readings = read_csv(world_of(world.game.id), text_of(written))[::-1]
    again = world_of(world.game.id, [r.sheet for r in readings], [r.state for r in readings])
    assert write_csv(again) == written
    assert not any(reading.unread for reading in readings)
    return again


def assert_same_sheets(world, sheets):
    left = list(world.sheets(archived_too=True).values())
    for sheet in sheets:
        assert sheet in left
        left.remove(sheet)
    assert not left


@pytest.mark.parametrize("game", GAMES)
@QUICK
@given(data=st.data())
def test_any_sheet_reads_back_the_same(game, data):
    cast = data.draw(st.lists(characters(game), min_size=1, max_size=2))
    assert_same_sheets(read_back(world_of(game, cast)), cast)


@pytest.mark.parametrize("game", GAMES)
def test_the_bestiary_reads_back_the_same(game):
    bestiary = load_game(game).bestiary.values()
    assert_same_sheets(read_back(world_of(game, bestiary)), bestiary)


@pytest.mark.parametrize("game", GAMES)
def test_the_sample_reads_back_the_same(game, campaign_file, open_campaign):
    world = open_campaign(campaign_file(game, sample=True)).world
    homeless = [sheet.model_copy(update={"home": None}) for sheet in world.sheets().values()]
    assert_same_sheets(read_back(world), homeless)


@pytest.mark.parametrize(
    ("game", "entry", "state"),
    [
        ("brp", {}, brp.BrpState(lost=3)),
        ("brp", {}, brp.BrpState(lost=10)),
        ("brp", {"max_hit_points": 10}, brp.BrpState(lost=2, dead=True)),
        ("brp", {}, brp.BrpState(spent=(Spent("power", 7),))),
        ("tor", {}, tor.TorState(endurance_lost=25, points_spent=2, shadow=3, fatigue=1)),
        ("tor", {"hero": {"max_hope": 15, "parry": 16}}, tor.TorState(scars=1)),
        ("tor", {"kind": "foe"}, tor.TorState(endurance_lost=4, points_spent=3)),
        ("fall", {}, fall.FallState(dead=True)),
    ],
)
def test_points_lost_and_death_read_back(game, entry, state):
    sheet = load_game(game).read_sheet({"name": "Odo", **entry})
    again = read_back(world_of(game, [sheet], [state]))
    assert (again.sheet("0"), again.state("0")) == (sheet, state)


def test_the_foes_of_a_finished_fight_are_left_out():
    homes = {"Gone": "over", "Here": "going"}
    world = world_of("brp", [brp.BrpSheet(name=name, home=home) for name, home in homes.items()])
    world.put(("encounter", "over"), Encounter("Over", stage="finished"))
    world.put(("encounter", "going"), Encounter("Going", stage="running"))
    assert [sheet.name for sheet in read_back(world).sheets().values()] == ["Here"]


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", "-5", "\t=1+1"])
def test_text_is_never_written_as_a_formula(text):
    written = write_csv(world_of("brp", [brp.BrpSheet(name="Odo", notes=text, money=-5)]))
    assert written.startswith(b"\xef\xbb\xbfname,kind,STR,")
    (row,) = csv.DictReader(io.StringIO(written.decode("utf-8-sig")))
    assert (row["notes"], row["money"]) == (f"'{text}", "-5")


def is_read_or_refused(read, world, given):
    with suppress(Refusal):
        assert all(isinstance(r.sheet, world.game.sheet_type) for r in read(world, given))


SCRAPS = [*AWKWARD, *',;\t\r\n"[]()=/%*\0 ', "", "9" * 30, "²", "٣", "D", "[name=", "[covers=x]"]


@pytest.mark.parametrize("game", GAMES)
@settings(QUICK, max_examples=100)
@given(edits=st.lists(st.tuples(st.integers(0, 400), st.integers(0, 4), st.sampled_from(SCRAPS))))
def test_a_mangled_roster_is_read_or_refused(game, edits):
    world = world_of(game)
    text = write_blank(world, ".csv").decode().replace("Example: ", "")
    for back, length, scrap in edits:
        at = len(text) - back % len(text)
        text = text[:at] + scrap + text[at + length :]
    assert is_roster(text) in (True, False)
    is_read_or_refused(read_csv, world, text)


@QUICK
@given(at=st.integers(0, 5000), scrap=st.binary(min_size=1, max_size=4))
def test_a_mangled_workbook_is_read_or_refused(at, scrap):
    world, data = blank_workbook()
    is_read_or_refused(read_workbook, world, data[:at] + scrap + data[at + len(scrap) :])


@cache
def blank_workbook():
    return world_of("brp"), write_blank(world_of("brp"), ".xlsx")
