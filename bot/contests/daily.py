"""A member claims the daily money here, which enters the daily draw. That draw's one post is here too."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import auto
from functools import partial

from bot.contests.playing import NightControl, format_date, remind_button
from bot.core import CasinoClient, Context, handles, keno, layout, notes, scheduler
from bot.core.layout import GOLD, GREEN, Answer, Component, Edit, Form, Screen, button, card, row, text
from bot.core.names import Members, show_names
from bot.core.notes import commitment_line, explain, mention_player, mention_some, small_print, timestamp
from bot.core.posts import ChannelPoster
from keno.casino.contests import daily, display, reminders
from keno.casino.contests.daily import OwnDay
from keno.casino.contests.display import Scoreboard
from keno.casino.players import gifts
from keno.i18n import N_, _, format_count, ngettext
from keno.pictures.podium import HitsRow, rows_of_hits
from keno.refusals import Refused
from keno.rules import DAY, MINUTE, Contest, ContestKind, commitment, format_numbers, parse_numbers
from keno.rules.contest import DAILY_SPOTS
from keno.rules.records import LeaderboardRow, month_of

_ROWS_POSTED, _ROWS_ON_A_CLAIM = 7, 5  # of players, as many as a phone has room for
_MOST_WINNERS_NAMED = 2
_NAMES_LAST = 2 * DAY  # every entrant was seen when they claimed, so Discord is seldom asked
_WAITS_FOR_NAMES = 30 * MINUTE  # after a restart it has to be, and answers for about 100 servers a minute


class DailyControl(layout.BaseControl):
    DAILY_QUICK = auto()
    DAILY_FORM = auto()
    DAILY_PICK = auto()


@keno.handler(N_("Claim today's free money, and enter the daily draw"), name="daily")
@handles(layout.Control.DAILY)
async def claim(context: Context) -> Answer:
    """Pays the daily. Later in the day it shows the player's entry, so that they can change its numbers."""
    casino, caller = context.casino, context.caller
    try:
        can_post = not context.why_not_posted(caller.channel)
        account, new_badges = await gifts.claim_daily(casino, caller, can_post=can_post)
    except Refused as refused:
        has_claimed = isinstance(refused.reasons[0], gifts.DailyClaimed)
        if has_claimed and (own := await daily.own(casino, caller)).today:
            return await _own_screen(context, own, *explain(refused.reasons))
        raise
    money, streak = account.settings.format_money, account.streak
    claimed, following = (money(gifts.daily_amount(account.settings, day)) for day in (streak, streak + 1))
    bankroll = money(account.bankroll)
    progress = small_print(
        _("That is day {day} of your streak. Your bankroll is **{amount}**.", day=streak, amount=bankroll),
        # Translators: the next daily money. Discord shows the time as "in 3 hours".
        _("The next is {amount}, {in_time}.", amount=following, in_time=timestamp(account.wallet.daily_next)),
    )
    heading = "### " + _("You claimed {amount}", amount=claimed)
    own = await daily.own(casino, caller)
    return await _own_screen(context, own, heading, progress, notes.badge_line(new_badges))


@handles(DailyControl.DAILY_FORM)
async def ask_for_numbers(context: Context) -> Answer:
    held = (await context.casino.view(context.caller)).wallet.daily_numbers
    hint = _("Choose {counts}, with spaces between them.", counts=DAILY_SPOTS)
    field = layout.labelled(_("Numbers from 1 to {last}", last=80), layout.text_box("numbers", held), hint)
    return Form(DailyControl.DAILY_PICK.id(), _("Your numbers for the daily draw"), [field])


@handles(DailyControl.DAILY_QUICK)
@handles(DailyControl.DAILY_PICK)
async def pick(context: Context) -> Answer:
    await daily.pick(context.casino, context.caller, context.fields.get("numbers", f"quick {DAILY_SPOTS}"))
    own = await daily.own(context.casino, context.caller)
    kept = _("Your numbers are now **{numbers}**.", numbers=own.account.wallet.daily_numbers)
    return Edit(await _own_screen(context, own, None if own.today else kept))


async def _own_screen(context: Context, own: OwnDay, *news: str | None) -> Screen:
    account, today, draw = own.account, own.today, own.draw
    if not today or not draw:
        next_step = notes.daily_button() if account.next_daily_at == 0 else layout.play_button()
        return card(text(*news), row(next_step), colour=GREEN)
    last_draw: Sequence[Component | None] = ()
    if board := own.unposted:
        image = await _picture(board, _ROWS_ON_A_CLAIM, partial(context.members, max_age=_NAMES_LAST))
        last_draw = image, text(small_print(_crown_line(board)))
    prize, in_time = account.settings.format_money(today.pool), timestamp(today.starts_at)
    terms = _("The most hits win the crown and {prize}. Draw: {in_time}.", prize=prize, in_time=in_time)
    last = ngettext("You had {count} hit last time.", "You had {count} hits last time.", own.last_hits or 0)
    return card(
        *last_draw,
        text(
            *news,
            "👑 " + _("You're in today's draw, with **{numbers}**.", numbers=account.wallet.daily_numbers),
            small_print(None if board else terms, None if own.last_hits is None else last),
        ),
        row(
            layout.play_button(),
            button(_("Quick pick"), DailyControl.DAILY_QUICK.id()),
            button(_("Choose numbers"), DailyControl.DAILY_FORM.id()),
            _verify_button(board) if board else remind_button(ContestKind.DAY),
        ),
        text(commitment_line(commitment(draw.seed))),
        colour=GREEN,
    )


@scheduler.posts(partial(display.posts_due, kind=ContestKind.DAY))
async def _show(client: CasinoClient, day: Contest) -> None:
    """Posts a day's result. If that can't be done, each member sees it with their next claim."""
    casino, poster, now = client.casino, ChannelPoster(client, day.channel), client.casino.now()
    if not day.channel:
        await display.post_tried(casino, day)
        return
    look_up = partial(client.names.look_up, day.server, max_age=_NAMES_LAST)
    try:
        board = await display.scoreboard(casino, day, after=1)
        pictured = await look_up(each.entrant.player for each in board.standings[:_ROWS_POSTED])
        if pictured.unanswered and now < day.rolls_until + _WAITS_FOR_NAMES:
            await display.post_tried(casino, day, again_in=MINUTE)
            return
        may_ping = now < day.pings_until
        reminded = await reminders.to_mention(casino, day.server, ContestKind.DAY) if may_ping else []
        image = await _picture(board, _ROWS_POSTED, look_up)
        screen = _post(board, image, await daily.leaders_of_month(casino, day, board.settings.zone), reminded)
        await show_names(screen, look_up)  # or the poster would ask Discord about the month's leaders
        if reminded:
            await display.about_to_ping(casino, day)
        await display.post_tried(casino, day, message=await poster.send(screen, f"day {board.draw.seed}"))
    except Exception as error:
        failure = poster.failure(error, overdue_by=now - day.rolls_until)
        await display.post_tried(casino, day, again_in=failure.retry_in, cause=failure.cause)


def _post(
    board: Scoreboard, image: Component, leaders: Sequence[LeaderboardRow], reminded: Sequence[int]
) -> Screen:
    day, zone = board.contest, board.settings.zone
    streak = ngettext(
        "This server has played {count} day in a row.",
        "This server has played {count} days in a row.",
        day.streak,
    )
    crowns = " · ".join(f"{mention_player(player)} (**{format_count(count)}**)" for player, count in leaders)
    is_final = month_of(day.starts_at, zone) != month_of(day.starts_at - 1, zone)
    tally = N_("🏆 The month's final crowns: {crowns}") if is_final else N_("Crowns this month: {crowns}")
    screen = card(
        text(small_print(*(["🔔"] if reminded else []), *map(mention_player, reminded))),
        image,
        text(f"**{_crown_line(board)}**", small_print(*_small_print(board), f"🔥 {streak}")),
        text(small_print(_(tally, crowns=crowns)) if leaders else None),
        row(notes.daily_button(), remind_button(ContestKind.DAY), _verify_button(board)),
        text(commitment_line(commitment(board.draw.seed))),
        colour=GOLD,
    )
    screen.ping_members, screen.silent = reminded, True
    return screen


def _crown_line(board: Scoreboard) -> str:
    if not (winners := board.winners):
        return _("Nobody takes the crown. It needs two players and a hit.")
    values = {
        "players": mention_some([each.player for each in winners], _MOST_WINNERS_NAMED),
        "prize": board.settings.format_money(winners[0].prize),
    }
    if len(winners) == 1:
        return "👑 " + _("{players} takes the crown, and {prize}!", **values)
    return "👑 " + _("{players} each take a crown, and {prize}!", **values)


def _small_print(board: Scoreboard) -> Iterable[str]:
    """Yields why one of several equals won, and how many played if the picture can't show them all."""
    winners, best = board.winners, board.standings[0].ticket
    if winners and sum(each.ticket.hits == best.hits for each in board.standings) > len(winners):
        yield _("Of equals, the one who got there first wins.")
    if (count := len(board.standings)) > _ROWS_POSTED:
        yield ngettext("{count} member played.", "{count} members played.", count)


def _verify_button(board: Scoreboard) -> Component:
    return button(_("Verify"), NightControl.NIGHT_VERIFY.id(board.contest.number, *board.draw.id))


async def _picture(
    board: Scoreboard, most: int, look_up: Callable[[list[int | None]], Awaitable[Members]]
) -> Component:
    shown, balls, rows = board.standings[:most], board.draw.drawn_balls, []
    names = (await look_up([each.entrant.player for each in shown])).names_for_pictures
    for entrant, ticket in shown:
        hits = [ball for ball in balls if ball in parse_numbers(ticket.numbers)]
        rows.append(HitsRow(name=names.get(entrant.player or 0, ""), hits=hits, is_crowned=bool(entrant.won)))
    title = _("Daily draw, {date}", date=format_date(board.contest.starts_at - 1, board.settings.zone))
    tally = ", ".join(f"{row.name or _('A player')} {len(row.hits)}" for row in rows)
    drawn = format_numbers(balls)
    alt_text = _("{title}. Drawn: {drawn}. Hits: {hits}.", title=title, drawn=drawn, hits=tally)
    return layout.picture("day.png", alt_text, partial(rows_of_hits, title, balls, rows))
