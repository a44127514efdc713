"""How everyone fights in a forecast or a sample, and how to tell what the fight did to them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from weregild.core.asking.questions import Choice, Offer
from weregild.core.asking.table import Table
from weregild.core.registry import Part
from weregild.core.state.held import Held
from weregild.core.state.scene import C
from weregild.core.traits.pools import own_pool

T = TypeVar("T")
# What a spell, an ability or an item is good for in a fight.
Aim = Literal["harm", "hinder", "heal", "strengthen", "other"]
_IN_EVERY_GAME = (
    "Hidden foes join in at once, and the bench stays out.",
    "Nobody flees, surrenders or strikes the fallen. What becomes of a beaten party is not "
    "counted.",
)


@dataclass(frozen=True)
class Tactics(ABC, Generic[C]):
    """They pick actions and answer the rules' questions. What follows is the rules' affair."""

    # Whether the party spends nothing. Its foes play as ever.
    sparing: bool = False

    # What the GM is told: the game's own assumptions, and what counts as a lasting injury.
    habits: ClassVar[tuple[str, ...]]
    injury: ClassVar[str]
    # What a party that spends nothing goes without.
    spared: ClassVar[str] = "points, powers or items"
    # Whether the game leaves anyone bleeding.
    bleeds: ClassVar[bool] = False

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (*self.habits, *_IN_EVERY_GAME)

    def declare(self, table: Table[C]) -> None:
        """Makes the decisions that players would, in a phase that waits for them."""

    @abstractmethod
    def take_turn(self, table: Table[C], character: C) -> None:
        """Whoever finds nothing to do lets the turn pass."""

    def rounds_apart(self, table: Table[C]) -> int:
        """How long the sides may take to meet, which does not count towards a stalemate."""
        return 0

    def choose(self, who: C, purpose: str, choice: Choice[T]) -> T:
        return choice.usual.value

    def take_up(self, who: C, purpose: str, offer: Offer[T]) -> T:
        """Switches on what can be spared. What needs the GM's judgement stays as it starts."""
        if not self.spends(who):
            return (offer.options[0] if offer.points else offer.usual).value
        wanted = not offer.judged and self.can_spare(who, offer.points)
        return (offer.options[1] if wanted else offer.usual).value

    def spends(self, character: C) -> bool:
        return not (self.sparing and character.fight.side == "party")

    def points(self, character: C) -> int:
        """What is left of those that the game pays for powers with."""
        return 0

    def can_spare(self, character: C, points: int) -> bool:
        return not points or points < self.points(character)

    def worth(self, table: Table[C], user: C, held: Held, aim: Aim) -> int:
        """How much a use is to be preferred to others with its aim. At 0 it is never made."""
        return int(aim != "other")

    def needs_healing(self, patient: C, amount: int) -> bool:
        now, most, _, _ = patient.health
        return now * 3 <= most and not self.dying(patient)

    def stock(self, character: C) -> dict[str, int]:
        """What the character has of each thing that a fight can use up, and not give back."""
        supplies = (own_pool(character, held) for held in character.held)
        return {s.name: s.left for s in supplies if s and s.refill not in ("round", "episode")}

    def dying(self, character: C) -> bool:
        return False

    def bleeding(self, character: C) -> bool:
        return False

    def injuries(self, character: C) -> int:
        """How many lasting ones the character has."""
        return 0


tactics_of = Part[Tactics[Any]]("tactics")
