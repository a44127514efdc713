import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import duel


@pytest.fixture
def fight():
    """Hild, in Open stance and engaged with the orc, is to act."""
    return duel()


@pytest.fixture
def camp():
    """Hild and Ivar, unhurt and in no fight."""
    return Camp()
