import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keno.i18n import speaking
from keno.locales import find_language
from keno.parsing.amounts import (
    AmbiguousAmount,
    BadPercentage,
    FinerThanACent,
    Negative,
    NotAnAmount,
    NotPositive,
    TooMuch,
    read_amount,
    read_count,
    share_of,
)
from keno.parsing.text import TooLong
from keno.refusals import Refused
from keno.rules.money import MAX_BANKROLL, format_money
from tests.keno.parsing.refused import causes, refused

FORMS = {
    10_00: ["10", "$10", "10$", " $ 10 ", "+10", "10.", "10.00", "010", "１０", "＄10"],
    2_50: ["2.5", "2,50", "2.50", "2,5", "2.5000"],
    50: [".5", "0.50", "0,5"],
    29: ["0.29"],  # 0.29 * 100 is 28.999… in floating point
    1000_00: ["1,000", "1 000", "1\u00a0000", "1'000", "1’000", "1k", "1 K", "$1,000.00", "1.000,00"],
    2000_00: ["2e3", "2E+3", "$2e3", "0.2e4"],
    1500_00: ["1.5e3", "1.5k", "1,5K", "$1.5k"],
    1_234_567_89: ["1,234,567.89", "1.234.567,89", "1 234 567,89"],
    2_000_000_00: ["2m", "2kk", "2 million", "2.000.000", "20,00,000"],
    1501_00: [
        "१,५०१",
        "١٬٥٠١",
        "۱،۵۰۱",
        "1\u202f501",
        "1\u2009501",
        "1ʼ501",
        "\u2067١,٥٠١\u2069",
        "15\u200b01",
    ],
    12_34_567_50: ["12,34,567.50", "१२,३४,५६७.५", "١٬٢٣٤٬٥٦٧٫٥", "12 34 567,50"],
    1_2345_6789_00: ["1,2345,6789", "12,34,56,789"],
    25_00: ["`25`", "**$25**", "$**25**", "**`$25`** ✓", "__25__", "||25||", "```\n25\n```", "\\$25"],
}
REFUSALS = {
    NotPositive: ["0", "0.00", "$0", "-5", "−5", "-$5", "$-5", "+ $ -5"],
    NotAnAmount: [
        "",
        "$",
        ".",
        "k",
        "nan",
        "inf",
        "1e999",
        "2e",
        "2e-1",
        "2e3k",
        "-5x",
        "1 0",
        "1,00,0",
        "10²",
        "5-",
        "0x10",
        "2*500",
        "2 * 500",
        "1_000",
        "١٬٥",
        "1,000,00",
        "123,45,678",
        "1,234 567",
        "**",
    ],
    AmbiguousAmount: [
        "1.000",
        "2.505",
        "1,500k",
        "1000,000",
        "10,0000",
        "١.٠٠٠",
        "१.५००",
        "01,500",
        "1000.000",
        "`1.000`",
    ],
    FinerThanACent: ["0.001", "1.2345", "1,000.001"],
    TooMuch: ["9" * 30, "1e99"],
}


@pytest.mark.parametrize(("typed", "cents"), [(t, cents) for cents, forms in FORMS.items() for t in forms])
def test_ways_to_write_an_amount(typed, cents):
    assert read_amount(typed) == cents


@pytest.mark.parametrize(
    ("typed", "expected"), [(t, expected) for expected, forms in REFUSALS.items() for t in forms]
)
def test_a_refusal_names_the_value(typed, expected):
    [(cause, sentence)] = refused(read_amount, typed)
    assert cause is expected
    assert repr(typed) in sentence


@pytest.mark.parametrize(
    ("cyrillic", "latin"), [("1,5к", "1,5k"), ("1.5К", "1.5K"), ("$2 к", "$2 k"), ("2,5м", "2,5m")]
)
def test_a_scale_may_be_typed_in_cyrillic(cyrillic, latin):
    assert read_amount(cyrillic) == read_amount(latin)


def test_a_cyrillic_scale_is_not_guessed_at():
    assert causes(read_amount, "1,500к") == [AmbiguousAmount]
    for typed in "к", "2e3к", "50 к.":  # the last is kopecks
        assert causes(read_amount, typed) == [NotAnAmount]


def test_a_currency_keeps_its_cyrillic_letters():
    assert read_amount("1,5к монет", "монет") == 1500_00
    assert read_amount("5 к", "к") == 5_00
    assert read_amount("2кр", "р") == 2000_00


def test_long_text_is_refused_unread():
    assert causes(read_amount, "1" * 201) == [TooLong]


def test_a_balance_may_be_zero_but_not_negative():
    assert read_amount("0", zero=True) == 0
    assert causes(read_amount, "-1", zero=True) == [Negative]


@pytest.mark.parametrize(("typed", "cents"), [("ALL", 10_01), ("Max", 10_01), (" half ", 5_00), ("10", None)])
def test_shares_of_the_bankroll(typed, cents):
    assert share_of(10_01, typed) == cents


def test_a_percentage_is_rounded_down():
    typed = ["10%", "10 %", "１０％", "2,5%", "12.55%", "100%"]
    assert [share_of(10_09, each) for each in typed] == [1_00, 1_00, 1_00, 25, 1_26, 10_09]
    for each in "0%", "101%", "1,000%", "1.000%", ".%":
        assert causes(share_of, 10_09, each) == [BadPercentage]


@pytest.mark.parametrize(
    ("cents", "symbol", "shown"),
    [(0, "$", "$0"), (5, "€", "+€0.05"), (-1200_50, "$", "−$1,200.50"), (1200_00, "chips", "+1,200 chips")],
)
def test_showing_a_change_of_money(cents, symbol, shown):
    assert format_money(cents, symbol, signed=True) == shown


@settings(derandomize=True, deadline=None)
@given(st.integers(1, MAX_BANKROLL), st.sampled_from(["$", "€", "R$", "kr", "Chips", "🪙"]))
def test_an_amount_as_shown_can_be_typed_back(cents, symbol):
    assert read_amount(format_money(cents, symbol), symbol) == cents


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789 ,.'-+$kme", max_size=10) | st.text())
def test_any_text_is_whole_positive_cents_or_is_refused(typed):
    try:
        cents = read_amount(typed)
    except Refused as refusal:
        assert len(refusal.reasons) == 1
    else:
        assert type(cents) is int
        assert 0 < cents <= MAX_BANKROLL
        assert "-" not in typed


def test_the_digits_of_every_script_read_like_ours():
    zeros = [code for code in range(sys.maxunicode) if chr(code).isdecimal() and int(chr(code)) == 0]
    assert len(zeros) > 60
    for zero in zeros:
        script = {ord("0") + digit: zero + digit for digit in range(10)}
        assert read_amount("1,500".translate(script)) == 1500_00
        assert causes(read_amount, "1.500".translate(script)) == [AmbiguousAmount]


@pytest.mark.parametrize("typed", ["1,000", "1 000", "1’000", "١٬٠٠٠", "**1,000**"])
def test_a_count_may_be_grouped(typed):
    assert read_count(typed) == 1000


def test_counts():
    assert [read_count(typed) for typed in ("30", " ３０ ", "0", "", "Off")] == [30, 30, 0, 0, 0]
    for typed in ("-1", "1.5", "ten", "²", "1,00", "1,000.5", "*"):
        assert read_count(typed) is None


@pytest.mark.parametrize(
    ("code", "thousands"),
    [("en", ","), ("es_419", ","), ("de", "."), ("es", "."), ("pt_BR", "."), ("fr", " "), ("ru", " ")],
)
def test_a_lone_mark_before_three_digits_is_read_only_if_the_language_groups_with_it(code, thousands):
    with speaking(find_language(code)):
        assert (read_amount(f"2{thousands}500"), read_count(f"2{thousands}500")) == (2500_00, 2500)
        for mark in {",", "."} - {thousands}:
            assert causes(read_amount, f"$2{mark}500") == [AmbiguousAmount]
            assert "`2500`" in refused(read_count, f"2{mark}500")[0][1]
        assert read_amount("2,500,000") == read_amount("2.500.000") == 2_500_000_00
        assert read_amount("2,500.50") == read_amount("2.500,50") == 2500_50


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("es", "10 mil", "10k"),
        ("es_419", "$5mil", "5k"),
        ("es", "1,5 millones", "1.5m"),
        ("es", "1 millon", "1m"),
        ("pt_BR", "5 mil", "5k"),
        ("pt_BR", "1kk", "1m"),
        ("pt_BR", "2 milhões", "2m"),
        ("ru", "1,5 млн", "1.5m"),
        ("ru", "3 тыс. $", "3k"),
        ("ru", "1кк", "1m"),
        ("de", "2 Mio", "2m"),
        ("de", "2,5 Tsd.", "2.5k"),
        ("fr", "10 mille", "10k"),
    ],
)
def test_thousands_and_millions_in_words(code, typed, english):
    meant = read_amount(english)
    with speaking(find_language(code)):
        assert read_amount(typed) == meant


def test_a_word_for_a_scale_is_not_guessed_at():
    assert causes(read_amount, "10 mil") == [NotAnAmount]  # which is slang for a million in English
    with speaking(find_language("pt_BR")):
        assert causes(read_amount, "1,500 mil") == causes(read_amount, "1.500 mil") == [AmbiguousAmount]
        for typed in "mil", "2 mil 500", "5 mil milhões":
            assert causes(read_amount, typed) == [NotAnAmount]
        assert read_amount("5 mil", "L") == read_amount("5 mil L", "L") == 5000_00
        assert read_amount("5 mil", "mil") == 5_00
