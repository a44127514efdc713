"""The exact odds of one blow, or of the rest of an attack that is under way."""

from collections.abc import Generator
from fractions import Fraction

from weregild.core.analysis.blows import Blow, blow_rules
from weregild.core.analysis.live_odds import LiveOdds
from weregild.core.analysis.odds import Odds, counted, counting
from weregild.core.asking.questions import Answer, Question
from weregild.core.asking.table import Table
from weregild.core.commands.using import UseTrait
from weregild.core.errors import Refusal
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.service import codec
from weregild.service.campaign import Run


def blow_odds(world: World, blow: Blow) -> Odds:
    return counted(counting_blow(world, blow))


def counting_blow(world: World, blow: Blow) -> Generator[None, None, Odds]:
    world = world.fork()
    if blow.attacker == blow.defender:
        # One of a kind against its like.
        twin = f"{blow.defender}-twin"
        world.put(("sheet", twin), world.sheet(blow.defender))
        world.put(("condition", twin), world.state(blow.defender))
        blow = blow._replace(defender=twin)
    for who in (blow.attacker, blow.defender):
        if world.state(who).dead:
            raise Refusal(f"{world.sheet(who).name} is dead.")

    def rule(table: Table) -> str:
        return blow_rules(world.game).blow(table, blow)

    odds = yield from counting(world, rule)
    return {
        name: odds.get(name, Fraction(0))
        for name in blow_rules(world.game).outcomes(Scene(world), blow)
    }


def has_odds(run: Run, question: Question) -> bool:
    """Whether the question is a step on the way to a blow's outcome."""
    if run.amendment:
        return False
    table = run.table
    asked = [key.split("/")[1] for key in (*(step.key for step in table.steps), question.key)]
    if question.wounded or asked[-1] == "insist":
        return False
    command = codec.load_command(table.game, run.draft)
    if isinstance(command, UseTrait):
        return asked[-1] != "ability"
    return blow_rules(table.game).is_striking(table, command, asked)


def odds_ahead(
    world: World, run: Run, question: Question, supposed: Answer
) -> Generator[None, None, Odds]:
    """Counts a little at each step. `supposed` is an option, or the faces typed so far."""
    command = codec.load_command(world.game, run.draft)
    return (yield from LiveOdds(world, command, run.table, question.key, supposed).count())
