"""Reads and writes every wallet of a server, as set-based SQL."""

from dataclasses import dataclass

from keno.rules.money import Cents
from keno.store.database import Sql

NO_END = 2**63 - 1


@dataclass(frozen=True, kw_only=True)
class BulkJob:
    reason: str  # of its ledger entries
    amount: Cents | None  # the starting bankroll. An import that sets bankrolls has none.
    actor: int | None
    at: int
    after_player: int = 0  # players up to this id are done


async def step_end(sql: Sql, table: str, server: int, job: BulkJob, size: int) -> int | None:
    """The last player of the job's next step, or None if that step is its last."""
    query = f"SELECT player FROM {table} WHERE server = $1 AND player > $2 ORDER BY player LIMIT 1 OFFSET $3"
    return await sql.one(int, query, server, job.after_player, size - 1)


async def reset_some(sql: Sql, server: int, job: BulkJob, size: int) -> int | None:
    """Returns the next bankrolls to the start through the ledger, and clears their season's figures."""
    last_player = await step_end(sql, "wallets", server, job, size)
    step = server, job.after_player, last_player or NO_END
    start = "CASE WHEN start_owed = 0 THEN CAST($4 AS BIGINT) ELSE 0 END"
    changing = f"""server = $1 AND player > $2 AND player <= $3
        AND (bankroll <> {start} OR season_rounds > 0 OR giftable > 0)"""
    await sql.run(
        f"""INSERT INTO entries (server, player, number, at, reason, amount, balance, actor)
        SELECT server, player, entries + 1, CAST($5 AS BIGINT), CAST($6 AS TEXT),
            {start} - bankroll, {start}, CAST($7 AS BIGINT)
        FROM wallets WHERE {changing} ORDER BY player""",
        *(*step, job.amount, job.at, job.reason, job.actor),
    )
    await sql.run(
        f"""UPDATE wallets SET entries = entries + 1, bankroll = {start}, season_net = 0, season_rounds = 0,
        unshown_prizes = 0, giftable = 0, profit = CASE WHEN profit < 0 THEN profit ELSE 0 END
        WHERE {changing}""",
        *(*step, job.amount),
    )
    return last_player


async def bankrolls(sql: Sql, server: int) -> list[tuple[int, Cents]]:
    query = "SELECT player, bankroll FROM wallets WHERE server = $1 ORDER BY bankroll DESC, player"
    return [(player, bankroll) for player, bankroll in await sql.run(query, server)]
