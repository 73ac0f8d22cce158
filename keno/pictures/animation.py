"""A live draw, ball by ball, as one GIF: watching it costs no further calls to Discord."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from keno.pictures.paint import WIDTH, Ink, lettering, palette, stamp
from keno.pictures.tiles import FOOT, HEIGHT, STRIP, Look, centre, grid, shape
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
    yield _frame((), _foot(0, "Get ready..."), _OPENING)
    for count, (number, beat) in enumerate(zip(drawn, _BEATS, strict=True), 1):
        for size in _POP:
            duration = beat - _FLASH * (len(_POP) - 1) if size == _POP[-1] else _FLASH
            frame = _frame(drawn[: count - 1], _foot(count, f"Ball {count} of {DRAWN}"), duration)
            _pop(frame, number, size)
            yield frame
    yield _frame(drawn, _foot(DRAWN, f"All {DRAWN} drawn"), _REST)


def _frame(settled: Sequence[int], foot: bytes, duration: int) -> Image.Image:
    frame = grid(dict.fromkeys(settled, Look.DRAWN), foot).copy()
    frame.putpalette(palette())
    frame.info["duration"] = duration
    return frame


@cache
def _foot(count: int, words: str) -> bytes:
    foot = Image.new("L", (WIDTH, FOOT))
    text = lettering(words, 24, 190)
    stamp(foot, text, Ink.WHITE_ON_NIGHT, 14 + text.width // 2, STRIP)
    for ball in range(DRAWN):
        ink = Ink.BLUE_ON_NIGHT if ball < count else Ink.SLATE_ON_NIGHT
        stamp(foot, shape(Look.DRAWN, 18), ink, WIDTH - 4 - 18 * (DRAWN - ball), STRIP)
    return foot.tobytes()


def _pop(frame: Image.Image, number: int, size: int) -> None:
    reach = size // 2
    x, y = centre(number)
    x, y = min(max(x, reach), WIDTH - reach), min(max(y, reach), HEIGHT - reach)
    # A dark rim lifts the ball off its neighbours, and gives its edge the night that it fades into.
    ImageDraw.Draw(frame).circle((x - 0.5, y - 0.5), reach + 1, 0)
    stamp(frame, shape(Look.DRAWN, size), Ink.WHITE_ON_NIGHT, x, y)
    stamp(frame, lettering(str(number), size * 6 // 11), Ink.NIGHT_ON_WHITE, x, y)
