"""Keno night: the two commands, and the buttons on a night's messages."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.background.posts import POST_ERRORS, ChannelPoster
from bot.commands import groups
from bot.commands.groups import ChannelOption, keno, keno_admin
from bot.interactions import membership
from bot.interactions.channel_access import check_can_post
from bot.interactions.context import Context, Interaction
from bot.interactions.dispatch import command, handles
from bot.screens import night_programme
from bot.screens.audience import audience
from bot.screens.layout import Answer, Edit, Screen
from bot.screens.markup import explain, mention_channel
from bot.screens.night_parts import NightControl, format_points
from bot.screens.night_ticket import numbers_form, own_night
from bot.screens.notes import note
from bot.screens.proof import proof
from bot.screens.settings import mention_role
from bot.screens.watch import watch
from keno.casino.admin import nights
from keno.casino.admin.nights import NightChannelNotAllowed, NightInput
from keno.casino.nights import display, joining, reminders
from keno.casino.nights.display import OwnNight, Programme
from keno.casino.players import night_proofs
from keno.i18n import N_, _
from keno.parsing.words import own_word
from keno.refusals import ChannelMention, Reasons, Refusal, Refused
from keno.rules.night import MOST_NIGHT_DRAWS, Night


class RoleNotPingable(Refusal):
    sentence = N_("Choose a role that you could ping yourself, other than everyone.")


@keno.command(name="night", description=N_("See the next Keno night, or your place in this one"))
@command
async def look_up(context: Context) -> Answer:
    found = await display.for_player(context.casino, context.caller)
    return own_night(found) if isinstance(found, OwnNight) else night_programme.for_player(found)


@handles(NightControl.NIGHT_JOIN)
async def join(context: Context, night: int) -> Answer:
    return own_night(await joining.join(context.casino, context.caller, night))


@handles(NightControl.NIGHT_MINE)
async def my_ticket(context: Context, night: int) -> Answer:
    return own_night(await display.own(context.casino, context.caller, night))


@handles(NightControl.NIGHT_WATCH)
async def watch_ticket(context: Context, night: int, draw: int, seed_ends: str) -> Answer:
    found, draws = await display.drawn(context.casino, context.caller.server, night, draw, seed_ends)
    wager = await display.own_wager(context.casino, context.caller, found, draw)
    return await watch(
        _("Your ticket in draw {draw}", draw=draw), wager, draws[draw].drawn_balls, format_points
    )


@handles(NightControl.NIGHT_QUICK)
@handles(NightControl.NIGHT_SPOTS)
async def quick_pick(context: Context, night: int) -> Answer:
    spots = int(context.values[0]) if context.values else None
    return Edit(own_night(await joining.quick_pick(context.casino, context.caller, night, spots)))


@handles(NightControl.NIGHT_FORM)
async def ask_for_numbers(context: Context, night: int) -> Answer:
    return numbers_form(await joining.join(context.casino, context.caller, night))


@handles(NightControl.NIGHT_PICK)
async def pick(context: Context, night: int) -> Answer:
    return Edit(
        own_night(await joining.pick(context.casino, context.caller, night, context.fields["numbers"]))
    )


@handles(NightControl.NIGHT_VERIFY)
async def verify(context: Context, night: int, draw: int, seed_ends: str) -> Answer:
    found, draws = await display.drawn(context.casino, context.caller.server, night, draw, seed_ends)
    chosen = min(draw, int(context.values[0])) if context.values else draw
    return proof(await night_proofs.verify(context.casino, found, draws[chosen]))


@handles(NightControl.NIGHT_REMIND)
async def remind(context: Context) -> Answer:
    look_up = membership.for_a_screen(context.client, context.caller.player, max_age=0)
    await reminders.start(context.casino, context.caller, look_up)
    return night_programme.reminder_started()


@handles(NightControl.NIGHT_STOP_REMINDING)
async def stop_reminding(context: Context) -> Answer:
    await reminders.stop(context.casino, context.caller)
    return Edit(night_programme.reminder_stopped())


async def _starts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    usual = map(own_word, ("now", "fridays at 8pm", "daily 20:00", "tomorrow 20:00", "off"))
    return groups.suggest(typed, tuple(usual))


@keno_admin.command(name="night", description=N_("Start or schedule a Keno night, a free tournament"))
@app_commands.describe(
    start=N_("now, Fridays at 8pm, daily 20:00, a date and time, or off"),
    channel=N_("Where it is held. This channel by default"),
    draws=N_("How many draws. 5 by default"),
    prize=N_("The pool that the first three share. 500 by default"),
    role=N_("A role to ping when a night is announced"),
)
@app_commands.autocomplete(start=_starts)
@command
async def plan(
    context: Context,
    start: str | None = None,
    channel: ChannelOption | None = None,
    draws: Range[int, 1, MOST_NIGHT_DRAWS] | None = None,
    prize: str | None = None,
    role: discord.Role | None = None,
) -> Answer:
    admin, typed = context.admin(), NightInput(start=start, draws=draws, prize=prize)
    if channel:
        typed = replace(typed, channel=channel.id, parent_channel=channel.parent)
    if role:
        if role.is_default() or not (role.mentionable or context.interaction.permissions.mention_everyone):
            raise Refused(RoleNotPingable())
        typed = replace(typed, role=role.id)
    if typed == NightInput():
        return _panel(context, await display.programme(context.casino, admin.server))
    if typed.starts_now or (channel and await display.current(context.casino, admin.server)):
        check_can_post(context.interaction, typed.channel or admin.channel)
    planned = await nights.plan(context.casino, admin, typed)
    if (before := planned.moved) and before.message and channel:
        old_channel = ChannelPoster(context.client, before.channel, context.client.picture_threads)
        with audience(planned.programme.settings, public=True), suppress(*POST_ERRORS):
            moved = _("This Keno night has moved to {channel}.", channel=mention_channel(channel.id))
            await old_channel.edit(before.message, note(f"🌙 {moved}"))
    return _panel(context, planned.programme, planned.changed)


@handles(NightControl.NIGHT_ASK_CALL_OFF)
async def ask_to_call_off(context: Context, night: int) -> Answer:
    context.admin()
    return night_programme.ask_to_call_off(night)


@handles(NightControl.NIGHT_CALL_OFF)
async def call_off(context: Context, night: int) -> Answer:
    return Edit(_panel(context, await nights.call_off(context.casino, context.admin(), night)))


def _panel(context: Context, programme: Programme, changed: Sequence[Night] = ()) -> Screen:
    """With everything that would keep a coming night from being seen."""
    warnings: list[str] = []
    for night in programme.coming:
        reasons = Reasons()
        if not programme.settings.allows_channel(night.channel, night.parent_channel):
            reasons.append(NightChannelNotAllowed(channel=ChannelMention(night.channel)))
        with reasons.collecting():
            check_can_post(context.interaction, night.channel)
        warnings += explain(reasons)
        if guild := context.client.get_guild(night.server):
            warnings += _why_no_ping(guild, night)
    return night_programme.for_admin(programme, list(dict.fromkeys(warnings)), changed)


def _why_no_ping(guild: discord.Guild, night: Night) -> list[str]:
    if not night.role:
        return []
    if not (role := guild.get_role(night.role)):
        return [_("The role to ping has been deleted. Choose another with `role`.")]
    channel = guild.get_channel_or_thread(night.parent_channel or night.channel)
    if role.mentionable or not channel or channel.permissions_for(guild.me).mention_everyone:
        return []
    return [
        _(
            "My ping won't reach {role} until you allow anyone to mention it, or let me mention all roles.",
            role=mention_role(role.id),
        )
    ]
