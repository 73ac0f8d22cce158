"""The proof of one of a night's draws."""

from keno.casino.core.casino import Casino
from keno.casino.players.proofs import Proof
from keno.rules.draw import LiveOrigin, live_client_seed, make_draw
from keno.rules.night import Night, NightDraw, night_wager
from keno.store import nights


async def verify(casino: Casino, night: Night, stored: NightDraw) -> Proof:
    table = await nights.table(casino.reader, night)
    tickets = await nights.tickets(casino.reader, night, stored.number)
    lines = tuple(night_wager(each.numbers, table).ticket_line(each.serial) for each in tickets)
    draw = make_draw(table.board, stored.seeds, LiveOrigin(channel=night.channel, number=stored.number))
    as_recorded = live_client_seed(lines) == stored.client_seed and draw.balls == stored.drawn_balls
    return Proof(
        seeds=stored.seeds,
        recomputed=draw,
        matches_record=as_recorded,
        ticket_lines=lines,
        seed_replaced_at=stored.seed_replaced_at,
    )
