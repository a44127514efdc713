from dataclasses import replace

import pytest

from weregild.core.memo import altered, remembered
from weregild.core.state.records import Encounter, Turn


@pytest.mark.parametrize(
    ("work_out", "count"),
    [
        (lambda a: [a], 1),
        (lambda a, b: [a, b], 2),
        (lambda a, b, c: [a, b, c], 3),
        (lambda a, b, c, d: [a, b, c, d], 4),
        (lambda a, b=None: [a], 1),
        (lambda *all_: list(all_), 2),
    ],
)
def test_each_argument_is_known_by_identity(work_out, count):
    recall, arguments = remembered(work_out), [[n] for n in range(count)]
    first = recall(*arguments)
    assert first == arguments
    assert recall(*arguments) is first
    for n in range(count):
        assert recall(*arguments[:n], [n], *arguments[n + 1 :]) is not first


def test_altering_is_replacing_whether_or_not_a_field_is_keyword_only():
    turn, fight = Turn("orc", "act", score=9), Encounter("Ford", tactics="Hold", loot="A ring")
    assert altered(turn, done=True) == replace(turn, done=True)
    assert altered(fight, round=2) == replace(fight, round=2)
    with pytest.raises(TypeError, match="dnoe"):
        altered(turn, dnoe=True)
