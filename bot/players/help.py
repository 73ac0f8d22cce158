"""`/keno help` says how to start and what is on in this server. Its menu has the rules and the commands."""

from collections.abc import Collection, Iterator
from enum import StrEnum, auto

from discord.app_commands import Group

from bot.core import Context, handles, keno, keno_admin, layout
from bot.core.layout import BLUE, Answer, BaseControl, Control, Edit, Screen, card, menu, option, row, text
from bot.core.notes import caution_lines, daily_button, mention_channel, timestamp
from keno.casino.contests.display import programme
from keno.casino.core import AccountView
from keno.casino.core.casino import load_value
from keno.casino.core.limits import obstacles
from keno.casino.live import display, jackpot
from keno.i18n import N_, _, translate
from keno.messages import STORY, format_schedule
from keno.rules import DIRECT_MESSAGES
from keno.rules.calendar import day_of, end_of

_MOST_SCHEDULES = 2  # for which a phone has room


class HelpControl(BaseControl):
    HELP_PAGE = auto()


class Page(StrEnum):
    START = auto()
    RULES = auto()
    PLAYING = auto()
    RECORDS = auto()
    ADMIN = auto()


_TITLES = {
    Page.START: N_("How to play Keno"),
    Page.RULES: N_("The rules, and where they come from"),
    Page.PLAYING: N_("Commands to play with"),
    Page.RECORDS: N_("Your money and your records"),
    Page.ADMIN: N_("Commands for admins"),
}
_RULES = (
    N_("You stake money on up to 10 numbers from 1 to 80, and 20 are drawn."),
    N_("Your table says what each count of hits pays: see {odds}. A ticket's More button changes it."),
    N_("A commitment proves that a draw was decided before you played. Check it with {verify}."),
)
_TO_PLAY_WITH = ("bet", "pick", "odds", "numbers", "draws", "live", "jackpot", "night")


@keno.handler(N_("Learn how to play"))
@handles(Control.HELP)
async def help(context: Context) -> Answer:
    return await _screen(context, Page.START)


@handles(HelpControl.HELP_PAGE)
async def turn_page(context: Context) -> Answer:
    return Edit(await _screen(context, Page(context.values[0])))


async def _screen(context: Context, page: Page) -> Screen:
    account = await context.casino.view(context.caller)
    links = await _links(context, keno, left_out={"help", *_turned_off(account)})
    match page:
        case Page.START:
            parts = [*_first_steps(account, links), text(*await _what_is_on(context, account, links))]
        case Page.RULES:
            parts = [text(*(_(rule, **links) for rule in _RULES), "-# " + _(STORY))]
        case Page.ADMIN:
            parts = [_listed(keno_admin, await _links(context, keno_admin))]
        case _:
            here = (name for name in links if (name in _TO_PLAY_WITH) == (page is Page.PLAYING))
            parts = [_listed(keno, {name: links[name] for name in here})]
    is_admin = context.interaction.permissions.manage_guild
    hidden = (page,) if is_admin else (page, Page.ADMIN)
    others = [option(_(title), each) for each, title in _TITLES.items() if each not in hidden]
    return card(
        text("### " + _(_TITLES[page])),
        *parts,
        row(layout.set_up_button()) if is_admin and page in (Page.START, Page.ADMIN) else None,
        row(menu(HelpControl.HELP_PAGE.id(), _("More help"), others)),
        colour=BLUE,
    )


def _first_steps(account: AccountView, links: dict[str, str]) -> list[layout.Component | None]:
    if barred := obstacles(account):
        return [text(caution_lines(barred))]
    how = _(
        "Press **Play** for a ticket, or type your own with {command}. "
        "The more of its numbers are drawn, the more you win.",
        command=links["bet"],
    )
    daily = daily_button() if account.next_daily_at == 0 else None
    play_money = _("**This is play money.** It can't be bought, sold or redeemed.")
    return [text(how, f"-# {play_money}"), row(layout.play_button(), daily)]


async def _what_is_on(context: Context, account: AccountView, links: dict[str, str]) -> list[str]:
    casino, server, settings, lines = context.casino, context.caller.server, account.settings, []
    if "daily" in links:
        amount = settings.format_money(settings.daily)
        pays = _("{command} pays {amount} or more a day.", command=links["daily"], amount=amount)
        lines.append(f"🎁 {pays}")
        if settings.daily_draw and server != DIRECT_MESSAGES:
            in_time = timestamp(end_of(day_of(account.now, settings.zone), settings.zone))
            enters = _("It also enters you in a draw for today's crown, {in_time}.", in_time=in_time)
            lines.append(f"-# {enters}")
    if "live" in links:
        lines.append("🎱 " + _("{command} plays one draw with the whole channel.", command=links["live"]))
        for channel, schedule in list((await display.schedules(casino, server)).items())[:_MOST_SCHEDULES]:
            lines.append(f"-# {mention_channel(channel)}: {format_schedule(schedule)}")
    if "jackpot" in links and (pot := await jackpot.current(casino, server)):
        holds = N_("{command} holds {amount}, and is decided {in_time}.")
        amount, in_time = settings.format_money(pot.pot), timestamp(pot.pays_at)
        lines.append("💰 " + _(holds, command=links["jackpot"], amount=amount, in_time=in_time))
    if "night" in links:
        line, when = N_("{command} is a free tournament. None is planned yet."), {}
        for night in (await programme(casino, server)).coming[:1]:
            when = {"time": timestamp(night.starts_at, "F"), "channel": mention_channel(night.channel)}
            line = N_("{command} is a free tournament, on {time} in {channel}.")
        lines.append("🌙 " + _(line, command=links["night"], **when))
    return lines


def _turned_off(account: AccountView) -> Iterator[str]:
    """Yields the subcommands that would only be refused here."""
    settings, in_server = account.settings, account.caller.server != DIRECT_MESSAGES
    is_on = {
        "live": in_server and settings.live,
        "jackpot": in_server and settings.jackpot,
        "night": in_server,
        "daily": account.next_daily_at is not None,
        "give": in_server and settings.gifts,
        "top": in_server,
        "shop": settings.shop,
    }
    return (name for name, on in is_on.items() if not on)


async def _links(context: Context, group: Group, left_out: Collection[str] = ()) -> dict[str, str]:
    """Returns a name that can be tapped for each subcommand. That takes the id which Discord registered."""
    id, links = await load_value(context.casino, f"{group.name}_id"), {}
    for each in group.commands:
        if each.name not in left_out:
            name = each.qualified_name
            links[each.name] = f"`/{name}`" if isinstance(each, Group) else f"</{name}:{id}>"
    return links


def _listed(group: Group, links: dict[str, str]) -> layout.Component | None:
    descriptions = {each.name: translate(each.description) for each in group.commands}
    return text(*(f"-# {link} {descriptions[name]}" for name, link in links.items()))
