"""Selling tickets for live draws, and refunding those that will not be played."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from keno.casino import limits, slips, tickets
from keno.casino.account import Account
from keno.casino.books import Books
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.casino.slips import Slip, Ticket, Typed
from keno.casino.upcoming import closing_time, upcoming
from keno.rules.draw import commitment
from keno.rules.house import House
from keno.rules.money import Cents
from keno.rules.picks import spell, unspell
from keno.rules.refusals import Problem, Refused, Why, problem, refusal
from keno.store import live
from keno.store.rows import Draw, LiveTicket, Reason, Request

MOST_TICKETS = 5  # for one player in one draw
LOBBY_PAUSE = 5  # seconds for which changes to a lobby are gathered into one edit

Choice = Callable[[Account, list[Problem]], Slip | Ticket]


@dataclass(frozen=True)
class Purchase:
    house: House
    slip: Slip
    serial: int
    draw: int  # the first
    closes_at: int
    commitments: tuple[str, ...]  # one for each draw
    bankroll: Cents
    notices: tuple[Problem, ...]
    closes: str = ""  # the screen of a ticket that this purchase used up


async def buy(casino: Casino, seat: Seat, typed: Typed) -> Purchase | Ticket:
    """Buys at once if the numbers came too. Otherwise it opens a ticket."""
    closes = ""

    def choose(account: Account, notices: list[Problem]) -> Slip | Ticket:
        nonlocal closes
        limits.admit(account)
        start = slips.resume(account) if typed.numbers is None else slips.blank(account)
        slip = slips.fill(account, start._replace(live=seat.channel), typed, notices)
        if typed.amount is None or typed.numbers is None or slips.table_changed(notices):
            return slips.open_ticket(account, slip, notices)
        closes = slips.use_up(account)
        return slip

    outcome = await _deal(casino, seat, choose)
    return replace(outcome, closes=closes) if isinstance(outcome, Purchase) else outcome


async def press_buy(casino: Casino, seat: Seat, id: str, revision: int, draw: int) -> Purchase | Ticket:
    def choose(account: Account, notices: list[Problem]) -> Slip | Ticket:
        return tickets.agreed(account, id, revision, seat.channel)

    return await _deal(casino, seat.keyed(tickets.request_key(id)), choose, draw)


def join_key(channel: int, draw: int) -> str:
    return f"j{channel}.{draw}"


async def join(casino: Casino, seat: Seat, draw: int, price: Cents) -> Purchase | Ticket:
    """One quick pick at the `price` that the lobby showed, once for each player in each draw."""

    def choose(account: Account, notices: list[Problem]) -> Slip | Ticket:
        limits.admit(account)
        slip = slips.blank(account)._replace(stake=account.house.min_stake, live=seat.channel, id=seat.key)
        slip = tickets.any_numbers(account, slip, notices)
        if price != slip.stake:
            notices.append(problem(Why.PRICE_CHANGED))
        return slips.open_ticket(account, slip, notices) if notices else slip

    return await _deal(casino, seat.keyed(join_key(seat.channel, draw)), choose, draw, Why.ALREADY_JOINED)


async def same_again(casino: Casino, seat: Seat, draw: int) -> Purchase | Ticket:
    """Opens a ticket like the player's best in that draw, if they had one. It never buys."""
    held = await live.held(casino.reader, seat.server, seat.channel, seat.player, draw, draw)
    best = max(held, key=lambda ticket: (ticket.prize or 0, ticket.serial), default=None)
    table = await casino.played_on(best.paytable) if best else None

    def choose(account: Account, notices: list[Problem]) -> Ticket:
        limits.admit(account)
        slip = slips.blank(account)._replace(live=seat.channel)
        if best and table:
            slip = slip._replace(stake=best.stake, picks=unspell(best.picks), table=table.name)
        return slips.open_ticket(account, slip, notices)

    return await _deal(casino, seat, choose)


async def _deal(
    casino: Casino, seat: Seat, choose: Choice, meant_for: int = 0, repeat: Why = Why.ALREADY_BOUGHT
) -> Purchase | Ticket:
    async with casino.counter(seat) as books:
        await books.load([seat])
        with books.account(seat) as account:
            if account.earlier:
                raise await _done_before(books, seat, account.earlier, repeat)
            if not account.house.live:
                raise refusal(Why.LIVE_OFF)
            notices: list[Problem] = []
            chosen = choose(account, notices)
            if isinstance(chosen, Slip):
                return await _sell(books, account, chosen, meant_for, notices)
    return await tickets.with_draw(casino, seat, chosen)


async def _done_before(books: Books, seat: Seat, earlier: Request, why: Why) -> Refused:
    if earlier.played:  # the ticket was played as an instant round instead
        return refusal(Why.TICKET_CLOSED)
    joined = why is Why.ALREADY_JOINED
    if joined and not await live.has_ticket(books.sql, seat.server, seat.channel, seat.player, earlier.first):
        why = Why.TICKET_REFUNDED
    return refusal(why, serial=earlier.first)


async def _sell(
    books: Books, account: Account, slip: Slip, meant_for: int, notices: list[Problem]
) -> Purchase:
    server, player = account.seat[:2]
    slips.check(account, slip)
    if limits.rounds_allowed(account, slip.rounds) < slip.rounds:
        raise Refused(limits.day_is_full(account))
    channel = await live.channel(books.sql, server, slip.live)
    draws = (await upcoming(books, channel))[: slip.rounds]
    first = draws[0]
    held = await live.held(books.sql, server, channel.id, player, first.number, draws[-1].number)
    for number, count in Counter(ticket.draw for ticket in held).items():
        if count >= MOST_TICKETS:
            raise refusal(Why.TOO_MANY_TICKETS, most=MOST_TICKETS, draw=number)
    if first.number > (expected := meant_for or channel.settled + 1):
        notices.append(problem(Why.DRAW_CLOSED, missed=expected, draw=first.number))
    # A draw that held only carried tickets had no lobby, so its countdown starts now.
    first.closes_at = first.closes_at if first.fresh and first.closes_at else closing_time(books, channel)
    first.fresh = 1
    _list_again(first, books.now)
    channel.serial += 1
    terms = slip.stake, spell(slip.picks), books.setup.tables[slip.table].digest
    sold = [LiveTicket(server, channel.id, draw.number, channel.serial, player, *terms) for draw in draws]
    await live.save_tickets(books.sql, sold)
    await live.save_draws(books.sql, [first])
    await live.save_channel(books.sql, channel)
    account.post(Reason.LIVE_STAKE, -slip.total)
    slips.note_played(account, slip, slip.rounds)
    account.done(channel.serial, asked=slip.rounds)
    return Purchase(
        *(account.house, slip, channel.serial, first.number, first.closes_at),
        *(tuple(commitment(draw.seed) for draw in draws), account.wallet.bankroll, tuple(notices)),
    )


def _list_again(draw: Draw, now: int) -> None:
    if draw.fresh and draw.lobby_at is None:
        draw.lobby_at = now + LOBBY_PAUSE if draw.lobby else now


async def refund(books: Books, server: int, player: int | None = None) -> None:
    """Hands back the stakes of one player's unplayed tickets, or of everyone's."""
    unplayed = await live.take_unplayed(books.sql, server, player)
    owed: Counter[Seat] = Counter()
    for ticket in unplayed:
        owed[Seat(server, ticket.player or 0)] += ticket.stake
    await books.load(owed)
    for seat, amount in owed.items():
        with books.account(seat) as account:
            account.post(Reason.REFUND, amount)
    for channel, number in sorted({(ticket.channel, ticket.draw) for ticket in unplayed}):
        draw = await live.draw(books.sql, server, channel, number)
        if draw and draw.closes_at is not None:
            if await live.has_tickets(books.sql, draw):
                _list_again(draw, books.now)
            else:
                draw.closes_at = min(draw.closes_at, books.now)  # to be called off
            await live.save_draws(books.sql, [draw])
    await books.save()
