"""A maximum follows from a sheet, its traits and the house rules, so any action can move one."""

from weregild.core.asking.table import Table
from weregild.core.episodes.fight_rules import fight_rules
from weregild.core.state.records import CharacterState, Record
from weregild.core.state.scene import NO_ENCOUNTER, Scene
from weregild.core.state.world import World


def follow_maxima(table: Table, before: World) -> None:
    """After an action, tells the rules of each character whose most health is not what it was."""
    world = table.world
    changes = world.changes()
    touched = [
        who
        for (shelf, who), old, new in changes
        if shelf == "sheet" or (shelf == "condition" and _effects(old) != _effects(new))
    ]
    if any(change.key[0] in ("rule", "trait") for change in changes):
        touched += world.sheets()
    for who in dict.fromkeys(touched):
        # A higher or lower maximum does nothing to someone who was never hurt.
        if not (world.peek(("condition", who)) and world.has_sheet(who) and before.has_sheet(who)):
            continue
        was, now = (Scene(each).character(who).health for each in (before.fork(), world))
        if was.most == now.most:
            continue
        fight = world.running_fight_of(who)
        if fight or not world.sheet(who).home:
            with table.visiting(fight or NO_ENCOUNTER):
                rules = fight_rules(table.game)
                rules.follow_maximum(table, table.character(who), was_up=was.now > 0)


def _effects(state: Record | None) -> object:
    return state.effects if isinstance(state, CharacterState) else ()
