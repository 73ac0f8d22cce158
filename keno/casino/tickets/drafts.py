"""A draft is a ticket that has not been paid for. It is a value, and `review` says whether it can be played.

Nothing else decides that, and nothing but the player's own edits changes a draft's stake.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace
from enum import StrEnum
from typing import Self

from keno import Value
from keno.casino.core import Account, AccountView, limits
from keno.i18n import N_
from keno.parsing.numbers import check_selection, spots_to_fill
from keno.refusals import Caution, Message, Reasons, Refusal, Refused
from keno.rules import Cents, PayTable, ServerSettings
from keno.rules.board import STANDARD_BOARD, Board, Numbers, format_numbers, parse_numbers
from keno.rules.wager import Bet, Selection, Straight, Wager


class OtherBoard(Refusal):
    sentence = N_("Live draws and side bets draw 20 of 80 numbers, so they can't be played on {table}.")
    table: str


class TableGone(Caution):
    sentence = N_(
        "The table {gone} is no longer offered here, so this ticket is on {table}. Nothing was staked."
    )
    gone: str
    table: str


class MovedToStandardBoard(Caution):
    sentence = N_("Live draws draw 20 of 80 numbers, so this ticket is on {table}.")
    table: str


class NothingToFill(Caution):
    sentence = N_("Quick pick keeps the numbers that you chose. To change them, press Numbers.")


class Waiting(StrEnum):
    """A round needs a stake and numbers. What one command gave waits for the other command to play it."""

    NOTHING = ""
    STAKE = "stake"
    NUMBERS = "numbers"


class Draft(Bet):
    """Two drafts are equal if a player who agreed to one has agreed to the other."""

    table: str = ""  # a blank is the player's usual one
    rounds: int = 1  # or draws, on a live ticket
    stop_on_win: bool = False
    live_channel: int | None = None  # None for instant rounds
    commitment: str = ""  # to the seed of its instant rounds, as it was last shown
    # These say how it was filled in.
    chosen: Numbers = field(default=(), compare=False)  # one by one, so a quick pick keeps them
    typed_amount: str = field(default="", compare=False)  # such as `half`, until the ways are chosen
    table_sticks: bool = field(default=False, compare=False)  # it becomes the usual one once it is played
    notes: tuple[Message, ...] = field(default=(), compare=False)  # for the next screen. They stop nothing
    # These belong to the message that shows it.
    id: str = field(default="", compare=False)
    revision: int = field(default=0, compare=False)  # rises with each change, so a stale button can be told
    waiting: str = field(default=Waiting.NOTHING, compare=False)
    opened_at: int = field(default=0, compare=False)
    reply_token: str = field(default="", compare=False)

    @property
    def price(self) -> Cents:
        """The price is what all its rounds or draws cost."""
        return self.total * self.rounds

    @property
    def draws_prepaid(self) -> int:
        """A live ticket pays for all its draws at once, and a run for one round at a time."""
        return max(self.rounds, 1) if self.live_channel else 1

    @property
    def needs_standard_board(self) -> bool:
        return bool(self.live_channel) or not self.selection.uses_pay_table

    def wager_on(self, table: PayTable) -> Wager:
        return Wager(selection=self.selection, stake=self.stake, multiplier=self.multiplier, table=table)

    def noting(self, *notes: Message) -> Self:
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def with_selection(self, selection: Selection, chosen: Collection[int] = ()) -> Self:
        """Returns the draft with another selection. Of its numbers, a quick pick will keep the `chosen`."""
        kept = tuple(number for number in selection.numbers if number in chosen)
        return replace(self, selection=selection, chosen=kept)

    def with_numbers(self, numbers: Collection[int], table: PayTable) -> Self:
        """Returns the draft after a player has added numbers or taken some off."""
        added = set(numbers).difference(self.numbers)
        return self.with_selection(self.selection.with_numbers(numbers, table), added.union(self.chosen))

    def shuffled(self, board: Board) -> Self:
        """Returns the same bet, with a random number in place of each that the player did not choose."""
        old = [number for number in self.numbers if number not in self.chosen]
        new_for = dict(zip(old, board.random_numbers(len(old), self.chosen), strict=True))
        return replace(self, selection=self.selection.renumbered(new_for))

    def with_quick_pick(self, table: PayTable) -> Self:
        """Keeps the numbers that the player chose. It changes the others or, if there are none, adds some."""
        draft = self.with_selection(self.selection, set(self.chosen).intersection(table.board.numbers))
        kept, is_straight = draft.chosen, isinstance(self.selection, Straight)
        if len(kept) < self.spots and (self.spots in table.spots or not is_straight):
            return draft.shuffled(table.board)
        spots = spots_to_fill(table.spots, len(kept))
        if spots <= len(kept) or (kept and not is_straight):
            return draft.noting(NothingToFill())
        return replace(draft, selection=Straight(table.board.quick_pick(spots, kept)))


def new(account: Account, live_channel: int | None = None) -> Draft:
    """Returns a draft with the player's last numbers and stake, where those can still be played."""
    wallet, table = account.wallet, account.config.tables.get(account.usual_table)
    numbers = parse_numbers(wallet.last_numbers)
    if table and max(numbers, default=0) > table.board.balls:
        numbers = ()
    least, most = limits.stake_limits(account)
    stake = wallet.last_stake if least <= wallet.last_stake <= most else least
    return Draft(selection=Straight(numbers), stake=stake, live_channel=live_channel)


def draft_of(wager: Wager) -> Draft:
    table = wager.table.name if wager.selection.uses_pay_table else ""
    return Draft(selection=wager.selection, stake=wager.stake, multiplier=wager.multiplier, table=table)


def on_standard_board(offered: Mapping[str, PayTable]) -> dict[str, PayTable]:
    return {name: table for name, table in offered.items() if table.board == STANDARD_BOARD}


class HouseTicket(Value):
    """The house ticket is the quick pick that Join buys, and that a newcomer is offered."""

    price: Cents
    table: PayTable | None = None  # None for each player's own
    spots: int = 0  # 0 for as many as each player usually picks

    @property
    def terms(self) -> str:
        """Returns what a button holds beside the price, so that it buys only what was shown with it."""
        return f"{self.spots or ''}{'-' + self.table.digest if self.table else ''}"


def house_ticket(settings: ServerSettings, offered: Mapping[str, PayTable]) -> HouseTicket:
    """Returns the ticket that is as near to the admins' choice as the server's tables and stakes allow."""
    price, spots = min(max(settings.join_price, settings.min_stake), settings.max_stake), settings.join_spots
    if not settings.join_table or not (tables := on_standard_board(offered)):
        return HouseTicket(price=price, spots=spots)
    table = tables.get(settings.join_table) or next(iter(tables.values()))
    nearest = min(table.spots, key=lambda allowed: abs(allowed - spots))
    return HouseTicket(price=price, table=table, spots=nearest if spots else 0)


def check_standard_board(table: PayTable) -> None:
    if table.board != STANDARD_BOARD:
        raise Refused(OtherBoard(table=table.name))


def offered_table(account: AccountView, name: str = "") -> PayTable:
    """Returns the named table, or with no name the usual one. If it is gone, returns the server's default."""
    offered = account.offered_tables
    return offered.get(name or account.usual_table) or next(iter(offered.values()))


def table_for(account: Account, draft: Draft) -> PayTable:
    """Returns the draft's table, or one in its place if the draft needs the standard board."""
    table = offered_table(account, draft.table)
    if draft.needs_standard_board and table.board != STANDARD_BOARD:
        return next(iter(on_standard_board(account.offered_tables).values()), table)
    return table


class Review(Value):
    """A review is a draft, with all that its player must see before it can be paid for."""

    draft: Draft  # with the changes made
    wager: Wager
    changes: Sequence[Caution]  # that had to be made, and that the player has not agreed to
    stake_faults: Sequence[Refusal]
    selection_faults: Sequence[Refusal]


class Ready(Review):
    """A review that found no change to make and no fault is ready. Nothing else can be played or sold."""


def review(account: Account, draft: Draft) -> Review:
    """Checks a draft against the server's tables and limits, and the bankroll. It changes nothing."""
    table, wanted = table_for(account, draft), draft.table or account.usual_table
    if draft.needs_standard_board:
        check_standard_board(table)
    own = offered_table(account, wanted)
    changes: list[Caution] = []
    if own.name != wanted:
        changes.append(TableGone(gone=wanted, table=own.name))
    if own is not table and draft.selection.uses_pay_table:
        changes.append(MovedToStandardBoard(table=table.name))
        own = table
    draft = replace(draft, table=own.name, table_sticks=draft.table_sticks and not changes)

    stake_faults, selection_faults = Reasons(), Reasons()
    if stakes := draft.stakes:  # a way ticket has no price until its ways are chosen
        with stake_faults.collecting():
            limits.check_stake(account, draft.stake, draft.draws_prepaid, stakes)
    with selection_faults.collecting():
        check_selection(draft.selection, table)
    return (Review if changes or stake_faults or selection_faults else Ready)(
        draft=draft,
        wager=draft.wager_on(table),
        changes=changes,
        stake_faults=stake_faults,
        selection_faults=selection_faults,
    )


def require_ready(reviewed: Review) -> Ready:
    if not isinstance(reviewed, Ready):
        raise Refused(*reviewed.stake_faults, *reviewed.selection_faults)
    return reviewed


def record_played(account: Account, played: Ready, *, rounds: int, cooldowns: int) -> None:
    """Remembers the bet for the next ticket, and counts it against the server's limits."""
    wallet, wager = account.wallet, played.wager
    wallet.last_table, wallet.last_stake, wallet.last_extras = wager.table.name, wager.stake, wager.extras
    if wager.spots in wager.table.spots:  # so that the next ticket can be played as they are
        wallet.last_numbers = format_numbers(wager.numbers)
    if played.draft.table_sticks:
        wallet.chosen_table = played.draft.table
    wallet.played_at, wallet.last_run = account.now, cooldowns
    wallet.day_rounds += rounds
