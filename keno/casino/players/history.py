"""One player's balance, history and statistics. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from keno.casino.core import limits, spoilers
from keno.casino.core.account import unmet_requirements
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.limits import OnABreak, OutOfMoney
from keno.casino.core.spoilers import BallsRolling, check_not_rolling
from keno.casino.instant.play import RoundGone
from keno.casino.live import display
from keno.casino.tickets import own_numbers
from keno.casino.tickets.own_numbers import BallCounts
from keno.refusals import Refusal, Refused
from keno.rules.board import Catch, catch_with_luck
from keno.rules.calendar import as_datetime
from keno.rules.draw import LiveOrigin, Proof
from keno.rules.money import Cents, Millicents
from keno.rules.records import Entry, Round
from keno.rules.settings import ServerSettings
from keno.store import ledger, live
from keno.store.rows import DrawnBalls, Run

PAGE_SIZE = 10
RUN_PAGE_SIZE = 20
_SEARCHED_FOR_WINS = 5_000  # entries for one page, which bounds its cost when wins are rare
_CHART_POINTS = 100


@dataclass(frozen=True, kw_only=True)
class Balance:
    settings: ServerSettings
    bankroll: Cents
    in_live_tickets: Cents
    is_rolling: bool  # if so, that draw's tickets and prizes are left out
    next_daily_at: int | None  # 0 if it can be claimed now, None if there is none for this player
    out_of_money: OutOfMoney | None
    on_break: OnABreak | None
    no_free_money: tuple[Refusal, ...]  # why not


@dataclass(frozen=True, kw_only=True)
class HistoryPage:
    settings: ServerSettings
    player: int
    wins_only: bool
    entries: tuple[Entry | Run, ...]  # the latest first
    rounds: Mapping[int, Round]  # those that the entries name, and the first of each run, by number
    covers: range  # the numbers of the entries that it shows, folds or leaves out
    entry_count: int  # on all pages


@dataclass(frozen=True, kw_only=True)
class RunPage:
    settings: ServerSettings
    run: range  # the numbers of its rounds
    rounds: tuple[Round, ...]  # on this page


@dataclass(frozen=True, kw_only=True)
class Stats:
    settings: ServerSettings
    player: int
    bankroll: Cents
    rounds: int
    staked: Cents
    won: Cents
    expected: Millicents
    best_win: Cents
    luckiest: Catch | None
    bankrolls: tuple[Cents, ...]  # at even steps through the ledger, and at its lowest and highest


async def balance(casino: Casino, caller: Caller) -> Balance:
    account = await casino.read(caller)
    break_until = account.retained.break_until
    undrawn = await live.undrawn_tickets(casino.reader, caller.server, [caller.player])
    return Balance(
        settings=account.settings,
        bankroll=account.bankroll,
        in_live_tickets=sum(ticket.wager.total for ticket in undrawn),
        is_rolling=account.is_rolling,
        next_daily_at=account.next_daily_at,
        out_of_money=limits.out_of_money(account),
        on_break=OnABreak(until=as_datetime(break_until)) if break_until > account.now else None,
        no_free_money=tuple(unmet_requirements(account)),
    )


async def page(
    casino: Casino, caller: Caller, start: int | None = None, *, newer: bool = False, wins_only: bool = False
) -> HistoryPage:
    """The page that goes back from entry `start`, or forward if `newer`. By default it is the latest."""
    account = await casino.read(caller)
    check_not_rolling(account)
    count = account.wallet.entries - len(account.entries)  # a newcomer's first entry is not yet stored
    start = min(start or count, count)
    ahead = range(start, count + 1) if newer and count else range(start, 0, -1)
    shown, passed = await (_wins if wins_only else _entries_and_runs)(casino, caller, ahead)
    numbers = {each.first_round if isinstance(each, Run) else each.round or 0 for each in shown} - {0}
    rounds = await ledger.rounds_among(casino.reader, caller.server, caller.player, numbers)
    return HistoryPage(
        settings=account.settings,
        player=caller.player,
        wins_only=wins_only,
        entries=tuple(shown[::-1] if newer else shown),
        rounds={played.number: played for played in rounds},
        covers=passed if newer else passed[::-1],
        entry_count=count,
    )


async def _wins(casino: Casino, owner: Caller, ahead: range) -> tuple[Sequence[Entry | Run], range]:
    """A page of the entries `ahead`, and the part of that range that it used up."""
    if not (searched := ahead[:_SEARCHED_FOR_WINS]):
        return [], searched
    wins = await ledger.wins(casino.reader, owner.server, owner.player, searched, PAGE_SIZE + 1)
    if len(wins) > PAGE_SIZE:
        return wins[:-1], searched[: searched.index(wins[-1].number)]
    return wins, searched


async def _entries_and_runs(
    casino: Casino, owner: Caller, ahead: range
) -> tuple[Sequence[Entry | Run], range]:
    """Like `_wins`. It reads entries until it meets a run, and then reads on from the run's far end."""
    sql, server, player = casino.reader, owner.server, owner.player
    shown: list[Entry | Run] = []
    used = 0
    while wanted := ahead[used : used + PAGE_SIZE - len(shown)]:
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


async def run_page(casino: Casino, caller: Caller, first: int) -> RunPage:
    """The rounds of a run, from round `first` on."""
    sql, server, player = casino.reader, caller.server, caller.player
    run = (await ledger.runs_with(sql, server, player, [first])).get(first, range(0))
    rounds = await ledger.rounds(sql, server, player, first, min(first + RUN_PAGE_SIZE, run.stop) - 1)
    if not rounds:
        raise Refused(RoundGone())
    return RunPage(settings=await casino.settings(server), run=run, rounds=tuple(rounds))


async def stats(casino: Casino, caller: Caller) -> Stats:
    account = await casino.read(caller)
    check_not_rolling(account)
    wallet = account.wallet
    steps = {1 + (wallet.entries - 1) * step // _CHART_POINTS for step in range(_CHART_POINTS + 1)}
    steps.update(await ledger.extreme_entries(casino.reader, caller.server, caller.player))
    bankrolls = await ledger.balances(casino.reader, caller.server, caller.player, [*steps])
    return Stats(
        settings=account.settings,
        player=caller.player,
        bankroll=wallet.bankroll,
        rounds=wallet.rounds,
        staked=wallet.staked,
        won=wallet.won,
        expected=wallet.expected,
        best_win=wallet.best_win,
        luckiest=catch_with_luck(wallet.luck) if wallet.luck else None,
        bankrolls=tuple(bankrolls or [wallet.bankroll]),
    )


DRAWS_ON_A_PAGE = 5


@dataclass(frozen=True, kw_only=True)
class ChannelDraws:
    counted: BallCounts  # in the latest draws, whatever the page
    draws: tuple[DrawnBalls, ...]  # the latest first
    has_newer: bool
    has_older: bool
    may_bet: bool


@dataclass(frozen=True, kw_only=True)
class OwnRounds:
    counted: BallCounts  # on the board of the player's usual table
    channel_has_draws: bool
    may_bet: bool


async def channel_draws(casino: Casino, caller: Caller, last: int = 0) -> ChannelDraws | OwnRounds:
    """The page that ends at draw `last`, or the latest. With no draws to show, it gives `of_player`."""
    latest = shown = await own_numbers.shown_draws(casino, caller)
    if last:
        shown = await own_numbers.shown_draws(casino, caller, most=DRAWS_ON_A_PAGE + 1, before=last + 1)
    if not shown:
        return await own_rounds(casino, caller)
    return ChannelDraws(
        counted=own_numbers.count_draws(latest),
        draws=tuple(shown[:DRAWS_ON_A_PAGE]),
        has_newer=shown[:1] != latest[:1],
        has_older=len(shown) > DRAWS_ON_A_PAGE,
        may_bet=not limits.obstacles(await casino.read(caller)),
    )


async def own_rounds(casino: Casino, caller: Caller) -> OwnRounds:
    account = await casino.read(caller)
    return OwnRounds(
        counted=await own_numbers.count_own_rounds(casino, caller, own_numbers.usual_board(account)),
        may_bet=not limits.obstacles(account),
        channel_has_draws=bool(await own_numbers.shown_draws(casino, caller, most=1)),
    )


async def verify_past_draw(casino: Casino, caller: Caller, number: int) -> Proof:
    """After a restore, a listed number may have come round again, and be rolling."""
    if (caller.channel, number) in await spoilers.rolling_draws(casino, caller.server):
        raise Refused(BallsRolling())
    return await display.verify_draw(casino, caller.server, LiveOrigin(channel=caller.channel, number=number))
