"""Sheets, the party's page and cards, made without a window."""

import re
from dataclasses import replace
from random import Random

import pytest
from pypdf import PdfReader

from tests.support import put_sheet
from tests.ui.paper import pages_of, smallest_type, words_of
from weregild.core.commands.board import AddCondition
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import EndFight, NewEncounter
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.sheets import SetField
from weregild.games.brp.rules.records import Wound as BrpWound
from weregild.games.fall.rules.records import Wound as FallWound
from weregild.games.tor.rules.records import Wound as TorWound
from weregild.reports.cards import character_card, foe_cards
from weregild.reports.known import heroes
from weregild.reports.party import party_page
from weregild.reports.pieces import Track
from weregild.reports.report import Report
from weregild.reports.sheet import blank_sheet, character_sheet, hero_sheets
from weregild.service.lookup import find_character
from weregild.ui.printing.document import encounter_text, print_character_headless, write_pdf

GAMES = ("brp", "tor", "fall")
MARKUP = "<b>Bo</b> & {{x}}"
every_game = pytest.mark.parametrize("game", GAMES)
either_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


@pytest.fixture
def game():
    return "brp"


@pytest.fixture
def campaign(game, campaign_file, open_campaign):
    opened = open_campaign(campaign_file(game, sample=True))
    opened.thrower.otherwise = Random(1)
    return opened


@pytest.fixture
def printed(qapp, tmp_path):
    def printed(report, paper="a4"):
        write_pdf(report, tmp_path / "out.pdf", paper)
        return pages_of(tmp_path / "out.pdf")

    return printed


def edit(campaign, who, **fields):
    for field, value in fields.items():
        campaign.perform(SetField(who=who, path=(field,), value=value))


def in_fight(campaign, command):
    campaign.perform(command, campaign.current_encounter)


def foes(campaign):
    members = campaign.scene(campaign.current_encounter).members()
    return [f for f in members if f.fight.side == "foes" and not f.state.dead]


@every_game
@either_paper
def test_each_hero_the_blank_and_the_party_take_one_page(campaign, printed, paper, tmp_path):
    world = campaign.world
    names = [world.sheet(who).name for who in heroes(world)]
    pages = printed(hero_sheets(world), paper)
    assert [page.split()[0] for page in pages] == names
    assert all(page.endswith("page 1 of 1") for page in pages)
    assert smallest_type(tmp_path / "out.pdf") >= 8
    assert len(printed(blank_sheet(world), paper)) == 1
    (party,) = printed(party_page(world), paper)
    assert " ".join(names) in party


@pytest.mark.parametrize(
    ("game", "name", "wanted"),
    [
        (
            "brp",
            "Poppy",
            ("6 of 9", "D10+5", "Luck 70%", "Dagger ☐ 40 ☐ 35 1D4+2", "Padded 1", "Hide 75",
             "Warcraft 2", "Minor wound 3 3 Orc 1’s scimitar", "Healing draught"),
        ),
        (
            "tor",
            "Bróin",
            ("19 of 28", "TN 14", "16 in all", "4d +2", "3d 8 18 3 Injury 20 in two hands",
             "Superior Grievous", "Hope asleep",
             "Mail-shirt Protection 3d +2 5", "Dour-handed", "Stern, wary", "Weary at 13"),
        ),
        (
            "fall",
            "Aldric",
            ("16 left", "Long sword 6/34 1 1 1 +3 → 8 +1 2–6 1 4", "Open-face helm", "Head 3/2/3",
             "Riding 4/50", "Right lower leg Minor pierce Bleeding; Hunter’s short bow"),
        ),
    ],
)  # fmt: skip
def test_a_sheet_holds_the_characters_figures(campaign, printed, name, wanted):
    who = find_character(campaign, name)
    edit(campaign, who, money=1250, coin="marks")
    (page,) = printed(character_sheet(campaign.world, who))
    wealth = "1251 (1 carried), Very Rich" if campaign.game.id == "tor" else "1,250 marks"
    assert [text for text in (*wanted, wealth) if text not in page] == []


def test_a_sheet_says_what_the_screen_says(campaign, printed):
    who = find_character(campaign, "Beregar")
    world = campaign.world.fork()
    world.state(who).lost, world.state(who).wounds = 8, (BrpWound(8, 8, "major"),)
    (page,) = printed(character_sheet(world, who))
    for wanted in ("7 of 15", "(D10+3) ÷ 2", "60 → 30", "Burden (shown, not applied): ENC 5"):
        assert wanted in page
    assert "full health" not in page


@pytest.mark.parametrize("game", ["tor"])
def test_keen_is_on_every_page_that_has_the_weapon(campaign, printed):
    world, who = campaign.world, find_character(campaign, "Marigold")
    for report in (character_sheet(world, who), character_card(world, who), party_page(world)):
        assert "Keen, pierces on 9" in printed(report)[0]


@every_game
def test_every_creature_has_a_sheet_of_one_page_and_a_card(campaign, printed, tmp_path):
    world = campaign.world
    templates = list(world.templates())
    sheets = [character_sheet(world, who) for who in templates]
    write_pdf(Report("All", parts=sheets), tmp_path / "all.pdf", "letter")
    assert len(PdfReader(tmp_path / "all.pdf").pages) == len(templates)
    for who, sheet in zip(templates, sheets, strict=True):
        rows = [row for section in sheet.sections for row in section.rows]
        text = words_of("".join((*rows, *character_card(world, who).cards)))
        assert text.startswith(world.sheet(who).name)
        assert not re.search(r"bestiary-|[a-z]_[a-z]|&\w+;|\w\(", text)
    (page,) = printed(character_card(world, templates[0]))
    assert page.count(world.sheet(templates[0]).name) > 6


@every_game
def test_secrets_and_tags_leave_no_trace(campaign, printed):
    world, who = campaign.world, heroes(campaign.world)[0]
    before = printed(character_sheet(world, who)), printed(party_page(world))
    edit(campaign, who, tags=["Traitor"])
    for scope in campaign.game.words.scopes:
        curse = AddCondition(who=who, name=f"Curse {scope}", scope=scope, modifier=-2, secret=True)
        in_fight(campaign, curse)
    assert (printed(character_sheet(world, who)), printed(party_page(world))) == before
    assert "Curse" not in encounter_text(campaign, campaign.current_encounter)
    assert "Curse" in printed(character_card(world, who))[0]
    assert "Curse" not in printed(character_card(world, who, players=True))[0]
    in_fight(campaign, AddCondition(who=who, name="Drenched"))
    assert "Drenched" in printed(character_sheet(world, who))[0]


@pytest.mark.parametrize(
    ("game", "wound"),
    [
        ("brp", BrpWound(2, 2, "minor", "A lurker")),
        ("tor", TorWound("severe", 4, "A lurker")),
        ("fall", FallWound(1, "chest", "minor", "slash", cause="A lurker")),
    ],
)
def test_a_secret_cause_is_left_out(campaign, printed, wound):
    world, who = campaign.world.fork(), heroes(campaign.world)[0]
    world.state(who).wounds = (wound,)
    assert "A lurker" in printed(character_sheet(world, who))[0]
    world.state(who).wounds = (replace(wound, secret=True),)
    assert "lurker" not in printed(character_sheet(world, who))[0]


@pytest.mark.parametrize(
    ("game", "changes", "wanted"),
    [
        ("brp", {"constants": {"further_defence": -35}}, "is at −35"),
        ("tor", {"switches": {"protect_skill": "Battle"}}, "Companion (Battle)"),
        ("fall", {"constants": {"wyrd_for_a_die": 7}}, "7 buys a die"),
    ],
)
def test_the_reminders_follow_the_house_rules(campaign, printed, changes, wanted):
    assert wanted not in printed(blank_sheet(campaign.world))[0]
    campaign.perform(SetRules(changes=changes))
    assert wanted in printed(blank_sheet(campaign.world))[0]


@every_game
def test_what_the_user_typed_stays_text(campaign, printed):
    world, who = campaign.world, heroes(campaign.world)[0]
    edit(campaign, who, name=MARKUP, description=MARKUP, notes=MARKUP, coin=MARKUP)
    coined = campaign.game.id != "tor"
    assert printed(character_sheet(world, who))[0].count(MARKUP) == 4 + coined
    assert printed(character_card(world, who))[0].count(MARKUP) == 4
    assert MARKUP in printed(party_page(world))[0]
    assert MARKUP in encounter_text(campaign, campaign.current_encounter)


@every_game
def test_a_long_name_in_another_script_fits(campaign, printed):
    world, who, name = campaign.world, heroes(campaign.world)[0], "Щ" * 79 + "Ю"
    edit(campaign, who, name=name)
    for report in (character_sheet(world, who), party_page(world), character_card(world, who)):
        (page,) = printed(report)
        assert name in page.replace(" ", "")


def test_much_gear_takes_a_second_page_and_only_huge_notes_take_more(campaign, printed):
    who = find_character(campaign, "Beregar")
    edit(campaign, who, gear=[{"name": f"Thing {n}"} for n in range(90)])
    pages = printed(character_sheet(campaign.world, who), "letter")
    assert (len(pages), " ".join(pages).count("Thing")) == (2, 90)
    edit(campaign, who, notes="word " * 9000 + "ENDS")
    text = " ".join(printed(character_sheet(campaign.world, who)))
    assert (text.count("word "), "ENDS" in text) == (9000 + text.count("sword "), True)


def test_a_large_party_is_shared_evenly_among_pages(campaign, printed):
    for number in range(4):
        put_sheet(campaign, {"name": f"Zed {number}"})
    assert len(printed(party_page(campaign.world), "letter")) == 1
    put_sheet(campaign, {"name": "Zed 4"})
    assert [page.count("silver") for page in printed(party_page(campaign.world))] == [5, 4]


@every_game
@either_paper
def test_each_living_foe_has_one_whole_card(campaign, printed, paper, tmp_path):
    template = next(iter(campaign.world.templates()))
    in_fight(campaign, AddFromTemplate(template=template, count=12))
    pages = printed(foe_cards(campaign.scene(campaign.current_encounter)), paper)
    assert smallest_type(tmp_path / "out.pdf") >= 8
    keys = [re.findall(r"\[(\S)\]", page) for page in pages]
    assert [key for page in keys for key in page] == [f.fight.key.upper() for f in foes(campaign)]
    assert len(keys[0]) >= 6
    for page, found in zip(pages, keys, strict=True):
        assert len(re.findall("(?:Weapon|Attack) (?:Attack|Dice|Skill)", page)) == len(found)


@every_game
def test_cards_outlast_the_fight_and_say_when_there_are_none(campaign, printed):
    fight, living = campaign.current_encounter, foes(campaign)
    in_fight(campaign, EndFight())
    assert living[0].name in printed(foe_cards(campaign.scene(fight)))[0]
    made = campaign.perform(NewEncounter(name="Quiet")).created
    empty = next(key for shelf, key in made if shelf == "encounter")
    assert "no foes" in printed(foe_cards(campaign.scene(empty)))[0]


def test_a_hidden_foe_has_a_card_only_for_the_gm(campaign, printed):
    scene = campaign.scene(campaign.current_encounter)
    assert "Orc archer" in printed(foe_cards(scene))[0]
    assert "Orc archer" not in printed(foe_cards(scene, players=True))[0]


@pytest.mark.parametrize(
    ("track", "boxes"),
    [
        (Track("", 2, 3), [(1, False), (2, False), (3, True)]),
        (Track("", 1, 2, rising=True), [(1, True), (2, False)]),
        (Track("", 0, 0), []),
    ],
)
def test_boxes_are_crossed_off_from_the_right_end(track, boxes):
    assert track.boxes == boxes


def test_a_great_many_points_go_several_to_a_box():
    assert Track("", 111, 118).boxes[-3:] == [(110, False), (115, False), (118, True)]


def test_the_command_lines_sheet_has_no_notes_for_players(campaign, qapp, tmp_path):
    who, path = find_character(campaign, "Beregar"), tmp_path / "sheet.pdf"
    print_character_headless(campaign, who, path, "letter", False)
    assert "Carries a letter" in pages_of(path)[0]
    assert round(PdfReader(path).pages[0].mediabox.width) == 612
    print_character_headless(campaign, who, path, None, True)
    assert "Carries a letter" not in pages_of(path)[0]
