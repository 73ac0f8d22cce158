"""What must hold of one night's records. No message here contains a seed."""

from collections.abc import Iterator, Mapping, Sequence

from keno.rules.board import format_numbers
from keno.rules.draw import LiveOrigin, live_client_seed, make_draw
from keno.rules.money import format_money
from keno.rules.night import Award, Night, NightDraw, NightState, NightTicket, awards, night_wager, ranked
from keno.rules.paytable import PayTable
from keno.rules.wager import settle
from keno.store.night_audit import NightRecords

_NOTHING = Award(prize=0, won=False)


def night_faults(records: NightRecords, table: PayTable | None) -> Iterator[str]:
    night = records.night
    if (night.due_at is not None) != (
        night.state in (NightState.PLANNED, NightState.OPEN, NightState.CLOSING)
    ):
        yield f"it is {night.state}, and its due time does not agree"
    played = list(range(1, night.drawn + 1))
    with_balls = [draw for draw in records.draws if draw.balls]
    if [draw.number for draw in with_balls] != played or {each.draw for each in records.tickets} != {*played}:
        yield f"its balls and tickets are not those of the {night.drawn} draws that it records"
    yield from _prize_faults(records)
    if not table:
        if night.paytable:
            yield f"it is on the pay table {night.paytable}, which is lost or altered"
        return
    earlier: dict[int, NightTicket] = {}
    for draw in with_balls:
        tickets = [each for each in records.tickets if each.draw == draw.number]
        try:
            faults = list(_draw_faults(night, draw, tickets, earlier, table))
        except (ValueError, KeyError):
            faults = ["has numbers that its table does not take"]
        yield from (f"draw {draw.number} {fault}" for fault in faults)
        earlier = {ticket.serial: ticket for ticket in tickets}


def _draw_faults(
    night: Night,
    stored: NightDraw,
    tickets: Sequence[NightTicket],
    earlier: Mapping[int, NightTicket],
    table: PayTable,
) -> Iterator[str]:
    draw = make_draw(table.board, stored.seeds, LiveOrigin(channel=night.channel, number=stored.number))
    if format_numbers(draw.balls) != stored.balls:
        yield "has balls that its seed does not give"
        return
    wagers = {ticket.serial: night_wager(ticket.numbers, table) for ticket in tickets}
    if live_client_seed(wager.ticket_line(serial) for serial, wager in wagers.items()) != stored.client_seed:
        yield "has a client seed that is not the hash of its tickets"
    rescored = [each.scored(settle(wagers[each.serial], draw), earlier.get(each.serial)) for each in tickets]
    for ticket, due in zip(tickets, ranked(rescored), strict=True):
        if ticket != due:
            yield f"has another score or place for ticket {ticket.serial} than its numbers give"


def _prize_faults(records: NightRecords) -> Iterator[str]:
    night, stayed = records.night, {each.serial for each in records.entrants if not each.withdrawn}
    final = [each for each in records.tickets if each.draw == night.drawn and each.serial in stayed]
    due = dict(zip((each.serial for each in final), awards(night.pool, final), strict=True))
    for entrant in records.entrants:
        award = due.get(entrant.serial, _NOTHING) if night.state == NightState.FINISHED else _NOTHING
        if entrant.prize != award.prize:
            paid, owed = format_money(entrant.prize), format_money(award.prize)
            yield f"ticket {entrant.serial} was paid {paid}, and the standings give {owed}"
        if entrant.won != award.won:
            yield f"the standings disagree on whether ticket {entrant.serial} won"
