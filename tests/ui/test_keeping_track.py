"""The ways in which a tracker most often loses track, each tried through the window.

Those that concern files are in test_campaigns.py and test_faults.py.
"""

from random import Random

import pytest
from PySide6.QtCore import Qt

from tests.games.brp.cast import BEREGAR
from tests.service.test_random_play import state
from tests.ui.paper import printed


def order(gm):
    return [row.look.name for row in gm.page.field.list.rows]


def remove(gm, name):
    gm.select(name)
    gm.press("Del")


def reopened(gm, launch):
    path = gm.session.campaign.path
    gm.window.close()
    return launch(path)


def test_everything_about_a_fight_survives_closing(gm, launch):
    gm.select("Orc 2")
    gm.press("V T I")
    gm.type("Creeps round")
    gm.press("Enter D 3 4 Enter A 1")
    before = state(gm.session.campaign), gm.asked, order(gm), gm.log
    gm = reopened(gm, launch)
    assert (state(gm.session.campaign), gm.asked, order(gm), gm.log) == before
    assert gm.chips("Orc 2") == ["Hidden", "Creeps round"]


def test_a_paused_fight_is_recalled_until_it_goes_on(gm, launch):
    gm.press("D B 1 1 Enter 1 0 Enter A 1")
    gm = reopened(gm, launch)
    assert gm.page.recap.text() == (
        "Round 1, act: Beregar’s turn. Beregar owes a roll for attack. "
        "Beregar: Collapses in 6 rounds, Major wound, Untreated."
    )
    gm.press("Down")
    assert gm.page.recap.isVisible()
    gm.press("5 0")
    assert not gm.page.recap.isVisible()


def test_wounds_go_on_to_the_next_fight(gm):
    gm.press("D B 6 Enter")
    gm.command("end the fight")
    gm.button("See how it ended")
    gm.button("New encounter")
    gm.press("Enter")
    assert (gm.scene.encounter.stage, gm["Beregar"].hit_points) == ("prepared", 11)


@pytest.mark.parametrize("passed", [0, 5, 11])
def test_removing_whoever_is_acting_goes_on_to_the_next(gm, passed):
    following = [*order(gm), None][passed + 1]
    gm.press("N " * passed + "Del")
    assert (gm.acting, gm.scene.round) == (following, 1 if following else 2)


def test_removing_the_only_combatant_leaves_a_board_to_go_on_with(table):
    gm = table("brp", BEREGAR)
    gm.press("N N 5 Del")
    gm.dice.otherwise = Random(1)
    gm.command("orc")
    gm.press("N")
    assert gm.acting == "Orc"


def test_removing_one_who_has_acted_moves_no_turn(gm):
    gm.press("N N N")
    remove(gm, "Orc 1")
    assert gm.acting == "Orc 3"


def test_a_tie_says_how_it_was_broken_and_can_be_reordered(gm):
    gm.press("N " * 12)
    gm.dice.load(*range(10, 2, -1))
    gm.press("N 7 2 2 2")
    assert order(gm)[:2] == ["Beregar", "Orc 1"]
    assert gm.detail.endswith("= 10; tied, so DEX 15 counts")
    gm.press("Alt+Down")
    assert order(gm)[:2] == ["Orc 1", "Beregar"]


def test_a_squad_shares_one_plain_die_but_not_its_wounds(gm):
    gm.select("Orc 1")
    gm.press("Q D 2 5 Enter " + "N " * 12)
    gm.dice.load(7)
    gm.press("N 1 2 2 2")
    orcs = [row for row in gm.page.field.list.rows if row.look.name.startswith("Orc")]
    assert {row.turn.score for row in orcs} == {7}
    assert [gm[f"Orc {n}"].hit_points for n in (1, 2, 3)] == [12, 9, 12]


def test_a_label_is_never_given_twice_or_changed(gm):
    gm.dice.otherwise = Random(1)
    remove(gm, "Orc 2")
    remove(gm, "Orc 8")
    gm.command("orc")
    orcs = sorted(name for name in order(gm) if name.startswith("Orc"))
    assert orcs == [f"Orc {n}" for n in (1, 3, 4, 5, 6, 7, 9)]


@pytest.mark.parametrize(("keys", "passes"), [("Alt+Down", 3), ("Shift+K", 2)])
def test_a_condition_ends_on_its_turn_though_that_moves_or_its_owner_dies(gm, keys, passes):
    gm.press("C")
    gm.type("Dazzled\t0\t\t\t")
    gm.press("Down " * 6)
    assert gm.dialog.fields["ends_on_turn_of"].currentText() == "as Orc 2’s turn begins"
    gm.press("Enter")
    gm.select("Orc 2")
    gm.press(keys + " N" * (passes - 1))
    assert gm.chips("Beregar") == ["Dazzled"]
    gm.press("N")
    assert gm.chips("Beregar") == []


def test_parries_are_counted_and_the_count_can_be_corrected(gm):
    gm.press("P")
    gm.type("2")
    gm.press("Enter N")
    gm.dice.load(30)
    gm.press("A B")
    assert gm.offers()["Parry with longsword"] == "20%"
    gm.press("P 1 5")
    assert gm["Beregar"].fight.parries == 3
    gm.press("N " * 10)
    assert gm["Beregar"].fight.parries == 0


def test_an_undone_entry_stays_in_the_log_struck_through(gm):
    gm.press("D 1 5 Enter Ctrl+Z")
    assert [str(row) for row in gm.page.side.log.rows if row.undone] == [
        "Orc 1 takes 3 (5 − 2 hard leather): a minor wound."
    ]


def test_a_blow_the_damage_key_and_the_dialog_give_the_same_wound(gm):
    gm.dice.load(90, 10, 10, 10)
    gm.press("A 1 3 0 9 D 2 9 Enter")
    gm.select("Orc 3")
    gm.press("W 9 Enter Esc")
    orcs = [gm[f"Orc {n}"] for n in (1, 2, 3)]
    assert {(orc.hit_points, orc.state.wounds[0].severity) for orc in orcs} == {(5, "major")}
    assert orcs[0].state.effects == orcs[1].state.effects == orcs[2].state.effects


def test_a_wound_keeps_its_cause_and_quick_healing_works_on_it(gm):
    gm.press("N")
    gm.dice.load(30, 5)
    gm.press("A B T H B 3 Enter")
    assert gm["Beregar"].hit_points == 15 - (5 + 1 - 2) + 3
    assert gm["Beregar"].state.wounds[0].cause == "Orc 1’s scimitar"
    assert "Orc 1’s scimitar" in printed(gm)


def test_the_end_of_a_fight_lists_what_carries_over_and_a_tick_changes_it(gm):
    gm.press("C")
    gm.type("Held by Orc 1")
    gm.press("Enter D B 6 Enter")
    gm.dice.otherwise = Random(1)
    gm.command("1 horse ally")
    gm.command("end the fight")
    listed = gm.page.leftovers.list
    lines = [listed.item(number).text() for number in range(listed.count())]
    assert lines == [
        "Beregar: Held by Orc 1",
        "Beregar: 11 of 15; minor wound (4 points)",
        "Horse stays with the party",
    ]
    assert "Held by Orc 1" not in gm.chips("Beregar")
    gm.press("Tab Space")
    assert "Held by Orc 1" in gm.chips("Beregar")
    gm.press("Ctrl+Z")
    assert listed.item(0).checkState() == Qt.Unchecked
    gm.press("Ctrl+2")
    assert ("Horse", True) in [(row.name, row.ticked) for row in gm.page.table.rows]
