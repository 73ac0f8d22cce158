"""These queries range over a whole database, for the host's jobs: auditing, copying and restoring."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import aclosing

from keno.rules import DIRECT_MESSAGES
from keno.store import schema
from keno.store.database import Row, Sql, into
from keno.store.rows import LiveDraw, RetiredSeed, columns

_WRITTEN_AT_START = ("facts", "paytables")


async def count(sql: Sql, *tables: str) -> int:
    return sum([await sql.number(f"SELECT count(*) FROM {table}") for table in tables])


async def copy_tables(
    source: Sql, target: Sql, tables: Mapping[str, Sequence[str]], copied: Callable[[int], object]
) -> None:
    """Copies every row. `tables` names the columns, since two databases may order them differently."""
    for table, column_names in tables.items():
        listed = ", ".join(column_names)
        async with aclosing(source.stream(f"SELECT {listed} FROM {table}")) as stream:
            async for rows in stream:
                await target.insert(f"{table} ({listed})", rows)
                copied(len(rows))


async def is_unused(sql: Sql) -> bool:
    """Returns whether the database holds no more than the bot writes by starting."""
    used = (table for table in schema.table_columns() if table not in _WRITTEN_AT_START)
    return not any([await sql.run(f"SELECT 1 FROM {table} LIMIT 1") for table in used])


async def clear(postgres: Sql, tables: Iterable[str]) -> None:
    await postgres.run(f"TRUNCATE {', '.join(tables)}")


async def analyze(postgres: Sql, tables: Iterable[str]) -> None:
    """Tells the planner of tables that were just filled, which it would otherwise take for empty ones."""
    await postgres.run(f"ANALYZE {', '.join(tables)}")


async def count_connections(postgres: Sql, application_name: str) -> int:
    query = """SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = $1"""
    return await postgres.number(query, application_name)


async def retire_seeds(sql: Sql, now: int) -> None:
    """Reveals each wallet's current seed and discards its next. It gets new ones when it is next used."""
    await sql.run(
        f"""INSERT INTO {into("retired_seeds", RetiredSeed)}
        SELECT server, player, seed_number, seed, client_seed, CAST($1 AS BIGINT)
        FROM wallets WHERE seed <> ''""",
        now,
    )
    await sql.run(
        """UPDATE wallets SET seed_number = seed_number + 1, seed = '', next_seed = '', nonce = 0
        WHERE seed <> ''"""
    )


async def draws_taking_tickets(sql: Sql, now: int) -> list[LiveDraw]:
    query = f"""SELECT {columns(LiveDraw)} FROM draws
        WHERE closed_at IS NULL AND (closes_at IS NULL OR closes_at > $1)"""
    return await sql.all(LiveDraw, query, now)


async def count_unplayed_tickets(sql: Sql) -> int:
    query = "SELECT count(*) FROM (SELECT DISTINCT server, channel, serial FROM tickets WHERE hits IS NULL) t"
    return await sql.number(query)


async def next_draw_at(sql: Sql) -> int:
    """Returns when the next live draw closes, or 0."""
    return await sql.number("SELECT min(closes_at) FROM draws WHERE closes_at IS NOT NULL")


def _server_columns() -> dict[str, str]:
    """Returns, by table, the column that says which server a row belongs to."""
    tables = schema.table_columns()
    return {table: "server" for table, names in tables.items() if "server" in names} | {"servers": "id"}


async def stored_servers(sql: Sql) -> Sequence[Row]:
    """Returns the id, the count of bankrolls and the time of the last round of each server in any table."""
    ids = " UNION ".join(f"SELECT {column} AS id FROM {table}" for table, column in _server_columns().items())
    query = f"""SELECT s.id, count(w.player), coalesce(max(w.played_at), 0)
        FROM ({ids}) s LEFT JOIN wallets w ON w.server = s.id
        WHERE s.id <> {DIRECT_MESSAGES} GROUP BY s.id ORDER BY s.id"""
    return await sql.run(query)


async def delete_server(sql: Sql, server: int) -> None:
    for table, column in _server_columns().items():
        await sql.run(f"DELETE FROM {table} WHERE {column} = $1", server)


async def joined_at(sql: Sql, player: int) -> int:
    """Returns when the player's oldest wallet was opened, or 0."""
    query = """SELECT min(e.at) FROM wallets w
        JOIN entries e ON e.server = w.server AND e.player = w.player AND e.number = 1 WHERE w.player = $1"""
    return await sql.number(query, player)
