"""A server's days, weeks and months. A moment is a whole number of Unix seconds."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from keno.rules.refusals import Why, refusal
from keno.rules.typed import tidy

MINUTE, HOUR, DAY = 60, 3600, 86400
JACKPOT_TIME = time(20)
_SUNDAY = 6
_EVERY = re.compile(r"(?:every )?(\d*) ?(m|mins?|minutes?|h|hours?)?")
_DAILY = re.compile(r"(?:daily |every day )?(?:at )?(\d\d?)(?:[:.](\d\d))? ?(am|pm)?")


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name, and by its city where no other zone shares that."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    cities: dict[str, list[str]] = {}
    for name in names:
        if not name.startswith("Etc/"):  # Etc/GMT+2 is two hours behind, the reverse of what people mean
            cities.setdefault(name.rpartition("/")[2].lower(), []).append(name)
    by_city = {city: zones[0] for city, zones in cities.items() if len(zones) == 1}
    return by_city | {name.lower(): name for name in names}


def read_zone(text: str) -> str:
    if zone := _zones().get(tidy(text).replace(" ", "_")):
        return zone
    raise refusal(Why.NO_SUCH_ZONE, typed=text)


def _local(moment: int, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone))


def _moment(day: date, at: time, zone: str) -> int:
    return int(datetime.combine(day, at, ZoneInfo(zone)).timestamp())


def day_of(moment: int, zone: str) -> int:
    return _local(moment, zone).toordinal()


def end_of(day: int, zone: str) -> int:
    return _moment(date.fromordinal(day + 1), time(), zone)


def _next(after: int, at: time, zone: str, weekday: int | None = None) -> int:
    days = (_local(after, zone).date() + timedelta(ahead) for ahead in range(8))
    moments = (_moment(day, at, zone) for day in days if weekday in (None, day.weekday()))
    return next(moment for moment in moments if moment > after)


def next_jackpot(after: int, zone: str) -> int:
    return _next(after, JACKPOT_TIME, zone, _SUNDAY)


def next_month(after: int, zone: str) -> int:
    first = _local(after, zone).date().replace(day=1)
    return _moment((first + timedelta(31)).replace(day=1), time(), zone)


def same_clock_time(moment: int, old_zone: str, new_zone: str) -> int:
    local = _local(moment, old_zone)
    return _moment(local.date(), local.time(), new_zone)


def read_schedule(text: str) -> str:
    """A channel's schedule as it is stored: minutes (`30`), a time of day (`20:00`), or blank for none."""
    words = tidy(text)
    if words in ("off", "none"):
        return ""
    if (every := _EVERY.fullmatch(words)) and (every[1] or every[2]):
        minutes = int(every[1] or 1) * (60 if (every[2] or "").startswith("h") else 1)
        if 1 <= minutes <= 24 * 60:
            return str(minutes)
    elif daily := _DAILY.fullmatch(words):
        hour, minute, half = int(daily[1]), int(daily[2] or 0), daily[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return f"{hour % 12 + 12 * (half == 'pm') if half else hour:02}:{minute:02}"
    raise refusal(Why.BAD_SCHEDULE, typed=text)


def next_scheduled(schedule: str, after: int, zone: str) -> int:
    if ":" in schedule:
        return _next(after, time.fromisoformat(schedule), zone)
    step = int(schedule) * MINUTE
    offset = _local(after, zone).utcoffset() or timedelta()
    return after + step - (after + int(offset.total_seconds())) % step
