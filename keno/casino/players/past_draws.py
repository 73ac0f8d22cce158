"""A channel's past live draws, and how often each number has come up. Nothing here writes."""

from dataclasses import dataclass

from keno.casino.core import limits, spoilers
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.spoilers import BallsRolling
from keno.casino.players import proofs
from keno.casino.players.proofs import Proof
from keno.casino.tickets import own_numbers
from keno.casino.tickets.own_numbers import BallCounts
from keno.refusals import Refused
from keno.rules.draw import LiveOrigin
from keno.store.draws import DrawnBalls as DrawnBalls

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


async def of_channel(casino: Casino, caller: Caller, last: int = 0) -> ChannelDraws | OwnRounds:
    """The page that ends at draw `last`, or the latest. With no draws to show, it gives `of_player`."""
    latest = shown = await own_numbers.shown_draws(casino, caller)
    if last:
        shown = await own_numbers.shown_draws(casino, caller, most=DRAWS_ON_A_PAGE + 1, before=last + 1)
    if not shown:
        return await of_player(casino, caller)
    return ChannelDraws(
        counted=own_numbers.count_draws(latest),
        draws=tuple(shown[:DRAWS_ON_A_PAGE]),
        has_newer=shown[:1] != latest[:1],
        has_older=len(shown) > DRAWS_ON_A_PAGE,
        may_bet=not limits.obstacles(await casino.read(caller)),
    )


async def of_player(casino: Casino, caller: Caller) -> OwnRounds:
    account = await casino.read(caller)
    return OwnRounds(
        counted=await own_numbers.count_own_rounds(casino, caller, own_numbers.usual_board(account)),
        may_bet=not limits.obstacles(account),
        channel_has_draws=bool(await own_numbers.shown_draws(casino, caller, most=1)),
    )


async def verify(casino: Casino, caller: Caller, number: int) -> Proof:
    """After a restore, a listed number may have come round again, and be rolling."""
    if (caller.channel, number) in await spoilers.rolling_draws(casino, caller.server):
        raise Refused(BallsRolling())
    return await proofs.verify_draw(casino, caller.server, LiveOrigin(channel=caller.channel, number=number))
