"""Which pay table a ticket is played on."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from keno.casino.core import limits
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.tickets import own_numbers
from keno.i18n import N_
from keno.parsing.numbers import (
    check_on_board,
    check_spots,
    check_ways,
    is_shortcut,
    numbers_named,
    random_numbers,
    read_groups,
    read_numbers,
    read_ways,
    split_groups,
)
from keno.parsing.paytable_files import NoSuchTable
from keno.parsing.text import normalize
from keno.refusals import Caution, Message, OneOf, Reasons, Refusal, Refused
from keno.rules.board import STANDARD_BOARD, USUAL_MAX_SPOTS, Board, Numbers, format_numbers, parse_numbers
from keno.rules.calendar import MINUTE
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.wager import (
    MAX_NUMBERS,
    MAX_WAYS,
    NO_EXTRAS,
    Extras,
    SideBet,
    Wager,
    Ways,
    kings,
    playable_ways,
)


class OtherBoard(Refusal):
    sentence = N_("Live draws and side bets draw 20 of 80 numbers, so they can't be played on {table}.")
    table: str


class MovedToStandardBoard(Caution):
    sentence = N_("Live draws draw 20 of 80 numbers, so this ticket is on {table}.")
    table: str


def on_standard_board(offered: Mapping[str, PayTable]) -> dict[str, PayTable]:
    return {name: table for name, table in offered.items() if table.board == STANDARD_BOARD}


def check_standard_board(table: PayTable) -> None:
    if table.board != STANDARD_BOARD:
        raise Refused(OtherBoard(table=table.name))


def standard_table(account: Account, wanted: PayTable) -> PayTable:
    """`wanted`, or the first table offered in its place if it has another board."""
    if wanted.board != STANDARD_BOARD:
        wanted = next(iter(on_standard_board(account.offered_tables).values()), wanted)
    check_standard_board(wanted)
    return wanted


class WaysNeedNumbers(Refusal):
    sentence = N_("Ways are made of numbers, so give some numbers too, or leave out the ways.")


@dataclass(frozen=True, kw_only=True)
class Picks:
    numbers: Numbers = ()
    ways: Ways | None = None
    side_bet: SideBet | None = None
    chosen: Numbers = ()  # those of its numbers that the player chose one by one, which a quick pick keeps

    @property
    def groups(self) -> tuple[Numbers, ...]:
        return self.ways.groups if self.ways else kings(self.numbers)


def read_side_bet(typed: str) -> SideBet | None:
    word = normalize(typed)
    return next((side_bet for side_bet in SideBet if side_bet == word), None)


def read_picks(before: Picks, numbers: str | None, ways: str | None, table: PayTable, last: Numbers) -> Picks:
    """`before`, with what was typed. New numbers drop its ways, and `last` is what `same` stands for."""
    picks, has_ways = before, bool(ways and ways.strip())
    if numbers is not None:
        if side_bet := read_side_bet(numbers):
            picks = Picks(side_bet=side_bet)
        elif len(split_groups(numbers)) > 1:
            grouped = Ways(groups=read_groups(numbers, table.board, table.spots), spots=())
            picks = Picks(numbers=grouped.numbers, ways=grouped, chosen=grouped.numbers)
        else:
            allowed = range(1, MAX_NUMBERS + 1) if has_ways else table.spots
            listed = read_numbers(numbers, allowed, last, board=table.board)
            chosen = numbers_named(numbers, allowed, table.board) if is_shortcut(numbers) else listed
            picks = Picks(numbers=listed, chosen=chosen)
    elif ways is None:
        return picks
    if has_ways and not picks.numbers:
        raise Refused(WaysNeedNumbers())
    if has_ways or (picks.ways and picks.ways.has_groups):
        return replace(picks, ways=read_ways(ways or "", picks.groups, table.spots))
    return replace(picks, ways=None)


def check_picks(wager: Wager) -> None:
    table = wager.table
    check_on_board(wager.numbers, table.spots, table.board)
    if wager.extras.ways:
        check_ways(wager.extras.ways, table.spots)
    elif not wager.extras.side_bet:
        check_spots(wager.spots, table.spots, board=table.board)


def most_numbers(picks: Picks, table: PayTable) -> int:
    return MAX_NUMBERS if picks.ways else max(*table.spots, USUAL_MAX_SPOTS)


def with_numbers(before: Picks, numbers: Collection[int], table: PayTable) -> Picks:
    """On a way ticket, the groups keep what is left of them, and each new number is a king."""
    added = set(numbers).difference(before.numbers)
    chosen = added.union(set(before.chosen).intersection(numbers))
    picks = Picks(numbers=tuple(sorted(numbers)), chosen=tuple(sorted(chosen)))
    if not before.ways or not numbers:
        return picks
    kept = (set(group).intersection(numbers) for group in before.groups)
    return replace(picks, ways=_regrouped(before, [*kept, *kings(added)], table))


def with_group(before: Picks, numbers: Collection[int], table: PayTable) -> Picks:
    """Takes these of its numbers out of their groups, and makes one group of them."""
    if not (joined := set(before.numbers).intersection(numbers)):
        return before
    others = (set(group) - joined for group in before.groups)
    return replace(before, ways=_regrouped(before, [*others, joined], table))


def _regrouped(before: Picks, groups: Iterable[Collection[int]], table: PayTable) -> Ways:
    """With the sizes of way that can still be played. If they now make too many, with none."""
    ordered = tuple(sorted(tuple(sorted(group)) for group in groups if group))
    playable = playable_ways(ordered, table.spots)
    sizes = before.ways.spots if before.ways else ()
    ways = Ways(groups=ordered, spots=tuple(size for size in sizes if size in playable))
    return ways if ways.count <= MAX_WAYS else replace(ways, spots=())


def shuffled(before: Picks, board: Board) -> Picks:
    """The same bet, with a random number in place of each that the player did not choose."""
    old = [number for number in before.numbers if number not in before.chosen]
    new_for = dict(zip(old, random_numbers(board, len(old), before.chosen), strict=True))
    groups = tuple(sorted(tuple(sorted(new_for.get(n, n) for n in group)) for group in before.groups))
    numbers = tuple(sorted(number for group in groups for number in group))
    return replace(before, numbers=numbers, ways=before.ways and replace(before.ways, groups=groups))


PAIRING_TIME = 5 * MINUTE  # within which `bet` and `pick` together play a round with no press on Play


class TableGone(Caution):
    sentence = N_(
        "The table {gone} is no longer offered here, so this ticket is on {table}. Nothing was staked."
    )
    gone: str
    table: str


class NumbersTakenOff(Caution):
    sentence = N_("This table's board stops at {balls}, so the numbers above that were taken off.")
    balls: int


class Half(StrEnum):
    """A round needs a stake and numbers, and each of the two commands can give one."""

    NEITHER = ""
    STAKE = "stake"
    NUMBERS = "numbers"


@dataclass(frozen=True, kw_only=True)
class BetInput:
    """A command's options, as the player typed them. None leaves that part of the draft as it is."""

    amount: str | None = None
    numbers: str | None = None  # or groups of them, or a side bet
    ways: str | None = None  # their sizes. A blank chooses none.
    multiplier: bool | None = None
    table: str | None = None
    rounds: int | None = None  # or draws, for a live ticket
    stop_on_win: bool | None = None
    source: Message | None = None  # names the list that `hot 5` or `cold 5` took the numbers from


@dataclass(frozen=True, kw_only=True)
class TicketDraft:
    """Two drafts are equal if a player who agreed to one has agreed to the other. It is stored as JSON."""

    stake: Cents  # on each way
    numbers: Numbers
    table: str
    extras: Extras = NO_EXTRAS
    rounds: int = 1
    stop_on_win: bool = False
    live_channel: int | None = None  # None for instant rounds
    commitment: str = ""  # to the seed of its instant rounds, as it was last shown
    id: str = field(default="", compare=False)
    revision: int = field(default=0, compare=False)  # rises with each change, so a stale button can be told
    waiting: str = field(default=Half.NEITHER, compare=False)  # the half that a command has given
    opened_at: int = field(default=0, compare=False)
    reply_token: str = field(default="", compare=False)  # of the message that shows it
    chosen: Numbers = field(default=(), compare=False)  # as in `Picks`
    amount_to_share: str = field(default="", compare=False)  # typed before the ways were chosen

    @property
    def total(self) -> Cents:
        return self.stake * self.extras.stakes * self.rounds

    @property
    def picks(self) -> Picks:
        extras = self.extras
        return Picks(numbers=self.numbers, ways=extras.ways, side_bet=extras.side_bet, chosen=self.chosen)

    def with_picks(self, new: Picks) -> "TicketDraft":
        extras = replace(self.extras, ways=new.ways, side_bet=new.side_bet)
        return replace(self, numbers=new.numbers, chosen=new.chosen, extras=extras)

    @property
    def needs_standard_board(self) -> bool:
        return bool(self.live_channel or self.extras.side_bet)

    @property
    def most_rounds(self) -> int:
        return limits.MOST_DRAWS if self.live_channel else limits.MOST_ROUNDS

    @property
    def times_paid(self) -> int:
        """A live ticket pays for all its draws at once, and a run for one round at a time."""
        return max(self.rounds, 1) if self.live_channel else 1

    def wager_on(self, table: PayTable) -> Wager:
        return Wager(numbers=self.numbers, stake=self.stake, table=table, extras=self.extras)


def draft_of(wager: Wager) -> TicketDraft:
    return TicketDraft(stake=wager.stake, numbers=wager.numbers, table=wager.table.name, extras=wager.extras)


def stored(account: Account) -> TicketDraft | None:
    if not account.wallet.draft:
        return None
    values = json.loads(account.wallet.draft)
    values |= {name: tuple(values.get(name, ())) for name in ("numbers", "chosen")}
    return TicketDraft(**values | {"extras": Extras.from_text(values.get("extras", ""))})


def store(account: Account, draft: TicketDraft) -> TicketDraft:
    """Returns the draft with the revision that it was stored under."""
    if (before := stored(account)) and before.id == draft.id:
        draft = replace(draft, revision=max(draft.revision, before.revision + (before != draft)))
    account.wallet.draft = json.dumps(vars(draft) | {"extras": draft.extras.text})
    return draft


def discard(account: Account) -> str:
    """Removes the stored draft, and returns its reply token so that the front end can close its message."""
    draft, account.wallet.draft = stored(account), ""
    return draft.reply_token if draft else ""


def is_recent(account: Account, draft: TicketDraft) -> bool:
    return account.now <= draft.opened_at + PAIRING_TIME


def new(account: Account) -> TicketDraft:
    """Filled in with what the player last played, as far as they still can."""
    numbers, table = (
        parse_numbers(account.wallet.last_numbers),
        account.config.tables.get(account.usual_table),
    )
    draft = TicketDraft(
        stake=account.wallet.last_stake,
        numbers=() if table and max(numbers, default=0) > table.board.balls else numbers,
        table=account.usual_table,
        id=account.caller.key,
    )
    return within_limits(account, draft)


def within_limits(account: Account, draft: TicketDraft) -> TicketDraft:
    """With the nearest stake, and number of live draws, that the server and the bankroll allow."""
    settings, bankroll = account.settings, account.bankroll
    if draft.live_channel:
        draft = replace(draft, rounds=max(1, min(draft.rounds, bankroll // settings.min_stake)))
    least, most = limits.stake_limits(account, draft.times_paid, draft.extras.stakes)
    return replace(draft, stake=max(least, min(draft.stake, most)))


def fitted(account: Account, draft: TicketDraft, table: PayTable) -> TicketDraft:
    """On that table, without the numbers and ways that it does not have."""
    draft, numbers = replace(draft, table=table.name), [n for n in draft.numbers if n in table.board.numbers]
    if len(numbers) < len(draft.numbers):
        account.cautions.append(NumbersTakenOff(balls=table.board.balls))
    return draft.with_picks(with_numbers(draft.picks, numbers, table)) if draft.numbers else draft


def as_one_round(draft: TicketDraft) -> TicketDraft:
    """One instant round with no multiplier, so that a command pays for neither unasked. Ways stay."""
    extras = replace(draft.extras, multiplier=False)
    return replace(draft, rounds=1, stop_on_win=False, live_channel=None, extras=extras)


def resume(account: Account) -> TicketDraft:
    """The draft that a command carries on with. One left long ago is one round, on the usual table."""
    if not (draft := stored(account)):
        return new(account)
    if not is_recent(account, draft):
        return replace(as_one_round(draft), table=account.usual_table)
    return draft if draft.live_channel in (None, account.caller.channel) else as_one_round(draft)


def resume_for_amount(account: Account, typed: BetInput) -> TicketDraft:
    """Like `resume`, but the amount is not staked on each way of a ticket that was left long ago."""
    draft = resume(account)
    forgotten = draft.extras.ways and typed.ways is None and not is_recent(account, draft)
    return new(account) if forgotten else draft


def offered_table(account: Account, name: str) -> PayTable:
    """That table, or else the default with a `TableGone`, after which nothing may be staked.

    It also becomes the player's usual table.
    """
    offered = account.offered_tables
    if name in offered:
        return offered[name]
    table = next(iter(offered.values()))
    account.cautions.append(TableGone(gone=name, table=table.name))
    if account.usual_table == name:
        account.wallet.chosen_table = table.name
    return table


def table_for(account: Account, draft: TicketDraft) -> PayTable:
    """The `offered_table`, or one in its place for a live ticket or side bet if it has another board."""
    own = offered_table(account, draft.table)
    table = standard_table(account, own) if draft.needs_standard_board else own
    if table is not own and not draft.extras.side_bet:  # which pays the same on every table
        account.cautions.append(MovedToStandardBoard(table=table.name))
    return table


def without_side_bet(account: Account, draft: TicketDraft) -> TicketDraft:
    """Back on the player's usual table, which a side bet may have moved it from."""
    return replace(draft.with_picks(Picks()), table=account.usual_table) if draft.extras.side_bet else draft


def must_open(account: Account, draft: TicketDraft) -> bool:
    """Whether the player has to see the ticket first, although a command gave all of it."""
    return table_is_gone(account) or draft.extras.ways is not None


def table_is_gone(account: Account) -> bool:
    return any(isinstance(caution, TableGone) for caution in account.cautions)


def read_table(offered: Mapping[str, PayTable], typed: str) -> PayTable:
    if (name := normalize(typed).replace(" ", "-")) not in offered:
        raise Refused(NoSuchTable(typed=typed, tables=OneOf(list(offered))))
    return offered[name]


async def with_hot_or_cold(
    casino: Casino, caller: Caller, typed: BetInput, start: Callable[[Account], TicketDraft]
) -> BetInput:
    """With numbers for `hot 5` or `cold 5`, on the draft that `start` gives. `fill` can't read past draws."""
    if not typed.numbers or not own_numbers.is_hot_or_cold(typed.numbers):
        return typed
    account = await casino.read(caller)
    if own_numbers.find_name(own_numbers.saved(account), typed.numbers):
        return typed
    draft = fill(account, without_side_bet(account, start(account)), BetInput(table=typed.table))
    board, live = account.offered_tables[draft.table].board, bool(draft.live_channel)
    expanded = await own_numbers.expand_hot_or_cold(casino, caller, typed.numbers, board=board, live=live)
    return replace(typed, numbers=expanded.numbers, source=expanded.source)


def fill(account: Account, draft: TicketDraft, typed: BetInput) -> TicketDraft:
    """Writes what was typed on the draft, or refuses with every reason at once.

    A table that was typed becomes the usual one.
    """
    reasons = Reasons()
    draft = replace(
        draft,
        rounds=draft.rounds if typed.rounds is None else typed.rounds,
        stop_on_win=draft.stop_on_win if typed.stop_on_win is None else typed.stop_on_win,
        extras=draft.extras
        if typed.multiplier is None
        else replace(draft.extras, multiplier=typed.multiplier),
    )
    about_picks = Reasons()  # they are read first, since the stake depends on them, but are told last
    if typed.numbers is not None:  # whether it is a side bet decides the table
        draft = without_side_bet(account, draft)
        with suppress(Refused):  # text that is too long, which `picks.read` refuses below
            numbers, ways = own_numbers.expand_same(account, own_numbers.resolve(account, typed.numbers))
            typed = replace(typed, numbers=numbers, ways=ways if typed.ways is None else typed.ways)
            draft = draft.with_picks(Picks(side_bet=read_side_bet(typed.numbers or "")))
    # If the table is refused, the numbers are still checked, on the one that takes the most.
    table = max(account.offered_tables.values(), key=lambda each: (each.board.balls, len(each.spots)))
    with reasons.collecting():
        if typed.table is not None:
            table = read_table(account.offered_tables, typed.table)
            draft, account.wallet.chosen_table = replace(draft, table=table.name), table.name
            if draft.needs_standard_board:
                check_standard_board(table)
        table = table_for(account, draft)
    with about_picks.collecting():
        last = parse_numbers(account.wallet.last_numbers)
        draft = draft.with_picks(read_picks(draft.picks, typed.numbers, typed.ways, table, last))
    with reasons.collecting():
        limits.check_rounds(draft.rounds, draft.most_rounds)
    with reasons.collecting():
        # The stake of a way ticket that was refused may be right once its ways are.
        stakes = 0 if about_picks and typed.ways else draft.extras.stakes
        draft = _with_stake(account, draft, typed, stakes)
    reasons.extend(about_picks)
    reasons.raise_if_any()
    if typed.source:
        account.cautions.append(typed.source)
    return replace(draft, table=table.name)


def _with_stake(account: Account, draft: TicketDraft, typed: BetInput, stakes: int) -> TicketDraft:
    stake = draft.stake
    if typed.amount is not None:
        stake = limits.read_stake(account, typed.amount, draft.times_paid, stakes)
    elif draft.amount_to_share and stakes:
        with suppress(Refused):  # the ticket then shows the nearest stake that is allowed
            stake = limits.read_stake(account, draft.amount_to_share, draft.times_paid, stakes)
    elif typed.rounds is not None and draft.times_paid > 1 and stakes:
        limits.check_stake(account, stake, draft.times_paid, stakes)
    return replace(
        draft, stake=stake, amount_to_share="" if stakes else typed.amount or draft.amount_to_share
    )


def checked_wager(account: Account, draft: TicketDraft) -> Wager:
    """Refuses a draft that can't be paid for as it stands. Its table must be one that is offered."""
    wager, reasons = draft.wager_on(account.config.tables[draft.table]), Reasons()
    if draft.needs_standard_board:
        check_standard_board(wager.table)
    if stakes := wager.extras.stakes:  # a way ticket with none is refused for its picks
        with reasons.collecting():
            limits.check_stake(account, wager.stake, draft.times_paid, stakes)
    with reasons.collecting():
        check_picks(wager)
    reasons.raise_if_any()
    return wager


def note_played(account: Account, wager: Wager, *, rounds: int, cooldowns: int) -> None:
    """Remembers the wager for the next ticket, and counts it against the server's limits."""
    wallet = account.wallet
    wallet.last_table, wallet.last_stake = wager.table.name, wager.stake
    wallet.last_extras = wager.extras.text
    if wager.spots in wager.table.spots:  # so that the next ticket can be played as they are
        wallet.last_numbers = format_numbers(wager.numbers)
    wallet.played_at, wallet.last_run = account.now, cooldowns
    wallet.day_rounds += rounds
