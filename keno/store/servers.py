"""These queries keep servers, their admin logs, their announcements and why the bot last failed to post."""

from collections.abc import Collection, Sequence
from dataclasses import astuple
from typing import Literal

from keno.rules.records import AdminAction
from keno.store.database import Sql, into, marks
from keno.store.rows import Announcement, Server, columns

_ACTIONS = f"SELECT {columns(AdminAction)} FROM actions WHERE server = $1"
_DUE_TIMES = {
    "draws": ("closes_at", "lobby_due_at", "result_due_at"),
    "servers": ("jackpot_at", "season_at"),
    "announcements": ("due_at",),
    "rentals": ("due_at",),
    "contests": ("due_at", "post_due_at"),
}


async def find(sql: Sql, ids: Collection[int], lock: str = "") -> dict[int, Server]:
    query = f"SELECT {columns(Server)} FROM servers WHERE id IN ({marks(len(ids))}) ORDER BY id {lock}"
    return {server.id: server for server in await sql.all(Server, query, *ids)}


async def lock(sql: Sql, ids: Collection[int]) -> dict[int, Server]:
    """Locks servers in key order. That guards everything in them, their wallets too.

    A server's traffic reaches one process, which writes one batch at a time, so a finer lock gains nothing.
    """
    found = await find(sql, ids, sql.for_update)
    if len(found) == len(ids):
        return found
    missing = [astuple(Server(id=id)) for id in sorted(ids) if id not in found]
    await sql.insert(into("servers", Server), missing, "ON CONFLICT DO NOTHING")
    return await find(sql, ids, sql.for_update)


async def save(sql: Sql, servers: Sequence[Server]) -> None:
    await sql.save("servers", servers, "id")


async def actions(sql: Sql, server: int, skip: int, most: int) -> list[AdminAction]:
    query = f"{_ACTIONS} ORDER BY serial DESC LIMIT $2 OFFSET $3"
    return await sql.all(AdminAction, query, server, most, skip)


async def action(sql: Sql, server: int, serial: int) -> AdminAction:
    (found,) = await sql.all(AdminAction, f"{_ACTIONS} AND serial = $2", server, serial)
    return found


async def announcements_due(sql: Sql, by: int) -> list[Announcement]:
    # Sorted here: asked to do it, SQLite reads every announcement in key order instead of using the index.
    query = f"SELECT {columns(Announcement)} FROM announcements WHERE due_at <= $1"
    return sorted(await sql.all(Announcement, query, by))


async def put_off_announcement(sql: Sql, announcement: Announcement, until: int) -> None:
    query = "UPDATE announcements SET due_at = $3 WHERE server = $1 AND serial = $2"
    await sql.run(query, announcement.server, announcement.serial, until)


async def remove_announcement(sql: Sql, announcement: Announcement) -> None:
    query = "DELETE FROM announcements WHERE server = $1 AND serial = $2"
    await sql.run(query, announcement.server, announcement.serial)


async def set_last_failure(sql: Sql, server: int, channel: int, cause: str, at: int) -> None:
    """Keeps why the bot last failed in a channel. A blank cause clears it."""
    await sql.run("DELETE FROM troubles WHERE server = $1 AND channel = $2", server, channel)
    if cause:
        await sql.insert("troubles (server, channel, cause, at)", [(server, channel, cause, at)])


async def drop_old_failures(sql: Sql, before: int) -> None:
    await sql.run("DELETE FROM troubles WHERE at < $1", before)


async def last_failures(sql: Sql, server: int) -> dict[int, str]:
    """Returns why the bot last failed to post, by channel, with the latest failure first."""
    rows = await sql.run("SELECT channel, cause FROM troubles WHERE server = $1 ORDER BY at DESC", server)
    return {channel: cause for channel, cause in rows}  # noqa: C416 (a row is not typed as a pair)


async def due(sql: Sql, time: Literal["jackpot_at", "season_at"], by: int) -> list[Server]:
    return await sql.all(Server, f"SELECT {columns(Server)} FROM servers WHERE {time} <= $1", by)


async def with_bulk_jobs(sql: Sql) -> list[int]:
    return await sql.all(int, "SELECT id FROM servers WHERE bulk_job IS NOT NULL")


async def next_due(sql: Sql) -> int | None:
    """Returns the soonest of all stored due times."""
    times = (
        f"SELECT min({at}) AS at FROM {table} WHERE {at} IS NOT NULL"
        for table in _DUE_TIMES
        for at in _DUE_TIMES[table]
    )
    ((soonest,),) = await sql.run(f"SELECT min(at) FROM ({' UNION ALL '.join(times)}) AS times")
    return None if soonest is None else int(soonest)
