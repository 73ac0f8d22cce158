"""In every theme, a number can be read, and a hit stands out without its hue."""

from io import BytesIO

import pytest
from PIL import Image

from keno.pictures.board import board
from keno.pictures.drawing import BLUE, GOLD, GREY, MINT, NAVY, SILVER, SLATE, TEAL, WHITE, themed
from keno.rules.rewards import Theme
from tests.keno.pictures.pixels import DRAW, PICKS, numbers_in, opened

# How much red, green and blue light add to brightness. The last two follow from the matrices of Machado,
# Oliveira and Fernandes (2009).
VISIONS = {
    "usual": (0.2126, 0.7152, 0.0722),
    "protanopia": (0.114, 0.783, 0.103),
    "deuteranopia": (0.278, 0.667, 0.055),
}


def contrast(weights, *colours):
    """WCAG's ratio, from 1 to 21."""
    dark, light = sorted(
        sum(weight * (part / 255) ** 2.2 for weight, part in zip(weights, colour, strict=True))
        for colour in colours
    )
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", Theme)
def test_hits_and_numbers_stand_out(theme, vision):
    least = {
        (GOLD, BLUE): 2.4,  # a hit beside a ball that missed, whose shapes differ too
        (GOLD, NAVY): 7,
        (MINT, NAVY): 4.5,
        (WHITE, BLUE): 3.8,
        (GREY, SLATE): 4.5,
        (SILVER, TEAL): 4.5,
    }
    found = {pair: contrast(VISIONS[vision], *(themed(each, theme) for each in pair)) for pair in least}
    assert {pair: ratio for pair, ratio in found.items() if ratio < least[pair]} == {}


def test_a_theme_changes_only_the_palette():
    pictures = {theme: board(PICKS, DRAW, theme=theme) for theme in Theme}
    assert len(set(pictures.values())) == len(Theme)
    assert len({Image.open(BytesIO(picture)).tobytes() for picture in pictures.values()}) == 1
    for theme, picture in pictures.items():
        assert numbers_in(themed(GOLD, theme), opened(picture)) == set(PICKS) & set(DRAW), theme
