import gc
import os
import shutil

import pytest
from hypothesis import settings

from tests.support import ScriptedDice
from weregild.service.campaign import Campaign
from weregild.service.sample import create_sample
from weregild.store import driver

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
gc.set_threshold(50_000)  # As the program does, since frequent collections only cost time.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="how often to kill a playing process")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keeps settings, logs and new campaigns out of the real user's folders."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("CONFIG_HOME", "STATE_HOME", "DATA_HOME", "DOCUMENTS_DIR"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / "home" / name.lower()))


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(request, monkeypatch):
    """No test cuts the power, and the waits would add minutes. Benchmarks keep them."""
    if not request.config.getoption("benchmark_enable"):
        monkeypatch.setattr(driver, "DURABLE", "PRAGMA synchronous = OFF")
        monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    """Makes each kind of campaign file once; tests take copies."""
    folder = tmp_path_factory.mktemp("originals")

    def original(game, sample):
        path = folder / f"{game}-{sample}.weregild"
        if not path.exists():
            (create_sample if sample else Campaign.create)(path, game).close()
        return path

    return original


@pytest.fixture
def campaign_file(originals, tmp_path):
    def copy(game="brp", *, sample=False):
        return shutil.copy(originals(game, sample), tmp_path / f"{game}.weregild")

    return copy


@pytest.fixture
def sample(campaign_file):
    return campaign_file(sample=True)


@pytest.fixture
def open_campaign():
    opened = []

    def open_it(path):
        opened.append(Campaign.open(path, thrower=ScriptedDice()))
        return opened[-1]

    yield open_it
    for campaign in opened:
        campaign.close()
