"""These queries read and write a player's rows: their wallet, entries, rounds, requests and retired seeds.

Only a wallet is ever changed. Rows of the other tables are only added, as are pay tables and pot entries.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from keno import Value
from keno.rules import Board, Cents, Draw, Outcome, PayTable, Wager, format_numbers, parse_numbers
from keno.rules.draw import InstantOrigin, LiveOrigin, Seeds
from keno.rules.records import AdminAction, Entry, Reason, Round, SeasonPlace
from keno.store import rows, schema
from keno.store.database import Row, Sql, given, marks, values_of
from keno.store.rows import Request, RetainedLimits, RetiredSeed, RoundRow, Run, Wallet, column_names, columns

NO_END = 2**63 - 1  # no player's id is higher
# Selected after the columns of a round or a ticket, so that its wager can be read whole.
TABLE_CONTENT = "(SELECT content FROM paytables WHERE digest = paytable)"

_SPAN = "WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 ORDER BY number"
_TABLE_OF = {
    Entry: "entries",
    Request: "requests",
    RetiredSeed: "retired_seeds",
    rows.PotEntry: "pot_entries",
    SeasonPlace: "season_places",
    AdminAction: "actions",
    rows.Announcement: "announcements",
}
_MOST_IN_A_QUERY = 256
_REQUEST_AT = len(column_names(Wallet))
_LIMITS_AT = _REQUEST_AT + len(column_names(Request))
_LOAD = f"""
    SELECT {columns(Wallet, "w")}, {columns(Request, "r")}, {columns(RetainedLimits, "l")},
        {schema.LAST_HEARTBEAT}
    FROM wanted
    LEFT JOIN wallets w ON w.server = wanted.server AND w.player = wanted.player
    LEFT JOIN requests r ON r.server = wanted.server AND r.player = wanted.player AND r.key = wanted.key
    LEFT JOIN retained_limits l ON l.player_hash = wanted.player_hash"""


class Wanted(NamedTuple):
    """A request needs these rows: its wallet, any earlier request of its key, and its player's limits."""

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


class BulkJob(Value):
    """A bulk job resets or imports all of a server's bankrolls, some at a time."""

    reason: str  # of its ledger entries
    amount: Cents | None  # the starting bankroll. An import that sets bankrolls has none.
    actor: int | None
    at: int
    after_player: int = 0  # players up to this id are done


async def load_wallets(sql: Sql, wanted: Sequence[Wanted]) -> Found:
    """Returns the wanted rows that exist. One query gets them all, since each costs a hop between threads."""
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


def copy_wallet(wallet: Wallet) -> Wallet:
    """Returns a copy several times faster than the `copy` module does, since every request makes one."""
    return Wallet(*values_of(Wallet)(wallet))


async def save_wallets(sql: Sql, wallets: Sequence[Wallet]) -> None:
    await sql.save("wallets", wallets, "player", "server")


async def with_reminder(sql: Sql, server: int, column: str, since: int) -> list[int]:
    """Returns the members who want a mention, by a column of their wallet that is at least `since`."""
    query = f"SELECT player, membership FROM wallets WHERE server = $1 AND {column} <> 0 AND {column} >= $2"
    found = await sql.run(query, server, since)
    return sorted(player for player, membership in found if membership == rows.Membership.MEMBER)


async def wallets_of(sql: Sql, player: int) -> list[Wallet]:
    query = f"SELECT {columns(Wallet)} FROM wallets WHERE player = $1 ORDER BY server"
    return await sql.all(Wallet, query, player)


async def step_end(sql: Sql, table: str, server: int, job: BulkJob, size: int) -> int | None:
    """Returns the last player of the job's next step, or None if that step is its last."""
    query = f"SELECT player FROM {table} WHERE server = $1 AND player > $2 ORDER BY player LIMIT 1 OFFSET $3"
    return await sql.one(int, query, server, job.after_player, size - 1)


async def reset_some(sql: Sql, server: int, job: BulkJob, size: int) -> int | None:
    """Resets the next bankrolls through the ledger, clears their season's figures, and returns `step_end`."""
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
    if job.reason == Reason.SEASON:  # crowns are not money, so a mere reset leaves them
        in_step = "server = $1 AND player > $2 AND player <= $3"
        await sql.run(f"UPDATE wallets SET season_crowns = 0 WHERE {in_step} AND season_crowns <> 0", *step)
    return last_player


async def bankrolls(sql: Sql, server: int) -> list[tuple[int, Cents]]:
    query = "SELECT player, bankroll FROM wallets WHERE server = $1 ORDER BY bankroll DESC, player"
    return [(player, bankroll) for player, bankroll in await sql.run(query, server)]


async def append(sql: Sql, added: Sequence[NamedTuple]) -> None:
    """Adds each row, whether a player's or a server's, to the table of its kind."""
    for kind, table in _TABLE_OF.items():
        await sql.save(table, [row for row in added if type(row) is kind])


async def add_rounds(sql: Sql, played: Sequence[Round]) -> None:
    await sql.save("rounds", [*map(_row_of, played)])


async def _rounds(sql: Sql, where: str, *values: int) -> list[Round]:
    found = await sql.run(f"SELECT {columns(RoundRow)}, {TABLE_CONTENT} FROM rounds {where}", *values)
    return [_round_of(RoundRow(*row), PayTable.from_content(content)) for *row, content in found]


async def rounds(sql: Sql, server: int, player: int, first: int, last: int) -> list[Round]:
    return await _rounds(sql, _SPAN, server, player, first, last)


async def rounds_among(sql: Sql, server: int, player: int, numbers: Collection[int]) -> list[Round]:
    where = f"WHERE server = $1 AND player = $2 AND number IN ({marks(len(numbers), 3)})"
    return await _rounds(sql, where, server, player, *numbers) if numbers else []


async def latest_balls(
    sql: Sql, server: int, player: int, board: Board, *, among: int, most: int
) -> Sequence[Row]:
    """Returns the balls, channel and draw of this board's rounds among the last `among`, latest first."""
    stored = await sql.run("SELECT digest, content FROM paytables")
    digests = [digest for digest, content in stored if PayTable.from_content(content).board == board]
    if not digests:
        return []
    query = f"""SELECT balls, channel, draw FROM rounds WHERE server = $1 AND player = $2
        AND number > (SELECT rounds FROM wallets WHERE server = $1 AND player = $2) - $3
        AND paytable IN ({marks(len(digests), 5)}) ORDER BY number DESC LIMIT $4"""
    return await sql.run(query, server, player, among, most, *digests)


async def revealed_seeds(sql: Sql, played: Round) -> Seeds | None:
    """Returns the seeds of a round's draw, or None while its server seed is still in use."""
    origin = played.draw.origin
    if isinstance(origin, InstantOrigin):
        table, owner, number = "retired_seeds WHERE player", played.player, origin.seed_number
    else:
        table, owner, number = "draws WHERE channel", origin.channel, origin.number
    query = f"SELECT seed, client_seed FROM {table} = $1 AND server = $2 AND number = $3"
    for seed, client_seed in await sql.run(query, owner, played.server, number):
        return Seeds(server_seed=seed, client_seed=client_seed)
    return None


async def entries(sql: Sql, server: int, player: int, first: int, last: int) -> list[Entry]:
    return await sql.all(Entry, f"SELECT {columns(Entry)} FROM entries {_SPAN}", server, player, first, last)


async def balances(sql: Sql, server: int, player: int, numbers: Sequence[int]) -> list[Cents]:
    """Returns the bankroll after each of these entries."""
    query = f"""SELECT balance FROM entries
        WHERE server = $1 AND player = $2 AND number IN ({marks(len(numbers), 3)}) ORDER BY number"""
    return await sql.all(int, query, server, player, *numbers)


async def extreme_entries(sql: Sql, server: int, player: int) -> list[int]:
    """Returns the numbers of the entries that left the lowest and the highest bankroll."""
    query = "SELECT number FROM entries WHERE server = $1 AND player = $2 ORDER BY balance"
    lowest = await sql.all(int, f"{query} ASC LIMIT 1", server, player)
    return lowest + await sql.all(int, f"{query} DESC LIMIT 1", server, player)


async def request(sql: Sql, id: rows.RequestId) -> Request | None:
    query = f"SELECT {columns(Request)} FROM requests WHERE server = $1 AND player = $2 AND key = $3"
    return await sql.one(Request, query, id.server, id.player, id.key)


async def forget_requests(sql: Sql, before: int) -> None:
    """Removes old keys, except those of rounds, which the buttons on their results and the history need."""
    await sql.run("DELETE FROM requests WHERE at < $1 AND rounds_played = 0", before)


async def retired_seeds(sql: Sql, server: int, player: int, first: int, last: int) -> list[RetiredSeed]:
    query = f"SELECT {columns(RetiredSeed)} FROM retired_seeds {_SPAN}"
    return await sql.all(RetiredSeed, query, server, player, first, last)


async def add_paytables(sql: Sql, tables: Iterable[PayTable]) -> None:
    contents = sorted((table.digest, table.content) for table in tables)
    await sql.insert("paytables (digest, content)", contents, "ON CONFLICT DO NOTHING")


async def wins(sql: Sql, server: int, player: int, among: range, most: int) -> list[Entry]:
    """Returns jackpots, contests' prizes, and prizes above their stakes, in the order of the range."""
    query = f"""SELECT {columns(Entry)} FROM entries e
        WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 AND amount > 0 AND (
            reason IN ('{Reason.JACKPOT}', '{Reason.NIGHT_PRIZE}', '{Reason.DAILY_PRIZE}') OR amount > (
                SELECT stake FROM rounds r WHERE r.server = $1 AND r.player = $2 AND r.number = e.round))
        ORDER BY number {"ASC" if among.step > 0 else "DESC"} LIMIT $5"""
    return await sql.all(Entry, query, server, player, *sorted((among[0], among[-1])), most)


async def runs_with(sql: Sql, server: int, player: int, rounds: Collection[int]) -> dict[int, range]:
    """Returns, for each of these rounds that was played in a run, all the rounds of that run."""
    if not rounds:
        return {}
    runs = "FROM requests WHERE player = $1 AND server = $2 AND rounds_played > 1"
    query = f"""SELECT first_round, rounds_played {runs} AND first_round <= $4 AND first_round >= coalesce(
        (SELECT first_round {runs} AND first_round <= $3 ORDER BY first_round DESC LIMIT 1), $3)"""
    found = await sql.run(query, player, server, min(rounds), max(rounds))
    spans = [range(first, first + count) for first, count in found]
    return {number: span for number in rounds for span in spans if number in span}


async def fold(sql: Sql, entry: Entry, rounds: range) -> Run | None:
    """Returns the run of these rounds, given any of its entries, or None if it has just been deleted."""
    reach = 2 * len(rounds)  # a round has a stake, and may have a prize
    query = """SELECT run.first_entry, run.last_entry, CAST($5 AS BIGINT), CAST($6 AS BIGINT),
            CAST($7 AS BIGINT), CAST(run.amount AS BIGINT), e.balance
        FROM (
            SELECT min(number) AS first_entry, max(number) AS last_entry, sum(amount) AS amount FROM entries
            WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 AND round BETWEEN $5 AND $6
        ) AS run JOIN entries e ON e.server = $1 AND e.player = $2 AND e.number = run.last_entry"""
    near = entry.number - reach, entry.number + reach
    return await sql.one(Run, query, entry.server, entry.player, *near, rounds[0], rounds[-1], entry.at)


def wager_of(row: RoundRow | rows.TicketRow, table: PayTable) -> Wager:
    """Returns the wager that a row records. The row's stake is the whole cost of one draw."""
    wager = Wager.from_stored(parse_numbers(row.numbers), row.extras, stake=row.stake, table=table)
    return replace(wager, stake=row.stake // wager.stakes) if row.extras else wager


def origin_of(row: RoundRow) -> InstantOrigin | LiveOrigin:
    if row.channel is None:
        return InstantOrigin(seed_number=row.seed_number or 0, nonce=row.nonce or 0)
    return LiveOrigin(channel=row.channel, number=row.draw or 0)


def _round_of(row: RoundRow, table: PayTable) -> Round:
    return Round(
        server=row.server,
        player=row.player,
        number=row.number,
        at=row.at,
        wager=wager_of(row, table),
        draw=Draw(balls=parse_numbers(row.balls), wheel=row.wheel, origin=origin_of(row)),
        outcome=Outcome(hits=row.hits, prize=row.prize),
        added_to_pot=row.added_to_pot,
    )


def _row_of(played: Round) -> RoundRow:
    origin = played.draw.origin
    if isinstance(origin, InstantOrigin):
        origin_columns = {"seed_number": origin.seed_number, "nonce": origin.nonce}
    else:
        origin_columns = {"channel": origin.channel, "draw": origin.number}
    return RoundRow(
        server=played.server,
        player=played.player,
        number=played.number,
        at=played.at,
        stake=played.wager.total,
        extras=played.wager.extras,
        numbers=format_numbers(played.wager.numbers),
        paytable=played.wager.table.digest,
        balls=format_numbers(played.draw.balls),
        wheel=played.draw.wheel,
        hits=played.outcome.hits,
        prize=played.outcome.prize,
        added_to_pot=played.added_to_pot,
        **origin_columns,
    )
