"""Typing in another language."""

from datetime import UTC, datetime

import pytest

from keno.i18n import speaking
from keno.parsing.amounts import AmbiguousAmount, read_amount, read_count, share_of
from keno.parsing.schedules import BadSchedule, read_moment, read_schedule
from keno.parsing.text import normalize, own_word
from tests.keno.locales.made_up import install, po
from tests.keno.parsing.refused import causes, read_numbers
from tests.keno.parsing.test_amounts import FORMS

WORDS = {
    "quick": "rápido, al azar",
    "same": "igual, dudoso",
    "all": "todo, todos, dudoso",
    "half": "mitad, max",
    "and": "y, e",
    "to": "a",
    "off": "nada",
    "every": "cada, todos los",
    "minutes": "minutos",
    "daily": "todos los días",
    "at": "a las, el, de, am",
    "o'clock": "en punto",
    "monday": "lunes",
    "tuesday": "martes, mar",
    "friday": "viernes",
    "march": "marzo",
    "tomorrow": "mañana",
}


@pytest.fixture(autouse=True)
def spanish(hosts_folder):
    with speaking(install(hosts_folder, "es", po(typed=WORDS))):
        yield


@pytest.mark.parametrize(
    "typed", ["rápido 3", "RAPIDO3", "ra\u0301pido 3", "`al  azar 3`", "quick 3", "3, 4 y 5", "3 a 5"]
)
def test_own_word_for_numbers(typed):
    assert len(read_numbers(typed, range(1, 11))) == 3


def test_own_word_for_stakes_and_counts():
    assert [share_of(10_00, typed) for typed in ("Todo", "mitad", "all", "half")] == [10_00, 5_00] * 2
    assert read_numbers("igual", [2], (4, 5)) == (4, 5)
    assert read_count("nada") == 0
    assert [own_word("quick 5"), own_word("hot")] == ["rápido 5", "hot"]


@pytest.mark.parametrize("typed", ["max", "dudoso", "ana y luis", "y", "2e3", "todopoderoso"])
def test_english_a_word_with_two_meanings_and_a_name_are_left_alone(typed):
    assert normalize(typed) == typed


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("cada 30 minutos", "every 30 minutes"),
        ("todos los días a las 20:00", "daily 20:00"),
        ("todos los lunes y viernes a las 20:30", "mon and fri 20:30"),
        ("de lunes a viernes 20 en punto", "weekdays 20:00"),
        ("mar 8pm", "tuesday 20:00"),
        ("viernes 20h30", "friday 20:30"),
        ("viernes a las 20h", "friday 20:00"),
        ("friday 8 a.m.", "friday 08:00"),
        ("friday 8 am", "friday 08:00"),
        ("nada", "off"),
    ],
)
def test_own_word_for_schedules(typed, english):
    assert read_schedule(typed) == read_schedule(english)


@pytest.mark.parametrize("typed", ["cada 1h30", "cada 13h30", "20h"])
def test_what_could_be_a_length_of_time_is_not_taken_for_a_clock(typed):
    assert causes(read_schedule, typed) == [BadSchedule]


@pytest.mark.parametrize("typed", ["el 5 de marzo a las 20:00", "5 mar 20:00", "mañana a las 20:00"])
def test_own_word_for_dates(typed):
    now, wanted = (int(datetime(2027, 3, day, 20, tzinfo=UTC).timestamp()) for day in (4, 5))
    assert read_moment(typed, now, "UTC") == wanted


def test_an_amount_with_no_lone_comma_before_thousands_keeps_its_meaning():
    forms = {typed: cents for cents in FORMS.keys() - {1000_00, 1501_00} for typed in FORMS[cents]}
    assert {typed: read_amount(typed) for typed in forms} == forms


def test_a_point_is_for_thousands_only_where_the_bot_writes_it_so(hosts_folder):
    assert read_amount("1.500") == 1500_00
    for typed in "1.500k", "1000.000", "1.500e3":
        assert causes(read_amount, typed) == [AmbiguousAmount]
    for code in "es_419", "fr":
        with speaking(install(hosts_folder, code, po())):
            assert causes(read_amount, "1.500") == [AmbiguousAmount]
