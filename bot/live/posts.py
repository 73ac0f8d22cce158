"""Shows a live draw in its channel: the lobby, then the animation, then the result."""

import asyncio
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

import discord
from discord import ButtonStyle

from bot.core.boards import drawn_line, wheel_spin
from bot.core.layout import (
    BLUE,
    GOLD,
    GREY,
    Component,
    Control,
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
from bot.live.commands import LiveControl, draw_name, hits_of, wheel_line
from bot.live.jackpot import jackpot_lines
from keno import messages
from keno.casino import StoreError
from keno.casino.core.casino import Casino
from keno.casino.live import display
from keno.casino.live.channels import HouseTicket
from keno.casino.live.display import DrawResult, Lobby, NearMiss, Results
from keno.i18n import _, ngettext
from keno.messages import one_in, percent
from keno.pictures.animation import animation
from keno.pictures.board import board
from keno.rules.board import format_numbers
from keno.rules.draw import ROLL_SECONDS
from keno.rules.money import part_of
from keno.rules.records import LiveTicket
from keno.rules.settings import ServerSettings
from keno.rules.wager import SideBet
from keno.store.rows import DrawState, LiveDraw

# Each is held in memory until it is uploaded. Discord takes only 50 calls a second, so more gain nothing.
MOST_ANIMATIONS_IN_HAND = 100


class LiveDrawPoster:
    def __init__(self, client: discord.Client, casino: Casino, picture_threads: Executor) -> None:
        self._client, self._casino, self._picture_threads = client, casino, picture_threads
        # Many channels draw at once, and their animations must not queue ahead of other pictures.
        self._animation_thread = ThreadPoolExecutor(1, "animations")
        self._animations_in_hand = asyncio.Semaphore(MOST_ANIMATIONS_IN_HAND)

    async def show(self, draw: LiveDraw) -> None:
        """Takes the draw's next step. Its money was settled before any of this, and never waits for it."""
        poster = ChannelPoster(self._client, draw.channel, self._picture_threads)
        try:
            if not draw.is_over:
                await self._show_lobby(poster, draw)
            elif draw.state == DrawState.CALLED_OFF:
                await self._call_off(poster, draw)
            elif draw.has_lobby and not draw.result_message:
                await self._animate(poster, draw)
            else:
                await self._show_results(poster, draw)
        except StoreError:
            raise
        except Exception as error:
            now = self._casino.now()
            failure = poster.failure(error, overdue_by=now - (draw.closed_at or now))
            await display.post_failed(self._casino, draw, failure.trouble, failure.retry_in)

    async def _show_lobby(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        lobby = await display.lobby(self._casino, draw)
        if message := draw.lobby_message:
            await poster.edit(message, lobby_screen(lobby))
        else:
            message = await poster.send(lobby_screen(lobby), f"lobby {draw.seed}")
        await display.lobby_posted(self._casino, draw, message, lobby.totals.tickets)

    async def _call_off(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        if draw.lobby_message:
            await poster.edit(draw.lobby_message, called_off(draw.number))
        await display.result_posted(self._casino, draw, None)

    async def _animate(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        message = await self._send_animation(poster, draw)
        await display.result_posted(self._casino, draw, message, ROLL_SECONDS)
        if draw.lobby_message:
            await poster.delete(draw.lobby_message)

    async def _send_animation(self, poster: ChannelPoster, draw: LiveDraw) -> int:
        async with self._animations_in_hand:
            result = await display.result(self._casino, draw)
            screen = rolling(result.number, result.balls, result.seed, result.wheel)
            await draw_pictures(screen, self._animation_thread)
            return await poster.send(screen, f"draw {draw.seed}")

    async def _show_results(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        results = await display.results(self._casino, draw)
        screen, message = results_screen(results), results.message
        if not (message and await poster.edit(message, screen)):
            message = await poster.send(screen, f"result {draw.seed}")
        await display.result_posted(self._casino, draw, message)


def lobby_screen(draw: Lobby) -> Screen:
    money, house = draw.settings.format_money, draw.house_ticket
    return card(
        text(
            "## 🎱 " + _("Live Keno: draw {draw}", draw=draw.number),
            # Translators: Discord shows the time as "in 40 seconds".
            _("The balls drop {in_time}.", in_time=timestamp(draw.closes_at)),
            _players_line(draw),
            ngettext(
                "{count} ticket, {staked} staked",
                "{count} tickets, {staked} staked",
                draw.totals.tickets,
                staked=money(draw.totals.staked),
            ),
        ),
        divider(),
        text(*_lobby_jackpot_lines(draw)),
        text(_house_ticket_line(house)),
        row(
            # Translators: a button that buys a ticket with random numbers, at this price.
            button(
                _("Join {price}", price=money(house.price)),
                Control.JOIN.id(draw.number, house.price, house.terms),
                ButtonStyle.green,
            ),
            button(_("Choose numbers"), Control.CHOOSE.id()),
        ),
        row(_side_bet_menu(draw)) if draw.side_bets else None,
        text(commitment_line(draw.commitment)),
        colour=BLUE,
    )


def _side_bet_menu(draw: Lobby) -> Component:
    money, price = draw.settings.format_money, draw.house_ticket.price
    options = [
        option(
            # Translators: a side bet in a menu, as in "Top half: pays $2.40, returns 95.6%".
            clipped(
                _(
                    "{bet}: pays {prize}, returns {percent}",
                    bet=messages.side_bet_name(side_bet),
                    prize=money(part_of(price, side_bet.pay)),
                    percent=percent(wager.exact_return),
                )
            ),
            side_bet,
            messages.side_bet_rule(side_bet),
        )
        for wager in draw.side_bets
        if isinstance(side_bet := wager.selection, SideBet)
    ]
    placeholder = _("Buy a side bet for {price}", price=money(price))
    return menu(LiveControl.SIDE_BET.id(draw.number, price), placeholder, options)


def called_off(number: int) -> Screen:
    return note(_("Draw {draw} was called off, and its tickets were refunded.", draw=number))


def rolling(number: int, balls: tuple[int, ...], seed: str, wheel: int | None) -> Screen:
    """Nothing here but the picture may give the result away, not even its alt text."""
    return card(
        # Translators: its balls are being drawn now.
        text("## 🎱 " + _("Draw {draw} is rolling", draw=number)),
        picture("draw.gif", _("Twenty balls land on the board one by one. The result follows in text.")),
        row(button(_("Watch my ticket"), LiveControl.WATCH.id(*_draw_id(number, seed)), ButtonStyle.blurple)),
        colour=BLUE,
        files={"draw.gif": partial(animation, balls, spin=wheel_spin(wheel) if wheel else None)},
    )


def results_screen(drawn: Results) -> Screen:
    settings, first = drawn.settings, drawn.draws[0]
    *earlier, last = drawn.draws
    if earlier:
        title = _("Draws {first} to {last}: the result", first=first.number, last=last.number)
    else:
        title = _("Draw {draw}: the result", draw=last.number)
    players = ngettext("{count} player", "{count} players", last.totals.players)
    options = [option(draw_name(draw.number), draw.number) for draw in earlier]
    draw_id, house = _draw_id(last.number, last.seed), drawn.house_ticket
    return card(
        text(f"## 🎱 {title}", *(_summary(draw, settings) for draw in earlier)),
        *((divider(), text(f"### {draw_name(last.number)}")) if earlier else ()),
        picture("board.png", _("Keno board. Drawn: {drawn}.", drawn=format_numbers(sorted(last.balls)))),
        text(
            drawn_line(last.balls),
            wheel_line(last.wheel),
            *(_winner_lines(last, settings) or [_("No ticket won this time.")]),
            _near_miss_line(drawn.near_miss, settings) if drawn.near_miss else None,
            f"{players}, {_totals(last, settings)}",
            ngettext(
                "{count} ticket stays in for draw {draw}.",
                "{count} tickets stay in for draw {draw}.",
                drawn.carried_on,
                draw=last.number + 1,
            )
            if drawn.carried_on
            else None,
        ),
        divider(),
        text(*jackpot_lines(drawn.jackpot, settings)),
        text(f"-# {_house_ticket_line(house)}"),
        row(
            button(
                _("Join the next draw {price}", price=settings.format_money(house.price)),
                LiveControl.JOIN_NEXT.id(house.price, house.terms),
                ButtonStyle.green,
            ),
            # Translators: a button that offers the same tickets for the next draw.
            button(_("Same again"), Control.SAME.id(*draw_id)),
        ),
        row(
            button(_("My tickets"), Control.MINE.id(*draw_id, first.number), ButtonStyle.blurple),
            button(_("Verify"), Control.VERIFY_DRAW.id(*draw_id)),
        ),
        row(menu(Control.VERIFY_EARLIER.id(*draw_id), _("Verify an earlier draw"), options))
        if earlier
        else None,
        text("-# " + _("Server seed of draw {draw}: {seed}", draw=last.number, seed=last.seed)),
        colour=GOLD if any(ticket.prize > ticket.wager.total for ticket in last.winners) else GREY,
        files={"board.png": partial(board, (), last.balls, multiplier=last.wheel)},
    )


def _draw_id(number: int, seed: str) -> tuple[int, str]:
    """After a restore, another draw may have the same number."""
    return number, seed[-12:]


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
    chance = house.chance_of_a_profit
    return ngettext(
        "Join buys {count} random number on {table}. Chance of a profit: {odds}.",
        "Join buys {count} random numbers on {table}. Chance of a profit: {odds}.",
        house.spots,
        table=table,
        odds=one_in(chance) if chance else _("none"),
    )


def _players_line(draw: Lobby) -> str:
    players, others = " ".join(map(mention_player, draw.players)), draw.totals.players - len(draw.players)
    if others > 0:
        return ngettext(
            "**In:** {players} and {count} more",
            "**In:** {players} and {count} more",
            others,
            players=players,
        )
    # Translators: the players who hold a ticket for a draw.
    return _("**In:** {players}", players=players)


def _winner_lines(draw: DrawResult, settings: ServerSettings, most: int | None = None) -> list[str]:
    """Equal prizes share a place."""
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
    """Only a profit earns a medal."""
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


def _summary(draw: DrawResult, settings: ServerSettings) -> str:
    lines = [f"**{draw_name(draw.number)}:** {_totals(draw, settings)}", f"-# {drawn_line(draw.balls)}"]
    return "\n".join(filter(None, [*lines, wheel_line(draw.wheel), *_winner_lines(draw, settings, most=1)]))


def _lobby_jackpot_lines(draw: Lobby) -> list[str]:
    if draw.jackpot and draw.closes_at >= draw.jackpot.pays_at:
        return [
            "💰 " + _("This week's jackpot is decided before this draw, so its tickets play for next week's.")
        ]
    return jackpot_lines(draw.jackpot, draw.settings)
