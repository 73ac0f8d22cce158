"""PostgreSQL restarts under two processes, each with one shard."""

import asyncio
from asyncio.subprocess import PIPE
from urllib.parse import urlsplit

import pytest

from tests.bot.faults.bets import Told
from tests.bot.faults.form import sized
from tests.bot.faults.reckoning import reckon
from tests.keno.conftest import POSTGRES
from tests.rig import KENO_BOT, Route
from tests.rig.process import CHECKOUT

pytestmark = [
    pytest.mark.process,
    pytest.mark.skipif(not POSTGRES, reason="run it through .ci/with-postgres"),
]


@pytest.fixture
async def restart(trial):
    """Gives the trial a cluster that no other test uses, and returns the shell command that restarts it."""
    tell_and_wait = "printenv KENO_TEST_POSTGRES KENO_TEST_POSTGRES_RESTART && cat"
    cluster = await asyncio.create_subprocess_exec(
        CHECKOUT / ".ci" / "with-postgres", "sh", "-c", tell_and_wait, stdin=PIPE, stdout=PIPE
    )
    try:
        trial.location = (await cluster.stdout.readline()).decode().strip()
        yield await cluster.stdout.readline()
    finally:
        cluster.stdin.close()
        await cluster.wait()


async def start_both(trial):
    """They race for an empty database."""
    discord, settings = trial.discord, {"KENO_DATABASE": trial.location, "KENO_SHARD_COUNT": "2"}
    bots = [await discord.spawn(KENO_BOT, trial.folder, KENO_SHARD_IDS=shard, **settings) for shard in "01"]
    for shard, bot in enumerate(bots):
        await discord.connected(bot, [shard])
    await trial.set_house()
    return bots


async def test_two_processes_ride_out_a_restart(trial, quote, restart):
    discord = trial.discord
    bots = await start_both(trial)
    for _ in range(restarts := sized(2, 20)):
        await trial.serves_everyone()
        async with trial.crowded(16):
            await asyncio.sleep(0.5)
            assert await (await asyncio.create_subprocess_shell(restart)).wait() == 0
            await asyncio.sleep(1)
        await trial.answered()
    await trial.serves_everyone()
    assert all(bot.running for bot in bots)
    books = await reckon(trial)

    quote(f"{restarts} restarts; {books}")
    log = discord.process.log
    assert books.told[Told.UNCHARGED], "no restart caught a bet"
    assert not books.told[Told.NOTHING]
    assert {discord.gateway.shard_of(bet.server) for bet in trial.bets if bet.told is Told.TICKET} == {0, 1}
    assert log.count("Made a new, empty database") == 1
    assert discord.calls[Route.REGISTER] == 1
    assert urlsplit(trial.location).password not in log
    errors = [line for line in log.splitlines() if " ERROR " in line]
    outages = ("the database failed", "The daily backup failed")  # the first backup may meet a restart
    assert not [line for line in errors if not any(words in line for words in outages)]
