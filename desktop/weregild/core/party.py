"""What a game says of the party as a whole: its skills side by side, and the night's rewards."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from weregild.core.scene import F, Scene
from weregild.core.table import Table
from weregild.core.text import Spans


class Verdict(NamedTuple):
    """How one secret roll went."""

    success: bool
    word: str
    workings: str


class Award(NamedTuple):
    """Points that the GM gives each hero at the end of a game night."""

    id: str
    noun: str
    usual: int


class PartyRules(ABC, Generic[F]):
    usual_skills: ClassVar[tuple[str, ...]]
    # What ending a game night does, in a sentence.
    night: ClassVar[str]
    # Whether it takes dice.
    night_rolls: ClassVar[bool] = False

    def belongs(self, fighter: F) -> bool:
        return fighter.sheet.kind == "hero" and not fighter.condition.dead

    def heroes(self, scene: Scene[F]) -> list[F]:
        sheets = scene.world.sheets().items()
        found = (scene.fighter(who) for who, sheet in sheets if sheet.kind == "hero")
        return [fighter for fighter in found if self.belongs(fighter)]

    @abstractmethod
    def skills(self, rules: Any, heroes: Sequence[F]) -> list[str]:
        """All that can be rolled for everyone."""

    @abstractmethod
    def difficulties(self, rules: Any) -> dict[str, str]:
        """Ids and labels, the usual one first."""

    @abstractmethod
    def chance(self, hero: F, skill: str, difficulty: str) -> Spans: ...

    @abstractmethod
    def roll(self, table: Table[F], hero: F, skill: str, difficulty: str) -> Verdict:
        """Spends nothing that a player would have to agree to, and writes no log."""

    @abstractmethod
    def earned(self, hero: F) -> Spans:
        """What the hero has towards getting better."""

    def awards(self, rules: Any) -> tuple[Award, ...]:
        return ()

    @abstractmethod
    def end_night(self, table: Table[F], hero: F, points: Mapping[str, int]) -> None:
        """`points` has each award's amount by its id. The log already says whose they are."""
