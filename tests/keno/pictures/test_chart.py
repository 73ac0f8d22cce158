import pytest

from keno.pictures.chart import _axis_label, chart
from keno.pictures.drawing import MINT, NAVY, RED, WIDTH
from tests.keno.pictures.pixels import colours, opened


@pytest.mark.parametrize(
    ("bankrolls", "expected"),
    [
        ([100, 50, 101], {MINT}),
        ([100, 500, 0], {RED}),
        ([0, 10**17], {MINT}),
        ([10**17, 10**17 - 1], {RED}),
        ([1000, 0] * 60, {RED}),
        ([100, 300, 100], set()),
        ([700] * 120, set()),
        ([700], set()),
        ([0], set()),
    ],
)
def test_a_chart_is_coloured_by_how_it_ends(bankrolls, expected):
    image = opened(chart(bankrolls, "Bankroll"))
    assert image.size == (WIDTH, 260)
    assert colours(image) & {MINT, RED} == expected
    assert colours(image.crop((WIDTH - 30, 50, *image.size))) != {NAVY}


@pytest.mark.parametrize(
    ("cents", "first", "label"),
    [
        (0, 0, "0"),
        (5, 0, "0.05"),
        (250, 0, "2.50"),
        (39_25, 0, "39.25"),
        (39_20, 39_25, "39.20"),
        (120_00, 0, "120"),
        (999_99, 0, "999.99"),
        (999_999_99, 0, "1M"),
        (1_500_00, 0, "1.5k"),
        (2_400_000_00, 0, "2.4M"),
        (10**17, 0, "1Q"),
        (999_990_00, 1_000_000_00, "-10"),
    ],
)
def test_axis_labels_are_short(cents, first, label):
    assert _axis_label(cents, first) == label
