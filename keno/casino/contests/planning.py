"""Admins plan nights, and each opens when its time comes. A server can plan one that repeats and one more."""

from contextlib import suppress
from copy import copy
from dataclasses import fields, replace
from functools import partial
from typing import NamedTuple

from keno import Value
from keno.casino import due
from keno.casino.contests import running
from keno.casino.core import Caller, Casino, LookUp, Transaction
from keno.casino.core.admins import admin_transaction
from keno.casino.core.announcements import Action, holds
from keno.i18n import N_, current_language
from keno.parsing.amounts import read_amount
from keno.parsing.schedules import read_moment, read_schedule
from keno.parsing.text import WORDS_FOR_OFF, normalize
from keno.refusals import ChannelMention, Refusal, Refused, Unreadable
from keno.rules import HOUR, Cents, Contest, ContestKind, ContestState, Money, ServerSettings, contest
from keno.rules.calendar import next_scheduled, same_clock_time
from keno.rules.contest import MOST_NIGHT_DRAWS, NIGHT_TABLE
from keno.rules.money import MAX_STAKE
from keno.rules.settings import Kind
from keno.store import contests

_LEAST_APART = 12 * HOUR  # between a schedule's nights, so that no change of plan or zone repeats an evening


class NightIsOn(Refusal):
    sentence = N_("A night is already on in {channel}. `/keno-admin night` can call it off.")
    channel: ChannelMention


class NoNightPlanned(Refusal):
    sentence = N_(
        "No night is planned, so nothing changed. Give `start` too, like `now` or `Fridays at 8pm`."
    )


class NoNightOn(Refusal):
    sentence = N_("That night is already over.")


class NightNeedsTime(Unreadable):
    sentence = N_("{typed} has no time of day. Try `now`, `daily 20:00` or `Fridays at 8pm`.")


class NightChannelNotAllowed(Refusal):
    sentence = N_("Keno can't be played in {channel}. Allow it in `/keno-admin settings`, or choose another.")
    channel: ChannelMention


class WrongNightDraws(Refusal):
    sentence = N_("A night has from 1 to {most} draws.")
    most: int


class PoolTooLarge(Refusal):
    sentence = N_("The prize pool can be at most {most}.")
    most: Money


class NightInput(Value):
    """The input is the command's options. One that is None stays as it was planned, or takes its default."""

    start: str | None = None
    channel: int | None = None
    parent_channel: int | None = None
    draws: int | None = None
    prize: str | None = None
    role: int | None = None

    @property
    def starts_now(self) -> bool:
        return normalize(self.start or "") == "now"


class NightSet(Action, stored_as="night"):
    """The admin log keeps these of a night's options."""

    channel: int = holds(Kind.CHANNEL)
    starts_at: int = holds(Kind.MOMENT)
    schedule: str = holds(Kind.SCHEDULE)
    pool: Cents = holds(Kind.AMOUNT)
    draws: int = 0
    role: int | None = holds(Kind.ROLE, default=None)


class NightCalledOff(NightSet, stored_as="night_off"):
    """A night was called off, or its plan was removed."""


class Planned(NamedTuple):
    changed: list[Contest]  # those that were planned or announced already
    moved: Contest | None  # an announced night as it stood, if it has gone to another channel


async def plan(casino: Casino, admin: Caller, typed: NightInput) -> Planned:
    """Starts, plans or turns off a night. Without `start`, it changes every night that has had no draw."""
    async with admin_transaction(casino, admin) as transaction:
        return await apply(transaction, admin, typed)


async def apply(transaction: Transaction, admin: Caller, typed: NightInput) -> Planned:
    planned = await contests.planned(transaction.sql, admin.server)
    on_now = await contests.latest(transaction.sql, admin.server, ContestState.OPEN)
    announced = copy(on_now) if on_now and not on_now.drawn else None
    changed: list[Contest] = []
    if typed.start is None:
        if not (changed := [*filter(None, [announced]), *planned]):
            raise Refused(NoNightPlanned())
    elif typed.starts_now and on_now:
        raise Refused(NightIsOn(channel=ChannelMention(on_now.channel)))
    elif typed.starts_now:
        night = await _new_night(transaction, admin)
        _open(transaction, night)
        await _change(transaction, admin, night, typed)
    elif normalize(typed.start) in WORDS_FOR_OFF:
        await _turn_off(transaction, admin, planned, announced)
    else:
        changed = await _plan_start(transaction, admin, typed, planned, announced)
    for night in changed:
        await _change(transaction, admin, night, typed)
    moved = on_now if on_now and announced and announced.channel != on_now.channel else None
    return Planned(changed=changed, moved=moved)


async def call_off(casino: Casino, admin: Caller, number: int) -> None:
    """Ends the night that is on, with no prizes. Those that are planned stay."""
    async with admin_transaction(casino, admin) as transaction:
        night = await contests.latest(transaction.sql, admin.server, ContestState.OPEN)
        if not night or night.number != number:
            raise Refused(NoNightOn())
        await _call_off(transaction, admin, night)


async def follow_zone(transaction: Transaction, server: int, old_zone: str, new_zone: str) -> None:
    """Planned nights keep their time on the clock when the server's time zone changes."""
    for night in await contests.planned(transaction.sql, server):
        if night.schedule:
            _set_start(night, await _next_start(transaction, night))
        else:
            _set_start(night, same_clock_time(night.starts_at, old_zone, new_zone))
        await contests.save(transaction.sql, night)


async def _plan_start(
    transaction: Transaction,
    admin: Caller,
    typed: NightInput,
    planned: list[Contest],
    announced: Contest | None,
) -> list[Contest]:
    """Plans a night, or moves the one of its kind. Returns the earlier nights that the options apply to."""
    zone = transaction.settings(admin.server).zone
    schedule, asked_for = _read_start(typed.start or "", transaction.now, zone)
    tonight = []
    if announced and _is_the_same_night(announced, schedule, asked_for):
        tonight = [announced]
        if asked_for != announced.starts_at:
            _set_first_draw(transaction, announced, asked_for)
    if tonight and not schedule:
        return tonight
    replaced = next((each for each in planned if bool(each.schedule) == bool(schedule)), None)
    night = replaced or await _new_night(transaction, admin)
    night.schedule = schedule
    # A schedule that begins with the night that is announced goes on from the one after it.
    after = asked_for if tonight else 0
    _set_start(night, await _next_start(transaction, night, after) if schedule else asked_for)
    if replaced:
        return [*tonight, replaced]
    await _change(transaction, admin, night, typed)
    return tonight


def _is_the_same_night(announced: Contest, schedule: str, asked_for: int) -> bool:
    """Returns whether a new time corrects that night. A plan of the other kind must name its very time."""
    leeway = _LEAST_APART if bool(schedule) == bool(announced.schedule) else running.LATEST
    return abs(asked_for - announced.starts_at) <= leeway


def _read_start(typed: str, now: int, zone: str) -> tuple[str, int]:
    """Returns the schedule, which is blank for a single date, and the time of the first night."""
    schedule = ""
    with suppress(Refused):
        schedule = read_schedule(typed)
    if schedule.isdecimal():
        raise Refused(NightNeedsTime(typed=typed))
    return schedule, next_scheduled(schedule, now, zone) if schedule else read_moment(typed, now, zone)


async def _new_night(transaction: Transaction, admin: Caller) -> Contest:
    number = await contests.next_number(transaction.sql, admin.server)
    return Contest(admin.server, admin.channel, admin.parent_channel, number=number)


async def _turn_off(
    transaction: Transaction, admin: Caller, planned: list[Contest], announced: Contest | None
) -> None:
    """Removes the plans, and calls off an announced night. One that has had a draw plays on."""
    for night in planned:
        await contests.remove(transaction.sql, night)
        _log(transaction, admin, NightCalledOff, night)
    if announced:
        await _call_off(transaction, admin, announced)


async def _call_off(transaction: Transaction, admin: Caller, night: Contest) -> None:
    running.end(transaction, night, ContestState.CALLED_OFF)
    await contests.save(transaction.sql, night)
    _log(transaction, admin, NightCalledOff, night)


async def _change(transaction: Transaction, admin: Caller, night: Contest, typed: NightInput) -> None:
    """Gives the night the options that were typed, and saves and logs it."""
    settings = transaction.settings(night.server)
    if typed.channel not in (None, night.channel):
        night.message = None  # so that it is announced again
    night.language = current_language.get().code
    if typed.channel:
        night.channel, night.parent_channel = typed.channel, typed.parent_channel
    if typed.role:
        night.role = typed.role
    if typed.draws is not None:
        night.draws = typed.draws
    if typed.prize is not None:
        night.pool = read_amount(typed.prize, settings.symbol, zero=True)
    if not 1 <= night.draws <= MOST_NIGHT_DRAWS:
        raise Refused(WrongNightDraws(most=MOST_NIGHT_DRAWS))
    if night.pool > MAX_STAKE:
        raise Refused(PoolTooLarge(most=settings.money(MAX_STAKE)))
    if not settings.allows_channel(night.channel, night.parent_channel):
        raise Refused(NightChannelNotAllowed(channel=ChannelMention(night.channel)))
    if night.is_open:
        await running.commit_to_draws(transaction, night)
    await contests.save(transaction.sql, night)
    _log(transaction, admin, NightSet, night)


def _log(transaction: Transaction, admin: Caller, action: type[NightSet], night: Contest) -> None:
    detail = {each.name: getattr(night, each.name) for each in fields(action)}
    action(**detail).log(transaction, admin.server, admin.player)


@due.finds(due.Turn.CONTESTS)
async def _steps_due(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await contests.due(casino.reader, "due_at", casino.now(), ContestKind.NIGHT)
    # A night that is under way goes first, and then a single date before a schedule.
    found.sort(key=lambda night: (night.state == ContestState.PLANNED, night.schedule))
    return [due.Job(night.due_at, night.server, partial(_step, casino, night, look_up)) for night in found]


async def _step(casino: Casino, found: Contest, look_up: LookUp) -> None:
    if found.state != ContestState.PLANNED:
        await running.advance(casino, found, look_up)
        return
    async with casino.transaction(found.server) as transaction:
        if night := await running.still_due(transaction, found):
            await _open_or_skip(transaction, night)
            await contests.save(transaction.sql, night)


async def _open_or_skip(transaction: Transaction, night: Contest) -> None:
    sql, now, planned_for = transaction.sql, transaction.now, night.starts_at
    on_now = await contests.latest(sql, night.server, ContestState.OPEN)
    if not running.can_be_held(transaction, night, planned_for):
        night.state, night.due_at = ContestState.SKIPPED, None
    elif on_now and on_now.starts_at >= planned_for:
        # A single date and a schedule name the same time. That is one night, and it counts as the schedule's.
        night.state, night.due_at = ContestState.SKIPPED, None
        await contests.save(sql, replace(on_now, schedule=on_now.schedule or night.schedule))
    elif on_now:
        night.due_at = now + running.RETRY_SECONDS
        return
    else:
        _open(transaction, night)
        await running.commit_to_draws(transaction, night)
    if night.schedule:
        following = night.repeated(await contests.next_number(sql, night.server))
        _set_start(following, await _next_start(transaction, night, planned_for))
        await contests.save(sql, following)


def _open(transaction: Transaction, night: Contest) -> None:
    """Opens the night to entrants. Its draws still need their seeds."""
    # A server can leave Join to each player's own spots, but in a night everyone starts equal.
    night.spots = transaction.settings(night.server).join_spots or ServerSettings.join_spots
    night.state, night.paytable = ContestState.OPEN, NIGHT_TABLE.digest
    _set_first_draw(transaction, night, night.starts_at)
    night.pings_until = night.starts_at


def _set_first_draw(transaction: Transaction, night: Contest, wanted: int) -> None:
    """Sets the first draw so that, however late a night is announced or moved, a whole lobby time is left."""
    soonest = transaction.now + transaction.settings(night.server).lobby_seconds
    night.starts_at = night.due_at = max(wanted, soonest)


def _set_start(night: Contest, starts_at: int) -> None:
    night.starts_at, night.due_at = starts_at, starts_at - contest.ANNOUNCED_AHEAD


async def _next_start(transaction: Transaction, night: Contest, after: int = 0) -> int:
    """Returns the next time that the night's schedule gives."""
    rested_at = await contests.last_scheduled_at(transaction.sql, night.server) + _LEAST_APART
    zone = transaction.settings(night.server).zone
    return next_scheduled(night.schedule, max(after, rested_at, transaction.now), zone)
