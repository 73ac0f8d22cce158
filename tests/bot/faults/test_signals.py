"""The process is killed, or asked to stop, in the middle of bets and live draws."""

import asyncio
import signal
from random import Random

import pytest

from tests.bot.faults.bets import Told, answers
from tests.bot.faults.form import sized
from tests.bot.faults.reckoning import reckon

pytestmark = pytest.mark.process


async def test_sigkill_loses_nothing_that_was_shown_and_repeats_nothing(trial, quote):
    pauses = Random(1)
    discord, kills, again = trial.discord, sized(4, 200), []
    for _ in range(kills):
        await trial.start()
        # A new process remembers no interaction, so only the stored keys can stop these from playing twice.
        for event in again:
            await discord.dispatch("INTERACTION_CREATE", event)
        async with trial.crowded():
            await discord.until(lambda: any(exchange.shown for exchange in trial.open))
            await asyncio.sleep(pauses.uniform(0, 2.5))
            assert await discord.stop(signal.SIGKILL) == -signal.SIGKILL
        again = [exchange.event for exchange in trial.open if answers(exchange)][-10:]
        trial.collect()
    await trial.start()
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(f"{kills} kills; {books}")
    assert books.told[Told.ROUND] and books.told[Told.TICKET] and books.draws
    assert books.told[Told.NOTHING], "no kill caught a bet in hand"


async def test_sigterm_finishes_the_work_in_hand_and_exits_0(trial, quote):
    pauses = Random(2)
    discord, stops = trial.discord, sized(1, 20)
    discord.round_trip = 0.05  # so that replies are on their way when the signal comes
    for _ in range(stops):
        await trial.start()
        async with trial.crowded():
            await discord.until(lambda: any(exchange.shown for exchange in trial.open))
            await asyncio.sleep(pauses.uniform(0.5, 1.5))
            assert await discord.stop(signal.SIGTERM) == 0
        trial.collect()
    await trial.start()

    books = await reckon(trial)
    quote(f"{stops} stops; {books}")
    assert books.told[Told.ROUND]
    assert not books.untold
    # The crowd is refused up to 1,280 times a second, and a stop that it held up would take eight.
    assert books.told[Told.BUSY] < 4000 * stops, "the crowd's refusals held up the stop"
    assert "Traceback" not in discord.process.log
