import pytest

from tests.games.brp.cast import BEREGAR, ORC, Skirmish, like


@pytest.fixture
def fight(campaign_file, open_campaign):
    """Beregar is to act, against two automatic orcs."""
    orcs = (like(ORC, name=name, automatic=True) for name in ("Orc 1", "Orc 2"))
    fight = Skirmish(open_campaign(campaign_file()), BEREGAR, *orcs)
    fight.dice.load(5, 3)
    return fight.start(9)
