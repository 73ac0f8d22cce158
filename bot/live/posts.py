"""A live draw is shown in its channel as a lobby, then an animation, then a result."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from discord import ButtonStyle

from bot.core import scheduler
from bot.core.boards import drawn_line
from bot.core.context import CasinoClient
from bot.core.layout import (
    BLUE,
    GOLD,
    GREY,
    Component,
    Screen,
    button,
    card,
    clipped,
    divider,
    draw_pictures,
    menu,
    option,
    picture,
    row,
    text,
)
from bot.core.notes import commitment_line, escape, mention_player, note, rank_badge, timestamp
from bot.core.posts import ChannelPoster
from bot.live.commands import LiveControl, draw_name, hits_of, jackpot_lines, wheel_line
from keno import messages
from keno.casino.core.casino import Casino
from keno.casino.live import display
from keno.casino.live.channels import HouseTicket
from keno.casino.live.display import DrawResult, Lobby, NearMiss, Results
from keno.i18n import _, ngettext
from keno.messages import one_in, percent
from keno.pictures.animation import Spin, animation
from keno.pictures.board import board
from keno.rules.board import format_numbers
from keno.rules.draw import ROLL_SECONDS, SharedDraw, commitment
from keno.rules.money import part_of
from keno.rules.records import LiveTicket
from keno.rules.settings import ServerSettings
from keno.rules.wager import SideBet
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
        await poster.edit(message, _lobby_screen(lobby))
    else:
        message = await poster.send(_lobby_screen(lobby), f"lobby {draw.seed}")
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
        await draw_pictures(screen, _animation_thread)
        return await poster.send(screen, f"draw {draw.seed}")


def _lobby_screen(lobby: Lobby) -> Screen:
    money, house, closes_at = lobby.settings.format_money, lobby.house_ticket, lobby.draw.closes_at or 0
    jackpot = jackpot_lines(lobby.jackpot, lobby.settings)
    if lobby.jackpot and closes_at >= lobby.jackpot.pays_at:
        too_late = _("This week's jackpot is decided before this draw, so its tickets play for next week's.")
        jackpot = [f"💰 {too_late}"]
    join_id = LiveControl.JOIN.id(lobby.draw.number, house.price, house.terms)
    return card(
        text(
            "## 🎱 " + _("Live Keno: draw {draw}", draw=lobby.draw.number),
            # Translators: Discord shows the time as "in 40 seconds".
            _("The balls drop {in_time}.", in_time=timestamp(closes_at)),
            players_line(lobby.players, lobby.totals.players),
            ngettext(
                "{count} ticket, {staked} staked",
                "{count} tickets, {staked} staked",
                lobby.totals.tickets,
                staked=money(lobby.totals.staked),
            ),
        ),
        divider(),
        text(*jackpot),
        text(_house_ticket_line(house)),
        row(
            # Translators: a button that buys a ticket with random numbers, at this price.
            button(_("Join {price}", price=money(house.price)), join_id, ButtonStyle.green),
            button(_("Choose numbers"), LiveControl.CHOOSE.id()),
        ),
        _side_bet_menu(lobby) if lobby.has_side_bets else None,
        text(commitment_line(commitment(lobby.draw.seed))),
        colour=BLUE,
    )


def _side_bet_menu(lobby: Lobby) -> Component | None:
    money, price, options = lobby.settings.format_money, lobby.house_ticket.price, []
    for side_bet in SideBet:
        name, prize = messages.side_bet_name(side_bet), part_of(price, side_bet.pay)
        returns = percent(side_bet.chance * prize / price)
        # Translators: a side bet in a menu, as in "Top half: pays $2.40, returns 95.6%".
        label = _("{bet}: pays {prize}, returns {percent}", bet=name, prize=money(prize), percent=returns)
        options.append(option(clipped(label), side_bet, messages.side_bet_rule(side_bet)))
    placeholder = _("Buy a side bet for {price}", price=money(price))
    return row(menu(LiveControl.SIDE_BET.id(lobby.draw.number, price), placeholder, options))


def players_line(named: Sequence[int | None], count: int) -> str:
    """Returns who is in a draw: those who are `named`, and how many more make up the `count`."""
    players = " ".join(map(mention_player, named))
    if (others := count - len(named)) > 0:
        return ngettext(
            "**In:** {players} and {count} more",
            "**In:** {players} and {count} more",
            others,
            players=players,
        )
    # Translators: the players who hold a ticket for a draw.
    return _("**In:** {players}", players=players)


def _house_ticket_line(house: HouseTicket) -> str:
    if not house.table:
        if not house.spots:
            return _("Join buys a quick pick like your last ticket, on your usual table.")
        return ngettext(
            "Join buys {count} random number on your usual table.",
            "Join buys {count} random numbers on your usual table.",
            house.spots,
        )
    table = escape(house.table.name)
    if not house.spots:
        return _("Join buys a quick pick like your last ticket, on {table}.", table=table)
    profits = (hits for hits, pay in house.table.prizes(house.spots) if pay > 1)
    chance = sum(house.table.chance(house.spots, hits) for hits in profits)
    return ngettext(
        "Join buys {count} random number on {table}. Chance of a profit: {odds}.",
        "Join buys {count} random numbers on {table}. Chance of a profit: {odds}.",
        house.spots,
        table=table,
        odds=one_in(chance) if chance else _("none"),
    )


def _results_screen(drawn: Results) -> Screen:
    settings, first = drawn.settings, drawn.draws[0].draw
    *earlier, last = drawn.draws
    number, balls, draw_id = last.draw.number, last.draw.drawn_balls, last.draw.id
    if earlier:
        title = _("Draws {first} to {last}: the result", first=first.number, last=number)
    else:
        title = _("Draw {draw}: the result", draw=number)
    players = ngettext("{count} player", "{count} players", last.totals.players)
    carried_on = ngettext(
        "{count} ticket stays in for draw {draw}.",
        "{count} tickets stay in for draw {draw}.",
        drawn.carried_on,
        draw=number + 1,
    )
    house, earlier_numbers = drawn.house_ticket, [each.draw.number for each in earlier]
    join_label = _("Join the next draw {price}", price=settings.format_money(house.price))
    return card(
        text(f"## 🎱 {title}", *(_summary(draw, settings) for draw in earlier)),
        *((divider(), text(f"### {draw_name(number)}")) if earlier else ()),
        drawn_board(balls, last.wheel),
        text(
            drawn_line(balls),
            wheel_line(last.wheel),
            *(_winner_lines(last, settings) or [_("No ticket won this time.")]),
            _near_miss_line(drawn.near_miss, settings) if drawn.near_miss else None,
            f"{players}, {_totals(last, settings)}",
            carried_on if drawn.carried_on else None,
        ),
        divider(),
        text(*jackpot_lines(drawn.jackpot, settings)),
        text(f"-# {_house_ticket_line(house)}"),
        row(
            button(join_label, LiveControl.JOIN_NEXT.id(house.price, house.terms), ButtonStyle.green),
            # Translators: a button that offers the same tickets for the next draw.
            button(_("Same again"), LiveControl.SAME.id(*draw_id)),
        ),
        row(
            button(_("My tickets"), LiveControl.MINE.id(*draw_id, first.number), ButtonStyle.blurple),
            button(_("Verify"), LiveControl.VERIFY_DRAW.id(*draw_id)),
        ),
        draw_menu(LiveControl.VERIFY_EARLIER.id(*draw_id), _("Verify an earlier draw"), earlier_numbers),
        text("-# " + _("Server seed of draw {draw}: {seed}", draw=number, seed=last.draw.seed)),
        colour=GOLD if any(ticket.prize > ticket.wager.total for ticket in last.winners) else GREY,
    )


def draw_menu(id: str, placeholder: str, numbers: Iterable[int]) -> Component | None:
    """Returns a menu of draws, or None if there are none."""
    options = [option(draw_name(number), number) for number in numbers]
    return row(menu(id, placeholder, options)) if options else None


def drawn_board(balls: Sequence[int], wheel: int | None = None) -> Component:
    alt_text = _("Keno board. Drawn: {drawn}.", drawn=format_numbers(sorted(balls)))
    return picture("board.png", alt_text, partial(board, (), balls, multiplier=wheel))


def _winner_lines(draw: DrawResult, settings: ServerSettings, most: int | None = None) -> list[str]:
    """Returns a line for each winning ticket. Equal prizes share a place."""
    named, prizes = draw.winners[:most], [ticket.prize for ticket in draw.winners]
    lines = [_winner_line(prizes.index(ticket.prize) + 1, ticket, settings) for ticket in named]
    if more := draw.totals.winners - len(named):
        lines.append(ngettext("{count} more ticket won a prize.", "{count} more tickets won a prize.", more))
    return lines


def _near_miss_line(miss: NearMiss, settings: ServerSettings) -> str:
    return "😮 " + _(
        "So close: with {hits}, {player} was one number from **{prize}**.",
        hits=hits_of(miss.ticket),
        player=mention_player(miss.ticket.player),
        prize=settings.format_money(miss.prize),
    )


def _winner_line(rank: int, ticket: LiveTicket, settings: ServerSettings) -> str:
    """Returns a winning ticket's line, which has a medal only for a profit."""
    line = " · ".join([mention_player(ticket.player), hits_of(ticket), *messages.extras_of(ticket.wager)])
    prize = settings.format_money(ticket.prize)
    if ticket.prize > ticket.wager.total:
        return f"{rank_badge(rank)} {line} · **{prize}**"
    # Translators: a prize that is no more than the stake, as in "$1 back".
    return f"{line} · " + _("{prize} back", prize=prize)


def _totals(draw: DrawResult, settings: ServerSettings) -> str:
    return ngettext(
        "{count} ticket, {staked} staked, {won} won",
        "{count} tickets, {staked} staked, {won} won",
        draw.totals.tickets,
        staked=settings.format_money(draw.totals.staked),
        won=settings.format_money(draw.totals.won),
    )


def _summary(result: DrawResult, settings: ServerSettings) -> str:
    heading = f"**{draw_name(result.draw.number)}:** {_totals(result, settings)}"
    lines = [heading, f"-# {drawn_line(result.draw.drawn_balls)}", wheel_line(result.wheel)]
    return "\n".join(filter(None, [*lines, *_winner_lines(result, settings, most=1)]))
