"""The bot posts in a channel by itself through a poster. Why a post failed is kept for the admins' panel."""

import hashlib
import logging
from contextlib import suppress
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

import discord
from discord.abc import GuildChannel

from bot.core import permissions
from bot.core.context import CasinoClient
from bot.core.layout import NETWORK_ERRORS, Screen, as_view, draw_pictures, files
from bot.core.names import show_names
from bot.core.notes import mention_channel
from keno.casino import StoreError
from keno.i18n import N_, _, join_and
from keno.rules import HOUR

log = logging.getLogger(__name__)

POST_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS = 10008, 30046
RETRY_SECONDS = 15
GIVE_UP_AFTER = HOUR


class FailureCause(StrEnum):
    """A cause is why the bot failed to post or to give a role. The values are stored, so never change."""

    MISSING_PERMISSIONS = auto()  # with keys of `permissions.NAMES`
    FORBIDDEN = auto()
    CHANNEL_GONE = auto()
    REJECTED = auto()  # with Discord's error code
    UNREACHABLE = auto()
    BOT_ERROR = auto()
    ROLE_FORBIDDEN = auto()
    ROLE_GONE = auto()

    def stored(self, *values: object) -> str:
        return ":".join((self.value, *map(str, values)))


_SENTENCES: dict[str, str] = {
    FailureCause.MISSING_PERMISSIONS: N_("Last time, the bot was missing {permissions}."),
    FailureCause.FORBIDDEN: N_("Last time, the bot was missing View Channel, Send Messages or Attach Files."),
    FailureCause.CHANNEL_GONE: N_("Last time, the channel was gone."),
    FailureCause.REJECTED: N_("Last time, Discord refused a message, with code {code}."),
    FailureCause.UNREACHABLE: N_("Last time, Discord could not be reached."),
    FailureCause.BOT_ERROR: N_("Last time, the bot met an error, which is in its host's log."),
    FailureCause.ROLE_FORBIDDEN: N_(
        "Last time, the bot could not give a role or take it back. "
        "It needs Manage Roles, and a role of its own above that one."
    ),
    FailureCause.ROLE_GONE: N_("Last time, a role that the bot was to give had been deleted."),
}


class Failure(NamedTuple):
    cause: str  # as it is stored for the admins' panel
    retry_in: int | None = None  # seconds


def describe_failure(channel: int, stored: str) -> str:
    """Returns a line for the panel. `channel` is 0 for a failure to give a role or take it back."""
    code, *values = stored.split(":")
    sentence = _SENTENCES.get(code, N_("Last time, the bot could not post."))  # a later version's code
    if code == FailureCause.MISSING_PERMISSIONS:
        sentence = _(sentence, permissions=join_and([_(permissions.NAMES[name]) for name in values]))
    else:
        sentence = _(sentence, code="".join(values))
    return f"⚠️ {mention_channel(channel)}: {sentence}" if channel else f"⚠️ {sentence}"


class ChannelPoster:
    def __init__(self, client: CasinoClient, channel: int) -> None:
        self._client, self._channel = client, client.get_partial_messageable(channel)

    async def send(self, screen: Screen, purpose: str) -> int:
        """Sends a message. For a few minutes Discord drops another for that `purpose`, as after a crash."""
        await self._complete(screen)
        nonce = hashlib.sha256(f"{self._channel.id}:{purpose}".encode()).hexdigest()[:24]
        roles = [discord.Object(screen.ping_role)] if screen.ping_role else False
        users = [*map(discord.Object, screen.ping_members)] or False
        mentions = discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
        sent = await self._channel.send(
            view=as_view(screen),
            files=files(screen),
            nonce=nonce,
            allowed_mentions=mentions,
            silent=screen.silent,
        )
        return sent.id

    async def edit(self, message: int, screen: Screen) -> bool:
        """Returns False if the message is deleted or Discord won't change it. A new one may still work."""
        await self._complete(screen)
        try:
            # discord.py leaves the client's own setting out of an edit that has no `content`.
            await self._channel.get_partial_message(message).edit(
                view=as_view(screen),
                attachments=files(screen),
                allowed_mentions=self._client.allowed_mentions,
            )
        except discord.HTTPException as error:
            if error.status != 400 and error.code not in (UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS):
                raise
            log.info("Could not edit a message in channel %d: code %d", self._channel.id, error.code)
            return False
        return True

    async def edit_or_send(self, message: int | None, screen: Screen, purpose: str) -> int:
        return message if message and await self.edit(message, screen) else await self.send(screen, purpose)

    async def delete(self, message: int) -> None:
        """Removes a message that is out of date. If that fails, it stays, and its buttons still work."""
        with suppress(*POST_ERRORS):
            await self._channel.get_partial_message(message).delete()

    async def _complete(self, screen: Screen) -> None:
        if isinstance(cached := self._client.get_channel(self._channel.id), GuildChannel | discord.Thread):
            await show_names(screen, partial(self._client.names.look_up, cached.guild.id))
        await draw_pictures(screen, self._client.picture_threads)

    def failure(self, error: Exception, *, overdue_by: int) -> Failure:
        """Returns why a post failed. Only a passing fault is tried again, as Discord bans for many 403s."""
        if isinstance(error, StoreError):  # nothing can be recorded, so the post stays due
            raise error
        retry_in = RETRY_SECONDS if overdue_by < GIVE_UP_AFTER else None
        if not isinstance(error, POST_ERRORS):
            log.error("A post in channel %d could not be made", self._channel.id, exc_info=error)
            return Failure(FailureCause.BOT_ERROR.stored(), retry_in)
        if isinstance(error, discord.Forbidden):
            missing = permissions.missing_in_channel(self._client, self._channel.id)
            cause = FailureCause.MISSING_PERMISSIONS if missing else FailureCause.FORBIDDEN
            failure = Failure(cause.stored(*missing))
        elif isinstance(error, discord.NotFound):
            failure = Failure(FailureCause.CHANNEL_GONE.stored())
        elif isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
            failure = Failure(FailureCause.REJECTED.stored(error.code))
        else:
            failure = Failure(FailureCause.UNREACHABLE.stored(), retry_in)
        log.warning("Could not post in channel %d: %s", self._channel.id, failure.cause)
        return failure
