"""Being unseated. It is borrowed from BRP Universal Game Engine."""

from collections.abc import Callable

from weregild.core.dice import parse_dice
from weregild.core.numbers import Number
from weregild.core.state.effects import HELPLESS, Clock, Effect
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import FUMBLE
from weregild.games.brp.rules.harm.damage import Harm
from weregild.games.brp.rules.resistance import saves
from weregild.games.brp.rules.timing import next_round

# A wound can unseat, and a fall can wound.
Hurt = Callable[[BrpTable, BrpCharacter, Harm], object]


def after_wound(table: BrpTable, victim: BrpCharacter, hurt: Hurt, *, major: bool) -> None:
    """A major wound unseats a rider, and so does the mount's going down."""
    rider = victim.fight.rider
    if victim.astride and major:
        unseat(table, victim, hurt)
    elif rider and victim.beaten and rider in table.episode.members:
        unseat(table, table.character(rider), hurt)


def unseat(table: BrpTable, rider: BrpCharacter, hurt: Hurt) -> None:
    if not (rider.astride and table.rolls_aftermath):
        return
    rider.fight.mounted = False
    if rider.state.dead:
        return
    rider.suffer(PRONE)
    check = rider.check("in Luck to fall unhurt", rider.times("POW", 5), ("unhurt", "hurt"))
    luck = table.roll(rider, "Luck", check)
    table.log("unseated", rider, level=luck.outcome, roll=luck)
    if luck.outcome is FUMBLE:
        rider.suffer(Effect("Dragged", "dragged", tone="harm"))
    if not luck.outcome.succeeds:
        points = table.total(rider, "the fall", parse_dice(rider.rules.riding.fall))
        fall = Harm(Number.of(points, ""), "A fall from the saddle", words=("source:fall",))
        hurt(table, rider, fall)
    if rider.state.dead or rider.helpless:
        return
    steady, roll = saves(table, rider, "in Stamina not to be stunned", rider.times("CON", 5))
    table.log("shaken_by_fall", rider, stunned=not steady, roll=roll)
    if not steady:
        clock = Clock(next_round(table))
        rider.suffer(Effect("Stunned by the fall", "winded", bars=HELPLESS, clock=clock))
