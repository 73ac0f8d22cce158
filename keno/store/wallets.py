"""Wallets, loaded and saved many at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from keno.rules.money import Cents
from keno.store import schema
from keno.store.database import Sql, given, into, replacing
from keno.store.rows import Membership, Request, RetainedLimits, Wallet, column_names, columns

_wallet_row = attrgetter(*column_names(Wallet))
_MOST_IN_A_QUERY = 256
_REQUEST_AT = len(column_names(Wallet))
_LIMITS_AT = _REQUEST_AT + len(column_names(Request))
_LOAD = f"""
    SELECT {columns(Wallet, "w")}, {columns(Request, "r")}, {columns(RetainedLimits, "l")}, {schema.LAST}
    FROM wanted
    LEFT JOIN wallets w ON w.server = wanted.server AND w.player = wanted.player
    LEFT JOIN requests r ON r.server = wanted.server AND r.player = wanted.player AND r.key = wanted.key
    LEFT JOIN retained_limits l ON l.player_hash = wanted.player_hash"""


class Wanted(NamedTuple):
    server: int
    player: int
    key: str  # of a request
    player_hash: str


@dataclass
class Found:
    wallets: list[Wallet] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    limits: list[RetainedLimits] = field(default_factory=list)
    last_beat: int = 0  # of the database's heartbeat


async def load(sql: Sql, wanted: Sequence[Wanted]) -> Found:
    """One query gets everything, since each query costs a hop to the database's thread."""
    found = Found()
    for at in range(0, len(wanted), _MOST_IN_A_QUERY):
        some = wanted[at : at + _MOST_IN_A_QUERY]
        values = given(len(some), "BIGINT", "BIGINT", "TEXT", "TEXT")
        query = f"WITH wanted ({columns(Wanted)}) AS ({values}) {_LOAD}"
        for row in await sql.run(query, *chain.from_iterable(some)):
            if row[0] is not None:
                found.wallets.append(Wallet(*row[:_REQUEST_AT]))
            if row[_REQUEST_AT] is not None:
                found.requests.append(Request(*row[_REQUEST_AT:_LIMITS_AT]))
            if row[_LIMITS_AT] is not None:
                found.limits.append(RetainedLimits(*row[_LIMITS_AT:-1]))
            found.last_beat = row[-1]
    return found


def copy(wallet: Wallet) -> Wallet:
    """Several times faster than the `copy` module, and every request makes one."""
    return Wallet(*_wallet_row(wallet))


async def save(sql: Sql, wallets: Sequence[Wallet]) -> None:
    rows = [*map(_wallet_row, wallets)]
    await sql.insert(into("wallets", Wallet), rows, replacing(Wallet, "player", "server"))


async def with_night_reminder(sql: Sql, server: int) -> list[int]:
    """Returns the members who asked to be mentioned when a night is announced."""
    query = "SELECT player, membership FROM wallets WHERE server = $1 AND night_reminder <> 0 ORDER BY player"
    return [player for player, membership in await sql.run(query, server) if membership == Membership.MEMBER]


async def of_player(sql: Sql, player: int) -> list[Wallet]:
    query = f"SELECT {columns(Wallet)} FROM wallets WHERE player = $1 ORDER BY server"
    return await sql.all(Wallet, query, player)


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
