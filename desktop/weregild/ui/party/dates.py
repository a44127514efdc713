"""The calendar in the window: setting the date, reminders, and the list of what is falling due."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from weregild.core.commands.downtime import AddReminder, RemoveReminder, SetDate
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Date, Reminder
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.state.world import World
from weregild.core.text import DAY, duration
from weregild.core.views.status_text import Due, all_due
from weregild.ui.party.company import ids, resting
from weregild.ui.party.passing import read_length
from weregild.ui.session import Session
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Button, Card, Label, column, heading, row
from weregild.ui.widgets.forms import Ask, Form, Pick, Picker, Values, matching
from weregild.ui.widgets.lists import RowView

_ROWS_SHOWN, _SCALE = 5, 0.95
_WRAPPED = Qt.TextFlag.TextWordWrap


def set_date(session: Session) -> None:
    world = session.campaign.world
    reckoning, now = Reckoning.of(world), world.calendar().now

    def submit(values: Values) -> None:
        date = reckoning.read(values["date"], now) if values["date"].strip() else None
        session.submit(SetDate(date=date), NO_ENCOUNTER)

    example = reckoning.words(reckoning.after(reckoning.first_day, 100 * DAY))
    about = (
        f"As in “{example}”, or a time alone. No time passes by this, so nothing heals. "
        "The reckoning and its months are under House rules."
    )
    asks = [
        Ask("date", "It is now", reckoning.exact_words(now) if now else "", "Blank for no date")
    ]
    Form(session.host, "The date", asks, "Set it", submit, column(Label(about, "muted", wrap=True)))


def add_reminder(session: Session) -> None:
    world = session.campaign.world
    reckoning = Reckoning.of(world)
    if not (now := world.calendar().now):
        raise Refusal("A reminder needs a date to count from. Set the date first, with Shift+D.")

    def submit(values: Values) -> None:
        if not (when := values.pop("when").strip()):
            raise Refusal("Type its date, or how long from now, as in 3w.")
        seconds = read_length(when.removeprefix("in "), session.game.round_seconds)
        date = reckoning.after(now, seconds) if seconds else reckoning.read(when, now, ahead=True)
        session.submit(AddReminder(date=date, **values), NO_ENCOUNTER)

    example = reckoning.day_words(reckoning.after(now, 20 * DAY), year=False)
    asks = (
        Ask("text", "Remind me", hint="The ransom is due"),
        Ask("when", "When", hint=f"{example}, or 3w for three weeks from now"),
        Ask("known", "The players know of it, so “Last time” tells it", False),
    )
    Form(session.host, "A reminder", asks, "Add it", submit)


def clear_reminder(session: Session, reminder: Reminder) -> None:
    session.do(RemoveReminder(date=reminder.date, text=reminder.text), NO_ENCOUNTER)


def pick_reminder(session: Session) -> None:
    world = session.campaign.world
    picks = [
        Pick(r.text, Reckoning.of(world).words(r.date), partial(clear_reminder, session, r))
        for r in world.calendar().reminders
    ]
    if not picks:
        raise Refusal("There are no reminders.")
    Picker(session.host, "Which reminder is cleared?", partial(matching, picks=picks))


@dataclass(frozen=True)
class DueLine:
    due: Due
    # Its date, or the fight that it waits for.
    note: str
    reminder: bool = False

    def __str__(self) -> str:
        return f"{self.due}{f' ({self.note})' * bool(self.note)}"


def due_lines(world: World, ticked: Collection[str]) -> list[DueLine]:
    reckoning, calendar = Reckoning.of(world), world.calendar()
    now = calendar.now

    def dated(date: Date) -> str:
        soon = now and abs(reckoning.between(now, date)) < DAY
        words = reckoning.exact_words if soon else reckoning.words
        return words(date, year=not now or date.year != now.year)

    lines = []
    for due, fight in all_due(world):
        notes = [f"waits for “{fight}” to go on"] if fight else []
        if not fight:
            date = [dated(reckoning.after(now, due.seconds))] if now else []
            notes += date if due.who in ticked else ["waits until ticked"]
            notes += ["secret"] * due.secret
        lines.append(DueLine(due, " · ".join(notes)))
    for reminder in calendar.reminders if now else ():
        seconds = reckoning.between(now or reminder.date, reminder.date)
        when = f"In {duration(seconds, world.game.round_seconds)}" if seconds > 0 else "Now"
        due = Due(seconds, when, reminder.text, "info" if seconds > 0 else "warn", True)
        lines.append(DueLine(due, dated(reminder.date), reminder=True))
    return sorted(lines, key=lambda line: line.due.order())


class _DueList(RowView[DueLine]):
    def _words(self, row: DueLine, rect: QRect) -> QRect:
        """Always with room for the scroll bar, so that no row changes when one appears."""
        words = rect.adjusted(0, paint.metrics().height() + 6, 0, 0)
        words.setWidth(self.width() - 14)
        return words

    def row_height(self, row: DueLine) -> int:
        room = self._words(row, QRect(0, 0, self.width(), 999))
        return (
            room.top()
            + paint.metrics(_SCALE).boundingRect(room, _WRAPPED, row.due.text).height()
            + 7
        )

    def paint_row(self, painter: QPainter, rect: QRect, row: DueLine, current: bool) -> None:
        top = QRect(rect.left(), rect.top(), rect.width(), paint.metrics().height() + 6)
        used = paint.chip(painter, top.left(), top.center().y(), row.due.when, row.due.tone)
        paint.text(painter, top.adjusted(used + 8, 0, 0, 0), row.note, "muted", scale=0.88)
        painter.setFont(font(_SCALE))
        painter.setPen(colour("plain"))
        painter.drawText(self._words(row, rect), _WRAPPED, row.due.text)

    def fit(self) -> None:
        self.doItemsLayout()
        self.setFixedHeight(sum(map(self.row_height, self.rows[:_ROWS_SHOWN])) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()


class FallingDue(Card):
    def __init__(self, session: Session, remind: Button) -> None:
        super().__init__()
        self._session = session
        self.list = _DueList("Falling due")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._clicked)
        hint = "Nothing. Wounds that heal, clocks that run and reminders show here."
        self._nothing = Label(hint, "muted", _SCALE, wrap=True)
        top = row(heading("Falling due"), None, remind)
        self.setLayout(column(top, self._nothing, self.list, gap=4, margin=12))

    def refresh(self) -> None:
        lines = due_lines(self._session.campaign.world, ids(resting(self._session)))
        if lines != self.list.rows:
            self.list.source.show_rows(lines)
            self.list.fit()
        self.list.setVisible(bool(lines))
        self._nothing.setVisible(not lines)

    def _clicked(self) -> None:
        if (line := self.list.current) and line.reminder:
            pick_reminder(self._session)
