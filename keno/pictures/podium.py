"""A contest ends in a picture: a night in a podium, and a daily draw in a row of hits for each player."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from keno import Value
from keno.i18n import _, ngettext
from keno.pictures import drawing
from keno.pictures.board import TileStyle, header, tile_image
from keno.pictures.drawing import WIDTH, ZOOM, ColourPair, draw_centred, text_mask

_HEIGHT = 504
_STEP_WIDTH = 180
_TEXT_WIDTH = _STEP_WIDTH - 12
_NAME_LINES = 3
_LINE_HEIGHT = 34
_BALL, _ROW_HEIGHT = 56, 54
_NAME_X, _HITS_LEFT = 140, 232
_CROWN = ((0, 0.1), (0.27, 0.5), (0.5, 0), (0.73, 0.5), (1, 0.1), (0.88, 1), (0.12, 1))  # its corners
_LONGEST_IN_ONE_ROW = 20  # letters of a name
# For each place: the step's height, its colours, and the colours of the text on it.
_PLACES = {
    1: (236, ColourPair.GOLD_ON_NAVY, ColourPair.NAVY_ON_GOLD),
    2: (194, ColourPair.SILVER_ON_NAVY, ColourPair.NAVY_ON_SILVER),
    3: (160, ColourPair.BRONZE_ON_NAVY, ColourPair.NAVY_ON_BRONZE),
}


class Step(Value):
    place: int  # 1, 2 or 3
    names: Sequence[str]  # several, if they tied. A blank is someone whose name is not known
    score: str
    prize: str = ""


class HitsRow(NamedTuple):
    name: str  # blank if it is not known
    hits: Sequence[int]  # in the order of the balls
    is_crowned: bool


def rows_of_hits(title: str, balls: Sequence[int], rows: Sequence[HitsRow]) -> bytes:
    """Returns a PNG of the balls in their order, over each player's hits, which line up like bars."""
    rows_top = 2 * _BALL + 20
    image = Image.new("L", (WIDTH, rows_top + _ROW_HEIGHT * len(rows) + 8))
    winning = {ball for row in rows if row.is_crowned for ball in row.hits}
    for position, ball in enumerate(balls):
        line, column = divmod(position, 10)
        style = TileStyle.HIT if ball in winning else TileStyle.DRAWN
        image.paste(tile_image(ball, style, _BALL), (8 + column * _BALL, line * _BALL))
    image.paste(ColourPair.SLATE_ON_NAVY.solid, (8, rows_top - 11, WIDTH - 8, rows_top - 8))
    size = min(_ROW_HEIGHT - 2, (WIDTH - _HITS_LEFT - 4) // max(1, len(rows[0].hits)))
    for number, row in enumerate(rows):
        y = rows_top + _ROW_HEIGHT * number + _ROW_HEIGHT // 2
        _draw_name(image, row.name or _("A player"), x=_NAME_X, y=y)
        if row.is_crowned:
            crown = Image.new("L", (40 * ZOOM, 32 * ZOOM))
            ImageDraw.Draw(crown).polygon([(x * crown.width, y * crown.height) for x, y in _CROWN], 255)
            draw_centred(image, crown.reduce(ZOOM), ColourPair.GOLD_ON_NAVY, x=30, y=y)
        for column, ball in enumerate(row.hits):
            style = TileStyle.HIT if row.is_crowned else TileStyle.DRAWN
            image.paste(tile_image(ball, style, size), (_HITS_LEFT + column * size, y - size // 2))
    return drawing.png(header(title) + drawing.scanlines(image))


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """Returns a PNG of up to three steps, given best first."""
    image = Image.new("L", (WIDTH, _HEIGHT))
    draw_centred(image, text_mask(title, 40), ColourPair.WHITE_ON_NAVY, x=WIDTH // 2, y=42)
    left_to_right = [*steps[1:2], *steps[:1], *steps[2:]]
    spacing = _STEP_WIDTH + 6
    for column, step in enumerate(left_to_right):
        _draw_step(image, step, x=(WIDTH + spacing * (2 * column + 1 - len(steps))) // 2)
    _scatter_confetti(image)
    return drawing.png(drawing.scanlines(image))


def _draw_step(image: Image.Image, step: Step, *, x: int) -> None:
    height, colours, text_colours = _PLACES[step.place]
    top = _HEIGHT - height
    block = Image.new("L", (_STEP_WIDTH * ZOOM, height * ZOOM))
    ImageDraw.Draw(block).rounded_rectangle(
        (0, 0, *block.size), 16 * ZOOM, 255, corners=(True, True, False, False)
    )
    draw_centred(image, block.reduce(ZOOM), colours, x=x, y=top + height // 2)
    for text, size, y in (str(step.place), 60, 44), (step.score, 25, 96), (step.prize, 32, 133):
        draw_centred(image, text_mask(text, size, max_width=_TEXT_WIDTH), text_colours, x=x, y=top + y)

    lines = [name or _("A player") for name in step.names]
    if len(lines) > _NAME_LINES:
        others = len(lines) - _NAME_LINES + 1
        lines[-others:] = [ngettext("and {count} other", "and {count} others", others)]
    y = top - 26
    for line in reversed(lines):
        _draw_name(image, line, x=x, y=y)
        y -= _LINE_HEIGHT
    if step.place == 1:
        draw_centred(image, drawing.star_mask(64, points=5, inner_ratio=0.48), colours, x=x, y=y - 20)


def _draw_name(image: Image.Image, name: str, *, x: int, y: int) -> None:
    """Draws a name, which is shrunk but never cut. A long one takes two rows in the height of one."""
    rows, size = {y: name}, 27
    if len(name) > _LONGEST_IN_ONE_ROW:
        middle = len(name) // 2
        split = max(name.rfind(" ", middle - 5, middle + 5), 0) or middle
        rows, size = {y - 8: name[:split], y + 8: name[split:]}, 16
    for row_y, row in rows.items():
        mask = text_mask(row, size).copy()
        mask.thumbnail((_TEXT_WIDTH, mask.height), Image.Resampling.BOX)
        draw_centred(image, mask, ColourPair.WHITE_ON_NAVY, x=x, y=row_y)


def _scatter_confetti(image: Image.Image) -> None:
    """Draws stars where nothing is drawn yet. They are seeded, so that a picture is always the same."""
    chance = random.Random(1)
    colours = ColourPair.GOLD_ON_NAVY, ColourPair.MINT_ON_NAVY, ColourPair.BLUE_ON_NAVY
    for attempt in range(120):
        x, y = chance.randrange(12, WIDTH - 12), chance.randrange(84, _HEIGHT - 12)
        if not image.crop((x - 26, y - 26, x + 26, y + 26)).getbbox():
            star = drawing.star_mask(chance.randrange(12, 24), points=4, inner_ratio=0.4)
            draw_centred(image, star, colours[attempt % len(colours)], x=x, y=y)
