"""Instant rounds: every command and button that plays one."""

from collections.abc import Callable
from dataclasses import replace

from keno.casino import limits, receipts, slips, tickets
from keno.casino.account import Account
from keno.casino.casino import Casino
from keno.casino.receipts import Receipt
from keno.casino.setup import Seat
from keno.casino.slips import Half, Slip, Ticket, Typed
from keno.rules.calendar import MINUTE
from keno.rules.draw import draw
from keno.rules.picks import quick_pick
from keno.rules.refusals import Problem, Why, problem, refusal
from keno.store.rows import Reason, Request

DOUBLE_TAP = MINUTE  # a second press later than this was not meant as the first


async def bet(casino: Casino, seat: Seat, typed: Typed) -> Receipt | Ticket:
    """Plays if numbers came with the amount or are waiting. Otherwise the stake waits on a ticket."""

    def decide(account: Account) -> Receipt | Ticket:
        limits.admit(account)
        start = slips.resume(account)._replace(live=0) if typed.numbers is None else slips.blank(account)
        given = typed
        if start.waiting == Half.NUMBERS and start.rounds > 1 and typed.rounds == 1:
            given = typed._replace(rounds=start.rounds, stop_on_win=start.stop_on_win or typed.stop_on_win)
        return _command(account, start, given, Half.NEITHER if typed.amount is None else Half.STAKE)

    return await _run(casino, seat, decide)


async def pick(casino: Casino, seat: Seat, numbers: str | None = None) -> Receipt | Ticket:
    """Plays if a stake is waiting. Otherwise the numbers, if any, wait on a ticket."""

    def decide(account: Account) -> Receipt | Ticket:
        limits.admit(account)
        slip = slips.resume(account)
        if numbers is None:
            return slips.keep(account, slip._replace(screen=seat.screen), [])
        return _command(
            account, slip, Typed(None, numbers, None, slip.rounds, slip.stop_on_win), Half.NUMBERS
        )

    return await _run(casino, seat, decide)


def _command(account: Account, before: Slip, typed: Typed, half: Half) -> Receipt | Ticket:
    notices: list[Problem] = []
    slip = slips.fill(account, before, typed, notices)
    whole = typed.amount is not None and typed.numbers is not None
    paired = {before.waiting, half} == {Half.STAKE, Half.NUMBERS} and slip.rounds == 1 and not slip.live
    if paired and not slips.is_recent(account, before):
        notices.append(problem(Why.WAITED_TOO_LONG))
    elif (whole or paired) and not slips.table_changed(notices):
        return _play(account, slip, notices, closes=slips.use_up(account))
    return slips.open_ticket(account, slip, notices, half)


async def press_play(casino: Casino, seat: Seat, id: str, revision: int) -> Receipt | Ticket:
    def decide(account: Account) -> Receipt | Ticket:
        slip = tickets.agreed(account, id, revision, live=0)
        return slip if isinstance(slip, Ticket) else _play(account, slip, [])

    return await _run(casino, seat.keyed(tickets.request_key(id)), decide)


async def again(casino: Casino, seat: Seat, owner: int, key: str, *, new_numbers: bool) -> Receipt | Ticket:
    """Plays the ticket of request `key` once more, at most once."""
    earlier = await receipts.slip_of(casino, seat.of(owner).keyed(key))
    if owner != seat.player or not earlier:
        return await _reopen(casino, seat, owner, earlier, Why.BUTTON_USED)
    slip = earlier._replace(picks=quick_pick(len(earlier.picks))) if new_numbers else earlier

    def decide(account: Account) -> Receipt | Ticket:
        limits.admit(account)
        notices: list[Problem] = []
        table = slips.table_of(account, slip.table, notices)
        if notices:
            return slips.open_ticket(account, slip._replace(table=table.name, id=seat.key), notices)
        return _play(account, slip, notices)

    outcome = await _run(casino, seat.keyed(key_after(key)), decide)
    if isinstance(outcome, Receipt) and outcome.repeat and casino.setup.now() > outcome.at + DOUBLE_TAP:
        return await _reopen(casino, seat, owner, earlier, Why.BUTTON_USED)
    return outcome


def key_after(key: str) -> str:
    """The key of the one play that a result's buttons can start: `123`, then `123+1`, then `123+2`."""
    root, _, count = key.partition("+")
    return f"{root}+{int(count or 0) + 1}"


async def change(casino: Casino, seat: Seat, owner: int, key: str) -> Ticket:
    return await _reopen(casino, seat, owner, await receipts.slip_of(casino, seat.of(owner).keyed(key)), None)


async def _reopen(casino: Casino, seat: Seat, owner: int, earlier: Slip | None, why: Why | None) -> Ticket:
    """A new ticket like an earlier one. Of another player's, only the numbers are taken."""

    def decide(account: Account) -> Ticket:
        limits.admit(account)
        slip, notice = slips.blank(account), why
        if earlier and owner == seat.player:
            slip = earlier._replace(id=seat.key, stake=min(earlier.stake, account.wallet.bankroll))
        elif earlier:
            slip, notice = slip._replace(picks=earlier.picks), Why.NOT_YOUR_ROUND
        return slips.open_ticket(account, slip, [problem(notice)] if notice else [])

    return await casino.run(seat, decide)


async def _run(casino: Casino, seat: Seat, decide: Callable[[Account], Receipt | Ticket]) -> Receipt | Ticket:
    outcome = await casino.run(seat, lambda account: account.earlier or decide(account))
    if isinstance(outcome, Request):
        if not outcome.played:  # the ticket was bought for a live draw instead
            raise refusal(Why.TICKET_CLOSED)
        return replace(await receipts.stored(casino, outcome), repeat=True)
    return await tickets.with_draw(casino, seat, outcome) if isinstance(outcome, Ticket) else outcome


def _play(account: Account, slip: Slip, notices: list[Problem], closes: str = "") -> Receipt:
    slips.check(account, slip)
    allowed = limits.rounds_allowed(account, slip.rounds)
    wallet, table, stake = account.wallet, account.setup.tables[slip.table], slip.stake
    for _ in range(allowed):
        balls = draw(wallet.seed, wallet.client_seed, wallet.nonce)
        played = account.score(table, stake, slip.picks, balls, wallet.nonce)
        wallet.nonce += 1
        account.post(Reason.STAKE, -stake, round=played.number)
        if played.prize:
            account.post(Reason.PRIZE, played.prize, round=played.number)
        if wallet.bankroll < stake or (slip.stop_on_win and played.prize > stake):
            break
    rounds = tuple(account.rounds)
    slips.note_played(account, slip, len(rounds))
    account.done(rounds[0].number, len(rounds), slip.rounds, slip.stop_on_win)
    if len(rounds) == allowed < slip.rounds:
        notices.append(limits.day_is_full(account))
    return Receipt(
        *(account.seat.key, account.house, table, rounds, slip.rounds, slip.stop_on_win, wallet.bankroll),
        *(account.commitment, tuple(notices), limits.out_of_money(account), closes),
    )
