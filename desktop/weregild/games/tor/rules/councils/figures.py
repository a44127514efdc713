"""The rulebook's section on councils and Skill endeavours."""

from typing import Annotated, Literal

from pydantic import Field

from weregild.core.episodes.endeavours.record import MOST_SKILLS
from weregild.core.state.rule_tables import Sourced
from weregild.games.tor.rules.records import SkillName

_Count = Annotated[int, Field(ge=0, le=20)]
_Dice = Annotated[int, Field(ge=-6, le=6)]
_Skills = Annotated[tuple[SkillName, ...], Field(min_length=1, max_length=MOST_SKILLS)]
_ByTime = Annotated[tuple[_Count, ...], Field(min_length=4, max_length=4)]
_TIMES = "For too little, short, enough and ample time"


class Councils(Sourced):
    limits: Literal["fixed", "by Resistance"] = Field(
        title="The attempts allowed are", description="Printings differ on this"
    )
    foolish_fails: Literal["at the first failure", "when attempts run out"] = Field(
        title="A Foolish endeavour is lost", description="Sources differ on when"
    )
    after_failure: _Count = Field(title="Fixed attempts after a failed introduction")
    after_success: _Count = Field(
        title="Fixed attempts after a passed introduction", description="Each icon adds one"
    )
    by_time: _ByTime = Field(title="Fixed attempts at an endeavour", description=_TIMES)
    over_resistance: _ByTime = Field(title="Or attempts beyond its Resistance", description=_TIMES)
    reluctant: _Dice = Field(title="Dice before a Reluctant audience")
    friendly: _Dice = Field(title="Dice before a Friendly audience")
    opening_skills: _Skills = Field(title="Skills for the introduction")
    skills: _Skills = Field(title="Skills for the rest of a council")
