"""Carries out a trait's steps, when it is used or when it reacts to an event."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from itertools import starmap
from typing import Any, Generic, NamedTuple

from weregild.core.asking.table import Table
from weregild.core.registry import Part
from weregild.core.state.character import Character
from weregild.core.state.effects import Clock, Effect
from weregild.core.state.held import Held
from weregild.core.state.scene import C
from weregild.core.state.trait import (
    OWN,
    Among,
    Amount,
    Change,
    Refill,
    Step,
    Trait,
    Traitlike,
    Who,
)
from weregild.core.traits.amounts import applies, as_dice, fixed, spelled_out, surroundings
from weregild.core.traits.changes import Occasion, is_due
from weregild.core.traits.pools import left_in, name_of, refill, take_from
from weregild.core.traits.targets import pick_targets, side_of

_REFILLS: dict[str, tuple[Refill, ...]] = {
    "start": ("episode",),
    "round_start": ("round",),
    "end": ("round", "episode"),
}


class Deed(NamedTuple, Generic[C]):
    """One step, being done to one character."""

    step: Step
    held: Held
    holder: C
    target: C


class StepRules(Generic[C]):
    """A game's one way of doing each step that its vocabulary lists."""

    # With no points to lose, the wound that harm or healing of 1, 2 and so on stands for.
    grades: tuple[str, ...] = ()

    def harm(self, table: Table[C], deed: Deed[C], amount: int) -> None:
        raise NotImplementedError

    def heal(self, table: Table[C], deed: Deed[C], amount: int) -> None:
        raise NotImplementedError

    def test(self, table: Table[C], deed: Deed[C]) -> bool:
        """Whether it is passed."""
        raise NotImplementedError

    def shadow(self, table: Table[C], deed: Deed[C], points: int) -> bool:
        """Whether the test that goes with it is passed."""
        raise NotImplementedError

    def attack(self, table: Table[C], deed: Deed[C]) -> None:
        """One that takes no turn."""
        raise NotImplementedError

    def summon(self, table: Table[C], deed: Deed[C], rounds: int | None) -> None:
        raise NotImplementedError

    def applied(self, table: Table[C], deed: Deed[C], effect: Effect) -> Effect:
        """An effect as the game would have it put on."""
        return effect

    def reaches(self, step: Step, character: C) -> bool:
        """Whether the step means anything for this character."""
        return True


step_rules = Part[StepRules[Any]]("steps", StepRules())


def remind(
    table: Table, holder: Character, held: Held, at: str, words: Collection[str] = ()
) -> None:
    for reminder in held.trait.reminders if held.trait else ():
        if at in reminder.at and is_due(reminder, held, holder, (*words, *surroundings(table))):
            table.log("trait_reminder", holder, name=held.name, text=reminder.text, secret=True)


def react(
    table: Table,
    event: str,
    holder: Character,
    other: Character | None = None,
    words: Collection[str] = (),
    gear: Sequence[Held] = (),
    whose: str = "own",
    *,
    alone: bool = False,
) -> None:
    """To be called once a blow has concluded. Nothing that a step does is an event.

    A reaction that stands `alone` has no deed before it to explain it, so its trait is named.
    """
    held_now = holder.held_with(gear)
    if not (table.rolls_aftermath and (event in held_now.events or event in held_now.reminders)):
        return
    for held in held_now:
        for number, reaction in enumerate(held.trait.reactions if held.trait else ()):
            meant = reaction.on == event and reaction.whose == whose and not holder.state.dead
            once = (table.round, holder.id, held.key, number, other and other.id)
            meant = meant and once not in table.reacted
            if meant and applies(reaction, held, holder, other, (*words, *surroundings(table))):
                table.reacted |= {once}
                if wide := any(step.who in ("foes", "allies") for step in reaction.steps):
                    table.log("trait_used", holder, name=held.name, paid=[], secret=held.secret)
                secret = held.secret or holder.fight.side == "foes"
                credit = table.crediting(holder, held.name, secret=secret)
                with credit if alone and not wide else nullcontext():
                    do_steps(table, holder, held, reaction.steps, other or holder)
        if whose == "own":
            remind(table, holder, held, event, words)


def react_to_blow(table: Table, occasion: Occasion, *, hit: bool) -> None:
    attacker, target, words, gear, foe_gear = occasion
    assert target
    for event in ("attacked", "hit") if hit else ("attacked",):
        react(table, event, attacker, target, words, gear)
        react(table, event, target, attacker, words, foe_gear, "foe")


def everyone_reacts(table: Table, event: str) -> None:
    for member in table.members():
        if member.state.spent and event in _REFILLS:
            refill(member, *_REFILLS[event])
        if member.present:
            table.beat += 1
            react(table, event, member, alone=True)


def _whom(table: Table, holder: Character, held: Held, who: Who, step: Step) -> list[Character]:
    if who == "self":
        return [holder]
    side: Among = "foes" if step.attack else who if who in ("foes", "allies") else "anyone"
    reaches = step_rules(table.game).reaches
    among = [one for one in side_of(table, holder, side) if reaches(step, one)]
    among = [one for one in among if not (step.attack and one.beaten)]
    if who in ("foes", "allies") or not among:
        return [one for one in among if one is not holder]
    most = 1 if who == "one" or step.attack else len(among)
    usual = table.target_of(holder)
    return pick_targets(table, held.name, among, usual, most, optional=who == "chosen")


def do_steps(
    table: Table, holder: Character, held: Held, steps: Sequence[Step], about: Character
) -> bool:
    """Says whether any was done that is more than a test."""
    rules, done = step_rules(table.game), False
    for step in steps:
        who = step.who or ("self" if step.lift == "this" else None)
        for target in _whom(table, holder, held, who, step) if who else (about,):
            if rules.reaches(step, target) and not target.state.dead:
                passed = _take(table, Deed(step, held, holder, target))
                done |= step.test is None
                done |= do_steps(table, holder, held, step.passed if passed else step.fail, target)
    return done


def _take(table: Table, deed: Deed[Character]) -> bool:
    """Says whether its test, if it has one, was passed."""
    step, held, holder, target = deed
    rules = step_rules(table.game)

    def rolled(purpose: str, amount: Amount) -> int:
        dice = as_dice(amount, holder, held)
        return dice.lowest if dice.fixed else table.total(holder, purpose, dice)

    if step.harm is not None:
        rules.harm(table, deed, max(0, rolled("harm", step.harm)))
    elif step.heal is not None:
        rules.heal(table, deed, max(0, rolled("healing", step.heal)))
    elif step.drain is not None and step.pool:
        target = holder if step.pool == OWN else target
        before = left_in(target, held, step.pool)
        take_from(target, held, step.pool, rolled("points", step.drain))
        if lost := before - left_in(target, held, step.pool):
            pool = name_of(target, held, step.pool)
            secret = target.fight.side == "foes" or held.secret
            table.log(
                "pool_drained" if lost > 0 else "pool_refilled",
                target,
                points=abs(lost),
                pool=pool,
                cause=held.name,
                secret=secret,
            )
    elif step.apply is not None:
        rounds = None if step.rounds is None else rolled("rounds", step.rounds)
        trait = table.world.traits.get(step.apply) if isinstance(step.apply, str) else step.apply
        if trait:
            # Outside a fight there is no round under way to add.
            rounds = rounds - 1 if rounds and not table.running else rounds
            effect = effect_of(trait, holder, held, table.game.round_seconds, rounds)
            effect = rules.applied(table, deed, effect)
            if effect.changes or effect not in target.state.effects:
                target.suffer(effect)
            table.log("condition_given", target, name=effect.label, secret=effect.secret)
    elif step.lift is not None:
        lifted = held.trait.id if step.lift == "this" and held.trait else step.lift
        for effect in target.state.effects:
            if lifted in (effect.trait, effect.kind):
                target.drop(effect)
                table.log("condition_lifted", target, name=effect.label, secret=effect.secret)
    elif step.summon is not None:
        rules.summon(table, deed, None if step.rounds is None else rolled("rounds", step.rounds))
    elif step.attack is not None:
        if target is not holder and not holder.barred("attack"):
            rules.attack(table, deed)
    elif step.shadow is not None:
        return rules.shadow(table, deed, max(0, rolled("shadow", step.shadow)))
    elif step.test is not None:
        skill = held.params.get(step.test[1:], "") if step.test[0] == "$" else step.test
        named = step.model_copy(update={"test": str(skill).lower()})
        return rules.test(table, deed._replace(step=named))
    return True


def effect_of(
    trait: Traitlike, giver: Character, held: Held, round_seconds: int, rounds: int | None
) -> Effect:
    """Its amounts are fixed now, by the giver's scores. `rounds` counts those after this one."""
    own = trait if isinstance(trait, Trait) else None
    held = held._replace(params={**(own.params if own else {}), **held.params})

    def settled(number: int, change: Change) -> Change:
        return change.model_copy(
            update={
                "id": change.id or str(number),
                "add": change.add and fixed(change.add, giver, held),
                "dice": change.dice and fixed(change.dice, giver, held),
                "when": tuple(spelled_out(word, held) for word in change.when),
                "unless": tuple(spelled_out(word, held) for word in change.unless),
            }
        )

    # Those that one trait writes inline are doses of the same thing if they bear on the same rolls.
    bearing = "+".join(word for c in trait.changes for word in (c.whose, *c.to, *c.when))

    return Effect(
        trait.name or held.name,
        trait=own.id if own else f"{held.trait.id if held.trait else held.key}/{bearing}",
        changes=tuple(starmap(settled, enumerate(trait.changes, 1))),
        bars=trait.bars,
        clock=Clock(None if rounds is None else (rounds + 1) * round_seconds),
        source=giver.id if trait.bound else None,
        outlasts_fight=trait.lasting,
        lasting=trait.lasting,
        secret=held.secret or giver.fight.hidden or bool(own and own.secret),
    )
