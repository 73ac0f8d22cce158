"""The casino: a database, its pay tables, and the three ways to reach a wallet."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Self, TypeVar

from keno.casino.core import effects
from keno.casino.core.account import Account
from keno.casino.core.batching import Batcher
from keno.casino.core.caller import Caller
from keno.casino.core.config import Config
from keno.casino.core.effects import Effect
from keno.casino.core.heartbeat import Heartbeat, Recovery
from keno.casino.core.round_count import RoundCount
from keno.casino.core.transaction import FeatureRows, Transaction
from keno.rules.draw import new_seed
from keno.rules.paytable import PayTable
from keno.rules.server_settings import ServerSettings
from keno.store import ledger, schema, servers
from keno.store.database import Database, OutcomeUnknown, StoreError, Unavailable
from keno.store.rows import Server

T = TypeVar("T")

DEFAULT_SETTINGS = ServerSettings()


class Casino:
    """`read` shows a wallet, `update` changes one in a shared commit, and `transaction` does the rest."""

    def __init__(self, database: Database, config: Config, recover: Recovery | None) -> None:
        self.database, self.config, self.reader = database, config, database.reader
        self.now = config.now
        self.due_at = 0  # nothing falls due before this, as far as this process knows
        self.played = RoundCount()
        self.heartbeat = Heartbeat(database, config, recover)
        self._batcher = Batcher(database, config, self.heartbeat, self.played)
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
        defaults: ServerSettings = DEFAULT_SETTINGS,
        recover: Recovery | None = None,
    ) -> Self:
        """A bot whose database lasts gives `recover`, and calls `heartbeat.beat` about once a minute."""
        await schema.migrate(database)
        async with database.transaction() as sql:
            await ledger.add_paytables(sql, tables.values())
            key = (await schema.keep_fact(sql, "hold_key", secrets.token_hex(32))).encode()
        config = Config(tables=tables, new_seed=seeds, clock=clock, default_settings=defaults, hash_key=key)
        return cls(database, config, recover)

    @property
    def requests_waiting(self) -> int:
        return self._batcher.waiting

    async def close(self) -> None:
        """Finishes the requests that are waiting, and closes the database."""
        async with self._transaction_queue:
            await self._batcher.finish()
            await self.database.close()

    async def server(self, id: int) -> Server:
        return (await servers.find(self.reader, [id])).get(id) or Server(id=id)

    async def settings(self, server: int) -> ServerSettings:
        return self.config.settings_of(await self.server(server))

    async def read(self, caller: Caller) -> Account:
        """The caller's account as it stands, or as it would be opened. Nothing done to it is kept."""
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

    async def update(
        self, caller: Caller, decide: Callable[[Account], T], *, needs: type[FeatureRows] | None = None
    ) -> T:
        """Runs `decide` on the caller's account, and returns its result once that is committed.

        A refusal undoes what `decide` did to the account, but not to the rows that it `needs`. So it must
        change those last.
        """
        try:
            result, account = await self._batcher.submit(caller, lambda each: (decide(each), each), needs)
        except OutcomeUnknown:
            effects.report(Effect.UNKNOWN)
            with suppress(StoreError):
                if await ledger.request(self.reader, caller.request_id):
                    effects.report(Effect.COMMITTED)
            raise
        if account.request or account.retired_seeds:
            effects.report(Effect.COMMITTED)
        if needs:
            self.due_at = 0
        return result

    @asynccontextmanager
    async def transaction(self, *server_ids: int) -> AsyncIterator[Transaction]:
        """A transaction of its own, with these servers locked.

        These queue among themselves, so that a batch of bets never waits for more than one of them.
        """
        outage_before = self._last_outage
        async with self._transaction_queue:
            if self._last_outage is not outage_before:  # or each would wait out a locked database in turn
                raise Unavailable(str(self._last_outage))
            try:
                await self.heartbeat.catch_up()
                async with self.database.transaction() as sql:
                    transaction = Transaction(self.config, sql)
                    await transaction.lock(server_ids)
                    yield transaction
                    await transaction.save()
            except Unavailable as outage:
                self._last_outage = outage
                raise
            except OutcomeUnknown:
                effects.report(Effect.UNKNOWN)
                raise
        self.played.add(transaction)
        effects.report(Effect.COMMITTED)
        self.due_at = 0
