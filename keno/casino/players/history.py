"""A player looks back here: at their balance, their ledger and its runs, and past draws. Nothing writes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from keno.casino.core import Account, AccountView, Caller, Casino
from keno.casino.core.spoilers import BallsRolling, check_not_rolling, rolling_draws
from keno.casino.instant.play import RoundGone
from keno.casino.live import display
from keno.casino.players.proofs import NoRounds
from keno.refusals import Refused
from keno.rules import Cents, Entry, Round
from keno.rules.draw import LiveOrigin, Proof
from keno.store import ledger, live
from keno.store.rows import Run

PAGE_SIZE = 10  # lines of a leaderboard or of the admin log
ENTRIES_ON_A_PAGE = 6  # each takes up to four lines on a phone
RUN_PAGE_SIZE = 20
_SEARCHED_FOR_WINS = 5_000  # entries for one page, which bounds its cost when wins are rare
_CHART_POINTS = 100


class HistoryPage(NamedTuple):
    account: AccountView
    wins_only: bool
    entries: tuple[Entry | Run, ...]  # the latest first
    rounds: Mapping[int, Round]  # those that the entries name, and the first of each run, by number
    covers: range  # the numbers of the entries that it shows, folds or leaves out
    entry_count: int  # on all pages


async def balance(casino: Casino, caller: Caller) -> tuple[AccountView, Cents]:
    """Returns the caller's account, and what they have on live tickets that are yet to be drawn."""
    account = await casino.read(caller)
    undrawn = await live.undrawn_tickets(casino.reader, caller.server, [caller.player])
    return account, sum(ticket.wager.total for ticket in undrawn)


async def page(
    casino: Casino, caller: Caller, start: int | None = None, *, newer: bool = False, wins_only: bool = False
) -> HistoryPage:
    """Returns the page that goes back from entry `start`, or forward if `newer`, or else the latest."""
    account = await casino.read(caller)
    check_not_rolling(account)
    count = account.wallet.entries - len(account.entries)  # a newcomer's first entry is not yet stored
    start = min(start or count, count)
    ahead = range(start, count + 1) if newer and count else range(start, 0, -1)
    shown, passed = await (_wins if wins_only else _everything)(casino, caller, ahead)
    numbers = {each.first_round if isinstance(each, Run) else each.round or 0 for each in shown} - {0}
    rounds = await ledger.rounds_among(casino.reader, caller.server, caller.player, numbers)
    return HistoryPage(
        account=account,
        wins_only=wins_only,
        entries=tuple(shown[::-1] if newer else shown),
        rounds={played.number: played for played in rounds},
        covers=passed if newer else passed[::-1],
        entry_count=count,
    )


async def _wins(casino: Casino, owner: Caller, ahead: range) -> tuple[Sequence[Entry | Run], range]:
    """Returns a page of the wins among the entries `ahead`, and the part of that range that it used up."""
    if not (searched := ahead[:_SEARCHED_FOR_WINS]):
        return [], searched
    wins = await ledger.wins(casino.reader, owner.server, owner.player, searched, ENTRIES_ON_A_PAGE + 1)
    if len(wins) > ENTRIES_ON_A_PAGE:
        return wins[:-1], searched[: searched.index(wins[-1].number)]
    return wins, searched


async def _everything(casino: Casino, owner: Caller, ahead: range) -> tuple[Sequence[Entry | Run], range]:
    """Returns a page of the entries `ahead`, with each run folded into one, and the range that it used."""
    sql, server, player = casino.reader, owner.server, owner.player
    shown: list[Entry | Run] = []
    used = 0
    while wanted := ahead[used : used + ENTRIES_ON_A_PAGE - len(shown)]:
        entries = await ledger.entries(sql, server, player, min(wanted), max(wanted))
        if not entries:  # deleted just now
            break
        runs = await ledger.runs_with(sql, server, player, {entry.round for entry in entries if entry.round})
        for entry in entries[:: ahead.step]:
            if entry.round in runs and (run := await ledger.fold(sql, entry, runs[entry.round])):
                shown.append(run)
                used = abs((run.last_entry if ahead.step > 0 else run.first_entry) - ahead.start) + 1
                break
            shown.append(entry)
            used += 1
    return shown, ahead[:used]


async def run_page(casino: Casino, caller: Caller, first: int) -> tuple[range, list[Round]]:
    """Returns the numbers of the run that round `first` was in, and a page of its rounds from there on."""
    sql, server, player = casino.reader, caller.server, caller.player
    run = (await ledger.runs_with(sql, server, player, [first])).get(first, range(0))
    rounds = await ledger.rounds(sql, server, player, first, min(first + RUN_PAGE_SIZE, run.stop) - 1)
    if not rounds:
        raise Refused(RoundGone())
    return run, rounds


async def records(casino: Casino, caller: Caller) -> AccountView:
    """Returns an account whose totals and badges may be shown."""
    check_not_rolling(account := await casino.read(caller))
    return account


async def new_badges(casino: Casino, caller: Caller) -> int:
    """Returns the badges that the player has yet to hear of, and notes that they have now."""
    wallet = (await casino.read(caller)).wallet
    return await casino.update(caller, Account.take_new_badges) if wallet.badges & ~wallet.badges_told else 0


async def stats(casino: Casino, caller: Caller) -> tuple[AccountView, list[Cents]]:
    """Returns the account, and its bankroll at even steps through the ledger and at its extremes."""
    check_not_rolling(account := await casino.read(caller))
    if not (wallet := account.wallet).rounds:  # as after a deletion
        raise Refused(NoRounds())
    steps = {1 + (wallet.entries - 1) * step // _CHART_POINTS for step in range(_CHART_POINTS + 1)}
    steps.update(await ledger.extreme_entries(casino.reader, caller.server, caller.player))
    bankrolls = await ledger.balances(casino.reader, caller.server, caller.player, [*steps])
    return account, bankrolls


async def verify_past_draw(casino: Casino, caller: Caller, number: int) -> Proof:
    """Proves a draw from the channel's list. After a restore, its number may be rolling once more."""
    if (caller.channel, number) in await rolling_draws(casino, caller.server):
        raise Refused(BallsRolling())
    return await display.verify_draw(casino, caller.server, LiveOrigin(channel=caller.channel, number=number))
