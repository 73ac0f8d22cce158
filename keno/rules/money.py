"""Money is a whole number of cents. It is written here, with a server's own currency symbol."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from keno.i18n import current_language, local_figure

Cents: TypeAlias = int
Millicents: TypeAlias = int  # for expected returns and the jackpot, whose shares are finer than a cent
MILLICENTS_PER_CENT = 1000

# The largest prize, with the multiplier, is 5 * MAX_STAKE * MAX_PAY = 5 * 10^14 cents, far below 2^63.
MAX_STAKE: Cents = 1_000_000_00
MAX_PAY = 1_000_000
# The most that a grant, gift or import may leave in a bankroll. Prizes are paid past it.
MAX_BANKROLL: Cents = 10**15

LONGEST_SIGN = 16  # as Discord counts, where an emoji may be two characters
_CUSTOM_EMOJI = re.compile(r"<a?:(?P<name>\w{2,32}):\d{1,20}>", re.ASCII)
# A server's symbol is a sign, a name or a custom emoji. A figure beside it, as in `10 €`, fixes its side.
_SYMBOL = re.compile(r"(?:\d+(?P<before> ?))?(?P<sign>.*?)(?:(?P<after> ?)\d+)?", re.DOTALL)
_NOT_IN_SIGNS = set("*_~`|\\<>[]()#@:/.,-+'\"")


@dataclass(frozen=True)
class Money:
    """Money is an amount with its currency, for a message that is put into words later."""

    cents: Cents
    symbol: str = "$"

    def __str__(self) -> str:
        return format_money(self.cents, self.symbol)


def part_of(amount: int, share: Fraction | int) -> int:
    """Returns the share, rounded down. Plain integers are several times faster than Fraction's product."""
    return amount * share.numerator // share.denominator


def _parts(symbol: str) -> re.Match[str]:
    parts = _SYMBOL.fullmatch(symbol)
    assert parts  # every part of the pattern is optional
    return parts


def currency_sign(symbol: str) -> str:
    return _parts(symbol)["sign"]


def is_symbol(symbol: str) -> bool:
    parts = _parts(symbol)
    sign = parts["sign"]
    if parts["before"] is not None and parts["after"] is not None:
        return False
    return bool(_CUSTOM_EMOJI.fullmatch(sign)) or (
        0 < sum(1 + (each > "\uffff") for each in sign) <= LONGEST_SIGN
        and sign == " ".join(sign.split())
        and sign.lower() not in ("k", "m")  # 5k is five thousand
        and sign.replace("\N{ZERO WIDTH JOINER}", "").isprintable()  # which joins the parts of an emoji
        and not any(each in _NOT_IN_SIGNS or each.isdigit() for each in sign)
    )


def without_custom_emoji(text: str) -> str:
    """Returns the text with each custom emoji as its name, for where Discord does not draw one."""

    def name_of(emoji: re.Match[str]) -> str:
        words = " ".join(emoji["name"][:LONGEST_SIGN].replace("_", " ").split())
        # A name such as `100` must not read as part of the figure.
        name = words if re.fullmatch("[A-Za-z ]{2,}", words) else f":{emoji['name'][: LONGEST_SIGN - 2]}:"
        before, after = text[: emoji.start()][-1:], text[emoji.end() :][:1]
        return " " * before.isdigit() + name + " " * after.isdigit()

    return _CUSTOM_EMOJI.sub(name_of, text) if "<" in text else text


@lru_cache(maxsize=1024)
def _around_figure(symbol: str, usual: str) -> tuple[str, str]:
    """Returns the text before a figure, and after it. `usual` is where the language puts a sign."""
    parts = _parts(symbol)
    sign = parts["sign"]
    if parts["before"] is not None:
        return "", parts["before"] + sign
    if parts["after"] is not None:
        return sign + parts["after"], ""
    if sign.isalpha() or " " in sign or _CUSTOM_EMOJI.fullmatch(sign):
        return "", " " + sign
    before, after = (side.format(sign=sign) for side in usual.split("{figure}"))
    return before, after


def format_money(cents: Cents, symbol: str = "$", *, signed: bool = False) -> str:
    """Returns an amount such as `$1,200`, `$2.50`, `1,200 chips`, or in German `1.200 $`."""
    whole, part = divmod(abs(cents), 100)
    figure = local_figure(f"{whole:,}.{part:02}" if part else f"{whole:,}")
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    before, after = _around_figure(symbol, current_language.get().money)
    return f"{sign}{before}{figure}{after}"


def plain_figure(cents: Cents) -> str:
    """Returns an amount such as `1200.00` or `-2.50`, for a file or a form."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"
