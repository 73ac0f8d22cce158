"""Who may bet, how much and how often. Every way to bet passes through here."""

from datetime import datetime

from keno.casino.core.account import Account, unmet_requirements
from keno.casino.core.spoilers import BallsRolling
from keno.i18n import N_, Nn_
from keno.parsing.amounts import read_amount, share_of
from keno.parsing.text import normalize
from keno.refusals import Caution, ChannelMention, Message, OneOf, Reasons, Refusal, Refused
from keno.rules.calendar import as_datetime, day_of, end_of
from keno.rules.money import Cents, Money

MOST_ROUNDS = 100  # in a run of instant rounds
MOST_DRAWS = 10  # on a live ticket
LONG_LASTING_TABLE = "party"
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


class NotAStake(Refusal):
    sentence = N_("{typed} is not a stake. Type an amount from {least} to {most}, or try `min` or `max`.")
    typed: str
    least: Money
    most: Money


class SeveralStakes(Refusal):
    """Stands before a refusal of the total, which is not the figure that the player typed."""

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


def check_may_bet(account: Account) -> None:
    """Refuses a player who can place no bet at all, here and now."""
    check_not_on_break(account)
    check_channel(account)
    if account.bankroll < account.settings.min_stake:
        raise Refused(out_of_money(account) or BallsRolling())


def obstacles(account: Account) -> tuple[Refusal, ...]:
    """Returns why the player can't bet here and now, so that a screen can leave out its Play button."""
    reasons = Reasons()
    with reasons.collecting():
        check_may_bet(account)
    return tuple(reasons)


def check_channel(account: Account) -> None:
    caller, settings = account.caller, account.settings
    if not settings.allows_channel(caller.channel, caller.parent_channel):
        raise Refused(WrongChannel(channels=OneOf([ChannelMention(id) for id in settings.channels])))


def check_not_on_break(account: Account) -> None:
    if account.now < (until := account.retained.break_until):
        raise Refused(OnABreak(until=as_datetime(until)))


def out_of_money(account: Account) -> OutOfMoney | None:
    settings, bankroll = account.settings, account.bankroll
    if bankroll >= settings.min_stake or account.is_rolling:  # that draw may yet pay
        return None
    could_switch = LONG_LASTING_TABLE in account.offered_tables and account.usual_table != LONG_LASTING_TABLE
    return OutOfMoney(
        bankroll=settings.money(bankroll),
        minimum=settings.money(settings.min_stake),
        next_daily_at=account.next_daily_at,
        table_to_try=LONG_LASTING_TABLE if could_switch else None,
        gift_rule=settings.gift_rule if settings.gifts else None,
        requirements=tuple(unmet_requirements(account)),
    )


def stake_limits(account: Account, draws_prepaid: int = 1, stakes: int = 1) -> tuple[Cents, Cents]:
    """The least and most for each of a wager's `stakes`, since the server's limits bind their total.

    `draws_prepaid` is how many draws are paid for in advance. With 0 stakes, the ways are yet to be chosen.
    """
    settings = account.settings
    least = -(-settings.min_stake // stakes) if stakes else 1
    return least, min(settings.max_stake, account.bankroll // draws_prepaid) // max(stakes, 1)


def read_stake(
    account: Account, text: str, draws_prepaid: int = 1, stakes: int = 1
) -> tuple[Cents, list[Message]]:
    """Returns a stake that can be played, and any caution about it.

    `all`, `half` and the like are shared among its draws and its `stakes`.
    """
    cautions: list[Message] = []
    settings, share = account.settings, share_of(account.bankroll, text)
    least, most = stake_limits(account, draws_prepaid, stakes)
    if normalize(text) == "min":
        stake = least
    elif share is None:
        stake = _read_figure(account, text, least, most)
    else:
        if (total := share // draws_prepaid) > settings.max_stake:
            cautions.append(StakeCapped(maximum=settings.money(settings.max_stake)))
        stake = min(total // max(stakes, 1), most)
    if stakes or not least <= stake <= most:
        check_stake(account, stake, draws_prepaid, max(stakes, 1))
    return stake, cautions


def _read_figure(account: Account, text: str, least: Cents, most: Cents) -> Cents:
    """The refusals of `read_amount` give examples, so they are passed on only where those can be staked."""
    money = account.settings.money
    try:
        return read_amount(text, account.settings.symbol)
    except Refused:
        if all(least <= example <= most for example in _EXAMPLE_AMOUNTS):
            raise
        raise Refused(NotAStake(typed=text, least=money(least), most=money(max(least, most)))) from None


def check_stake(account: Account, stake: Cents, draws_prepaid: int = 1, stakes: int = 1) -> None:
    settings, bankroll, reasons = account.settings, account.bankroll, Reasons()
    money, (least, _most) = settings.money, stake_limits(account, draws_prepaid, stakes)
    if least * stakes > settings.max_stake:
        raise Refused(
            NoStakeFits(count=stakes, least=money(settings.min_stake), most=money(settings.max_stake))
        )
    if (
        least * stakes * draws_prepaid > bankroll and stakes * draws_prepaid > 1
    ):  # no stake would do for so many
        stake = max(stake, least)
    total = stake * stakes
    if total < settings.min_stake:
        reasons.append(BelowMinimum(stake=money(total), minimum=money(settings.min_stake)))
    if total > settings.max_stake:
        reasons.append(AboveMaximum(stake=money(total), maximum=money(settings.max_stake)))
    if total * draws_prepaid > bankroll:
        reasons.append(AboveBankroll(amount=money(total * draws_prepaid), bankroll=money(bankroll)))
    if reasons and stakes > 1:
        reasons.insert(0, SeveralStakes(count=stakes, stake=money(stake), total=money(total)))
    reasons.raise_if_any()


def check_rounds(rounds: int, most: int = MOST_ROUNDS) -> None:
    if not 1 <= rounds <= most:
        raise Refused(WrongRounds(rounds=rounds, most=most))


def rounds_allowed(account: Account, wanted: int) -> int:
    """How many of the `wanted` rounds the cooldown and the day's limit allow. It refuses if that is none."""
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
