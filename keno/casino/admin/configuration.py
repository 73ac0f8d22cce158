"""Admins see and change a server's settings and schedules here. What they typed is read and checked."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from keno import Value
from keno.casino.contests import daily, planning
from keno.casino.core import Caller, Casino, Transaction
from keno.casino.core.admins import admin_transaction
from keno.casino.core.announcements import NO_REFUND, Refunded, ScheduleSet, SettingsEdited
from keno.casino.live import display, jackpot
from keno.casino.live.channels import LiveChannel
from keno.casino.live.settlement import refund_and_tell
from keno.casino.tickets.drafts import on_standard_board
from keno.i18n import N_, local_figure, translate
from keno.parsing.amounts import AmbiguousAmount, read_amount, read_count
from keno.parsing.paytable_files import NoSuchTable
from keno.parsing.schedules import read_schedule
from keno.parsing.text import normalize, plain_text
from keno.parsing.zones import read_zone
from keno.refusals import ChannelMention, Label, OneOf, Reasons, Refusal, Refused, Unreadable
from keno.rules import Money, PayTable, ServerSettings
from keno.rules.calendar import ClockSchedule, next_month, next_scheduled, same_clock_time
from keno.rules.money import currency_sign, plain_figure
from keno.rules.settings import SETTINGS, GiftRule, Kind, Setting
from keno.store import live, rentals, servers
from keno.store.rows import DrawState

NO_GIFTS = "none"  # admins choose it among the gift rules, and it is stored as the `gifts` switch


class UnreadableSetting(Refusal):
    sentence = N_("{setting}: {reason}")
    setting: Label
    reason: Refusal


class NotACount(Unreadable):
    sentence = N_("{typed} is not a whole number from {least} to {most}. Try {example}.")
    least: int
    most: int
    example: str


class NotAnAllowedAmount(Unreadable):
    sentence = N_("{typed} is not an amount from {least} to {most}. Try {example}.")
    least: Money
    most: Money
    example: str


class NotWeekly(Unreadable):
    sentence = N_("{typed} is not one weekday and a time. Try `Sunday 20:00` or `Friday at 8pm`.")


class JoinTableNotAllowed(Refusal):
    sentence = N_("Join can't use {table}, which is not an allowed table. Choose {tables}.")
    table: str
    tables: OneOf


class JoinTableOnOtherBoard(Refusal):
    sentence = N_("Join can't use {table}, since live draws and nights are always 20 of 80.")
    table: str


class NoLiveTable(Refusal):
    sentence = N_("Live draws are always 20 of 80. Allow a table for that board, or turn live draws off.")


class JoinSpotsNotOnTable(Refusal):
    sentence = N_("Join's spots have to be {spots}, since it plays on {table}.")
    table: str
    spots: OneOf


class ScheduledChannelNotAllowed(Refusal):
    sentence = N_(
        "Keno can't be played in {channel}, so it can't have a schedule. "
        "Allow it in `/keno-admin settings` first."
    )
    channel: ChannelMention


class SettingsOverview(Value):
    settings: ServerSettings
    tables: Mapping[str, PayTable]  # all that the host has
    season: int
    season_at: int | None
    schedules: Mapping[int, str]  # by channel
    last_failures: Mapping[int, str]  # by channel: why the bot last failed to post there
    refunded: Refunded = NO_REFUND  # by the change that was just made


async def read(casino: Casino, server: int) -> SettingsOverview:
    row = await casino.server(server)
    return SettingsOverview(
        settings=casino.config.settings_of(row),
        tables=casino.config.tables,
        season=row.season,
        season_at=row.season_at,
        schedules=await display.schedules(casino, server),
        last_failures=await servers.last_failures(casino.reader, server),
    )


async def change(
    casino: Casino, admin: Caller, changes: Mapping[str, Any], schedule: str | None = None
) -> SettingsOverview:
    """Applies all `changes`, and any `schedule` of the admin's channel, or none. Text comes as typed."""
    async with admin_transaction(casino, admin) as transaction:
        refunded = await apply(transaction, admin, changes)
        if schedule is not None:
            await _set_schedule(transaction, admin, read_schedule(schedule))
    return replace(await read(casino, admin.server), refunded=refunded)


async def apply(transaction: Transaction, admin: Caller, changes: Mapping[str, Any]) -> Refunded:
    """Changes settings within a transaction, and returns what turning live draws off refunded."""
    before, row = transaction.settings(admin.server), transaction.servers[admin.server]
    after = _read_changes(before, changes, transaction.config.tables)
    if after == before:
        return NO_REFUND
    row.settings = json.dumps(after.changes_from(transaction.config.default_settings))
    edited = SettingsEdited(before=before.changes_from(after), after=after.changes_from(before))
    serial = edited.log(transaction, admin.server, admin.player)
    if before.log_channel and before.log_channel != after.log_channel:  # its readers learn why it goes quiet
        transaction.announce(admin.server, before.log_channel, "action", serial=serial)
    await _apply_consequences(transaction, admin.server, before, after)
    if before.live and not after.live:
        return await refund_and_tell(transaction, admin.server, admin.player)
    return NO_REFUND


def _read_changes(
    before: ServerSettings, changes: Mapping[str, Any], tables: Mapping[str, PayTable]
) -> ServerSettings:
    if rule := changes.get("gift_rule"):
        gifts = rule != NO_GIFTS
        changes = {**changes, "gifts": gifts, "gift_rule": rule if gifts else before.gift_rule}
    symbols = before.symbol, changes.get("symbol", before.symbol).strip()
    values, reasons = {}, Reasons()
    for name, given in changes.items():
        try:
            values[name] = _read_value(SETTINGS[name], given, getattr(before, name), symbols, tables)
        except Refused as refused:
            label = Label(SETTINGS[name].label)
            reasons += (UnreadableSetting(setting=label, reason=reason) for reason in refused.reasons)
    after = replace(before, **values)
    after.check(reasons, tables)
    allowed = [name for name in tables if after.allows_table(name)]
    for_live_draws = [name for name in on_standard_board(tables) if name in allowed]
    # Join's ticket is checked only when it is edited. If its table is taken away, it uses the default.
    if values.keys() & {"join_table", "join_spots"} and after.join_table:
        with reasons.collecting():
            _check_join_ticket(after, tables, for_live_draws)
    if values.keys() & {"live", "tables"} and after.live and allowed and not for_live_draws:
        reasons.append(NoLiveTable())
    reasons.raise_if_any()
    return after


def _check_join_ticket(settings: ServerSettings, tables: Mapping[str, PayTable], allowed: list[str]) -> None:
    name = settings.join_table
    if name in tables and name not in on_standard_board(tables):
        raise Refused(JoinTableOnOtherBoard(table=name))
    if name not in allowed:
        raise Refused(JoinTableNotAllowed(table=name, tables=OneOf(allowed)))
    if settings.join_spots and settings.join_spots not in tables[name].spots:
        raise Refused(JoinSpotsNotOnTable(table=name, spots=OneOf(tables[name].spots)))


def _read_value(
    setting: Setting, given: Any, current: Any, symbols: Sequence[str], tables: Collection[str]
) -> Any:
    """An unreadable figure's refusal suggests the `current` one, which is sure to fit the other settings."""
    least, most = setting.limits or (0, 0)
    match setting.kind:
        case Kind.AMOUNT if setting.if_empty and normalize(given) in ("off", "none"):
            return 0
        case Kind.AMOUNT:  # which may carry the old symbol, or a new one that comes in the same form
            carried = [symbol for symbol in symbols if plain_text(currency_sign(symbol)) in plain_text(given)]
            try:
                return read_amount(given, max(carried, key=len, default="$"), zero=True)
            except Refused as refused:
                if isinstance(refused.reasons[0], AmbiguousAmount):
                    raise
            low, high = Money(least, symbols[0]), Money(most, symbols[0])
            example = local_figure(plain_figure(current).removesuffix(".00"))
            raise Refused(NotAnAllowedAmount(typed=given, least=low, most=high, example=example))
        case Kind.COUNT | Kind.ODDS:
            if (count := _read_odds(given) if setting.kind is Kind.ODDS else read_count(given)) is None:
                raise Refused(NotACount(typed=given, least=least, most=most, example=str(current)))
            return count
        case Kind.SCHEDULE:
            return _read_weekly_time(given)
        case Kind.GIFT_RULE:
            return GiftRule(given).value
        case Kind.ZONE:
            return read_zone(given)
        case Kind.SYMBOL:
            return given.strip()
        case Kind.TABLE if given not in tables and (given or not setting.if_empty):
            raise Refused(NoSuchTable(typed=given, tables=OneOf(list(tables))))
    return given


def _read_odds(typed: str) -> int | None:
    """Returns the 250 of `1 in 250`, in English or the admin's language, or of `1/250` or `1:250`."""
    before, after = map(plain_text, translate("1 in {odds}").split("{odds}", 1))
    own_start = " ?".join(map(re.escape, before.split()))
    figure = re.sub(rf"^(1 ?(in|/|:)|{own_start})", "", plain_text(typed))
    return read_count(figure.removesuffix(after).strip())


def _read_weekly_time(typed: str) -> str:
    with suppress(Refused):
        stored = read_schedule(typed)
        if ":" in stored and len(ClockSchedule.from_stored(stored).weekdays) == 1:
            return stored
    raise Refused(NotWeekly(typed=typed))


async def _apply_consequences(
    transaction: Transaction, server: int, before: ServerSettings, after: ServerSettings
) -> None:
    row = transaction.servers[server]
    if before.jackpot and not after.jackpot:
        await jackpot.end_week(transaction, server)
    if before.zone != after.zone:
        row.jackpot_at = row.jackpot_at and same_clock_time(row.jackpot_at, before.zone, after.zone)
        row.season_at = row.season_at and same_clock_time(row.season_at, before.zone, after.zone)
        await daily.follow_zone(transaction, server, after.zone)
        await planning.follow_zone(transaction, server, before.zone, after.zone)
        for scheduled in await live.scheduled_channels(transaction.sql, server):
            await _follow_schedule(transaction, await LiveChannel.load(transaction, server, scheduled.id))
    if before.jackpot_time != after.jackpot_time:
        row.jackpot_at = row.jackpot_at and next_scheduled(after.jackpot_time, transaction.now, after.zone)
    if before.monthly_seasons != after.monthly_seasons:
        row.season_at = next_month(transaction.now, after.zone) if after.monthly_seasons else None
    if before.champion_role != after.champion_role:
        await rentals.dethrone(transaction.sql, server, transaction.now)
        await servers.set_last_failure(transaction.sql, server, 0, "", transaction.now)
    for channel in {before.log_channel, before.season_channel} - {after.log_channel, after.season_channel}:
        await _drop_warning(transaction, server, channel)


async def _drop_warning(transaction: Transaction, server: int, channel: int | None) -> None:
    """Forgets why the bot last failed to post in a channel, unless it is still set to post there."""
    settings, scheduled = transaction.settings(server), await live.scheduled_channels(transaction.sql, server)
    in_use = settings.home_channel, settings.log_channel, settings.season_channel, *(c.id for c in scheduled)
    if channel and channel not in in_use:
        await servers.set_last_failure(transaction.sql, server, channel, "", transaction.now)


async def _set_schedule(transaction: Transaction, admin: Caller, schedule: str) -> None:
    settings = transaction.settings(admin.server)
    if schedule and not settings.allows_channel(admin.channel, admin.parent_channel):
        raise Refused(ScheduledChannelNotAllowed(channel=ChannelMention(admin.channel)))
    channel = await LiveChannel.load(transaction, admin.server, admin.channel)
    if channel.row.schedule != schedule:
        action = ScheduleSet(channel=admin.channel, before=channel.row.schedule, schedule=schedule)
        action.log(transaction, admin.server, admin.player)
        channel.row.schedule = schedule
        await _follow_schedule(transaction, channel)
        await _drop_warning(transaction, admin.server, admin.channel)


async def _follow_schedule(transaction: Transaction, channel: LiveChannel) -> None:
    """Saves the channel, and moves its open draw, if it has one, to the time that now applies."""
    draw = channel.upcoming_draws()[0]
    if draw.state == DrawState.OPEN:
        channel.start_countdown(draw)
        draw.lobby_due_at = transaction.now if draw.has_lobby else None
    await channel.save()
