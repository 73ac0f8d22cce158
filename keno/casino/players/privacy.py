"""A player can take a break from betting, or delete their data. Both apply in every server."""

import json

from keno.casino.core import Casino, Transaction
from keno.casino.core.transaction import AlreadyDone
from keno.casino.live.settlement import refund
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import DAY
from keno.store import contests, ledger, people
from keno.store.rows import RetainedLimits, Wallet

BREAKS = {"day": DAY, "week": 7 * DAY, "month": 31 * DAY, "year": 366 * DAY}
# These fields of a wallet outlast its deletion. `Account.prepare` puts them back if its owner returns.
_KEPT = ("played_at", "last_run", "counted_at", "day_rounds", "day_jackpot_entries", "profit")


class DeletionOutdated(Refusal):
    sentence = N_(
        "This question is older than your last deletion, so nothing was deleted now. "
        "To delete what has been stored since, ask again."
    )


async def take_break(casino: Casino, player: int, length: str) -> int:
    """Returns when the break ends. Nothing shortens one, not even asking for a shorter."""
    async with casino.transaction() as transaction:
        await _lock_and_refund(transaction, player)
        await contests.withdraw(transaction.sql, player)
        retained = await people.lock_limits(transaction.sql, casino.config.player_hash(player))
        until = max(retained.break_until, transaction.now + BREAKS[length])
        await people.save_limits(transaction.sql, retained._replace(break_until=until))
    return until


async def delete(casino: Casino, player: int, asked_at: int) -> None:
    """Deletes the player's data, as they asked at `asked_at`. Only their retained limits stay."""
    async with casino.transaction() as transaction:
        sql = transaction.sql
        held = await _lock_and_refund(transaction, player)
        retained = await people.lock_limits(sql, casino.config.player_hash(player))
        if retained.deleted_at >= asked_at:  # a request key would be deleted too, so this tells a repeat
            raise Refused(DeletionOutdated() if held else AlreadyDone())
        was_known = held or await people.actions(sql, player)
        await people.erase(sql, player, [wallet.server for wallet in held])
        if was_known:  # a restore finds the deletion here, and repeats it
            await people.save_limits(sql, _after_deletion(transaction, retained, held))


def _after_deletion(transaction: Transaction, retained: RetainedLimits, held: list[Wallet]) -> RetainedLimits:
    pace = json.loads(retained.pace)
    for wallet in held:
        if wallet.played_at:
            key = transaction.config.wallet_hash(wallet.server, wallet.player)
            pace[key] = {name: getattr(wallet, name) for name in _KEPT}
    return retained._replace(
        deleted_at=transaction.now,
        daily_day=max([retained.daily_day, *(wallet.daily_day for wallet in held)]),
        daily_next=max([retained.daily_next, *(wallet.daily_next for wallet in held)]),
        pace=json.dumps(pace),
    )


async def _lock_and_refund(transaction: Transaction, player: int) -> list[Wallet]:
    """Locks every server where the player has a wallet, refunds their tickets, and returns the wallets."""
    while True:  # another process may open a wallet in one more server until all of them are locked
        servers = {wallet.server for wallet in await ledger.wallets_of(transaction.sql, player)}
        if not (unlocked := servers - transaction.servers.keys()):
            break
        await transaction.lock(unlocked)
    for server in sorted(servers):
        await refund(transaction, server, player)
    return await ledger.wallets_of(transaction.sql, player)
