"""A trait: whatever a character has or suffers that bears on play, as data.

The words in one are its game's; `core.traits.checking` holds them to its vocabulary.
"""

from itertools import count
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StrictBool,
    StrictInt,
    StringConstraints,
)

from weregild.core.state.model import Model, Name, Phrase

Word = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=120)
]
Words = Annotated[
    tuple[Word, ...],
    BeforeValidator(lambda words: (words,) if isinstance(words, str) else words),
    Field(max_length=20),
]
Whole = Annotated[StrictInt, Field(ge=-999, le=999)]
Bar = Literal["act", "attack", "defend", "parry", "dodge", "hope"]
Who = Literal["self", "allies", "foes", "one", "chosen"]
Among = Literal["anyone", "foes", "allies"]
Refill = Literal["round", "episode", "day", "phase", "never"]
MOST_ITEMS = 999
# The kind of trait that is counted, and can be handed over.
ITEM = "item"
# As a cost, the trait's own pool. As a use's roll, a skill that has the trait's name.
OWN = "own"
# As an amount, the level at which a use is made.
LEVEL = "level"
Parameter = Whole | Phrase | Annotated[tuple[Phrase, ...], Field(max_length=20)]
Parameters = Annotated[dict[Word, Parameter], Field(max_length=10)]


class Scaled(Model):
    """`each`, times the higher of `per` and `least`."""

    each: Whole | Word = 1
    per: Word
    least: Whole = 0


# A word is dice, a score such as "valour", or a parameter such as "$amount".
Amount = Whole | Word | Scaled
Cost = dict[Word, Amount]


class Circumstantial(Model):
    # With "foe" it concerns the other party to a blow. Circumstances are still the holder's.
    whose: Literal["own", "foe"] = "own"
    when: Words = ()
    unless: Words = ()


class Change(Circumstantial):
    """What holding the trait does to a roll or a figure."""

    # Its toggle's answer is filed under this.
    id: Phrase = ""
    to: Annotated[Words, Field(min_length=1)]
    add: Amount | None = None
    times: Annotated[float, Field(ge=0, le=100, strict=True)] | None = None
    dice: Amount | None = None
    favoured: StrictBool = False
    ill_favoured: StrictBool = False
    inspired: StrictBool = Field(False, title="Allows it to be Inspired")
    magical: StrictBool = Field(False, title="Allows a Magical success")
    secondary: StrictBool = Field(False, title="Makes it a secondary action")
    # Whether it is rolled as if in each of these states, whatever the roller's own.
    treat: dict[Word, StrictBool] = Field(default_factory=dict, title="Treats the roller as")
    # Either of these makes it a toggle beside the roll, which starts on if it is usual.
    cost: Cost = Field(default_factory=dict)
    ask: Phrase = ""
    usual: StrictBool = False

    @property
    def is_toggle(self) -> bool:
        return bool(self.cost or self.ask)

    @property
    def only_allows(self) -> bool:
        """It is no toggle of its own, but one more thing that a point can buy."""
        if not (self.is_toggle and (self.inspired or self.magical)):
            return False
        rest = (self.add, self.dice, self.favoured, self.ill_favoured, self.secondary, self.treat)
        return not any(rest)


class Step(Model):
    """One thing that is done, such as to harm, heal, apply or test."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    # With none, whoever the use or the event is about.
    who: Who | None = None
    harm: Amount | None = None
    source: Words = ()
    armour: StrictBool = True
    heal: Amount | None = None
    # Below zero, it restores.
    drain: Amount | None = None
    pool: Word | None = None
    apply: "Word | Traitlike | None" = None
    rounds: Amount | None = None
    lift: Word | None = None
    test: Word | None = None
    against: Word | None = None
    shadow: Amount | None = None
    # One more attack: with the "same" weapon, or with one that is named.
    attack: Word | None = None
    # A creature of the bestiary, by name, which joins the holder's side.
    summon: Word | None = Field(None, title="Summon")
    passed: "Steps" = Field((), alias="pass")
    fail: "Steps" = ()


Steps = Annotated[tuple[Step, ...], Field(max_length=10)]


class Reaction(Circumstantial):
    on: Word
    steps: Annotated[Steps, Field(min_length=1)]


class Use(Model):
    action: Literal["turn", "free"] = "turn"
    cost: Cost = Field(default_factory=dict)
    # The skill that the user must pass first. The game says what a failure costs.
    roll: Word | None = None
    who: Who = "one"
    # Whom "one" and "chosen" are picked from, and how many may be chosen.
    among: Among = "anyone"
    most: Amount | None = None
    steps: Steps = ()

    @property
    def is_aimed(self) -> bool:
        return self.who in ("one", "chosen")

    @property
    def levelled(self) -> bool:
        """Whether its user picks a level, which is so if the price or the reach goes by one."""
        amounts = (*self.cost.values(), self.most)
        return any((a.per if isinstance(a, Scaled) else a) == LEVEL for a in amounts)


class Pool(Model):
    """Points of the trait's own, for its costs to come from."""

    # For an item, how many come together.
    max: Amount = 1
    refill: Refill = "never"


class Oddity(Model):
    """A hook in its game's rules, for what the vocabulary cannot say. The game types the rest."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    id: Word


class Reminder(Model):
    # Rolls, events, or "use".
    at: Annotated[Words, Field(min_length=1)]
    text: Annotated[Phrase, Field(min_length=1)]
    when: Words = ()


class Traitlike(Model):
    """All that a trait written inside a step needs."""

    name: Phrase = ""
    changes: Annotated[tuple[Change, ...], Field(max_length=20)] = ()
    bars: tuple[Bar, ...] = ()
    # Once applied, it outlives the fight.
    lasting: StrictBool = False
    # Once applied, it ends when whoever gave it is out of the fight.
    bound: StrictBool = False


class Trait(Traitlike):
    id: Phrase = ""
    name: Name
    kind: Word
    about: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = ""
    origin: Name = "your own"
    # With the value that a holding has unless it gives another.
    params: Parameters = Field(default_factory=dict)
    pool: Pool | None = None
    reactions: Annotated[tuple[Reaction, ...], Field(max_length=10)] = ()
    use: Use | None = None
    oddities: Annotated[tuple[Oddity, ...], Field(max_length=5)] = ()
    reminders: Annotated[tuple[Reminder, ...], Field(max_length=10)] = ()
    # Otherwise it counts once, however often it is held.
    stacks: StrictBool = False
    # For a condition: how long the GM usually gives it for, and whether in secret.
    rounds: Annotated[StrictInt, Field(ge=0, le=100_000)] | None = None
    secret: StrictBool = False
    # No longer offered. It is kept because undo data and finished fights may name it.
    archived: StrictBool = False


class Holding(Model):
    """A trait on a sheet or on a piece of gear."""

    # Kept beside the id, to show for a trait that the campaign does not have.
    name: Name
    trait: Phrase = ""
    params: Parameters = Field(default_factory=dict)
    note: Phrase = ""
    # It came with its sheet's figures, so any that are typed have it in them already.
    counted: bool = False
    # How many of an item there are. With none, as many as come together.
    count: Annotated[StrictInt, Field(ge=0, le=MOST_ITEMS)] | None = None


Holdings = Annotated[tuple[Holding, ...], Field(max_length=60)]


def with_change_ids(trait: Trait) -> Trait:
    """Numbers the changes that have no id, so that editing the rest moves no toggle's answer."""
    taken = {change.id for change in trait.changes}
    free = (str(number) for number in count(1) if str(number) not in taken)
    changes = (c if c.id else c.model_copy(update={"id": next(free)}) for c in trait.changes)
    return trait.model_copy(update={"changes": tuple(changes)})
