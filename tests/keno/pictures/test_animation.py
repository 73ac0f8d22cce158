from io import BytesIO
from itertools import groupby

import pytest
from PIL import Image, ImageSequence

from keno.pictures.animation import Spin, animation
from keno.pictures.board import HEADER_HEIGHT, board, centre, header
from keno.pictures.drawing import WHITE, WIDTH, image_of, palette
from keno.rules.board import STANDARD_BOARD
from tests.keno.pictures.pixels import ANIMATION_SECONDS, DRAW, PICKS, cell, colours, opened

PRIZES = ["", "", "$1", "$5", "$20", "$90", "$400", "$7,000"]
SPIN = Spin(result=3)


def frames(gif):
    return (frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))))


def headings(gif):
    return [
        pixels for pixels, _ in groupby(f.crop((0, 0, WIDTH, HEADER_HEIGHT)).tobytes() for f in frames(gif))
    ]


def heading(words, highlight=""):
    image = image_of(header(words, highlight))
    image.putpalette(palette("midnight"))
    return image.convert("RGB").tobytes()


def test_the_animation_reveals_the_balls_in_order():
    shown = []
    for image in frames(animation(DRAW)):
        # Only the middle of a cell counts, since a landing ball overlaps its neighbours.
        middles = {
            number: image.crop((x - 6, HEADER_HEIGHT + y - 6, x + 6, HEADER_HEIGHT + y + 6))
            for number in STANDARD_BOARD.numbers
            for x, y in [centre(number, STANDARD_BOARD)]
        }
        lit = {number for number, middle in middles.items() if WHITE in colours(middle)}
        if lit not in shown[-1:]:
            shown.append(lit)
    assert shown == [set(DRAW[:count]) for count in range(21)]


def test_a_ticket_begins_and_ends_as_its_still_boards():
    groups = [PICKS[:2], PICKS[2:]]
    first, *_, last = frames(animation(DRAW, picks=PICKS, prizes=PRIZES, groups=groups))
    bottom = cell(80, STANDARD_BOARD)[3]
    for frame, still in (first, board(PICKS, groups=groups)), (last, board(PICKS, DRAW, groups=groups)):
        numbers = frame.crop((0, HEADER_HEIGHT, WIDTH, HEADER_HEIGHT + bottom))
        assert numbers.tobytes() == opened(still).crop((0, 0, WIDTH, bottom)).tobytes()


def test_a_ticket_says_what_is_coming_and_then_its_hits_and_prize_so_far():
    assert headings(animation(DRAW, picks=PICKS, prizes=PRIZES)) == [
        heading("Drawing 20 balls…"),
        heading("0 hits"),
        heading("1 hit"),
        heading("2 hits", "$1"),
        heading("3 hits", "$5"),
    ]


def test_the_wheel_turns_after_the_last_ball_and_stops_on_its_result():
    shown = headings(animation(DRAW, spin=SPIN))
    assert shown[:2] == [heading("Drawing 20 balls…"), heading("Multiplier", "×1")]
    assert shown[-1] == heading("Multiplier", "×3")
    ticket = animation(DRAW, picks=PICKS, prizes=PRIZES, spin=Spin(result=2, prize="$10"))
    assert headings(ticket)[-1] == heading("Multiplier ×2", "$10")


@pytest.mark.parametrize(
    "draw",
    [
        lambda: animation(DRAW),
        lambda: animation(DRAW, spin=SPIN),
        lambda: animation(DRAW, picks=PICKS, prizes=PRIZES, spin=SPIN),
    ],
)
def test_an_animation_is_small_and_plays_once_in_its_time(draw):
    picture = draw()
    gif = Image.open(BytesIO(picture))
    assert len(picture) < 500_000
    assert "loop" not in gif.info
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(durations) < 100
    assert min(durations) >= 20  # browsers would stretch a shorter frame
    assert ANIMATION_SECONDS - 1 < sum(durations) / 1000 <= ANIMATION_SECONDS
