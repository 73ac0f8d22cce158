"""Which of a live draw's messages are due, and which have been posted. None of it touches money."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.store import draws, servers, tickets
from keno.store.rows import DrawState, LiveDraw


async def due(casino: Casino) -> list[LiveDraw]:
    """Open draws whose lobby is out of date, and closed draws whose animation or result is due."""
    found = await draws.due(casino.reader, "lobby_due_at", casino.now())
    found += await draws.due(casino.reader, "result_due_at", casino.now())
    return sorted(found, key=lambda draw: draw.number)


@asynccontextmanager
async def _updating(
    casino: Casino, draw: LiveDraw, trouble: str = ""
) -> AsyncIterator[tuple[Transaction, LiveDraw]]:
    """Reads the draw again, since it may have changed while Discord was being called."""
    async with casino.transaction(draw.server) as transaction:
        stored = await draws.find(transaction.sql, draw.server, draw.channel, draw.number) or draw
        yield transaction, stored
        await draws.save(transaction.sql, [stored])
        await servers.set_trouble(transaction.sql, draw.server, draw.channel, trouble, transaction.now)


async def lobby_posted(casino: Casino, draw: LiveDraw, message: int | None, tickets_shown: int) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        stored.lobby_message, stored.lobby_due_at = message, None
        if stored.state == DrawState.CALLED_OFF:
            stored.result_due_at = transaction.now
        elif not stored.is_over and (
            stored.seed != draw.seed
            or (await tickets.totals(transaction.sql, stored)).tickets != tickets_shown
        ):
            stored.lobby_due_at = transaction.now + LOBBY_EDIT_DELAY


async def result_posted(
    casino: Casino, draw: LiveDraw, message: int | None, edit_in: int | None = None
) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        stored.result_message = message
        stored.result_due_at = None if edit_in is None else transaction.now + edit_in


async def failed(casino: Casino, draw: LiveDraw, trouble: str, retry_in: int | None) -> None:
    """Puts off the post that was due, or gives it up. The draw is played and paid all the same."""
    async with _updating(casino, draw, trouble) as (transaction, stored):
        retry_at = None if retry_in is None else transaction.now + retry_in
        if draw.is_over:
            stored.result_due_at = retry_at
        elif not stored.is_over:
            stored.lobby_due_at = retry_at
