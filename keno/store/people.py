"""These queries find all that names one person, in every server, to limit, export or erase it."""

from collections.abc import Iterable

from keno.rules.records import AdminAction, SeasonPlace
from keno.store import contests, rentals, schema
from keno.store.database import Sql, into
from keno.store.rows import PotReason, RetainedLimits, columns

_OWNED_BY_WALLET = ("wallets", "entries", "rounds", "retired_seeds", "contenders")
_OWNED = ("requests", "imports")  # a player can have rows in these with no wallet
_NAMED_IN = (  # the tables and columns where a deleted id is blanked, since others need the row
    ("entries", "actor"),
    ("entries", "counterparty"),
    ("actions", "actor"),
    ("actions", "target"),
    ("season_places", "player"),
    ("contest_entrants", "player"),
)
_LIMITS = into("retained_limits", RetainedLimits)


async def limits_of(sql: Sql, player_hash: str) -> RetainedLimits:
    query = f"SELECT {columns(RetainedLimits)} FROM retained_limits WHERE player_hash = $1"
    return await sql.one(RetainedLimits, query, player_hash) or RetainedLimits(player_hash=player_hash)


async def lock_limits(sql: Sql, player_hash: str) -> RetainedLimits:
    # One statement, so that another process can't drop the row as expired between its making and its reading.
    query = f"""INSERT INTO {_LIMITS} VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player_hash)
        DO UPDATE SET player_hash = excluded.player_hash RETURNING {columns(RetainedLimits)}"""
    return (await sql.all(RetainedLimits, query, *RetainedLimits(player_hash=player_hash)))[0]


async def all_limits(sql: Sql, version: int = len(schema.MIGRATIONS)) -> list[RetainedLimits]:
    """Returns everyone's limits. With its format as `version`, an old backup is read as it is."""
    query = f"SELECT {columns(RetainedLimits)} FROM retained_limits"
    if version == 1:
        query = "SELECT mark, break_until, deleted_at, daily_day, daily_next FROM holds"
    return await sql.all(RetainedLimits, query)


async def save_limits(sql: Sql, limits: RetainedLimits) -> None:
    await sql.save("retained_limits", [limits], "player_hash")


async def drop_expired_limits(sql: Sql, now: int, deleted_before: int) -> None:
    """Keeps only the time of a deletion, until `forget_deletions`, since a backup may hold the data."""
    await sql.run("DELETE FROM retained_limits WHERE break_until <= $1 AND deleted_at = 0", now)
    query = """UPDATE retained_limits SET daily_day = 0, daily_next = 0, pace = '{}'
        WHERE deleted_at <= $1 AND (daily_day <> 0 OR pace <> '{}')"""
    await sql.run(query, deleted_before)


async def deletions_up_to(sql: Sql, moment: int) -> set[tuple[str, int]]:
    """Returns each deletion as the player's hash and its time."""
    query = "SELECT player_hash, deleted_at FROM retained_limits WHERE deleted_at BETWEEN 1 AND $1"
    return {(player_hash, at) for player_hash, at in await sql.run(query, moment)}


async def forget_deletions(sql: Sql, deletions: Iterable[tuple[str, int]]) -> None:
    query = "UPDATE retained_limits SET deleted_at = 0 WHERE player_hash = $1 AND deleted_at = $2"
    for player_hash, at in deletions:
        await sql.run(query, player_hash, at)


async def erase(sql: Sql, player: int, servers: Iterable[int]) -> None:
    """Removes their own rows, and blanks their id in the rows that others' records need."""
    await contests.withdraw(sql, player)
    await rentals.end_all_of(sql, player)
    for server in servers:
        query = f"""INSERT INTO pot_entries (server, reason, amount)
            SELECT server, '{PotReason.DELETED_ROUNDS}', sum(added_to_pot) FROM rounds
            WHERE server = $1 AND player = $2 AND added_to_pot > 0 GROUP BY server"""
        await sql.run(query, server, player)
        for table in _OWNED_BY_WALLET:
            await sql.run(f"DELETE FROM {table} WHERE server = $1 AND player = $2", server, player)
        query = "UPDATE tickets SET player = NULL, round = NULL WHERE server = $1 AND player = $2"
        await sql.run(query, server, player)
    for table in _OWNED:
        await sql.run(f"DELETE FROM {table} WHERE player = $1", player)
    for table, column in _NAMED_IN:
        await sql.run(f"UPDATE {table} SET {column} = NULL WHERE {column} = $1", player)
    await sql.run("UPDATE announcements SET detail = replace(detail, $1, '[null,')", f"[{player},")
    query = "UPDATE servers SET bulk_job = replace(bulk_job, $1, ' null,') WHERE bulk_job IS NOT NULL"
    await sql.run(query, f" {player},")


async def everyone(sql: Sql) -> list[int]:
    """Returns each player's id that is stored anywhere."""
    places = [*((table, "player") for table in ("wallets", *_OWNED)), *_NAMED_IN]
    selects = (f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL" for table, column in places)
    return await sql.all(int, " UNION ".join(selects))


async def with_wallets(sql: Sql) -> list[int]:
    return await sql.all(int, "SELECT DISTINCT player FROM wallets")


async def season_places(sql: Sql, player: int) -> list[SeasonPlace]:
    query = f"SELECT {columns(SeasonPlace)} FROM season_places WHERE player = $1"
    return await sql.all(SeasonPlace, query, player)


async def actions(sql: Sql, player: int) -> list[AdminAction]:
    query = f"""SELECT {columns(AdminAction)} FROM actions WHERE actor = $1 OR target = $1
        ORDER BY server, serial"""
    return await sql.all(AdminAction, query, player)
