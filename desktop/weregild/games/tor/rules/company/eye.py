"""The Eye of Mordor: how aware the Enemy is of the Company. The players learn none of it."""

from typing import Any

from weregild.core.asking.questions import Rolled
from weregild.core.numbers import Number
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene, living_heroes
from weregild.games.tor.rules.company.record import alter_company, company_of
from weregild.games.tor.rules.dice import EYE, FeatRoll, Test
from weregild.games.tor.rules.rulebook import Rulebook

_MOST_RISEN = 999


def is_watching(scene: TorScene) -> bool:
    return Rulebook.of(scene.world).eye.watching


def _for_folk(hero: TorCharacter) -> int:
    rules = hero.rules.eye
    folk = {
        "dwarves": rules.dwarves,
        "elves": rules.elves,
        "rangers": rules.elves,
        "high elves": rules.high_elves,
    }
    return next((points for name, points in reversed(folk.items()) if hero.is_(name)), 0)


def starting_value(scene: TorScene) -> Number:
    heroes, rules = living_heroes(scene), Rulebook.of(scene.world).eye
    foremost = max(heroes, key=_for_folk, default=None)
    points = _for_folk(foremost) if foremost else 0
    number = Number.of(points, f"for {foremost.name}’s folk" if foremost and points else "")
    renowned = sum(hero.hero.valour >= rules.renowned_valour for hero in heroes)
    famous = sum(bool(w.make) for hero in heroes for w in hero.hero.weapons if w.carried)
    famous += sum(bool(a.make) for hero in heroes for a in hero.hero.armour if a.carried)
    return number.plus(renowned, "for Valour").plus(famous * rules.famous_gear, "for famous gear")


def awareness(scene: TorScene) -> Number:
    return starting_value(scene).plus(company_of(scene).eye.risen, "since")


def threshold(scene: TorScene) -> Number:
    rules, eye = Rulebook.of(scene.world), company_of(scene).eye
    number = Number.of(getattr(rules.eye, eye.land), f"in a {eye.land.capitalize()} Land")
    for row in filter(None, map(rules.hunt.named, eye.modifiers)):
        number = number.plus(row.shift, row.name.lower())
    return number


def is_hunting(scene: TorScene) -> bool:
    return is_watching(scene) and awareness(scene).value >= threshold(scene).value


def alter_eye(scene: TorScene, **changes: object) -> None:
    alter_company(scene, eye=company_of(scene).eye.model_copy(update=changes))


def warn_of_hunt(table: TorTable) -> None:
    if is_hunting(table):
        now, limit = awareness(table).value, threshold(table)
        table.log("hunt_reached", now=now, threshold=limit, secret=True)


def draw(table: TorTable, points: int, cause: str, who: TorCharacter | None = None) -> None:
    """Raises Eye Awareness."""
    if not (points and is_watching(table)):
        return
    hunted = is_hunting(table)
    alter_eye(table, risen=min(_MOST_RISEN, company_of(table).eye.risen + points))
    now, limit = awareness(table).value, threshold(table).value
    table.log("eye_rises", who, points=points, cause=cause, now=now, threshold=limit, secret=True)
    if not hunted:
        warn_of_hunt(table)


def _is_seen(table: TorTable, who: TorCharacter) -> bool:
    """A hero is, outside combat."""
    watched = who.rules.eye.watching and who.is_hero and who.sheet.kind == "hero"
    return watched and not (table.running or table.world.running_fight_of(who.id))


def note_shadow(table: TorTable, who: TorCharacter, points: int) -> None:
    if _is_seen(table, who):
        draw(table, points, "shadow", who)


def note_roll(table: TorTable, who: TorCharacter, rolled: Rolled[Any]) -> None:
    """Of two Feat dice, only the one that is kept counts. A secret roll is no player's."""
    _, roll, faces = rolled
    if table.in_secret or not (faces and _is_seen(table, who)):
        return
    assert isinstance(roll, Test | FeatRoll)
    if (roll.call(faces)[1] if isinstance(roll, Test) else roll.feat.kept(faces)) == EYE:
        draw(table, 1, "eye", who)
