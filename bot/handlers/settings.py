"""A server's settings, its live draws and its seasons."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers.groups import keno_admin
from bot.layout import Answer, Edit
from bot.screens import news
from bot.screens import settings as screens
from bot.screens.admin import confirm_season
from bot.visit import Visit
from keno.casino import seasons, settings
from keno.rules.house import LOBBY_SECONDS
from keno.rules.refusals import Why, refusal

_SHORTEST, _LONGEST = LOBBY_SECONDS
_SEASON_ACTIONS = {
    "end": "End this season now",
    "monthly": "End a season every month",
    "off": "Stop monthly seasons",
    "no-role": "Stop giving the champion a role",
}


@keno_admin.command(name="settings", description="See and change this server's rules")
@command
async def panel(visit: Visit) -> Answer:
    return screens.panel(await settings.read(visit.casino, visit.admin().server))


@handles(Control.SETTINGS)
async def back_to_panel(visit: Visit) -> Answer:
    return Edit(screens.panel(await settings.read(visit.casino, visit.admin().server)))


@handles(Control.SETTINGS_FORM)
async def open_form(visit: Visit, page: str) -> Answer:
    return screens.form(await settings.read(visit.casino, visit.admin().server), page)


@handles(Control.SETTINGS_SAVE)
async def save_form(visit: Visit) -> Answer:
    changes = {name: _setting(name, answer) for name, answer in visit.fields.items()}
    return Edit(screens.panel(await settings.change(visit.casino, visit.admin(), changes)))


def _setting(name: str, answer: Any) -> Any:
    match name:
        case "tables":
            return tuple(sorted(answer))
        case "channels":
            return tuple(sorted(map(int, answer)))
        case "default_table":
            return answer[0]
        case "log_channel":
            return int(answer[0]) if answer else None
    return answer


@handles(Control.SWITCH)
async def switch(visit: Visit, name: str, on: int) -> Answer:
    return Edit(screens.panel(await settings.change(visit.casino, visit.admin(), {name: bool(on)})))


@keno_admin.command(description="See and change how live draws run")
@app_commands.describe(
    enabled="Turning live draws off refunds the unplayed tickets",
    lobby_seconds="How long a draw stays open after its first ticket",
    jackpot="Whether there is a weekly jackpot",
    schedule="When a channel draws: every 30 minutes, daily 20:00, or off",
    channel="The channel for that schedule. This one by default",
)
@command
async def live(
    visit: Visit,
    enabled: bool | None = None,
    lobby_seconds: Range[int, _SHORTEST, _LONGEST] | None = None,
    jackpot: bool | None = None,
    schedule: str | None = None,
    channel: discord.TextChannel | discord.VoiceChannel | None = None,
) -> Answer:
    seat = visit.admin()
    if channel and schedule is None:
        raise refusal(Why.CHANNEL_WITHOUT_SCHEDULE)
    given = {"live": enabled, "lobby_seconds": lobby_seconds and str(lobby_seconds), "jackpot": jackpot}
    changes = {name: value for name, value in given.items() if value is not None}
    timetable = None if schedule is None else (channel.id if channel else seat.channel, schedule)
    return screens.live_panel(await settings.change(visit.casino, seat, changes, timetable))


@keno_admin.command(description="See or end the season, or end one every month")
@app_commands.describe(action="Leave this out to see the season", role="A role for each season's champion")
@app_commands.choices(action=[Choice(name=title, value=name) for name, title in _SEASON_ACTIONS.items()])
@command
async def season(visit: Visit, action: str | None = None, role: discord.Role | None = None) -> Answer:
    seat = visit.admin()
    if role and action == "no-role":
        raise refusal(Why.ROLE_AND_NO_ROLE)
    changes: dict[str, Any] = {}
    if action in ("monthly", "off"):
        changes = {
            "monthly_seasons": action == "monthly",
            "season_channel": seat.channel if action == "monthly" else None,
        }
    if role or action == "no-role":
        changes["champion_role"] = role and _within_reach(visit, role)
    changed = await settings.change(visit.casino, seat, changes)
    return confirm_season(changed) if action == "end" else screens.season_panel(changed)


def _within_reach(visit: Visit, role: discord.Role) -> int:
    """Or an admin could win a season, and with it a role that they may not give themselves."""
    admin, guild = visit.interaction.user, role.guild
    above = isinstance(admin, discord.Member) and (
        admin.id == guild.owner_id or any(own > role for own in admin.roles)
    )
    if role.is_default() or role.managed or not (above and visit.interaction.permissions.manage_roles):
        raise refusal(Why.ROLE_OUT_OF_REACH)
    return role.id


@handles(Control.END_SEASON)
async def end_season(visit: Visit, number: int) -> Answer:
    ending = await seasons.end_now(visit.casino, visit.admin(), number)
    return Edit(news.season(ending.house, ending.season, ending.winners))
