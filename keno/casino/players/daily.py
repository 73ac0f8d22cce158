"""Free money, once a day."""

from dataclasses import dataclass
from datetime import datetime

from keno.casino.core.account import Account, check_eligible
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules.calendar import as_datetime, day_of, end_of
from keno.rules.money import Cents
from keno.rules.records import Reason
from keno.rules.settings import ServerSettings


class DailyOff(Refusal):
    sentence = N_("This server has no daily money.")


class DailyClaimed(Refusal):
    sentence = N_("You've had today's money. Your next claim is {until}.")
    until: datetime


@dataclass(frozen=True, kw_only=True)
class Claim:
    settings: ServerSettings
    amount: Cents
    streak: int
    bankroll: Cents
    next_at: int


def daily_amount(settings: ServerSettings, streak: int) -> Cents:
    """A fifth more for each earlier day of the streak, up to double."""
    return settings.daily + settings.daily * min(streak - 1, 5) // 5


async def claim(casino: Casino, caller: Caller) -> Claim:
    return await casino.update(caller, _claim)


def _claim(account: Account) -> Claim:
    settings, wallet = account.settings, account.wallet
    if settings.daily:
        check_eligible(account)
    if (until := account.next_daily_at) is None:
        raise Refused(DailyOff())
    if until or account.earlier_request:
        raise Refused(DailyClaimed(until=as_datetime(until or account.now)))
    today = day_of(account.now, settings.zone)
    # After a change of zone, the first day that can be claimed may not be the next by its date.
    unbroken = wallet.daily_day and today <= day_of(account.claimed_day_ends_at, settings.zone)
    wallet.streak = wallet.streak + 1 if unbroken else 1
    wallet.daily_day, wallet.daily_next = today, end_of(today, settings.zone)
    account.post(Reason.DAILY, amount := daily_amount(settings, wallet.streak))
    account.mark_done()
    return Claim(
        settings=settings,
        amount=amount,
        streak=wallet.streak,
        bankroll=account.bankroll,
        next_at=wallet.daily_next,
    )
