"""The controls and lines that a night's public and private screens share."""

from enum import auto
from operator import attrgetter

from discord import ButtonStyle

from bot.core.boards import mark_hits
from bot.core.layout import (
    GOLD,
    GREEN,
    BaseControl,
    Component,
    Form,
    Screen,
    button,
    card,
    divider,
    labelled,
    menu,
    option,
    row,
    text,
    text_box,
)
from bot.core.notes import mention_player, rank_badge, timestamp
from keno.casino.contests.display import OwnNight, Scoreboard
from keno.i18n import _, ngettext
from keno.messages import format_hits, one_in, spot_counts
from keno.rules.board import parse_numbers
from keno.rules.draw import SHORT_COMMITMENT, commitment
from keno.rules.money import format_money, part_of
from keno.rules.night import POINT, Night, NightDraw, NightState, NightTicket, Score, Standing, night_wager
from keno.rules.paytable import PayTable
from keno.rules.settings import ServerSettings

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


def own_night(own: OwnNight) -> Screen:
    night = own.night
    rolling = own.now < night.rolls_until
    status = text(
        "### 🌙 " + _title(own),
        _gap_line(own),
        _("You won **{prize}**.", prize=own.settings.format_money(own.entrant.prize))
        if own.entrant.prize and not rolling
        else None,
        *(_draw_line(own, ticket) for ticket in own.tickets),
        _("Draw {draw} is rolling.", draw=night.drawn) if rolling else None,
    )
    if night.state != NightState.OPEN:
        return card(status, colour=GOLD if own.entrant.prize and not rolling else GREEN)
    wager, coming = night_wager(own.entrant.numbers, own.table), own.draws[night.drawn + 1]
    scores = (
        f"{hits}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}**{format_score(wager.prize_for(hits))}**"
        for hits, _pay in own.table.prizes(wager.spots)[::-1]
    )
    return card(
        status,
        divider() if own.tickets else None,
        text(
            _("Your numbers from draw {draw} on:", draw=coming.number),
            f"**{own.entrant.numbers}**",
            "-# " + _("Hits → points: {scores}", scores=", ".join(scores)),
            next_draw_line(night),
        ),
        _spots_menu(own, wager.spots),
        row(
            button(_("Quick pick"), NightControl.NIGHT_QUICK.id(night.number)),
            button(_("Choose numbers"), NightControl.NIGHT_FORM.id(night.number)),
        ),
        text(commitment_line(coming)),
        colour=GREEN,
    )


def numbers_form(own: OwnNight) -> Form:
    hint = _("Choose {counts}, with spaces between them.", counts=spot_counts(own.table.spots))
    field = labelled(
        _("Numbers from 1 to {last}", last=own.table.board.balls),
        text_box("numbers", own.entrant.numbers),
        hint,
    )
    return Form(NightControl.NIGHT_PICK.id(own.night.number), _("Your numbers for the night"), [field])


def _title(own: OwnNight) -> str:
    if own.tickets:
        last = own.tickets[-1]
        title = _("Place {place}, with {points}", place=last.place, points=format_points(last.total))
        return f"{title} {movement(last) if last.climbed else ''}".rstrip()
    if own.night.state != NightState.OPEN and own.now >= own.night.rolls_until:
        return _("That night ended before your first draw")
    return _("You're in Keno night")


def _gap_line(own: OwnNight) -> str | None:
    if (
        own.night.state != NightState.OPEN
        or not own.tickets
        or not (gap := own.top_total - own.tickets[-1].total)
    ):
        return None
    return _("First place is {points} ahead.", points=format_points(gap))


def _draw_line(own: OwnNight, ticket: NightTicket) -> str:
    line = _(
        "Draw {draw}: {hits} · {prize}",
        draw=ticket.draw,
        hits=format_hits(ticket.hits, ticket.spots),
        prize=format_points(ticket.score),
    )
    if ticket != own.tickets[-1]:
        return f"-# {line}"
    return f"{line}\n{mark_hits(parse_numbers(ticket.numbers), own.draws[ticket.draw].drawn_balls)}"


def _spots_menu(own: OwnNight, chosen: int) -> Component | None:
    """For a player who is behind, each choice gives its chance of making up the gap in one draw."""
    if len(own.table.spots) == 1:
        return None
    gap = own.top_total - (own.tickets[-1].total if own.tickets else 0)
    options = [
        option(ngettext("{count} spot", "{count} spots", spots), spots, _risk(own.table, spots, gap))
        for spots in own.table.spots
    ]
    placeholder = ngettext("{count} spot: change your risk", "{count} spots: change your risk", chosen)
    return row(menu(NightControl.NIGHT_SPOTS.id(own.night.number), placeholder, options))


def _risk(table: PayTable, spots: int, gap: int) -> str:
    scores = {hits: part_of(POINT, pay) for hits, pay in table.prizes(spots)}
    odds, most = one_in(table.chance_of_a_prize(spots)), format_score(max(scores.values()))
    if gap and (catches_up := sum(table.chance(spots, hits) for hits in scores if scores[hits] >= gap)):
        return _("Scores {odds}. Closes the gap {rarer}", odds=odds, rarer=one_in(catches_up))
    return _("Scores {odds}, up to {most}", odds=odds, most=most)
