"""A Skill endeavour: a long task whose limit comes from the time that there is for it."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import Field

from weregild.core.episodes.endeavours.kind import LongTask
from weregild.core.episodes.endeavours.record import Attempts, Endeavour, Needed, Terms
from weregild.core.numbers import Number
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.rulebook import Rulebook

Time = Literal["too little", "short", "enough", "ample"]


class ResistedTerms(Terms):
    needed: Needed = Field(6, title="Resistance")
    attempts: Attempts | None = Field(None, title="Attempts allowed")


class TimedTerms(ResistedTerms):
    # With none, there is no limit.
    time: Time | None = "enough"


@dataclass
class SkillEndeavour(Endeavour):
    terms: TimedTerms = field(default_factory=TimedTerms)


class Endeavouring(LongTask[TorCharacter]):
    record = SkillEndeavour
    noun = "endeavour"
    house = False

    def limit(self, scene: TorScene) -> Number | None:
        terms = scene.world.episode_as(SkillEndeavour, scene.encounter_id).terms
        if terms.attempts or not terms.time:
            return super().limit(scene)
        rules, grade = Rulebook.of(scene.world).councils, get_args(Time).index(terms.time)
        why = f"for {terms.time} time"
        if rules.limits == "fixed":
            return Number.of(rules.by_time[grade], why)
        return Number.of(terms.needed, "Resistance").plus(rules.over_resistance[grade], why)

    def fatal(self, scene: TorScene) -> bool:
        at_once = Rulebook.of(scene.world).councils.foolish_fails == "at the first failure"
        return at_once and super().fatal(scene)
