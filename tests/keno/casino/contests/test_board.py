import pytest

from keno.rules.board import STANDARD_BOARD
from keno.store import contests
from tests.keno.casino.callers import rule
from tests.keno.casino.contests.players import start, stored


@pytest.mark.parametrize("rules", [{}, {"tables": ("forty-low",), "live": False}])
async def test_a_night_is_20_of_80_whatever_the_default_table(casino, rules):
    await rule(casino, default_table="forty-low", join_table="", **rules)
    night = await stored(casino, await start(casino))
    assert (await contests.table(casino.reader, night)).board == STANDARD_BOARD
