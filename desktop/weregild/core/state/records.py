"""The stored state that all games share. Each game extends Sheet, Condition and Place.

Conditions, places and encounters are mutable, but hold only immutable values, so that a shallow
copy is a whole one.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import ConfigDict, Field, JsonValue, with_config

from weregild.core.memo import quick_value
from weregild.core.state.calendar import Calendar
from weregild.core.state.chronicle import CampaignNotes, Night
from weregild.core.state.effects import Effect
from weregild.core.state.loot import Purse, Spoils
from weregild.core.state.model import Model, Name, Notes, Phrase
from weregild.core.state.trait import Holdings, Refill, Trait


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


Kind = Literal["hero", "foe", "template"]
Side = Literal["party", "foes"]
Standing = Literal["fighting", "bench", "fled", "surrendered"]
Stage = Literal["prepared", "running", "finished"]


def named_once(items: tuple[T, ...]) -> tuple[T, ...]:
    """For lists whose entries are known by name."""
    if len({item.name.casefold() for item in items}) < len(items):
        raise ValueError("each needs a name of its own")
    return items


class Sheet(Model):
    name: Name
    kind: Kind = "hero"
    description: Phrase = ""
    notes: Notes = ""
    # Whether the program rolls this character's dice and takes its usual choices.
    automatic: bool = False
    # For a foe, the template that it came from; for a template, where its figures came from.
    origin: Phrase = ""
    # The encounter that a foe was made for, and is deleted with.
    home: str | None = None
    tags: Annotated[tuple[Name, ...], Field(max_length=30)] = ()
    # Out of play, but kept.
    archived: bool = False
    money: Annotated[int, Field(ge=-999_999_999, le=999_999_999)] = 0
    coin: Phrase = "silver pennies"
    # The digest of its picture, which the campaign's file holds apart.
    portrait: Phrase = ""
    traits: Holdings = ()
    # The name of the character that this one rides. A template names another template.
    mount: Phrase = ""

    def unspoilt(self) -> "Sheet":
        """Without the marks that fights leave on a sheet, such as broken gear."""
        return self


# A stored field that today's record lacks must be noticed, and not silently dropped.
_STRICT = ConfigDict(extra="forbid")


@dataclass(frozen=True)
class Spent:
    """What is gone from one pool."""

    pool: str
    points: int
    refill: Refill = "never"
    # Seconds towards getting it back.
    waited: int = 0


@dataclass(frozen=True)
class Using:
    """A trait's use, as it was chosen."""

    key: str
    level: int = 1
    targets: tuple[str, ...] = ()


@with_config(_STRICT)
@dataclass
class CharacterState:
    dead: bool = False
    effects: tuple[Effect, ...] = ()
    # How time outside a fight is spent. Blank is the game's usual way.
    activity: str = ""
    # Not a hero, but goes where they go: a horse, a guide, a hired sword.
    with_party: bool = False
    spent: tuple[Spent, ...] = ()
    last_use: Using | None = None

    def known(self) -> Self:
        """A copy without whatever else the game keeps from the character's player."""
        return replace(self, last_use=None)

    def spent_of(self, pool: str) -> int:
        return next((spent.points for spent in self.spent if spent.pool == pool), 0)

    def set_spent(self, pool: str, points: int, refill: Refill = "never", waited: int = 0) -> None:
        others = tuple(spent for spent in self.spent if spent.pool != pool)
        self.spent = (*others, Spent(pool, points, refill, waited)) if points > 0 else others


@with_config(_STRICT)
@dataclass
class FightState:
    """A character's part in one episode."""

    key: str = ""
    side: Side = "party"
    standing: Standing = "fighting"
    hidden: bool = False
    squad: str = ""
    intent: str = ""
    target: str | None = None
    # In the saddle, of `mount` if there is one. A mount knows its `rider` in or out of it.
    mounted: bool = False
    mount: str | None = None
    rider: str | None = None
    # A mount that does not fight of its own accord.
    led: bool = False
    # For one of the party, its gauges as it came into the episode. Format 0001 kept none.
    began_with: tuple[tuple[str, int], ...] = ()


@quick_value
class Turn:
    who: str
    phase: str
    # Tells apart the turns of someone who has several.
    note: str = ""
    score: int | None = None
    why: str = ""
    begun: bool = False
    done: bool = False

    def marked(self, *, begun: bool, done: bool) -> "Turn":
        return Turn(self.who, self.phase, self.note, self.score, self.why, begun, done)


@dataclass(frozen=True)
class Leftover:
    """Something that a fight may leave behind, and whether it does."""

    who: str
    # A condition goes on, a weapon stays lost, an ally stays with the party. What is passing
    # always ends, and is listed only to come back if the fight is taken up again.
    kind: Literal["effect", "weapon", "ally", "passing"]
    name: str
    kept: bool
    effect: Effect | None = None
    # For an ally who was made for this fight, and would otherwise be left with it.
    newcomer: bool = False


@with_config(_STRICT)
@dataclass
class Episode:
    """Something that the party does over many actions. Each kind extends it."""

    name: str
    number: int = 0
    # Each kind's record gives its own id as the default.
    kind: str = ""
    stage: Stage = "prepared"
    members: tuple[str, ...] = ()
    # Labels and keys that were ever given out; neither is given twice.
    labels: tuple[str, ...] = ()
    keys: str = ""
    spoils: Spoils = field(default=Spoils(), kw_only=True)
    # The GM's notes on how to play it.
    tactics: str = field(default="", kw_only=True)

    @property
    def acting(self) -> str | None:
        return None

    @property
    def progress(self) -> str:
        """How far it has got, such as “round 3”."""
        return ""

    @property
    def status(self) -> str:
        words = (self.stage == "running" and self.progress) or self.stage
        return words[0].upper() + words[1:]


@dataclass
class Encounter(Episode):
    """A fight."""

    kind: str = "fight"
    # The GM's notes on the loot. The things themselves are in `spoils`.
    loot: str = ""
    round: int = 0
    phase: str = ""
    # Whether the phase goes on until the GM ends it.
    waits: bool = False
    turns: tuple[Turn, ...] = ()
    # What holds for the whole field, such as darkness, in the game's own words.
    circumstances: tuple[str, ...] = ()
    # Listed when the fight ends.
    leftovers: tuple[Leftover, ...] = ()

    def turn_index(self) -> int | None:
        """Where the turn being taken is in the order."""
        for index, turn in enumerate(self.turns):
            if not turn.done and turn.phase == self.phase:
                return index
        return None

    @property
    def turn(self) -> Turn | None:
        """The turn being taken."""
        index = self.turn_index()
        return None if index is None else self.turns[index]

    @property
    def acting(self) -> str | None:
        turn = self.turn if self.stage == "running" else None
        return turn.who if turn else None

    @property
    def progress(self) -> str:
        return f"round {self.round}" if self.round else ""


class Party(Model):
    """What the heroes hold in common, in a game where they hold anything."""

    def known(self) -> Self:
        """Without what the players may not know."""
        return self


class HouseRule(Model):
    """The fields of one section of the rulebook that the GM has changed."""

    changes: dict[str, JsonValue]


class Lineage(Model):
    """What a character's JSON files have brought, for telling who changed what in the next."""

    # Tells this campaign's copy of the character from others. Blank where it was made.
    mark: str = ""
    # The baseline that the files have brought, packed, and a digest of each file's last copy.
    received: str = ""
    seen: tuple[str, ...] = ()


Record = (
    Sheet
    | CharacterState
    | FightState
    | Episode
    | Party
    | HouseRule
    | Trait
    | Lineage
    | Calendar
    | Night
    | CampaignNotes
    | Purse
)
