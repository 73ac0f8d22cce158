"""The gateway repeats itself, or goes quiet and then replays what was missed."""

import pytest

from tests.bot.faults.bets import Told
from tests.bot.faults.form import sized
from tests.bot.faults.reckoning import reckon
from tests.rig import Route, player

pytestmark = pytest.mark.process


async def test_every_event_delivered_twice_is_played_and_answered_once(trial, quote):
    await trial.start()
    trial.discord.gateway.twice = True
    await trial.stream(50, sized(1.5, 40))

    books = await reckon(trial)
    quote(books)
    assert set(books.told) <= {Told.ROUND, Told.TICKET}
    assert trial.discord.calls[Route.CALLBACK] == len(trial.bets)


async def drop(trial, seconds):
    """Returns what became of the bets that were made meanwhile."""
    gateway = trial.discord.gateway
    resumes = gateway.resumes
    async with gateway.outage():
        await trial.stream(20, seconds)
    await trial.discord.until(lambda: gateway.resumes > resumes)
    # A bet that has expired is not waited for. The bot reads in order, so this shows that it has read them.
    await trial.discord.autocomplete(player(0), "keno bet", {"amount": "1"}, "amount")
    return await trial.answered()


async def test_bets_made_during_a_brief_drop_are_played_after_the_resume(trial, quote):
    await trial.start()
    for _ in range(drops := sized(1, 20)):
        await trial.serves_everyone()
        assert {bet.told for bet in await drop(trial, 0.5)} <= {Told.ROUND, Told.TICKET}
    await trial.serves_everyone()

    quote(f"{drops} drops of 0.5 s; {await reckon(trial)}")
    assert trial.discord.gateway.identifies == 1


async def test_bets_that_expired_during_a_long_drop_are_not_charged(trial, quote):
    await trial.start()
    for _ in range(drops := sized(1, 10)):
        await trial.serves_everyone()
        missed = await drop(trial, 4.5)
        assert missed[0].told is Told.NOTHING
        assert missed[-1].told in (Told.ROUND, Told.TICKET)
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(f"{drops} drops of 4.5 s; {books}")
    assert not books.untold
    assert trial.discord.gateway.identifies == 1


async def test_a_newly_started_bot_charges_none_of_the_expired_bets_that_are_replayed(trial):
    await trial.start()
    missed = await drop(trial, 4.5)
    assert missed[0].told is Told.NOTHING
    await trial.serves_everyone()

    assert not (await reckon(trial)).untold
