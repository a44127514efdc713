"""Wealth is Treasure: what is owned sets the Standard of Living, and what is carried is Load."""

import pytest

from tests.games.tor.camp import Camp
from tests.games.tor.cast import alone, foe, hero
from weregild.core.commands.sheets import SetField
from weregild.core.text import plain
from weregild.games.tor.rules.commands.sheets import TakeTreasureHome
from weregild.service.history import history_of
from weregild.store.migrations.convert import CONVERTERS


@pytest.mark.parametrize(
    ("home", "carried", "told"),
    [
        (-1, 0, "−1, Poor"),
        (29, 0, "29, Frugal"),
        (27, 3, "30 (3 carried), Common"),
        (90, 0, "90, Prosperous"),
        (179, 1, "180 (1 carried), Rich"),
        (300, 0, "300, Very Rich"),
    ],
)
def test_all_of_it_sets_the_living_and_only_the_carried_weighs(home, carried, told):
    hild = alone(hero(treasure=carried) | {"money": home})
    assert (hild.wealth, hild.burden.value) == (("Treasure", told), 8 + carried)


def test_gains_are_carried_and_payments_come_first_from_what_is():
    hild = alone(hero() | {"money": 30})
    for count, after in ((5, (5, 30)), (-8, (0, 27)), (1000, (999, 28))):
        hild.add_coins(count)
        assert (hild.hero.treasure, hild.sheet.money) == after
    troll = alone(foe("Troll"))
    troll.add_coins(4)
    assert (troll.wealth, troll.sheet.coin) == (("Treasure", "4"), "Treasure")


def test_taking_it_home_lightens_the_load_and_keeps_the_living():
    camp = Camp(hero(treasure=5) | {"money": 25})
    camp.play(TakeTreasureHome(who="Hild"))
    assert (camp["Hild"].wealth[1], camp["Hild"].burden.value) == ("30, Common", 8)


def test_the_history_calls_it_treasure():
    camp = Camp()
    camp.play(SetField(who="Hild", path=("money",), value=35))
    last = camp.campaign.journal.log(history_of("Hild"))[-1].line
    assert plain(last.spans) == "Treasure at home 0 → 35. (Change Hild’s Treasure at home)"


@pytest.mark.parametrize(
    ("coin", "notes"), [("silver pennies", ""), ("marks", "Treasure was counted in marks.")]
)
def test_stored_money_is_left_at_home(coin, notes):
    stored = {"name": "Odo", "money": 35, "coin": coin, "notes": "", "hero": {"treasure": 2}}
    converted = CONVERTERS["tor"].sheet(stored)
    odo = alone(converted)
    assert (converted["coin"], odo.sheet.notes) == ("Treasure", notes)
    assert (odo.sheet.money, odo.burden.value, odo.coins) == (35, 2, 37)
