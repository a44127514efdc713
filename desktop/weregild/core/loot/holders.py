"""Whoever or whatever holds things: a character, the purse, or loot that waits to be shared.

A thing is only ever moved from one record to another, so none is lost or doubled, whatever is
undone, amended or taken up again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from weregild.core.errors import Refusal
from weregild.core.loot.belongings import belongings
from weregild.core.state.character import Character
from weregild.core.state.loot import Purse, Thing, ThingKind, Things, stacked
from weregild.core.state.scene import Scene
from weregild.core.state.world import Key, World

# Besides these two, a holder is a character's id or a finished episode's.
PURSE, FOUND = "purse", "found"
_PURSE: Key = ("purse", "party")


def purse(world: World) -> Purse:
    return cast(Purse, world.peek(_PURSE) or Purse())


def _set_purse(world: World, holder: str, things: Iterable[Thing]) -> None:
    new = purse(world).model_copy(update={"kept" if holder == PURSE else "found": stacked(things)})
    world.put(_PURSE, new if new.kept or new.found else None)


def waiting(world: World) -> list[str]:
    """The holders of loot that is still to be shared, newest first."""
    episodes = reversed(world.episodes().items())
    ended = [key for key, e in episodes if e.stage == "finished" and e.spoils.waits]
    return [FOUND] * bool(purse(world).found) + ended


def name_of(world: World, holder: str) -> str:
    if world.has_episode(holder):
        return f"the loot of “{world.episode(holder).name}”"
    return {PURSE: "the purse", FOUND: "the loot"}.get(holder) or world.sheet(holder).name


def _fallen(scene: Scene, episode: str) -> Iterator[Character]:
    """As they are now. One who recurs keeps what they have for as long as they live."""
    world = scene.world
    for then in Scene(world, episode).members():
        fight = then.fight
        gone = fight.hidden or fight.standing in ("fled", "bench")
        if fight.side == "foes" and then.beaten and not gone and world.has_sheet(then.id):
            now = scene.character(then.id)
            if now.sheet.home or now.state.dead:
                yield now


def held_by(scene: Scene, holder: str) -> Things:
    """`scene` is of no finished episode, whose members are only a record."""
    world, rules = scene.world, belongings(scene.game)
    if holder in (PURSE, FOUND):
        return purse(world).kept if holder == PURSE else purse(world).found
    if not world.has_episode(holder):
        return tuple(rules.of(scene.character(holder)))
    episode = world.episode(holder)
    if episode.stage != "finished" or not episode.spoils.waits:
        return ()
    carried = (thing for foe in _fallen(scene, holder) for thing in rules.of(foe))
    return (*episode.spoils.prepared, *carried)


def on_show(scene: Scene, holder: str) -> list[Thing]:
    """One of each name, coin first."""
    return sorted(stacked(held_by(scene, holder), by_name=True), key=lambda t: t.kind != "coin")


def lay_out(world: World, episode: str) -> None:
    """Has the loot of an episode that has just finished wait to be shared."""
    record = world.episode(episode)
    record.spoils = spoils = replace(record.spoils, waits=True)
    things = on_show(Scene(world), episode)
    found = tuple(map(str, stacked((*things, *spoils.shared), by_name=True)))
    record.spoils = replace(spoils, found=found, waits=bool(things))


def without(things: Things, kind: ThingKind, name: str, count: int) -> tuple[Things, Things]:
    """What is left when up to so many are taken, and what was taken."""
    taken = []
    for thing in things:
        if thing.is_(kind, name) and count:
            taken.append(thing.times(min(count, thing.count)))
            count -= taken[-1].count
    return stacked((*things, *(thing.times(-thing.count) for thing in taken))), tuple(taken)


def take(scene: Scene, holder: str, kind: ThingKind, name: str, count: int) -> Things:
    world = scene.world
    held = held_by(scene, holder)
    if (there := sum(thing.count for thing in held if thing.is_(kind, name))) < count:
        who = name_of(world, holder)
        some = f"only {Thing(kind, name, there)}" if there else f"no {name}"
        raise Refusal(f"{who[0].upper()}{who[1:]} has {some}.")
    if holder in (PURSE, FOUND):
        left, taken = without(held, kind, name, count)
        _set_purse(world, holder, left)
        return taken
    if not world.has_episode(holder):
        return _take_from([scene.character(holder)], kind, name, count, scene)
    episode = world.episode(holder)
    left, taken = without(episode.spoils.prepared, kind, name, count)
    shared = stacked((*episode.spoils.shared, *taken))
    episode.spoils = replace(episode.spoils, prepared=left, shared=shared)
    count -= sum(thing.count for thing in taken)
    taken += _take_from(_fallen(scene, holder), kind, name, count, scene)
    episode.spoils = replace(episode.spoils, waits=bool(held_by(scene, holder)))
    return taken


def _take_from(
    owners: Iterable[Character], kind: ThingKind, name: str, count: int, scene: Scene
) -> Things:
    rules, taken = belongings(scene.game), []
    for owner in owners:
        for thing in rules.of(owner):
            if thing.is_(kind, name) and count:
                taken.append(rules.take(owner, thing, min(count, thing.count)))
                count -= taken[-1].count
    return tuple(taken)


def put(scene: Scene, holder: str, things: Iterable[Thing]) -> None:
    """Into a character's hands, the purse, or the loot that was found outside any episode."""
    if holder in (PURSE, FOUND):
        _set_purse(scene.world, holder, (*held_by(scene, holder), *things))
        return
    for thing in stacked(things):
        belongings(scene.game).give(scene.character(holder), thing)


def leave(world: World, holder: str) -> None:
    """Whatever of this loot is still waiting is left behind."""
    if holder == FOUND:
        _set_purse(world, FOUND, ())
    else:
        episode = world.episode(holder)
        episode.spoils = replace(episode.spoils, waits=False)
