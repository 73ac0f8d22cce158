"""A handler is given a context: who is asking, what they chose, and what all interactions share."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeAlias

import discord

from bot.core import permissions
from bot.core.admission import Admission, InteractionAges
from bot.core.names import TRUSTED_FOR, MemberNames, Members
from bot.core.notes import explain
from keno.casino.core import Caller, Casino, LookUp
from keno.casino.core.casino import Busy
from keno.casino.core.members import Names, everyone_is_a_member
from keno.i18n import N_
from keno.refusals import Reasons, Refusal, Refused
from keno.rules import DIRECT_MESSAGES, ServerSettings

ADMIN_COMMAND = "keno-admin"
PASS_LASTS = timedelta(minutes=15)
MOST_JOBS = 32  # far below what `admission` lets in, so that waiting jobs never shut out bets
PAUSE_AFTER_SILENCE = 10  # seconds


class NotAnAdmin(Refusal):
    sentence = N_("That needs Manage Server. If you were given `/keno-admin`, run the command again.")


class StillWorking(Refusal):
    sentence = N_("I'm still working on your last file. Ask again once I have answered.")


class BotsDontPlay(Refusal):
    sentence = N_("Bots don't have bankrolls.")


class _Pass(NamedTuple):
    expires_at: datetime
    roles: frozenset[int]  # any of them may be the one that was given the command


class AdminAccess:
    """Decides who may use the admins' buttons, menus and forms.

    Discord decides who may run `/keno-admin`, and a server can give it to members without Manage Server.
    It does not check the controls on the reply, so the bot remembers which of those members ran the command.
    """

    def __init__(self) -> None:
        self._passes: dict[tuple[int, int], _Pass] = {}  # by server and member

    def check(self, interaction: discord.Interaction[discord.Client]) -> None:
        member, now = interaction.user, interaction.created_at
        if interaction.permissions.manage_guild:
            return
        if not isinstance(member, discord.Member):
            raise Refused(NotAnAdmin())
        self._passes = {key: each for key, each in self._passes.items() if each.expires_at > now}
        key, roles = (member.guild.id, member.id), frozenset(role.id for role in member.roles)
        if interaction.command and interaction.command.qualified_name.split()[0] == ADMIN_COMMAND:
            self._passes[key] = _Pass(expires_at=now + PASS_LASTS, roles=roles)
        elif key not in self._passes or self._passes[key].roles - roles:
            raise Refused(NotAnAdmin())


class SlowJobs:
    """Runs work that takes seconds, such as an export, one job at a time and one for each member."""

    def __init__(self) -> None:
        self._members: set[int] = set()  # whose job is running or waiting
        self._running = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, member: int) -> AsyncIterator[None]:
        if member in self._members:
            raise Refused(StillWorking())
        if len(self._members) >= MOST_JOBS:
            raise Refused(Busy())
        self._members.add(member)
        try:
            async with self._running:
                yield
        finally:
            self._members.remove(member)


class CasinoClient(discord.AutoShardedClient):
    """Holds what all interactions share, since discord.py gives a command nothing but its interaction."""

    def __init__(self, casino: Casino, picture_threads: Executor, **options: Any) -> None:
        super().__init__(**options)
        self.casino = casino
        self.picture_threads = picture_threads
        self.admission = Admission()
        self.ages = InteractionAges()
        self.admin_access = AdminAccess()
        self.slow_jobs = SlowJobs()
        self.names = MemberNames(self)


Interaction: TypeAlias = discord.Interaction[CasinoClient]


class Context:
    """A context is one interaction, as its handler sees it."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.client = interaction.client
        self.casino = interaction.client.casino
        channel, user = interaction.channel, interaction.user
        roles, joined_at = _roles_and_joining(user)
        self.caller = Caller(
            server=interaction.guild_id or DIRECT_MESSAGES,
            player=interaction.user.id,
            key=str(interaction.id),
            channel=interaction.channel_id or 0,
            parent_channel=channel.parent_id if isinstance(channel, discord.Thread) else None,
            roles=roles,
            joined_at=joined_at,
            reply_token=f"{interaction.id} {interaction.token}",  # the id says when the token expires
        )
        self.data: Any = interaction.data
        self.client.names.remember(self.caller.server, user.id, user)

    @property
    def values(self) -> list[str]:
        """Returns what was chosen in a menu. Discord may leave the list out when it is empty."""
        return list(self.data.get("values") or ())

    @property
    def fields(self) -> dict[str, Any]:
        """Returns a form's answers by id: text, or a list of choices."""
        return dict(_answers_in(self.data))

    @property
    def on_public_message(self) -> bool:
        message = self.interaction.message
        return bool(message and not message.flags.ephemeral)

    @property
    def message_owner(self) -> int | None:
        """Returns the user to whom the message with the control was a reply, if it was one."""
        message = self.interaction.message
        return message.interaction_metadata.user.id if message and message.interaction_metadata else None

    def may_post(self, settings: ServerSettings) -> bool:
        """Says whether something other than a round may be shown to the whole channel."""
        return settings.public and settings.allows_channel(self.caller.channel, self.caller.parent_channel)

    def check_can_post(self, channel: int | None = None) -> None:
        """Refuses unless the bot can post a picture by itself in that channel, or else in this one."""
        self.caller.require_server()
        permissions.check_can_post(self.interaction, channel or self.caller.channel)

    def why_not_posted(self, channel: int) -> list[str]:
        """Returns a warning for whatever keeps the bot from posting in that channel."""
        with (reasons := Reasons()).collecting():
            self.check_can_post(channel)
        return [f"⚠️ {reason}" for reason in explain(reasons)]

    async def members(self, users: Iterable[int | None], *, max_age: float = TRUSTED_FOR) -> Members:
        """Returns who these are in this server, as of at most `max_age` seconds ago."""
        caller = self.caller
        return await self.client.names.look_up(caller.server, users, asker=caller.player, max_age=max_age)

    async def theme(self) -> str:
        return (await self.casino.view(self.caller)).wallet.theme

    def admin(self) -> Caller:
        """Returns the caller, who is refused unless they are an admin of this server."""
        self.caller.require_server()
        self.client.admin_access.check(self.interaction)
        return self.caller

    def other(self, user: discord.abc.User | None) -> Caller:
        """Returns the player whom an option names, with their own roles, or else the caller."""
        if not user or user.id == self.caller.player:
            return self.caller
        if user.bot:
            raise Refused(BotsDontPlay())
        self.caller.require_server()
        roles, joined_at = _roles_and_joining(user)
        return replace(self.caller, player=user.id, roles=roles, joined_at=joined_at)

    def slow_job(self) -> AbstractAsyncContextManager[None]:
        """Waits for the caller's turn at work that takes seconds."""
        return self.client.slow_jobs.turn(self.caller.player)


def _roles_and_joining(user: discord.abc.User) -> tuple[tuple[int, ...], int | None]:
    """Returns a member's roles and when they joined the server. Anyone else has neither."""
    if not isinstance(user, discord.Member):
        return (), None
    return tuple(role.id for role in user.roles), int(user.joined_at.timestamp()) if user.joined_at else None


def _answers_in(node: Any) -> Iterator[tuple[str, Any]]:
    """Yields the id and the answer of each field, however deep in rows and labels it is."""
    for child in node.get("components") or ():
        field = child.get("component", child)
        if "custom_id" not in field:
            yield from _answers_in(field)
        elif field["type"] == discord.ComponentType.text_input.value:
            yield field["custom_id"], field.get("value") or ""
        else:
            yield field["custom_id"], field.get("values") or []


def for_prizes(client: CasinoClient) -> LookUp:
    """Returns a look-up that asks Discord afresh, since a leader may have been banned a moment ago."""
    ask_again_at: dict[int, int] = {}  # by server, since each silence holds up everything else that is due

    async def look_up(server: int, players: Collection[int]) -> Names:
        if client.is_ready() and not client.get_guild(server):
            return await everyone_is_a_member(server, players)  # nobody will ever say, as the bot has left
        if client.casino.now() < ask_again_at.get(server, 0):
            return None
        if (names := (await client.names.look_up(server, players, max_age=0)).names_if_complete) is None:
            ask_again_at[server] = client.casino.now() + PAUSE_AFTER_SILENCE
        return names

    return look_up


def for_a_screen(client: CasinoClient, asker: int, max_age: float) -> LookUp:
    """Returns a look-up that trusts what Discord said lately, and counts against the asker's rate limit."""

    async def look_up(server: int, players: Collection[int]) -> Names:
        return (await client.names.look_up(server, players, asker=asker, max_age=max_age)).names_if_complete

    return look_up
