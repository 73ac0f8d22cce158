"""`/keno-admin season` shows the season, ends it now or every month, and chooses the champion's role."""

from enum import auto
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.admin import news
from bot.admin.settings import failure_lines, overview, refund_line, setting_lines
from bot.core import Context, handles, keno_admin
from bot.core.context import for_prizes
from bot.core.layout import BLUE, Answer, BaseControl, Edit, Screen
from bot.core.notes import caution_lines, confirm, mention_role, note, timestamp
from bot.shop import roles
from keno.casino.admin import configuration, seasons
from keno.casino.admin.configuration import SettingsOverview
from keno.casino.core.admins import AskAgain, Confirmation
from keno.i18n import N_, _
from keno.refusals import Refusal, Refused

_SEASON_ACTIONS = {
    "end": N_("End this season now"),
    "monthly": N_("End a season every month, which resets every bankroll"),
    "off": N_("Stop monthly seasons"),
    "no-role": N_("Stop giving the champion a role"),
}


class SeasonControl(BaseControl):
    CONFIRM_SEASON_END = auto()


class RoleAndNoRole(Refusal):
    sentence = N_("Choose a role or stop giving one, not both.")


class LeadersUnchecked(Refusal):
    sentence = N_(
        "Discord did not tell me whether the leaders are still members, so the season goes on. "
        "Try again in a minute."
    )


@keno_admin.handler(N_("See or end the season, or end one every month"))
@app_commands.describe(
    action=N_("Leave this out to see the season"), role=N_("A role for each season's champion")
)
@app_commands.choices(action=[Choice(name=title, value=name) for name, title in _SEASON_ACTIONS.items()])
async def season(context: Context, action: str | None = None, role: discord.Role | None = None) -> Answer:
    casino, admin = context.casino, context.admin()
    if role and action == "no-role":
        raise Refused(RoleAndNoRole())
    if role:
        roles.check_admin_may_give(context, role)
    if action == "end":
        return await _ask_season_end(context, role.id if role else 0)
    changes: dict[str, Any] = {}
    if action in ("monthly", "off"):
        changes["monthly_seasons"] = action == "monthly"
        changes["season_channel"] = admin.channel if action == "monthly" else None
    if role or action == "no-role":
        changes["champion_role"] = role.id if role else None
    shown = await configuration.change(casino, admin, changes)
    settings = shown.settings
    warnings = [
        *(context.why_not_posted(settings.season_channel) if settings.season_channel else []),
        _why_not_given(context, settings.champion_role),
    ]
    return _panel(shown, warnings)


def _panel(shown: SettingsOverview, warnings: list[str]) -> Screen:
    settings, end = shown.settings, _("It has no end date.")
    if shown.season_at:
        end = _(
            "It ends on {date}. Then, and at the end of every month, **every bankroll is reset to {start}** "
            "and the jackpot starts again.",
            date=timestamp(shown.season_at, "f"),
            start=settings.format_money(settings.start),
        )
    return note(
        "### " + _("Season {season}", season=shown.season),
        end,
        *setting_lines(settings, "monthly_seasons", "season_channel", "champion_role"),
        *warnings,
        *failure_lines(shown),
        colour=BLUE,
    )


async def _ask_season_end(context: Context, new_role: int, *why_again: Refusal) -> Screen:
    """Returns the question before a season's end. With `new_role` 0, the champion's role stays as it is."""
    shown = await overview(context)
    settings, role = shown.settings, new_role or shown.settings.champion_role
    not_posted, not_given = context.why_not_posted(context.caller.channel), _why_not_given(context, role)
    asked = context.casino.now(), settings.checksum()
    return confirm(
        _("End season {season}", season=shown.season),
        SeasonControl.CONFIRM_SEASON_END.id(shown.season, new_role, *asked),
        caution_lines(why_again),
        "### " + _("End season {season} now?", season=shown.season),
        _(
            "The top three members by crowns enter the hall of fame. Unplayed live tickets are "
            "refunded, the jackpot starts again, and every bankroll returns to {start}.",
            start=settings.format_money(settings.start),
        ),
        None if not_posted else _("The winners are announced in this channel."),
        _("The champion gets the role {role}.", role=mention_role(role)) if role and not not_given else None,
        *not_posted,
        not_given,
    )


@handles(SeasonControl.CONFIRM_SEASON_END)
async def confirm_end(context: Context, number: int, new_role: int, asked_at: int, checksum: int) -> Answer:
    casino, admin, guild = context.casino, context.admin(), context.interaction.guild
    if new_role:
        roles.check_admin_may_give(context, guild.get_role(new_role) if guild else None)
    if not await seasons.check_leaders(casino, admin.server, for_prizes(context.client)):
        raise Refused(LeadersUnchecked())
    confirmation = Confirmation(asked_at=asked_at, settings_checksum=checksum)
    changes = {"champion_role": new_role} if new_role else {}
    try:
        ended, refunded = await seasons.end_now(casino, admin, number, confirmation, changes)
    except AskAgain as again:
        return Edit(await _ask_season_end(context, new_role, *again.reasons))
    settings = await casino.settings(admin.server)
    return Edit(news.season_screen(settings, ended, refund_line(refunded, settings.symbol)))


def _why_not_given(context: Context, role: int | None) -> str:
    """Returns why the champion would not get this role, or a blank if they would or there is none."""
    reasons = roles.obstacles(context.client, context.caller.server, role, for_sale=False) if role else []
    return caution_lines(reasons)
