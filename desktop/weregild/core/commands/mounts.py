"""What follows when a sheet is given a mount."""

from weregild.core.asking.table import Table
from weregild.core.commands.combatants import bring_mount
from weregild.core.episodes import mounts
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.character import Character
from weregild.core.state.records import Sheet
from weregild.core.text import folded_name


def follow_edit(table: Table, character: Character, before: Sheet) -> None:
    if character.name != before.name:
        _rename(table, character, before)
    if character.sheet.mount != before.mount:
        tie(table, character)


def _rename(table: Table, mount: Character, before: Sheet) -> None:
    """Its riders are found as things were, under its old name."""
    then = table.world.fork()
    then.put(("sheet", mount.id), before)
    for rider in map(table.character, mounts.riders_of(then, mount.id)):
        rider.rewrite(rider.sheet.model_copy(update={"mount": mount.name}))


def tie(table: Table, rider: Character) -> None:
    """A name from the bestiary gives the rider one of that kind. It joins the rider's fights."""
    world, sheet = table.world, rider.sheet
    if sheet.kind == "template" or not fight_rules(table.game).mounts_fight:
        return
    who = mounts.mount_id(world, sheet)
    if who is None and (breed := mounts.breed_of(world, sheet)):
        who = _raise(table, rider, breed)
    if who and rider.travels_with_party:
        table.character(who).state.with_party = True
    for key, fight in world.encounters().items():
        if rider.id in fight.members and fight.stage != "finished":
            with table.visiting(key):
                mounts.part(table, table.character(rider.id))
                bring_mount(table, table.character(rider.id))


def _raise(table: Table, rider: Character, breed: Sheet) -> str:
    taken = {folded_name(sheet.name) for sheet in table.world.sheets(archived_too=True).values()}
    stem = f"{rider.name[:40]}’s {breed.name[:30].lower()}"
    names = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 3)))
    name = next(name for name in names if folded_name(name) not in taken)
    fields = {"name": name, "kind": "foe", "home": rider.sheet.home, "origin": breed.name}
    who, sheet = table.new_id(), fight_rules(table.game).from_template(table, breed)
    table.world.put(("sheet", who), sheet.model_copy(update={**fields, "mount": ""}))
    rider.rewrite(rider.sheet.model_copy(update={"mount": name}))
    return who
