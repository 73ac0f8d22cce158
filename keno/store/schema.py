"""Opens a database, and brings it up to date with the numbered files in `migrations/`."""

import re
from collections.abc import Awaitable, Callable
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from keno.store.database import Database, Sql, StoreError
from keno.store.sqlite import Sqlite

MIGRATIONS = [
    file.read_text("utf-8")
    for file in sorted((files("keno.store") / "migrations").iterdir(), key=lambda file: file.name)
]


def is_url(location: str) -> bool:
    return "://" in location


async def connect(location: str) -> Database:
    """`location` is a SQLite file or a PostgreSQL URL."""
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


async def version(database: Database, sql: Sql) -> int:
    """How many migrations it has had. One that a newer Keno wrote is refused."""
    if not await database.has_table(sql, "migrations"):
        return 0
    found = await sql.number("SELECT max(version) FROM migrations")
    if found > len(MIGRATIONS):
        raise StoreError(
            f"The database {database.name} is of format {found}, and this Keno knows up to "
            f"{len(MIGRATIONS)}. Upgrade Keno. The database was not touched."
        )
    return found


async def migrate(database: Database, before: Callable[[], Awaitable[object]] | None = None) -> bool:
    """Applies what is missing, all or nothing, and says whether the database is new.

    `before` runs first if there is data to be migrated.
    """
    found = await version(database, database.reader)
    if found == len(MIGRATIONS):
        return False
    if found and before:
        await before()
    async with database.transaction() as sql:
        await database.lock_schema(sql)
        found = await version(database, sql)  # another process may have come first
        await sql.run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
        for number, script in enumerate(MIGRATIONS[found:], found + 1):
            # One at a time, since SQLite's executescript would commit first.
            for statement in filter(str.strip, re.sub("--.*", "", script).split(";")):
                await sql.run(database.translate(statement))
            await sql.run("INSERT INTO migrations VALUES ($1)", number)
    return found == 0


def table_names() -> list[str]:
    return re.findall(r"^CREATE TABLE (\w+)", "\n".join(MIGRATIONS), re.MULTILINE)


async def keep_fact(sql: Sql, name: str, value: str) -> str:
    """Stores `value` unless the fact is already known, and returns what is stored."""
    await sql.insert("facts (name, value)", [(name, value)], "ON CONFLICT DO NOTHING")
    return await fact(sql, name) or value


async def fact(sql: Sql, name: str) -> str | None:
    return await sql.one(str, "SELECT value FROM facts WHERE name = $1", name)


async def set_fact(sql: Sql, name: str, value: str) -> None:
    await sql.insert(
        "facts (name, value)", [(name, value)], "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    )
