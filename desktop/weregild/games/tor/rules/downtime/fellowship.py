"""The Fellowship pool, and regaining Hope."""

from weregild.core.numbers import Number
from weregild.core.traits.changes import Changes
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene, living_heroes
from weregild.games.tor.rules.company.record import (
    MEET_PATRON,
    STRENGTHEN,
    alter_company,
    company_of,
)
from weregild.games.tor.rules.company.tables import Patron
from weregild.games.tor.rules.rulebook import Rulebook


def patron(scene: TorScene) -> Patron | None:
    name = company_of(scene).patron
    return Rulebook.of(scene.world).patrons.named(name) if name else None


def size(scene: TorScene) -> Number:
    rules, heroes = Rulebook.of(scene.world), living_heroes(scene)
    base = len(heroes) * rules.readings.fellowship_per_hero
    number = Number.of(base, "for the heroes (our reading)")
    for hero in heroes:
        for one in hero.own_changes("fellowship").found:
            number = number.plus(Changes((one,)).total, f"for {hero.name}’s {one.held.name}")
    company = company_of(scene)
    if own := patron(scene):
        visited = own.benefit == "visit" and MEET_PATRON in company.undertaken
        number = number.plus(own.bonus, f"for {own.name}").plus(visited, "for the visit")
    return number.plus(STRENGTHEN in company.undertaken, "strengthened").plus(
        company.bonus, "bonus"
    )


def most(scene: TorScene) -> int:
    return max(0, size(scene).value)


def points(scene: TorScene) -> int:
    return max(0, most(scene) - company_of(scene).spent)


def spend(table: TorTable, count: int) -> None:
    alter_company(table, spent=company_of(table).spent + count)


def refill_pool(table: TorTable) -> None:
    if company_of(table).spent:
        alter_company(table, spent=0)
        table.log("fellowship_refilled", points=most(table))


def hope_regained(hero: TorCharacter, amount: int) -> int:
    return amount and max(0, amount + hero.own_changes("hope_regained").total)


def regain_hope(table: TorTable, hero: TorCharacter, amount: int, source: str) -> None:
    was_miserable, before = hero.miserable, hero.points
    hero.lose_points(-hope_regained(hero, amount))
    if regained := hero.points - before:
        table.log(
            "regains_hope",
            hero,
            points=regained,
            source=source,
            cheered=was_miserable and not hero.miserable,
        )
