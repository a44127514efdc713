"""The rulebook's sections for journeys."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from weregild.core.state.model import Model, Name
from weregild.core.state.rule_tables import Listing, Sourced

_Few = Annotated[int, Field(ge=0, le=10)]
_Hexes = Annotated[int, Field(ge=1, le=10)]
_Shift = Annotated[int, Field(ge=-6, le=6)]


class Marching(Sourced):
    passed: _Hexes = Field(title="Hexes for a passed marching test", description="And 1 an icon")
    failed_mild: _Hexes = Field(title="Hexes for a failed one, in spring or summer")
    failed_harsh: _Hexes = Field(title="Hexes for a failed one, in autumn or winter")
    road: _Shift = Field(title="Dice at an event on a road")
    hard: _Shift = Field(title="Dice at an event in hard terrain")
    forced_fatigue: _Few = Field(title="Fatigue for each day of a forced march")
    longest: Annotated[int, Field(ge=1, le=99)] = Field(title="Most hexes in one journey")
    wide_mishap: bool = Field(
        title="A Mishap on 4 to 9", description="As one source has it. There is then no Short Cut"
    )
    helper_shares: bool = Field(
        title="Whoever helps at an event shares its consequence",
        description="Only one source says so",
    )


class Event(Model):
    name: Name = Field(title="Event")
    feat: Annotated[int, Field(ge=0, le=11)] = Field(title="From Feat")
    fatigue: _Few = Field(0, title="Fatigue", description="For everyone")
    on: Literal["failure", "success"] = Field("failure", title="The rest on a")
    wound: bool = Field(False, title="Wound")
    shadow: _Few = Field(0, title="Shadow")
    hope: _Few = Field(0, title="Hope")
    everyone: bool = Field(False, title="For all", description="The Shadow or Hope")
    days: _Shift = Field(0, title="Days")
    more_fatigue: _Few = Field(0, title="Own Fatigue")
    meeting: bool = Field(False, title="Meeting", description="It helps, and nobody tires")


class Events(Listing[Event]):
    @model_validator(mode="after")
    def _cover_the_die(self) -> Self:
        if self.rows[0].feat or any(a.feat >= b.feat for a, b in pairwise(self.rows)):
            raise ValueError(
                "the Feat faces must start at 0, which is the Eye, and rise row by row"
            )
        return self

    def at(self, feat: int) -> Event:
        return next(row for row in reversed(self.rows) if row.feat <= feat)
