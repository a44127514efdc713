"""The party's skills side by side, and its experience rolls."""

from collections.abc import Mapping, Sequence
from typing import Any

from weregild.core.asking.questions import Roll, Rolled
from weregild.core.episodes.downtime import at_large
from weregild.core.episodes.endeavours.kind import LongTask
from weregild.core.episodes.party import Need, PartyRules, RollResult, Scores
from weregild.core.episodes.using import at_level, shortfall, use_of, use_rules
from weregild.core.errors import Refusal
from weregild.core.numbers import Number
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.text import Span, Spans, natural_order
from weregild.core.traits.changes import changes_to
from weregild.core.traits.targets import flattened
from weregild.games.brp.rules.character import DODGE, BrpCharacter, BrpTable
from weregild.games.brp.rules.checks import FAILURE, Check, Level
from weregild.games.brp.rules.combat.toggles import free_modifier
from weregild.games.brp.rules.downtime import experience
from weregild.games.brp.rules.harm import care, wounds
from weregild.games.brp.rules.harm.dying import DYING
from weregild.games.brp.rules.harm.hazards import POISON
from weregild.games.brp.rules.harm.injuries import BLEEDING, LIMB
from weregild.games.brp.rules.occasions import Gather, in_play
from weregild.games.brp.rules.records import Attribute
from weregild.games.brp.rules.rulebook import Rulebook

_ATTRIBUTE_ROLLS: dict[str, Attribute] = {"Idea": "INT", "Luck": "POW"}
# For each clock that care can stop, what it is to its owner and the ailment that answers it.
_DANGERS = {
    DYING: ("is near death, and needs care", "dying"),
    BLEEDING: ("is bleeding, and needs care", "bleeding"),
    LIMB: ("needs Healing to save a limb", "limb"),
    POISON: ("needs the poison drawn", POISON),
    wounds.TREATMENT: ("needs treatment", "wound"),
}


def _chance(hero: BrpCharacter, skill: str, difficulty: str, gather: Gather = changes_to) -> Number:
    if attribute := _ATTRIBUTE_ROLLS.get(skill):
        return hero.graded(hero.times(attribute, 5), difficulty)
    return hero.skill_chance(skill, defending=skill == DODGE, grade=difficulty, gather=gather)


def _check(hero: BrpCharacter, skill: str, chance: Number) -> Check:
    what, plain = f"for {skill}", skill in _ATTRIBUTE_ROLLS
    return Check(what, chance, graded=False) if plain else hero.check(what, chance)


def _scored(level: Level) -> int:
    return max(0, level - FAILURE)


def _roll(table: BrpTable, hero: BrpCharacter, skill: str, difficulty: str) -> Rolled[Level]:
    chance = _chance(hero, skill, difficulty, in_play(table)).plus(free_modifier(table), "modifier")
    rolled = table.roll(hero, f"skill {skill}", _check(hero, skill, chance))
    if skill not in _ATTRIBUTE_ROLLS and difficulty not in ("calm", "easy"):
        experience.note(hero, "skill", skill, rolled.outcome, secret=table.in_secret)
    return rolled


def _best_healer(scene: Scene[BrpCharacter], patient: BrpCharacter, ailment: care.Ailment) -> str:
    """Blank if the rules allow no try."""
    try:
        best = care.healers(scene, patient, ailment).usual
    except Refusal as refusal:
        return str(refusal)
    healer, art = best.value
    chance = max(0, healer.skill_chance(art).value)
    return f"{healer.name} has the best chance: {art} {chance}." * (not best.forbidden)


def _remedies(scene: Scene[BrpCharacter]) -> str:
    """The party's spells and draughts that heal, which treat a wound as well."""
    uses = use_rules(scene.game)
    found = [
        f"{one.name}’s {held.title}"
        for one in at_large(scene)
        if one.travels_with_party and not one.barred("act")
        for held in uses.usable(one)
        if use_of(held).who != "self" and any(step.heal for step in flattened(use_of(held).steps))
        if not shortfall(one, held, uses.price(one, at_level(held, 1)))
    ]
    return f" Or use {' or '.join(found[:2])}." if found else ""


class BrpParty(PartyRules[BrpCharacter]):
    usual_skills = ("See", "Listen")
    health_title = "Hit points"
    scoring = "A success counts as one, a special as two and a critical as three."
    night = "Each ticked skill gets its experience roll, and the ticks are cleared."
    night_rolls = True

    def skills(self, world: World, heroes: Sequence[BrpCharacter]) -> list[str]:
        own = (name for hero in heroes for name in hero.sheet.skills)
        names = {*own, *(row.name for row in Rulebook.of(world).skills.rows), *_ATTRIBUTE_ROLLS}
        return sorted(names, key=natural_order)

    def difficulties(self, world: World) -> dict[str, str]:
        return {
            "normal": "Normal",
            "calm": "No pressure: no tick",
            "easy": "Easy: doubled, no tick",
            "difficult": "Difficult: halved",
        }

    def chance(self, hero: BrpCharacter, skill: str, difficulty: str) -> Spans:
        now = _chance(hero, skill, difficulty)
        hampered = skill not in _ATTRIBUTE_ROLLS and _chance(hero, skill, "normal").modified
        return (Span(f"{max(0, now.value)}%", "warn" if hampered else "plain", str(now)),)

    def roll(self, table: BrpTable, hero: BrpCharacter, skill: str, difficulty: str) -> RollResult:
        rolled = _roll(table, hero, skill, difficulty)
        assert isinstance(rolled.roll, Check)
        word = rolled.roll.word(rolled.outcome)
        return RollResult(rolled.outcome.succeeds, word, str(rolled))

    def roll_openly(self, table: BrpTable, hero: BrpCharacter, skill: str, difficulty: str) -> int:
        rolled = _roll(table, hero, skill, difficulty)
        table.log("skill_roll", hero, skill=skill, kind="skill", level=rolled.outcome, roll=rolled)
        return _scored(rolled.outcome)

    def successes(self, hero: BrpCharacter, skill: str, difficulty: str) -> Scores:
        return self.successes_of(_check(hero, skill, _chance(hero, skill, difficulty)))

    def successes_of(self, roll: Roll[Any]) -> Scores:
        outcomes = roll.outcomes() if isinstance(roll, Check) else {}
        return [(_scored(level), chance) for level, chance in outcomes.items()]

    def need(self, scene: Scene[BrpCharacter], patient: BrpCharacter) -> Need | None:
        ailments = care.ailments(patient)
        for effect in sorted(patient.state.effects, key=lambda e: e.clock.seconds or 0):
            what, cure = _DANGERS.get(effect.kind.partition(":")[0], ("", ""))
            if what and (ailment := next((a for a in ailments if a.id.startswith(cure)), None)):
                advice = _best_healer(scene, patient, ailment) or "Every try has been made."
                advice += _remedies(scene) * (cure == "wound")
                return Need(what, advice, effect.clock.seconds)
        for ailment in ailments:
            fresh = ailment.id.startswith("wound") and not ailment.spent
            if fresh and (advice := _best_healer(scene, patient, ailment)):
                return Need("has a wound that nobody has tended", advice)
        return None

    def earned(self, hero: BrpCharacter) -> Spans:
        ticks = ", ".join(f"{tick} {skill}" for tick, skill in experience.standing(hero).items())
        return (Span(f"✓ {ticks}") if ticks else Span("No ticks yet", "muted"),)

    def end_night(self, table: BrpTable, hero: BrpCharacter, points: Mapping[str, int]) -> None:
        experience.roll_ticks(table, hero)


PARTY_RULES = BrpParty()
EPISODES = (LongTask(),)
