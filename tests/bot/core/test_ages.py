"""A bet is never charged once Discord has given up on it, whatever the host's clock says."""

import pytest

from tests.bot.hall import public
from tests.bot.host_clock import set_host_clock

HOUR = 3600


def bet(hall):
    return hall.one.slash(hall.channel, "keno bet", amount="1", numbers="7")


async def bet_delivered_late(hall, seconds):
    hall.gather(2)
    late = await bet(hall)
    await hall.env.advance_time(seconds)
    await hall.keno("balance")
    return late


async def idle(hall, seconds):
    """Without a turn of the scheduler for each of those seconds."""
    await hall.env.bot.scheduler.cancel()
    await hall.env.advance_time(seconds)


async def assert_takes_one_call(hall):
    before = len(hall.calls())
    assert "Round" in public((await bet(hall)).response)
    assert len(hall.calls()) == before + 1


async def test_a_prompt_bet_takes_one_call_after_a_start_a_long_idle_and_a_resume(hall):
    await assert_takes_one_call(hall)
    await idle(hall, 8 * HOUR)
    await assert_takes_one_call(hall)
    hall.env.bot.dispatch("shard_disconnect", 0)
    hall.env.bot.dispatch("shard_resumed", 0)
    await idle(hall, HOUR)
    await assert_takes_one_call(hall)


@pytest.mark.parametrize("idle_hours", [None, 0, 8])
async def test_an_expired_bet_is_not_charged(hall, idle_hours):
    if idle_hours is not None:
        await hall.keno("balance")
        await idle(hall, idle_hours * HOUR)
    assert not (await bet_delivered_late(hall, 9)).acknowledged
    assert (await hall.wallet()).rounds == 0


async def test_a_replayed_bet_is_not_charged_though_a_slow_clock_makes_it_look_new(hall):
    set_host_clock(hall, ahead_by=-9)
    hall.env.bot.dispatch("shard_disconnect", 0)
    assert not (await bet_delivered_late(hall, 9)).acknowledged
    assert (await hall.wallet()).rounds == 0


@pytest.mark.parametrize("step", [-9, -HOUR, HOUR])
async def test_an_expired_bet_is_not_charged_just_after_the_clock_is_set(hall, step):
    await hall.keno("balance")
    set_host_clock(hall, ahead_by=step)
    assert not (await bet_delivered_late(hall, 9)).acknowledged
    assert (await hall.wallet()).rounds == 0


@pytest.mark.parametrize("ahead_by", [-HOUR, -2.5, 2.5, HOUR])
@pytest.mark.parametrize("newly_started", [True, False])
async def test_a_wrong_clock_costs_one_defer(hall, ahead_by, newly_started):
    if not newly_started:
        await hall.keno("balance")
    set_host_clock(hall, ahead_by=ahead_by)
    (result,) = (await bet(hall)).followups
    assert "Round 1" in public(result)
    await assert_takes_one_call(hall)
    await idle(hall, HOUR)
    await assert_takes_one_call(hall)
