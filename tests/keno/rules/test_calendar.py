from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keno.rules import calendar
from keno.rules.calendar import DAY, HOUR

BERLIN = "Europe/Berlin"  # in 2025 its clocks went forward on 30 March and back on 26 October
ZONES = st.sampled_from(
    ["UTC", BERLIN, "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Pacific/Kiritimati"]
)
MOMENTS = st.integers(1_700_000_000, 1_900_000_000)


def at(text):
    return int(datetime.fromisoformat(text).timestamp())


def test_the_day_turns_at_the_servers_midnight():
    night, morning = at("2025-06-01T23:00+02"), at("2025-06-02T01:00+02")
    assert calendar.day_of(morning, BERLIN) == calendar.day_of(night, BERLIN) + 1
    assert calendar.day_of(morning, "UTC") == calendar.day_of(night, "UTC")


@pytest.mark.parametrize(
    ("noon", "zone", "hours"),
    [
        ("2025-03-30T12:00Z", BERLIN, 23),
        ("2025-10-26T12:00Z", BERLIN, 25),
        ("2025-09-07T12:00Z", "America/Santiago", 23),  # a day with no midnight
        ("2025-11-02T12:00Z", "America/Havana", 25),  # and one with two
    ],
)
def test_a_clock_change_makes_one_short_or_long_day(noon, zone, hours):
    day = calendar.day_of(at(noon), zone)
    assert calendar.end_of(day, zone) - calendar.end_of(day - 1, zone) == hours * HOUR


@pytest.mark.parametrize(
    ("after", "due"),
    [
        ("2025-03-23T19:59:59+01", "2025-03-23T20:00+01"),
        ("2025-03-23T20:00+01", "2025-03-30T20:00+02"),
        ("2025-10-20T00:00+02", "2025-10-26T20:00+01"),
    ],
)
def test_a_weekly_time_follows_the_clocks(after, due):
    assert calendar.next_scheduled("20:00 6", at(after), BERLIN) == at(due)


@pytest.mark.parametrize(
    ("after", "due"),
    [
        ("2025-01-31T23:59:59+01", "2025-02-01T00:00+01"),
        ("2025-03-01T00:00+01", "2025-04-01T00:00+02"),
        ("2025-12-15T12:00+01", "2026-01-01T00:00+01"),
    ],
)
def test_a_month_starts_at_the_servers_midnight(after, due):
    assert calendar.next_month(at(after), BERLIN) == at(due)


def test_a_time_on_the_clock_moves_with_the_zone():
    assert calendar.same_clock_time(at("2025-06-01T20:00Z"), "UTC", BERLIN) == at("2025-06-01T20:00+02")


@pytest.mark.parametrize(
    ("schedule", "after", "zone", "due"),
    [
        ("30", "2025-06-01T10:00Z", "UTC", "2025-06-01T10:30Z"),
        ("60", "2025-06-01T10:10+05:45", "Asia/Kathmandu", "2025-06-01T11:00+05:45"),
        ("30", "2025-10-26T02:30+02", BERLIN, "2025-10-26T02:00+01"),
        ("1440", "2025-09-06T00:00-04", "America/Santiago", "2025-09-07T01:00-03"),  # it has no midnight
        ("120", "2025-10-26T02:10+01", BERLIN, "2025-10-26T04:00+01"),
        ("20:00", "2025-03-29T20:00+01", BERLIN, "2025-03-30T20:00+02"),
        ("02:30", "2025-03-30T00:00+01", BERLIN, "2025-03-30T03:30+02"),  # a skipped time still has its draw
        ("02:30", "2025-10-26T02:30+02", BERLIN, "2025-10-27T02:30+01"),  # a repeated time has only one
        ("20:00 4", "2025-03-28T20:00+01", BERLIN, "2025-04-04T20:00+02"),
        ("20:00 0 4", "2025-10-24T20:00+02", BERLIN, "2025-10-27T20:00+01"),
        ("02:30 6", "2025-10-26T02:30+02", BERLIN, "2025-11-02T02:30+01"),
    ],
)
def test_the_next_scheduled_draw(schedule, after, zone, due):
    assert calendar.next_scheduled(schedule, at(after), zone) == at(due)


@pytest.mark.parametrize("day", ["2025-03-30", "2025-06-01", "2025-10-26"])
@pytest.mark.parametrize("minutes", [45, 90, 120, 180, 360, 720, 1440])
def test_an_interval_keeps_its_times_of_day_when_the_clocks_change(day, minutes):
    moment, times = calendar.end_of(date.fromisoformat(day).toordinal() - 1, BERLIN) - 1, []
    usual = [f"{minute // 60:02}:{minute % 60:02}" for minute in range(0, 24 * 60, minutes)]
    expected = [each for each in usual if not f"{day} {each}".startswith("2025-03-30 02")] + ["00:00"]
    for _each in expected:
        moment = calendar.next_scheduled(str(minutes), moment, BERLIN)
        times.append(f"{datetime.fromtimestamp(moment, ZoneInfo(BERLIN)):%H:%M}")
    assert times == expected


@settings(derandomize=True, deadline=None)
@given(MOMENTS, ZONES, st.sampled_from(["1", "7", "90", "1440", "00:00", "02:30"]))
def test_whatever_is_next_lies_ahead_and_near(now, zone, schedule):
    today = calendar.day_of(now, zone)
    assert calendar.end_of(today - 1, zone) <= now < calendar.end_of(today, zone)
    assert now < calendar.next_scheduled(schedule, now, zone) <= now + DAY + HOUR
    assert now < calendar.next_scheduled("20:00 6", now, zone) <= now + 7 * DAY + HOUR
    assert now < calendar.next_month(now, zone) <= now + 31 * DAY + HOUR
