"""The tables that only grow: entries, rounds, requests, retired seeds, pot entries and pay tables."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from keno.rules.board import Board, format_numbers, parse_numbers
from keno.rules.draw import Draw, InstantOrigin, LiveOrigin, Seeds
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.records import Entry, Reason, Round
from keno.rules.wager import Outcome, Wager
from keno.store.database import Sql, into, marks
from keno.store.rows import PotEntry, Request, RequestId, RetiredSeed, RoundRow, Run, TicketRow, columns

_SPAN = "WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 ORDER BY number"
# Selected after the columns of a round or a ticket, so that its wager can be read whole.
TABLE_CONTENT = "(SELECT content FROM paytables WHERE digest = paytable)"


class RoundBalls(NamedTuple):
    balls: str
    channel: int | None
    draw: int | None


def wager_of(row: RoundRow | TicketRow, table: PayTable) -> Wager:
    """A row's stake is the whole cost of one draw."""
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


async def add_rounds(sql: Sql, played: Sequence[Round]) -> None:
    await sql.insert(into("rounds", RoundRow), [*map(_row_of, played)])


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
) -> list[RoundBalls]:
    """Of their rounds on this board, the latest first. It looks no further back than `among` rounds."""
    stored = await sql.run("SELECT digest, content FROM paytables")
    digests = [digest for digest, content in stored if PayTable.from_content(content).board == board]
    if not digests:
        return []
    query = f"""SELECT {columns(RoundBalls)} FROM rounds WHERE server = $1 AND player = $2
        AND number > (SELECT rounds FROM wallets WHERE server = $1 AND player = $2) - $3
        AND paytable IN ({marks(len(digests), 5)}) ORDER BY number DESC LIMIT $4"""
    return await sql.all(RoundBalls, query, server, player, among, most, *digests)


async def revealed_seeds(sql: Sql, played: Round) -> Seeds | None:
    """The seeds of a round's draw, or None while its server seed is still in use."""
    origin = played.draw.origin
    if isinstance(origin, InstantOrigin):
        table, owner, number = "retired_seeds WHERE player", played.player, origin.seed_number
    else:
        table, owner, number = "draws WHERE channel", origin.channel, origin.number
    query = f"SELECT seed, client_seed FROM {table} = $1 AND server = $2 AND number = $3"
    for seed, client_seed in await sql.run(query, owner, played.server, number):
        return Seeds(server_seed=seed, client_seed=client_seed)
    return None


async def add_entries(sql: Sql, posted: Sequence[Entry]) -> None:
    await sql.insert(into("entries", Entry), posted)


async def entries(sql: Sql, server: int, player: int, first: int, last: int) -> list[Entry]:
    return await sql.all(Entry, f"SELECT {columns(Entry)} FROM entries {_SPAN}", server, player, first, last)


async def balances(sql: Sql, server: int, player: int, numbers: Sequence[int]) -> list[Cents]:
    """The bankroll after each of these entries."""
    query = f"""SELECT balance FROM entries
        WHERE server = $1 AND player = $2 AND number IN ({marks(len(numbers), 3)}) ORDER BY number"""
    return await sql.all(int, query, server, player, *numbers)


async def extreme_entries(sql: Sql, server: int, player: int) -> list[int]:
    """The numbers of the entries that left the lowest and the highest bankroll."""
    query = "SELECT number FROM entries WHERE server = $1 AND player = $2 ORDER BY balance {} LIMIT 1"
    return [
        number
        for order in ("ASC", "DESC")
        for number in await sql.all(int, query.format(order), server, player)
    ]


async def add_requests(sql: Sql, requests: Sequence[Request]) -> None:
    await sql.insert(into("requests", Request), requests)


async def request(sql: Sql, id: RequestId) -> Request | None:
    query = f"SELECT {columns(Request)} FROM requests WHERE server = $1 AND player = $2 AND key = $3"
    return await sql.one(Request, query, id.server, id.player, id.key)


async def add_retired_seeds(sql: Sql, seeds: Sequence[RetiredSeed]) -> None:
    await sql.insert(into("retired_seeds", RetiredSeed), seeds)


async def retired_seeds(sql: Sql, server: int, player: int, first: int, last: int) -> list[RetiredSeed]:
    query = f"SELECT {columns(RetiredSeed)} FROM retired_seeds {_SPAN}"
    return await sql.all(RetiredSeed, query, server, player, first, last)


async def add_pot_entries(sql: Sql, changes: Sequence[PotEntry]) -> None:
    await sql.insert(into("pot_entries", PotEntry), changes)


async def add_paytables(sql: Sql, tables: Iterable[PayTable]) -> None:
    rows = sorted((table.digest, table.content) for table in tables)
    await sql.insert("paytables (digest, content)", rows, "ON CONFLICT DO NOTHING")


async def wins(sql: Sql, server: int, player: int, among: range, most: int) -> list[Entry]:
    """Jackpots, night prizes, and prizes above their stakes. They come in the order of the range."""
    query = f"""SELECT {columns(Entry)} FROM entries e
        WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 AND amount > 0 AND (
            reason IN ('{Reason.JACKPOT}', '{Reason.NIGHT_PRIZE}') OR amount > (
                SELECT stake FROM rounds r WHERE r.server = $1 AND r.player = $2 AND r.number = e.round))
        ORDER BY number {"ASC" if among.step > 0 else "DESC"} LIMIT $5"""
    return await sql.all(Entry, query, server, player, *sorted((among[0], among[-1])), most)


async def runs_with(sql: Sql, server: int, player: int, rounds: Collection[int]) -> dict[int, range]:
    """The rounds of its run, for each of these rounds that was played in one."""
    if not rounds:
        return {}
    runs = "FROM requests WHERE player = $1 AND server = $2 AND rounds_played > 1"
    query = f"""SELECT first_round, rounds_played {runs} AND first_round <= $4 AND first_round >= coalesce(
        (SELECT first_round {runs} AND first_round <= $3 ORDER BY first_round DESC LIMIT 1), $3)"""
    found = await sql.run(query, player, server, min(rounds), max(rounds))
    spans = [range(first, first + count) for first, count in found]
    return {number: span for number in rounds for span in spans if number in span}


async def fold(sql: Sql, entry: Entry, rounds: range) -> Run | None:
    """The run of these rounds, given any of its entries. None if its owner has just deleted it."""
    reach = 2 * len(rounds)  # a round has a stake, and may have a prize
    query = """SELECT run.first_entry, run.last_entry, run.amount, e.balance FROM (
            SELECT min(number) AS first_entry, max(number) AS last_entry, sum(amount) AS amount FROM entries
            WHERE server = $1 AND player = $2 AND number BETWEEN $3 AND $4 AND round BETWEEN $5 AND $6
        ) AS run JOIN entries e ON e.server = $1 AND e.player = $2 AND e.number = run.last_entry"""
    near = entry.number - reach, entry.number + reach
    for first, last, amount, balance in await sql.run(
        query, entry.server, entry.player, *near, rounds[0], rounds[-1]
    ):
        return Run(
            first_entry=first,
            last_entry=last,
            first_round=rounds[0],
            last_round=rounds[-1],
            at=entry.at,
            amount=int(amount),  # PostgreSQL's sum is a Decimal
            balance=balance,
        )
    return None
