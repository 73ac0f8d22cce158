"""These are the rows that the store reads and writes, a field to a column. See also keno.rules.records."""

import json
from dataclasses import dataclass, fields
from enum import IntEnum, StrEnum
from functools import cache
from typing import Any, NamedTuple, Protocol

from keno.rules import Cents, SharedDraw, Theme, parse_numbers
from keno.rules.draw import ROLL_SECONDS, Seeds
from keno.rules.money import Millicents
from keno.rules.wager import Bet


@dataclass(slots=True)
class Server:
    id: int
    settings: str = "{}"  # those that differ from the defaults, as JSON
    pot: Millicents = 0
    jackpot_at: int | None = None  # set while there is a contender
    season: int = 1
    season_at: int | None = None
    serial: int = 0  # of its last admin action or announcement
    bulk_job: str | None = None  # a change to all its wallets that is under way, as JSON
    language: str = ""  # for its news: that of the admin who last acted, or else of its first live player
    shop_roles: str = "[]"  # each one's id, price and days, as JSON


class Membership(IntEnum):
    """A membership says whether a wallet's owner is known to be in its server. Only a member is ranked."""

    MEMBER = 0
    ABSENT = 1  # a bot, or someone who has left the server
    UNKNOWN = 2  # an import made the wallet, and Discord has not been asked since


@dataclass(slots=True)
class Wallet:
    server: int
    player: int
    bankroll: Cents = 0
    # Running totals, so that no command has to read a whole history.
    entries: int = 0
    rounds: int = 0
    staked: Cents = 0
    won: Cents = 0
    expected: Millicents = 0
    best_win: Cents = 0  # the largest prize that was more than its stake
    luck: int = 0  # of the rarest catch
    season_net: Cents = 0
    season_rounds: int = 0
    giftable: Cents = 0  # prizes less gifts
    profit: Cents = 0  # prizes less stakes and gifts. A reset or a deletion clears it only if it is a gain.
    start_owed: int = 0  # whether its starting money waits until its owner may have free money
    nights_won: int = 0
    crowns: int = 0
    season_crowns: int = 0
    month: int = 0  # as its first day. The next counts that month.
    month_crowns: int = 0
    week: int = 0  # the day of its Monday. The next three count that week.
    week_rounds: int = 0
    week_net: Cents = 0
    week_luck: int = 0
    membership: int = Membership.MEMBER.value
    night_reminder: int = 0  # whether its owner asked to be mentioned when a keno night is announced
    # What its owner has to show. No reset touches these.
    theme: str = Theme.MIDNIGHT.value
    themes_bought: str = ""  # with spaces between them
    badges: int = 0  # as bits
    badges_told: int = 0  # those that a result or a claim has announced

    # While a live draw of its owner's is rolling. See casino/core/spoilers.py.
    rolls_until: int = 0
    unshown_prizes: Cents = 0
    # The only place where a seed in use is kept. Blank seeds are filled in when the wallet is next opened.
    seed_number: int = 0
    seed: str = ""
    next_seed: str = ""
    client_seed: str = ""
    nonce: int = 0
    # What the next ticket starts from.
    chosen_table: str = ""
    last_table: str = ""
    last_numbers: str = ""  # the last that a ticket can take as they are
    last_extras: str = ""  # of the very last ticket, which hold its groups or its side bet
    last_stake: Cents = 0
    draft: str = ""  # the open ticket, as JSON
    saved_numbers: str = ""  # their named sets, as JSON
    table_suggested: int = 0  # whether they have been offered a table on which money lasts longer
    # For the cooldown and the limits of a day.
    played_at: int = 0
    last_run: int = 0  # how many cooldowns to wait from then
    counted_at: int = 0  # the next two count the day that this moment is in
    day_rounds: int = 0
    day_jackpot_entries: int = 0
    # Daily money.
    daily_day: int = 0  # the day of the last claim
    daily_next: int = 0  # when that day ended, in the time zone that the server had then
    streak: int = 0
    daily_numbers: str = ""  # for the daily draw
    daily_reminder: int = 0  # the day on which its owner asked for one, or last kept it up by a claim

    @property
    def seeds(self) -> Seeds:
        return Seeds(server_seed=self.seed, client_seed=self.client_seed)

    @property
    def last_bet(self) -> Bet:
        return Bet.from_stored(parse_numbers(self.last_numbers), self.last_extras, stake=self.last_stake)

    @property
    def saved_sets(self) -> dict[str, str]:
        """Returns the numbers of each name, oldest first, as a player would type them: `1 2 / 3 4`."""
        return json.loads(self.saved_numbers) if self.saved_numbers else {}


class WalletView(Protocol):
    """A view is what a screen may see of a wallet. It has no seeds, since those are secret."""

    @property
    def rounds(self) -> int: ...
    @property
    def staked(self) -> Cents: ...
    @property
    def won(self) -> Cents: ...
    @property
    def expected(self) -> Millicents: ...
    @property
    def best_win(self) -> Cents: ...
    @property
    def luck(self) -> int: ...
    @property
    def last_table(self) -> str: ...
    @property
    def last_numbers(self) -> str: ...
    @property
    def daily_numbers(self) -> str: ...
    @property
    def daily_next(self) -> int: ...
    @property
    def crowns(self) -> int: ...
    @property
    def nights_won(self) -> int: ...
    @property
    def theme(self) -> str: ...
    @property
    def badges(self) -> int: ...


class RoundRow(NamedTuple):
    server: int
    player: int
    number: int
    at: int
    stake: Cents  # the wager's total
    numbers: str
    extras: str
    paytable: str  # a digest
    balls: str
    wheel: int
    hits: int
    prize: Cents
    added_to_pot: Millicents
    seed_number: int | None = None  # this and the nonce are an instant round's
    nonce: int | None = None
    channel: int | None = None  # this and the draw are a live round's
    draw: int | None = None


class TicketRow(NamedTuple):
    server: int
    channel: int
    draw: int
    serial: int
    player: int | None
    bought_at: int
    stake: Cents  # the wager's total
    numbers: str
    extras: str
    paytable: str
    hits: int | None  # None until it is drawn
    prize: Cents | None
    round: int | None


class RequestId(NamedTuple):
    server: int
    player: int
    key: str


class Request(NamedTuple):
    """A request is kept once it has been carried out, so that it is never carried out twice."""

    server: int
    player: int
    key: str
    at: int
    # What its receipt needs in order to be shown again.
    bankroll: Cents = 0
    first_round: int = 0
    rounds_played: int = 0
    rounds_asked: int = 0
    stop_on_win: int = 0
    ticket_serial: int = 0
    chosen: str = ""  # those of its numbers that the player chose one by one

    @property
    def id(self) -> RequestId:
        return RequestId(server=self.server, player=self.player, key=self.key)

    @property
    def rounds(self) -> range:
        return range(self.first_round, self.first_round + self.rounds_played)


class RetiredSeed(NamedTuple):
    server: int
    player: int
    number: int
    seed: str
    client_seed: str
    replaced_at: int = 0  # set if the bot retired it, and discarded the one that was committed to follow


class RetainedLimits(NamedTuple):
    """Retained limits are those that deleting one's data must not lift. A keyed hash stands for the id."""

    player_hash: str
    break_until: int = 0
    deleted_at: int = 0
    daily_day: int = 0
    daily_next: int = 0
    pace: str = "{}"  # the cooldown and the day's count of each deleted wallet, as JSON


class PotReason(StrEnum):
    OPENING = "opening"  # what the pot held before it had a ledger
    HOUSE = "house"  # what it starts with
    ADMIN = "admin"
    PAID = "paid"
    EMPTIED = "emptied"
    DELETED_ROUNDS = "deleted_rounds"  # what they had added, which stays in the pot


class PotEntry(NamedTuple):
    """A pot entry is one change of the jackpot. With what each round added, they come to the pot."""

    server: int
    reason: str
    amount: Millicents


class Announcement(NamedTuple):
    """An announcement is stored with the change that it tells of, and is removed once it is posted."""

    server: int
    serial: int
    at: int
    due_at: int
    channel: int | None
    kind: str
    detail: str  # JSON


@dataclass(slots=True)
class Channel:
    server: int
    id: int
    last_settled: int = 0  # the number of the last draw that is over
    last_committed: int = 0  # the number of the last draw that has a seed
    last_serial: int = 0  # of the last ticket sold
    schedule: str = ""


class DrawState(StrEnum):
    COMMITTED = "committed"  # it has a seed, and no closing time yet
    OPEN = "open"
    DRAWN = "drawn"
    CALLED_OFF = "called_off"  # it closed with no tickets


@dataclass(slots=True)
class LiveDraw:
    server: int
    channel: int
    number: int
    seed: str
    state: str = DrawState.COMMITTED
    closes_at: int | None = None  # set while it is open
    has_lobby: int = 0  # a ticket was bought for it, rather than carried over from an earlier draw
    closed_at: int | None = None
    client_seed: str = ""
    balls: str = ""
    lobby_message: int | None = None
    lobby_due_at: int | None = None  # when that is next to be posted or edited
    result_message: int | None = None  # the animation and then the result, or a summary of carried draws
    result_due_at: int | None = None
    seed_replaced_at: int = 0  # when its seed took the place of one that was committed earlier
    language: str = ""  # of the member who opened it

    @property
    def shared(self) -> SharedDraw:
        """Returns its seeds and its balls. A draw with no lobby has no animation, so it is never hidden."""
        rolls_until = self.closed_at + ROLL_SECONDS if self.closed_at and self.balls and self.has_lobby else 0
        recorded = self.seed, self.client_seed, self.balls, self.seed_replaced_at
        return SharedDraw(self.channel, self.number, *recorded, hidden_until=rolls_until)

    @property
    def is_over(self) -> bool:
        return self.state in (DrawState.DRAWN, DrawState.CALLED_OFF)


@dataclass(slots=True)
class Rental:
    """A rental is a role that a member is to hold, because they paid for it or are the champion."""

    server: int
    player: int
    role: int
    ends_at: int = 0  # of the time that has been paid for, which may be `FOR_GOOD`
    is_champion: int = 0
    paid: Cents = 0  # for a purchase that is neither confirmed by Discord nor refunded
    days: int = 0  # that it buys, or 0 for good
    is_given: int = 0  # whether the bot may have added the role. Only then does it take it away
    due_at: int | None = None  # when Discord is next to be called

    def is_wanted(self, now: int) -> bool:
        return bool(self.paid or self.is_champion or now < self.ends_at)


class Run(NamedTuple):
    """A run sums up the stakes and prizes of several rounds that one request played."""

    first_entry: int
    last_entry: int
    first_round: int
    last_round: int
    at: int
    amount: Cents  # prizes less stakes
    balance: Cents  # after it

    @property
    def rounds(self) -> range:
        return range(self.first_round, self.last_round + 1)


class DrawnBalls(NamedTuple):
    number: int
    closed_at: int
    balls: str


@cache
def column_names(row_type: Any) -> tuple[str, ...]:
    return getattr(row_type, "_fields", None) or tuple(field.name for field in fields(row_type))


def columns(row_type: Any, table: str = "") -> str:
    return ", ".join(f"{table}.{name}" if table else name for name in column_names(row_type))
