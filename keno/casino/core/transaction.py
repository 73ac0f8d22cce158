"""A transaction loads what it needs once, lets requests change that in Python, and saves it all once."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple, Protocol, Self

from keno.casino.core.account import Account, Config
from keno.casino.core.caller import Caller
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import Round, ServerSettings
from keno.rules.money import Millicents
from keno.rules.records import AdminAction
from keno.store import Sql, ledger, rows, servers
from keno.store.rows import PotEntry, PotReason, Request, RequestId, RetainedLimits, Server, Wallet

_NO_LIMITS = RetainedLimits(player_hash="")


class AlreadyDone(Refusal):
    sentence = N_("That was already done, so it wasn't done again.")


class BulkJobRunning(Refusal):
    sentence = N_("This server's bankrolls are being reset or imported. Try again in a few seconds.")


class FeatureRows(Protocol):
    """A feature's rows are those, other than wallets, that a batch loads once for its requests to share."""

    @classmethod
    async def load(cls, transaction: "Transaction", callers: list[Caller]) -> Self: ...

    async def save(self) -> None: ...


class Transaction:
    """A transaction holds the rows that it has loaded, and what is yet to be saved."""

    def __init__(self, config: Config, sql: Sql) -> None:
        self.config, self.sql, self.now = config, sql, config.now()
        self.servers: dict[int, Server] = {}
        self.rounds_saved = 0
        self.last_beat = 0  # of the database's heartbeat, which is read with the wallets
        self._stored_servers: dict[int, Server] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        # These have been loaded. A wallet goes by its server and player, and retained limits by player.
        self._wallets: dict[tuple[int, int], Wallet] = {}
        self._requests: dict[RequestId, Request] = {}
        self._retained: dict[int, RetainedLimits] = {}
        self.feature_rows: dict[type, FeatureRows] = {}
        # These are yet to be saved.
        self._changed_wallets: dict[tuple[int, int], Wallet] = {}
        self._rounds: list[Round] = []
        self._new_rows: list[NamedTuple] = []  # of the tables that are only added to, such as the ledger

    async def lock(self, server_ids: Collection[int]) -> None:
        if server_ids:
            locked = await servers.lock(self.sql, server_ids)
            self._stored_servers |= locked
            self.servers |= {id: copy(server) for id, server in locked.items()}
            self.now = self.config.now()  # the wait for the lock may have been long

    def settings(self, server: int) -> ServerSettings:
        return self.config.settings_of(self.servers[server])

    def require_no_bulk_job(self, server: int) -> None:
        if self.servers[server].bulk_job:
            raise Refused(BulkJobRunning())

    async def load(self, callers: Iterable[Caller]) -> None:
        """Reads each caller's wallet, their retained limits, and their request if it was made before."""
        wanted = [ledger.Wanted(*each.request_id, self.config.player_hash(each.player)) for each in callers]
        found = await ledger.load_wallets(self.sql, wanted)
        self.last_beat = found.last_beat
        for wallet in found.wallets:
            self._wallets.setdefault((wallet.server, wallet.player), wallet)
        self._requests |= {request.id: request for request in found.requests}
        if found.limits:
            players = {each.player_hash: each.player for each in wanted}
            self._retained |= {players[limits.player_hash]: limits for limits in found.limits}

    @contextmanager
    def account(self, caller: Caller) -> Iterator[Account]:
        """Opens the wallet of a caller who has been loaded. If the block raises, none of it is kept."""
        self.require_no_bulk_job(caller.server)
        owner = caller.server, caller.player
        stored = self._wallets.get(owner)
        account = Account(
            config=self.config,
            caller=caller,
            now=self.now,
            settings=self.settings(caller.server),
            wallet=ledger.copy_wallet(stored) if stored else Wallet(*owner),
            retained=self._retained.get(caller.player, _NO_LIMITS),
            earlier_request=self._requests.get(caller.request_id),
            feature_rows=self.feature_rows,
        )
        account.prepare()
        yield account
        if account.wallet != stored:
            self._wallets[owner] = self._changed_wallets[owner] = account.wallet
        self._new_rows += *account.entries, *account.retired_seeds
        self._rounds += account.rounds
        self.servers[caller.server].pot += sum(played.added_to_pot for played in account.rounds)
        if account.request:
            self._add_request(account.request)

    async def refuse_repeat(self, caller: Caller) -> None:
        """Loads the caller and stores their key, for a request that has no receipt to show again."""
        await self.load([caller])
        if caller.request_id in self._requests:
            raise Refused(AlreadyDone())
        self._add_request(Request(*caller.request_id, at=self.now))

    def _add_request(self, request: Request) -> None:
        self._requests[request.id] = request
        self._new_rows.append(request)

    def change_pot(self, server: int, reason: PotReason, amount: Millicents) -> None:
        if amount:
            self.servers[server].pot += amount
            self._new_rows.append(PotEntry(server=server, reason=reason.value, amount=amount))

    def log_action(
        self, server: int, actor: int | None, kind: str, target: int | None = None, /, **detail: Any
    ) -> int:
        """Adds a line to the admin log, announces it in any log channel, and returns its serial."""
        action = AdminAction(
            server=server,
            serial=self._next_serial(server),
            at=self.now,
            actor=actor,
            kind=kind,
            target=target,
            detail=json.dumps(detail),
            symbol=self.settings(server).symbol,
        )
        self._new_rows.append(action)
        if log_channel := self.settings(server).log_channel:
            self.announce(server, log_channel, "action", serial=action.serial)
        return action.serial

    def announce(
        self, server: int, channel: int | None, kind: str, /, not_before: int = 0, **detail: Any
    ) -> None:
        """Stores a post. A player's id in `detail` must come first in a list, where a deletion looks."""
        announcement = rows.Announcement(
            server=server,
            serial=self._next_serial(server),
            at=self.now,
            due_at=max(self.now, not_before),
            channel=channel,
            kind=kind,
            detail=json.dumps(detail),
        )
        self._new_rows.append(announcement)

    def _next_serial(self, server: int) -> int:
        self.servers[server].serial += 1
        return self.servers[server].serial

    async def save(self) -> None:
        """Writes everything so far. Wallets must be loaded again after it, since SQL may now change them."""
        sql = self.sql
        for feature_rows in self.feature_rows.values():
            await feature_rows.save()
        changed = [server for id, server in self.servers.items() if server != self._stored_servers[id]]
        await ledger.save_wallets(sql, list(self._changed_wallets.values()))
        await ledger.add_rounds(sql, self._rounds)
        await ledger.append(sql, self._new_rows)
        await servers.save(sql, changed)
        self.rounds_saved += len(self._rounds)
        self._stored_servers |= {server.id: copy(server) for server in changed}
        self._start_afresh()
