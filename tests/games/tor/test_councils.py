"""Councils and Skill endeavours."""

from itertools import product

import pytest

from tests.endeavours import Task
from tests.games.tor.cast import GANDALF, hero
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import SetStanding
from weregild.core.commands.encounters import EndFight, Next
from weregild.core.commands.endeavours import MakeAttempt
from weregild.core.commands.house_rules import SetRules
from weregild.core.views.secrecy import known_fight
from weregild.reports.players_screen import showing
from weregild.service.amendment import AMENDMENT

# Every TN but Heart's is 15.
HILD = hero(wits=5, skills={"Awe": 2, "Persuade": 3})
PASS, ICON, FAIL = (Answer(option=ruling) for ruling in "SGF")
EXAMPLE = [(9, 6, 2), (3, 4, 4), (GANDALF, 6, 1), (4, 6, 1), (8, 5, 3)]


def council(*others, **terms):
    return Task("tor", HILD, *others, kind="council", **terms)


def rule(task, **changes):
    task.campaign.perform(SetRules(changes={"councils": changes}))
    return task


def worked_example(limits):
    played = rule(council(needed=6, attitude="Reluctant"), limits=limits)
    played.next("Hild", "Awe", (7, 6, 2))
    for dice in EXAMPLE:
        played.begin(Next(), "Hild", "Persuade")
        assert (played.question.ask.count, played.question.ask.target.value) == (2, 15)
        played.answer(dice)
    assert [attempt.successes for attempt in played.record.made] == [2, 0, 2, 0, 1]
    return played


@pytest.mark.parametrize(
    ("choice", "told"), [("failed", "Refused"), ("price", "Granted at a price")]
)
def test_the_worked_example_falls_short_under_fixed_limits(choice, told):
    played = worked_example("fixed")
    assert played.offered() == ["failed", "price"]
    played.answer(choice)
    assert played.outcome == f"{told}, after 5 attempts: 5 of 6 successes."


def test_the_worked_example_has_two_attempts_left_by_resistance():
    played = worked_example("by Resistance")
    assert (played.run, played.left) == (None, 2)
    # Enhearten and Insight have no dice, so Persuade is best.
    throws = list(product(range(1, 13), range(1, 7), range(1, 7)))
    fails = sum(f != GANDALF and f % 11 + a + b < 15 for f, a, b in throws) / len(throws)
    assert played.chance == pytest.approx(1 - fails**2)
    played.attempt("Hild", "Persuade", PASS)
    assert played.outcome == "Granted, after 6 attempts: 6 of 6 successes."


@pytest.mark.parametrize(
    ("limits", "introduction", "attempts"),
    [
        ("fixed", FAIL, 3),
        ("fixed", PASS, 4),
        ("by Resistance", FAIL, 9),
        ("by Resistance", ICON, 10),
    ],
)
def test_the_introduction_sets_the_attempts_and_scores_nothing(limits, introduction, attempts):
    played = rule(council(needed=9), limits=limits)
    played.attempt("Hild", "Awe", introduction)
    assert (played.left, played.record.successes) == (attempts, 0)


def test_the_chance_before_the_introduction_counts_it():
    """With no ranks only Gandalf's rune passes, and never with an icon."""
    played = Task("tor", hero(skills={}), kind="council", needed=1)
    assert played.chance == pytest.approx(
        1 / 12 * (1 - (11 / 12) ** 4) + 11 / 12 * (1 - (11 / 12) ** 3)
    )


@pytest.mark.parametrize("rolls", [(FAIL, ICON, ICON, PASS), (PASS, FAIL, FAIL, FAIL, FAIL)])
def test_a_failed_introduction_or_no_success_makes_falling_short_a_disaster(rolls):
    played = council()
    for roll in rolls:
        played.attempt("Hild", "Riddle", roll)
    assert played.record.verdict == "disaster"
    assert "the audience turns hostile" in played.log
    played.campaign.back(played.id, automatic_too=True)
    played.answer(Answer(option="price", ruled=True))
    assert played.record.verdict == "price"


def test_amending_the_introduction_changes_the_limit_of_all_that_followed():
    played = council()
    played.attempt("Hild", "Awe", ICON)
    campaign, introduction = played.campaign, played.campaign.journal.undoable.id
    for _ in range(4):
        played.attempt("Hild", "Persuade", PASS)
    campaign.amend(introduction)
    campaign.answer(AMENDMENT, f"{introduction}:Hild/Awe/1", FAIL)
    campaign.accept_amendment()
    assert played.outcome == "Ended in Disaster, after 3 attempts: 3 of 6 successes."


def test_one_that_is_broken_off_is_no_disaster():
    played = council()
    played.attempt("Hild", "Awe", FAIL)
    played.play(EndFight(), "failed")
    assert played.outcome == "Refused."


@pytest.mark.parametrize(("attitude", "dice"), [("Reluctant", 2), ("Open", 3), ("Friendly", 4)])
def test_attitude_and_speeches_count_after_the_introduction(attitude, dice):
    played = council(attitude=attitude)
    assert played.asks("Hild", "Awe").count == 2
    played.attempt("Hild", "Awe", PASS)
    assert played.asks("Hild", "Persuade").count == dice
    assert played.asks("Hild", "Persuade", {"speech": "2"}).count == dice + 2


@pytest.mark.parametrize(("folk", "dice"), [("dwarves", 4), ("elves", 2)])
def test_a_dwarf_friend_sways_dwarves_for_everyone_while_present(folk, dice):
    played = council(hero("Ivar", virtues=["Dwarf-friend"]), attitude="Reluctant", folk=folk)
    played.attempt("Hild", "Awe", PASS)
    assert played.asks("Hild", "Persuade").count == dice
    played.play(SetStanding(who="Ivar", standing="bench"))
    assert played.asks("Hild", "Persuade").count == 2


def test_beauty_of_the_stars_needs_the_spokesperson_and_can_be_kept_for_forgetting():
    elf = hero("Ivar", virtues=["Beauty of the Stars"])
    silent, forgotten = council(elf), council(elf)
    silent.attempt("Hild", "Awe", PASS)
    forgotten.begin(MakeAttempt(who="Ivar", skill="Awe"))
    key = next(key for key in forgotten.run.table.settings if "beauty" in key)
    forgotten.answer({key.removeprefix("toggle/"): "off"}, PASS)
    assert (silent.left, forgotten.left) == (4, 4)


def test_the_language_of_birds_serves_once_in_a_council():
    played = council(hero("Ivar", virtues=["Language of Birds"]))
    birds = "inspired/language-of-birds/1"
    played.attempt("Ivar", "Awe", {"Awe/spend": birds}, PASS)
    played.begin(MakeAttempt(who="Ivar", skill="Song"))
    assert not played.run.table.settings["toggle/Song/spend"].toggle.find(birds)


def test_the_players_cannot_tell_the_resistance_from_the_limit():
    seen = []
    for needed in (3, 9):
        played = rule(council(needed=needed), limits="by Resistance")
        played.attempt("Hild", "Awe", (7, 6, 2))
        log = played.campaign.actions(played.id)
        told = [line.words for lines in known_fight(played.scene, log).log for line in lines]
        seen.append((showing(played.scene, reversed(log)), told))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("limits", "attempts"), [("fixed", [3, 4, 5, 6, None]), ("by Resistance", [9, 9, 10, 11, None])]
)
def test_an_endeavours_attempts_go_by_the_time(limits, attempts):
    played, found = rule(Task("tor", HILD, needed=9), limits=limits), []
    for time in ("too little", "short", "enough", "ample", None):
        played.set(time=time)
        found.append(played.left)
    assert found == attempts


@pytest.mark.parametrize(
    ("when", "made"), [("at the first failure", 2), ("when attempts run out", 3)]
)
def test_a_foolish_endeavour_is_lost(when, made):
    played = rule(Task("tor", HILD, risk="foolish", time="too little"), foolish_fails=when)
    for roll in (ICON, FAIL, FAIL)[:made]:
        played.attempt("Hild", "Awe", roll)
    assert played.outcome == f"Ended in disaster, after {made} attempts: 2 of 6 successes."
