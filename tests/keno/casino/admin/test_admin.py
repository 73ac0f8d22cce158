"""Admins' money, resets, settings and seasons."""

import asyncio
import re

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, configuration, seasons
from keno.casino.admin.bankrolls import RemovingTooMuch
from keno.casino.admin.seasons import SeasonOver
from keno.casino.core import announcements
from keno.casino.core.announcements import SeasonEnded
from keno.casino.core.caller import ServersOnly
from keno.casino.core.transaction import AlreadyDone
from keno.casino.live import display
from keno.casino.players import gifts, history, leaderboards
from keno.casino.players.gifts import BankrollFull, NoProfit
from keno.casino.shop import roles
from keno.parsing.amounts import Negative, NotPositive
from keno.refusals import Markup, Refused
from keno.rules.money import MAX_BANKROLL
from keno.rules.records import DIRECT_MESSAGES, Leaderboard
from keno.rules.settings import SETTINGS
from keno.store import ledger
from keno.store.rows import LiveDraw, Rental, TicketRow
from tests.keno.casino.audit import everything, rows
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    OTHER_SERVER,
    SERVER,
    bankroll,
    buy,
    caller,
    catch,
    fund,
    refused,
    rule,
    wait,
)
from tests.keno.conftest import moment

pytestmark = pytest.mark.database


async def rank(casino, player, hits):
    """Twenty $1 rounds, of which only the first wins."""
    for round_hits in (hits, *[0] * 19):
        await catch(casino, round_hits, "1", player)


async def test_money_is_changed_through_the_ledger_and_logged(casino):
    await rule(casino, log_channel=OTHER_CHANNEL)
    steps = (("add", "50"), ("remove", "30"), ("set", "0"))
    assert [(await bankrolls.adjust(casino, caller(BOSS), caller(ANN), *step)).after for step in steps] == [
        150_00,
        120_00,
        0,
    ]
    latest = (await history.page(casino, caller())).entries[0]
    assert (latest.reason, latest.amount, latest.actor) == ("admin", -120_00, BOSS)
    told = [await announcements.read(casino, notice) for notice in await announcements.due(casino)]
    assert told == (await announcements.latest_actions(casino, SERVER, 0, 10))[::-1]
    assert [news.target for news in told[1:]] == [ANN] * 3
    assert {each.channel for each in await announcements.due(casino)} == {OTHER_CHANNEL}
    assert not await announcements.latest_actions(casino, OTHER_SERVER, 0, 10)


async def test_a_notice_is_kept_until_it_is_told(casino, clock):
    await rule(casino, log_channel=CHANNEL)
    (notice,) = await announcements.due(casino)
    await announcements.tried(casino, notice, "Send Messages", retry_in=30)
    assert await announcements.due(casino) == []
    assert (await configuration.read(casino, SERVER)).last_failures == {CHANNEL: "Send Messages"}
    clock.advance(30)
    await announcements.tried(casino, *await announcements.due(casino))
    assert (await announcements.due(casino), (await configuration.read(casino, SERVER)).last_failures) == (
        [],
        {},
    )


async def test_bad_amounts_change_nothing(casino):
    before = await everything(casino)
    for how, typed, why in (
        ("remove", "100.01", RemovingTooMuch),
        ("add", "-5", NotPositive),
        ("set", "-5", Negative),
        ("add", str(MAX_BANKROLL // 100), BankrollFull),
    ):
        with refused(why):
            await bankrolls.adjust(casino, caller(BOSS), caller(ANN), how, typed)
    assert await everything(casino) == before


CHANGES = {
    "adjust": lambda casino, boss: bankrolls.adjust(casino, boss, caller(ANN), "add", "5"),
    "reset a player": lambda casino, boss: bankrolls.reset_player(casino, boss, ANN),
    "reset the server": bankrolls.reset_server,
    "settings": lambda casino, boss: configuration.change(casino, boss, {"start": "5"}),
    "season": lambda casino, boss: seasons.end_now(casino, boss, 1),
}


@pytest.mark.parametrize("name", CHANGES)
async def test_a_change_is_made_once_and_in_one_server(casino, name):
    await catch(casino, 0, server=OTHER_SERVER)
    await CHANGES[name](casino, request := caller(BOSS))
    assert await ledger.request(casino.reader, request.request_id)
    await catch(casino, 0, "1")
    before = await everything(casino)
    with refused(AlreadyDone):
        await CHANGES[name](casino, request)
    assert await everything(casino) == before
    assert await bankroll(casino, ANN, OTHER_SERVER) == 90_00


async def test_nobody_is_the_admin_of_direct_messages(casino):
    for action in CHANGES.values():
        with refused(ServersOnly):
            await action(casino, caller(BOSS, DIRECT_MESSAGES))


async def test_resetting_a_player_refunds_first_and_keeps_history(casino):
    await catch(casino, 5)
    await buy(casino, draws=2)
    await buy(casino, player=BOB)
    reset, _refunded = await bankrolls.reset_player(casino, caller(BOSS), ANN)
    assert (reset.before, reset.after, await bankroll(casino, BOB)) == (290_00, 100_00, 90_00)
    reasons = [entry.reason for entry in (await history.page(casino, caller())).entries]
    assert reasons == ["reset", "refund", "live_stake", "prize", "stake", "start"]
    with refused(NoProfit):
        await gifts.give(casino, caller(), BOB, "all")


async def test_resetting_the_server_reaches_a_player_whose_bankroll_is_at_the_start(casino):
    await rank(casino, ANN, 6)
    await fund(casino, "100")
    await catch(casino, 0, player=BOB)
    await bankrolls.reset_server(casino, caller(BOSS))
    assert (await leaderboards.standings(casino, caller(), Leaderboard.RICHEST)).scores == (
        (ANN, 100_00),
        (BOB, 100_00),
    )
    assert not (await leaderboards.standings(casino, caller(), Leaderboard.NET)).scores


async def test_a_season_honours_winnings_from_play_alone(casino):
    await rank(casino, ANN, 6)
    await gifts.give(casino, caller(), BOB, "150")
    await rank(casino, BOB, 5)
    await fund(casino, "1m", CAT)
    await buy(casino, draws=3)
    ended, _refunded = await seasons.end_now(casino, caller(BOSS), 1)
    assert ended.winners == [(ANN, 180_00, 0)]
    with refused(SeasonOver):
        await seasons.end_now(casino, caller(BOSS), 1)
    assert [await bankroll(casino, player) for player in (ANN, BOB, CAT)] == [100_00] * 3
    assert not await rows(casino, TicketRow, "tickets")
    await rank(casino, BOB, 6)
    await seasons.end_now(casino, caller(BOSS), 2)
    fame, _has_more = await leaderboards.hall_of_fame(casino, caller())
    assert [(honour.season, honour.player) for honour in fame] == [(2, BOB), (1, ANN)]
    news = await announcements.read(casino, (await announcements.due(casino))[-1])
    assert news == SeasonEnded(season=2, winners=[[BOB, 180_00, 0]])


async def test_a_monthly_season_ends_once_however_long_the_bot_was_down(casino, open_casino, clock):
    assert (await configuration.read(casino, SERVER)).season_at is None
    await rule(casino, monthly_seasons=True)
    assert (await rule(casino, zone="Tokyo")).season_at == moment("2026-03-31 15:00")
    await rank(casino, ANN, 6)
    clock.set("2026-03-31 14:59")
    await wait(casino, 59)
    assert await bankroll(casino) == 280_00
    clock.set("2026-07-10")
    await asyncio.gather(due.settle(casino), due.settle(await open_casino()))
    await due.settle(casino)
    after = await configuration.read(casino, SERVER)
    assert (after.season, after.season_at, await bankroll(casino)) == (2, moment("2026-07-31 15:00"), 100_00)
    fame, _has_more = await leaderboards.hall_of_fame(casino, caller())
    assert len(fame) == len(await announcements.due(casino)) == 1
    assert (await rule(casino, monthly_seasons=False)).season_at is None


@pytest.mark.parametrize(
    ("old", "new", "typed"),
    [("$", "€", "€200"), ("£", "€", "£200"), ("chips", "c", "200 chips"), ("c", "Chips", "200 chips")],
)
async def test_an_amount_may_carry_either_symbol_when_the_symbol_changes(casino, old, new, typed):
    await rule(casino, symbol=old)
    settings = (await rule(casino, start=typed, symbol=new)).settings
    assert (settings.start, settings.symbol) == (200_00, new)


async def test_a_waiting_daily_draw_follows_a_change_of_zone(casino, clock):
    clock.set("2026-03-10 09:00")
    await configuration.change(casino, caller(BOSS), {}, "daily 20:00")
    await buy(casino)
    await rule(casino, zone="Tokyo")
    assert [draw.closes_at for draw in await rows(casino, LiveDraw, "draws") if draw.closes_at] == [
        moment("2026-03-10 11:00")
    ]


@pytest.mark.parametrize("name", [name for name, setting in SETTINGS.items() if setting.limits])
async def test_what_a_refused_figure_suggests_is_accepted(casino, name):
    await rule(casino, min_stake="20.50", max_stake="50")
    for mistake in "x", "-1", "0.001":
        with pytest.raises(Refused) as refused:
            await rule(casino, **{name: mistake})
        said = refused.value.reasons[0].render(Markup(quote="`{}`".format))
        examples = set(re.findall("`(.+?)`", said)) - {mistake}
        assert examples
        for example in examples:
            await rule(casino, **{name: example})


async def warned_of(casino):
    return set((await configuration.read(casino, SERVER)).last_failures)


async def fail_to_announce(casino):
    for notice in await announcements.due(casino):
        await announcements.tried(casino, notice, "Send Messages", retry_in=0)


@pytest.mark.parametrize("replacement", [None, OTHER_CHANNEL])
async def test_a_warning_goes_with_its_log_channel(casino, replacement):
    await rule(casino, log_channel=CHANNEL)
    await fail_to_announce(casino)
    assert await warned_of(casino) == {CHANNEL}
    await rule(casino, log_channel=replacement)
    assert await warned_of(casino) == set()
    await fail_to_announce(casino)  # among them the notice that tells the old channel why it goes quiet
    assert CHANNEL not in await warned_of(casino)


async def test_a_warning_goes_with_its_seasons_channel_or_role(casino):
    await rule(casino, monthly_seasons=True, season_channel=CHANNEL, champion_role=5)
    await wait(casino, 32 * 24 * 3600)
    await fail_to_announce(casino)
    await roles.record(casino, Rental(SERVER, ANN, 5), True, roles.Found.LACKS_IT, "Manage Roles")
    assert await warned_of(casino) == {CHANNEL, 0}
    await rule(casino, champion_role=None)
    assert await warned_of(casino) == {CHANNEL}
    await rule(casino, monthly_seasons=False, season_channel=None)
    assert await warned_of(casino) == set()


@pytest.mark.parametrize(("log_channel", "left"), [(None, set()), (CHANNEL, {CHANNEL})])
async def test_a_warning_goes_with_its_schedule_unless_the_channel_has_another_use(casino, log_channel, left):
    await configuration.change(casino, caller(BOSS), {"log_channel": log_channel}, "every 30 minutes")
    await buy(casino)
    await display.post_failed(casino, *await display.posts_due(casino), "Attach Files", None)
    assert await warned_of(casino) == {CHANNEL}
    await configuration.change(casino, caller(BOSS), {}, "off")
    assert await warned_of(casino) == left
