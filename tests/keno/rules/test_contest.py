from dataclasses import astuple, fields

import pytest

from keno.pictures.animation import SECONDS
from keno.rules.contest import Contest, ContestOptions, ContestState, ContestTicket, awards
from keno.rules.draw import ROLL_SECONDS


def last_tickets(totals, draws_played=5, draws=5):
    return [
        ContestTicket(1, 1, draws, serial, "1", total=total, draws_played=draws_played)
        for serial, total in enumerate(totals)
    ]


@pytest.mark.parametrize(
    ("totals", "dollars", "winners"),
    [
        ([9, 5, 3, 1], [250, 150, 100, 10], 1),
        ([9, 9, 3, 1], [200, 200, 100, 10], 2),
        ([9, 5, 5, 1], [250, 125, 125, 10], 1),
        ([9, 5, 3, 3], [250, 150, 50, 50], 1),
        ([0, 0, 0], [166.66] * 3, 3),
        ([9, 5, *[0] * 20], [250, 150, *[10] * 20], 1),
        ([9, 5], [10, 10], 0),
    ],
)
def test_the_pool_goes_50_30_20_and_ties_share(totals, dollars, winners):
    given = awards(500_00, last_tickets(totals))
    assert [award.prize / 100 for award in given] == dollars
    assert [award.won for award in given] == [place < winners for place in range(len(totals))]


@pytest.mark.parametrize(
    ("played", "draws", "dollars"), [(2, 4, 0), (3, 4, 10), (2, 5, 0), (3, 5, 10), (1, 1, 10)]
)
def test_taking_part_pays_after_more_than_half_of_the_draws(played, draws, dollars):
    given = awards(500_00, last_tickets([4, 3, 2, 1], played, draws))
    assert [award.prize / 100 for award in given] == [250, 150, 100, dollars]


def test_a_result_is_kept_back_until_its_animation_is_over():
    assert ROLL_SECONDS > SECONDS


def test_the_next_night_takes_every_option_and_none_of_the_progress():
    options = range(1, len(fields(ContestOptions)) + 1)
    played = Contest(*options, number=1, state=ContestState.FINISHED, drawn=5, message=7)
    assert astuple(played.repeated(2)) == astuple(Contest(*options, number=2))
