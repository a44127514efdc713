"""A Fellowship Phase's record."""

from dataclasses import dataclass
from typing import Literal

from weregild.core.numbers import plural
from weregild.core.state.records import Episode
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene

Step = Literal["points", "undertakings", "weeks", "over"]
STEPS: dict[Step, str] = {
    "points": "spending points",
    "undertakings": "undertakings",
    "weeks": "the weeks pass",
    "over": "at its end",
}


@dataclass(frozen=True)
class Undertaken:
    name: str
    # The hero whose own it is, as at Yule. Blank is the Company's.
    who: str = ""
    # By a calling.
    free: bool = False


@dataclass
class FellowshipPhase(Episode):
    kind: str = "fellowship"
    days: int = 7
    yule: bool = False
    place: str = ""
    step: Step = "points"
    undertaken: tuple[Undertaken, ...] = ()

    @property
    def progress(self) -> str:
        return STEPS[self.step]

    @property
    def length(self) -> str:
        weeks, days = divmod(self.days, 7)
        return plural(self.days, "day") if days else plural(weeks, "week")

    @property
    def setting(self) -> str:
        """Such as “Yule, 3 weeks at Bree”."""
        return "Yule, " * self.yule + self.length + f" at {self.place}" * bool(self.place)

    def undertakings_of(self, who: str) -> list[str]:
        return [one.name for one in self.undertaken if one.who == who]


def phase_of(scene: TorScene) -> FellowshipPhase:
    return scene.world.episode_as(FellowshipPhase, scene.encounter_id)


def heroes_in(scene: TorScene) -> list[TorCharacter]:
    return [one for one in scene.members() if one.is_hero and one.present]


def ranks_gained(hero: TorCharacter) -> str:
    names = dict.fromkeys(hero.state.raised)
    return ", ".join(f"{name} {hero.hero.rank(name)}" for name in names)
