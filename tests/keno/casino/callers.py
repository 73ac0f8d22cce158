"""The people and places of these tests, and the short ways in which they act."""

from contextlib import contextmanager
from datetime import datetime
from itertools import count

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, configuration
from keno.casino.core.caller import Caller
from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.tickets.typed import BetInput
from keno.refusals import Markup, Refused
from keno.rules.draw import ROLL_SECONDS
from tests.keno.casino.luck import live_numbers_for, numbers_for

# As long as Discord's, so that a column or a parameter of 32 bits fails.
SERVER, OTHER_SERVER, CHANNEL, OTHER_CHANNEL, ANN, BOB, CAT, BOSS = range(10**18 + 101, 10**18 + 109)
_keys = count(1)


def caller(player=ANN, server=SERVER, channel=CHANNEL, parent=None):
    """A new request, with a key and a screen of its own."""
    key = str(next(_keys))
    return Caller(
        server=server,
        player=player,
        key=key,
        channel=channel,
        parent_channel=parent,
        reply_token=f"screen {key}",
    )


@contextmanager
def refused(*kinds):
    """Expects exactly these reasons, each of which can be put into words. Yields the first one's values."""
    values = {}
    with pytest.raises(Refused) as caught:
        yield values
    assert kinds_of(caught.value.reasons) == list(kinds)
    for name, value in vars(caught.value.reasons[0]).items():
        values[name] = value.timestamp() if isinstance(value, datetime) else value


def cautions(outcome):
    return kinds_of(outcome.cautions)


def kinds_of(messages):
    """A setting's refusal counts as the reason that it holds."""
    assert all(message.render(Markup()) for message in messages)
    return [type(getattr(message, "reason", message)) for message in messages]


async def bankroll(casino, player=ANN, server=SERVER):
    """With the prizes of any draw that is still rolling."""
    return (await casino.read(caller(player, server))).wallet.bankroll


async def catch(casino, hits, amount="10", player=ANN, server=SERVER, spots=7):
    """Plays one instant round with that many hits."""
    numbers = await numbers_for(casino, caller(player, server), hits, spots)
    return await play.bet(casino, caller(player, server), BetInput(amount=amount, numbers=numbers))


async def rule(casino, **changes):
    return await configuration.change(casino, caller(BOSS), changes)


async def fund(casino, amount, player=ANN):
    return await bankrolls.adjust(casino, caller(BOSS), caller(player), "set", amount)


async def buy(casino, amount="10", player=ANN, draws=1, numbers="1-7", **where):
    return await sales.buy(
        casino, caller(player, **where), BetInput(amount=amount, numbers=numbers, rounds=draws)
    )


async def buy_to_catch(casino, hits, spots, player=ANN, dollars=10, **where):
    """Buys a ticket that catches that many, so long as nobody buys after it."""
    numbers = await live_numbers_for(casino, caller(player, **where), dollars * 100, hits, spots)
    return await buy(casino, str(dollars), player, numbers=numbers, **where)


async def wait(casino, seconds=60):
    casino.config.clock.advance(seconds)
    await due.settle(casino)


async def let_it_roll(casino):
    await wait(casino, ROLL_SECONDS)
