"""Crowns, the month's board and the season. The clock starts at noon UTC on Wednesday 4 March 2026."""

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, imports, seasons
from keno.casino.contests import daily
from keno.casino.instant import play
from keno.casino.players import gifts, leaderboards
from keno.casino.tickets.typed import BetInput
from keno.rules.calendar import DAY
from keno.rules.records import Leaderboard
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, SERVER, caller, catch, fund, rule, wait
from tests.keno.casino.contests.players import (
    claim_to_finish,
    crowns,
    end_day,
    no_answer,
    play_night,
    start,
    win_days,
    without,
)

pytestmark = pytest.mark.database


async def board(casino, which=Leaderboard.CROWNS):
    return [tuple(row) for row in (await leaderboards.standings(casino, caller(), which)).scores]


async def hall_of_fame(casino):
    places, _has_more = await leaderboards.hall_of_fame(casino, caller())
    return [(each.season, each.player, each.crowns) for each in places]


async def make_a_profit(casino, player):
    await play.bet(casino, caller(player), BetInput(amount="1", numbers="7", rounds=20))
    await catch(casino, 6, player=player)


async def test_a_day_gives_one_crown_and_a_night_three(casino):
    await win_days(casino, ANN, ANN, BOB)
    await play_night(casino, await start(casino, draws=1), [BOB])
    assert await board(casino) == await board(casino, Leaderboard.SEASON) == [(BOB, 4), (ANN, 2)]
    assert await board(casino, Leaderboard.NIGHTS) == [(BOB, 1)]


async def test_a_new_month_has_an_empty_board_and_leaves_the_season_alone(casino, clock):
    await win_days(casino, ANN, ANN, BOB)
    clock.set("2026-04-01 00:00")
    assert await board(casino) == []
    await win_days(casino, ANN)
    assert (await board(casino), await board(casino, Leaderboard.SEASON)) == (
        [(ANN, 1)],
        [(ANN, 3), (BOB, 1)],
    )


@pytest.mark.parametrize(
    ("first", "second", "placed"),
    [(ANN, BOB, [(ANN, 2), (BOB, 1), (CAT, 0)]), (BOB, ANN, [(BOB, 2), (ANN, 1), (CAT, 0)])],
)
async def test_a_season_is_ranked_by_crowns_before_net_winnings(casino, first, second, placed):
    await win_days(casino, first, first, second)
    for player in second, CAT, CAT:
        await make_a_profit(casino, player)
    assert await board(casino, Leaderboard.SEASON) == placed
    await seasons.end_now(casino, caller(BOSS), 1)
    assert await hall_of_fame(casino) == [(1, *each) for each in placed]


async def test_net_winnings_decide_between_equal_crowns_even_if_they_are_a_loss(casino):
    await win_days(casino, ANN, BOB, CAT)
    await catch(casino, 0, player=ANN)
    await catch(casino, 6, player=CAT)
    ended, _refunded = await seasons.end_now(casino, caller(BOSS), 1)
    assert [player for player, _net, _crowns in ended.winners] == [CAT, BOB, ANN]


async def test_a_seasons_end_clears_only_the_seasons_crowns(casino):
    await win_days(casino, ANN)
    await fund(casino, "100")  # which leaves the reset no money to change
    await seasons.end_now(casino, caller(BOSS), 1)
    assert await board(casino, Leaderboard.SEASON) == []
    assert (await board(casino), await crowns(casino)) == ([(ANN, 1)], {ANN: 1})


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "America/New_York"])
@pytest.mark.parametrize("late_by", [0, 3 * DAY])
async def test_the_last_days_crown_counts_for_the_month_and_the_season_that_it_ends(
    casino, clock, zone, late_by
):
    clock.set("2026-03-31 12:00")
    await rule(casino, zone=zone, monthly_seasons=True)
    day = await claim_to_finish(casino, ANN, BOB)
    await wait(casino, day.starts_at + late_by - casino.now())
    assert await hall_of_fame(casino) == [(1, ANN, 1)]
    assert await daily.leaders_of_month(casino, day, zone) == [(ANN, 1)]
    assert await board(casino) == await board(casino, Leaderboard.SEASON) == []


async def test_a_season_waits_for_its_last_crown(casino, clock):
    clock.set("2026-03-31 12:00")
    await rule(casino, monthly_seasons=True)
    day = await claim_to_finish(casino, ANN, BOB)
    await end_day(casino, day, no_answer)
    assert (await casino.server(SERVER)).season == 1
    await wait(casino)
    await wait(casino)
    assert await hall_of_fame(casino) == [(1, ANN, 1)]


async def test_a_champion_who_has_left_gives_way(casino, clock):
    await rule(casino, monthly_seasons=True)
    await win_days(casino, ANN, ANN, BOB)
    clock.set("2026-04-01 00:00")
    await due.settle(casino, look_up=without(ANN))
    assert await hall_of_fame(casino) == [(1, BOB, 1)]


async def test_gifts_bets_resets_and_imports_leave_crowns_alone(casino):
    async def import_balances():
        preview = await imports.preview_import(casino, caller(BOSS), f"{ANN},5\n{BOB},900".encode())
        await imports.apply_import(casino, caller(BOSS), preview.key)

    await win_days(casino, ANN, against=BOB)
    await catch(casino, 6)
    for change in (
        lambda: gifts.give(casino, caller(), BOB, "20"),
        lambda: catch(casino, 0, "all"),
        lambda: bankrolls.reset_player(casino, caller(BOSS), ANN),
        import_balances,
        lambda: bankrolls.reset_server(casino, caller(BOSS)),
    ):
        await change()
        assert await crowns(casino) == {ANN: 1}
        assert await board(casino) == await board(casino, Leaderboard.SEASON) == [(ANN, 1)]
