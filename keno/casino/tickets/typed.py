"""What a player typed, in a command or a form, is written on a draft here."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from keno import Value
from keno.casino.core import Account, Caller, Casino, limits
from keno.casino.tickets import drafts, own_numbers
from keno.casino.tickets.drafts import Draft
from keno.i18n import N_
from keno.parsing.numbers import OffTheBoard, TypedNumbers, read_selection, with_ways
from keno.parsing.paytable_files import NoSuchTable
from keno.parsing.text import normalize
from keno.refusals import Message, OneOf, Reasons, Refusal, Refused
from keno.rules import PayTable, Straight


class SmallerBoard(Refusal):
    sentence = N_(
        "You are on the table {table}. "
        "For numbers up to {balls}, open a ticket with `/keno pick`, press More and choose {other}."
    )
    table: str
    balls: int
    other: str


class BetInput(Value):
    """A bet's input is a command's options, as they were typed. None leaves that part of a draft alone."""

    amount: str | None = None
    numbers: str | None = None  # or groups of them, or a side bet
    ways: str | None = None  # their sizes. A blank chooses none.
    multiplier: bool | None = None
    table: str | None = None
    rounds: int | None = None  # or draws, for a live ticket
    stop_on_win: bool | None = None
    source: Message | None = None  # names the list that `hot 5` or `cold 5` took the numbers from

    @cached_property
    def typed_numbers(self) -> TypedNumbers | None:
        return None if self.numbers is None else TypedNumbers(self.numbers)

    @property
    def is_whole(self) -> bool:
        return self.amount is not None and self.numbers is not None


def read_table(offered: Mapping[str, PayTable], typed: str) -> PayTable:
    if (name := normalize(typed).replace(" ", "-")) not in offered:
        raise Refused(NoSuchTable(typed=typed, tables=OneOf(list(offered))))
    return offered[name]


async def with_hot_or_cold(
    casino: Casino, caller: Caller, typed: BetInput, start: Callable[[Account], Draft]
) -> BetInput:
    """Writes out `hot 5` or `cold 5` for the draft that `start` gives, since `fill` can't read past draws."""
    if not (numbers := typed.typed_numbers) or not numbers.hot_or_cold:
        return typed
    account = await casino.read(caller)
    if own_numbers.find_name(account.wallet.saved_sets, numbers.text):
        return typed
    draft = fill(account, start(account).with_selection(Straight()), BetInput(table=typed.table))
    board, live = drafts.table_for(account, draft).board, bool(draft.live_channel)
    expanded = await own_numbers.expand_hot_or_cold(casino, caller, numbers, board=board, live=live)
    return replace(typed, numbers=expanded.numbers, source=expanded.source)


def fill(account: Account, draft: Draft, typed: BetInput) -> Draft:
    """Returns the draft with what was typed on it, or refuses with every reason at once."""
    options = {"rounds": typed.rounds, "stop_on_win": typed.stop_on_win, "multiplier": typed.multiplier}
    changes: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if typed.numbers is not None:
        changes.update(selection=Straight(), chosen=())
    draft = replace(draft, **changes)
    reasons, about_selection, typed_table = Reasons(), Reasons(), None
    with reasons.collecting():
        if typed.table is not None:
            typed_table = read_table(account.offered_tables, typed.table)
            draft = replace(draft, table=typed_table.name, table_sticks=True)
    # The stake depends on the selection, so that is read first. If the table was refused, the numbers are
    # still checked, on the one that takes the most.
    with about_selection.collecting():
        table = _largest_table(account) if reasons else drafts.table_for(account, draft)
        draft = _with_selection(account, draft, typed, table)
    with reasons.collecting():
        if draft.needs_standard_board:
            drafts.check_standard_board(typed_table or drafts.table_for(account, draft))
    with reasons.collecting():
        limits.check_rounds(draft.rounds, limits.MOST_DRAWS if draft.live_channel else limits.MOST_ROUNDS)
    with reasons.collecting():
        # The stake of a way ticket that was refused may be right once its ways are.
        draft = _with_stake(account, draft, typed, 0 if about_selection and typed.ways else draft.stakes)
    reasons.extend(about_selection)
    reasons.raise_if_any()
    return draft.noting(typed.source) if typed.source else draft


def _largest_table(account: Account) -> PayTable:
    return max(account.offered_tables.values(), key=lambda table: (table.board.balls, len(table.spots)))


def _with_selection(account: Account, draft: Draft, typed: BetInput, table: PayTable) -> Draft:
    """New numbers drop the draft's ways, unless they are `same`."""
    try:
        if numbers := typed.typed_numbers:
            numbers = own_numbers.resolve(account, numbers) if account.wallet.saved_numbers else numbers
            last, for_ways = account.wallet.last_bet.selection, bool(typed.ways and typed.ways.strip())
            draft = draft.with_selection(*read_selection(numbers, table, last, for_ways=for_ways))
        if typed.ways is not None:
            draft = replace(draft, selection=with_ways(draft.selection, typed.ways, table))
    except Refused as refused:
        larger = max(account.offered_tables.values(), key=lambda each: each.board.balls)
        is_unaware = typed.table is None and larger.board.balls > table.board.balls
        if is_unaware and OffTheBoard in map(type, refused.reasons):
            way_back = SmallerBoard(table=table.name, balls=larger.board.balls, other=larger.name)
            raise Refused(*refused.reasons, way_back) from None
        raise
    return draft


def _with_stake(account: Account, draft: Draft, typed: BetInput, stakes: int) -> Draft:
    """An amount such as `half` is shared among the ways, so it is read again once those are chosen."""
    stake, notes = draft.stake, list[Message]()
    if typed.amount is not None:
        stake, notes = limits.read_stake(account, typed.amount, draft.draws_prepaid, stakes)
    elif draft.typed_amount and typed.ways and stakes:
        with suppress(Refused):  # the ticket then says why its stake does not fit
            stake, notes = limits.read_stake(account, draft.typed_amount, draft.draws_prepaid, stakes)
    elif typed.rounds is not None and draft.draws_prepaid > 1 and stakes:
        limits.check_stake(account, stake, draft.draws_prepaid, stakes)
    return replace(draft, stake=stake, typed_amount=typed.amount or draft.typed_amount).noting(*notes)
