"""Looking back: balance, history, statistics, odds and leaderboards. None of it writes."""

from collections.abc import Mapping
from dataclasses import dataclass

from keno.casino import limits, slips
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.rules.house import House
from keno.rules.money import FINE, Cents
from keno.rules.paytable import PayTable
from keno.rules.picks import check_spots, unspell, usual_spots
from keno.rules.refusals import Problem
from keno.store import ledger, live, ranks
from keno.store.ranks import Board, Score
from keno.store.rows import Entry, Honour, Round

PAGE = 10
DEEPEST = 1000  # leaderboards go no further, so that their cost has a bound
_CHART_POINTS = 100


@dataclass(frozen=True)
class Balance:
    house: House
    bankroll: Cents
    in_live_tickets: Cents
    daily_at: int | None  # 0 if it can be claimed now, None if the server has none
    broke: Problem | None


@dataclass(frozen=True)
class History:
    house: House
    player: int
    entries: tuple[Entry, ...]  # the latest first
    rounds: Mapping[int, Round]
    count: int  # of all entries


@dataclass(frozen=True)
class Stats:
    house: House
    player: int
    bankroll: Cents
    rounds: int
    staked: Cents
    won: Cents
    expected: Cents
    best_win: Cents
    luck: int
    bankrolls: tuple[Cents, ...]  # at even steps through the ledger


@dataclass(frozen=True)
class Schedule:
    house: House
    table: PayTable
    spots: int
    offered: Mapping[str, PayTable]


@dataclass(frozen=True)
class Standings:
    house: House
    board: Board
    page: int
    scores: tuple[Score, ...]
    more: bool
    own: tuple[int, int] | None  # the caller's place and score


@dataclass(frozen=True)
class Fame:
    house: House
    page: int
    honours: tuple[Honour, ...]
    more: bool


async def balance(casino: Casino, seat: Seat) -> Balance:
    account = await casino.look(seat)
    ahead = await live.staked_ahead(casino.reader, seat.server, seat.player)
    return Balance(
        account.house, account.wallet.bankroll, ahead, account.next_daily, limits.out_of_money(account)
    )


async def history(casino: Casino, seat: Seat, last: int | None = None) -> History:
    """A page that ends at entry `last`. Entries are numbered, so no page costs more than another."""
    account = await casino.look(seat)
    count = account.wallet.entries - len(account.entries)  # a newcomer's first entry is not yet stored
    last = min(last or count, count)
    entries = await ledger.entries(casino.reader, seat.server, seat.player, last - PAGE + 1, last)
    numbers = [entry.round for entry in entries if entry.round]
    rounds = await ledger.rounds(casino.reader, *seat[:2], min(numbers), max(numbers)) if numbers else []
    by_number = {played.number: played for played in rounds}
    return History(account.house, seat.player, tuple(reversed(entries)), by_number, count)


async def stats(casino: Casino, seat: Seat) -> Stats:
    account = await casino.look(seat)
    wallet = account.wallet
    steps = sorted({1 + (wallet.entries - 1) * step // _CHART_POINTS for step in range(_CHART_POINTS + 1)})
    bankrolls = await ledger.balances(casino.reader, seat.server, seat.player, steps)
    return Stats(
        *(account.house, seat.player, wallet.bankroll, wallet.rounds, wallet.staked, wallet.won),
        *(wallet.expected // FINE, wallet.best_win, wallet.luck, tuple(bankrolls or [wallet.bankroll])),
    )


async def schedule(
    casino: Casino, seat: Seat, table: str | None = None, spots: int | None = None
) -> Schedule:
    """One row of a pay table: by default the player's own table, at the size that they last played."""
    account = await casino.look(seat)
    offered = casino.setup.offered(account.house)
    own = account.usual_table
    shown = slips.table_of(account, own, []) if table is None else slips.find_table(offered, table)
    if spots is None:
        played = len(unspell(account.wallet.last_picks))
        spots = played if played in shown.spots else usual_spots(shown.spots)
    check_spots(spots, shown.spots)
    return Schedule(account.house, shown, spots, offered)


async def standings(casino: Casino, seat: Seat, board: Board, page: int = 0) -> Standings:
    house = await _servers_house(casino, seat)
    scores = await ranks.leaders(casino.reader, seat.server, board, page * PAGE, PAGE + 1)
    own = await ranks.standing(casino.reader, seat.server, board, seat.player, DEEPEST)
    more = len(scores) > PAGE and (page + 1) * PAGE < DEEPEST
    return Standings(house, board, page, tuple(scores[:PAGE]), more, own)


async def fame(casino: Casino, seat: Seat, page: int = 0) -> Fame:
    house = await _servers_house(casino, seat)
    honours = await ranks.honours(casino.reader, seat.server, page * PAGE, PAGE + 1)
    return Fame(house, page, tuple(honours[:PAGE]), len(honours) > PAGE)


async def _servers_house(casino: Casino, seat: Seat) -> House:
    seat.check_in_a_server()
    return await casino.house(seat.server)
