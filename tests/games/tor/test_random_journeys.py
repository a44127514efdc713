"""Seeded random play on the road: nothing raises, an idle amendment is idle, and undo is whole."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.service.any_command import made_up
from tests.service.test_random_play import amend_something, any_answer, state
from weregild.core.commands.command import commands_of
from weregild.core.commands.encounters import EndFight, ResumeFight
from weregild.core.errors import Refusal
from weregild.reports.players_screen import showing
from weregild.service.amendment import AMENDMENT

WEIGHTS = {"Next": 120, "PlanJourney": 12, "SetRoles": 8, "DeleteEncounter": 0, "DeleteSheet": 0.2}


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_random_play_on_a_journey(campaign_file, open_campaign, seed):
    rng = Random(seed)
    campaign = open_campaign(campaign_file("tor", sample=True))
    campaign.thrower, fight, start = rng, campaign.current_encounter, state(campaign)
    campaign.perform(EndFight(), fight)
    road = next(key for key, e in campaign.world.episodes().items() if e.kind == "journey")
    kinds = commands_of(campaign.game)
    for _ in range(120):
        luck = rng.random()
        with suppress(Refusal):
            if luck < 0.03:
                campaign.back(road, automatic_too=True)
            elif luck < 0.06:
                amend_something(rng, campaign, road)
            elif campaign.pending(road) and luck > 0.12:
                any_answer(rng, campaign, road)
            elif campaign.world.episode(road).stage == "finished":
                campaign.perform(ResumeFight(), road)
            else:
                (kind,) = rng.choices(
                    list(kinds.values()), [WEIGHTS.get(name, 1) for name in kinds]
                )
                campaign.perform(made_up(rng, campaign.scene(fight), kind), road)
        if campaign.pending(AMENDMENT):
            campaign.abandon(AMENDMENT)
        journey = campaign.world.episode(road)
        assert 0 <= journey.hex <= journey.length
        assert showing(campaign.world.scene(road), reversed(campaign.actions(road))).heading
    assert state(open_campaign(campaign.path)) == state(campaign) != start
    while campaign.undo_label(road):
        campaign.undo(road)
    assert state(campaign) == start
