"""Closing a live draw: it is drawn and paid in one transaction, before anyone is shown a ball."""

from collections import defaultdict
from dataclasses import replace

from keno.casino.core import spoilers
from keno.casino.core.announcements import Refunded
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live import jackpot
from keno.casino.live.channels import LiveChannel, mark_lobby_outdated
from keno.rules.board import format_numbers
from keno.rules.draw import live_client_seed
from keno.rules.records import LiveTicket, Reason
from keno.store import live
from keno.store.rows import DrawState, LiveDraw


async def close_draw(casino: Casino, due: LiveDraw) -> None:
    """Does nothing unless the draw is open and due, so it is safe to call twice, from any process."""
    server, channel_id, number = due.server, due.channel, due.number
    async with casino.transaction(server) as transaction:
        sql, now = transaction.sql, transaction.now
        closing = await live.find_draw(sql, server, channel_id, number)
        if not closing or closing.closes_at is None or closing.closes_at > now:
            return
        await jackpot.pay_if_due(transaction, server, by=closing.closes_at)
        due_at, closing.closed_at = closing.closes_at, now
        closing.closes_at = closing.lobby_due_at = None
        if sold := await live.tickets_in_draw(sql, closing):
            await _draw_and_pay(transaction, closing, sold, due_at)
        closing.state = DrawState.DRAWN if sold else DrawState.CALLED_OFF
        closing.result_due_at = now if sold or closing.lobby_message else None

        channel = await LiveChannel.load(transaction, server, channel_id)
        channel.row.last_settled = max(channel.row.last_settled, number)
        following = channel.upcoming_draws()[0]
        if following.state == DrawState.COMMITTED and await live.any_in_draw(sql, following):
            channel.start_countdown(following)
            following.language = closing.language
        await channel.save()
        await live.save_draws(sql, [closing])


async def _draw_and_pay(
    transaction: Transaction, closing: LiveDraw, sold: list[LiveTicket], due_at: int
) -> None:
    closing.client_seed = live_client_seed(ticket.line for ticket in sold)
    draw = closing.draw
    closing.balls = format_numbers(draw.balls)
    owners = [Caller(server=closing.server, player=ticket.player or 0) for ticket in sold]
    await transaction.load(set(owners))
    settled, contending = [], []
    for owner, ticket in zip(owners, sold, strict=True):
        with transaction.account(owner) as account:
            played = account.record_round(ticket.wager, draw)
            account.post(Reason.LIVE_PRIZE, played.outcome.prize, round=played.number)
            spoilers.hold_back(account, played.outcome.prize, closing.rolls_until)
            if jackpot.count_entry(account, played):
                contending.append(played)
        settled.append(replace(ticket, outcome=played.outcome, round=played.number))
    await live.save_tickets(transaction.sql, settled)
    await jackpot.add_contenders(transaction, closing, contending, due_at)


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
    """Of everyone's undrawn tickets, which their channels are told of, or of one player's."""
    tickets = await refund(transaction, server, player)
    if tickets:
        transaction.log_action(server, actor, "refund", player, **vars(_total(tickets)))
    if player is None:
        by_channel = defaultdict(list)
        for ticket in tickets:
            by_channel[ticket.channel].append(ticket)
        for channel, sold_there in by_channel.items():
            transaction.announce(server, channel, "refund", **vars(_total(sold_there)))
    return _total(tickets)


def _total(tickets: list[LiveTicket]) -> Refunded:
    """A ticket for several draws counts once."""
    return Refunded(
        tickets=len({(ticket.channel, ticket.serial) for ticket in tickets}),
        amount=sum(ticket.wager.total for ticket in tickets),
    )
