"""Seeded random play. Nothing raises, no turn is skipped, neither reopening nor an amendment with
no change alters anything, and undo restores the start."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.service.any_command import any_command, made_up
from weregild.core.asking.questions import Answer, Choice
from weregild.core.commands import encounters
from weregild.core.commands.command import commands_of
from weregild.core.commands.downtime import PassTime
from weregild.core.episodes.downtime import at_large
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES
from weregild.core.text import HOUR, MINUTE, WEEK
from weregild.core.views.status_text import all_due, chips, coming_due
from weregild.reports.summary.account import whole_account
from weregild.reports.summary.pages import summary
from weregild.service.amendment import AMENDMENT


def state(campaign):
    world = campaign.world
    shelves = ("sheet", "condition", "place", "encounter", "final_sheet", "final_condition")
    return {(shelf, key): world.peek((shelf, key)) for shelf in shelves for key in world.ids(shelf)}


def any_answer(rng, campaign, fight):
    run = campaign.pending(fight)
    question = rng.choice(run.questions)
    ask = question.ask
    assert question.title
    assert campaign.game.words.question_label(question.purpose)
    if run.table.settings and rng.random() < 0.2:
        setting = rng.choice(list(run.table.settings.values()))
        campaign.answer(fight, setting.key, Answer(option=rng.choice(setting.toggle.options).id))
    elif isinstance(ask, Choice):
        campaign.answer(fight, question.key, Answer(option=rng.choice(ask.options).id, ruled=True))
    elif ask.rulings() and rng.random() < 0.4:
        campaign.answer(fight, question.key, Answer(option=rng.choice(ask.rulings()).id))
    elif ask.throwable:
        campaign.roll_for(fight, question.key)
    else:
        campaign.answer(fight, question.key, Answer((rng.randrange(9),), ask.dice))


def amend_something(rng, campaign, fight):
    entries = sorted({logged.entry for logged in campaign.journal.log(fight, 25)})
    campaign.amend(rng.choice(entries or [0]))
    amendment = campaign.pending(AMENDMENT).amendment
    assert amendment.idle
    assert len(amendment.results) == 1
    for part, action in zip(amendment.parts, amendment.past.actions.values(), strict=True):
        assert sorted(part.changes) == sorted(action.changes), action.label
        assert part.lines == action.lines
    if amendment.subject.told and rng.random() < 0.7:
        campaign.reopen(AMENDMENT, rng.choice(list(amendment.subject.told)))
    else:
        campaign.answer(AMENDMENT, amendment.results[0].key, Answer(option="drop"))
    while (amendment := campaign.pending(AMENDMENT).amendment).questions or rng.random() < 0.5:
        if amendment.questions and rng.random() < 0.8:
            any_answer(rng, campaign, AMENDMENT)
        else:
            result = rng.choice(amendment.results)
            campaign.answer(AMENDMENT, result.key, Answer(option=rng.choice(result.verdicts)))
    before = state(campaign)
    outcome = campaign.accept_amendment()
    # An action that was waiting may have been able to finish, as a step of its own.
    if outcome.changed and campaign.journal.undoable.label == outcome.label:
        after = state(campaign)
        campaign.undo()
        assert state(campaign) == before
        campaign.redo()
        assert state(campaign) == after


def owed_turns(campaign, fight):
    encounter = campaign.world.encounter(fight)
    waiting = (turn for turn in encounter.turns if not turn.done and turn.phase == encounter.phase)
    return (encounter.round, encounter.phase), list(waiting)


def skips_nobody(campaign, fight):
    """Next goes to the first in the order who can use a turn."""
    time, waiting = owed_turns(campaign, fight)
    campaign.perform(encounters.Next(), fight)
    if campaign.pending(fight) or owed_turns(campaign, fight)[0] != time:
        return
    scene = campaign.scene(fight)
    for turn in waiting[1 : len(waiting) - len(owed_turns(campaign, fight)[1])]:
        assert scene.character(turn.who).barred("act") or fight_rules(campaign.game).idle(
            scene, turn
        )


def rest_afterwards(campaign, fight):
    while campaign.pending(fight):
        campaign.abandon(fight)
    with suppress(Refusal):
        campaign.perform(encounters.EndFight(), fight)
    for seconds in (MINUTE, HOUR, 3 * WEEK):
        living = tuple(f.id for f in at_large(campaign.scene()) if not f.state.dead)
        with suppress(Refusal):
            campaign.perform(PassTime(company=living, seconds=seconds, roll_all=True))
        assert not campaign.pending("")
        assert all(due.seconds > 0 for due, _ in all_due(campaign.world))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_random_play(campaign_file, open_campaign, game, seed):
    rng = Random(seed)
    campaign = open_campaign(campaign_file(game, sample=True))
    campaign.thrower = rng
    fight, start = campaign.current_encounter, state(campaign)
    for _ in range(350):
        luck = rng.random()
        with suppress(Refusal):
            if luck < 0.04:
                campaign.undo(fight)
            elif luck < 0.06:
                campaign.redo()
            elif luck < 0.11:
                campaign.back(fight, automatic_too=luck < 0.08)
            elif luck < 0.14:
                amend_something(rng, campaign, fight)
            elif luck < 0.2:
                skips_nobody(campaign, fight)
            elif campaign.pending(fight) and luck > 0.28:
                any_answer(rng, campaign, fight)
            else:
                campaign.perform(any_command(rng, campaign, fight), fight)
        scene = campaign.scene(fight)
        assert all(chip.text for character in scene.members() for chip in chips(scene, character))
        assert all(due.seconds > 0 for due in coming_due(scene)) or campaign.pending(fight)
        if scene.encounter.acting and not campaign.pending(fight):
            assert not scene.character(scene.encounter.acting).barred("act")
    rest_afterwards(campaign, fight)
    for _ in range(3):
        with suppress(Refusal):
            amend_something(rng, campaign, fight)
    assert summary(whole_account(campaign.scene(fight), campaign.actions(fight))).sections

    reopened = open_campaign(campaign.path)
    reopened.journal.check()
    assert state(reopened) == state(campaign) != start
    assert reopened.undo_label(fight) == campaign.undo_label(fight)
    while reopened.undo_label(fight):
        reopened.undo(fight)
    assert state(reopened) == start


@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_played_or_refused_and_can_be_undone(campaign_file, open_campaign, game):
    rng = Random(0)
    campaign = open_campaign(campaign_file(game, sample=True))
    campaign.thrower = rng
    fight, start = campaign.current_encounter, state(campaign)
    for kind in commands_of(campaign.game).values():
        with suppress(Refusal):
            campaign.perform(made_up(rng, campaign.scene(fight), kind), fight)
            while campaign.pending(fight):
                any_answer(rng, campaign, fight)
        while campaign.undo_label(fight):
            campaign.undo(fight)
        assert state(campaign) == start, kind.id


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_random_play_between_fights(campaign_file, open_campaign, game, seed):
    rng = Random(seed)
    campaign = open_campaign(campaign_file(game, sample=True))
    campaign.thrower = rng
    fight, kinds = campaign.current_encounter, commands_of(campaign.game)
    while campaign.pending(fight):
        campaign.abandon(fight)
    campaign.perform(encounters.EndFight(), fight)
    start, last = (state(campaign), campaign.world.calendar()), campaign.journal.undoable
    heroes = tuple(f.id for f in at_large(campaign.scene()) if f.sheet.kind == "hero")
    names = ("Damage", "Heal", "EveryoneRolls", "PassTime", "SetDate", "AddCondition", "EndNight")
    for _ in range(25):
        with suppress(Refusal):
            if rng.random() < 0.25:
                amend_something(rng, campaign, "")
                continue
            command = made_up(rng, campaign.scene(fight), kinds[rng.choice(names)])
            own = {"who": rng.choice(heroes), "company": heroes, "others": (), "source": None}
            campaign.perform(
                command.model_copy(update={k: own[k] for k in own if k in vars(command)})
            )
            while campaign.pending(""):
                any_answer(rng, campaign, "")
        for waiting in ("", AMENDMENT):
            if campaign.pending(waiting):
                campaign.abandon(waiting)
    while campaign.journal.undoable != last:
        campaign.undo()
    assert (state(campaign), campaign.world.calendar()) == start
