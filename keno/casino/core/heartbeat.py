"""Notices that the database has fallen behind the clock, before any wager is taken on its seeds.

A database that was rolled back looks just like one whose bot was stopped, and its secret seeds may have been
revealed in the time that it has lost. So a running bot records the time in it, and only `beat` may do that.
"""

from collections.abc import Awaitable, Callable

from keno.casino.core.config import Config
from keno.casino.core.transaction import Transaction
from keno.rules.calendar import MINUTE
from keno.store import heartbeat
from keno.store.database import Database

MOST_BEHIND = 5 * MINUTE

# A recovery makes a database that is behind safe to play on. It is given the last heartbeat, or 0.
Recovery = Callable[[Transaction, int], Awaitable[object]]


class Heartbeat:
    """With no `recover`, the database never counts as behind, and its heartbeat is left as it is."""

    def __init__(self, database: Database, config: Config, recover: Recovery | None) -> None:
        self._database, self._config, self._recover = database, config, recover

    def is_behind(self, last_beat: int, now: int) -> bool:
        return self._recover is not None and now - last_beat > MOST_BEHIND

    async def catch_up(self) -> None:
        """Recovers the database if it is behind, and otherwise writes nothing."""
        if self._recover and self.is_behind(await heartbeat.last(self._database.reader), self._config.now()):
            await self.beat()

    async def beat(self) -> None:
        """Records the time. If the database is behind, it is recovered in the same transaction."""
        if not self._recover:
            return
        async with self._database.transaction() as sql:
            # The time is read once, so that a jump of the clock can't be recorded without being checked.
            now = self._config.now()
            if self.is_behind(await heartbeat.last(sql), now):
                await heartbeat.lock_every_server(self._database, sql)
                if self.is_behind(last_beat := await heartbeat.last(sql), now):  # or another process did it
                    transaction = Transaction(self._config, sql)
                    await self._recover(transaction, last_beat)
                    await transaction.save()
            await heartbeat.record(sql, now)
