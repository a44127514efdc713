"""What a point of Hope, Hate or Resolve can buy on a roll, and what entitles a hero to more."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from weregild.core.asking.questions import Offer, Option
from weregild.core.traits.changes import Applying, Changes, Occasion, affords, bearing_on, pay
from weregild.core.traits.pools import own_pool
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.oddities import InspiredForShadow, hooks
from weregild.games.tor.rules.records import names_in

Boon = Literal["inspired", "magical"]
_LABELS: dict[Boon, str] = {"inspired": "Inspired +2d", "magical": "Magical success"}


class Spend(NamedTuple):
    """Hope, Hate or Resolve put into a roll."""

    points: int = 0
    boon: Boon | None = None
    # What entitles the hero to the boon. With none, the GM grants it.
    why: str = ""
    # What it costs besides the point.
    paid_by: Applying | None = None
    shadow: int = 0

    @property
    def credit(self) -> str:
        return self.why or "by the GM"


_PLAIN = (Option(Spend(), "none", "none"), Option(Spend(1), "point", "+1d"))
_RULED = {b: Option(Spend(1, b), b, f"{label} (your ruling)") for b, label in _LABELS.items()}


def offer_spend(
    table: TorTable, purpose: str, occasion: Occasion, targets: Sequence[str], changes: Changes
) -> Spend:
    """`changes` are those that count, with their toggles as they are set."""
    who = occasion.who
    assert isinstance(who, TorCharacter)
    points = who.points
    if not points or changes.treats("daunted", who.daunted):
        return _PLAIN[0].value
    options = [*_PLAIN]
    if who.is_hero:
        boons: tuple[Boon, ...] = ("inspired", "magical") if "skill" in targets else ("inspired",)
        earned = [o for boon in boons for o in _earned(who, boon, occasion, targets, changes)]
        if earned:
            table.remind(f"{who.name}, for 1 Hope: {'; '.join(option.label for option in earned)}")
        options += earned
        options += [_RULED[boon] for boon in boons if all(one.id != boon for one in earned)]
    elif who.rules.switches.hate_for_dice == "any number":
        options += _several(points)
    title = f"{who.pool_name} ({points})"
    offer = Offer(title, tuple(options), "none", neutral="none", payer=who.id, points=1)
    return table.toggle(f"{purpose}/spend", offer)


@cache
def _several(most: int) -> tuple[Option[Spend], ...]:
    return tuple(Option(Spend(n), f"{n} points", f"+{n}d") for n in range(2, most + 1))


def _earned(
    hero: TorCharacter, boon: Boon, occasion: Occasion, targets: Sequence[str], changes: Changes
) -> Iterator[Option[Spend]]:
    """Whatever is certain and free makes every other reason needless."""

    def option(key: str, terms: str, spend: Spend) -> Option[Spend]:
        return Option(spend, key, f"{_LABELS[boon]} ({terms})")

    if sure := next((one.held.name for one in changes.found if getattr(one.change, boon)), ""):
        yield option(boon, sure, Spend(1, boon, sure))
        return
    features = names_in(hero.hero.features) if boon == "inspired" and "skill" in targets else ()
    if fitting := " or ".join(features):
        yield option(boon, f"if {fitting}", Spend(1, boon, fitting))
    for one in bearing_on(occasion, targets):
        change, held, holder = one
        if change.only_allows and getattr(change, boon) and affords(holder, held, change.cost):
            pool = own_pool(holder, held) if change.cost else None
            terms = (held.name, change.ask and f"if {change.ask}", pool and f"{pool.left} left")
            key = f"{boon}/{held.key}/{change.id}"
            yield option(key, ", ".join(filter(None, terms)), Spend(1, boon, held.name, one))
    for held, price in hooks(hero, InspiredForShadow) if boon == "inspired" else ():
        if hero.shadow + price.shadow <= hero.max_points:
            spend = Spend(1, boon, held.name, shadow=price.shadow)
            yield option(f"{boon}/{held.key}", f"{held.name}, for {price.shadow} Shadow", spend)


def settle(table: TorTable, who: TorCharacter, spend: Spend) -> None:
    """Pays, once the roll has been made."""
    if (one := spend.paid_by) and one.change.cost:
        pay(table, one.holder, one.held, one.change.cost)
    was_miserable = who.miserable
    who.lose_points(spend.points)
    table.log(
        "spends",
        who,
        points=spend.points,
        pool=who.pool_name,
        boon=spend.boon or "",
        why=spend.why,
        secret=not who.is_hero,
    )
    if spend.shadow:
        who.state.shadow += spend.shadow
        miserable = who.miserable and not was_miserable
        table.log("gains_shadow", who, points=spend.shadow, miserable=miserable)
        eye.note_shadow(table, who, spend.shadow)
