"""A night is a contest however few come. The pool is $500, and is shared 50, 30 and 20."""

import pytest

from keno.casino import due
from keno.casino.contests import display, joining, planning
from keno.casino.players import privacy
from keno.rules.calendar import DAY, HOUR
from keno.rules.draw import ROLL_SECONDS
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, SERVER, caller, rule, wait
from tests.keno.casino.contests.players import (
    arrange_night,
    contenders,
    crowns,
    play_night,
    prizes,
    start,
    step,
    stored,
    without,
)

pytestmark = pytest.mark.database


async def last_night(casino):
    return (await display.programme(casino, SERVER)).last


async def leave(casino, player, how):
    if how == "break":
        await privacy.take_break(casino, player, "day")
    else:
        await privacy.delete(casino, player, casino.now())


async def test_two_players_have_a_contest(casino):
    await play_night(casino, await start(casino, [ANN, BOB], draws=2), [ANN, BOB], [BOB])
    assert await prizes(casino) == [(BOB, 100_00), (ANN, 60_00)]
    assert (await crowns(casino), await crowns(casino, "nights_won")) == ({BOB: 3}, {BOB: 1})


async def test_one_player_has_none_even_with_a_latecomer(casino):
    night = await start(casino, [ANN], draws=3)
    await play_night(casino, night, [ANN], [ANN])
    await joining.join(casino, caller(BOB), night)
    await play_night(casino, night, [BOB])
    assert (await prizes(casino), await crowns(casino)) == ([(ANN, 10_00)], {})


@pytest.mark.parametrize(("players", "dollars"), [(2, 100), (3, 150), (4, 200), (5, 250), (6, 250)])
async def test_the_pool_grows_with_the_players_and_is_whole_at_five(casino, players, dollars):
    await play_night(casino, await start(casino, [ANN, *range(1, players)], draws=1), [ANN])
    assert (await prizes(casino))[0] == (ANN, dollars * 100)


@pytest.mark.parametrize(("missed", "dollars"), [(1, 150), (2, 100), (3, 100)])
async def test_only_one_who_plays_most_of_the_draws_adds_to_the_pool(casino, missed, dollars):
    night = await start(casino, [ANN, BOB], draws=4)
    await play_night(casino, night, *[[ANN]] * missed)
    await joining.join(casino, caller(CAT), night)
    await play_night(casino, night, *[[ANN]] * (4 - missed))
    assert (await prizes(casino))[0] == (ANN, dollars * 100)


@pytest.mark.parametrize("how", ["break", "deletion"])
@pytest.mark.parametrize(("played", "pool"), [(1, 200_00), (2, 300_00)])
async def test_one_who_leaves_late_still_counts_toward_the_pool(casino, how, played, pool):
    night = await start(casino, draws=3)
    await play_night(casino, night, *[[ANN, CAT]] * played)
    await leave(casino, CAT, how)
    await play_night(casino, night, *[[ANN, BOB]] * (3 - played))
    assert await prizes(casino) == [(ANN, pool * 50 // 100), (BOB, pool * 30 // 100)]


async def test_a_rival_who_leaves_late_does_not_take_the_contest_away(casino):
    night = await start(casino, [ANN, BOB], draws=3)
    await play_night(casino, night, [ANN], [ANN])
    await leave(casino, BOB, "deletion")
    await step(casino, night)
    assert (await prizes(casino), await crowns(casino)) == ([(ANN, 100_00)], {ANN: 3})


async def test_nobody_places_in_a_night_without_points(casino):
    await play_night(casino, await start(casino, draws=1), [])
    assert await prizes(casino) == [(ANN, 10_00), (BOB, 10_00), (CAT, 10_00)]
    assert await crowns(casino) == await crowns(casino, "nights_won") == {}
    board = await last_night(casino)
    assert (board.podium, board.winners, len(board.standings)) == ([], [], 3)


async def test_those_on_zero_are_in_the_standings_with_no_medal_and_no_share(casino):
    await play_night(casino, await start(casino, draws=1), [BOB])
    assert await prizes(casino) == [(BOB, 150_00), (ANN, 10_00), (CAT, 10_00)]
    standings = [(each.entrant.player, each.is_on_podium) for each in (await last_night(casino)).standings]
    assert standings == [(BOB, True), (ANN, False), (CAT, False)]


async def test_those_who_tie_for_first_share_the_money_and_each_take_three_crowns(casino):
    await play_night(casino, await start(casino, draws=1), [ANN, CAT])
    assert await prizes(casino) == [(ANN, 120_00), (CAT, 120_00), (BOB, 10_00)]
    assert await crowns(casino) == {ANN: 3, CAT: 3}


async def test_the_standings_record_the_lead_changing_hands(casino):
    night = await play_night(casino, await start(casino, [ANN, BOB], draws=4), [ANN], [BOB], [BOB])
    places = []
    for draw in 1, 2, 3:
        standings = (await display.scoreboard(casino, night, draw)).standings
        places.append(
            {each.entrant.player: (each.ticket.place_before, each.ticket.place) for each in standings}
        )
    assert places == [
        {ANN: (None, 1), BOB: (None, 2)},
        {ANN: (1, 1), BOB: (2, 1)},
        {ANN: (1, 2), BOB: (1, 1)},
    ]


@pytest.mark.parametrize("ending", ["played out", "called off", "cut short", "break", "deletion"])
async def test_a_ticket_wins_the_jackpot_only_if_it_stayed_in_a_night_that_was_paid(casino, ending):
    await rule(casino, jackpot_odds="1")
    night = await start(casino, [ANN, BOB], draws=2)
    await play_night(casino, night, [ANN])
    if ending == "called off":
        await planning.call_off(casino, caller(BOSS), night)
    elif ending == "cut short":
        await wait(casino, HOUR)
    else:
        if ending != "played out":
            await leave(casino, ANN, ending)
        await play_night(casino, night, [])
    await wait(casino, 7 * DAY)
    assert await prizes(casino, "jackpot") == ([(ANN, 500_00)] if ending == "played out" else [])


async def test_a_leader_who_has_left_the_server_takes_no_crown_and_has_no_ticket_in_the_jackpot(
    casino, clock
):
    night = await start(casino, draws=2)
    await play_night(casino, night, [ANN, BOB])
    await arrange_night(casino, night, ANN)
    await wait(casino, (await stored(casino, night)).due_at - casino.now())
    clock.advance(ROLL_SECONDS)
    await due.settle(casino, look_up=without(ANN))
    assert (await prizes(casino), await crowns(casino)) == ([(BOB, 150_00), (CAT, 10_00)], {BOB: 3})
    assert await contenders(casino) == [BOB, BOB, CAT, CAT]
