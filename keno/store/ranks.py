"""These queries rank a server's players. Each board reads one index, so a large server costs no more."""

from collections.abc import Collection
from typing import NamedTuple

from keno.rules.records import ROUNDS_TO_RANK, Leaderboard, LeaderboardRow, SeasonPlace
from keno.store.database import Sql, marks
from keno.store.rows import Membership, columns


class _Ranking(NamedTuple):
    column: str
    least: int = 1  # the lowest score that is ranked
    # The condition of its index. This names no range of the column: SQLite would search by that range
    # instead of by the player's own score, and read the whole server.
    indexed: str = "TRUE"
    period: str = ""  # the column that says which week or month the score is of
    tie_break: str = ""

    def rows(self, period: int, membership: Membership = Membership.MEMBER) -> str:
        """Returns the condition for the rows of server `$1` that are in this board's index."""
        in_period = f"{self.period} = {period:d}" if self.period else "TRUE"
        return f"server = $1 AND membership = {membership:d} AND {in_period} AND {self.indexed}"


class Rank(NamedTuple):
    place: int
    value: int


_BOARDS = {
    Leaderboard.CROWNS: _Ranking(column="month_crowns", indexed="month_crowns <> 0", period="month"),
    Leaderboard.SEASON: _Ranking(
        column="season_crowns",
        least=0,
        indexed=f"(season_crowns <> 0 OR (season_rounds >= {ROUNDS_TO_RANK} AND season_net > 0))",
        tie_break="season_net DESC,",
    ),
    Leaderboard.RICHEST: _Ranking(column="bankroll", least=0),
    Leaderboard.NET: _Ranking(column="season_net", indexed=f"season_rounds >= {ROUNDS_TO_RANK}"),
    Leaderboard.WIN: _Ranking(column="best_win", indexed="best_win <> 0"),
    Leaderboard.LUCK: _Ranking(column="luck", indexed="luck <> 0"),
    Leaderboard.WEEK_NET: _Ranking(column="week_net", indexed="week_net <> 0", period="week"),
    Leaderboard.WEEK_LUCK: _Ranking(column="week_luck", indexed="week_luck <> 0", period="week"),
    Leaderboard.NIGHTS: _Ranking(column="nights_won", indexed="nights_won <> 0"),
}


async def leaders(
    sql: Sql,
    server: int,
    board: Leaderboard,
    skip: int,
    most: int,
    *,
    period: int = 0,
    among: Membership = Membership.MEMBER,
) -> list[LeaderboardRow]:
    """Returns the best scores, by default those of members."""
    ranking = _BOARDS[board]
    query = f"""SELECT player, {ranking.column} FROM wallets
        WHERE {ranking.rows(period, among)} AND {ranking.column} >= {ranking.least}
        ORDER BY {ranking.column} DESC, {ranking.tie_break} player LIMIT $2 OFFSET $3"""
    return await sql.all(LeaderboardRow, query, server, most, skip)


async def season_leaders(sql: Sql, server: int, most: int) -> list[tuple[int, int, int]]:
    """Returns the first members of the season's board, each with their net winnings and their crowns."""
    query = f"""SELECT player, season_net, season_crowns FROM wallets
        WHERE {_BOARDS[Leaderboard.SEASON].rows(0)}
        ORDER BY season_crowns DESC, season_net DESC, player LIMIT $2"""
    return [(player, net, crowns) for player, net, crowns in await sql.run(query, server, most)]


async def rank(
    sql: Sql, server: int, board: Leaderboard, player: int, deepest: int, *, period: int = 0
) -> Rank | None:
    """Returns the player's place, which equal scores share. Any past `deepest` may be the one after it."""
    ranking = _BOARDS[board]
    column, ranked = ranking.column, ranking.rows(period)
    value = await sql.one(int, f"SELECT {column} FROM wallets WHERE {ranked} AND player = $2", server, player)
    if value is None or value < ranking.least:
        return None
    query = f"SELECT count(*) FROM (SELECT 1 FROM wallets WHERE {column} > $2 AND {ranked} LIMIT $3) AS ahead"
    return Rank(place=await sql.number(query, server, value, deepest) + 1, value=value)


async def set_membership(sql: Sql, server: int, players: Collection[int], membership: Membership) -> None:
    if players:
        query = f"""UPDATE wallets SET membership = $2
            WHERE server = $1 AND player IN ({marks(len(players), 3)})"""
        await sql.run(query, server, membership.value, *players)


async def season_places(sql: Sql, server: int, skip: int, most: int) -> list[SeasonPlace]:
    """Returns part of the hall of fame, with the latest season first."""
    query = f"""SELECT {columns(SeasonPlace)} FROM season_places WHERE server = $1
        ORDER BY season DESC, place LIMIT $2 OFFSET $3"""
    return await sql.all(SeasonPlace, query, server, most, skip)
