"""Holds a trait to its game's vocabulary, so that none can fail, or do nothing, in play."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel, ValidationError

from weregild.core.dice import MOST_DICE, parse_dice
from weregild.core.errors import Refusal
from weregild.core.state.trait import (
    ITEM,
    LEVEL,
    OWN,
    Amount,
    Change,
    Circumstantial,
    Cost,
    Holding,
    Parameter,
    Scaled,
    Step,
    Trait,
    Traitlike,
    Use,
)
from weregild.core.state.vocabulary import CONDITION, Operation, Vocabulary
from weregild.core.traits.oddities import with_params
from weregild.core.traits.reach import contradicts_itself, family_of, unseen_by
from weregild.core.traits.targets import flattened
from weregild.core.validation import explain

MOST_TRAITS = 1000
# Of traits that each apply the next.
LONGEST_CHAIN = 8
# In one use or reaction, with those under “pass” and “fail”.
MOST_STEPS = 20
# Steps that each go to many multiply, one inside another.
_MOST_CROWDS = 2
_LEAST_FACTOR = 0.01
VERBS = ("harm", "heal", "drain", "apply", "lift", "test", "shadow", "attack", "summon")
_MANY = ("allies", "foes", "chosen")
_EVERY_GAMES = ("drain", "apply", "lift")
# The verbs that each of a step's other fields goes with.
_GOES_WITH = {
    "source": ("harm", "shadow", "test"),
    "armour": ("harm",),
    "pool": ("drain",),
    "rounds": ("apply", "summon"),
    "against": ("test",),
    "passed": ("test", "shadow"),
    "fail": ("test", "shadow"),
}


class BadTrait(Refusal):
    def __init__(self, name: str, field: str, why: str) -> None:
        self.field, self.why = field, why.removesuffix(".")
        super().__init__(f"The trait “{name[:80]}”, at {field}: {self.why}.")


def verbs_of(words: Vocabulary) -> tuple[str, ...]:
    return (*words.steps, *_EVERY_GAMES)


def check_traits(words: Vocabulary, new: Iterable[Trait], every: Mapping[str, Trait]) -> None:
    """`every` is all that the campaign would have, the new among them."""
    chains: dict[str, int] = {}

    def chain(trait: Trait, above: tuple[Trait, ...]) -> int:
        """How many traits long the longest is that starts here."""
        if trait.id not in chains and len(above) <= LONGEST_CHAIN:
            if trait in above:
                names = " → ".join(t.name for t in (*above[above.index(trait) :], trait))
                raise BadTrait(trait.name, "apply", f"it leads back to itself ({names})")
            below = [
                chain(every[key], (*above, trait)) for key in applied_by(trait) if key in every
            ]
            chains[trait.id] = 1 + max(below, default=0)
        if len(above) + chains.get(trait.id, 1) > LONGEST_CHAIN:
            why = f"it starts a chain of more than {LONGEST_CHAIN} traits"
            raise BadTrait((*above, trait)[0].name, "apply", why)
        return chains[trait.id]

    for trait in new:
        _Checker(words, every, trait, trait.params).whole()
    for trait in every.values():
        chain(trait, ())


def check_holding(words: Vocabulary, every: Mapping[str, Trait], holding: Holding) -> None:
    """Its parameters must suit each place where its trait puts them."""
    if holding.params and (trait := every.get(holding.trait)):
        _Checker(words, every, trait, {**trait.params, **holding.params}).whole()


def holdings_in(part: object) -> Iterator[Holding]:
    """All on a sheet, with those on its gear."""
    if isinstance(part, Holding):
        yield part
    elif isinstance(part, BaseModel | tuple):
        for inner in part if isinstance(part, tuple) else vars(part).values():
            yield from holdings_in(inner)


def steps_of(trait: Trait) -> Iterator[Step]:
    yield from flattened(step for reaction in trait.reactions for step in reaction.steps)
    yield from flattened(trait.use.steps if trait.use else ())


def applied_by(trait: Trait) -> list[str]:
    return [step.apply for step in steps_of(trait) if isinstance(step.apply, str)]


def named_by(trait: Trait) -> list[str]:
    """The ids of those that it applies or lifts."""
    return applied_by(trait) + [step.lift for step in steps_of(trait) if step.lift]


def _is_zero(value: object) -> bool:
    return value == 0 and value is not False


class _Checker:
    def __init__(
        self,
        words: Vocabulary,
        every: Mapping[str, Trait],
        trait: Trait,
        params: Mapping[str, Parameter],
    ) -> None:
        self._words, self._every, self._trait, self._params = words, every, trait, params
        self._path: list[str] = []

    @contextmanager
    def _at(self, field: str) -> Iterator[None]:
        self._path.append(field)
        yield
        self._path.pop()

    def _fault(self, field: str, why: str) -> Refusal:
        return BadTrait(self._trait.name, ", ".join(filter(None, (*self._path, field))), why)

    def _among(self, field: str, word: str, known: Collection[str]) -> None:
        if word not in known:
            close = get_close_matches(word, list(known), 1)
            hint = f"It has: {', '.join(known)}" if known else "It has none"
            hint = f"Did you mean “{close[0]}”" + "? " + hint if close else hint
            raise self._fault(field, f"this game has no “{word}” there. {hint}")

    def whole(self) -> None:
        trait, words = self._trait, self._words
        self._among("kind", trait.kind, words.all_kinds)
        if trait.kind != CONDITION and (trait.secret or trait.rounds is not None):
            raise self._fault("secret" if trait.secret else "rounds", "only a condition has that")
        self._holdable(trait)
        for number, reaction in enumerate(trait.reactions, 1):
            with self._at(f"reactions {number}"):
                self._among("on", reaction.on, words.events)
                self._circumstances(reaction)
                self._reaches(
                    reaction, words.events[reaction.on], unseen_by(words, event=reaction.on)
                )
                self._steps("steps", reaction.steps, 0)
        if trait.use:
            with self._at("use"):
                self._use(trait.use)
        if trait.pool:
            with self._at("pool"):
                self._amount("max", trait.pool.max)
                self._among("refill", trait.pool.refill, words.refills)
                if trait.kind == ITEM and trait.pool.refill != "never":
                    raise self._fault("refill", "items are counted, and never come back by rule")
        for number, oddity in enumerate(trait.oddities, 1):
            self._among(f"oddities {number}, id", oddity.id, words.oddities)
            try:
                words.oddities[oddity.id].model_validate(with_params(oddity, self._params))
            except ValidationError as error:
                raise self._fault(f"oddities {number}", explain(error)) from None
        for number, reminder in enumerate(trait.reminders, 1):
            for at in reminder.at:
                self._among(f"reminders {number}, at", at, (*words.targets, *words.events, "use"))
            with self._at(f"reminders {number}"):
                self._circumstances(Circumstantial(when=reminder.when))

    def _use(self, use: Use) -> None:
        params = self._params
        self._params = {LEVEL: 1, **params} if use.levelled else params
        self._cost(use.cost)
        if use.roll and self._words.tests:
            self._among("roll", use.roll, self._words.tests)
        if use.most is not None and use.who != "chosen":
            raise self._fault("most", "it goes only with targets that are chosen")
        self._amount("most", use.most)
        self._steps("steps", use.steps, use.who in _MANY)
        self._params = params

    def _pool(self, field: str, pool: str) -> None:
        if pool != OWN:
            self._among(field, pool, self._words.pools)
        elif not (self._trait.pool or self._trait.kind == ITEM):
            raise self._fault(field, "the trait has no pool of its own for that to come from")

    def _holdable(self, trait: Traitlike) -> None:
        for bar in trait.bars:
            self._among("bars", bar, self._words.bars)
        for number, change in enumerate(trait.changes, 1):
            with self._at(f"changes {number}"):
                if change.id and change.id in (other.id for other in trait.changes[: number - 1]):
                    raise self._fault("id", f"an earlier change is “{change.id}” too")
                self._change(change)

    def _change(self, change: Change) -> None:
        given = {name: getattr(change, name) for name in get_args(Operation)}
        done = [name for name, value in given.items() if value or _is_zero(value)]
        for to in change.to:
            self._among("to", to, self._words.targets)
            target = self._words.targets[to]
            takes = f"“{to}” takes {', '.join(target.takes)}"
            if not done:
                raise self._fault("", f"it does nothing. {takes}")
            for operation in done:
                if operation not in target.takes:
                    raise self._fault(operation, f"{takes}, and nothing else")
            if change.is_toggle and not target.is_roll:
                field = "cost" if change.cost else "ask"
                raise self._fault(field, f"“{to}” is no roll, so no toggle can stand beside it")
        for state in change.treat:
            self._among("treat", state, self._words.states)
        if change.times and change.times < _LEAST_FACTOR:
            raise self._fault("times", f"it must be 0, or at least {_LEAST_FACTOR}")
        if change.usual and not change.is_toggle:
            raise self._fault("usual", "only a change with “cost” or “ask” can be switched")
        self._amount("add", change.add)
        self._amount("dice", change.dice)
        self._cost(change.cost)
        self._circumstances(change)
        for to in change.to:
            self._reaches(change, self._words.targets[to].label, unseen_by(self._words, [to]))

    def _reaches(self, part: Circumstantial, what: str, unseen: Collection[str]) -> None:
        if part.whose == "foe" and "foe:" in unseen:
            raise self._fault("whose", f"it can never apply, since “{what}” has no foe to it")
        for word in (word for word in part.when if family_of(word) in unseen):
            asked = self._words.circumstances.get(word) or word.partition(":")[2]
            raise self._fault(
                "when", f"it can never apply, since “{what}” takes no account of “{asked}”"
            )

    def _cost(self, cost: Cost) -> None:
        for pool, price in cost.items():
            self._pool("cost", pool)
            self._amount("cost", price)
            if isinstance(price, int) and price < 0:
                raise self._fault("cost", "it cannot be below 0")

    def _parameter(self, field: str, word: str) -> Parameter:
        if (name := word.removeprefix("$")) not in self._params:
            raise self._fault(field, f"“{word}” is not among its “params”")
        return self._params[name]

    def _amount(self, field: str, amount: Amount | None, *, may_roll: bool = False) -> None:
        if isinstance(amount, Scaled):
            self._amount(f"{field}, each", amount.each, may_roll=may_roll)
            self._amount(f"{field}, per", amount.per)
            if amount.least > MOST_DICE:
                raise self._fault(f"{field}, least", f"it can be at most {MOST_DICE}")
        if not isinstance(amount, str):
            return
        is_parameter = amount.startswith("$") or amount in self._params
        given = self._parameter(field, amount) if is_parameter else amount
        if isinstance(given, tuple):
            raise self._fault(field, f"“{amount}” is a list, and this needs a number")
        if isinstance(given, int) or given in self._words.scores:
            return
        try:
            fixed = parse_dice(given).fixed
        except ValueError:
            scores = f" ({', '.join(self._words.scores)})" * bool(self._words.scores)
            what = f"a number, {'dice, ' * may_roll}a score{scores} or a parameter"
            raise self._fault(field, f"“{given}” is not {what}") from None
        if not (fixed or may_roll):
            raise self._fault(field, f"“{given.upper()}” is dice, which only a step can roll")

    def _circumstances(self, part: Circumstantial) -> None:
        families = self._words.all_families
        if contradicts_itself(self._words, part):
            raise self._fault("when", "all of these must hold at once, and they never can")
        known = (*self._words.circumstances, *(f"{family}:…" for family in families))
        for field, words in (("when", part.when), ("unless", part.unless)):
            for word in words:
                family, colon, listed = word.partition(":")
                self._among(field, f"{family}:…" if colon else word, known)
                for value in map(str.strip, listed.split(",") if colon else ()):
                    if not value:
                        raise self._fault(field, f"“{word}” lacks a word after its colon or comma")
                    if value.startswith("$"):
                        self._parameter(field, value)
                    elif (values := families[family].values) is not None:
                        self._among(field, value, values)

    def _steps(self, field: str, steps: tuple[Step, ...], crowds: int) -> None:
        if len(list(flattened(steps))) > MOST_STEPS:
            raise self._fault(field, f"there can be at most {MOST_STEPS} steps in all")
        for number, step in enumerate(steps, 1):
            with self._at(f"{field} {number}"):
                self._step(step, crowds + (step.who in _MANY))

    def _step(self, step: Step, crowds: int) -> None:
        words = self._words
        can = verbs_of(words)
        verbs = [verb for verb in VERBS if getattr(step, verb) is not None]
        if len(verbs) != 1:
            raise self._fault(" and ".join(verbs), f"a step does just one of: {', '.join(can)}")
        self._among(verb := verbs[0], verb, can)
        if crowds > _MOST_CROWDS:
            raise self._fault(
                "who", f"at most {_MOST_CROWDS} steps for many can lie in one another"
            )
        for field, fits in _GOES_WITH.items():
            about = Step.model_fields[field]
            if verb not in fits and getattr(step, field) != about.default:
                raise self._fault(about.alias or field, f"it goes only with {' or '.join(fits)}")
        for field in ("harm", "heal", "drain", "rounds", "shadow"):
            self._amount(field, getattr(step, field), may_roll=True)
        if verb == "drain":
            self._pool("pool", step.pool or "")
        if step.test and words.tests:
            self._among("test", step.test, words.tests)
            if step.against:
                self._among("against", step.against, {})
        elif step.against:
            self._among("test", step.test or "", words.scores)
            self._among("against", step.against, words.scores)
        elif step.test and step.test.startswith("$"):
            self._parameter("test", step.test)
        if isinstance(step.apply, Traitlike):
            with self._at("apply"):
                self._holdable(step.apply)
        elif step.apply and step.apply not in self._every:
            raise self._fault("apply", f"there is no trait “{step.apply}”")
        if (
            step.lift
            and step.lift not in ("this", *words.liftable)
            and step.lift not in self._every
        ):
            names = [*(trait.name for trait in self._every.values()), *words.liftable]
            hint = "".join(f". Perhaps “{name}”" for name in get_close_matches(step.lift, names, 1))
            raise self._fault("lift", f"there is no trait or state “{step.lift}”{hint}")
        self._steps("pass", step.passed, crowds)
        self._steps("fail", step.fail, crowds)
