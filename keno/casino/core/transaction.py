"""What one database transaction has loaded and will save: load once, decide in Python, save once."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from keno.casino.core.account import Account, Config
from keno.casino.core.caller import Caller
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules.money import Millicents
from keno.rules.records import AdminAction, Entry, Round
from keno.rules.settings import ServerSettings
from keno.store import ledger, servers
from keno.store.database import Sql
from keno.store.rows import (
    Announcement,
    PotEntry,
    PotReason,
    Request,
    RequestId,
    RetainedLimits,
    RetiredSeed,
    Server,
    Wallet,
)

_NO_LIMITS = RetainedLimits(player_hash="")


class AlreadyDone(Refusal):
    sentence = N_("That was already done, so it wasn't done again.")


class BulkJobRunning(Refusal):
    sentence = N_("This server's bankrolls are being reset or imported. Try again in a few seconds.")


class FeatureRows(Protocol):
    """Rows beyond the wallets that a feature's requests share, loaded and saved once for a whole batch."""

    @classmethod
    async def load(cls, transaction: "Transaction", callers: list[Caller]) -> Self: ...

    async def save(self) -> None: ...


@dataclass
class _Loaded:
    wallets: dict[tuple[int, int], Wallet] = field(default_factory=dict)  # by server and player
    requests: dict[RequestId, Request] = field(default_factory=dict)
    retained: dict[int, RetainedLimits] = field(default_factory=dict)  # by player
    feature_rows: dict[type, FeatureRows] = field(default_factory=dict)


@dataclass
class _Unsaved:
    wallets: dict[tuple[int, int], Wallet] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    retired_seeds: list[RetiredSeed] = field(default_factory=list)
    pot_entries: list[PotEntry] = field(default_factory=list)
    actions: list[AdminAction] = field(default_factory=list)
    announcements: list[Announcement] = field(default_factory=list)


class Transaction:
    def __init__(self, config: Config, sql: Sql) -> None:
        self.config, self.sql, self.now = config, sql, config.now()
        self.servers: dict[int, Server] = {}
        self.rounds_saved = 0
        self.last_beat = 0  # of the database's heartbeat, which is read with the wallets
        self._stored_servers: dict[int, Server] = {}
        self._loaded, self._unsaved = _Loaded(), _Unsaved()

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
        wanted = [
            ledger.Wanted(
                server=each.server,
                player=each.player,
                key=each.key,
                player_hash=self.config.player_hash(each.player),
            )
            for each in callers
        ]
        found = await ledger.load_wallets(self.sql, wanted)
        self.last_beat = found.last_beat
        for wallet in found.wallets:
            self._loaded.wallets.setdefault((wallet.server, wallet.player), wallet)
        self._loaded.requests |= {request.id: request for request in found.requests}
        if found.limits:
            players = {each.player_hash: each.player for each in wanted}
            self._loaded.retained |= {players[limits.player_hash]: limits for limits in found.limits}

    async def load_feature_rows(self, kind: type[FeatureRows], callers: list[Caller]) -> None:
        self._loaded.feature_rows[kind] = await kind.load(self, callers)

    @contextmanager
    def account(self, caller: Caller) -> Iterator[Account]:
        """Opens the wallet of a caller who has been loaded. If the block raises, none of it is kept."""
        self.require_no_bulk_job(caller.server)
        owner = caller.server, caller.player
        stored = self._loaded.wallets.get(owner)
        account = Account(
            config=self.config,
            caller=caller,
            now=self.now,
            settings=self.settings(caller.server),
            wallet=ledger.copy_wallet(stored)
            if stored
            else Wallet(server=caller.server, player=caller.player),
            retained=self._loaded.retained.get(caller.player, _NO_LIMITS),
            earlier_request=self._loaded.requests.get(caller.request_id),
            feature_rows=self._loaded.feature_rows,
        )
        account.prepare()
        yield account
        if account.wallet != stored:
            self._loaded.wallets[owner] = self._unsaved.wallets[owner] = account.wallet
        self._unsaved.entries += account.entries
        self._unsaved.rounds += account.rounds
        self._unsaved.retired_seeds += account.retired_seeds
        self.servers[caller.server].pot += sum(played.added_to_pot for played in account.rounds)
        if account.request:
            self._add_request(account.request)

    async def refuse_repeat(self, caller: Caller) -> None:
        """Loads the caller and stores their key, for a request that has no receipt to show again."""
        await self.load([caller])
        if caller.request_id in self._loaded.requests:
            raise Refused(AlreadyDone())
        self._add_request(Request(**caller.request_id._asdict(), at=self.now))

    def _add_request(self, request: Request) -> None:
        self._loaded.requests[request.id] = request
        self._unsaved.requests.append(request)

    def change_pot(self, server: int, reason: PotReason, amount: Millicents) -> None:
        if amount:
            self.servers[server].pot += amount
            self._unsaved.pot_entries.append(PotEntry(server=server, reason=reason.value, amount=amount))

    def log_action(
        self, server: int, actor: int | None, kind: str, target: int | None = None, /, **detail: Any
    ) -> AdminAction:
        """Adds to the admin log, and announces it in the log channel if there is one."""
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
        self._unsaved.actions.append(action)
        if log_channel := self.settings(server).log_channel:
            self.announce(server, log_channel, "action", serial=action.serial)
        return action

    def announce(
        self, server: int, channel: int | None, kind: str, /, not_before: int = 0, **detail: Any
    ) -> None:
        """A player's id in `detail` must come first in a list, which is where a deletion looks for it."""
        announcement = Announcement(
            server=server,
            serial=self._next_serial(server),
            at=self.now,
            due_at=max(self.now, not_before),
            channel=channel,
            kind=kind,
            detail=json.dumps(detail),
        )
        self._unsaved.announcements.append(announcement)

    def _next_serial(self, server: int) -> int:
        self.servers[server].serial += 1
        return self.servers[server].serial

    async def save(self) -> None:
        """Writes everything so far. Wallets must be loaded again after it, since SQL may now change them."""
        sql, unsaved = self.sql, self._unsaved
        for rows in self._loaded.feature_rows.values():
            await rows.save()
        changed = [server for id, server in self.servers.items() if server != self._stored_servers[id]]
        await ledger.save_wallets(sql, list(unsaved.wallets.values()))
        await ledger.append(sql, unsaved.entries)
        await ledger.add_rounds(sql, unsaved.rounds)
        self.rounds_saved += len(unsaved.rounds)
        await ledger.append(sql, unsaved.requests)
        await ledger.append(sql, unsaved.retired_seeds)
        await ledger.append(sql, unsaved.pot_entries)
        await servers.save(sql, changed)
        await servers.add_actions(sql, unsaved.actions)
        await servers.add_announcements(sql, unsaved.announcements)
        self._stored_servers |= {server.id: copy(server) for server in changed}
        self._loaded, self._unsaved = _Loaded(), _Unsaved()
