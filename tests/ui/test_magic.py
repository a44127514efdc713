"""A caster and a draught, with real keys."""

from random import Random

from tests.games.brp.cast import BEREGAR, ORC, like
from weregild.ui.sheets.pools import PoolsCard

KNOWN = [
    {"name": "Snare", "trait": "snare"},
    {"name": "Healing draught", "trait": "healing-draught", "count": 2},
]


def test_casting_again_takes_six_presses_and_a_draught_four(table):
    caster = like(BEREGAR, POW=14, traits=KNOWN, skills={"Snare": 60})
    gm = table("brp", caster, like(ORC, automatic=True, DEX=8))
    gm.dice.otherwise = Random(1)

    def new_round():
        while "for initiative" not in gm.asked:
            gm.press("N")
        gm.press("0")
        gm.presses = 0

    new_round()
    gm.press("L 1 1 Enter 8 0")
    new_round()
    gm.press("L L 3 0 2 0")
    assert (gm.presses, gm.chips("Orc")) == (6, ["Snared next round"])

    gm.press("D B 7 Enter")
    new_round()
    gm.press("L 2 Enter 3")
    assert (gm.presses, gm["Beregar"].state.lost) == (4, 7 - 2 - 3)

    gm.select("Beregar")
    gm.press("O")
    fields = gm.window.findChild(PoolsCard).fields
    assert [field.text() for field in fields.values()] == [str(14 - 1 - 2), "1"]
    gm.fill(fields["healing-draught"], "+2")
    assert gm["Beregar"].sheet.traits[1].count == 3

    gm.button("Spells")
    gm.button("Add a spell…")
    gm.type("Fire")
    gm.press("Enter 4 5 Enter")
    assert gm["Beregar"].sheet.skills["Fire"].chance == 45
