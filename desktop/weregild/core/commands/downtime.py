"""Letting time pass outside a fight, and the calendar that it moves."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from weregild.core.asking.questions import Choice, Option, Toggle
from weregild.core.asking.table import Table
from weregild.core.commands.board import OnCombatant
from weregild.core.commands.command import Command
from weregild.core.episodes.downtime import at_leisure, downtime_rules, rounded, while_away
from weregild.core.errors import Refusal
from weregild.core.state.calendar import LAST_YEAR, Date, Reminder
from weregild.core.state.character import Character
from weregild.core.state.model import Name
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.world import CALENDAR
from weregild.core.text import MINUTE, WEEK, exact_duration

MOST_WEEKS, MOST_REMINDERS = 104, 500
ROLL_ALL = "roll all"
_DICE = (Option(False, "ask", "ask for dice"), Option(True, "roll", "roll them all"))


def offer_to_roll_all(table: Table, *, usual: bool) -> None:
    default = "roll" if usual else "ask"
    toggle = Toggle("From here on", _DICE, default, neutral="ask", lasting=True)
    table.unattended = table.toggle(ROLL_ALL, toggle)
    if table.unattended:
        table.log("all_dice_thrown", secret=True)


class PassTime(Command, id="PassTime"):
    company: tuple[str, ...]
    seconds: Annotated[int, Field(ge=1)]
    roll_all: bool = False

    def _length(self, table: Table) -> str:
        return exact_duration(rounded(self.seconds, MINUTE), table.game.round_seconds)

    def label(self, table: Table[Any]) -> str:
        return f"Pass {self._length(table)}"

    def run(self, table: Table[Any]) -> None:
        if self.seconds > MOST_WEEKS * WEEK:
            raise Refusal(f"At most {MOST_WEEKS} weeks can pass in one step.")
        if not self.company:
            raise Refusal("Tick at least one character for the time to pass for.")
        characters = [at_leisure(table, who) for who in dict.fromkeys(self.company)]
        offer_to_roll_all(table, usual=self.roll_all)
        downtime = downtime_rules(table.game)
        company = [(f, downtime.activity(f).label) for f in characters]
        table.moment = self._length(table).capitalize()
        table.log("time_passes", company=company)
        if self.seconds > MINUTE:
            for character in characters:
                self._offer_escape(table, character)
        while_away(table, characters, self.seconds)
        table.moment = ""

    def _offer_escape(self, table: Table, character: Character) -> None:
        """Nobody means a hero to rest for three weeks in a bonfire."""
        options = (
            Option(True, "ends", "It ends now", detail="They get clear of it"),
            Option(False, "stays", "It goes on", detail="Round after round, for all this time"),
        )
        for effect in character.state.effects:
            choice = Choice(f"{character.name}: {effect.label.lower()}", options, "ends")
            if effect.recurrence.until_lifted and table.choose(None, "escape", choice):
                character.shed(effect.kind)
                table.log("condition_lifted", character, name=effect.label, secret=effect.secret)


class SetActivity(OnCombatant, id="SetActivity"):
    allowed_mid_action: ClassVar[bool] = True
    activity: str
    # Those who spend it the same way.
    others: tuple[str, ...] = ()

    def label(self, table: Table[Any]) -> str:
        whose = "the party" if self.others else table.character(self.who).name
        return f"Change {whose}’s activity"

    def run(self, table: Table) -> None:
        for who in (self.who, *self.others):
            table.character(who).state.activity = self.activity


def _change_calendar(table: Table, **fields: object) -> None:
    table.world.put(CALENDAR, table.world.calendar().model_copy(update=fields))


class SetDate(Command, id="SetDate"):
    """No time passes: nothing heals, and no clock runs."""

    allowed_mid_action: ClassVar[bool] = True
    # None leaves the campaign undated.
    date: Date | None

    def label(self, table: Table) -> str:
        reckoning = Reckoning.of(table.world)
        return f"Set the date to {reckoning.words(self.date)}" if self.date else "Clear the date"

    def run(self, table: Table) -> None:
        _change_calendar(table, now=self.date)


class AddReminder(Command, id="AddReminder"):
    allowed_mid_action: ClassVar[bool] = True
    date: Date
    text: Name
    known: bool = False

    def label(self, table: Table) -> str:
        return f"Add the reminder “{self.text}”"

    def run(self, table: Table) -> None:
        if self.date.year > LAST_YEAR:
            raise Refusal(f"The calendar ends with the year {LAST_YEAR}.")
        added = Reminder(date=self.date, text=self.text, known=self.known)
        reminders = [*table.world.calendar().reminders, added]
        if len(reminders) > MOST_REMINDERS:
            raise Refusal(f"A campaign holds at most {MOST_REMINDERS} reminders.")
        _change_calendar(table, reminders=tuple(sorted(reminders, key=lambda each: each.date)))


class RemoveReminder(Command, id="RemoveReminder"):
    allowed_mid_action: ClassVar[bool] = True
    date: Date
    text: Name

    def label(self, table: Table) -> str:
        return f"Clear the reminder “{self.text}”"

    def run(self, table: Table) -> None:
        reminders = list(table.world.calendar().reminders)
        alike = (each for each in reminders if (each.date, each.text) == (self.date, self.text))
        if not (gone := next(alike, None)):
            raise Refusal("That reminder is gone.")
        reminders.remove(gone)
        _change_calendar(table, reminders=tuple(reminders))
