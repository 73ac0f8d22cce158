import random
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from keno.i18n import current_language
from keno.pictures.animation import animation
from keno.pictures.board import FOOTER_HEIGHT, TileStyle, board, header, hot_and_cold, legend
from keno.pictures.drawing import BLUE, GOLD, ICE, MINT, RED, TEAL, image_of
from keno.rules.board import Board
from keno.rules.wager import SideBet
from tests.keno.pictures.pixels import DRAW, PICKS, cell, colours, numbers_in, opened


def test_a_board_is_a_small_png():
    picture = board(PICKS, DRAW)
    image = Image.open(BytesIO(picture))
    assert (image.format, image.size) == ("PNG", (576, 504))
    assert len(picture) < 32_000
    image.verify()  # the checksum of every chunk


@pytest.mark.parametrize("number", [1, 10, 45, 71, 80])
def test_a_pick_changes_only_its_own_cell(number):
    change = ImageChops.difference(opened(board([5])), opened(board([5, number])))
    assert change.getbbox()
    change.paste(0, cell(number))
    assert not change.getbbox()


def test_the_four_styles_differ_in_shape_without_colour():
    def silhouette(picks, drawn):
        grey = opened(board(picks, drawn)).convert("L")
        background = grey.getpixel((0, 0))
        return grey.crop(cell(44)).point(lambda shade: 255 * (shade > background + 8))

    shapes = [silhouette(picks, drawn) for picks in ([], [44]) for drawn in ([], [44])]
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 56 * 56 / 10


@pytest.mark.parametrize(
    ("picks", "drawn", "keys"),
    [((), (), set()), (PICKS, (), {MINT}), ((), DRAW, {BLUE}), (PICKS, DRAW, {MINT, BLUE, GOLD})],
)
def test_the_legend_has_only_what_can_be_on_the_board(picks, drawn, keys):
    image = opened(board(picks, drawn))
    legend = image.crop((0, cell(80)[3], *image.size))
    assert colours(legend) & {MINT, BLUE, GOLD} == keys


@pytest.mark.parametrize("banner", ["BIG WIN 200x", "A VERY, VERY BIG WIN OF 1,000,000x"])
def test_a_banner_hides_no_number(banner):
    plain, framed = opened(board(PICKS, DRAW)), opened(board(PICKS, DRAW, banner))
    assert framed.getpixel((0, 0)) == GOLD
    left, top, right, bottom = cell(1)[:2] + cell(80)[2:]
    numbers = plain.crop((left, top, right, bottom))
    assert numbers.tobytes() in framed.crop((left, 0, right, framed.height)).tobytes()


@pytest.mark.parametrize("draw", [lambda: board(()), lambda: board(PICKS, DRAW), lambda: animation(DRAW)])
def test_words_are_not_cached_across_languages(draw, pseudo_language):
    english, translated = draw(), copy_context()
    translated.run(current_language.set, pseudo_language)
    assert translated.run(draw) != english
    assert draw() == english


def test_threads_leave_no_marks_on_each_others_boards():
    tickets = [[number] for number in range(1, 41)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(board, tickets))
    assert together == [board(ticket) for ticket in tickets]


@pytest.mark.parametrize(("balls", "drawn"), [(80, 20), (70, 20), (63, 30), (40, 10), (37, 5), (5, 2)])
def test_any_board_marks_the_right_numbers(balls, drawn):
    size, chance = Board(balls=balls, drawn=drawn), random.Random(balls)
    picks, draw = {1, balls, *chance.sample(size.numbers, 3)}, set(chance.sample(size.numbers, drawn))
    image = opened(board(picks, draw, board=size))
    assert image.height == cell(balls, size)[3] + FOOTER_HEIGHT
    marked = [numbers_in(colour, image, size) for colour in (GOLD, MINT, BLUE)]
    assert marked == [picks & draw, picks - draw, draw - picks]


@pytest.mark.parametrize("drawn", [(), (44,)])
def test_twenty_groups_differ_without_colour(drawn):
    def badge(group):
        groups = [[number] for number in range(1, group + 1)] + [[44]]
        grey = opened(board([44], drawn, groups=groups)).convert("L")
        return grey.crop(cell(44)).crop((4, 4, 18, 18)).point(lambda shade: shade > 70).tobytes()

    assert len({badge(group) for group in range(20)}) == 20


@pytest.mark.parametrize(
    ("side", "half", "counts"),
    [
        ("top", range(1, 41), ["Top: 12", "Bottom: 8"]),
        ("bottom", range(41, 81), ["Top: 12", "Bottom: 8"]),
        ("split", range(1, 41), ["Top: 12", "Bottom: 8"]),
        ("odd", range(1, 81, 2), ["Odd: 10", "Even: 10"]),
        ("even", range(2, 81, 2), ["Odd: 10", "Even: 10"]),
    ],
)
def test_a_side_bet_shows_its_half_and_both_counts(side, half, counts):
    assert numbers_in(TEAL, opened(board((), side=SideBet(side)))) == set(half)
    picture = board((), DRAW, side=SideBet(side))
    assert numbers_in(GOLD, opened(picture)) == (set() if side == "split" else set(half) & set(DRAW))
    icons = [TileStyle.MARKED, TileStyle.PLAIN][:: 1 if 1 in half else -1]
    footer = image_of(legend(*zip(icons, counts, strict=True)))
    assert Image.open(BytesIO(picture)).tobytes().endswith(footer.tobytes())


def test_a_multiplier_goes_above_the_board():
    plain, multiplied = (Image.open(BytesIO(board(PICKS, DRAW, multiplier=times))) for times in (None, 3))
    assert multiplied.tobytes() == image_of(header("Multiplier", "×3")).tobytes() + plain.tobytes()


@pytest.mark.parametrize(
    ("counts", "hot", "cold"),
    [
        ({n: n for n in range(1, 81)}, range(71, 81), range(1, 11)),
        ({n: 250_000 - n for n in range(1, 81)}, range(1, 11), range(71, 81)),
        (dict.fromkeys(range(1, 21), 1), range(1, 21), range(21, 81)),
        (dict.fromkeys(range(1, 81), 7), (), ()),
        ({}, (), ()),
    ],
)
def test_hot_and_cold_numbers_are_the_extremes_and_their_equals(counts, hot, cold):
    image = opened(hot_and_cold(counts))
    assert (numbers_in(RED, image), numbers_in(ICE, image)) == (set(hot), set(cold))


def test_a_count_is_shown_on_its_own_number():
    counts = {n: n for n in range(1, 81)}
    change = ImageChops.difference(opened(hot_and_cold(counts)), opened(hot_and_cold(counts | {44: 45})))
    assert change.getbbox()
    change.paste(0, cell(44))
    assert not change.getbbox()
