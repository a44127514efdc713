"""What a game says of the party as a whole: its skills side by side, and the night's rewards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple

from weregild.core.asking.questions import Roll
from weregild.core.asking.table import Table
from weregild.core.registry import Part
from weregild.core.state.scene import C, Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans

# Numbers of successes that a roll may score towards a long task, each with its chance.
Scores = Iterable[tuple[int, Fraction | float]]


class RollResult(NamedTuple):
    """How one secret roll went."""

    success: bool
    word: str
    workings: str


class Need(NamedTuple):
    """Care that someone is waiting for."""

    # To follow the patient's name.
    what: str
    # Who is best able to give it.
    advice: str
    # How long it can wait, if not for ever.
    seconds: int | None = None


class Award(NamedTuple):
    """Points that the GM gives each hero at the end of a game night."""

    id: str
    noun: str
    usual: int


class PartyRules(Generic[C]):
    """With no more than these, there is nothing to roll in secret and nothing to earn."""

    usual_skills: ClassVar[tuple[str, ...]] = ()
    health_title: ClassVar[str] = "Health"
    # The columns beside health.
    figure_titles: ClassVar[tuple[str, ...]] = ()
    # Rolls with consequences, which everyone can be asked for besides the skills: ids and labels.
    tests: ClassVar[Mapping[str, str]] = {}
    # What a roll is worth in a long task, in a sentence.
    scoring: ClassVar[str] = "Each roll that succeeds counts as one success."
    # What ending a game night does, in a sentence.
    night: ClassVar[str] = "The log marks the end of the night."
    # Whether it takes dice.
    night_rolls: ClassVar[bool] = False

    def belongs(self, character: C) -> bool:
        return character.sheet.kind == "hero" and not character.state.dead

    def heroes(self, scene: Scene[C]) -> list[C]:
        sheets = scene.world.sheets().items()
        found = (scene.character(who) for who, sheet in sheets if sheet.kind == "hero")
        return [character for character in found if self.belongs(character)]

    def skills(self, world: World, heroes: Sequence[C]) -> list[str]:
        """All that can be rolled for everyone."""
        return []

    def difficulties(self, world: World) -> dict[str, str]:
        """Ids and labels, the usual one first."""
        return {"usual": "Usual"}

    def chance(self, hero: C, skill: str, difficulty: str) -> Spans:
        raise NotImplementedError

    def roll(self, table: Table[C], hero: C, skill: str, difficulty: str) -> RollResult:
        """Spends nothing that a player would have to agree to, and writes no log."""
        raise NotImplementedError

    def roll_openly(self, table: Table[C], hero: C, skill: str, difficulty: str) -> int:
        """With all that the player may choose, and with its log. Gives its successes."""
        raise NotImplementedError

    def successes(self, hero: C, skill: str, difficulty: str) -> Scores:
        """What `roll_openly` would give, with nothing spent."""
        raise NotImplementedError

    def successes_of(self, roll: Roll[Any]) -> Scores:
        """The same for a roll that it is asking for, or none if that roll does not settle it."""
        return ()

    def take_test(self, table: Table[C], test: str, difficulty: str) -> Callable[[C], object]:
        """Asks what is at stake in one of the `tests`, and gives the rule for each hero."""
        raise NotImplementedError

    def figures(self, character: C) -> tuple[Span, ...]:
        """One for each of the `figure_titles`, or none."""
        return ()

    def need(self, scene: Scene[C], patient: C) -> Need | None:
        return None

    def earned(self, hero: C) -> Spans:
        """What the hero has towards getting better."""
        return ()

    def awards(self, world: World) -> tuple[Award, ...]:
        return ()

    def end_night(self, table: Table[C], hero: C, points: Mapping[str, int]) -> None:
        """`points` has each award's amount by its id. The log already says whose they are."""

    def after_night(self, table: Table[C]) -> None:
        """What the night's end does for what the party has in common."""


party_rules = Part[PartyRules[Any]]("party", PartyRules())
