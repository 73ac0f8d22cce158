"""The 80 numbers, with a ticket and a draw on them."""

from collections.abc import Collection
from functools import cache

from PIL import Image, ImageDraw

from keno.pictures.paint import WIDTH, ZOOM, Ink, lettering, png, stamp
from keno.pictures.tiles import FOOT, HEIGHT, MARGIN, STRIP, Look, grid, shape, star

_BANNER = 76
_FRAME = 5
_KEY = 30  # a shape in the legend


def board(picks: Collection[int], drawn: Collection[int] = (), banner: str = "") -> bytes:
    """A PNG. A `banner` adds a gold frame, and a headline above the numbers."""
    looks = dict.fromkeys(drawn, Look.DRAWN)
    looks |= {number: Look.HIT if number in looks else Look.PICKED for number in picks}
    image = grid(looks, _legend(bool(picks), bool(drawn)))
    return png(_celebrate(image, banner) if banner else image)


@cache
def _legend(picked: bool, drawn: bool) -> bytes:
    """Of only the looks that can be on the board."""
    image = Image.new("L", (WIDTH, FOOT))
    keys = (Look.PICKED, "Picked", picked), (Look.DRAWN, "Drawn", drawn), (Look.HIT, "Hit", picked and drawn)
    legend = [(look, lettering(name, 22)) for look, name, possible in keys if possible]
    if not legend:
        stamp(image, lettering("Pick your numbers", 22), Ink.MIST_ON_NIGHT, WIDTH // 2, STRIP)
    space, gap = 8, 36
    left = (WIDTH + gap - sum(_KEY + space + name.width + gap for _, name in legend)) // 2
    for look, name in legend:
        stamp(image, shape(look, _KEY), look.value[0], left + _KEY // 2, STRIP)
        left += _KEY + space
        stamp(image, name, Ink.MIST_ON_NIGHT, left + name.width // 2, STRIP)
        left += name.width + gap
    return image.tobytes()


def _celebrate(image: Image.Image, banner: str) -> Image.Image:
    framed = _frame().copy()
    framed.paste(image.crop((MARGIN, MARGIN, WIDTH - MARGIN, HEIGHT - MARGIN)), (MARGIN, _BANNER + MARGIN))
    stamp(framed, lettering(banner, 46, WIDTH - 190), Ink.NIGHT_ON_GOLD, WIDTH // 2, _BANNER // 2)
    return framed


@cache
def _frame() -> Image.Image:
    image = Image.new("L", (WIDTH, _BANNER + HEIGHT + _FRAME), Ink.GOLD_ON_NIGHT.solid)
    window = Image.new("L", ((WIDTH - 2 * _FRAME) * ZOOM, HEIGHT * ZOOM))
    ImageDraw.Draw(window).rounded_rectangle((0, 0, window.width - 1, window.height - 1), 12 * ZOOM, 255)
    stamp(image, window.reduce(ZOOM), Ink.NIGHT_ON_GOLD, WIDTH // 2, _BANNER + HEIGHT // 2)
    for size, inset in (20, 24), (42, 60):
        for x in inset, WIDTH - inset:
            stamp(image, star(size, points=5, waist=0.48), Ink.NIGHT_ON_GOLD, x, _BANNER // 2 + 1)
    return image
