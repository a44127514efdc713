"""The probe's jobs that need no window."""

import gc
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tests.benchmarks.campaigns import Answer, Attack, Next, Size, act, attacks, build
from weregild.service.amendment import AMENDMENT
from weregild.service.campaign import Campaign
from weregild.service.forecasts import job_for
from weregild.service.sample import create_sample


def make(file, what):
    """A game's sample, or a BRP campaign of a given size."""
    if isinstance(what, str):
        create_sample(Path(file), what).close()
    else:
        build(Path(file), Size(*what))


def opened(file):
    """With the collector set as the program sets it."""
    campaign = Campaign.open(Path(file), thrower=Random(3))
    gc.freeze()
    gc.set_threshold(20_000)
    return campaign


def forecast(file, fights):
    campaign = opened(file)
    forecaster = job_for(campaign, campaign.current_encounter).forecaster()
    forecaster.play(range(fights, fights + 10))  # The first fights import the rules.
    start = perf_counter()
    forecaster.play(range(fights))
    return fights / (perf_counter() - start)


def amend(file, later):
    """The seconds that it takes to give an old attack another roll."""
    campaign = opened(file)
    fight = campaign.current_encounter

    def play_on():
        scene = campaign.scene(fight)
        act(campaign, fight, Attack(who=scene.encounter.acting) if attacks(scene) else Next())

    while not attacks(campaign.scene(fight)):
        play_on()
    play_on()
    first, times = campaign.journal.undoable.id, []
    while campaign.journal.undoable.id < first + later:
        play_on()
    campaign.amend(first)
    for roll in range(90, 95):
        steps = campaign.pending(AMENDMENT).amendment.subject.steps
        campaign.reopen(AMENDMENT, next(step.key for step in steps if "/attack/" in step.key))
        question, start = campaign.pending(AMENDMENT).questions[0], perf_counter()
        campaign.answer(AMENDMENT, question.key, Answer((roll,), question.ask.dice))
        times.append(perf_counter() - start)
    return median(times)
