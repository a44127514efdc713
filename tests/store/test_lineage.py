"""Versions and copies of one campaign, and whose backups are whose."""

import hashlib
import multiprocessing
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.formats.keep import FOLDER
from weregild.core.commands.encounters import NewEncounter
from weregild.service import recovery
from weregild.service.campaign import Campaign
from weregild.store import backups, database, disk
from weregild.store.lineage import identity_of


def sit(path, name="", **how):
    """A sitting, as the window has it. With no name, the GM only looks about."""
    with recovery.open_for_play(path, **how) as campaign:
        recovery.back_up(campaign, "opening")
        campaign.set_bookmark("page", campaign.bookmark("page") + "+")
        if name:
            campaign.perform(NewEncounter(name=name))
        recovery.back_up(campaign, "closing")


def play_elsewhere(path, name):
    with Campaign.open(path) as campaign:
        campaign.perform(NewEncounter(name=name))


def held(path):
    return " ".join(backup.holds for backup in recovery.backups_of(path))


@pytest.fixture
def path(campaign_file):
    return campaign_file()


def test_play_that_the_file_lacks_is_noticed_and_never_thinned(path):
    older = path.read_bytes()
    sit(path, "Newer")
    (newer, _) = recovery.backups_of(path)
    path.write_bytes(older)
    with pytest.raises(recovery.Behind, match="is an older copy") as behind:
        sit(path)
    assert behind.value.later == newer
    play_elsewhere(path, "Theirs")
    with pytest.raises(recovery.Behind, match="played on from an older copy"):
        sit(path)
    sit(path, as_it_is=True)
    for number in range(6):
        sit(path, f"Night {number}")
    assert newer in recovery.backups_of(path)
    assert (
        len(recovery.backups_of(path)) <= 7
    )  # Five, that one, and another if midnight has passed.


def test_two_laptops_take_turns_without_a_question(path):
    sit(path, "Ours")
    theirs = Path(shutil.copy(path, path.with_name("theirs")))
    sit(path)  # Before the other laptop's play has arrived.
    with Campaign.open(theirs) as campaign:
        campaign.undo()
        campaign.perform(NewEncounter(name="Theirs"))
    theirs.replace(path)
    sit(path)


def test_a_second_group_shares_the_past_and_leaves_the_firsts_backups_alone(path):
    sit(path, "Shared")
    recovery.save_copy(path, second := path.with_name("second.weregild"))
    sit(path, "Tuesday")
    first = recovery.backups_of(path)
    for number in range(6):
        sit(second, f"Friday {number}")
    assert backups.made_at(path) == first
    sit(path)
    assert ("Friday" in held(path), "Tuesday" in held(second)) == (False, False)
    assert first[-1] in recovery.backups_of(second)
    second.write_bytes(b"")
    assert recovery.newest_good_backup(second) == backups.made_at(second)[0]


@pytest.mark.parametrize("original", ["deleted", "renamed", "unplugged"])
def test_an_old_copy_is_questioned_only_if_the_later_play_is_in_no_file(path, tmp_path, original):
    (stick := tmp_path / "stick").mkdir()
    later, out = Path(shutil.copy(path, stick / path.name)), tmp_path / "out"
    sit(later, "Later")
    if original == "deleted":
        later.unlink()
        with pytest.raises(recovery.Behind):
            sit(path)
    else:
        shutil.move(*(later, later.with_stem("new")) if original == "renamed" else (stick, out))
        sit(path)


def test_a_new_campaign_under_an_old_name_is_another_campaign(path):
    sit(path, "Old")
    path.unlink()
    Campaign.create(path, "brp").close()
    sit(path)


WRECKS = {
    "cut short": lambda whole: whole[:5000],
    "header lost": lambda whole: bytes(4096) + whole[4096:],
}


@pytest.mark.parametrize("wreck", WRECKS.values(), ids=WRECKS)
def test_a_renamed_and_damaged_campaign_finds_its_backups(path, wreck):
    sit(path, "Last")
    last = recovery.backups_of(path)[0]
    path = path.rename(path.with_name("renamed.weregild"))
    path.write_bytes(wreck(path.read_bytes()))
    assert recovery.newest_good_backup(path) == last


@pytest.fixture
def released(tmp_path):
    """A campaign and its backup, as the first release left them."""
    path = Path(shutil.copy(FOLDER / "0001" / "brp.weregild", tmp_path / "old.weregild"))
    folder = backups.root() / f"old {hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    folder.mkdir(parents=True)
    return path, Path(shutil.copy(path, folder / "20200101-200000-000000 closing.weregild"))


@pytest.mark.parametrize("renamed_first", [False, True])
def test_the_first_formats_backups_are_found_under_any_name(released, renamed_first):
    path, backup = released
    identity = identity_of(path)
    if renamed_first:
        path = path.rename(path.with_name("first.weregild"))
    sit(path, "Upgraded")
    path = path.rename(path.with_name("later.weregild"))
    assert (identity_of(path), recovery.backups_of(path)[-1].path) == (identity, backup)


@pytest.mark.parametrize("older", [True, False])
def test_a_first_format_file_is_judged_by_its_history(released, older):
    path, _ = released
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA user_version = 7")
        file.execute("DELETE FROM entry WHERE ? AND id > (SELECT max(id) - 3 FROM entry)", (older,))
    for _ in range(2 * older):  # The upgrade on the first try does not settle it.
        with pytest.raises(recovery.Behind):
            sit(path)
    sit(path, as_it_is=older)


def test_sqlite_takes_the_address_of_a_file_on_a_share(path):
    assert disk.uri(PureWindowsPath(r"\\nas\games\a #1.weregild"), "rw") == (
        "file:////nas/games/a%20%231.weregild?mode=rw"
    )
    assert disk.uri(PureWindowsPath(r"C:\Náli.weregild"), "ro") == (
        "file:///C:/N%C3%A1li.weregild?mode=ro"
    )
    # Here two slashes mean the same as one, so the real SQLite can be asked.
    with closing(sqlite3.connect(disk.uri(PureWindowsPath(f"/{path}"), "ro"), uri=True)) as file:
        assert file.execute("SELECT value FROM setting WHERE name = 'game'").fetchone() == ("brp",)


def test_only_a_failed_check_calls_a_file_damaged(path):
    with pytest.raises(database.StoreError, match="cannot be used") as fault:  # noqa: SIM117
        with database.translating(path):
            sqlite3.connect("file://nas/games/a.weregild", uri=True)
    assert not isinstance(fault.value, database.Unreadable)


def test_saves_and_copies_reach_the_disk_itself(path, tmp_path, monkeypatch):
    with closing(database.connect(path, writing=True)) as saving, disk.opened(path, "rw") as other:
        for connection in (database.driver_of(saving), other):
            assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    synced, copy = [], tmp_path / "copy.weregild"
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((disk.path_of(fd), copy.exists())))
    recovery.save_copy(path, copy)
    assert synced == [(tmp_path, True)]


def test_a_save_waits_for_its_journal_to_be_gone(path, monkeypatch):
    monkeypatch.undo()  # Other tests do not wait.
    with closing(database.connect(path, writing=True)) as saving:
        assert database.driver_of(saving).execute("PRAGMA synchronous").fetchone() == (3,)


def test_the_spare_holds_just_what_the_file_does(path, tmp_path):
    def dump(path):
        with disk.opened(path, "ro") as file:
            return [line for line in file.iterdump() if "'holds'" not in line]

    with recovery.open_for_play(path) as campaign:
        campaign.perform(NewEncounter(name="It's ?1; --"))
        campaign.set_bookmark("odd", "a\0b")
        campaign.undo()
        campaign.perform(NewEncounter(name="Again"))
        whole = dump(path)
        path.write_bytes(b"")
        recovery.copy_to(campaign, tmp_path / "copy")
    assert dump(tmp_path / "copy") == whole
    with Campaign.open(tmp_path / "copy") as copy:
        assert copy.bookmark("odd") == "a\0b"


def crash_after(path, name):
    def play():
        campaign = recovery.open_for_play(path)
        recovery.back_up(campaign, "opening")
        campaign.perform(NewEncounter(name=name))
        os.kill(os.getpid(), 9)

    child = multiprocessing.get_context("fork").Process(target=play)
    child.start()
    child.join()
    assert child.exitcode == -9


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*use of fork")
@pytest.mark.parametrize("then", ["an older copy", "the same file", "a wrecked spare"])
def test_a_crash_leaves_its_play_among_the_backups(path, then):
    older = path.read_bytes()
    crash_after(path, "Loot")
    if then == "an older copy":
        path.write_bytes(older)
        with pytest.raises(recovery.Behind) as behind:
            sit(path)
        with Campaign.open(behind.value.later.path, writing=False) as later:
            assert "Loot" in [each.name for each in later.world.episodes().values()]
            assert behind.value.later.holds == recovery.holdings(later)
    else:
        if then == "a wrecked spare":
            next(backups.root().glob("*/*.spare")).write_bytes(older[:5000])
        sit(path)
    assert list(backups.root().glob("*/*.spare*")) == []


def test_the_spare_of_an_open_campaign_is_left_alone(path, campaign_file):
    with recovery.open_for_play(path) as campaign:
        campaign.perform(NewEncounter(name="Open"))
        sit(campaign_file("tor"))
        assert (recovery.backups_of(path), len(list(backups.root().glob("*/*.spare")))) == ([], 1)
