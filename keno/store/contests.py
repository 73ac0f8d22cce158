"""These queries read and write contests, with their draws, entrants and tickets."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Literal

from keno.rules import Contest, ContestKind, ContestState, PayTable, SharedDraw
from keno.rules.contest import ContestTicket, Entrant, Standing, ranked
from keno.store.database import Sql, marks, replacing
from keno.store.rows import column_names, columns

_CONTESTS = f"SELECT {columns(Contest)} FROM contests"
_ENTRANTS = f"SELECT {columns(Entrant)} FROM contest_entrants"
_IN_CONTEST = "WHERE server = $1 AND contest = $2"
_NIGHTS_OF_SERVER = f"WHERE server = $1 AND kind = '{ContestKind.NIGHT}'"
_UNDER_WAY = f"('{ContestState.OPEN}', '{ContestState.CLOSING}')"
_ENTRIES_OF_PLAYER = f"""SELECT {columns(Entrant, "e")} FROM contest_entrants e
    JOIN contests c ON c.server = e.server AND c.number = e.contest WHERE e.player = $1"""
_STILL_IN = """contest_entrants e
    JOIN contest_tickets t ON t.server = e.server AND t.contest = e.contest AND t.serial = e.serial
    WHERE e.server = $1 AND e.contest = $2 AND t.draw = $3 AND e.withdrawn = 0"""
_DRAW_COLUMNS = ("number", "seed", "client_seed", "balls", "seed_replaced_at")
_TICKET_AT = len(column_names(Entrant))


async def find(sql: Sql, server: int, number: int) -> Contest | None:
    return await sql.one(Contest, f"{_CONTESTS} WHERE server = $1 AND number = $2", server, number)


async def latest(
    sql: Sql, server: int, *states: ContestState, kind: ContestKind = ContestKind.NIGHT
) -> Contest | None:
    """Returns the server's last night, or daily draw, that is in one of these states."""
    where = f"WHERE server = $1 AND kind = '{kind}' AND state IN ({marks(len(states), 2)})"
    query = f"{_CONTESTS} {where} ORDER BY starts_at DESC LIMIT 1"
    return await sql.one(Contest, query, server, *map(str, states))


async def last_day(sql: Sql, server: int) -> Contest | None:
    """Returns the server's last daily draw, whatever its state."""
    where = f"WHERE server = $1 AND kind || '' = '{ContestKind.DAY}'"  # which keeps to the order of the key
    return await sql.one(Contest, f"{_CONTESTS} {where} ORDER BY number DESC LIMIT 1", server)


async def has_overdue_day(sql: Sql, server: int, now: int) -> bool:
    """Says whether a day has ended whose crown has not been given yet."""
    where = f"WHERE server = $1 AND kind = '{ContestKind.DAY}' AND state IN {_UNDER_WAY} AND starts_at <= $2"
    return bool(await sql.run(f"SELECT 1 FROM contests {where}", server, now))


async def planned(sql: Sql, server: int) -> list[Contest]:
    query = f"{_CONTESTS} {_NIGHTS_OF_SERVER} AND state = $2 ORDER BY starts_at"
    return await sql.all(Contest, query, server, ContestState.PLANNED.value)


async def rolling(sql: Sql, server: int, now: int) -> list[Contest]:
    query = f"{_CONTESTS} {_NIGHTS_OF_SERVER} AND state IN {_UNDER_WAY} AND rolls_until > $2"
    return await sql.all(Contest, query, server, now)


async def last_scheduled_at(sql: Sql, server: int) -> int:
    """Returns the start of the last night that a schedule announced and that was not called off, or 0."""
    not_held = f"('{ContestState.PLANNED}', '{ContestState.SKIPPED}', '{ContestState.CALLED_OFF}')"
    where = f"{_NIGHTS_OF_SERVER} AND schedule <> '' AND state NOT IN {not_held}"
    return await sql.number(f"SELECT max(starts_at) FROM contests {where}", server)


async def all_open(sql: Sql) -> list[Contest]:
    return await sql.all(Contest, f"{_CONTESTS} WHERE state = '{ContestState.OPEN}'")


async def due(sql: Sql, time: Literal["due_at", "post_due_at"], by: int, kind: ContestKind) -> list[Contest]:
    return await sql.all(Contest, f"{_CONTESTS} WHERE {time} <= $1 AND kind = '{kind}'", by)


async def next_number(sql: Sql, server: int) -> int:
    return await sql.number("SELECT max(number) FROM contests WHERE server = $1", server) + 1


async def save(sql: Sql, contest: Contest) -> None:
    await sql.save("contests", [contest], "server", "number")


async def remove(sql: Sql, contest: Contest) -> None:
    """Removes a night that is only planned, and so has no other rows."""
    await sql.run("DELETE FROM contests WHERE server = $1 AND number = $2", contest.server, contest.number)


async def table(sql: Sql, contest: Contest) -> PayTable:
    (content,) = await sql.all(str, "SELECT content FROM paytables WHERE digest = $1", contest.paytable)
    return PayTable.from_content(content)


async def draws(sql: Sql, contest: Contest) -> dict[int, SharedDraw]:
    query = f"SELECT {', '.join(_DRAW_COLUMNS)} FROM contest_draws {_IN_CONTEST} ORDER BY number"
    rows = await sql.run(query, contest.server, contest.number)
    found = {row[0]: SharedDraw(contest.channel, *row) for row in rows}
    if contest.drawn in found:
        found[contest.drawn] = found[contest.drawn]._replace(hidden_until=contest.rolls_until)
    return found


async def save_draws(sql: Sql, contest: Contest, saved: Sequence[SharedDraw]) -> None:
    rows = [(contest.server, contest.number, *attrgetter(*_DRAW_COLUMNS)(draw)) for draw in saved]
    conflict = replacing(SharedDraw, "server", "contest", "number", only=_DRAW_COLUMNS)
    await sql.insert(f"contest_draws (server, contest, {', '.join(_DRAW_COLUMNS)})", rows, conflict)


async def remove_draws_after(sql: Sql, contest: Contest, last: int) -> None:
    query = f"DELETE FROM contest_draws {_IN_CONTEST} AND number > $3"
    await sql.run(query, contest.server, contest.number, last)


async def entrants(sql: Sql, contest: Contest) -> list[Entrant]:
    """Returns those who have not withdrawn, in the order in which they joined."""
    query = f"{_ENTRANTS} {_IN_CONTEST} AND withdrawn = 0 ORDER BY serial"
    return await sql.all(Entrant, query, contest.server, contest.number)


async def entrants_among(sql: Sql, contest: Contest, players: Collection[int]) -> list[Entrant]:
    query = f"{_ENTRANTS} {_IN_CONTEST} AND player IN ({marks(len(players), 3)})"
    return await sql.all(Entrant, query, contest.server, contest.number, *players)


async def entries_of(sql: Sql, player: int, kind: ContestKind) -> list[Entrant]:
    query = f"{_ENTRIES_OF_PLAYER} AND c.kind = '{kind}' ORDER BY e.server, e.contest"
    return await sql.all(Entrant, query, player)


async def last_daily_entry(sql: Sql, server: int, player: int) -> Entrant | None:
    """Returns the player's entry in the last daily draw of theirs that has been drawn and paid."""
    paid = f"c.kind = '{ContestKind.DAY}' AND c.state = '{ContestState.FINISHED}' AND e.withdrawn = 0"
    query = f"{_ENTRIES_OF_PLAYER} AND e.server = $2 AND {paid} ORDER BY e.contest DESC LIMIT 1"
    return await sql.one(Entrant, query, player, server)


async def save_entrants(sql: Sql, saved: Sequence[Entrant]) -> None:
    await sql.save("contest_entrants", saved, "server", "contest", "serial")


async def under_way_with(sql: Sql, player: int) -> list[Contest]:
    """Returns the contests, in any server, that have not ended and that the player is in."""
    query = f"""SELECT {columns(Contest, "n")} FROM contest_entrants e
        JOIN contests n ON n.server = e.server AND n.number = e.contest
        WHERE e.player = $1 AND e.withdrawn = 0 AND n.state IN {_UNDER_WAY}"""
    return await sql.all(Contest, query, player)


async def withdraw(sql: Sql, player: int) -> None:
    """Takes a player out of every contest that is under way, and has its standings redrawn."""
    for contest in await under_way_with(sql, player):
        query = f"UPDATE contest_entrants SET withdrawn = 1 {_IN_CONTEST} AND player = $3"
        await sql.run(query, contest.server, contest.number, player)
        contest.mark_outdated(contest.post_due_at or contest.rolls_until)
        await save(sql, contest)


async def tickets(sql: Sql, contest: Contest, draw: int | None = None) -> list[ContestTicket]:
    """Returns the tickets of one draw, or of all of them."""
    where = _IN_CONTEST if draw is None else f"{_IN_CONTEST} AND draw = {draw:d}"
    query = f"SELECT {columns(ContestTicket)} FROM contest_tickets {where} ORDER BY draw, serial"
    return await sql.all(ContestTicket, query, contest.server, contest.number)


async def tickets_of(sql: Sql, entrant: Entrant) -> list[ContestTicket]:
    # Naming the draws lets each ticket be found by its key.
    query = f"""SELECT {columns(ContestTicket)} FROM contest_tickets {_IN_CONTEST} AND serial = $3
        AND draw IN (SELECT number FROM contest_draws {_IN_CONTEST}) ORDER BY draw"""
    return await sql.all(ContestTicket, query, entrant.server, entrant.contest, entrant.serial)


async def add_tickets(sql: Sql, added: Sequence[ContestTicket]) -> None:
    await sql.save("contest_tickets", added)


async def standings(sql: Sql, contest: Contest, draw: int) -> list[Standing]:
    """Returns the standings after that draw, best first. Places close up over those who have withdrawn."""
    query = f"""SELECT {columns(Entrant, "e")}, {columns(ContestTicket, "t")} FROM {_STILL_IN}
        ORDER BY t.place, t.serial"""
    rows = await sql.run(query, contest.server, contest.number, draw)
    found = ranked([ContestTicket(*row[_TICKET_AT:]) for row in rows])
    return [Standing(Entrant(*row[:_TICKET_AT]), ticket) for row, ticket in zip(rows, found, strict=True)]


async def ahead_of(sql: Sql, ticket: ContestTicket) -> tuple[int, int]:
    """Returns how many who are still in have more points after the ticket's draw, and the most of those."""
    query = f"SELECT count(*), coalesce(max(t.total), $4) FROM {_STILL_IN} AND t.total > $4"
    ((count, most),) = await sql.run(query, ticket.server, ticket.contest, ticket.draw, ticket.total)
    return count, most
