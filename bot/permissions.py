"""What the bot needs in order to post a picture in a channel. Replies to commands need nothing."""

import discord

INVITED_WITH = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def missing(client: discord.Client, channel_id: int) -> list[str]:
    """By the client's own copy of the channel's permissions, if it has one."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return []
    if isinstance(channel, discord.Thread) and not channel.parent:
        return []
    return lacking(channel.permissions_for(channel.guild.me), isinstance(channel, discord.Thread))


def lacking(granted: discord.Permissions, in_thread: bool) -> list[str]:
    sending = granted.send_messages_in_threads if in_thread else granted.send_messages
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages in Threads" if in_thread else "Send Messages": sending,
        "Attach Files": granted.attach_files,
    }
    return [name for name, has in needed.items() if not has and not granted.administrator]
