"""The contenders for each server's jackpot, and its past winners."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from keno.rules.records import Entry, Reason
from keno.store.database import Sql, into, marks
from keno.store.rows import columns


class Contender(NamedTuple):
    """A ticket that is entered in this week's contest."""

    server: int
    luck: int  # 0 if it won no prize
    player: int
    round: int | None  # None for a night's ticket
    channel: int
    spots: int
    hits: int
    drawn_at: int


async def add_contenders(sql: Sql, contenders: Sequence[Contender]) -> None:
    await sql.insert(into("contenders", Contender), contenders)


async def best_contender(sql: Sql, server: int, drawn_by: int) -> Contender | None:
    query = f"""SELECT {columns(Contender)} FROM contenders
        WHERE server = $1 AND drawn_at + 0 <= $2 ORDER BY luck DESC LIMIT 1"""  # + 0 keeps to the luck index
    return await sql.one(Contender, query, server, drawn_by)


async def contenders_with_luck(sql: Sql, server: int, luck: int) -> list[Contender]:
    query = f"SELECT {columns(Contender)} FROM contenders WHERE server = $1 AND luck = $2"
    return sorted(await sql.all(Contender, query, server, luck), key=lambda each: each.player)


async def last_drawn_at(sql: Sql, server: int) -> int:
    return await sql.number("SELECT max(drawn_at) FROM contenders WHERE server = $1", server)


async def clear_contenders(sql: Sql, server: int) -> None:
    await sql.run("DELETE FROM contenders WHERE server = $1", server)


async def remove_contenders(sql: Sql, server: int, players: Collection[int]) -> None:
    query = f"DELETE FROM contenders WHERE server = $1 AND player IN ({marks(len(players), 2)})"
    await sql.run(query, server, *players)


async def latest_wins(sql: Sql, server: int, paid_by: int, most: int) -> list[Entry]:
    query = f"""SELECT {columns(Entry)} FROM entries
        WHERE server = $1 AND reason = '{Reason.JACKPOT}' AND at <= $2 ORDER BY at DESC LIMIT $3"""
    return await sql.all(Entry, query, server, paid_by, most)
