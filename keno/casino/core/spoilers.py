"""A spoiler is anything that would give away a draw whose balls are still being shown. None is let out.

A shared draw is settled before its animation starts, and then rolls for `ROLL_SECONDS`. Until `hidden_until`:

- A live draw's prizes are left out of `Account.bankroll`, which is all that screens show and bets can spend.
  A night pays nothing, and enters no ticket in the jackpot, until its last draw has rolled.
- Whatever reads the records behind that figure, such as a history or a leaderboard, is refused.
- Lists of draws, and the jackpot's leading ticket, leave the draw out.
"""

from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import Cents
from keno.rules.draw import ROLL_SECONDS
from keno.store import contests, ledger, live


class BallsRolling(Refusal):
    sentence = N_("A draw is still rolling, and this would give it away. Try again in a few seconds.")


def hold_back(account: Account, prize: Cents, until: int) -> None:
    """Keeps a prize that has just been posted out of sight. Call it for a prize of 0 too, or a loss shows."""
    if until > account.now:
        wallet = account.wallet
        wallet.unshown_prizes = prize + (wallet.unshown_prizes if account.is_rolling else 0)
        wallet.rolls_until = max(wallet.rolls_until, until)


async def rolling_draws(casino: Casino, server: int) -> dict[tuple[int, int], int]:
    """Returns when each of a server's rolling live draws ends, by its channel and number."""
    found = [each.shared for each in await live.draws_awaiting_results(casino.reader, server)]
    return {(draw.channel, draw.number): draw.hidden_until for draw in found if draw.is_hidden(casino.now())}


async def last_moment_shown(casino: Casino, server: int) -> int:
    """Returns a time by which everything that the server drew in a live draw may be shown."""
    ends = (await rolling_draws(casino, server)).values()
    return min((end - ROLL_SECONDS - 1 for end in ends), default=casino.now())


def check_not_rolling(account: Account) -> None:
    """Refuses a look at the records of a player who is in a rolling draw."""
    if account.is_rolling:
        raise Refused(BallsRolling())


async def check_not_watching(casino: Casino, caller: Caller) -> None:
    """Refuses a look at everyone's records by a player in a rolling draw, or by anyone in its channel."""
    check_not_rolling(await casino.read(caller))
    if any(channel == caller.channel for channel, _number in await rolling_draws(casino, caller.server)):
        raise Refused(BallsRolling())


async def check_not_rolling_anywhere(casino: Casino, player: int) -> None:
    """Refuses a copy of all of a player's records while a live draw or a night of theirs is rolling."""
    for wallet in await ledger.wallets_of(casino.reader, player):
        rolling = await contests.rolling(casino.reader, wallet.server, now := casino.now())
        entered = [await contests.entrants_among(casino.reader, night, [player]) for night in rolling]
        if now < wallet.rolls_until or any(entered):
            raise Refused(BallsRolling())
