"""The `pools` column, as in “Power 8/14; Last Shout 0/1”. An item's count is with its trait."""

import re

from weregild.core.state.character import Character, character_type
from weregild.core.state.records import CharacterState, Sheet
from weregild.core.state.world import World
from weregild.core.traits.pools import Supply, pools_of, set_left
from weregild.exchange.roster.cells import squashed
from weregild.exchange.roster.rows import Row

_LEFT = re.compile(r"(.{1,200}?)[ :]+([0-9]{1,4})(?: ?/ ?[0-9]{1,4})?")


def _character(world: World, sheet: Sheet, state: CharacterState) -> Character:
    return character_type(world.game)(world, "", sheet, state, world.game.fight_state_type())


def read_pools(world: World, row: Row, sheet: Sheet, state: CharacterState) -> None:
    """Into `state`."""
    for text, cell in row.entries("pools"):
        character, found = _character(world, sheet, state), _LEFT.fullmatch(text)
        own = {squashed(pool.name): pool for pool in pools_of(character) if not pool.is_item}
        for key, name in world.rules.pool_names.items():
            # One who has nothing to spend it on may still have been drained of it.
            most = character.points_in(key)
            own.setdefault(squashed(name), Supply(key, name, most, most))
        if not found:
            raise cell.refusal(f"write “{text[:40]}” like Power 8/14")
        if not (pool := own.get(squashed(found[1]))):
            has = "".join(f". There is “{pool.name}”" for pool in list(own.values())[:3])
            raise cell.refusal(f"{sheet.name} has no pool “{found[1][:40]}”{has}")
        if int(found[2]) > pool.most:
            raise cell.refusal(f"{pool.name} is at most {pool.most}, not {found[2]}")
        set_left(character, pool, int(found[2]))


def write_pools(world: World, sheet: Sheet, state: CharacterState) -> str | None:
    """Only those that are not full."""
    pools = pools_of(_character(world, sheet, state)) if state.spent else ()
    drawn_on = (pool for pool in pools if not pool.is_item and pool.left < pool.most)
    return "; ".join(f"{pool.name} {pool.left}/{pool.most}" for pool in drawn_on) or None
