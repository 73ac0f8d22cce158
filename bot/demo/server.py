"""The demo has one Discord server, with two channels, some members and a posted welcome."""

from dataclasses import dataclass

import discord
import simcord
from discord import ButtonStyle, ui

from bot.core.layout import Control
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


@dataclass(frozen=True, kw_only=True)
class Server:
    env: simcord.Env
    channel: simcord.ChannelHandle  # the one that the page shows
    practice_channel: simcord.ChannelHandle
    roles: tuple[simcord.RoleHandle, ...]
    visitors: tuple[simcord.MemberActor, ...]  # whom the page can play as; the first is an admin
    simulated: tuple[simcord.MemberActor, ...]


async def create_server(env: simcord.Env) -> Server:
    assert env.bot.user
    await env.bot.user.edit(username="Keno")
    guild = env.create_guild(_("Keno demo"))
    admins = guild.create_role(_("Admins"), permissions=discord.Permissions(manage_guild=True))
    return Server(
        env=env,
        channel=guild.create_text_channel(
            "keno", topic=_("{mark} is a simulated member.", mark=SIMULATED_MARK)
        ),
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


EXAMPLE = "/keno bet amount:10 numbers:3 14 15"
# What each button does: one of the bot's control ids, or a command line to run as whoever presses it.
BUTTONS = {
    N_("Play a round"): "/keno bet amount:5 numbers:quick",
    N_("Join a live draw"): "/keno live amount:5 numbers:quick",
    N_("Start a Keno night"): "/keno-admin night start:now draws:3",
    N_("Choose my numbers"): Control.START.id(),
}


async def post_welcome(server: Server) -> None:
    introduction = (
        "## 🎱 " + _("Welcome to Keno"),
        _("It's all play money, and members marked {mark} are simulated.", mark=SIMULATED_MARK),
        _("Press a button, or type:"),
        f"`{EXAMPLE}`",
    )
    buttons: list[ui.Button[ui.LayoutView]] = [
        ui.Button(label=_(label), custom_id=action) for label, action in BUTTONS.items()
    ]
    buttons[0].style = ButtonStyle.green
    view = ui.LayoutView(timeout=None).add_item(
        ui.Container(
            ui.TextDisplay("\n".join(introduction)),
            ui.ActionRow(*buttons),
            ui.TextDisplay("-# " + _("Unlike Discord, this page takes one tap at a time.")),
            accent_colour=discord.Colour.blurple(),
        )
    )
    view.stop()  # or discord.py would keep it, and answer its buttons itself
    await server.env.bot.get_partial_messageable(server.channel.id).send(view=view)
