"""A keno night is shown in its channel as an announcement, then one message for each draw."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from discord import ButtonStyle

from bot.contests import playing
from bot.contests.playing import NightControl, commitment_line, join_button, remind_button, standing_lines
from bot.core import CasinoClient, scheduler
from bot.core.boards import drawn_line
from bot.core.layout import BLUE, GOLD, Screen, button, card, picture, row, text
from bot.core.notes import mention_player, mention_role, mention_some, note, small_print, timestamp
from bot.core.posts import POST_ERRORS, ChannelPoster
from bot.live.lobby import players_line
from bot.live.posts import draw_menu, send_rolling
from keno.casino.contests import display, reminders
from keno.casino.contests.display import Scoreboard
from keno.i18n import N_, _, ngettext
from keno.pictures.podium import podium
from keno.rules import Contest, ContestKind, ContestState, ServerSettings, contest
from keno.rules.contest import ATTENDANCE_PRIZE, POOL_PERCENTAGES
from keno.rules.draw import ROLL_SECONDS

MOST_NAMED_ON_PODIUM = 100  # one request's worth. The picture counts a large tie rather than naming it
_MOST_WINNERS_NAMED, _SHOWN_UNDER_PODIUM = 2, 5
_ENDINGS: dict[str, str] = {
    ContestState.EMPTY: N_("Nobody was in this Keno night, so it is over."),
    ContestState.CALLED_OFF: N_("This Keno night was called off, and pays no prizes."),
}


@scheduler.posts(partial(display.posts_due, kind=ContestKind.NIGHT))
async def _show(client: CasinoClient, night: Contest) -> None:
    """Brings the channel up to date. Draws and prizes were settled before this, and never wait for it."""
    casino, poster, now = client.casino, ChannelPoster(client, night.channel), client.casino.now()
    try:
        board = await display.scoreboard(casino, night, night.drawn)
        is_new = night.message_draw < night.drawn
        if is_new and board.draw.is_hidden(now):
            watch_id = NightControl.NIGHT_WATCH.id(night.number, *board.draw.id)
            title = _("Draw {draw} of {draws} is rolling", draw=night.drawn, draws=night.draws)
            if night.drawn == night.draws:
                title = _("The last draw is rolling")
            message = await send_rolling(poster, board.draw, f"🌙 {title}", watch_id)
            await display.post_tried(casino, night, message=message, again_in=ROLL_SECONDS)
        elif night.state == ContestState.CLOSING or not (night.message or night.drawn or night.is_open):
            # Its podium is posted once it is paid, and nothing if it ended without being announced.
            await display.post_tried(casino, night)
            return
        else:
            screen, edited = await _latest_screen(client, board), None if is_new else night.message
            # If it replaces a message that was deleted, Discord must not take it for a repeat of that one.
            purpose = f"night {board.draws[1].seed} {night.drawn} {edited}"
            message = await poster.edit_or_send(edited, screen, purpose)
            await display.post_tried(casino, night, message=message)
        if is_new and night.message:
            earlier = await display.scoreboard(casino, night, night.message_draw)
            with suppress(*POST_ERRORS):  # if it stays as it was, its buttons still work
                await poster.edit(night.message, _superseded(earlier))
    except Exception as error:
        failure = poster.failure(error, overdue_by=now - max(night.starts_at, night.rolls_until))
        await display.post_tried(casino, night, again_in=failure.retry_in, cause=failure.cause)


async def _latest_screen(client: CasinoClient, board: Scoreboard) -> Screen:
    casino, night = client.casino, board.contest
    if night.is_open and not night.drawn and casino.now() < night.pings_until:
        await display.about_to_ping(casino, night)
        reminded = await reminders.to_mention(casino, night.server, ContestKind.NIGHT)
        return _announcement(board, role=night.role, reminded=reminded)
    on_podium = board.podium[:MOST_NAMED_ON_PODIUM] if night.state == ContestState.FINISHED else []
    members = await client.names.look_up(night.server, [each.entrant.player for each in on_podium])
    return latest(board, members.names_for_pictures)


def latest(board: Scoreboard, names: Mapping[int, str]) -> Screen:
    """Returns the newest message, once any balls have landed. `names` are for the podium's picture."""
    if board.contest.state == ContestState.FINISHED:
        return _final_result(board, names)
    ending = _(_ENDINGS[board.contest.state]) if board.contest.state in _ENDINGS else ""
    if board.after:
        return _result(board, ending)
    return note(f"🌙 {ending}") if ending else _announcement(board)


def _superseded(board: Scoreboard) -> Screen:
    """Returns an earlier message without its countdown. It keeps the commitment that it showed."""
    if board.after:
        return _result(board, "")
    return note(
        "### 🌙 " + _("Keno night has begun"),
        terms_line(board.contest, board.settings),
        commitment_line(board.next_draw),
    )


def _announcement(board: Scoreboard, *, role: int | None = None, reminded: Sequence[int] = ()) -> Screen:
    """Returns the announcement. It notifies that role and those members, whom a later edit leaves out."""
    night, money = board.contest, board.settings.format_money
    pool = night.pool_with(max(len(board.entrants), contest.FEWEST_PLAYERS))
    first, second, third = (money(max(pool * share // 100, ATTENDANCE_PRIZE)) for share in POOL_PERCENTAGES)
    pinged = [*([mention_role(role)] if role else []), *map(mention_player, reminded)]
    who_is_in = players_line([each.player for each in board.entrants])
    screen = card(
        text(
            "## 🌙 " + _("Keno night"),
            terms_line(night, board.settings),
            f"🥇 {first} · 🥈 {second} · 🥉 {third}" if night.pool else None,
            small_print(_("The most points win, and first place takes three crowns."), *_pool_rules(board)),
        ),
        text(playing.next_draw_line(night), who_is_in or _("One tap enters you in every draw.")),
        row(join_button(night), remind_button()),
        text(f"-# 🔔 {' '.join(pinged)}" if pinged else None, commitment_line(board.next_draw)),
        colour=BLUE,
    )
    screen.ping_role, screen.ping_members = role, reminded
    return screen


def terms_line(night: Contest, settings: ServerSettings) -> str:
    if not night.pool:
        return ngettext("{count} draw, free entry.", "{count} draws, free entry.", night.draws)
    return ngettext(
        "{count} draw, free entry, a pool of up to **{pool}**.",
        "{count} draws, free entry, a pool of up to **{pool}**.",
        night.draws,
        pool=settings.format_money(night.pool),
    )


def _pool_rules(board: Scoreboard) -> Iterator[str]:
    money, night = board.settings.format_money, board.contest
    yield _("Play most of the draws, and you get at least {prize}.", prize=money(ATTENDANCE_PRIZE))
    if len(board.entrants) < contest.FEWEST_PLAYERS or (board.after and not board.winners):
        yield _("A contest takes two such players.")
    if night.pool_with(len(board.entrants)) < night.pool:
        yield _("Each of the first five adds {share} to the pool.", share=money(night.pool_with(1)))


def _result(board: Scoreboard, ending: str) -> Screen:
    night, draw = board.contest, board.draw
    is_lobby = night.is_open and board.after == night.drawn
    return card(
        text("### 🌙 " + _("Draw {draw} of {draws}", draw=draw.number, draws=night.draws)),
        text(drawn_line(draw.drawn_balls), f"**{playing.lead_line(board)}**"),
        text(*standing_lines(board)),
        text(playing.next_draw_line(night) if is_lobby else ending),
        row(
            button(_("My ticket"), NightControl.NIGHT_MINE.id(night.number), ButtonStyle.blurple),
            join_button(night) if is_lobby else None,
            button(_("Verify"), NightControl.NIGHT_VERIFY.id(night.number, *draw.id)),
        ),
        text(commitment_line(board.next_draw)) if board.after < night.draws else None,
        colour=BLUE,
    )


def _final_result(board: Scoreboard, names: Mapping[int, str]) -> Screen:
    night, draw = board.contest, board.draw
    title = _("Keno night, {date}", date=playing.format_date(night.starts_at, board.settings.zone))
    painting = partial(podium, title, playing.podium_steps(board, names))
    image = picture("podium.png", _("The podium. The standings follow in text."), painting)
    crowned = ""
    if night.crowns and (winners := [each.player for each in board.winners]):
        crowned = _("Three crowns go to {players}!", players=mention_some(winners, _MOST_WINNERS_NAMED))
    standings = standing_lines(board, _SHOWN_UNDER_PODIUM)
    verify_id = NightControl.NIGHT_VERIFY.id(night.number, *draw.id)
    return card(
        text("### 🏆 " + _("The night's podium")),
        image if board.podium else None,
        text(crowned and f"👑 {crowned}", *standings, small_print(*_closing_lines(board))),
        row(
            button(_("My ticket"), NightControl.NIGHT_MINE.id(night.number), ButtonStyle.blurple),
            remind_button(),
        ),
        draw_menu(verify_id, _("Verify a draw"), range(1, board.after + 1)),
        colour=GOLD,
    )


def _closing_lines(board: Scoreboard) -> Iterator[str]:
    night = board.contest
    if not board.winners or len(board.standings) < contest.PLAYERS_FOR_WHOLE_POOL:
        yield from _pool_rules(board)
    if night.drawn < night.draws:
        yield ngettext(
            "The night was cut short after {count} draw.",
            "The night was cut short after {count} draws.",
            night.drawn,
        )
    if board.next_night_at:
        yield _("The next night is {time}.", time=timestamp(board.next_night_at, "F"))
