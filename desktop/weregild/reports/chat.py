"""The players' version of an encounter as plain text, short enough for a group's chat."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from weregild.core.fighter import Fighter
from weregild.core.log import Line
from weregild.core.scene import Scene
from weregild.core.text import plain
from weregild.reports.aliases import on_paper
from weregild.reports.known import as_players_know_it
from weregild.reports.layout import layout_for
from weregild.reports.pieces import listed
from weregild.reports.summary import status

# Discord, the strictest of the usual chats, takes 2,000 characters in a message.
LONGEST = 1900
_LONGEST_LINE = 240
_STANDINGS = {"fled": "Fled", "surrendered": "Surrendered"}


def chat_summary(scene: Scene[Any], log: Sequence[Line]) -> str:
    scene = as_players_know_it(scene)
    layout = layout_for(scene.game.id)
    seen = [fighter for fighter in scene.members() if not fighter.place.hidden]
    party = [fighter for fighter in seen if fighter.place.side == "party"]
    foes = [fighter for fighter in seen if fighter.place.side == "foes"]
    fates = [*_fates("Party", party), *_fates("Foes", foes)]
    wounds = [
        f"- {hero.name}: {'; '.join(_counted(found))}"
        for hero in party
        if not hero.condition.dead and (found := layout.wounds(hero))
    ]
    broken = [f"- {f.name}: {', '.join(found)}" for f in party if (found := layout.broken(f))]
    blocks = [
        [scene.encounter.name, status(scene, players=True)],
        fates,
        ["Wounds", *wounds] * bool(wounds),
        ["Broken gear", *broken] * bool(broken),
    ]
    text = "\n\n".join("\n".join(_cut(row, _LONGEST_LINE) for row in b) for b in blocks if b)
    text = listed(text, _story(log, LONGEST - len(text) - 2), between="\n\n")
    return _cut(on_paper(scene, log).reworded(text), LONGEST)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def _counted(items: Sequence[str]) -> list[str]:
    return [f"{item} (×{count})" if count > 1 else item for item, count in Counter(items).items()]


def _fate(fighter: Fighter) -> str:
    if fighter.condition.dead:
        return fighter.fate
    down = fighter.present and fighter.beaten
    return "Down" if down else _STANDINGS.get(fighter.place.standing, "")


def _fates(side: str, fighters: Sequence[Fighter]) -> list[str]:
    by_fate: dict[str, list[str]] = {}
    for fighter in fighters:
        if fighter.place.standing != "bench" or fighter.condition.dead:
            by_fate.setdefault(_fate(fighter).lower() or "standing", []).append(fighter.name)
    return [
        f"{side} {fate}: {', '.join(names[:10])}"
        + f" and {len(names) - 10} more" * (len(names) > 10)
        for fate, names in sorted(by_fate.items())
    ]


def _story(log: Sequence[Line], room: int) -> str:
    """All of it if it fits, or else only the harm done, or else as much of the end as fits."""
    public = [
        (line.round, text, any(span.tone == "harm" for span in spans))
        for line in log
        if not line.secret
        and (text := plain(spans := [span for span in line.spans if not span.secret]).strip())
    ]
    if len(whole := _told("What happened", public)) <= room:
        return whole
    worst = [event for event in public if event[2]] or public
    if len(brief := _told("The worst of it", worst)) <= room:
        return brief
    ending = ""
    for count in range(1, len(worst)):
        if len(longer := _told("The last of it", worst[-count:])) > room:
            break
        ending = longer
    return ending


def _told(title: str, events: Sequence[tuple[int, str, bool]]) -> str:
    rounds = [
        f"{f'Round {number}' if number else 'Before'}: {' '.join(text for _, text, _ in group)}"
        for number, group in groupby(events, lambda event: event[0])
    ]
    return "\n".join([title, *rounds]) if rounds else ""
