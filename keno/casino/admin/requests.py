"""How every admin's change begins."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from keno.casino.admin import bulk_jobs
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.i18n import current_language


@asynccontextmanager
async def admin_transaction(casino: Casino, admin: Caller) -> AsyncIterator[Transaction]:
    """Locks the admin's server, refuses a repeated request, and waits for any bulk job that it starts."""
    admin.require_server()
    async with casino.transaction(admin.server) as transaction:
        await transaction.refuse_repeat(admin)
        transaction.require_no_bulk_job(admin.server)
        transaction.servers[admin.server].language = current_language.get().code
        yield transaction
    await bulk_jobs.finish(casino, admin.server)
