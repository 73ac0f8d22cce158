"""The daily backup, made by the running bot, which then forgets the deletions that no backup lacks."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from keno.maintenance import privacy_requests
from keno.maintenance.backup_folder import BackupFolder
from keno.rules.calendar import DAY, MINUTE
from keno.store.database import Database, StoreError

log = logging.getLogger(__name__)


async def back_up_daily(
    database: Database,
    backups: BackupFolder,
    clock: Callable[[], float] = time.time,
    pause: float = 15 * MINUTE,
    stopwatch: Callable[[], float] = time.monotonic,
) -> None:
    """Runs until it is cancelled. It looks again after each `pause`, so a failure is retried.

    The `stopwatch` brings a backup every day even while the clock is stuck, or keeps being set back.
    """
    last_made = stopwatch()
    while True:
        try:
            if backups.is_daily_due(clock()) or stopwatch() - last_made > DAY + pause:
                log.info("Backed up to %s", await backups.add_daily(database, clock()))
                last_made = stopwatch()
        except Exception as error:
            if (task := asyncio.current_task()) and task.cancelling():
                return  # the error came while it was being cancelled, and took the cancellation's place
            log.error("The daily backup failed, and will be tried again. Older ones are kept. %s", error)
            backups.record_failure(error)
        with suppress(StoreError, OSError):  # the monitor reports a database or a folder that is failing
            await privacy_requests.forget_deletions(database, backups.copies(), int(clock()))
        await asyncio.sleep(min(pause, DAY - clock() % DAY))
