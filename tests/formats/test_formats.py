"""Everything that was ever saved opens whole, and can be played on, undone and amended."""

import json
import shutil
import sqlite3
from contextlib import closing
from fnmatch import fnmatchcase
from random import Random

import pytest

from tests.formats.changes import NOTED_OTHERWISE, PLAYED_OTHERWISE
from tests.formats.keep import FOLDER
from tests.formats.notes import odds, seen
from tests.service.test_random_play import any_answer
from weregild.cli import main
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.text import plain
from weregild.exchange.sources import read_files
from weregild.service.amendment import AMENDMENT
from weregild.store.rows import REVISION

KEPT = sorted(FOLDER.glob("*/*.weregild"))
EXPORTS = FOLDER / "0001" / "exports"


def name_of(kept):
    return f"{kept.parent.name}-{kept.stem}"


every_campaign = pytest.mark.parametrize("kept", KEPT, ids=name_of)


def read(path):
    return json.loads(path.read_text("utf-8"))


def differences(now, then, where):
    """A later version may show more, but may lose or change nothing."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(now.get(key), value, f"{where}/{key}")
    elif isinstance(then, list) and isinstance(now, list):
        if len(now) == len(then):
            for pair in zip(now, then, strict=True):
                yield from differences(*pair, where)
        else:
            gone, new = [x for x in then if x not in now], [x for x in now if x not in then]
            yield f"{where}: {gone} -> {new}"
    elif now != then:
        yield f"{where}: {then} -> {now}"


def unexplained(found, reasons):
    patterns = [pattern for patterns in reasons.values() for pattern in patterns]
    return [text for text in found if not any(fnmatchcase(text, p) for p in patterns)]


def assert_holds(now, then, where):
    left = unexplained(differences(now, then, where), NOTED_OTHERWISE)
    assert not left, "\n".join(left)


def words(lines):
    return [plain(line.spans) for line in lines]


def test_todays_format_is_kept_for_every_game():
    assert {path.stem for path in KEPT if path.parent.name == REVISION} >= set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_the_first_format_is_kept_with_every_command_that_it_had(game):
    held = set()
    for kept in FOLDER.glob(f"0001/{game}*.weregild"):
        with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as file:
            actions = file.execute("SELECT action FROM entry WHERE action != '' AND NOT undone")
            held |= {json.loads(action)["command"] for (action,) in actions}
    released = read(FOLDER / "0001" / "commands.json")
    assert sum(map(len, released.values())) == 110
    assert held - {""} == {*released["every game"], *released[game]}


@every_campaign
def test_it_opens_whole_plays_on_undoes_and_redoes(kept, tmp_path, open_campaign):
    path = shutil.copy(kept, tmp_path / kept.name)
    then = read(kept.with_suffix(".json"))
    blows = [noted["blow"] for noted in then["odds"]]
    open_campaign(path).close()
    campaign = open_campaign(path)
    campaign.journal.check()
    opened = seen(campaign)
    chances = [{"blow": blow, "outcomes": odds(path, blow)} for blow in blows]
    assert_holds(opened | {"odds": chances}, then, name_of(kept))

    fight, rng = campaign.current_encounter, Random(0)
    campaign.thrower = rng
    if campaign.pending(AMENDMENT):
        while campaign.pending(AMENDMENT).amendment.questions:
            any_answer(rng, campaign, AMENDMENT)
        campaign.accept_amendment()
    for where in (fight, ""):
        while campaign.pending(where):
            any_answer(rng, campaign, where)
    played = seen(campaign)
    assert played["fights"] != opened["fights"]
    with campaign.journal.transaction():  # One wait for the disk, and not hundreds.
        while campaign.undo_label(fight):
            campaign.undo(fight)
        assert not campaign.world.house_rules()
        while campaign.journal.redoable:
            campaign.redo()
    assert seen(campaign) == played


@every_campaign
def test_an_amendment_that_changes_nothing_lists_nothing(kept, tmp_path, open_campaign):
    """Each action is tried as the newest, so that one changed rule hides nothing after it."""
    campaign = open_campaign(shutil.copy(kept, tmp_path / kept.name))
    campaign.thrower = Random(0)
    amendable, listed = [], []
    with campaign.journal.transaction():
        while entry := campaign.journal.undoable:
            try:
                campaign.amend(entry.id)
            except Refusal:  # It was outside a running fight, or is itself an amendment.
                pass
            else:
                amendable.append(entry.id)
                (result,) = campaign.pending(AMENDMENT).amendment.results
                was, now = words(result.was), words(result.now)
                if hitch := result.obstacle or result.needs:
                    listed.append(f"{name_of(kept)}/{result.label}: stops at {hitch}")
                else:
                    where = f"{name_of(kept)}/{result.label}"
                    listed += differences(now, was, where)
                    listed += [f"{where}: reads the same"] * (now == was and not result.same)
            while campaign.journal.undoable and campaign.journal.undoable.id == entry.id:
                campaign.undo()
        left = unexplained(listed, PLAYED_OTHERWISE)
        assert not left, "\n".join(left)

        while campaign.journal.redoable:
            campaign.redo()
        running = campaign.current_encounter
        logged = {line.entry for line in campaign.journal.log(running)}
        campaign.amend(min(logged.intersection(amendable)))
        assert campaign.pending(AMENDMENT).amendment.results


@pytest.mark.parametrize("kind", ["json", "csv"])
@pytest.mark.parametrize("game", GAMES)
def test_exports_import_whole(game, kind, campaign_file, open_campaign):
    path = campaign_file(game)
    with open_campaign(path) as campaign:
        campaign.perform(read_files(campaign.world, [EXPORTS / f"{game}.toml"]).rules)
    assert main(["import", str(path), str(EXPORTS / f"{game}.{kind}")]) == 0
    then = read(EXPORTS / f"{game}.{kind}.note.json")
    assert_holds(seen(open_campaign(path)), then, f"0001-{game}.{kind}")


@pytest.mark.parametrize("game", GAMES)
def test_house_rules_import_from_the_command_line(game, campaign_file, open_campaign):
    path = campaign_file(game)
    assert main(["import", str(path), str(EXPORTS / f"{game}.toml")]) == 0
    then = read(EXPORTS / f"{game}.json.note.json")["house rules"]
    assert_holds(seen(open_campaign(path))["house rules"], then, f"0001-{game}.toml")
