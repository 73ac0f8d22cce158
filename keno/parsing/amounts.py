"""Reads amounts of money as people type them."""

import re
from fractions import Fraction
from functools import lru_cache

from keno.i18n import N_, current_language
from keno.parsing.text import (
    COPIED_MARKS,
    SCALE_WORDS,
    WHOLE_NUMBER,
    could_be_decimals,
    normalize,
    own_words,
    plain_text,
    without_separators,
)
from keno.refusals import Refusal, Refused
from keno.rules.money import MAX_BANKROLL, Cents, Money, currency_sign, part_of, without_custom_emoji

_SCALES = {  # some are in Cyrillic letters
    **dict.fromkeys(["k", "к", "thousand"], 1000),
    **dict.fromkeys(["m", "м", "kk", "кк", "million"], 1_000_000),
}
_AMOUNT = re.compile(
    rf"""(?P<whole>{WHOLE_NUMBER})?
         (?:(?!(?P=separator))[.,](?P<decimals>\d*))?
         (?:e\+?(?P<exponent>\d\d?) | [ ]?(?P<scale>[^\W\d]\D*))?""",
    re.VERBOSE,
)
_PERCENTAGE = re.compile(r"(?P<figure>[\d.,]+) ?%")


class NotAnAmount(Refusal):
    sentence = N_("{typed} is not an amount. Try `10` or `2.50`.")
    typed: str


class NotPositive(Refusal):
    sentence = N_("{typed} is not more than zero. Try `10` or `2.50`.")
    typed: str


class Negative(Refusal):
    sentence = N_("{typed} is negative. Try `0` or `10`.")
    typed: str


class AmbiguousAmount(Refusal):
    sentence = N_("{typed} is ambiguous: thousands or decimals? Write it like `1000` or `1.00`.")
    typed: str


class FinerThanACent(Refusal):
    sentence = N_("{typed} is finer than a cent. Try `10` or `2.50`.")
    typed: str


class TooMuch(Refusal):
    sentence = N_("{typed} is over the maximum of {most}. Try `10` or `2.50`.")
    typed: str
    most: Money


class BadPercentage(Refusal):
    sentence = N_("{typed} is not a share of a bankroll. Try `10%`, or anything up to `100%`.")
    typed: str


def read_amount(text: str, symbol: str = "$", *, zero: bool = False) -> Cents:
    """Exact cents from `10`, `$10`, `2,50`, `1 000`, `1.5k` or `2e3`. It never rounds and never guesses."""
    figure, currency = plain_text(text), _spellings(symbol)
    negative = "-" in figure
    for sign in ("-", "+", *currency, "$", "-"):
        figure = figure.removeprefix(sign).strip(COPIED_MARKS + " ")
    for sign in (*currency, "$"):
        rest = figure.removesuffix(sign)
        if not (sign[:1].isalpha() and rest[-2:].isalpha()):  # a currency called L is not the end of `5 mil`
            figure = rest.strip(COPIED_MARKS + " ")
    found = _AMOUNT.fullmatch(figure)
    if not found or not (found["whole"] or found["decimals"]) or not (scale := _scale(found)):
        raise Refused(NotAnAmount(typed=text))
    if negative:
        raise Refused(Negative(typed=text) if zero else NotPositive(typed=text))
    if could_be_decimals(figure):
        raise Refused(AmbiguousAmount(typed=text))
    decimals = found["decimals"] or ""
    digits = int(without_separators(found["whole"] or "") + decimals)
    cents = Fraction(digits * 100 * scale, 10 ** len(decimals))
    if cents.denominator != 1:
        raise Refused(FinerThanACent(typed=text))
    if not cents and not zero:
        raise Refused(NotPositive(typed=text))
    if cents > MAX_BANKROLL:
        raise Refused(TooMuch(typed=text, most=Money(MAX_BANKROLL, symbol)))
    return cents.numerator


def _scale(found: re.Match[str]) -> int | None:
    """What the figure is multiplied by, or None if the word after it is no scale."""
    if not (word := found["scale"]):
        return int(10 ** int(found["exponent"] or 0))
    return _SCALES.get(word) or _SCALES.get(own_words(current_language.get(), SCALE_WORDS).get(word, ""))


@lru_cache(maxsize=256)
def _spellings(symbol: str) -> tuple[str, ...]:
    """A custom emoji is copied as `<:coin:123>` or `:coin:`, and a button shows it as `coin`."""
    sign = currency_sign(symbol)
    forms = [sign, *re.findall(r":\w+:", sign), without_custom_emoji(sign)]
    return tuple(dict.fromkeys(map(plain_text, forms)))


def share_of(bankroll: Cents, text: str) -> Cents | None:
    """What `all`, `max`, `half` or `10%` comes to, rounded down to a cent. None for any other text."""
    words = normalize(text)
    if percentage := _PERCENTAGE.fullmatch(words):
        figure = percentage["figure"].replace(",", ".")
        if not re.fullmatch(r"\d*\.?\d{1,2}", figure) or not 0 < Fraction(figure) <= 100:
            raise Refused(BadPercentage(typed=text))
        return part_of(bankroll, Fraction(figure) / 100)
    return {"all": bankroll, "all in": bankroll, "max": bankroll, "half": bankroll // 2}.get(words)
