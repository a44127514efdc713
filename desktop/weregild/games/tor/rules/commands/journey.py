"""Setting a journey up. Marching is what Next does."""

from typing import ClassVar

from weregild.core.commands.command import Command
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Season
from weregild.core.state.model import Name
from weregild.games.tor.rules.character import TorTable
from weregild.games.tor.rules.commands.rest import Rider
from weregild.games.tor.rules.journey import roles
from weregild.games.tor.rules.journey.march import hexes
from weregild.games.tor.rules.journey.record import ROLES, TITLES, journey_of
from weregild.games.tor.rules.journey.route import read_route


class PlanJourney(Command, id="PlanJourney"):
    """On the way, it changes what lies ahead."""

    route: str
    name: Name | None = None
    season: Season | None = None
    mounted: bool = False
    forced: bool = False
    automatic: bool = True

    def label(self, table: TorTable) -> str:
        return f"Set up {self.name or table.episode.name}"

    def run(self, table: TorTable) -> None:
        journey, legs = journey_of(table), read_route(self.route)
        if sum(leg.hexes for leg in legs) < journey.hex:
            raise Refusal(
                f"The Company has come {hexes(journey.hex)} already. Keep them in the route."
            )
        changed = (legs, self.mounted, self.forced) != (
            journey.legs,
            journey.mounted,
            journey.forced,
        )
        journey.name, journey.legs, journey.season = self.name or journey.name, legs, self.season
        journey.mounted, journey.forced, journey.automatic = (
            self.mounted,
            self.forced,
            self.automatic,
        )
        if journey.perils and not journey.leg_at(journey.hex).peril:
            journey.perils = 0
        if changed and table.under_way:
            way = hexes(journey.length)
            table.log("route_changes", hexes=way, mounted=self.mounted, forced=self.forced)


class SetRoles(Command, id="SetRoles"):
    guide: str
    scouts: tuple[str, ...]
    lookouts: tuple[str, ...]
    hunters: tuple[str, ...]

    def label(self, table: TorTable) -> str:
        return "Change the roles"

    def run(self, table: TorTable) -> None:
        journey, heroes = journey_of(table), {hero.id: hero for hero in roles.able(table)}
        given = zip(ROLES, ((self.guide,), self.scouts, self.lookouts, self.hunters), strict=True)
        crew = {role: [hero for who, hero in heroes.items() if who in ids] for role, ids in given}
        if vacant := next((role for role in ROLES if not crew[role]), None):
            raise Refusal(f"The Company needs a {TITLES[vacant]}.")
        if len(heroes) >= len(ROLES) and (busy := roles.overworked(crew)):
            table.insist(f"{busy[0].name} has several roles, though there are heroes enough")
        journey.roles = roles.as_stored(crew)
        if table.under_way:
            duties = [(heroes[who], TITLES[role]) for who, role in journey.roles]
            table.log("roles_change", roles=duties)


class SetMounts(Command, id="SetMounts"):
    allowed_mid_action: ClassVar[bool] = True
    riders: tuple[Rider, ...]

    def label(self, table: TorTable) -> str:
        return "Change the mounts’ Vigour"

    def run(self, table: TorTable) -> None:
        for rider in self.riders:
            if (hero := table.character(rider.who)).is_hero:
                hero.alter_hero(mount_vigour=rider.vigour)
