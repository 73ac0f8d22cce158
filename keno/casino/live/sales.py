"""Tickets for a live draw are sold here: typed, from an open ticket, by Join, or the same again."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar, cast

from keno import Value
from keno.casino.core import Account, AccountView, Caller, Casino, limits
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import jackpot
from keno.casino.live.channels import TicketSales, mark_lobby_outdated
from keno.casino.tickets import BetInput, Draft, OpenTicket, drafts, editing, open_tickets
from keno.casino.tickets.drafts import HouseTicket, Ready, Review, house_ticket
from keno.casino.tickets.open_tickets import TicketClosed
from keno.casino.tickets.typed import fill, with_hot_or_cold
from keno.i18n import N_, Nn_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules import Cents, Money, Reason, SideBet, Wager, commitment
from keno.rules.records import LiveTicket
from keno.store import live
from keno.store.rows import Request

T = TypeVar("T")

MOST_TICKETS = 5  # for one player in one draw


class LiveOff(Refusal):
    sentence = N_("Live draws are off on this server.")


class TooManyTickets(Refusal):
    sentence = Nn_(
        "You already hold {count} ticket for draw {draw}, and the most is {most}.",
        "You already hold {count} tickets for draw {draw}, and the most is {most}.",
    )
    count: int
    draw: int
    most: int


class CannotPayForAll(Refusal):
    sentence = N_("Those tickets cost {amount} in all, which is more than your bankroll of {bankroll}.")
    amount: Money
    bankroll: Money


class AlreadyBought(Refusal):
    sentence = N_("You already bought that: it is ticket {serial}. Nothing more was charged.")
    serial: int


class AlreadyJoined(Refusal):
    sentence = N_("You're already in, with ticket {serial}. For another, use `/keno live`.")
    serial: int


class TicketRefunded(Refusal):
    sentence = N_("Your ticket {serial} was refunded. For a new one, use `/keno live`.")
    serial: int


class PriceChanged(Caution):
    sentence = N_("The ticket or its price has changed since that button was shown, so nothing was staked.")


class DrawClosed(Caution):
    sentence = N_("Draw {missed} had already closed, so this ticket goes to the next one, draw {draw}.")
    missed: int
    draw: int


class SoldTicket(NamedTuple):
    serial: int
    wager: Wager
    draws: range


class LiveReceipt(Value):
    account: AccountView
    tickets: tuple[SoldTicket, ...]
    draws: range  # that any of them is in
    closes_at: int  # the first of those
    commitments: tuple[str, ...]  # one for each draw
    paid: Cents
    cautions: tuple[Message, ...]
    closed_ticket_token: str = ""  # the reply token of an open ticket that this purchase used up


class Offer(Value):
    """An offer is several tickets that one press would buy. Nothing has been charged for them."""

    account: AccountView
    tickets: tuple[Review, ...]
    terms: int  # a checksum of their drafts, which the button holds
    cautions: tuple[Message, ...]


async def buy(casino: Casino, caller: Caller, typed: BetInput) -> LiveReceipt | OpenTicket:
    """Buys at once if the amount and the numbers were both given. Otherwise it opens a ticket."""
    start = partial(open_tickets.resume, typed=typed, live_channel=caller.channel)

    def decide(account: Account) -> LiveReceipt | OpenTicket:
        draft = fill(account, start(account), typed)
        if not typed.is_whole or draft.selection.needs_confirming:
            return open_tickets.open_in_reply(account, draft)
        bought = _sell_or_open(account, draft)
        if isinstance(bought, OpenTicket):
            return bought
        return replace(bought, closed_ticket_token=open_tickets.discard(account))

    typed = await with_hot_or_cold(casino, caller, typed, start)
    return await _once(casino, caller, decide)


async def open_ticket(casino: Casino, caller: Caller, edit: editing.Edit) -> OpenTicket:
    """Opens a new ticket for the channel's next draw, as `edit` fills it in."""

    def decide(account: Account) -> OpenTicket:
        return open_tickets.open_in_reply(account, edit(account, drafts.new(account, caller.channel)))

    return await _once(casino, caller, decide)


async def press_buy(
    casino: Casino, caller: Caller, id: str, revision: int, draw: int
) -> LiveReceipt | OpenTicket:
    def decide(account: Account) -> LiveReceipt | OpenTicket:
        agreed = open_tickets.take_agreed(account, id, revision, live_channel=caller.channel)
        if isinstance(agreed, OpenTicket):
            return agreed
        # Edits move the button to the next draw, so also check which was next when the ticket opened.
        opened_for = account.loaded(TicketSales).channel_of(caller).draw_awaited_at(agreed.draft.opened_at)
        return _sell(account, agreed, meant_for=min(draw, opened_for))

    return await _once(casino, caller.with_key(open_tickets.request_key(id)), decide)


async def join(
    casino: Casino, caller: Caller, draw: int | None, price: Cents, terms: str | None = None
) -> LiveReceipt | OpenTicket:
    """Buys the house ticket, once for each player and lobby. With no `draw`, it joins the next.

    It buys only at the `price`, and on the `terms` if any, that its button showed.
    """
    if draw is None:
        channel = await live.find_channel(casino.reader, caller.server, caller.channel)
        coming = await live.draws_taking_tickets(casino.reader, channel, casino.now())
        draw = coming[0].number if coming else channel.last_committed + 1

    def decide(account: Account) -> LiveReceipt | OpenTicket:
        house = house_ticket(account.settings, account.offered_tables)
        if terms == "":  # the button promised the player's own table and spots
            house = HouseTicket(price=house.price)
        usual = replace(drafts.new(account, caller.channel), stake=house.price)
        draft = editing.house_pick(account, usual, house)
        if price != house.price or terms not in (None, house.terms) or house.spots not in (0, draft.spots):
            return open_tickets.open_in_reply(account, draft.noting(PriceChanged()))
        return _sell_or_open(account, draft, meant_for=draw)

    return await _once(casino, caller.with_key(f"j{caller.channel}.{draw}"), decide, AlreadyJoined)


async def buy_side_bet(
    casino: Casino, caller: Caller, draw: int, side_bet: SideBet, price: Cents
) -> LiveReceipt | OpenTicket:
    """Buys a side bet at the house ticket's price, if that is still the `price` that the lobby showed."""

    def decide(account: Account) -> LiveReceipt | OpenTicket:
        stake = house_ticket(account.settings, account.offered_tables).price
        table = next(iter(account.offered_tables))  # a side bet pays the same on any
        draft = Draft(selection=side_bet, stake=stake, table=table, live_channel=caller.channel)
        if stake != price:
            return open_tickets.open_in_reply(account, draft.noting(PriceChanged()))
        return _sell_or_open(account, draft, meant_for=draw)

    return await _once(casino, caller, decide)


async def _once(
    casino: Casino,
    caller: Caller,
    decide: Callable[[Account], T],
    if_repeated: type[AlreadyBought | AlreadyJoined] = AlreadyBought,
) -> T:
    """Runs a request that may `_sell`, unless one with the caller's key has already bought something."""

    def unless_repeated(account: Account) -> Request | T:
        if account.earlier_request:
            return account.earlier_request
        if not account.settings.live:
            raise Refused(LiveOff())
        limits.check_may_bet(account)
        return decide(account)

    caller.require_server()
    result = await casino.update(caller, unless_repeated, needs=TicketSales)
    if isinstance(result, Request):
        if not (serial := result.ticket_serial):  # the ticket was played as an instant round instead
            raise Refused(TicketClosed())
        held = await live.ticket_exists(casino.reader, caller.server, caller.channel, caller.player, serial)
        raise Refused(if_repeated(serial=serial) if held else TicketRefunded(serial=serial))
    if isinstance(result, OpenTicket):
        return cast(T, await open_tickets.with_live_draw(casino, caller.server, result))
    return result


def _sell_or_open(account: Account, draft: Draft, meant_for: int = 0) -> LiveReceipt | OpenTicket:
    agreed = open_tickets.ready_or_opened(account, draft)
    return _sell(account, agreed, meant_for=meant_for) if isinstance(agreed, Ready) else agreed


def _sell(account: Account, *wanted: Ready, meant_for: int = 0) -> LiveReceipt:
    """Sells all of these tickets or none, each from the channel's next draw on."""
    caller, sales = account.caller, account.loaded(TicketSales)
    in_each_draw = [each.wager for each in wanted for _draw in range(each.draft.rounds)]
    paid = sum(wager.total for wager in in_each_draw)
    if paid > account.bankroll:
        money = account.settings.money
        raise Refused(CannotPayForAll(amount=money(paid), bankroll=money(account.bankroll)))
    rounds = len(in_each_draw)
    if limits.rounds_allowed(account, rounds) < rounds:
        raise Refused(limits.day_is_full(account))
    channel = sales.channel_of(caller)
    entered = channel.upcoming_draws()[: max(each.draft.rounds for each in wanted)]
    for ahead, draw in enumerate(entered):
        held = sales.tickets_held(caller, draw.number)
        if held + sum(each.draft.rounds > ahead for each in wanted) > MOST_TICKETS:
            raise Refused(TooManyTickets(count=held, draw=draw.number, most=MOST_TICKETS))

    first, cautions = entered[0], [note for each in wanted for note in each.draft.notes]
    if first.number > (expected := meant_for or channel.row.last_settled + 1):
        cautions.append(DrawClosed(missed=expected, draw=first.number))
    cautions += jackpot.entry_cautions(account, in_each_draw)
    closes_at = channel.open_lobby(first)
    mark_lobby_outdated(first, account.now)
    sold = [_issue(account, each, first.number, cooldowns=len(wanted)) for each in wanted]
    account.mark_done(ticket_serial=sold[0].serial, rounds_asked=len(entered))
    return LiveReceipt(
        account=account,
        tickets=tuple(sold),
        draws=range(first.number, first.number + len(entered)),
        closes_at=closes_at,
        commitments=tuple(commitment(draw.seed) for draw in entered),
        paid=paid,
        cautions=tuple(cautions),
    )


def _issue(account: Account, ready: Ready, first_draw: int, *, cooldowns: int) -> SoldTicket:
    wager, draws = ready.wager, range(first_draw, first_draw + ready.draft.rounds)
    caller, sales = account.caller, account.loaded(TicketSales)
    channel = sales.channel_of(caller).row
    channel.last_serial += 1
    ticket = LiveTicket(
        server=caller.server,
        channel=caller.channel,
        draw=first_draw,
        serial=channel.last_serial,
        player=caller.player,
        bought_at=account.now,
        wager=wager,
    )
    sales.add([replace(ticket, draw=number) for number in draws])
    account.post(Reason.LIVE_STAKE, -wager.total * len(draws))
    drafts.record_played(account, ready, rounds=len(draws), cooldowns=cooldowns)
    return SoldTicket(serial=ticket.serial, wager=wager, draws=draws)


async def show_same_again(
    casino: Casino, caller: Caller, draw: int, only: int | None = None
) -> Offer | OpenTicket:
    """Offers a draw's tickets again. A lone one, or the one at position `only`, opens to be changed."""
    earlier = await _earlier_tickets(casino, caller, draw)
    chosen = earlier if only is None else earlier[only : only + 1]

    def decide(account: Account) -> Offer | OpenTicket:
        if len(chosen) > 1:
            return _offer(account, chosen)
        draft = chosen[0] if chosen else drafts.new(account, caller.channel)
        return open_tickets.open_in_reply(account, draft)

    return await _once(casino, caller, decide)


async def buy_same_again(casino: Casino, caller: Caller, draw: int, terms: int) -> LiveReceipt | Offer:
    """Buys all of an offer or none of it. The caller's key should be that of the offer's message."""
    earlier = await _earlier_tickets(casino, caller, draw)

    def decide(account: Account) -> LiveReceipt | Offer:
        if not earlier:  # the player has deleted their data since the offer
            raise Refused(TicketClosed())
        offer = _offer(account, earlier)
        if offer.terms != terms:
            return replace(offer, cautions=offer.cautions or (PriceChanged(),))
        agreed = (drafts.review(account, each.draft) for each in offer.tickets)  # with their changes made
        return _sell(account, *map(drafts.require_ready, agreed))

    return await _once(casino, caller, decide)


async def _earlier_tickets(casino: Casino, caller: Caller, draw: int) -> list[Draft]:
    """Returns the player's tickets in that draw or, as a result can cover several, in one shortly before."""
    first, last = draw - 2 * MOST_DRAWS, draw + MOST_DRAWS
    held = await live.tickets_held(casino.reader, caller.server, caller.channel, caller.player, first, last)
    draws_of = Counter(ticket.serial for ticket in held)
    latest = max((ticket.draw for ticket in held if draw - MOST_DRAWS < ticket.draw <= draw), default=None)
    return [
        replace(drafts.draft_of(ticket.wager), rounds=draws_of[ticket.serial], live_channel=caller.channel)
        for ticket in held
        if ticket.draw == latest
    ]


def _offer(account: Account, earlier: list[Draft]) -> Offer:
    reviewed = tuple(drafts.review(account, draft) for draft in earlier)
    offered = (each.draft for each in reviewed)
    terms = repr([(each.numbers, each.stake, each.rounds, each.table, each.extras) for each in offered])
    changes = (change for each in reviewed for change in each.changes)
    cautions = tuple(dict.fromkeys(changes))
    return Offer(account=account, tickets=reviewed, terms=zlib.crc32(terms.encode()), cautions=cautions)
