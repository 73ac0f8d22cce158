"""The daily backup, made by the running bot."""

import asyncio
import logging
import time
from collections.abc import Callable

from keno.rules.calendar import DAY, MINUTE
from keno.store.database import Database
from keno.upkeep.shelf import Shelf

log = logging.getLogger(__name__)


async def back_up_daily(
    database: Database, shelf: Shelf, clock: Callable[[], float] = time.time, pause: float = 15 * MINUTE
) -> None:
    """Runs until it is cancelled. It looks again after each `pause`, so a failure is retried."""
    while True:
        try:
            if made := await shelf.add_daily(database, clock()):
                log.info("Backed up to %s", made)
        except Exception as error:
            log.error("The daily backup to %s failed, and will be tried again: %s", shelf.folder, error)
        await asyncio.sleep(min(pause, DAY - clock() % DAY))
