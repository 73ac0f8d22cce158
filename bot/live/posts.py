"""A live draw is shown in its channel as a lobby, then an animation, then a result."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.core import CasinoClient, layout, scheduler
from bot.core.boards import drawn_line, wheel_line
from bot.core.layout import BLUE, GOLD, GREY, Component, button, card, menu, option, picture, row, text
from bot.core.notes import commitment_line, mention_player, note, rank_badge, small_print
from bot.core.posts import ChannelPoster
from bot.live.commands import draw_name, hits_of
from bot.live.lobby import LiveControl, lobby_screen
from keno import messages
from keno.casino.core import Casino
from keno.casino.live import display
from keno.casino.live.display import DrawResult, NearMiss, Results
from keno.i18n import _, ngettext
from keno.pictures.animation import Spin, animation
from keno.pictures.board import board
from keno.rules import ServerSettings, SharedDraw, commitment, format_numbers
from keno.rules.draw import ROLL_SECONDS
from keno.rules.records import LiveTicket
from keno.store.rows import DrawState, LiveDraw

# Many channels draw at once, and their animations must not queue ahead of other pictures.
_animation_thread = ThreadPoolExecutor(1, "animations")
# Each is held in memory until it is uploaded. Discord takes only 50 calls a second, so more gain nothing.
_animations_in_hand = asyncio.Semaphore(100)


@scheduler.posts(display.posts_due)
async def _show(client: CasinoClient, draw: LiveDraw) -> None:
    """Takes the draw's next step. Its money was settled before any of this, and never waits for it."""
    casino, poster = client.casino, ChannelPoster(client, draw.channel)
    try:
        if not draw.is_over:
            await _show_lobby(casino, poster, draw)
        elif draw.state == DrawState.CALLED_OFF:
            called_off = _("Draw {draw} was called off, and its tickets were refunded.", draw=draw.number)
            if draw.lobby_message:
                await poster.edit(draw.lobby_message, note(called_off))
            await display.result_posted(casino, draw, None)
        elif draw.has_lobby and not draw.result_message:
            await _animate(casino, poster, draw)
        else:
            results = await display.results(casino, draw)
            sent = await poster.edit_or_send(results.message, _results_screen(results), f"result {draw.seed}")
            await display.result_posted(casino, draw, sent)
    except Exception as error:
        overdue_by = casino.now() - draw.closed_at if draw.closed_at else 0
        await display.post_failed(casino, draw, *poster.failure(error, overdue_by=overdue_by))


async def _show_lobby(casino: Casino, poster: ChannelPoster, draw: LiveDraw) -> None:
    lobby = await display.lobby(casino, draw)
    if message := draw.lobby_message:
        await poster.edit(message, lobby_screen(lobby))
    else:
        message = await poster.send(lobby_screen(lobby), f"lobby {draw.seed}")
    await display.lobby_posted(casino, draw, message, lobby.totals.tickets)


async def _animate(casino: Casino, poster: ChannelPoster, draw: LiveDraw) -> None:
    result = await display.result(casino, draw)
    # Translators: its balls are being drawn now.
    title = "🎱 " + _("Draw {draw} is rolling", draw=draw.number)
    watch_id = LiveControl.WATCH.id(*result.draw.id)
    message = await send_rolling(poster, result.draw, title, watch_id, result.wheel)
    await display.result_posted(casino, draw, message, ROLL_SECONDS)
    if draw.lobby_message:
        await poster.delete(draw.lobby_message)


async def send_rolling(
    poster: ChannelPoster, draw: SharedDraw, title: str, watch_id: str, wheel: int | None = None
) -> int:
    """Posts a draw's animation. Nothing but the picture may give the result away, not even its alt text."""
    gif = partial(animation, draw.drawn_balls, spin=Spin(wheel) if wheel else None)
    screen = card(
        text(f"## {title}"),
        picture("draw.gif", _("Twenty balls land on the board one by one. The result follows in text."), gif),
        row(button(_("Watch my ticket"), watch_id, ButtonStyle.blurple)),
        colour=BLUE,
    )
    async with _animations_in_hand:
        await layout.draw_pictures(screen, _animation_thread)
        return await poster.send(screen, f"draw {draw.seed}")


def _results_screen(drawn: Results) -> layout.Screen:
    settings, first = drawn.settings, drawn.draws[0].draw
    *earlier, last = drawn.draws
    number, balls, draw_id = last.draw.number, last.draw.drawn_balls, last.draw.id
    if earlier:
        title = _("Draws {first} to {last}: the result", first=first.number, last=number)
    else:
        title = _("Draw {draw}: the result", draw=number)
    house, earlier_numbers = drawn.house_ticket, [each.draw.number for each in earlier]
    join_label = _("Join the next draw {price}", price=settings.format_money(house.price))
    return card(
        text(f"### 🎱 {title}", *_best_of(earlier, settings)),
        # A phone has no room for both the earlier draws and a board.
        text(f"**{draw_name(number)}**", drawn_line(balls)) if earlier else drawn_board(balls, last.wheel),
        text(
            *(_winner_lines(last, settings) or [_("No ticket won this time.")]),
            _near_miss_line(drawn.near_miss, settings) if drawn.near_miss and not earlier else None,
        ),
        row(
            button(join_label, LiveControl.JOIN_NEXT.id(house.price, house.terms), ButtonStyle.green),
            button(_("My tickets"), LiveControl.MINE.id(*draw_id, first.number), ButtonStyle.blurple),
            button(_("Verify"), LiveControl.VERIFY_DRAW.id(*draw_id)),
            # Translators: a button that offers the same tickets for the next draw.
            button(_("Same again"), LiveControl.SAME.id(*draw_id)),
        ),
        draw_menu(LiveControl.VERIFY_EARLIER.id(*draw_id), _("Verify an earlier draw"), earlier_numbers),
        text(commitment_line(commitment(last.draw.seed))),
        colour=GOLD if any(ticket.prize > ticket.wager.total for ticket in last.winners) else GREY,
    )


def draw_menu(id: str, placeholder: str, numbers: Iterable[int]) -> Component | None:
    """Returns a menu of draws, or None if there are none."""
    options = [option(draw_name(number), number) for number in numbers]
    return row(menu(id, placeholder, options)) if options else None


def drawn_board(balls: Sequence[int], wheel: int | None = None) -> Component:
    alt_text = _("Keno board. Drawn: {drawn}.", drawn=format_numbers(sorted(balls)))
    if wheel:
        alt_text += " " + wheel_line(wheel)
    return picture("board.png", alt_text, partial(board, (), balls, multiplier=wheel))


def _winner_lines(draw: DrawResult, settings: ServerSettings) -> list[str]:
    """Returns a line for each winning ticket. Equal prizes share a place."""
    prizes = [ticket.prize for ticket in draw.winners]
    lines = [_winner_line(prizes.index(ticket.prize) + 1, ticket, draw, settings) for ticket in draw.winners]
    if more := draw.totals.winners - len(lines):
        others = ngettext("{count} more ticket won a prize.", "{count} more tickets won a prize.", more)
        lines.append(f"-# {others}")
    return lines


def _near_miss_line(miss: NearMiss, settings: ServerSettings) -> str:
    player, prize = mention_player(miss.ticket.player), settings.format_money(miss.prize)
    return "-# 😮 " + _("{player} was one number from **{prize}**.", player=player, prize=prize)


def _winner_line(rank: int, ticket: LiveTicket, draw: DrawResult, settings: ServerSettings) -> str:
    """Returns a winning ticket's line, which has a medal only for a profit."""
    ways = messages.extras_of(replace(ticket.wager, multiplier=False))
    line = " · ".join([mention_player(ticket.player), hits_of(ticket), *ways])
    line += f" · ×{draw.wheel}" if ticket.wager.multiplier else ""
    prize = settings.format_money(ticket.prize)
    if ticket.prize > ticket.wager.total:
        return f"{rank_badge(rank)} {line} · **{prize}**"
    # Translators: a prize that is no more than the stake, as in "$1 back".
    return f"{line} · " + _("{prize} back", prize=prize)


def _best_of(earlier: Sequence[DrawResult], settings: ServerSettings) -> list[str]:
    """Returns the best ticket of each of the few earlier draws that paid most."""
    paid = sorted((each for each in earlier if each.winners), key=lambda each: -each.winners[0].prize)
    return [
        small_print(draw_name(each.draw.number), _winner_lines(each, settings)[0], between=" · ")
        for each in paid[: display.TOP_WINNERS]
    ]
