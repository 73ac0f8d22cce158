"""A channel's past live draws, under a board of hot and cold numbers."""

from enum import auto
from functools import partial

from bot.screens.controls import BaseControl, pager
from bot.screens.layout import (
    BLUE,
    Component,
    Screen,
    button,
    card,
    divider,
    menu,
    option,
    picture,
    row,
    text,
)
from bot.screens.markup import timestamp
from keno.casino.players.past_draws import ChannelDraws, DrawnBalls, OwnRounds
from keno.i18n import _, ngettext
from keno.parsing.words import own_word
from keno.pictures.board import hot_and_cold
from keno.rules.board import format_numbers, parse_numbers

_NAMED = 5  # of the hottest numbers, and of the coldest


class DrawsControl(BaseControl):
    CHANNEL_DRAWS = auto()
    OWN_DRAWS = auto()
    VERIFY_PAST_DRAW = auto()
    OPEN_NUMBERS = auto()


def past_draws(shown: ChannelDraws | OwnRounds) -> Screen:
    return _of_channel(shown) if isinstance(shown, ChannelDraws) else _of_player(shown)


def _of_channel(page: ChannelDraws) -> Screen:
    oldest, turn = page.draws[-1].number, DrawsControl.CHANNEL_DRAWS.id
    options = [option(_("Draw {draw}", draw=draw.number), draw.number) for draw in page.draws]
    return _under_board(
        ngettext("This channel's last draw", "This channel's last {count} draws", page.counted.draws),
        page,
        _("These words play this list on a live ticket. In `/keno bet`, they count your own rounds."),
        divider(),
        text(*map(_draw_lines, page.draws)),
        row(menu(DrawsControl.VERIFY_PAST_DRAW.id(), _("Verify a draw"), options)),
        pager(
            turn(0) if page.has_newer else None,
            turn(oldest - 1) if page.has_older else None,
            # Translators: buttons that turn the pages of a list of draws.
            (_("Latest"), _("Older")),
        ),
        row(button(_("My rounds"), DrawsControl.OWN_DRAWS.id())),
    )


def _draw_lines(draw: DrawnBalls) -> str:
    name, balls = _("Draw {draw}", draw=draw.number), format_numbers(sorted(parse_numbers(draw.balls)))
    return f"**{name}** · {timestamp(draw.closed_at)}\n-# {balls}"


def _of_player(own: OwnRounds) -> Screen:
    back = row(button(_("This channel"), DrawsControl.CHANNEL_DRAWS.id(0))) if own.channel_has_draws else None
    if not own.counted.draws:
        nothing = _("You have no recent rounds on this board to count. `/keno bet` plays one.")
        return card(text(nothing), back)
    title = ngettext("Your last round", "Your last {count} rounds", own.counted.draws)
    rule = _("These words play this list in `/keno bet`. On a live ticket, they count the channel's draws.")
    return _under_board(title, own, rule, back)


def _under_board(title: str, shown: ChannelDraws | OwnRounds, rule: str, *parts: Component | None) -> Screen:
    counted = shown.counted
    hot, cold = format_numbers(counted.hot(_NAMED)), format_numbers(counted.cold(_NAMED))
    return card(
        text(f"### {title}"),
        picture("counts.png", _("A board of how often each number was drawn.")),
        text(
            "-# " + _("Every draw is independent, so no number is likelier than another."),
            f"🔥 `{own_word('hot')} {_NAMED}`: {hot}",
            f"🧊 `{own_word('cold')} {_NAMED}`: {cold}",
            f"-# {rule}",
        ),
        row(
            # Translators: buttons that open a ticket with the five numbers that were drawn most, or least.
            button("🔥 " + _("Play the hot five"), DrawsControl.OPEN_NUMBERS.id(hot)),
            button("🧊 " + _("Play the cold five"), DrawsControl.OPEN_NUMBERS.id(cold)),
        )
        if shown.may_bet
        else None,
        *parts,
        colour=BLUE,
        files={"counts.png": partial(hot_and_cold, counted.counts, board=counted.board)},
    )
