"""What has been typed and not yet saved outlives closing, switching and a change of looks."""

import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from tests.games.brp.cast import BEREGAR, ORC
from tests.games.tor.cast import hero
from weregild.core.registry import GAMES
from weregild.service.campaign import Campaign

GAP = "Not saved yet. Mishap: No row covers 21–30"


@pytest.fixture
def gm(table):
    return table("brp", BEREGAR, ORC)


@pytest.fixture
def reopened(launch):
    def reopened(gm):
        path = gm.session.campaign.path
        assert gm.window.close()
        again = launch(path)
        QApplication.processEvents()
        return again

    return reopened


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V")


@pytest.mark.parametrize("game", GAMES)
def test_a_hero_on_the_guides_third_step_is_there_on_reopening(
    launch, campaign_file, reopened, game
):
    gm = launch(campaign_file(game))
    gm.command("new hero")
    gm.type("Dori")
    gm.press("Ctrl+Enter 2 Enter Ctrl+Enter Space")
    plan = gm.dialog.plan
    gm = reopened(gm)
    assert (gm.dialog.plan, gm.dialog.step, gm.dialog.fields["Name"].text()) == (plan, 2, "Dori")
    assert gm.session.undo_label == ""
    gm.press("Ctrl+Enter " * {"tor": 3, "brp": 2}.get(game, 1))
    gm.command("new hero")
    assert ([row.name for row in gm.page.list.rows], gm.dialog.plan.name) == (["Dori"], "")


def test_a_guide_waits_in_its_own_campaign_until_it_is_cancelled(gm, campaign_file, reopened):
    path = gm.session.campaign.path
    gm.command("new hero")
    gm.type("Dori")
    gm.window.open_campaign(campaign_file("tor"))
    QApplication.processEvents()
    assert gm.dialog is None
    gm.window.open_campaign(path)
    QApplication.processEvents()
    assert gm.dialog.fields["Name"].text() == "Dori"
    gm.button("Cancel")
    gm = reopened(gm)
    assert (gm.dialog, gm.session.campaign.bookmark("unfinished")) == (None, "")


def test_a_table_in_the_paste_dialog_is_there_on_reopening(gm, reopened):
    gm.press("N N 9 5 Ctrl+7")
    gm.page.go_to("mishaps")
    gm.button("Type or paste the table…")
    paste(gm, "01-40 Slips\n41-00 Trips")
    gm.press("Tab Tab")
    gm.type("from page 88")
    gm = reopened(gm)
    gm.press("Ctrl+Enter")
    mishaps = gm.session.campaign.world.rules.mishaps
    assert ([row.label for row in mishaps.rows], mishaps.origin) == (
        ["Slips", "Trips"],
        "from page 88",
    )
    assert reopened(gm).dialog is None


def test_text_to_import_is_there_on_reopening(gm, reopened):
    gm.press("Ctrl+I")
    paste(gm, "Bandit STR 13 CON 12")
    gm = reopened(gm)
    assert gm.dialog.tally.text() == "1 new"
    gm.press("Esc")
    assert reopened(gm).dialog is None


def test_a_table_with_a_gap_outlives_a_text_size_and_closing(gm, reopened):
    gm.press("Ctrl+7")
    gm.page.go_to("mishaps")
    gm.page.editor.rows.grid.go_to(0, "roll")
    gm.type("1-20")
    gm.press("Enter Ctrl+Plus")
    assert gm.page.editor.complaint.text().startswith(GAP)
    gm = reopened(gm)
    assert gm.page.editor.complaint.text().startswith(GAP)
    gm.page.editor.rows.grid.go_to(1, "roll")
    gm.type("21-55")
    gm.press("Enter")
    assert [row.high for row in gm.session.campaign.world.rules.mishaps.rows[:2]] == [20, 55]
    assert gm.page.editor.complaint.text() == ""


def test_a_form_has_its_text_back_when_it_is_next_opened(gm, reopened):
    gm.press("C")
    gm.type("Muddy\t3")
    gm = reopened(gm)
    gm.press("C")
    assert [gm.dialog.fields[name].text() for name in ("name", "rounds")] == ["Muddy", "3"]
    gm.press("Esc C")
    assert gm.dialog.fields["name"].text() == ""


def test_a_half_typed_die_outlives_a_text_size_and_closing(gm, reopened):
    gm.press("N N 9 5 A Enter 9 Ctrl+Plus")
    gm = reopened(gm)
    gm.press("0")
    assert "(90 against" in gm.log


def test_the_faces_so_far_outlive_a_change_of_theme(table):
    gm = table("tor", hero(skills={"Awe": 3}))
    gm.press("Ctrl+4")
    gm.button("Roll…")
    gm.type("awe")
    gm.press("Enter 9 4")
    for theme in ("dark", "light"):
        gm.window.appearance.set_theme(theme)
    assert gm.page.prompt.answering.faces == (9, 4)


def test_a_refused_value_stays_with_its_character(gm, reopened):
    gm.press("Ctrl+4")
    gm.fill(gm.page.editor.attributes["STR"], "1x")
    gm.page.list.setFocus()
    gm.press("Down")
    assert gm.page.editor.complaint.text() == ""
    gm.press("Up")
    gm = reopened(gm)
    field, complaint = gm.page.editor.attributes["STR"], gm.page.editor.complaint
    assert (field.text(), complaint.text()) == ("1x", "STR must be a whole number.")
    field.setFocus()
    gm.press("Esc Ctrl+Plus")
    assert gm.page.editor.attributes["STR"].text() == str(BEREGAR["attributes"]["STR"])


def test_a_refused_cell_is_there_to_be_mended_after_a_change_of_text_size(gm):
    gm.press("Ctrl+4")
    gm.page.editor.weapons.go_to(0, "damage")
    gm.press("2 d Ctrl+Plus")
    gm.page.editor.weapons.go_to(0, "damage")
    gm.press("Enter End 6 Enter")
    assert gm["Beregar"].sheet.weapons[0].damage == "2D6"
    gm.window.save_typing()
    assert gm.session.campaign.bookmark("unfinished") == ""


def test_notes_past_their_limit_are_kept_whole_until_they_fit(gm, reopened):
    gm.press("Ctrl+5")
    gm.page.loot.setFocus()
    lines = "coin\n" * 9_999
    paste(gm, lines)
    gm.page.loot.flush()
    gm.type("A sword")
    gm = reopened(gm)
    assert (gm.page.loot.toPlainText(), gm.scene.encounter.loot) == (lines + "A sword", lines)
    assert gm.page._complaint.text() == (
        "Loot can be at most 50,000 characters long. "
        "These 50,002 characters are kept here, and are saved as soon as they can be."
    )
    gm.page.loot.setFocus()
    gm.press("Del Del Tab")
    assert (gm.scene.encounter.loot, gm.page._complaint.text()) == (lines[2:] + "A sword", "")


def test_a_new_encounter_does_not_drop_the_last_ones_notes(gm):
    gm.press("Ctrl+5")
    first = gm.session.encounter
    gm.page.tactics.setFocus()
    gm.type("They flee")
    gm.window.make_new("encounters")
    assert gm.session.campaign.world.encounter(first).tactics == "They flee"


TYPIST = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
import tests.support
from weregild.ui.shell import app

class Typed(app.Window):
    def activateWindow(self):
        super().activateWindow()
        QTimer.singleShot(0, self.type)

    def type(self):
        assert QTest.qWaitForWindowActive(self)
        self.make_new("encounters")
        QTest.keyClicks(self.focusWidget(), "The ford")
        print("typed", flush=True)

app.Window = Typed
app.run(Path(sys.argv[1]), "")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_being_told_to_end_saves_the_field_that_is_being_typed(campaign_file):
    path = campaign_file()
    with subprocess.Popen([sys.executable, "-c", TYPIST, path], stdout=subprocess.PIPE) as program:
        try:
            assert program.stdout.readline() == b"typed\n"
            program.terminate()
            assert program.wait(60) == -signal.SIGTERM
        finally:
            program.kill()
    with Campaign.open(path) as campaign:
        assert [encounter.name for encounter in campaign.world.encounters().values()] == [
            "The ford"
        ]
    assert list(path.parent.glob("*.lock")) == []
