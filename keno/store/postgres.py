"""A PostgreSQL database is used through a pool of asyncpg. No message here shows its password."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg

from keno.store.database import Database, OutcomeUnknown, Pages, Row, Sql, StoreError, Unavailable, marks

# Options of other clients, which asyncpg would send to the server as settings. None of them protects data.
_IGNORED = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("fallback_application_name", "load_balance_hosts", "sslcompression", "sslsni"),
    *("pgbouncer", "connection_limit", "pool_timeout"),
)
_UNSUPPORTED_PROTECTIONS = ("channel_binding", "gssencmode")
_WAIT_SECONDS = 5  # for a connection or a lock
_CONNECTIONS = 6
_SCHEMA_LOCK = 0x6B656E6F
_SETTINGS = {"lock_timeout": f"{_WAIT_SECONDS}s", "synchronous_commit": "on"}
_SET_FOR_TRANSACTION = "".join(f"; SET LOCAL {name} = '{value}'" for name, value in _SETTINGS.items())
_TEMPORARY = (  # the server is down, starting or full, so a later try may work
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)
_UNAVAILABLE = (
    *_TEMPORARY,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.LockNotAvailableError,
    asyncpg.TransactionRollbackError,
)


@contextmanager
def _raising_unavailable() -> Iterator[None]:
    try:
        yield
    except _UNAVAILABLE as error:
        raise Unavailable(str(error) or type(error).__name__) from error


class _Connection(Sql):
    for_update = "FOR UPDATE"

    def __init__(self, connection: Any) -> None:
        self._connection = connection  # one connection, or the pool

    async def run(self, query: str, *values: Any) -> Sequence[Row]:
        with _raising_unavailable():
            rows: Sequence[Row] = await self._connection.fetch(query, *values)
        return rows

    async def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "") -> None:
        if rows:
            query = f"INSERT INTO {into} VALUES ({marks(len(rows[0]))}) {on_conflict}"
            with _raising_unavailable():
                await self._connection.executemany(query, rows)

    async def stream(self, query: str, *values: Any) -> Pages:
        with _raising_unavailable():
            # Unnamed, since a named statement would stay in a session that a pooler gives to others.
            cursor = await (await self._connection.prepare(query, name="")).cursor(*values)
            while rows := await cursor.fetch(2000):
                yield rows


class Postgres(Database):
    dialect = "postgres"

    def __init__(self, name: str, pool: Any, *, through_pooler: bool) -> None:
        self.name, self._pool, self.through_pooler = name, pool, through_pooler
        self.reader = _Connection(pool)
        self._write_lock = asyncio.Lock()
        self._long_reads = asyncio.Semaphore(_CONNECTIONS // 2)  # so that exports can't keep bets waiting

    @classmethod
    async def open(cls, location: str) -> Self:
        name, url, timeout = _read_url(location)
        try:
            through_pooler = await _inspect_server(name, url, timeout)
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=_CONNECTIONS,
                timeout=timeout,
                command_timeout=120,
                reset=_nothing_to_reset,
                # A pooler may give each transaction another session, so nothing can be kept in one.
                statement_cache_size=0 if through_pooler else 100,
                server_settings=None if through_pooler else _SETTINGS,
            )
        except (*_UNAVAILABLE, asyncpg.PostgresError, ValueError) as error:
            raise _why_not_opened(name, error) from None
        return cls(name, pool, through_pooler=through_pooler)

    @asynccontextmanager
    async def _in_transaction(self, level: str) -> AsyncIterator[Any]:
        begin = f"BEGIN ISOLATION LEVEL {level}"
        with _raising_unavailable():
            connection = await self._pool.acquire(timeout=_WAIT_SECONDS)
        try:
            with _raising_unavailable():
                await connection.execute(begin + _SET_FOR_TRANSACTION if self.through_pooler else begin)
            yield connection
        finally:
            # A connection that is lost has been rolled back by the server.
            with suppress(*_UNAVAILABLE):
                if connection.is_in_transaction():
                    await connection.execute("ROLLBACK")
            with suppress(*_UNAVAILABLE):
                await self._pool.release(connection)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self._write_lock, self._in_transaction("READ COMMITTED") as connection:
            yield _Connection(connection)
            try:
                await connection.execute("COMMIT")
            except _UNAVAILABLE as error:
                raise OutcomeUnknown(str(error)) from error

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Sql]:
        async with self._long_reads, self._in_transaction("REPEATABLE READ READ ONLY") as view:
            yield _Connection(view)

    async def has_table(self, sql: Sql, name: str) -> bool:
        query = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1"
        return bool(await sql.run(query, name))

    async def lock_schema(self, sql: Sql) -> None:
        await sql.run("SET LOCAL lock_timeout = 0")
        await sql.run("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK)

    async def scrub(self) -> None:
        """Does nothing, since PostgreSQL's autovacuum frees deleted rows by itself."""

    async def close(self) -> None:
        async with self._write_lock:
            await self._pool.close()


def _read_url(url: str) -> tuple[str, str, int]:
    """Returns a name that is safe to log, the URL as asyncpg takes it, and the seconds to wait for it."""
    try:
        parts = urlsplit(url)
        if "@" in parts.path + parts.fragment:
            raise ValueError("part of the password would be taken for the database's name")
        name = f"postgresql://{parts.hostname or ''}{f':{parts.port}' if parts.port else ''}{parts.path}"
    except ValueError:  # its message may quote the password
        raise StoreError(
            "The database URL is malformed. Write a / ? or # in a password as %2F %3F %23."
        ) from None
    options = {option: value for option, value in parse_qsl(parts.query) if option not in _IGNORED}
    for option in _UNSUPPORTED_PROTECTIONS:
        if options.pop(option, "disable") not in ("disable", "prefer"):
            raise StoreError(
                f"Keno's PostgreSQL driver has no {option}. Remove that option from the URL. To have "
                "the server's identity checked, use sslmode=verify-full&sslrootcert=CERTIFICATE_FILE."
            )
    if not (seconds := options.pop("connect_timeout", "0")).isdecimal():
        raise StoreError("In the database URL, connect_timeout takes a whole number of seconds.")
    return name, f"{url.partition('?')[0]}?{urlencode(options)}", int(seconds) or _WAIT_SECONDS


async def _nothing_to_reset(connection: Any) -> None:
    """Saves the pool's round trip to clear a connection, since no query here leaves state on one."""


async def _inspect_server(name: str, url: str, timeout: int) -> bool:
    """Refuses a database that can't hold every character, and says whether a pooler is in between."""
    connection = await asyncpg.connect(url, timeout=timeout, command_timeout=timeout, statement_cache_size=0)
    try:
        ((process, encoding),) = await connection.fetch("SELECT pg_backend_pid(), getdatabaseencoding()")
        if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores whatever bytes it is given
            raise StoreError(
                f"The database {name} has the encoding {encoding}, and Keno needs UTF8. Make another "
                "with: createdb --encoding UTF8 --locale C --template template0 --owner USER NEW_NAME\n"
                "If this one holds Keno's data, move it with: pg_dump OLD_NAME | psql NEW_NAME"
            )
        return bool(process != connection.get_server_pid())  # a pooler makes up the id that it announces
    finally:
        await connection.close()


def _why_not_opened(name: str, error: Exception) -> StoreError:
    message = f"The database {name} can't be opened: {str(error) or type(error).__name__}."
    # PgBouncer gives every refusal the code of a broken connection, so only its words tell them apart.
    if re.search("unsupported startup parameter|unrecognized configuration parameter", message):
        return StoreError(f"{message} Remove that option from the URL.")
    if re.search("authentication failed|no such (database|user)|SSL required", message):
        return StoreError(f"{message} Check the URL.")
    return Unavailable(message) if isinstance(error, _TEMPORARY) else StoreError(message)
