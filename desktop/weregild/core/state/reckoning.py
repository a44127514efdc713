"""Counting with dates, and saying and reading them, by the campaign's own calendar."""

import re
from dataclasses import dataclass
from typing import Self

from weregild.core.errors import Refusal
from weregild.core.state.calendar import LAST_YEAR, CalendarRules, Date, Month, Months, Season
from weregild.core.state.world import World
from weregild.core.text import DAY, HOUR, MINUTE, folded_name

# Each with the hour at which it begins, and the one that is meant when it is typed.
_TIMES = {
    "night": (22, 23),
    "evening": (18, 19),
    "afternoon": (13, 15),
    "noon": (12, 12),
    "morning": (7, 8),
    "dawn": (5, 6),
}
_CLOCK = re.compile(
    r"\b(\d{1,2})(?::(\d\d)|(?= ?[ap]m\b))(?: ?([ap])m)?\b", re.ASCII | re.IGNORECASE
)
_MONTH_FIRST = re.compile(r"^(\D+) (\d{1,2})(?:st|nd|rd|th)?(?= \d+$|$)", re.ASCII)


@dataclass(frozen=True)
class Reckoning:
    rules: CalendarRules
    months: Months

    @classmethod
    def of(cls, world: World) -> Self:
        rules = world.rules
        shire = rules.calendar.reckoning == "shire"
        return cls(rules.calendar, rules.months["shire" if shire else "modern"])

    @property
    def first_day(self) -> Date:
        return Date(self.rules.first_year)

    @property
    def _counted(self) -> bool:
        return self.rules.reckoning == "days"

    def after(self, date: Date, seconds: int) -> Date:
        days, second = divmod(date.second + seconds, DAY)
        year, day = date.year, date.day + days
        while day < 0:
            year -= 1
            day += self.months.days_in(year)
        while day >= (length := self.months.days_in(year)):
            year, day = year + 1, day - length
        return Date(year, day, second)

    def between(self, start: Date, end: Date) -> int:
        """In seconds, which are below 0 if the end comes first."""
        if end.year < start.year:
            return -self.between(end, start)
        days = sum(map(self.months.days_in, range(start.year, end.year))) + end.day - start.day
        return days * DAY + end.second - start.second

    def _in_month(self, date: Date) -> tuple[int, Month, int]:
        year, day, _ = self.after(date, 0)
        lengths = iter(self.months.lengths(year))
        while day >= (found := next(lengths))[1]:
            day -= found[1]
        return year, found[0], day + 1

    def season(self, date: Date) -> Season | None:
        """A plain count of days has none."""
        return None if self._counted else self._in_month(date)[1].season

    def day_words(self, date: Date, *, year: bool = True) -> str:
        """As in “14 Winterfilth 2965”, “Overlithe 2968” or “Day 12”."""
        if self._counted:
            return f"Day {self.between(Date(self.rules.first_year, 0, 0), date) // DAY + 1}"
        number, month, day = self._in_month(date)
        named = f"{day} {month.name}" if month.days + month.leap > 1 else month.name
        return f"{named} {number}" if year else named

    def words(self, date: Date, *, year: bool = True) -> str:
        """As in “14 Winterfilth 2965, evening”."""
        hour = date.second // HOUR
        time = next((name for name, (start, _) in _TIMES.items() if hour >= start), "before dawn")
        return f"{self.day_words(date, year=year)}, {time}"

    def exact_words(self, date: Date, *, year: bool = True) -> str:
        """As in “14 Winterfilth 2965, 19:40”."""
        hour, minute = divmod(date.second // MINUTE, 60)
        return f"{self.day_words(date, year=year)}, {hour:02}:{minute:02}"

    def read(self, text: str, now: Date | None, *, ahead: bool = False) -> Date:
        """What is left out is as it is now. `ahead` takes a day with no year as the next such."""
        now = now or self.first_day
        words, second = _read_time(text)
        second = now.second if second is None else second
        if not words:
            return now._replace(second=second)
        if self._counted:
            if count := re.fullmatch(r"(?:day ?)?0*([1-9]\d{0,5})", words, re.ASCII):
                return self.after(Date(self.rules.first_year, 0, second), (int(count[1]) - 1) * DAY)
            raise Refusal("Type the day’s number, from 1 to 999999, as in “Day 12, evening”.")
        month, day, year = self._read_day(words)
        date = self._on(year or now.year, month, day, second)
        return (
            self._on(now.year + 1, month, day, second)
            if ahead and not year and date < now
            else date
        )

    def _read_day(self, words: str) -> tuple[Month, int, int | None]:
        named = [(folded_name(month.name), month) for month in self.months.rows]
        # “1 Lithe” is a name, and not the first of a month.
        for name, month in named:
            if month.days + month.leap == 1 and (
                found := re.fullmatch(rf"{re.escape(name)}(?: (\d{{1,9}}))?", words, re.ASCII)
            ):
                return month, 1, _year(found[1])
        words = _MONTH_FIRST.sub(r"\2 \1", words)
        found = re.fullmatch(r"(\d{1,3})(?:st|nd|rd|th)? ?(?:of )?(\S.*?)(?: (\d{1,9}))?", words)
        if not found or found[2].isdigit():
            example = self.words(Date(self.rules.first_year, 100, 19 * HOUR))
            raise Refusal(f"Type the day, the month and the year, as in “{example}”.")
        fitting = [month for name, month in named if name == found[2]]
        fitting = fitting or [month for name, month in named if name.startswith(found[2])]
        if len(fitting) != 1:
            names = ", ".join(month.name for month in fitting or self.months.rows)
            raise Refusal(f"Which month is “{found[2][:30]}”? Type one of these: {names}.")
        return fitting[0], int(found[1]), _year(found[3])

    def _on(self, year: int, month: Month, day: int, second: int) -> Date:
        lengths = self.months.lengths(year)
        place = self.months.rows.index(month)
        if not (length := lengths[place][1]):
            raise Refusal(f"{year} has no {month.name}, which comes only in a leap year.")
        if not 1 <= day <= length:
            raise Refusal(f"The days of {month.name} {year} run from 1 to {length}.")
        return Date(year, sum(days for _, days in lengths[:place]) + day - 1, second)


def _year(typed: str | None) -> int | None:
    if typed and not 1 <= int(typed) <= LAST_YEAR:
        raise Refusal(f"The year must be from 1 to {LAST_YEAR}.")
    return int(typed) if typed else None


def _read_time(text: str) -> tuple[str, int | None]:
    """The rest of the text, folded, and the time of day if it gives one."""
    if clock := _CLOCK.search(text):
        hour, minute = int(clock[1]), int(clock[2] or 0)
        if clock[3] and 1 <= hour <= 12:
            hour = hour % 12 + 12 * (clock[3] in "pP")
        if hour > 23 or minute > 59:
            raise Refusal("A time of day runs from 00:00 to 23:59.")
        rest = _CLOCK.sub("", text, 1).strip(" ,")
        return folded_name(rest), hour * HOUR + minute * MINUTE
    words = folded_name(text)
    hours = {"before dawn": 3, "midnight": 0} | {name: at for name, (_, at) in _TIMES.items()}
    for name, hour in hours.items():
        if f" {words}".endswith(f" {name}"):
            return words.removesuffix(name).strip(), hour * HOUR
    return words, None


def date_words(world: World, date: Date | None = None) -> str:
    """That date or else today's, with its time of day. Blank while the campaign is undated."""
    date = date or world.calendar().now
    return Reckoning.of(world).words(date) if date else ""
