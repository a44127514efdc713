"""No work is lost, and no campaign forks by accident."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.test_faults import DAMAGE, after_a_pause, announced, to_the_damage_roll, ways
from weregild.service import recovery
from weregild.service.campaign import Campaign
from weregild.ui.sheets.page import CharactersPage
from weregild.ui.shell import files
from weregild.ui.shell.file_errors import FileError
from weregild.ui.widgets.fields import NotesField
from weregild.ui.widgets.unfinished import kept

NOTE = "Owes Náli a pony\nand two pence"


def replace_as_a_sync_tool_does(path):
    Path(shutil.copy(path, path.with_name("incoming"))).replace(path)
    with Campaign.open(path) as theirs:
        theirs.set_bookmark("page", "time")


def notes_in(path):
    with Campaign.open(path, writing=False) as saved:
        return saved.world.sheet("Beregar").notes


@pytest.fixture
def notes(gm, twelve):
    """Were being typed when the file was replaced, and the typing went on."""
    gm.press("Ctrl+4")
    gm.button("Notes")
    notes = gm.page.findChild(NotesField)
    notes.setFocus()
    gm.type("Owes")
    replace_as_a_sync_tool_does(twelve)
    notes.flush()
    QApplication.processEvents()
    gm.dialog.typing_on.setInterval(600_000)
    gm.type(" N")
    accent = QInputMethodEvent()
    accent.setCommitString("á")
    QApplication.sendEvent(QApplication.focusWidget(), accent)
    gm.type("li a ponx")
    gm.press("Backspace Y Enter")
    gm.dialog.typing_on.stop()
    gm.type("and two pence")
    assert isinstance(gm.dialog, FileError)
    assert (gm.session.campaign.path, notes.toPlainText()) == (twelve, NOTE)
    return notes


def test_a_note_goes_on_into_the_copy_which_is_announced_until_acknowledged(gm, notes, launch):
    gm.button("Carry on in a copy")
    copy = gm.session.campaign.path
    assert notes_in(copy) == NOTE
    gm.type("!")
    gm.window.close()
    gm = launch()
    gm.press("Ctrl+1 N")
    assert (notes_in(copy), str(copy) in announced(gm)) == (f"{NOTE}!", True)
    gm.button("Got it")
    gm.window.close()
    assert not announced(launch())


def test_a_note_is_kept_with_our_version_when_the_other_is_opened(gm, notes, twelve, launch):
    gm.button("Open the other version")
    assert (gm.dialog, notes_in(twelve)) == (None, "")
    assert NOTE in [notes_in(backup.path) for backup in recovery.backups_of(twelve)]
    gm.window.close()
    assert launch().dialog is None


def test_a_note_outlives_quitting_and_is_offered_at_the_next_opening(gm, notes, twelve, launch):
    gm.window.close()
    gm = launch()
    after_a_pause(gm, "Down Enter")
    assert (gm.session.campaign.path, notes_in(twelve)) == (twelve, NOTE)


def test_unfinished_typing_that_the_file_would_not_take_is_offered_too(gm, twelve, launch):
    kept(gm.window.host, "riddle").put("What has roots")
    twelve.chmod(0o444)
    gm.window.opening.release()
    twelve.chmod(0o644)
    gm = launch()
    after_a_pause(gm, "Down Enter")
    assert kept(gm.window.host, "riddle").get() == ("What has roots",)


def test_the_boards_keys_never_answer_the_dialog(gm, twelve):
    replace_as_a_sync_tool_does(twelve)
    gm.press("N")
    dialog = gm.dialog
    dialog.typing_on.setInterval(600_000)
    dialog.typing_on.start()
    gm.press("Enter Space Down Enter Tab Space Esc Ctrl+Z")
    for keys in ("Enter", "Space", "Down D 7 Enter"):
        after_a_pause(gm, keys)
    assert (gm.dialog, gm.session.campaign.path) == (dialog, twelve)
    assert ways(gm)[0] == "Open the other version"  # It lacks nothing, so no copy is needed.
    gm.button("Forget these keys")
    after_a_pause(gm, "Down Down Enter")
    assert (gm.dialog, gm.acting) == (None, "Orc 1")


@pytest.fixture
def gone_back(gm, twelve):
    older = twelve.read_bytes()
    gm.press("D 2 5 Enter")
    gm.window.close()
    twelve.write_bytes(older)
    return twelve


def test_an_older_copy_is_noticed_and_both_versions_are_kept(gone_back, launch):
    older, gm = gone_back.read_bytes(), launch()
    assert "is an older copy" in gm.dialog.why.text()
    after_a_pause(gm, "Down Enter")
    assert (gm.session.campaign.path, gm["Orc 2"].hit_points) == (gone_back, 9)
    assert gone_back.with_name("brp (other version).weregild").read_bytes() == older


def test_the_older_copy_can_be_chosen_and_is_not_asked_about_again(gone_back, launch):
    Path(f"{gone_back}.lock").write_text("4242\nweregild\nthe-other-laptop\n")
    gm = launch()
    gm.button("Open it anyway")
    gm.button("Open this file as it is")
    gm.window.close()
    assert launch()["Orc 2"].hit_points == 12


@pytest.mark.parametrize("moved", ["file", "folder"])
def test_an_open_campaign_follows_its_new_name(launch, twelve, tmp_path, moved):
    (folder := tmp_path / "games").mkdir()
    gm = launch(old := twelve.rename(folder / twelve.name))
    if moved == "file":
        new = old.rename(old.with_name("Tuesday.weregild"))
    else:
        new = folder.rename(tmp_path / "Tuesday") / old.name
    gm.press("N N")
    assert (gm.dialog, gm.acting, gm.session.campaign.path) == (None, "Orc 2", new)
    assert (old.exists(), gm.window.preferences.recent) == (False, [new])
    with pytest.raises(files.Locked):
        files.lock(new, insist=True)
    newer = new.rename(new.with_name("Friday.weregild"))
    assert gm.window.close()
    assert (gm.window.preferences.last, list(newer.parent.iterdir())) == (newer, [newer])


def test_it_is_not_followed_into_the_bin_but_can_be_shown_on_another_disk(
    gm, twelve, tmp_path, monkeypatch
):
    (trash := tmp_path / "Trash").mkdir()
    far = Path(shutil.copy(twelve, tmp_path / "far.weregild"))
    twelve.rename(trash / twelve.name)
    gm.press("N")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(far), ""))
    gm.button("Show where it is now…")
    assert (gm.session.campaign.path, gm.acting, twelve.exists()) == (far, "Orc 1", False)


def test_a_campaign_renamed_while_closed_is_offered_before_its_backup(gm, twelve, launch):
    gm.window.close()
    twelve.rename(twelve.with_name("Tuesday.weregild"))
    gm = launch()
    assert ways(gm)[0] == "Open “Tuesday”"
    gm.button(ways(gm)[-1])
    assert (gm.session.campaign.path, announced(gm)) == (twelve, "")


def test_an_unreadable_folder_of_another_campaign_is_no_matter(gm, twelve, launch, monkeypatch):
    def stat(path, real=Path.stat, **how):
        if "barred" in path.parts:
            raise PermissionError(13, "Permission denied")
        return real(path, **how)

    to_the_damage_roll(gm)
    gm.window.preferences.remember(twelve.parent / "barred" / "other.weregild")
    gm.window.close()
    monkeypatch.setattr(Path, "stat", stat)
    assert launch(twelve).asked == DAMAGE


def test_a_page_that_cannot_be_shown_changes_nothing(gm, twelve, launch, monkeypatch):
    gm.press("Ctrl+4")
    gm.window.close()
    before = twelve.read_bytes()
    monkeypatch.setattr(CharactersPage, "refresh", lambda _: 1 / 0)
    gm = launch()
    assert ("damaged" in gm.dialog.why.text(), twelve.read_bytes()) == (False, before)
    gm.button("Open it on the board")
    assert gm.acting == "Beregar"


@pytest.mark.parametrize("stalls", [True, False])
def test_a_folder_that_took_no_lock_gets_one_once_it_can(launch, twelve, monkeypatch, stalls):
    with monkeypatch.context() as read_only:
        read_only.setattr(files, "lock", lambda path, **_: QLockFile(f"{path}.lock"))
        read_only.setattr(QLockFile, "tryLock", lambda *_: False)
        gm = launch(twelve)
        twelve.chmod(0o444 if stalls else 0o644)
    gm.press("N")
    if stalls:
        twelve.chmod(0o644)
        gm.button("Try again")
    assert gm.acting == "Orc 1"
    with pytest.raises(files.Locked):
        files.lock(twelve)
