"""The exact odds of one blow."""

from fractions import Fraction
from typing import Any

from weregild.core.errors import Refusal
from weregild.core.game import Blow
from weregild.core.odds import exact_odds
from weregild.core.scene import Scene
from weregild.core.table import Table
from weregild.core.world import World


def blow_odds(world: World, blow: Blow) -> dict[str, Fraction]:
    world = world.fork()
    if blow.attacker == blow.defender:
        # One of a kind against its like.
        twin = f"{blow.defender}-twin"
        world.put(("sheet", twin), world.sheet(blow.defender))
        world.put(("condition", twin), world.condition(blow.defender))
        blow = blow._replace(defender=twin)
    for who in (blow.attacker, blow.defender):
        if world.condition(who).dead:
            raise Refusal(f"{world.sheet(who).name} is dead.")

    def rule(table: Table[Any]) -> str:
        return world.game.blow(table, blow)

    odds = exact_odds(world, rule)
    return {name: odds.get(name, Fraction(0)) for name in world.game.outcomes(Scene(world), blow)}
