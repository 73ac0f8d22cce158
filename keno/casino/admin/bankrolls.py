"""Admins can change and reset bankrolls, and add to the jackpot. Each change goes through a ledger."""

from functools import partial
from typing import Literal

from keno.casino import due
from keno.casino.admin import seasons
from keno.casino.core import Caller, Casino, LookUp, admins, announcements
from keno.casino.core.admins import Confirmation, admin_transaction
from keno.casino.core.announcements import BankrollChanged, BankrollReset, Refunded
from keno.casino.core.spoilers import check_not_rolling
from keno.casino.live.jackpot import JackpotOff, pot_of
from keno.casino.live.settlement import refund_and_tell
from keno.casino.players.gifts import BankrollFull
from keno.i18n import N_
from keno.parsing.amounts import read_amount
from keno.refusals import Refusal, Refused
from keno.rules import Money, Reason, ServerSettings
from keno.rules.money import MAX_BANKROLL, MILLICENTS_PER_CENT
from keno.rules.settings import LARGEST_START
from keno.store import servers
from keno.store.rows import PotReason

Operation = Literal["add", "remove", "set"]


class RemovingTooMuch(Refusal):
    sentence = N_("They have only {bankroll}, so {amount} can't be removed.")
    bankroll: Money
    amount: Money


class PotFull(Refusal):
    sentence = N_("An admin can't raise the jackpot past {most}.")
    most: Money


async def adjust(
    casino: Casino, admin: Caller, owner: Caller, operation: Operation, typed: str
) -> BankrollChanged:
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        amount = read_amount(typed, settings.symbol, zero=operation == "set")
        await transaction.load([owner])
        with transaction.account(owner) as account:
            check_not_rolling(account)
            before = account.wallet.bankroll
            after = {"add": before + amount, "remove": before - amount, "set": amount}[operation]
            if after < 0:
                raise Refused(RemovingTooMuch(bankroll=settings.money(before), amount=settings.money(amount)))
            if after > max(before, MAX_BANKROLL):
                raise Refused(BankrollFull(most=settings.money(MAX_BANKROLL)))
            account.post(Reason.ADMIN, after - before, actor=admin.player)
            if operation == "set":
                account.wallet.start_owed = 0
        changed = BankrollChanged(before=before, after=after)
        changed.log(transaction, admin.server, admin.player, owner.player)
    return changed


async def reset_player(
    casino: Casino, admin: Caller, player: int, confirmation: Confirmation | None = None
) -> tuple[BankrollReset, Refunded]:
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if confirmation:
            confirmation.check(settings, transaction.now)
        refunded = await refund_and_tell(transaction, admin.server, admin.player, player)
        await transaction.load([admin.with_player(player)])
        with transaction.account(admin.with_player(player)) as account:
            check_not_rolling(account)
            wallet = account.wallet
            reset = BankrollReset(before=wallet.bankroll, after=settings.start)
            account.post(Reason.RESET, reset.after - reset.before, actor=admin.player)
            wallet.season_net = wallet.season_rounds = wallet.giftable = wallet.start_owed = 0
        reset.log(transaction, admin.server, admin.player, player)
    return reset, refunded


async def reset_server(
    casino: Casino, admin: Caller, confirmation: Confirmation | None = None
) -> tuple[ServerSettings, Refunded]:
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if confirmation:
            confirmation.check(settings, transaction.now)
        refunded = await seasons.start_over(transaction, admin.server, Reason.RESET, admin.player)
        announcements.ServerReset(after=settings.start).log(transaction, admin.server, admin.player)
    return settings, refunded


async def add_to_jackpot(casino: Casino, admin: Caller, typed: str) -> Money:
    """Adds the `typed` amount to the jackpot, and returns what it then stands at."""
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if not settings.jackpot:
            raise Refused(JackpotOff())
        amount = read_amount(typed, settings.symbol)
        pot = pot_of(transaction.servers[admin.server], settings) + amount
        if pot > LARGEST_START:
            raise Refused(PotFull(most=settings.money(LARGEST_START)))
        transaction.change_pot(admin.server, PotReason.ADMIN, amount * MILLICENTS_PER_CENT)
        announcements.JackpotRaised(amount=amount, pot=pot).log(transaction, admin.server, admin.player)
    return settings.money(pot)


@due.finds(due.Turn.WALLETS)
async def _unfinished_bulk_jobs(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await servers.with_bulk_jobs(casino.reader)
    return [due.Job(0, server, partial(admins.finish_bulk_job, casino, server)) for server in found]
