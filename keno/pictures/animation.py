"""A live draw, ball by ball, as one GIF: watching it costs no further calls to Discord."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from keno.pictures.paint import WIDTH, Ink, lettering, palette, stamp
from keno.pictures.tiles import HEIGHT, STRIP, Look, centre, grid, mark, shape
from keno.rules.picks import DRAWN

# Times are in milliseconds, which a GIF keeps in tens.
_OPENING = 700
_BEATS = (540,) * (DRAWN - 5) + (680, 820, 980, 1200, 1100)  # a ball each; the last ones keep players waiting
_FLASH = 50
_REST = 100
SECONDS = math.ceil((_OPENING + sum(_BEATS) + _REST) / 1000)

_POP = 52, 84, 72  # a new ball's widths: it overshoots, and stays large until the next one comes


def animation(drawn: Sequence[int]) -> bytes:
    """Plays once. The first frame spoils nothing, as clients that don't autoplay show it."""
    frames = _frames(drawn)
    file = BytesIO()
    # Pillow stores only the rectangle that changed. `optimize` would also search each frame's colours.
    next(frames).save(file, "GIF", save_all=True, append_images=frames, optimize=False)
    return file.getvalue()


def _frames(drawn: Sequence[int]) -> Iterator[Image.Image]:
    settled = grid().copy()
    settled.putpalette(palette())
    _count(settled, 0, "Get ready...")
    yield _frame(settled, _OPENING)
    for count, (number, beat) in enumerate(zip(drawn, _BEATS, strict=True), 1):
        _count(settled, count, f"Ball {count} of {DRAWN}")
        for size in _POP:
            frame = _frame(settled, beat - _FLASH * (len(_POP) - 1) if size == _POP[-1] else _FLASH)
            _pop(frame, number, size)
            yield frame
        mark(settled, number, Look.DRAWN)
    _count(settled, DRAWN, f"All {DRAWN} drawn")
    yield _frame(settled, _REST)


def _frame(image: Image.Image, duration: int) -> Image.Image:
    frame = image.copy()
    frame.info["duration"] = duration
    return frame


def _count(image: Image.Image, count: int, words: str) -> None:
    strip = _strip(count, words)
    image.paste(strip, (0, STRIP - strip.height // 2))


@cache
def _strip(count: int, words: str) -> Image.Image:
    strip = Image.new("L", (WIDTH, 40))
    text = lettering(words, 24, 190)
    stamp(strip, text, Ink.WHITE_ON_NIGHT, 14 + text.width // 2, 20)
    for ball in range(DRAWN):
        ink = Ink.BLUE_ON_NIGHT if ball < count else Ink.SLATE_ON_NIGHT
        stamp(strip, shape(Look.DRAWN, 18), ink, WIDTH - 4 - 18 * (DRAWN - ball), 20)
    return strip


def _pop(frame: Image.Image, number: int, size: int) -> None:
    reach = size // 2
    x, y = centre(number)
    x, y = min(max(x, reach), WIDTH - reach), min(max(y, reach), HEIGHT - reach)
    # A dark rim lifts the ball off its neighbours, and gives its edge the night that it fades into.
    ImageDraw.Draw(frame).circle((x - 0.5, y - 0.5), reach + 1, 0)
    stamp(frame, shape(Look.DRAWN, size), Ink.WHITE_ON_NIGHT, x, y)
    stamp(frame, lettering(str(number), size * 6 // 11), Ink.NIGHT_ON_WHITE, x, y)
