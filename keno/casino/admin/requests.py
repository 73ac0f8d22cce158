"""How every admin's change begins."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from keno.casino.admin import bulk_jobs
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.i18n import N_, current_language
from keno.refusals import Refusal, Refused


class JackpotBeingDecided(Refusal):
    sentence = N_("This week's jackpot is being decided, so nothing was changed. Try again in a few seconds.")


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
    await bulk_jobs.finish(casino, admin.server)
