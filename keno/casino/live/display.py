"""What a channel and its players are shown of a live draw. Nothing here writes."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.core.transaction import Transaction
from keno.casino.live import jackpot
from keno.casino.live.channels import LOBBY_EDIT_DELAY, HouseTicket, house_ticket
from keno.casino.live.jackpot import Jackpot
from keno.casino.tickets.drafts import on_standard_board
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules.calendar import MINUTE
from keno.rules.draw import Draw, commitment
from keno.rules.money import Cents
from keno.rules.records import LiveTicket
from keno.rules.settings import ServerSettings
from keno.rules.wager import SideBet, Wager, settle
from keno.store import live, servers
from keno.store.live import Totals
from keno.store.rows import DrawState, LiveDraw

NAMED_IN_LOBBY = 20
TOP_WINNERS = 5
SUMMARY_LASTS = 10 * MINUTE  # after that, nobody would notice an edit, so a result is a new message


class NoSuchDraw(Refusal):
    sentence = N_("That draw is not on record.")


class NotInDraw(Refusal):
    sentence = N_("You had no ticket in draw {draw}.")
    draw: int


@dataclass(frozen=True, kw_only=True)
class Lobby:
    settings: ServerSettings
    number: int
    closes_at: int
    commitment: str
    house_ticket: HouseTicket
    totals: Totals
    players: tuple[int, ...]  # the first few
    jackpot: Jackpot | None
    side_bets: tuple[Wager, ...] = ()  # at the house ticket's price


@dataclass(frozen=True, kw_only=True)
class DrawResult:
    number: int
    balls: tuple[int, ...]
    seed: str
    totals: Totals
    winners: tuple[LiveTicket, ...]
    wheel: int | None = None  # if any ticket has the multiplier


@dataclass(frozen=True, kw_only=True)
class NearMiss:
    ticket: LiveTicket
    prize: Cents  # with one more hit


@dataclass(frozen=True, kw_only=True)
class Results:
    settings: ServerSettings
    draws: tuple[DrawResult, ...]  # one, or several in a row that held only carried tickets
    near_miss: NearMiss | None  # of the last draw: the ticket that one more hit would have gained most
    carried_on: int  # tickets of the last draw that are in the next one too
    house_ticket: HouseTicket
    jackpot: Jackpot | None
    message: int | None  # in which to show them, if it has been posted


@dataclass(frozen=True, kw_only=True)
class OwnTickets:
    settings: ServerSettings
    number: int
    draw: Draw
    tickets: tuple[LiveTicket, ...]
    earlier: tuple[LiveTicket, ...]  # in the other draws of the same message
    draws_left: Mapping[int, int]  # after this one, by serial

    @property
    def balls(self) -> tuple[int, ...]:
        return self.draw.balls


async def lobby(casino: Casino, draw: LiveDraw) -> Lobby:
    settings = await casino.settings(draw.server)
    tables = on_standard_board(casino.config.offered_tables(settings))
    house = house_ticket(settings, tables)
    return Lobby(
        settings=settings,
        house_ticket=house,
        side_bets=tuple(
            Wager(selection=side_bet, stake=house.price, table=table)
            for table in list(tables.values())[:1]  # which one makes no difference to a side bet
            for side_bet in SideBet
        ),
        number=draw.number,
        closes_at=draw.closes_at or 0,
        commitment=commitment(draw.seed),
        totals=await live.ticket_totals(casino.reader, draw),
        players=tuple(await live.first_players(casino.reader, draw, NAMED_IN_LOBBY)),
        jackpot=await jackpot.current(casino, draw.server),
    )


async def results(casino: Casino, draw: LiveDraw) -> Results:
    settings, together = await casino.settings(draw.server), await _sharing_a_message(casino, draw)
    return Results(
        settings=settings,
        near_miss=_near_miss(await live.one_of_each_outcome(casino.reader, draw), draw.draw),
        carried_on=await live.carried_on(casino.reader, draw),
        house_ticket=house_ticket(settings, casino.config.offered_tables(settings)),
        draws=tuple([await result(casino, each) for each in together]),
        jackpot=await jackpot.current(casino, draw.server),
        message=next((each.result_message for each in reversed(together) if each.result_message), None),
    )


async def _sharing_a_message(casino: Casino, last: LiveDraw) -> list[LiveDraw]:
    """Draws in a row that held only carried tickets share a summary, while its first is recent."""
    first = last.number - MOST_DRAWS + 1
    together: list[LiveDraw] = []
    for draw in await live.draws_between(casino.reader, last.server, last.channel, first, last.number):
        if together and not (
            _only_carried(together[0])
            and _only_carried(draw)
            and (draw.closed_at or 0) <= (together[0].closed_at or 0) + SUMMARY_LASTS
        ):
            together = []
        together.append(draw)
    return together


def _only_carried(draw: LiveDraw) -> bool:
    return draw.state == DrawState.DRAWN and not draw.has_lobby


def _near_miss(played: list[LiveTicket], draw: Draw) -> NearMiss | None:
    misses = (
        NearMiss(ticket=each, prize=_prize_with_one_more_hit(each.wager, draw))
        for each in played
        if each.hits
    )
    worth_telling = (miss for miss in misses if miss.prize > max(miss.ticket.prize, miss.ticket.wager.total))
    return max(worth_telling, key=lambda miss: miss.prize - miss.ticket.prize, default=None)


def _prize_with_one_more_hit(wager: Wager, draw: Draw) -> Cents:
    """In whichever group it would pay most. A side bet has no numbers, so it has no near miss."""
    missed = (set(group).difference(draw.balls) for group in wager.selection.shown_groups)
    luckier = (replace(draw, balls=(*draw.balls, min(numbers))) for numbers in missed if numbers)
    return max((settle(wager, each).prize for each in luckier), default=0)


async def result(casino: Casino, draw: LiveDraw) -> DrawResult:
    totals = await live.ticket_totals(casino.reader, draw)
    return DrawResult(
        number=draw.number,
        balls=draw.drawn_balls,
        wheel=draw.draw.wheel if totals.multiplied else None,
        seed=draw.seed,
        totals=totals,
        winners=tuple(await live.best_in_draw(casino.reader, draw, TOP_WINNERS)),
    )


async def own_tickets(casino: Casino, caller: Caller, first: int, last: int) -> OwnTickets:
    """The player's tickets in those draws, with the balls of the latest in which they had any."""
    ahead = last + MOST_DRAWS
    bought = await live.tickets_held(
        casino.reader, caller.server, caller.channel, caller.player, first, ahead
    )
    if not (held := [ticket for ticket in bought if ticket.draw <= last]):
        raise Refused(NotInDraw(draw=last))
    draw = await drawn(casino, caller.server, caller.channel, held[-1].draw)
    return OwnTickets(
        settings=await casino.settings(caller.server),
        number=draw.number,
        draw=draw.draw,
        tickets=tuple(ticket for ticket in held if ticket.draw == draw.number),
        earlier=tuple(ticket for ticket in held if ticket.draw < draw.number),
        draws_left=Counter(ticket.serial for ticket in bought if ticket.draw > draw.number),
    )


async def commitments(casino: Casino, caller: Caller, first: int, last: int) -> dict[int, str]:
    """By draw."""
    await casino.heartbeat.catch_up()
    if not (found := await live.draws_between(casino.reader, caller.server, caller.channel, first, last)):
        raise Refused(NoSuchDraw())
    return {draw.number: commitment(draw.seed) for draw in found}


async def drawn(casino: Casino, server: int, channel: int, number: int, seed_ends: str = "") -> LiveDraw:
    """Refuses a draw that has no balls.

    A button gives the end of its draw's seed, since after a restore the same numbers come round again.
    """
    draw = await live.find_draw(casino.reader, server, channel, number)
    if not draw or draw.state != DrawState.DRAWN or not draw.seed.endswith(seed_ends):
        raise Refused(NoSuchDraw())
    return draw


async def posts_due(casino: Casino) -> list[LiveDraw]:
    """Open draws whose lobby is out of date, and closed draws whose animation or result is due."""
    found = await live.draws_due(casino.reader, "lobby_due_at", casino.now())
    found += await live.draws_due(casino.reader, "result_due_at", casino.now())
    return sorted(found, key=lambda draw: draw.number)


@asynccontextmanager
async def _updating(
    casino: Casino, draw: LiveDraw, trouble: str = ""
) -> AsyncIterator[tuple[Transaction, LiveDraw]]:
    """Reads the draw again, since it may have changed while Discord was being called."""
    async with casino.transaction(draw.server) as transaction:
        stored = await live.find_draw(transaction.sql, draw.server, draw.channel, draw.number) or draw
        yield transaction, stored
        await live.save_draws(transaction.sql, [stored])
        await servers.set_trouble(transaction.sql, draw.server, draw.channel, trouble, transaction.now)


async def lobby_posted(casino: Casino, draw: LiveDraw, message: int | None, tickets_shown: int) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        stored.lobby_message, stored.lobby_due_at = message, None
        if stored.state == DrawState.CALLED_OFF:
            stored.result_due_at = transaction.now
        elif not stored.is_over and (
            stored.seed != draw.seed
            or (await live.ticket_totals(transaction.sql, stored)).tickets != tickets_shown
        ):
            stored.lobby_due_at = transaction.now + LOBBY_EDIT_DELAY


async def result_posted(
    casino: Casino, draw: LiveDraw, message: int | None, edit_in: int | None = None
) -> None:
    async with _updating(casino, draw) as (transaction, stored):
        stored.result_message = message
        stored.result_due_at = None if edit_in is None else transaction.now + edit_in


async def post_failed(casino: Casino, draw: LiveDraw, trouble: str, retry_in: int | None) -> None:
    """Puts off the post that was due, or gives it up. The draw is played and paid all the same."""
    async with _updating(casino, draw, trouble) as (transaction, stored):
        retry_at = None if retry_in is None else transaction.now + retry_in
        if draw.is_over:
            stored.result_due_at = retry_at
        elif not stored.is_over:
            stored.lobby_due_at = retry_at
