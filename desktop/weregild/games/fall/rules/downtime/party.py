"""The party's skills side by side, and the Wyrd that the GM may give."""

from collections.abc import Mapping, Sequence
from typing import Any

from weregild.core.asking.questions import Roll
from weregild.core.episodes.endeavours.kind import LongTask
from weregild.core.episodes.party import Award, Need, PartyRules, RollResult, Scores
from weregild.core.numbers import Number
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans, natural_order
from weregild.core.traits.changes import Occasion, changes_to
from weregild.games.fall.rules import feats
from weregild.games.fall.rules.character import FEAT, FallCharacter, FallTable
from weregild.games.fall.rules.dice import Feat
from weregild.games.fall.rules.harm import staunching
from weregild.games.fall.rules.records import ATTRIBUTES
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import particulars, skill_words


def _level(hero: FallCharacter, skill: str) -> Number:
    occasion = Occasion(hero, words=tuple(skill_words(hero.rules, skill)))
    return changes_to(occasion, *FEAT).added(Number.of(feats.rating_of(hero, skill).level, skill))


def _passes(hero: FallCharacter, skill: str, difficulty: str) -> float:
    def at(level: int) -> float:
        feat = feats.plain_feat(hero, "", Number.of(int(difficulty) - level, ""))
        return float(feat.outcomes().get("success", 0))

    level, raised = _level(hero, skill).value, feats.rating_of(hero, skill).chance
    return raised * at(level + 1) + (1 - raised) * at(level)


class FallParty(PartyRules[FallCharacter]):
    usual_skills = ("Wit", "Search")
    health_title = "Wounds"
    figure_titles = ("Wyrd",)
    night = (
        "The known rules give no experience, and name no amount of Wyrd. "
        "Give any that you choose, and adjust skills on each sheet."
    )

    def skills(self, world: World, heroes: Sequence[FallCharacter]) -> list[str]:
        own = [skill.name for hero in heroes for skill in hero.sheet.skills]
        names = {name.casefold(): name for name in (*own, *particulars(Rulebook.of(world)))}
        return [*map(str.capitalize, ATTRIBUTES), *sorted(names.values(), key=natural_order)]

    def difficulties(self, world: World) -> dict[str, str]:
        rows = Rulebook.of(world).difficulties.rows
        # The easiest is seldom worth a roll, so the second comes first.
        return {str(row.level): f"{row.level}: {row.name}" for row in (*rows[1:2], *rows)}

    def chance(self, hero: FallCharacter, skill: str, difficulty: str) -> Spans:
        rating, own = feats.rating_of(hero, skill), _level(hero, skill)
        share = _passes(hero, skill, difficulty)
        tip = f"{own}, against difficulty {difficulty}"
        return (
            Span(f"{share:.0%}", "warn" if own.modified else "plain", tip),
            Span(f" {rating}", "muted"),
        )

    def roll(
        self, table: FallTable, hero: FallCharacter, skill: str, difficulty: str
    ) -> RollResult:
        rolled = feats.quiet_feat(table, hero, skill, int(difficulty))
        return RollResult(rolled.outcome == "success", rolled.outcome, str(rolled))

    def roll_openly(
        self, table: FallTable, hero: FallCharacter, skill: str, difficulty: str
    ) -> int:
        return int(feats.feat(table, hero, skill, int(difficulty)))

    def successes(self, hero: FallCharacter, skill: str, difficulty: str) -> Scores:
        share = _passes(hero, skill, difficulty)
        return (0, 1 - share), (1, share)

    def successes_of(self, roll: Roll[Any]) -> Scores:
        outcomes = roll.outcomes() if isinstance(roll, Feat) else {}
        return [(int(outcome == "success"), chance) for outcome, chance in outcomes.items()]

    def figures(self, character: FallCharacter) -> tuple[Span, ...]:
        return (Span(str(character.sheet.wyrd)),)

    def need(self, scene: Scene[FallCharacter], patient: FallCharacter) -> Need | None:
        if not (bleeds := staunching.bleeds(patient)):
            return None
        able = (f for f in scene.at_hand() if f.travels_with_party and not f.barred("act"))
        skilled = [(f, skill) for f in able if (skill := staunching.medical_skill(f))]
        advice = "Nobody who is fit has a skill in healing or first aid."
        if skilled:
            healer, skill = max(skilled, key=lambda pair: pair[1].rating.worth)
            advice = f"{healer.name} has the best chance: {skill.source} {skill.rating}."
        seconds = min(filter(None, (effect.clock.seconds for effect in bleeds)), default=None)
        return Need("needs serious bleeding staunched", advice, seconds)

    def earned(self, hero: FallCharacter) -> Spans:
        return (Span(f"{hero.sheet.wyrd} Wyrd"),)

    def awards(self, world: World) -> tuple[Award, ...]:
        return (Award("wyrd", "Wyrd Point", 0),)

    def end_night(self, table: FallTable, hero: FallCharacter, points: Mapping[str, int]) -> None:
        old = hero.sheet.wyrd
        hero.drain("wyrd", -points["wyrd"])
        table.log("wyrd_given", hero, gained=hero.sheet.wyrd > old, old=old, new=hero.sheet.wyrd)


PARTY_RULES = FallParty()
EPISODES = (LongTask(),)
