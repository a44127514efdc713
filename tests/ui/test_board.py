from random import Random

import pytest
from PySide6.QtWidgets import QLabel

from tests.games.brp.cast import ORC, like
from tests.support import put_sheet
from weregild.core.registry import GAMES
from weregild.ui.game_parts import board_parts


def chips(gm, name):
    return next(
        [chip.text for chip in row.look.chips]
        for row in gm.page.field.list.rows
        if row.look.name == name
    )


@pytest.mark.parametrize(
    ("keys", "chip"),
    [
        ("V", "Hidden"),
        ("F", "Fled"),
        ("Shift+F", "Surrendered"),
        ("B", "On the bench"),
        ("Shift+K", "Dead"),
        ("Q", "Orc 2’s squad"),
    ],
)
def test_a_key_gives_a_standing_and_takes_it_away(gm, keys, chip):
    gm.select("Orc 2")
    gm.press(keys)
    assert chips(gm, "Orc 2") == [chip]
    gm.press(keys)
    assert (chips(gm, "Orc 2"), gm.acting) == ([], "Beregar")


def test_sides_dice_delay_and_removal_have_keys(gm):
    gm.press("Y Shift+S T")
    assert (gm.acting, gm["Orc 1"].fight.side, gm["Orc 1"].sheet.automatic) == (
        "Orc 1",
        "party",
        False,
    )
    gm.press("Del")
    assert (gm.acting, len(gm.page.field.list.rows)) == ("Beregar", 11)


def test_engaging_and_changing_weapon_set_up_the_next_attack(gm):
    gm.press("E 5 X Enter A Enter")
    assert gm.asked == "Beregar needs 45 or less to hit Orc 5"


def test_a_declaration_shows_on_the_board(gm):
    gm.press("I")
    gm.type("Hold the ford")
    gm.press("Enter")
    assert chips(gm, "Beregar") == ["Hold the ford"]


def test_a_timed_condition_comes_due_and_can_be_lifted(gm):
    gm.press("C")
    gm.type("Dazzled\t2\tlots")
    gm.press("Enter")
    assert gm.dialog.complaint.text() == "Modifier must be a whole number."
    gm.press("Ctrl+A")
    gm.type("-20")
    gm.press("Enter")
    assert (chips(gm, "Beregar"), list(map(str, gm.page.side.due.rows))) == (
        ["Dazzled −20"],
        ["After round 3: Beregar: dazzled ends"],
    )
    gm.press("C")
    gm.button("Lift")
    assert chips(gm, "Beregar") == []


def test_ending_the_fight_has_no_key_and_can_be_undone(gm):
    assert next(v.key for v in board_parts(GAMES["brp"]).verbs if v.label == "End the fight") == ""
    gm.command("end the fight")
    assert gm.window.view.name == "party"
    gm.press("Ctrl+Z")
    assert (gm.asked, gm.notice) == ("Beregar’s turn", "Undone: End the fight")
    assert "The fight ends" not in gm.log
    gm.press("Ctrl+Shift+Z Ctrl+1")
    assert gm.asked == "The fight is over"


def test_the_palette_reads_plurals_and_flags(gm):
    gm.dice.otherwise = Random(1)
    gm.command("2 wolves hidden ally squad")
    wolf = gm["Wolf 2"].fight
    assert (wolf.hidden, wolf.side, wolf.squad) == (True, "party", "Wolf 1’s squad")
    gm.command("9999 orc")
    assert "from 1 to 500" in gm.notice


def test_a_recurring_foe_arrives_hidden_before_any_creature_of_a_like_name(gm):
    put_sheet(gm.session.campaign, like(ORC, name="Archer"))
    gm.command("archer hidden")
    assert (gm["Archer"].fight.hidden, gm["Archer"].sheet.home) == (True, None)


def test_a_foe_can_be_improvised(gm):
    gm.command("2 marsh thing")
    gm.type("\t20\t55\t2d6")
    gm.press("Enter")
    foe = gm["Marsh thing 2"]
    assert (
        foe.hit_points,
        foe.attack_chance(foe.in_hand).value,
        str(foe.damage_dice(foe.in_hand)),
    ) == (20, 55, "2D6")


def test_markup_in_a_name_stays_text(gm):
    gm.command("<b>Grish & {{x}} [1]")
    gm.press("Enter")
    name = "<b>Grish & {{x}} [1]"
    gm.select(name)
    assert f"{name} arrives." in gm.log
    assert gm.page.side.card.name.text() == name
    assert "&lt;b&gt;Grish &amp;" in gm.page.prompt.trail.text()
    assert "&lt;b&gt;" in gm.page.field.list.rows[-1].tip


def test_the_log_fetches_more_on_scrolling(gm):
    for _ in range(40):
        gm.press("V")
    log = gm.page.side.log
    assert "Initiative" not in gm.log
    log.scrollToBottom()
    assert "Initiative" in gm.log


def test_every_key_is_distinct_and_listed(gm):
    keyed = [verb for verb in board_parts(GAMES["brp"]).verbs if verb.key]
    assert len({verb.key for verb in keyed}) == len(keyed)
    gm.press("?")
    assert {verb.key for verb in keyed} <= {
        label.text() for label in gm.dialog.findChildren(QLabel)
    }
    gm.press("Esc N")
    assert gm.acting == "Orc 1"
