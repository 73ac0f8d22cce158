"""What the bot needs in order to post a picture in a channel. Replies to commands need nothing."""

import discord

from keno.i18n import N_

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


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITED_WITH)


def missing_in_channel(client: discord.Client, channel_id: int) -> list[str]:
    """Judged by the client's cached copy of the channel. With no copy, nothing is known to be missing."""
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
    needed += (
        "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages",
        "attach_files",
    )
    return [name for name in needed if not getattr(granted, name) and not granted.administrator]
