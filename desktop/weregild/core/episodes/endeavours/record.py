"""What is stored of an endeavour."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from weregild.core.numbers import plural
from weregild.core.state.model import Model, Name
from weregild.core.state.records import Episode

MOST_NEEDED, MOST_ATTEMPTS, MOST_SKILLS = 30, 60, 6
Needed = Annotated[int, Field(ge=1, le=MOST_NEEDED)]
Attempts = Annotated[int, Field(ge=1, le=MOST_ATTEMPTS)]
Risk = Literal["standard", "hazardous", "foolish"]
Verdict = Literal["won", "price", "failed", "disaster"]
# What a failed roll does.
RISKS: dict[Risk, str] = {
    "standard": "a failure only costs time",
    "hazardous": "a failure brings a setback",
    "foolish": "a failure ends in disaster",
}


class Terms(Model):
    """What the GM settles beforehand, and may change at any time."""

    needed: Needed = Field(3, title="Successes needed")
    # With none, the kind's own rules set the limit, if there is one.
    attempts: Attempts | None = Field(5, title="Attempts allowed")
    # With none, the kind's usual ones.
    skills: Annotated[tuple[Name, ...], Field(max_length=MOST_SKILLS)] = ()
    # One of the party rules' difficulties. Blank is the usual one.
    difficulty: str = ""
    risk: Risk = "standard"
    # Whether the players may know the tally, and what it is measured against.
    shown: bool = False


@dataclass(frozen=True)
class Attempt:
    who: str
    # As it was then, since the hero may leave.
    name: str
    skill: str
    successes: int


@dataclass
class Endeavour(Episode):
    kind: str = "endeavour"
    terms: Terms = field(default_factory=Terms)
    made: tuple[Attempt, ...] = ()
    verdict: Verdict | None = None

    @property
    def successes(self) -> int:
        return sum(attempt.successes for attempt in self.made)

    @property
    def lacking(self) -> int:
        return max(0, self.terms.needed - self.successes)

    @property
    def progress(self) -> str:
        return f"{plural(len(self.made), 'attempt')} made" * (self.stage != "prepared")
