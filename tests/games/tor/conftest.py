import pytest

from tests.games.tor.cast import duel


@pytest.fixture
def fight():
    """Hild, in Open stance and engaged with the orc, is to act."""
    return duel()
