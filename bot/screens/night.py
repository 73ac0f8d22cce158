"""What the whole channel sees of a night: the announcement, each draw, and the podium."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.screens.layout import (
    BLUE,
    Screen,
    button,
    card,
    divider,
    picture,
    row,
    text,
)
from bot.screens.markup import mention_player
from bot.screens.night_parts import (
    STANDINGS_SHOWN,
    NightControl,
    commitment_line,
    draw_id,
    format_score,
    highlights,
    join_button,
    more_line,
    movement,
    next_draw_line,
    remind_button,
    standing_line,
    terms_line,
)
from bot.screens.night_podium import final_result
from bot.screens.notes import note
from bot.screens.scores import drawn_line
from bot.screens.settings import mention_role
from keno.casino.nights.display import Scoreboard
from keno.i18n import _, ngettext
from keno.pictures.animation import animation
from keno.pictures.board import board as board_picture
from keno.rules.board import format_numbers
from keno.rules.night import ATTENDANCE_PRIZE, FEWEST_FOR_POOL, POOL_PERCENTAGES, NightState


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
        files={"board.png": partial(board_picture, (), draw.drawn_balls)} if is_lobby else None,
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
