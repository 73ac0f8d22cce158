"""A bankroll's ups and downs as a line."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import cache

from PIL import Image, ImageDraw

from keno.pictures.paint import MINT, MIST, NIGHT, RED, SHADES, WIDTH, Ink, blend, lettering, png, stamp
from keno.rules.money import Cents

_HEIGHT = 260
_LEFT, _TOP = 92, 50
_PLOT = WIDTH - _LEFT - 12, _HEIGHT - _TOP - 10
_PAD = 10  # keeps the line and its dot inside the plot
_ZOOM = 2  # less than the tiles': this is drawn anew on every call
_LABEL = 20

# The line's colour has a longer run of shades after the shared ones, so their indexes can be averaged.
_TINTS = 48
_CLEAR = len(Ink) * SHADES
_SOLID = _CLEAR + _TINTS - 1


def chart(bankrolls: Sequence[Cents], caption: str) -> bytes:
    """A PNG: green if it ends above where it began, red if below."""
    first, last, low, high = bankrolls[0], bankrolls[-1], min(bankrolls), max(bankrolls)

    def level(cents: Cents) -> int:
        share = (high - cents) / (high - low) if high > low else 0.5 if cents else 1
        return _PAD + round(share * (_PLOT[1] - 2 * _PAD))

    image = Image.new("L", (WIDTH, _HEIGHT))
    image.paste(_plot([level(cents) for cents in bankrolls]), (_LEFT, _TOP))
    title = lettering(caption, 22)
    stamp(image, title, Ink.WHITE_ON_NIGHT, 18 + title.width // 2, 27)
    if high > low:  # a flat line is its own baseline
        y = _TOP + level(first)
        for left in range(_LEFT + _PAD, _LEFT + _PLOT[0] - _PAD, 14):
            image.paste(Ink.MIST_ON_NIGHT.solid, (left, y - 1, left + 7, y + 1))
    for cents in {first, low, high}:
        if cents == first or abs(level(cents) - level(first)) >= _LABEL:
            label = lettering(_label(cents, first), _LABEL, _LEFT - 8)
            stamp(image, label, Ink.MIST_ON_NIGHT, _LEFT - 4 - label.width // 2, _TOP + level(cents))
    return png(image, blend(MINT if last > first else RED if last < first else MIST, NIGHT, _TINTS))


def _plot(levels: list[int]) -> Image.Image:
    if len(levels) == 1:
        levels = levels * 2
    step = (_PLOT[0] - 2 * _PAD) / (len(levels) - 1)
    points = [((_PAD + at * step) * _ZOOM, y * _ZOOM) for at, y in enumerate(levels)]
    large = _glow().copy()
    pen = ImageDraw.Draw(large)
    pen.polygon([(points[0][0], 0), *points, (points[-1][0], 0)], _CLEAR)
    pen.line(points, _SOLID, 7)
    for point in points:  # Pillow's own round joints are much slower
        pen.circle(point, 3, _SOLID)
    pen.circle(points[-1], 7 * _ZOOM, _SOLID)
    return large.reduce(_ZOOM)


@cache
def _glow() -> Image.Image:
    """The fill for the whole plot, fading downward. What lies above the line is then rubbed out."""
    width, height = _PLOT[0] * _ZOOM, _PLOT[1] * _ZOOM
    glow = Image.new("L", (width, height), _CLEAR)
    for y in range(height):
        glow.paste(
            _CLEAR + round(_TINTS / 3 * (1 - y / height)), (_PAD * _ZOOM, y, width - _PAD * _ZOOM, y + 1)
        )
    return glow


def _label(cents: Cents, first: Cents) -> str:
    """A swing too small to show in three figures is given as the difference."""
    if cents != first and _short(cents) == _short(first):
        return ("+" if cents > first else "-") + _short(abs(cents - first))
    return _short(cents)


def _short(cents: Cents) -> str:
    """Three figures: `2.50`, `120`, `1.5k`, `2.4M`."""
    amount = Context(prec=3).divide(Decimal(cents), 100)
    if amount < 10:
        return f"{amount:.2f}".removesuffix(".00")
    thousands = min(amount.adjusted() // 3, 5)
    return f"{amount.scaleb(-3 * thousands).normalize():f}{' kMBTQ'[thousands]}".strip()
