"""A night's buttons, its standings and a player's own ticket are here, with what the daily draw shares."""

from collections.abc import Mapping
from datetime import date
from enum import auto
from itertools import groupby

from discord import ButtonStyle

from bot.core import Context, handles, layout
from bot.core.boards import arrows, mark_hits, watch
from bot.core.context import for_a_screen
from bot.core.layout import GOLD, GREEN, Answer, Component, Edit, Form, button, card, menu, option, row, text
from bot.core.notes import mention_player, mention_some, note, rank_badge, small_print, timestamp
from bot.play.proofs import proof
from keno.casino.contests import display, joining, reminders
from keno.casino.contests.display import OwnNight, Scoreboard
from keno.i18n import _, ngettext
from keno.messages import MONTHS, format_hits, one_in, spot_counts
from keno.pictures.podium import Step
from keno.rules import PayTable, SharedDraw, commitment, contest, format_money, parse_numbers
from keno.rules.calendar import day_of
from keno.rules.contest import POINT, Contest, ContestKind, ContestState, ContestTicket, Score, Standing
from keno.rules.draw import SHORT_COMMITMENT
from keno.rules.money import part_of

STANDINGS_SHOWN = 8  # as many as a phone has room for
_MOST_NAMED = 2  # in one sentence


class NightControl(layout.BaseControl):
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
    NIGHT_START = auto()
    NIGHT_ASK_CALL_OFF = auto()
    NIGHT_CALL_OFF = auto()


@handles(NightControl.NIGHT_JOIN)
async def join(context: Context, night: int) -> Answer:
    return own_night(await joining.join(context.casino, context.caller, night))


@handles(NightControl.NIGHT_MINE)
async def my_ticket(context: Context, night: int) -> Answer:
    return own_night(await display.own(context.casino, context.caller, night))


@handles(NightControl.NIGHT_WATCH)
async def watch_ticket(context: Context, night: int, draw: int, seed_ends: str) -> Answer:
    found, draws = await display.drawn(context.casino, context.caller.server, night, draw, seed_ends)
    wager = await display.own_wager(context.casino, context.caller, found, draw)
    title = _("Your ticket in draw {draw}", draw=draw)
    return await watch(title, wager, draws[draw].draw, _format_points, await context.theme())


@handles(NightControl.NIGHT_QUICK)
@handles(NightControl.NIGHT_SPOTS)
async def quick_pick(context: Context, night: int) -> Answer:
    spots = int(context.values[0]) if context.values else None
    return Edit(own_night(await joining.quick_pick(context.casino, context.caller, night, spots)))


@handles(NightControl.NIGHT_FORM)
async def ask_for_numbers(context: Context, night: int) -> Answer:
    own = await joining.join(context.casino, context.caller, night)
    hint = _("Choose {counts}, with spaces between them.", counts=spot_counts(own.table.spots))
    label = _("Numbers from 1 to {last}", last=own.table.board.balls)
    field = layout.labelled(label, layout.text_box("numbers", own.entrant.numbers), hint)
    return Form(NightControl.NIGHT_PICK.id(own.night.number), _("Your numbers for the night"), [field])


@handles(NightControl.NIGHT_PICK)
async def pick(context: Context, night: int) -> Answer:
    typed = context.fields["numbers"]
    return Edit(own_night(await joining.pick(context.casino, context.caller, night, typed)))


@handles(NightControl.NIGHT_VERIFY)
async def verify(context: Context, night: int, draw: int, seed_ends: str) -> Answer:
    found, draws = await display.drawn(context.casino, context.caller.server, night, draw, seed_ends)
    chosen = min(draw, int(context.values[0])) if context.values else draw
    return proof(await display.verify_draw(context.casino, found, draws[chosen]))


@handles(NightControl.NIGHT_REMIND)
async def remind(context: Context, of: str = "") -> Answer:
    kind = ContestKind.DAY if of == ContestKind.DAY else ContestKind.NIGHT  # an older button holds a role
    look_up = for_a_screen(context.client, context.caller.player, max_age=0)
    await reminders.start(context.casino, context.caller, kind, look_up)
    promise = _("I'll mention you whenever a Keno night is announced in this server.")
    if kind is ContestKind.DAY:
        promise = _("I'll mention you in each daily draw's post, until you go a week without a claim.")
    stop = button(_("Stop reminding me"), NightControl.NIGHT_STOP_REMINDING.id(kind))
    return card(text(f"🔔 {promise}"), row(stop))


@handles(NightControl.NIGHT_STOP_REMINDING)
async def stop_reminding(context: Context, kind: ContestKind = ContestKind.NIGHT) -> Answer:
    await reminders.stop(context.casino, context.caller, kind)
    return Edit(note("🔕 " + _("I won't mention you for that any more.")))


def remind_button(kind: ContestKind = ContestKind.NIGHT) -> Component:
    # Translators: a button that asks to be mentioned for each Keno night, or for each daily draw.
    return button("🔔 " + _("Remind me"), NightControl.NIGHT_REMIND.id(kind))


def format_date(moment: int, zone: str) -> str:
    day = date.fromordinal(day_of(moment, zone))
    return _("{day} {month} {year}", day=day.day, month=_(MONTHS[day.month - 1]), year=day.year)


def join_button(night: Contest) -> Component:
    # Translators: a button that enters a Keno night, which costs nothing.
    return button(_("Join free"), NightControl.NIGHT_JOIN.id(night.number), ButtonStyle.green)


def _format_score(score: Score) -> str:
    return format_money(score, "").strip()  # some languages put a space before the sign


def _format_points(score: Score) -> str:
    count = 2 if score % POINT else score // POINT
    # Translators: the plural follows the whole number of points, and a fraction counts as several.
    return ngettext("{points} point", "{points} points", count, points=_format_score(score))


def next_draw_line(night: Contest) -> str:
    when, left = timestamp(night.due_at or 0), night.draws - night.drawn
    if not night.drawn:
        # Translators: Discord shows "in 40 seconds", and later "2 minutes ago", so this has no tense.
        return _("First draw: {in_time}.", in_time=when)
    return ngettext(
        "**{count} draw left:** {in_time}.",
        "**{count} draws left.** Next draw: {in_time}.",
        left,
        in_time=when,
    )


def _movement(ticket: ContestTicket) -> str:
    if ticket.climbed:
        return f"{'▲' if ticket.climbed > 0 else '▼'}{abs(ticket.climbed)}"
    # Translators: marks a player who has just joined the standings.
    return _("new") if ticket.place_before is None and ticket.draw > 1 else ""


def standing_lines(board: Scoreboard, most: int = STANDINGS_SHOWN) -> list[str]:
    """Returns everyone who fits, with what the last draw or the night gave them. A medal needs points."""
    lines, is_over = [], board.contest.state == ContestState.FINISHED
    is_large = len(board.standings) <= contest.PLAYERS_FOR_WHOLE_POOL and not is_over
    for standing in board.standings[:most]:
        entrant, ticket = standing
        place = rank_badge(ticket.place) if standing.is_on_podium else f"{ticket.place}\\."
        gain = f" (+{_format_score(ticket.score)})" if ticket.score and ticket.draw > 1 else ""
        news = f"**{board.settings.format_money(entrant.prize)}**" if entrant.prize else _movement(ticket)
        parts = f"{place} {mention_player(entrant.player)}", f"**{_format_score(ticket.total)}**{gain}", news
        lines.append(" · ".join(filter(None, parts)) if is_large else small_print(*parts, between=" · "))
    if others := len(board.standings) - len(lines):
        lines.append("-# " + ngettext("and {count} more player", "and {count} more players", others))
    return lines


def podium_steps(board: Scoreboard, names: Mapping[int, str]) -> list[Step]:
    steps = []
    for place, group in groupby(board.podium, lambda standing: standing.ticket.place):
        tied = list(group)
        least = min(each.entrant.prize for each in tied)
        shown = [names.get(each.entrant.player or 0, "") for each in tied]
        prize = board.settings.format_money(least) if least else ""
        steps.append(Step(place=place, names=shown, score=_format_points(tied[0].ticket.total), prize=prize))
    return steps


def lead_line(board: Scoreboard) -> str:
    """Returns the news of a draw: who leads, and whether that has changed hands."""

    def named(standings: list[Standing]) -> str:
        return mention_some([each.entrant.player for each in standings], _MOST_NAMED)

    leaders = [each for each in board.podium if each.ticket.place == 1]
    # Before anyone has scored, all share first place and nobody leads.
    before = [s for s in board.standings if s.ticket.place_before == 1 and s.ticket.total > s.ticket.score]
    if not leaders:
        return _("Nobody has scored yet.")
    if len(leaders) > 1:
        return _("{players} share the lead.", players=named(leaders))
    leader = named(leaders)
    if leaders == before:
        return _("{player} keeps the lead.", player=leader)
    if passed := [each for each in before if each not in leaders]:
        return "🚀 " + _("{player} takes the lead from {players}!", player=leader, players=named(passed))
    return "🚀 " + _("{player} takes the lead!", player=leader)


def commitment_line(draw: SharedDraw) -> str:
    short = commitment(draw.seed)[:SHORT_COMMITMENT]
    return "-# " + _("Commitment, to verify draw {draw}: {hash}", draw=draw.number, hash=short)


def own_night(own: OwnNight) -> layout.Screen:
    night, rolling = own.night, own.is_rolling
    is_behind = night.is_open and own.tickets and own.gap
    prize = 0 if rolling else own.entrant.prize
    status = text(
        "### 🌙 " + _title(own),
        _("First place is {points} ahead.", points=_format_points(own.gap)) if is_behind else None,
        _("You won **{prize}**.", prize=own.settings.format_money(prize)) if prize else None,
        *(_draw_line(own, ticket) for ticket in own.tickets),
        _("Draw {draw} is rolling.", draw=night.drawn) if rolling else None,
    )
    if not night.is_open:
        return card(status, colour=GOLD if prize else GREEN)
    wager, coming = contest.contest_wager(own.entrant.numbers, own.table), own.draws[night.drawn + 1]
    paying = reversed(own.table.prizes(wager.spots))
    scores = {hits: _format_score(wager.prize_for(hits)) for hits, _pay in paying}
    return card(
        status,
        layout.divider() if own.tickets else None,
        text(
            _("Your numbers from draw {draw} on:", draw=coming.number),
            f"**{own.entrant.numbers}**",
            "-# " + _("Hits → points: {scores}", scores=arrows(scores)),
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


def _title(own: OwnNight) -> str:
    if own.tickets:
        last = own.tickets[-1]
        title = _("Place {place}, with {points}", place=last.place, points=_format_points(last.total))
        return f"{title} {_movement(last) if last.climbed else ''}".rstrip()
    if not own.night.is_open and not own.is_rolling:
        return _("That night ended before your first draw")
    return _("You're in Keno night")


def _draw_line(own: OwnNight, ticket: ContestTicket) -> str:
    hits, points = format_hits(ticket.hits, ticket.spots), _format_points(ticket.score)
    line = _("Draw {draw}: {hits} · {prize}", draw=ticket.draw, hits=hits, prize=points)
    if ticket != own.tickets[-1]:
        return f"-# {line}"
    return f"{line}\n{mark_hits(parse_numbers(ticket.numbers), own.draws[ticket.draw].drawn_balls)}"


def _spots_menu(own: OwnNight, chosen: int) -> Component | None:
    """Returns the menu of spots. For a player who is behind, each gives its chance of closing the gap."""
    if len(own.table.spots) == 1:
        return None
    options = [
        option(ngettext("{count} spot", "{count} spots", spots), spots, _risk(own.table, spots, own.gap))
        for spots in own.table.spots
    ]
    placeholder = ngettext("{count} spot: change your risk", "{count} spots: change your risk", chosen)
    return row(menu(NightControl.NIGHT_SPOTS.id(own.night.number), placeholder, options))


def _risk(table: PayTable, spots: int, gap: int) -> str:
    scores = {hits: part_of(POINT, pay) for hits, pay in table.prizes(spots)}
    odds, most = one_in(table.chance_of_a_prize(spots)), _format_score(max(scores.values()))
    if gap and (catches_up := sum(table.chance(spots, hits) for hits in scores if scores[hits] >= gap)):
        return _("Scores {odds}. Closes the gap {rarer}", odds=odds, rarer=one_in(catches_up))
    return _("Scores {odds}, up to {most}", odds=odds, most=most)
