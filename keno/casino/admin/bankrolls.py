"""What admins can do to bankrolls and the jackpot. Each change goes through a ledger, with who made it."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from keno.casino import due
from keno.casino.admin import seasons
from keno.casino.core import admins
from keno.casino.core.admins import Confirmation, admin_transaction
from keno.casino.core.announcements import Refunded
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.members import LookUp
from keno.casino.core.spoilers import check_not_rolling
from keno.casino.live.jackpot import JackpotOff, pot_of
from keno.casino.live.settlement import refund_and_tell
from keno.casino.players.gifts import BankrollFull
from keno.casino.players.history import PAGE_SIZE
from keno.i18n import N_
from keno.parsing.amounts import read_amount
from keno.refusals import Refusal, Refused
from keno.rules.money import MAX_BANKROLL, MILLICENTS_PER_CENT, Cents, Money
from keno.rules.records import AdminAction, Reason
from keno.rules.settings import LARGEST_START, ServerSettings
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


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    settings: ServerSettings
    player: int
    before: Cents
    after: Cents
    refunded: Refunded = field(default_factory=Refunded)


@dataclass(frozen=True, kw_only=True)
class ServerReset:
    settings: ServerSettings
    refunded: Refunded


@dataclass(frozen=True, kw_only=True)
class AdminLog:
    skipped: int  # later actions
    actions: tuple[AdminAction, ...]
    has_older: bool


async def adjust(
    casino: Casino, admin: Caller, owner: Caller, operation: Operation, typed: str
) -> Adjustment:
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
        transaction.log_action(admin.server, admin.player, "money", owner.player, before=before, after=after)
    return Adjustment(settings=settings, player=owner.player, before=before, after=after)


async def reset_player(
    casino: Casino, admin: Caller, player: int, confirmation: Confirmation | None = None
) -> Adjustment:
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if confirmation:
            confirmation.check(settings, transaction.now)
        refunded = await refund_and_tell(transaction, admin.server, admin.player, player)
        await transaction.load([admin.with_player(player)])
        with transaction.account(admin.with_player(player)) as account:
            check_not_rolling(account)
            wallet, before = account.wallet, account.wallet.bankroll
            account.post(Reason.RESET, settings.start - before, actor=admin.player)
            wallet.season_net = wallet.season_rounds = wallet.giftable = wallet.start_owed = 0
        transaction.log_action(
            admin.server, admin.player, "reset", player, before=before, after=settings.start
        )
    return Adjustment(
        settings=settings, player=player, before=before, after=settings.start, refunded=refunded
    )


async def reset_server(
    casino: Casino, admin: Caller, confirmation: Confirmation | None = None
) -> ServerReset:
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if confirmation:
            confirmation.check(settings, transaction.now)
        refunded = await seasons.start_over(
            transaction, admin.server, transaction.now, Reason.RESET, admin.player
        )
        transaction.log_action(admin.server, admin.player, "reset_server", after=settings.start)
    return ServerReset(settings=settings, refunded=refunded)


async def add_to_jackpot(casino: Casino, admin: Caller, typed: str) -> Money:
    """Returns what the jackpot then stands at."""
    async with admin_transaction(casino, admin) as transaction:
        settings = transaction.settings(admin.server)
        if not settings.jackpot:
            raise Refused(JackpotOff())
        amount = read_amount(typed, settings.symbol)
        pot = pot_of(transaction.servers[admin.server], settings) + amount
        if pot > LARGEST_START:
            raise Refused(PotFull(most=settings.money(LARGEST_START)))
        transaction.change_pot(admin.server, PotReason.ADMIN, amount * MILLICENTS_PER_CENT)
        transaction.log_action(admin.server, admin.player, "jackpot", amount=amount, pot=pot)
    return settings.money(pot)


async def actions(casino: Casino, server: int, skip: int = 0) -> AdminLog:
    found = await servers.actions(casino.reader, server, skip, PAGE_SIZE + 1)
    return AdminLog(skipped=skip, actions=tuple(found[:PAGE_SIZE]), has_older=len(found) > PAGE_SIZE)


@due.finds(due.Turn.WALLETS)
async def _unfinished_bulk_jobs(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await servers.with_bulk_jobs(casino.reader)
    return [due.Job(0, server, partial(admins.finish_bulk_job, casino, server)) for server in found]
