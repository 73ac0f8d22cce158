"""The colours and the lettering that every picture shares.

A picture is a greyscale image of palette indexes until it is saved: a byte a pixel is what makes it
cheap to encode. Cached images are shared between threads, so draw only on a copy.
"""

from enum import Enum
from functools import cache, lru_cache
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

Colour: TypeAlias = tuple[int, int, int]

WIDTH = 576  # a little wider, and the tile above would be out of zlib's 32 KB reach
ZOOM = 4  # Pillow draws hard edges, so shapes are drawn this much larger and then shrunk
SHADES = 5  # of an edge: more look no smoother, and make larger files

NIGHT = (16, 19, 33)
SLATE = (34, 40, 63)
MIST = (146, 157, 190)
WHITE = (255, 255, 255)
BLUE = (56, 104, 245)
MINT = (62, 226, 168)
GOLD = (255, 202, 51)
RED = (255, 99, 112)


class Ink(Enum):
    """A colour and what lies under it. The palette has the shades between the two, in this order."""

    SLATE_ON_NIGHT = SLATE, NIGHT  # first, so that a new image is all night
    MIST_ON_NIGHT = MIST, NIGHT
    WHITE_ON_NIGHT = WHITE, NIGHT
    BLUE_ON_NIGHT = BLUE, NIGHT
    MINT_ON_NIGHT = MINT, NIGHT
    GOLD_ON_NIGHT = GOLD, NIGHT
    MIST_ON_SLATE = MIST, SLATE
    WHITE_ON_BLUE = WHITE, BLUE
    NIGHT_ON_WHITE = NIGHT, WHITE
    NIGHT_ON_GOLD = NIGHT, GOLD

    @property
    def solid(self) -> int:
        return _shades(self)[-1]


def blend(colour: Colour, under: Colour, steps: int) -> bytes:
    pairs = list(zip(under, colour, strict=True))
    return bytes(round(a + (b - a) * step / (steps - 1)) for step in range(steps) for a, b in pairs)


@cache
def palette() -> bytes:
    return b"".join(blend(*ink.value, SHADES) for ink in Ink)


@cache
def _shades(ink: Ink) -> bytes:
    """The palette index for each of the 256 degrees to which a pixel can be covered."""
    first = list(Ink).index(ink) * SHADES
    return bytes(first + round(cover * (SHADES - 1) / 255) for cover in range(256))


def stamp(image: Image.Image, shape: Image.Image, ink: Ink, x: int, y: int) -> None:
    """Paints `shape` centred on x, y."""
    cover = shape.tobytes()
    shaded = Image.frombytes("L", shape.size, cover.translate(_shades(ink)))
    # Indexes can't be blended, so each pixel is replaced whole or left alone.
    stencil = Image.frombytes("1", shape.size, cover, "raw", "1;8")
    image.paste(shaded, (x - shape.width // 2, y - shape.height // 2), stencil)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * ZOOM)


@lru_cache(maxsize=256)
def _letter(letter: str, size: int) -> Image.Image:
    font = _font(size)
    weight = size * ZOOM / 36  # the bundled font has no bold
    width = round((font.getlength(letter) + weight) / ZOOM)  # whole pixels, so a digit always shrinks alike
    shape = Image.new("L", (width * ZOOM, size * ZOOM * 3 // 2))
    # Capitals and digits are 0.7 of the size tall, so this baseline centres them.
    foot = shape.width / 2, size * ZOOM * 1.1
    ImageDraw.Draw(shape).text(foot, letter, 255, font, "ms", stroke_width=weight)
    return shape


@lru_cache(maxsize=256)
def lettering(text: str, size: int, room: int = WIDTH - 40) -> Image.Image:
    """The shape of `text`, shrunk if it is wider than `room`. FreeType is slow, so letters are kept."""
    letters = [_letter(letter, size) for letter in text or " "]
    shape = Image.new("L", (sum(letter.width for letter in letters), letters[0].height))
    left = 0
    for letter in letters:
        shape.paste(letter, (left, 0))
        left += letter.width
    shape = shape.reduce(ZOOM)
    shape.thumbnail((room, shape.height))
    return shape


def png(image: Image.Image, more_colours: bytes = b"") -> bytes:
    image.putpalette(palette() + more_colours)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
