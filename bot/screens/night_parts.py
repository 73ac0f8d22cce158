"""The controls and lines that a night's public and private screens share."""

from enum import auto
from operator import attrgetter

from discord import ButtonStyle

from bot.screens.controls import BaseControl
from bot.screens.layout import Component, button
from bot.screens.markup import mention_player, timestamp
from bot.screens.ranks import rank_badge
from keno.casino.nights.display import Scoreboard, Standing
from keno.i18n import _, ngettext
from keno.messages.wagers import format_hits
from keno.rules.draw import SHORT_COMMITMENT, commitment
from keno.rules.money import format_money
from keno.rules.night import POINT, Night, NightDraw, NightTicket, Score
from keno.rules.server_settings import ServerSettings

STANDINGS_SHOWN = 10


class NightControl(BaseControl):
    NIGHT_JOIN = auto()
    NIGHT_MINE = auto()
    NIGHT_WATCH = auto()
    NIGHT_QUICK = auto()
    NIGHT_SPOTS = auto()
    NIGHT_FORM = auto()
    NIGHT_PICK = auto()
    NIGHT_VERIFY = auto()
    NIGHT_REMIND = auto()
    NIGHT_STOP_REMINDING = auto()
    NIGHT_ASK_CALL_OFF = auto()
    NIGHT_CALL_OFF = auto()


def draw_id(draw: NightDraw) -> tuple[int, int, str]:
    """After a restore, another draw may have the same numbers, but not the same seed."""
    return draw.night, draw.number, draw.seed[-12:]


def join_button(night: Night) -> Component:
    # Translators: a button that enters a Keno night, which costs nothing.
    return button(_("Join free"), NightControl.NIGHT_JOIN.id(night.number), ButtonStyle.green)


def remind_button() -> Component:
    # Translators: a button that asks to be mentioned whenever a Keno night is announced.
    return button("🔔 " + _("Remind me"), NightControl.NIGHT_REMIND.id())


def format_score(score: Score) -> str:
    return format_money(score, "").strip()  # some languages put a space before the sign


def format_points(score: Score) -> str:
    # Translators: the plural follows the whole number of points, and a fraction counts as several.
    return ngettext(
        "{points} point",
        "{points} points",
        2 if score % POINT else score // POINT,
        points=format_score(score),
    )


def terms_line(night: Night, settings: ServerSettings) -> str:
    if not night.pool:
        return ngettext("{count} draw, free entry.", "{count} draws, free entry.", night.draws)
    return ngettext(
        "{count} draw, free entry, **{pool}** pool.",
        "{count} draws, free entry, **{pool}** pool.",
        night.draws,
        pool=settings.format_money(night.pool),
    )


def next_draw_line(night: Night) -> str:
    # Translators: Discord shows the time as "in 40 seconds".
    when, left = timestamp(night.due_at or 0), night.draws - night.drawn
    if not night.drawn:
        return _("The first draw is {in_time}.", in_time=when)
    return ngettext(
        "**{count} draw left**, {in_time}.",
        "**{count} draws left.** The next is {in_time}.",
        left,
        in_time=when,
    )


def movement(ticket: NightTicket) -> str:
    if ticket.climbed:
        return f"{'▲' if ticket.climbed > 0 else '▼'}{abs(ticket.climbed)}"
    # Translators: marks a player who has just joined the standings.
    return _("new") if ticket.place_before is None and ticket.draw > 1 else ""


def standing_line(standing: Standing, *details: str) -> str:
    entrant, ticket = standing
    return " · ".join(
        filter(None, (f"{rank_badge(ticket.place)} {mention_player(entrant.player)}", *details))
    )


def podium_lines(board: Scoreboard) -> list[str]:
    lines = [
        standing_line(
            each,
            format_points(each.ticket.total),
            f"**{board.settings.format_money(each.entrant.prize)}**" if each.entrant.prize else "",
        )
        for each in board.podium[:STANDINGS_SHOWN]
    ]
    return [*lines, *more_line(len(board.podium) - len(lines))]


def more_line(others: int) -> list[str]:
    return ["-# " + ngettext("and {count} more player", "and {count} more players", others)] if others else []


def highlights(board: Scoreboard) -> list[str]:
    scorers = [each for each in board.standings if each.ticket.score]
    if not scorers:
        return [_("No ticket scored in this draw.")]
    best = max(scorers, key=attrgetter("ticket.score"))
    lines = [
        "🎯 "
        + _(
            "{player} hit {hits}, for {points}.",
            player=mention_player(best.entrant.player),
            hits=format_hits(best.ticket.hits, best.ticket.spots),
            points=format_points(best.ticket.score),
        )
    ]
    leaders = [each for each in board.standings if each.ticket.place == 1]
    climber = max(scorers, key=attrgetter("ticket.climbed"))
    if len(leaders) == 1 and board.after > 1 and leaders[0].ticket.place_before != 1:
        lines.append("👑 " + _("{player} takes the lead!", player=mention_player(leaders[0].entrant.player)))
    elif climber.ticket.climbed > 1:
        sentence = ngettext(
            "{player} climbs {count} place.",
            "{player} climbs {count} places.",
            climber.ticket.climbed,
            player=mention_player(climber.entrant.player),
        )
        lines.append(f"🚀 {sentence}")
    return lines


def commitment_line(draw: NightDraw) -> str:
    short = commitment(draw.seed)[:SHORT_COMMITMENT]
    return "-# " + _("Commitment, to verify draw {draw}: {hash}", draw=draw.number, hash=short)
