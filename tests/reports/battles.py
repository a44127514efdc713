"""Fights of a given size, played with the game's own tactics and seeded dice."""

from random import Random

from tests.benchmarks.campaigns import act
from weregild.core.analysis.tactics import tactics_of
from weregild.core.asking.play import Script, UnattendedTable
from weregild.core.commands.combatants import AddFromTemplate
from weregild.core.commands.encounters import EndFight, NewEncounter, Next, start
from weregild.core.episodes import turns
from weregild.reports.known import heroes

FOES = {
    "brp": {"orc": 5, "orc-archer": 2, "orc-chief": 1},
    "tor": {"ditch-orc": 5, "reed-archer": 2, "bog-brute": 1},
    "fall": {"bandit": 5, "hunter": 2, "elite-guard": 1},
}


def prepare(campaign, foes=None, party=4, name="The ford"):
    """In a sample campaign, whose party is healed and brought up to strength."""
    campaign.perform(EndFight(), campaign.current_encounter)
    world = campaign.world.fork()
    own = heroes(world)
    for number in range(party):
        who, sheet = own[number % len(own)], world.sheet(own[number % len(own)]).unspoilt()
        if number >= len(own):
            who, sheet = f"hero-{number}", sheet.model_copy(update={"name": f"Éo {'I' * number}"})
        world.put(("sheet", who), sheet)
        world.put(("condition", who), world.game.state_type())
    with campaign.journal.transaction():
        campaign.journal.commit("Set up", "", "", world.changes(), [])
    made = campaign.perform(NewEncounter(name=name)).created
    fight = next(key for shelf, key in made if shelf == "encounter")
    for template, count in (foes or FOES[campaign.game.id]).items():
        campaign.perform(AddFromTemplate(template=f"bestiary-{template}", count=count), fight)
    return fight


def play(campaign, fight, rounds, seed=1):
    """Each turn is an action, as it would be at the table."""
    world, tactics = campaign.world.fork(), tactics_of(campaign.game)
    table = UnattendedTable(world, fight, Script("battle"), Random(seed))
    with campaign.journal.transaction():
        start(table)
        turns.settle(table)
        while (
            table.round <= rounds
            and len({f.fight.side for f in table.members() if not f.beaten}) > 1
        ):
            table.reacted = frozenset()
            if turn := table.encounter.turn:
                tactics.take_turn(table, table.character(turn.who))
            else:
                tactics.declare(table)
            if table.encounter.turn is turn:
                turns.advance(table)
            turns.settle(table)
            campaign.journal.commit("A turn", fight, "", [], table.lines)
            table.said = []
        campaign.journal.commit("A turn", fight, "", world.changes(), [])


def go_on(campaign, episode, steps=99):
    """Next, with the usual choices and thrown dice, until it is over."""
    for _ in range(steps):
        if campaign.world.episode(episode).stage != "finished":
            act(campaign, episode, Next())


def begin(campaign, kind, name):
    made = campaign.perform(NewEncounter(name=name, kind=kind)).created
    return next(key for shelf, key in made if shelf == "encounter")
