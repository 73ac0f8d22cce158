"""A chart shows a bankroll's ups and downs as a line."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import cache

from PIL import Image, ImageDraw

from keno.i18n import N_, _, local_figure
from keno.pictures import drawing
from keno.pictures.drawing import GREY, MINT, NAVY, RED, WIDTH, ColourPair, draw_centred, png, text_mask
from keno.rules import Cents, Theme
from keno.rules.money import plain_figure

_HEIGHT = 260
_LEFT, _TOP = 92, 50
_PLOT_WIDTH, _PLOT_HEIGHT = WIDTH - _LEFT - 12, _HEIGHT - _TOP - 10
_PADDING = 10  # keeps the line and its dot inside the plot
_ZOOM = 2  # lower than for tiles, because a chart can't be cached
_LABEL_SIZE = 20
_THOUSANDS = (
    # Translators: thousands, on a chart's axis. There is room for about three letters.
    N_("{figure}k"),
    # Translators: millions, on a chart's axis.
    N_("{figure}M"),
    # Translators: 10^9, on a chart's axis.
    N_("{figure}B"),
    # Translators: 10^12, on a chart's axis.
    N_("{figure}T"),
    # Translators: 10^15, on a chart's axis.
    N_("{figure}Q"),
)

# The line's shades follow the shared palette, from background to solid. They are in order, so shrinking
# the plot can average their indexes as if they were colours.
_LINE_SHADES = 48
_BACKGROUND_INDEX = drawing.FREE_INDEX
_LINE_INDEX = _BACKGROUND_INDEX + _LINE_SHADES - 1


def chart(bankrolls: Sequence[Cents], caption: str, theme: str = Theme.MIDNIGHT) -> bytes:
    """Returns a PNG, whose line is green if it ends above where it began, and red if below."""
    first, last, low, high = bankrolls[0], bankrolls[-1], min(bankrolls), max(bankrolls)

    def y_of(cents: Cents) -> int:
        share = (high - cents) / (high - low) if high > low else 0.5 if cents else 1
        return _PADDING + round(share * (_PLOT_HEIGHT - 2 * _PADDING))

    image = Image.new("L", (WIDTH, _HEIGHT))
    image.paste(_plot([y_of(cents) for cents in bankrolls]), (_LEFT, _TOP))
    title = text_mask(caption, 22)
    draw_centred(image, title, ColourPair.WHITE_ON_NAVY, x=18 + title.width // 2, y=27)
    if high > low:  # a flat line is its own baseline
        y = _TOP + y_of(first)
        for left in range(_LEFT + _PADDING, _LEFT + _PLOT_WIDTH - _PADDING, 14):
            image.paste(ColourPair.GREY_ON_NAVY.solid, (left, y - 1, left + 7, y + 1))
    for cents in {first, low, high}:
        if cents == first or abs(y_of(cents) - y_of(first)) >= _LABEL_SIZE:
            label = text_mask(_axis_label(cents, first), _LABEL_SIZE, max_width=_LEFT - 8)
            x = _LEFT - 4 - label.width // 2
            draw_centred(image, label, ColourPair.GREY_ON_NAVY, x=x, y=_TOP + y_of(cents))
    colour = MINT if last > first else RED if last < first else GREY
    return png(
        drawing.scanlines(image), theme, drawing.shades(colour, drawing.themed(NAVY, theme), _LINE_SHADES)
    )


def _plot(heights: list[int]) -> Image.Image:
    if len(heights) == 1:
        heights = heights * 2
    step = (_PLOT_WIDTH - 2 * _PADDING) / (len(heights) - 1)
    points = [((_PADDING + index * step) * _ZOOM, y * _ZOOM) for index, y in enumerate(heights)]
    large = _gradient().copy()
    pen = ImageDraw.Draw(large)
    pen.polygon([(points[0][0], 0), *points, (points[-1][0], 0)], _BACKGROUND_INDEX)
    pen.line(points, _LINE_INDEX, 7)
    for point in points:  # Pillow's own round joints are much slower
        pen.circle(point, 3, _LINE_INDEX)
    pen.circle(points[-1], 7 * _ZOOM, _LINE_INDEX)
    return large.reduce(_ZOOM)


@cache
def _gradient() -> Image.Image:
    """Returns the fill for the whole plot, which fades downward. What is above the line is erased later."""
    width, height = _PLOT_WIDTH * _ZOOM, _PLOT_HEIGHT * _ZOOM
    gradient = Image.new("L", (width, height), _BACKGROUND_INDEX)
    for y in range(height):
        shade = _BACKGROUND_INDEX + round(_LINE_SHADES / 3 * (1 - y / height))
        gradient.paste(shade, (_PADDING * _ZOOM, y, width - _PADDING * _ZOOM, y + 1))
    return gradient


def _axis_label(cents: Cents, first: Cents) -> str:
    """Returns the amount or, if it would be abbreviated like `first`, its difference from that."""
    if cents != first and _abbreviate(cents) == _abbreviate(first):
        return ("+" if cents > first else "-") + _abbreviate(abs(cents - first))
    return _abbreviate(cents)


def _abbreviate(cents: Cents) -> str:
    """Returns the amount exactly, as `39.25` or `120`, or from a thousand up in three figures: `1.25k`."""
    if cents < 1000_00:
        return local_figure(plain_figure(cents).removesuffix(".00"))
    amount = Context(prec=3).divide(Decimal(cents), 100)
    thousands = min(amount.adjusted() // 3, len(_THOUSANDS))
    figure = local_figure(f"{amount.scaleb(-3 * thousands).normalize():f}")
    return _(_THOUSANDS[thousands - 1], figure=figure)
