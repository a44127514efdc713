"""What a trait comes to between two characters, in exact odds. Nothing is saved."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from weregild.core.analysis.blows import Blow, blow_rules
from weregild.core.analysis.uses import counting_use
from weregild.core.episodes.using import NO_EFFECT, OUTCOMES, PARTLY, WORKS, name_outcomes
from weregild.core.errors import Refusal
from weregild.core.state.trait import Holding, Trait
from weregild.core.state.world import World
from weregild.service.odds import counting_blow

_VAGUE = {
    WORKS: "that it works",
    PARTLY: "of a lesser effect",
    NO_EFFECT: "that nothing comes of it",
}


class Finding(NamedTuple):
    # With no chance, the words are a remark.
    words: str
    chance: Fraction | None = None
    # The same chance for someone who lacks the trait.
    without: Fraction | None = None
    workings: str = ""


def try_trait(
    world: World, trait: Trait, user: str, target: str, level: int
) -> Iterator[Finding | None]:
    """None is a pause in the counting, at which the window can take a key."""
    try:
        if trait.use:
            yield from _use(world, trait, user, target, level)
        if trait.changes:
            yield from _changes(world, trait, user, target)
        if not (trait.use or trait.changes):
            yield Finding("Odds are counted for a use, and for changes to a blow.")
    except Refusal as refusal:
        yield Finding(str(refusal))


def _use(
    world: World, trait: Trait, user: str, target: str, level: int
) -> Iterator[Finding | None]:
    odds, rolls = yield from counting_use(world, trait, user, target, level)
    name = world.sheet(user if trait.use and trait.use.who == "self" else target).name
    wounds = blow_rules(world.game).blow_outcomes
    for outcome, chance in sorted(odds.items(), key=lambda pair: pair[0] == NO_EFFECT):
        if vague := _VAGUE.get(name_outcomes(odds)[outcome]):
            yield Finding(vague, chance)
        elif outcome in wounds:
            yield Finding(f"that {name} takes a {outcome} wound", chance)
        else:
            state = outcome if outcome in OUTCOMES else f"under “{outcome}”"
            yield Finding(f"that {name} is {state}", chance)
    if rolls:
        yield Finding(f"{'. '.join(rolls[:4])}.")


def _holding(world: World, who: str, trait: Trait, *, held: bool) -> World:
    """With its toggles on, since the odds of a blow would otherwise leave them out."""
    world, sheet = world.fork(), world.sheet(who)
    changes = tuple(c.model_copy(update={"cost": {}, "ask": ""}) for c in trait.changes)
    # A copy held on a piece of gear, or by a whole folk, is silenced along with the rest.
    world.put(("trait", trait.id), trait.model_copy(update={"changes": ()}))
    if held:
        own = next((h.params for h in sheet.traits if h.trait == trait.id), {})
        tried = trait.model_copy(update={"id": f"{trait.id}/tried", "changes": changes})
        world.put(("trait", tried.id), tried)
        holding = Holding(name=trait.name, trait=tried.id, params=own)
        world.put(("sheet", who), sheet.model_copy(update={"traits": (*sheet.traits, holding)}))
    return world


def _changes(world: World, trait: Trait, user: str, target: str) -> Iterator[Finding | None]:
    tones, differs = blow_rules(world.game).blow_outcomes, False
    for attacker, defender in ((user, target), (target, user)):
        blow = Blow(attacker, defender)
        without = yield from counting_blow(_holding(world, user, trait, held=False), blow)
        with_it = yield from counting_blow(_holding(world, user, trait, held=True), blow)
        if with_it == without:
            continue
        differs, names = True, [world.sheet(who).name for who in (attacker, defender)]
        # Where a hit is not yet a wound, the hit is what is counted first.
        hit = "hit" in with_it
        told = [
            name for name in with_it if tones[name] in ("warn", "harm") or (hit and name != "miss")
        ]
        parts = (
            f"{name} {float(with_it[name]):.0%}, from {float(without[name]):.0%}"
            for name in told
            if tones[name] in ("warn", "harm") and (with_it[name] or without[name])
        )
        chances = (sum((odds[name] for name in told), Fraction(0)) for odds in (with_it, without))
        words = f"that {names[0]} {'hits' if hit else 'wounds'} {names[1]}"
        yield Finding(words, next(chances), next(chances), f"({'; '.join(parts) or 'no wound'})")
    if not differs:
        yield Finding("It makes no difference to a plain blow between these two, either way.")
    elif any(change.is_toggle for change in trait.changes):
        yield Finding("That is with its toggles switched on.")
