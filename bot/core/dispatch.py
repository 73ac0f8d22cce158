"""Every command, button, menu and form comes in here, and is answered in time and truthfully."""

import asyncio
import inspect
import logging
import time
from collections import UserString
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from functools import partial, wraps
from typing import Any, TypeVar, cast

import aiohttp
import discord
from discord import app_commands

from bot.core import forms, layout, notes
from bot.core.admission import Verdict, counts
from bot.core.context import Context, Interaction
from bot.core.layout import NETWORK_ERRORS, Answer, BaseControl, Control, Edit, Form, Screen, as_view, files
from bot.core.names import show_names
from keno.casino.core import caller
from keno.casino.core.casino import Busy
from keno.casino.tickets.open_tickets import TicketClosed
from keno.i18n import _
from keno.refusals import Refused
from keno.store import StoreError

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[Answer]]
AnyHandler = TypeVar("AnyHandler", bound=Callable[..., Awaitable[Answer]])

DEADLINE = 3.0  # seconds that Discord gives for a first answer
DEFER_AFTER = 2.0  # of those seconds
ALREADY_ANSWERED = 40060
LARGEST_FIRST_ANSWER = 256 * 1024  # bytes of files, which a home's uplink must send within the deadline
TOKEN_LASTS = timedelta(minutes=14)  # Discord's 15, less the time that an answer may have taken
# Discord's name for a token's first message. This is the one use that discord.py does not document: it
# expects a numeric id, and has no other way to the reply to an earlier interaction. It would escape the
# "@" of a real `str`.
_ORIGINAL_MESSAGE: Any = UserString("@original")
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_handlers: dict[str, tuple[Callable[..., Awaitable[Answer]], inspect.Signature]] = {}  # by control


class Commands(app_commands.Group):
    """Each subcommand of this group is a handler, whose arguments after the context are its options."""

    def handler(self, description: str, name: str = "") -> Callable[[AnyHandler], AnyHandler]:
        def register(handler: AnyHandler) -> AnyHandler:
            @wraps(handler)
            async def callback(interaction: Interaction, /, **options: Any) -> None:
                await serve(interaction, lambda context: handler(context, **options))

            self.command(name=name or handler.__name__, description=description)(callback)
            return handler

        return register


def handles(control: BaseControl) -> Callable[[AnyHandler], AnyHandler]:
    """Routes a control to a handler. Its arguments after the context come from the control's id."""

    def register(handler: AnyHandler) -> AnyHandler:
        if control in _handlers:
            raise TypeError(f"{control!r} has two handlers")
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        for parameter in parameters:
            kind = parameter.annotation
            if kind not in (int, str) and not (isinstance(kind, type) and issubclass(kind, StrEnum)):
                raise TypeError(f"The id of {control!r} can hold an int, a str or a StrEnum, not {parameter}")
        _handlers[control] = handler, inspect.Signature(parameters)
        return handler

    return register


def handler_for(custom_id: str) -> Handler | None:
    """Returns the control's handler, given as many of the id's arguments as it takes, or None."""
    name, *texts = custom_id.split(":")
    if name not in _handlers:
        return None
    handler, signature = _handlers[name]
    try:
        given = signature.bind(*texts[: len(signature.parameters)]).arguments
        arguments = [signature.parameters[each].annotation(text) for each, text in given.items()]
    except (TypeError, ValueError):
        # An error, which fails any test that presses the control: its screen and its handler disagree.
        log.error("The id %r does not fit its handler, which takes %s", custom_id, signature)
        return None
    return lambda context: handler(context, *arguments)


async def route(context: Context) -> Answer:
    handler = handler_for(context.data["custom_id"])
    return await handler(context) if handler else notes.outdated()


@handles(Control.BACK_TO_FORM)
async def reopen_form(context: Context, key: str) -> Answer:
    too_old = _("That form is too old, and nothing in it was saved. Please open it again.")
    return forms.remembered.get(key) or Edit(notes.note(too_old))


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type in _CONTROLS:
        await serve(interaction, route)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answers what fails before a handler runs, as when Discord still lists an older command."""

    async def fail(context: Context) -> Answer:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            return notes.outdated()
        raise error

    if isinstance(error, app_commands.CommandInvokeError):
        log.error("Interaction %s failed outside its handler", interaction.id, exc_info=error)
    elif interaction.type is discord.InteractionType.application_command:
        await serve(interaction, fail)


class Reply:
    """Sends a handler's answer: in one call when it is prompt, and in the right steps after a defer."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self.acknowledged = False
        self._thinking = False  # a private placeholder is waiting to be filled in

    @property
    def _edit_call(self) -> Callable[..., Awaitable[object]]:
        asked = self._interaction
        return asked.edit_original_response if self.acknowledged else asked.response.edit_message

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
        data = cast(dict[str, Any], self._interaction.data)
        if data.get("component_type") == discord.ComponentType.select.value:
            with suppress(discord.HTTPException):  # its message may have gone, and the answer matters more
                await _call(self._edit_call)
                self.acknowledged = True

    async def _defer_if_large(self, screen: Screen) -> None:
        size = sum(len(data) for data in screen.files.values() if not callable(data))
        if size > LARGEST_FIRST_ANSWER and not self.acknowledged:
            await self.defer()

    async def _open(self, form: Form) -> None:
        if self.acknowledged:  # a form can only be a first answer
            await self._send(notes.note(_("I was too slow to open the form. Please press the button again.")))
            return
        await _call(lambda: self._interaction.response.send_modal(forms.as_modal(form)))
        self.acknowledged = True

    async def _edit(self, screen: Screen) -> None:
        await self._defer_if_large(screen)
        await _call(lambda: self._edit_call(view=as_view(screen), attachments=files(screen)))
        self.acknowledged, self._thinking = True, False

    async def _send(self, screen: Screen) -> None:
        interaction = self._interaction
        await self._defer_if_large(screen)
        if self._thinking and not screen.public:
            await self._edit(screen)
        else:
            if self._thinking:
                await self._edit(notes.note(_("Done. The result is below.")))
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
                if layout.control_id_on(await webhook.fetch_message(_ORIGINAL_MESSAGE), Control.CANCEL):
                    closed = notes.note(_("This ticket is closed. What took its place is shown below."))
                    await webhook.edit_message(_ORIGINAL_MESSAGE, view=as_view(closed), attachments=[])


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


async def serve(interaction: Interaction, handler: Handler) -> None:
    """Answers with what the handler returns, unless the interaction is a repeat, late or one too many."""
    admission, age = interaction.client.admission, interaction.client.ages.of(interaction.id)
    if admission.is_repeat(interaction.id):
        return
    if age is not None and age >= DEADLINE:
        counts.setbacks["expired"] += 1
        return
    arrived_at = time.monotonic()
    on_a_post = bool(interaction.message and not interaction.message.interaction_metadata)
    with admission.admit(interaction.user.id, on_a_post=on_a_post) as verdict, caller.watching_commits():
        if verdict is Verdict.DROP:
            counts.setbacks["dropped"] += 1
            return
        layout.answer_in_members_language(interaction)
        context, reply = Context(interaction), Reply(interaction)
        try:
            if verdict is Verdict.REFUSE:
                counts.setbacks["busy"] += 1
                await reply.give(notes.refused(Refused(Busy())))
            else:
                # A crowd delays even a defer, so the larger it is, the sooner one is sent.
                defer_in = 0 if age is None else DEFER_AFTER * (1 - admission.crowding) - age
                await _answer(context, reply, handler, defer_in=defer_in)
            counts.add_reply(time.monotonic() - arrived_at)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            counts.setbacks["undelivered"] += 1
            # Only the error's kind and code: the text of a network error can hold the reply's token.
            cause = f"{error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else ""
            kind = type(error).__name__
            log.warning("The reply to %s was not delivered: %s %s", interaction.id, kind, cause)


async def _answer(context: Context, reply: Reply, handler: Handler, *, defer_in: float) -> None:
    if defer_in <= 0:  # no money moves until it is known that the player can still be told
        await reply.defer()
    work = asyncio.create_task(_prepare(context, handler))
    try:
        if not reply.acknowledged and not (await asyncio.wait([work], timeout=defer_in))[0]:
            await reply.defer()
    finally:
        answer = await work  # even if the defer failed, the work counts against the limits until it ends
    try:
        await reply.give(answer)
    except NETWORK_ERRORS:
        raise
    except Exception as error:
        if isinstance(error, discord.HTTPException) and error.status not in (400, 413):
            raise
        await reply.give(_failure(context, error))  # the screen is at fault, not the interaction


async def _prepare(context: Context, handler: Handler) -> Answer:
    try:
        answer = await handler(context)
        # A reply carries the user whose interaction made it, so everyone who sees it has them cached.
        if isinstance(answer, Edit):
            await _complete(context, answer.screen, cached=context.message_owner)
        if isinstance(new := answer.follow_up if isinstance(answer, Edit) else answer, Screen):
            await _complete(context, new, cached=context.caller.player)
    except Refused as refused:
        counts.setbacks["refused"] += 1
        return _refusal(context, refused)
    except Exception as error:
        return _failure(context, error)
    return answer


def _refusal(context: Context, refused: Refused) -> Answer:
    screen, interaction = notes.refused(refused), context.interaction
    if isinstance(refused.reasons[0], TicketClosed):
        # The controls of a closed ticket are of no more use, so its refusal takes its place.
        return Edit(screen) if interaction.message and not context.on_public_message else screen
    is_form = interaction.type is discord.InteractionType.modal_submit
    if is_form and (back := layout.row(forms.way_back(context.data["custom_id"], context.fields))):
        screen.container.add_item(back)
    return screen


async def _complete(context: Context, screen: Screen, *, cached: int | None) -> None:
    await show_names(screen, context.members, cached=cached)
    await layout.draw_pictures(screen, context.client.picture_threads)


def _failure(context: Context, error: Exception) -> Screen:
    counts.setbacks["failed"] += 1
    reference = f"{context.interaction.id:x}"[-8:]
    if isinstance(error, StoreError):
        log.error("Error %s: the database failed: %s", reference, error)
    else:
        log.error("Error %s in interaction %s", reference, context.interaction.id, exc_info=error)
    return notes.failure(reference, caller.commit_status(), database=isinstance(error, StoreError))
