"""Rolling a Feat, with Wyrd; and the feats and contests of any skill or attribute."""

from dataclasses import replace

from weregild.core.asking.questions import Option, Rolled, Toggle
from weregild.core.memo import altered, remembered
from weregild.core.numbers import Number, signed
from weregild.core.state.held import Held
from weregild.core.traits.amounts import surroundings
from weregild.core.traits.changes import Changes, Occasion, changes_in_play, changes_to
from weregild.games.fall.rules.character import FEAT, FallCharacter, FallScene, FallTable
from weregild.games.fall.rules.dice import BOUGHT, Feat, Ladder, SkillDie
from weregild.games.fall.rules.records import ATTRIBUTES, Rating
from weregild.games.fall.rules.rulebook import Rulebook
from weregild.games.fall.rules.skills import ability, skill_words

_MODIFIER = Toggle(
    "Feat level",
    tuple(Option(n, str(n), signed(n) if n else "±0") for n in range(-9, 10)),
    "0",
    neutral="0",
)


def offer_modifier(table: FallTable, which: str = "") -> int:
    """For whatever the rules give no figure for. Higher is harder."""
    return table.toggle(f"modifier{which}", _MODIFIER)


def plain_feat(
    who: FallCharacter, doing: str, level: Number, words: tuple[str, str] = ("success", "failure")
) -> Feat:
    return Feat(doing, level, _one_rung(who.rules, level.value, *words))


@remembered
def _one_rung(rules: Rulebook, level: int, passed: str, failed: str) -> Ladder:
    return Ladder.of(rules, {passed: level}, failed)


def attempt(table: FallTable, who: FallCharacter, purpose: str, feat: Feat) -> Rolled[str]:
    price = who.rules.constants.wyrd_for_a_die
    if affordable := who.sheet.wyrd // price:
        feat = altered(feat, affordable=affordable)
    rolled = table.roll(who, purpose, feat)
    table.close_toggles()
    if BOUGHT in rolled.faces and (cost := price * feat.used(rolled.faces).count(BOUGHT)):
        spend_wyrd(table, who, cost)
    return rolled


def spend_wyrd(table: FallTable, who: FallCharacter, cost: int) -> None:
    who.drain("wyrd", cost)
    table.log("spends_wyrd", who, cost=cost, left=who.sheet.wyrd)


def rating_of(who: FallCharacter, name: str) -> Rating:
    for attribute in ATTRIBUTES:
        if attribute == name.casefold():
            return Rating(who.sheet.score(attribute))
    return ability(who.rules, who.sheet, name).rating


def less(level: Number, skill: Number) -> Number:
    """Takes the roller's skill off a Feat level term by term, so that each keeps its name."""
    for operator, amount, why in skill.terms:
        level = level.plus(amount if operator == "−" else -amount, why)
    return level


def trying(
    scene: FallScene, who: FallCharacter, name: str, rival: FallCharacter | None = None
) -> Occasion:
    return Occasion(who, rival, (*skill_words(who.rules, name), *surroundings(scene)))


def _skill(table: FallTable, who: FallCharacter, name: str, changes: Changes, why: str) -> Number:
    rating = rating_of(who, name)
    raised = rating.modifier and table.roll(who, "skill", SkillDie(name, rating)).outcome
    return changes.added(Number.of(rating.level + bool(raised), why))


def quiet_feat(table: FallTable, who: FallCharacter, name: str, difficulty: int) -> Rolled[str]:
    """With nothing on offer, and nothing said."""
    skill = _skill(table, who, name, changes_to(trying(table, who, name), *FEAT), name)
    level = less(Number.of(difficulty, "difficulty"), skill)
    return table.roll(who, "feat", plain_feat(who, f"tries {name}", level))


def feat(
    table: FallTable,
    who: FallCharacter,
    name: str,
    against: int | tuple[FallCharacter, str],
    cause: Held | None = None,
) -> bool:
    """Against a difficulty, or in a contest against someone's skill or attribute.

    One that a trait calls for is only part of its action, so it has settings of its own.
    """
    rival = None if isinstance(against, int) else against[0]
    which = f"/{cause.key}/{(rival or who).id}" if cause else ""

    def skill(one: FallCharacter, name: str, other: FallCharacter | None, why: str) -> Number:
        changes = changes_in_play(table, trying(table, one, name, other), *FEAT, which=which)
        return _skill(table, one, name, changes, why)

    modifier = offer_modifier(table, which)
    own = skill(who, name, rival, name)
    if isinstance(against, int):
        level = Number.of(against, "difficulty")
    else:
        level = skill(*against, who, f"{against[0].name}’s {against[1]}")
    level = less(level, own).plus(modifier, "by the GM")
    tried = replace(plain_feat(who, f"tries {name}", level), remark=cause.name if cause else "")
    rolled = attempt(table, who, "feat", tried)
    table.log("feat", who, rival=rival, skill=name, roll=rolled, outcome=rolled.outcome)
    return rolled.outcome == "success"
