"""A live ticket ends in its draw or in a refund. A draw is paid before anyone is shown a ball."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from keno.casino import due
from keno.casino.core import Caller, Casino, LookUp, Transaction, spoilers
from keno.casino.core.announcements import Refunded
from keno.casino.live import jackpot
from keno.casino.live.channels import LiveChannel, mark_lobby_outdated
from keno.casino.live.jackpot import DrawnTicket
from keno.rules import Reason
from keno.rules.records import LiveTicket
from keno.store import live
from keno.store.rows import DrawState, LiveDraw


@due.finds(due.Turn.LIVE_DRAWS)
async def _draws_due(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await live.draws_due(casino.reader, "closes_at", casino.now())
    return [due.Job(draw.closes_at, draw.server, partial(close_draw, casino, draw)) for draw in found]


async def close_draw(casino: Casino, found: LiveDraw) -> None:
    """Draws and pays a draw if it is still open and due, so it is safe to call twice, from any process."""
    async with casino.transaction(found.server) as transaction:
        sql, now = transaction.sql, transaction.now
        closing = await live.find_draw(sql, found.server, found.channel, found.number)
        if not closing or closing.closes_at is None or closing.closes_at > now:
            return
        await jackpot.pay_if_due(transaction, closing.server, by=closing.closes_at)
        due_at, closing.closed_at = closing.closes_at, now
        closing.closes_at = closing.lobby_due_at = None
        if sold := await live.tickets_in_draw(sql, closing):
            await _draw_and_pay(transaction, closing, sold, due_at)
        closing.state = DrawState.DRAWN if sold else DrawState.CALLED_OFF
        closing.result_due_at = now if sold or closing.lobby_message else None

        channel = await LiveChannel.load(transaction, closing.server, closing.channel)
        channel.row.last_settled = max(channel.row.last_settled, closing.number)
        following = channel.upcoming_draws()[0]
        if following.state == DrawState.COMMITTED and await live.any_in_draw(sql, following):
            channel.start_countdown(following)
            following.language = closing.language
        await channel.save()
        await live.save_draws(sql, [closing])


async def _draw_and_pay(
    transaction: Transaction, closing: LiveDraw, sold: list[LiveTicket], due_at: int
) -> None:
    drawn = closing.shared.closed(ticket.line for ticket in sold)
    closing.client_seed, closing.balls = drawn.client_seed, drawn.balls
    draw, hidden_until = drawn.draw, closing.shared.hidden_until
    owners = [Caller(server=closing.server, player=ticket.player or 0) for ticket in sold]
    await transaction.load(set(owners))
    settled, contending = [], []
    for owner, ticket in zip(owners, sold, strict=True):
        with transaction.account(owner) as account:
            played = account.record_round(ticket.wager, draw)
            account.post(Reason.LIVE_PRIZE, played.outcome.prize, round=played.number)
            spoilers.hold_back(account, played.outcome.prize, hidden_until)
            if jackpot.count_entry(account, played):
                contending.append(DrawnTicket(owner.player, ticket.wager, played.outcome, played.number))
        settled.append(replace(ticket, outcome=played.outcome, round=played.number))
    await live.save_tickets(transaction.sql, settled)
    await jackpot.enter(transaction, closing.server, closing.channel, contending, due_at)


async def refund(transaction: Transaction, server: int, player: int | None = None) -> list[LiveTicket]:
    """Refunds and returns one player's undrawn tickets, or everyone's. It saves the transaction so far."""
    sql, players = transaction.sql, None if player is None else [player]
    refunded = await live.undrawn_tickets(sql, server, players)
    await live.remove_undrawn_tickets(sql, server, players)
    by_owner: defaultdict[Caller, list[LiveTicket]] = defaultdict(list)
    for ticket in refunded:
        by_owner[Caller(server=server, player=ticket.player or 0)].append(ticket)
    await transaction.load(by_owner)
    for owner, held in by_owner.items():
        with transaction.account(owner) as account:
            account.post(Reason.REFUND, sum(ticket.wager.total for ticket in held))
            # They were never played, so they no longer count against the day's limit.
            bought_today = sum(account.is_today(ticket.bought_at) for ticket in held)
            account.wallet.day_rounds = max(0, account.wallet.day_rounds - bought_today)
    for channel, number in sorted({(ticket.channel, ticket.draw) for ticket in refunded}):
        draw = await live.find_draw(sql, server, channel, number)
        if draw and draw.closes_at is not None:
            if await live.any_in_draw(sql, draw):
                mark_lobby_outdated(draw, transaction.now)
            else:
                draw.closes_at = min(draw.closes_at, transaction.now)  # so that it is called off at once
            await live.save_draws(sql, [draw])
    await transaction.save()
    return refunded


async def refund_and_tell(
    transaction: Transaction, server: int, actor: int | None, player: int | None = None
) -> Refunded:
    """Refunds one player's undrawn tickets, or everyone's, and then tells their channels."""
    tickets = await refund(transaction, server, player)
    if tickets:
        _total(tickets).log(transaction, server, actor, player)
    if player is None:
        for channel in dict.fromkeys(ticket.channel for ticket in tickets):
            sold_there = [ticket for ticket in tickets if ticket.channel == channel]
            transaction.announce(server, channel, "refund", **vars(_total(sold_there)))
    return _total(tickets)


def _total(tickets: list[LiveTicket]) -> Refunded:
    """Returns what the tickets come to. A ticket for several draws counts once."""
    return Refunded(
        tickets=len({(ticket.channel, ticket.serial) for ticket in tickets}),
        amount=sum(ticket.wager.total for ticket in tickets),
    )
