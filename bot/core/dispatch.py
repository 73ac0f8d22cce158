"""The one way in for commands, buttons, menus and forms: it answers in time, and always truthfully."""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from enum import StrEnum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.core import notes
from bot.core.admission import Verdict, counts
from bot.core.context import Context, Interaction
from bot.core.layout import Answer, BaseControl, Edit, Screen, answer_in_members_language
from bot.core.names import show_names
from bot.core.replies import NETWORK_ERRORS, Reply, draw_pictures
from keno.casino.core import caller
from keno.casino.core.casino import Busy
from keno.refusals import Refused
from keno.store.database import StoreError

log = logging.getLogger(__name__)

P = ParamSpec("P")
Handler = Callable[[Context], Awaitable[Answer]]
ControlHandler = TypeVar("ControlHandler", bound=Callable[..., Awaitable[Answer]])

DEADLINE = 3.0  # seconds that Discord gives for a first answer
DEFER_AFTER = 2.0  # of those seconds
_handlers: dict[str, tuple[Callable[..., Awaitable[Answer]], inspect.Signature]] = {}  # by control


def command(
    handler: Callable[Concatenate[Context, P], Awaitable[Answer]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a handler the callback of a slash command. Its arguments after the context are the options."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await serve(interaction, lambda context: handler(context, *args, **options))

    return callback


def handles(control: BaseControl) -> Callable[[ControlHandler], ControlHandler]:
    """Routes a control to a handler. Its arguments after the context come from the control's id."""

    def register(handler: ControlHandler) -> ControlHandler:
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


async def serve(interaction: Interaction, handler: Handler) -> None:
    admission, age = interaction.client.admission, interaction.client.ages.of(interaction.id)
    if admission.is_repeat(interaction.id):
        return
    if age is not None and age >= DEADLINE:
        counts.setbacks["expired"] += 1
        return
    arrived_at = time.monotonic()
    on_a_post = bool(interaction.message and not interaction.message.interaction_metadata)
    with admission.admit(interaction.user.id, on_a_post=on_a_post) as verdict, caller.watching_effect():
        if verdict is Verdict.DROP:
            counts.setbacks["dropped"] += 1
            return
        answer_in_members_language(interaction)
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
            log.warning(
                "The reply to %s was not delivered: %s %s", interaction.id, type(error).__name__, cause
            )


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
        return notes.refused(refused)
    except Exception as error:
        return _failure(context, error)
    return answer


async def _complete(context: Context, screen: Screen, *, cached: int | None) -> None:
    await show_names(screen, context.members, cached=cached)
    await draw_pictures(screen, context.client.picture_threads)


def _failure(context: Context, error: Exception) -> Screen:
    counts.setbacks["failed"] += 1
    reference = f"{context.interaction.id:x}"[-8:]
    if isinstance(error, StoreError):
        log.error("Error %s: the database failed: %s", reference, error)
    else:
        log.error("Error %s in interaction %s", reference, context.interaction.id, exc_info=error)
    return notes.failure(reference, caller.effect_so_far(), database=isinstance(error, StoreError))
