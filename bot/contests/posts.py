"""Shows a night in its channel: the announcement, then one message for each draw."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from bot.contests.standings import (
    STANDINGS_SHOWN,
    NightControl,
    commitment_line,
    draw_id,
    format_points,
    format_score,
    highlights,
    join_button,
    more_line,
    movement,
    next_draw_line,
    podium_lines,
    remind_button,
    standing_line,
    terms_line,
)
from bot.core.boards import drawn_line
from bot.core.context import CasinoClient
from bot.core.layout import (
    BLUE,
    GOLD,
    Component,
    Screen,
    button,
    card,
    divider,
    draw_pictures,
    menu,
    option,
    picture,
    row,
    text,
)
from bot.core.notes import mention_player, mention_role, note, timestamp
from bot.core.posts import POST_ERRORS, ChannelPoster
from keno.casino import StoreError
from keno.casino.contests import display, joining
from keno.casino.contests.display import Scoreboard
from keno.casino.core.casino import Casino
from keno.i18n import _, ngettext
from keno.messages import MONTHS
from keno.pictures import board as pictures_board
from keno.pictures.animation import animation
from keno.pictures.podium import Step, podium
from keno.rules.board import format_numbers
from keno.rules.calendar import day_of
from keno.rules.draw import ROLL_SECONDS
from keno.rules.night import ATTENDANCE_PRIZE, FEWEST_FOR_POOL, POOL_PERCENTAGES, Night, NightState

MOST_NAMED_ON_PODIUM = 100  # one request's worth. The picture counts a large tie rather than naming it


class NightPoster:
    def __init__(self, client: CasinoClient, casino: Casino, picture_threads: Executor) -> None:
        self._client, self._casino, self._picture_threads = client, casino, picture_threads
        self._animation_thread = ThreadPoolExecutor(1, "night animations")

    async def show(self, night: Night) -> None:
        """Brings the channel up to date. Draws and prizes were settled before this, and never wait for it."""
        poster, now = ChannelPoster(self._client, night.channel, self._picture_threads), self._casino.now()
        try:
            if night.message_draw < night.drawn and now < night.rolls_until:
                await self._show_rolling(poster, night)
            elif night.state == NightState.CLOSING:  # its podium is posted once it is paid
                await display.post_tried(self._casino, night)
            elif night.message or night.drawn or night.state == NightState.OPEN:
                await self._show_latest(poster, night)
            else:  # it ended without ever being announced
                await display.post_tried(self._casino, night)
        except StoreError:
            raise
        except Exception as error:
            failure = poster.failure(error, overdue_by=now - max(night.starts_at, night.rolls_until))
            await display.post_tried(self._casino, night, again_in=failure.retry_in, trouble=failure.trouble)

    async def _show_rolling(self, poster: ChannelPoster, night: Night) -> None:
        board = await display.scoreboard(self._casino, night, night.drawn)
        await draw_pictures(screen := rolling(board), self._animation_thread)
        message = await poster.send(screen, f"draw {board.draws[night.drawn].seed}")
        await display.post_tried(self._casino, night, message=message, again_in=ROLL_SECONDS)
        await self._supersede(poster, night)

    async def _show_latest(self, poster: ChannelPoster, night: Night) -> None:
        board = await display.scoreboard(self._casino, night, night.drawn)
        screen = await self._latest_screen(board)
        message = night.message if night.message_draw == night.drawn else None
        if not (message and await poster.edit(message, screen)):
            # If it replaces a message that was deleted, Discord must not take it for a repeat of that one.
            purpose = f"night {board.draws[1].seed} {night.drawn} {message}"
            message = await poster.send(screen, purpose)
        await display.post_tried(self._casino, night, message=message)
        await self._supersede(poster, night)

    async def _latest_screen(self, board: Scoreboard) -> Screen:
        night = board.night
        if night.state == NightState.OPEN and not night.drawn and self._casino.now() < night.pings_until:
            await display.about_to_ping(self._casino, night)
            reminded = await joining.to_mention(self._casino, night.server)
            return announcement(board, role=night.role, reminded=reminded)
        on_podium = board.podium[:MOST_NAMED_ON_PODIUM] if night.state == NightState.FINISHED else []
        members = await self._client.names.look_up(night.server, [each.entrant.player for each in on_podium])
        return latest(board, members.names)

    async def _supersede(self, poster: ChannelPoster, night: Night) -> None:
        """Takes the countdown off the message of an earlier draw, now that a later one is posted."""
        if night.message and night.message_draw < night.drawn:
            earlier = await display.scoreboard(self._casino, night, night.message_draw)
            with suppress(*POST_ERRORS):  # if it stays as it was, its buttons still work
                await poster.edit(night.message, superseded(earlier))


def latest(board: Scoreboard, names: Mapping[int, str]) -> Screen:
    """The night's newest message, once any balls have landed. `names` are for the podium's picture."""
    if board.night.state == NightState.FINISHED:
        return final_result(board, names)
    if board.after:
        return _result(board, _ending(board) or "")
    return note("🌙 " + ending) if (ending := _ending(board)) else announcement(board)


def superseded(board: Scoreboard) -> Screen:
    """An earlier message. It loses its countdown, and keeps the commitment that it showed."""
    if board.after:
        return _result(board, "")
    return note(
        "### 🌙 " + _("Keno night has begun"),
        terms_line(board.night, board.settings),
        commitment_line(board.draws[board.after + 1]),
    )


def rolling(board: Scoreboard) -> Screen:
    """Nothing here but the picture may give the result away."""
    night, draw = board.night, board.draws[board.after]
    if draw.number == night.draws:
        title = _("The last draw is rolling")
    else:
        title = _("Draw {draw} of {draws} is rolling", draw=draw.number, draws=night.draws)
    return card(
        text(f"## 🌙 {title}"),
        picture("draw.gif", _("Twenty balls land on the board one by one. The result follows in text.")),
        row(button(_("Watch my ticket"), NightControl.NIGHT_WATCH.id(*draw_id(draw)), ButtonStyle.blurple)),
        colour=BLUE,
        files={"draw.gif": partial(animation, draw.drawn_balls)},
    )


def _ending(board: Scoreboard) -> str | None:
    if board.night.state == NightState.EMPTY:
        return _("Nobody was in this Keno night, so it is over.")
    if board.night.state == NightState.CALLED_OFF:
        return _("This Keno night was called off, and pays no prizes.")
    return None


def announcement(board: Scoreboard, *, role: int | None = None, reminded: Sequence[int] = ()) -> Screen:
    """It notifies that role and those members, whom a later edit then leaves out."""
    night, money = board.night, board.settings.format_money
    first, second, third = (money(night.pool * percentage // 100) for percentage in POOL_PERCENTAGES)
    pinged = [*([mention_role(role)] if role else []), *map(mention_player, reminded)]
    screen = card(
        text(
            "## 🌙 " + _("Keno night"),
            terms_line(night, board.settings),
            f"🥇 {first} · 🥈 {second} · 🥉 {third}" if night.pool else None,
            _(
                "The most points win. Play most of the draws, and you get at least {prize}.",
                prize=money(ATTENDANCE_PRIZE),
            ),
        ),
        divider(),
        text(next_draw_line(night), _players_line(board), _short_of_players_line(board)),
        row(join_button(night), remind_button()),
        text(f"-# 🔔 {' '.join(pinged)}" if pinged else None, commitment_line(board.draws[board.after + 1])),
        colour=BLUE,
    )
    screen.ping_role, screen.ping_members = role, reminded
    return screen


def _players_line(board: Scoreboard) -> str:
    players = " ".join(map(mention_player, board.first_players))
    if (others := board.entrants - len(board.first_players)) > 0:
        return ngettext(
            "**In:** {players} and {count} more",
            "**In:** {players} and {count} more",
            others,
            players=players,
        )
    return _("**In:** {players}", players=players) if players else _("One tap enters you in every draw.")


def _short_of_players_line(board: Scoreboard) -> str | None:
    if not board.night.pool or not 0 < board.entrants < FEWEST_FOR_POOL:
        return None
    return ngettext(
        "It takes {count} more player for the pool to be paid.",
        "It takes {count} more players for the pool to be paid.",
        FEWEST_FOR_POOL - board.entrants,
    )


def _result(board: Scoreboard, ending: str) -> Screen:
    night, draw = board.night, board.draws[board.after]
    is_lobby = night.state == NightState.OPEN and board.after == night.drawn
    hint = _("Behind? Take more risk in My ticket.")
    alt_text = _("Keno board. Drawn: {drawn}.", drawn=format_numbers(sorted(draw.drawn_balls)))
    return card(
        text("## 🌙 " + _("Draw {draw} of {draws}", draw=draw.number, draws=night.draws)),
        picture("board.png", alt_text) if is_lobby else text("-# " + drawn_line(draw.drawn_balls)),
        text(*highlights(board)),
        divider(),
        text(*_standing_lines(board)),
        divider(),
        text(next_draw_line(night), _short_of_players_line(board), f"-# {hint}")
        if is_lobby
        else text(ending),
        row(
            button(_("My ticket"), NightControl.NIGHT_MINE.id(night.number), ButtonStyle.blurple),
            join_button(night) if is_lobby else None,
            button(_("Verify"), NightControl.NIGHT_VERIFY.id(*draw_id(draw))),
        ),
        text(commitment_line(board.draws[board.after + 1])),
        colour=BLUE,
        files={"board.png": partial(pictures_board.board, (), draw.drawn_balls)} if is_lobby else None,
    )


def _standing_lines(board: Scoreboard) -> list[str]:
    """Those with no points all tie for last, so they are only counted."""
    scorers = [each for each in board.standings if each.ticket.total]
    if not scorers:
        return [_("Nobody has scored yet.")]
    lines = ["**" + _("Points so far") + "**"]
    for each in scorers[:STANDINGS_SHOWN]:
        ticket = each.ticket
        gain = f" (+{format_score(ticket.score)})" if ticket.score and ticket.draw > 1 else ""
        lines.append(standing_line(each, f"**{format_score(ticket.total)}**{gain}", movement(ticket)))
    return [*lines, *more_line(len(board.standings) - len(scorers[:STANDINGS_SHOWN]))]


def final_result(board: Scoreboard, names: Mapping[int, str]) -> Screen:
    night, draw = board.night, board.draws[board.after]
    day = date.fromordinal(day_of(night.starts_at, board.settings.zone))
    title = _("Keno night, {day} {month} {year}", day=day.day, month=_(MONTHS[day.month - 1]), year=day.year)
    return card(
        text("## 🏆 " + _("The night's podium")),
        picture("podium.png", _("The podium. The standings follow in text.")),
        text(*podium_lines(board), *_closing_lines(board)),
        divider(),
        text("**" + _("The last draw") + "**", *highlights(board), "-# " + drawn_line(draw.drawn_balls)),
        row(
            button(_("My ticket"), NightControl.NIGHT_MINE.id(night.number), ButtonStyle.blurple),
            remind_button(),
        ),
        _verify_menu(board),
        colour=GOLD,
        files={"podium.png": partial(podium, title, _steps(board, names))},
    )


def _closing_lines(board: Scoreboard) -> Iterator[str]:
    night = board.night
    if others := sum(bool(each.entrant.prize) for each in board.standings[len(board.podium) :]):
        prize = board.settings.format_money(ATTENDANCE_PRIZE)
        yield ngettext(
            "{count} other player gets {prize}.",
            "{count} other players get {prize} each.",
            others,
            prize=prize,
        )
    if night.pool and len(board.standings) < FEWEST_FOR_POOL:
        yield ngettext(
            "The pool takes {count} player, so it was not paid.",
            "The pool takes {count} players, so it was not paid.",
            FEWEST_FOR_POOL,
        )
    if night.drawn < night.draws:
        yield ngettext(
            "The night was cut short after {count} draw.",
            "The night was cut short after {count} draws.",
            night.drawn,
        )
    if board.next_night_at:
        yield _("The next night is {time}.", time=timestamp(board.next_night_at, "F"))


def _steps(board: Scoreboard, names: Mapping[int, str]) -> list[Step]:
    steps = []
    for place, group in groupby(board.podium, lambda standing: standing.ticket.place):
        tied = list(group)
        least = min(each.entrant.prize for each in tied)
        steps.append(
            Step(
                place=place,
                names=[names.get(each.entrant.player or 0, "") for each in tied],
                score=format_points(tied[0].ticket.total),
                prize=board.settings.format_money(least) if least else "",
            )
        )
    return steps


def _verify_menu(board: Scoreboard) -> Component | None:
    options = [option(_("Draw {draw}", draw=number), number) for number in range(1, board.after + 1)]
    return row(
        menu(NightControl.NIGHT_VERIFY.id(*draw_id(board.draws[board.after])), _("Verify a draw"), options)
    )
