"""Enters a finished action in the chronicle, so that no command has to remember to.

What it writes is among the action's own changes, and so is undone and amended with it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import cast

from weregild.core.asking.log import Line, event_line
from weregild.core.chronicle.nights import (
    day_of,
    is_over,
    latest_mark,
    night,
    night_ids,
    unbroken_mark,
)
from weregild.core.registry import GAMES
from weregild.core.resources import FOLDER, exists, read_toml
from weregild.core.state.chronicle import AFTERWARDS, Mark, Night, Topic, night_id
from weregild.core.state.records import CharacterState, Stage
from weregild.core.state.scene import Scene
from weregild.core.state.world import World
from weregild.core.views.secrecy import is_secret_for_good

# Events that are logged while the GM prepares, and are no sign of play.
_PREPARING = ("sheet_added", "sheet_changed", "sheet_follows", "kept")


@cache
def topics(game: str) -> dict[str, Topic]:
    """By event, for those that the chronicle tells."""
    paths = (folder / "chronicle.toml" for folder in (FOLDER, GAMES[game].folder))
    tables = (read_toml(path) for path in paths if exists(path))
    lists = (listed for table in tables for listed in table.items())
    return {event: cast(Topic, topic) for topic, events in lists for event in events}


def enter(before: World, after: World, where: str, lines: Sequence[Line], at: int) -> None:
    """Writes in `after`. `where` is the action's episode, and `at` when it was played."""
    was, stage = _stage(before, where), _stage(after, where)
    lines = [line for line in lines if line.event not in _PREPARING]
    if stage == "prepared" or not (lines or (stage and stage != was)):
        return
    marks = list(_marks(after, [*lines, *_deaths(before, after, where, lines)]))
    moved = before.calendar().now != after.calendar().now and not Scene(after, where).is_fight
    if moved and all(mark.topic != "time" for mark in marks):
        marks.append(Mark(0, "time", where))
    keys = night_ids(after)
    tonight = night(after, keys[-1]) if keys else None
    afterwards = bool(marks) and all(mark.topic in AFTERWARDS for mark in marks)
    # The computer's clock may have been put back.
    at = max(at, _newest(tonight) + 1)
    if not tonight or (is_over(tonight, at) and not afterwards):
        keys.append(night_id(at))
        tonight = Night(played=at)
        after.put(("night", keys[-1]), tonight)
    if "running" in (was, stage) and not unbroken_mark(tonight.marks, where):
        marks.insert(0, Mark(0, "episode", where))
        # Undo leaves the marks that were made for format 0001, so those may have a new fight too.
        begun = was in ("running", "finished")
        _carry_on(after, [key for key in keys if begun or not day_of(int(key))], where)
        tonight = night(after, keys[-1])
    if marks:
        dates = tuple(filter(None, (before.calendar().now, after.calendar().now)))
        dated = (replace(mark, at=at + n, dates=dates) for n, mark in enumerate(marks))
        update = {"marks": (*tonight.marks, *dated), "played": tonight.played if afterwards else at}
        after.put(("night", keys[-1]), tonight.model_copy(update=update))


def _stage(world: World, where: str) -> Stage | None:
    return world.episode(where).stage if world.has_episode(where) else None


def _newest(tonight: Night | None) -> int:
    return max([tonight.played, *(mark.at for mark in tonight.marks[-1:])]) if tonight else 0


def _marks(world: World, lines: Sequence[Line]) -> Iterator[Mark]:
    told = topics(world.game.id)
    for line in lines:
        if line.trace or not (topic := told.get(line.event)) or _is_slight(line):
            continue
        # A foe's fate is in its episode's result.
        if topic != "harm" or all(_lasts(world, who.id) for who in line.people):
            secret = is_secret_for_good(world, line, lines)
            copied = Mark(0, topic, line.encounter, event=line.event, facts=line.facts)
            yield replace(copied, moment=line.moment, secret=secret)


def _is_slight(line: Line) -> bool:
    """A rise that was missed, a scratch, or the cure of anything short of dying."""
    facts = line.facts
    return (
        facts.get("gained") in (False, "none")
        or facts.get("severity") == "minor"
        or facts.get("ailment") not in (None, "dying")
    )


def _deaths(before: World, after: World, where: str, lines: Sequence[Line]) -> Iterator[Line]:
    """The rules have many ways of saying that someone has died, and the records only one."""
    for who in dict.fromkeys(who.id for line in lines for who in line.people):
        states = (world.peek(("condition", who)) for world in (before, after))
        was, dead = (isinstance(state, CharacterState) and state.dead for state in states)
        if was != dead and after.has_sheet(who):
            yield event_line("death", where, who=Scene(after, where).character(who), dead=dead)


def _lasts(world: World, who: str) -> bool:
    return world.has_sheet(who) and not world.sheet(who).home


def _carry_on(world: World, keys: Sequence[str], episode: str) -> None:
    """Where it was last played no longer has its result."""
    for key in reversed(keys):
        then = night(world, key)
        if old := latest_mark(then.marks, episode):
            marks = tuple(replace(m, goes_on=True) if m is old else m for m in then.marks)
            world.put(("night", key), then.model_copy(update={"marks": marks}))
            return
