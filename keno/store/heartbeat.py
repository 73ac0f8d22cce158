"""The heartbeat: when the bot last had this database. It is one of the facts, which every format has."""

from keno.store import schema
from keno.store.database import Database, Sql

# This is an expression, so that a query for something else can bring the heartbeat along.
LAST = "coalesce((SELECT CAST(value AS BIGINT) FROM facts WHERE name = 'heartbeat'), 0)"


async def last(sql: Sql) -> int:
    """Returns 0 if there has been none."""
    return await sql.number(f"SELECT {LAST}")


async def record(sql: Sql, now: int) -> None:
    await schema.set_fact(sql, "heartbeat", str(now))


async def erase(sql: Sql) -> None:
    """Makes the database count as behind, however soon a bot is started on it."""
    await sql.run("DELETE FROM facts WHERE name = 'heartbeat'")


async def lock_every_server(database: Database, sql: Sql) -> None:
    """Waits for other processes' changes to end, and keeps new ones out until this transaction ends."""
    await database.lock_schema(sql)  # which has no time limit, so a process waits out another's recovery
    if database.dialect == "postgres":
        await sql.run("LOCK TABLE servers IN EXCLUSIVE MODE")
