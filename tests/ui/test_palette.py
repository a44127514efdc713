import pytest

from weregild.core.text import folded_name
from weregild.ui.board.palette import Reinforcement

NAMES = set(map(folded_name, ("Sworn ally", "Death squad", "2 headed troll", "Orc", "Wolf")))


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Sworn ally", (None, "Sworn ally", "foes", False, False)),
        ("3 sworn allies ally", (3, "sworn allies", "party", False, False)),
        ("death squad hidden", (None, "death squad", "foes", True, False)),
        ("4 Death squad squad", (4, "Death squad", "foes", False, True)),
        ("2 headed troll", (None, "2 headed troll", "foes", False, False)),
        ("3 2 headed trolls", (3, "2 headed trolls", "foes", False, False)),
        ("2 wolves hidden allies", (2, "wolves", "party", True, False)),
        ("5 bandit squad", (5, "bandit", "foes", False, True)),
    ],
)
def test_a_whole_name_wins_over_a_keyword_or_a_count(typed, order):
    assert Reinforcement.read(typed, NAMES) == order
