"""The tie between a rider and a mount.

A sheet names its mount, as a roster or a bestiary entry must be able to. In a fight the two know
each other by id.
"""

from weregild.core.state.character import Character
from weregild.core.state.records import Sheet
from weregild.core.state.scene import C, Scene
from weregild.core.state.world import World
from weregild.core.text import folded_name

# The tag of a mount that takes turns of its own, as a warg does.
FIERCE = "fierce"


def mount_id(world: World, rider: Sheet) -> str | None:
    """None if the rider has no mount, or has only a name for it."""
    if not rider.mount or rider.kind == "template":
        return None
    wanted = folded_name(rider.mount)
    found = [
        (sheet.home != rider.home, who)
        for who, sheet in world.sheets().items()
        if sheet.kind == "foe"
        and folded_name(sheet.name) == wanted
        and sheet != rider
        and sheet.home in (None, rider.home)
    ]
    return min(found)[1] if found else None


def breed_of(world: World, rider: Sheet) -> Sheet | None:
    """The bestiary's entry, if that is what the sheet names."""
    wanted = folded_name(rider.mount)
    templates = world.templates().values() if wanted else ()
    return next((sheet for sheet in templates if folded_name(sheet.name) == wanted), None)


def riders_of(world: World, who: str) -> list[str]:
    name = folded_name(world.sheet(who).name)
    return [
        key
        for key, sheet in world.sheets(archived_too=True).items()
        if folded_name(sheet.mount) == name and mount_id(world, sheet) == who
    ]


def mount_in(scene: Scene[C], rider: Character) -> C | None:
    """The one that came to this fight with the rider, whether or not it is ridden now."""
    who = rider.fight.mount
    return scene.character(who) if who and who in scene.episode.members else None


def with_mount(scene: Scene[C], rider: C) -> list[C]:
    """For what is done to both at once, such as fleeing or hiding."""
    mount = mount_in(scene, rider)
    along = mount and (rider.fight.mounted or mount.fight.standing == rider.fight.standing)
    return [rider, mount] if mount and along and not mount.state.dead else [rider]


def seat(scene: Scene, rider: Character, mount: Character) -> None:
    """Either may have had another partner."""
    part(scene, rider)
    part_from_all(scene, mount)
    rider.fight.mount = mount.id
    rider.fight.mounted = can_ride(scene, rider)
    mount.fight.rider, mount.fight.led = rider.id, not mount.is_(FIERCE)


def part(scene: Scene, rider: Character) -> None:
    if mount := mount_in(scene, rider):
        mount.fight.rider, mount.fight.led = None, False
    if rider.fight.mount:
        rider.fight.mount, rider.fight.mounted = None, False


def part_from_all(scene: Scene, character: Character) -> None:
    """From both its mount and its rider."""
    part(scene, character)
    if character.fight.rider and character.fight.rider in scene.episode.members:
        part(scene, scene.character(character.fight.rider))


def can_ride(scene: Scene, rider: Character) -> bool:
    """The two may be out of the fight together, having fled or not yet come."""
    mount = mount_in(scene, rider)
    if mount is None or mount.fight.standing != rider.fight.standing:
        return False
    away = rider.fight.standing != "fighting"
    return not any(one.state.dead if away else one.beaten for one in (rider, mount))
