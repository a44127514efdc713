"""Holds, mounts, arrows and flight, with real keys."""

from random import Random

from weregild.core.text import plain
from weregild.games.brp.ui.field import BrpField


def fighting(gm, name):
    rows = gm.window.findChild(BrpField).list.rows
    return next(plain(row.facing) for row in rows if row.look.name == name)


def test_a_grapple_a_flight_a_horse_and_a_quiver(gm):
    gm.dice.load(90, 90)  # The orc fails to dodge or parry, and then to escape.
    gm.press("Shift+W 1 2 5 1 4")
    assert gm.chips("Beregar") == ["Holds Orc 1"]
    assert (fighting(gm, "Beregar"), fighting(gm, "Orc 1")) == ("→ Orc 1", "← Beregar")
    gm.press("Shift+W")
    assert (gm.chips("Orc 1")[0], gm.acting) == ("Held by Beregar: right arm", "Orc 2")

    gm.select("Orc 1")
    gm.press("F")
    assert gm.asked == "Who strikes a parting blow at Orc 1?"
    gm.press("… Enter")
    assert (gm.chips("Orc 1")[0], gm.chips("Beregar"), fighting(gm, "Beregar")) == ("Fled", [], "")

    gm.select("Beregar")
    gm.dice.otherwise = Random(1)
    gm.press("O")
    gm.button("Mount…")
    gm.press("Enter")
    gm.button("Ammunition…")
    gm.press("2 Enter")
    assert gm.chips("Beregar") == ["Arrows 2", "On Beregar’s horse"]
