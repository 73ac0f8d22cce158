"""Channels and their live draws."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from keno.store.database import Sql, into, replacing
from keno.store.rows import Channel, DrawState, LiveDraw, column_names, columns

_channel_row = attrgetter(*column_names(Channel))
_draw_row = attrgetter(*column_names(LiveDraw))
_DRAWS = f"SELECT {columns(LiveDraw)} FROM draws"


class DrawnBalls(NamedTuple):
    number: int
    closed_at: int
    balls: str


async def channel(sql: Sql, server: int, id: int) -> Channel:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND id = $2"
    return await sql.one(Channel, query, server, id) or Channel(server=server, id=id)


async def scheduled_channels(sql: Sql, server: int) -> list[Channel]:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND schedule <> '' ORDER BY id"
    return await sql.all(Channel, query, server)


async def save_channel(sql: Sql, saved: Channel) -> None:
    await sql.insert(into("channels", Channel), [_channel_row(saved)], replacing(Channel, "server", "id"))


async def between(sql: Sql, server: int, channel: int, first: int, last: int) -> list[LiveDraw]:
    query = f"{_DRAWS} WHERE server = $1 AND channel = $2 AND number BETWEEN $3 AND $4 ORDER BY number"
    return await sql.all(LiveDraw, query, server, channel, first, last)


async def find(sql: Sql, server: int, channel: int, number: int) -> LiveDraw | None:
    return next(iter(await between(sql, server, channel, number, number)), None)


async def taking_tickets(sql: Sql, of: Channel, now: int) -> list[LiveDraw]:
    """A draw takes no ticket after its closing time, even if it has yet to be drawn."""
    unsettled = await between(sql, of.server, of.id, of.last_settled + 1, of.last_committed)
    return [draw for draw in unsettled if draw.closes_at is None or draw.closes_at > now]


async def due(
    sql: Sql, time: Literal["closes_at", "lobby_due_at", "result_due_at"], by: int
) -> list[LiveDraw]:
    return await sql.all(LiveDraw, f"{_DRAWS} WHERE {time} <= $1", by)


async def awaiting_results(sql: Sql, server: int) -> list[LiveDraw]:
    """The server's draws whose result is still to be posted."""
    # The + 0 keeps to the small index of such draws, rather than to all that the server has had.
    return await sql.all(LiveDraw, f"{_DRAWS} WHERE result_due_at IS NOT NULL AND server + 0 = $1", server)


async def drawn(sql: Sql, server: int, channel: int, *, before: int, most: int) -> list[DrawnBalls]:
    """The latest first."""
    query = f"""SELECT {columns(DrawnBalls)} FROM draws
        WHERE server = $1 AND channel = $2 AND number < $3 AND state = '{DrawState.DRAWN}'
        ORDER BY number DESC LIMIT $4"""
    return await sql.all(DrawnBalls, query, server, channel, before, most)


async def save(sql: Sql, saved: Sequence[LiveDraw]) -> None:
    conflict = replacing(LiveDraw, "server", "channel", "number")
    await sql.insert(into("draws", LiveDraw), [*map(_draw_row, saved)], conflict)
