"""A database is SQLite or PostgreSQL behind one interface. Queries number their parameters `$1, $2`."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from keno.store.rows import column_names, columns

T = TypeVar("T")
Row = Sequence[Any]
Pages = AsyncGenerator[Sequence[Row], None]


class StoreError(Exception):
    """The database can't be used. The message says why, for the host."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach. Nothing was written."""


class OutcomeUnknown(StoreError):
    """A commit failed in a way that does not say whether it took effect."""


class Sql(ABC):
    """An `Sql` runs queries, in or out of a transaction."""

    for_update = ""  # what makes a SELECT lock its rows, where a transaction doesn't lock everything

    @abstractmethod
    async def run(self, query: str, *values: Any) -> Sequence[Row]: ...

    @abstractmethod
    async def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "") -> None:
        """Adds the rows to `into`, which is a table and its columns, such as `facts (name, value)`."""

    @abstractmethod
    def stream(self, query: str, *values: Any) -> Pages:
        """Yields the rows of a large result, some at a time. It needs a snapshot or a transaction.

        The caller must close it, so that an interrupted job closes its cursor before its connection.
        """

    async def save(self, table: str, rows: Sequence[Any], *key: str, only: tuple[str, ...] = ()) -> None:
        """Adds rows of one type, a field to a column. With a `key`, each overwrites the row that has it."""
        if rows:
            kind: Any = type(rows[0])
            conflict = replacing(kind, *key, only=only) if key else ""
            await self.insert(into(table, kind), [*map(values_of(kind), rows)], conflict)

    async def all(self, kind: Callable[..., T], query: str, *values: Any) -> list[T]:
        return [kind(*row) for row in await self.run(query, *values)]

    async def one(self, kind: Callable[..., T], query: str, *values: Any) -> T | None:
        rows = await self.run(query, *values)
        return kind(*rows[0]) if rows else None

    async def number(self, query: str, *values: Any) -> int:
        rows = await self.run(query, *values)
        return int(rows[0][0] or 0) if rows else 0  # PostgreSQL's sum is a Decimal


class Database(ABC):
    dialect: ClassVar[str]  # how a migration marks a statement for this kind alone
    name: str  # safe to log
    reader: Sql  # sees only what is committed, and never waits for a writer
    through_pooler = False  # such as PgBouncer, which hides who else is connected

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        """Commits at the end, or rolls back on an error. A process runs one at a time, in turn."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Sql]:
        """Opens one unchanging view for a long read, on a connection of its own."""

    @abstractmethod
    async def has_table(self, sql: Sql, name: str) -> bool: ...

    @abstractmethod
    async def lock_schema(self, sql: Sql) -> None:
        """Keeps other processes from migrating until this transaction ends."""

    @abstractmethod
    async def scrub(self) -> None:
        """Overwrites what is left on disk of deleted rows, unless that would have to wait for a reader."""

    @abstractmethod
    async def close(self) -> None: ...


@cache
def values_of(kind: Any) -> Callable[[Any], Row]:
    return attrgetter(*column_names(kind))


@cache
def into(table: str, row: Any) -> str:
    return f"{table} ({columns(row)})"


@cache
def replacing(row: Any, *key: str, only: tuple[str, ...] = ()) -> str:
    """Returns the conflict clause that makes an insert overwrite the row with the same key."""
    changed = ", ".join(f"{name} = excluded.{name}" for name in only or column_names(row) if name not in key)
    return f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changed}"


@cache
def given(count: int, *types: str) -> str:
    """Returns `count` rows of parameters to join against. PostgreSQL can't infer their types there."""
    cells = [f"CAST(${n + 1} AS {types[n % len(types)]})" for n in range(count * len(types))]
    rows = (", ".join(cells[at : at + len(types)]) for at in range(0, len(cells), len(types)))
    return "VALUES " + ", ".join(f"({row})" for row in rows)


def marks(count: int, first: int = 1) -> str:
    return ", ".join(f"${n}" for n in range(first, first + count))
