"""The daily draw is a contest of one draw. Claiming the daily enters it, and the end of the day draws it."""

from functools import partial

from keno import Value
from keno.casino import due
from keno.casino.contests import display, reminders, running
from keno.casino.contests.display import Scoreboard
from keno.casino.contests.joining import OpenContests
from keno.casino.core import Account, AccountView, Caller, Casino, LookUp, Transaction, limits
from keno.casino.tickets import own_numbers
from keno.i18n import current_language
from keno.parsing.numbers import read_numbers
from keno.rules import DIRECT_MESSAGES, STANDARD_BOARD, SharedDraw, format_numbers, parse_numbers
from keno.rules.calendar import day_of, end_of
from keno.rules.contest import DAILY_SPOTS, DAILY_TABLE, Contest, ContestKind, ContestState
from keno.rules.records import Leaderboard, LeaderboardRow, month_of
from keno.store import contests, ranks

_LEADERS_SHOWN = 3


class OpenDays(OpenContests):
    """Each server has today's draw, which is stored only once somebody has entered it."""

    async def _find(self, server: int) -> Contest | None:
        transaction, settings = self._transaction, self._transaction.settings(server)
        if server == DIRECT_MESSAGES or not settings.daily_draw:
            return None
        last, today = await contests.last_day(transaction.sql, server), day_of(transaction.now, settings.zone)
        if last and last.is_open and transaction.now < last.starts_at:
            return last
        return Contest(
            server=server,
            channel=0,
            draws=1,
            pool=settings.daily,
            number=await contests.next_number(transaction.sql, server),
            kind=ContestKind.DAY,
            starts_at=(ends_at := end_of(today, settings.zone)),
            state=ContestState.OPEN,
            due_at=ends_at,
            paytable=DAILY_TABLE.digest,
            streak=last.streak + 1 if last and day_of(last.starts_at, settings.zone) >= today else 1,
        )


def enter(account: Account, *, can_post: bool) -> None:
    """Enters a player who is claiming the daily. `can_post` says whether the bot can post where they are."""
    caller, wallet = account.caller, account.wallet
    reminders.keep_up(account)
    if not (today := account.loaded(OpenDays).by_server.get(caller.server)) or limits.on_break(account):
        return
    wallet.daily_numbers = wallet.daily_numbers or format_numbers(STANDARD_BOARD.quick_pick(DAILY_SPOTS))
    today.enter(caller.player, parse_numbers(wallet.daily_numbers))
    day = today.row
    day.language = day.language or current_language.get().code
    is_allowed = account.settings.allows_channel(caller.channel, caller.parent_channel)
    if can_post and is_allowed and not day.channel:
        day.channel, day.parent_channel = caller.channel, caller.parent_channel


async def pick(casino: Casino, caller: Caller, typed: str) -> None:
    """Changes the player's numbers for every day to come, and for today if they are in its draw."""
    written = await own_numbers.written_out(casino, caller, typed, STANDARD_BOARD)

    def decide(account: Account) -> None:
        limits.check_not_on_break(account)
        numbers = read_numbers(written, [DAILY_SPOTS], parse_numbers(account.wallet.daily_numbers))
        account.wallet.daily_numbers = format_numbers(numbers)
        today = account.loaded(OpenDays).by_server.get(caller.server)
        if today and caller.player in today.entrants:
            today.enter(caller.player, numbers)

    await casino.update(caller, decide, needs=OpenDays)


async def follow_zone(transaction: Transaction, server: int, zone: str) -> None:
    """Moves today's draw to the end of the day in the server's new time zone."""
    day = await contests.last_day(transaction.sql, server)
    if day and day.is_open and transaction.now < day.starts_at:
        day.starts_at = day.due_at = end_of(day_of(transaction.now, zone), zone)
        await contests.save(transaction.sql, day)


@due.finds(due.Turn.CONTESTS)
async def _days_due(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await contests.due(casino.reader, "due_at", casino.now(), ContestKind.DAY)
    return [
        due.Job(day.due_at, day.server, partial(_end, casino, day, look_up), is_unhurried=True)
        for day in found
    ]


async def _end(casino: Casino, day: Contest, look_up: LookUp) -> None:
    """Draws the day and pays it, with no wait between the two since it has no animation."""
    await running.advance(casino, day, look_up)
    if day.is_open and (drawn := await contests.find(casino.reader, day.server, day.number)):
        await running.advance(casino, drawn, look_up)


class OwnDay(Value):
    """An own day is what a player's claim shows of the daily draw."""

    account: AccountView
    today: Contest | None = None  # if they are in it
    draw: SharedDraw | None = None  # today's
    last_hits: int | None = None  # in the last one that they were in
    unposted: Scoreboard | None = None  # that one, or else the server's last, if no channel has shown it


async def own(casino: Casino, caller: Caller) -> OwnDay:
    sql, server, account = casino.reader, caller.server, await casino.view(caller)
    if not account.settings.daily_draw:
        return OwnDay(account=account)
    await casino.heartbeat.catch_up()  # since it shows a commitment
    today = await contests.last_day(sql, server)
    entered = await contests.entrants_among(sql, today, [caller.player]) if today and today.is_open else []
    if not today or not entered or entered[0].withdrawn:
        return OwnDay(account=account)
    entry = await contests.last_daily_entry(sql, server, caller.player)
    earlier = (
        await contests.find(sql, server, entry.contest) if entry else None,
        await contests.latest(sql, server, ContestState.FINISHED, kind=ContestKind.DAY),
    )
    unposted = next((day for day in earlier if day and not day.message and not day.post_due_at), None)
    return OwnDay(
        account=account,
        today=today,
        draw=(await contests.draws(sql, today))[1],
        last_hits=(await contests.tickets_of(sql, entry))[0].hits if entry else None,
        unposted=await display.scoreboard(casino, unposted, after=1) if unposted else None,
    )


async def leaders_of_month(casino: Casino, day: Contest, zone: str) -> list[LeaderboardRow]:
    """Returns those with the most crowns in the month of that day, which ended when it was drawn."""
    month = month_of(day.starts_at - 1, zone)
    return await ranks.leaders(casino.reader, day.server, Leaderboard.CROWNS, 0, _LEADERS_SHOWN, period=month)
