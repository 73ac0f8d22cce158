"""Sends a handler's answer: in one call when it is prompt, and in the right steps after a defer."""

import asyncio
import io
import time
from collections import UserString
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, cast

import aiohttp
import discord
from discord import Message

from bot.core import notes
from bot.core.context import Interaction
from bot.core.layout import Answer, Control, Edit, Form, Screen, as_modal, as_view, control_id_on
from keno.i18n import speaking

ALREADY_ANSWERED = 40060
LARGEST_FIRST_ANSWER = 256 * 1024  # bytes of files, which a home's uplink must send within the deadline
TOKEN_LASTS = timedelta(minutes=14)  # Discord's 15, less the time that an answer may have taken
# Discord's name for a token's first message. This is the one use that discord.py does not document: it
# expects a numeric id, and has no other way to the reply to an earlier interaction. It would escape the
# "@" of a real `str`.
_ORIGINAL_MESSAGE: Any = UserString("@original")
NETWORK_ERRORS = (OSError, aiohttp.ClientError)


async def draw_pictures(screen: Screen, threads: Executor) -> None:
    for name, file in screen.files.items():
        if callable(file):
            draw = speaking(screen.language)(file)
            screen.files[name] = await asyncio.get_running_loop().run_in_executor(threads, draw)


def files(screen: Screen) -> list[discord.File]:
    """Of a screen whose pictures are drawn. A file can be sent only once, so each try makes its own."""
    return [discord.File(io.BytesIO(data), name) for name, data in screen.files.items() if not callable(data)]


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self.acknowledged = False
        self._thinking = False  # a private placeholder is waiting to be filled in

    async def defer(self) -> None:
        """A defer fixes whether the reply is private, and a refusal has to be."""
        thinking = self._interaction.message is None
        defer = partial(self._interaction.response.defer, ephemeral=True, thinking=thinking)
        await (self._create_message(defer) if thinking else _call(defer))
        self.acknowledged, self._thinking = True, thinking

    async def give(self, answer: Answer) -> None:
        if isinstance(answer, Screen):
            await self._reset_menu()
            await self._send(answer)
        elif isinstance(answer, Edit):
            await self._edit(answer.screen)
            if answer.follow_up:
                await self._send(answer.follow_up)
        else:
            await self._open(answer)

    async def _reset_menu(self) -> None:
        """A menu won't send the choice that it still shows, and an edit that changes nothing clears it."""
        interaction, data = self._interaction, cast(dict[str, Any], self._interaction.data)
        if data.get("component_type") == discord.ComponentType.select.value:
            edit = (
                interaction.edit_original_response if self.acknowledged else interaction.response.edit_message
            )
            with suppress(discord.HTTPException):  # its message may have gone, and the answer matters more
                await _call(edit)
                self.acknowledged = True

    async def _defer_if_large(self, screen: Screen) -> None:
        size = sum(len(data) for data in screen.files.values() if not callable(data))
        if size > LARGEST_FIRST_ANSWER and not self.acknowledged:
            await self.defer()

    async def _open(self, form: Form) -> None:
        if self.acknowledged:  # a form can only be a first answer
            return await self._send(notes.too_slow_for_a_form())
        await _call(lambda: self._interaction.response.send_modal(as_modal(form)))
        self.acknowledged = True
        return None

    async def _edit(self, screen: Screen) -> None:
        interaction = self._interaction
        await self._defer_if_large(screen)
        edit = interaction.edit_original_response if self.acknowledged else interaction.response.edit_message
        await _call(lambda: edit(view=as_view(screen), attachments=files(screen)))
        self.acknowledged, self._thinking = True, False

    async def _send(self, screen: Screen) -> None:
        interaction = self._interaction
        await self._defer_if_large(screen)
        if self._thinking and not screen.public:
            await self._edit(screen)
        else:
            if self._thinking:
                await self._edit(notes.result_follows())
            send: Any = interaction.followup.send if self.acknowledged else interaction.response.send_message
            await self._create_message(
                lambda: send(view=as_view(screen), files=files(screen), ephemeral=not screen.public)
            )
            self.acknowledged = True
        if screen.ticket_to_close:
            await self._close_ticket(screen.ticket_to_close)

    async def _create_message(self, call: Callable[[], Awaitable[object]]) -> None:
        """A new message's id holds the time by Discord's clock."""
        began, clock = time.monotonic(), self._interaction.client.ages
        match await _call(call):
            case discord.InteractionCallbackResponse(message_id=int(message)) | discord.Message(id=message):
                clock.measure(message, round_trip=time.monotonic() - began)

    async def _close_ticket(self, reply_token: str) -> None:
        """Its message may be dismissed or too old to edit. Its controls then say that it is closed."""
        opened_by, _space, token = reply_token.partition(" ")
        if self._interaction.created_at - discord.utils.snowflake_time(int(opened_by)) > TOKEN_LASTS:
            return  # an expired token gets a 401, and Discord bans a bot that collects those
        # A private message can be edited only with the token of the interaction that it answered.
        application, client = self._interaction.application_id, self._interaction.client
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            async with aiohttp.ClientSession() as session:  # SimCord's client has none to lend
                webhook = discord.Webhook.partial(application, token, session=session, client=client)
                # If the ticket followed a defer, its token names the message whose button was pressed.
                if is_ticket(await webhook.fetch_message(_ORIGINAL_MESSAGE)):
                    closed = as_view(notes.ticket_replaced())
                    await webhook.edit_message(_ORIGINAL_MESSAGE, view=closed, attachments=[])


async def _call(call: Callable[[], Awaitable[object]]) -> object:
    """discord.py retries a 429 or a 5xx, but on Linux not a reset connection."""
    try:
        try:
            return await call()
        except NETWORK_ERRORS:
            return await call()
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:  # which means that a try whose response was lost got through
            raise
        return None


def is_ticket(message: Message) -> bool:
    return bool(control_id_on(message, Control.CANCEL))
