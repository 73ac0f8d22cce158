from datetime import datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from keno.i18n import speaking
from keno.locales import find_language
from keno.parsing.zones import AmbiguousZone, NoSuchZone, format_zone, read_zone
from tests.keno.locales.made_up import install, po
from tests.keno.parsing.refused import causes, refused

ZONES = {
    "Europe/Berlin": ["europe/berlin", " Berlin ", "Europe / Berlin", "`Europe/Berlin`", "München", "Munich"],
    "America/New_York": ["New York", "new_york", "EST", "edt"],
    "Europe/Istanbul": ["Istanbul", "İstanbul"],
    "America/Argentina/Buenos_Aires": ["Buenos Aires"],
    "America/Sao_Paulo": ["São Paulo", "Brasília", "brasilia"],
    "America/St_Johns": ["St. John's"],
    "Europe/London": ["Londres", "Лондон"],
    "Europe/Moscow": ["МСК", "Санкт-Петербург"],
    "Europe/Brussels": ["MEZ", "MESZ"],
    "Europe/Madrid": ["Barcelona"],
    "UTC": ["utc", "UTC+0", "GMT-00:00"],
}


@pytest.mark.parametrize(("typed", "zone"), [(t, zone) for zone, forms in ZONES.items() for t in forms])
def test_ways_to_name_a_zone(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("language", "typed", "zone"),
    [
        ("ru", "Москва", "Europe/Moscow"),
        ("ru", "нью йорк", "America/New_York"),
        ("ru", "Киев", "Europe/Kyiv"),
        ("de", "Wien", "Europe/Vienna"),
        ("fr", "Londres", "Europe/London"),
        ("es", "Ciudad de México", "America/Mexico_City"),
        ("es_419", "ciudad de mexico", "America/Mexico_City"),
        ("pt_BR", "Lisboa", "Europe/Lisbon"),
    ],
)
def test_a_city_in_any_shipped_language(language, typed, zone):
    with speaking(find_language(language)):
        assert read_zone(typed) == read_zone(zone) == zone
    assert read_zone(typed) == zone


def test_a_city_in_a_hosts_own_language(hosts_folder):
    with speaking(install(hosts_folder, "it", po())):
        assert read_zone("Varsavia") == "Europe/Warsaw"


def test_the_name_for_an_unknown_city_is_no_zone():
    with speaking(find_language("de")):
        assert causes(read_zone, "Unbekannt") == [NoSuchZone]


@pytest.mark.parametrize(
    ("typed", "january", "july"),
    [
        *(("EST", -5, -4), ("PST", -8, -7), ("CEST", 1, 2), ("BST", 0, 1), ("AEDT", 11, 10)),
        *(("UTC+2", 2, 2), ("gmt + 02:00", 2, 2), ("UTC−5", -5, -5), ("+14", 14, 14), ("-0800", -8, -8)),
        *(("UTC+5:30", 5.5, 5.5), ("+545", 5.75, 5.75), ("UTC+9:30", 9.5, 9.5), ("Etc/GMT+5", -5, -5)),
    ],
)
def test_a_region_has_its_summer_time_and_an_offset_has_none(typed, january, july):
    zone = ZoneInfo(read_zone(typed))
    hours = [zone.utcoffset(datetime(2026, month, 15)).total_seconds() / 3600 for month in (1, 7)]
    assert hours == [january, july]


@pytest.mark.parametrize(
    ("typed", "choice"),
    [("CST", "Asia/Shanghai"), ("MST", "America/Phoenix"), ("IST", "Asia/Kolkata"), ("GMT", "Europe/London")],
)
def test_an_ambiguous_abbreviation_is_refused_with_the_choices(typed, choice):
    assert choice in dict(refused(read_zone, typed))[AmbiguousZone]


@pytest.mark.parametrize("typed", ["", "Mars", "Europe", "localtime", "UTC+15", "UTC+2:10", "UTC2", "2"])
def test_unknown_zones_are_refused(typed):
    assert causes(read_zone, typed) == [NoSuchZone]


def test_every_zone_reads_back_as_it_is_shown():
    # IANA's own list, since a machine's zone folder may hold strays, such as conda's `build/etc/localtime`.
    zones = [name for name in files("tzdata").joinpath("zones").read_text().split() if "/" in name]
    assert [read_zone(format_zone(zone)) for zone in zones] == zones
    assert format_zone(read_zone("UTC+2")) == "UTC+2"
