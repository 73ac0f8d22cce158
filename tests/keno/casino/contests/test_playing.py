import asyncio
import json
from dataclasses import replace

import pytest

from keno.casino import due
from keno.casino.admin import seasons
from keno.casino.contests import display, joining, planning, running
from keno.casino.contests.display import NotInNight
from keno.casino.contests.joining import NightOver
from keno.casino.core.account import RoleNeeded
from keno.casino.core.limits import OnABreak, WrongChannel
from keno.casino.core.members import everyone_is_a_member
from keno.casino.players import exports, privacy
from keno.parsing.numbers import WrongSpots
from keno.rules.draw import ROLL_SECONDS, commitment
from keno.store import contests, people
from tests.keno.casino.audit import balls_from, everything
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    SERVER,
    bankroll,
    caller,
    fund,
    refused,
    rule,
    wait,
)
from tests.keno.casino.contests.players import own, play_night, prizes, start, step, stored

pytestmark = pytest.mark.database

CROWD = range(1000, 1025)
POINTS_OF_EIGHT = {1: 1, 2: 10, 3: 32, 4: 76, 5: 149, 6: 258, 7: 409, 8: 611}


async def test_one_join_plays_every_draw_and_the_prizes_are_not_net_winnings(casino):
    night = await start(casino, CROWD)
    assert (await step(casino, night, 5)).state == "finished"
    await wait(casino, ROLL_SECONDS)
    results = [await own(casino, night, player) for player in CROWD]
    best = max(each.tickets[-1].total for each in results)
    for each in results:
        picks = set(each.entrant.numbers.split())
        hits = [len(picks & set(draw.balls.split())) for draw in each.draws.values()]
        assert (len(picks), [ticket.hits for ticket in each.tickets]) == (8, hits)
        assert each.tickets[-1].total == 100 * sum(POINTS_OF_EIGHT.get(count, 0) for count in hits)
        wallet = (await casino.read(caller(each.entrant.player))).wallet
        assert wallet.bankroll - 100_00 == each.entrant.prize >= 10_00
        assert (wallet.season_net, wallet.won, wallet.rounds) == (0, 0, 0)
        assert wallet.nights_won == (each.tickets[-1].total == best)
    with refused(NightOver):
        await joining.join(casino, caller(), night)


async def test_joining_twice_changes_nothing_and_needs_no_money(casino):
    await fund(casino, "0")
    night = await start(casino, [ANN])
    before = await everything(casino)
    assert (await joining.join(casino, caller(), night)).entrant.serial == 1
    assert await everything(casino) == before


async def test_two_thousand_joins_share_a_few_commits(casino, monkeypatch):
    night, begun, begin = await start(casino, []), [], casino.database.transaction
    monkeypatch.setattr(casino.database, "transaction", lambda: begun.append(1) or begin())
    joined = await asyncio.gather(*(joining.join(casino, caller(player), night) for player in range(1, 2001)))
    assert sorted(each.entrant.serial for each in joined) == list(range(1, 2001))
    assert len(begun) == 8
    await step(casino, night, 5)
    assert len(await prizes(casino)) == 2000


async def test_new_numbers_count_from_the_next_draw(casino):
    night = await start(casino, draws=3)
    await joining.pick(casino, caller(), night, "1-4")
    await step(casino, night)
    risky = await joining.quick_pick(casino, caller(), night, 10)
    with refused(WrongSpots):
        await joining.quick_pick(casino, caller(), night, 11)
    await step(casino, night, 2)
    await wait(casino, ROLL_SECONDS)
    played = [ticket.numbers for ticket in (await own(casino, night)).tickets]
    assert (played, len(played[1].split())) == (["1 2 3 4", *[risky.entrant.numbers] * 2], 10)


async def test_a_latecomer_plays_the_draws_that_remain(casino):
    night = await start(casino, [BOB, CAT])
    await play_night(casino, night, [BOB, CAT], [BOB, CAT], [BOB])
    await joining.join(casino, caller(), night)
    await play_night(casino, night, [ANN], [])
    await wait(casino, ROLL_SECONDS)
    assert [ticket.draw for ticket in (await own(casino, night)).tickets] == [4, 5]
    assert await prizes(casino) == [(BOB, 100_00), (CAT, 60_00), (ANN, 40_00)]


async def test_the_lobby_time_starts_when_the_balls_have_landed_and_nothing_shows_before(casino):
    await rule(casino, lobby_seconds="30")
    night = await start(casino, draws=2)
    assert (await stored(casino, night)).due_at == casino.now() + 30
    assert (await step(casino, night)).due_at == casino.now() + ROLL_SECONDS + 30
    assert not (await own(casino, night)).tickets
    await wait(casino, ROLL_SECONDS + 30)
    assert len((await display.for_player(casino, caller())).tickets) == 1
    assert (await display.programme(casino, SERVER)).last is None
    await wait(casino, ROLL_SECONDS)
    assert (await display.for_player(casino, caller())).last.contest.number == night


async def test_a_night_that_nobody_joins_has_no_draw(casino):
    ended = await step(casino, await start(casino, []))
    assert (ended.state, ended.drawn, ended.due_at) == ("empty", 0, None)


async def test_each_draw_comes_from_the_seed_committed_before_it(casino):
    night = await start(casino, draws=2)
    committed = commitment((await own(casino, night)).draws[2].seed)
    ended = await step(casino, night, 2)
    proof = await display.verify_draw(casino, ended, (await own(casino, night)).draws[2])
    assert (proof.matches_record, proof.commitment, len(proof.ticket_lines)) == (True, committed, 3)
    by_hand = balls_from(proof.seeds.server_seed, proof.seeds.client_seed, 2)
    assert " ".join(map(str, proof.recomputed.balls)) == by_hand


async def test_every_ticket_enters_the_jackpot(casino):
    await step(casino, await start(casino, draws=7), 7)
    assert await casino.reader.number("SELECT count(*) FROM contenders") == 21


async def test_two_processes_draw_and_pay_once(casino, open_casino, clock):
    night = await start(casino, draws=1)
    other = await open_casino()
    for seconds in 60, ROLL_SECONDS:
        clock.advance(seconds)
        found = await stored(casino, night)
        steps = (running.advance(each, found, everyone_is_a_member) for each in (casino, other))
        await asyncio.gather(*steps, due.settle(other))
    assert sorted(player for player, _ in await prizes(casino)) == [ANN, BOB, CAT]


@pytest.mark.parametrize(
    ("played", "state", "paid"), [(0, "called_off", 0), (2, "called_off", 0), (3, "finished", 3)]
)
async def test_after_a_long_sleep_no_draw_is_made_up(casino, played, state, paid):
    night = await start(casino)
    await step(casino, night, played)
    for seconds in 3600, 1:
        await wait(casino, seconds)
    ended = await stored(casino, night)
    assert (ended.state, ended.drawn, len(await prizes(casino))) == (state, played, paid)


async def test_after_a_short_sleep_the_draws_go_on_one_at_a_time(casino):
    night = await start(casino)
    await wait(casino, 400)
    await wait(casino, 1)
    assert (await stored(casino, night)).drawn == 1


async def test_a_break_takes_a_player_out_and_keeps_them_out(casino):
    night = await start(casino, [ANN, BOB, CAT, BOSS], draws=3)
    await step(casino, night, 2)
    await privacy.take_break(casino, ANN, "day")
    with refused(OnABreak):
        await joining.join(casino, caller(), night)
    await step(casino, night)
    assert sorted(player for player, _ in await prizes(casino)) == [BOB, CAT, BOSS]


@pytest.mark.parametrize("after_draws", [0, 1, 2])
async def test_a_deletion_leaves_no_id_and_every_proof_whole(casino, after_draws):
    night = await start(casino, draws=2)
    await step(casino, night, after_draws)
    await privacy.delete(casino, ANN, casino.now())
    ended = await step(casino, night, 2 - after_draws)
    assert str(ANN) not in repr(await everything(casino))
    assert ANN not in await people.everyone(casino.reader)
    for draw in (await contests.draws(casino.reader, ended)).values():
        assert (await display.verify_draw(casino, ended, draw)).matches_record
    with refused(NotInNight):
        await own(casino, night)


async def test_an_export_has_each_draw_and_no_seed(casino, tmp_path):
    night = await start(casino)
    await joining.pick(casino, caller(), night, "5 6")
    await step(casino, night, 2)
    written = (await exports.export(casino, ANN, tmp_path))[0].read_text("utf-8")
    (entry,) = json.loads(written)["nights"]
    assert [(each["draw"], each["numbers"]) for each in entry["draws"]] == [(1, [5, 6]), (2, [5, 6])]
    assert not any(draw.seed in written for draw in (await own(casino, night)).draws.values())


async def test_the_servers_limits_on_who_plays_and_where_apply(casino):
    night = await start(casino, [])
    await rule(casino, required_role=77, channels=(CHANNEL,))
    with refused(RoleNeeded):
        await joining.join(casino, caller(), night)
    with refused(WrongChannel):
        await joining.join(casino, replace(caller(channel=OTHER_CHANNEL), roles=(77,)), night)
    await joining.join(casino, replace(caller(), roles=(77,)), night)
    await rule(casino, channels=(OTHER_CHANNEL,))
    assert (await step(casino, night)).state == "called_off"


async def test_a_night_keeps_the_house_ticket_that_it_opened_with(casino):
    await rule(casino, join_table="classic", join_spots="4")
    night = await start(casino, [])
    await rule(casino, join_table="party", join_spots="8")
    joined = await joining.join(casino, caller(), night)
    assert (joined.table.name, len(joined.entrant.numbers.split())) == ("night", 4)


async def test_a_night_plays_through_a_reset_and_pays_into_the_new_bankrolls(casino):
    await fund(casino, "900")
    night = await start(casino, [ANN], draws=2)
    await step(casino, night)
    await seasons.end_now(casino, caller(BOSS), 1)
    await step(casino, night)
    assert await bankroll(casino) == 110_00


async def test_a_night_that_is_called_off_pays_nothing(casino):
    night = await start(casino)
    await step(casino, night, 4)
    await planning.call_off(casino, caller(BOSS), night)
    await wait(casino, 600)
    assert ((await stored(casino, night)).drawn, await prizes(casino)) == (4, [])
    with refused(planning.NoNightOn):
        await planning.call_off(casino, caller(BOSS), night)
