"""Who may bet, how much and how often. Every way to bet passes through here."""

from keno.casino.account import Account
from keno.rules.amounts import read_amount, share_of
from keno.rules.calendar import end_of
from keno.rules.money import Cents
from keno.rules.refusals import Causes, Problem, Refused, Why, problem, refusal
from keno.rules.typed import tidy

MOST_ROUNDS = 100
MOST_DRAWS = 10
GENTLE_TABLE = "party"


def admit(account: Account) -> None:
    """Refuses a player who can place no bet at all, here and now."""
    seat, house = account.seat, account.house
    check_break(account)
    if not house.allows_channel(seat.channel, seat.parent):
        raise refusal(Why.WRONG_CHANNEL, channels=house.channels)
    if out := out_of_money(account):
        raise Refused(out)


def check_break(account: Account) -> None:
    if account.now < account.hold.break_until:
        raise refusal(Why.ON_A_BREAK, until=account.hold.break_until)


def out_of_money(account: Account) -> Problem | None:
    """With the ways back: when daily money can be claimed, and a table that lasts longer."""
    house, bankroll = account.house, account.wallet.bankroll
    if bankroll >= house.min_stake:
        return None
    daily_at = account.next_daily
    on_it = account.usual_table == GENTLE_TABLE
    gentle = GENTLE_TABLE if GENTLE_TABLE in account.setup.offered(house) and not on_it else None
    return problem(Why.BROKE, bankroll=bankroll, least=house.min_stake, daily_at=daily_at, gentle=gentle)


def read_stake(account: Account, text: str, notices: list[Problem], paid_for: int = 1) -> Cents:
    """A stake that can be played. `all` and `half` are shared among the draws `paid_for` in advance."""
    house, share = account.house, share_of(account.wallet.bankroll, text)
    if tidy(text) == "min":
        stake = house.min_stake
    elif share is None:
        stake = read_amount(text, house.symbol)
    elif (stake := share // paid_for) > house.max_stake:
        notices.append(problem(Why.CAPPED, most=house.max_stake))
        stake = house.max_stake
    check_stake(account, stake, paid_for)
    return stake


def check_stake(account: Account, stake: Cents, paid_for: int = 1) -> None:
    house, bankroll, causes = account.house, account.wallet.bankroll, Causes()
    if stake < house.min_stake:
        causes.add(Why.BELOW_MINIMUM, stake=stake, least=house.min_stake)
    if stake > house.max_stake:
        causes.add(Why.ABOVE_MAXIMUM, stake=stake, most=house.max_stake)
    if stake * paid_for > bankroll:
        causes.add(Why.ABOVE_BANKROLL, amount=stake * paid_for, bankroll=bankroll)
    causes.refuse_if_any()


def check_rounds(rounds: int, live: bool) -> None:
    most = MOST_DRAWS if live else MOST_ROUNDS
    if not 1 <= rounds <= most:
        raise refusal(Why.WRONG_ROUNDS, rounds=rounds, most=most)


def rounds_allowed(account: Account, wanted: int) -> int:
    """How many of the `wanted` rounds the server's pace allows now. It refuses if that is none."""
    house, wallet = account.house, account.wallet
    # A run waits as long afterwards as its rounds would have waited one by one.
    if house.cooldown and (until := wallet.played_at + house.cooldown * wallet.last_run) > account.now:
        raise refusal(Why.COOLING_DOWN, until=until)
    account.turn_the_day()
    if not house.rounds_per_day:
        return wanted
    if wallet.day_rounds >= house.rounds_per_day:
        raise Refused(day_is_full(account))
    return min(wanted, house.rounds_per_day - wallet.day_rounds)


def day_is_full(account: Account) -> Problem:
    most, wallet = account.house.rounds_per_day, account.wallet
    until = end_of(wallet.day, account.house.zone)
    return problem(Why.DAY_IS_FULL, most=most, left=max(0, most - wallet.day_rounds), until=until)
