"""These queries read and write keno nights, with their draws, entrants and tickets."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Literal

from keno.rules.draw import SharedDraw
from keno.rules.night import Entrant, Night, NightState, NightTicket, Standing, ranked
from keno.rules.paytable import PayTable
from keno.store.database import Sql, into, marks, replacing
from keno.store.rows import column_names, columns

_night_row = attrgetter(*column_names(Night))
_NIGHTS = f"SELECT {columns(Night)} FROM nights"
_ENTRANTS = f"SELECT {columns(Entrant)} FROM night_entrants"
_IN_NIGHT = "WHERE server = $1 AND night = $2"
_UNDER_WAY = f"('{NightState.OPEN}', '{NightState.CLOSING}')"
_STILL_IN = """night_entrants e
    JOIN night_tickets t ON t.server = e.server AND t.night = e.night AND t.serial = e.serial
    WHERE e.server = $1 AND e.night = $2 AND t.draw = $3 AND e.withdrawn = 0"""
_DRAW_COLUMNS = ("number", "seed", "client_seed", "balls", "seed_replaced_at")
_TICKET_AT = len(column_names(Entrant))


async def find(sql: Sql, server: int, number: int) -> Night | None:
    return await sql.one(Night, f"{_NIGHTS} WHERE server = $1 AND number = $2", server, number)


async def latest(sql: Sql, server: int, *states: NightState) -> Night | None:
    """Returns the server's last night that is in one of these states."""
    where = f"WHERE server = $1 AND state IN ({marks(len(states), 2)}) ORDER BY starts_at DESC LIMIT 1"
    return await sql.one(Night, f"{_NIGHTS} {where}", server, *map(str, states))


async def planned(sql: Sql, server: int) -> list[Night]:
    query = f"{_NIGHTS} WHERE server = $1 AND state = $2 ORDER BY starts_at"
    return await sql.all(Night, query, server, NightState.PLANNED.value)


async def rolling(sql: Sql, server: int, now: int) -> list[Night]:
    query = f"{_NIGHTS} WHERE server = $1 AND state IN {_UNDER_WAY} AND rolls_until > $2"
    return await sql.all(Night, query, server, now)


async def last_scheduled_at(sql: Sql, server: int) -> int:
    """Returns the start of the last night that a schedule announced and that was not called off, or 0."""
    not_held = f"('{NightState.PLANNED}', '{NightState.SKIPPED}', '{NightState.CALLED_OFF}')"
    where = f"WHERE server = $1 AND schedule <> '' AND state NOT IN {not_held}"
    return await sql.number(f"SELECT max(starts_at) FROM nights {where}", server)


async def all_open(sql: Sql) -> list[Night]:
    return await sql.all(Night, f"{_NIGHTS} WHERE state = '{NightState.OPEN}'")


async def due(sql: Sql, time: Literal["due_at", "post_due_at"], by: int) -> list[Night]:
    return await sql.all(Night, f"{_NIGHTS} WHERE {time} <= $1", by)


async def next_number(sql: Sql, server: int) -> int:
    return await sql.number("SELECT max(number) FROM nights WHERE server = $1", server) + 1


async def save(sql: Sql, night: Night) -> None:
    await sql.insert(into("nights", Night), [_night_row(night)], replacing(Night, "server", "number"))


async def remove(sql: Sql, night: Night) -> None:
    """Removes a night that is only planned, and so has no other rows."""
    await sql.run("DELETE FROM nights WHERE server = $1 AND number = $2", night.server, night.number)


async def table(sql: Sql, night: Night) -> PayTable:
    (content,) = await sql.all(str, "SELECT content FROM paytables WHERE digest = $1", night.paytable)
    return PayTable.from_content(content)


async def draws(sql: Sql, night: Night) -> dict[int, SharedDraw]:
    query = f"SELECT {', '.join(_DRAW_COLUMNS)} FROM night_draws {_IN_NIGHT} ORDER BY number"
    rows = await sql.run(query, night.server, night.number)
    found = {row[0]: SharedDraw(night.channel, *row) for row in rows}
    if night.drawn in found:
        found[night.drawn] = found[night.drawn]._replace(hidden_until=night.rolls_until)
    return found


async def save_draws(sql: Sql, night: Night, saved: Sequence[SharedDraw]) -> None:
    rows = [(night.server, night.number, *attrgetter(*_DRAW_COLUMNS)(draw)) for draw in saved]
    conflict = replacing(SharedDraw, "server", "night", "number", only=_DRAW_COLUMNS)
    await sql.insert(f"night_draws (server, night, {', '.join(_DRAW_COLUMNS)})", rows, conflict)


async def remove_draws_after(sql: Sql, night: Night, last: int) -> None:
    await sql.run(f"DELETE FROM night_draws {_IN_NIGHT} AND number > $3", night.server, night.number, last)


async def entrants(sql: Sql, night: Night) -> list[Entrant]:
    """Returns those who have not withdrawn, in the order in which they joined."""
    query = f"{_ENTRANTS} {_IN_NIGHT} AND withdrawn = 0 ORDER BY serial"
    return await sql.all(Entrant, query, night.server, night.number)


async def entrants_among(sql: Sql, night: Night, players: Collection[int]) -> list[Entrant]:
    query = f"{_ENTRANTS} {_IN_NIGHT} AND player IN ({marks(len(players), 3)})"
    return await sql.all(Entrant, query, night.server, night.number, *players)


async def entries_of(sql: Sql, player: int) -> list[Entrant]:
    return await sql.all(Entrant, f"{_ENTRANTS} WHERE player = $1 ORDER BY server, night", player)


async def save_entrants(sql: Sql, saved: Sequence[Entrant]) -> None:
    await sql.insert(into("night_entrants", Entrant), saved, replacing(Entrant, "server", "night", "serial"))


async def under_way_with(sql: Sql, player: int) -> list[Night]:
    """Returns the nights, in any server, that have not ended and that the player is in."""
    query = f"""SELECT {columns(Night, "n")} FROM night_entrants e
        JOIN nights n ON n.server = e.server AND n.number = e.night
        WHERE e.player = $1 AND e.withdrawn = 0 AND n.state IN {_UNDER_WAY}"""
    return await sql.all(Night, query, player)


async def withdraw(sql: Sql, player: int) -> None:
    """Takes a player out of every night that is under way, and has its standings redrawn."""
    for night in await under_way_with(sql, player):
        query = f"UPDATE night_entrants SET withdrawn = 1 {_IN_NIGHT} AND player = $3"
        await sql.run(query, night.server, night.number, player)
        night.mark_outdated(night.post_due_at or night.rolls_until)
        await save(sql, night)


async def tickets(sql: Sql, night: Night, draw: int) -> list[NightTicket]:
    query = f"SELECT {columns(NightTicket)} FROM night_tickets {_IN_NIGHT} AND draw = $3 ORDER BY serial"
    return await sql.all(NightTicket, query, night.server, night.number, draw)


async def tickets_of(sql: Sql, entrant: Entrant) -> list[NightTicket]:
    # Naming the draws lets each ticket be found by its key.
    query = f"""SELECT {columns(NightTicket)} FROM night_tickets {_IN_NIGHT} AND serial = $3
        AND draw IN (SELECT number FROM night_draws {_IN_NIGHT}) ORDER BY draw"""
    return await sql.all(NightTicket, query, entrant.server, entrant.night, entrant.serial)


async def add_tickets(sql: Sql, added: Sequence[NightTicket]) -> None:
    await sql.insert(into("night_tickets", NightTicket), added)


async def standings(sql: Sql, night: Night, draw: int) -> list[Standing]:
    """Returns the standings after that draw, best first. Places close up over those who have withdrawn."""
    query = f"""SELECT {columns(Entrant, "e")}, {columns(NightTicket, "t")} FROM {_STILL_IN}
        ORDER BY t.place, t.serial"""
    rows = await sql.run(query, night.server, night.number, draw)
    found = ranked([NightTicket(*row[_TICKET_AT:]) for row in rows])
    return [Standing(Entrant(*row[:_TICKET_AT]), ticket) for row, ticket in zip(rows, found, strict=True)]


async def ahead_of(sql: Sql, ticket: NightTicket) -> tuple[int, int]:
    """Returns how many who are still in have more points after the ticket's draw, and the most of those."""
    query = f"SELECT count(*), coalesce(max(t.total), $4) FROM {_STILL_IN} AND t.total > $4"
    ((count, most),) = await sql.run(query, ticket.server, ticket.night, ticket.draw, ticket.total)
    return count, most
