"""Amending an old action from the window."""

from random import Random

import pytest

from tests.games.brp.cast import BEREGAR, ITHILWEN, ORC, Skirmish, like
from weregild.core.text import plain


@pytest.fixture
def gm(launch, campaign_file, open_campaign):
    """Beregar deals Orc 2 a major wound, and it misses on 31 at half of 45. Ithilwen strikes
    Orc 1, and Orc 4 hits Náli on 38."""
    orcs = (like(ORC, name=f"Orc {number}", automatic=True) for number in (1, 2, 4))
    party = BEREGAR, like(BEREGAR, name="Náli"), ITHILWEN
    fight = Skirmish(open_campaign(campaign_file()), *party, *orcs)
    fight.dice.load(2, 10, 7)
    fight.start(10, 1, 6).campaign.close()
    gm = launch(fight.campaign.path)
    gm.dice.load(80, 10, 31, 90, 38, 4)
    gm.press("A 2 3 0 9  A B  A 1 5 0 5  A A T")
    assert health(gm) == {"Náli": 12, "Orc 1": 9, "Orc 2": 5}
    gm.pause()
    return gm


def health(gm):
    return {f.name: f.hit_points for f in gm.scene.members() if f.state.wounds}


def listed(gm):
    return {row.result.label: row.verdict.text for row in gm.dialog.results.rows}


def retarget(gm):
    gm.press("J Down Down Down Enter")
    assert gm.dialog.title.text() == "Amend Beregar’s attack"
    gm.press("1 4")


def test_the_orc_by_the_tree(gm):
    retarget(gm)
    assert list(listed(gm)) == ["Beregar’s attack", "Orc 2’s attack", "Orc 4’s attack"]
    _, second, fourth = map(str, gm.dialog.results.rows)
    assert "Now: Hit · Orc 2 → Beregar (31 against 45" in second
    assert "Now: Miss · Orc 4 → Náli (38 against 23" in fourth
    assert "Orc 4: 5 of 12 (was 12)" in plain(gm.dialog.upshot.pieces)
    assert health(gm) == {"Náli": 12, "Orc 1": 9, "Orc 2": 5}
    # Beregar's parry and the damage were never rolled. Orc 4's hit is left standing.
    gm.dice.load(5)
    gm.press("Enter P 9 0 Down Right")
    assert listed(gm)["Orc 4’s attack"] == "Old result stands"
    gm.press("Enter")
    assert gm.dialog is None
    assert health(gm) == {"Beregar": 11, "Náli": 12, "Orc 1": 9, "Orc 4": 5}
    assert gm.chips("Orc 2") == []
    assert "Collapses in 5 rounds" in gm.chips("Orc 4")
    assert "Ruling: Orc 4’s attack stands as it was" in gm.log
    struck = [str(row) for row in gm.page.side.log.rows if row.undone]
    assert [text.split(" with")[0] for text in struck] == [
        "Orc 2 misses Beregar",
        "Beregar hits Orc 2",
    ]
    gm.press("Ctrl+Z")
    assert health(gm) == {"Náli": 12, "Orc 1": 9, "Orc 2": 5}


def test_a_click_on_the_log_amends_that_entry_and_del_strikes_it_out(gm):
    log = gm.page.side.log
    gm.click(log.viewport(), log.visualRect(log.source.index(1)).center())
    gm.press("Del")
    assert listed(gm) == {"Orc 4’s attack": "Struck out"}
    gm.press("Enter")
    assert (health(gm), gm.acting) == ({"Orc 1": 9, "Orc 2": 5}, "Orc 4")
    gm.press("Backspace")
    assert "Amend again" in gm.notice


def test_a_die_is_retyped_and_tab_changes_the_weapon(gm):
    gm.press("J Down Enter")
    assert [str(answer) for answer in gm.dialog.answers.rows][:2] == [
        "Target: Orc 1",
        "Attack: Ithilwen: 50 against 92, hit",
    ]
    gm.press("2 7 5 Enter")
    assert gm.dialog, "an Enter straight after a die is only habit"
    gm.press("Tab Enter")
    assert "Ithilwen misses Orc 1 with dagger (75 against 70" in gm.log


def test_esc_leaves_a_question_and_then_the_amendment_with_nothing_changed(gm):
    before = gm.log
    retarget(gm)
    gm.press("2")
    assert gm.dialog.prompt.isVisible()
    gm.press("Esc")
    assert len(listed(gm)) == 3
    gm.press("Esc")
    assert (gm.dialog, gm.log, gm.session.undo_label) == (None, before, "Orc 4’s attack")


def test_an_unfinished_amendment_is_taken_up_after_a_restart(gm, launch):
    retarget(gm)
    gm.press("Right")
    path = gm.session.campaign.path
    gm.window.close()
    gm = launch(path)
    gm.press("J")
    assert listed(gm)["Orc 2’s attack"] == "Old result stands"


@pytest.mark.parametrize("game", ["tor", "fall"])
def test_a_blow_is_struck_out_in_the_other_games(launch, campaign_file, game):
    gm = launch(campaign_file(game, sample=True))
    gm.dice.otherwise = Random(3)
    gm.press("J Enter")
    assert "came with the sample" in gm.dialog.complaint.text()
    gm.press("Esc")
    before = gm.acting, [f.health for f in gm.scene.members()]
    gm.press("A")
    for _ in range(20):
        if run := gm.session.pending:
            gm.pause()
            gm.press("Space" if getattr(run.questions[0].ask, "throwable", False) else "Enter")
    assert not gm.session.pending, gm.asked
    gm.press("J Enter Del Enter")
    assert "is struck out" in gm.log
    assert (gm.acting, [f.health for f in gm.scene.members()]) == before


def test_j_works_beside_an_open_question(gm):
    gm.press("A Enter J Enter Del Enter")
    assert "“Orc 4’s attack” is struck out" in gm.log
    assert gm.session.pending.label == "Náli’s attack"
