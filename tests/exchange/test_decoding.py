import pytest

from weregild.core.errors import Refusal
from weregild.core.state.game import load_game
from weregild.core.state.world import World
from weregild.exchange.reading import text_of
from weregild.exchange.sources import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Náli", "name,notes\r\nÉothain,“owes 3 €” – Míriel’s"])
def test_text_is_read_without_its_byte_order_mark(text, encoding):
    assert text_of((text + "\n").encode(encoding)) == text + "\n"


@pytest.mark.parametrize("text", ["", "\uf0a8\uf0a8\uf0a8 Maul \uf0b7 3", "Ã©", "Боромир"])
def test_valid_utf_8_is_read_as_that_however_odd(text):
    assert text_of(text.encode()) == text


def test_what_is_not_text_is_refused():
    with pytest.raises(Refusal, match="not text"):
        text_of(bytes(range(256)))


@pytest.mark.parametrize(
    "text",
    [
        'format = 2  # mine\ngame = "brp"\n[constants]\nfurther_defence = -30',
        'format = 2\rgame = "brp"\r[constants]\rfurther_defence = -30',
        'format\xa0=\xa02\ngame = "brp"\n[constants]\n\xa0\xa0further_defence\xa0= -30',
    ],
)
def test_pasted_house_rules_are_known_however_they_were_copied(text):
    rules = read_text(World(load_game("brp")), text).rules
    assert rules.changes == {"constants": {"further_defence": -30}}


def test_an_accent_that_was_saved_apart_joins_its_letter():
    (reading,) = read_text(World(load_game("brp")), "name,STR\nNa\u0301li,9").readings
    assert reading.sheet.name == "N\xe1li"
