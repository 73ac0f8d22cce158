import subprocess
import sys
from fractions import Fraction

import pytest
from babel.numbers import format_decimal
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from keno import locales
from keno.i18n import ENGLISH, _, format_count, join_and, join_or, ngettext, speaking
from keno.locales import BadCatalogue, find_language, fingerprint, language_codes, load_hosts_catalogues
from keno.messages import one_in, percent, table_line, times
from keno.parsing.amounts import read_amount
from keno.parsing.paytable_files import load_tables
from keno.parsing.schedules import read_schedule
from keno.pictures.chart import chart
from keno.rules.money import MAX_BANKROLL, format_money, is_symbol, without_custom_emoji
from tests.keno.locales.made_up import HEADER, install, po

COIN = "<:gold_coin:123456789012345678>"
SYMBOLS = [
    "$",
    "€",
    "R$",
    "kr",
    "Gold Coins",
    "🪙",
    "10 €",
    "€10",
    "Gold Coins 1",
    COIN,
    f"{COIN}10",
    "1<a:100:7>",
]
CODES = ["de", "es", "es_419", "fr", "pt_BR", "ru", "de_CH", "tr", "ar"]
TICKETS = HEADER + 'msgid "{count} ticket"\nmsgid_plural "{count} tickets"\n'


def plural(*forms):
    return TICKETS + "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))


def test_english_is_the_fallback(hosts_folder):
    with speaking(install(hosts_folder, "de", po({"Play": "Spielen", "Back": ""}))):
        assert [_("Play"), _("Back"), ngettext("{count} a", "{count} b", 2)] == ["Spielen", "Back", "2 b"]
    assert _("Play") == "Play"
    assert find_language("ja") is find_language("en-US") is find_language("../de") is ENGLISH


def test_a_host_corrects_a_shipped_language_and_a_region_its_language(hosts_folder, tmp_path, monkeypatch):
    (tmp_path / "es.po").write_text(po({"Play": "Jugar", "Back": "Atras", "Next": "Más"}), "utf-8")
    monkeypatch.setattr(locales, "shipped_files", lambda: {"es": tmp_path / "es.po"})
    before = fingerprint()
    install(hosts_folder, "es", po({"Back": "Atrás"}))
    install(hosts_folder, "es-419", po({"Next": "Sigue"}))
    assert find_language("es-ES").catalogue.sentences == {"Play": "Jugar", "Back": "Atrás", "Next": "Más"}
    assert find_language("es-419").catalogue.sentences == {"Play": "Jugar", "Back": "Atrás", "Next": "Sigue"}
    assert language_codes() == ["en", "es", "es_419"]
    assert fingerprint() != before


def test_a_file_from_notepad_reads_the_same(hosts_folder):
    saved = po({"Play": "Играть"}).replace("\n", "\r\n").encode("utf-8-sig")
    assert install(hosts_folder, "RU", saved).catalogue.sentences == {"Play": "Играть"}


def test_plurals(hosts_folder):
    with speaking(install(hosts_folder, "ru", plural("{count} билет", "{count} билета", "{count} билетов"))):
        shown = [ngettext("{count} ticket", "{count} tickets", count) for count in (21, 3, 1000)]
    assert shown == ["21 билет", "3 билета", "1\xa0000 билетов"]
    with speaking(install(hosts_folder, "de", plural("ein Schein", "{count} Scheine"))):
        assert ngettext("{count} ticket", "{count} tickets", 1) == "ein Schein"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (po({"Won {prize}": "{Preis}"}), "line 5: the translation has {Preis}"),
        (po({"Won {prize}": "Nichts"}), "line 5: the translation lacks {prize}"),
        (po({"Won {prize}": "{prize} {prize.__class__}"}), "line 5: the translation has {prize.__class__}"),
        (po({"Won {prize}": "{prize} {prize[0]}"}), "line 5: the translation has {prize[0]}"),
        (po({"Won {prize}": "{prize:>999999999}"}), "line 5: the translation has {prize:>999999999}"),
        (po({"Won {prize}": "{prize} {}"}), "line 5: the translation has {}"),
        (po({"Won {prize}": "{prize"}), "line 5: a { or } has no partner"),
        (plural("билет", "{count}", "{count}"), "line 5: the translation lacks {count}"),
        (plural("{count}", "{count}"), "line 5: msgstr[2] is empty"),
        (plural(*["{count}"] * 4), "line 5: msg has more translations"),
        (HEADER + 'msgid "Play"\nmsgstr "Играть\n', "line 6: write it like"),
        (HEADER + 'msgid "Play"\nmsgstr "a "b" c"\n', "line 6: write it like"),
        (
            HEADER + 'msgid "Play"\n\nmsgid "Back"\nmsgstr "a"',
            "line 7: msgstr or msgid_plural should come here",
        ),
        (po({"Play": "a"}) + 'msgid "Play"\nmsgstr "b"', "line 7: this message is already on line 5"),
        (po({"Play": "Играть"}).encode("cp1251"), "line 6: save the file as UTF-8"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;"', "line 1: the header's Plural-Forms"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);"', "line 1: the header's Plural-Forms"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"', "line 1: the header"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(hosts_folder, text, fault):
    with pytest.raises(BadCatalogue) as refused:
        install(hosts_folder, "ru", text)
    assert f"ru.po, {fault}" in str(refused.value)


@pytest.mark.parametrize(
    ("name", "fault"), [("german.po", "name it after"), ("de.po.txt", "without the .txt")]
)
def test_a_misnamed_file_is_refused(hosts_folder, name, fault):
    (hosts_folder / name).write_text(po())
    with pytest.raises(BadCatalogue, match=fault):
        load_hosts_catalogues(hosts_folder)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(
            [
                *plural("{count}", "{count} b").splitlines(),
                *po({"Play": "a"}, {"all": "b"}).splitlines(),
                *("#, fuzzy", '#~ msgid "a"', '"more"', "#: a:b \u2068"),
            ]
        ),
        max_size=8,
    )
)
def test_any_jumble_of_lines_is_read_or_refused(hosts_folder, lines):
    try:
        language = install(hosts_folder, "de", "\n".join(lines))
    except BadCatalogue as refusal:
        assert "de.po, line " in str(refusal)
    else:
        with speaking(language):
            assert _("Play") and ngettext("{count} ticket", "{count} tickets", 2)


def test_figures_and_lists(hosts_folder):
    table, english_chart = load_tables()["classic"], chart([1500_00, 2_50], "")
    with speaking(install(hosts_folder, "de", po({table.description: "Hohe Gewinne"}))):
        assert [format_money(-1200_50), format_money(5_00, "€10")] == ["−1.200,50\xa0$", "€5"]
        assert [percent(Fraction(3, 4)), times(Fraction("1200.5"))] == ["75,00\xa0%", "1.200,5×"]
        assert one_in(Fraction(2, 7)) == "1 in 3,5"
        assert [join_and(list("abc")), join_or(list("ab"))] == ["a, b und c", "a oder b"]
        assert table_line(table).startswith("Hohe Gewinne. ")
        assert chart([1500_00, 2_50], "") != english_chart


@pytest.mark.parametrize("code", CODES)
def test_an_amount_as_shown_can_be_typed_back(hosts_folder, code):
    @settings(derandomize=True, deadline=None)
    @given(
        st.integers(1, MAX_BANKROLL) | st.integers(1, 10**6).map(lambda n: n * 100), st.sampled_from(SYMBOLS)
    )
    def check(cents, symbol):
        shown = format_money(cents, symbol)
        assert read_amount(shown, symbol) == read_amount(without_custom_emoji(shown), symbol) == cents

    with speaking(install(hosts_folder, code, po())):
        assert format_count(123_456) == format_decimal(123_456, "#,##0", locale=code)
        check()


@pytest.mark.parametrize(
    ("symbol", "shown", "on_a_button"),
    [
        ("Gold Coins", "5 Gold Coins", "5 Gold Coins"),
        ("Gold Coins 10", "Gold Coins 5", "Gold Coins 5"),
        ("10€", "5€", "5€"),
        (COIN, f"5 {COIN}", "5 gold coin"),
        (f"{COIN}10", f"{COIN}5", "gold coin 5"),
        ("1<a:100:7>", "5<a:100:7>", "5 :100:"),
    ],
)
def test_a_currency_on_either_side(symbol, shown, on_a_button):
    assert is_symbol(symbol)
    assert (format_money(5_00, symbol), without_custom_emoji(shown)) == (shown, on_a_button)


@pytest.mark.parametrize(
    "symbol", ["", "10", "1€1", "a1b", "10 k", "a\nb", "a  b", "a" * 17, "🎱" * 9, "<@1>", ":coin:"]
)
def test_what_is_no_currency(symbol):
    assert not is_symbol(symbol)


def test_english_needs_no_catalogue_and_no_babel(tmp_path):
    program = """import sys, bot.client, keno.locales as locales
locales.load_hosts_catalogues(), locales.find_language("en-US"), locales.fingerprint()
sys.exit("babel" in sys.modules)"""
    assert (
        subprocess.run([sys.executable, "-c", program], cwd=locales.SHIPPED_FOLDER.parents[1]).returncode == 0
    )


@pytest.mark.parametrize(
    ("english", "written", "shown"),
    [
        ("Try `quick 5` or `2.50`.", "`quick 5`, `2.50`", "`schnell 5`, `2,50`"),
        ("Try `{number} quick`.", "`{number} quick`", "`{number} schnell`"),
        ("Like 1.5k or Fridays at 8pm", "`1.5k`, `Fridays at 8pm`", "1,5k, Freitag 20:00"),
        (
            "Try `/keno bet amount:2.50 numbers:top`.",
            "`/keno bet amount:2.50 numbers:top`",
            "`/keno bet amount:2,50 numbers:oben`",
        ),
        ("See `/keno top` or `odds all`.", "`/keno top`, `odds all`", "`/keno top`, `odds all`"),
        ("Try `all` or `half`.", "`all`, `half`", "`alles`, `half`"),
        ("Try `quick` or `2.50`.", "`zufall`, `2,50`", "`zufall`, `2,50`"),
    ],
)
def test_an_example_that_is_left_in_english_is_built_from_the_typed_words(
    hosts_folder, english, written, shown
):
    words = {"quick": "schnell, zufall", "top": "oben", "all": "{alles}", "friday": "Freitag"}
    assert install(hosts_folder, "de", po({english: written}, words)).catalogue.sentences[english] == shown


def test_a_hosts_typed_word_changes_the_shipped_hints(hosts_folder, monkeypatch):
    monkeypatch.setattr(locales, "shipped_files", lambda: {"de": locales.SHIPPED_FOLDER / "de.po"})
    install(hosts_folder, "de", po(typed={"quick": "fix"}))
    before = fingerprint()
    with speaking(install(hosts_folder, "de", po(typed={"quick": "flott"}))):
        assert "`flott`" in _("There are no numbers there. Try `{example}` or `quick`.", example=1)
    assert fingerprint() != before


def test_a_host_may_still_list_the_small_words_before_a_day_under_at(hosts_folder, monkeypatch):
    monkeypatch.setattr(locales, "shipped_files", lambda: {"de": locales.SHIPPED_FOLDER / "de.po"})
    with speaking(install(hosts_folder, "de", po(typed={"at": "um, am, gegen", "daily": "täglich, tag"}))):
        assert read_schedule("am Freitag gegen 20 Uhr") == "20:00 4"
        assert read_schedule("jeden Tag um 20 Uhr") == "20:00"
