"""Whether the bot can post in a channel, which is checked before anything is promised there."""

from collections import UserString

import discord

from bot import permissions
from keno.i18n import N_
from keno.refusals import AllOf, ChannelMention, Label, Refusal, Refused


class NotInServer(Refusal):
    sentence = N_(
        "Only my commands were added to this server, so I can't post in it. "
        "An admin can add me with this link: {link}"
    )
    link: UserString  # a `str` would be quoted


class MissingPermissions(Refusal):
    sentence = N_(
        "I can't post in {channel} without {missing}. An admin can mend that in the channel's permissions."
    )
    channel: ChannelMention
    missing: AllOf


class NotInThread(Refusal):
    sentence = N_("I can't post in this private thread. Mention me here to add me, then try again.")


class ThreadLocked(Refusal):
    sentence = N_("I can't post in a locked thread. Use another channel, or ask a moderator to unlock it.")


class UnknownChannel(Refusal):
    sentence = N_(
        "I can't see {channel}. Choose another or, if it is a thread, mention me there and try again."
    )
    channel: ChannelMention


def check_can_post(interaction: discord.Interaction[discord.Client], channel_id: int) -> None:
    client, here = interaction.client, channel_id == interaction.channel_id
    if not client.get_guild(interaction.guild_id or 0):
        raise Refused(NotInServer(link=UserString(permissions.invite_link(client))))
    cached = client.get_channel(channel_id)
    channel = interaction.channel if here else cached
    if not channel:
        raise Refused(UnknownChannel(channel=ChannelMention(channel_id)))
    thread = channel if isinstance(channel, discord.Thread) else None
    missing = permissions.missing_from(interaction.app_permissions, channel) if here else []
    # An interaction may list Attach Files just because replies always have it, so the channel is asked too.
    if missing := missing or permissions.missing_in_channel(client, channel_id):
        names = AllOf([Label(permissions.NAMES[name]) for name in missing])
        raise Refused(MissingPermissions(channel=ChannelMention(channel_id), missing=names))
    if thread and not interaction.app_permissions.manage_threads:
        if thread.locked:
            raise Refused(ThreadLocked())
        if thread.is_private() and not cached:  # Discord tells the bot only of those that it is in
            raise Refused(NotInThread())
