import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.games.brp.cast import BEREGAR, ORC
from weregild.core.registry import GAMES
from weregild.core.state.house_rules import sections

BOOK = """MISHAP TABLE

01-50 You slip in the mud and
land hard | Prone
51–00 Your strap snaps | Modifier -15; Modifies attack, defence; Rounds 1D3
"""


@pytest.fixture
def gm(table):
    gm = table("brp", BEREGAR, ORC)
    gm.press("N N 9 5 Ctrl+7")
    return gm


def rules(gm):
    return gm.session.campaign.world.rules


def paste(gm, text, origin=""):
    gm.button("Type or paste the table…")
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V")
    gm.dialog.origin.setText(origin)
    gm.press("Ctrl+Enter")


def test_a_constant_is_changed_used_in_play_and_reset(gm):
    gm.press("Down")
    gm.fill(gm.page.editor.fields["further_defence"], "-30")
    gm.press("Ctrl+1")
    gm.select("Orc")
    gm.press("Shift+A Y B 3 0 P 3 0 Shift+A Y B 3 0")
    assert gm.offers()["Parry with longsword"] == "30%"
    gm.press("Ctrl+7")
    gm.button("Reset")
    gm.press("Ctrl+1")
    assert gm.offers()["Parry with longsword"] == "40%"


def test_a_bad_constant_is_refused_in_place(gm):
    gm.press("Down")
    gm.fill(gm.page.editor.fields["minor_wound_step"], "0")
    assert "points to a step must be at least 1" in gm.page.editor.complaint.text()
    assert rules(gm).constants.minor_wound_step == 4


def test_a_switch_is_saved_and_undone_like_anything_else(gm, launch):
    gm.page.editor.fields["near_death"].setFocus()
    gm.press("Space Ctrl+1")
    path = gm.session.campaign.path
    gm.window.close()
    again = launch(path)
    assert rules(again).switches.near_death
    again.press("Ctrl+Z")
    assert not rules(again).switches.near_death
    assert (again.window.view.name, again.page.key) == ("rules", "switches")


def test_a_pasted_table_is_rolled_on_with_its_effects_and_its_origin(gm):
    gm.page.go_to("mishaps")
    paste(gm, BOOK, "from the book, page 88")
    assert gm.page.editor.origin.text() == "This D100 table is from the book, page 88"
    gm.press("Ctrl+1 A Enter 9 8")
    assert gm.detail == "The table is from the book, page 88"
    gm.press("5 0")
    assert gm["Beregar"].prone
    assert "you slip in the mud and land hard" in gm.log


def test_a_pasted_table_with_a_gap_stays_in_the_dialog_and_the_rows_are_named(gm):
    gm.page.go_to("mishaps")
    paste(gm, "01-40 Slips\n45-00 Trips")
    assert gm.dialog.complaint.text() == (
        "Mishap: No row covers 41–44, between “1–40 Slips” and “45–100 Trips”."
    )
    assert gm.dialog.text.toPlainText() == "01-40 Slips\n45-00 Trips"
    assert rules(gm).mishaps.origin == "house"


def test_a_boundary_moves_in_two_edits_and_is_saved_only_when_whole(gm):
    gm.page.go_to("mishaps")
    editor = gm.page.editor
    editor.rows.grid.go_to(0, "roll")
    gm.type("1-35")
    gm.press("Enter")
    assert "“1–35 Stumbled” and “31–55 Off balance” overlap at 31–35" in editor.complaint.text()
    assert rules(gm).mishaps.rows[0].high == 30
    gm.press("Down")
    gm.type("36-55")
    gm.press("Enter")
    assert editor.complaint.text() == ""
    assert (rules(gm).mishaps.rows[0].high, rules(gm).mishaps.origin) == (35, "your own")
    gm.button("Reset to the default")
    assert (rules(gm).mishaps.rows[0].high, rules(gm).mishaps.origin) == (30, "house")


def test_a_new_weapon_is_offered_on_the_sheet(gm):
    gm.press("Ctrl+4 Ctrl+7")
    gm.page.go_to("weapons")
    gm.button("Add a row…")
    gm.type("Flail\t\t12\t8\t2d4")
    gm.press("Enter Ctrl+4")
    gm.button("Add a weapon or shield…")
    gm.type("flail")
    gm.press("Enter")
    flail = gm["Beregar"].sheet.weapons[-1]
    # Beregar's Attack bonus is 2 for STR and 3 for DEX.
    assert (flail.name, flail.attack, flail.damage) == ("Flail", 12 + 5, "2D4")


def test_house_rules_go_to_a_file_and_come_back(gm, tmp_path, monkeypatch):
    file = str(tmp_path / "ours.toml")
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (file, ""))
    gm.button("Export…")
    assert "to export yet" in gm.notice
    gm.page.go_to("mishaps")
    paste(gm, BOOK)
    ours = rules(gm)
    gm.button("Export…")
    gm.press("Ctrl+Z")
    gm.button("Import…")
    gm.press("Ctrl+Enter")
    assert rules(gm) == ours != gm.session.game.rulebook
    assert gm.notice == "Imported: 1 table. Ctrl+Z undoes it."


@pytest.mark.parametrize("game", GAMES)
def test_every_section_shows_and_each_tables_first_row_is_saved_as_it_is(
    launch, campaign_file, game
):
    gm = launch(campaign_file(game))
    gm.press("Ctrl+7")
    for key in sections(rules(gm)):
        gm.page.go_to(key)
        assert gm.page.editor.fields or gm.page.editor.rows
        if gm.page.editor.rows:
            gm.button("Edit the row…")
            gm.press("Enter")
            assert gm.dialog is None, key
    assert gm.session.campaign.world.house_rules() == {}


def test_tab_goes_along_a_row_and_on_to_the_next_and_ctrl_tab_leaves(gm):
    gm.page.go_to("mishaps")
    grid = gm.page.editor.rows.grid
    grid.go_to(0, "roll")
    gm.type("\t" * (len(grid.columns) + 1) + "Wobbles")
    gm.press("Enter Ctrl+Tab")
    assert rules(gm).mishaps.rows[1].label == "Wobbles"
    assert (grid.hasFocus(), grid.currentIndex().row()) == (False, 1)


def test_a_search_that_finds_nothing_says_so(gm):
    assert not gm.page.no_match.isVisible()
    gm.fill(gm.page.search, "zzz")
    assert gm.page.no_match.isVisible()


def test_a_cultures_traits_are_shown_and_typed_by_name(launch, campaign_file):
    gm = launch(campaign_file("tor"))
    gm.press("Ctrl+7")
    gm.page.go_to("cultures")
    gm.button("Type or paste the table…")
    table = gm.dialog.text.toPlainText()
    assert "Long Defeat" in table
    gm.dialog.text.setPlainText(table.replace("Stout-hearted", "Prowess (Wits), furious"))
    gm.press("Ctrl+Enter")
    bardings, _, elves, *_ = rules(gm).cultures.rows
    assert bardings.traits == ("prowess-wits", "furious")
    assert elves.traits == ("elven-skill", "long-defeat")
