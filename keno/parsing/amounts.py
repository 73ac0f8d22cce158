"""These functions read figures as people type them: amounts of money, and counts."""

import re
from fractions import Fraction
from functools import lru_cache

from keno.i18n import N_, current_language, local_figure
from keno.parsing.text import COPIED_MARKS, SCALE_WORDS, WORDS_FOR_OFF, normalize, own_words, plain_text
from keno.refusals import Refused, Unreadable
from keno.rules import Cents, Money
from keno.rules.money import MAX_BANKROLL, currency_sign, part_of, without_custom_emoji

# A whole number in normalized text. One number uses one separator throughout.
WHOLE_NUMBER = r"""(?:
      [1-9]\d{0,3} (?=(?P<separator>[,.'\ ])) (?:
          (?<!\d{4}) (?:(?P=separator)\d{3})+                       # 1,234,567
        | (?<!\d{3}) (?:(?P=separator)\d{2})+ (?P=separator)\d{3}   # 12,34,567 in South Asia
        | (?:(?P=separator)\d{4}){2,}                               # 1,2345,6789 in East Asia
      )
    | \d+
)"""

# A lone point or comma that could stand before thousands or before decimals.
_LONE_MARK = re.compile(r"0*[1-9]\d*(?:\.\d{3}|,\d{3,})(?: ?[^\W\d].*)?")
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}")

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


class NotAnAmount(Unreadable):
    sentence = N_("{typed} is not an amount. Try `10` or `2.50`.")


class NotPositive(Unreadable):
    sentence = N_("{typed} is not more than zero. Try `10` or `2.50`.")


class Negative(Unreadable):
    sentence = N_("{typed} is negative. Try `0` or `10`.")


class AmbiguousAmount(Unreadable):
    sentence = N_("{typed} is ambiguous: thousands or decimals? Write it like `1000` or `1.00`.")


class FinerThanACent(Unreadable):
    sentence = N_("{typed} is finer than a cent. Try `10` or `2.50`.")


class TooMuch(Unreadable):
    sentence = N_("{typed} is over the maximum of {most}. Try `10` or `2.50`.")
    most: Money


class BadPercentage(Unreadable):
    sentence = N_("{typed} is not a share of a bankroll. Try `10%`, or anything up to `100%`.")


class AmbiguousCount(Unreadable):
    sentence = N_("{typed} is ambiguous: thousands or decimals? Write it with no mark, like `{digits}`.")
    digits: int


def read_amount(text: str, symbol: str = "$", *, zero: bool = False) -> Cents:
    """Returns the cents in `10`, `$10`, `2,50`, `1 000`, `1.5k` or `2e3`. It never rounds or guesses."""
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
    """Returns what the figure is multiplied by, or None if the word after it is no scale."""
    if not (word := found["scale"]):
        return int(10 ** int(found["exponent"] or 0))
    return _SCALES.get(word) or _SCALES.get(own_words(current_language.get(), SCALE_WORDS).get(word, ""))


@lru_cache(maxsize=256)
def _spellings(symbol: str) -> tuple[str, ...]:
    """Returns the sign's forms. A custom emoji is copied as `<:coin:123>`, `:coin:` or a button's `coin`."""
    sign = currency_sign(symbol)
    forms = [sign, *re.findall(r":\w+:", sign), without_custom_emoji(sign)]
    return tuple(dict.fromkeys(map(plain_text, forms)))


def share_of(bankroll: Cents, text: str) -> Cents | None:
    """Returns what `all`, `max`, `half` or `10%` comes to, rounded down, or None for any other text."""
    words = normalize(text)
    if percentage := _PERCENTAGE.fullmatch(words):
        figure = percentage["figure"].replace(",", ".")
        if not re.fullmatch(r"\d*\.?\d{1,2}", figure) or not 0 < Fraction(figure) <= 100:
            raise Refused(BadPercentage(typed=text))
        return part_of(bankroll, Fraction(figure) / 100)
    return {"all": bankroll, "all in": bankroll, "max": bankroll, "half": bankroll // 2}.get(words)


def read_count(text: str) -> int | None:
    """Returns a whole number from 0 up, where a blank or `off` is 0, or None for any other text."""
    figure = normalize(text)
    if not text.strip() or figure in WORDS_FOR_OFF:
        return 0
    if not re.fullmatch(WHOLE_NUMBER, figure, re.VERBOSE):
        return None
    count = int(without_separators(figure))
    if could_be_decimals(figure):
        raise Refused(AmbiguousCount(typed=text, digits=count))
    return count


def without_separators(whole_number: str) -> str:
    return re.sub(r"\D", "", whole_number)


def could_be_decimals(figure: str) -> bool:
    """Says whether a figure such as `2,500` is unclear. It is clear only where that mark is for thousands.

    A comma is, unless it is the language's decimal mark. A point is, only if the language groups with it.
    """
    if not _LONE_MARK.fullmatch(figure):
        return False
    grouped = _ONE_GROUP.fullmatch(figure)
    return not grouped or (local_figure(".") == "," if grouped["mark"] == "," else local_figure(",") != ".")
