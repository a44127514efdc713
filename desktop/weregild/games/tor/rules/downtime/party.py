"""The Company's Skills side by side, and the points that a game night gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, ClassVar

from weregild.core.asking.questions import Roll
from weregild.core.episodes.endeavours.odds import spread_of
from weregild.core.episodes.party import Award, Need, PartyRules, RollResult, Scores
from weregild.core.numbers import plural, signed
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans
from weregild.games.tor.rules.character import DYING, TorCharacter, TorTable
from weregild.games.tor.rules.dice import Test
from weregild.games.tor.rules.downtime import experience, fellowship
from weregild.games.tor.rules.harm import healing
from weregild.games.tor.rules.harm.shadow import Source, shadow_test
from weregild.games.tor.rules.harm.shadow_amounts import ask_stake
from weregild.games.tor.rules.records import ATTRIBUTE_OF
from weregild.games.tor.rules.rolls import ability_test, roll_ability, usual_test
from weregild.games.tor.rules.rulebook import Rulebook

_SOURCES: dict[str, Source] = {
    "shadow:dread": "Dread",
    "shadow:greed": "Greed",
    "shadow:sorcery": "Sorcery",
    "shadow:misdeed": "Misdeed",
}


def _test(hero: TorCharacter, skill: str, difficulty: str) -> Test:
    test = usual_test(hero, skill)
    return replace(test, pool=test.pool.plus(int(difficulty), "by the GM"))


@lru_cache(maxsize=512)
def _scores(test: Test) -> Scores:
    return tuple(enumerate(spread_of((r.successes, share) for r, share in test.outcomes().items())))


def chance_text(test: Test) -> Spans:
    chance = sum(chance for successes, chance in _scores(test) if successes)
    hampered = test.weary or test.miserable or test.feat.lean < 0
    return (
        Span(f"{round(100 * chance)}%", "warn" if hampered else "plain", test.detail(())),
        Span(f" {test.count}d", "muted"),
    )


class TorParty(PartyRules[TorCharacter]):
    usual_skills = ("Awareness", "Scan")
    health_title = "Endurance"
    figure_titles = ("Hope", "Shadow", "Fatigue")
    tests: ClassVar = {test: f"Shadow: {source}" for test, source in _SOURCES.items()}
    night = "Each hero gains Skill points and Adventure points, and the Fellowship pool refills."

    def belongs(self, character: TorCharacter) -> bool:
        return character.is_hero and super().belongs(character)

    def skills(self, world: World, heroes: Sequence[TorCharacter]) -> list[str]:
        return sorted(ATTRIBUTE_OF)

    def difficulties(self, world: World) -> dict[str, str]:
        return {str(n): f"{signed(n)}d" if n else "No extra dice" for n in (0, 1, 2, -1, -2)}

    def chance(self, hero: TorCharacter, skill: str, difficulty: str) -> Spans:
        return chance_text(_test(hero, skill, difficulty))

    def roll(self, table: TorTable, hero: TorCharacter, skill: str, difficulty: str) -> RollResult:
        test = _test(hero, skill, difficulty)
        rolled = table.roll(hero, skill, test)
        return RollResult(rolled.outcome.success, test.word(rolled.outcome), str(rolled))

    def roll_openly(self, table: TorTable, hero: TorCharacter, skill: str, difficulty: str) -> int:
        test = ability_test(hero, skill)
        pool = test.pool.plus(int(difficulty), "by the GM")
        return roll_ability(table, hero, skill, test=replace(test, pool=pool)).outcome.successes

    def successes(self, hero: TorCharacter, skill: str, difficulty: str) -> Scores:
        return self.successes_of(_test(hero, skill, difficulty))

    def successes_of(self, roll: Roll[Any]) -> Scores:
        return _scores(roll) if isinstance(roll, Test) else ()

    def take_test(
        self, table: TorTable, test: str, difficulty: str
    ) -> Callable[[TorCharacter], object]:
        source = _SOURCES[test]
        points, scar = ask_stake(table, source, "each")
        dice = int(difficulty)
        return partial(shadow_test, table, source=source, points=points, dice=dice, scar=scar)

    def figures(self, character: TorCharacter) -> tuple[Span, ...]:
        if not character.is_hero:
            return ()
        points, fatigue = character.points, character.state.fatigue
        scars = plural(character.state.scars, "scar") * bool(character.state.scars)
        return (
            Span(f"{points} / {character.max_points}", "plain" if points else "harm"),
            Span(str(character.shadow), "warn" if character.miserable else "plain", scars),
            Span(
                str(fatigue),
                "warn" if fatigue and character.weary else "plain",
                f"Load {character.burden}",
            ),
        )

    def need(self, scene: Scene[TorCharacter], patient: TorCharacter) -> Need | None:
        if not (what := healing.awaited(patient)):
            return None
        best = next(iter(healing.healers(scene).items()), None)
        advice = f"{best[0].name} has the best chance: {best[1]}." if best else "Nobody is fit."
        dying = patient.effect(DYING)
        return Need(what, advice, dying.clock.seconds if dying else None)

    def earned(self, hero: TorCharacter) -> Spans:
        skill = plural(hero.hero.skill_points, "Skill point")
        points = Span(f"{skill} · {plural(hero.hero.adventure_points, 'Adventure point')}")
        owed = ", ".join(dict.fromkeys(hero.hero.to_pick))
        return (points, Span(f" · To pick: {owed}", "warn")) if owed else (points,)

    def awards(self, world: World) -> tuple[Award, ...]:
        usual = Rulebook.of(world).experience
        return (
            Award("skill", "Skill point", usual.skill_points),
            Award("adventure", "Adventure point", usual.adventure_points),
        )

    def end_night(self, table: TorTable, hero: TorCharacter, points: Mapping[str, int]) -> None:
        experience.award(table, hero, points["skill"], points["adventure"], named=False)

    def after_night(self, table: TorTable) -> None:
        fellowship.refill_pool(table)


PARTY_RULES = TorParty()
