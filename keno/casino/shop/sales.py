"""Members look at the shop and buy from it here, and admins choose its roles."""

import json
from typing import NamedTuple

from keno import Value
from keno.casino.core import Account, AccountView, Caller, Casino
from keno.casino.core.admins import admin_transaction
from keno.casino.core.announcements import RoleListed, RoleUnlisted
from keno.casino.core.limits import AboveBankroll
from keno.i18n import N_, Nn_
from keno.parsing.amounts import read_amount
from keno.refusals import Refusal, Refused
from keno.rules import Cents, Money, Reason, Theme
from keno.rules.money import MAX_BANKROLL
from keno.rules.records import FOR_GOOD
from keno.rules.rewards import price_of
from keno.store import rentals
from keno.store.rows import Rental, Server

MOST_ROLES = 10
MOST_DAYS = 3650


class ShopOff(Refusal):
    sentence = N_("The shop is closed on this server.")


class OfferChanged(Refusal):
    sentence = N_("That offer has changed, so nothing was charged. `/keno shop` has the new one.")


class RoleHeld(Refusal):
    sentence = N_("You already have that role.")


class RoleOnItsWay(Refusal):
    sentence = N_("You have paid for that role, and I am about to give it to you.")


class ShopFull(Refusal):
    sentence = Nn_(
        "The shop takes {count} role at most. Remove one in `/keno-admin shop` first.",
        "The shop takes {count} roles at most. Remove one in `/keno-admin shop` first.",
    )
    count: int


class PriceTooHigh(Refusal):
    sentence = N_("A price can be at most {most}.")
    most: Money


class Listing(NamedTuple):
    role: int
    price: Cents
    days: int  # 0 for good


class Shop(Value):
    """A shop is what one member is offered."""

    account: AccountView
    themes: dict[Theme, Cents]  # by price, which is 0 for one that they own
    roles: list[Listing]
    rentals: dict[int, Rental]  # their own, by role


def listings(server: Server) -> list[Listing]:
    return [Listing(*each) for each in json.loads(server.shop_roles)]


def _theme_prices(account: Account) -> dict[Theme, Cents]:
    """A shop that is closed still lets a player switch among the themes that they own."""
    owned, settings = (Theme.MIDNIGHT, *account.wallet.themes_bought.split()), account.settings
    offered = (theme for theme in Theme if theme in owned or settings.shop)
    return {theme: 0 if theme in owned else price_of(theme, settings) for theme in offered}


async def visit(casino: Casino, caller: Caller) -> Shop:
    account = await casino.read(caller)
    if len(themes := _theme_prices(account)) == 1:
        raise Refused(ShopOff())
    roles = listings(await casino.server(caller.server)) if account.settings.shop else []
    held = await rentals.of_player(casino.reader, caller.player) if roles else []
    own = {each.role: each for each in held if each.server == caller.server}
    return Shop(account=account, themes=themes, roles=roles, rentals=own)


def _charge(account: Account, reason: Reason, price: Cents) -> None:
    if price > account.bankroll:
        money = account.settings.money
        raise Refused(AboveBankroll(amount=money(price), bankroll=money(account.bankroll)))
    account.post(reason, -price)


async def use_theme(casino: Casino, caller: Caller, theme: Theme, price_shown: Cents) -> None:
    """Switches to a theme, after buying it if need be. A second press finds it owned, and so is free."""

    def decide(account: Account) -> None:
        if (price := _theme_prices(account).get(theme)) is None:
            raise Refused(ShopOff())
        if price not in (0, price_shown):
            raise Refused(OfferChanged())
        if price:
            _charge(account, Reason.THEME, price)
            account.wallet.themes_bought = f"{account.wallet.themes_bought} {theme}".strip()
            account.mark_done()
        account.wallet.theme = theme.value

    await casino.update(caller, decide)


def why_not_for_rent(caller: Caller, rental: Rental) -> Refusal | None:
    """A role that the member has by other means is not sold to them, so no rental's end can take it away."""
    if rental.paid:
        return RoleOnItsWay()
    is_theirs = rental.ends_at == FOR_GOOD or rental.is_champion or not rental.is_given
    return RoleHeld() if rental.role in caller.roles and is_theirs else None


def is_owed(caller: Caller, rental: Rental, now: int) -> bool:
    """Says whether a member lacks a role that is theirs, as after leaving the server and coming back."""
    return rental.is_wanted(now) and rental.role not in caller.roles


async def rent(casino: Casino, caller: Caller, shown: Listing, *, is_buying: bool = True) -> None:
    """Takes the money for a role, unless it is owed. `roles.record` then confirms or refunds the purchase."""
    caller.require_server()
    async with casino.transaction(caller.server) as transaction:
        await transaction.refuse_repeat(caller)
        if not transaction.settings(caller.server).shop:
            raise Refused(ShopOff())
        if shown not in listings(transaction.servers[caller.server]):
            raise Refused(OfferChanged())
        rental = await rentals.find(transaction.sql, caller.server, caller.player, shown.role)
        if refusal := why_not_for_rent(caller, rental):
            raise Refused(refusal)
        if not is_owed(caller, rental, transaction.now):
            if not is_buying:
                raise Refused(OfferChanged())
            with transaction.account(caller) as account:
                _charge(account, Reason.ROLE, shown.price)
            rental.paid, rental.days = shown.price, shown.days
        rental.due_at = transaction.now
        await rentals.save(transaction.sql, rental)


async def list_role(casino: Casino, admin: Caller, role: int, typed_price: str | None, days: int = 0) -> None:
    """Puts a role in the shop or changes its terms. With no price it takes it out, and its rentals run on."""
    async with admin_transaction(casino, admin) as transaction:
        server, settings = transaction.servers[admin.server], transaction.settings(admin.server)
        listed = {each.role: each for each in listings(server)}
        if typed_price is not None:
            listed[role] = Listing(role, read_amount(typed_price, settings.symbol), days)
            if listed[role].price > MAX_BANKROLL:
                raise Refused(PriceTooHigh(most=settings.money(MAX_BANKROLL)))
            if len(listed) > MOST_ROLES:
                raise Refused(ShopFull(count=MOST_ROLES))
            RoleListed(**listed[role]._asdict()).log(transaction, admin.server, admin.player)
        elif listed.pop(role, None):
            RoleUnlisted(role=role).log(transaction, admin.server, admin.player)
        server.shop_roles = json.dumps([*listed.values()])
