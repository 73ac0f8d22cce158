"""What a channel and its players see of a live draw is gathered here, and each post is recorded."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from keno import Value
from keno.casino.core import Caller, Casino, Transaction
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import jackpot
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.casino.live.jackpot import Jackpot
from keno.casino.tickets.drafts import HouseTicket, house_ticket, on_standard_board
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import MINUTE, Cents, Draw, ServerSettings, SharedDraw, Wager, commitment
from keno.rules.draw import LiveOrigin, Proof
from keno.rules.records import LiveTicket
from keno.rules.wager import settle
from keno.store import live, servers
from keno.store.live import Totals
from keno.store.rows import DrawState, LiveDraw

NAMED_IN_LOBBY = 10
TOP_WINNERS = 3
SUMMARY_LASTS = 10 * MINUTE  # after that, nobody would notice an edit, so a result is a new message


class NoSuchDraw(Refusal):
    sentence = N_("That draw is not on record.")


class NotInDraw(Refusal):
    sentence = N_("You had no ticket in draw {draw}.")
    draw: int


class Lobby(Value):
    settings: ServerSettings
    draw: LiveDraw
    house_ticket: HouseTicket
    totals: Totals
    players: tuple[int, ...]  # the first few
    jackpot: Jackpot | None
    has_side_bets: bool  # which need a table on the standard board


class DrawResult(Value):
    draw: SharedDraw
    totals: Totals
    winners: tuple[LiveTicket, ...]

    @property
    def wheel(self) -> int | None:
        """Returns where the wheel stopped, if any ticket has the multiplier."""
        return self.draw.draw.wheel if self.totals.multiplied else None


class NearMiss(NamedTuple):
    ticket: LiveTicket
    prize: Cents  # with one more hit


class Results(Value):
    settings: ServerSettings
    draws: tuple[DrawResult, ...]  # one, or several in a row that held only carried tickets
    near_miss: NearMiss | None  # of the last draw: the ticket that one more hit would have gained most
    house_ticket: HouseTicket
    message: int | None  # in which to show them, if it has been posted


class OwnTickets(Value):
    settings: ServerSettings
    number: int
    draw: Draw
    tickets: tuple[LiveTicket, ...]
    earlier: tuple[LiveTicket, ...]  # in the other draws of the same message
    draws_left: Mapping[int, int]  # after this one, by serial


async def lobby(casino: Casino, draw: LiveDraw) -> Lobby:
    settings = await casino.settings(draw.server)
    tables = on_standard_board(casino.config.offered_tables(settings))
    return Lobby(
        settings=settings,
        draw=draw,
        house_ticket=house_ticket(settings, tables),
        has_side_bets=bool(tables),
        totals=await live.ticket_totals(casino.reader, draw),
        players=tuple(await live.first_players(casino.reader, draw, NAMED_IN_LOBBY)),
        jackpot=await jackpot.current(casino, draw.server),
    )


async def open_lobby(casino: Casino, caller: Caller) -> Lobby | None:
    """Returns the draw that is counting down in the caller's channel, if there is one."""
    await casino.heartbeat.catch_up()  # since a lobby shows a commitment
    channel = await live.find_channel(casino.reader, caller.server, caller.channel)
    coming = await live.draws_taking_tickets(casino.reader, channel, casino.now())
    return await lobby(casino, coming[0]) if coming and coming[0].closes_at else None


async def schedules(casino: Casino, server: int) -> dict[int, str]:
    """Returns the schedule of each channel that has one."""
    return {each.id: each.schedule for each in await live.scheduled_channels(casino.reader, server)}


async def results(casino: Casino, draw: LiveDraw) -> Results:
    settings, together = await casino.settings(draw.server), await _sharing_a_message(casino, draw)
    return Results(
        settings=settings,
        near_miss=_near_miss(await live.one_of_each_outcome(casino.reader, draw), draw.shared.draw),
        house_ticket=house_ticket(settings, casino.config.offered_tables(settings)),
        draws=tuple([await result(casino, each) for each in together]),
        message=next((each.result_message for each in reversed(together) if each.result_message), None),
    )


async def _sharing_a_message(casino: Casino, last: LiveDraw) -> list[LiveDraw]:
    """Returns the draws that share the message of `last`. Only those with no lobby share one."""
    first = last.number - MOST_DRAWS + 1
    together: list[LiveDraw] = []
    for draw in await live.draws_between(casino.reader, last.server, last.channel, first, last.number):
        together = [*together, draw] if together and _is_summed_up_with(together[0], draw) else [draw]
    return together


def _is_summed_up_with(first: LiveDraw, later: LiveDraw) -> bool:
    only_carried = all(draw.state == DrawState.DRAWN and not draw.has_lobby for draw in (first, later))
    return only_carried and (later.closed_at or 0) <= (first.closed_at or 0) + SUMMARY_LASTS


def _near_miss(played: list[LiveTicket], draw: Draw) -> NearMiss | None:
    misses = (NearMiss(each, _prize_with_one_more_hit(each.wager, draw)) for each in played if each.hits)
    worth_telling = (miss for miss in misses if miss.prize > max(miss.ticket.prize, miss.ticket.wager.total))
    return max(worth_telling, key=lambda miss: miss.prize - miss.ticket.prize, default=None)


def _prize_with_one_more_hit(wager: Wager, draw: Draw) -> Cents:
    """Returns the most that one more hit would pay, in any group. A side bet has no numbers, so it gets 0."""
    missed = (set(group).difference(draw.balls) for group in wager.selection.shown_groups)
    luckier = (replace(draw, balls=(*draw.balls, min(numbers))) for numbers in missed if numbers)
    return max((settle(wager, each).prize for each in luckier), default=0)


async def result(casino: Casino, draw: LiveDraw) -> DrawResult:
    winners = tuple(await live.best_in_draw(casino.reader, draw, TOP_WINNERS))
    return DrawResult(draw=draw.shared, totals=await live.ticket_totals(casino.reader, draw), winners=winners)


async def own_tickets(casino: Casino, caller: Caller, first: int, last: int) -> OwnTickets:
    """Returns the player's tickets in those draws, with the balls of the latest in which they had any."""
    server, channel = caller.server, caller.channel
    bought = await live.tickets_held(casino.reader, server, channel, caller.player, first, last + MOST_DRAWS)
    if not (held := [ticket for ticket in bought if ticket.draw <= last]):
        raise Refused(NotInDraw(draw=last))
    draw = await drawn(casino, server, channel, held[-1].draw)
    return OwnTickets(
        settings=await casino.settings(caller.server),
        number=draw.number,
        draw=draw.shared.draw,
        tickets=tuple(ticket for ticket in held if ticket.draw == draw.number),
        earlier=tuple(ticket for ticket in held if ticket.draw < draw.number),
        draws_left=Counter(ticket.serial for ticket in bought if ticket.draw > draw.number),
    )


async def commitments(casino: Casino, caller: Caller, first: int, last: int) -> dict[int, str]:
    """Returns the commitments of those draws, by number."""
    await casino.heartbeat.catch_up()
    if not (found := await live.draws_between(casino.reader, caller.server, caller.channel, first, last)):
        raise Refused(NoSuchDraw())
    return {draw.number: commitment(draw.seed) for draw in found}


async def drawn(casino: Casino, server: int, channel: int, number: int, seed_ends: str = "") -> LiveDraw:
    """Returns a draw that has its balls, or refuses. A button gives `seed_ends`, from `SharedDraw.id`."""
    draw = await live.find_draw(casino.reader, server, channel, number)
    if not draw or draw.state != DrawState.DRAWN or not draw.seed.endswith(seed_ends):
        raise Refused(NoSuchDraw())
    return draw


async def verify_draw(casino: Casino, server: int, origin: LiveOrigin) -> Proof:
    stored = await drawn(casino, server, origin.channel, origin.number)
    sold = await live.tickets_in_draw(casino.reader, stored)
    proof = stored.shared.verify([ticket.line for ticket in sold])
    return replace(proof, uses_wheel=any(ticket.wager.multiplier for ticket in sold))


async def posts_due(casino: Casino) -> list[LiveDraw]:
    """Returns the open draws whose lobby is out of date, and the closed ones whose result is due."""
    found = await live.draws_due(casino.reader, "lobby_due_at", casino.now())
    found += await live.draws_due(casino.reader, "result_due_at", casino.now())
    return sorted(found, key=lambda draw: draw.number)


@asynccontextmanager
async def _updating(
    casino: Casino, draw: LiveDraw, cause: str = ""
) -> AsyncIterator[tuple[Transaction, LiveDraw]]:
    """Yields the draw as it now stands, since it may have changed during the post, and then saves it."""
    async with casino.transaction(draw.server) as transaction:
        stored = await live.find_draw(transaction.sql, draw.server, draw.channel, draw.number) or draw
        yield transaction, stored
        await live.save_draws(transaction.sql, [stored])
        await servers.set_last_failure(transaction.sql, draw.server, draw.channel, cause, transaction.now)


async def lobby_posted(casino: Casino, draw: LiveDraw, message: int | None, tickets_shown: int) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        is_outdated = (stored.seed, stored.lobby_due_at) != (draw.seed, draw.lobby_due_at)
        stored.lobby_message, stored.lobby_due_at = message, None
        tickets = (await live.ticket_totals(transaction.sql, stored)).tickets
        if stored.state == DrawState.CALLED_OFF:
            stored.result_due_at = transaction.now
        elif not stored.is_over and (is_outdated or tickets != tickets_shown):
            stored.lobby_due_at = transaction.now + LOBBY_EDIT_DELAY


async def result_posted(
    casino: Casino, draw: LiveDraw, message: int | None, edit_in: int | None = None
) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        stored.result_message = message
        stored.result_due_at = None if edit_in is None else transaction.now + edit_in


async def post_failed(casino: Casino, draw: LiveDraw, cause: str, retry_in: int | None) -> None:
    """Puts off the post that was due, or gives it up. The draw is played and paid all the same."""
    async with _updating(casino, draw, cause) as (transaction, stored):
        retry_at = None if retry_in is None else transaction.now + retry_in
        if draw.is_over:
            stored.result_due_at = retry_at
        elif not stored.is_over:
            stored.lobby_due_at = retry_at
