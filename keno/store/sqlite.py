"""A SQLite database is used through aiosqlite, with one connection that writes and one that reads."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import aiosqlite

from keno.store.database import Database, OutcomeUnknown, Pages, Row, Sql, StoreError, Unavailable

_OLDEST = (3, 37)  # STRICT tables
LOCK_WAIT_SECONDS = 5
_ROWS_PER_INSERT = 512  # in one statement, well within SQLite's 32,766 parameters
_UNAVAILABLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


@lru_cache(maxsize=512)
def _numbered(query: str) -> str:
    """Returns the query with `?1` for `$1`, since SQLite would bind `$2, $1` in order of appearance."""
    return re.sub(r"\$(\d+)", r"?\1", query)


def _existing_only(path: Path) -> str:
    """Returns a URI, since with a plain path SQLite would put an empty file in place of a deleted one."""
    return f"file:{quote(str(path))}?mode=rw"


class _Connection(Sql):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    @classmethod
    async def open(cls, path: Path, *pragmas: str) -> Self:
        uri = _existing_only(path)
        opened = cls(await aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS))
        try:
            for pragma in pragmas:
                await opened.run(f"PRAGMA {pragma}")
        except BaseException:
            await opened.connection.close()
            raise
        return opened

    async def _fetch(self, query: str, values: Sequence[Any]) -> Sequence[Row]:
        try:
            return list(await self.connection.execute_fetchall(query, values))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _UNAVAILABLE:
                raise Unavailable(str(error)) from error
            raise

    async def run(self, query: str, *values: Any) -> Sequence[Row]:
        return await self._fetch(_numbered(query), values)

    async def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "") -> None:
        # Not executemany, which gives up the GIL at every row and then queues for it behind the event loop.
        for at in range(0, len(rows), _ROWS_PER_INSERT):
            some = rows[at : at + _ROWS_PER_INSERT]
            cells = ",".join([f"({','.join('?' * len(rows[0]))})"] * len(some))
            await self._fetch(f"INSERT INTO {into} VALUES {cells} {on_conflict}", [*chain(*some)])

    async def stream(self, query: str, *values: Any) -> Pages:
        async with self.connection.execute(_numbered(query), values) as cursor:
            while rows := list(await cursor.fetchmany(2000)):
                yield rows


class Sqlite(Database):
    dialect = "sqlite"
    reader: _Connection

    def __init__(self, path: Path, writer: _Connection, reader: _Connection) -> None:
        self.path, self.name = path, str(path)
        self._writer, self.reader = writer, reader
        self._write_lock = asyncio.Lock()
        self._wal_is_on = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < _OLDEST:
            found = sqlite3.sqlite_version
            raise StoreError(f"This Python has SQLite {found}, and Keno needs 3.37 or newer.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if new := not path.exists():
                path.touch(0o600)  # SQLite gives its -wal and -shm files the same mode
            # Opening must not write to an existing file, which may be a backup or of a newer format.
            first = "journal_mode = WAL" if new else "schema_version"
            # secure_delete overwrites what a player deletes; fullfsync makes macOS flush as others do.
            writer = await _Connection.open(
                path, first, "synchronous = FULL", "fullfsync = ON", "secure_delete = ON"
            )
            try:
                return cls(path, writer, await _Connection.open(path, "query_only = ON"))
            except BaseException:
                await writer.connection.close()  # or its thread would keep the process from exiting
                raise
        except (OSError, sqlite3.Error, Unavailable) as error:
            raise StoreError(f"The database {path} can't be opened: {error}.") from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self._write_lock:
            if not self._wal_is_on:
                await self._writer.run("PRAGMA journal_mode = WAL")
                self._wal_is_on = True
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._commit()
            except BaseException:
                # This runs after any query that a cancelled caller left, and is harmless if BEGIN failed.
                await self._writer.connection.rollback()
                raise

    async def _commit(self) -> None:
        try:
            await self._writer.connection.commit()
        except sqlite3.Error as error:
            # A write that failed left no commit record. After a failed sync, there may be one.
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise Unavailable(str(error)) from error
            raise OutcomeUnknown(str(error)) from error

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Sql]:
        view = await _Connection.open(self.path, "query_only = ON")
        try:
            await view.run("BEGIN")
            yield view
        finally:
            await view.connection.close()

    async def has_table(self, sql: Sql, name: str) -> bool:
        return bool(await sql.run("SELECT 1 FROM sqlite_master WHERE name = $1", name))

    async def lock_schema(self, sql: Sql) -> None:
        """Does nothing, since every transaction here locks the whole file."""

    async def scrub(self) -> None:
        """Truncates the write-ahead log, which holds the pages as they were before the deletion."""
        async with self._write_lock:
            await self._writer.run("PRAGMA busy_timeout = 0")
            try:
                await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.run(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")

    async def damage(self) -> list[str]:
        """Returns what SQLite's own check finds wrong with the file."""
        return [found for (found,) in await self.reader.run("PRAGMA integrity_check(10)") if found != "ok"]

    async def copy_to(self, path: Path) -> None:
        """Makes a consistent copy in one file, while writers go on."""

        def copy() -> None:
            with (
                closing(sqlite3.connect(_existing_only(self.path), uri=True)) as source,
                closing(sqlite3.connect(path)) as target,
            ):
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")

        try:
            await asyncio.to_thread(copy)
        except sqlite3.OperationalError as error:
            raise Unavailable(f"{self.name} could not be copied: {error}") from error

    async def close(self) -> None:
        async with self._write_lock:
            try:
                await self.reader.connection.close()
            finally:
                await self._writer.connection.close()
