"""These functions read a schedule, or one date and time, as admins type them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from typing import TypeVar

from keno.i18n import N_, current_language
from keno.messages import MONTHS, WEEKDAYS
from keno.parsing.amounts import WHOLE_NUMBER, could_be_decimals, without_separators
from keno.parsing.text import WORDS_FOR_OFF, normalize, plain_text
from keno.refusals import Refusal, Refused, Unreadable
from keno.rules import DAY
from keno.rules.calendar import EVERY_DAY, ClockSchedule, day_of, moment_of

_Meaning = TypeVar("_Meaning")

_EVERY = re.compile(
    rf"(?:every[ ])? (?P<count>{WHOLE_NUMBER})? [ ]? (?P<unit>m|mins?|minutes?|h|hours?|hourly)?", re.VERBOSE
)
_TIME = r"""(?P<at>at[ ]|@[ ]?)? (?P<hour>\d\d?) (?:[:.](?P<minute>\d\d))?
            [ ]? (?:(?P<half>[ap])\.?m\.? | (?P<oclock>o'clock))?"""
# "Friday 20h30", as in French. After "every", or with nothing before it, it could be a length of time.
_TIME_WITH_H = re.compile(r"(?<!every) (?P<hour>\d\d?) ?(?P<unit>h|hours) ?(?P<minute>\d\d)?$")
# "20:00 hrs" and "Friday 8:30 h". With nothing before it, "1:30 h" could be a length of time.
_UNIT_AFTER_A_TIME = re.compile(r"(?<=[ \d]\d:\d\d) ?(?:h|hrs?|hours)\b\.?")
_HOURS_ALONE = re.compile(r"(?:[01]?\d|2[0-3]) ?(?:h|hours)")
# In these, "20h" and "20 hours" are also ways to say 20:00.
_LANGUAGES_WITH_CLOCK_HOURS = ("es", "fr", "pt", "ru")
_DAYS_THEN_TIME = re.compile(rf"(?:(?P<days>.+?),?[ ])?? {_TIME}", re.VERBOSE)
_TIME_THEN_DAYS = re.compile(rf"{_TIME} ,?[ ] (?P<days>\D.*|\d+\D.*)", re.VERBOSE)

# None runs past midnight, since "Friday at 1 at night" could be on either day.
_PARTS_OF_A_DAY = {
    "morning": range(1, 12),
    "afternoon": range(12, 22),
    "evening": range(17, 24),
    "night": range(18, 24),
}
_PART_OF_A_DAY = re.compile(
    rf"\b(?:(?P<which>this|every) |in the |at )?(?P<part>{'|'.join(_PARTS_OF_A_DAY)})s?\b"
)

_FILLERS = {"every", "each", "on", "at", "and", "the", "of", "day"}
_REPEATING = {"daily", "days", "weekly", "week"}  # these add no day to those of "daily, Monday to Friday"
_EVERY_DAY = re.compile(r"^(?:at ?)*$|daily|(?:every|each) day")
_GROUPS_OF_DAYS = {"weekday": range(5), "weekend": range(5, 7)}
_DAYS_AHEAD = {"today": 0, "tomorrow": 1}
# Portuguese numbers its weekdays, so "segunda sexta" is both "Monday, Friday" and "second Friday".
_NUMBERED_WEEKDAY = re.compile(
    r"\b(?:segunda|quarta|quinta) (?:segunda|ter[çc]a|quarta|quinta|sexta)\b(?! e )"
)


class BadSchedule(Unreadable):
    sentence = N_(
        "{typed} is not a schedule. Try `every 30 minutes` (up to a day), `daily 20:00`, `Fridays at 8pm`"
        " or `off`."
    )


class BadDate(Unreadable):
    sentence = N_("{typed} is not a date and time, or a schedule. Try `tomorrow 20:00` or `Fridays at 8pm`.")


class AmbiguousDate(Unreadable):
    sentence = N_("In {typed}, the day could be the month. Name the month, like `5 March 20:00`.")


class DateOutOfRange(Unreadable):
    sentence = N_("{typed} is not within the coming year, in the time zone {zone}. Try `tomorrow 20:00`.")
    zone: str


class UnclearTime(Unreadable):
    sentence = N_(
        "{typed} has no clear time of day. Use the 24-hour clock, with minutes, like `Friday 20:00`."
    )


class UnclearDays(Unreadable):
    sentence = N_(
        "{typed} could mean two weekdays, or only some weeks. A schedule is for every week, "
        "so join its days, like `Monday and Friday 20:00`."
    )


class _NoClearTime(ValueError):
    """The figure could be another hour, or a day of the month."""


def read_schedule(text: str) -> str:
    """Returns a schedule as it is stored: minutes (`30`), a `ClockSchedule` (`20:00`), or blank for none."""
    if _has_clock_hours() and _HOURS_ALONE.fullmatch(_translated(text)) and "hour" not in plain_text(text):
        raise Refused(BadSchedule(typed=text))  # "20h" could be 20:00 or every 20 hours
    return _read(text, _stored_schedule, BadSchedule(typed=text))


def read_moment(text: str, now: int, zone: str) -> int:
    """Returns one moment in the coming year. It reads nothing that `read_schedule` does."""
    today = date.fromordinal(day_of(now, zone))

    def dates_and_time(words: str) -> tuple[set[date], time]:
        days, at = _split_days_and_time(re.sub(r"(?<=\d)t(?=\d)", " ", words))
        return _possible_dates(days, today), at

    dates, at = _read(text, dates_and_time, BadDate(typed=text))
    if len(dates) > 1:
        raise Refused(AmbiguousDate(typed=text))
    moment = moment_of(dates.pop(), at, zone)
    if not now < moment <= now + 366 * DAY:
        raise Refused(DateOutOfRange(typed=text, zone=zone))
    return moment


def _read(text: str, meaning_of: Callable[[str], _Meaning], otherwise: Refusal) -> _Meaning:
    """Returns what the text means. English comes first, since `8 am` is not German's "am"."""
    english = plain_text(text)
    if _NUMBERED_WEEKDAY.search(english):
        raise Refused(UnclearDays(typed=text))
    with suppress(ValueError):
        return meaning_of(english)
    try:
        return meaning_of(_translated(text))
    except _NoClearTime:
        raise Refused(UnclearTime(typed=text)) from None
    except ValueError:
        raise Refused(otherwise) from None


def _translated(text: str) -> str:
    # French "à" is listed as "to", for ranges, but is "at" before a time.
    return normalize(re.sub(r"\b[àa] (?=\d)", "at ", plain_text(text)), about_time=True)


def _has_clock_hours() -> bool:
    return current_language.get().code.partition("_")[0] in _LANGUAGES_WITH_CLOCK_HOURS


def _stored_schedule(words: str) -> str:
    if words in WORDS_FOR_OFF:
        return ""
    if (every := _EVERY.fullmatch(words)) and (every["count"] or every["unit"]):
        count = int(without_separators(every["count"] or "1"))
        minutes = count * 60 if (every["unit"] or "").startswith("h") else count
        if not 1 <= minutes <= 24 * 60 or could_be_decimals(every["count"] or ""):
            raise ValueError(words)
        return str(minutes)
    days, at = _split_days_and_time(words)
    return ClockSchedule(at=at, weekdays=_read_weekdays(days)).stored


def _split_days_and_time(words: str) -> tuple[str, time]:
    words, hours_meant = _without_part_of_day(words)
    at_midnight = "midnight" in words
    words = re.sub(r"\b(?:12 ?)?noon", "12:00", words).replace("midnight", "0:00")
    words = _UNIT_AFTER_A_TIME.sub("", words)
    at = _TIME_WITH_H.search(words)
    # "8h" is on the 24-hour clock, but "8 hours" in words could be morning or evening.
    if at and (hours_meant or int(at["hour"]) > 12 or (at["unit"] == "h" and _has_clock_hours())):
        words = f"{words[: at.start()]} {at['hour']}:{at['minute'] or '00'}"
    match = _DAYS_THEN_TIME.fullmatch(words)
    if not match or (match["days"] and not (match["minute"] or match["half"])):
        match = _TIME_THEN_DAYS.fullmatch(words) or match
    if not match:
        raise ValueError(words)
    days = match["days"] or ""
    clock = time(_hour(match, days, hours_meant), int(match["minute"] or 0))
    if days.endswith("every"):
        raise ValueError(words)  # "every 1:30" is a length of time
    if at_midnight and days not in ("", "daily", "every day"):
        raise _NoClearTime  # Friday has one at each end
    return days, clock


def _without_part_of_day(words: str) -> tuple[str, range | None]:
    """Returns the words without "tonight" or "in the morning", and the hours that those leave possible."""
    words = words.replace("tonight", "this evening")
    if not (found := _PART_OF_A_DAY.search(words)):
        return words, None
    day = {"this": "today", "every": "daily"}.get(found["which"], "")
    return " ".join(words.replace(found[0], day, 1).split()), _PARTS_OF_A_DAY[found["part"]]


def _hour(match: re.Match[str], days: str, hours_meant: range | None) -> int:
    """Returns the hour on the 24-hour clock, if the words leave only one."""
    hour = int(match["hour"])
    is_marked = any(match.group("at", "minute", "half", "oclock"))
    if not is_marked and days not in ("daily", *_DAYS_AHEAD):
        raise _NoClearTime  # "the 15" and "Friday 13" could be days of the month
    if match["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        possible = {hour % 12 + 12 * (match["half"] == "p")}
    elif hours_meant or not (match["minute"] or hour > 12 or days in ("", "daily", "every day")):
        possible = {hour, hour + 12}  # "Friday at 8" could be morning or evening
    else:
        possible = {hour}
    if hours_meant:
        possible.intersection_update(hours_meant)
    if len(possible) != 1:
        raise _NoClearTime
    return possible.pop()


def _position(word: str, names: Sequence[str]) -> int:
    """Returns which of the names this is, whole or cut down to three letters or more."""
    [position] = (each for each, name in enumerate(names) if len(word) >= 3 and name.lower().startswith(word))
    return position


def _read_weekdays(days: str) -> frozenset[int]:
    weekdays: set[int] = set()
    for word in set(re.findall(r"[^ ,.&/+]+", re.sub(" ?- ?| to ", "-", days))) - _FILLERS - _REPEATING:
        if group := _GROUPS_OF_DAYS.get(word.removesuffix("s")):
            weekdays.update(group)
        else:
            ends = [_position(name.removesuffix("s"), WEEKDAYS) for name in word.split("-", 1)]
            weekdays.update((ends[0] + ahead) % 7 for ahead in range((ends[-1] - ends[0]) % 7 + 1))
    if not weekdays and not _EVERY_DAY.search(days):
        raise ValueError(days)  # "weekly 20:00" names no day, and "on 5.03" is a date
    return frozenset(weekdays) or EVERY_DAY


def _possible_dates(days: str, today: date) -> set[date]:
    if days in _DAYS_AHEAD:
        return {today + timedelta(_DAYS_AHEAD[days])}
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th|er|º)\b", "", days))
    words = [word for word in words if word not in _FILLERS]
    if len(words) == 2 and words[0] == "this":
        return {today + timedelta((_position(words[1], WEEKDAYS) - today.weekday()) % 7)}
    years = [int(word) for word in words if re.fullmatch(r"\d{4}", word)]
    first, second = (word for word in words if not re.fullmatch(r"\d{4}", word))
    if not first.isdecimal() or (years and words[0] != first):
        orders = [(first, second)]
    elif not second.isdecimal():
        orders = [(second, first)]
    else:
        orders = [(second, first), (first, second)]
    dates = []
    for month_word, day in orders:
        with suppress(ValueError, OverflowError):
            month = int(month_word) if month_word.isdecimal() else _position(month_word, MONTHS) + 1
            [year] = years or [today.year + ((month, int(day)) < (today.month, today.day))]
            dates.append(date(year, month, int(day)))
    if not dates:
        raise ValueError(days)
    return set(dates[:1] if current_language.get().day_first else dates)
