"""Dates, and the tables of months by which they are reckoned."""

from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from weregild.core.resources import read_toml
from weregild.core.state.model import Model, Name
from weregild.core.state.rule_tables import Listing, Sourced
from weregild.core.text import HOUR

Season = Literal["spring", "summer", "autumn", "winter"]
MonthsId = Literal["shire", "modern"]
LAST_YEAR = 9999


class Date(NamedTuple):
    """It names no month, so it keeps its year and its order whatever is done to the months."""

    year: int
    # Since the year began, and since midnight.
    day: int = 0
    second: int = 8 * HOUR


class Reminder(Model):
    date: Date
    text: Name
    # To the players.
    known: bool = False


class Calendar(Model):
    # None while the campaign is undated.
    now: Date | None = None
    # The soonest first.
    reminders: tuple[Reminder, ...] = ()


class CalendarRules(Sourced):
    reckoning: Literal["shire", "modern", "days"] = Field(
        "shire",
        title="Reckoning",
        description="The Shire’s months, the modern ones, or a plain count of days.",
    )
    first_year: Annotated[int, Field(ge=1, le=LAST_YEAR)] = Field(
        2965, title="First year", description="A plain count of days starts with this year."
    )


class Month(Model):
    name: Name = Field(title="Month")
    days: Annotated[int, Field(ge=0, le=366, title="Days")]
    leap: Annotated[int, Field(ge=0, le=9, title="More in a leap year")] = 0
    season: Season = Field(title="Season")


class Months(Listing[Month]):
    name: Name
    leap_every: Annotated[int, Field(ge=0, le=1000)] = Field(
        4, title="A leap year every", description="In years. 0 gives none."
    )
    leap_skipped: Annotated[int, Field(ge=0, le=LAST_YEAR)] = Field(100, title="But none every")
    leap_kept: Annotated[int, Field(ge=0, le=LAST_YEAR)] = Field(0, title="Yet one after all every")

    def is_leap(self, year: int) -> bool:
        every, skipped, kept = (
            bool(n) and year % n == 0 for n in (self.leap_every, self.leap_skipped, self.leap_kept)
        )
        return every and (kept or not skipped)

    def lengths(self, year: int) -> list[tuple[Month, int]]:
        leap = self.is_leap(year)
        return [(month, month.days + month.leap * leap) for month in self.rows]

    def days_in(self, year: int) -> int:
        return sum(days for _, days in self.lengths(year))

    @model_validator(mode="after")
    def _has_days(self) -> Self:
        if not any(month.days for month in self.rows):
            raise ValueError("a year needs at least one day")
        return self


def shipped_months() -> dict[MonthsId, Months]:
    tables = read_toml("calendar.toml")
    return {key: Months.model_validate(tables[key]) for key in get_args(MonthsId)}
