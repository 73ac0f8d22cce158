"""A card is a picture of one player: their name, three figures, their luckiest catch and their badges."""

from collections.abc import Mapping

from PIL import Image

from keno.pictures import drawing
from keno.pictures.drawing import WIDTH, ColourPair, Shape, draw_centred, shape_mask, text_mask

_MARGIN = 20
_FIGURES_TOP, _LUCK_MIDDLE, _BADGES_TOP = 84, 224, 256
_BADGE_HEIGHT, _ICON_SIZE = 42, 32


def card(name: str, figures: Mapping[str, str], luck: str, badges: Mapping[str, bool], theme: str) -> bytes:
    """Returns a PNG. `figures` go by their captions, and `badges` says of each name whether it is earned."""
    image = Image.new("L", (WIDTH, _BADGES_TOP + _BADGE_HEIGHT * ((len(badges) + 1) // 2) + 12))
    draw_centred(image, text_mask(name, 46), ColourPair.WHITE_ON_NAVY, x=WIDTH // 2, y=44)
    width = (WIDTH - 2 * _MARGIN) // len(figures)
    for column, (caption, figure) in enumerate(figures.items()):
        x = _MARGIN + width * column + width // 2
        box = x - width // 2 + 4, _FIGURES_TOP, x + width // 2 - 4, _FIGURES_TOP + 108
        image.paste(ColourPair.BLUE_ON_NAVY.solid, box)
        for text, size, y in (figure, 52, 40), (caption, 22, 86):
            mask = text_mask(text, size, max_width=width - 20)
            draw_centred(image, mask, ColourPair.WHITE_ON_BLUE, x=x, y=_FIGURES_TOP + y)
    draw_centred(image, text_mask(luck, 26), ColourPair.MINT_ON_NAVY, x=WIDTH // 2, y=_LUCK_MIDDLE)
    for position, (label, is_earned) in enumerate(badges.items()):
        line, column = divmod(position, 2)
        left = _MARGIN + column * (WIDTH // 2 - 10)
        y = _BADGES_TOP + line * _BADGE_HEIGHT + _BADGE_HEIGHT // 2
        icon = shape_mask(Shape.STAR if is_earned else Shape.DISC, _ICON_SIZE)
        colours = ColourPair.GOLD_ON_NAVY if is_earned else ColourPair.SLATE_ON_NAVY
        draw_centred(image, icon, colours, x=left + _ICON_SIZE // 2, y=y)
        words = text_mask(label, 23, max_width=WIDTH // 2 - _ICON_SIZE - 30)
        colours = ColourPair.WHITE_ON_NAVY if is_earned else ColourPair.GREY_ON_NAVY
        draw_centred(image, words, colours, x=left + _ICON_SIZE + 8 + words.width // 2, y=y)
    return drawing.png(drawing.scanlines(image), theme)
