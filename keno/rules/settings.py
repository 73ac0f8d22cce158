"""A server's settings are its own rules, with defaults that need no set-up.

To add a setting, give it a field here, and a place in a form or panel of `bot/admin/settings.py`.
"""

import json
import zlib
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, fields, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Any, TypeVar

from keno.i18n import N_
from keno.refusals import Label, Reasons, Refusal, Unreadable
from keno.rules.board import USUAL_MAX_SPOTS
from keno.rules.calendar import DAY, HOUR
from keno.rules.money import LONGEST_SIGN, MAX_STAKE, Cents, Money, format_money, is_symbol

T = TypeVar("T")

_NONE = N_("none")
LARGEST_START = 1000 * MAX_STAKE  # of a bankroll or the jackpot
LOBBY_SECONDS = (20, HOUR)  # no shorter than the animation, so that draws don't overlap


class Kind(Enum):
    """A kind says what a setting, or a detail in the admin log, holds. It is read and shown by its kind."""

    AMOUNT = auto()
    COUNT = auto()
    SWITCH = auto()
    SYMBOL = auto()
    ZONE = auto()
    LANGUAGE = auto()
    TABLE = auto()
    TABLES = auto()
    CHANNEL = auto()
    CHANNELS = auto()
    ROLE = auto()
    GIFT_RULE = auto()
    ODDS = auto()
    SCHEDULE = auto()
    MOMENT = auto()


class GiftRule(StrEnum):
    """A gift rule says how much of a bankroll can be given away, while the `gifts` switch is on."""

    PROFIT = "profit"  # prizes less stakes
    PRIZES = "prizes"  # whatever was staked to win them
    ANYTHING = "anything"


@dataclass(frozen=True)
class Setting:
    kind: Kind
    label: str
    limits: tuple[int, int] | None = None  # the least and the most
    if_empty: str = ""  # shown in place of 0, or of no choice


def setting(default: T, *description: Any, **options: Any) -> T:
    """Returns a field of `ServerSettings`. The arguments after its default are those of a `Setting`."""
    return field(default=default, metadata={Setting: Setting(*description, **options)})


class BadSetting(Refusal):
    sentence = N_("{setting}: {value} is outside the range of {least} to {most}.")
    setting: Label
    value: Money | int
    least: Money | int
    most: Money | int


class MinimumAboveMaximum(Refusal):
    sentence = N_("The minimum stake, {least}, would be above the maximum, {most}.")
    least: Money
    most: Money


class StartBelowMinimum(Refusal):
    sentence = N_("A starting bankroll of {start} can't pay the minimum stake of {least}.")
    start: Money
    least: Money


class JoinPriceOutsideLimits(Refusal):
    sentence = N_(
        "Join's price, {price}, has to be within the stakes of {least} to {most}. "
        "It is set in `/keno-admin live`."
    )
    price: Money
    least: Money
    most: Money


class DefaultNotAllowed(Refusal):
    sentence = N_("The default table, {table}, has to be one of the allowed tables.")
    table: str


class BadSymbol(Unreadable):
    sentence = N_(
        "{typed} can't be the symbol. Use one of this server's emoji, like `:coin:`, or up to {most} "
        "letters or signs with no digits or punctuation, like `€`, `🪙` or `Gold Coins`."
    )
    most: int


@dataclass(frozen=True)
class ServerSettings:
    """The names of these fields are stored, as JSON keys."""

    start: Cents = setting(100_00, Kind.AMOUNT, N_("Starting bankroll"), (0, LARGEST_START))
    min_stake: Cents = setting(1_00, Kind.AMOUNT, N_("Minimum stake"), (1, MAX_STAKE))
    max_stake: Cents = setting(MAX_STAKE, Kind.AMOUNT, N_("Maximum stake"), (1, MAX_STAKE))
    tables: tuple[str, ...] | None = setting(
        None, Kind.TABLES, N_("Allowed tables"), if_empty=N_("all but seven")
    )
    default_table: str = setting("classic", Kind.TABLE, N_("Default table"))
    symbol: str = setting("$", Kind.SYMBOL, N_("Currency symbol"))
    daily: Cents = setting(50_00, Kind.AMOUNT, N_("Daily amount"), (0, MAX_STAKE), if_empty=_NONE)
    daily_draw: bool = setting(True, Kind.SWITCH, N_("Daily draw"))
    shop: bool = setting(True, Kind.SWITCH, N_("Shop"))
    gifts: bool = setting(True, Kind.SWITCH, N_("Gifts"))
    gift_rule: str = setting(GiftRule.PROFIT.value, Kind.GIFT_RULE, N_("What can be given away"))
    required_role: int | None = setting(None, Kind.ROLE, N_("Role for free money and nights"), if_empty=_NONE)
    required_days: int = setting(
        0, Kind.COUNT, N_("Days before free money and nights"), (0, 365), if_empty=_NONE
    )
    cooldown: int = setting(0, Kind.COUNT, N_("Cooldown in seconds"), (0, DAY), if_empty=_NONE)
    rounds_per_day: int = setting(
        0, Kind.COUNT, N_("Rounds per day"), (0, 1_000_000), if_empty=N_("no limit")
    )
    channels: tuple[int, ...] = setting((), Kind.CHANNELS, N_("Allowed channels"), if_empty=N_("all"))
    public: bool = setting(True, Kind.SWITCH, N_("Public results"))
    zone: str = setting("UTC", Kind.ZONE, N_("Time zone"))
    language: str = setting(
        "",
        Kind.LANGUAGE,
        N_("Language of public posts"),
        # Translators: stands in place of a language's name.
        if_empty=N_("automatic"),
    )
    home_channel: int | None = setting(None, Kind.CHANNEL, N_("Keno's channel"), if_empty=_NONE)
    log_channel: int | None = setting(None, Kind.CHANNEL, N_("Log channel"), if_empty=_NONE)
    live: bool = setting(True, Kind.SWITCH, N_("Live draws"))
    lobby_seconds: int = setting(60, Kind.COUNT, N_("Lobby time in seconds"), LOBBY_SECONDS)
    join_table: str = setting("party", Kind.TABLE, N_("Join's table"), if_empty=N_("the player's own"))
    join_spots: int = setting(
        8, Kind.COUNT, N_("Join's spots"), (0, USUAL_MAX_SPOTS), if_empty=N_("the player's usual")
    )
    join_price: Cents = setting(
        0, Kind.AMOUNT, N_("Join's price"), (0, MAX_STAKE), if_empty=N_("the minimum stake")
    )
    jackpot: bool = setting(True, Kind.SWITCH, N_("Jackpot"))
    jackpot_start: Cents = setting(500_00, Kind.AMOUNT, N_("The jackpot starts at"), (0, LARGEST_START))
    jackpot_odds: int = setting(250, Kind.ODDS, N_("Odds needed to win"), (1, 1_000_000))
    jackpot_time: str = setting("20:00 6", Kind.SCHEDULE, N_("The jackpot is decided"))  # on Sundays
    monthly_seasons: bool = setting(False, Kind.SWITCH, N_("Monthly seasons"))
    season_channel: int | None = setting(None, Kind.CHANNEL, N_("Channel for a season's end"), if_empty=_NONE)
    champion_role: int | None = setting(None, Kind.ROLE, N_("Champion's role"), if_empty=_NONE)

    def format_money(self, cents: Cents, *, signed: bool = False) -> str:
        return format_money(cents, self.symbol, signed=signed)

    def money(self, cents: Cents) -> Money:
        return Money(cents, self.symbol)

    def allows_table(self, name: str) -> bool:
        return name != "seven" if self.tables is None else name in self.tables

    def allows_channel(self, channel: int, parent: int | None) -> bool:
        return not self.channels or channel in self.channels or parent in self.channels

    def changes_from(self, other: "ServerSettings") -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value != getattr(other, name)}

    def checksum(self) -> int:
        """Returns a number that fits in a button's id, and changes when any setting does."""
        return zlib.crc32(repr(self).encode())

    def check(self, reasons: Reasons, known_tables: Collection[str]) -> None:
        """Adds to `reasons` all that is wrong with these settings."""
        money = self.money if is_symbol(self.symbol) else Money
        for name, each in SETTINGS.items():
            if each.limits and not each.limits[0] <= getattr(self, name) <= each.limits[1]:
                shown = money if each.kind is Kind.AMOUNT else int
                value, low, high = (shown(figure) for figure in (getattr(self, name), *each.limits))
                reasons.append(BadSetting(setting=Label(each.label), value=value, least=low, most=high))
        least, most = money(self.min_stake), money(self.max_stake)
        if self.min_stake > self.max_stake:
            reasons.append(MinimumAboveMaximum(least=least, most=most))
        if 0 < self.start < self.min_stake:
            reasons.append(StartBelowMinimum(start=money(self.start), least=least))
        if self.join_price and not self.min_stake <= self.join_price <= self.max_stake:
            reasons.append(JoinPriceOutsideLimits(price=money(self.join_price), least=least, most=most))
        if self.default_table in known_tables and not self.allows_table(self.default_table):
            reasons.append(DefaultNotAllowed(table=self.default_table))
        if not is_symbol(self.symbol):
            reasons.append(BadSymbol(typed=self.symbol, most=LONGEST_SIGN))


SETTINGS: dict[str, Setting] = {each.name: each.metadata[Setting] for each in fields(ServerSettings)}


@lru_cache(maxsize=4096)
def settings_from(changes: str, defaults: ServerSettings) -> ServerSettings:
    """Returns the settings of a server that stored these `changes_from` the defaults, as JSON."""
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(changes).items()}
    return replace(defaults, **values)  # type: ignore[arg-type]
