"""These functions read a time zone as admins type it, and write it back the same way."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from zoneinfo import available_timezones

from keno.i18n import N_, current_language
from keno.parsing.text import plain_text
from keno.refusals import OneOf, Refused, Unreadable

# People mean the region, with its summer time, whereas IANA's own `EST` is -5 all year.
# An abbreviation that stands beside several regions is ambiguous.
_ABBREVIATIONS = {
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "America/Anchorage": "AKST AKDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Halifax": "AST ADT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Mexico_City": "CST",
    "America/New_York": "ET EST EDT",
    "America/Phoenix": "MST",
    "America/Puerto_Rico": "AST",
    "America/Sao_Paulo": "BRT",
    "America/St_Johns": "NST NDT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Jakarta": "WIB",
    "Asia/Jerusalem": "IST IDT",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Manila": "PHT",
    "Asia/Riyadh": "AST",
    "Asia/Seoul": "KST",
    "Asia/Shanghai": "CST",
    "Asia/Singapore": "SGT",
    "Asia/Tokyo": "JST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Brisbane": "AEST",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST",
    "Australia/Sydney": "AEST AEDT",
    "Europe/Athens": "EET EEST",
    "Europe/Brussels": "CET CEST MET MEZ MESZ",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET WEST",
    "Europe/London": "GMT BST",
    "Europe/Moscow": "MSK МСК",
    "Pacific/Auckland": "NZST NZDT",
    "Pacific/Honolulu": "HST",
    "UTC": "GMT",
}

# Large cities and regions that IANA names no zone after. A city that shares its name is left out.
_OTHER_CITIES = {
    "America/Bogota": "Medellín, Cali",
    "America/Chicago": "Dallas, Houston, Central Time",
    "America/Denver": "Mountain Time",
    "America/Guayaquil": "Quito",
    "America/Los_Angeles": "San Francisco, Seattle, Las Vegas, Pacific Time",
    "America/Mexico_City": "CDMX",
    "America/New_York": "Atlanta, Boston, Miami, Philadelphia, Eastern Time",
    "America/Sao_Paulo": "Brasília, Rio de Janeiro, Belo Horizonte, Curitiba, Porto Alegre",
    "America/Toronto": "Ottawa, Québec",
    "Asia/Kolkata": "Delhi, New Delhi, Mumbai",
    "Asia/Shanghai": "Beijing",
    "Europe/Berlin": "München, Muenchen, Munich, Hamburg, Köln, Koeln, Cologne, Frankfurt, Stuttgart",
    "Europe/Madrid": "Barcelona, Sevilla, Bilbao",
    "Europe/Moscow": "Санкт-Петербург, Питер, Казань, Нижний Новгород",
    "Europe/Paris": "Lyon, Marseille, Toulouse",
    "Europe/Zurich": "Bern, Basel, Genève, Genf, Geneva",
}
# Anyone may name a city as one of these languages does, whatever their own is.
_SHIPPED_LANGUAGES = ("de", "es", "fr", "pt", "ru")

_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?")
# IANA has fixed zones for whole hours only. These places keep the other offsets all year.
_PART_HOUR_ZONES = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}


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
        return _PART_HOUR_ZONES.get(f"{sign}{hours}:{minutes}", "")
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
    for name, others in _OTHER_CITIES.items():
        for city in others.split(","):
            cities[_spelling(city)].add(name)
    for name, short_names in _ABBREVIATIONS.items():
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
