"""Letting time pass: for how long, how it is spent, and why a rest will not help."""

import re
from collections import Counter, defaultdict
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from weregild.core.commands.downtime import PassTime, SetActivity
from weregild.core.episodes.downtime import Activity, downtime_rules
from weregild.core.errors import Refusal
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import UNITS
from weregild.ui.party.company import ids, is_ticked, listed, resting
from weregild.ui.session import Session
from weregild.ui.widgets import paint
from weregild.ui.widgets.forms import Pick, Picker, matching

ROLLS_ALL = "party rolls all"
_PART = r"([0-9]{1,6})\s*([a-z]+)[\s,]*"
_MOST_NAMED = 5


def read_length(text: str, round_seconds: int) -> int | None:
    """In seconds, from “8h”, “3 weeks” or “1d 6h”."""
    if not re.fullmatch(f"(?:{_PART})+", text := text.strip().casefold()):
        return None
    units = {f"{unit}s": size for unit, size in (UNITS | {"round": round_seconds}).items()}
    units |= {"mins": units["minutes"], "hrs": units["hours"], "wks": units["weeks"]}
    total = 0
    for count, typed in re.findall(_PART, text):
        if not (size := next((n for unit, n in units.items() if unit.startswith(typed)), 0)):
            return None
        total += int(count) * size
    return total or None


def seconds_in(text: str, round_seconds: int) -> int:
    if not (seconds := read_length(text, round_seconds)):
        raise Refusal("Type a whole number and its unit, as in 10m, 8h, 3d or 2w.")
    return seconds


def let_pass(session: Session, seconds: int) -> None:
    company, world = ids(resting(session)), session.campaign.world
    fights = (world.running_fight_of(f.id) for f in listed(session))
    if not company and (fight := next(filter(None, fights), None)):
        name = world.encounter(fight).name
        raise Refusal(f"Still in “{name}”. End that fight first, or bench those who are to rest.")
    roll_all = bool(session.campaign.bookmark(ROLLS_ALL))
    session.submit(PassTime(company=company, seconds=seconds, roll_all=roll_all), NO_ENCOUNTER)


def until_next(session: Session) -> int | None:
    world, company = session.campaign.world, resting(session)
    times = [e.clock.seconds for f in company for e in f.state.effects if e.clock.seconds]
    times += [c.seconds for f in company for c in downtime_rules(session.game).clocks(f)]
    calendar = world.calendar()
    if calendar.now and any(character.travels_with_party for character in company):
        ahead = (r.date for r in calendar.reminders if r.date > calendar.now)
        times += [Reckoning.of(world).between(calendar.now, date) for date in ahead][:1]
    return min(times, default=None)


def pass_to_next(session: Session) -> None:
    if (seconds := until_next(session)) is None:
        raise Refusal("Nothing is falling due for those who are ticked.")
    let_pass(session, max(1, seconds))


def usual_activity(session: Session) -> Activity:
    """How most of those who are ticked spend their time. The others are the exceptions."""
    rules = downtime_rules(session.game)
    ways = Counter(rules.activity(f) for f in listed(session) if is_ticked(session, f))
    return max(rules.activities, key=lambda activity: ways[activity])


def choose_activity(session: Session) -> None:
    activities = downtime_rules(session.game).activities
    if not activities[1:]:
        raise Refusal(f"There is only one way to spend it. {activities[0].about}.")
    ticked = [character for character in listed(session) if is_ticked(session, character)]

    def pick(label: str, activity: Activity, who: str, *others: str) -> Pick:
        command = SetActivity(who=who, others=others, activity=activity.id)
        return Pick(label, activity.about, partial(session.do, command, NO_ENCOUNTER))

    picks = [pick(f"{a.label}: everyone", a, *ids(ticked)) for a in activities if ticked]
    living = [character for character in listed(session) if not character.state.dead]
    for character in sorted(living, key=lambda f: f.id != session.selected):
        now = downtime_rules(session.game).activity(character)
        others = (activity for activity in activities if activity != now)
        picks += [
            pick(f"{character.name} alone: {a.label.lower()}", a, character.id) for a in others
        ]
    hint = "How is the time spent? Type a name for an exception"
    Picker(session.host, hint, partial(matching, picks=picks))


def hindrances(session: Session) -> list[str]:
    whose: dict[str, list[str]] = defaultdict(list)
    for character in resting(session):
        if why := downtime_rules(session.game).hindrance(character):
            whose[why].append(character.name)
    return [
        why.format(", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names)} of them")
        for why, names in whose.items()
    ]


class LengthField(QLineEdit):
    """Ctrl+Z takes back what is typed, and with nothing typed the last step."""

    def __init__(self) -> None:
        super().__init__(placeholderText="8h, 3d, 2w", maxLength=24)
        self.setAccessibleName("How long")
        self.setToolTip("Type a length and press Enter: 3w is three weeks; r, m, h and d work too")
        self.setFixedWidth(paint.width_of("0") * 13)

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        if isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo)):
            if event.matches(keys.Redo) or not self.text():
                return False
            if event.type() == QEvent.Type.KeyPress:
                self.clear()
                return True
        return super().event(event)
