"""Takes a night from its announcement to its prizes. Each step is one transaction, and posts nothing."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from keno.casino.core import members
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live import jackpot
from keno.casino.live.channels import house_ticket
from keno.casino.live.jackpot import DrawnTicket
from keno.casino.tickets.drafts import on_standard_board
from keno.rules.board import format_numbers, usual_spots
from keno.rules.calendar import HOUR, MINUTE, next_scheduled
from keno.rules.draw import ROLL_SECONDS, LiveOrigin, live_client_seed, make_draw
from keno.rules.night import (
    ANNOUNCED_AHEAD,
    POOL_PERCENTAGES,
    Entrant,
    Night,
    NightDraw,
    NightState,
    NightTicket,
    awards,
    night_wager,
    ranked,
)
from keno.rules.records import Reason
from keno.rules.wager import Outcome, settle
from keno.store import nights

LATEST = 10 * MINUTE  # after its time, a night's start or draw is given up: the crowd has gone
RETRY_SECONDS = 15  # for a night that waits for another to end, or to hear who is a member
LEAST_APART = 12 * HOUR  # between a schedule's nights, so that no change of plan or zone repeats an evening


async def advance(casino: Casino, due: Night, look_up: members.LookUp) -> None:
    """Does nothing unless a step is due, so it is safe to call twice, from any process."""
    may_pay = due.state == NightState.CLOSING and await _drop_leavers(casino, due, look_up)
    async with casino.transaction(due.server) as transaction:
        night = await nights.find(transaction.sql, due.server, due.number)
        if not night or night.due_at is None or night.due_at > transaction.now:
            return
        if transaction.servers[night.server].bulk_job:  # no wallet can be opened until that is done
            return
        allowed = transaction.settings(night.server).allows_channel(night.channel, night.parent_channel)
        if night.state == NightState.PLANNED:
            await _open_or_skip(transaction, night, allowed=allowed)
        elif night.state == NightState.CLOSING and may_pay:
            await _pay(transaction, night)
        elif night.state == NightState.CLOSING:
            night.due_at = transaction.now + RETRY_SECONDS
        elif not allowed or transaction.now > night.due_at + LATEST:
            _cut_short(transaction, night)
        elif entrants := await nights.entrants(transaction.sql, night):
            await _draw(transaction, night, entrants)
        else:
            end(transaction, night, NightState.EMPTY)
        await nights.save(transaction.sql, night)


def set_start(night: Night, starts_at: int) -> None:
    night.starts_at, night.due_at = starts_at, starts_at - ANNOUNCED_AHEAD


async def next_start(transaction: Transaction, server: int, schedule: str, after: int = 0) -> int:
    """Returns the time of a schedule's next night."""
    rested_at = await nights.last_scheduled_at(transaction.sql, server) + LEAST_APART
    return next_scheduled(schedule, max(after, rested_at, transaction.now), transaction.settings(server).zone)


async def _open_or_skip(transaction: Transaction, night: Night, *, allowed: bool) -> None:
    sql, now, planned_for = transaction.sql, transaction.now, night.starts_at
    on_now = await nights.latest(sql, night.server, NightState.OPEN)
    if not allowed or now > planned_for + LATEST:
        night.state, night.due_at = NightState.SKIPPED, None
    elif on_now and on_now.starts_at >= planned_for:
        # A single date and a schedule name the same time. That is one night, and it counts as the schedule's.
        night.state, night.due_at = NightState.SKIPPED, None
        await nights.save(sql, replace(on_now, schedule=on_now.schedule or night.schedule))
    elif on_now:
        night.due_at = now + RETRY_SECONDS
        return
    else:
        await open_night(transaction, night)
    if night.schedule:
        following = Night(
            server=night.server,
            number=await nights.next_number(sql, night.server),
            channel=night.channel,
            parent_channel=night.parent_channel,
            draws=night.draws,
            pool=night.pool,
            role=night.role,
            language=night.language,
            schedule=night.schedule,
        )
        set_start(following, await next_start(transaction, night.server, night.schedule, planned_for))
        await nights.save(sql, following)


async def open_night(transaction: Transaction, night: Night) -> None:
    """Fixes the night's pay table and its seeds."""
    settings = transaction.settings(night.server)
    offered = transaction.config.offered_tables(settings)
    house = house_ticket(settings, offered)
    # A server can leave Join to each player's own table and spots, but in a night everyone starts equal.
    standard = on_standard_board(offered) or on_standard_board(transaction.config.tables)
    table = house.table or next(iter(standard.values()))
    night.spots = house.spots if house.spots in table.spots else usual_spots(table.spots)
    night.state, night.paytable = NightState.OPEN, table.digest
    set_first_draw(transaction, night, night.starts_at)
    night.pings_until = night.starts_at
    await commit_to_draws(transaction, night)


def set_first_draw(transaction: Transaction, night: Night, wanted: int) -> None:
    """However late a night is announced or moved, there is a whole lobby time in which to join."""
    soonest = transaction.now + transaction.settings(night.server).lobby_seconds
    night.starts_at = night.due_at = max(wanted, soonest)


async def commit_to_draws(transaction: Transaction, night: Night) -> None:
    """Gives the night one seed for each of its draws, and keeps those that it has."""
    await nights.remove_draws_after(transaction.sql, night, night.draws)
    committed = len(await nights.draws(transaction.sql, night))
    added = [
        NightDraw(server=night.server, night=night.number, number=number, seed=transaction.config.new_seed())
        for number in range(committed + 1, night.draws + 1)
    ]
    await nights.save_draws(transaction.sql, added)
    night.mark_outdated(transaction.now)


async def _draw(transaction: Transaction, night: Night, entrants: list[Entrant]) -> None:
    sql, number = transaction.sql, night.drawn + 1
    table = await nights.table(sql, night)
    wagers = {each.serial: night_wager(each.numbers, table) for each in entrants}
    client_seed = live_client_seed(wager.ticket_line(serial) for serial, wager in wagers.items())
    stored = (await nights.draws(sql, night))[number]._replace(client_seed=client_seed)
    draw = make_draw(table.board, stored.seeds, LiveOrigin(channel=night.channel, number=number))
    await nights.save_draws(sql, [stored._replace(balls=format_numbers(draw.balls))])

    outcomes = {serial: settle(wager, draw) for serial, wager in wagers.items()}
    await _add_tickets(transaction, night, entrants, outcomes)
    contending = [
        DrawnTicket(player=each.player or 0, wager=wagers[each.serial], outcome=outcomes[each.serial])
        for each in entrants
    ]
    await jackpot.enter(transaction, night.server, night.channel, contending, night.due_at or transaction.now)

    night.drawn, night.rolls_until = number, transaction.now + ROLL_SECONDS
    night.due_at = night.rolls_until + transaction.settings(night.server).lobby_seconds
    night.mark_outdated(transaction.now)
    if night.drawn == night.draws:
        night.state, night.due_at = NightState.CLOSING, night.rolls_until


async def _add_tickets(
    transaction: Transaction, night: Night, entrants: list[Entrant], outcomes: Mapping[int, Outcome]
) -> None:
    """Records the new draw's `outcomes`, which are by serial, with the standings that they lead to."""
    earlier = {ticket.serial: ticket for ticket in await nights.tickets(transaction.sql, night, night.drawn)}
    tickets = [
        NightTicket(
            server=night.server,
            night=night.number,
            draw=night.drawn + 1,
            serial=each.serial,
            numbers=each.numbers,
        ).scored(outcomes[each.serial], earlier.get(each.serial))
        for each in entrants
    ]
    await nights.add_tickets(transaction.sql, ranked(tickets))


def _cut_short(transaction: Transaction, night: Night) -> None:
    """The standings count if most of the draws were played."""
    if 2 * night.drawn > night.draws:
        night.state, night.due_at = NightState.CLOSING, transaction.now
    else:
        end(transaction, night, NightState.CALLED_OFF)


async def _drop_leavers(casino: Casino, night: Night, look_up: members.LookUp) -> bool:
    """Withdraws the leading entrants who have left the server, and says whether that could be found out."""

    async def leading() -> list[int]:
        standings = await nights.standings(casino.reader, night, night.drawn)
        on_podium = sum(each.ticket.place <= len(POOL_PERCENTAGES) for each in standings)
        return [each.entrant.player or 0 for each in standings[: max(on_podium, members.ASKED_AT_ONCE)]]

    async def withdraw(players: Collection[int]) -> None:
        async with casino.transaction(night.server) as transaction:
            sql = transaction.sql
            stored = await nights.find(sql, night.server, night.number)
            if stored and stored.state == NightState.CLOSING:  # or another process has just paid it
                gone = await nights.entrants_among(sql, night, players)
                await nights.save_entrants(sql, [each._replace(withdrawn=1) for each in gone])

    return await members.drop_leavers(look_up, night.server, placing=leading, drop=withdraw)


async def _pay(transaction: Transaction, night: Night) -> None:
    """The night ends in the same transaction, which is why nobody can be paid twice."""
    final = await nights.standings(transaction.sql, night, night.drawn)
    paid = [
        each.entrant._replace(prize=award.prize, won=int(award.won))
        for each, award in zip(final, awards(night.pool, [each.ticket for each in final]), strict=True)
    ]
    await transaction.load(map(_owner, paid))
    for entrant in paid:
        with transaction.account(_owner(entrant)) as account:
            account.wallet.nights_won += entrant.won
            if entrant.prize:
                account.post(Reason.NIGHT_PRIZE, entrant.prize)
    await nights.save_entrants(transaction.sql, paid)
    end(transaction, night, NightState.FINISHED if paid else NightState.EMPTY)


def end(transaction: Transaction, night: Night, state: NightState) -> None:
    night.state, night.due_at = state, None
    night.mark_outdated(night.post_due_at or transaction.now)  # so that an animation plays to its end


def _owner(entrant: Entrant) -> Caller:
    return Caller(server=entrant.server, player=entrant.player or 0)
