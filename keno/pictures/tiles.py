"""The four looks that a number can have, and the grid that they sit in."""

import math
from collections.abc import Mapping
from enum import Enum
from functools import cache
from itertools import chain

from PIL import Image, ImageDraw

from keno.pictures.paint import WIDTH, ZOOM, Ink, lettering, stamp
from keno.rules.picks import BALLS

COLUMNS = 10
CELL = 56
MARGIN = (WIDTH - COLUMNS * CELL) // 2
HEIGHT = 504
FOOT = HEIGHT - MARGIN - BALLS // COLUMNS * CELL  # the height of the line of text under the grid
STRIP = 22  # the middle of that line, from the top of the foot

Lines = tuple[bytes, ...]  # of pixels


class Look(Enum):
    """The inks of a shape and of its number. The shapes differ too, for those who can't tell colours."""

    PLAIN = Ink.SLATE_ON_NIGHT, Ink.MIST_ON_SLATE
    PICKED = Ink.MINT_ON_NIGHT, Ink.WHITE_ON_NIGHT
    DRAWN = Ink.BLUE_ON_NIGHT, Ink.WHITE_ON_BLUE
    HIT = Ink.GOLD_ON_NIGHT, Ink.NIGHT_ON_GOLD


def star(size: int, points: int, waist: float) -> Image.Image:
    radius = size * ZOOM / 2
    corners = []
    for corner in range(2 * points):
        reach, angle = radius * (waist if corner % 2 else 1), math.pi * corner / points
        corners.append((radius + reach * math.sin(angle), radius - reach * math.cos(angle)))
    large = Image.new("L", (size * ZOOM, size * ZOOM))
    ImageDraw.Draw(large).polygon(corners, 255)
    return large.reduce(ZOOM)


@cache
def shape(look: Look, size: int) -> Image.Image:
    if look is Look.HIT:
        return star(size, points=8, waist=0.76)
    side = size * ZOOM
    large = Image.new("L", (side, side))
    pen = ImageDraw.Draw(large)
    gap = (3 if look is Look.PLAIN else 2) * ZOOM
    box = gap, gap, side - gap - 1, side - gap - 1
    if look is Look.PLAIN:
        pen.rounded_rectangle(box, side // 6, 255)
    elif look is Look.PICKED:
        pen.ellipse(box, outline=255, width=max(side // 14, 3 * ZOOM))
    else:
        pen.ellipse(box, 255)
    return large.reduce(ZOOM)


@cache
def _tile(number: int, look: Look) -> Lines:
    tile = Image.new("L", (CELL, CELL))
    for part, ink in zip((shape(look, CELL), lettering(str(number), 27)), look.value, strict=True):
        stamp(tile, part, ink, CELL // 2, CELL // 2)
    pixels = tile.tobytes()
    return tuple(pixels[at : at + CELL] for at in range(0, len(pixels), CELL))


def centre(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, COLUMNS)
    return MARGIN + column * CELL + CELL // 2, MARGIN + row * CELL + CELL // 2


@cache
def _plain() -> tuple[Lines, ...]:
    return tuple(_tile(number, Look.PLAIN) for number in range(1, BALLS + 1))


def grid(looks: Mapping[int, Look], foot: bytes) -> Image.Image:
    """The 80 tiles over the pixels of a foot. They are joined as bytes, since each paste gives up the GIL."""
    tiles = list(_plain())
    for number, look in looks.items():
        tiles[number - 1] = _tile(number, look)
    side, pieces = (bytes(MARGIN),) * CELL, [bytes(WIDTH * MARGIN)]
    for first in range(0, BALLS, COLUMNS):
        pieces += chain.from_iterable(zip(side, *tiles[first : first + COLUMNS], side, strict=True))
    pieces.append(foot)
    return Image.frombuffer("L", (WIDTH, HEIGHT), b"".join(pieces), "raw", "L", 0, 1)
