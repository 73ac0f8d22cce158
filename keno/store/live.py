"""Live draws, their tickets, and the tickets in the running for the jackpot."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from keno.rules.money import Cents
from keno.store.database import Sql, into, replacing
from keno.store.rows import Channel, Contender, Draw, LiveTicket, columns, names

_channel_row = attrgetter(*names(Channel))
_draw_row = attrgetter(*names(Draw))
_TICKETS = f"SELECT {columns(LiveTicket)} FROM tickets"
_IN_DRAW = "WHERE server = $1 AND channel = $2 AND draw = $3"


class Totals(NamedTuple):
    tickets: int
    players: int
    staked: Cents
    won: Cents


async def channel(sql: Sql, server: int, id: int) -> Channel:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND id = $2"
    return await sql.one(Channel, query, server, id) or Channel(server, id)


async def scheduled_channels(sql: Sql, server: int) -> list[Channel]:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND schedule <> '' ORDER BY id"
    return await sql.all(Channel, query, server)


async def save_channel(sql: Sql, saved: Channel) -> None:
    await sql.insert(into("channels", Channel), [_channel_row(saved)], replacing(Channel, "server", "id"))


async def draws(sql: Sql, server: int, channel: int, first: int, last: int) -> list[Draw]:
    query = f"""SELECT {columns(Draw)} FROM draws
        WHERE server = $1 AND channel = $2 AND number BETWEEN $3 AND $4 ORDER BY number"""
    return await sql.all(Draw, query, server, channel, first, last)


async def draw(sql: Sql, server: int, channel: int, number: int) -> Draw | None:
    return next(iter(await draws(sql, server, channel, number, number)), None)


async def draws_due(sql: Sql, what: Literal["closes_at", "lobby_at", "show_at"], by: int) -> list[Draw]:
    return await sql.all(Draw, f"SELECT {columns(Draw)} FROM draws WHERE {what} <= $1", by)


async def save_draws(sql: Sql, saved: Sequence[Draw]) -> None:
    conflict = replacing(Draw, "server", "channel", "number")
    await sql.insert(into("draws", Draw), [*map(_draw_row, saved)], conflict)


async def save_tickets(sql: Sql, saved: Sequence[LiveTicket]) -> None:
    conflict = replacing(LiveTicket, "server", "channel", "draw", "serial", only=("hits", "prize", "round"))
    await sql.insert(into("tickets", LiveTicket), saved, conflict)


async def tickets(sql: Sql, of: Draw) -> list[LiveTicket]:
    return await sql.all(
        LiveTicket, f"{_TICKETS} {_IN_DRAW} ORDER BY serial", of.server, of.channel, of.number
    )


async def best_tickets(sql: Sql, of: Draw, most: int) -> list[LiveTicket]:
    query = f"{_TICKETS} {_IN_DRAW} AND prize > 0 ORDER BY prize - stake DESC, serial LIMIT $4"
    return await sql.all(LiveTicket, query, of.server, of.channel, of.number, most)


async def held(sql: Sql, server: int, channel: int, player: int, first: int, last: int) -> list[LiveTicket]:
    """One player's tickets in a span of draws."""
    query = f"{_TICKETS} WHERE server = $1 AND channel = $2 AND player = $3 AND draw BETWEEN $4 AND $5"
    # Sorted here: asked to do it, SQLite reads everyone's tickets in key order instead of using the index.
    return sorted(await sql.all(LiveTicket, query, server, channel, player, first, last))


async def has_tickets(sql: Sql, of: Draw) -> bool:
    return bool(await sql.run(f"SELECT 1 FROM tickets {_IN_DRAW} LIMIT 1", of.server, of.channel, of.number))


async def totals(sql: Sql, of: Draw) -> Totals:
    query = f"SELECT count(*), count(DISTINCT player), sum(stake), sum(prize) FROM tickets {_IN_DRAW}"
    (row,) = await sql.run(query, of.server, of.channel, of.number)
    return Totals(*(int(value or 0) for value in row))


async def first_players(sql: Sql, of: Draw, most: int) -> list[int]:
    query = f"""SELECT player FROM tickets {_IN_DRAW} AND player IS NOT NULL
        GROUP BY player ORDER BY min(serial) LIMIT $4"""
    return await sql.all(int, query, of.server, of.channel, of.number, most)


async def has_ticket(sql: Sql, server: int, channel: int, player: int, serial: int) -> bool:
    """Whether a ticket that was sold is still there, played or not. A refund removes it."""
    query = "SELECT 1 FROM tickets WHERE player = $3 AND server = $1 AND channel = $2 AND serial = $4 LIMIT 1"
    return bool(await sql.run(query, server, channel, player, serial))


async def staked_ahead(sql: Sql, server: int, player: int) -> Cents:
    query = "SELECT sum(stake) FROM tickets WHERE server = $1 AND player = $2 AND hits IS NULL"
    return await sql.number(query, server, player)


async def take_unplayed(sql: Sql, server: int, player: int | None) -> list[LiveTicket]:
    """Removes and returns the unplayed tickets of one player, or of everyone."""
    whose, values = ("", [server]) if player is None else ("AND player = $2", [server, player])
    query = f"DELETE FROM tickets WHERE server = $1 {whose} AND hits IS NULL RETURNING {columns(LiveTicket)}"
    return await sql.all(LiveTicket, query, *values)


async def servers_with_unplayed(sql: Sql) -> list[int]:
    return await sql.all(int, "SELECT DISTINCT server FROM tickets WHERE hits IS NULL")


async def add_contenders(sql: Sql, contenders: Sequence[Contender]) -> None:
    await sql.insert(into("contenders", Contender), contenders)


async def luckiest(sql: Sql, server: int) -> list[Contender]:
    query = f"""SELECT {columns(Contender)} FROM contenders
        WHERE server = $1 AND luck = (SELECT max(luck) FROM contenders WHERE server = $1)
        ORDER BY player, round"""
    return await sql.all(Contender, query, server)


async def clear_contenders(sql: Sql, server: int) -> None:
    await sql.run("DELETE FROM contenders WHERE server = $1", server)
