"""Frequent queries go straight to their rows on SQLite, so that their cost does not grow with the data."""

from itertools import count

import pytest

from keno.rules.contest import Contest, ContestKind, ContestState, Entrant
from keno.rules.records import Leaderboard
from keno.store import contests, ledger, live, ranks, rentals, schema, servers
from keno.store.database import Sql
from keno.store.rows import LiveDraw, Wallet

pytestmark = pytest.mark.database
INDEXES = {
    Leaderboard.CROWNS: "crowns",
    Leaderboard.SEASON: "season",
    Leaderboard.RICHEST: "bankroll",
    Leaderboard.NET: "net",
    Leaderboard.WIN: "win",
    Leaderboard.LUCK: "luck",
    Leaderboard.WEEK_NET: "week_net",
    Leaderboard.WEEK_LUCK: "week_luck",
    Leaderboard.NIGHTS: "nights",
}


class Explaining(Sql):
    """Runs each query for real, and keeps the steps of its plan."""

    def __init__(self, real):
        self.real, self.steps = real, []

    async def run(self, query, *values):
        self.steps += (row[3] for row in await self.real.run(f"EXPLAIN QUERY PLAN {query}", *values))
        return await self.real.run(query, *values)

    insert = stream = None

    def reads(self):
        """The steps that read a table or sort."""
        tables = {*schema.table_columns(), "w", "r", "l", "e", "c", "n", "t"}
        tables.remove("paytables")  # one row, by its key, for each wager that is read
        return [step for step in self.steps if "TEMP B-TREE" in step or tables & set(step.split()[1:2])]


def scoring(server, player, score):
    totals = "bankroll", "best_win", "luck", "season_net", "week_net", "week_luck", "nights_won"
    crowns = "month_crowns", "season_crowns"
    return Wallet(server, player, season_rounds=20, **dict.fromkeys((*totals, *crowns), score))


@pytest.fixture
async def sql(tmp_path):
    database = await schema.connect(str(tmp_path / "plans.db"))
    await schema.migrate(database)
    async with database.transaction() as real:
        await ledger.save_wallets(real, [scoring(1, 1, 1)])
        yield Explaining(real)
    await database.close()


@pytest.mark.parametrize("board", Leaderboard)
async def test_a_board_and_a_rank_read_one_index_in_order(sql, board):
    await ranks.leaders(sql, 1, board, 0, 10)
    await ranks.rank(sql, 1, board, 1, 1000)
    page, own, ahead = sql.reads()
    assert "player=? AND server=?" in own
    for step in (page, ahead):
        assert f"INDEX wallets_by_{INDEXES[board]} (server=? AND membership=?" in step
    assert ">?" in ahead


@pytest.mark.parametrize("board", Leaderboard)
async def test_a_board_takes_no_more_steps_in_a_large_server(sql, board):
    steps = []
    for server, size in ((2, 100), (3, 3000)):
        await ledger.save_wallets(sql.real, [scoring(server, n, n) for n in range(size)])
        taken = count()
        await sql.real.connection.set_progress_handler(lambda taken=taken: next(taken) < 0, 1)
        await ranks.leaders(sql.real, server, board, 0, 10)
        assert (await ranks.rank(sql.real, server, board, size - 5, 20))[0] == 5
        assert (await ranks.rank(sql.real, server, board, 60, 20))[0] == 21
        steps.append(next(taken))
        await sql.real.connection.set_progress_handler(None, 0)
    assert steps[1] <= steps[0]


@pytest.mark.parametrize(
    ("read", "indexes"),
    [
        (lambda sql: live.draws_due(sql, "closes_at", 1), ["draws_to_close"]),
        (lambda sql: live.draws_due(sql, "lobby_due_at", 1), ["draws_to_list"]),
        (lambda sql: live.draws_due(sql, "result_due_at", 1), ["draws_to_show"]),
        (lambda sql: servers.due(sql, "jackpot_at", 1), ["servers_by_jackpot"]),
        (lambda sql: servers.due(sql, "season_at", 1), ["servers_by_season"]),
        (lambda sql: servers.announcements_due(sql, 1), ["notices_by_due"]),
        (
            servers.next_due,
            [
                "to_close",
                "to_list",
                "to_show",
                "by_jackpot",
                "by_season",
                "by_due",
                "rentals_due",
                "nights_due",
                "nights_to_post",
            ],
        ),
        (lambda sql: contests.due(sql, "due_at", 1, ContestKind.DAY), ["nights_due"]),
        (lambda sql: contests.due(sql, "post_due_at", 1, ContestKind.DAY), ["nights_to_post"]),
        (lambda sql: rentals.due(sql, 1), ["rentals_due"]),
        (lambda sql: rentals.of_player(sql, 1), ["(player=?)"]),
        (lambda sql: contests.last_day(sql, 1), ["autoindex_contests_1 (server=?)"]),
        (lambda sql: contests.next_number(sql, 1), ["autoindex_contests_1 (server=?)"]),
        (lambda sql: contests.has_overdue_day(sql, 1, 1), ["kind=? AND state=? AND starts_at<?"]),
        (
            lambda sql: contests.latest(sql, 1, ContestState.FINISHED, kind=ContestKind.DAY),
            ["kind=? AND state=?"],
        ),
        (lambda sql: contests.planned(sql, 1), ["kind=? AND state=?"]),
        (lambda sql: contests.rolling(sql, 1, 1), ["kind=? AND state=?"]),
        (
            lambda sql: contests.entrants_among(sql, Contest(1, 1), [1]),
            ["player=? AND server=? AND contest=?"],
        ),
        (lambda sql: contests.last_daily_entry(sql, 1, 1), ["(player=? AND server=?)", "number=?"]),
        (
            lambda sql: contests.tickets_of(sql, Entrant(1, 1, 1, 1, "")),
            ["draw=? AND serial=?", "(server=? AND contest=?)"],
        ),
        (lambda sql: ledger.with_reminder(sql, 1, "daily_reminder", 1), ["wallets_to_remind_daily"]),
        (lambda sql: ledger.with_reminder(sql, 1, "night_reminder", 0), ["wallets_to_remind "]),
        (lambda sql: ranks.season_leaders(sql, 1, 3), ["wallets_by_season"]),
        (lambda sql: live.tickets_held(sql, 1, 1, 1, 1, 10), ["tickets_by_player"]),
        (lambda sql: live.ticket_exists(sql, 1, 1, 1, 1), ["tickets_by_player"]),
        (lambda sql: live.undrawn_tickets(sql, 1, [1, 2]), ["tickets_unplayed"]),
        (lambda sql: live.remove_undrawn_tickets(sql, 1, [1]), ["tickets_unplayed"]),
        (lambda sql: live.undrawn_tickets(sql, 1, None), ["tickets_unplayed"]),
        (
            lambda sql: live.tickets_in_draw(sql, LiveDraw(1, 1, 1, "")),
            ["(server=? AND channel=? AND draw=?)"],
        ),
        (lambda sql: ledger.entries(sql, 1, 1, 1, 10), ["player=? AND number>? AND number<?"]),
        (lambda sql: ledger.wins(sql, 1, 1, range(9, 0, -1), 5), ["number>? AND number<?", "number=?"]),
        (lambda sql: ledger.runs_with(sql, 1, 1, [4, 9]), ["requests_for_runs"] * 2),
        (lambda sql: live.past_draws(sql, 1, 1, before=9, most=5), ["draws_drawn"]),
        (lambda sql: ledger.extreme_entries(sql, 1, 1), ["entries_by_balance"] * 2),
        (lambda sql: ledger.balances(sql, 1, 1, range(100)), ["player=? AND number=?"]),
        (
            lambda sql: ledger.load_wallets(sql, [ledger.Wanted(1, n, "", "") for n in range(64)]),
            ["(player=? AND server=?)", "key=?", "player_hash=?", "facts USING PRIMARY KEY"],
        ),
    ],
)
async def test_a_frequent_query_uses_its_index(sql, read, indexes):
    await read(sql)
    for step, index in zip(sql.reads(), indexes, strict=True):
        assert step.startswith("SEARCH")
        assert index in step


async def test_a_claim_takes_no_more_steps_after_years_of_daily_draws(sql):
    steps = []
    for server, days in (2, 10), (3, 1000):
        for number in range(1, days + 1):
            day = Contest(server, 1, number=number, kind="day", state="finished", starts_at=number)
            await contests.save(sql.real, day)
            await contests.save_entrants(sql.real, [Entrant(server, number, n, n, "") for n in (1, 2)])
        taken = count()
        await sql.real.connection.set_progress_handler(lambda taken=taken: next(taken) < 0, 1)
        assert await contests.last_day(sql.real, server) == day
        assert await contests.latest(sql.real, server, ContestState.FINISHED, kind=ContestKind.DAY) == day
        assert (await contests.last_daily_entry(sql.real, server, 1)).contest == days
        assert await contests.next_number(sql.real, server) == days + 1
        steps.append(next(taken))
        await sql.real.connection.set_progress_handler(None, 0)
    assert steps[1] <= steps[0]
