"""Seeded random play among riders, grapplers and monsters. No tie is ever left with one end."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.games.brp.cast import BEREGAR, ITHILWEN, Skirmish, like
from tests.service.any_command import made_up
from tests.service.test_random_play import amend_something, any_answer, state
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.command import commands_of
from weregild.core.commands.sheets import SetField
from weregild.core.episodes.mounts import mount_in
from weregild.core.errors import Refusal
from weregild.core.views.secrecy import known_fight
from weregild.games.brp.rules.grappling.holds import victim_of

WEIGHTS = {"Grapple": 14, "Attack": 6, "Next": 4, "Mount": 3, "UseAbility": 2, "Flee": 1}
WEIGHTS |= dict.fromkeys(("SetStanding", "SetDead", "HideOrReveal", "ChangeSide"), 0.6)
WEIGHTS |= {"RemoveCombatant": 0.2, "CorrectPlace": 0.5}


def check_ties(scene):
    for one in scene.members():
        for hold in one.fight.holds:
            holder = scene.character(hold.holder)
            assert victim_of(scene, holder) is one
            assert not any((one.beaten, holder.beaten))
        assert not one.effect("holding") or victim_of(scene, one)
        if one.astride:
            mount = mount_in(scene, one)
            assert (mount.fight.rider, mount.fight.standing) == (one.id, one.fight.standing)
            assert not any((mount.state.dead, one.state.dead))
    known = known_fight(scene)
    assert all(chip.text for one in known.scene.members() for chip in known.chips(one))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEREGILD_SEEDS", "1"))))
def test_ties_hold_together(campaign_file, open_campaign, seed):
    rng, campaign = Random(seed), open_campaign(campaign_file())
    campaign.thrower = rng
    skilled = {"skills": {"Grapple": 85, "Ride": 70}, "automatic": True}
    fight = Skirmish(campaign, like(BEREGAR, **skilled), like(ITHILWEN, **skilled))
    campaign.perform(SetField(who="Beregar", path=("mount",), value="Horse"))
    for creature in ("warg-rider", "ghoul"):
        fight.play(AddFromTemplate(template=f"bestiary-{creature}"))
    fight.next()
    kinds = commands_of(campaign.game)
    for _ in range(150):
        if not fight.scene.members():
            break
        with suppress(Refusal):
            if fight.run:
                any_answer(rng, campaign, fight.id)
            elif rng.random() < 0.03:
                amend_something(rng, campaign, fight.id)
            else:
                (name,) = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
                command = made_up(rng, fight.scene, kinds[name])
                if name == "Grapple" and fight.scene.encounter.acting:
                    command = kinds[name](who=fight.scene.encounter.acting)
                campaign.perform(command, fight.id)
        if not fight.run:
            check_ties(fight.scene)
    assert state(open_campaign(campaign.path)) == state(campaign)
