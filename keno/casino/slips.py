"""A slip is what a player has filled in so far. One waits in their wallet until it is played."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from keno.casino import limits
from keno.casino.account import Account
from keno.rules.calendar import MINUTE
from keno.rules.house import House
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.picks import MAX_SPOTS, Picks, check_spots, read_picks, spell, unspell
from keno.rules.refusals import Causes, Problem, Why, problem, refusal
from keno.rules.typed import tidy

WAITS_FOR = 5 * MINUTE  # after which a half no longer plays without a press on Play


class Half(StrEnum):
    NEITHER = ""
    STAKE = "stake"
    NUMBERS = "numbers"


class Typed(NamedTuple):
    """A command's options, as the player typed them."""

    amount: str | None = None
    numbers: str | None = None
    table: str | None = None
    rounds: int = 1  # or draws, for a live ticket
    stop_on_win: bool = False


class Slip(NamedTuple):
    stake: Cents
    picks: Picks
    table: str
    rounds: int = 1
    stop_on_win: bool = False
    live: int = 0  # the channel whose draws it is for
    # The fields above are what the player sees and agrees to. A change to any of them is a new revision.
    id: str = ""
    revision: int = 0
    waiting: str = Half.NEITHER  # the half that a command gave, so that the other command plays it
    since: int = 0  # when it was last opened
    screen: str = ""

    @property
    def terms(self) -> tuple[object, ...]:
        return self[:6]

    @property
    def total(self) -> Cents:
        return self.stake * self.rounds


@dataclass(frozen=True)
class Ticket:
    """A slip as it is shown. Nothing has been charged."""

    slip: Slip
    house: House
    table: PayTable
    offered: Mapping[str, PayTable]
    bankroll: Cents
    commitment: str  # blank for a channel's first live ticket
    waits_until: int  # while the other command would play it, or 0
    notices: tuple[Problem, ...]
    draw: int = 0  # that a live ticket would join


def held(account: Account) -> Slip | None:
    if not account.wallet.slip:
        return None
    slip = Slip(**json.loads(account.wallet.slip))
    return slip._replace(picks=tuple(slip.picks))


def is_recent(account: Account, slip: Slip) -> bool:
    return account.now <= slip.since + WAITS_FOR


def blank(account: Account) -> Slip:
    """Filled in with what the player last played, as far as they still can."""
    wallet, house = account.wallet, account.house
    stake = max(house.min_stake, min(wallet.last_stake, house.max_stake, wallet.bankroll))
    return Slip(stake, unspell(wallet.last_picks), account.usual_table, id=account.seat.key)


def resume(account: Account) -> Slip:
    """The slip that a command carries on with. One left long ago is instant, on the usual table."""
    if not (slip := held(account)):
        return blank(account)
    if not is_recent(account, slip):
        return slip._replace(table=account.usual_table, live=0)
    return slip if slip.live == account.seat.channel else slip._replace(live=0)


def table_of(account: Account, name: str, notices: list[Problem]) -> PayTable:
    """That table, or the default with a notice. The caller must then stake nothing."""
    offered = account.setup.offered(account.house)
    if name in offered:
        return offered[name]
    table = next(iter(offered.values()))
    notices.append(problem(Why.TABLE_GONE, gone=name, table=table.name))
    if account.usual_table == name:
        account.wallet.paytable = table.name
    return table


def find_table(offered: Mapping[str, PayTable], typed: str) -> PayTable:
    if (name := tidy(typed).replace(" ", "-")) not in offered:
        raise refusal(Why.NO_SUCH_TABLE, typed=typed, tables=list(offered))
    return offered[name]


def fill(account: Account, slip: Slip, typed: Typed, notices: list[Problem]) -> Slip:
    """Writes what was typed on the slip, or refuses with every cause at once."""
    causes, wallet = Causes(), account.wallet
    stake, picks, name = slip.stake, slip.picks, slip.table
    spots: Sequence[int] = range(1, MAX_SPOTS + 1)
    with causes.gathering():
        if typed.table is not None:
            name = wallet.paytable = find_table(account.setup.offered(account.house), typed.table).name
        table = table_of(account, name, notices)
        name, spots = table.name, table.spots
    with causes.gathering():
        limits.check_rounds(typed.rounds, bool(slip.live))
    if typed.amount is not None:
        with causes.gathering():
            stake = limits.read_stake(
                account, typed.amount, notices, max(typed.rounds, 1) if slip.live else 1
            )
    if typed.numbers is not None:
        with causes.gathering():
            picks = read_picks(typed.numbers, spots, unspell(wallet.last_picks))
    causes.refuse_if_any()
    return Slip(stake, picks, name, typed.rounds, typed.stop_on_win, *slip[5:])


def table_changed(notices: list[Problem]) -> bool:
    return any(notice.why is Why.TABLE_GONE for notice in notices)


def keep(account: Account, slip: Slip, notices: list[Problem]) -> Ticket:
    """Stores the slip in the wallet, and gives it as it is to be shown."""
    table = table_of(account, slip.table, notices)
    slip = slip._replace(table=table.name)
    if (before := held(account)) and before.id == slip.id:
        slip = slip._replace(revision=max(slip.revision, before.revision + (before.terms != slip.terms)))
    account.wallet.slip = json.dumps(slip._asdict())
    waits = slip.waiting and is_recent(account, slip) and slip.rounds == 1  # a run always needs a press
    return Ticket(
        *(slip, account.house, table, account.setup.offered(account.house), account.wallet.bankroll),
        *(account.commitment, slip.since + WAITS_FOR if waits else 0, tuple(notices)),
    )


def open_ticket(account: Account, slip: Slip, notices: list[Problem], waiting: str = Half.NEITHER) -> Ticket:
    """Keeps the slip as shown in this request's reply."""
    return keep(
        account, slip._replace(waiting=waiting, since=account.now, screen=account.seat.screen), notices
    )


def check(account: Account, slip: Slip) -> None:
    """Refuses a slip that can't be played as it stands."""
    causes = Causes()
    with causes.gathering():
        limits.check_stake(account, slip.stake, slip.rounds if slip.live else 1)
    with causes.gathering():
        check_spots(len(slip.picks), account.setup.tables[slip.table].spots)
    causes.refuse_if_any()


def note_played(account: Account, slip: Slip, rounds: int) -> None:
    wallet = account.wallet
    wallet.last_table, wallet.last_picks, wallet.last_stake = slip.table, spell(slip.picks), slip.stake
    wallet.played_at, wallet.last_run = account.now, 1 if slip.live else rounds
    wallet.day_rounds += rounds


def use_up(account: Account) -> str:
    """Removes the waiting slip, and returns its screen so that the front end can close it."""
    slip, account.wallet.slip = held(account), ""
    return slip.screen if slip else ""
