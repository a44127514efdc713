"""Duplicating an encounter, and giving a character another part to play."""

from random import Random

import pytest

from weregild.core.commands.combatants import AddCharacter, AddFromTemplate
from weregild.core.commands.encounters import DeleteEncounter, EndFight, NewEncounter, Next
from weregild.core.commands.preparing import DuplicateEncounter, Recast, role_of
from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.registry import GAMES


def made(outcome, shelf):
    return next(key for kind, key in outcome.created if kind == shelf)


def see_through(campaign, command, fight):
    campaign.perform(command, fight)
    while run := campaign.pending(fight):
        campaign.roll_for(fight, run.questions[0].key)


def as_prepared(campaign, key):
    scene = campaign.scene(key)
    fight = scene.encounter
    members = {
        f.name: (
            f.sheet.model_dump(exclude={"home"}),
            f.health,
            (f.fight.side, f.fight.hidden, f.fight.mounted, f.fight.mount in fight.members),
        )
        for f in scene.members()
    }
    return fight.stage, fight.tactics, fight.loot, fight.spoils, members


@pytest.fixture(params=GAMES)
def campaign(request, campaign_file, open_campaign):
    campaign = open_campaign(campaign_file(request.param, sample=True))
    campaign.thrower = Random(0)
    see_through(campaign, EndFight(), campaign.current_encounter)
    return campaign


def test_a_duplicate_has_foes_loot_and_notes_of_its_own(campaign):
    world, first = campaign.world, [*campaign.world.encounters()][-1]
    # One that rides, in a game that has any.
    template = max(campaign.game.bestiary, key=lambda key: world.sheet(key).mount)
    campaign.perform(AddFromTemplate(template=template, hidden=True), first)
    before = as_prepared(campaign, first)
    assert before[1]
    twin = made(campaign.perform(DuplicateEncounter(encounter=first)), "encounter")
    assert as_prepared(campaign, twin) == before
    assert world.episode(twin).name == f"{world.episode(first).name} (copy)"
    campaign.perform(DeleteEncounter(encounter=first))
    assert as_prepared(campaign, twin) == before

    see_through(campaign, Next(), twin)
    foe = next(f for f in campaign.scene(twin).members() if f.sheet.home)
    with campaign.journal.transaction():
        hurt = world.fork()
        hurt.state(foe.id).dead = True
        campaign.journal.commit("Slain", twin, "", hurt.changes(), [])
    see_through(campaign, EndFight(), twin)
    again = made(campaign.perform(DuplicateEncounter(encounter=twin)), "encounter")
    assert as_prepared(campaign, again) == before
    assert not any(f.state.dead for f in campaign.scene(again).members())


def test_a_character_goes_through_every_part_and_keeps_everything(campaign):
    world, fight = campaign.world, [*campaign.world.encounters()][-1]
    who = next(who for who, sheet in world.sheets().items() if sheet.kind == "hero")
    campaign.perform(SetField(who=who, path=("notes",), value="Owes a pony"))
    before = world.sheet(who), world.state(who)
    for role in ("companion", "npc", "template", "hero"):
        campaign.perform(Recast(who=who, role=role))
        assert role_of(campaign.scene().character(who)) == role
        new = made(campaign.perform(NewEncounter()), "encounter")
        assert (who in world.episode(new).members) == (role in ("companion", "hero"))
        assert (who in world.templates()) == (role == "template")
        assert (who in world.episode(fight).members) == (role == "companion")
    assert (world.sheet(who), world.state(who)) == before

    campaign.perform(AddCharacter(who=who), fight)
    foe = next(f.id for f in campaign.scene(fight).members() if f.sheet.home)
    campaign.perform(Recast(who=foe, role="hero"))
    turned = campaign.scene(fight).character(foe)
    assert (turned.fight.side, turned.sheet.home, turned.sheet.automatic) == ("party", None, False)
    shipped = next(iter(campaign.game.bestiary))
    copy = made(campaign.perform(Recast(who=shipped, role="npc")), "sheet")
    assert (world.sheet(copy).kind, world.sheet(shipped).kind) == ("foe", "template")
    see_through(campaign, Next(), fight)
    with pytest.raises(Refusal, match="is still in"):
        campaign.perform(Recast(who=who, role="template"))
