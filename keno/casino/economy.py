"""Money that comes from outside the game: the daily claim and gifts."""

from dataclasses import dataclass

from keno.casino.account import Account
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.rules.amounts import read_amount, share_of
from keno.rules.calendar import day_of, end_of
from keno.rules.house import House
from keno.rules.money import MAX_BANKROLL, Cents
from keno.rules.refusals import Causes, Why, refusal
from keno.store.rows import Reason


@dataclass(frozen=True)
class Claim:
    house: House
    amount: Cents
    streak: int
    bankroll: Cents
    next_at: int


@dataclass(frozen=True)
class Gift:
    house: House
    giver: int
    to: int
    amount: Cents


async def claim_daily(casino: Casino, seat: Seat) -> Claim:
    def decide(account: Account) -> Claim:
        house, wallet = account.house, account.wallet
        if (until := account.next_daily) is None:
            raise refusal(Why.DAILY_OFF)
        if until or account.earlier:
            raise refusal(Why.DAILY_CLAIMED, until=until or account.now)
        today = day_of(account.now, house.zone)
        # After a change of zone, the first day that can be claimed may not be the next by its date.
        unbroken = wallet.daily_day and today <= day_of(account.daily_at, house.zone)
        wallet.streak = wallet.streak + 1 if unbroken else 1
        wallet.daily_day, wallet.daily_next = today, end_of(today, house.zone)
        account.post(Reason.DAILY, amount := house.daily_amount(wallet.streak))
        account.done()
        return Claim(house, amount, wallet.streak, wallet.bankroll, wallet.daily_next)

    return await casino.run(seat, decide)


async def give(casino: Casino, seat: Seat, to: int, typed: str) -> Gift:
    if to == seat.player:
        raise refusal(Why.GIFT_TO_SELF)
    async with casino.counter(seat) as books:
        await books.only_once(seat)
        await books.load([seat.of(to)])
        with books.account(seat) as giver, books.account(seat.of(to)) as taker:
            amount = _read_gift(giver, typed)
            if taker.wallet.bankroll + amount > MAX_BANKROLL:
                raise refusal(Why.BANKROLL_FULL, most=MAX_BANKROLL)
            giver.wallet.giftable -= amount
            giver.post(Reason.GIFT, -amount, counterparty=to)
            taker.post(Reason.GIFT, amount, counterparty=seat.player)
    return Gift(giver.house, seat.player, to, amount)


def _read_gift(giver: Account, typed: str) -> Cents:
    """Only prizes can be given, so that spare accounts can't pass on their free money."""
    if not giver.house.gifts:
        raise refusal(Why.GIFTS_OFF)
    wallet, causes = giver.wallet, Causes()
    amount = share_of(min(wallet.bankroll, wallet.giftable), typed)
    if amount == 0:
        raise refusal(Why.NOTHING_TO_GIVE)
    amount = amount or read_amount(typed, giver.house.symbol)
    if amount > wallet.bankroll:
        causes.add(Why.ABOVE_BANKROLL, amount=amount, bankroll=wallet.bankroll)
    if amount > wallet.giftable:
        causes.add(Why.GIFT_ABOVE_PRIZES, amount=amount, most=wallet.giftable)
    causes.refuse_if_any()
    return amount
