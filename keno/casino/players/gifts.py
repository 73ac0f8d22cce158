"""Money that one player gives to another."""

from dataclasses import dataclass

from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import AboveBankroll
from keno.casino.core.spoilers import check_not_rolling
from keno.i18n import N_
from keno.parsing.amounts import read_amount, share_of
from keno.refusals import Refusal, Refused
from keno.rules.money import MAX_BANKROLL, Cents, Money
from keno.rules.records import Reason
from keno.rules.settings import GiftRule, ServerSettings
from keno.store.rows import Wallet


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


@dataclass(frozen=True, kw_only=True)
class Gift:
    settings: ServerSettings
    giver: int
    recipient: int
    amount: Cents


async def give(casino: Casino, caller: Caller, player: int, typed: str) -> Gift:
    if player == caller.player:
        raise Refused(GiftToSelf())
    caller.require_server()
    async with casino.transaction(caller.server) as transaction:
        await transaction.refuse_repeat(caller)
        await transaction.load([caller.with_player(player)])
        with (
            transaction.account(caller) as giver,
            transaction.account(caller.with_player(player)) as recipient,
        ):
            check_not_rolling(giver)
            amount = _read_gift(giver, typed)
            if recipient.wallet.bankroll + amount > MAX_BANKROLL:
                raise Refused(BankrollFull(most=giver.settings.money(MAX_BANKROLL)))
            giver.wallet.giftable = max(0, giver.wallet.giftable - amount)
            giver.post(Reason.GIFT, -amount, counterparty=player)
            recipient.post(Reason.GIFT, amount, counterparty=caller.player)
    return Gift(settings=giver.settings, giver=caller.player, recipient=player, amount=amount)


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
    if most == wallet.bankroll:
        raise Refused(
            AboveBankroll(amount=money(amount), bankroll=money(most)) if most and amount else BankrollEmpty()
        )
    if settings.gift_rule == GiftRule.PROFIT:
        raise Refused(
            GiftAboveProfit(amount=money(amount), most=money(most)) if most and amount else NoProfit()
        )
    raise Refused(
        GiftAbovePrizes(amount=money(amount), most=money(most)) if most and amount else NothingToGive()
    )
