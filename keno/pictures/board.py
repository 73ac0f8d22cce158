"""A board is drawn as a grid of tiles, one for each number, with strips of words above and below it."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from string import ascii_uppercase
from typing import TypeAlias

from PIL import Image, ImageDraw

from keno.i18n import _
from keno.messages import SIDE_BET_WORDS
from keno.pictures import drawing
from keno.pictures.drawing import LINE_BYTES, WIDTH, ColourPair, Shape, draw_centred, shape_mask, text_mask
from keno.rules import STANDARD_BOARD, Board, SideBet, Theme

_MARGIN = 8
HEADER_HEIGHT = 64
FOOTER_HEIGHT = 48
_FOOTER_MIDDLE = 22
_ICON_SIZE = 30
_BADGE_SIZE = 26
_FRAME_WIDTH = 5
_LONGEST_COUNT = 9_999  # that fits on a tile; past it, only the colours are shown

Tile: TypeAlias = tuple[bytes, ...]  # its lines of pixels
Groups: TypeAlias = Sequence[Collection[int]]


class TileStyle(Enum):
    """Styles that share a board differ in shape or brightness, for players who can't tell colours apart."""

    PLAIN = Shape.SQUARE, ColourPair.SLATE_ON_NAVY, ColourPair.GREY_ON_SLATE
    PICKED = Shape.RING, ColourPair.MINT_ON_NAVY, ColourPair.WHITE_ON_NAVY
    DRAWN = Shape.DISC, ColourPair.BLUE_ON_NAVY, ColourPair.WHITE_ON_BLUE
    HIT = Shape.STAR, ColourPair.GOLD_ON_NAVY, ColourPair.NAVY_ON_GOLD
    LANDING = Shape.DISC, ColourPair.WHITE_ON_NAVY, ColourPair.NAVY_ON_WHITE
    MARKED = Shape.SQUARE, ColourPair.TEAL_ON_NAVY, ColourPair.SILVER_ON_TEAL
    HOT = Shape.SQUARE, ColourPair.RED_ON_NAVY, ColourPair.NAVY_ON_RED
    COLD = Shape.HOLLOW_SQUARE, ColourPair.ICE_ON_NAVY, ColourPair.ICE_ON_NAVY

    def __init__(self, shape: Shape, shape_colours: ColourPair, number_colours: ColourPair) -> None:
        self.shape, self.shape_colours, self.number_colours = shape, shape_colours, number_colours

    __hash__ = object.__hash__  # an enum's own is written in Python, and each tile is looked up by its style


# A group has a pair for its ring and badge, and one for its letter. Colours repeat, but letters don't.
_GROUP_COLOURS = (
    (ColourPair.MINT_ON_NAVY, ColourPair.NAVY_ON_MINT),
    (ColourPair.RED_ON_NAVY, ColourPair.NAVY_ON_RED),
    (ColourPair.VIOLET_ON_NAVY, ColourPair.NAVY_ON_VIOLET),
    (ColourPair.BRONZE_ON_NAVY, ColourPair.NAVY_ON_BRONZE),
    (ColourPair.ICE_ON_NAVY, ColourPair.NAVY_ON_ICE),
    (ColourPair.WHITE_ON_NAVY, ColourPair.NAVY_ON_WHITE),
)


def board(
    picks: Collection[int],
    drawn: Collection[int] = (),
    banner: str = "",
    *,
    board: Board = STANDARD_BOARD,
    groups: Groups = (),
    side: SideBet | None = None,
    multiplier: int | None = None,
    theme: str = Theme.MIDNIGHT,
) -> bytes:
    """Returns a PNG. A `banner` adds a gold frame and a headline, and a `side` bet replaces `picks`."""
    if side:
        tiles, footer = _side_bet_tiles(side, drawn, board), _side_bet_legend(side, drawn)
    else:
        tiles, footer = ticket_tiles(picks, drawn, groups, board), _ticket_legend(picks, drawn)
    above = _banner_strip(banner) if banner else b""
    if multiplier:
        above += header(_("Multiplier"), f"×{multiplier}")
    lines = grid(board, tiles, above=above, below=footer)
    return drawing.png(_framed(lines) if banner else lines, theme)


def hot_and_cold(counts: Mapping[int, int], *, board: Board = STANDARD_BOARD) -> bytes:
    """Returns a PNG of each number over its count. An eighth are hot and an eighth cold, ties included."""
    ranked = sorted(counts.get(number, 0) for number in board.numbers)
    mean, eighth = sum(ranked) / board.balls, max(1, board.balls // 8)
    size = tile_size(board)
    number_lines = size * 4 // 7
    tiles = {}
    for number in board.numbers:
        count, style = counts.get(number, 0), TileStyle.PLAIN
        if count >= ranked[-eighth] and count > mean:
            style = TileStyle.HOT
        elif count <= ranked[eighth - 1] and count < mean:
            style = TileStyle.COLD
        if ranked[-1] > _LONGEST_COUNT:
            tiles[number] = _tile(number, style, size)
        else:
            # The top of one tile on the bottom of another, so that numbers and counts are cached apart.
            top = _tile(number, style, size, text_size=size * 3 // 7, lower=-size // 7)
            bottom = _tile(count, style, size, text_size=17, lower=size // 4)
            tiles[number] = top[:number_lines] + bottom[number_lines:]
    footer = legend((TileStyle.HOT, _("Hot")), (TileStyle.COLD, _("Cold")))
    return drawing.png(grid(board, tiles, below=footer))


def ticket_tiles(
    picks: Collection[int], drawn: Collection[int], groups: Groups, board: Board
) -> dict[int, Tile]:
    styles = dict.fromkeys(drawn, TileStyle.DRAWN)
    styles |= {number: TileStyle.HIT if number in styles else TileStyle.PICKED for number in picks}
    group_of = {number: index for index, group in enumerate(groups) for number in group}
    size = tile_size(board)
    return {number: _tile(number, style, size, group_of.get(number)) for number, style in styles.items()}


def _ticket_legend(picks: Collection[int], drawn: Collection[int]) -> bytes:
    keys = []
    if picks:
        keys.append((TileStyle.PICKED, _("Picked")))
    if drawn:
        keys.append((TileStyle.DRAWN, _("Drawn")))
    if picks and drawn:
        keys.append((TileStyle.HIT, _("Hit")))
    return legend(*keys) if keys else caption(_("Pick your numbers"))


def _side_bet_tiles(side: SideBet, drawn: Collection[int], board: Board) -> dict[int, Tile]:
    """Returns the marked numbers tinted. Their balls are hits, unless the bet is on one exact count."""
    marked, size = side.marked, tile_size(board)
    hits = marked if len(side.winning_hits) > 1 else ()
    styles = dict.fromkeys(marked, TileStyle.MARKED)
    styles |= {ball: TileStyle.HIT if ball in hits else TileStyle.DRAWN for ball in drawn}
    return {number: _tile(number, style, size) for number, style in styles.items()}


def _side_bet_legend(side: SideBet, drawn: Collection[int]) -> bytes:
    """Returns a legend of the marked numbers and the rest, in the order in which they begin on the board."""
    names, hits = list(map(_, SIDE_BET_WORDS[side].legend)), len(set(drawn).intersection(side.marked))
    if drawn:
        counts = zip(names, (hits, len(drawn) - hits), strict=True)
        names = [_("{half}: {count}", half=name, count=count) for name, count in counts]
    keys = [(TileStyle.MARKED, names[0]), (TileStyle.PLAIN, names[1])]
    return legend(*(keys if 1 in side.marked else reversed(keys)))


def _framed(lines: bytes) -> bytearray:
    gold = bytes([ColourPair.GOLD_ON_NAVY.solid])
    framed = bytearray(lines + (b"\0" + gold * WIDTH) * _FRAME_WIDTH)
    column = gold * (len(framed) // LINE_BYTES)
    for inset in range(_FRAME_WIDTH):
        framed[1 + inset :: LINE_BYTES] = framed[WIDTH - inset :: LINE_BYTES] = column
    return framed


@lru_cache(maxsize=1024)
def _tile(
    number: int, style: TileStyle, size: int, group: int | None = None, *, text_size: int = 0, lower: int = 0
) -> Tile:
    """Returns a tile. A `group`, from 0, adds its colour and letter, and `lower` moves the number down."""
    image = Image.new("L", (size, size))
    middle, colours = size // 2, style.shape_colours
    if group is not None:
        group_colours, letter_colours = _GROUP_COLOURS[group % len(_GROUP_COLOURS)]
        colours = group_colours if style is TileStyle.PICKED else colours
        text_size, lower = size * 3 // 7, 3
    draw_centred(image, shape_mask(style.shape, size), colours, x=middle, y=middle)
    digits = text_mask(str(number), text_size or size * 13 // 28)
    draw_centred(image, digits, style.number_colours, x=middle, y=middle + lower)
    if group is not None:
        at = _BADGE_SIZE // 2 - 2
        ImageDraw.Draw(image).circle((at - 0.5, at - 0.5), _BADGE_SIZE // 2, 0)
        draw_centred(image, shape_mask(Shape.DISC, _BADGE_SIZE), group_colours, x=at, y=at)
        draw_centred(image, text_mask(ascii_uppercase[group], 18), letter_colours, x=at, y=at)
    pixels = image.tobytes()
    return tuple(pixels[start : start + size] for start in range(0, len(pixels), size))


def tile_image(number: int, style: TileStyle, size: int) -> Image.Image:
    return Image.frombytes("L", (size, size), b"".join(_tile(number, style, size)))


def _columns(board: Board) -> int:
    return 10 if board.balls > 40 else 8  # 40 balls are eight by five wherever they are played


def tile_size(board: Board) -> int:
    return (WIDTH - 2 * _MARGIN) // _columns(board)


def centre(number: int, board: Board) -> tuple[int, int]:
    """Returns the middle of a number's tile, from the grid's top left corner."""
    row, column = divmod(number - 1, _columns(board))
    size = tile_size(board)
    return _MARGIN + column * size + size // 2, _MARGIN + row * size + size // 2


def _place(number: int, board: Board) -> slice:
    """Returns where a tile's lines are among the pieces of a grid, whose lines each end with margins."""
    row, column = divmod(number - 1, _columns(board))
    size, in_a_line = tile_size(board), _columns(board) + 1
    return slice(row * size * in_a_line + column, (row + 1) * size * in_a_line, in_a_line)


@lru_cache(maxsize=8)
def _plain_grid(board: Board) -> tuple[list[bytes], dict[int, slice]]:
    """Returns the pieces of a grid of plain tiles, and each number's place among them."""
    size, columns = tile_size(board), _columns(board)
    line = [bytes(size)] * columns + [bytes(_MARGIN + 1 + _MARGIN)]  # and the next line's first byte
    pieces = line * size * math.ceil(board.balls / columns)
    places = {number: _place(number, board) for number in board.numbers}
    for number, place in places.items():
        pieces[place] = _tile(number, TileStyle.PLAIN, size)
    return pieces, places


def grid(board: Board, marked: Mapping[int, Tile], *, above: bytes = b"", below: bytes = b"") -> bytes:
    """Returns the scanlines of all the numbers: plain, except for those that are `marked`.

    It is joined in one step, strips and all, because each copy of a whole picture costs time.
    """
    plain, places = _plain_grid(board)
    pieces = plain.copy()
    for number, tile in marked.items():
        pieces[places[number]] = tile
    pieces[0] = above + bytes(LINE_BYTES * _MARGIN + 1 + _MARGIN) + pieces[0]
    pieces[-1] = bytes(_MARGIN) + below
    return b"".join(pieces)


@lru_cache(maxsize=32)
def _banner_strip(words: str) -> bytes:
    image = Image.new("L", (WIDTH, 76), ColourPair.GOLD_ON_NAVY.solid)
    middle, colours = image.height // 2, ColourPair.NAVY_ON_GOLD
    draw_centred(image, text_mask(words, 46, max_width=WIDTH - 190), colours, x=WIDTH // 2, y=middle)
    for size, inset in (20, 24), (42, 60):
        star = drawing.star_mask(size, points=5, inner_ratio=0.48)
        for x in inset, WIDTH - inset:
            draw_centred(image, star, colours, x=x, y=middle + 1)
    return drawing.scanlines(image)


@lru_cache(maxsize=32)
def header(words: str, highlight: str = "") -> bytes:
    """Returns a strip with `words` in white, and then `highlight` in gold."""
    image = Image.new("L", (WIDTH, HEADER_HEIGHT))
    gold = text_mask(highlight, 44, max_width=WIDTH // 2)
    gold_width = gold.width + 24 if highlight else 0
    white = text_mask(words, 34, max_width=WIDTH - 32 - gold_width)
    left, middle = (WIDTH - white.width - gold_width) // 2, HEADER_HEIGHT // 2 + 3
    draw_centred(image, white, ColourPair.WHITE_ON_NAVY, x=left + white.width // 2, y=middle)
    draw_centred(image, gold, ColourPair.GOLD_ON_NAVY, x=WIDTH - left - gold.width // 2, y=middle)
    return drawing.scanlines(image)


@lru_cache(maxsize=32)
def caption(words: str) -> bytes:
    image = Image.new("L", (WIDTH, FOOTER_HEIGHT))
    draw_centred(image, text_mask(words, 24), ColourPair.GREY_ON_NAVY, x=WIDTH // 2, y=_FOOTER_MIDDLE)
    return drawing.scanlines(image)


@lru_cache(maxsize=64)
def legend(*keys: tuple[TileStyle, str]) -> bytes:
    image = Image.new("L", (WIDTH, FOOTER_HEIGHT))
    icon_width, gap = _ICON_SIZE + 6, 24
    room = (WIDTH - gap) // len(keys) - icon_width - gap
    widest = max(text_mask(words, 24).width for _style, words in keys)
    size = max(16, min(24, 24 * room // widest))  # one size for all the labels
    labels = [(style, text_mask(words, size, max_width=room)) for style, words in keys]
    left = (WIDTH + gap - sum(icon_width + label.width + gap for _style, label in labels)) // 2
    for style, label in labels:
        icon = shape_mask(style.shape, _ICON_SIZE)
        draw_centred(image, icon, style.shape_colours, x=left + _ICON_SIZE // 2, y=_FOOTER_MIDDLE)
        left += icon_width
        draw_centred(image, label, ColourPair.GREY_ON_NAVY, x=left + label.width // 2, y=_FOOTER_MIDDLE)
        left += label.width + gap
    return drawing.scanlines(image)
