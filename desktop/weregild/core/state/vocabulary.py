"""The words that a game lets traits use. Each has a frozen id, and a label that may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from weregild.core.state.model import Model
from weregild.core.state.trait import ITEM, Change

Operation = Literal[
    "add", "times", "dice", "favoured", "ill_favoured", "inspired", "magical", "secondary", "treat"
]
Labels = Mapping[str, str]

# The kind of trait that the GM gives on the board.
CONDITION = "condition"
BLOWS = {"melee": "in close combat", "ranged": "at range"}
# What there is none of, outside a blow.
NO_BLOW = (*BLOWS, "foe:")
# The program fires the first four in every game, and each game fires the last two.
EVENTS = {
    "start": "as a fight starts",
    "end": "as a fight ends",
    "round_start": "as each round starts",
    "round_end": "as each round ends",
    "attacked": "after an attack",
    "hit": "after a hit",
}
# When a trait's own pool is full again.
REFILLS = {
    "round": "each round",
    "episode": "after each fight",
    "day": "after a day",
    "never": "never",
}
# Those that the shared commands and the traits' steps ask.
QUESTIONS = {
    "target": "target",
    "subject": "subject",
    "result": "result",
    "insist": "ruling",
    "two fights": "choice of fight",
    "take up": "choice to take it up",
    "escape": "escape",
    "ability": "thing used",
    "level of use": "level",
    "harm": "harm",
    "healing": "healing",
    "points": "points",
    "rounds": "rounds",
    "shadow": "Shadow",
    "attempter": "choice of hero",
    "approach": "choice of skill",
    "verdict": "outcome",
}


class Target(NamedTuple):
    """A roll or a figure that a change can go `to`."""

    label: str
    takes: tuple[Operation, ...] = ("add",)
    # Only a roll has toggles beside it.
    is_roll: bool = True
    # Circumstances that its rule never meets, with a whole family as “foe:”.
    blind_to: tuple[str, ...] = ()


class Family(NamedTuple):
    """Circumstances that share a prefix, as “stance:open” and “stance:forward” do."""

    # With {} for the values.
    wording: str
    # With none, any word will do: a tag, or a row of a table that the GM can change.
    values: Labels | None = None
    # Only one of them holds at a time.
    exclusive: bool = False


class Scope(NamedTuple):
    """What one of the GM's own conditions can modify."""

    label: str
    # The change that a modifier of 1 makes.
    unit: Change

    def change(self, modifier: int) -> Change:
        return self.unit.model_copy(update={"dice" if self.unit.dice else "add": modifier})


class OddRule(Model):
    """The parameters of an oddity."""

    def wording(self) -> str:
        """What it does, for the GM. One with parameters to tell of says more than its docstring."""
        return self.__doc__ or ""


@dataclass(frozen=True)
class Vocabulary:
    kinds: Labels
    targets: Mapping[str, Target]
    scopes: Mapping[str, Scope] = field(default_factory=dict)
    circumstances: Labels = field(default_factory=lambda: BLOWS)
    families: Mapping[str, Family] = field(default_factory=dict)
    events: Labels = field(default_factory=lambda: EVENTS)
    scores: Labels = field(default_factory=dict)
    # What a change can `treat` a roller as being, or as not being.
    states: Labels = field(default_factory=dict)
    # What a cost or a drain can come from.
    pools: Labels = field(default_factory=dict)
    refills: Labels = field(default_factory=lambda: REFILLS)
    # Those of "harm", "heal", "test", "shadow" and "attack" that its `StepRules` can do.
    steps: tuple[str, ...] = ()
    # What a test can be of, where that is a closed list. No such test is made against a score.
    tests: Labels = field(default_factory=dict)
    # What “self:” and “foe:” can name, besides "down" and a sheet's own tags.
    tags: tuple[str, ...] = ()
    # The rules' own effects that a step can lift, by their kind.
    liftable: Labels = field(default_factory=dict)
    bars: tuple[str, ...] = ("act", "attack", "defend")
    oddities: Mapping[str, type[OddRule]] = field(default_factory=dict)
    # The purposes that its rules roll or choose for. In an id, * matches anything.
    questions: Labels = field(default_factory=dict)

    def question_label(self, purpose: str) -> str | None:
        """In a label, {} stands for the tail."""
        if purpose in self.questions:
            return self.questions[purpose].format("")
        for known, label in (*self.questions.items(), *QUESTIONS.items()):
            if fnmatchcase(purpose, known):
                return label.format(purpose.removeprefix(known.removesuffix("*")))
        return None

    @property
    def all_kinds(self) -> Labels:
        return {"virtue": "Virtue", **self.kinds, ITEM: "Item", CONDITION: "Condition"}

    @property
    def all_families(self) -> Mapping[str, Family]:
        return {**_FAMILIES, **self.families}


_FAMILIES = {"self": Family("while {}"), "foe": Family("against {}")}
