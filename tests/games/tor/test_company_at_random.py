"""Seeded random play of the Company's commands, in Fellowship Phases and between them."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.service.any_command import made_up
from tests.service.test_random_play import amend_something, any_answer, state
from weregild.core.commands.command import commands_of
from weregild.core.commands.encounters import EndFight, NewEncounter, Next
from weregild.core.commands.house_rules import SetRules
from weregild.core.commands.sheets import AddItem
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.games.tor.rules.commands.phase import SetPhase
from weregild.reports.known import heroes
from weregild.reports.players_screen import showing
from weregild.ui.printing.document import encounter_report

PLAYED = """SetCompany CallPatron Sing RollHoard SetEye Revelation SetPhase Undertake BuyRank
AwardPoints ShadowTest SetTally UsePool SetStanding SetDead ResumeFight EndNight RemoveCombatant"""
VIRTUES = ("heir-of-arnor", "telchars-secrets", "artificer-of-eregion", "favour-of-the-lady")


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_random_play(campaign_file, open_campaign, seed):
    rng, campaign = Random(seed), open_campaign(campaign_file("tor", sample=True))
    campaign.thrower, fight = rng, campaign.current_encounter
    start = state(campaign), campaign.world.party()
    campaign.perform(EndFight(), fight)
    campaign.perform(SetRules(changes={"eye": {"watching": True}}), "")
    for who, virtue in zip(heroes(campaign.world), VIRTUES, strict=True):
        campaign.perform(
            AddItem(who=who, path=("traits",), value={"trait": virtue, "name": virtue}), ""
        )
    phase, kinds = fight, [commands_of(campaign.game)[name] for name in PLAYED.split()]
    for _ in range(200):
        luck, over = rng.random(), campaign.world.episode(phase).stage == "finished"
        with suppress(Refusal):
            if campaign.pending(phase):
                any_answer(rng, campaign, phase) if luck > 0.05 else campaign.abandon(phase)
            elif over and (luck < 0.7 or phase == fight):
                campaign.perform(NewEncounter(kind="fellowship"), "")
                phase = list(campaign.world.episodes())[-1]
                campaign.perform(SetPhase(yule=luck < 0.4), phase)
            elif luck < 0.3:
                campaign.perform(Next(), phase)
            elif luck < 0.36:
                amend_something(rng, campaign, phase)
            else:
                command = made_up(rng, Scene(campaign.world, fight), rng.choice(kinds))
                campaign.perform(command, phase)
        assert "Eye" not in str(showing(Scene(campaign.world, phase), ()))
    assert "Eye Awareness" not in str(encounter_report(campaign, phase, players=True))
    while campaign.pending(phase) or campaign.journal.undoable:
        campaign.undo(phase)
    assert (state(campaign), campaign.world.party()) == start
