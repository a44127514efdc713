"""Bugs, planted in the rules and in the window; limits; and the network."""

import subprocess
import sys

import pytest
from platformdirs import user_log_path
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from weregild.games.brp.rules.commands.combat import Attack
from weregild.ui.prompt.prompt import Prompt
from weregild.ui.shell.crash_handler import CrashHandler
from weregild.ui.widgets import paint
from weregild.ui.widgets.fields import Complaint, NotesField

WATCHED_EVENING = """
import sys
from pathlib import Path
from random import Random

heard = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and heard.append(event))

from PySide6.QtWidgets import QApplication
import tests.support
from tests.ui.driver import Gm
from weregild.cli import main
from weregild.ui.shell.window import Window

campaign, folder = sys.argv[1], Path(sys.argv[2])
(folder / "party.csv").write_text("name,STR\\nOri,9")
app, window = QApplication([]), Window()
window.start(Path(campaign))
window.show()
window.activateWindow()
app.processEvents()
Gm(window).press("D 2 5 Enter Ctrl+P Esc Ctrl+I Esc")
window.close()
assert main(["import", campaign, str(folder / "party.csv")]) == 0
assert main(["print", campaign, "-o", str(folder / "summary.pdf")]) == 0
# Qt's own code is not audited, but it reaches a network only through this module.
print(heard, "PySide6.QtNetwork" in sys.modules)
"""


def logged():
    return (user_log_path("weregild", appauthor=False) / "errors.log").read_text("utf-8")


@pytest.fixture
def gm(gm, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", CrashHandler(gm.window))
        yield gm


def break_attacks(monkeypatch):
    def broken(self, table):
        table.character(self.who).state.dead = True
        raise ZeroDivisionError

    monkeypatch.setattr(Attack, "run", broken)


def break_the_prompt(monkeypatch):
    monkeypatch.setattr(Prompt, "refresh", lambda self: 1 / 0)


@pytest.mark.qt_no_exception_capture
def test_a_bug_in_a_rule_is_logged_and_costs_only_that_step(gm, monkeypatch):
    gm.press("D 2 5 Enter A 1")
    break_attacks(monkeypatch)
    with pytest.raises(ZeroDivisionError) as bug:
        gm.press("9 0")
    sys.excepthook(bug.type, bug.value, bug.tb)  # As the event loop would.
    QApplication.processEvents()
    assert "(ZeroDivisionError). That step was not done. Esc abandons the action." in gm.notice
    assert "errors.log" in gm.notice
    assert "in broken" in logged()
    gm.press("Esc N")
    assert (gm.acting, gm["Beregar"].state.dead, gm["Orc 2"].hit_points) == ("Orc 1", False, 9)


@pytest.mark.qt_no_exception_capture
def test_a_question_that_cannot_be_shown_stays_until_the_gm_abandons_it(gm, monkeypatch, qtbot):
    break_the_prompt(monkeypatch)
    gm.press("A")
    qtbot.waitUntil(lambda: "cannot be shown. Ctrl+Z abandons it." in gm.notice)
    assert gm.session.pending
    gm.press("Ctrl+Z N")
    assert gm.acting == "Orc 1"


@pytest.mark.qt_no_exception_capture
def test_a_bug_in_every_repaint_is_told_and_logged_once(gm, monkeypatch, qtbot):
    monkeypatch.setattr(paint, "health", lambda *_, **__: 1 / 0)
    QPixmapCache.clear()
    gm.press("N")
    qtbot.waitUntil(lambda: "cannot be drawn" in gm.notice)
    gm.window.host.resize(gm.window.host.width(), gm.window.host.height() - 40)
    assert gm.window.host.rect().contains(gm.window.toast.geometry())
    gm.click(gm.window.toast)
    log = logged()
    gm.press("N N")
    assert (gm.acting, gm.notice) == ("Orc 3", "")
    assert logged() == log


@pytest.mark.parametrize("plant", [break_attacks, break_the_prompt])
def test_a_saved_question_that_fails_is_abandoned_only_by_the_gm(
    launch, twelve, monkeypatch, plant
):
    gm = launch(twelve)
    gm.press("D 2 5 Enter A 1")
    gm.window.close()
    plant(monkeypatch)
    before = twelve.read_bytes()
    gm = launch()
    gm.button("Try again")
    assert ("damaged" in gm.dialog.why.text(), twelve.read_bytes()) == (False, before)
    gm.button("Abandon the unfinished action")
    assert "ZeroDivisionError" in logged()
    gm.press("N")
    assert (gm.acting, gm["Orc 2"].hit_points) == ("Orc 1", 9)
    gm.window.close()
    assert "went wrong" not in launch().notice


def test_too_many_combatants_and_too_much_text_are_refused_and_change_nothing(launch, twelve):
    gm = launch(twelve)
    before = gm.session.undo_label
    for order in ("501 orc", "999999999 orc", "489 orc"):
        gm.command(order)
        assert "500 combatants" in gm.notice
    gm.press("Ctrl+4")
    editor = gm.page.editor
    gm.fill(editor.name, "a" * 81)
    assert "at most 80 characters" in editor.complaint.text()
    notes = gm.page.findChild(NotesField)
    notes.setPlainText("word " * 10_001)
    notes.flush()
    assert any("at most 50,000 characters" in c.text() for c in gm.page.findChildren(Complaint))
    assert (len(notes.toPlainText()), gm.session.undo_label) == (50_005, before)


def test_playing_importing_and_printing_open_no_network_connection(twelve, tmp_path, pytestconfig):
    command = [sys.executable, "-c", WATCHED_EVENING, twelve, tmp_path]
    done = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["[] False"]), done.stderr
    assert (tmp_path / "summary.pdf").stat().st_size
