from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keno.rules.board import STANDARD_BOARD, Board
from keno.rules.money import MAX_BANKROLL, MAX_PAY, MAX_STAKE, MILLICENTS_PER_CENT
from keno.rules.paytable import PayTable
from keno.rules.wager import Straight, Wager, is_big_win
from tests.keno.rules.published import PUBLISHED

TABLES = {
    name: PayTable(
        name=name, pays={s: {h: Fraction(str(pay)) for h, pay in row[0].items()} for s, row in rows.items()}
    )
    for name, rows in PUBLISHED.items()
}
ROWS = [(name, spots) for name, rows in PUBLISHED.items() for spots in rows]


def wager(table, stake, spots):
    return Wager(selection=Straight(tuple(range(1, spots + 1))), stake=stake, table=table)


@pytest.mark.parametrize(("name", "spots"), ROWS)
def test_published_return_and_odds_of_a_prize(name, spots):
    table, (_, returned, odds) = TABLES[name], PUBLISHED[name][spots]
    assert round(table.returns[spots] * 100, 2) == Fraction(returned)
    assert round(1 / table.chance_of_a_prize(spots), 2) == Fraction(odds)


def test_ten_dollars_on_seven_numbers():
    prizes = [wager(TABLES["classic"], 10_00, 7).prize_for(hits) for hits in range(8)]
    assert prizes == [0, 0, 0, 0, 10_00, 200_00, 2000_00, 120_000_00]


def test_a_prize_rounds_down_to_the_cent():
    assert wager(TABLES["party"], 1_01, 1).prize_for(1) == 3_88  # of 388.85


def test_the_top_prize_on_the_largest_stake_is_an_exact_integer():
    prize = wager(PayTable(name="top", pays={10: {10: Fraction(MAX_PAY)}}), MAX_STAKE, 10).prize_for(10)
    assert (type(prize), prize) == (int, 10**14)
    assert MAX_BANKROLL + 1000 * prize < 2**63
    assert wager(TABLES["classic"], MAX_STAKE - 1, 10).prize_for(10) == 2_499_999_975_000


def test_a_big_win_is_twenty_times_the_stake():
    assert (is_big_win(1_00, 19_99), is_big_win(1_00, 20_00)) == (False, True)


@pytest.mark.parametrize(("pay", "cents"), [("3", 2), ("3.96", 1), ("4", 0)])
def test_the_jackpot_takes_two_percent_or_what_is_left(pay, cents):
    assert (
        wager(PayTable(name="one", pays={1: {1: Fraction(pay)}}), 1_00, 1).jackpot_share
        == cents * MILLICENTS_PER_CENT
    )


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(ROWS), st.integers(1, MAX_STAKE))
def test_the_expected_prize_is_the_return_on_the_stake(row, stake):
    table, spots = TABLES[row[0]], row[1]
    assert (
        0
        <= stake * MILLICENTS_PER_CENT * table.returns[spots] - wager(table, stake, spots).expected_prize
        < 1
    )


@pytest.mark.parametrize("name", TABLES)
def test_a_stored_table_comes_back_the_same(name):
    assert PayTable.from_content(TABLES[name].content) == TABLES[name]


def test_the_digest_follows_the_pays_and_nothing_else_in_the_file():
    table = PayTable(name="t", pays={1: {1: Fraction(3)}, 2: {2: Fraction(12)}})
    retyped = PayTable(
        name="t", pays={2: {2: Fraction(12), 1: Fraction(0)}, 1: {1: Fraction(3)}}, description="Described"
    )
    changed = PayTable(name="t", pays={1: {1: Fraction(3)}, 2: {2: Fraction(13)}})
    assert table.digest == retyped.digest != changed.digest


def test_a_table_is_stored_with_its_board():
    small = PayTable(name="t", pays={1: {1: Fraction(3)}}, board=Board(balls=40, drawn=10))
    assert PayTable.from_content(small.content) == small
    assert small.digest != replace(small, board=STANDARD_BOARD).digest
