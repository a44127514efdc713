"""Gaining Shadow, and the tests that lessen it."""

from dataclasses import replace
from typing import Literal

from weregild.core.effects import Effect
from weregild.core.text import Span
from weregild.games.tor import figures
from weregild.games.tor.fighter import DAUNTED, Power, TorFighter, TorTable
from weregild.games.tor.rolls import ability_test, make

Source = Literal["Dread", "Sorcery", "Greed", "Misdeed"]


def gain_shadow(table: TorTable, who: TorFighter, points: int) -> None:
    was_miserable = who.miserable
    gained = max(0, min(points, who.max_points - who.shadow))
    who.condition.shadow += gained
    news = Span(", and is Miserable" * (who.miserable and not was_miserable), "harm")
    table.say("{} gains {} Shadow{}.", who, gained or "no", news)


def shadow_test(table: TorTable, who: TorFighter, source: Source, points: int) -> bool:
    """Says whether the test was passed. A Misdeed allows none."""
    if source == "Misdeed":
        gain_shadow(table, who, points)
        return False
    name = "Valour" if source == "Dread" else "Wisdom"
    test = replace(ability_test(who, name), what=f"for {name}, against {points} Shadow ({source})")
    if source == "Greed":
        bonus = figures.culture(who.rules, who.hero).against_greed
        test = replace(test, pool=test.pool.plus(bonus, who.hero.culture))
    rolled = make(table, who, f"{who.id}/shadow test", test)
    result = rolled.outcome
    table.say("{} tests {} against {}[ ({})]: {}.", who, name, source, rolled, test.word(result))
    gain_shadow(table, who, points - (1 + result.icons) * result.success)
    return result.success


def terrify(table: TorTable, foe: TorFighter, known: Power) -> None:
    for hero in table.enemies_of(foe):
        if hero.is_hero and not hero.beaten and not shadow_test(table, hero, "Dread", known.amount):
            hero.suffer(Effect("Daunted", DAUNTED, tone="harm"))
            table.say("{} is daunted, and can spend no Hope in this fight.", hero)
