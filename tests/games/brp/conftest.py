import pytest

from tests.games.brp.cast import BEREGAR, ORC, Camp, Skirmish


@pytest.fixture
def muster(campaign_file, open_campaign):
    return lambda *entries: Skirmish(open_campaign(campaign_file()), *entries)


@pytest.fixture
def fight(muster):
    """Beregar on 12 is to act, and then the orc on 5."""
    return muster(BEREGAR, ORC).start(9, 5)


@pytest.fixture
def encamp(campaign_file, open_campaign):
    return lambda *entries: Camp(open_campaign(campaign_file()), *entries)


@pytest.fixture
def camp(encamp):
    return encamp(BEREGAR)
