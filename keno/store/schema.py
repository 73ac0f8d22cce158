"""A database is opened here and brought up to date from `migrations/`. Its facts about itself are here too.

A migration is SQL statements in SQLite's syntax, which are translated for PostgreSQL. A statement that
follows a comment that starts `-- sqlite:` or `-- postgres:` runs on that database alone. Both must end up
with the same tables and columns.
"""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from pathlib import Path

from keno.store.database import Database, Sql, StoreError
from keno.store.sqlite import Sqlite

_CREATE_MIGRATIONS = "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)"
_COMMENT = re.compile(r"--(?: (?P<dialect>sqlite|postgres):)?.*")
# This is an expression, so that a query for something else can bring the heartbeat along.
LAST_HEARTBEAT = "coalesce((SELECT CAST(value AS BIGINT) FROM facts WHERE name = 'heartbeat'), 0)"


def read_migrations(folder: Traversable) -> list[str]:
    """Returns the files named like `001_first.sql`, in order. It skips any that an editor or a merge left."""
    names = sorted(file.name for file in folder.iterdir() if re.fullmatch(r"\d{3}_\w+\.sql", file.name))
    if [int(name[:3]) for name in names] != list(range(1, len(names) + 1)):
        raise StoreError(f"The migrations in {folder} skip or repeat a number: {', '.join(names)}.")
    return [(folder / name).read_text("utf-8") for name in names]


MIGRATIONS = read_migrations(files("keno.store") / "migrations")


def is_url(location: str) -> bool:
    return "://" in location


async def connect(location: str) -> Database:
    """Opens the database at `location`, which is a SQLite file or a PostgreSQL URL."""
    if not is_url(location):
        return await Sqlite.open(Path(location))
    if not location.startswith(("postgresql://", "postgres://")):
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    if not find_spec("asyncpg"):
        raise StoreError(
            'PostgreSQL needs an extra. In the project\'s folder, run: pip install ".[postgres]"'
        )
    from keno.store.postgres import Postgres

    return await Postgres.open(location)


async def version(database: Database, sql: Sql | None = None) -> int:
    """Returns how many migrations the database has had. One that a newer Keno wrote is refused."""
    sql = sql or database.reader
    if not await database.has_table(sql, "migrations"):
        return 0
    found = await sql.number("SELECT max(version) FROM migrations")
    if found > len(MIGRATIONS):
        raise StoreError(
            f"The database {database.name} is of format {found}, and this Keno knows up to "
            f"{len(MIGRATIONS)}. Upgrade Keno. The database was not touched."
        )
    return found


async def is_outdated(database: Database) -> bool:
    """Says whether it holds Keno's data in an older format."""
    return 0 < await version(database) < len(MIGRATIONS)


async def migrate(database: Database) -> bool:
    """Applies what is missing, all or nothing, and says whether the database is new."""
    if await version(database) == len(MIGRATIONS):
        return False
    async with database.transaction() as sql:
        await database.lock_schema(sql)
        found = await version(database, sql)  # another process may have come first
        await sql.run(_CREATE_MIGRATIONS)
        for number, script in enumerate(MIGRATIONS[found:], found + 1):
            # One at a time, since SQLite's executescript would commit first.
            for statement in _statements(script, database.dialect):
                await sql.run(statement)
            await sql.run("INSERT INTO migrations VALUES ($1)", number)
    return found == 0


def _statements(script: str, dialect: str) -> Iterator[str]:
    """Yields the statements that this kind of database runs, in its syntax and without their comments."""
    script = _COMMENT.sub(lambda found: f"-- {found[1]}:" if found[1] else "", script)  # leaves the markers
    if dialect == "postgres":
        script = re.sub(r" STRICT(, WITHOUT ROWID)?", "", script).replace(" INTEGER", " BIGINT")
    for statement in filter(str.strip, script.split(";")):
        marker = _COMMENT.search(statement)
        if not marker or marker["dialect"] == dialect:
            yield _COMMENT.sub("", statement)


def create_file(path: Path, version: int) -> None:
    """Gives a SQLite file the empty tables of that format, which may be an old one."""
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"{_CREATE_MIGRATIONS}; {_sqlite_script(version)}")
        # A migration may add rows, and the caller is about to copy in all of another database's.
        file.executescript("".join(f"DELETE FROM {table};" for table in table_columns(version)))


def table_columns(version: int | None = None) -> dict[str, list[str]]:
    """Returns the columns of each table but `migrations`, in that format or else in the current one."""
    return _columns_made_by(_sqlite_script(version))


def _sqlite_script(version: int | None) -> str:
    return ";".join(_statements("\n;".join(MIGRATIONS[:version]), Sqlite.dialect))


@cache
def _columns_made_by(script: str) -> dict[str, list[str]]:
    query = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.rowid, c.cid"""
    tables: dict[str, list[str]] = {}
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(script)
        for table, column in empty.execute(query):
            tables.setdefault(table, []).append(column)
    return tables


async def keep_fact(sql: Sql, name: str, value: str) -> str:
    """Stores `value` unless the fact is already known, and returns what is stored."""
    await sql.insert("facts (name, value)", [(name, value)], "ON CONFLICT DO NOTHING")
    return await fact(sql, name) or value


async def fact(sql: Sql, name: str) -> str | None:
    return await sql.one(str, "SELECT value FROM facts WHERE name = $1", name)


async def set_fact(sql: Sql, name: str, value: str) -> None:
    conflict = "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    await sql.insert("facts (name, value)", [(name, value)], conflict)


async def last_heartbeat(sql: Sql) -> int:
    """Returns when a running bot last recorded the time in this database, or 0."""
    return await sql.number(f"SELECT {LAST_HEARTBEAT}")


async def record_heartbeat(sql: Sql, now: int) -> None:
    await set_fact(sql, "heartbeat", str(now))


async def erase_heartbeat(database: Database) -> None:
    """Makes the database count as behind, however soon a bot is started on it."""
    async with database.transaction() as sql:
        await sql.run("DELETE FROM facts WHERE name = 'heartbeat'")


async def lock_every_server(database: Database, sql: Sql) -> None:
    """Waits for other processes' changes to end, and keeps new ones out until this transaction ends."""
    await database.lock_schema(sql)  # which has no time limit, so a process waits out another's recovery
    if database.dialect == "postgres":
        await sql.run("LOCK TABLE servers IN EXCLUSIVE MODE")
