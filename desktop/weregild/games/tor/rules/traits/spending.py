"""What a point of Hope, Hate or Resolve can buy on a roll, and what entitles a hero to more."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from weregild.core.asking.questions import Offer, Option
from weregild.core.memo import altered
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
    if not who.is_hero:
        most = points if who.rules.switches.hate_for_dice == "any number" else 1
        return table.toggle(f"{purpose}/spend", _offer(who.id, who.pool_name, points, most, ()))
    boons: tuple[Boon, ...] = ("inspired", "magical") if "skill" in targets else ("inspired",)
    offer = _offer(who.id, who.pool_name, points, 1, boons)
    earned: list[Option[Spend]] = []
    for boon in boons:
        earned += _earned(who, boon, occasion, targets, changes)
    if earned:
        table.remind(f"{who.name}, for 1 Hope: {'; '.join(option.label for option in earned)}")
        ruled = [_RULED[boon] for boon in boons if all(one.id != boon for one in earned)]
        # For a hero who is Inspired whatever the GM judges, the point simply buys two dice.
        sure = any(one.change.inspired for one in changes.found)
        none, die = _PLAIN
        offer = altered(offer, options=(none, *earned[:sure], die, *earned[sure:], *ruled))
    return table.toggle(f"{purpose}/spend", offer)


@lru_cache(maxsize=512)
def _offer(payer: str, pool: str, points: int, most: int, boons: tuple[Boon, ...]) -> Offer[Spend]:
    """For one who has earned nothing, and may spend `most` of these points on dice."""
    several = (Option(Spend(n), f"{n} points", f"+{n}d") for n in range(2, most + 1))
    options = (*_PLAIN, *several, *(_RULED[boon] for boon in boons))
    return Offer(f"{pool} ({points})", options, "none", neutral="none", payer=payer, points=1)


def _earned(
    hero: TorCharacter, boon: Boon, occasion: Occasion, targets: Sequence[str], changes: Changes
) -> Iterator[Option[Spend]]:
    """Whatever is certain and free makes every other reason needless."""
    for change, held, _ in changes.found:
        if getattr(change, boon):
            yield _option(boon, boon, held.name, Spend(1, boon, held.name))
            return
    features = names_in(hero.hero.features) if boon == "inspired" and "skill" in targets else ()
    if fitting := " or ".join(features):
        yield _option(boon, boon, f"if {fitting}", Spend(1, boon, fitting))
    for one in bearing_on(occasion, targets):
        change, held, holder = one
        if change.only_allows and getattr(change, boon) and affords(holder, held, change.cost):
            pool = own_pool(holder, held) if change.cost else None
            terms = (held.name, change.ask and f"if {change.ask}", pool and f"{pool.left} left")
            key = f"{boon}/{held.key}/{change.id}"
            yield _option(boon, key, ", ".join(filter(None, terms)), Spend(1, boon, held.name, one))
    for held, price in hooks(hero, InspiredForShadow) if boon == "inspired" else ():
        if hero.shadow + price.shadow <= hero.max_points:
            spend = Spend(1, boon, held.name, shadow=price.shadow)
            cost = f"{held.name}, for {price.shadow} Shadow"
            yield _option(boon, f"{boon}/{held.key}", cost, spend)


def _option(boon: Boon, key: str, terms: str, spend: Spend) -> Option[Spend]:
    return Option(spend, key, f"{_LABELS[boon]} ({terms})")


def settle(table: TorTable, who: TorCharacter, spend: Spend) -> None:
    """Pays, once the roll has been made."""
    if (one := spend.paid_by) and one.change.cost:
        pay(table, one.holder, one.held, one.change.cost)
    was_miserable = spend.shadow and who.miserable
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
