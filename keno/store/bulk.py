"""Queries over a whole database, for the host's jobs: auditing, copying and restoring."""

import sqlite3
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, closing
from pathlib import Path
from typing import cast

from keno.store import schema
from keno.store.database import Row, Sql, into
from keno.store.rows import Draw, Entry, LiveTicket, RetiredSeed, Round, Wallet, columns

Pages = AsyncGenerator[Sequence[Row], None]

_HAS_WALLET = "EXISTS (SELECT 1 FROM wallets w WHERE w.server = r.server AND w.player = r.player)"
_HAS_DRAW = """EXISTS (SELECT 1 FROM draws d
    WHERE d.server = t.server AND d.channel = t.channel AND d.number = t.draw)"""
_WRITTEN_AT_START = ("facts", "paytables")


def _pages(sql: Sql, query: str) -> Pages:
    """The reader closes it, so that a job that is interrupted drops its cursor before its connection."""
    return cast(Pages, sql.stream(query))


async def count(sql: Sql, *tables: str) -> int:
    return sum([await sql.number(f"SELECT count(*) FROM {table}") for table in tables])


async def table_contents(sql: Sql) -> Sequence[Row]:
    return await sql.run("SELECT digest, content FROM paytables")


def wallets(sql: Sql) -> Pages:
    """Each wallet, and then the stakes of its live tickets."""
    return _pages(
        sql,
        f"""SELECT {columns(Wallet)},
            (SELECT sum(stake) FROM tickets t WHERE t.player = w.player AND t.server = w.server)
        FROM wallets w ORDER BY server, player""",
    )


def entries(sql: Sql) -> Pages:
    return _pages(
        sql, f"SELECT {columns(Entry)} FROM entries r WHERE {_HAS_WALLET} ORDER BY server, player, number"
    )


def rounds(sql: Sql) -> Pages:
    """Each round, then its server and client seeds unless they are its wallet's, then its live tickets."""
    return _pages(
        sql,
        f"""SELECT {columns(Round, "r")}, coalesce(s.seed, d.seed), coalesce(s.client_seed, d.client_seed),
            CASE WHEN r.channel IS NULL THEN 0 ELSE (SELECT count(*) FROM tickets t
                WHERE t.player = r.player AND t.server = r.server AND t.channel = r.channel
                AND t.draw = r.nonce AND t.round = r.number) END
        FROM rounds r
        LEFT JOIN retired_seeds s ON s.server = r.server AND s.player = r.player AND s.number = r.seed_number
        LEFT JOIN draws d ON d.server = r.server AND d.channel = r.channel AND d.number = r.nonce
        WHERE {_HAS_WALLET} ORDER BY r.server, r.player, r.number""",
    )


def draws(sql: Sql) -> Pages:
    return _pages(sql, f"SELECT {columns(Draw)} FROM draws ORDER BY server, channel, number")


def tickets(sql: Sql) -> Pages:
    """Each live ticket, and then whether its owner has a round that agrees with it."""
    return _pages(
        sql,
        f"""SELECT {columns(LiveTicket)}, EXISTS (SELECT 1 FROM rounds r
            WHERE r.server = t.server AND r.player = t.player AND r.number = t.round
            AND r.channel = t.channel AND r.nonce = t.draw
            AND r.stake = t.stake AND r.picks = t.picks AND r.paytable = t.paytable)
        FROM tickets t WHERE {_HAS_DRAW} ORDER BY server, channel, draw, serial""",
    )


def owners_without_wallets(sql: Sql) -> Pages:
    selects = (
        f"SELECT server, player FROM {table} r WHERE player IS NOT NULL AND NOT {_HAS_WALLET}"
        for table in ("entries", "rounds", "tickets")
    )
    return _pages(sql, " UNION ".join(selects))


def missing_draws(sql: Sql) -> Pages:
    return _pages(sql, f"SELECT DISTINCT server, channel, draw FROM tickets t WHERE NOT {_HAS_DRAW}")


def create_file(path: Path, version: int) -> None:
    """Gives a SQLite file the empty tables of that format, which may be an old one."""
    with closing(sqlite3.connect(path)) as file:
        file.executescript("\n".join(schema.MIGRATIONS[:version]))
        file.execute("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")


async def tables_in_file(sqlite: Sql) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return await sqlite.all(str, query)


async def copy_tables(
    source: Sql, target: Sql, tables: Sequence[str], copied: Callable[[int], object]
) -> None:
    """The same migrations made both sides, so their columns are in the same order."""
    for table in tables:
        async with aclosing(_pages(source, f"SELECT * FROM {table}")) as pages:
            async for rows in pages:
                await target.insert(table, rows)
                copied(len(rows))


async def is_unused(sql: Sql) -> bool:
    """Whether it holds no more than the bot writes by starting."""
    used = (table for table in schema.table_names() if table not in _WRITTEN_AT_START)
    return not any([await sql.run(f"SELECT 1 FROM {table} LIMIT 1") for table in used])


async def clear(postgres: Sql, tables: Sequence[str]) -> None:
    await postgres.run(f"TRUNCATE {', '.join(tables)}")


async def analyze(postgres: Sql, tables: Sequence[str]) -> None:
    """Without it, the planner takes tables that were just filled for empty ones."""
    await postgres.run(f"ANALYZE {', '.join(tables)}")


async def clients_named(postgres: Sql, name: str) -> int:
    query = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1"
    )
    return await postgres.number(query, name)


async def retire_seeds(sql: Sql) -> None:
    """Reveals each wallet's seed and drops its next. It gets new ones when it is next opened."""
    await sql.run(
        f"""INSERT INTO {into("retired_seeds", RetiredSeed)}
        SELECT server, player, seed_number, seed, client_seed FROM wallets WHERE seed <> ''"""
    )
    await sql.run(
        """UPDATE wallets SET seed_number = seed_number + 1, seed = '', next_seed = '', nonce = 0
        WHERE seed <> ''"""
    )


async def undrawn(sql: Sql) -> list[Draw]:
    return await sql.all(Draw, f"SELECT {columns(Draw)} FROM draws WHERE drawn_at IS NULL")


async def unplayed_tickets(sql: Sql) -> int:
    query = "SELECT count(*) FROM (SELECT DISTINCT server, channel, serial FROM tickets WHERE hits IS NULL) t"
    return await sql.number(query)


async def joined_at(sql: Sql, player: int) -> int:
    """When the player's oldest wallet was opened, or 0."""
    query = """SELECT min(e.at) FROM wallets w
        JOIN entries e ON e.server = w.server AND e.player = w.player AND e.number = 1 WHERE w.player = $1"""
    return await sql.number(query, player)
