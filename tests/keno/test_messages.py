import re

from keno import messages
from keno.rules.draw import Draw, InstantOrigin
from keno.rules.money import format_money
from keno.rules.wager import SideBet, Wager, settle
from tests.keno.conftest import TABLES


def wager_of(extras):
    return Wager.from_stored((), extras, stake=1_00, table=TABLES["classic"])


def draw_of(balls, wheel=1):
    return Draw(balls=tuple(balls), wheel=wheel, origin=InstantOrigin(seed_number=1, nonce=0))


def test_a_way_ticket_says_which_ways_paid_and_what_the_wheel_did():
    wager, draw = wager_of("groups=1 2 3/4 5 6/77 78 79:ways=3:multiplier"), draw_of(range(1, 21), wheel=3)
    assert messages.describe(wager) == "1 2 3 / 4 5 6 / 77 78 79 · 3 ways · with the multiplier"
    paid = 2 * wager.prize_for(3, 3)
    assert messages.outcome_lines(wager, draw, settle(wager, draw)) == [
        f"2 ways hit 3 of 3: {format_money(paid)}.",
        f"The wheel multiplied {format_money(paid)} by 3.",
        f"You matched 6 numbers, you win {format_money(3 * paid)}!",
    ]


def test_a_long_list_of_ways_is_folded_and_still_adds_up():
    wager, draw = wager_of("groups=1/2/3/4/5/6/7/78/79/80:ways=2 3 4 5 6 7 8"), draw_of(range(1, 21))
    lines = messages.ways_paid(wager, draw)
    assert (len(lines), "other ways" in lines[-1]) == (4, True)
    dollars = [float(re.sub(r".*\$|,", "", line)) for line in lines]
    assert round(100 * sum(dollars)) == settle(wager, draw).prize


def test_a_side_bet_counts_its_half():
    wager, draw = wager_of("side=bottom"), draw_of(range(33, 53))
    outcome = settle(wager, draw)
    assert messages.catch(wager, outcome.hits) == "12 balls in the bottom half"
    assert messages.outcome_lines(wager, draw, outcome) == ["You win $2.40!"]


def test_every_side_bet_has_its_words():
    assert list(messages.SIDE_BET_WORDS) == list(SideBet)
