"""Ways, side bets and the multiplier, against published values and against scoring each way by itself."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from keno.rules.board import STANDARD_BOARD, Board, Catch, chance
from keno.rules.draw import WHEEL, WHEEL_MEAN, Draw, InstantOrigin, Seeds, make_draw
from keno.rules.money import MAX_BANKROLL, MAX_PAY, MAX_STAKE
from keno.rules.paytable import PayTable
from keno.rules.wager import SideBet, Straight, Wager, Ways, settle
from tests.keno.conftest import TABLES

ORIGIN = InstantOrigin(seed_number=0, nonce=0)


def kings(count):
    return tuple((number,) for number in range(1, count + 1))


def way_ticket(groups, spots, stake=1_00, table=TABLES["party"], multiplier=False):
    return Wager(selection=Ways(groups=groups, spots=spots), stake=stake, table=table, multiplier=multiplier)


def side_bet(name, stake=10_00):
    return Wager(selection=SideBet(name), stake=stake, table=TABLES["classic"])


def test_published_counts_of_ways():
    assert Ways(groups=((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))).possible == {4: 3, 8: 3, 12: 1}
    assert Ways(groups=kings(8), spots=(6, 7, 8)).counts == {6: 28, 7: 8, 8: 1}
    assert Ways(groups=kings(9), spots=(8,)).catches(range(1, 8))[Catch(spots=8, hits=7)] == 2


@st.composite
def way_tickets(draw):
    sizes = draw(st.lists(st.integers(1, 4), min_size=2, max_size=8))
    numbers = iter(draw(st.permutations(range(1, 33))))
    groups = tuple(tuple(sorted(next(numbers) for _ in range(size))) for size in sizes)
    possible = [spots for spots in Ways(groups=groups).possible if spots <= 10]
    spots = tuple(sorted(draw(st.sets(st.sampled_from(possible), min_size=1))))
    table = TABLES[draw(st.sampled_from(["party", "classic"]))]
    return way_ticket(groups, spots, draw(st.integers(1, 10_00)), table, draw(st.booleans()))


@settings(derandomize=True, deadline=None)
@given(way_tickets(), st.permutations(range(1, 41)), st.sampled_from(WHEEL))
def test_a_way_ticket_is_its_ways_one_by_one(ticket, balls, wheel):
    groups, draw = ticket.selection.groups, Draw(balls=tuple(balls[:20]), wheel=wheel, origin=ORIGIN)
    chosen = (sum(some, ()) for size in range(1, len(groups) + 1) for some in combinations(groups, size))
    each = [replace(ticket, selection=Straight(way)) for way in chosen if len(way) in ticket.selection.spots]
    assume(each)
    assert ticket.total == sum(way.total for way in each)
    assert settle(ticket, draw).prize == sum(settle(way, draw).prize for way in each)
    assert ticket.exact_return == sum(way.exact_return for way in each) / len(each)
    assert ticket.exact_return + Fraction(ticket.jackpot_share, 1000 * ticket.total) <= 1
    assert Wager.from_stored(ticket.numbers, ticket.extras, stake=ticket.stake, table=ticket.table) == ticket


def test_the_return_is_what_every_possible_draw_pays_on_a_small_board():
    pays = {2: {1: Fraction("0.5"), 2: Fraction("3.33")}, 3: {3: Fraction(9)}}
    table = PayTable(name="small", pays=pays, board=Board(balls=8, drawn=4))
    ticket = way_ticket(((1, 2), (3,), (4,)), (2, 3), 7, table, multiplier=True)
    draws = [
        Draw(balls=b, wheel=wheel, origin=ORIGIN) for b in combinations(range(1, 9), 4) for wheel in WHEEL
    ]
    assert ticket.exact_return == Fraction(
        sum(settle(ticket, each).prize for each in draws), len(draws) * ticket.total
    )


@pytest.mark.parametrize(
    ("name", "percent", "returned"),
    [*((half, "39.84", "95.61") for half in ("top", "bottom", "odd", "even")), ("split", "20.32", "95.52")],
)
def test_published_odds_of_the_halves(name, percent, returned):
    assert round(SideBet(name).chance * 100, 2) == Fraction(percent)
    assert round(side_bet(name).exact_return * 100, 1) == round(Fraction(returned), 1)


@pytest.mark.parametrize(
    ("balls", "paid"),
    [
        (range(30, 50), {"top": 24_00}),
        (range(31, 51), {"split": 47_00}),
        ((*range(41, 63, 2), *range(2, 20, 2)), {"bottom": 24_00, "odd": 24_00}),
        (range(42, 81, 2), {"bottom": 24_00, "even": 24_00}),
    ],
)
def test_a_side_bet_pays_on_its_half(balls, paid):
    draw = Draw(balls=tuple(balls), wheel=10, origin=ORIGIN)
    assert {name: prize for name in SideBet if (prize := settle(side_bet(name), draw).prize)} == paid


def test_the_wheel_comes_up_in_its_proportions_and_its_mean_is_its_price():
    assert Fraction(sum(WHEEL), len(WHEEL)) == WHEEL_MEAN
    seeds = Seeds(server_seed="wheel", client_seed="keno")
    spins = Counter(make_draw(STANDARD_BOARD, seeds, replace(ORIGIN, nonce=n)).wheel for n in range(8000))
    chi_square = sum(
        (spins[times] - 100 * slots) ** 2 / (100 * slots) for times, slots in Counter(WHEEL).items()
    )
    assert chi_square < 20.5  # which a fair wheel passes 999 times in 1,000


def test_the_largest_prize_fits():
    table = PayTable(name="top", pays={10: {10: Fraction(MAX_PAY)}})
    ticket = way_ticket(kings(13), (10,), MAX_STAKE // 572, table, multiplier=True)
    prize = settle(ticket, Draw(balls=tuple(range(1, 21)), wheel=10, origin=ORIGIN)).prize
    assert prize == 5 * ticket.total * MAX_PAY
    assert MAX_BANKROLL + 1000 * prize < 10**18


def test_only_a_straight_ticket_keeps_its_line_and_is_ranked_by_luck():
    straight = Wager(selection=Straight((3, 14)), stake=5_00, table=TABLES["party"])
    wagers = straight, way_ticket(((1, 2), (3,)), (2, 3), multiplier=True), side_bet("odd")
    lines = ["7:3 14:500", "7:1 2 3:400:groups=1 2/3:ways=2 3:multiplier", "7::1000:side=odd"]
    assert [wager.ticket_line(7) for wager in wagers] == lines
    assert [wager.is_ranked_by_luck for wager in wagers] == [True, False, False]


def test_published_odds_of_other_boards():
    assert round(1 / chance(STANDARD_BOARD, 20, 0), 2) == Fraction("843.38")
    assert round(1 / chance(Board(balls=70, drawn=20), 2, 2), 2) == Fraction("12.71")
    assert 1 / chance(Board(balls=40, drawn=10), 10, 10) == 847_660_528
