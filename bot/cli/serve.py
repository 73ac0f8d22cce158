"""Runs the bot: opens the database, connects, and finishes the requests under way when asked to stop."""

import asyncio
import gc
import logging
import re
import sys
import time
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
import typer
from dotenv import set_key

from bot import registration
from bot.cli import health, monitor, tools
from bot.cli.discord_errors import reaching_discord
from bot.cli.errors import Outage, SetupFault, Stop
from bot.cli.monitor import Monitor
from bot.cli.settings import DEFAULT_DATABASE, ENCODING, ENV_FILE, PORTAL, HostSettings, close_to_others
from bot.client import DiscordClock, KenoBot
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.locales import load_hosts_catalogues
from keno.maintenance import locations, recovery
from keno.maintenance.backup import BackupFolder
from keno.parsing.paytable_files import load_tables
from keno.rules.paytable import PayTable
from keno.store import schema
from keno.store.database import Database, StoreError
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
            set_up(settings)
        settings = HostSettings.read()
    token, tables = settings.token(), load_tables()
    load_hosts_catalogues()
    # Under load, garbage collection would otherwise scan every imported module many times a second.
    gc.freeze()
    gc.set_threshold(10_000)
    run_loop(_start(settings, token, tables, stop))
    log.info("Stopped")


async def _start(settings: HostSettings, token: str, tables: Mapping[str, PayTable], stop: Stop) -> None:
    await _until_stopped(refuse_if_lost(settings, token), stop)
    if not stop.asked:
        with locations.sole_use(settings.keno_database):
            close_to_others(settings.keno_database)
            async with health.answering(settings):  # before an upgrade, which can take long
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
        cause = f"The bot last had this database at {tools.moment(last_beat)}."
    else:
        cause = "This database is new, upgraded, restored or copied."
    log.info("%s Replaced every unrevealed seed. %s", cause, tools.carried_over(done))
    if done.breaks or done.deletions:  # nothing else shows that it was rolled back, and not just stopped
        log.warning("This database is older than its backups. %s", tools.lost_requests(done))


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
            asyncio.create_task(monitor.back_up_daily(casino.database, backups, casino.config.clock))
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


_STEPS = f"""Welcome to Keno. It needs a bot token from Discord, which takes a minute:

  1. Open {PORTAL} and press New Application.
  2. Open Bot in the menu, press Reset Token, and copy the token.
  3. Paste it here. It stays hidden as you paste. Ctrl-C leaves.
"""


def set_up(settings: HostSettings) -> None:
    typer.echo(_STEPS)
    while not (token := re.search(r"[\w-]+\.[\w-]+\.[\w-]+", typer.prompt("Token", hide_input=True), re.A)):
        typer.echo("A token has three parts with dots between them. It is not the id or the client secret.")
    ENV_FILE.touch(0o600)
    ENV_FILE.chmod(0o600)
    ENV_FILE.write_text(ENV_FILE.read_text(ENCODING), "utf-8")  # set_key would read a BOM as part of a name
    set_key(ENV_FILE, "DISCORD_TOKEN", token[0], quote_mode="never")
    if not is_url(location := settings.keno_database):
        path = Path(location)
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())  # so that the folder can be moved
        set_key(ENV_FILE, "KENO_DATABASE", path.as_posix())
    typer.echo(f"\nSaved in {ENV_FILE.resolve()}. Keep that file to yourself.")
    typer.echo("Starting the bot. Open the invite link below to add it to your server.\n")


async def refuse_if_lost(settings: HostSettings, token: str) -> None:
    """Discord is asked whether the bot has run before, since nothing on the disk may be left to say so."""
    location = settings.keno_database
    if await locations.has_data(location):
        return
    with reaching_discord():
        application = await registration.inspect(token, settings.keno_dev_guild)
    # Looked at again, since another shard's process may just have made the database and the commands.
    if application.has_run_before and not await locations.has_data(location):
        raise SetupFault(remedies(location))


def remedies(location: str) -> str:
    backups = BackupFolder(location).dailies()
    moved = "start the bot in the folder that has its data, or set KENO_DATABASE to where that is"
    if found := _moved_with_the_folder(location):
        moved = f"there is one at {found}. To use it, set KENO_DATABASE={found.relative_to(Path.cwd())}"
    where = (
        "in the PostgreSQL database that KENO_DATABASE names" if schema.is_url(location) else f"at {location}"
    )
    return (
        f"This bot has run before, but there is no Keno data {where}.\n"
        f"  - If the database was moved: {moved}\n"
        f"  - If it was lost: keno-bot restore {backups[-1] if backups else 'BACKUP_FILE'}\n"
        "  - To start afresh, with no bankrolls: keno-bot create-database\n"
        "If your host wipes its disk at each start, keep the database on a lasting volume or in PostgreSQL."
    )


def _moved_with_the_folder(location: str) -> Path | None:
    """A file under the current folder that has the end of the configured path, or the default path."""
    parts = () if schema.is_url(location) else Path(location).parts
    endings = [*(Path(*parts[start:]) for start in range(1, len(parts))), Path(DEFAULT_DATABASE)]
    candidates = (Path.cwd() / ending for ending in endings)
    return next((path for path in candidates if path.is_file() and str(path) != location), None)
