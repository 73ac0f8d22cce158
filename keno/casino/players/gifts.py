"""A player is given money by the house, once a day, and by other players."""

from datetime import datetime

from keno.casino.contests import daily
from keno.casino.core import Account, AccountView, Caller, Casino
from keno.casino.core.limits import AboveBankroll
from keno.casino.core.spoilers import check_not_rolling
from keno.i18n import N_
from keno.parsing.amounts import read_amount, share_of
from keno.refusals import Refusal, Refused
from keno.rules import Cents, Money, Reason, ServerSettings
from keno.rules.calendar import as_datetime, day_of, end_of
from keno.rules.money import MAX_BANKROLL
from keno.rules.rewards import DAYS_IN_A_ROW, badges_for_count
from keno.rules.settings import GiftRule
from keno.store.rows import Wallet


class DailyOff(Refusal):
    sentence = N_("This server has no daily money.")


class DailyClaimed(Refusal):
    sentence = N_("You've had today's money. Your next claim is {until}.")
    until: datetime


class GiftsOff(Refusal):
    sentence = N_("Gifts are off on this server.")


class GiftToSelf(Refusal):
    sentence = N_("You can't give money to yourself.")


class NothingToGive(Refusal):
    sentence = N_("You can give only what you've won, and you have none of that left.")


class GiftAbovePrizes(Refusal):
    sentence = N_("You can give only what you've won, less earlier gifts. That is {most} now, not {amount}.")
    amount: Money
    most: Money


class NoProfit(Refusal):
    sentence = N_("You can give only your profit from play, less earlier gifts, and you have none now.")


class GiftAboveProfit(Refusal):
    sentence = N_(
        "You can give only your profit from play, less earlier gifts. That is {most} now, not {amount}."
    )
    amount: Money
    most: Money


class BankrollEmpty(Refusal):
    sentence = N_("Your bankroll is too small to give that.")


class BankrollFull(Refusal):
    sentence = N_("That would lift the bankroll over the limit of {most}.")
    most: Money


async def claim_daily(casino: Casino, caller: Caller, *, can_post: bool = True) -> tuple[AccountView, int]:
    """Pays the `daily_amount` and enters the daily draw. Returns the account, and any new badges."""

    def decide(account: Account) -> tuple[AccountView, int]:
        settings, wallet = account.settings, account.wallet
        if not settings.daily:
            raise Refused(DailyOff())
        account.unmet_requirements.raise_if_any()
        if (until := account.next_daily_at) or account.earlier_request:
            raise Refused(DailyClaimed(until=as_datetime(until or account.now)))
        today = day_of(account.now, settings.zone)
        wallet.streak = account.streak + 1
        wallet.badges |= badges_for_count(wallet.streak, DAYS_IN_A_ROW)
        wallet.daily_day, wallet.daily_next = today, end_of(today, settings.zone)
        account.post(Reason.DAILY, daily_amount(settings, wallet.streak))
        account.mark_done()
        daily.enter(account, can_post=can_post)
        return account, account.take_new_badges()

    return await casino.update(caller, decide, needs=daily.OpenDays)


def daily_amount(settings: ServerSettings, streak: int) -> Cents:
    """Returns the server's amount, and a fifth more for each earlier day of the streak, up to double."""
    return settings.daily + settings.daily * min(streak - 1, 5) // 5


async def give(casino: Casino, caller: Caller, player: int, typed: str) -> tuple[AccountView, Cents]:
    """Gives `player` the `typed` amount. Returns the giver's account, and what that amount came to."""
    if player == caller.player:
        raise Refused(GiftToSelf())
    caller.require_server()
    other = caller.with_player(player)
    async with casino.transaction(caller.server) as transaction:
        await transaction.refuse_repeat(caller)
        await transaction.load([other])
        with transaction.account(caller) as giver, transaction.account(other) as recipient:
            check_not_rolling(giver)
            amount = _read_gift(giver, typed)
            if recipient.wallet.bankroll + amount > MAX_BANKROLL:
                raise Refused(BankrollFull(most=giver.settings.money(MAX_BANKROLL)))
            giver.wallet.giftable = max(0, giver.wallet.giftable - amount)
            giver.post(Reason.GIFT, -amount, counterparty=player)
            recipient.post(Reason.GIFT, amount, counterparty=caller.player)
    return giver, amount


def most_to_give(wallet: Wallet, settings: ServerSettings) -> Cents:
    limits = {
        GiftRule.PROFIT: wallet.profit,
        GiftRule.PRIZES: wallet.giftable,
        GiftRule.ANYTHING: wallet.bankroll,
    }
    return max(0, min(wallet.bankroll, limits[GiftRule(settings.gift_rule)])) if settings.gifts else 0


def _read_gift(giver: Account, typed: str) -> Cents:
    wallet, settings = giver.wallet, giver.settings
    if not settings.gifts:
        raise Refused(GiftsOff())
    most, money = most_to_give(wallet, settings), settings.money
    share = share_of(most, typed)
    amount = read_amount(typed, settings.symbol) if share is None else share
    if 0 < amount <= most:
        return amount
    by_profit = settings.gift_rule == GiftRule.PROFIT
    if not (most and amount):
        nothing = NoProfit() if by_profit else NothingToGive()
        raise Refused(BankrollEmpty() if most == wallet.bankroll else nothing)
    if most == wallet.bankroll:
        raise Refused(AboveBankroll(amount=money(amount), bankroll=money(most)))
    too_much = GiftAboveProfit if by_profit else GiftAbovePrizes
    raise Refused(too_much(amount=money(amount), most=money(most)))
