"""A server that adds the bot is welcomed, and an admin sets it up with one form."""

from enum import auto

import discord

from bot.admin.settings import form_field, overview, read_field, setting_lines
from bot.contests.commands import night_panel, say_where_it_moved
from bot.core import CasinoClient, Context, handles, layout
from bot.core.layout import BLUE, Answer, BaseControl, Control, Form, Screen, button, card, row, text
from bot.core.notes import daily_button
from keno.casino.admin import setup
from keno.casino.contests import display
from keno.casino.contests.planning import NightInput
from keno.i18n import _
from keno.messages import format_schedule
from keno.parsing.zones import format_zone
from keno.rules import HOUR, Contest, ServerSettings

_USUAL_NIGHT = "20:00 4"  # on Fridays
_ASKED = ("zone", "home_channel", "language")


class SetUpControl(BaseControl):
    SAVE_SET_UP = auto()


async def greet(client: CasinoClient, guild: discord.Guild) -> None:
    """Welcomes a server in the channel where its members talk, if there is one that the bot can post in."""
    me = guild.me
    # After an outage, Discord can report a server that the bot has long been in as a new one.
    if not me.joined_at or client.casino.now() - me.joined_at.timestamp() > HOUR:
        return

    def rank(channel: discord.TextChannel) -> tuple[bool, bool]:
        return channel.permissions_for(guild.default_role).send_messages, channel == guild.system_channel

    if usable := [each for each in guild.text_channels if each.permissions_for(me).send_messages]:
        await setup.welcome(client.casino, guild.id, max(usable, key=rank).id)


def welcome_screen(settings: ServerSettings) -> Screen:
    help_button = button(_("Help"), Control.HELP.id())
    return card(
        text(
            "## 🎱 " + _("Keno is here"),
            _(
                "Everyone starts with **{amount}** in play money. Press **Play** for a ticket, "
                "and see how many of its numbers are drawn.",
                amount=settings.format_money(settings.start),
            ),
            _("Claim more each day, and you're in that day's draw for the crown."),
            "-# " + _("Admins: **Set up** chooses the time zone and a weekly Keno night."),
        ),
        row(layout.play_button(), daily_button(), help_button, layout.set_up_button()),
        colour=BLUE,
    )


@handles(Control.SET_UP)
async def open_form(context: Context) -> Answer:
    """Offers what is set already. The first time, it offers this channel and Fridays, but no time zone."""
    shown, caller = await overview(context), context.caller
    settings, planned = shown.settings, await _planned_night(context)
    is_first = not settings.home_channel
    channel = settings.home_channel or (planned or caller).parent_channel or (planned or caller).channel
    schedule = planned.schedule if planned else _USUAL_NIGHT if is_first else ""
    zone = "" if is_first and settings.zone == ServerSettings.zone else format_zone(settings.zone)
    night = layout.text_box("night", schedule and format_schedule(schedule), required=False)
    fields = [
        text(*context.why_not_posted(channel)),
        form_field(shown, "zone", zone),
        form_field(shown, "home_channel", [str(channel)]),
        form_field(shown, "language", [settings.language]),
        layout.labelled(
            _("Keno night"), night, _("The day and time of a free tournament. Leave it empty for none.")
        ),
    ]
    return Form(SetUpControl.SAVE_SET_UP.id(), _("Set up Keno"), [*filter(None, fields)])


@handles(SetUpControl.SAVE_SET_UP)
async def save_form(context: Context) -> Answer:
    admin, fields = context.admin(), context.fields
    changes = {name: read_field(name, fields[name]) for name in _ASKED}
    channel = changes["home_channel"] = changes["home_channel"] or admin.parent_channel or admin.channel
    start, planned, night = fields["night"].strip(), await _planned_night(context), None
    # A night that is left as it was keeps its plan, and so does any single date.
    if planned and not start:
        night = NightInput(start="off")
    elif start and not (planned and (start, channel) == (format_schedule(planned.schedule), planned.channel)):
        night = NightInput(start=start, channel=channel)
    if done := await setup.set_up(context.casino, admin, changes, night):
        await say_where_it_moved(context, done.moved, channel)
    settings = await context.casino.settings(admin.server)
    heading = "### ✅ " + _("Keno is set up")
    return await night_panel(context, heading, *setting_lines(settings, *_ASKED), also_check=channel)


async def _planned_night(context: Context) -> Contest | None:
    """Returns the next night of the server's schedule, if it has one."""
    programme = await display.programme(context.casino, context.caller.server)
    return next((night for night in programme.planned if night.schedule), None)
