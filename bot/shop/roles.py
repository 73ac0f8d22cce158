"""The bot gives roles and takes them back here, and checks which roles it and an admin may hand out."""

from collections import UserString

import discord

from bot.core import CasinoClient, Context, scheduler
from bot.core.permissions import invite_link
from bot.core.posts import POST_ERRORS, FailureCause
from keno.casino.shop import roles
from keno.casino.shop.roles import Found
from keno.i18n import N_, _
from keno.refusals import Refusal, Refused
from keno.store.rows import Rental

_UNKNOWN_ROLE = 10011  # Discord's error code
_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mute_members=True,
    deafen_members=True,
    move_members=True,
    manage_nicknames=True,
    manage_events=True,
    pin_messages=True,
    mention_everyone=True,
    view_audit_log=True,
    view_guild_insights=True,
)


class RoleOutOfReach(Refusal):
    sentence = N_(
        "Choose an ordinary role that you could hand out yourself: "
        "you need Manage Roles, and a role above it."
    )


class RoleGone(Refusal):
    sentence = N_("A role that I am to give has been deleted, or I am not in this server. Choose another.")


class CannotManageRoles(Refusal):
    sentence = N_("I can't give <@&{role}> without Manage Roles. An admin can [give me that here](<{link}>).")
    role: int
    link: UserString  # a `str` would be quoted


class RoleAboveBot(Refusal):
    sentence = N_("I can't give <@&{role}> until an admin moves my own role above it, in Server Settings.")
    role: int


class RoleHasPowers(Refusal):
    sentence = N_("<@&{role}> can moderate or manage this server or a channel, so it can't be sold.")
    role: int


def check_admin_may_give(context: Context, role: discord.Role | None) -> None:
    """Refuses a role that the admin may not hand out, since they could otherwise buy it or win it."""
    admin = context.interaction.user
    if not role or role.is_default() or role.managed or not isinstance(admin, discord.Member):
        raise Refused(RoleOutOfReach())
    outranks_it = admin.id == role.guild.owner_id or any(own > role for own in admin.roles)
    if not (outranks_it and context.interaction.permissions.manage_roles):
        raise Refused(RoleOutOfReach())


def obstacles(client: CasinoClient, server: int, id: int, *, for_sale: bool = True) -> list[Refusal]:
    """Returns all that keeps the bot from giving a role, or from selling it."""
    if not (guild := client.get_guild(server)) or not (role := guild.get_role(id)):
        return [RoleGone()]
    if for_sale and _has_powers(role):
        return [RoleHasPowers(role=id)]
    if not guild.me.guild_permissions.manage_roles:
        link = UserString(f"{invite_link(client, manage_roles=True)}&guild_id={server}")
        return [CannotManageRoles(role=id, link=link)]
    return [] if role.is_assignable() else [RoleAboveBot(role=id)]


def _has_powers(role: discord.Role) -> bool:
    """A power that everyone has is none. The bot can't see what a role may do in a channel hidden from it."""
    in_server = role.permissions & ~role.guild.default_role.permissions
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(allowed.value & _POWERS.value for allowed in (in_server, *in_channels))


@scheduler.posts(roles.due)
async def _give_or_take_back(client: CasinoClient, rental: Rental) -> None:
    is_wanted, guild = rental.is_wanted(client.casino.now()), client.get_guild(rental.server)
    # Until Discord shows the member, a role that the bot gave counts as held, and a purchase stays open.
    found = Found.LACKS_IT if not rental.is_given else Found.NO_ANSWER if rental.paid else Found.HAS_IT
    cause = ""
    try:
        if guild and (is_wanted or rental.is_given):
            member = await guild.fetch_member(rental.player)  # an earlier try may have worked unheard
            found = Found.HAS_IT if member.get_role(rental.role) else Found.LACKS_IT
            if is_wanted and found is Found.LACKS_IT:
                found = await _give(client, member, rental)
            elif not is_wanted and found is Found.HAS_IT:
                await member.remove_roles(discord.Object(rental.role), reason=_("Its time from Keno is over"))
                found = Found.LACKS_IT
    except discord.Forbidden:
        cause = FailureCause.ROLE_FORBIDDEN.stored()
    except discord.NotFound as error:  # the role, or else the member
        found, cause = Found.LACKS_IT, FailureCause.ROLE_GONE.stored() if error.code == _UNKNOWN_ROLE else ""
    except POST_ERRORS as error:
        if not isinstance(error, discord.HTTPException) or error.status != 400:  # such as too many roles
            found = Found.NO_ANSWER
    await roles.record(client.casino, rental, is_wanted, found, cause)


async def _give(client: CasinoClient, member: discord.Member, rental: Rental) -> Found:
    guild, role = member.guild, discord.Object(rental.role)
    is_barred = not rental.is_champion and obstacles(client, guild.id, role.id)
    if is_barred or not await roles.about_to_give(client.casino, rental):
        return Found.LACKS_IT
    try:
        await member.add_roles(role, reason=_("Bought or won in Keno"))
    except discord.HTTPException:
        # The libraries repeat a call whose answer is lost, so this may be the refusal of a second try.
        if not (await guild.fetch_member(rental.player)).get_role(role.id):
            raise
    return Found.HAS_IT
