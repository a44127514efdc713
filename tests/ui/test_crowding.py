"""Much at once in a window of 1366×768: nothing that matters is hidden or overlaps."""

from fractions import Fraction
from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from tests.games.tor.cast import foe, hero
from weregild.core.commands.board import AddCondition
from weregild.core.commands.encounters import WriteEncounter
from weregild.core.commands.loot import AddLoot
from weregild.core.text import plain
from weregild.games.tor.rules.commands.care import Hurt
from weregild.ui.prompt.odds import toned

NAMES = ("Hild", "Frár", "Lindir", "Marigold", "Osric")
VIRTUES = ("Foresight of their Kindred", "Royalty Revealed", "Cram", "Dragon-slayer", "Fierce Shot")


@pytest.fixture
def gm(table):
    heroes = [hero(name, virtues=VIRTUES, skills={"Awe": 6}) for name in NAMES]
    gm = table("tor", *heroes, *(foe(f"Orc {n}") for n in range(1, 7)))
    gm.window.resize(1366, 738)  # A title bar takes the rest.
    gm.dice.otherwise = Random(1)
    gm.press("N N N N")
    return gm


def settle():
    """A change of size goes up one layout at each turn of the event loop."""
    for _ in range(4):
        QApplication.processEvents()


def in_view(gm, widget):
    return gm.window.rect().contains(QRect(widget.mapTo(gm.window, QPoint()), widget.size()))


def wound(gm, who):
    gm.session.submit(Hurt(who=who, wound=True))
    if gm.session.pending:
        gm.press("… Enter" if "second" in gm.asked else "… 5")
    assert not gm.session.pending, gm.asked


def burden(gm, who):
    for name in ("Choking on smoke", "Soaked to the skin"):
        gm.session.submit(AddCondition(who=who, name=name, rounds=2))


def test_a_wound_comes_first_and_each_condition_has_a_row(gm):
    rows = gm.page.field.list
    plain_height = rows.row_height(rows.rows[0])
    gm.session.submit(AddCondition(who="Hild", name="Held fast", helpless=True))
    burden(gm, "Hild")
    wound(gm, "Hild")
    settle()
    assert gm.chips("Hild")[0] == "Wounded"
    assert rows.row_height(rows.rows[0]) > 1.75 * plain_height


def test_a_cards_traits_give_way_to_what_is_coming_due(gm):
    for who in NAMES[:2]:
        burden(gm, who)
    gm.session.submit(WriteEncounter(field="tactics", text="The king\nwaits\nunder\nwater"))
    gm.select("Hild")
    settle()
    side = gm.page.side
    assert side.minimumSizeHint().height() <= side.height()
    assert all(name in " ".join(map(plain, side.card.traits.lines)) for name in VIRTUES)


def test_party_keeps_its_prompt_in_view_after_a_costly_fight(gm):
    for name in ("Horn bow", "Gutting knife", "A bone whistle", "Notched sword", "Old map", "Rope"):
        gm.session.submit(AddLoot(kind="plain", name=name))
    for who in NAMES[:3]:
        burden(gm, who)
        wound(gm, who)
    wound(gm, "Hild")
    gm.command("end the fight")
    assert gm.page.leftovers.isVisible()
    assert gm.page.loot.isVisible()
    assert in_view(gm, gm.page.prompt)
    gm.press("Shift+H Enter")
    assert gm.page.prompt.toggles.shown
    assert in_view(gm, gm.page.prompt)


def test_long_workings_go_under_a_large_pool(gm):
    gm.select("Hild")
    gm.press("R")
    gm.type("awe")
    gm.press("Enter , + + . ; 8 3 6 6 5 4 4 2")
    prompt = gm.page.prompt
    assert prompt.title.height() < 2.5 * prompt.title.fontMetrics().height()
    assert prompt.detail.height() < 2.5 * prompt.detail.fontMetrics().height()


def test_works_is_not_one_outcome_among_several():
    odds = {"no effect": Fraction(1, 4), "Daunted": Fraction(1, 2), "works": Fraction(1, 4)}
    assert [chance.outcome for chance in toned(odds, {})] == [
        "no effect",
        "Daunted",
        "lesser effect",
    ]
    del odds["Daunted"]
    assert [chance.outcome for chance in toned(odds, {})] == ["no effect", "works"]
