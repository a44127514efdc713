"""A trait in plain words, made from its data, its holding's parameters and its game's labels."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse

from pydantic import ValidationError

from weregild.core.dice import parse_dice
from weregild.core.memo import remembered
from weregild.core.numbers import minus
from weregild.core.state.character import Character
from weregild.core.state.gear import on_pieces
from weregild.core.state.held import Held, resolve
from weregild.core.state.rulebook import Rulebook
from weregild.core.state.trait import (
    ITEM,
    LEVEL,
    OWN,
    Amount,
    Change,
    Circumstantial,
    Cost,
    Oddity,
    Parameter,
    Scaled,
    Step,
    Trait,
    Traitlike,
    Use,
)
from weregild.core.state.world import World
from weregild.core.traits.checking import applied_by, steps_of
from weregild.core.traits.oddities import with_params
from weregild.core.traits.steps import step_rules
from weregild.core.validation import explain

UNKNOWN = "The campaign has no such trait, so it is yours to apply."
_WHOM = {
    "self": "the holder",
    "allies": "each ally",
    "foes": "each foe",
    "one": "one target",
    "chosen": "each chosen target",
}
_FACTORS = {Fraction(0): "none", Fraction(1, 2): "halved", Fraction(2): "doubled"}
_NOBODY = "(none named yet)"
_AMONG = {"anyone": "target", "foes": "foe", "allies": "ally"}


def describe(world: World, trait: Trait, params: Mapping[str, Parameter] = {}) -> str:
    """What it does. Only one that does nothing that can be worded falls back on its `about`."""
    parts = _Wording(world, {**trait.params, **params}, trait).parts(trait)
    return _joined(map(_sentence, parts)) or _sentence(trait.about)


def describe_fully(world: World, trait: Trait) -> str:
    """With what each trait that it applies does."""
    applied = (world.traits[key] for key in dict.fromkeys(applied_by(trait)) if key in world.traits)
    does = ((other.name, describe(world, other)) for other in applied)
    others = (f"“{name}” means this. {text}" for name, text in does if text)
    return _joined((describe(world, trait), *others))


def describe_circumstance(world: World, word: str, settings: Mapping[str, str]) -> str:
    """`settings` has words for each “$name”."""
    params = {name.removeprefix("$"): label for name, label in settings.items()}
    return _Wording(world, params).circumstance(word)


def describe_held(world: World, held: Held) -> str:
    """With the GM's own words for the trait and for the holding, and the rule told only once."""
    if held.trait is None:
        return held.note or UNKNOWN
    known, key = _described(held.trait, world.traits, world.rules), f"{held.params} {held.note}"
    # A creature that it summons may have been renamed.
    if key not in known or any(step.summon for step in steps_of(held.trait)):
        known[key] = _describe_held(world, held, held.trait)
    return known[key]


@remembered
def _described(trait: Trait, traits: Mapping[str, Trait], rules: Rulebook) -> dict[str, str]:
    """What has been said of each holding of it, which a card asks again at every key."""
    return {}


def _describe_held(world: World, held: Held, trait: Trait) -> str:
    meant = {
        "changes": tuple(_meant(trait.changes, held.params)),
        "reactions": tuple(_meant(trait.reactions, held.params)),
    }
    does = describe(world, trait.model_copy(update=meant), held.params)
    if _retells(held.remark, f"{does} {trait.about}"):
        return does if held.remark.endswith("…") else _sentence(held.remark)
    about, shipped = trait.about, world.game.traits.get(trait.id)
    if shipped and shipped.about == about:
        # It only sums up the rule, but a spell's goes on to say what is left to the GM.
        about = about.partition(". ")[2] * bool(trait.use)
    return _joined(dict.fromkeys((does, _sentence(about), _sentence(held.remark))))


def summed_up(world: World, held: Held) -> str:
    """The few words that it shipped with, unless an edit, a setting or a note outdates them."""
    trait = held.trait
    if trait is None or held.note or trait != world.game.traits.get(trait.id):
        return ""
    return "" if trait.params or not trait.about else _sentence(trait.about)


def _meant(
    parts: Iterable[Circumstantial], params: Mapping[str, Parameter]
) -> Iterator[Circumstantial]:
    """Less whatever turns on a list that is empty, as “foe:$folk” may."""

    def names_nobody(word: str) -> bool:
        names = map(str.strip, word.partition(":")[2].split(","))
        return all(name[:1] == "$" and params.get(name[1:]) == () for name in names)

    for part in parts:
        if not any(map(names_nobody, part.when)):
            yield part.model_copy(update={"unless": tuple(filterfalse(names_nobody, part.unless))})


def _retells(note: str, rule: str) -> bool:
    """A note that came from a stat block is a whole sentence, with the rule's own terms in it."""
    noted, ruled = (set(re.findall(r"\b\w{5}", text.casefold())) for text in (note, rule))
    return len(note.split()) >= 8 and note.endswith((".", "…")) and len(noted & ruled) >= 2


def described_traits(world: World, character: Character) -> list[tuple[str, str]]:
    """The name and the description of each that is held for good, and not just for a time."""
    found = [(held.title, held) for held in resolve(world.traits, character.holdings)]
    for _, weapon, holdings in on_pieces(character.sheet, "weapons"):
        found += [(f"{held.title} ({weapon})", held) for held in resolve(world.traits, holdings)]
    return [(name, describe_held(world, held)) for name, held in found]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".!?…")


def _either(names: Sequence[str]) -> str:
    return _joined((", ".join(names[:-1]), *names[-1:]), " or ")


def _joined(parts: Iterable[str], between: str = " ") -> str:
    return between.join(filter(None, parts))


def _signed(amount: str) -> str:
    return amount if amount.startswith("−") else f"+{amount}"


class _Wording:
    def __init__(
        self, world: World, params: Mapping[str, Parameter], trait: Trait | None = None
    ) -> None:
        self._traits, self._words, self._params = world.traits, world.game.words, params
        self._world = world
        self._pools = {**self._words.pools, **world.rules.pool_names}
        self._trait, self._grades = trait, step_rules(world.game).grades
        # A pool that one thing spends, a use at a time, is told of where it is spent.
        costs = [part.cost for part in (*trait.changes, trait.use) if part] if trait else []
        self._spent_singly = [cost[OWN] for cost in costs if OWN in cost] == [1]

    def parts(self, trait: Traitlike) -> Iterator[str]:
        yield from map(self._change, trait.changes)
        if trait.bars:
            barred = ["spend Hope" if bar == "hope" else bar for bar in trait.bars]
            yield f"cannot {_either(barred)}"
        if not isinstance(trait, Trait):
            return
        for reaction in trait.reactions:
            theirs = reaction.whose == "foe"
            event = self._words.events.get(reaction.on, reaction.on) + " by a foe" * theirs
            about = "the foe" if reaction.on in ("attacked", "hit") else "the holder"
            yield f"{_joined((event, self._when(reaction)))}: {self._steps(reaction.steps, about)}"
        if trait.use:
            yield self._use(trait.use)
        if self._uses() and not self._spent_singly:
            yield self._uses()
        yield from map(self._oddity, trait.oddities)
        for reminder in trait.reminders:
            when = self._when(Circumstantial(when=reminder.when))
            text = reminder.text
            yield f"{when}: {text[0].lower()}{text[1:]}" if when else text

    def _uses(self) -> str:
        if not (self._trait and self._trait.pool and self._trait.kind != ITEM):
            return ""
        most, refill = self._amount(self._trait.pool.max), self._trait.pool.refill
        back = "" if refill == "never" else f", back {self._words.refills.get(refill, refill)}"
        uses = f"{most} use{'s' * (most != '1')}" if most.isdigit() else f"as many uses as {most}"
        return uses + back

    def _use(self, use: Use) -> str:
        how = "as a free action" if use.action == "free" else "as an action"
        how = _joined((_joined((how, self._cost(use.cost))), self._roll(use)), ", ")
        if use.steps:
            return f"{how}: {self._steps(use.steps, self._aim(use))}"
        return how if use.who == "self" else f"{how}, on {self._aim(use)}"

    def _roll(self, use: Use) -> str:
        skill = "its own skill" if use.roll == OWN else (use.roll or "").title()
        return f"with a roll of {skill}" * bool(use.roll)

    def _aim(self, use: Use) -> str:
        whom = _AMONG[use.among]
        if use.who == "one" or use.most == LEVEL:
            return f"one {whom}" + " a level" * (use.who != "one")
        if use.who == "chosen":
            most = "" if use.most is None else f" (up to {self._amount(use.most)})"
            return f"each chosen {whom}{most}"
        return _WHOM[use.who]

    def _oddity(self, oddity: Oddity) -> str:
        model = self._words.oddities[oddity.id]
        try:
            return model.model_validate(with_params(oddity, self._params)).wording()
        except ValidationError as error:  # The sheet must still open, for it to be mended.
            return explain(error, model)

    def _change(self, change: Change) -> str:
        known = self._words.targets
        targets = " and ".join(known[to].label if to in known else to for to in change.to)
        dice = "" if change.dice is None else self._amount(change.dice)
        factor = Fraction(change.times or 0).limit_denominator(100)
        does = (
            "" if change.add is None else _signed(self._amount(change.add)),
            _FACTORS.get(factor, f"× {factor}") * (change.times is not None),
            f"{_signed(dice)} {'die' if dice in ('1', '−1') else 'dice'}" * bool(dice),
            "Favoured" * change.favoured,
            "Ill-favoured" * change.ill_favoured,
            "can be Inspired" * change.inspired,
            "can be a Magical success" * change.magical,
            "a secondary action" * change.secondary,
            *(
                f"as if {'not ' * (not so)}{self._words.states.get(state, state)}"
                for state, so in change.treat.items()
            ),
        )
        judged = f"(you judge: {change.ask})" * bool(change.ask)
        when = change.when
        # “Stealth” says as much as “Skill rolls for Stealth”.
        family = "skill:" if change.to == ("any",) else f"{'+'.join(change.to)}:"
        named = next((word for word in when if word.startswith(family)), "")
        if named and (names := self._values(named)):
            targets, when = _either(names), tuple(word for word in when if word != named)
        circumstances = self._when(change.model_copy(update={"when": when}))
        whole = (_joined(does, " and "), circumstances, self._cost(change.cost), judged)
        if change.whose == "foe":
            targets = f"the foe’s {targets.removeprefix('a ').removeprefix('the ')}"
        return f"{targets}: {_joined(whole)}"

    def _amount(self, amount: Amount) -> str:
        if isinstance(amount, Scaled) and amount.per == LEVEL and LEVEL not in self._params:
            return f"{self._amount(amount.each)} a level"
        if amount == LEVEL and LEVEL not in self._params:
            return "1 a level"
        if isinstance(amount, Scaled):
            per = self._amount(amount.per) + f" (at least {amount.least})" * bool(amount.least)
            sign = {"1": "", "−1": "−"}.get(each := self._amount(amount.each), f"{each} × ")
            return sign + per
        given = self._params.get(str(amount).removeprefix("$"), amount)
        if isinstance(given, int):
            return minus(given)
        with suppress(ValueError):
            return str(parse_dice(str(given)))
        return self._words.scores.get(str(given), str(given))

    def _cost(self, cost: Cost) -> str:
        single = self._spent_singly and OWN in cost
        prices = [self._points(n, pool) for pool, n in cost.items() if not (single and pool == OWN)]
        uses = self._uses() * single
        return _joined((f"for {' and '.join(prices)}" * bool(prices), f"({uses})" * bool(uses)))

    def _points(self, amount: Amount, pool: str) -> str:
        return self._of(amount, "of its uses" if pool == OWN else self._pools.get(pool, pool))

    def _of(self, amount: Amount, what: str) -> str:
        points, each, _ = self._amount(amount).partition(" a level")
        return f"{points} {what}{each}"

    def _when(self, part: Circumstantial) -> str:
        when = " ".join(map(self.circumstance, part.when))
        unless = " or ".join(map(self.circumstance, part.unless))
        return _joined((when, f"(but not {unless})" * bool(unless)))

    def circumstance(self, word: str) -> str:
        prefix, _, listed = word.partition(":")
        family = self._words.all_families.get(prefix)
        if not (family and listed):
            return self._words.circumstances.get(word, word)
        return family.wording.format(_either(self._values(word)) or _NOBODY)

    def _values(self, word: str) -> list[str]:
        prefix, _, listed = word.partition(":")
        labels = self._words.all_families[prefix].values or {}
        values: list[str] = []
        for value in map(str.strip, listed.split(",")):
            given = self._params.get(value[1:], ()) if value[:1] == "$" else value.replace("_", " ")
            labelled = labels.get(value, given)
            values += labelled if isinstance(labelled, tuple) else [str(labelled)]
        return list(filter(None, values))

    def _steps(self, steps: Iterable[Step], about: str, last: str = "") -> str:
        """`last` is whom the sentence is about so far, who need not be named again."""
        told = []
        for step in steps:
            whom = _WHOM[step.who] if step.who else about
            told.append(self._step(step, whom, named=whom == last))
            last = whom
        return ", then ".join(told)

    def _step(self, step: Step, whom: str, *, named: bool) -> str:
        # In a contest it is the holder who passes.
        names = (
            ("if that fails", "if that works") if step.against else ("on a pass", "on a failure")
        )
        results = zip(names, (step.passed, step.fail), strict=True)
        then = [f"{name} {self._steps(steps, whom, whom)}" for name, steps in results if steps]
        deed = _joined((whom * (not named), self._deed(step)))
        return _joined((deed, "; ".join(then)), ", and ")

    def _deed(self, step: Step) -> str:
        scores = self._words.scores
        if self._grades and (step.harm or step.heal):
            wound = self._wound(step.harm or step.heal or 0)
            return f"takes {wound}" if step.harm else f"is healed of {wound}, or a lesser one"
        if step.harm is not None:
            return f"takes {self._of(step.harm, 'harm')}{' past armour' * (not step.armour)}"
        if step.heal is not None:
            return f"heals {self._amount(step.heal)}"
        if step.drain is not None:
            points = self._points(step.drain, step.pool or "")
            return f"regains {points[1:]}" if points[0] == "−" else f"loses {points}"
        if step.summon is not None:
            known = self._world.has_sheet(step.summon)
            name = self._world.sheet(step.summon).name if known else step.summon
            return f"is joined by a summoned {name.lower()}{self._lasting(step)}"
        if step.attack is not None:
            weapon = "same weapon" if step.attack == "same" else step.attack
            return f"is attacked with the {weapon}"
        if step.apply is not None:
            does = "" if isinstance(step.apply, str) else "; ".join(self.parts(step.apply))
            deed = f"is under {self._applied(step.apply)}{self._lasting(step)}"
            return deed + f" [{does}]" * bool(does)
        if step.lift is not None:
            return f"is rid of {'it' if step.lift == 'this' else self._applied(step.lift)}"
        if step.shadow is not None:
            return f"faces {self._amount(step.shadow)} Shadow"
        test, against = (
            scores.get(word, self._params.get(word[1:], word) if word[:1] == "$" else word.title())
            for word in (step.test or "", step.against or "")
        )
        return f"resists with {against} against the holder’s {test}" if against else f"tests {test}"

    def _wound(self, amount: Amount) -> str:
        grade, grades = self._amount(amount), self._grades
        if grade.isdigit() and (reached := grades[: int(grade)]):
            return f"a {reached[-1]} wound"
        return f"a wound of grade {grade}"

    def _lasting(self, step: Step) -> str:
        rounds = "" if step.rounds is None else self._amount(step.rounds)
        return {"": "", "0": " for this round", "1": " for 1 round"}.get(
            rounds, f" for {rounds} rounds"
        )

    def _applied(self, trait: str | Traitlike) -> str:
        if isinstance(trait, str):
            known = self._traits.get(trait)
            return f"“{known.name}”" if known else self._words.liftable.get(trait, f"“{trait}”")
        return f"“{trait.name}”" if trait.name else "its effect"
