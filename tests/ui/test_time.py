import pytest
from PySide6.QtCore import QPoint

from tests.games.brp.cast import BEREGAR, ORC, like
from weregild.core.text import plain

NALI = like(BEREGAR, name="Náli", CON=17, SIZ=9, DEX=11)
PAUSED = "After round 8: Beregar collapses (waits for “The ford” to go on)"


@pytest.fixture
def gm(table):
    """No fight has begun. Beregar is on 11 of 15, and Náli on 10 of 13."""
    gm = table("brp", BEREGAR, NALI)
    gm.press("D B ! 4 Enter D A ! 3 Enter Ctrl+2")
    return gm


def due(gm):
    return [str(line.due) for line in gm.page.due.list.rows]


def report(gm):
    return [plain(row.spans) for row in reversed(gm.page.log.rows) if not row.undone]


def test_the_list_shows_each_week_of_healing_and_parts_of_a_week_add_up(gm):
    assert due(gm) == ["In 7 days: Beregar heals 1D3", "In 7 days: Náli heals 1D3"]
    gm.press("4 D Enter")
    assert due(gm)[0] == "In 3 days: Beregar heals 1D3"
    gm.press("Shift+N")
    assert gm.asked == "Beregar rolls 1D3 for a week’s healing"
    gm.press("2 1")
    assert (gm["Beregar"].hit_points, gm["Náli"].hit_points) == (13, 11)
    assert report(gm)[-2:] == [
        "3 days: Time passes for Beregar (resting), Náli (resting).",
        "After 3 days: Beregar regains 2 hit points. Náli regains 1 hit point.",
    ]


def test_a_habitual_enter_after_the_last_die_lets_no_more_time_pass(gm):
    gm.press("1 W Enter 1 1 Enter")
    gm.pause()
    gm.press("Enter")
    assert not gm.session.campaign.pending("")
    assert gm.session.undo_label == "Pass 1 week"


def test_undo_in_the_length_box_takes_back_typing_and_then_the_time(gm):
    gm.dice.load(1, 1, 1, 1)
    gm.press("2 W Enter * Ctrl+1 Ctrl+2 … 5 D Ctrl+Z")
    assert (gm.page.length.text(), gm["Beregar"].hit_points) == ("", 13)
    gm.press("Ctrl+Z")
    assert gm["Beregar"].hit_points < 13


def test_the_rest_of_the_dice_can_be_left_to_the_program(gm):
    gm.dice.load(1, 3, 1)
    gm.press("2 W Enter 1 *")
    assert (gm["Beregar"].hit_points, gm["Náli"].hit_points) == (15, 12)


def test_an_advance_reopens_on_its_question_after_a_restart(gm, launch):
    gm.press("1 W Enter 3")
    path = gm.session.campaign.path
    gm.window.close()
    again = launch(path)
    assert again.asked == "Náli rolls 1D3 for a week’s healing"
    again.press("2")
    assert (again["Beregar"].hit_points, again["Náli"].hit_points) == (14, 12)


def test_time_passes_only_for_those_ticked(gm):
    gm.click(gm.page.table.viewport(), QPoint(14, 10))
    gm.press("1 W Enter 2")
    assert (gm["Beregar"].hit_points, gm["Náli"].hit_points) == (11, 12)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("0", "Type a whole number"), ("1.5", "Type a whole number"), ("105w", "At most 104 weeks")],
)
def test_a_bad_length_is_refused_in_place(gm, typed, complaint):
    gm.type(typed)
    gm.press("Enter")
    assert complaint in gm.page.complaint.text()
    assert gm.session.undo_label == "Damage"


def test_a_paused_fight_keeps_its_own_time_until_a_hero_is_benched(table):
    gm = table("brp", BEREGAR, NALI, ORC)
    gm.press("N D B ! 8 Enter 1 0 … Ctrl+2")
    assert PAUSED in map(str, gm.page.due.list.rows)
    gm.press("1 H Enter")
    assert "Still in “The ford”" in gm.page.complaint.text()
    gm.press("Esc Ctrl+1")
    gm.select("Náli")
    gm.press("B Ctrl+2 2 W Enter")
    assert report(gm) == ["2 weeks: Time passes for Náli (resting)."]
    assert PAUSED in map(str, gm.page.due.list.rows)


def test_one_hazard_strikes_everyone_who_is_ticked(gm):
    gm.session.select("Beregar")
    gm.press("Z")
    gm.type("a fall")
    gm.press("Enter 3 0 Tab Down Space Enter")
    assert gm.asked == "Beregar rolls 3D6 for the fall"
    gm.press("5 4")
    assert (gm["Beregar"].hit_points, gm["Náli"].hit_points) == (6, 6)


def test_a_long_rest_offers_to_end_a_hazard_that_would_go_on_all_the_while(gm):
    gm.session.select("Beregar")
    gm.button("Hazard…")
    gm.type("drown")
    gm.press("Enter Enter 5 0")
    gm.press("… 1 H Enter")
    assert list(gm.offers()) == ["It ends now", "It goes on"]
    gm.press("Enter")
    assert (gm["Beregar"].hit_points, gm["Beregar"].state.effects) == (11, ())


def test_an_empty_campaign_says_what_the_page_is_for(launch, campaign_file):
    gm = launch(campaign_file())
    gm.press("Ctrl+2")
    gm.button("Make the heroes")
    assert gm.window.view.name == "characters"


@pytest.mark.parametrize(("typed", "name"), [("poison", "Fever"), ("black breath", "Black breath")])
def test_only_words_that_find_no_hazard_name_a_disease_of_your_own(gm, typed, name):
    gm.button("Hazard…")
    gm.type(typed)
    gm.press("Up Enter")
    assert gm.dialog.fields["name"].text() == name
