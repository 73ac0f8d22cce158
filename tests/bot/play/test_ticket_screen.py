from fractions import Fraction

import pytest

from keno.rules.paytable import PayTable
from tests.bot.hall import private


@pytest.fixture
def tables(spots):
    return {"classic": PayTable(name="classic", pays={count: {count: Fraction(2)} for count in spots})}


@pytest.mark.parametrize(
    ("spots", "how_many"),
    [
        ((1,), "exactly 1"),
        ((7,), "exactly 7"),
        ((2, 3, 4), "2 to 4"),
        ((2, 4, 6), "2, 4 or 6"),
    ],
)
async def test_an_empty_ticket_says_how_many_numbers_its_table_takes(hall, how_many):
    assert f"Choose your numbers: {how_many} of them." in private(await hall.keno("pick"))
