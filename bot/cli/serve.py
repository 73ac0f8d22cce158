"""Runs the bot: opens the database, connects, and finishes the requests under way when asked to stop."""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.cli import daily_backup, file_permissions, first_run, missing_database, platform_port, reports
from bot.cli.discord_errors import reaching_discord
from bot.cli.errors import Outage
from bot.cli.monitor import Monitor
from bot.cli.settings import HostSettings
from bot.cli.signals import Stop
from bot.client import KenoBot
from bot.discord_clock import DiscordClock
from keno.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.locales import load_hosts_catalogues
from keno.maintenance import locations, recovery
from keno.maintenance.backup_folder import BackupFolder
from keno.parsing.paytable_files import load_tables
from keno.rules.paytable import PayTable
from keno.store import schema
from keno.store.database import Database, StoreError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


def run(stop: Stop) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no use for voice
    settings = HostSettings.read()
    if not settings.discord_token and sys.stdin and sys.stdin.isatty():
        with stop.calling(sys.exit):
            first_run.set_up(settings)
        settings = HostSettings.read()
    token, tables = settings.token(), load_tables()
    load_hosts_catalogues()
    # Under load, garbage collection would otherwise scan every imported module many times a second.
    gc.freeze()
    gc.set_threshold(10_000)
    run_loop(_start(settings, token, tables, stop))
    log.info("Stopped")


async def _start(settings: HostSettings, token: str, tables: Mapping[str, PayTable], stop: Stop) -> None:
    await _until_stopped(missing_database.refuse_if_lost(settings, token), stop)
    if not stop.asked:
        with locations.sole_use(settings.keno_database):
            file_permissions.close_to_others(settings.keno_database)
            async with platform_port.answering(settings):  # before an upgrade, which can take long
                await _serve(settings, token, tables, stop)


async def _until_stopped(work: Coroutine[Any, Any, None], stop: Stop) -> None:
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    def cancel() -> None:
        # Repeated, since discord.py connects inside asyncio.wait_for, which can swallow a cancellation.
        if task.cancel():
            loop.call_later(1, cancel)

    with stop.calling(partial(loop.call_soon_threadsafe, cancel)), suppress(asyncio.CancelledError):
        await task


async def _serve(settings: HostSettings, token: str, tables: Mapping[str, PayTable], stop: Stop) -> None:
    clock = DiscordClock()
    async with _casino(settings, tables, clock) as casino:
        client = KenoBot(
            casino,
            dev_guild=settings.keno_dev_guild,
            shard_count=settings.keno_shard_count,
            shard_ids=settings.keno_shard_ids,
            http_trace=clock.http_trace,
        )
        backups = BackupFolder(settings.keno_database)
        async with client, Monitor(client, settings, backups).running():
            try:
                await _stay_online(client, token, settings, backups, stop)
            finally:
                await client.finish()


@asynccontextmanager
async def _casino(
    settings: HostSettings, tables: Mapping[str, PayTable], clock: DiscordClock
) -> AsyncIterator[Casino]:
    async with locations.opened(locations.with_application_name(settings.keno_database)) as database:
        if await schema.migrate(database, partial(_before_upgrade, settings, database)):
            log.info("Made a new, empty database: %s", database.name)
        else:
            log.info("Using the database %s", database.name)
        locations.remove_stamp_files(settings.keno_database)
        recover = partial(_recover, BackupFolder(settings.keno_database))
        casino = await Casino.open(database, tables, clock=clock, recover=recover)
        try:
            yield casino
        finally:
            await casino.close()


async def _recover(backups: BackupFolder, transaction: Transaction, last_beat: int) -> None:
    done = await recovery.recover(transaction, last_beat, backups.copies())
    if last_beat:
        cause = f"The bot last had this database at {reports.moment(last_beat)}."
    else:
        cause = "This database is new, upgraded, restored or copied."
    log.info("%s Replaced every unrevealed seed. %s", cause, reports.carried_over(done))
    if done.breaks or done.deletions:  # nothing else shows that it was rolled back, and not just stopped
        log.warning("This database is older than its backups. %s", reports.lost_requests(done))


async def _before_upgrade(settings: HostSettings, database: Database) -> None:
    if not settings.has_shard_0:
        raise Outage(f"{database.name} needs upgrading. Start the process that has shard 0 first.")
    made = await BackupFolder(settings.keno_database).add(database, "before-upgrade", time.time())
    log.info("Upgrading the database. It was backed up to %s", made)


async def _stay_online(
    client: KenoBot, token: str, settings: HostSettings, backups: BackupFolder, stop: Stop
) -> None:
    """Returns at a stop. The shards stay connected after that, until the client is closed."""
    with reaching_discord():
        await _until_stopped(client.login(token), stop)
    if stop.asked:
        return
    casino, tasks = client.casino, []
    await casino.heartbeat.beat()  # not before the login, which has set the clock to Discord's
    if settings.has_shard_0:
        tasks.append(
            asyncio.create_task(daily_backup.back_up_daily(casino.database, backups, casino.config.clock))
        )
    try:
        with reaching_discord():
            await _until_stopped(client.connect(), stop)
    finally:
        for task in tasks:
            task.cancel()
            await asyncio.wait([task])
    with suppress(StoreError):  # without this beat, the stop only seems up to a minute longer
        await casino.heartbeat.beat()
