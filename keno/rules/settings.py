"""A server's own rules, with defaults that need no set-up.

To add a setting, give it a field here, and a place in a form or panel of `bot/admin/settings.py`.
"""

import json
import zlib
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Annotated, get_type_hints

from keno.i18n import N_
from keno.refusals import Label, Reasons, Refusal
from keno.rules.board import USUAL_MAX_SPOTS
from keno.rules.calendar import DAY, HOUR
from keno.rules.money import LONGEST_SIGN, MAX_STAKE, Cents, Money, format_money, is_symbol

LARGEST_START = 1000 * MAX_STAKE  # of a bankroll or the jackpot
LOBBY_SECONDS = (20, HOUR)  # no shorter than the animation, so that draws don't overlap


class Kind(Enum):
    """What a setting holds, which decides how it is asked for, read and shown."""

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
    WEEKLY_TIME = auto()


class GiftRule(StrEnum):
    """How much of a bankroll can be given away, while the `gifts` switch is on."""

    PROFIT = "profit"  # prizes less stakes
    PRIZES = "prizes"  # whatever was staked to win them
    ANYTHING = "anything"


@dataclass(frozen=True)
class Setting:
    kind: Kind
    label: str
    limits: tuple[int, int] | None = None  # the least and the most
    when_empty: str = ""  # shown in place of 0, or of no choice
    hint: str = ""  # shown in its form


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


class BadSymbol(Refusal):
    sentence = N_(
        "{typed} can't be the symbol. Use one of this server's emoji, like `:coin:`, or up to {most} "
        "letters or signs with no digits or punctuation, like `€`, `🪙` or `Gold Coins`."
    )
    typed: str
    most: int


@dataclass(frozen=True)
class ServerSettings:
    """The names of these fields are stored, as JSON keys."""

    start: Annotated[Cents, Setting(Kind.AMOUNT, N_("Starting bankroll"), limits=(0, LARGEST_START))] = 100_00
    min_stake: Annotated[Cents, Setting(Kind.AMOUNT, N_("Minimum stake"), limits=(1, MAX_STAKE))] = 1_00
    max_stake: Annotated[Cents, Setting(Kind.AMOUNT, N_("Maximum stake"), limits=(1, MAX_STAKE))] = MAX_STAKE
    tables: Annotated[
        tuple[str, ...] | None, Setting(Kind.TABLES, N_("Allowed tables"), when_empty=N_("all but seven"))
    ] = None
    default_table: Annotated[str, Setting(Kind.TABLE, N_("Default table"))] = "classic"
    symbol: Annotated[
        str,
        Setting(
            Kind.SYMBOL,
            N_("Currency symbol"),
            hint=N_("Like $, 🪙, Gold Coins or this server's :coin:. To choose its side, type 10 € or €10."),
        ),
    ] = "$"
    daily: Annotated[
        Cents,
        Setting(
            Kind.AMOUNT,
            N_("Daily amount"),
            limits=(0, MAX_STAKE),
            when_empty=N_("none"),
            hint=N_("0 is off. A streak raises it by a fifth a day, up to double."),
        ),
    ] = 50_00
    gifts: Annotated[bool, Setting(Kind.SWITCH, N_("Gifts"))] = True
    gift_rule: Annotated[str, Setting(Kind.GIFT_RULE, N_("What can be given away"))] = GiftRule.PROFIT.value
    required_role: Annotated[
        int | None,
        Setting(
            Kind.ROLE,
            N_("Role for free money and nights"),
            when_empty=N_("none"),
            hint=N_("Choose none to let every member have them."),
        ),
    ] = None
    required_days: Annotated[
        int,
        Setting(
            Kind.COUNT,
            N_("Days before free money and nights"),
            limits=(0, 365),
            when_empty=N_("none"),
            hint=N_("Counted from when a member joined the server. 0 for none."),
        ),
    ] = 0
    cooldown: Annotated[
        int,
        Setting(
            Kind.COUNT,
            N_("Cooldown in seconds"),
            limits=(0, DAY),
            when_empty=N_("none"),
            hint=N_("0 for none. A run of rounds waits this long for each of them."),
        ),
    ] = 0
    rounds_per_day: Annotated[
        int,
        Setting(
            Kind.COUNT,
            N_("Rounds per day"),
            limits=(0, 1_000_000),
            when_empty=N_("no limit"),
            hint=N_("For each player. 0 is no limit."),
        ),
    ] = 0
    channels: Annotated[
        tuple[int, ...],
        Setting(
            Kind.CHANNELS,
            N_("Allowed channels"),
            when_empty=N_("all"),
            hint=N_("Their threads count too. Choose none to allow every channel."),
        ),
    ] = ()
    public: Annotated[bool, Setting(Kind.SWITCH, N_("Public results"))] = True
    zone: Annotated[
        str,
        Setting(
            Kind.ZONE,
            N_("Time zone"),
            hint=N_("Like Europe/Berlin or New York. Days, schedules, the jackpot and seasons follow it."),
        ),
    ] = "UTC"
    language: Annotated[
        str,
        Setting(
            Kind.LANGUAGE,
            N_("Language of public posts"),
            # Translators: stands in place of a language's name.
            when_empty=N_("automatic"),
            hint=N_("Automatic is a Community's own language, or else that of whoever opened the post."),
        ),
    ] = ""
    log_channel: Annotated[
        int | None,
        Setting(
            Kind.CHANNEL,
            N_("Log channel"),
            when_empty=N_("none"),
            hint=N_("Every admin action is posted there."),
        ),
    ] = None
    live: Annotated[bool, Setting(Kind.SWITCH, N_("Live draws"))] = True
    lobby_seconds: Annotated[int, Setting(Kind.COUNT, N_("Lobby time in seconds"), limits=LOBBY_SECONDS)] = 60
    join_table: Annotated[
        str,
        Setting(
            Kind.TABLE,
            N_("Join's table"),
            when_empty=N_("the player's own"),
            hint=N_("Choose none for the table that each player usually plays."),
        ),
    ] = "party"
    join_spots: Annotated[
        int,
        Setting(
            Kind.COUNT,
            N_("Join's spots"),
            limits=(0, USUAL_MAX_SPOTS),
            when_empty=N_("the player's usual"),
            hint=N_("0 for as many as the player usually picks."),
        ),
    ] = 8
    join_price: Annotated[
        Cents,
        Setting(
            Kind.AMOUNT,
            N_("Join's price"),
            limits=(0, MAX_STAKE),
            when_empty=N_("the minimum stake"),
            hint=N_("0 for the minimum stake."),
        ),
    ] = 0
    jackpot: Annotated[bool, Setting(Kind.SWITCH, N_("Jackpot"))] = True
    jackpot_start: Annotated[
        Cents,
        Setting(
            Kind.AMOUNT,
            N_("The jackpot starts at"),
            limits=(0, LARGEST_START),
            hint=N_("The house puts this in after each win or reset."),
        ),
    ] = 500_00
    jackpot_odds: Annotated[
        int,
        Setting(
            Kind.ODDS,
            N_("Odds needed to win"),
            limits=(1, 1_000_000),
            hint=N_("250 means 1 in 250 or rarer. With 1, any winning ticket will do."),
        ),
    ] = 250
    jackpot_time: Annotated[
        str,
        Setting(
            Kind.WEEKLY_TIME, N_("The jackpot is decided"), hint=N_("A weekday and a time, like Sunday 20:00")
        ),
    ] = "20:00 6"  # a stored ClockSchedule
    monthly_seasons: Annotated[bool, Setting(Kind.SWITCH, N_("Monthly seasons"))] = False
    season_channel: Annotated[
        int | None, Setting(Kind.CHANNEL, N_("Channel for a season's end"), when_empty=N_("none"))
    ] = None
    champion_role: Annotated[int | None, Setting(Kind.ROLE, N_("Champion's role"), when_empty=N_("none"))] = (
        None
    )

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
        """Short enough for a button's id, which can then tell whether any setting has changed since."""
        return zlib.crc32(repr(self).encode())

    def check(self, reasons: Reasons, known_tables: Collection[str]) -> None:
        """Adds to `reasons` all that is wrong with these settings."""
        money = self.money if is_symbol(self.symbol) else Money
        for name, setting in SETTINGS.items():
            if setting.limits:
                value, (least, most) = getattr(self, name), setting.limits
                shown = money if setting.kind is Kind.AMOUNT else int
                if not least <= value <= most:
                    reasons.append(
                        BadSetting(
                            setting=Label(setting.label),
                            value=shown(value),
                            least=shown(least),
                            most=shown(most),
                        )
                    )
        if self.min_stake > self.max_stake:
            reasons.append(MinimumAboveMaximum(least=money(self.min_stake), most=money(self.max_stake)))
        if 0 < self.start < self.min_stake:
            reasons.append(StartBelowMinimum(start=money(self.start), least=money(self.min_stake)))
        if self.join_price and not self.min_stake <= self.join_price <= self.max_stake:
            reasons.append(
                JoinPriceOutsideLimits(
                    price=money(self.join_price), least=money(self.min_stake), most=money(self.max_stake)
                )
            )
        if self.default_table in known_tables and not self.allows_table(self.default_table):
            reasons.append(DefaultNotAllowed(table=self.default_table))
        if not is_symbol(self.symbol):
            reasons.append(BadSymbol(typed=self.symbol, most=LONGEST_SIGN))


SETTINGS: dict[str, Setting] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(ServerSettings, include_extras=True).items()
}
AMOUNTS = [name for name, setting in SETTINGS.items() if setting.kind is Kind.AMOUNT]


@lru_cache(maxsize=4096)
def settings_from(changes: str, defaults: ServerSettings) -> ServerSettings:
    """The rules of a server that stored these `changes_from` the defaults, as JSON."""
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(changes).items()}
    return replace(defaults, **values)  # type: ignore[arg-type]
