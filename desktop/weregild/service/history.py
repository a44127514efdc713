"""Each sheet's history: a log of its own, written by whatever action changes the sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from weregild.core.asking.log import Line, event_line
from weregild.core.state.differences import Difference, differences
from weregild.core.state.records import Sheet
from weregild.core.state.world import Change

_MOST_SHOWN = 40
_SHOTS, _COUNT = ("Attack", "Miss"), ("traits", "count")


def history_of(who: str) -> str:
    """Stands where an encounter's id would, so that undo and the log's paging serve it too."""
    return f"sheet/{who}"


def is_history(line: Line) -> bool:
    return line.encounter.startswith(history_of(""))


def history_lines(why: str, command: str, changes: Iterable[Change]) -> Iterator[Line]:
    """`why` is the action's label, and `command` its id."""
    today = datetime.now().astimezone().date().isoformat()
    for (shelf, who), before, after in changes:
        # A foe made for one encounter has that encounter's log.
        if shelf != "sheet" or not isinstance(after, Sheet) or after.home:
            continue
        where = history_of(who)
        if not isinstance(before, Sheet):
            yield replace(event_line("sheet_added", where, why=why), moment=today)
            continue
        found = differences(before, after, "notes", "automatic", "home")
        # Each arrow would swamp the rest.
        found = [d for d in found if not (command in _SHOTS and d.steps[::2] == _COUNT)]
        listed = [*map(_change, found[:_MOST_SHOWN]), *[("kept", "", "", "")] * bool(before.home)]
        if listed:
            more = len(found[_MOST_SHOWN:])
            line = event_line(
                "sheet_changed", where, changes=listed, more=more, why=why, command=command
            )
            yield replace(line, moment=today)


def _change(difference: Difference) -> tuple[str, str, str, str]:
    """What befell which part of the sheet, and its value before and after."""
    topic, before = difference.topic, difference.before
    if not difference.is_entry:
        return "changed", topic, *difference.sides
    figures = difference.figures
    return ("removed", topic, figures, "") if before else ("added", topic, "", figures)
