"""Using a spell, an ability or an item: paying for it, rolling for it, and what it does."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from weregild.core.asking.table import Table
from weregild.core.registry import Part
from weregild.core.state.character import Character
from weregild.core.state.game import Game
from weregild.core.state.held import Held
from weregild.core.state.records import CharacterState, Using
from weregild.core.state.scene import C, Scene
from weregild.core.state.trait import LEVEL, OWN, Step, Trait, Use
from weregild.core.text import Tone
from weregild.core.traits.amounts import fixed
from weregild.core.traits.pools import left_in, name_of, own_pool, take_from
from weregild.core.traits.steps import Deed, do_steps, remind, step_rules
from weregild.core.traits.targets import flattened

NO_EFFECT, WORKS, PARTLY = "no effect", "works", "lesser effect"
# Any other outcome is a game's word for a wound, or the name of what the target comes under.
OUTCOMES: dict[str, Tone] = {NO_EFFECT: "muted", "hurt": "warn", "killed": "harm"}
# For a trait that the campaign lacks, which can only be paid for and logged.
_UNKNOWN = Use(action="free", who="self")


def name_outcomes(outcomes: Collection[str]) -> dict[str, str]:
    """Beside an outcome with a name of its own, “works” would seem to include that."""
    named = any(outcome not in (NO_EFFECT, WORKS) for outcome in outcomes)
    return {outcome: PARTLY if named and outcome == WORKS else outcome for outcome in outcomes}


def use_of(held: Held) -> Use:
    return (held.trait.use if held.trait else None) or _UNKNOWN


def at_level(held: Held, level: int) -> Held:
    return held._replace(params={**held.params, LEVEL: level}) if use_of(held).levelled else held


def titled(held: Held) -> str:
    """With the level that it is used at."""
    return f"{held.title} {held.level}" if use_of(held).levelled else held.title


def gist(trait: Trait) -> str:
    """The first sentence of its author's own words."""
    return trait.about.partition(". ")[0].removesuffix(".")


class Attempt(NamedTuple, Generic[C]):
    user: C
    # At its level.
    held: Held
    targets: Sequence[C]

    @property
    def only_other(self) -> C | None:
        return self.targets[0] if len(self.targets) == 1 and self.user not in self.targets else None


class UseRules(Generic[C]):
    """What a game says about it. With no more than these, the price is paid whatever is rolled."""

    def usable(self, user: C) -> list[Held]:
        return [held for held in user.held if held.trait and held.trait.use]

    def price(self, user: C, held: Held) -> dict[str, int]:
        return {pool: fixed(amount, user, held) for pool, amount in use_of(held).cost.items()}

    def highest_level(self, user: C) -> int:
        return 9

    def is_shared(self, held: Held) -> bool:
        """Whether each further target leaves less of it for the others."""
        return False

    def engages(self, held: Held) -> bool:
        """Whether turning it on an enemy leaves the user facing them."""
        return True

    def declared(self, user: C) -> Using | None:
        """What the user has said that they will do this round."""
        return None

    def objection(self, user: C, held: Held) -> str:
        """What the rules have against it now, besides its price."""
        return ""

    def beyond_the_living(self, scene: Scene[C], held: Held) -> list[C]:
        """Any of the dead whom it could still help."""
        return []

    def take_turn(self, table: Table[C], user: C) -> None:
        if table.encounter.acting != user.id:
            table.insist(f"It is not {user.name}’s turn")

    def end_turn(self, table: Table[C], user: C) -> None:
        """It is the round's action, so it takes every turn that the user has."""
        table.encounter.turns = tuple(
            replace(turn, done=True) if turn.who == user.id else turn
            for turn in table.encounter.turns
        )

    def attempt(self, table: Table[C], attempt: Attempt[C]) -> Sequence[C]:
        """Pays and rolls, and says whom it reaches."""
        user, held, targets = attempt
        paid = spend(user, held, self.price(user, held))
        own = own_pool(user, held)
        table.log(
            "trait_used",
            user,
            attempt.only_other,
            name=titled(held) if use_of(held).levelled else held.name,
            paid=paid,
            left=f"{own.left or 'none'}" if own else None,
            secret=held.secret,
        )
        skill, rules = use_of(held).roll, step_rules(table.game)
        test = Step(test=held.name if skill == OWN else skill)
        tested = skill and rules.reaches(test, user)
        return () if tested and not rules.test(table, Deed(test, held, user, user)) else targets

    def work(self, table: Table[C], attempt: Attempt[C], target: C) -> bool:
        """Says whether anything was done to the target, besides calling for rolls."""
        steps = use_of(attempt.held).steps
        return do_steps(table, attempt.user, attempt.held, steps, target) or not steps

    def afterwards(self, table: Table[C], attempt: Attempt[C]) -> None:
        """Whatever follows once it has reached everyone that it will."""

    def wound_since(self, before: CharacterState, target: C) -> str:
        """The game's own word for what has hurt the target, if it has one."""
        return ""


use_rules = Part[UseRules[Any]]("uses", UseRules())


def priced(game: Game, user: Character, held: Held) -> str:
    price = use_rules(game).price(user, held)
    costs = [f"{n} {name_of(user, held, pool)}" for pool, n in price.items() if n and pool != OWN]
    if own := own_pool(user, held):
        costs.append(f"{own.left} left")
    return ", ".join(costs)


def with_price(game: Game, user: Character, held: Held) -> str:
    """As in “Fire (3 power a level)”."""
    price = priced(game, user, at_level(held, 1))
    price += " a level" * bool(price and use_of(held).levelled)
    return held.title + f" ({price})" * bool(price)


def spend(user: Character, held: Held, price: dict[str, int]) -> list[tuple[int, str]]:
    """One who is short, and is allowed it anyway, spends what there is. Lists it for the log."""
    paid = {pool: min(points, left_in(user, held, pool)) for pool, points in price.items()}
    for pool, points in paid.items():
        take_from(user, held, pool, points)
    return [(n, name_of(user, held, pool)) for pool, n in paid.items() if n and pool != OWN]


def shortfall(user: Character, held: Held, price: dict[str, int]) -> str:
    for pool, points in price.items():
        if pool == "hope" and points and (barred := user.barred("hope")):
            return f"{user.name} cannot spend Hope ({barred})"
        if points > (left := left_in(user, held, pool)):
            name = name_of(user, held, pool)
            none = pool == OWN and not left
            return (
                f"{user.name} has no {name} left" if none else f"{user.name} has only {left} {name}"
            )
    return ""


def carry_out(table: Table[C], attempt: Attempt[C]) -> str:
    """Says what came of it for the last whom it reached."""
    rules, (user, held, targets) = use_rules(table.game), attempt
    reached, outcome = rules.attempt(table, attempt), NO_EFFECT
    user.state.last_use = Using(held.key, max(1, held.level), tuple(one.id for one in targets))
    for target in table.followed(reached):
        before, health = copy(target.state), target.health
        done = rules.work(table, attempt, target)
        if target.state.dead and not before.dead:
            outcome = rules.wound_since(before, target) or "killed"
        elif target.health.now < health.now or target.health.wounded > health.wounded:
            outcome = rules.wound_since(before, target) or "hurt"
        else:
            outcome = _change_since(before, target, use_of(held)) if done else NO_EFFECT
        table.conclude(outcome if target in targets else NO_EFFECT)
    table.conclude(NO_EFFECT)
    if reached:
        remind(table, user, held, "use")
    rules.afterwards(table, attempt)
    return outcome if reached and reached[-1] in targets else NO_EFFECT


def _change_since(before: CharacterState, target: Character, use: Use) -> str:
    new = [e for e in target.state.effects if e.trait and not any(e is b for b in before.effects)]
    if new:
        return new[0].label
    may_be_wasted = any(step.harm or step.shadow or step.heal for step in flattened(use.steps))
    return NO_EFFECT if may_be_wasted and target.state == before else WORKS
