"""In every language, an example is in the reader's own words, and means what the English one does.

`test_hints.py` shows that the English examples are accepted where they stand. So here the reader that
accepts an English example must make the same of its translation.
"""

import re
from contextlib import suppress
from unittest.mock import patch

import discord
import pytest

from bot.admin.settings import HINTS
from bot.registration import CommandTranslator
from keno.casino.contests.planning import NightInput
from keno.casino.tickets.own_numbers import can_be_a_name
from keno.i18n import speaking
from keno.locales import find_language
from keno.parsing.amounts import read_amount, read_count, share_of
from keno.parsing.numbers import TypedNumbers, read_numbers
from keno.parsing.schedules import read_moment, read_schedule
from keno.parsing.text import SAMPLES, WORDS_FOR_OFF, normalize, own_word, read_phrase
from keno.parsing.zones import read_zone
from keno.refusals import Refused
from keno.rules.money import is_symbol
from keno.rules.wager import SideBet
from tests.bot.hall import private

pytestmark = pytest.mark.parametrize("locale", ["de", "es-ES", "es-419", "fr", "pt-BR", "ru"])

# An example belongs to the first that accepts it, since `2.50` and `min` could also be schedules.
READERS = {
    "amount": lambda typed: read_amount(typed, zero=True),
    "share": lambda typed: share_of(10_00, typed),
    "count": read_count,
    "numbers": lambda typed: read_numbers(TypedNumbers(typed), range(1, 11), (1, 2)),
    "side bet": lambda typed: TypedNumbers(typed).side_bet,
    "hot or cold": lambda typed: normalize(typed) if TypedNumbers(typed).hot_or_cold else None,
    "word": lambda typed: normalize(typed) if normalize(typed) in ("min", *WORDS_FOR_OFF) else None,
    "now": lambda typed: NightInput(start=typed).starts_now or None,
    "schedule": read_schedule,
    "date": lambda typed: read_moment(typed, 0, "UTC"),
}
SAMPLE_READERS = {
    "birthdays": can_be_a_name,
    "lucky socks": read_phrase,
    "Gold Coins": is_symbol,
    "Europe/Berlin": read_zone,
    "New York": read_zone,
}


def meanings(typed):
    """What each reader makes of it, for those that accept it."""
    found = {}
    for name, read in READERS.items():
        with suppress(Refused), patch("keno.rules.board.Board.random_numbers", _lowest_numbers):
            found[name] = read(typed)
    return {name: meaning for name, meaning in found.items() if meaning is not None}


def _lowest_numbers(board, count, taken):
    return [number for number in board.numbers if number not in taken][:count]


def check_example(english, own, locale):
    meant = meanings(english)
    with speaking(find_language(locale)):
        if english in SAMPLES:
            assert SAMPLE_READERS[english](own)
        elif meant:
            reader = next(iter(meant))
            assert meanings(own).get(reader) == meant[reader], (english, own)
        else:  # a command, an option or a word of the terminal's
            assert own == english


def examples_in(sentence):
    """Its spans, with a figure for each named value, and a command cut at its options."""
    spans = re.findall("`([^`]+)`", re.sub(r"\{\w+\}", "5", sentence))
    return [part.strip() for span in spans for part in re.split(r"\b[a-z_]+:", span)]


def test_the_examples_in_sentences(locale):
    catalogue, changed = find_language(locale).catalogue, set()
    forms = [(pair[1], form) for pair, plural in catalogue.plurals.items() for form in plural.forms]
    for english, translation in [*catalogue.sentences.items(), *forms]:
        shown = examples_in(translation)
        with speaking(find_language(locale)):
            built = {example: own_word(example) for example in examples_in(english)}
        assert set(shown) == set(built.values()), translation
        for example, own in built.items():
            check_example(example, own, locale)
        changed.update(built.keys() - shown)
    assert changed >= {"quick", "quick 5", "same", "half", "now", "Fridays at 8pm", "birthdays"}
    assert ("2.50" in changed) == (locale != "es-419")


async def test_the_examples_in_descriptions_and_forms(hall, locale):
    """Discord draws no backticks in these, so the examples are whichever of their parts can be typed."""
    tree, translator = hall.env.bot.tree, CommandTranslator()
    hall.speak(locale)
    hints = {hint: hall.says(hint) for hint in HINTS.values()}
    options = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    for option in options:
        options += option.get("options", ())
        if option["type"] == discord.AppCommandOptionType.string.value:
            hints[option["description"]] = option["description_localizations"][locale]
    checked = set()
    for english, shown in hints.items():
        assert "`" not in shown
        parts = re.split(r"[,;:.]? (?:or|like) |[,;:.] |^Like ", english)
        for example in (part for part in parts if part in SAMPLES or (part and meanings(part))):
            with speaking(find_language(locale)):
                own = own_word(example)
            assert own in shown
            check_example(example, own, locale)
            checked.add(example)
    assert checked >= {"2.50", "1.5k", "hot 5", "off", "every 30 minutes", "Sunday 20:00", "New York"}


async def test_a_nights_suggested_starts(hall, locale):
    async def suggested():
        choices = await hall.admin.autocomplete(hall.channel, "keno-admin night", "start", "")
        return [choice["value"] for choice in choices]

    in_english = await suggested()
    hall.speak(locale)
    for english, own in zip(in_english, await suggested(), strict=True):
        assert own != english
        check_example(english, own, locale)


async def test_the_side_bets_on_their_odds_page(hall, locale):
    hall.speak(locale)
    page = private(await hall.press(await hall.keno("odds"), hall.says("Other bets")))
    for side_bet, own in zip(SideBet, examples_in(page), strict=True):
        assert own != side_bet
        check_example(side_bet, own, locale)
