"""The calendar reckons a server's days, months and schedules. A moment is in Unix seconds."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from keno import Value

MINUTE, HOUR, DAY = 60, 3600, 86400
EVERY_DAY = frozenset(range(7))


class ClockSchedule(Value):
    """A clock schedule is a time of day on some days of the week, where Monday is 0."""

    at: time
    weekdays: frozenset[int] = EVERY_DAY

    @classmethod
    def from_stored(cls, stored: str) -> Self:
        at, *weekdays = stored.split()
        return cls(at=time.fromisoformat(at), weekdays=frozenset(map(int, weekdays)) or EVERY_DAY)

    @property
    def stored(self) -> str:
        """The stored form is `20:00` for every day, and `20:00 0 4` for Mondays and Fridays."""
        weekdays = [] if self.weekdays == EVERY_DAY else sorted(self.weekdays)
        return " ".join([f"{self.at:%H:%M}", *map(str, weekdays)])

    def next_after(self, after: int, zone: str) -> int:
        days = (_local(after, zone).date() + timedelta(ahead) for ahead in range(8))
        moments = (moment_of(day, self.at, zone) for day in days if day.weekday() in self.weekdays)
        return next(moment for moment in moments if moment > after)


def as_datetime(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)


def _local(moment: int, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone))


def moment_of(day: date, at: time, zone: str) -> int:
    return int(datetime.combine(day, at, ZoneInfo(zone)).timestamp())


def day_of(moment: int, zone: str) -> int:
    """Returns the day in that zone, as its date's ordinal."""
    return _local(moment, zone).toordinal()


def end_of(day: int, zone: str) -> int:
    return moment_of(date.fromordinal(day + 1), time(), zone)


def next_month(after: int, zone: str) -> int:
    first = _local(after, zone).date().replace(day=1)
    return moment_of((first + timedelta(31)).replace(day=1), time(), zone)


def same_clock_time(moment: int, old_zone: str, new_zone: str) -> int:
    local = _local(moment, old_zone)
    return moment_of(local.date(), local.time(), new_zone)


def next_scheduled(schedule: str, after: int, zone: str) -> int:
    if ":" in schedule:
        return ClockSchedule.from_stored(schedule).next_after(after, zone)
    return _next_interval(int(schedule) * MINUTE, after, zone)


def _next_interval(step: int, after: int, zone: str) -> int:
    """Returns the next moment at which the zone's clocks show a whole number of steps."""
    clock = int(_local(after, zone).replace(tzinfo=UTC).timestamp())
    ahead = step - clock % step
    if HOUR % step == 0:  # a clock change moves none of these times, and the hour that repeats has them twice
        return after + ahead
    while True:
        shown = as_datetime(clock + ahead)
        moment = moment_of(shown.date(), shown.time(), zone)
        # A time that the clocks skip comes an hour late, as a daily one does, unless that crowds the next.
        crowds_the_next = step <= 2 * HOUR and _local(moment, zone).time() != shown.time()
        if moment > after and not crowds_the_next:
            return moment
        ahead += step
