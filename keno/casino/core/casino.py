"""The casino is the one way to the database's money. It commits waiting requests together, in batches.

It also keeps a heartbeat in the database, and plays on none that may have been rolled back.
"""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar, cast

from keno.casino.core.account import Account, AccountView, Config
from keno.casino.core.caller import Caller, CommitStatus, report_commit
from keno.casino.core.transaction import FeatureRows, Transaction
from keno.i18n import N_, Language, current_language, speaking
from keno.refusals import Refusal, Refused
from keno.rules import MINUTE, PayTable, ServerSettings
from keno.rules.contest import DAILY_TABLE, NIGHT_TABLE
from keno.rules.draw import new_seed
from keno.store import Database, StoreError, Unavailable, ledger, schema, servers
from keno.store.database import OutcomeUnknown
from keno.store.rows import Server

T = TypeVar("T")
# A recovery makes a database that is behind safe to play on. It is given the last heartbeat, or 0.
Recovery = Callable[[Transaction, int], Awaitable[object]]

MOST_WAITING = 2048
MOST_BEHIND = 5 * MINUTE
_MOST_IN_A_BATCH = 256
_DEFAULT_SETTINGS = ServerSettings()


class Busy(Refusal):
    sentence = N_("Keno is too busy right now. Nothing was charged. Try again in a moment.")


@dataclass(frozen=True, slots=True)
class _Job:
    """A job is a call of `Casino.update` that waits for its batch."""

    caller: Caller
    decide: Callable[[Account], Any]
    needs: type[FeatureRows] | None
    answer: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    # The worker would otherwise read what everyone typed in the language of whoever started it.
    language: Language = field(default_factory=current_language.get)

    def run(self, transaction: Transaction) -> tuple[Any, Account] | Refused:
        try:
            with speaking(self.language), transaction.account(self.caller) as account:
                return self.decide(account), account
        except Refused as refused:
            return refused


class Casino:
    """`read` shows a wallet, `update` changes one in a shared commit, and `transaction` does the rest."""

    def __init__(self, database: Database, config: Config, recover: Recovery | None) -> None:
        self.database, self.config, self.reader = database, config, database.reader
        self.now = config.now
        self.due_at = 0  # nothing falls due before this, as far as this process knows
        self.rounds_played = self.last_round_at = 0  # in this process, for the host's monitoring
        self.heartbeat = Heartbeat(database, config, recover)
        self._waiting: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._transaction_queue = asyncio.Lock()
        self._last_outage: Unavailable | None = None

    @classmethod
    async def open(
        cls,
        database: Database,
        tables: Mapping[str, PayTable],
        *,
        seeds: Callable[[], str] = new_seed,
        clock: Callable[[], float] = time.time,
        defaults: ServerSettings = _DEFAULT_SETTINGS,
        recover: Recovery | None = None,
    ) -> Self:
        """Upgrades the database. A bot whose database lasts gives `recover`, and keeps up the heartbeat."""
        await schema.migrate(database)
        async with database.transaction() as sql:
            await ledger.add_paytables(sql, [*tables.values(), NIGHT_TABLE, DAILY_TABLE])
            key = (await schema.keep_fact(sql, "hold_key", secrets.token_hex(32))).encode()
        config = Config(tables=tables, new_seed=seeds, clock=clock, default_settings=defaults, hash_key=key)
        return cls(database, config, recover)

    @property
    def requests_waiting(self) -> int:
        return len(self._waiting)

    async def close(self) -> None:
        """Finishes the requests that are waiting, and closes the database."""
        async with self._transaction_queue:
            if self._worker:
                await self._worker
            await self.database.close()

    async def server(self, id: int) -> Server:
        return (await servers.find(self.reader, [id])).get(id) or Server(id=id)

    async def settings(self, server: int) -> ServerSettings:
        return self.config.settings_of(await self.server(server))

    async def read(self, caller: Caller) -> Account:
        """Returns the caller's account as it stands, or as it would be opened. Nothing done to it is kept."""
        server, unsaved = await self.server(caller.server), Transaction(self.config, self.reader)
        unsaved.servers[caller.server] = replace(server, bulk_job=None)
        await unsaved.load([caller])
        with unsaved.account(caller) as account:
            is_stored = account.wallet.entries > len(account.entries)
        if is_stored and account.entries and not server.bulk_job:
            # Its starting money has fallen due. It is paid now, or the boards would show another figure.
            await self.update(caller, lambda opened: None)
            return await self.read(caller)
        return account

    async def view(self, caller: Caller) -> AccountView:
        """Returns the caller's account for a screen, which must not reach a seed or change the money."""
        return await self.read(caller)

    async def update(
        self, caller: Caller, decide: Callable[[Account], T], *, needs: type[FeatureRows] | None = None
    ) -> T:
        """Runs `decide` on the caller's account, and returns its result once that is committed.

        A refusal undoes what `decide` did to the account, but not to the rows that it `needs`. So it must
        change those last.
        """
        if len(self._waiting) >= MOST_WAITING:
            raise Refused(Busy())
        self._waiting.append(job := _Job(caller, decide, needs))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        try:
            result, account = await job.answer
        except OutcomeUnknown:
            report_commit(CommitStatus.UNKNOWN)
            with suppress(StoreError):
                if await ledger.request(self.reader, caller.request_id):
                    report_commit(CommitStatus.COMMITTED)
            raise
        if account.request or account.retired_seeds:
            report_commit(CommitStatus.COMMITTED)
        if needs:
            self.due_at = 0
        return cast(T, result)

    async def _work(self) -> None:
        """Takes whatever is waiting as one batch, with no timer, so a lone player waits for nobody."""
        while waiting := self._waiting:
            await self._answer([waiting.popleft() for _ in range(min(_MOST_IN_A_BATCH, len(waiting)))])

    async def _answer(self, jobs: list[_Job]) -> None:
        try:
            while (results := await self._commit(jobs)) is None:
                await self.heartbeat.beat()
        except Exception as error:
            if len(jobs) > 1 and not isinstance(error, StoreError):
                # One request met a bug or broke a constraint, and all were rolled back. The others can go on.
                for job in jobs:
                    await self._answer([job])
                return
            results = [error] * len(jobs)
        for job, result in zip(jobs, results, strict=True):
            if job.answer.done():
                continue
            if isinstance(result, Exception):
                job.answer.set_exception(result)
            else:
                job.answer.set_result(result)

    async def _commit(self, jobs: list[_Job]) -> list[Any] | None:
        """Returns each job's result, or None, with nothing decided, if the database is behind the clock."""
        async with self._locking({job.caller.server for job in jobs}) as transaction:
            await transaction.load(job.caller for job in jobs)
            if self.heartbeat.is_behind(transaction.last_beat, transaction.now):
                return None
            for kind in {job.needs for job in jobs if job.needs}:
                callers = [job.caller for job in jobs if job.needs is kind]
                transaction.feature_rows[kind] = await kind.load(transaction, callers)
            return [None if job.answer.cancelled() else job.run(transaction) for job in jobs]

    @asynccontextmanager
    async def transaction(self, *server_ids: int) -> AsyncIterator[Transaction]:
        """Opens a transaction that is shared with no batch, with these servers locked.

        These queue among themselves, so that a batch of bets never waits for more than one of them.
        """
        outage_before = self._last_outage
        async with self._transaction_queue:
            if self._last_outage is not outage_before:  # or each would wait out a locked database in turn
                raise Unavailable(str(self._last_outage))
            try:
                await self.heartbeat.catch_up()
                async with self._locking(server_ids) as transaction:
                    yield transaction
            except Unavailable as outage:
                self._last_outage = outage
                raise
            except OutcomeUnknown:
                report_commit(CommitStatus.UNKNOWN)
                raise
        report_commit(CommitStatus.COMMITTED)
        self.due_at = 0

    @asynccontextmanager
    async def _locking(self, server_ids: Collection[int]) -> AsyncIterator[Transaction]:
        """Locks these servers for a block, and then saves and commits what it did."""
        async with self.database.transaction() as sql:
            transaction = Transaction(self.config, sql)
            await transaction.lock(server_ids)
            yield transaction
            await transaction.save()
        if transaction.rounds_saved:
            self.rounds_played += transaction.rounds_saved
            self.last_round_at = transaction.now


class Heartbeat:
    """A running bot records the time each minute, so a database that is behind may have been rolled back.

    With no `recover`, the database never counts as behind, and its heartbeat is left as it is.
    """

    def __init__(self, database: Database, config: Config, recover: Recovery | None) -> None:
        self._database, self._config, self._recover = database, config, recover

    def is_behind(self, last_beat: int, now: int) -> bool:
        return self._recover is not None and now - last_beat > MOST_BEHIND

    async def catch_up(self) -> None:
        """Recovers the database if it is behind, and otherwise writes nothing."""
        reader = self._database.reader
        if self._recover and self.is_behind(await schema.last_heartbeat(reader), self._config.now()):
            await self.beat()

    async def beat(self) -> None:
        """Records the time. If the database is behind, it is recovered in the same transaction."""
        if not self._recover:
            return
        async with self._database.transaction() as sql:
            # The time is read once, so that a jump of the clock can't be recorded without being checked.
            now = self._config.now()
            if self.is_behind(await schema.last_heartbeat(sql), now):
                await schema.lock_every_server(self._database, sql)
                last_beat = await schema.last_heartbeat(sql)  # another process may have just recovered it
                if self.is_behind(last_beat, now):
                    transaction = Transaction(self._config, sql)
                    await self._recover(transaction, last_beat)
                    await transaction.save()
            await schema.record_heartbeat(sql, now)


async def load_value(casino: Casino, name: str) -> str | None:
    """Returns what a front end stored under this name, so that it would outlast a restart."""
    return await schema.fact(casino.reader, name)


async def store_value(casino: Casino, name: str, value: str) -> None:
    async with casino.database.transaction() as sql:
        await schema.set_fact(sql, name, value)
