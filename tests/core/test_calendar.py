"""Dates in each reckoning, worked out from Appendix D and from the standard library."""

import datetime

import pytest

from weregild.core.errors import Refusal
from weregild.core.state.calendar import CalendarRules, Date, shipped_months
from weregild.core.state.reckoning import Reckoning
from weregild.core.text import DAY, HOUR

MONTHS = shipped_months()
SHIRE = Reckoning(CalendarRules(origin="house"), MONTHS["shire"])
MODERN = Reckoning(CalendarRules(origin="house", reckoning="modern"), MONTHS["modern"])
COUNT = Reckoning(CalendarRules(origin="house", reckoning="days"), MONTHS["modern"])


def days_from(text, count):
    start = SHIRE.read(text, None)
    return [SHIRE.day_words(SHIRE.after(start, n * DAY), year=False) for n in range(1, count + 1)]


def test_the_shires_feasts_lie_between_its_months():
    usual = ["1 Lithe", "Mid-year’s Day", "2 Lithe", "1 Afterlithe"]
    assert days_from("30 Forelithe 2965", 4) == days_from("30 Forelithe 3000", 4) == usual
    assert days_from("30 Forelithe 2968", 5) == [*usual[:2], "Overlithe", *usual[2:]]
    assert days_from("30 Foreyule 2965", 3) == ["1 Yule", "2 Yule", "1 Afteryule"]
    assert SHIRE.day_words(SHIRE.after(SHIRE.read("1 Yule 2965", None), DAY)) == "2 Yule 2966"
    assert [SHIRE.months.days_in(year) for year in (2965, 2968, 2800)] == [365, 366, 365]


def test_the_modern_calendar_is_the_gregorian():
    for days in range(0, 80_000, 997):
        real = datetime.date(1896, 1, 1) + datetime.timedelta(days)
        date = MODERN.after(Date(1896), days * DAY)
        assert (date.year, date.day + 1) == (real.year, real.timetuple().tm_yday)
        assert MODERN.between(date, Date(1896)) == -days * DAY


@pytest.mark.parametrize("reckoning", [SHIRE, MODERN, COUNT])
def test_every_day_reads_back_as_it_is_written(reckoning):
    for day in range(366):
        date = Date(2968, day, 19 * HOUR)
        assert reckoning.read(reckoning.words(date), None) == date
        assert reckoning.read(reckoning.exact_words(date), None) == date


def test_what_is_left_out_is_as_it_is_now():
    now = SHIRE.read("14th of winterfilth 2965, evening", None)
    assert SHIRE.season(now) == "autumn"
    assert SHIRE.exact_words(SHIRE.read("6:30", now)) == "14 Winterfilth 2965, 06:30"
    assert SHIRE.words(SHIRE.read("3 ret", now)) == "3 Rethe 2965, evening"
    assert SHIRE.words(SHIRE.read("3 ret noon", now, ahead=True)) == "3 Rethe 2966, noon"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("October 14, 2026, 9pm", "14 October 2026, 21:00"),
        ("oct 3rd 2026 12:30 AM", "3 October 2026, 00:30"),
        ("May 1 12 pm", "1 May 2965, 12:00"),
    ],
)
def test_the_month_may_come_first_and_the_clock_have_twelve_hours(text, words):
    assert MODERN.exact_words(MODERN.read(text, None)) == words


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("31 Rethe", "from 1 to 30"),
        ("Overlithe 2965", "only in a leap year"),
        ("3 After", "Afteryule, Afterlithe"),
        ("3 Rethe 0", "from 1 to 9999"),
        ("3 Rethe 25:00", "00:00 to 23:59"),
        ("soon", "the day, the month and the year"),
    ],
)
def test_a_date_that_is_none_is_refused_with_the_reason(text, why):
    with pytest.raises(Refusal, match=why):
        SHIRE.read(text, None)
