import gc
import shutil

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QFileDialog

from tests.games.brp.cast import BEREGAR, ORC, Skirmish, like
from tests.support import Fight, ScriptedDice
from tests.ui.driver import Gm
from weregild.service.campaign import Campaign
from weregild.ui.shell.window import Window


@pytest.fixture(scope="session", autouse=True)
def _short_collections():
    """Keeps the collection after each test from walking all that pytest has loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _cancelled_file_dialogs(monkeypatch):
    """A test that strays into one fails, and does not wait for ever."""
    for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")


@pytest.fixture
def launch(qtbot):
    windows = []

    def launch(path=None):
        window = Window()
        windows.append(window)
        window.resize(1366, 768)
        window.start(path)
        if window.session:
            window.session.campaign.thrower = ScriptedDice()
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Gm(window)

    yield launch
    for window in windows:
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    gc.collect()
    gc.freeze()  # So that the next need not look through all that is left.


@pytest.fixture
def table(launch, campaign_file, open_campaign):
    """Opens the window on a prepared encounter of these characters."""

    def table(game, *entries):
        campaign = open_campaign(campaign_file(game))
        Fight(campaign, *entries)
        campaign.close()
        return launch(campaign.path)

    return table


@pytest.fixture(scope="session")
def first_twelve(originals, tmp_path_factory):
    heroes = [like(BEREGAR, fate_points=1)]
    heroes += [
        like(BEREGAR, name=name, DEX=dex)
        for name, dex in (("Ithilwen", 10), ("Poppy", 9), ("Dori", 8))
    ]
    orcs = [like(ORC, name=f"Orc {n}", automatic=True) for n in range(1, 9)]
    path = shutil.copy(originals("brp", False), tmp_path_factory.mktemp("twelve") / "brp.weregild")
    with Campaign.open(path, thrower=ScriptedDice()) as campaign, campaign.journal.transaction():
        fight = Skirmish(campaign, *heroes, *orcs)
        fight.dice.load(*range(10, 2, -1))
        fight.start(10, 2, 2, 2)
    return path


@pytest.fixture
def twelve(first_twelve, tmp_path):
    """Four typed heroes and eight automatic orcs. Beregar is to act, then Orc 1."""
    return shutil.copy(first_twelve, tmp_path / first_twelve.name)


@pytest.fixture
def gm(launch, twelve):
    return launch(twelve)
