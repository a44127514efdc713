"""A council: an introduction sets the attempts, and the audience's attitude sways them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from weregild.core.asking.questions import Choice, Option, Roll, Toggle
from weregild.core.episodes.endeavours.kind import LongTask
from weregild.core.episodes.endeavours.odds import Spread, chance_of, spread_of
from weregild.core.episodes.endeavours.record import Attempt, Endeavour, Verdict
from weregild.core.numbers import Number, signed
from weregild.core.state.character import Character
from weregild.core.state.scene import Scene
from weregild.core.text import Span, Spans, Tone
from weregild.core.traits.changes import Changes, Occasion, bearing_on, changes_in_play, changes_to
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.councils.endeavour import ResistedTerms
from weregild.games.tor.rules.dice import Test
from weregild.games.tor.rules.downtime.party import PARTY_RULES, chance_text
from weregild.games.tor.rules.rolls import ability_test, roll_ability, usual_test
from weregild.games.tor.rules.rulebook import Rulebook

Attitude = Literal["Reluctant", "Open", "Friendly"]
Folk = Literal["dwarves", "elves", "hobbits", "men"]
# The attempts that traits add at the introduction, each with the trait's name.
Granted = tuple[tuple[int, str], ...]
ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)
FOLKS = {folk: folk.capitalize() for folk in get_args(Folk)}
_SPEECH = Toggle(
    "Speech",
    (Option(0, "0", "plain"), Option(1, "1", "apt, +1d"), Option(2, "2", "very apt, +2d")),
    "0",
    neutral="0",
)


class CouncilTerms(ResistedTerms):
    attitude: Attitude = "Open"
    folk: Folk | None = None


@dataclass
class Council(Endeavour):
    kind: str = "council"
    terms: CouncilTerms = field(default_factory=CouncilTerms)
    # Its successes count for nothing but the limit.
    introduction: Attempt | None = None
    granted: Granted = ()

    @property
    def progress(self) -> str:
        return super().progress if self.introduction else "introduction" * (self.stage == "running")

    @property
    def words(self) -> tuple[str, ...]:
        """Its circumstances."""
        return ("in:council", *(f"audience:{folk}" for folk in [self.terms.folk] if folk))


class Mood(NamedTuple):
    """The audience's attitude, as the heroes' traits have left it."""

    attitude: Attitude
    dice: int
    swayed_by: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.attitude} audience" + f" ({', '.join(self.swayed_by)})" * bool(
            self.swayed_by
        )


def _spread(test: Test) -> Spread:
    return spread_of(PARTY_RULES.successes_of(test))


class Pleading(LongTask[TorCharacter]):
    record = Council
    noun = "council"
    house = False
    verdicts: ClassVar[dict[Verdict, str]] = {
        "won": "Granted",
        "price": "Granted at a price",
        "failed": "Refused",
        "disaster": "Ended in Disaster",
    }

    def of(self, scene: TorScene) -> Council:
        return scene.world.episode_as(Council, scene.encounter_id)

    def skills(self, scene: TorScene) -> Sequence[str]:
        opening = Rulebook.of(scene.world).councils.opening_skills
        return self._later_skills(scene) if self.of(scene).introduction else opening

    def _later_skills(self, scene: TorScene) -> Sequence[str]:
        return self.of(scene).terms.skills or Rulebook.of(scene.world).councils.skills

    def _occasion(self, scene: TorScene, hero: TorCharacter, *words: str) -> Occasion:
        return Occasion(hero, None, (*self.of(scene).words, *words), hero.gear())

    def _of_all(self, scene: TorScene, target: str, but: TorCharacter | None = None) -> Changes:
        heroes = (hero for hero in self.heroes(scene) if hero is not but)
        each = (changes_to(self._occasion(scene, hero), target) for hero in heroes)
        return Changes(tuple(one for changes in each for one in changes.found))

    def mood(self, scene: TorScene) -> Mood:
        rules, changes = Rulebook.of(scene.world).councils, self._of_all(scene, "attitude")
        given = ATTITUDES.index(self.of(scene).terms.attitude)
        step = min(2, max(0, given + changes.total))
        names = dict.fromkeys(one.held.name for one in changes.found if step != given)
        return Mood(ATTITUDES[step], (rules.reluctant, 0, rules.friendly)[step], tuple(names))

    def limit(self, scene: TorScene) -> Number | None:
        council = self.of(scene)
        if not council.introduction:
            return super().limit(scene)
        return self._limit_after(scene, council.introduction.successes, council.granted)

    def _limit_after(self, scene: TorScene, successes: int, granted: Granted) -> Number:
        """By what the introduction scored."""
        if typed := super().limit(scene):
            return typed
        rules = Rulebook.of(scene.world).councils
        if rules.limits == "by Resistance":
            limit = Number.of(self.of(scene).terms.needed, "Resistance")
        elif successes:
            limit = Number.of(rules.after_success, "for a good introduction")
        else:
            limit = Number.of(rules.after_failure, "for a poor introduction")
        for amount, why in ((max(0, successes - 1), "for its icons"), *granted):
            limit = limit.plus(amount, why)
        return limit

    def attempts_left(self, scene: TorScene) -> str:
        known = self.limit(scene)
        return super().attempts_left(scene) if known else "The introduction sets the attempts"

    def role(self, scene: Scene, character: Character) -> str:
        introduction = scene.world.episode_as(Council, scene.encounter_id).introduction
        return "Spokesperson" if introduction and introduction.who == character.id else ""

    def _swayed(self, scene: TorScene, test: Test) -> Test:
        mood = self.mood(scene)
        return replace(test, pool=test.pool.plus(mood.dice, str(mood)))

    def hardships(self, scene: TorScene) -> Spans:
        mood, folk = self.mood(scene), self.of(scene).terms.folk
        tone: Tone = "good" if mood.dice > 0 else "warn" if mood.dice else "plain"
        attitude = Span(str(mood) + f": {signed(mood.dice)}d" * bool(mood.dice), tone)
        return (attitude, Span(FOLKS[folk])) if folk else (attitude,)

    def _test(self, scene: TorScene, hero: TorCharacter, skill: str, *, opening: bool) -> Test:
        test = usual_test(hero, skill, *self.of(scene).words, *("spokesperson",) * opening)
        return test if opening else self._swayed(scene, test)

    def prospect(self, scene: TorScene, hero: TorCharacter, skill: str) -> Spread:
        return _spread(self._test(scene, hero, skill, opening=not self.of(scene).introduction))

    def chance_text(self, scene: TorScene, hero: TorCharacter, skill: str) -> Spans:
        return chance_text(self._test(scene, hero, skill, opening=not self.of(scene).introduction))

    def chance(self, scene: TorScene, asked: Roll[Any] | None = None) -> float:
        """Before the introduction, it counts the best of those too."""
        council, heroes = self.of(scene), self.heroes(scene)
        if council.introduction:
            return super().chance(scene, asked)
        later = ((hero, skill) for hero in heroes for skill in self._later_skills(scene))
        rolls = {_spread(self._test(scene, hero, skill, opening=False)) for hero, skill in later}

        def after(introduction: Spread, granted: Granted) -> float:
            limits = (self._limit_after(scene, n, granted).value for n in range(len(introduction)))
            ways = zip(introduction, limits, strict=True)
            return sum(share * chance_of(council.lacking, limit, rolls) for share, limit in ways)

        if isinstance(asked, Test):
            return after(_spread(asked), council.granted)
        best = 0.0
        for hero in heroes:
            bearing = bearing_on(self._occasion(scene, hero, "spokesperson"), ("attempts",))
            own = Changes(tuple(o for o in bearing if o.change.usual or not o.change.is_toggle))
            granted = self._granted(scene, hero, own)
            for skill in self.skills(scene):
                best = max(best, after(self.prospect(scene, hero, skill), granted))
        return best

    def _granted(self, scene: TorScene, spokesperson: TorCharacter, own: Changes) -> Granted:
        found = own.found + self._of_all(scene, "attempts", but=spokesperson).found
        return tuple((Changes((one,)).total, one.held.name) for one in found)

    def next_label(self, scene: Scene[Any]) -> str:
        return super().next_label(scene) if self.of(scene).introduction else "The introduction"

    def attempt(self, table: TorTable, who: str | None = None, skill: str | None = None) -> None:
        council = self.of(table)
        if council.introduction:
            super().attempt(table, who, skill)
            return
        hero, skill = self.pick_roll(table, "Who introduces the Company?", who, skill)
        own = changes_in_play(table, self._occasion(table, hero, "spokesperson"), "attempts")
        council.granted = self._granted(table, hero, own)
        result = roll_ability(table, hero, skill, words=(*council.words, "spokesperson")).outcome
        council.introduction = Attempt(hero.id, hero.name, skill, result.successes)
        limit = self._limit_after(table, result.successes, council.granted)
        table.log("introduces", hero, well=result.success, limit=limit)

    def roll(self, table: TorTable, hero: TorCharacter, skill: str) -> int:
        test = self._swayed(table, ability_test(hero, skill))
        pool = test.pool.plus(table.toggle("speech", _SPEECH), "for the speech")
        test, words = replace(test, pool=pool), self.of(table).words
        return roll_ability(table, hero, skill, test=test, words=words).outcome.successes

    def shortfall(self, table: TorTable) -> Verdict:
        council, spent = self.of(table), self.left(table) == 0
        ill_begun = council.introduction and not council.introduction.successes
        why = (
            "the introduction failed" if ill_begun else "nothing was won" * (not council.successes)
        )
        doomed = f"{why}, which makes it a Disaster" * bool(spent and why)
        options: tuple[Option[Verdict], ...] = (
            Option("failed", "failed", "Refused", forbidden=doomed),
            Option("price", "price", "Granted at a price", "Of your choosing", doomed),
            Option(
                "disaster",
                "disaster",
                "Disaster",
                "The audience turns hostile",
                "the Company has not earned a Disaster" * (not doomed),
            ),
        )
        title = f"The Company falls short, with {self.tally(table)}"
        return table.choose(None, "verdict", Choice(title, options, "failed"))

    def log_end(self, table: TorTable, verdict: Verdict) -> None:
        table.log("council_ends", verdict=verdict)
