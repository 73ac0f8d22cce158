"""What admins can do to bankrolls and seasons."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.groups import keno_admin
from bot.interactions import membership
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import admin as screens
from bot.screens import news
from bot.screens.controls import Control
from bot.screens.history import history_page
from bot.screens.layout import Answer, Edit, Screen
from bot.screens.markup import explain, mention_player
from bot.screens.settings import mention_role, refund_line, season_panel
from keno.casino import Caller
from keno.casino.admin import bankrolls, configuration, seasons
from keno.casino.admin.confirmation import Confirmation, ConfirmationExpired, SettingsChanged
from keno.casino.players import history
from keno.i18n import N_, _
from keno.refusals import Reasons, Refusal, Refused

_SEASON_ACTIONS = {
    "end": N_("End this season now"),
    "monthly": N_("End a season every month, which resets every bankroll"),
    "off": N_("Stop monthly seasons"),
    "no-role": N_("Stop giving the champion a role"),
}


class RoleAndNoRole(Refusal):
    sentence = N_("Choose a role or stop giving one, not both.")


class LeadersUnchecked(Refusal):
    sentence = N_(
        "Discord did not tell me whether the leaders are still members, so the season goes on. "
        "Try again in a minute."
    )


class RoleOutOfReach(Refusal):
    sentence = N_(
        "Choose an ordinary role that you could hand out yourself: "
        "you need Manage Roles, and a role above it."
    )


money = app_commands.Group(
    name="money", description=N_("Change a player's bankroll, or add to the jackpot"), parent=keno_admin
)


def _add_money_command(operation: bankrolls.Operation, description: str) -> None:
    @money.command(name=operation, description=description)
    @app_commands.describe(player=N_("Whose bankroll"), amount=N_("Like 100, 2.50 or 1.5k"))
    @command
    async def adjust(context: Context, player: discord.User, amount: str) -> Answer:
        return screens.adjusted(
            await bankrolls.adjust(context.casino, context.admin(), context.other(player), operation, amount)
        )


_add_money_command("add", N_("Add money to a player's bankroll"))
_add_money_command("remove", N_("Take money from a player's bankroll"))
_add_money_command("set", N_("Set a player's bankroll"))


@money.command(name="jackpot", description=N_("Add money to the jackpot"))
@app_commands.describe(amount=N_("Like 100, 2.50 or 1.5k"))
@command
async def add_to_jackpot(context: Context, amount: str) -> Answer:
    return screens.added_to_jackpot(await bankrolls.add_to_jackpot(context.casino, context.admin(), amount))


@keno_admin.command(description=N_("Return a player's bankroll, or everyone's, to the start"))
@app_commands.describe(player=N_("Leave this out to reset the whole server"))
@command
async def reset(context: Context, player: discord.User | None = None) -> Answer:
    return await _ask_reset(context, context.other(player).player if player else 0)


async def _ask_reset(context: Context, player: int, outdated: Refused | None = None) -> Screen:
    settings, now = await context.casino.settings(context.admin().server), context.casino.now()
    return screens.confirm_reset(settings, player=player, key=context.caller.key, now=now, outdated=outdated)


@handles(Control.CONFIRM_RESET)
async def confirm_reset(context: Context, player: int, key: str, asked_at: int, checksum: int) -> Answer:
    admin = _confirmed(context, key)
    confirmation = Confirmation(asked_at=asked_at, settings_checksum=checksum)
    try:
        if player:
            return Edit(
                screens.adjusted(await bankrolls.reset_player(context.casino, admin, player, confirmation))
            )
        return Edit(screens.server_reset(await bankrolls.reset_server(context.casino, admin, confirmation)))
    except Refused as refused:
        if not _is_outdated(refused):
            raise
        return Edit(await _ask_reset(context, player, refused))


def _confirmed(context: Context, key: str) -> Caller:
    """Two taps on one confirmation are one request."""
    return context.admin().with_key(f"c{key}")


def _is_outdated(refused: Refused) -> bool:
    return isinstance(refused.reasons[0], ConfirmationExpired | SettingsChanged)


@handles(Control.RESET)
async def reset_from_first_release(context: Context, player: int, key: str) -> Answer:
    """Its id says neither when it was shown nor with what amount."""
    return Edit(await _ask_reset(context, player, Refused(ConfirmationExpired())))


@keno_admin.command(description=N_("See every change of a player's money"))
@app_commands.describe(player=N_("Whose history"))
@command
async def ledger(context: Context, player: discord.User) -> Answer:
    context.admin()
    return history_page(await history.page(context.casino, context.other(player)))


@handles(Control.ACTIONS)
async def admin_log(context: Context, skip: int) -> Answer:
    return Edit(screens.admin_log(await bankrolls.actions(context.casino, context.admin().server, skip)))


@keno_admin.command(description=N_("See or end the season, or end one every month"))
@app_commands.describe(
    action=N_("Leave this out to see the season"), role=N_("A role for each season's champion")
)
@app_commands.choices(action=[Choice(name=title, value=name) for name, title in _SEASON_ACTIONS.items()])
@command
async def season(context: Context, action: str | None = None, role: discord.Role | None = None) -> Answer:
    casino, admin = context.casino, context.admin()
    if role and action == "no-role":
        raise Refused(RoleAndNoRole())
    if role:
        check_may_give_role(context, role)
    if action == "end":
        return await _ask_season_end(context, role.id if role else 0)
    changes: dict[str, Any] = {}
    if action in ("monthly", "off"):
        changes["monthly_seasons"] = action == "monthly"
        changes["season_channel"] = admin.channel if action == "monthly" else None
    if role or action == "no-role":
        changes["champion_role"] = role.id if role else None
    old_role = (await casino.settings(admin.server)).champion_role
    champion = await seasons.champion(casino, admin.server)
    shown = await configuration.change(casino, admin, changes)
    settings = shown.settings
    warnings = [
        await _take_back(context, champion, old_role, settings.champion_role),
        *(_why_not_posted(context, settings.season_channel) if settings.season_channel else []),
        _why_not_given(context, settings.champion_role),
    ]
    return season_panel(shown, warnings)


async def _ask_season_end(context: Context, new_role: int, outdated: Refused | None = None) -> Screen:
    shown = await configuration.read(context.casino, context.admin().server)
    return screens.confirm_season_end(
        shown,
        new_role=new_role,
        now=context.casino.now(),
        outdated=outdated,
        why_not_posted=_why_not_posted(context, context.caller.channel),
        why_not_given=_why_not_given(context, new_role or shown.settings.champion_role),
    )


def _why_not_posted(context: Context, channel: int) -> list[str]:
    reasons = Reasons()
    with reasons.collecting():
        context.check_can_post(channel)
    return explain(reasons)


def _why_not_given(context: Context, role_id: int | None) -> str:
    """Returns why the champion would not get this role, or a blank if they would or there is none."""
    if not role_id:
        return ""
    guild = context.client.get_guild(context.caller.server)
    role = guild.get_role(role_id) if guild else None
    if guild and not role:
        return _("The champion's role has been deleted. Choose another with `role`.")
    if role and role.guild.me.guild_permissions.manage_roles and role.is_assignable():
        return ""
    return _(
        "I can't give {role} until I have Manage Roles, and a role of my own above that one.",
        role=mention_role(role_id),
    )


@handles(Control.CONFIRM_SEASON_END)
async def confirm_season_end(
    context: Context, number: int, new_role: int, asked_at: int, checksum: int
) -> Answer:
    casino, admin, guild = context.casino, context.admin(), context.interaction.guild
    if new_role:
        check_may_give_role(context, guild.get_role(new_role) if guild else None)
    if not await seasons.check_leaders(casino, admin.server, membership.for_prizes(context.client)):
        raise Refused(LeadersUnchecked())
    old_role = (await casino.settings(admin.server)).champion_role
    champion = await seasons.champion(casino, admin.server)
    confirmation = Confirmation(asked_at=asked_at, settings_checksum=checksum)
    try:
        result = await seasons.end_now(
            casino, admin, number, confirmation, {"champion_role": new_role} if new_role else {}
        )
    except Refused as refused:
        if not _is_outdated(refused):
            raise
        return Edit(await _ask_season_end(context, new_role, refused))
    warning = await _take_back(context, champion, old_role, result.settings.champion_role)
    refunds = refund_line(result.refunded, result.settings)
    return Edit(news.season(result.settings, result.ended, refunds, warning and f"⚠️ {warning}"))


@handles(Control.END_SEASON)
async def season_end_from_first_release(context: Context, number: int) -> Answer:
    if (await configuration.read(context.casino, context.admin().server)).season != number:
        raise Refused(seasons.SeasonOver(season=number))
    return Edit(await _ask_season_end(context, 0, Refused(ConfirmationExpired())))


def check_may_give_role(context: Context, role: discord.Role | None) -> None:
    """Or an admin could win a season, and with it a role that they may not give themselves."""
    admin = context.interaction.user
    if not role or role.is_default() or role.managed or not isinstance(admin, discord.Member):
        raise Refused(RoleOutOfReach())
    outranks_it = admin.id == role.guild.owner_id or any(own > role for own in admin.roles)
    if not (outranks_it and context.interaction.permissions.manage_roles):
        raise Refused(RoleOutOfReach())


async def _take_back(
    context: Context, champion: int | None, old_role: int | None, new_role: int | None
) -> str:
    """Takes a role that is no longer the champion's from its holder. Returns a warning if that fails."""
    if not (champion and old_role and old_role != new_role and (guild := context.interaction.guild)):
        return ""
    try:
        member = await guild.fetch_member(champion)
        await member.remove_roles(discord.Object(old_role), reason=_("No longer the Keno champion's role"))
    except discord.NotFound:  # the member has left, or the role has been deleted
        pass
    except discord.HTTPException:
        return _(
            "I could not take {role} back from {champion}. Please remove it by hand.",
            role=mention_role(old_role),
            champion=mention_player(champion),
        )
    return ""
