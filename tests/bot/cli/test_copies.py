"""The real process plays no old seed of a database that has fallen behind, and keeps those of any other."""

import asyncio
import re
import shutil
import signal
import subprocess
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from keno.casino.core.casino import Casino
from keno.casino.players import privacy
from keno.maintenance import locations
from keno.maintenance.backup import BackupFolder
from keno.rules.board import STANDARD_BOARD, format_numbers
from keno.rules.calendar import DAY, MINUTE
from keno.rules.draw import Seeds
from keno.store import schema
from tests.bot.cli.conftest import bet, keno_bot, patched
from tests.keno.conftest import POSTGRES, TABLES, Clock
from tests.keno.maintenance.history import BOB, contents, play_a_while, roll_back, unrevealed_seeds
from tests.keno.rules.balls import draw_balls
from tests.rig import KENO_BOT, player

pytestmark = pytest.mark.process
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="needs KENO_TEST_POSTGRES")
FILE = "data/keno.db"
REPLACED = "Replaced every unrevealed seed"


@pytest.fixture
def let_pass(monkeypatch):
    """Puts Discord's clock forward, which the bot learns from the next answer that it gets."""
    passed = []
    monkeypatch.setattr(
        "aiohttp.web_response.rfc822_formatted_time",
        lambda: formatdate(time.time() + sum(passed), usegmt=True),
    )
    return passed.append


@pytest.fixture
def run_once(discord, home):
    async def run(location=FILE, how=signal.SIGTERM, command=KENO_BOT):
        (home / "bot.log").unlink(missing_ok=True)
        await discord.launch(command, home, KENO_DATABASE=location)
        await discord.stop(how)
        return discord.process.log

    return run


async def fill(location):
    """Returns the unrevealed seeds. It plays in the future, so that no draw falls due."""
    (clock := Clock()).set("2099-01-01 00:00")
    async with locations.opened(location) as database:
        await play_a_while(await Casino.open(database, TABLES, clock=clock), clock)
    return await seeds_in(location)


async def seeds_in(location):
    async with locations.opened(location) as database:
        return await unrevealed_seeds(database)


async def assert_start_replaces(run_once, seeds, location=FILE):
    assert REPLACED in await run_once(location)
    assert seeds and not seeds & await seeds_in(location)
    assert (await keno_bot("audit", KENO_DATABASE=location)).code == 0


@pytest.mark.parametrize("restarted", [True, False])
async def test_a_player_cannot_call_the_draw_after_a_rollback(discord, home, location, let_pass, restarted):
    await discord.launch(KENO_BOT, home, KENO_DATABASE=location)
    first = await bet(discord, 1)
    async with locations.opened(location) as database:
        snapshot = await contents(database)
        let_pass(3 * MINUTE)
        proof = await discord.click(player(1), first, first.button("Verify"))
        seeds = Seeds(server_seed=re.search(r"--server-seed (\w+)", proof.text)[1], client_seed="keno")
        if restarted:
            await discord.stop(signal.SIGKILL)
        await roll_back(database, snapshot)
    let_pass(3 * MINUTE)
    if restarted:
        await discord.launch(KENO_BOT, home, KENO_DATABASE=location)
    else:  # as a machine that wakes from a snapshot of its memory, it has lost its connection
        async with discord.gateway.outage():
            pass
    await discord.until(lambda: discord.gateway.sessions[0].socket is not None)

    called = {"amount": "1", "numbers": format_numbers(draw_balls(STANDARD_BOARD, seeds, 1)[:10])}
    result = await (await discord.begin(player(1), "keno bet", called)).public()
    assert "You matched" in result.text
    assert "matched 10 numbers" not in result.text
    proof = (await discord.click(player(1), result, result.button("Verify"))).text
    assert ("Round 2 checks out" in proof, "replaced an earlier one" in proof) == (True, True)


async def test_a_short_stop_a_crash_and_a_tool_replace_nothing(run_once, location, let_pass):
    await run_once(location)
    seeds = await fill(location)
    for how in (signal.SIGTERM, signal.SIGKILL, signal.SIGTERM):
        let_pass(4 * MINUTE)
        assert REPLACED not in await run_once(location, how)
        assert (await keno_bot("audit", KENO_DATABASE=location)).code == 0
    assert await seeds_in(location) == seeds


async def test_a_stop_is_timed_from_when_the_bot_stopped(discord, home, run_once, let_pass):
    await discord.launch(KENO_BOT, home)
    let_pass(2 * MINUTE)
    await bet(discord, 1)
    await discord.stop()
    let_pass(4 * MINUTE)
    assert REPLACED not in await run_once()


async def test_a_bot_that_sits_idle_replaces_nothing(discord, home, let_pass):
    async def heartbeat():
        async with locations.opened(FILE) as database:
            return int(await schema.fact(database.reader, "heartbeat"))

    hurried = "from bot.cli import monitor; monitor.LOOK_SECONDS = monitor.HEARTBEAT_SECONDS = 0.05"
    await discord.launch(patched(hurried), home)
    seeds, started_at = await fill(FILE), await heartbeat()
    for minutes in (3, 6, 9):
        let_pass(3 * MINUTE)
        async with discord.gateway.outage():
            pass
        async with asyncio.timeout(60):
            while await heartbeat() < started_at + (minutes - 1) * MINUTE:
                await asyncio.sleep(0.02)
    assert await seeds_in(FILE) == seeds


@pytest.mark.parametrize(("days_wrong", "minutes_off", "replaced"), [(40, 0, False), (-40, 6, True)])
async def test_it_goes_by_discords_clock(run_once, let_pass, days_wrong, minutes_off, replaced):
    await run_once()
    let_pass(minutes_off * MINUTE)
    wrong_clock = patched(f"import time; real = time.time; time.time = lambda: real() + {days_wrong * DAY}")
    assert (REPLACED in await run_once(command=wrong_clock)) == replaced


async def test_a_backup_copied_into_place_right_after_a_crash(discord, home, location, run_once):
    await discord.launch(KENO_BOT, home, KENO_DATABASE=location)
    seeds = await fill(location)
    await keno_bot("backup", "backup.db", KENO_DATABASE=location)
    await discord.stop(signal.SIGKILL)
    Path("data").mkdir(exist_ok=True)
    shutil.copy("backup.db", target := FILE if POSTGRES else location)
    for companion in locations.files_of(Path(target))[1:]:
        companion.unlink(missing_ok=True)
    await assert_start_replaces(run_once, seeds, target)
    assert REPLACED not in await run_once(target)


@pytest.mark.parametrize("new_migrations", [[], ["CREATE TABLE later (id INTEGER)"]])
async def test_a_copy_put_back_gets_the_breaks_of_the_automatic_backups(run_once, new_migrations):
    await fill(FILE)
    await keno_bot("backup", "old.db")
    async with locations.opened(FILE) as database:
        await privacy.take_break(await Casino.open(database, TABLES), BOB, "year")
        await BackupFolder(FILE).add(database, "daily", 0)
    shutil.copy("old.db", FILE)
    upgraded = patched(f"from keno.store import schema; schema.MIGRATIONS += {new_migrations}")
    assert "Carried over 1 break and" in await run_once(command=upgraded)


@needs_postgres
async def test_both_ends_of_copy_to(run_once, location):
    await run_once()
    seeds = await fill(FILE)
    assert (await keno_bot("copy-to", location)).code == 0
    await assert_start_replaces(run_once, seeds, location)
    await assert_start_replaces(run_once, seeds)


@needs_postgres
async def test_a_restored_pg_dump(run_once, location, let_pass):
    await run_once(location)
    seeds = await fill(location)
    dump = subprocess.check_output(["pg_dump", "--clean", location])
    for _ in range(2):
        let_pass(3 * MINUTE)
        await run_once(location)
    subprocess.run(["psql", "--set=ON_ERROR_STOP=1", location], input=dump, check=True, capture_output=True)
    await assert_start_replaces(run_once, seeds, location)
