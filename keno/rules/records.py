"""A record is something that the game keeps. The store reads and writes it, and screens show it."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from keno import Value
from keno.rules.calendar import day_of
from keno.rules.draw import Draw
from keno.rules.money import Cents, Millicents
from keno.rules.wager import Outcome, Wager

DIRECT_MESSAGES = 0  # stands in for a server's id
FOR_GOOD = 2**62  # the end of a rental that has none
ROUNDS_TO_RANK = 20  # on the board of net winnings. Two indexes of the wallets have this figure too.


class Round(Value):
    """A round is one wager in one draw, instant or live. Each wallet numbers its own."""

    server: int
    player: int
    number: int
    at: int
    wager: Wager
    draw: Draw
    outcome: Outcome
    added_to_pot: Millicents

    @property
    def luck(self) -> int:
        return self.wager.luck_of(self.outcome.hits)


class LiveTicket(Value):
    """A live ticket is a wager in a live draw. One for several draws is several of these with one serial."""

    server: int
    channel: int
    draw: int
    serial: int
    player: int | None  # None once its owner has deleted their data
    bought_at: int
    wager: Wager
    outcome: Outcome | None = None  # None until it is drawn
    round: int | None = None

    @property
    def line(self) -> str:
        return self.wager.ticket_line(self.serial)

    @property
    def hits(self) -> int:
        return self.outcome.hits if self.outcome else 0

    @property
    def prize(self) -> Cents:
        return self.outcome.prize if self.outcome else 0


class Reason(StrEnum):
    """A reason says why a bankroll changed."""

    START = "start"
    STAKE = "stake"
    PRIZE = "prize"
    LIVE_STAKE = "live_stake"
    LIVE_PRIZE = "live_prize"  # also for a prize of 0, so that every live round is in the history
    REFUND = "refund"
    JACKPOT = "jackpot"
    NIGHT_PRIZE = "night_prize"
    DAILY = "daily"
    DAILY_PRIZE = "daily_prize"
    GIFT = "gift"
    THEME = "theme"
    ROLE = "role"
    ROLE_REFUND = "role_refund"
    ADMIN = "admin"
    IMPORT = "import"
    RESET = "reset"
    SEASON = "season"


_FROM_PLAY = {Reason.STAKE, Reason.PRIZE, Reason.LIVE_STAKE, Reason.LIVE_PRIZE, Reason.REFUND, Reason.JACKPOT}


class Entry(NamedTuple):
    """An entry is one change of a bankroll. Each wallet numbers its own."""

    server: int
    player: int
    number: int
    at: int
    reason: str
    amount: Cents
    balance: Cents  # after it
    round: int | None
    actor: int | None  # the admin who made it
    counterparty: int | None  # of a gift


class AdminAction(NamedTuple):
    server: int
    serial: int
    at: int
    actor: int | None
    kind: str
    target: int | None
    detail: str  # JSON
    symbol: str  # the server's currency at the time


class Leaderboard(StrEnum):
    CROWNS = "crowns"  # of this month
    SEASON = "season"
    RICHEST = "richest"
    NET = "net"
    WIN = "win"
    LUCK = "luck"
    WEEK_NET = "week_net"
    WEEK_LUCK = "week_luck"
    NIGHTS = "nights"


class LeaderboardRow(NamedTuple):
    player: int
    value: int


class SeasonPlace(NamedTuple):
    """A season place is a line in the hall of fame."""

    server: int
    season: int
    place: int
    player: int | None
    net: Cents
    at: int
    crowns: int


def profit_after(profit: Cents, reason: str, amount: Cents) -> Cents:
    """Returns what a player has gained by play and not given away, after one more change of bankroll."""
    if reason in _FROM_PLAY or (reason == Reason.GIFT and amount < 0):
        return profit + amount
    return min(profit, 0) if reason in (Reason.RESET, Reason.SEASON) else profit


def week_of(moment: int, zone: str) -> int:
    """Returns a leaderboard's week, as the day of its Monday. Day 1 was a Monday."""
    day = day_of(moment, zone)
    return day - (day - 1) % 7


def month_of(moment: int, zone: str) -> int:
    """Returns a leaderboard's month, as its first day."""
    return date.fromordinal(day_of(moment, zone)).replace(day=1).toordinal()
