"""These queries read and write channels, their live draws and tickets, and the jackpot's contenders."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from keno.rules import Cents, Entry, Outcome, PayTable, Reason, format_numbers
from keno.rules.records import LiveTicket
from keno.store.database import Sql, marks
from keno.store.ledger import TABLE_CONTENT, wager_of
from keno.store.rows import Channel, DrawnBalls, DrawState, LiveDraw, TicketRow, columns

_DRAWS = f"SELECT {columns(LiveDraw)} FROM draws"
_IN_DRAW = "WHERE server = $1 AND channel = $2 AND draw = $3"


class Totals(NamedTuple):
    tickets: int
    players: int
    staked: Cents
    winners: int  # tickets with a prize
    multiplied: int  # tickets with the multiplier


class Contender(NamedTuple):
    """A contender is a ticket that is entered for this week's jackpot."""

    server: int
    luck: int  # 0 if it won no prize
    player: int
    round: int | None  # None for a night's ticket
    channel: int
    spots: int
    hits: int
    drawn_at: int


async def find_channel(sql: Sql, server: int, id: int) -> Channel:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND id = $2"
    return await sql.one(Channel, query, server, id) or Channel(server=server, id=id)


async def scheduled_channels(sql: Sql, server: int) -> list[Channel]:
    query = f"SELECT {columns(Channel)} FROM channels WHERE server = $1 AND schedule <> '' ORDER BY id"
    return await sql.all(Channel, query, server)


async def save_channel(sql: Sql, saved: Channel) -> None:
    await sql.save("channels", [saved], "server", "id")


async def draws_between(sql: Sql, server: int, channel: int, first: int, last: int) -> list[LiveDraw]:
    query = f"{_DRAWS} WHERE server = $1 AND channel = $2 AND number BETWEEN $3 AND $4 ORDER BY number"
    return await sql.all(LiveDraw, query, server, channel, first, last)


async def find_draw(sql: Sql, server: int, channel: int, number: int) -> LiveDraw | None:
    return next(iter(await draws_between(sql, server, channel, number, number)), None)


async def draws_taking_tickets(sql: Sql, of: Channel, now: int) -> list[LiveDraw]:
    """Returns the coming draws. One takes no ticket after its closing time, even if it is undrawn."""
    unsettled = await draws_between(sql, of.server, of.id, of.last_settled + 1, of.last_committed)
    return [draw for draw in unsettled if draw.closes_at is None or draw.closes_at > now]


async def draws_due(
    sql: Sql, time: Literal["closes_at", "lobby_due_at", "result_due_at"], by: int
) -> list[LiveDraw]:
    return sorted(await sql.all(LiveDraw, f"{_DRAWS} WHERE {time} <= $1", by), key=attrgetter("number"))


async def draws_awaiting_results(sql: Sql, server: int) -> list[LiveDraw]:
    """Returns the server's draws whose result is still to be posted."""
    # The + 0 keeps to the small index of such draws, rather than to all that the server has had.
    return await sql.all(LiveDraw, f"{_DRAWS} WHERE result_due_at IS NOT NULL AND server + 0 = $1", server)


async def mark_lobbies_outdated(sql: Sql, server: int, now: int) -> None:
    """Has the server's open lobbies redrawn. The extra second tells this from an edit that is under way."""
    where = "closes_at IS NOT NULL AND has_lobby = 1 AND server + 0 = $1"  # by the open draws' index
    await sql.run(f"UPDATE draws SET lobby_due_at = $2 WHERE {where}", server, now + 1)


async def past_draws(sql: Sql, server: int, channel: int, *, before: int, most: int) -> list[DrawnBalls]:
    """Returns the balls of a channel's draws, the latest first. An index holds all that this reads."""
    query = f"""SELECT {columns(DrawnBalls)} FROM draws
        WHERE server = $1 AND channel = $2 AND number < $3 AND state = '{DrawState.DRAWN}'
        ORDER BY number DESC LIMIT $4"""
    return await sql.all(DrawnBalls, query, server, channel, before, most)


async def save_draws(sql: Sql, saved: Sequence[LiveDraw]) -> None:
    await sql.save("draws", saved, "server", "channel", "number")


def ticket_of(row: TicketRow, table: PayTable) -> LiveTicket:
    return LiveTicket(
        server=row.server,
        channel=row.channel,
        draw=row.draw,
        serial=row.serial,
        player=row.player,
        bought_at=row.bought_at,
        wager=wager_of(row, table),
        outcome=None if row.hits is None else Outcome(hits=row.hits, prize=row.prize or 0),
        round=row.round,
    )


def _row_of(ticket: LiveTicket) -> TicketRow:
    return TicketRow(
        server=ticket.server,
        channel=ticket.channel,
        draw=ticket.draw,
        serial=ticket.serial,
        player=ticket.player,
        bought_at=ticket.bought_at,
        stake=ticket.wager.total,
        extras=ticket.wager.extras,
        numbers=format_numbers(ticket.wager.numbers),
        paytable=ticket.wager.table.digest,
        hits=ticket.outcome.hits if ticket.outcome else None,
        prize=ticket.outcome.prize if ticket.outcome else None,
        round=ticket.round,
    )


async def _select(sql: Sql, where: str, *values: Any) -> list[LiveTicket]:
    found = await sql.run(f"SELECT {columns(TicketRow)}, {TABLE_CONTENT} FROM tickets {where}", *values)
    return [ticket_of(TicketRow(*row), PayTable.from_content(content)) for *row, content in found]


async def save_tickets(sql: Sql, tickets: Sequence[LiveTicket]) -> None:
    key = "server", "channel", "draw", "serial"
    await sql.save("tickets", [*map(_row_of, tickets)], *key, only=("hits", "prize", "round"))


async def tickets_in_draw(sql: Sql, draw: LiveDraw) -> list[LiveTicket]:
    return await _select(sql, f"{_IN_DRAW} ORDER BY serial", draw.server, draw.channel, draw.number)


async def best_in_draw(sql: Sql, draw: LiveDraw, most: int) -> list[LiveTicket]:
    """Returns the tickets with the largest prizes, with profits ahead of stakes that only came back."""
    where = f"{_IN_DRAW} AND prize > 0 ORDER BY prize > stake DESC, prize DESC, serial LIMIT $4"
    return await _select(sql, where, draw.server, draw.channel, draw.number, most)


async def one_of_each_outcome(sql: Sql, draw: LiveDraw) -> list[LiveTicket]:
    """Returns the first ticket sold for each table, stake, extras, count of spots and count of hits."""
    gaps = "length(numbers) - length(replace(numbers, ' ', ''))"
    firsts = f"SELECT min(serial) FROM tickets {_IN_DRAW} GROUP BY paytable, stake, extras, hits, {gaps}"
    where = f"{_IN_DRAW} AND serial IN ({firsts}) ORDER BY serial"
    return await _select(sql, where, draw.server, draw.channel, draw.number)


async def any_in_draw(sql: Sql, draw: LiveDraw) -> bool:
    query = f"SELECT 1 FROM tickets {_IN_DRAW} LIMIT 1"
    return bool(await sql.run(query, draw.server, draw.channel, draw.number))


async def ticket_totals(sql: Sql, draw: LiveDraw) -> Totals:
    query = f"""SELECT count(*), count(DISTINCT player), sum(stake), count(nullif(prize, 0)),
            count(CASE WHEN extras LIKE '%multiplier' THEN 1 END)
        FROM tickets {_IN_DRAW}"""
    (row,) = await sql.run(query, draw.server, draw.channel, draw.number)
    return Totals(*(int(value or 0) for value in row))


async def first_players(sql: Sql, draw: LiveDraw, most: int) -> list[int]:
    query = f"""SELECT player FROM tickets {_IN_DRAW} AND player IS NOT NULL
        GROUP BY player ORDER BY min(serial) LIMIT $4"""
    return await sql.all(int, query, draw.server, draw.channel, draw.number, most)


async def tickets_held(
    sql: Sql, server: int, channel: int, player: int, first: int, last: int
) -> list[LiveTicket]:
    """Returns one player's tickets in the draws from `first` to `last`."""
    where = "WHERE server = $1 AND channel = $2 AND player = $3 AND draw BETWEEN $4 AND $5"
    # Sorted here: asked to do it, SQLite reads everyone's tickets in key order instead of using the index.
    found = await _select(sql, where, server, channel, player, first, last)
    return sorted(found, key=attrgetter("draw", "serial"))


async def tickets_of_player(sql: Sql, player: int) -> list[LiveTicket]:
    return await _select(sql, "WHERE player = $1 ORDER BY server, channel, draw, serial", player)


async def ticket_exists(sql: Sql, server: int, channel: int, player: int, serial: int) -> bool:
    """Returns whether a ticket that was sold is still there, drawn or not. A refund removes it."""
    query = "SELECT 1 FROM tickets WHERE player = $3 AND server = $1 AND channel = $2 AND serial = $4 LIMIT 1"
    return bool(await sql.run(query, server, channel, player, serial))


def _of_players(players: Collection[int] | None) -> str:
    """Returns the condition for these players' rows in a server, or with None for everyone's."""
    return "WHERE server = $1" + ("" if players is None else f" AND player IN ({marks(len(players), 2)})")


async def undrawn_tickets(sql: Sql, server: int, players: Collection[int] | None) -> list[LiveTicket]:
    return await _select(sql, f"{_of_players(players)} AND hits IS NULL", server, *players or ())


async def remove_undrawn_tickets(sql: Sql, server: int, players: Collection[int] | None) -> None:
    await sql.run(f"DELETE FROM tickets {_of_players(players)} AND hits IS NULL", server, *players or ())


async def servers_with_undrawn(sql: Sql) -> list[int]:
    return await sql.all(int, "SELECT DISTINCT server FROM tickets WHERE hits IS NULL")


async def add_contenders(sql: Sql, contenders: Sequence[Contender]) -> None:
    await sql.save("contenders", contenders)


async def luckiest_contenders(sql: Sql, server: int, drawn_by: int = 2**62) -> list[Contender]:
    """Returns all that tie for the best luck, in the order of their players."""
    drawn = "server = $1 AND drawn_at + 0 <= $2"  # the + 0 keeps to the index of luck
    best = f"SELECT luck FROM contenders WHERE {drawn} ORDER BY luck DESC LIMIT 1"
    query = f"SELECT {columns(Contender)} FROM contenders WHERE {drawn} AND luck = ({best})"
    return sorted(await sql.all(Contender, query, server, drawn_by), key=attrgetter("player"))


async def last_drawn_at(sql: Sql, server: int) -> int:
    return await sql.number("SELECT max(drawn_at) FROM contenders WHERE server = $1", server)


async def remove_contenders(sql: Sql, server: int, players: Collection[int] | None) -> None:
    await sql.run(f"DELETE FROM contenders {_of_players(players)}", server, *players or ())


async def latest_wins(sql: Sql, server: int, paid_by: int, most: int) -> list[Entry]:
    query = f"""SELECT {columns(Entry)} FROM entries
        WHERE server = $1 AND reason = '{Reason.JACKPOT}' AND at <= $2 ORDER BY at DESC LIMIT $3"""
    return await sql.all(Entry, query, server, paid_by, most)
