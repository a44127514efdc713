"""So many successes in so many attempts: the house rule, and what all such episodes share."""

from contextlib import suppress
from random import Random

import pytest

from tests.endeavours import Task
from tests.games.brp.cast import BEREGAR
from tests.service.test_random_play import amend_something, any_answer, state
from weregild.core.asking.questions import Answer
from weregild.core.commands.board import SetStanding
from weregild.core.commands.combatants import RemoveCombatant
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, ResumeFight
from weregild.core.commands.endeavours import MakeAttempt, SetTerms, ShowTally
from weregild.core.commands.preparing import DuplicateEncounter
from weregild.core.episodes.endeavours.odds import chance_of, percent
from weregild.core.episodes.kinds import kind_of
from weregild.core.errors import Refusal
from weregild.core.views.secrecy import known_fight
from weregild.reports.chronicle.telling import Chronicler
from weregild.reports.players_screen import showing
from weregild.service.amendment import AMENDMENT

KINDS = [("brp", "endeavour"), ("fall", "endeavour"), ("tor", "endeavour"), ("tor", "council")]


def search(**terms):
    """Beregar's Dodge of 40 is critical to 04 and special to 08."""
    return Task("brp", BEREGAR, **{"skills": ["Dodge"]} | terms)


def screen(task):
    return str(showing(task.scene, reversed(task.campaign.actions(task.id))))


def test_a_special_counts_two_and_a_critical_three():
    task = search(needed=6)
    for face in (40, 41, 8, 4):
        task.next("Beregar", face)
    assert [attempt.successes for attempt in task.record.made] == [1, 0, 2, 3]
    assert task.outcome == "Done, after 4 attempts: 6 of 6 successes."
    chronicler = Chronicler(task.campaign.world, task.campaign.actions)
    (paragraph,) = chronicler.tell(*chronicler.keys).paragraphs
    assert str(paragraph) == "The gate: Done, after 4 attempts."


def test_the_chance_is_exact_and_follows_the_roll_in_hand():
    task = search(needed=2, attempts=2)
    assert task.chance == pytest.approx(0.08 + 0.32 * 0.4 + 0.6 * 0.08)
    task.begin(Next(), "Beregar", {"modifier": "20"})
    assert task.chance == pytest.approx(0.12 + 0.48 * 0.4 + 0.4 * 0.08)
    task.answer(50)
    assert task.chance == pytest.approx(0.4)


def test_the_best_roll_depends_on_what_is_lacking():
    steady, bold = (0.2, 0.8), (0.7, 0, 0.3)
    assert chance_of(2, 1, [steady, bold]) == pytest.approx(0.3)
    assert chance_of(2, 2, [steady, bold]) == pytest.approx(0.8 * 0.8 + 0.2 * 0.3)
    assert chance_of(3, None, [steady], fatal=True) == pytest.approx(0.8**3)
    assert (chance_of(30, None, [steady]), chance_of(1, None, [(1.0,)])) == (1, 0)
    assert list(map(percent, (0, 0.004, 0.996, 1))) == ["0%", "under 1%", "over 99%", "100%"]


def test_a_feat_counts_one():
    """At level 0 a Feat passes on 5 to 8."""
    hero = {"name": "A", "skills": {"Search": 4}}
    task = Task("fall", hero, skills=["Search"], needed=2, attempts=3, difficulty="4")
    assert task.chance == pytest.approx(1 / 2)
    for face in (8, 4, 4):
        task.attempt("A", "Search", face)
    assert task.outcome == "Not done, after 3 attempts: 1 of 2 successes."


@pytest.mark.parametrize(
    ("risk", "verdict", "setback"),
    [("standard", None, False), ("hazardous", None, True), ("foolish", "disaster", False)],
)
def test_the_risk_decides_what_a_failure_does(risk, verdict, setback):
    task = search(risk=risk)
    task.next("Beregar", 90)
    assert (task.record.verdict, "setback" in task.log) == (verdict, setback)


def test_one_more_attempt_is_a_ruling():
    task = search(needed=1, attempts=1)
    task.next("Beregar", 90)
    task.play(ResumeFight())
    task.attempt("Beregar", "See", "yes", 50)
    assert task.record.verdict == "won"
    assert "No attempt is left, but the GM allows it." in task.log


def test_amending_the_last_roll_reopens_it_and_a_duplicate_starts_afresh():
    task = search(needed=1, attempts=3, risk="hazardous")
    task.next("Beregar", 30)
    campaign, terms = task.campaign, task.record.terms
    roll = campaign.journal.undoable.id
    task.play(ResumeFight())
    campaign.amend(roll)
    campaign.answer(AMENDMENT, f"{roll}:Beregar/skill Dodge/1", Answer((80,), "D100"))
    campaign.accept_amendment()
    assert (task.record.stage, task.record.verdict, task.left) == ("running", None, 2)
    made = campaign.perform(DuplicateEncounter(encounter=task.id)).created
    copy = campaign.world.episode(next(key for shelf, key in made if shelf == "encounter"))
    assert (copy.terms, copy.made, copy.stage) == (terms, (), "prepared")


def test_skills_are_taken_as_typed_and_bad_terms_are_refused():
    task = search(skills=[" dodge", "ACRO", "Dodge "])
    assert task.record.terms.skills == ("Dodge", "Acrobatics")
    for terms, why in (
        ({"skills": ["Juggling"]}, "There is no skill called “Juggling”"),
        ({"skills": ["s"]}, "“s” could be "),
        ({"needed": 0}, "Successes needed must be at least 1"),
        ({"attempts": 1000}, "Attempts allowed must be at most 60"),
    ):
        with pytest.raises(Refusal, match=why):
            task.set(**terms)


def test_the_players_learn_the_terms_only_when_the_gm_allows():
    one, other = search(needed=4, attempts=7), search(needed=9, attempts=None)
    for task in (one, other):
        task.next("Beregar", 30)
    assert screen(one) == screen(other)
    assert known_fight(one.scene).scene.episode == known_fight(other.scene).scene.episode
    one.play(ShowTally(shown=True))
    assert "1 of 4 successes · 6 attempts left" in screen(one)
    other.play(EndFight())
    assert kind_of(other.scene).outcome(known_fight(other.scene).scene) == (
        "Not done, after 1 attempt."
    )


def any_command(rng, scene):
    who = rng.choice(scene.episode.members)
    terms = {
        "needed": rng.randint(1, 9),
        "attempts": rng.choice((None, 2, 9)),
        "risk": rng.choice(("standard", "hazardous", "foolish")),
    }
    commands = {
        Next(): 12,
        MakeAttempt(who=who, skill=rng.choice((None, "Dodge", "Song"))): 4,
        ShowTally(shown=rng.random() < 0.5): 1,
        SetStanding(who=who, standing=rng.choice(("bench", "fighting"))): 1,
        RemoveCombatant(who=who): 0.3 * (len(scene.episode.members) > 1),
        EndFight(): 1,
        ResumeFight(): 30 * (scene.episode.stage == "finished"),
    }
    return rng.choices([*commands, SetTerms(terms=terms)], [*commands.values(), 4])[0]


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_random_play(campaign_file, open_campaign, game, kind):
    campaign = open_campaign(campaign_file(game, sample=True))
    rng, start = Random(0), state(campaign)
    campaign.thrower = rng
    made = campaign.perform(NewEncounter(kind=kind)).created
    key = next(key for shelf, key in made if shelf == "encounter")
    for _ in range(60):
        luck = rng.random()
        with suppress(Refusal):
            if luck < 0.05:
                campaign.back(key)
            elif luck < 0.12:
                amend_something(rng, campaign, key)
            elif campaign.pending(key):
                any_answer(rng, campaign, key)
            else:
                campaign.perform(any_command(rng, campaign.scene(key)), key)
        scene = campaign.scene(key)
        assert 0 <= round(kind_of(scene).chance(scene), 9) <= 1
        assert bool(scene.episode.verdict) == (scene.episode.stage == "finished")
    assert scene.episode.made
    reopened = open_campaign(campaign.path)
    assert state(reopened) == state(campaign)
    while reopened.undo_label(key):
        reopened.undo(key)
    assert state(reopened) == start
