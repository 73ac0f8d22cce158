from itertools import groupby

import pytest

from keno.pictures.drawing import BRONZE, GOLD, SILVER, WIDTH, whole_name
from keno.pictures.podium import Step, podium
from tests.keno.pictures.pixels import opened


def step(place, *names):
    return Step(place=place, names=names, score="12 points", prize="$50")


@pytest.mark.parametrize(
    ("places", "left_to_right"),
    [((1, 2, 3), [SILVER, GOLD, BRONZE]), ((1, 3), [BRONZE, GOLD]), ((1,), [GOLD]), ((), [])],
)
def test_each_place_has_its_step(places, left_to_right):
    image = opened(podium("Keno night", [step(place, "Ana") for place in places]))
    floor = (image.getpixel((x, image.height - 1)) for x in range(WIDTH))
    assert [colour for colour, _ in groupby(floor) if colour in (GOLD, SILVER, BRONZE)] == left_to_right


def test_a_crowded_step_counts_those_whom_it_cannot_name():
    assert podium("Night", [step(1, *"ABCDE")]) == podium("Night", [step(1, "A", "B", "and 3 others")])
    assert podium("Night", [step(1, *"ABC")]) != podium("Night", [step(1, *"ABD")])


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, name) for name in ("Дмитрий", "?!")),
        *((name, "Żaneta") for name in ("🎉 Żaneta ❤️", "Z\u0307aneta 🇵🇱🇧🇷", "꧁Żaneta꧂")),
        *(("🅜aria", "Maria"), ("🅰𝓷ⓝａ", "Anna"), ("ᴍᴀx", "MAx")),
        *((name, "") for name in ("민준", "محمد", "Alexander 山", "🇲aria", "🎉", "🎉!")),
    ],
)
def test_a_name_is_whole_or_blank(name, shown):
    assert whole_name(name) == shown


def test_a_step_is_never_left_without_a_name():
    assert podium("Night", [step(1, "")]) == podium("Night", [step(1, "A player")])


@pytest.mark.parametrize("start", ["Maximiliane von Hohenzollern-Si", "W" * 31, "W" * 15])
def test_a_long_name_is_shown_to_its_end(start):
    assert podium("Night", [step(1, start + "x")]) != podium("Night", [step(1, start + "o")])
