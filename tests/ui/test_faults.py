"""Files that cannot be saved or opened, as the GM meets them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from weregild.service import recovery
from weregild.service.campaign import Campaign
from weregild.store import database
from weregild.ui.shell import files
from weregild.ui.shell.file_errors import FileError
from weregild.ui.shell.welcome import Welcome
from weregild.ui.widgets.basics import Button
from weregild.ui.widgets.fields import NotesField

DAMAGE = "Beregar rolls 1D10+1+1D4 for damage"


def ways(gm):
    assert isinstance(gm.dialog, FileError)
    return [button.label for button in gm.dialog.findChildren(Button) if button.detail]


def after_a_pause(gm, keys):
    gm.dialog.typing_on.stop()
    gm.press(keys)


def announced(gm):
    notice = gm.window.view.moved
    return notice.label.text() if notice.isVisible() else ""


def allow_pages(gm, count):
    """SQLite answers a file that may not grow as it does a full disk."""
    driver = database.driver_of(gm.session.campaign.journal.file.connection)
    driver.execute(f"PRAGMA max_page_count = {count}")


def to_the_damage_roll(gm):
    gm.dice.load(80)
    gm.press("D 2 5 Enter A 1 3 0")
    assert gm.asked == DAMAGE


def written_over(path, other):
    path.write_bytes(other.read_bytes())


MISHAPS = {
    "removed": (lambda path, _: path.unlink(), "moved or removed"),
    "written over": (written_over, "written over it"),
}


@pytest.mark.parametrize(("mishap", "why"), MISHAPS.values(), ids=MISHAPS)
def test_play_goes_on_in_a_copy_with_its_history_and_the_refused_die(
    gm, twelve, campaign_file, mishap, why
):
    to_the_damage_roll(gm)
    mishap(twelve, campaign_file("tor"))
    left = twelve.exists() and twelve.read_bytes()
    gm.press("5")
    assert why in gm.dialog.why.text()
    assert gm["Orc 1"].hit_points == 12
    gm.button("Carry on in a copy")
    assert (gm.dialog, gm["Orc 1"].hit_points) == (None, 9)
    assert gm.window.windowTitle() == "brp (continued) – Weregild"
    gm.command("close campaign")
    gm.press("1 Ctrl+Z Ctrl+Z")
    assert (gm["Orc 1"].hit_points, gm["Orc 2"].hit_points) == (12, 12)
    assert (twelve.exists() and twelve.read_bytes()) == left


def test_a_full_disk_holds_what_was_typed_until_there_is_room(gm, twelve):
    gm.press("Ctrl+4")
    notes, essay = gm.page.findChild(NotesField), "He remembers the ford. " * 2000
    allow_pages(gm, 1)
    notes.setFocus()
    notes.setPlainText(essay)
    gm.window.close()
    QApplication.processEvents()
    assert gm.window.isVisible()
    assert "the disk is full" in gm.dialog.why.text()
    after_a_pause(gm, "Down Enter")  # The new connection has no limit.
    assert gm.notice == "“brp.weregild” is being saved again."
    with Campaign.open(twelve, writing=False) as saved:
        assert saved.world.sheet("Beregar").notes == essay


def test_a_form_keeps_its_typing_and_the_copy_can_go_on_a_stick(gm, twelve, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(stick))
    gm.press("C")
    gm.type("Muddy")
    form = gm.dialog
    twelve.chmod(0o444)
    gm.press("Enter")
    after_a_pause(gm, "Down Enter")
    assert "read-only" in gm.dialog.complaint.text()
    gm.press("Down Down Enter")
    assert gm.session.campaign.path == stick / "brp (continued).weregild"
    assert (gm.dialog, form.complaint.text()) == (form, "")
    gm.press("Enter")
    assert gm.chips("Beregar") == ["Muddy"]


def test_a_step_dropped_while_another_program_holds_the_file_is_not_taken_later(gm, twelve):
    database.driver_of(gm.session.campaign.journal.file.connection).execute("PRAGMA busy_timeout=0")
    with closing(sqlite3.connect(twelve)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM record").fetchone()
        gm.press("N")
        assert "another program is using it" in gm.dialog.why.text()
    after_a_pause(gm, "Esc N")
    assert (gm.dialog, gm.acting, gm.session.held) == (None, "Orc 1", {})


def test_quitting_notices_a_removed_file_and_puts_it_back(gm, twelve, launch):
    to_the_damage_roll(gm)
    twelve.unlink()
    gm.window.close()
    QApplication.processEvents()
    assert ways(gm)[0] == "Try again"
    gm.button("Try again")
    gm.window.close()
    assert launch().asked == DAMAGE


def test_the_other_version_can_be_opened_and_ours_had_back(gm, twelve, tmp_path):
    older = shutil.copy(twelve, tmp_path / "older")
    gm.press("D 2 5 Enter")
    written_over(twelve, older)
    gm.press("N")
    gm.button("Open the other version")
    assert gm["Orc 2"].hit_points == 12
    gm.command("restore")
    entries = gm.dialog.list.rows
    gm.dialog.list.select(next(n for n, e in enumerate(entries) if e.backup.occasion == "rescue"))
    gm.press("Enter")
    assert gm["Orc 2"].hit_points == 9


def test_a_live_windows_lock_holds_and_another_computers_can_be_overruled(gm, launch, twelve):
    second = launch(twelve)
    second.button("Open it anyway")
    assert (second.session, "open in another" in second.dialog.complaint.text()) == (None, True)
    gm.window.close()
    Path(f"{twelve}.lock").write_text("4242\nweregild\nthe-other-laptop\n")
    second.button("Try again")
    assert second.session is None
    second.button("Open it anyway")
    assert second.acting == "Beregar"


def test_a_read_only_campaign_opens_as_a_copy(launch, twelve):
    twelve.chmod(0o444)
    gm = launch(twelve)
    after_a_pause(gm, "Down Enter N")
    assert "moved to a copy" in announced(gm)
    assert (gm.session.campaign.path.parent, gm.acting) == (files.campaigns_folder(), "Orc 1")


def test_a_damaged_file_gives_way_to_the_newest_good_backup_and_is_kept(gm, launch, twelve):
    to_the_damage_roll(gm)
    gm.window.opening.backup_timer.timeout.emit()
    gm.press("5")
    gm.window.close()
    newest = recovery.backups_of(twelve)[0].path
    newest.write_bytes(newest.read_bytes()[:20_000])
    twelve.write_bytes(wreck := twelve.read_bytes()[:20_000])
    gm = launch()
    assert ways(gm)[0].startswith("Go back to the backup of")
    after_a_pause(gm, "Down Enter")
    assert (gm.session.campaign.path, gm.asked) == (twelve, DAMAGE)
    assert twelve.with_name("brp (damaged).weregild").read_bytes() == wreck


def test_a_campaign_whose_stick_is_lost_comes_back_from_its_backup(launch, twelve, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    gm = launch(twelve.rename(stick / twelve.name))
    to_the_damage_roll(gm)
    gm.window.close()
    shutil.rmtree(stick)
    gm = launch()
    assert "cannot be found" in gm.dialog.why.text()
    after_a_pause(gm, "Down Down Enter")
    assert (gm.session.campaign.path.parent, gm.asked) == (files.campaigns_folder(), DAMAGE)


def test_a_failed_upgrade_leaves_the_file_and_says_what_to_do(launch, twelve, monkeypatch):
    def migrate(connection):
        connection.exec_driver_sql("DELETE FROM record")
        raise KeyError("sheet")

    monkeypatch.setattr(database, "REVISION", "9000")
    monkeypatch.setattr(database, "_migrate", migrate)
    before = twelve.read_bytes()
    said = launch(twelve).window.view.complaint.text()
    assert "could not be upgraded" in said
    assert "the version that saved it still opens it" in said
    assert twelve.read_bytes() == before


def test_damaged_settings_cost_no_campaign(launch, twelve, tmp_path):
    wreck = b"[General]\ngeometry=01d9d0cb00\ntheme=@Variant(\\0)\nlast=/a\\0b\nrecent=1,2\n"
    wreck += b"paper=x\n" + bytes(range(256))
    twelve.rename(files.made(files.campaigns_folder()) / twelve.name)
    (folder := tmp_path / "home" / "config_home" / "weregild").mkdir(parents=True)
    (folder / "settings.ini").write_bytes(wreck)
    gm = launch()
    gm.press("Enter Ctrl+P Esc")
    gm.window.close()
    assert launch().acting == "Beregar"


def test_odd_names_and_folders_are_made_saved_backed_up_and_remembered(launch, tmp_path):
    name = "100% 'A&B' #1; \"Náli\", %20?=<b>חבורה " + "裂け谷🐉" * 20
    folder = tmp_path / f" {name[:36]} "
    gm = launch()
    gm.press("Ctrl+N")
    gm.dialog.fields["name"].setText(name)
    gm.dialog.fields["folder"].setText(str(folder))
    gm.press("Enter")
    gm.command("new encounter")
    gm.window.close()
    gm = launch()
    (path,) = folder.glob("*.weregild")
    assert (gm.session.campaign.path, len(gm.session.campaign.world.encounters())) == (path, 1)
    assert path.stem[:4] == name[:4]
    assert recovery.newest_good_backup(path).holds.startswith("No heroes · 1 encounter")


def test_too_long_a_path_is_refused_before_anything_is_saved(launch, twelve, tmp_path):
    (deep := tmp_path.joinpath(*["d" * 100] * 5)).mkdir(parents=True)
    gm = launch(twelve.rename(deep / twelve.name))
    assert isinstance(gm.window.view, Welcome)
    assert "too long. Use a shorter name" in gm.window.view.complaint.text()


def test_the_notice_of_a_copy_outlasts_renaming_it_but_is_not_copied(gm, twelve, launch):
    twelve.unlink()
    gm.press("N")
    gm.button("Carry on in a copy")
    copy = gm.session.campaign.path
    recovery.copy_to(gm.session.campaign, second := copy.with_stem("second"))
    other = launch(second)
    assert not announced(other)
    other.window.close()
    renamed = copy.rename(copy.with_stem("Tuesday"))
    gm.window.opening.open(renamed)
    assert str(renamed) in announced(gm)


def test_two_versions_are_told_apart_by_their_times_and_last_actions(gm, twelve, launch):
    gm.press("N")
    older = twelve.read_bytes()
    gm.press("N")
    gm.window.close()
    twelve.write_bytes(older)
    with closing(sqlite3.connect(twelve)) as file, file:
        file.execute("UPDATE setting SET value = '2020-06-15T12:00:07Z' WHERE name = 'played'")
    later, this = (b.detail.split(" · ") for b in launch().dialog.findChildren(Button) if b.detail)
    assert (later[1], this[1]) == ("last: End Orc 1’s turn", "last: End Beregar’s turn")
    assert ("2020" in later[0], "2020" in this[0], this[0][-3:]) == (False, True, ":07")
