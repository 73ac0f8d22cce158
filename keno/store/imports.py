"""These queries keep a server's one waiting import, from its preview until it is applied."""

from collections.abc import Sequence
from typing import NamedTuple

from keno.rules import HOUR, Cents
from keno.store.database import Sql, replacing
from keno.store.ledger import NO_END, BulkJob, step_end
from keno.store.rows import Membership, columns

IMPORT_WAITS = HOUR
_WITH_WALLETS = """imports i LEFT JOIN wallets w ON w.server = i.server AND w.player = i.player
    WHERE i.server = $1 AND i.fault = ''"""
# $2 is NULL to set bankrolls. To add to them, it is the starting money, for whoever has not had it.
_BANKROLL_AFTER = """i.balance
    + coalesce(coalesce(w.bankroll, 0) + coalesce(w.start_owed, 1) * CAST($2 AS BIGINT), 0)"""


class ImportFile(NamedTuple):
    key: str  # of the upload
    at: int
    plan: str


class StagedRow(NamedTuple):
    player: int
    line: int
    cells: str
    balance: Cents = 0
    rounded: int = 0
    fault: str = ""


class Totals(NamedTuple):
    rows: int
    existing: int  # players who have a bankroll already
    started: int  # those of them whose starting money is not still owed
    rounded: int
    highest_after: Cents
    bankrolls: int  # in the whole server, before the import
    amount: Cents


_ROWS = f"SELECT {columns(StagedRow)} FROM imports WHERE server = $1"


async def file(sql: Sql, server: int, now: int) -> ImportFile | None:
    query = "SELECT key, at, plan FROM import_files WHERE server = $1 AND at >= $2"
    return await sql.one(ImportFile, query, server, now - IMPORT_WAITS)


async def start_import(sql: Sql, server: int, new: ImportFile) -> None:
    await _drop_import(sql, server)
    await sql.insert("import_files (server, key, at, plan)", [(server, *new)])


async def save_plan(sql: Sql, server: int, plan: str) -> None:
    await sql.run("UPDATE import_files SET plan = $2 WHERE server = $1", server, plan)


async def save_rows(sql: Sql, server: int, source: ImportFile, rows: Sequence[StagedRow]) -> None:
    values = [(server, source.key, source.at, *row) for row in rows]
    conflict = replacing(StagedRow, "server", "player")
    await sql.insert(f"imports (server, key, at, {columns(StagedRow)})", values, conflict)


async def lock_rows(sql: Sql, server: int, after: int, most: int) -> list[StagedRow]:
    query = f"{_ROWS} AND player > $2 ORDER BY player LIMIT $3 {sql.for_update}"
    return await sql.all(StagedRow, query, server, after, most)


async def largest(sql: Sql, server: int, most: int) -> list[StagedRow]:
    query = f"{_ROWS} AND fault = '' ORDER BY balance DESC, player LIMIT $2"
    return await sql.all(StagedRow, query, server, most)


async def first_with_fault(sql: Sql, server: int, fault: str, most: int) -> list[StagedRow]:
    return await sql.all(StagedRow, f"{_ROWS} AND fault = $2 ORDER BY line LIMIT $3", server, fault, most)


async def count_faults(sql: Sql, server: int) -> dict[str, int]:
    query = "SELECT fault, count(*) FROM imports WHERE server = $1 AND fault <> '' GROUP BY fault"
    return {fault: int(count) for fault, count in await sql.run(query, server)}


async def totals(sql: Sql, server: int, adding_to: Cents | None) -> Totals:
    # The amount is summed in two parts, since the whole can pass 2^63.
    query = f"""SELECT count(*), count(w.player), sum(1 - w.start_owed), sum(i.rounded),
        max({_BANKROLL_AFTER}), (SELECT count(*) FROM wallets WHERE server = $1),
        sum(i.balance / 1000000), sum(i.balance % 1000000) FROM {_WITH_WALLETS}"""
    (found,) = await sql.run(query, server, adding_to)
    *figures, millions, rest = (int(value or 0) for value in found)
    return Totals._make([*figures, millions * 1_000_000 + rest])


async def apply_some(sql: Sql, server: int, job: BulkJob, size: int) -> int | None:
    """Applies and removes the next rows. Returns the last player of them, unless no more are left."""
    last_player = await step_end(sql, "imports", server, job, size)
    values = server, job.amount, job.after_player, last_player or NO_END
    in_step = f"{_WITH_WALLETS} AND i.player > $3 AND i.player <= $4 ORDER BY i.player"
    await sql.run(
        f"""INSERT INTO entries (server, player, number, at, reason, amount, balance, actor)
        SELECT i.server, i.player, coalesce(w.entries, 0) + 1, CAST($5 AS BIGINT), CAST($6 AS TEXT),
            {_BANKROLL_AFTER} - coalesce(w.bankroll, 0), {_BANKROLL_AFTER}, CAST($7 AS BIGINT)
        FROM {in_step}""",
        *(*values, job.at, job.reason, job.actor),
    )
    # An import settles the starting money. A wallet that it makes is not yet known to be a member's.
    await sql.run(
        f"""INSERT INTO wallets (server, player, bankroll, entries, membership)
        SELECT i.server, i.player, {_BANKROLL_AFTER}, 1, {Membership.UNKNOWN:d}
        FROM {in_step} ON CONFLICT (player, server) DO UPDATE
        SET bankroll = excluded.bankroll, entries = wallets.entries + 1, start_owed = 0,
            unshown_prizes = CASE WHEN CAST($2 AS BIGINT) IS NULL THEN 0 ELSE wallets.unshown_prizes END""",
        *values,
    )
    if last_player:
        await sql.run("DELETE FROM imports WHERE server = $1 AND player <= $2", server, last_player)
    else:
        await _drop_import(sql, server)
    return last_player


async def _drop_import(sql: Sql, server: int) -> None:
    for table in "imports", "import_files":
        await sql.run(f"DELETE FROM {table} WHERE server = $1", server)


async def drop_old_imports(sql: Sql, now: int) -> None:
    being_applied = "SELECT id FROM servers WHERE bulk_job IS NOT NULL"
    for table in "imports", "import_files":
        query = f"DELETE FROM {table} WHERE at < $1 AND server NOT IN ({being_applied})"
        await sql.run(query, now - IMPORT_WAITS)
