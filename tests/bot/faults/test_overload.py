"""More bets than the bot can serve, from everyone or from one member."""

import asyncio
import math
import statistics
import time
from collections import Counter

import pytest

from bot.core.admission import CROWD, MOST_AT_ONCE, MOST_FOR_ONE, MOST_ON_POSTS, MOST_REFUSALS
from tests.bot.faults.bets import Told
from tests.bot.faults.form import FULL
from tests.bot.faults.reckoning import reckon
from tests.rig import player
from tests.rig.exchange import DEADLINE
from tests.rig.load import no_long_pauses

pytestmark = pytest.mark.process

HEADROOM_MB = 150  # for all that is admitted at once, however long the flood lasts
measurement = pytest.mark.skipif(not FULL, reason="measures this machine, for the figures in the docs")


async def acknowledged_bets(trial, count, who=None):
    """One after another, so that none waits for the rest."""
    for _ in range(count):
        exchange = await trial.bet(who)
        await trial.discord.until(lambda exchange=exchange: exchange.acknowledged_after is not None)


async def ignored_bets(trial, count, who=None):
    """Returns once the bot has read them all: it reads in order, and autocomplete has no limit."""
    for sent in range(1, count + 1):
        await trial.bet(who)
        if sent % 100 == 0 or sent == count:
            await trial.discord.autocomplete(player(0), "keno bet", {"amount": "1"}, "amount")


async def test_past_its_limits_the_bot_refuses_and_then_ignores_bets_in_bounded_memory(trial):
    trial.live_share = 0
    await trial.start()
    before = trial.discord.usage()[1]
    with trial.discord.holding_callbacks():
        await acknowledged_bets(trial, MOST_AT_ONCE + MOST_REFUSALS)
        await ignored_bets(trial, 5000)
        assert trial.discord.usage()[1] < before + HEADROOM_MB
    told = [bet.told for bet in await trial.answered()]
    assert told == [Told.ROUND] * MOST_AT_ONCE + [Told.BUSY] * MOST_REFUSALS + [Told.NOTHING] * 5000
    await trial.serves_everyone()
    assert not (await reckon(trial)).untold


async def test_a_crowd_on_a_lobby_has_a_larger_limit_of_its_own_and_shuts_out_no_bet(trial):
    discord, pressed = trial.discord, []
    trial.live_share = 0
    await trial.start()
    await discord.slash(player(0), "keno live", {"amount": 1, "numbers": "quick"})
    await discord.until(lambda: discord.posts)
    lobby, before = discord.posts[0], discord.usage()[1]
    with discord.holding_callbacks():
        for n in range(1, MOST_ON_POSTS + 2):
            pressed.append(await discord.deliver(discord.press(player(n), lobby, lobby.button("Join"))))
            if n % 64 == 0 or n > MOST_ON_POSTS:
                await discord.until(lambda: all(each.acknowledged_after is not None for each in pressed))
        await acknowledged_bets(trial, 10)
        assert all(each.deferred for each in pressed[CROWD:-1]), "a press in a crowd is acknowledged first"
        assert discord.usage()[1] < before + HEADROOM_MB
    *receipts, refusal = [(await exchange.first()).text for exchange in pressed]
    assert all("You're in" in receipt for receipt in receipts)
    assert "too busy" in refusal
    assert [bet.told for bet in await trial.answered()] == [Told.ROUND] * 10


async def test_one_member_is_limited_long_before_the_rest_are(trial):
    trial.live_share, flooder = 0, player(10**6)
    await trial.start()
    with trial.discord.holding_callbacks():
        await acknowledged_bets(trial, 2 * MOST_FOR_ONE, flooder)
        await ignored_bets(trial, 1000, flooder)
        await acknowledged_bets(trial, 10)
    told = [bet.told for bet in await trial.answered()]
    assert told[:-10] == [Told.ROUND] * MOST_FOR_ONE + [Told.BUSY] * MOST_FOR_ONE + [Told.NOTHING] * 1000
    assert told[-10:] == [Told.ROUND] * 10
    assert not (await reckon(trial)).untold


@pytest.fixture
async def capacity(trial):
    """The rounds a second that the started bot serves, on this machine and at this moment."""
    trial.live_share = 0
    await trial.start()
    async with trial.crowded():
        await asyncio.sleep(seconds := 5)
    with no_long_pauses():
        yield sum(bet.told is Told.ROUND for bet in await trial.answered()) / seconds


async def flood(trial, rate, seconds, who=None):
    """Returns the rate at which the stand-in managed to send, and the bot's greatest memory meanwhile."""
    began, peak = time.monotonic(), 0
    sending = asyncio.create_task(trial.stream(rate, seconds, who))
    while not sending.done():
        await asyncio.wait([sending], timeout=0.25)
        peak = max(peak, trial.discord.usage()[1])
    await sending
    return rate * seconds / (time.monotonic() - began), peak


@measurement
async def test_ten_times_the_load_is_refused_without_charge_in_bounded_memory(trial, quote, capacity):
    before = trial.discord.usage()[1]
    rate, peak = await flood(trial, 10 * capacity, 30)
    await asyncio.sleep(DEADLINE)  # whatever the bot has yet to read is now past answering
    bets = await trial.answered()
    refusals = [bet.seconds for bet in bets if bet.told is Told.BUSY]
    told = Counter(bet.told for bet in bets)
    quote(
        f"serves {capacity:,.0f} a second and was sent {rate:,.0f}; {told[Told.ROUND]:,} played, "
        f"{told[Told.BUSY]:,} refused and {told[Told.NOTHING]:,} not answered; median refusal "
        f"{statistics.median(refusals or [math.nan]):.2f} s; memory from {before:.0f} to {peak:.0f} MB"
    )
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(books)
    assert refusals
    assert peak < before + HEADROOM_MB
    assert not books.untold
    assert any(bet.told is not Told.NOTHING for bet in bets[len(bets) * 3 // 4 :]), "it fell silent"


@measurement
async def test_one_member_who_floods_does_not_starve_the_rest(trial, quote, capacity):
    flooder, seconds = player(10**6), 30
    (rate, _), _ = await asyncio.gather(
        flood(trial, 2 * capacity, seconds, flooder), trial.stream(10, seconds)
    )
    bets = await trial.answered()
    others = [bet for bet in bets if bet.player != flooder]
    slowest = max(bet.seconds for bet in others)

    books = await reckon(trial)
    quote(
        f"{rate:,.0f} a second from one member; the slowest of {len(others)} others {slowest:.2f} s; {books}"
    )
    assert books.told[Told.BUSY], "the flood was too weak to be refused"
    assert {bet.told for bet in others} == {Told.ROUND}
    assert slowest < DEADLINE
    assert not books.untold
