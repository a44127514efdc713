"""A famous weapon, from the sheet to the fight."""

from tests.ui.test_one_ring import HILD, ORCS
from weregild.core.text import plain
from weregild.games.tor.paper.card_text import facts


def test_a_sword_is_made_famous_and_its_qualities_wake_in_turn(table):
    gm = table("tor", HILD, ORCS[0])
    gm.select("Hild")
    gm.press("O")
    gm.button("War gear")
    gear = gm.page.editor.hero.war_gear
    for name in ("superior fell", "cleaving"):
        gm.button("Add a Reward…")
        gm.type(name)
        gm.press("Enter")
    gear.make.setFocus()
    gm.press("Down Down")
    gm.fill(gear.banes, "Orcs")
    assert plain(facts(gm["Hild"])[3]) == (
        "Sword 2d (4/20) Superior Fell (Elven, Bane of Orcs; Cleaving asleep)"
    )
    gm.button("Wake the next")
    assert [plain(row[0].shown) for row in gear.rewards.grid.source.rows] == [
        "Superior Fell",
        "Cleaving",
    ]
    gm.press("Ctrl+Z")
    assert plain(gear.rewards.grid.source.rows[1][0].shown) == "Cleaving (asleep)"
