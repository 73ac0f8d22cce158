"""An animation shows a draw ball by ball as one GIF, so watching it costs no further calls to Discord.

After the first frame, each frame is a small patch that is laid over what is already there. Most patches are
the same in every draw, so they are encoded once and cached. Discord encodes it again with a whole picture
every few frames, so each frame costs a phone far more than it does here.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageDraw

from keno.i18n import _, ngettext
from keno.pictures import board as still
from keno.pictures import drawing
from keno.pictures.board import FOOTER_HEIGHT, HEADER_HEIGHT, Groups, TileStyle
from keno.pictures.drawing import FREE_INDEX, WIDTH, ColourPair, Shape, draw_centred, image_of
from keno.rules import STANDARD_BOARD, Theme
from keno.rules.draw import WHEEL

# A GIF stores times in steps of 10 ms, and browsers stretch any frame under 20 ms to 100.
_INSTANT_MS = 20
_OPENING_MS = 1000
_DRAW_MS = 12_600  # for the balls, and the wheel if there is one
_GROWING_MS = 50
_WHEEL_MS = (80, 80, 100, 100, 120, 140, 180, 220, 280, 360)  # for each face that passes
_SUSPENSE = (1.25, 1.5, 1.8, 2.2, 2.0)  # how much longer the last balls stay than the others

_TRANSPARENT = FREE_INDEX
_KEEP = 1  # a frame's "disposal": it stays under the next one


class Spin(NamedTuple):
    """A spin is a turn of the multiplier's wheel, after the last ball."""

    result: int
    prize: str = ""  # of a ticket, once multiplied


def animation(
    drawn: Sequence[int],
    *,
    spin: Spin | None = None,
    picks: Collection[int] = (),
    prizes: Sequence[str] = (),
    groups: Groups = (),
    theme: str = Theme.MIDNIGHT,
) -> bytes:
    """Returns the GIF of a shared draw, with or without a ticket. It plays once, in under 14 seconds.

    `prizes[hits]` is the ticket's prize as text, or "" where nothing is paid.
    """
    # Clients that don't autoplay show only the first frame, so it says what is coming.
    opening = still.grid(
        STANDARD_BOARD,
        still.ticket_tiles(picks, (), groups, STANDARD_BOARD),
        above=still.header(ngettext("Drawing {count} ball…", "Drawing {count} balls…", len(drawn))),
        below=still.caption(_("The result follows in a few seconds.")),
    )
    canvas = image_of(opening)
    frames = [(_first_frame if picks else _shared_first_frame)(opening, theme)]

    hits = 0
    final_tiles = still.ticket_tiles(picks, drawn, groups, STANDARD_BOARD)
    size, footer_top = still.tile_size(STANDARD_BOARD), canvas.height - FOOTER_HEIGHT
    span = size * 10 // 7  # a landing ball's full size
    for index, (ball, ms) in enumerate(zip(drawn, _ball_times(len(drawn), spin), strict=True)):
        x, y = still.centre(ball, STANDARD_BOARD)
        y += HEADER_HEIGHT
        frames.append(_progress_frame(index + 1, len(drawn), footer_top))
        ms -= 2 * _INSTANT_MS  # that frame, and the one that ends this ball
        if picks and (index == 0 or ball in picks):
            hits += ball in picks
            heading = ngettext("{count} hit", "{count} hits", hits)
            frames.append(_header_frame(heading, prizes[hits], _INSTANT_MS))
            ms -= _INSTANT_MS

        # A landing ball covers parts of its neighbours, but must stay off the strips and inside the picture.
        left = min(max(x - span // 2, 0), WIDTH - span)
        top = min(max(y - span // 2, HEADER_HEIGHT), footer_top - span)
        style = TileStyle.HIT if ball in picks else TileStyle.LANDING
        frames.append(_landing_frame(ball, style, span * 4 // 5, span, (left, top), _GROWING_MS))
        frames.append(_landing_frame(ball, style, span, span, (left, top), ms - _GROWING_MS))

        settled = Image.frombytes("L", (size, size), b"".join(final_tiles[ball]))
        canvas.paste(settled, (x - size // 2, y - size // 2))
        frames.append(_frame(canvas.crop((left, top, left + span, top + span)), (left, top), _INSTANT_MS))

    if spin:
        frames += _wheel_frames(spin)
    elif not picks:
        ending = ngettext("All {count} drawn", "All {count} drawn", len(drawn))
        frames.append(_header_frame(ending, "", _INSTANT_MS))
    return b"".join([*frames, b";"])  # a semicolon ends a GIF


def _wheel_frames(spin: Spin) -> Iterator[bytes]:
    """Yields the same faces whatever the result, so that they don't give it away, and then the result."""
    for face, ms in zip(cycle(sorted(set(WHEEL))), _WHEEL_MS):
        yield _header_frame(_("Multiplier"), f"×{face}", ms)
    words = _("Multiplier ×{times}", times=spin.result) if spin.prize else _("Multiplier")
    yield _header_frame(words, spin.prize or f"×{spin.result}", _INSTANT_MS)


def _ball_times(balls: int, spin: Spin | None) -> list[int]:
    shares = ([1.0] * balls + [*_SUSPENSE])[-balls:]
    ms_per_share = (_DRAW_MS - (sum(_WHEEL_MS) if spin else 0)) / sum(shares)
    return [int(share * ms_per_share) // 10 * 10 for share in shares]


def _frame(patch: Image.Image, corner: tuple[int, int], ms: int) -> bytes:
    parts = GifImagePlugin.getdata(patch, corner, duration=ms, disposal=_KEEP, transparency=_TRANSPARENT)
    frame = b"".join(parts)
    parts.clear()  # Pillow leaves this list in a cycle, which would hold it until a full collection
    return frame


def _first_frame(lines: bytes, theme: str) -> bytes:
    """Returns the file's header and its first frame."""
    image = image_of(lines)
    image.putpalette(drawing.palette(theme) + bytes(3))  # and a colour for `_TRANSPARENT`
    file_header, _used_colours = GifImagePlugin.getheader(image, info={"duration": _OPENING_MS})
    return b"".join(file_header) + _frame(image, (0, 0), _OPENING_MS)


_shared_first_frame = lru_cache(maxsize=8)(_first_frame)  # with no ticket on it, there is one to a language


@lru_cache(maxsize=512)
def _header_frame(words: str, highlight: str, ms: int) -> bytes:
    return _frame(image_of(still.header(words, highlight)), (0, 0), ms)


@lru_cache(maxsize=128)
def _progress_frame(count: int, balls: int, top: int) -> bytes:
    """Returns a frame with a dot for each ball, lit for the first `count`."""
    footer = Image.new("L", (WIDTH, FOOTER_HEIGHT))
    step = min(26, (WIDTH - 16) // balls)
    for ball in range(balls):
        colours = ColourPair.BLUE_ON_NAVY if ball < count else ColourPair.SLATE_ON_NAVY
        x = (WIDTH + step * (2 * ball + 1 - balls)) // 2
        draw_centred(footer, drawing.shape_mask(Shape.DISC, step), colours, x=x, y=FOOTER_HEIGHT // 2)
    return _frame(footer, (0, top), _INSTANT_MS)


@lru_cache(maxsize=2048)
def _landing_frame(ball: int, style: TileStyle, size: int, span: int, at: tuple[int, int], ms: int) -> bytes:
    """Returns a ball of this `size`, in the middle of a patch whose side is `span`."""
    patch, middle = Image.new("L", (span, span), _TRANSPARENT), span // 2
    # The ball's smoothed edge needs the background colour behind it.
    ImageDraw.Draw(patch).circle((middle - 0.5, middle - 0.5), size // 2, 0)
    draw_centred(patch, drawing.shape_mask(style.shape, size), style.shape_colours, x=middle, y=middle)
    draw_centred(patch, drawing.text_mask(str(ball), size // 2), style.number_colours, x=middle, y=middle)
    return _frame(patch, at, ms)
