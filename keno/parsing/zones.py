"""These functions read a time zone as admins type it, and write it back the same way."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

from keno.i18n import N_, current_language
from keno.parsing.text import plain_text
from keno.refusals import OneOf, Refused, Unreadable

_NAMES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
# Anyone may name a city as one of these languages does, whatever their own is.
_SHIPPED_LANGUAGES = ("de", "es", "fr", "pt", "ru")

_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?")


class NoSuchZone(Unreadable):
    sentence = N_(
        "{typed} is not a time zone or a city that I know. Try `Europe/Berlin`, `UTC`, "
        "or the largest city in your zone, like `New York`."
    )


class AmbiguousZone(Unreadable):
    sentence = N_("{typed} can mean more than one time zone. Type your city, or {zones}.")
    zones: OneOf


def read_zone(text: str) -> str:
    """Returns the IANA name of a zone that is typed like `Europe/Berlin`, `Berlin`, `CET` or `UTC+1`."""
    words = plain_text(text).replace(" ", "")
    if offset := _OFFSET.fullmatch(words):
        words = _zone_at(offset["sign"], int(offset["hours"]), int(offset["minutes"] or 0))
    zones = sorted(_zones_spelt(_spelling(words)))
    if not zones:
        raise Refused(NoSuchZone(typed=text))
    if len(zones) > 1:
        raise Refused(AmbiguousZone(typed=text, zones=OneOf(zones)))
    return zones[0]


def format_zone(zone: str) -> str:
    """Returns a zone as an admin would type it. IANA's `Etc/GMT-2` is what everyone else calls `UTC+2`."""
    fixed = re.fullmatch(r"Etc/GMT([+-][1-9]\d?)", zone)
    return f"UTC{-int(fixed[1]):+}" if fixed else zone


def _zones_spelt(spelling: str) -> set[str]:
    """Returns the zones of that name in English, or else in the admin's language, or else in any shipped."""
    return (
        _zones_by_spelling().get(spelling)
        or _zones_by_own_city(current_language.get().code).get(spelling)
        or {zone for code in _SHIPPED_LANGUAGES for zone in _zones_by_own_city(code).get(spelling, ())}
    )


def _zone_at(sign: str, hours: int, minutes: int) -> str:
    if minutes:
        return str(_NAMES["part_hour_zones"].get(f"{sign}{hours}:{minutes}", ""))
    return f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"


def _spelling(name: str) -> str:
    """Returns the name without case, accents or punctuation, so that `São Paulo` finds `Sao_Paulo`."""
    return "".join(re.findall(r"[+-]?\d|[^\W_]", unicodedata.normalize("NFKD", name).lower()))


@cache
def _zones_by_spelling() -> dict[str, set[str]]:
    from babel.core import get_global  # slow to import, and zones are seldom typed

    names = {name for name in available_timezones() if not name.endswith(("localtime", "Factory"))}
    current_names = {old: new for old, new in get_global("zone_aliases").items() if new in names}
    cities, abbreviations = defaultdict(set), defaultdict(set)
    for name in names:
        if not name.startswith("Etc/"):
            cities[_spelling(name.rpartition("/")[2])].add(current_names.get(name, name))
    for name, others in _NAMES["other_cities"].items():
        for city in others.split(","):
            cities[_spelling(city)].add(name)
    for name, short_names in _NAMES["abbreviations"].items():
        for short_name in short_names.split():
            abbreviations[_spelling(short_name)].add(name)
    return {**cities, **{_spelling(name): {name} for name in names}, **abbreviations}


@cache
def _zones_by_own_city(language: str) -> dict[str, set[str]]:
    """Returns the zones by the cities in IANA's names, as that language writes them: `Londres`, `Москва`."""
    from babel import Locale

    names, cities = available_timezones(), defaultdict(set)
    for name, own_names in Locale.parse(language).time_zones.items():
        if name in names and "city" in own_names:
            cities[_spelling(own_names["city"])].add(name)
    return cities
