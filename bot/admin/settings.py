"""Admins see the settings on two panels, one of them for live draws, and edit them in forms.

Discord sends back every field of a form, touched or not, and another admin may have changed a setting
meanwhile. So a form's id holds a checksum of each value that it opened with, and only the fields that
differ from it are saved.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import auto
from typing import Any

import discord
from discord import ChannelType, app_commands, ui
from discord.app_commands import Range

from bot.core import Context, handles, keno_admin, layout
from bot.core.commands import ChannelOption
from bot.core.layout import Answer, Component, Edit, Form, Screen, button, card, menu, option, row, text
from bot.core.notes import escape, mention_channel, mention_role, small_print, timestamp
from bot.core.posts import describe_failure
from bot.live.jackpot import format_bar
from keno.casino.admin import configuration
from keno.casino.admin.configuration import NO_GIFTS, SettingsOverview
from keno.casino.core.announcements import Refunded
from keno.i18n import N_, _, format_count, ngettext
from keno.locales import language_codes, language_name
from keno.messages import format_schedule, table_line
from keno.parsing.schedules import read_schedule
from keno.parsing.zones import format_zone
from keno.refusals import Refusal, Refused
from keno.rules import ServerSettings, format_money
from keno.rules.money import plain_figure
from keno.rules.settings import LOBBY_SECONDS, SETTINGS, GiftRule, Kind

_MOST_CHOICES = 25  # in one of Discord's menus
_MOST_FAILURES = 8
_SHORTEST_LOBBY, _LONGEST_LOBBY = LOBBY_SECONDS
_EMOJI_NAME = re.compile(r"(?<!<)(?<!<a):(\w+):")
_POSTED_IN = (ChannelType.text, ChannelType.news)
_PLAYED_IN = (*_POSTED_IN, ChannelType.voice, ChannelType.forum)
_PAGES = {  # each form's settings, five at most. Its English title is also in the ids of posted buttons.
    N_("Money"): ("start", "min_stake", "max_stake", "daily", "symbol"),
    N_("Tables"): ("tables", "default_table"),
    N_("Pace"): ("cooldown", "rounds_per_day", "zone"),
    N_("Channels"): ("channels", "log_channel", "language"),
    N_("Members"): ("gift_rule", "required_role", "required_days"),
    N_("Join"): ("join_table", "join_spots", "join_price"),
    N_("Jackpot"): ("jackpot_start", "jackpot_odds", "jackpot_time"),
}
_LIVE_PAGES = ("Join", "Jackpot")  # on the panel of live draws
HINTS = {  # shown under a setting in its form
    "symbol": N_("Like $, 🪙, Gold Coins or this server's :coin:. To choose its side, type 10 € or €10."),
    "daily": N_("0 is off. A streak raises it by a fifth a day, up to double."),
    "required_role": N_("Choose none to let every member have them."),
    "required_days": N_("Counted from when a member joined the server. 0 for none."),
    "cooldown": N_("0 for none. A run of rounds waits this long for each of them."),
    "rounds_per_day": N_("For each player. 0 is no limit."),
    "channels": N_("Their threads count too. Choose none to allow every channel."),
    "zone": N_("Like Europe/Berlin or New York. Days, schedules, the jackpot and seasons follow it."),
    "language": N_("Automatic follows whoever is playing, or the language of a Community server."),
    "log_channel": N_("Every admin action is posted there."),
    "home_channel": N_("The daily draw is posted there, and Keno night is held there."),
    "join_table": N_("Choose none for the table that each player usually plays."),
    "join_spots": N_("0 for as many as the player usually picks."),
    "join_price": N_("0 for the minimum stake."),
    "jackpot_start": N_("The house puts this in after each win or reset."),
    "jackpot_odds": N_("250 means 1 in 250 or rarer. With 1, any winning ticket will do."),
    "jackpot_time": N_("A weekday and a time, like Sunday 20:00"),
}
_GIFT_RULES = {  # each one's name, and what it means
    NO_GIFTS: (N_("nothing"), N_("Gifts are off.")),
    GiftRule.PROFIT: (N_("profit"), N_("Prizes less stakes, so that free money can't be passed on.")),
    GiftRule.PRIZES: (N_("prizes"), N_("Every prize, whatever was staked to win it.")),
    GiftRule.ANYTHING: (N_("anything"), N_("The whole bankroll, which suits an imported economy.")),
}

_Field = str | list[str]  # what a form's field holds: a box's text, or a menu's choices


class SettingsControl(layout.BaseControl):
    SETTINGS = auto()
    SETTINGS_FORM = auto()
    SAVE_SETTINGS = auto()
    REMOVE_SCHEDULE = auto()
    SWITCH = auto()
    ACTIONS = auto()  # the admin log


class ChannelWithoutSchedule(Refusal):
    sentence = N_("A channel goes with a schedule. The rest is for the whole server.")


@dataclass(frozen=True)
class _TextBox:
    """A text box edits a kind of value that is typed. The casino reads the text."""

    show: Callable[[Any], str]
    fill: Callable[[Any], str] = str  # gives the text that a form opens with

    def build(self, shown: SettingsOverview, name: str, typed: Any) -> Component:
        return layout.text_box(name, typed)

    def read(self, typed: str) -> str:
        return typed


@dataclass(frozen=True)
class _Menu:
    """A menu edits a kind of value that is chosen: one item, or a tuple of them if it takes `several`."""

    show_item: Callable[[Any], str]
    build: Callable[[SettingsOverview, str, Any], Component]  # given the setting's name and its choices
    item: Callable[[str], Any] = str
    several: bool = False

    def show(self, value: Any) -> str:
        return ", ".join(map(self.show_item, value if self.several else [value]))

    def fill(self, value: Any) -> list[str]:
        return [str(each) for each in (value if self.several else [value]) if each]

    def read(self, chosen: Iterable[str]) -> Any:
        items = tuple(sorted(map(self.item, chosen)))
        return items if self.several else next(iter(items), None if self.item is int else "")


def _table_menu(shown: SettingsOverview, name: str, chosen: list[str]) -> Component:
    options = [option(key, key, table_line(each), chosen=key in chosen) for key, each in shown.tables.items()]
    if SETTINGS[name].kind is Kind.TABLES:
        return menu(name, "", options, 1, len(options))
    if_empty = SETTINGS[name].if_empty
    return menu(name, _(if_empty), options, 0) if if_empty else menu(name, "", options)


def _channel_menu(shown: SettingsOverview, name: str, chosen: list[str]) -> Component:
    most, types = (_MOST_CHOICES, _PLAYED_IN) if SETTINGS[name].kind is Kind.CHANNELS else (1, _POSTED_IN)
    return layout.channel_menu(name, map(int, chosen), most, types)


def _role_menu(shown: SettingsOverview, name: str, chosen: list[str]) -> Component:
    roles = [discord.Object(role) for role in chosen]
    return ui.RoleSelect(custom_id=name, min_values=0, required=False, default_values=roles)


def _gift_rule_menu(shown: SettingsOverview, name: str, chosen: list[str]) -> Component:
    rules = _GIFT_RULES.items()
    options = [option(_(label), rule, _(meaning), chosen=rule in chosen) for rule, (label, meaning) in rules]
    return menu(name, "", options)


def _language_menu(shown: SettingsOverview, name: str, chosen: list[str]) -> Component:
    options = [option(language_name(code), code, chosen=code in chosen) for code in language_codes()]
    return menu(name, _(SETTINGS[name].if_empty), options[:_MOST_CHOICES], 0)


_EDITORS: dict[Kind, _TextBox | _Menu] = {
    Kind.AMOUNT: _TextBox(str, lambda cents: plain_figure(cents).removesuffix(".00")),
    Kind.COUNT: _TextBox(format_count),
    Kind.ODDS: _TextBox(format_bar),
    Kind.SWITCH: _TextBox(lambda on: _("on") if on else _("off")),
    Kind.SYMBOL: _TextBox(str),  # which can hold no markup but a custom emoji
    Kind.ZONE: _TextBox(lambda zone: escape(format_zone(zone)), format_zone),
    Kind.SCHEDULE: _TextBox(format_schedule, format_schedule),
    Kind.MOMENT: _TextBox(lambda moment: timestamp(moment, "f")),
    Kind.TABLE: _Menu(escape, _table_menu),
    Kind.TABLES: _Menu(escape, _table_menu, several=True),
    Kind.CHANNEL: _Menu(mention_channel, _channel_menu, int),
    Kind.CHANNELS: _Menu(mention_channel, _channel_menu, int, several=True),
    Kind.ROLE: _Menu(mention_role, _role_menu, int),
    Kind.GIFT_RULE: _Menu(lambda rule: _(_GIFT_RULES[rule][0]), _gift_rule_menu),
    Kind.LANGUAGE: _Menu(language_name, _language_menu),
}


def format_value(kind: Kind, value: Any, symbol: str) -> str:
    return _EDITORS[kind].show(format_money(value, symbol) if kind is Kind.AMOUNT else value)


def format_setting(name: str, value: Any, symbol: str) -> str:
    setting = SETTINGS[name]
    if setting.if_empty and not value:
        return _(setting.if_empty)
    return format_value(setting.kind, value, symbol)


def setting_lines(settings: ServerSettings, *names: str) -> list[str]:
    shown = {name: format_setting(name, _chosen(settings, name), settings.symbol) for name in names}
    return [_("{setting}: **{value}**", setting=_(SETTINGS[name].label), value=shown[name]) for name in names]


def _chosen(settings: ServerSettings, name: str) -> Any:
    """Returns a setting as admins see it. To them, the `gifts` switch is one of the gift rules."""
    return NO_GIFTS if name == "gift_rule" and not settings.gifts else getattr(settings, name)


def failure_lines(shown: SettingsOverview) -> list[str]:
    return [describe_failure(*each) for each in shown.last_failures.items()][:_MOST_FAILURES]


def refund_line(refunded: Refunded, symbol: str) -> str:
    if not refunded.tickets:
        return ""
    return ngettext(
        "{count} unplayed live ticket was refunded, for {amount}.",
        "{count} unplayed live tickets were refunded, for {amount}.",
        refunded.tickets,
        amount=format_money(refunded.amount, symbol),
    )


async def overview(context: Context) -> SettingsOverview:
    return await configuration.read(context.casino, context.admin().server)


@keno_admin.handler(N_("See and change this server's rules"), name="settings")
async def open_panel(context: Context) -> Answer:
    return _panel(await overview(context))


@handles(SettingsControl.SETTINGS)
async def back_to_panel(context: Context) -> Answer:
    return Edit(_panel(await overview(context)))


@handles(SettingsControl.SWITCH)
async def switch(context: Context, name: str, on: int) -> Answer:
    return Edit(_panel(await configuration.change(context.casino, context.admin(), {name: bool(on)})))


def _panel(shown: SettingsOverview) -> Screen:
    settings, pages = shown.settings, [page for page in _PAGES if page not in _LIVE_PAGES]
    groups = (small_print(*setting_lines(settings, *_PAGES[page]), between=" · ") for page in pages)
    parts = [part for group in groups for part in (layout.divider(), text(group))]
    return card(
        text("### " + _("Keno settings")),
        *parts[1:],
        text(*failure_lines(shown)),
        _form_buttons(pages),
        row(*(_switch_button(settings, name) for name in ("public", "daily_draw"))),
        row(button(_("Admin log"), SettingsControl.ACTIONS.id(0)), layout.set_up_button()),
        colour=layout.BLUE,
    )


def _switch_button(settings: ServerSettings, name: str) -> Component:
    is_on = getattr(settings, name)
    turn = N_("{setting}: turn off") if is_on else N_("{setting}: turn on")
    return button(_(turn, setting=_(SETTINGS[name].label)), SettingsControl.SWITCH.id(name, int(not is_on)))


def _form_buttons(pages: Iterable[str]) -> Component | None:
    return row(*(button(f"{_(page)}…", SettingsControl.SETTINGS_FORM.id(page)) for page in pages))


@keno_admin.handler(N_("See and change live draws, Join and the jackpot"))
@app_commands.describe(
    enabled=N_("Turning live draws off refunds the unplayed tickets"),
    lobby_seconds=N_("How long a draw stays open after its first ticket"),
    jackpot=N_("Whether there is a weekly jackpot"),
    schedule=N_("When a channel draws: every 30 minutes, daily 20:00, Fridays at 8pm, or off"),
    channel=N_("The channel for that schedule. This one by default"),
)
async def live(
    context: Context,
    enabled: bool | None = None,
    lobby_seconds: Range[int, _SHORTEST_LOBBY, _LONGEST_LOBBY] | None = None,
    jackpot: bool | None = None,
    schedule: str | None = None,
    channel: ChannelOption | None = None,
) -> Answer:
    admin = context.admin()
    if channel and schedule is None:
        raise Refused(ChannelWithoutSchedule())
    if channel:
        admin = replace(admin, channel=channel.id, parent_channel=channel.parent)
    if schedule and read_schedule(schedule):  # it can always be turned off
        context.check_can_post(admin.channel)
    given = {"live": enabled, "lobby_seconds": lobby_seconds and str(lobby_seconds), "jackpot": jackpot}
    changes = {name: value for name, value in given.items() if value is not None}
    return _live_panel(context, await configuration.change(context.casino, admin, changes, schedule))


@handles(SettingsControl.REMOVE_SCHEDULE)
async def remove_schedule(context: Context) -> Answer:
    admin = replace(context.admin(), channel=int(context.values[0]))
    return Edit(_live_panel(context, await configuration.change(context.casino, admin, {}, "off")))


def _live_panel(context: Context, shown: SettingsOverview) -> Screen:
    """Returns the panel of live draws. Only its menu can remove the schedule of a deleted channel."""
    settings, guild = shown.settings, context.interaction.guild
    lines, removable = [], []
    for id, stored in list(shown.schedules.items())[:_MOST_CHOICES]:
        channel = guild.get_channel_or_thread(id) if guild else None
        name = f"#{channel.name}" if channel else _("A deleted or archived channel")
        lines.append(f"{mention_channel(id)}: **{format_schedule(stored)}**")
        removable.append(option(layout.clipped(name), id, format_schedule(stored)))
    if more := len(shown.schedules) - len(lines):
        lines.append(
            ngettext("{count} more channel has a schedule.", "{count} more channels have a schedule.", more)
        )
    pages = {page: setting_lines(settings, *_PAGES[page]) for page in _LIVE_PAGES}
    if not settings.jackpot:
        del pages["Jackpot"]
    if settings.join_table and settings.join_table not in _allowed_tables(shown):
        pages["Join"].append("⚠️ " + _("That table is not allowed here, so Join uses the default table."))
    return card(
        text(
            "### " + _("Live draws"),
            refund_line(shown.refunded, settings.symbol),
            *setting_lines(settings, "live", "lobby_seconds", "jackpot", "zone"),
            *(lines or [_("No channel has a schedule, so a first ticket opens each draw.")]),
            "-# " + _("Change these with this command's options, like schedule: `every 30 minutes`."),
        ),
        row(menu(SettingsControl.REMOVE_SCHEDULE.id(), _("Remove a schedule"), removable)) if lines else None,
        *(text(*group) for group in pages.values()),
        text(*failure_lines(shown)),
        _form_buttons(pages),
        colour=layout.BLUE,
    )


def _allowed_tables(shown: SettingsOverview) -> list[str]:
    return [table for table in shown.tables if shown.settings.allows_table(table)]


@handles(SettingsControl.SETTINGS_FORM)
async def open_form(context: Context, page: str) -> Answer:
    shown = await overview(context)
    held = {name: _EDITORS[SETTINGS[name].kind].fill(_opening_value(shown, name)) for name in _PAGES[page]}
    checksums = ".".join(_checksum(name, value) for name, value in held.items())
    fields = [form_field(shown, name, value) for name, value in held.items()]
    title = _("Keno settings: {page}", page=_(page))
    return Form(SettingsControl.SAVE_SETTINGS.id(page, checksums), title, fields)


def form_field(shown: SettingsOverview, name: str, held: _Field) -> Component:
    control, hint = _EDITORS[SETTINGS[name].kind].build(shown, name, held), HINTS.get(name, "")
    return layout.labelled(_(SETTINGS[name].label), control, hint and _(hint))


def read_field(name: str, held: Any) -> Any:
    return _EDITORS[SETTINGS[name].kind].read(held)


def _opening_value(shown: SettingsOverview, name: str) -> Any:
    """Returns a setting as its form opens with it. A menu can hold only the tables that the host has."""
    kind, value = SETTINGS[name].kind, _chosen(shown.settings, name)
    if kind is Kind.TABLES:
        return _allowed_tables(shown)
    return "" if kind is Kind.TABLE and value not in shown.tables else value


def _checksum(name: str, field: _Field) -> str:
    content = field if isinstance(field, str) else sorted(map(str, field))
    return f"{zlib.crc32(repr((name, content)).encode()):x}"


@handles(SettingsControl.SAVE_SETTINGS)
async def save_form(context: Context, page: str, checksums: str) -> Answer:
    admin, unedited = context.admin(), checksums.split(".")
    edited = {name: held for name, held in context.fields.items() if _checksum(name, held) not in unedited}
    changes = {name: read_field(name, held) for name, held in edited.items()}
    if "symbol" in changes:
        changes["symbol"] = await _with_custom_emoji(changes["symbol"], context.interaction.guild)
    shown = await configuration.change(context.casino, admin, changes)
    return Edit(_live_panel(context, shown) if page in _LIVE_PAGES else _panel(shown))


async def _with_custom_emoji(typed: str, guild: discord.Guild | None) -> str:
    """Returns the text with a name such as `:coin:` replaced by that emoji, if the server has it."""
    if guild and (name := _EMOJI_NAME.search(typed)):
        with suppress(discord.NotFound, discord.Forbidden):  # the bot is not in the server
            if emoji := discord.utils.get(await guild.fetch_emojis(), name=name[1]):
                return typed.replace(name[0], str(emoji))
    return typed
