"""One interaction, as a handler sees it."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Any, TypeAlias

import discord

from bot.interactions import channel_access
from bot.interactions.admin_access import AdminAccess
from bot.interactions.admission import Admission
from bot.interactions.ages import InteractionAges
from bot.interactions.names import TRUSTED_FOR, MemberNames, Members
from bot.interactions.slow_jobs import SlowJobs
from keno.casino import Caller, Casino
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules.records import DIRECT_MESSAGES
from keno.rules.server_settings import ServerSettings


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


class BotsDontPlay(Refusal):
    sentence = N_("Bots don't have bankrolls.")


class Context:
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
        """What was chosen in a menu. Discord may leave the list out when it is empty."""
        return list(self.data.get("values") or ())

    @property
    def fields(self) -> dict[str, Any]:
        """A form's answers by id: text, or a list of choices."""
        return {field["custom_id"]: _answer_in(field) for field in _fields(self.data)}

    @property
    def on_public_message(self) -> bool:
        message = self.interaction.message
        return bool(message and not message.flags.ephemeral)

    @property
    def message_owner(self) -> int | None:
        """The user to whom the message with this control was a reply, if it was one."""
        message = self.interaction.message
        return message.interaction_metadata.user.id if message and message.interaction_metadata else None

    def may_post(self, settings: ServerSettings) -> bool:
        """Whether something other than a round may be shown to the whole channel."""
        return settings.public and settings.allows_channel(self.caller.channel, self.caller.parent_channel)

    def check_can_post(self, channel: int | None = None) -> None:
        """Refuses unless the bot can post a picture by itself in that channel, or else in this one."""
        self.caller.require_server()
        channel_access.check_can_post(self.interaction, channel or self.caller.channel)

    async def members(self, users: Iterable[int | None], *, max_age: float = TRUSTED_FOR) -> Members:
        """Who these are in this server, as of at most `max_age` seconds ago."""
        caller = self.caller
        return await self.client.names.look_up(caller.server, users, asker=caller.player, max_age=max_age)

    def admin(self) -> Caller:
        """The caller, who is refused unless they are an admin of this server."""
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


def _fields(node: Any) -> Iterator[Any]:
    for child in node.get("components") or ():
        field = child.get("component", child)
        yield from [field] if "custom_id" in field else _fields(field)


def _answer_in(field: Any) -> Any:
    if field["type"] == discord.ComponentType.text_input.value:
        return field.get("value") or ""
    return field.get("values") or []
