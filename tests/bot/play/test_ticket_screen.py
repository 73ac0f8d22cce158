from fractions import Fraction

import pytest

from keno.rules.paytable import PayTable
from tests.bot.hall import private


@pytest.fixture
def tables(spots):
    return {"classic": PayTable(name="classic", pays={count: {count: Fraction(2)} for count in spots})}


@pytest.mark.parametrize(
    ("spots", "advice"),
    [
        ((1,), "Choose exactly 1 number, or press Quick pick, to see what it can win."),
        ((7,), "Choose exactly 7 numbers, or press Quick pick, to see what they can win."),
        ((2, 3, 4), "Choose 2 to 4 numbers,"),
        ((2, 4, 6), "Choose 2, 4 or 6 numbers,"),
    ],
)
async def test_an_empty_ticket_says_how_many_numbers_its_table_takes(hall, advice):
    assert advice in private(await hall.keno("pick"))
