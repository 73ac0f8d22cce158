"""The demo has one Discord server, with two channels and some members, which has just added the bot."""

import discord
import simcord

from keno import Value
from keno.i18n import N_, _

SIMULATED_MARK = "🤖"
_SIMULATED_NAMES = (
    N_("Otter"),
    N_("Falcon"),
    N_("Panda"),
    N_("Gecko"),
    N_("Lynx"),
    N_("Puffin"),
    N_("Badger"),
    N_("Koala"),
)


class Server(Value):
    env: simcord.Env
    channel: simcord.ChannelHandle  # the one that the page shows
    practice_channel: simcord.ChannelHandle
    roles: tuple[simcord.RoleHandle, ...]
    visitors: tuple[simcord.MemberActor, ...]  # whom the page can play as; the first is an admin
    simulated: tuple[simcord.MemberActor, ...]


async def create_server(env: simcord.Env, locale: discord.Locale) -> Server:
    assert env.bot.user
    await env.bot.user.edit(username="Keno")
    guild = env.create_guild(_("Keno demo"))
    admins = guild.create_role(_("Admins"), permissions=discord.Permissions(manage_guild=True))
    channel = guild.create_text_channel("keno", topic=_("{mark} is a simulated member.", mark=SIMULATED_MARK))
    await env.settle()
    joined = env.bot.get_guild(guild.id)
    assert joined
    joined.features, joined.preferred_locale = ["COMMUNITY"], locale  # only a Community has a language
    env.bot.dispatch("guild_join", joined)  # SimCord announces a new server as if it were back from an outage
    await env.settle()
    return Server(
        env=env,
        channel=channel,
        practice_channel=guild.create_text_channel("practice"),
        roles=(admins,),
        visitors=(
            guild.add_member(env.create_user(_("Visitor")), roles=[admins]),
            guild.add_member(env.create_user(_("Friend"))),
        ),
        # They are ordinary accounts, since bots are left out of the game.
        simulated=tuple(
            guild.add_member(env.create_user(f"{_(name)}\N{NO-BREAK SPACE}{SIMULATED_MARK}"))
            for name in _SIMULATED_NAMES
        ),
    )
