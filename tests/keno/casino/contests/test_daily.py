"""The daily draw. The clock starts at noon UTC on Wednesday 4 March 2026, and the daily is $50."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from keno.casino import due
from keno.casino.contests import daily, display, reminders
from keno.casino.core.account import RoleNeeded
from keno.casino.core.limits import OnABreak
from keno.casino.players import exports, gifts, privacy
from keno.casino.players.gifts import DailyClaimed
from keno.parsing.numbers import WrongSpots
from keno.refusals import Refused
from keno.rules.calendar import DAY, HOUR
from keno.rules.contest import ContestKind
from keno.rules.draw import commitment
from keno.rules.records import DIRECT_MESSAGES
from keno.store import contests, people
from keno.store.database import Unavailable
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    OTHER_SERVER,
    SERVER,
    bankroll,
    caller,
    refused,
    rule,
    wait,
)
from tests.keno.casino.contests.players import (
    arrange_day,
    by_hits,
    claim,
    claim_to_finish,
    contenders,
    crowns,
    end_day,
    no_answer,
    prizes,
    start,
    step,
    stored,
    win_days,
    without,
)
from tests.keno.casino.interruptions import failing_at, interrupt
from tests.keno.conftest import moment

pytestmark = pytest.mark.database

TEN = "1 2 3 4 5 6 7 8 9 10"


@pytest.fixture
async def any_hit_contends(casino):
    await rule(casino, jackpot_odds="1")


async def won(casino):
    return await prizes(casino, "daily_prize"), await crowns(casino)


async def entered(casino, day):
    return {each.player: each.numbers for each in await contests.entrants(casino.reader, day)}


async def posts(casino):
    return [day.number for day in await display.posts_due(casino, ContestKind.DAY)]


async def test_a_claim_enters_once_with_ten_numbers_and_the_draw_waits_for_the_days_end(casino, clock):
    day = await claim(casino, ANN, BOB)
    with refused(DailyClaimed):
        await claim(casino, ANN)
    assert [len(numbers.split()) for numbers in (await entered(casino, day)).values()] == [10, 10]
    assert await bankroll(casino) == 150_00
    clock.set("2026-03-04 23:59:59")
    await due.settle(casino)
    assert ((await stored(casino, day.number)).drawn, await posts(casino)) == (0, [])
    await wait(casino, 1)
    assert ((await stored(casino, day.number)).state, await posts(casino)) == ("finished", [day.number])


async def test_numbers_can_be_changed_until_the_day_ends_and_are_kept(casino, clock):
    first = await claim(casino, ANN, BOB)
    picked = await entered(casino, first)
    await daily.pick(casino, caller(), "1-10")
    with refused(WrongSpots):
        await daily.pick(casino, caller(), "1-9")
    await end_day(casino, first)
    second = await claim(casino, ANN, BOB)
    clock.now = second.starts_at  # the day is over, and the scheduler has yet to come
    await daily.pick(casino, caller(), "11-20")
    await end_day(casino, second)
    for day in first, second:
        assert [each.numbers for each in await contests.tickets(casino.reader, day)] == [TEN, picked[BOB]]
    assert await entered(casino, await claim(casino, ANN)) == {ANN: "11 12 13 14 15 16 17 18 19 20"}


async def test_choosing_numbers_is_no_entry(casino):
    await daily.pick(casino, caller(), TEN)
    assert await claim(casino) is None
    day = await claim(casino, BOB)
    await daily.pick(casino, caller(), TEN)
    assert list(await entered(casino, day)) == [BOB]


async def test_the_most_hits_take_the_crown_and_one_dailys_base_amount_however_late_they_come(casino):
    await rule(casino, daily="70")
    await end_day(casino, await claim(casino, BOB))  # so that his streak pays more than the base
    day = await claim(casino, ANN, BOB)
    await arrange_day(casino, day, lambda turns: by_hits(BOB, ANN)(turns) and turns[BOB][-1] > turns[ANN][-1])
    await end_day(casino, day)
    assert await won(casino) == ([(BOB, 70_00)], {BOB: 1})
    wallet = (await casino.read(caller(BOB))).wallet
    assert (wallet.nights_won, wallet.season_net, wallet.rounds, wallet.giftable) == (0, 0, 0, 0)


@pytest.mark.parametrize(("winner", "other"), [(ANN, BOB), (BOB, ANN)])
async def test_of_equals_the_one_who_got_there_first_wins(casino, winner, other):
    def suit(turns):
        """The other has the first hit, and both have the same number."""
        first, second = turns[winner], turns[other]
        return len(first) == len(second) > 1 and second[0] < first[0] and first[-1] < second[-1]

    await arrange_day(casino, day := await claim(casino, ANN, BOB), suit)
    await end_day(casino, day)
    assert await won(casino) == ([(winner, 50_00)], {winner: 1})


async def test_those_who_get_there_with_the_same_ball_share_the_money_and_each_take_a_crown(casino):
    def suit(turns):
        return len(turns[ANN]) == len(turns[BOB]) > len(turns[CAT]) and turns[ANN][-1] == turns[BOB][-1]

    await rule(casino, daily="50.01")
    await arrange_day(casino, day := await claim(casino, ANN, BOB, CAT), suit)
    await end_day(casino, day)
    assert await won(casino) == ([(ANN, 25_00), (BOB, 25_00)], {ANN: 1, BOB: 1})


@pytest.mark.parametrize(("hits", "crowned"), [([5], {}), ([0, 0], {}), ([0, 1], {BOB: 1})])
async def test_it_takes_two_entrants_and_a_hit(casino, hits, crowned):
    day = await claim(casino, *[ANN, BOB][: len(hits)])
    await arrange_day(casino, day, lambda turns: list(map(len, turns.values())) == hits)
    await end_day(casino, day)
    assert await won(casino) == ([(player, 50_00) for player in crowned], crowned)
    assert await posts(casino) == [day.number]


async def test_the_draw_comes_from_the_seed_that_was_committed_at_the_first_claim(casino):
    day = await claim(casino, ANN)
    promised = commitment((await daily.own(casino, caller())).draw.seed)
    await claim(casino, BOB)
    await daily.pick(casino, caller(), TEN)
    board = await display.scoreboard(casino, await end_day(casino, day), after=1)
    proof = await display.verify_draw(casino, board.contest, board.draw)
    assert (proof.matches_record, proof.commitment, len(proof.ticket_lines)) == (True, promised, 2)


async def test_the_servers_streak_ends_with_a_day_that_nobody_enters(casino):
    streaks = []
    for players in [ANN], [BOB], [ANN, BOB], [], [ANN]:
        streaks.append((await claim(casino, *players)).streak)
        await wait(casino, DAY)
    assert (streaks, await posts(casino)) == ([1, 2, 3, 3, 1], [1, 2, 3, 4])


async def test_after_a_long_outage_it_is_drawn_late_with_one_post(casino):
    day = await claim_to_finish(casino, ANN, BOB)
    for seconds in 20 * DAY, 1:
        await wait(casino, seconds)
    assert (await won(casino), await posts(casino)) == (([(ANN, 50_00)], {ANN: 1}), [day.number])
    following = await claim(casino, ANN)
    assert (following.starts_at, following.streak) == (moment("2026-03-25 00:00"), 1)


async def test_a_claim_that_comes_before_an_overdue_draw_enters_the_new_day(casino, clock):
    first = await claim_to_finish(casino, ANN, BOB)
    clock.now = first.starts_at
    second = await claim(casino, CAT, ANN)
    await due.settle(casino)
    assert [list(await entered(casino, day)) for day in (first, second)] == [[ANN, BOB], [CAT, ANN]]
    assert (await crowns(casino), second.streak, await posts(casino)) == ({ANN: 1}, 2, [first.number])


async def test_two_processes_open_one_draw_and_pay_it_once(casino, any_hit_contends, open_casino, clock):
    other = await open_casino()
    await asyncio.gather(claim(casino, ANN), claim(other, BOB))
    await arrange_day(casino, day := await claim(casino), by_hits(ANN, BOB))
    clock.now = day.starts_at
    await asyncio.gather(*(due.settle(each) for each in (casino, other, casino, other)))
    assert (day.number, await won(casino)) == (1, ([(ANN, 50_00)], {ANN: 1}))
    assert await contenders(casino) == [ANN, BOB]


async def test_it_is_paid_once_whichever_statement_fails(casino, any_hit_contends, clock, monkeypatch):
    clock.now = (day := await claim_to_finish(casino, ANN, BOB)).starts_at
    for statement in count():
        with monkeypatch.context() as patch:
            interrupt(patch, casino, failing_at(statement, Unavailable("The disk is gone")))
            try:
                await due.settle(casino)
                break
            except Unavailable:
                assert (await won(casino), await contenders(casino), await posts(casino)) == (
                    ([], {}),
                    [],
                    [],
                )
    assert statement > 5
    assert (await won(casino), await posts(casino)) == (([(ANN, 50_00)], {ANN: 1}), [day.number])


async def test_many_servers_whose_days_end_together_are_drawn_over_a_few_turns(casino):
    for server in range(1, 21):
        await claim(casino, ANN, server=server)
    posted = []
    for seconds in DAY, 1:
        await wait(casino, seconds)
        posted.append(len(await posts(casino)))
    assert posted == [12, 20]


async def test_a_night_and_a_daily_draw_run_side_by_side(casino, clock):
    clock.set("2026-03-04 23:58:30")
    day = await claim_to_finish(casino, ANN, BOB)
    night = await start(casino, [ANN], draws=2)
    assert (await display.current(casino, SERVER)).number == night != day.number
    assert (await step(casino, night, 2)).state == "finished"
    assert (await won(casino), await prizes(casino)) == (([(ANN, 50_00)], {ANN: 1}), [(ANN, 10_00)])
    assert (await display.programme(casino, SERVER)).last.contest.number == night


@pytest.mark.parametrize(
    ("zone", "end"),
    [
        ("Asia/Tokyo", "2026-03-04 15:00"),
        ("America/New_York", "2026-03-05 05:00"),
        ("Pacific/Kiritimati", "2026-03-05 10:00"),  # where it is already the next day
    ],
)
async def test_a_change_of_zone_moves_the_draw_and_gives_no_second_one(casino, clock, zone, end):
    day = await claim_to_finish(casino, ANN, BOB)
    await rule(casino, zone=zone)
    clock.now = moment(end) - 1
    await due.settle(casino)
    with suppress(Refused):  # only a zone that is a date ahead has a new claim by now
        await claim(casino, ANN)
    assert (await crowns(casino), list(await entered(casino, await claim(casino)))) == ({}, [ANN, BOB])
    await wait(casino, 1)
    assert (await crowns(casino), await posts(casino)) == ({ANN: 1}, [day.number])
    assert (await claim(casino, CAT)).streak == 2


@pytest.mark.parametrize(
    ("eve", "ends"),
    [
        ("2026-03-28", ["2026-03-28 23:00", "2026-03-29 22:00", "2026-03-30 22:00"]),
        ("2026-10-24", ["2026-10-24 22:00", "2026-10-25 23:00", "2026-10-26 23:00"]),
    ],
)
async def test_a_day_on_which_the_clocks_change_has_one_draw_at_its_midnight(casino, clock, eve, ends):
    clock.set(f"{eve} 12:00")
    await rule(casino, zone="Europe/Berlin")
    days = [await end_day(casino, await claim(casino, ANN, BOB)) for _ in ends]
    assert [(day.rolls_until, day.streak) for day in days] == list(
        zip(map(moment, ends), (1, 2, 3), strict=True)
    )


async def test_a_break_takes_a_player_out_and_their_claim_enters_nothing(casino, any_hit_contends):
    day = await claim(casino, ANN, BOB, CAT)
    await privacy.take_break(casino, ANN, "week")
    with refused(OnABreak):
        await daily.pick(casino, caller(), TEN)
    await arrange_day(casino, day, by_hits(BOB, CAT))
    await end_day(casino, day)
    assert (await crowns(casino), await contenders(casino)) == ({BOB: 1}, [BOB, CAT])
    assert list(await entered(casino, await claim(casino, ANN, BOB))) == [BOB]
    assert (await daily.own(casino, caller())).today is None


async def test_a_day_whose_only_entrant_has_left_it_posts_nothing(casino):
    day = await claim(casino, ANN)
    await privacy.take_break(casino, ANN, "day")
    assert ((await end_day(casino, day)).state, await posts(casino)) == ("empty", [])


async def test_only_those_who_may_claim_are_entered_and_only_in_a_server(casino):
    await rule(casino, required_role=77)
    with refused(RoleNeeded):
        await claim(casino, ANN)
    await claim(casino, ANN, server=DIRECT_MESSAGES)
    assert (await everything(casino))["contests"] == []
    await gifts.claim_daily(casino, replace(caller(), roles=(77,)))
    assert list(await entered(casino, await claim(casino))) == [ANN]


async def test_the_crown_waits_to_hear_who_is_a_member_and_passes_over_one_who_has_left(
    casino, any_hit_contends
):
    day = await claim_to_finish(casino, ANN, BOB, CAT)
    assert (await end_day(casino, day, no_answer)).state == "closing"
    assert (await won(casino), await posts(casino)) == (([], {}), [])
    await end_day(casino, day, without(ANN))
    assert (await won(casino), await contenders(casino)) == (([(BOB, 50_00)], {BOB: 1}), [BOB, CAT])


async def test_an_admin_can_turn_it_off(casino, any_hit_contends):
    day = await claim_to_finish(casino, ANN, BOB)
    await rule(casino, daily_draw=False)
    await end_day(casino, day)
    assert (await claim(casino, ANN)).number == day.number
    assert (await won(casino), await posts(casino), await contenders(casino)) == (([], {}), [], [])
    assert await bankroll(casino) > 150_00


@pytest.mark.parametrize(
    ("rules", "can_post", "channel"),
    [
        ({}, True, CHANNEL),
        ({}, False, OTHER_CHANNEL),
        ({"channels": (OTHER_CHANNEL,)}, True, OTHER_CHANNEL),
        ({"home_channel": 9}, True, 9),
        ({"home_channel": 9, "public": False}, True, 0),
    ],
)
async def test_the_post_goes_to_the_chosen_channel_or_else_to_the_first_claims(
    casino, rules, can_post, channel
):
    await rule(casino, **rules)
    await gifts.claim_daily(casino, caller(), can_post=can_post)
    assert (await end_day(casino, await claim(casino, BOB, channel=OTHER_CHANNEL))).channel == channel


@pytest.mark.parametrize("message", [None, 7])
async def test_the_next_claim_shows_a_result_that_no_channel_has(casino, message):
    day = await end_day(casino, await claim(casino, ANN, BOB))
    await display.post_tried(casino, day, message=message)
    await claim(casino, ANN)
    unposted = (await daily.own(casino, caller())).unposted
    assert (unposted and unposted.contest.number) == (None if message else day.number)


@pytest.mark.parametrize(("days_away", "mentioned"), [(7, [ANN]), (8, [])])
async def test_a_reminder_lapses_after_a_week_without_a_claim(casino, days_away, mentioned):
    await reminders.start(casino, caller(), ContestKind.DAY, without())
    await reminders.start(casino, caller(BOB), ContestKind.NIGHT, without())
    await wait(casino, 5 * DAY)
    await claim(casino, ANN, BOB)
    await wait(casino, days_away * DAY)
    assert await reminders.to_mention(casino, SERVER, ContestKind.DAY) == mentioned
    await claim(casino, ANN)
    assert await reminders.to_mention(casino, SERVER, ContestKind.DAY) == mentioned
    assert await reminders.to_mention(casino, SERVER, ContestKind.NIGHT) == [BOB]


async def rare_catch(casino):
    """Returns a day in which Ann will hit 7 of 10, which is rare enough for the jackpot."""
    await arrange_day(casino, day := await claim(casino, ANN, BOB), lambda turns: len(turns[ANN]) == 7)
    return day


async def test_its_tickets_compete_for_the_jackpot(casino, clock):
    await end_day(casino, await rare_catch(casino))
    clock.set("2026-03-08 20:00")
    await due.settle(casino)
    assert await prizes(casino, "jackpot") == [(ANN, 500_00)]


async def test_a_late_draw_does_not_force_a_jackpot_whose_winner_has_left(casino, clock):
    await end_day(casino, await rare_catch(casino))
    await arrange_day(casino, await claim(casino, BOB), lambda turns: len(turns[BOB]) == 1)
    clock.advance(7 * DAY)
    await due.settle(casino, look_up=without(ANN))
    assert (await prizes(casino, "jackpot"), await posts(casino)) == ([], [1, 2])


async def test_a_late_draws_tickets_compete_in_the_week_in_which_its_day_ended(casino):
    await rare_catch(casino)
    await wait(casino, 7 * DAY)
    assert await prizes(casino, "jackpot") == [(ANN, 500_00)]


async def test_an_export_has_each_day_and_the_crowns_and_no_seed(casino, tmp_path):
    await win_days(casino, ANN)
    today = await claim(casino, ANN)
    await daily.pick(casino, caller(), TEN)
    await reminders.start(casino, caller(), ContestKind.DAY, without())
    written = (await exports.export(casino, ANN, tmp_path))[0].read_text("utf-8")
    export = json.loads(written)
    past, coming = export["daily_draws"]
    (ticket,) = await contests.tickets_of(
        casino.reader, await contests.last_daily_entry(casino.reader, SERVER, ANN)
    )
    assert (past["prize"], [draw["hits"] for draw in past["draws"]]) == ("50.00", [ticket.hits])
    assert (coming["numbers"], coming["draws"], export["nights"]) == (list(range(1, 11)), [], [])
    (wallet,) = export["wallets"]
    assert (wallet["crowns"], wallet["season_crowns"], wallet["reminded_of_daily_draws"]) == (1, 1, True)
    assert wallet["daily_numbers"] == coming["numbers"]
    assert (await contests.draws(casino.reader, today))[1].seed not in written


async def test_a_deletion_leaves_no_id_no_crown_and_every_proof_whole(casino):
    await win_days(casino, ANN, against=BOB)
    await claim(casino, ANN, server=OTHER_SERVER)
    day = await claim(casino, ANN, BOB, CAT)
    await privacy.delete(casino, ANN, casino.now())
    assert str(ANN) not in repr(await everything(casino))
    assert ANN not in await people.everyone(casino.reader)
    await wait(casino, HOUR)
    with refused(DailyClaimed):  # so that deleting gives no second ticket
        await claim(casino, ANN)
    await arrange_day(casino, day, by_hits(BOB, CAT))
    await end_day(casino, day)
    assert await crowns(casino) == {BOB: 1}
    for number in 1, 2:
        board = await display.scoreboard(casino, await stored(casino, number), after=1)
        assert (await display.verify_draw(casino, board.contest, board.draw)).matches_record
