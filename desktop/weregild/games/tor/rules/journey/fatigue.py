"""Fatigue: gained on the road, and shed at its end."""

from collections.abc import Mapping

from weregild.core.numbers import Number
from weregild.core.traits.steps import react
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import heroes_at_hand
from weregild.games.tor.rules.figures import at_least
from weregild.games.tor.rules.oddities import EasesFatigue, OwnMount, hooks
from weregild.games.tor.rules.rolls import roll_ability

ON_THE_ROAD = ("in:journey",)
AT_AN_EVENT = (*ON_THE_ROAD, "in:event")


def gain_fatigue(table: TorTable, hero: TorCharacter, points: int) -> None:
    """For one who is not on a journey that is being played."""
    _tell(table, hero, *_gain(hero, Number.of(points, ""), AT_AN_EVENT))


def tire_company(
    table: TorTable, points: int, more: Mapping[TorCharacter, Number], *, forced: bool = False
) -> None:
    """`more` has the whole figure for any who gain more. The rest are told of in one line."""
    alike, heroes = 0, heroes_at_hand(table)
    for hero in heroes:
        if (own := more.get(hero, Number.of(points, ""))).value:
            gained, wearied = _gain(hero, own, ON_THE_ROAD if forced else AT_AN_EVENT)
            if gained.modified or wearied:
                _tell(table, hero, gained, wearied)
            else:
                alike += 1
    if alike:
        table.log("company_tires", points=points, others=alike < len(heroes), forced=forced)


def _gain(hero: TorCharacter, points: Number, words: tuple[str, ...]) -> tuple[Number, bool]:
    """What is gained, and whether it makes the hero Weary."""
    changes, was_weary = hero.own_changes("fatigue", *words), hero.weary
    gained = at_least(0, changes.divided(changes.multiplied(changes.added(points))))
    hero.state.fatigue += gained.value
    hero.break_rest()
    return gained, hero.weary and not was_weary


def _tell(table: TorTable, hero: TorCharacter, gained: Number, wearied: bool) -> None:
    table.log("gains_fatigue", hero, points=gained, weary=wearied)


def vigour_of(hero: TorCharacter) -> int:
    return max((hero.hero.mount_vigour, *(own.params.vigour for own in hooks(hero, OwnMount))))


def shed_fatigue(table: TorTable, hero: TorCharacter) -> None:
    """As a journey ends."""
    table.beat += 1
    hero.break_rest()
    _lose(table, hero, vigour_of(hero), "mount")
    for skill in ("Travel", *(one.params.skill for one in hooks(hero, EasesFatigue))):
        if skill and hero.state.fatigue and not hero.beaten:
            purpose = f"{hero.id}/journey" if skill == "Travel" else f"eases/{skill}"
            table.remind(f"{hero.name} has {hero.state.fatigue} Fatigue. A success sheds 1 + icons")
            result = roll_ability(table, hero, skill, purpose, words=ON_THE_ROAD).outcome
            why = "travel" if skill == "Travel" else "care"
            _lose(table, hero, (1 + result.icons) * result.success, why)
    react(table, "journey_end", hero, words=ON_THE_ROAD, gear=hero.gear(), alone=True)


def _lose(table: TorTable, hero: TorCharacter, amount: int, why: str) -> None:
    if lost := min(amount, hero.state.fatigue):
        hero.state.fatigue -= lost
        table.log("loses_fatigue", hero, points=lost, why=why, left=hero.state.fatigue)
