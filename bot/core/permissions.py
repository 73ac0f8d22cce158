"""The bot needs permissions to post a picture in a channel by itself. Replies to commands need none."""

from collections import UserString

import discord

from keno.i18n import N_
from keno.refusals import AllOf, ChannelMention, Label, Refusal, Refused

# By discord.py's name for each permission, the name in Discord's settings.
NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "connect": N_("Connect"),
}
INVITED_WITH = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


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


def invite_link(client: discord.Client, **more_permissions: bool) -> str:
    wanted = INVITED_WITH | discord.Permissions(**more_permissions)
    return discord.utils.oauth_url(client.application_id or 0, permissions=wanted)


def missing_in_channel(client: discord.Client, channel_id: int) -> list[str]:
    """Judges by the client's cached copy of the channel. With no copy, nothing is known to be missing."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return []
    if isinstance(channel, discord.Thread) and not channel.parent:
        return []
    granted = channel.permissions_for(channel.guild.me)
    # Without one of these, discord.py counts the later ones as missing too, even where they are allowed.
    return missing_from(granted, channel)[:1]


def missing_from(granted: discord.Permissions, channel: object) -> list[str]:
    needed = ["view_channel"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")  # which Discord asks of anyone who uses its chat
    needed.append("send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages")
    needed.append("attach_files")
    return [name for name in needed if not getattr(granted, name) and not granted.administrator]


def check_can_post(interaction: discord.Interaction[discord.Client], channel_id: int) -> None:
    client, here = interaction.client, channel_id == interaction.channel_id
    if not client.get_guild(interaction.guild_id or 0):
        raise Refused(NotInServer(link=UserString(invite_link(client))))
    cached = client.get_channel(channel_id)
    channel = interaction.channel if here else cached
    if not channel:
        raise Refused(UnknownChannel(channel=ChannelMention(channel_id)))
    thread = channel if isinstance(channel, discord.Thread) else None
    missing = missing_from(interaction.app_permissions, channel) if here else []
    # An interaction may list Attach Files just because replies always have it, so the channel is asked too.
    if missing := missing or missing_in_channel(client, channel_id):
        names = AllOf([Label(NAMES[name]) for name in missing])
        raise Refused(MissingPermissions(channel=ChannelMention(channel_id), missing=names))
    if thread and not interaction.app_permissions.manage_threads:
        if thread.locked:
            raise Refused(ThreadLocked())
        if thread.is_private() and not cached:  # Discord tells the bot only of those that it is in
            raise Refused(NotInThread())
