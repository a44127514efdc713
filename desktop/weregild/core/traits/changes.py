"""Gathers the changes that traits make to a roll or a figure. The rule places them in its sum."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from weregild.core.asking.questions import Offer, Option
from weregild.core.asking.table import Table
from weregild.core.memo import quick_value, remembered
from weregild.core.numbers import Number
from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.trait import OWN, Change, Circumstantial, Cost, Reminder
from weregild.core.traits.amounts import applies, fixed
from weregild.core.traits.pools import left_in, name_of, take_from


class Occasion(NamedTuple):
    """What a roll or a figure is being worked out for."""

    who: Character
    # The other party to the blow, if there is one.
    foe: Character | None = None
    # The circumstances that hold, such as "melee" and "field:darkness".
    words: tuple[str, ...] = ()
    # The traits of the gear that each is using.
    gear: Sequence[Held] = ()
    foe_gear: Sequence[Held] = ()


class Applying(NamedTuple):
    change: Change
    held: Held
    holder: Character

    @property
    def factor(self) -> Fraction:
        times = self.change.times
        return Fraction(1 if times is None else times).limit_denominator(100)


@quick_value
class Changes:
    found: tuple[Applying, ...] = ()

    def added(self, number: Number) -> Number:
        for change, held, holder in self.found:
            number = number.plus(fixed(change.add, holder, held), held.name)
        return number

    def diced(self, pool: Number) -> Number:
        for change, held, holder in self.found:
            pool = pool.plus(fixed(change.dice, holder, held), held.name)
        return pool

    def multiplied(self, number: Number) -> Number:
        """The first half of `times`, since every multiplication comes before any division."""
        for one in self.found:
            if (factor := one.factor.numerator) != 1:
                number = number.times(factor, one.held.name)
        return number

    def divided(self, number: Number) -> Number:
        for one in self.found:
            if (divisor := one.factor.denominator) != 1:
                number = number.divided(divisor, one.held.name)
        return number

    def of(self, holder: Character) -> "Changes":
        """For a sum in which one party's come before the other's."""
        if not self.found:
            return self
        return Changes(tuple([one for one in self.found if one.holder.id == holder.id]))

    @property
    def total(self) -> int:
        return sum([fixed(change.add, holder, held) for change, held, holder in self.found])

    @property
    def favoured(self) -> tuple[str, ...]:
        return tuple([one.held.name for one in self.found if one.change.favoured])

    @property
    def ill_favoured(self) -> tuple[str, ...]:
        return tuple([one.held.name for one in self.found if one.change.ill_favoured])

    def treats(self, state: str, actual: bool) -> bool:
        """Whether the roll is made as if in this state. What ignores it outranks the rest."""
        ways = [one.change.treat[state] for one in self.found if state in one.change.treat]
        return all(ways) if ways else actual


NO_CHANGES = Changes()


def bearing_on(occasion: Occasion, targets: Sequence[str]) -> list[Applying]:
    who, foe, words, gear, foe_gear = occasion
    found, held_now = [], who.held_with(gear)
    if not held_now.targets.isdisjoint(targets):
        for change, held in held_now.changes("own", tuple(targets)):
            if applies(change, held, who, foe, words):
                found.append(Applying(change, held, who))
    if foe and (held_now := foe.held_with(foe_gear)).touches_foes:
        for change, held in held_now.changes("foe", tuple(targets)):
            if applies(change, held, foe, who, words):
                found.append(Applying(change, held, foe))
    return found


def changes_to(occasion: Occasion, *targets: str) -> Changes:
    """Those that need no point spent and no judgement. It asks nothing and changes nothing."""
    if bearing := bearing_on(occasion, targets):
        return Changes(tuple([one for one in bearing if not one.change.is_toggle]))
    return NO_CHANGES


def changes_in_play(table: Table, occasion: Occasion, *targets: str, which: str = "") -> Changes:
    """For a roll that is made now: toggles are offered and paid for, and one-use effects spent.

    A toggle keeps its answer for the whole action, so a second blow needs its own `which`.
    """
    found = []
    for one in bearing_on(occasion, targets):
        change, held, holder = one
        if not change.is_toggle or (
            _switched_on(table, one, which) and pay(table, holder, held, change.cost)
        ):
            found.append(one)
            if held.effect and held.effect.once:
                holder.drop(held.effect)
    _remind(table, occasion, targets)
    return Changes(tuple(found)) if found else NO_CHANGES


def offer_toggles(
    table: Table, occasion: Occasion, *targets: str, which: str = "", of: Character | None = None
) -> Changes:
    """An automatic roll never stops, so its toggles must stand beside an earlier question.

    Gives the changes as they are now set, with nothing paid or spent. `of` keeps to one party's.
    """
    _remind(table, occasion, targets)
    found = []
    for one in bearing_on(occasion, targets):
        ours = of is None or of is one.holder
        if ours and (not one.change.is_toggle or _switched_on(table, one, which)):
            found.append(one)
    return Changes(tuple(found)) if found else NO_CHANGES


def _switched_on(table: Table, one: Applying, which: str) -> bool:
    change, held, holder = one
    return not change.only_allows and toggled(
        table, holder, held, f"{change.id}{which}", change.cost, change.ask, usual=change.usual
    )


def toggled(
    table: Table,
    holder: Character,
    held: Held,
    part: str,
    cost: Cost,
    ask: str = "",
    *,
    usual: bool,
) -> bool:
    """Whether this part of a trait is switched on. One that cannot be paid for is not offered."""
    if not (table.spends_points and affords(holder, held, cost)):
        return False
    prices = {pool: fixed(amount, holder, held) for pool, amount in cost.items()}
    price = sum(prices.values())
    offer = Offer(
        f"{held.name} ({ask})" if ask else held.name,
        (Option(False, "off", "off"), Option(True, "on", f"on ({price})" if cost else "on")),
        "on" if usual else "off",
        neutral="off",
        payer=holder.id,
        points=price - prices.get(OWN, 0),
        judged=bool(ask),
    )
    return table.toggle(f"{holder.id}/{held.key}/{part}", offer)


def affords(holder: Character, held: Held, cost: Cost) -> bool:
    if "hope" in cost and holder.barred("hope"):
        return False
    return all(
        fixed(amount, holder, held) <= left_in(holder, held, p) for p, amount in cost.items()
    )


def pay(table: Table, holder: Character, held: Held, cost: Cost) -> bool:
    """Says whether that much was still there."""
    if not affords(holder, held, cost):
        return False
    prices = {pool: fixed(amount, holder, held) for pool, amount in cost.items()}
    paid = [(price, name_of(holder, held, p)) for p, price in prices.items() if price and p != OWN]
    for pool, price in prices.items():
        take_from(holder, held, pool, price)
    table.log("trait_used", holder, name=held.name, paid=paid, secret=held.secret)
    return True


def is_due(reminder: Reminder, held: Held, holder: Character, words: Collection[str]) -> bool:
    return applies(_as_circumstances(reminder), held, holder, None, words)


@remembered
def _as_circumstances(reminder: Reminder) -> Circumstantial:
    return Circumstantial(when=reminder.when)


def _remind(table: Table, occasion: Occasion, targets: Sequence[str]) -> None:
    held_now = occasion.who.held_with(occasion.gear)
    if not held_now:
        return
    for held in held_now.unknown:
        table.remind(f"{held.name}: {held.note or 'no such trait is known, so it is not counted'}")
    if held_now.reminders.isdisjoint(targets):
        return
    for held in held_now:
        for reminder in held.trait.reminders if held.trait else ():
            meant = any(at in targets for at in reminder.at)
            if meant and is_due(reminder, held, occasion.who, occasion.words):
                table.remind(f"{held.name}: {reminder.text}")
