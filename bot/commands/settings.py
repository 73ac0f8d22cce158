"""A server's settings and its live draws."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Range

from bot.commands.groups import ChannelOption, keno_admin
from bot.interactions.context import Context
from bot.interactions.custom_emoji import with_custom_emoji
from bot.interactions.dispatch import command, handles
from bot.screens import settings as screens
from bot.screens import settings_forms as forms
from bot.screens.controls import Control
from bot.screens.layout import Answer, Edit, Screen
from keno.casino.admin import configuration
from keno.casino.admin.configuration import SettingsOverview
from keno.i18n import N_, _
from keno.parsing.schedules import read_schedule
from keno.refusals import Refusal, Refused
from keno.rules.server_settings import LOBBY_SECONDS

_SHORTEST_LOBBY, _LONGEST_LOBBY = LOBBY_SECONDS

# The edits in the latest refused forms, by the key in their buttons. They are too long for a button's id.
_unsaved: dict[str, forms.Answers] = {}
_MOST_UNSAVED = 500


class ChannelWithoutSchedule(Refusal):
    sentence = N_("A channel goes with a schedule. The rest is for the whole server.")


async def _overview(context: Context) -> SettingsOverview:
    return await configuration.read(context.casino, context.admin().server)


@keno_admin.command(name="settings", description=N_("See and change this server's rules"))
@command
async def panel(context: Context) -> Answer:
    return screens.panel(await _overview(context))


@handles(Control.SETTINGS)
async def back_to_panel(context: Context) -> Answer:
    return Edit(screens.panel(await _overview(context)))


@handles(forms.SettingsControl.LIVE_SETTINGS)
async def back_to_live_panel(context: Context) -> Answer:
    return Edit(_live_panel(context, await _overview(context)))


@handles(Control.SWITCH)
async def switch(context: Context, name: str, on: int) -> Answer:
    return Edit(screens.panel(await configuration.change(context.casino, context.admin(), {name: bool(on)})))


@handles(Control.SETTINGS_FORM)
async def open_form(context: Context, page: str) -> Answer:
    return forms.form(await _overview(context), page, unsaved={})


@handles(Control.SAVE_SETTINGS)
async def save_form(context: Context, page: str, checksums: str) -> Answer:
    admin, edited = context.admin(), forms.edited(context.fields, checksums)
    changes = {name: forms.as_change(name, answer) for name, answer in edited.items()}
    if "symbol" in changes:
        changes["symbol"] = await with_custom_emoji(changes["symbol"], context.interaction.guild)
    try:
        shown = await configuration.change(context.casino, admin, changes)
    except Refused as refused:
        _unsaved[key := admin.key] = edited
        if len(_unsaved) > _MOST_UNSAVED:
            del _unsaved[next(iter(_unsaved))]
        return Edit(forms.not_saved(refused, await context.casino.settings(admin.server), page, key=key))
    return Edit(_live_panel(context, shown) if page in screens.LIVE_PAGES else screens.panel(shown))


@handles(Control.REOPEN_FORM)
async def reopen_form(context: Context, page: str, key: str) -> Answer:
    if key not in _unsaved:
        return await form_too_old(context)
    return forms.form(await _overview(context), page, unsaved=_unsaved[key])


@handles(Control.SETTINGS_SAVE)  # a form of the first release, whose id doesn't tell which fields were edited
async def form_too_old(context: Context) -> Answer:
    warning = _("That form is too old, and nothing in it was saved. Please open it again.")
    return Edit(screens.panel(await _overview(context), warning))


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
    return screens.live_panel(shown, {channel.id: f"#{channel.name}" for channel in channels if channel})
