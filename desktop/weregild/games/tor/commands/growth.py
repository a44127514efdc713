"""The commands that award experience and spend it."""

from typing import ClassVar

from weregild.core.actions.board import OnCombatant
from weregild.core.command import Command
from weregild.core.errors import Refusal
from weregild.core.records import Name, Phrase
from weregild.games.tor import experience
from weregild.games.tor.fighter import TorTable
from weregild.games.tor.records import Small


class AwardPoints(OnCombatant):
    aside: ClassVar[bool] = True
    skill_points: Small = 0
    adventure_points: Small = 0
    reason: Phrase = ""

    def label(self, table: TorTable) -> str:
        why = f": {self.reason}" * bool(self.reason)
        return f"Award points to {table.fighter(self.who).name}{why}"

    def run(self, table: TorTable) -> None:
        if not (self.skill_points or self.adventure_points):
            raise Refusal("Give at least one point.")
        fighter = table.fighter(self.who)
        news = experience.award(fighter, self.skill_points, self.adventure_points)
        table.say("{}: {}.", fighter, news)


class BuyRank(OnCombatant):
    aside: ClassVar[bool] = True
    name: Name

    def label(self, table: TorTable) -> str:
        return f"{table.fighter(self.who).name} buys a rank of {self.name}"

    def run(self, table: TorTable) -> None:
        experience.improve(table, table.fighter(self.who), self.name)


COMMANDS: tuple[type[Command], ...] = (AwardPoints, BuyRank)
