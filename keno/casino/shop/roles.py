"""A rented role, like the champion's, is stored first and then given or taken back by the front end.

The money is taken before the role is given, and comes back only once it is known that the member lacks the
role. Until Discord has said one or the other, the rental stays due, through any restart.
"""

from enum import Enum, auto

from keno.casino.core import Caller, Casino, Transaction
from keno.rules import DAY, HOUR, MINUTE, Reason
from keno.rules.records import FOR_GOOD
from keno.store import rentals, servers
from keno.store.rows import Rental


class Found(Enum):
    """After a try at giving a role or taking it back, this is what is known of its member."""

    HAS_IT = auto()
    LACKS_IT = auto()
    NO_ANSWER = auto()


async def due(casino: Casino) -> list[Rental]:
    return await rentals.due(casino.reader, casino.now())


async def about_to_give(casino: Casino, seen: Rental) -> bool:
    """Notes beforehand that the bot gave the role, in case it is killed. Returns False if it has ended."""
    async with casino.transaction(seen.server) as transaction:
        rental = await rentals.find(transaction.sql, seen.server, seen.player, seen.role)
        if is_wanted := rental.is_wanted(transaction.now):
            rental.is_given = 1
            await rentals.save(transaction.sql, rental)
    return is_wanted


async def record(casino: Casino, seen: Rental, was_wanted: bool, found: Found, cause: str = "") -> None:
    """Records a try, and when the next is due. `cause` is why it failed, for the admins' panel."""
    async with casino.transaction(seen.server) as transaction:
        sql, now = transaction.sql, transaction.now
        rental = await rentals.find(sql, seen.server, seen.player, seen.role)
        if found is Found.NO_ANSWER or transaction.servers[seen.server].bulk_job:  # which shuts the wallets
            rental.due_at = now + MINUTE
        else:
            rental.is_given &= found is Found.HAS_IT
            if seen.paid and rental.paid:
                await _confirm_or_refund(transaction, rental)
            rental.due_at = _next_try(rental, was_wanted, bool(cause), now)
            await servers.set_last_failure(sql, seen.server, 0, cause, now)  # no post clears channel 0
        # A deleted player's id is kept for one try, and not for as long as Discord refuses.
        is_stuck = rental.is_given and (found is Found.NO_ANSWER or await rentals.has_wallet(sql, rental))
        await (rentals.save if rental.is_wanted(now) or is_stuck else rentals.remove)(sql, rental)


async def _confirm_or_refund(transaction: Transaction, rental: Rental) -> None:
    """The days count from the moment at which the member has the role, or from the end of earlier ones."""
    if rental.is_given:
        extended = max(rental.ends_at, transaction.now) + rental.days * DAY
        rental.ends_at = min(extended, FOR_GOOD) if rental.days else FOR_GOOD
    elif not await rentals.was_reset_since_paying(transaction.sql, rental):  # which took the money anyway
        await transaction.load([buyer := Caller(server=rental.server, player=rental.player)])
        with transaction.account(buyer) as account:
            account.post(Reason.ROLE_REFUND, rental.paid)
    rental.paid = rental.days = 0


def _next_try(rental: Rental, was_wanted: bool, was_refused: bool, now: int) -> int | None:
    if rental.paid or rental.is_wanted(now) != was_wanted:  # it changed while Discord was being called
        return now
    if was_refused or not was_wanted:  # until an admin mends the bot's permissions
        return now + HOUR
    return None if rental.is_champion or rental.ends_at == FOR_GOOD else rental.ends_at
