"""These checks say who may bet, how much and how often. Every way to bet passes through them.

A ticket costs its stake, times its `stakes_per_draw` (one for each way, and double with the multiplier),
times its `draws_prepaid` (which is 1 unless it is live). The server's limits bind the cost of one draw, and
the bankroll must cover them all. A way ticket has 0 stakes per draw until its ways are chosen.
"""

from datetime import datetime

from keno.casino.core.account import Account, AccountView
from keno.casino.core.spoilers import BallsRolling
from keno.i18n import N_, Nn_
from keno.parsing.amounts import read_amount, share_of
from keno.parsing.text import normalize
from keno.refusals import Caution, ChannelMention, Message, OneOf, Reasons, Refusal, Refused, Unreadable
from keno.rules import Cents, Money, ServerSettings
from keno.rules.calendar import as_datetime, day_of, end_of

MOST_ROUNDS = 100  # in a run of instant rounds
MOST_DRAWS = 10  # on a live ticket
HARSH_TABLE, LONG_LASTING_TABLE = "classic", "party"  # a player who loses on one is told of the other
_EXAMPLE_AMOUNTS = (2_50, 10_00)


class OnABreak(Refusal):
    sentence = N_("You're on a break from betting. It ends {until}.")
    until: datetime


class WrongChannel(Refusal):
    sentence = N_("Keno is played in {channels} on this server.")
    channels: OneOf


class OutOfMoney(Refusal):
    sentence = N_("You're out of money: you have {bankroll}, and the minimum stake is {minimum}.")
    bankroll: Money
    minimum: Money
    next_daily_at: int | None
    table_to_try: str | None
    gift_rule: str | None  # None where there are no gifts
    requirements: tuple[Refusal, ...]  # for free money, which this player does not meet


class BelowMinimum(Refusal):
    sentence = N_("{stake} is below the minimum stake of {minimum}. Try `min`.")
    stake: Money
    minimum: Money


class AboveMaximum(Refusal):
    sentence = N_("{stake} is above the maximum stake of {maximum}. Try `max`.")
    stake: Money
    maximum: Money


class AboveBankroll(Refusal):
    sentence = N_("{amount} is more than your bankroll of {bankroll}.")
    amount: Money
    bankroll: Money


class NotAStake(Unreadable):
    sentence = N_("{typed} is not a stake. Type an amount from {least} to {most}, or try `min` or `max`.")
    least: Money
    most: Money


class SeveralStakes(Refusal):
    """This refusal comes before one of the total cost, which is not the figure that the player typed."""

    sentence = Nn_(
        "This ticket costs {count} stake of {stake}, which is {total}.",
        "This ticket costs {count} stakes of {stake}, which is {total}.",
    )
    count: int
    stake: Money
    total: Money


class NoStakeFits(Refusal):
    sentence = Nn_(
        "This ticket costs {count} stake, and no stake brings that to between {least} and {most}.",
        "This ticket costs {count} stakes, and no stake brings that to between {least} and {most}.",
    )
    count: int
    least: Money
    most: Money


class StakeCapped(Caution):
    sentence = N_("Your stake stops at the maximum bet of {maximum}.")
    maximum: Money


class WrongRounds(Refusal):
    sentence = N_("{rounds} is too many or too few: choose from 1 to {most}.")
    rounds: int
    most: int


class CoolingDown(Refusal):
    sentence = N_("This server has a cooldown. You can play again {until}.")
    until: datetime


class DayIsFull(Refusal):
    sentence = Nn_(
        "This server allows {count} round a day, and you have {left} left. More come {until}.",
        "This server allows {count} rounds a day, and you have {left} left. More come {until}.",
    )
    count: int
    left: int
    until: datetime


def check_may_bet(account: AccountView) -> None:
    """Refuses a player who can place no bet at all, here and now."""
    check_not_on_break(account)
    check_channel(account)
    if account.bankroll < account.settings.min_stake:
        raise Refused(out_of_money(account) or BallsRolling())


def obstacles(account: AccountView) -> Reasons:
    """Returns why the player can't bet here and now, so that a screen can leave out its Play button."""
    with (reasons := Reasons()).collecting():
        check_may_bet(account)
    return reasons


def check_channel(account: AccountView) -> None:
    caller, settings = account.caller, account.settings
    if not settings.allows_channel(caller.channel, caller.parent_channel):
        raise Refused(WrongChannel(channels=OneOf([ChannelMention(id) for id in settings.channels])))


def check_not_on_break(account: AccountView) -> None:
    if refusal := on_break(account):
        raise Refused(refusal)


def on_break(account: AccountView) -> OnABreak | None:
    until = account.retained.break_until
    return OnABreak(until=as_datetime(until)) if account.now < until else None


def out_of_money(account: AccountView) -> OutOfMoney | None:
    settings, bankroll = account.settings, account.bankroll
    if bankroll >= settings.min_stake or account.is_rolling:  # that draw may yet pay
        return None
    could_switch = LONG_LASTING_TABLE in account.offered_tables and account.wallet.last_table == HARSH_TABLE
    return OutOfMoney(
        bankroll=settings.money(bankroll),
        minimum=settings.money(settings.min_stake),
        next_daily_at=account.next_daily_at,
        table_to_try=LONG_LASTING_TABLE if could_switch else None,
        gift_rule=settings.gift_rule if settings.gifts else None,
        requirements=tuple(account.unmet_requirements),
    )


def stake_limits(account: Account, draws_prepaid: int = 1, stakes_per_draw: int = 1) -> tuple[Cents, Cents]:
    """Returns the least and the most that the ticket's stake can be."""
    settings = account.settings
    least = -(-settings.min_stake // stakes_per_draw) if stakes_per_draw else 1
    return least, min(settings.max_stake, account.bankroll // draws_prepaid) // max(stakes_per_draw, 1)


def read_stake(
    account: Account, text: str, draws_prepaid: int = 1, stakes_per_draw: int = 1
) -> tuple[Cents, list[Message]]:
    """Returns a stake that can be played, and any caution. `all` or `half` is the whole ticket's cost."""
    cautions: list[Message] = []
    settings, share = account.settings, share_of(account.bankroll, text)
    least, most = stake_limits(account, draws_prepaid, stakes_per_draw)
    if normalize(text) == "min":
        stake = least
    elif share is None:
        stake = _read_figure(settings, text, least, most)
    else:
        if (per_draw := share // draws_prepaid) > settings.max_stake:
            cautions.append(StakeCapped(maximum=settings.money(settings.max_stake)))
        stake = min(per_draw // max(stakes_per_draw, 1), most)
    if stakes_per_draw or not least <= stake <= most:
        check_stake(account, stake, draws_prepaid, max(stakes_per_draw, 1))
    return stake, cautions


def _read_figure(settings: ServerSettings, text: str, least: Cents, most: Cents) -> Cents:
    """Returns a typed amount. `read_amount` refuses with examples, so they must be possible stakes."""
    try:
        return read_amount(text, settings.symbol)
    except Refused:
        if all(least <= example <= most for example in _EXAMPLE_AMOUNTS):
            raise
    raise Refused(NotAStake(typed=text, least=settings.money(least), most=settings.money(max(least, most))))


def check_stake(account: Account, stake: Cents, draws_prepaid: int = 1, stakes_per_draw: int = 1) -> None:
    settings, money, bankroll, reasons = account.settings, account.settings.money, account.bankroll, Reasons()
    minimum, maximum = settings.min_stake, settings.max_stake
    least, _most = stake_limits(account, draws_prepaid, stakes_per_draw)
    if least * stakes_per_draw > maximum:
        raise Refused(NoStakeFits(count=stakes_per_draw, least=money(minimum), most=money(maximum)))
    stakes_paid = stakes_per_draw * draws_prepaid
    if stakes_paid > 1 and least * stakes_paid > bankroll:  # no stake would do, so don't suggest `min`
        stake = max(stake, least)
    per_draw = stake * stakes_per_draw
    if per_draw < minimum:
        reasons.append(BelowMinimum(stake=money(per_draw), minimum=money(minimum)))
    if per_draw > maximum:
        reasons.append(AboveMaximum(stake=money(per_draw), maximum=money(maximum)))
    if stake * stakes_paid > bankroll:
        reasons.append(AboveBankroll(amount=money(stake * stakes_paid), bankroll=money(bankroll)))
    if reasons and stakes_per_draw > 1:
        reasons.insert(0, SeveralStakes(count=stakes_per_draw, stake=money(stake), total=money(per_draw)))
    reasons.raise_if_any()


def check_rounds(rounds: int, most: int = MOST_ROUNDS) -> None:
    if not 1 <= rounds <= most:
        raise Refused(WrongRounds(rounds=rounds, most=most))


def rounds_allowed(account: Account, wanted: int) -> int:
    """Returns how many of the `wanted` rounds the cooldown and the day's limit allow, or refuses if none."""
    settings, wallet = account.settings, account.wallet
    # A run waits as long afterwards as its rounds would have waited one by one.
    if settings.cooldown and (until := wallet.played_at + settings.cooldown * wallet.last_run) > account.now:
        raise Refused(CoolingDown(until=as_datetime(until)))
    account.start_counting_today()
    if not settings.rounds_per_day:
        return wanted
    if wallet.day_rounds >= settings.rounds_per_day:
        raise Refused(day_is_full(account))
    return min(wanted, settings.rounds_per_day - wallet.day_rounds)


def day_is_full(account: Account) -> DayIsFull:
    most, zone = account.settings.rounds_per_day, account.settings.zone
    until = as_datetime(end_of(day_of(account.now, zone), zone))
    return DayIsFull(count=most, left=max(0, most - account.wallet.day_rounds), until=until)
