"""The controls of an open ticket. None of them moves money."""

from collections.abc import Callable, Collection
from dataclasses import replace

from keno.casino import limits, slips
from keno.casino.account import Account
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.casino.slips import Half, Slip, Ticket, Typed
from keno.casino.upcoming import next_draw
from keno.rules.picks import MAX_SPOTS, Picks, quick_pick, usual_spots
from keno.rules.refusals import Problem, Why, problem, refusal

Change = Callable[[Account, Slip, list[Problem]], Slip]


async def with_draw(casino: Casino, seat: Seat, ticket: Ticket) -> Ticket:
    """A live ticket shows its draw's commitment, not the wallet's."""
    if not ticket.slip.live:
        return ticket
    number, commitment = await next_draw(casino, seat.server, ticket.slip.live)
    return replace(ticket, draw=number, commitment=commitment)


def current(account: Account) -> Slip:
    if not (slip := slips.held(account)):
        raise refusal(Why.TICKET_CLOSED)
    return slip


async def _amend(casino: Casino, seat: Seat, id: str, change: Change) -> Ticket:
    def decide(account: Account) -> Ticket:
        limits.check_break(account)
        slip = current(account)
        notices = [] if slip.id == id else [problem(Why.TICKET_CHANGED)]
        return slips.keep(account, slip if notices else change(account, slip, notices), notices)

    return await with_draw(casino, seat, await casino.run(seat, decide))


def _with_picks(slip: Slip, picks: Picks) -> Slip:
    """Numbers that no command gave are never played by one."""
    return slip._replace(picks=picks, waiting=Half.NEITHER if slip.waiting == Half.NUMBERS else slip.waiting)


def any_numbers(account: Account, slip: Slip, notices: list[Problem]) -> Slip:
    table = slips.table_of(account, slip.table, notices)
    spots = len(slip.picks) if len(slip.picks) in table.spots else usual_spots(table.spots)
    return _with_picks(slip, quick_pick(spots))._replace(table=table.name)


async def start(casino: Casino, seat: Seat) -> Ticket:
    """A new ticket with a quick pick on it, one press from a round."""

    def decide(account: Account) -> Ticket:
        limits.admit(account)
        notices: list[Problem] = []
        return slips.open_ticket(account, any_numbers(account, slips.blank(account), notices), notices)

    return await casino.run(seat, decide)


async def choose(casino: Casino, seat: Seat, id: str, band: range, chosen: Collection[int]) -> Ticket:
    """Makes `chosen` the ticket's numbers within `band`."""

    def change(account: Account, slip: Slip, notices: list[Problem]) -> Slip:
        picks = tuple(sorted({*(n for n in slip.picks if n not in band), *(n for n in band if n in chosen)}))
        if len(picks) > MAX_SPOTS:
            notices.append(problem(Why.TICKET_FULL, count=len(picks), most=MAX_SPOTS))
            return slip._replace(revision=slip.revision + 1)
        return _with_picks(slip, picks)

    return await _amend(casino, seat, id, change)


async def pick_for_me(casino: Casino, seat: Seat, id: str) -> Ticket:
    return await _amend(casino, seat, id, any_numbers)


async def clear(casino: Casino, seat: Seat, id: str) -> Ticket:
    return await _amend(casino, seat, id, lambda account, slip, notices: _with_picks(slip, ()))


async def move_to(casino: Casino, seat: Seat, id: str, table: str) -> Ticket:
    def change(account: Account, slip: Slip, notices: list[Problem]) -> Slip:
        return slips.fill(account, slip, Typed(None, None, table, slip.rounds, slip.stop_on_win), notices)

    return await _amend(casino, seat, id, change)


async def restake(casino: Casino, seat: Seat, id: str, typed: Typed) -> Ticket:
    """Sets the stake, the rounds and whether to stop on a win."""
    return await _amend(
        casino, seat, id, lambda account, slip, notices: slips.fill(account, slip, typed, notices)
    )


async def peek(casino: Casino, seat: Seat) -> Ticket:
    account = await casino.look(seat)
    return slips.keep(account, current(account), [])


async def cancel(casino: Casino, seat: Seat, id: str) -> None:
    def decide(account: Account) -> None:
        if current(account).id != id:
            raise refusal(Why.TICKET_CLOSED)
        slips.use_up(account)

    await casino.run(seat, decide)


def agreed(account: Account, id: str, revision: int, live: int) -> Slip | Ticket:
    """The slip that a press agreed to, now used up; or the ticket again, if it is no longer that.

    `live` is the channel in which Buy was pressed, or 0 for Play.
    """
    slip = current(account)
    limits.admit(account)
    same = (slip.id, slip.revision, slip.live) == (id, revision, live)
    notices = [] if same else [problem(Why.TICKET_CHANGED)]
    if slip.live and live:  # only the channel of the press has been checked, so the ticket moves there
        slip = slip._replace(live=live)
    slip = slip._replace(table=slips.table_of(account, slip.table, notices).name)
    if notices:
        return slips.keep(account, slip, notices)
    slips.use_up(account)
    return slip


def request_key(id: str) -> str:
    """Two taps are two interactions, so Play's key is the ticket that it was shown for."""
    return f"t{id}"
