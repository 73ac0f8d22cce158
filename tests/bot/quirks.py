"""What Discord and its clients do, and SimCord does not."""

import asyncio
import re
from datetime import datetime, timedelta

import discord
from simcord.backend.errors import BackendError
from simcord.http import router

UPLINK_BYTES = 3 * 125_000  # what one megabit a second carries in the three seconds of a first answer
NAME = re.compile("@\u2068(.*?)\u2069")


class Api:
    """Stands in front of SimCord's routes."""

    def __init__(self, monkeypatch):
        self.expired_tokens = []  # each use of one counts toward a ban
        self._dispatch = router.dispatch
        monkeypatch.setattr(router, "dispatch", self._call)

    def _call(self, backend, method, path, **request):
        match method, path.strip("/").split("/"):
            case "POST", ["interactions", _, _, "callback"]:
                if sum(file.fp.getbuffer().nbytes for file in request.get("files") or ()) > UPLINK_BYTES:
                    raise BackendError(404, 10062, "Unknown interaction")
            case "POST", ["channels", channel, "messages"] if int(channel) in backend.channels:
                _check_thread(backend, backend.channels[int(channel)])
            case _, ["webhooks", _, token, *_] if token in backend.interaction_tokens:
                made = discord.utils.snowflake_time(backend.interaction_tokens[token])
                if datetime.fromisoformat(backend.now_iso()) - made > timedelta(minutes=15):
                    self.expired_tokens.append(token)
                    raise BackendError(401, 50027, "Invalid Webhook Token")
        return self._dispatch(backend, method, path, **request)


def _check_thread(backend, channel):
    bot = backend.bot_user.id
    if not channel.thread_metadata:
        return
    if discord.Permissions(backend.compute_permissions(channel.guild_id, bot, channel.id)).manage_threads:
        return
    if channel.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
    if channel.type == discord.ChannelType.private_thread.value and bot not in channel.thread_members:
        raise BackendError(403, 50001, "Missing Access")


def silence_members(monkeypatch, *, at_once=True):
    """Has Discord not say who is a member, by its gateway or its API. Unless `at_once`, the bot waits."""

    async def silence(*arguments, **options):
        if at_once:
            raise TimeoutError
        await asyncio.Event().wait()

    for request in "query_members", "fetch_member":
        monkeypatch.setattr(discord.Guild, request, silence)


class Phone:
    """One member's client."""

    def __init__(self):
        self._forms = {}

    def form(self, id, values):
        """A form shows the values that were first seen under its id."""
        return values | self._forms.setdefault(id, values)


def to_a_stranger(content, cached=None):
    """As shown by a client that has cached at most one user."""
    return re.sub(
        r"<@(\d+)>", lambda match: match[0] if int(match[1]) == cached else "@unknown-user", content
    )
