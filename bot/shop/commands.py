"""`/keno shop` shows one theme or role at a time, with its price. `/keno-admin shop` chooses the roles."""

from enum import auto

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import Context, handles, keno, keno_admin, layout
from bot.core.layout import BLUE, Answer, Component, Edit, Screen, button, card, menu, option, row, text
from bot.core.notes import caution_lines, explain, mention_role, small_print, timestamp
from bot.core.posts import describe_failure
from bot.shop import roles
from keno.casino.admin import configuration
from keno.casino.shop import sales
from keno.casino.shop.sales import MOST_DAYS, Listing, Shop
from keno.i18n import N_, _, ngettext
from keno.pictures.board import board
from keno.refusals import Refusal, Refused
from keno.rules import Theme
from keno.rules.records import FOR_GOOD
from keno.store.rows import Rental

_THEME_NAMES = {
    # Translators: this and the next six are names of colour schemes.
    Theme.MIDNIGHT: N_("Midnight"),
    Theme.FELT: N_("Green felt"),
    Theme.OCEAN: N_("Ocean"),
    Theme.EMBER: N_("Ember"),
    Theme.BLOSSOM: N_("Blossom"),
    Theme.NEON: N_("Neon"),
    Theme.GOLD: N_("Solid gold"),
}
_SAMPLE_PICKS = 7, 14, 25, 36, 43, 58, 72
_SAMPLE_BALLS = 2, 7, 11, 19, 23, 25, 30, 32, 36, 41, 47, 49, 54, 58, 60, 63, 66, 71, 75, 79


class ShopControl(layout.BaseControl):
    SHOP_ITEM = auto()  # its menu's values are themes, and the ids of roles
    USE_THEME = auto()
    RENT_ROLE = auto()
    UNLIST_ROLE = auto()


class RoleAndPrice(Refusal):
    sentence = N_("To put a role in the shop, give both `role` and `price`.")


@keno.handler(N_("Spend your money on a theme for your board, or on a role"), name="shop")
async def show_shop(context: Context) -> Answer:
    return await _screen(context)


@handles(ShopControl.SHOP_ITEM)
async def show_item(context: Context) -> Answer:
    return Edit(await _screen(context, context.values[0]))


@handles(ShopControl.USE_THEME)
async def use_theme(context: Context, theme: Theme, price: int) -> Answer:
    await sales.use_theme(context.casino, context.caller, theme, price)
    return Edit(await _screen(context, theme))


@handles(ShopControl.RENT_ROLE)
async def rent_role(context: Context, role: int, price: int, days: int, shown_by: str, buys: int) -> Answer:
    """Two taps are two interactions, so the key is that of the request which showed the button."""
    if reasons := roles.obstacles(context.client, context.caller.server, role):
        raise Refused(*reasons)
    caller = context.caller.with_key(f"r{shown_by}")
    await sales.rent(context.casino, caller, Listing(role, price, days), is_buying=bool(buys))
    return Edit(await _screen(context, str(role)))


async def _screen(context: Context, item: str = "") -> Screen:
    """Shows an item, or else the cheapest theme that the player lacks."""
    shop = await sales.visit(context.casino, context.caller)
    money, in_use = shop.account.settings.format_money, shop.account.wallet.theme
    for_rent = {str(each.role): each for each in shop.roles if _role_name(context, each.role)}
    if item not in for_rent and item not in shop.themes:
        item = next((theme for theme, price in shop.themes.items() if price), in_use)
    options = [
        option(
            f"🎨 {_(_THEME_NAMES[theme])}", theme, money(price) if price else _("Yours"), chosen=theme == item
        )
        for theme, price in shop.themes.items()
    ]
    for id, listing in for_rent.items():
        name = layout.clipped(f"🏷️ {_role_name(context, listing.role)}")
        options.append(option(name, id, terms(money(listing.price), listing.days), chosen=id == item))
    return card(
        text("### " + _("Shop")),
        row(menu(ShopControl.SHOP_ITEM.id(), _("Themes and roles"), options)),
        *(_role(context, shop, for_rent[item]) if item in for_rent else _theme(shop, Theme(item))),
        colour=BLUE,
    )


def _theme(shop: Shop, theme: Theme) -> list[Component | None]:
    name, price = _(_THEME_NAMES[theme]), shop.themes[theme]
    sample = board(_SAMPLE_PICKS, _SAMPLE_BALLS, theme=theme)
    image = layout.picture("theme.png", _("A sample board in the theme {theme}.", theme=name), sample)
    id = ShopControl.USE_THEME.id(theme, price)
    if theme == shop.account.wallet.theme:
        return [image, text("✅ " + _("Your boards and your card are in **{theme}**.", theme=name))]
    if not price:
        return [image, row(button(_("Use this theme"), id, ButtonStyle.blurple))]
    about = _("**{theme}** colours your boards and your card, and is yours for good.", theme=name)
    return [image, *_offer(shop, about, price, id)]


def _role(context: Context, shop: Shop, listing: Listing) -> list[Component | None]:
    caller, money = context.caller, shop.account.settings.format_money
    rental = shop.rentals.get(listing.role) or Rental(caller.server, caller.player, listing.role)
    about = f"{mention_role(listing.role)}: **{terms(money(listing.price), listing.days)}**"
    if shop.account.now < rental.ends_at < FOR_GOOD and listing.role in caller.roles:
        until = timestamp(rental.ends_at, "f")
        about += "\n" + _("It is yours until {date}. Buying again adds to that.", date=until)
    if reason := sales.why_not_for_rent(caller, rental):
        refund = _("If Discord refuses, you get your money back.") if rental.paid else None
        return [text(about, *explain([reason]), small_print(refund))]
    if reasons := roles.obstacles(context.client, caller.server, listing.role):
        return [text(about, caution_lines(reasons))]
    is_owed = sales.is_owed(caller, rental, shop.account.now)
    id = ShopControl.RENT_ROLE.id(*listing, caller.key, int(not is_owed))
    if not is_owed:
        return _offer(shop, about, listing.price, id)
    if rental.due_at is not None and rental.due_at <= shop.account.now:
        return [text(about, *explain([sales.RoleOnItsWay()]))]
    return [text(about), row(button(_("Get it back, free"), id, ButtonStyle.green))]


def _offer(shop: Shop, about: str, price: int, id: str) -> list[Component | None]:
    money, bankroll = shop.account.settings.format_money, shop.account.bankroll
    buy = button(_("Buy {price}", price=money(price)), id, ButtonStyle.green, enabled=price <= bankroll)
    return [text(about, small_print(_("Your bankroll is {amount}.", amount=money(bankroll)))), row(buy)]


def terms(price: str, days: int) -> str:
    if not days:
        # Translators: a role's price. "For good" means for ever.
        return _("{price} for good", price=price)
    return ngettext("{price} for {count} day", "{price} for {count} days", days, price=price)


def _role_name(context: Context, id: int) -> str:
    """Returns a role's name, or a blank if it has been deleted."""
    guild = context.client.get_guild(context.caller.server)
    return role.name if guild and (role := guild.get_role(id)) else ""


@keno_admin.handler(N_("Put roles in the shop, or close it"), name="shop")
@app_commands.describe(
    role=N_("A role for members to buy with play money"),
    price=N_("Like 100, 2.50 or 1.5k"),
    days=N_("How long the role lasts. Leave this out to sell it for good"),
    enabled=N_("Whether the shop is open. What has been bought is kept"),
)
async def run_shop(
    context: Context,
    role: discord.Role | None = None,
    price: str | None = None,
    days: Range[int, 1, MOST_DAYS] | None = None,
    enabled: bool | None = None,
) -> Answer:
    admin = context.admin()
    if role and price:
        roles.check_admin_may_give(context, role)
        if reasons := roles.obstacles(context.client, admin.server, role.id):
            raise Refused(*reasons)
        await sales.list_role(context.casino, admin, role.id, price, days or 0)
    elif role or price or days:
        raise Refused(RoleAndPrice())
    if enabled is not None:
        await configuration.change(context.casino, admin.with_key(f"o{admin.key}"), {"shop": enabled})
    return await _panel(context)


@handles(ShopControl.UNLIST_ROLE)
async def unlist_role(context: Context) -> Answer:
    await sales.list_role(context.casino, context.admin(), int(context.values[0]), None)
    return Edit(await _panel(context))


async def _panel(context: Context) -> Screen:
    server = await context.casino.server(context.caller.server)
    settings, listed = context.casino.config.settings_of(server), sales.listings(server)
    lines, options, warnings = [], [], []
    for role, price, days in listed:
        offer = terms(settings.format_money(price), days)
        lines.append(f"-# {mention_role(role)}: **{offer}**")
        options.append(option(layout.clipped(_role_name(context, role)) or _("A deleted role"), role, offer))
        warnings += roles.obstacles(context.client, server.id, role)
    failure = (await configuration.read(context.casino, server.id)).last_failures.get(0)
    state = _("It sells six themes, and these roles:") if listed else _("It sells six themes, and no roles.")
    how = _("To add a role or change its terms, run this command with `role`, `price` and `days`.")
    return card(
        text("### " + _("Shop"), state if settings.shop else explain([sales.ShopOff()])[0], *lines),
        row(menu(ShopControl.UNLIST_ROLE.id(), _("Remove a role"), options)) if options else None,
        text(small_print(how, _("Nothing with a real price may be sold here.")), caution_lines(warnings[:1])),
        text(describe_failure(0, failure)) if failure and not warnings else None,
        colour=BLUE,
    )
