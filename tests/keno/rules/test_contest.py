from collections import Counter
from dataclasses import astuple, fields
from fractions import Fraction
from itertools import accumulate, product

import pytest

from keno.rules.contest import NIGHT_TABLE, Contest, ContestOptions, ContestState, ContestTicket, awards
from keno.rules.draw import ROLL_SECONDS
from keno.rules.settings import ServerSettings
from tests.keno.casino.audit import chance
from tests.keno.pictures.pixels import ANIMATION_SECONDS


def awarded(totals, draws_played=5, draws=5, **rules):
    """Returns each entrant's award from a pool of $500. Five more played every draw, and have left."""
    night = Contest(server=1, channel=1, pool=500_00, drawn=draws, **rules)
    tickets = [
        ContestTicket(1, 1, draws, serial, "1", total=total, draws_played=draws_played)
        for serial, total in enumerate(totals)
    ]
    leavers = [ContestTicket(1, 1, draws, -serial, "1", draws_played=draws) for serial in range(1, 6)]
    return list(awards(night, [*tickets, *leavers], staying=range(len(totals))).values())


@pytest.mark.parametrize("by_first_rules", [0, 1])
@pytest.mark.parametrize(
    ("totals", "dollars", "winners"),
    [
        ([9, 5, 3, 1], [250, 150, 100, 10], 1),
        ([9, 9, 3, 1], [200, 200, 100, 10], 2),
        ([9, 5, 5, 1], [250, 125, 125, 10], 1),
        ([9, 5, 3, 3], [250, 150, 50, 50], 1),
        ([1, 1, 1], [166.66] * 3, 3),
        ([9, 5, *[1] * 20], [250, 150, *[10] * 20], 1),
    ],
)
def test_the_pool_goes_50_30_20_and_ties_share(totals, dollars, winners, by_first_rules):
    given = awarded(totals, by_first_rules=by_first_rules)
    assert [award.prize / 100 for award in given] == dollars
    assert [award.won for award in given] == [place < winners for place in range(len(totals))]


@pytest.mark.parametrize(("totals", "dollars", "won"), [([0, 0, 0], 166.66, True), ([9, 5], 10, False)])
def test_by_the_first_rules_a_share_takes_three_players_and_no_points(totals, dollars, won):
    assert {(award.prize / 100, award.won) for award in awarded(totals, by_first_rules=1)} == {(dollars, won)}


@pytest.mark.parametrize(
    ("played", "draws", "dollars"), [(2, 4, 0), (3, 4, 10), (2, 5, 0), (3, 5, 10), (1, 1, 10)]
)
def test_taking_part_pays_after_more_than_half_of_the_draws(played, draws, dollars):
    assert [award.prize / 100 for award in awarded([4, 3, 2, 1], played, draws)] == [250, 150, 100, dollars]


@pytest.mark.parametrize("spots", range(1, 11))
def test_a_nights_points_go_by_the_cube_of_the_hits_and_have_a_mean_of_20(spots):
    """Points are whole, so the exact mean is off by what rounding them adds."""
    points, hits = NIGHT_TABLE.pays[spots], range(1, spots + 1)
    scale = 20 / sum(each**3 * chance(spots, each) for each in hits)
    assert points == {each: round(scale * each**3) for each in hits}
    assert min(points.values()) >= 1
    assert abs(sum(points[each] * chance(spots, each) for each in hits) - 20) < Fraction(3, 10)


def test_with_two_house_tickets_nobody_scores_in_under_one_draw_in_a_hundred():
    """Two quick picks are independent of each other, whatever the balls."""
    spots = ServerSettings.join_spots
    assert (1 - sum(chance(spots, hits) for hits in NIGHT_TABLE.pays[spots])) ** 2 < Fraction(1, 100)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_first_place_is_seldom_tied_after_five_draws_of_house_tickets(players):
    spots, totals = ServerSettings.join_spots, {0: 1}
    for _ in range(5):
        before, totals = totals, Counter()
        for (total, odds), hits in product(before.items(), range(spots + 1)):
            totals[total + int(NIGHT_TABLE.pays[spots].get(hits, 0))] += odds * float(chance(spots, hits))
    odds = [totals[total] for total in sorted(totals)]
    alone = players * sum(
        each * lower ** (players - 1) for each, lower in zip(odds[1:], accumulate(odds[:-1]), strict=True)
    )
    assert 0 < 1 - alone < 0.035


def test_a_result_is_kept_back_until_its_animation_is_over():
    assert ROLL_SECONDS > ANIMATION_SECONDS


def test_the_next_night_takes_every_option_and_none_of_the_progress():
    options = range(1, len(fields(ContestOptions)) + 1)
    played = Contest(*options, number=1, state=ContestState.FINISHED, drawn=5, message=7)
    assert astuple(played.repeated(2)) == astuple(Contest(*options, number=2))
