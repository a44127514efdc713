"""The commands of a Fellowship Phase, besides Next."""

from typing import Annotated

from pydantic import Field

from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.model import Name, Phrase
from weregild.core.traits.pools import refill
from weregild.games.tor.rules.character import TorTable
from weregild.games.tor.rules.commands.company import Share
from weregild.games.tor.rules.commands.rest import heroes_among
from weregild.games.tor.rules.commands.sheets import TakeTreasureHome
from weregild.games.tor.rules.phase import spirits, undertakings
from weregild.games.tor.rules.phase.record import heroes_in, phase_of

MOST_DAYS = 366


class SetPhase(Command, id="SetPhase"):
    """What is left out stays as it is."""

    name: Name | None = None
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] | None = None
    yule: bool | None = None
    place: Phrase | None = None

    def label(self, table: TorTable) -> str:
        return "Set up the Fellowship Phase"

    def run(self, table: TorTable) -> None:
        phase = phase_of(table)
        if phase.stage != "prepared" and self.yule not in (None, phase.yule):
            raise Refusal("Whether it is Yule is settled as the Phase starts. Undo that first.")
        for field, value in self:
            if value is not None:
                setattr(phase, field, value)


class Undertake(Command, id="Undertake"):
    """One that was passed over, or one more than the rules allow."""

    def label(self, table: TorTable) -> str:
        return "An undertaking"

    def run(self, table: TorTable) -> None:
        if phase_of(table).stage != "running" or not heroes_in(table):
            raise Refusal("Start the Fellowship Phase first, with at least one hero in it.")
        if not (allowances := undertakings.allowances(table)):
            table.insist("The Company has had all its undertakings")
        for due in allowances or [undertakings.Allowance()]:
            undertakings.choose(table, due)


class StoreTreasure(Command, id="StoreTreasure"):
    """So that nobody sets out again under its Load."""

    def label(self, table: TorTable) -> str:
        return "Everyone leaves Treasure at home"

    def run(self, table: TorTable) -> None:
        if not (laden := [hero for hero in heroes_in(table) if hero.hero.treasure]):
            raise Refusal("Nobody carries any Treasure.")
        for hero in laden:
            table.log("treasure_stored", hero, treasure=hero.hero.treasure)
            TakeTreasureHome(who=hero.id).run(table)


class HopeAndShadow(Command, id="FellowshipPhase"):
    """A Phase in one step, as campaigns of format 0001 hold it. Amending plays it again."""

    company: tuple[str, ...]
    yule: bool = False
    shed: tuple[Share, ...] = ()

    def label(self, table: TorTable) -> str:
        return "Yule" if self.yule else "A Fellowship Phase"

    def run(self, table: TorTable) -> None:
        heroes = heroes_among(table, self.company)
        shed = {share.who: share.points for share in self.shed}
        table.log("fellowship_phase", heroes=heroes, yule=self.yule)
        for hero in heroes:
            spirits.restore(table, hero, shed.get(hero.id, 0), yule=self.yule)
            refill(hero, "phase")
            hero.state.raised = ()
