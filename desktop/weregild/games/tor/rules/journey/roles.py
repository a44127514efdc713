"""Who is the Guide, and who scouts, keeps watch and hunts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

from weregild.core.traits.changes import Occasion, changes_to
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene, heroes_at_hand
from weregild.games.tor.rules.dice import Test
from weregild.games.tor.rules.figures import ability_targets, ability_words
from weregild.games.tor.rules.journey.record import (
    ROLES,
    SKILL_OF,
    TITLES,
    Role,
    journey_of,
    last_journey,
)
from weregild.games.tor.rules.oddities import AddsRole, hooks
from weregild.games.tor.rules.rolls import ability_test, changed, feat_of

Crew = dict[Role, list[TorCharacter]]


def role_test(hero: TorCharacter, role: Role, dice: int = 0) -> Test:
    """As it is on the road, with nothing spent and no toggle set."""
    skill = SKILL_OF[role]
    occasion = Occasion(hero, None, (*ability_words(skill), "in:journey"), hero.gear())
    test = replace(ability_test(hero, skill), miserable=hero.miserable)
    test = changed(test, changes_to(occasion, *ability_targets(skill)))
    return replace(test, pool=test.pool.plus(dice, ""), feat=feat_of(hero, test.feat))


@lru_cache(maxsize=512)
def chance_of(test: Test) -> float:
    return float(sum(share for result, share in test.outcomes().items() if result.success))


def best_at(role: Role, heroes: Iterable[TorCharacter]) -> list[TorCharacter]:
    """The likeliest to pass comes first."""
    return sorted(heroes, key=lambda hero: -_fitness(hero, role))


def _fitness(hero: TorCharacter, role: Role) -> float:
    return chance_of(role_test(hero, role))


def able(scene: TorScene) -> list[TorCharacter]:
    return [hero for hero in heroes_at_hand(scene) if not hero.beaten]


def crew_of(scene: TorScene) -> Crew:
    """Every role, filled from those who are able. With nobody able, it is empty."""
    if not (heroes := {hero.id: hero for hero in able(scene)}):
        return {}
    kept = journey_of(scene).roles or ((last := last_journey(scene)) and last.roles) or ()
    crew = {role: [heroes[w] for w, r in kept if r == role and w in heroes] for role in ROLES}
    free = [hero for hero in heroes.values() if not roles_of(crew, hero)]
    _fill_vacancies(crew, list(heroes.values()), free)
    for hero in free:
        if not roles_of(crew, hero):
            best = max(ROLES[1:], key=lambda role: (_fitness(hero, role), -len(crew[role])))
            crew[best].append(hero)
    for hero, role in product(free, ROLES[1:]):
        if may_add(hero, role) and best_at(role, (*crew[role], hero))[0] not in crew[role]:
            crew[role].append(hero)
    return crew


def _fill_vacancies(crew: Crew, heroes: list[TorCharacter], free: list[TorCharacter]) -> None:
    """Nobody doubles up while another has no role. Within that, the chances add up to the most."""
    if not (vacant := [role for role in ROLES if not crew[role]]):
        return
    fitness = {(hero, role): _fitness(hero, role) for hero in heroes for role in vacant}
    shortlists = ([*best_at(role, free)[: len(ROLES)], best_at(role, heroes)[0]] for role in vacant)

    def merit(chosen: Sequence[TorCharacter]) -> tuple[int, float]:
        return len({*chosen} & {*free}), sum(
            map(fitness.__getitem__, zip(chosen, vacant, strict=True))
        )

    for role, hero in zip(vacant, max(product(*shortlists), key=merit), strict=True):
        crew[role].append(hero)


def roles_of(crew: Mapping[Role, Sequence[TorCharacter]], hero: TorCharacter) -> list[Role]:
    return [role for role, holders in crew.items() if hero in holders]


def may_add(hero: TorCharacter, role: Role) -> bool:
    return any(one.params.role in (None, TITLES[role]) for one in hooks(hero, AddsRole))


def overworked(crew: Crew) -> list[TorCharacter]:
    """Those with several roles, and no trait that allows it."""
    heroes = list(dict.fromkeys(hero for holders in crew.values() for hero in holders))
    return [hero for hero in heroes if sum(not may_add(hero, r) for r in roles_of(crew, hero)) > 1]


def as_stored(crew: Crew) -> tuple[tuple[str, Role], ...]:
    return tuple((hero.id, role) for role, holders in crew.items() for hero in holders)
