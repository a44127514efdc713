"""Gaining Shadow, and the tests that lessen it."""

from dataclasses import replace
from typing import Literal

from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import living_heroes
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.records import names_in
from weregild.games.tor.rules.rolls import ability_occasion, ability_test, make

Source = Literal["Dread", "Sorcery", "Greed", "Misdeed"]


def gain_shadow(table: TorTable, who: TorCharacter, points: int) -> None:
    was_miserable = who.miserable
    gained = max(0, min(points, who.max_points - who.shadow))
    who.state.shadow += gained
    table.log("gains_shadow", who, points=gained, miserable=who.miserable and not was_miserable)
    flaws = len(names_in(who.hero.flaws))
    if gained and who.overshadowed and flaws >= who.rules.constants.most_flaws:
        table.log("lost_to_shadow", who)
    eye.note_shadow(table, who, gained)


def _gain_scar(table: TorTable, who: TorCharacter) -> None:
    """With no room left for it, a point of Shadow hardens into one."""
    if who.overshadowed and not who.state.shadow:
        return
    gained = not who.overshadowed
    who.state.shadow -= not gained
    who.state.scars += 1
    table.log("gains_scar", who)
    eye.note_shadow(table, who, gained)


def mourners(table: TorTable, hurt: TorCharacter) -> list[TorCharacter]:
    everyone = table.members() if table.is_fight else living_heroes(table)
    return [friend for friend in everyone if friend.focused_on(hurt) and not friend.state.dead]


def grieve_for(table: TorTable, hurt: TorCharacter) -> None:
    """Whoever has this hero as Fellowship Focus gains a point, with no test."""
    for friend in mourners(table, hurt):
        table.log("focus_hurt", friend)
        gain_shadow(table, friend, 1)


def shadow_test(
    table: TorTable,
    who: TorCharacter,
    source: Source,
    points: int,
    foe: str = "",
    dice: int = 0,
    *,
    scar: bool = False,
) -> bool:
    """Says whether the test was passed. A Misdeed allows none."""
    if source == "Misdeed":
        if scar:
            _gain_scar(table, who)
        gain_shadow(table, who, points)
        return False
    name = "Valour" if source == "Dread" else "Wisdom"
    test = replace(ability_test(who, name), what=f"for {name}, against {points} Shadow ({source})")
    test = replace(test, pool=test.pool.plus(dice, "by the GM"))
    occasion = ability_occasion(table, who, name, f"source:{source.lower()}")
    # One action can bring a test for each foe, and each test needs toggles of its own.
    purpose = f"{who.id}/{foe}/shadow test" if foe else "Shadow test"
    rolled = make(table, who, purpose, test, occasion, "any", "shadow_test")
    result = rolled.outcome
    table.log(
        "shadow_test",
        who,
        skill=name,
        source=source,
        success=result.success,
        icons=result.icons,
        roll=rolled,
    )
    gain_shadow(table, who, points - (1 + result.icons) * result.success)
    return result.success
