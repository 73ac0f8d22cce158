"""What only ever grows: entries, rounds, requests, retired seeds and the pay tables played on."""

from collections.abc import Iterable, Sequence

from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.store.database import Sql, into, marks
from keno.store.rows import Entry, Request, RetiredSeed, Round, columns

_SPAN = "WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 ORDER BY number"


async def add(
    sql: Sql,
    entries: Sequence[Entry],
    rounds: Sequence[Round],
    requests: Sequence[Request],
    seeds: Sequence[RetiredSeed],
) -> None:
    await sql.insert(into("entries", Entry), entries)
    await sql.insert(into("rounds", Round), rounds)
    await sql.insert(into("requests", Request), requests)
    await sql.insert(into("retired_seeds", RetiredSeed), seeds)


async def entries(sql: Sql, server: int, player: int, first: int, last: int) -> list[Entry]:
    return await sql.all(Entry, f"SELECT {columns(Entry)} FROM entries {_SPAN}", server, player, first, last)


async def rounds(sql: Sql, server: int, player: int, first: int, last: int) -> list[Round]:
    return await sql.all(Round, f"SELECT {columns(Round)} FROM rounds {_SPAN}", server, player, first, last)


async def balances(sql: Sql, server: int, player: int, numbers: Sequence[int]) -> list[Cents]:
    """The bankroll after each of these entries."""
    query = f"""SELECT balance FROM entries
        WHERE server = $1 AND player = $2 AND number IN ({marks(len(numbers), 3)}) ORDER BY number"""
    return await sql.all(int, query, server, player, *numbers)


async def request(sql: Sql, server: int, player: int, key: str) -> Request | None:
    query = f"SELECT {columns(Request)} FROM requests WHERE server = $1 AND player = $2 AND key = $3"
    return await sql.one(Request, query, server, player, key)


async def retired_seeds(sql: Sql, server: int, player: int, first: int, last: int) -> list[RetiredSeed]:
    query = f"SELECT {columns(RetiredSeed)} FROM retired_seeds {_SPAN}"
    return await sql.all(RetiredSeed, query, server, player, first, last)


async def keep_paytables(sql: Sql, tables: Iterable[PayTable]) -> None:
    rows = sorted((table.digest, table.content) for table in tables)
    await sql.insert("paytables (digest, content)", rows, "ON CONFLICT DO NOTHING")


async def paytables(sql: Sql) -> dict[str, PayTable]:
    """Every table that was ever offered, by the digest of its content as it is now stored."""
    return {t.digest: t for t in await sql.all(PayTable.from_content, "SELECT content FROM paytables")}
