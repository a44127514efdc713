"""Dice as people really type them: with spaces, as 10, and with a key too many."""

import pytest
from PySide6.QtCore import QPoint

from tests.games.brp.cast import BEREGAR, like
from tests.ui.test_one_ring import BROIN, HILD, LINDIR, ORCS
from weregild.ui.prompt import habits


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(habits, "monotonic", clock := Clock())
    return clock


@pytest.fixture
def archer(table):
    """Lindir is asked for a Feat die and three Success dice."""
    gm = table("tor", HILD, BROIN, LINDIR, *ORCS)
    gm.press("N N 2 2 4 N N M M A Enter")
    assert gm.asked.startswith("Lindir needs 17 on Feat + 3d")
    return gm


@pytest.fixture
def initiative(gm):
    """Beregar, Ithilwen, Poppy and Dori are asked for initiative."""
    gm.press("N " * 11)
    gm.dice.load(*range(1, 9))
    gm.press("N N")
    return gm


def typed(gm):
    answers = gm.session.pending.draft.script.answers
    return [answer.faces for answer in answers.values() if answer.faces]


def stances(gm):
    return [character.fight.stance for character in gm.scene.members()]


@pytest.mark.parametrize("keys", ["9443", "9 4 4 3", "9 4 4 3 ", "9  4 43 "])
def test_spaces_between_and_after_the_faces_change_nothing(archer, keys):
    before = stances(archer)
    archer.type(keys)
    assert "Feat 9, Success 4 4 3: 20 against 17" in archer.log
    assert (stances(archer), archer.session.pending) == (before, None)


def test_a_space_between_faces_is_a_separator_however_long_it_takes(archer, clock):
    archer.type("9")
    clock.now += 30
    archer.type(" 4")
    assert archer.page.prompt.field.text.split() == ["9", "4"]


def test_a_digit_too_many_changes_no_stance(archer):
    before = stances(archer)
    archer.type("944311")
    assert (stances(archer), archer.notice[:8]) == (before, "The roll")


@pytest.mark.parametrize(
    ("keys", "feat"), [("10111", 10), ("10 1 1 1", 10), ("0111", 10), ("1111", 1), ("1 1 1 1", 1)]
)
def test_one_then_zero_is_ten_and_one_then_anything_else_is_one(archer, keys, feat):
    archer.type(keys)
    assert f"Feat {feat}, Success 1 1 1" in archer.log


def test_a_setting_that_changes_the_pool_keeps_the_dice_typed_so_far(archer):
    archer.type("94+")
    assert archer.page.prompt.field.text.split() == ["9", "4"]
    archer.type("432")
    assert "Feat 9, Success 4 4 3 2" in archer.log


def test_the_rest_of_a_roll_can_be_rolled_and_the_log_says_so(archer):
    archer.dice.load(2, 5, 4, 3)
    archer.type("94")
    archer.press("Shift+Space")
    assert "Feat 9, Success 4 4 3" in archer.log
    assert "Weregild rolled Lindir’s attack." in archer.log


@pytest.mark.parametrize("keys", ["1017", "10 1 7 ", "017"])
def test_initiative_takes_ten_and_one_and_keeps_them_in_view(initiative, clock, keys):
    for key in keys:
        clock.now += 0.9
        initiative.type(key)
    assert typed(initiative) == [(10,), (1,), (7,)]
    trail = initiative.page.prompt.trail.text()
    assert [trail.count(f"initiative {face}<") for face in (10, 1, 7)] == [1, 1, 1]
    assert "Orc" not in trail


def test_a_last_one_is_ended_by_the_key_that_begins_the_next_action(initiative):
    initiative.type("0521a")
    assert initiative.session.pending.label == "Beregar’s attack"


def test_the_space_after_a_die_rolls_damage_only_once_the_result_has_been_read(gm, clock):
    gm.dice.load(70)
    gm.press("A 1 3 0 Space Enter")
    assert gm.asked.startswith("Beregar rolls 1D10+1")
    gm.press("Backspace 3 0")
    gm.dice.load(1, 1, 1, 1)
    clock.now += 0.5
    gm.press("Space")
    assert "Weregild rolled Beregar’s damage." in gm.log


def test_dice_that_were_all_typed_or_are_automatic_get_no_remark(gm):
    gm.dice.load(90)
    gm.press("A 1 9 0 A Enter")
    assert (gm.session.pending, "Weregild rolled" in gm.log) == (None, False)


def test_a_question_between_fights_keeps_the_keys_after_a_click_in_the_table(table):
    gm = table("brp", like(BEREGAR, skills={"First Aid": 40}))
    gm.press("D B ! 4 Enter Ctrl+2")
    gm.button("Treat")
    gm.click(gm.page.table.viewport(), QPoint(90, 10))
    assert gm.session.campaign.pending("")
    gm.press("Esc")
    assert not gm.session.campaign.pending("")


def test_a_name_typed_after_new_encounter_names_it(gm):
    gm.command("End the fight")
    gm.press("Ctrl+1")
    gm.button("New encounter")
    gm.type("Sarn ford")
    gm.press("Enter")
    assert (gm.scene.encounter.name, gm["Beregar"].fight.side) == ("Sarn ford", "party")


@pytest.mark.parametrize(("keys", "rolled"), [("100", 100), ("4 5", 45), ("00", 100), ("10", 10)])
def test_percentile_dice_are_taken_as_they_are_called(gm, keys, rolled):
    gm.dice.load(70)
    gm.press("A 1")
    gm.type(keys)
    assert typed(gm) == [(rolled,)]


@pytest.mark.parametrize(
    ("keys", "total"), [("5 3", 9), ("10 4", 15), ("1 1", 3), ("2 3", 6), ("9 ", 9)]
)
def test_damage_typed_die_by_die_is_added_up(gm, keys, total):
    """1D10+1 and 1D4, less 2 for leather. The orc fails to parry, and passes every other roll."""
    gm.dice.load(70, *[1] * 9)
    gm.press("A 1 3 0")
    gm.type(keys)
    assert gm["Orc 1"].hit_points == max(0, 12 - (total - 2))
