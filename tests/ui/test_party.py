"""The Party page, and advancement on the sheets."""

from random import Random

import pytest

from tests.benchmarks.campaigns import act
from tests.games.brp.cast import BEREGAR, ORC, like
from tests.games.fall.cast import A
from tests.games.tor.cast import hero
from weregild.core.commands.encounters import EndFight, Next
from weregild.core.registry import GAMES
from weregild.core.state.game import load_game
from weregild.core.text import plain
from weregild.games.brp.rules.records import Tick
from weregild.games.brp.ui.ticks import WeaponTicks
from weregild.ui.game_parts import board_parts
from weregild.ui.party.verbs import party_verbs
from weregild.ui.shell.finding import ON_PAGES, findable
from weregild.ui.widgets.basics import Button

NALI = like(BEREGAR, name="Náli", skills={"See": 40})


def shown(gm, title):
    place = [heading.title for heading in gm.page.table.headings].index(title)
    return [plain(row.cells[place]) for row in gm.page.table.rows]


def test_one_key_rolls_a_skill_for_all_and_undo_takes_it_back(table):
    gm = table("brp", BEREGAR, NALI)
    gm.press("Ctrl+2")
    assert shown(gm, "See") == ["55%", "40%"]
    gm.dice.load(50, 50)
    gm.press("Alt+1")
    assert shown(gm, "See") == ["55% ✓", "40% ✗"]
    assert plain(gm.page.log.rows[0].spans).startswith("See, in secret: Beregar, success")
    gm.press("Ctrl+Z Ctrl+2")
    assert (shown(gm, "See"), gm["Beregar"].state.ticks) == (["55%", "40%"], ())


def test_the_night_can_be_ended_from_any_page(table):
    gm = table("brp", BEREGAR, NALI)
    gm.command("end the game night")
    assert (gm.window.view.name, gm.dialog.accessibleName()) == ("party", "End the game night")


def test_an_absent_hero_is_left_out_and_the_chosen_skills_are_kept(table):
    gm = table("brp", BEREGAR, NALI)
    gm.press("Ctrl+2 Space")
    gm.button("Skills…")
    gm.press("Space")
    gm.type("acro")
    gm.press("Space Enter")
    gm.dice.load(80)
    gm.press("Alt+1")
    assert [chance.endswith("✗") for chance in shown(gm, "Listen")] == [False, True]
    gm.command("close campaign")
    gm.press("1")
    assert [h.title for h in gm.page.table.headings if h.skill] == ["Listen", "Acrobatics"]


def test_a_tick_on_the_sheet_is_rolled_as_the_night_ends_even_after_reopening(table):
    gm = table("brp", BEREGAR, NALI)
    gm.press("Ctrl+4")
    box = gm.page.editor.findChild(WeaponTicks).boxes[Tick("attack", "Longsword")]
    box.setFocus()
    gm.press("Space")
    gm.command("end the game night")
    gm.press("Enter")
    # 60 is beaten by 55 and 6 for INT.
    assert gm.asked == "Beregar needs 55 or more to improve Longsword attack"
    gm.press("5 5")
    gm.command("close campaign")
    gm.press("1")
    gm.press("4 Enter")
    assert gm["Beregar"].sheet.weapons[0].attack == 64
    # The Enter that rounded off the die has not closed the result.
    told = {name: plain(own[0].pieces)[:36] for name, own in gm.dialog.results.items()}
    assert told == {"Beregar": "Longsword attack rises from 60 to 64", "Náli": "No ticks."}
    gm.press("… Enter")
    assert (gm.dialog, gm.notice) == (None, "")
    assert plain(gm.page.log.rows[0].spans) == "For Náli: No ticks."


def test_the_nights_points_are_awarded_and_then_spent_on_the_sheet(table):
    gm = table("tor", hero(), hero("Ivar"))
    gm.command("end the game night")
    gm.press("x Enter")
    assert "whole number" in gm.dialog.complaint.text()
    gm.press("Backspace 5 Enter")
    assert list(gm.dialog.results) == ["Hild", "Ivar"]
    gm.press("Enter Ctrl+4")
    gm.button("Spend points…")
    gm.type("lore")
    gm.press("Enter")
    hild, ivar = gm["Hild"].hero, gm["Ivar"].hero
    assert (hild.rank("Lore"), hild.skill_points, hild.adventure_points) == (1, 1, 3)
    assert ivar.skill_points == 5


def test_an_adjustment_is_typed_with_its_reason(table):
    gm = table("fall", A)
    gm.press("Ctrl+4")
    gm.button("Adjust, with a reason…")
    gm.type("dodge")
    gm.press("Enter")
    gm.type("3/75\tDrill")
    gm.press("Enter")
    assert str(gm["A"].sheet.skills[0].rating) == "3/75"
    assert gm.session.undo_label == "Adjust A’s Dodge: Drill"


def test_with_no_heroes_the_page_leads_to_making_them(launch, campaign_file):
    gm = launch(campaign_file())
    gm.press("Ctrl+2 1 R Space")
    assert (gm.window.view.name, gm.dialog) == ("characters", None)


def test_four_heroes_face_dread_in_five_presses_and_a_night_that_does_not_help_says_why(table):
    names = ("Hild", "Ivar", "Jorun", "Kari")
    gm = table("tor", *(hero(name, valour=1) for name in names))
    gm.press("Ctrl+2")
    gm.presses = 0
    gm.press("Shift+E D Enter 2 Enter")
    assert gm.presses == 5
    # Kari's player is the quickest. The others' dice are typed down the list.
    gm.press("K 9 9 4" + " 2 2 2" * 3)
    assert shown(gm, "Shadow") == ["2", "2", "2", "1"]

    gm.dice.otherwise = Random(0)
    gm.press("… Shift+E Enter Shift+Space Space")
    assert [row.ticked for row in gm.page.table.rows] == [True] * 4

    gm.command("fatigue")
    gm.press("3 Enter … 2 W Enter")
    assert shown(gm, "Fatigue") == ["3"] * 4
    assert gm.page.hindrances.text().startswith(
        "Fatigue stays for Hild, Ivar, Jorun, Kari: it goes"
    )
    for words in ("safe", "kari alone: no"):
        gm.press("Shift+T")
        gm.type(words)
        gm.press("Enter")
    gm.press("2 D Enter")
    assert shown(gm, "Fatigue") == ["1", "1", "1", "3"]
    assert gm.page.hindrances.text() == "Nothing returns to Kari: not resting."

    gm.press("Shift+D")
    gm.type("30 forelithe 2968, evening")
    gm.press("Enter Shift+C")
    gm.type("The ransom\toverlithe")
    gm.press("Enter")
    assert str(gm.page.due.list.rows[-1]) == "In 3 days: The ransom (Overlithe, evening)"
    gm.press("3 D Enter")
    assert (gm.page.date.label, gm.asked) == ("Overlithe 2968, evening", "The ransom")
    gm.press("Del")
    assert gm.asked == "Between fights"

    gm.command("the reminder")
    assert not gm.session.campaign.journal.redoable
    gm.press("Esc Ctrl+7 Tab")
    gm.command("journey")
    assert gm.dialog.accessibleName() == "Journey’s end"
    gm.press("Esc")
    gm.command("award points iv")
    assert (gm.page.who, gm.dialog is not None) == ("Ivar", True)


def test_a_fight_ends_on_what_is_most_urgent_and_the_boards_keys_go_on_working(table):
    draught = {"name": "Healing draught", "trait": "healing-draught"}
    healer = like(BEREGAR, name="Míriel", skills={"First Aid": 70}, traits=[draught])
    gm = table("brp", BEREGAR, healer, ORC)
    gm.press("N D B ! 8 Enter 1 0")
    gm.command("end the fight")
    assert gm.asked == "Beregar needs treatment within 60 min"
    assert gm.detail == "Míriel has the best chance: First Aid 70. Or use Míriel’s Healing draught."
    assert gm.page.leftovers.isVisible()
    assert str(gm.page.log.rows[0]).endswith(": Broken off after 1 round.")
    assert str(gm.page.due.list.rows[0]).endswith("(2 Yule, 09:00)")
    gm.press("Down Up Space")
    assert str(gm.page.due.list.rows[0]).endswith("(waits until ticked)")
    gm.press("Space")

    gm.press("Ctrl+1 Shift+H B Enter 3 0 2")
    assert (gm.window.view.name, gm.page.table.rows[0].health.now) == ("party", 9)
    gm.press("D M ! 3 Enter J Enter Del Enter")
    assert gm.page.table.rows[1].health.now == 15
    gm.press("C")
    gm.type("Drunk\t3 weeks")
    gm.press("Tab Tab Tab Space Enter Shift+E Enter")
    assert len(gm.session.campaign.pending("").questions) == 1
    gm.press("Esc")
    assert "Drunk: 21 days" in [chip.text for row in gm.page.table.rows for chip in row.chips]
    for page in ("Ctrl+1", "Ctrl+4"):
        gm.press(f"{page} R")
        assert gm.dialog.accessibleName().endswith("roll?")
        gm.press("Esc")


@pytest.mark.parametrize("game", GAMES)
def test_no_key_means_one_thing_on_the_board_and_another_on_party(game):
    game = load_game(game)
    board = {verb.key for verb in board_parts(game).verbs}
    assert {verb.key for verb in party_verbs(game)} & board <= {""}


def test_every_command_that_ctrl_k_presses_a_button_for_has_its_button(gm):
    for pick in findable(gm.window.view)[: len(ON_PAGES)]:
        pick.run()
        label = ON_PAGES[pick.label][1].partition("/")[0]
        assert label in [button.label for button in gm.page.findChildren(Button)]
        if "portrait" in pick.label:
            assert str(gm.dialog.list.current) == "Pick a portrait…"
        if gm.dialog:
            gm.dialog.dismiss()


def test_a_journey_is_told_once_in_the_log(launch, campaign_file):
    gm = launch(campaign_file("tor", sample=True))
    gm.dice.otherwise, campaign = Random(3), gm.session.campaign
    campaign.perform(EndFight(), campaign.current_encounter)
    key = next(k for k, e in campaign.world.episodes().items() if e.kind == "journey")
    for _ in range(40):
        if campaign.world.episode(key).stage != "finished":
            act(campaign, key, Next())
    assert len(campaign.journal.log(key, 1)) > 1
    gm.window.go_to("party")
    assert [str(row).startswith("Over the downs") for row in gm.page.log.rows].count(True) == 1
