"""These are the colours, the shapes, the text and the PNG format that the pictures share.

Until it is saved, a picture is a greyscale image whose values are palette indexes: one byte for each
pixel is cheap to encode. A mask is a greyscale image of how much of each pixel a shape covers.
Scanlines are such an image as a PNG holds it: each line of pixels after a zero, which means "not filtered".
Joining scanlines stacks their pictures.
Cached images are shared between threads, so draw only on a copy.
"""

import math
import re
import struct
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path

from isal import isal_zlib
from PIL import Image, ImageColor, ImageDraw, ImageFont

from keno.rules import Theme
from keno.rules.money import without_custom_emoji

# PNG compression finds repeats up to 32 KB back. Any wider, and the previous row of tiles is further away.
WIDTH = 576
LINE_BYTES = 1 + WIDTH
ZOOM = 4  # Pillow draws hard edges, so shapes are drawn this much larger and then shrunk
_SHADES = 5  # steps in a smoothed edge; more look no better, and make larger files
_FONT_FILE = Path(__file__).parent / "font" / "Inter-Bold.otf"
_SMALLEST_SIZE = 14  # a phone shows a picture at about 0.6 of its size
# Unicode gives no plain form for 🅜, 🅼 or ᴍ, but their names say which letter they are.
_DECORATED = re.compile(r"(?:NEGATIVE \w+ LATIN CAPITAL LETTER|LATIN LETTER SMALL CAPITAL) (?P<letter>\w)")
_FLAG = re.compile("[🇦-🇿]{2}")  # alone, each of these is a letter

Colour = tuple[int, ...]
NAVY = (16, 19, 33)
SLATE = (34, 40, 63)
GREY = (146, 157, 190)
WHITE = (255, 255, 255)
BLUE = (56, 104, 245)
MINT = (62, 226, 168)
GOLD = (255, 202, 51)
RED = (255, 99, 112)
SILVER = (205, 214, 232)
BRONZE = (226, 146, 88)
TEAL = (18, 84, 78)
ICE = (110, 205, 255)
VIOLET = (190, 145, 255)

# A theme puts its own colours in the place of these, so a themed picture differs only in its palette. They
# are the background, a tile, its number, a drawn ball, a pick, a hit, and a side bet's half.
_THEMED = NAVY, SLATE, GREY, BLUE, MINT, GOLD, TEAL
_THEMES = {
    Theme.FELT: "#06301c #0d4a2d #9fd0b2 #c8242e #ffffff #ffd95a #1d5a8a",
    Theme.OCEAN: "#04263d #0a3c5c #8fc1dd #0a7f96 #ff9f86 #fff1c2 #3f3a86",
    Theme.EMBER: "#1f0a07 #3b1610 #d39f8c #c23a0c #7fd8ff #ffe066 #5c4a12",
    Theme.BLOSSOM: "#2e1027 #4d1d42 #dba6cb #c02e7d #9df0c8 #ffe3ee #33407a",
    Theme.NEON: "#000000 #17122b #9d90d4 #8a1fff #14f0ff #c6ff1f #5c0a45",
    Theme.GOLD: "#140f03 #33270a #cfb166 #8f6a08 #ffd24a #fff8e0 #14493a",
}


class ColourPair(Enum):
    """A pair is a colour on its background. The palette has the shades between the two, pair by pair."""

    SLATE_ON_NAVY = SLATE, NAVY  # first, so that index 0, which fills a new image, is the background
    GREY_ON_NAVY = GREY, NAVY
    WHITE_ON_NAVY = WHITE, NAVY
    BLUE_ON_NAVY = BLUE, NAVY
    MINT_ON_NAVY = MINT, NAVY
    GOLD_ON_NAVY = GOLD, NAVY
    GREY_ON_SLATE = GREY, SLATE
    WHITE_ON_BLUE = WHITE, BLUE
    NAVY_ON_WHITE = NAVY, WHITE
    NAVY_ON_GOLD = NAVY, GOLD
    SILVER_ON_NAVY = SILVER, NAVY
    NAVY_ON_SILVER = NAVY, SILVER
    BRONZE_ON_NAVY = BRONZE, NAVY
    NAVY_ON_BRONZE = NAVY, BRONZE
    NAVY_ON_MINT = NAVY, MINT
    TEAL_ON_NAVY = TEAL, NAVY
    SILVER_ON_TEAL = SILVER, TEAL
    RED_ON_NAVY = RED, NAVY
    NAVY_ON_RED = NAVY, RED
    ICE_ON_NAVY = ICE, NAVY
    NAVY_ON_ICE = NAVY, ICE
    VIOLET_ON_NAVY = VIOLET, NAVY
    NAVY_ON_VIOLET = NAVY, VIOLET

    @property
    def solid(self) -> int:
        """The unblended colour has this index in the palette."""
        return _palette_indexes(self)[-1]


FREE_INDEX = len(ColourPair) * _SHADES  # from here on, a picture may add colours of its own


def themed(colour: Colour, theme: str) -> Colour:
    if theme not in _THEMES or colour not in _THEMED:
        return colour
    return ImageColor.getrgb(_THEMES[Theme(theme)].split()[_THEMED.index(colour)])


def shades(colour: Colour, background: Colour, steps: int) -> bytes:
    """Returns the red, green and blue of so many shades, from the background to the colour."""
    ends = list(zip(background, colour, strict=True))
    return bytes(round(a + (b - a) * step / (steps - 1)) for step in range(steps) for a, b in ends)


@cache
def palette(theme: str) -> bytes:
    pairs = (each.value for each in ColourPair)
    return b"".join(shades(themed(front, theme), themed(back, theme), _SHADES) for front, back in pairs)


class Shape(Enum):
    SQUARE = auto()
    HOLLOW_SQUARE = auto()
    DISC = auto()
    RING = auto()
    STAR = auto()


@cache
def _palette_indexes(colours: ColourPair) -> bytes:
    """Returns the palette index for each of the 256 degrees to which a pixel can be covered."""
    first = list(ColourPair).index(colours) * _SHADES
    return bytes(first + round(cover * (_SHADES - 1) / 255) for cover in range(256))


def draw_centred(image: Image.Image, mask: Image.Image, colours: ColourPair, *, x: int, y: int) -> None:
    cover = mask.tobytes()
    shaded = Image.frombytes("L", mask.size, cover.translate(_palette_indexes(colours)))
    # Indexes can't be blended, so each pixel is replaced whole or left alone.
    stencil = Image.frombytes("1", mask.size, cover, "raw", "1;8")
    image.paste(shaded, (x - mask.width // 2, y - mask.height // 2), stencil)


def scanlines(image: Image.Image) -> bytes:
    """Returns the scanlines of an image that is `WIDTH` wide. What is cropped from outside it is zeros."""
    return image.crop((-1, 0, WIDTH, image.height)).tobytes()


def image_of(lines: bytes) -> Image.Image:
    """Returns the image that has these scanlines."""
    return Image.frombytes("L", (WIDTH, len(lines) // LINE_BYTES), lines[1:], "raw", "L", LINE_BYTES)


def png(lines: bytes | bytearray, theme: str = Theme.MIDNIGHT, more_colours: bytes = b"") -> bytes:
    """Returns a PNG file. Pillow's own writer takes several times as long as ISA-L to compress it."""
    bits_per_pixel, uses_palette = 8, 3
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", WIDTH, len(lines) // LINE_BYTES, bits_per_pixel, uses_palette),
        b"PLTE": palette(theme) + more_colours,
        b"IDAT": isal_zlib.compress(lines, 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + kind + body + isal_zlib.crc32(kind + body).to_bytes(4)
        for kind, body in chunks.items()
    )


def star_mask(size: int, *, points: int, inner_ratio: float) -> Image.Image:
    radius = size * ZOOM / 2
    corners = []
    for corner in range(2 * points):
        distance, angle = radius * (inner_ratio if corner % 2 else 1), math.pi * corner / points
        corners.append((radius + distance * math.sin(angle), radius - distance * math.cos(angle)))
    large = Image.new("L", (size * ZOOM, size * ZOOM))
    ImageDraw.Draw(large).polygon(corners, 255)
    return large.reduce(ZOOM)


@cache
def shape_mask(shape: Shape, size: int) -> Image.Image:
    if shape is Shape.STAR:
        return star_mask(size, points=8, inner_ratio=0.76)
    side = size * ZOOM
    is_round = shape in (Shape.DISC, Shape.RING)
    gap = (2 if is_round else 3) * ZOOM
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).rounded_rectangle(
        (gap, gap, side - gap - 1, side - gap - 1),
        radius=side // (2 if is_round else 6),
        fill=255 if shape in (Shape.DISC, Shape.SQUARE) else 0,
        outline=255,
        width=max(side // 14, 3 * ZOOM) if is_round else 2 * ZOOM,
    )
    return large.reduce(ZOOM)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _letter_mask(letter: str, size: int) -> Image.Image:
    font = _font(size)
    left, _top, right, _bottom = font.getbbox(letter)
    left = min(left, 0)
    mask = Image.new("L", (round(right - left), size * 3 // 2))
    # Capitals and digits are 0.73 of the size tall, so this baseline centres them.
    ImageDraw.Draw(mask).text((-left, round(size * 1.11)), letter, 255, font, "ls")
    return mask


@lru_cache(maxsize=1024)
def _in_font(letter: str) -> bool:
    return letter == " " or _font(_SMALLEST_SIZE).getmask(letter).getbbox() is not None


def drawable(text: str) -> str:
    """Returns the text with decorated letters such as 𝓐 made plain, and without what the font still lacks."""
    letters = unicodedata.normalize("NFC", " ".join(without_custom_emoji(text).split()))
    plain = "".join(letter if _in_font(letter) else _plain(letter) for letter in letters)
    return " ".join("".join(filter(_in_font, plain)).split())


def _plain(letter: str) -> str:
    decorated = _DECORATED.fullmatch(unicodedata.name(letter, ""))
    return decorated["letter"] if decorated else unicodedata.normalize("NFKC", letter)


def whole_name(name: str) -> str:
    """Returns a name as a picture shows it, or a blank if it would lose a letter. Emoji may be lost."""
    shown, lost = drawable(name), (each for each in _FLAG.sub("", name) if not drawable(each))
    if any(each.isalnum() or " LETTER " in unicodedata.name(each, "") for each in lost):
        return ""
    return shown if shown == name or any(map(str.isalnum, shown)) else ""


@lru_cache(maxsize=256)
def text_mask(text: str, size: int, *, max_width: int = WIDTH - 40) -> Image.Image:
    """Returns text that is shrunk to `max_width`, and cut with … only where it would be too small to read.

    It is put together from cached letters, because FreeType is slow.
    """
    text = drawable(text) or " "
    while (width := _width(text, size)) > max_width and size > _SMALLEST_SIZE:
        size = max(_SMALLEST_SIZE, size * max_width // width)
    while _width(text, size) > max_width and text != "…":
        text = text[:-2] + "…"
    mask = Image.new("L", (_width(text, size), size * 3 // 2))
    left = 0
    for letter in text:
        letter_mask = _letter_mask(letter, size)
        mask.paste(letter_mask, (left, 0))
        left += letter_mask.width
    return mask


def _width(text: str, size: int) -> int:
    return sum(_letter_mask(letter, size).width for letter in text)
