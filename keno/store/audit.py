"""The audit reads these sorted streams side by side, and searches for stray rows."""

from collections.abc import Sequence
from contextlib import aclosing
from typing import NamedTuple

from keno.rules import STANDARD_BOARD, Cents, Contest, ContestKind, Entry, Reason, SharedDraw
from keno.rules.board import USUAL_MAX_SPOTS, luck
from keno.rules.contest import NIGHT_CROWNS, ContestTicket, Entrant
from keno.rules.records import FOR_GOOD
from keno.store.contests import draws, tickets
from keno.store.database import Row, Sql
from keno.store.rows import LiveDraw, RoundRow, TicketRow, Wallet, columns

_HAS_WALLET = "EXISTS (SELECT 1 FROM wallets w WHERE w.server = r.server AND w.player = r.player)"
_HAS_DRAW = """EXISTS (SELECT 1 FROM draws d
    WHERE d.server = t.server AND d.channel = t.channel AND d.number = t.draw)"""
_SPOTS = "length(numbers) - length(replace(numbers, ' ', '')) + 1"

# A wallet, and the sum of the stakes of its live tickets.
WALLETS = f"""SELECT {columns(Wallet)},
        (SELECT sum(stake) FROM tickets t WHERE t.player = w.player AND t.server = w.server)
    FROM wallets w ORDER BY server, player"""
ENTRIES = f"SELECT {columns(Entry)} FROM entries r WHERE {_HAS_WALLET} ORDER BY server, player, number"
# A round, its two seeds unless they are still in its wallet, and how many live tickets name it.
ROUNDS = f"""SELECT {columns(RoundRow, "r")},
        coalesce(s.seed, d.seed), coalesce(s.client_seed, d.client_seed),
        CASE WHEN r.channel IS NULL THEN 0 ELSE (SELECT count(*) FROM tickets t
            WHERE t.player = r.player AND t.server = r.server AND t.channel = r.channel
            AND t.draw = r.draw AND t.round = r.number) END
    FROM rounds r
    LEFT JOIN retired_seeds s ON s.server = r.server AND s.player = r.player AND s.number = r.seed_number
    LEFT JOIN draws d ON d.server = r.server AND d.channel = r.channel AND d.number = r.draw
    WHERE {_HAS_WALLET} ORDER BY r.server, r.player, r.number"""
DRAWS = f"SELECT {columns(LiveDraw)} FROM draws ORDER BY server, channel, number"
# A live ticket, and whether its owner has a round that agrees with it.
TICKETS = f"""SELECT {columns(TicketRow)}, EXISTS (SELECT 1 FROM rounds r
        WHERE r.server = t.server AND r.player = t.player AND r.number = t.round
        AND r.channel = t.channel AND r.draw = t.draw
        AND r.stake = t.stake AND r.numbers = t.numbers AND r.extras = t.extras AND r.paytable = t.paytable)
    FROM tickets t WHERE {_HAS_DRAW} ORDER BY server, channel, draw, serial"""


class ContestRecords(NamedTuple):
    contest: Contest
    draws: list[SharedDraw]
    entrants: list[Entrant]
    tickets: list[ContestTicket]


async def table_contents(sql: Sql) -> Sequence[Row]:
    return await sql.run("SELECT digest, content FROM paytables")


async def wrong_pots(sql: Sql) -> Sequence[Row]:
    """Returns each server whose pot is not what its rounds and pot entries come to, with both amounts."""
    return await sql.run(
        """SELECT server, sum(pot), sum(amount) FROM (
            SELECT id AS server, pot, 0 AS amount FROM servers
            UNION ALL SELECT server, 0, sum(added_to_pot) FROM rounds GROUP BY server
            UNION ALL SELECT server, 0, sum(amount) FROM pot_entries GROUP BY server
        ) AS parts GROUP BY server HAVING sum(pot) <> sum(amount) ORDER BY server"""
    )


async def stray_contenders(sql: Sql) -> list[Row]:
    """Returns the server, player and round of each jackpot contender that its ticket does not bear out."""
    # A contest's contender has no key of its ticket. So both kinds of row are sorted together by player and
    # catch, since a join or a subquery would read the same tickets again for each contender.
    query = f"""SELECT server, player, round, luck, spots, hits, (SELECT prize FROM rounds r
            WHERE r.server = c.server AND r.player = c.player AND r.number = c.round
            AND r.channel = c.channel AND r.hits = c.hits AND r.extras IN ('', 'multiplier')
            AND {_SPOTS} = c.spots)
        FROM contenders c WHERE round IS NOT NULL
        UNION ALL SELECT server, player, NULL, luck, spots, hits, best FROM (
            SELECT *, max(score) OVER (PARTITION BY server, player, spots, hits) AS best FROM (
                SELECT server, player, spots, hits, luck, NULL AS score FROM contenders WHERE round IS NULL
                UNION ALL SELECT server, (SELECT player FROM contest_entrants e
                    WHERE e.server = t.server AND e.contest = t.contest AND e.serial = t.serial),
                    {_SPOTS}, hits, NULL, score FROM contest_tickets t
            ) AS both_kinds
        ) AS scored WHERE luck IS NOT NULL"""
    async with aclosing(sql.stream(query)) as stream:
        return [row[:3] async for rows in stream for row in rows if not _may_contend(*row[3:])]


def _may_contend(rarity: int, spots: int, hits: int, prize: Cents | None) -> bool:
    if not rarity:
        return prize is not None
    return bool(prize) and spots <= USUAL_MAX_SPOTS and rarity == luck(STANDARD_BOARD, spots, hits)


async def owners_without_wallets(sql: Sql) -> Sequence[Row]:
    selects = (
        f"SELECT server, player FROM {table} r WHERE player IS NOT NULL AND NOT {_HAS_WALLET}"
        for table in ("entries", "rounds", "tickets", "contenders")
    )
    return await sql.run(" UNION ".join(selects))


async def missing_draws(sql: Sql) -> Sequence[Row]:
    return await sql.run(f"SELECT DISTINCT server, channel, draw FROM tickets t WHERE NOT {_HAS_DRAW}")


async def contests(sql: Sql) -> list[Contest]:
    return await sql.all(Contest, f"SELECT {columns(Contest)} FROM contests ORDER BY server, number")


async def contest_records(sql: Sql, contest: Contest) -> ContestRecords:
    query = f"""SELECT {columns(Entrant)} FROM contest_entrants
        WHERE server = $1 AND contest = $2 ORDER BY serial"""
    return ContestRecords(
        contest=contest,
        draws=[*(await draws(sql, contest)).values()],
        entrants=await sql.all(Entrant, query, contest.server, contest.number),
        tickets=await tickets(sql, contest),
    )


async def wrong_contest_totals(sql: Sql) -> Sequence[Row]:
    """Returns each server and player whose prizes, nights won or crowns are not what their contests give."""
    is_night = f"kind = '{ContestKind.NIGHT}'"
    return await sql.run(
        f"""SELECT server, player FROM (
            SELECT server, player, amount AS prizes, 0 AS nights, 0 AS crowns FROM entries
                WHERE reason IN ('{Reason.NIGHT_PRIZE}', '{Reason.DAILY_PRIZE}')
            UNION ALL SELECT server, player, 0, nights_won, crowns FROM wallets
            UNION ALL SELECT e.server, player, -prize, CASE WHEN {is_night} THEN -won ELSE 0 END,
                CASE WHEN {is_night} THEN -won * {NIGHT_CROWNS} * (1 - by_first_rules) ELSE -won END
                FROM contest_entrants e JOIN contests c ON c.server = e.server AND c.number = e.contest
                WHERE player IS NOT NULL AND (prize <> 0 OR won <> 0)
        ) AS parts GROUP BY server, player HAVING sum(prizes) <> 0 OR sum(nights) <> 0 OR sum(crowns) <> 0"""
    )


async def wrong_rentals(sql: Sql) -> Sequence[Row]:
    """Returns each server and player with a role that is unpaid, refunded twice, or would never end."""
    return await sql.run(
        f"""SELECT server, player FROM (
            SELECT server, player, amount AS unpaid FROM entries
                WHERE reason IN ('{Reason.ROLE}', '{Reason.ROLE_REFUND}')
            UNION ALL SELECT server, player, paid + CASE WHEN ends_at > 0 THEN 1 ELSE 0 END FROM rentals
        ) AS parts GROUP BY server, player HAVING sum(unpaid) > 0
        UNION SELECT server, player FROM rentals
        WHERE due_at IS NULL AND (paid > 0 OR (is_champion = 0 AND ends_at <> {FOR_GOOD}))"""
    )
