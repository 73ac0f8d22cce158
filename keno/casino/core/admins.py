"""An admin's change runs in an `admin_transaction`, and a grave one needs a `Confirmation`.

A bulk job is a change to all of a server's wallets. It goes in steps, so that other servers' bets go on.
"""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, replace

from keno import Value
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.i18n import N_, current_language
from keno.refusals import Refusal, Refused
from keno.rules import MINUTE, Cents, Reason, ServerSettings
from keno.store import imports, ledger, live
from keno.store.ledger import BulkJob

CONFIRMATION_LASTS = 5 * MINUTE
WALLETS_IN_A_STEP = 5_000


class JackpotBeingDecided(Refusal):
    sentence = N_("This week's jackpot is being decided, so nothing was changed. Try again in a few seconds.")


class ConfirmationExpired(Refusal):
    sentence = N_("That question had expired, so nothing was done. Here it is again.")


class SettingsChanged(Refusal):
    sentence = N_(
        "The settings changed after that question, so nothing was done. Here it is as things stand."
    )


class AskAgain(Refused):
    """The admin confirmed a question that no longer holds."""


class Confirmation(Value):
    """A confirmation says when the admin was asked, and under which settings."""

    asked_at: int
    settings_checksum: int

    def check(self, settings: ServerSettings, now: int) -> None:
        if abs(now - self.asked_at) > CONFIRMATION_LASTS:  # the clock may have been set back
            raise AskAgain(ConfirmationExpired())
        if settings.checksum() != self.settings_checksum:
            raise AskAgain(SettingsChanged())


@asynccontextmanager
async def admin_transaction(casino: Casino, admin: Caller) -> AsyncIterator[Transaction]:
    """Locks the admin's server, refuses a repeated request, and waits for any bulk job that it starts."""
    admin.require_server()
    async with casino.transaction(admin.server) as transaction:
        await transaction.refuse_repeat(admin)
        transaction.require_no_bulk_job(admin.server)
        row = transaction.servers[admin.server]
        if row.jackpot_at is not None and row.jackpot_at <= transaction.now:
            raise Refused(JackpotBeingDecided())  # by the rules and the pot that its week had
        row.language = current_language.get().code
        yield transaction
        # A lobby's terms may have changed.
        await live.mark_lobbies_outdated(transaction.sql, admin.server, transaction.now)
    await finish_bulk_job(casino, admin.server)


async def start_bulk_job(
    transaction: Transaction, server: int, reason: Reason, amount: Cents | None, actor: int | None
) -> None:
    """Takes the first step, which is all that most servers need. `finish_bulk_job` takes the rest."""
    transaction.require_no_bulk_job(server)
    job = BulkJob(reason=reason.value, amount=amount, actor=actor, at=transaction.now)
    await _step(transaction, server, job)


async def finish_bulk_job(casino: Casino, server: int) -> None:
    while (await casino.server(server)).bulk_job:
        async with casino.transaction(server) as transaction:
            if stored := transaction.servers[server].bulk_job:
                await _step(transaction, server, BulkJob(**json.loads(stored)))


async def _step(transaction: Transaction, server: int, job: BulkJob) -> None:
    apply = imports.apply_some if job.reason == Reason.IMPORT else ledger.reset_some
    last_player = await apply(transaction.sql, server, job, WALLETS_IN_A_STEP)
    rest = last_player and json.dumps(asdict(replace(job, after_player=last_player)))
    transaction.servers[server].bulk_job = rest or None
