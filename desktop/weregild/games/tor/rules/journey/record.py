"""A journey's record, and what follows from it."""

from dataclasses import dataclass
from typing import Literal, get_args

from weregild.core.state.calendar import Date, Season
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.records import Episode, Spent
from weregild.core.state.scene import Scene
from weregild.games.tor.rules.journey.route import Leg, with_starts

Role = Literal["guide", "scout", "lookout", "hunter"]
ROLES: tuple[Role, ...] = get_args(Role)
TITLES: dict[Role, str] = dict(zip(ROLES, ("Guide", "Scout", "Look-out", "Hunter"), strict=True))
SKILL_OF: dict[Role, str] = dict(
    zip(ROLES, ("Travel", "Explore", "Awareness", "Hunting"), strict=True)
)
# Riding and a forced march each halve a hex's day, so time is counted in quarters of one.
QUARTERS = 4


@dataclass(frozen=True)
class Stop:
    """An event that has been played."""

    hex: int
    day: int
    event: str
    role: Role
    passed: bool


@dataclass
class Journey(Episode):
    kind: str = "journey"
    legs: tuple[Leg, ...] = ()
    # None follows the calendar.
    season: Season | None = None
    mounted: bool = False
    forced: bool = False
    # Whether the program rolls the Loremaster's dice.
    automatic: bool = True
    # Who has which. Until the Company sets out, none means as last time, or else as suggested.
    roles: tuple[tuple[str, Role], ...] = ()
    set_out: Date | None = None
    hex: int = 0
    # The time that the way so far takes, and the whole days of it that have passed.
    quarters: int = 0
    days: int = 0
    # Events still to be faced before the Company can leave a Perilous Area.
    perils: int = 0
    stops: tuple[Stop, ...] = ()
    arrived: bool = False
    # What each hero has used of things that come once a journey.
    used: tuple[tuple[str, Spent], ...] = ()

    @property
    def length(self) -> int:
        return sum(leg.hexes for leg in self.legs)

    @property
    def progress(self) -> str:
        return f"hex {self.hex} of {self.length}" if self.stage != "prepared" else ""

    @property
    def day(self) -> int:
        """The one that it is, which counts a part of one."""
        return max(1, self.days, -(-self.quarters // QUARTERS))

    def leg_at(self, number: int) -> Leg:
        return next(leg for first, leg in with_starts(self.legs) if number < first + leg.hexes)

    def paced(self, days: int) -> int:
        """In quarters."""
        return days * QUARTERS // (1 + self.mounted)

    def time_to(self, number: int) -> int:
        """In quarters, from where the Company is."""
        ahead = [self.leg_at(n) for n in range(self.hex + 1, number + 1)]
        hard = sum(leg.going == "hard" for leg in ahead)
        return self.paced(len(ahead)) // (1 + self.forced) + self.paced(hard)

    @property
    def days_left(self) -> int:
        """If no event adds or saves any."""
        return max(0, -(-(self.quarters + self.time_to(self.length)) // QUARTERS) - self.days)


def journey_of(scene: Scene) -> Journey:
    return scene.world.episode_as(Journey, scene.encounter_id)


def season_of(scene: Scene) -> Season:
    """A calendar that has no seasons is taken to be in spring."""
    journey = journey_of(scene)
    date = journey.set_out if journey.stage == "finished" else scene.world.calendar().now
    return journey.season or (Reckoning.of(scene.world).season(date) if date else None) or "spring"


def last_journey(scene: Scene) -> Journey | None:
    """The other one on which the Company last set out."""
    others = (e for key, e in scene.world.episodes().items() if key != scene.encounter_id)
    begun = [e for e in others if isinstance(e, Journey) and e.stage != "prepared"]
    return max(begun, key=lambda e: (e.set_out or (), e.number), default=None)
