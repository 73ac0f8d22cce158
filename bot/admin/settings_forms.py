"""The forms of the settings panel, and the reading of their answers.

Discord sends back every field of a form, touched or not, and another admin may have changed a setting
meanwhile. So a form's id holds a checksum of each value that it opened with, and only the fields that
differ from it are saved.
"""

import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import auto
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, Object, app_commands, ui
from discord.app_commands import Range

from bot.admin import settings
from bot.admin.settings import GIFT_RULES, LIVE_PAGES, MOST_CHOICES, PAGES, chosen_value
from bot.core.commands import ChannelOption, keno_admin
from bot.core.context import Context
from bot.core.dispatch import command, handles
from bot.core.layout import (
    RED,
    Answer,
    BaseControl,
    Component,
    Control,
    Edit,
    Form,
    Screen,
    button,
    card,
    channel_menu,
    labelled,
    menu,
    option,
    row,
    text,
    text_box,
)
from bot.core.notes import caution_lines
from keno.casino.admin import configuration
from keno.casino.admin.configuration import SettingsOverview
from keno.i18n import N_, _
from keno.locales import language_codes, language_name
from keno.messages import format_schedule, table_line
from keno.parsing.schedules import read_schedule
from keno.parsing.zones import format_zone
from keno.refusals import Refusal, Refused
from keno.rules.money import plain_figure
from keno.rules.settings import LOBBY_SECONDS, SETTINGS, Kind, ServerSettings

FieldAnswer = str | list[str]  # a box's text, or a menu's choices
Answers = Mapping[str, FieldAnswer]  # by setting

_POSTED_IN = (ChannelType.text, ChannelType.news)
_PLAYED_IN = (*_POSTED_IN, ChannelType.voice, ChannelType.forum)


class SettingsControl(BaseControl):
    LIVE_SETTINGS = auto()


def form(shown: SettingsOverview, page: str, *, unsaved: Answers) -> Form:
    current = {name: _current_answer(shown, name) for name in PAGES[page].settings}
    fields = [
        labelled(
            _(setting.label), _field(shown, name, unsaved.get(name, answer)), setting.hint and _(setting.hint)
        )
        for name, answer in current.items()
        for setting in [SETTINGS[name]]
    ]
    checksums = ".".join(_checksum(name, answer) for name, answer in current.items())
    title = _("Keno settings: {page}", page=_(PAGES[page].title))
    return Form(Control.SAVE_SETTINGS.id(page, checksums), title, fields)


def edited_answers(answers: Answers, checksums: str) -> Answers:
    unedited = checksums.split(".")
    return {name: answer for name, answer in answers.items() if _checksum(name, answer) not in unedited}


def _checksum(name: str, answer: FieldAnswer) -> str:
    content = answer if isinstance(answer, str) else sorted(map(str, answer))
    return f"{zlib.crc32(repr((name, content)).encode()):x}"


def _current_answer(shown: SettingsOverview, name: str) -> FieldAnswer:
    value = chosen_value(shown.settings, name)
    match SETTINGS[name].kind:
        case Kind.AMOUNT:
            return plain_figure(value).removesuffix(".00")
        case Kind.TABLES:
            return [table for table in shown.tables if shown.settings.allows_table(table)]
        case Kind.CHANNELS:
            return [str(channel) for channel in value]
        case Kind.ZONE:
            return format_zone(value)
        case Kind.WEEKLY_TIME:
            return format_schedule(value)
        case Kind.TABLE if value not in shown.tables:
            return []
        case Kind.TABLE | Kind.CHANNEL | Kind.ROLE | Kind.GIFT_RULE | Kind.LANGUAGE:
            return [str(value)] if value else []
    return str(value)


def _field(shown: SettingsOverview, name: str, answer: FieldAnswer) -> Component:
    kind = SETTINGS[name].kind
    if isinstance(answer, str):
        return text_box(name, answer)
    if kind is Kind.CHANNELS:
        return channel_menu(name, map(int, answer), MOST_CHOICES, _PLAYED_IN)
    if kind is Kind.CHANNEL:
        return channel_menu(name, map(int, answer), 1, _POSTED_IN)
    if kind is Kind.ROLE:
        chosen = [Object(role) for role in answer]
        return ui.RoleSelect(custom_id=name, min_values=0, required=False, default_values=chosen)
    if kind is Kind.GIFT_RULE:
        rules = [
            option(_(label), rule, _(meaning), chosen=rule in answer)
            for rule, (label, meaning) in GIFT_RULES.items()
        ]
        return menu(name, "", rules)
    if kind is Kind.LANGUAGE:
        codes = language_codes()[:MOST_CHOICES]
        languages = [option(language_name(code), code, chosen=code in answer) for code in codes]
        return menu(name, _(SETTINGS[name].when_empty), languages, 0)
    options = [
        option(key, key, table_line(table), chosen=key in answer) for key, table in shown.tables.items()
    ]
    if kind is Kind.TABLES:
        return menu(name, "", options, 1, len(options))
    when_empty = SETTINGS[name].when_empty
    return menu(name, _(when_empty), options, 0) if when_empty else menu(name, "", options)


def as_change(name: str, answer: FieldAnswer) -> Any:
    """The value that `configuration.change` takes. Text goes as it was typed."""
    match SETTINGS[name].kind:
        case Kind.TABLES:
            return tuple(sorted(answer))
        case Kind.CHANNELS:
            return tuple(sorted(map(int, answer)))
        case Kind.TABLE | Kind.GIFT_RULE | Kind.LANGUAGE:
            return answer[0] if answer else ""
        case Kind.CHANNEL | Kind.ROLE:
            return int(answer[0]) if answer else None
    return answer


def not_saved(refused: Refused, settings: ServerSettings, page: str, *, key: str) -> Screen:
    """Discord can't answer a form with a form, so a button reopens it."""
    back = SettingsControl.LIVE_SETTINGS if page in LIVE_PAGES else Control.SETTINGS
    return card(
        text("### " + _("Nothing was saved"), caution_lines(refused.reasons)),
        row(
            button(_("Correct it…"), Control.REOPEN_FORM.id(page, key), ButtonStyle.blurple),
            button(_("Back to settings"), back.id()),
        ),
        colour=RED,
    )


_SHORTEST_LOBBY, _LONGEST_LOBBY = LOBBY_SECONDS

# The edits in the latest refused forms, by the key in their buttons. They are too long for a button's id.
_unsaved: dict[str, Answers] = {}
_MOST_UNSAVED = 500


class ChannelWithoutSchedule(Refusal):
    sentence = N_("A channel goes with a schedule. The rest is for the whole server.")


async def _overview(context: Context) -> SettingsOverview:
    return await configuration.read(context.casino, context.admin().server)


@keno_admin.command(name="settings", description=N_("See and change this server's rules"))
@command
async def panel(context: Context) -> Answer:
    return settings.panel(await _overview(context))


@handles(Control.SETTINGS)
async def back_to_panel(context: Context) -> Answer:
    return Edit(settings.panel(await _overview(context)))


@handles(SettingsControl.LIVE_SETTINGS)
async def back_to_live_panel(context: Context) -> Answer:
    return Edit(_live_panel(context, await _overview(context)))


@handles(Control.SWITCH)
async def switch(context: Context, name: str, on: int) -> Answer:
    return Edit(settings.panel(await configuration.change(context.casino, context.admin(), {name: bool(on)})))


@handles(Control.SETTINGS_FORM)
async def open_form(context: Context, page: str) -> Answer:
    return form(await _overview(context), page, unsaved={})


@handles(Control.SAVE_SETTINGS)
async def save_form(context: Context, page: str, checksums: str) -> Answer:
    admin, edited = context.admin(), edited_answers(context.fields, checksums)
    changes = {name: as_change(name, answer) for name, answer in edited.items()}
    if "symbol" in changes:
        changes["symbol"] = await with_custom_emoji(changes["symbol"], context.interaction.guild)
    try:
        shown = await configuration.change(context.casino, admin, changes)
    except Refused as refused:
        _unsaved[key := admin.key] = edited
        if len(_unsaved) > _MOST_UNSAVED:
            del _unsaved[next(iter(_unsaved))]
        return Edit(not_saved(refused, await context.casino.settings(admin.server), page, key=key))
    return Edit(_live_panel(context, shown) if page in settings.LIVE_PAGES else settings.panel(shown))


@handles(Control.REOPEN_FORM)
async def reopen_form(context: Context, page: str, key: str) -> Answer:
    if key not in _unsaved:
        return await form_too_old(context)
    return form(await _overview(context), page, unsaved=_unsaved[key])


@handles(Control.SETTINGS_SAVE)  # a form of the first release, whose id doesn't tell which fields were edited
async def form_too_old(context: Context) -> Answer:
    warning = _("That form is too old, and nothing in it was saved. Please open it again.")
    return Edit(settings.panel(await _overview(context), warning))


@keno_admin.command(description=N_("See and change live draws, Join and the jackpot"))
@app_commands.describe(
    enabled=N_("Turning live draws off refunds the unplayed tickets"),
    lobby_seconds=N_("How long a draw stays open after its first ticket"),
    jackpot=N_("Whether there is a weekly jackpot"),
    schedule=N_("When a channel draws: every 30 minutes, daily 20:00, Fridays at 8pm, or off"),
    channel=N_("The channel for that schedule. This one by default"),
)
@command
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
    scheduled = None if schedule is None else (admin.channel, schedule)
    return _live_panel(context, await configuration.change(context.casino, admin, changes, scheduled))


@handles(Control.REMOVE_SCHEDULE)
async def remove_schedule(context: Context) -> Answer:
    shown = await configuration.change(context.casino, context.admin(), {}, (int(context.values[0]), "off"))
    return Edit(_live_panel(context, shown))


def _live_panel(context: Context, shown: SettingsOverview) -> Screen:
    guild = context.interaction.guild
    channels = [guild.get_channel_or_thread(id) for id in shown.schedules] if guild else []
    return settings.live_panel(shown, {channel.id: f"#{channel.name}" for channel in channels if channel})


_NAME = re.compile(r"(?<!<)(?<!<a):(\w+):")


async def with_custom_emoji(typed: str, guild: discord.Guild | None) -> str:
    """`:coin:` becomes that emoji, if the server has it."""
    if guild and (name := _NAME.search(typed)):
        with suppress(discord.NotFound, discord.Forbidden):  # the bot is not in the server
            if emoji := discord.utils.get(await guild.fetch_emojis(), name=name[1]):
                return typed.replace(name[0], str(emoji))
    return typed
