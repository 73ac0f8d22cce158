"""Keno night has its own commands and buttons here: its programme and its planning."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.contests import playing
from bot.contests.playing import NightControl, join_button, own_night, remind_button, standing_lines
from bot.contests.posts import terms_line
from bot.core import Context, commands, handles, keno, keno_admin
from bot.core.commands import ChannelOption
from bot.core.context import Interaction
from bot.core.layout import BLUE, Answer, Component, Edit, Screen, audience, button, card, divider, row, text
from bot.core.notes import caution_lines, confirm, mention_channel, mention_role, note, timestamp
from bot.core.permissions import check_can_post
from bot.core.posts import POST_ERRORS, ChannelPoster, describe_failure
from keno.casino.contests import display, planning
from keno.casino.contests.display import OwnNight, Programme
from keno.casino.contests.planning import NightCalledOff, NightChannelNotAllowed, NightInput, NightSet
from keno.i18n import N_, _, ngettext
from keno.messages import format_schedule
from keno.parsing.text import own_word
from keno.refusals import ChannelMention, Refusal, Refused
from keno.rules import Contest, ContestState
from keno.rules.contest import MOST_NIGHT_DRAWS, POOL_PERCENTAGES


class RoleNotPingable(Refusal):
    sentence = N_("Choose a role that you could ping yourself, other than everyone.")


@keno.handler(N_("See the next Keno night, or your place in this one"), name="night")
async def show_night(context: Context) -> Answer:
    found = await display.for_player(context.casino, context.caller)
    return own_night(found) if isinstance(found, OwnNight) else _players_programme(found)


async def _starts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    usual = map(own_word, ("now", "fridays at 8pm", "daily 20:00", "tomorrow 20:00", "off"))
    return commands.suggest(typed, tuple(usual))


@keno_admin.handler(N_("Start or schedule a Keno night, a free tournament"), name="night")
@app_commands.describe(
    start=N_("now, Fridays at 8pm, daily 20:00, a date and time, or off"),
    channel=N_("Where it is held. This channel by default"),
    draws=N_("How many draws. 5 by default"),
    prize=N_("The pool that the first three share once five play. 500 by default"),
    role=N_("A role to ping when a night is announced"),
)
@app_commands.autocomplete(start=_starts)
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
        return await night_panel(context)
    if typed.starts_now or (channel and await display.current(context.casino, admin.server)):
        check_can_post(context.interaction, typed.channel or admin.channel)
    planned = await planning.plan(context.casino, admin, typed)
    await say_where_it_moved(context, planned.moved, typed.channel or admin.channel)
    times = (timestamp(night.starts_at, "F") for night in planned.changed)
    return await night_panel(context, *(_("Changed the night of {time}.", time=time) for time in times))


async def say_where_it_moved(context: Context, before: Contest | None, channel: int) -> None:
    """Rewrites the announcement of a night that has gone to another channel, if one has."""
    if before and before.message:
        with audience(await context.casino.settings(before.server), public=True), suppress(*POST_ERRORS):
            moved = _("This Keno night has moved to {channel}.", channel=mention_channel(channel))
            await ChannelPoster(context.client, before.channel).edit(before.message, note(f"🌙 {moved}"))


@handles(NightControl.NIGHT_START)
async def start_now(context: Context) -> Answer:
    admin = context.admin()
    context.check_can_post()
    await planning.plan(context.casino, admin, NightInput(start="now"))
    return Edit(await night_panel(context))


@handles(NightControl.NIGHT_ASK_CALL_OFF)
async def ask_to_call_off(context: Context, night: int) -> Answer:
    context.admin()
    question = _("Call off the night that is on? It will pay no prizes. Planned nights stay planned.")
    return confirm(_("Call it off"), NightControl.NIGHT_CALL_OFF.id(night), question)


@handles(NightControl.NIGHT_CALL_OFF)
async def call_off(context: Context, night: int) -> Answer:
    await planning.call_off(context.casino, context.admin(), night)
    return Edit(await night_panel(context))


async def night_panel(context: Context, *news: str, also_check: int = 0) -> Screen:
    """Returns the admins' programme, with all that would keep a coming night, or that channel, unseen."""
    programme, caller = await display.programme(context.casino, context.caller.server), context.caller
    on_now, action = programme.current, None
    if on_now and on_now.is_open:
        id = NightControl.NIGHT_ASK_CALL_OFF.id(on_now.number)
        action = button(_("Call off the night that is on"), id, ButtonStyle.red)
    elif not on_now and programme.settings.allows_channel(caller.channel, caller.parent_channel):
        action = button(_("Start a night here now"), NightControl.NIGHT_START.id())
    nothing_planned = _("No night is planned. Try `/keno-admin night start:Fridays at 8pm`.")
    warnings = [*(context.why_not_posted(also_check) if also_check else ()), *_warnings(context, programme)]
    return card(
        text(*news),
        text("### 🌙 " + _("Keno night"), None if programme.coming else nothing_planned),
        *(text(*_plan_lines(night, programme)) for night in programme.coming),
        text(*dict.fromkeys(warnings)),
        row(action),
        *([] if news else _last_podium(programme)),
        colour=BLUE,
    )


def _warnings(context: Context, programme: Programme) -> Iterator[str]:
    for night in programme.coming:
        if not programme.settings.allows_channel(night.channel, night.parent_channel):
            yield caution_lines([NightChannelNotAllowed(channel=ChannelMention(night.channel))])
        yield from context.why_not_posted(night.channel)
        if why := _why_no_ping(context.client.get_guild(night.server), night):
            yield f"⚠️ {why}"
    shown = [*programme.coming, *([programme.last.contest] if programme.last else [])]
    for channel, cause in programme.last_failures.items():
        if any(night.channel == channel for night in shown):
            yield describe_failure(channel, cause)
    if programme.skipped:
        time = timestamp(programme.skipped.starts_at, "f")
        yield "-# " + _("The night of {time} could not be held, and was skipped.", time=time)


def _why_no_ping(guild: discord.Guild | None, night: Contest) -> str | None:
    if not guild or not night.role:
        return None
    if not (role := guild.get_role(night.role)):
        return _("The role to ping has been deleted. Choose another with `role`.")
    channel = guild.get_channel_or_thread(night.parent_channel or night.channel)
    if role.mentionable or not channel or channel.permissions_for(guild.me).mention_everyone:
        return None
    return _(
        "My ping won't reach {role} until you allow anyone to mention it, or let me mention all roles.",
        role=mention_role(role.id),
    )


def _players_programme(programme: Programme) -> Screen:
    if night := next(iter(programme.coming), None):
        lines = [_when_line(night), terms_line(night, programme.settings)]
    else:
        lines = [_("No night is planned. An admin can start one with `/keno-admin night`.")]
    return card(
        text("### 🌙 " + _("Keno night"), *lines),
        row(join_button(night) if night and night.is_open else None, remind_button()),
        *_last_podium(programme),
        colour=BLUE,
    )


def _when_line(night: Contest) -> str:
    channel = mention_channel(night.channel)
    if night.state == ContestState.PLANNED:
        time, in_time = timestamp(night.starts_at, "F"), timestamp(night.starts_at)
        return _("**{time}**, {in_time}, in {channel}.", time=time, in_time=in_time, channel=channel)
    progress = playing.next_draw_line(night) if night.is_open else _("The last draw is rolling.")
    return _("**On now** in {channel}.", channel=channel) + f"\n{progress}"


def _plan_lines(night: Contest, programme: Programme) -> list[str]:
    lines = [_when_line(night), terms_line(night, programme.settings)]
    if night.schedule and night.state == ContestState.PLANNED:
        schedule, zone = format_schedule(night.schedule), programme.settings.zone
        lines.append(_("It repeats {schedule}, in the time zone `{zone}`.", schedule=schedule, zone=zone))
    if night.role:
        lines.append(_("It pings {role}.", role=mention_role(night.role)))
    return lines


def describe_night_action(night: NightSet, values: dict[str, str]) -> str:
    """Returns a line of the admin log. The `values` are the admin and the action's fields, as text."""
    when = values["schedule" if night.schedule else "starts_at"]
    if isinstance(night, NightCalledOff):
        return _("{admin} called off the keno night in {channel}: {when}.", when=when, **values)
    said = [_("{admin} set a keno night in {channel}, with a pool of {pool}: {when}.", when=when, **values)]
    if night.draws:
        said.append(ngettext("It has {count} draw.", "It has {count} draws.", night.draws))
    if night.role:
        said.append(_("It pings {role}.", **values))
    return " ".join(said)


def _last_podium(programme: Programme) -> list[Component | None]:
    if not (last := programme.last):
        return []
    title = _("**The last podium**, {date}", date=timestamp(last.contest.starts_at, "D"))
    return [divider(), text(title, *standing_lines(last, most=len(POOL_PERCENTAGES)))]
