"""Seasons, and the fresh start that ends one."""

from dataclasses import dataclass

from keno.casino import jackpot, sales
from keno.casino.books import Books
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.rules.calendar import next_month
from keno.rules.house import House
from keno.rules.refusals import Why, refusal
from keno.store import ranks, serverwide
from keno.store.ranks import Board, Score
from keno.store.rows import Honour, Reason

PLACES = 3


@dataclass(frozen=True)
class Ending:
    house: House
    season: int
    winners: tuple[Score, ...]


async def end_now(casino: Casino, admin: Seat, season: int) -> Ending:
    """Ends the `season` that the admin was asked about, and never the one after it."""
    async with casino.office(admin) as books:
        if books.servers[admin.server].season != season:
            raise refusal(Why.SEASON_OVER, season=season)
        books.record(admin, "season", season=season)
        return await _end(books, admin.server, books.now, admin.channel, admin.player)


async def end_if_due(casino: Casino, server: int) -> None:
    async with casino.books(server) as books:
        if (due := books.servers[server].season_at) is not None and due <= books.now:
            await _end(books, server, due, books.house(server).season_channel, None)


async def _end(books: Books, server: int, at: int, channel: int | None, actor: int | None) -> Ending:
    row, house = books.servers[server], books.house(server)
    winners = await ranks.leaders(books.sql, server, Board.NET, 0, PLACES)
    outgoing = [[honour.player, honour.net] for honour in await ranks.honours(books.sql, server, 0, 1)]
    honours = [Honour(server, row.season, place, *score, at) for place, score in enumerate(winners, 1)]
    await ranks.add_honours(books.sql, honours)
    await start_over(books, server, at, Reason.SEASON, actor)
    books.announce(server, channel, "season", season=row.season, winners=winners, outgoing=outgoing)
    row.season += 1
    row.season_at = next_month(books.now, house.zone) if house.monthly_seasons else None
    return Ending(house, row.season - 1, tuple(winners))


async def start_over(books: Books, server: int, at: int, reason: Reason, actor: int | None) -> None:
    """Refunds what is unplayed, empties the pot and returns every bankroll to the start."""
    await jackpot.pay_if_due(books, server, by=at)
    await sales.refund(books, server)
    await jackpot.call_off(books, server)
    books.servers[server].pot = 0
    await serverwide.start_over(books.sql, server, books.house(server).start, books.now, reason, actor)
