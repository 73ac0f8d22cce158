"""Makes a database safe to play on when it may have gone back in time."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from keno.casino.core.transaction import Transaction
from keno.casino.live.channels import mark_lobby_outdated
from keno.maintenance import privacy_requests
from keno.maintenance.privacy_requests import CarriedOver
from keno.store import bulk, draws, nights
from keno.store.rows import DrawState


async def recover(transaction: Transaction, last_beat: int, backups: Sequence[Path]) -> CarriedOver:
    """Since the last heartbeat, seeds may have been revealed, and players may have asked to stop.

    Nothing else may be writing to the database.
    """
    carried_over = await privacy_requests.carry_over(transaction, last_beat, backups)
    await bulk.retire_seeds(transaction.sql, transaction.now)
    await _replace_live_seeds(transaction)
    await _replace_night_seeds(transaction)
    return carried_over


async def _replace_live_seeds(transaction: Transaction) -> None:
    """A draw that is overdue takes no more tickets, so it keeps the seed that its players were promised."""
    now, new_seed = transaction.now, transaction.config.new_seed
    replaced = [
        replace(draw, seed=new_seed(), seed_replaced_at=now)
        for draw in await bulk.draws_taking_tickets(transaction.sql, now)
    ]
    for draw in replaced:
        if draw.state == DrawState.OPEN:
            mark_lobby_outdated(draw, now)
    await draws.save(transaction.sql, replaced)


async def _replace_night_seeds(transaction: Transaction) -> None:
    """An entrant can change their numbers until the balls are drawn, however late that is."""
    sql, now, new_seed = transaction.sql, transaction.now, transaction.config.new_seed
    for night in await nights.all_open(sql):
        undrawn = [draw for draw in (await nights.draws(sql, night)).values() if not draw.balls]
        await nights.save_draws(
            sql, [draw._replace(seed=new_seed(), seed_replaced_at=now) for draw in undrawn]
        )
        night.mark_outdated(now)
        await nights.save(sql, night)
