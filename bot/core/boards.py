"""Every feature shows a wager's hits and prize with these: in words, on a board or as an animation."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.core.layout import BLUE, GOLD, GREEN, GREY, Component, Screen, card, picture, text
from bot.core.notes import escape
from keno import messages
from keno.i18n import _, format_count
from keno.messages import one_in
from keno.pictures.animation import Spin, animation
from keno.pictures.board import board
from keno.pictures.chart import chart
from keno.rules import Cents, Draw, Outcome, ServerSettings, SideBet, Wager, Ways
from keno.rules.board import STANDARD_BOARD, Catch, Numbers, chance_at_least, format_numbers
from keno.rules.wager import is_big_win, settle

T = TypeVar("T")

MOST_ANIMATIONS_WAITING = 6

# Threads of their own, so that no bet waits behind a crowd of watchers.
_animation_thread, _board_thread = ThreadPoolExecutor(1, "watchers"), ThreadPoolExecutor(1, "still boards")
_animations_waiting: set[asyncio.Future[bytes]] = set()


def format_prize(prize: Cents, settings: ServerSettings) -> str:
    # Translators: stands in place of an amount, as in "1 of 7 · no prize".
    return settings.format_money(prize) if prize else _("no prize")


def arrows(prizes: Mapping[int, str]) -> str:
    """Returns a pay table as one paragraph, as in `3 → $2, 4 → $3`. No line breaks inside a pair."""
    pairs = (f"{count} → **{prize}**".replace(" ", "\N{NO-BREAK SPACE}") for count, prize in prizes.items())
    return " · ".join(pairs)


def drawn_line(drawn: Collection[int]) -> str:
    return "-# " + _("Drawn: {numbers}", numbers=format_numbers(sorted(drawn)))


def wheel_line(wheel: int) -> str:
    return _("The wheel stopped at ×{wheel}.", wheel=wheel)


def mark_hits(picks: Numbers, drawn: Collection[int]) -> str:
    return "  ".join(f"**{number}**✓" if number in drawn else str(number) for number in picks)


def played_on(wager: Wager) -> str:
    """Returns the table's name. A side bet pays the same on every table, so it is named in its place."""
    return escape(wager.table.name) if wager.selection.uses_pay_table else messages.picks(wager)


def board_options(wager: Wager, wheel: int | None = None) -> dict[str, Any]:
    """Returns what the picture of a board needs to know about a wager, besides its numbers."""
    selection = wager.selection
    return {
        "board": wager.table.board,
        "groups": selection.groups if isinstance(selection, Ways) and selection.has_groups else (),
        "side": selection if isinstance(selection, SideBet) else None,
        "multiplier": wheel if wager.multiplier else None,
    }


def prize_colour(stake: Cents, prize: Cents) -> int:
    return GOLD if is_big_win(stake, prize) else GREEN if prize > stake else GREY


def hits_with_odds(best: Catch) -> str:
    """Returns a ticket's hits, with the odds of doing at least as well."""
    odds = one_in(chance_at_least(STANDARD_BOARD, best.spots, best.hits))
    # Translators: as in "5 of 7 (1 in 106 for at least 5)".
    return _("{hits} of {spots} ({odds} for at least {hits})", hits=best.hits, spots=best.spots, odds=odds)


def _start_drawing(draw: Callable[[], T], thread: ThreadPoolExecutor) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(thread, copy_context().run, draw)


def _animation(wager: Wager, draw: Draw, format_amount: Callable[[Cents], str], theme: str) -> bytes:
    def shown(outcome: Outcome) -> str:
        return format_amount(outcome.prize) if outcome.prize else ""

    so_far = (replace(draw, balls=draw.balls[:landed], wheel=1) for landed in range(len(draw.balls) + 1))
    prizes_by_hits = {outcome.hits: shown(outcome) for outcome in map(partial(settle, wager), so_far)}
    return animation(
        draw.balls,
        picks=wager.selection.marked,
        prizes=list(prizes_by_hits.values()),
        groups=board_options(wager)["groups"],
        spin=Spin(draw.wheel, shown(settle(wager, draw))) if wager.multiplier else None,
        theme=theme,
    )


async def watch(
    title: str, wager: Wager, draw: Draw, format_amount: Callable[[Cents], str], theme: str
) -> Screen:
    """Returns an animation of a draw on one ticket or, if many are waiting for theirs, how it ends."""
    heading = f"### 🎱 {title}"
    if len(_animations_waiting) < MOST_ANIMATIONS_WAITING:
        gif = _start_drawing(partial(_animation, wager, draw, format_amount, theme), _animation_thread)
        _animations_waiting.add(gif)
        gif.add_done_callback(_animations_waiting.discard)
        rule = messages.rule_of(wager)
        alt_text = _("The balls land one by one, and your numbers light up when they are hit.")
        return card(
            text(
                heading,
                " · ".join([f"**{messages.picks(wager)}**", *messages.extras_of(wager)]),
                f"-# {rule}" if rule else None,
            ),
            picture("ticket.gif", alt_text, await gif),
            colour=BLUE,
        )
    outcome = settle(wager, draw)
    image = await _start_drawing(partial(board_picture, wager, draw, outcome.prize, theme), _board_thread)
    prize = format_amount(outcome.prize) if outcome.prize else _("no prize")
    return card(
        text(heading, score_line(wager, draw.balls, outcome.hits, prize)),
        image,
        text("-# " + _("Many are watching, so here is how it ends.")),
        colour=BLUE,
    )


def score_line(wager: Wager, balls: tuple[int, ...], hits: int, prize: str) -> str:
    picks = " / ".join(mark_hits(group, balls) for group in wager.selection.shown_groups)
    catch = f"**{messages.catch(wager, hits)}**"
    return " · ".join([catch, prize, picks or messages.picks(wager), *messages.extras_of(wager)])


def board_picture(wager: Wager, draw: Draw, prize: Cents, theme: str) -> Component:
    picks, drawn, stake = wager.numbers, draw.balls, wager.total
    numbers = {"picks": messages.picks(wager), "drawn": format_numbers(sorted(drawn))}
    if isinstance(wager.selection, SideBet):
        alt_text = _("Keno board. Side bet: {name}. Drawn: {drawn}.", name=numbers["picks"], **numbers)
        alt_text += f" {messages.catch(wager, len(set(drawn).intersection(wager.selection.marked)))}."
    elif hits := format_numbers(number for number in picks if number in drawn):
        alt_text = _("Keno board. Picked: {picks}. Drawn: {drawn}. Hits: {hits}.", hits=hits, **numbers)
    else:
        alt_text = _("Keno board. Picked: {picks}. Drawn: {drawn}. Hits: none.", **numbers)
    if wager.multiplier:
        alt_text += " " + wheel_line(draw.wheel)
    # Translators: painted across the board. The prize is this many times the stake.
    banner = _("BIG WIN {times}x", times=format_count(prize // stake)) if is_big_win(stake, prize) else ""
    image = board(picks, drawn, banner, theme=theme, **board_options(wager, draw.wheel))
    return picture("board.png", alt_text, image)


def bankroll_chart(bankrolls: Sequence[Cents], title: str, settings: ServerSettings, theme: str) -> Component:
    first, last = settings.format_money(bankrolls[0]), settings.format_money(bankrolls[-1])
    alt_text = _("A chart of the bankroll, from {first} to {last}.", first=first, last=last)
    return picture("chart.png", alt_text, partial(chart, bankrolls, title, theme))
