"""The controls on a ticket."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import ParamSpec

from bot.boundary import handles
from bot.controls import Control
from bot.handlers.live import require_stage
from bot.layout import Answer, Edit
from bot.screens import live, notes, result
from bot.screens.ticket import band, cancelled, stake_form, ticket
from bot.visit import Visit
from keno.casino import play, sales, tickets
from keno.casino.slips import Ticket, Typed
from keno.rules.refusals import Refused, Why, refusal

P = ParamSpec("P")


def on_ticket(handler: Callable[P, Awaitable[Answer]]) -> Callable[P, Awaitable[Answer]]:
    """A ticket that turns out to be closed loses its controls."""

    @wraps(handler)
    async def closing(*args: P.args, **kwargs: P.kwargs) -> Answer:
        try:
            return await handler(*args, **kwargs)
        except Refused as refused:
            if refused.problems[0].why is not Why.TICKET_CLOSED:
                raise
            return Edit(notes.refused(refused))

    return closing


@handles(Control.NUMBERS)
@on_ticket
async def choose(visit: Visit, id: str, first: int) -> Answer:
    chosen = [int(value) for value in visit.values]
    return Edit(ticket(await tickets.choose(visit.casino, visit.seat, id, band(first), chosen)))


@handles(Control.TABLE)
@on_ticket
async def move_to(visit: Visit, id: str) -> Answer:
    return Edit(ticket(await tickets.move_to(visit.casino, visit.seat, id, visit.values[0])))


@handles(Control.QUICK)
@on_ticket
async def quick_pick(visit: Visit, id: str) -> Answer:
    return Edit(ticket(await tickets.pick_for_me(visit.casino, visit.seat, id)))


@handles(Control.CLEAR)
@on_ticket
async def clear(visit: Visit, id: str) -> Answer:
    return Edit(ticket(await tickets.clear(visit.casino, visit.seat, id)))


@handles(Control.STAKE)
@on_ticket
async def ask_stake(visit: Visit, id: str) -> Answer:
    current = await tickets.peek(visit.casino, visit.seat)
    if current.slip.id != id:
        raise refusal(Why.TICKET_CLOSED)
    return stake_form(current)


@handles(Control.RESTAKE)
@on_ticket
async def restake(visit: Visit, id: str) -> Answer:
    fields = visit.fields
    stakes = [*fields.get("preset", ()), *filter(None, [fields.get("amount", "").strip()])]
    if len(stakes) > 1:
        raise refusal(Why.TWO_STAKES)
    typed = Typed(next(iter(stakes), None), None, None, int(fields["rounds"][0]), fields.get("stop") == ["1"])
    return Edit(ticket(await tickets.restake(visit.casino, visit.seat, id, typed)))


@handles(Control.CANCEL)
@on_ticket
async def cancel(visit: Visit, id: str) -> Answer:
    await tickets.cancel(visit.casino, visit.seat, id)
    return Edit(cancelled())


@handles(Control.PLAY)
@on_ticket
async def press_play(visit: Visit, id: str, revision: int) -> Answer:
    visit.key = tickets.request_key(id)
    outcome = await play.press_play(visit.casino, visit.seat, id, revision)
    if isinstance(outcome, Ticket):
        return Edit(ticket(outcome))
    screen = result.result(outcome)
    if outcome.repeat:  # the first tap's answer is on this message, or on its way
        return screen
    return Edit(result.ticket_closed(outcome), then=screen) if screen.public else Edit(screen)


@handles(Control.BUY)
@on_ticket
async def press_buy(visit: Visit, id: str, revision: int, draw: int) -> Answer:
    require_stage(visit)
    visit.key = tickets.request_key(id)
    outcome = await sales.press_buy(visit.casino, visit.seat, id, revision, draw)
    return Edit(ticket(outcome) if isinstance(outcome, Ticket) else live.receipt(outcome))
