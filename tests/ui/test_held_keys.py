"""Keys that were on their way when saving failed do what they would have done."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.test_faults import after_a_pause, to_the_damage_roll
from weregild.service.campaign import Campaign
from weregild.ui.prompt import habits
from weregild.ui.widgets import held, interruption


@pytest.fixture(autouse=True)
def _no_pause_but_those_asked_for(monkeypatch):
    monkeypatch.setattr(interruption, "_PAUSE_MS", 600_000)


def figures(world):
    scores = world.sheet("Beregar").attributes
    return scores.CON, scores.SIZ, scores.INT, scores.POW


@pytest.fixture
def in_con(gm):
    gm.press("Ctrl+4")
    gm.page.editor.attributes["CON"].setFocus()
    gm.press("Ctrl+A 1 3")
    return gm


@pytest.mark.parametrize("leave", ["Tab", "Enter"])
@pytest.mark.parametrize("slowly", [False, True])
def test_figures_reach_their_own_fields(in_con, twelve, leave, slowly):
    gm = in_con
    twelve.unlink()
    gm.press(leave)
    for key in f"9 {leave} 1 7 {leave} 1 6".split():
        after_a_pause(gm, key) if slowly else gm.press(key)
    assert gm.dialog.waiting.text().endswith(f"9 [{leave}] 17 [{leave}] 16")
    after_a_pause(gm, "Down Enter Enter")
    assert (gm.dialog, figures(gm.session.campaign.world)) == (None, (13, 9, 17, 16))


def test_keys_that_come_before_the_dialog_wait_too_and_follow_a_renamed_file(in_con, twelve):
    twelve.rename(twelve.with_stem("Tuesday"))
    for key in (Qt.Key_Return, "9", Qt.Key_Tab, "1", "7", Qt.Key_Tab, "1", "6", Qt.Key_Tab):
        QTest.keyClick(QApplication.focusWidget(), key)
    QApplication.processEvents()
    assert (in_con.dialog, figures(in_con.session.campaign.world)) == (None, (13, 9, 17, 16))


def test_held_figures_outlive_quitting(in_con, twelve, launch):
    older = twelve.read_bytes()
    twelve.unlink()
    in_con.press("Tab 9 Tab 1 7 Tab 1 6")
    assert in_con.window.close()
    twelve.write_bytes(older)
    gm = launch()
    gm.button("Take the last played")
    assert figures(gm.session.campaign.world) == (13, 9, 17, 16)


def test_dropping_the_step_drops_its_keys(in_con, twelve):
    gm, before = in_con, figures(in_con.session.campaign.world)
    twelve.chmod(0o444)
    gm.press("Tab 9 Tab")
    twelve.chmod(0o644)
    after_a_pause(gm, "Esc 8 Tab")
    assert figures(gm.session.campaign.world) == (before[0], 8, *before[2:])


@pytest.mark.parametrize("leave", ["Enter", "Tab"])
def test_skills_go_on_down_their_column(gm, twelve, leave):
    gm.press("Ctrl+4")
    gm.page.editor.skills.grids["Agility"].setFocus()
    gm.press("4 1")
    twelve.unlink()
    gm.press(f"{leave} 4 2 {leave} 4 3")
    gm.button("Try again")
    gm.press("Enter")
    skills = gm.session.campaign.world.sheet("Beregar").skills
    assert [skills[name].chance for name in ("Acrobatics", "Climb", "Dodge")] == [41, 42, 43]


@pytest.mark.parametrize("keys", ["D 2 5 Enter N N Ctrl+Z", "C M U D Enter N", "N N N"])
def test_the_board_ends_as_it_would_have(launch, twelve, keys):
    calm = launch(type(twelve)(shutil.copy(twelve, twelve.with_stem("calm"))))
    calm.press(keys)
    expected = calm.log, calm.acting, calm.chips("Beregar")
    calm.window.close()
    gm = launch(twelve)
    twelve.unlink()
    gm.press(keys)
    gm.button("Try again")
    assert (gm.dialog, (gm.log, gm.acting, gm.chips("Beregar"))) == (None, expected)
    with Campaign.open(twelve, writing=False) as saved:
        assert saved.journal.undoable == gm.session.campaign.journal.undoable


def test_an_enter_that_only_rounded_off_a_die_is_still_habit_minutes_later(gm, twelve, monkeypatch):
    to_the_damage_roll(gm)
    now = [habits.monotonic() + 60]
    for module in (habits, held):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    twelve.unlink()
    gm.press("5 Enter")
    now[0] += 300
    gm.button("Try again")
    assert (gm["Orc 1"].hit_points, gm.acting, gm.session.pending) == (9, "Orc 1", None)
