"""The bot opens its database, connects, and finishes the requests under way when it is asked to stop."""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Coroutine, Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord

from bot import registration
from bot.cli.errors import Outage, SetupFault, Stop, reaching_discord
from bot.cli.monitor import Monitor, alongside, back_up_daily
from bot.cli.settings import DEFAULT_DATABASE, ENV_FILE, HostSettings, ask_for_token
from bot.cli.status import moment
from bot.client import DiscordClock, KenoBot
from keno.casino.core import Casino, Transaction
from keno.locales import load_hosts_catalogues
from keno.maintenance import locations, recovery
from keno.maintenance.backup import BackupFolder
from keno.parsing.paytable_files import load_tables
from keno.rules import PayTable
from keno.store import StoreError, schema
from keno.store.schema import is_url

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
            ask_for_token(settings)
        settings = HostSettings.read()
    token, tables = settings.token(), load_tables()
    load_hosts_catalogues()
    # Under load, garbage collection would otherwise scan every imported module many times a second.
    gc.freeze()
    gc.set_threshold(10_000)
    run_loop(_serve(settings, token, tables, stop))
    log.info("Stopped")


async def _serve(settings: HostSettings, token: str, tables: Mapping[str, PayTable], stop: Stop) -> None:
    """Starts each part of the bot in turn. They end in the opposite order."""
    await _until_stopped(_refuse_if_lost(settings, token), stop)
    if stop.asked:
        return
    location, clock = settings.keno_database, DiscordClock()
    backups = BackupFolder(location)
    async with AsyncExitStack() as parts:
        parts.enter_context(locations.sole_use(location))
        _close_to_others(location)
        if port := settings.platform_port:  # before an upgrade, which can take long
            from bot.cli import health  # only now, since its libraries take memory

            await health.answer_platform(parts, port)
        named = locations.with_application_name(location)
        database = await parts.enter_async_context(locations.opened(named))
        if await schema.is_outdated(database):
            if not settings.has_shard_0:
                raise Outage(f"{database.name} needs upgrading. Start the process that has shard 0 first.")
            made = await backups.add(database, "before-upgrade", time.time())
            log.info("Upgrading the database. It was backed up to %s", made)
        if await schema.migrate(database):
            log.info("Made a new, empty database: %s", database.name)
        else:
            log.info("Using the database %s", database.name)
        casino = await Casino.open(database, tables, clock=clock, recover=partial(_recover, backups))
        parts.push_async_callback(casino.close)
        client = KenoBot(
            casino,
            dev_guild=settings.keno_dev_guild,
            shard_count=settings.keno_shard_count,
            shard_ids=settings.keno_shard_ids,
            http_trace=clock.http_trace,
        )
        await parts.enter_async_context(client)
        await Monitor(client, settings, backups).start(parts)
        parts.push_async_callback(client.finish)
        await _stay_online(client, token, settings, backups, stop)


async def _stay_online(
    client: KenoBot, token: str, settings: HostSettings, backups: BackupFolder, stop: Stop
) -> None:
    """Returns at a stop. The shards stay connected after that, until the client is closed."""
    with reaching_discord():
        await _until_stopped(client.login(token), stop)
    if stop.asked:
        return
    casino = client.casino
    await casino.heartbeat.beat()  # not before the login, which has set the clock to Discord's
    async with AsyncExitStack() as while_online:
        if settings.has_shard_0:
            alongside(while_online, back_up_daily(casino.database, backups, casino.config.clock))
        with reaching_discord():
            await _until_stopped(client.connect(), stop)
    with suppress(StoreError):  # without this beat, the stop only seems up to a minute longer
        await casino.heartbeat.beat()


async def _until_stopped(work: Coroutine[Any, Any, None], stop: Stop) -> None:
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    def cancel() -> None:
        # Repeated, since discord.py connects inside asyncio.wait_for, which can swallow a cancellation.
        if task.cancel():
            loop.call_later(1, cancel)

    with stop.calling(partial(loop.call_soon_threadsafe, cancel)), suppress(asyncio.CancelledError):
        await task


def _close_to_others(location: str) -> None:
    for path in locations.open_to_others(location, ENV_FILE):
        try:
            path.chmod(path.stat().st_mode & 0o700)
        except OSError as error:
            log.warning("Other users can open %s, and that could not be changed: %s", path, error.strerror)


async def _recover(backups: BackupFolder, transaction: Transaction, last_beat: int) -> None:
    done = await recovery.recover(transaction, last_beat, backups.copies())
    if last_beat:
        cause = f"The bot last had this database at {moment(last_beat)}."
    else:
        cause = "This database is new, upgraded, restored or copied."
    log.info("%s Replaced every unrevealed seed. %s", cause, done.summary)
    if done.breaks or done.deletions:  # nothing else shows that it was rolled back, and not just stopped
        log.warning("This database is older than its backups. %s", done.warning)


async def _refuse_if_lost(settings: HostSettings, token: str) -> None:
    """Refuses to start afresh if Discord says that the bot has run before. The disk may not know."""
    location = settings.keno_database
    if await locations.has_data(location):
        return
    with reaching_discord():
        application = await registration.inspect(token, settings.keno_dev_guild)
    # Looked at again, since another shard's process may just have made the database and the commands.
    if application.has_run_before and not await locations.has_data(location):
        raise SetupFault(remedies(location))


def remedies(location: str) -> str:
    """Returns what a host can do when the bot has run before and its database is not there."""
    backups = BackupFolder(location).dailies()
    moved = "start the bot in the folder that has its data, or set KENO_DATABASE to where that is"
    if found := _moved_with_the_folder(location):
        moved = f"there is one at {found}. To use it, set KENO_DATABASE={found.relative_to(Path.cwd())}"
    where = "in the PostgreSQL database that KENO_DATABASE names" if is_url(location) else f"at {location}"
    return (
        f"This bot has run before, but there is no Keno data {where}.\n"
        f"  - If the database was moved: {moved}\n"
        f"  - If it was lost: keno-bot restore {backups[-1] if backups else 'BACKUP_FILE'}\n"
        "  - To start afresh, with no bankrolls: keno-bot create-database\n"
        "If your host wipes its disk at each start, keep the database on a lasting volume or in PostgreSQL."
    )


def _moved_with_the_folder(location: str) -> Path | None:
    """Returns a file under this folder that has the end of the configured path, or the default path."""
    parts = () if is_url(location) else Path(location).parts
    endings = [*(Path(*parts[start:]) for start in range(1, len(parts))), Path(DEFAULT_DATABASE)]
    candidates = (Path.cwd() / ending for ending in endings)
    return next((path for path in candidates if path.is_file() and str(path) != location), None)
