"""Reads pictures back, with Pillow's decoders."""

from io import BytesIO

from PIL import Image

from keno.pictures.board import centre, tile_size
from keno.rules.board import STANDARD_BOARD

ANIMATION_SECONDS = 14  # rounded up
DRAW = (80, 1, 10, 71, 33, 34, 7, 62, 45, 18, 29, 56, 3, 77, 40, 21, 68, 14, 52, 9)
PICKS = (1, 2, 33, 48, 66, 77, 79)


def opened(picture):
    return Image.open(BytesIO(picture)).convert("RGB")


def cell(number, board=STANDARD_BOARD, top=0):
    (x, y), half = centre(number, board), tile_size(board) // 2
    return x - half, top + y - half, x + half, top + y + half


def colours(image):
    return {colour for _, colour in image.getcolors()}


def numbers_in(colour, image, board=STANDARD_BOARD):
    return {number for number in board.numbers if colour in colours(image.crop(cell(number, board)))}
