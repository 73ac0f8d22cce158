import asyncio

import pytest

from keno.refusals import Refused
from tests.keno.maintenance.history import ANN, bet, play_a_while

pytestmark = pytest.mark.database


async def test_instant_and_live_rounds_are_counted_once_they_are_committed(casino, clock):
    await play_a_while(casino, clock)  # 41 rounds, and one of a player who has since been deleted
    assert (casino.rounds_played, casino.last_round_at) == (42, clock())
    clock.advance(60)
    await bet(casino, ANN, "a", rounds=30)  # a repeat, which plays nothing
    with pytest.raises(Refused):
        await bet(casino, ANN, "too many", rounds=10**6)
    assert (casino.rounds_played, casino.last_round_at) == (42, clock() - 60)


async def test_requests_count_as_waiting_until_their_batch_begins(casino):
    bets = asyncio.gather(*(bet(casino, player, "a") for player in range(1, 6)))
    await asyncio.sleep(0)
    assert casino.requests_waiting == 5
    await bets
    assert casino.requests_waiting == 0
