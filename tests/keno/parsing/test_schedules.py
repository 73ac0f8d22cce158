import pytest

from keno.i18n import speaking
from keno.locales import find_language
from keno.messages import format_schedule
from keno.parsing.schedules import (
    AmbiguousDate,
    BadDate,
    BadSchedule,
    DateOutOfRange,
    UnclearDays,
    UnclearTime,
    read_moment,
    read_schedule,
)
from tests.keno.parsing.refused import causes, read_numbers
from tests.keno.rules.test_calendar import BERLIN, at

SCHEDULES = {
    "": ["off", "None"],
    "30": ["30", "30m", "every 30 minutes", "Every 30 min"],
    "60": ["every hour", "1h", "hourly"],
    "1200": ["20h"],
    "1440": ["every 24 hours", "every 1,440 minutes"],
    "20:00": ["20:00", "daily 20:00", "daily at 8pm", "every day at 8 PM", "20.00", "`daily 20:00`", "٢٠:٠٠"],
    "00:05": ["12:05am", "0:05"],
    "00:00": ["daily at midnight"],
    "12:00": ["12pm", "12 noon"],
    "12:00 4": ["friday noon", "Fridays at noon"],
    "21:00": ["21:00 hrs", "every night at 9", "at 9 in the evening"],
    "21:00 4": [
        "weekly friday 9pm",
        "every week on friday at 21:00",
        "friday night at 9",
        "fri evenings 9:00",
    ],
    "08:00": ["daily 8", "every day at 8", "at 8", "mon-sun 8am"],
    "20:00 4": ["friday 20:00", "Fridays at 8pm", "8 p.m. on Fridays", "Fri, 20:00", "friday at 20"],
    "20:30 4": ["every fri 8:30pm"],
    "20:00 1 3": ["Tues & Thurs 8pm", "thursday, tuesday 20:00", "tue/thu 20:00"],
    "09:00 0 1 2 3 4": ["weekdays 9am", "mon-fri 9:00", "Monday to Friday at 9am", "daily mon-fri 9am"],
    "20:00 0 5 6": ["sat - mon 20:00", "weekends and Mondays 8pm"],
}


@pytest.mark.parametrize(("typed", "stored"), [(t, stored) for stored, ts in SCHEDULES.items() for t in ts])
def test_schedules(typed, stored):
    assert read_schedule(typed) == stored


@pytest.mark.parametrize("typed", ["", "0", "-5", "every", "25h", "1441", "24:00", "8:60", "13pm", "1.5h"])
def test_impossible_schedules_are_refused(typed):
    assert causes(read_schedule, typed) == [BadSchedule]


@pytest.mark.parametrize("typed", ["friday", "fr 20:00", "5 March 8pm", "this friday 8pm", "weekly 8pm"])
def test_unclear_weekdays_are_refused(typed):
    assert causes(read_schedule, typed) == [BadSchedule]


@pytest.mark.parametrize("typed", ["every 1:30", "1:30 hours", "friday every 1:30 hours", "on 5.03"])
def test_a_length_of_time_or_a_date_is_not_taken_for_a_time_of_day(typed):
    assert causes(read_schedule, typed) == [BadSchedule]


@pytest.mark.parametrize("stored", [stored for stored in SCHEDULES if stored])
def test_a_schedule_can_be_typed_as_it_is_shown(stored):
    assert read_schedule(format_schedule(stored)) == stored


def read_in_berlin(typed):
    return read_moment(typed, at("2027-01-02T00:30+01"), BERLIN)


MOMENTS = {
    "2027-03-05T20:00+01": ["2027-03-05 20:00", "2027-03-05T20:00", "5 March 8pm", "Mar 5th, 2027 at 8 PM"],
    "2027-07-25T20:00+02": ["25/7 20:00", "7/25/2027 8pm", "25.07.2027 20.00", "8pm on the 25th of July"],
    "2027-01-02T20:00+01": ["today 8pm", "tonight at 20:00", "2 jan 20:00"],
    "2027-01-02T20:30+01": ["tonight 8:30", "8:30 tonight", "this evening at 8:30", "this saturday 8:30pm"],
    "2027-01-08T20:00+01": ["this friday 8pm", "8pm this Fri"],
    "2027-01-03T20:00+01": ["tomorrow 20:00", "8pm tomorrow", "tomorrow night at 8"],
    "2028-01-01T20:00+01": ["1 January 8pm", "1/1 8pm"],
}


@pytest.mark.parametrize(("typed", "moment"), [(t, moment) for moment, ts in MOMENTS.items() for t in ts])
def test_dates(typed, moment):
    assert read_in_berlin(typed) == at(moment)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, AmbiguousDate) for typed in ("5/3 20:00", "03.05.2027 8pm")),
        *((typed, DateOutOfRange) for typed in ("today 0:15", "2026-03-05 20:00", "9999-12-31 23:59")),
        *((typed, BadDate) for typed in ("", "30 Feb 8pm", "20:00", "friday 8pm", "next friday 8pm")),
        *((typed, UnclearTime) for typed in ("5 March", "today at 8", "tonight 1:00", "tonight 8:30am")),
    ],
)
def test_unclear_or_impossible_dates_are_refused(typed, cause):
    assert causes(read_in_berlin, typed) == [cause]


@pytest.fixture
def french():
    with speaking(find_language("fr")):
        yield


FRENCH_SCHEDULES = {
    "120": ["toutes les 2h", "toutes les 2 h", "toutes les 2 heures", "every 2h", "2 hours"],
    "1440": ["24h"],
    "20:00": ["à 20h", "chaque jour 20h", "tous les jours à 20 heures"],
    "09:30 4": ["vendredi 9h30", "le vendredi à 09 h 30", "vendredi a 9h30"],
    "10:00 5": ["samedi 10h"],
    "20:00 0 1 2 3 4": ["de lundi à vendredi à 20h", "tous les jours du lundi au vendredi 20h"],
}


@pytest.mark.parametrize("stored", FRENCH_SCHEDULES)
def test_french_schedules(french, stored):
    assert {read_schedule(typed) for typed in FRENCH_SCHEDULES[stored]} == {stored}


@pytest.mark.parametrize(
    "typed", ["20h", "08 h", "20 heures", "1h30", "lundi toutes les 2h", "lundi 8 heures"]
)
def test_unclear_french_hours_are_refused(french, typed):
    assert causes(read_schedule, typed) == [BadSchedule]


def test_hours_are_a_length_of_time_where_they_do_not_tell_the_time():
    with speaking(find_language("de")):
        assert read_schedule("2 Stunden") == "120"
    assert causes(read_schedule, "friday 2h") == [BadSchedule]


def test_french_dates(french):
    assert read_in_berlin("le 1er mars à 20h") == read_in_berlin("1er mars 20h") == at("2027-03-01T20:00+01")
    assert read_in_berlin("ce soir à 9h") == at("2027-01-02T21:00+01")


def test_the_french_word_before_a_time_also_makes_a_range(french):
    assert read_numbers("1 à 7", [7]) == read_numbers("1-7", [7])


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("es", "viernes a las 8 de la noche", "friday 20:00"),
        ("es", "los viernes a las 8 de la mañana", "friday 08:00"),
        ("es", "domingo a las 12:30 de la tarde", "sunday 12:30"),
        ("es", "cada día a las 20", "daily 20:00"),
        ("es_419", "20:00 hrs", "daily 20:00"),
        ("es_419", "viernes 8:30 hrs.", "friday 08:30"),
        ("es", "cada 20 hrs", "every 20 hours"),
        ("ru", "в пятницу в 8 вечера", "friday 20:00"),
        ("ru", "еженедельно в субботу в 3 часа дня", "saturday 15:00"),
        ("ru", "ежечасно", "hourly"),
        ("pt_BR", "todo dia 20h", "daily 20:00"),
        ("pt_BR", "sábado ao meio-dia", "saturday 12:00"),
        ("pt_BR", "toda segunda e sexta-feira 20h", "mon, fri 20:00"),
        ("pt_BR", "segunda quarta e sexta 20h", "mon, wed, fri 20:00"),
        ("de", "freitags um 8 Uhr abends", "friday 20:00"),
        ("de", "jeden Tag um 20 Uhr", "daily 20:00"),
        ("de", "immer um 20:00", "daily 20:00"),
        ("fr", "le vendredi à 8h du soir", "friday 20:00"),
        ("fr", "dimanche à midi", "sunday 12:00"),
    ],
)
def test_schedules_in_other_languages(code, typed, english):
    meant = read_schedule(english)
    with speaking(find_language(code)):
        assert read_schedule(typed) == meant


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("de", "05.03.2027 20:00", "5 March 20:00"),
        ("de", "2027-03-05 20:00", "5 March 20:00"),
        ("de", "heute Abend 8:30", "today 20:30"),
        ("fr", "5/3 20h", "5 March 20:00"),
        ("es", "esta noche a las 8:30", "today 20:30"),
        ("es", "mañana por la mañana a las 9", "tomorrow 09:00"),
        ("es", "este viernes a las 20:00", "8 January 20:00"),
        ("pt_BR", "hoje à noite 8:30", "today 20:30"),
        ("pt_BR", "dia 5 de março às 20h", "5 March 20:00"),
        ("ru", "сегодня вечером в 8:30", "today 20:30"),
        ("ru", "в эту пятницу в 20:00", "8 January 20:00"),
    ],
)
def test_dates_in_other_languages(code, typed, english):
    meant = read_in_berlin(english)
    with speaking(find_language(code)):
        assert read_in_berlin(typed) == meant


@pytest.mark.parametrize(
    ("code", "typed", "cause"),
    [
        *(("en", typed, UnclearTime) for typed in ("friday at 8", "the 15", "friday 13", "friday midnight")),
        *(("es", typed, UnclearTime) for typed in ("el 15", "cada día 15", "viernes a las 12 de la noche")),
        *(("ru", typed, UnclearTime) for typed in ("каждые 3 дня", "в пятницу в 2 ночи")),
        ("de", "am 15", UnclearTime),
        ("fr", "le 15", UnclearTime),
        ("pt_BR", "todo dia 20", UnclearTime),
        ("pt_BR", "toda segunda sexta-feira 20h", UnclearDays),
        ("pt_BR", "na quarta quinta às 20h", UnclearDays),
    ],
)
def test_what_has_two_readings_is_refused_with_the_reason(code, typed, cause):
    with speaking(find_language(code)):
        assert causes(read_schedule, typed) == causes(read_in_berlin, typed) == [cause]
