"""The monitor looks after a running bot: it watches it, backs it up, and tells its owner of problems."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord

from bot.cli.settings import LOOPBACK, HostSettings
from bot.cli.status import SILENT_SECONDS, Problem, Status, StatusFile
from bot.client import KenoBot
from keno import installed_version
from keno.maintenance import recovery
from keno.maintenance.backup import BackupFolder
from keno.rules import DAY, HOUR, MINUTE
from keno.store import Database, StoreError, bulk

log = logging.getLogger(__name__)

LOOK_SECONDS = 5.0
HEARTBEAT_SECONDS = MINUTE  # it also tests the database, since a full or locked one can still be read
TELL_OWNER_AFTER = {Problem.DATABASE: 5 * MINUTE, Problem.BACKUPS: HOUR}


class Monitor:
    def __init__(self, client: KenoBot, settings: HostSettings, backups: BackupFolder) -> None:
        self._client, self._settings, self._backups = client, settings, backups
        self._file, self._version = StatusFile(settings), installed_version()
        self._next_draw_at = 0
        self._database_failed = False
        self._database_answered_at = self._database_written_at = time.monotonic()
        self._problems_since: dict[Problem, float] = {}
        self._owner_knows: set[Problem] = set()
        with suppress(OSError):
            if before := self._file.read():
                self._owner_knows = set(before.owner_knows)

    async def start(self, stack: AsyncExitStack) -> None:
        """Starts watching, until the stack closes."""
        if port := self._settings.keno_metrics_port:
            from bot.cli import health  # only now, since its libraries take memory

            host = self._settings.keno_metrics_host or LOOPBACK
            await health.serve_metrics(stack, host, port, self._client, self._status)
        stack.callback(self._file.close)
        # Each has a task of its own, so that a database or a Discord that hangs holds up no other.
        alongside(stack, _repeat(self._write_status, "write its status"))
        alongside(stack, _repeat(self._try_database, "use the database"))
        if self._settings.has_shard_0:
            alongside(stack, _repeat(self._tell_owner, "tell its owner of a problem"))

    async def _write_status(self) -> None:
        await asyncio.to_thread(self._file.write, self._status())

    def _status(self) -> Status:
        last_backup_at = 0
        with suppress(OSError, IndexError):
            last_backup_at = int(self._backups.dailies()[-1].stat().st_mtime)
        return Status(
            written_at=time.monotonic(),
            version=self._version,
            servers=len(self._client.guilds),
            last_round_at=self._client.casino.last_round_at,
            next_draw_at=self._next_draw_at,
            last_backup_at=last_backup_at,
            problems=self._problems(),
            owner_knows=sorted(self._owner_knows),
        )

    def _problems(self) -> list[Problem]:
        client = self._client
        database_hangs = time.monotonic() - self._database_answered_at > SILENT_SECONDS
        found = {
            Problem.DISCONNECTED: not client.is_ready()
            or any(shard.is_closed() for shard in client.shards.values()),
            Problem.DATABASE: self._database_failed or database_hangs,
            Problem.BACKUPS: self._settings.has_shard_0 and self._backups.is_failing,
        }
        return [problem for problem, is_present in found.items() if is_present]

    async def _try_database(self) -> None:
        casino = self._client.casino
        try:
            self._next_draw_at = await bulk.next_draw_at(casino.reader)
            is_logged_in = self._client.user is not None  # until then, the clock is not Discord's
            if is_logged_in and time.monotonic() - self._database_written_at >= HEARTBEAT_SECONDS:
                await casino.heartbeat.beat()
                self._database_written_at = time.monotonic()
        except Exception:
            self._database_failed = True
            raise
        self._database_failed, self._database_answered_at = False, time.monotonic()

    async def _tell_owner(self) -> None:
        now, application = time.monotonic(), self._client.application
        self._problems_since = {each: self._problems_since.get(each, now) for each in self._problems()}
        for problem in self._owner_knows - self._problems_since.keys():
            # After a start, backups count as failing only once one has been tried.
            if problem is not Problem.BACKUPS or not self._backups.is_daily_due(self._client.casino.now()):
                self._owner_knows.remove(problem)
        for problem, since in self._problems_since.items():
            has_lasted = problem in TELL_OWNER_AFTER and now - since >= TELL_OWNER_AFTER[problem]
            if not application or not has_lasted or problem in self._owner_knows:
                continue
            self._problems_since[problem] = now  # if the message fails, it waits as long again
            owner = (application.team and application.team.owner_id) or application.owner.id
            channel = await self._client.create_dm(discord.Object(owner))
            await channel.send(
                f"Your Keno bot needs you. {problem} On its machine, run `keno-bot doctor`, which says why "
                "and what to do. You will get no other message about this while it lasts."
            )
            self._owner_knows.add(problem)


def alongside(stack: AsyncExitStack, work: Coroutine[Any, Any, None]) -> None:
    """Runs `work` in a task, which is cancelled and waited for when the stack closes."""
    task = asyncio.create_task(work)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)


async def _repeat(job: Callable[[], Awaitable[None]], purpose: str) -> None:
    """Repeats the job until it is cancelled. It logs only the first of several failures in a row."""
    was_failing, task = False, asyncio.current_task()
    while task and not task.cancelling():  # an error may have taken the cancellation's place
        try:
            await job()
            was_failing = False
        except Exception as error:
            if not was_failing:
                log.warning("The bot could not %s: %s", purpose, error)
            was_failing = True
        if not task.cancelling():
            await asyncio.sleep(LOOK_SECONDS)


async def back_up_daily(
    database: Database,
    backups: BackupFolder,
    clock: Callable[[], float] = time.time,
    pause: float = 15 * MINUTE,
    stopwatch: Callable[[], float] = time.monotonic,
) -> None:
    """Backs up until it is cancelled. It looks again after each `pause`, so a failure is retried.

    The `stopwatch` brings a backup every day even while the clock is stuck, or keeps being set back.
    """
    last_made = stopwatch()
    while True:
        try:
            if backups.is_daily_due(clock()) or stopwatch() - last_made > DAY + pause:
                log.info("Backed up to %s", await backups.add_daily(database, clock()))
                last_made = stopwatch()
                with suppress(StoreError):  # the backup itself is good
                    await recovery.forget_requests(database, int(clock()))
        except Exception as error:
            if (task := asyncio.current_task()) and task.cancelling():
                return  # the error came while it was being cancelled, and took the cancellation's place
            log.error("The daily backup failed, and will be tried again. Older ones are kept. %s", error)
            backups.record_failure(error)
        with suppress(StoreError, OSError):  # the monitor reports a database or a folder that is failing
            await recovery.forget_deletions(database, backups.copies(), int(clock()))
        await asyncio.sleep(min(pause, DAY - clock() % DAY))
