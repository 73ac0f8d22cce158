from dataclasses import astuple
from itertools import pairwise

import pytest

from keno.rules.board import STANDARD_BOARD, catch_with_luck, chance, chance_at_least, luck

# From the Massachusetts Lottery's prize page: by spots and hits, N in "1 in N".
MASSACHUSETTS = {
    5: {5: "1550.57", 4: "82.70", 3: "11.91"},
    7: {7: "40979.31", 6: "1365.98", 5: "115.76", 4: "19.16", 3: "5.71"},
    10: {10: "8911711.18", 9: "163381.37", 8: "7384.47", 7: "620.68", 6: "87.11", 5: "19.44", 0: "21.84"},
}
CATCHES = [(spots, hits) for spots in range(1, 11) for hits in range(1, spots + 1)]


@pytest.mark.parametrize(("spots", "odds"), MASSACHUSETTS.items())
def test_published_odds(spots, odds):
    assert {hits: f"{float(1 / chance(STANDARD_BOARD, spots, hits)):.2f}" for hits in odds} == odds


@pytest.mark.parametrize("spots", range(1, 11))
def test_chances_are_exact(spots):
    assert chance_at_least(STANDARD_BOARD, spots, 0) == 1
    assert 4 * sum(hits * chance(STANDARD_BOARD, spots, hits) for hits in range(spots + 1)) == spots


def test_luck_ranks_every_catch_by_its_rarity_and_fits_a_database():
    by_rarity = sorted(CATCHES, key=lambda catch: -chance_at_least(STANDARD_BOARD, *catch))
    lucks = [luck(STANDARD_BOARD, 7, 0), *(luck(STANDARD_BOARD, *catch) for catch in by_rarity), 2**63]
    assert all(lower < higher for lower, higher in pairwise(lucks))


def test_a_catch_is_found_again_from_its_luck():
    assert [astuple(catch_with_luck(luck(STANDARD_BOARD, *catch))) for catch in CATCHES] == CATCHES
