"""The daily claim and gifts."""

import asyncio
from dataclasses import replace
from itertools import pairwise

import pytest

from keno.casino.admin import bankrolls, imports, seasons
from keno.casino.core.account import DaysNeeded, RoleNeeded
from keno.casino.core.caller import ServersOnly
from keno.casino.core.limits import AboveBankroll
from keno.casino.core.transaction import AlreadyDone
from keno.casino.players import gifts, privacy
from keno.casino.players.gifts import (
    BankrollEmpty,
    BankrollFull,
    DailyClaimed,
    DailyOff,
    GiftAbovePrizes,
    GiftAboveProfit,
    GiftsOff,
    GiftToSelf,
    NoProfit,
    NothingToGive,
)
from keno.parsing.amounts import NotAnAmount, NotPositive
from keno.rules.calendar import DAY, HOUR
from keno.rules.money import MAX_BANKROLL
from keno.rules.records import DIRECT_MESSAGES, Reason
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, bankroll, buy, caller, catch, fund, refused, rule
from tests.keno.conftest import moment

pytestmark = pytest.mark.database


async def claim(casino):
    return (await gifts.claim_daily(casino, caller()))[0]


async def test_a_streak_grows_to_double_and_a_missed_day_ends_it(casino, clock):
    balances = [100_00]
    for days in (0, 1, 1, 1, 1, 1, 1, 2):
        clock.advance(days * DAY)
        balances.append((await claim(casino)).bankroll)
    amounts = [(after - before) / 100 for before, after in pairwise(balances)]
    assert amounts == [50, 60, 70, 80, 90, 100, 100, 50]


async def test_a_claim_is_once_a_calendar_day(casino, clock):
    clock.set("2026-03-04 23:00")
    await claim(casino)
    clock.set("2026-03-05 08:00")
    await claim(casino)
    with refused(DailyClaimed) as facts:
        await claim(casino)
    assert facts["until"] == moment("2026-03-06") == (await casino.read(caller())).next_daily_at


async def test_claims_at_once_or_delivered_again_pay_once(casino, clock):
    requests = [caller() for _ in range(5)]
    await asyncio.gather(*(gifts.claim_daily(casino, each) for each in requests), return_exceptions=True)
    clock.advance(DAY)
    with refused(DailyClaimed):
        await gifts.claim_daily(casino, requests[0])
    assert await bankroll(casino) == 150_00


async def test_a_claim_shows_the_account_as_it_left_it_whatever_follows_in_its_batch(casino):
    def spend(account):
        account.post(Reason.ADMIN, -1_00)

    claimed, _ = await asyncio.gather(claim(casino), casino.update(caller(), spend))
    assert (claimed.bankroll, await bankroll(casino)) == (150_00, 149_00)


@pytest.mark.parametrize(("old", "new"), [("Pago Pago", "Kiritimati"), ("Kiritimati", "Pago Pago")])
async def test_a_change_of_zone_gives_no_extra_claim_and_keeps_the_streak(casino, clock, old, new):
    await rule(casino, zone=old)
    first = await claim(casino)
    await rule(casino, zone=new)
    with refused(DailyClaimed) as facts:
        await claim(casino)
    assert facts["until"] >= first.wallet.daily_next
    clock.now = facts["until"]
    assert (await claim(casino)).wallet.streak == 2


async def test_a_clock_change_gives_no_extra_claim(casino, clock):
    await rule(casino, zone="Berlin")
    clock.set("2026-10-24 22:00")  # a day of 25 hours begins
    assert (await claim(casino)).wallet.daily_next == clock.now + 25 * HOUR
    for seconds in (24 * HOUR, -3 * DAY):
        clock.advance(seconds)
        with refused(DailyClaimed):
            await claim(casino)


async def test_both_can_be_turned_off(casino):
    await catch(casino, 5)
    await rule(casino, daily="0", gifts=False)
    with refused(DailyOff):
        await claim(casino)
    with refused(GiftsOff):
        await gifts.give(casino, caller(), BOB, "1")


async def test_under_the_old_rule_only_prizes_can_be_given_and_only_once(casino):
    await rule(casino, gift_rule="prizes")
    await claim(casino)
    with refused(NothingToGive):
        await gifts.give(casino, caller(), BOB, "all")
    await catch(casino, 5, "1")
    await gifts.give(casino, request := caller(), BOB, "15")
    with refused(AlreadyDone):
        await gifts.give(casino, request, BOB, "15")
    with refused(GiftAbovePrizes):
        await gifts.give(casino, caller(), BOB, "5.01")
    with refused(NothingToGive):
        await gifts.give(casino, caller(BOB), CAT, "1")
    assert (await gifts.give(casino, caller(), BOB, "all"))[1] == 5_00
    assert (await bankroll(casino), await bankroll(casino, BOB)) == (149_00, 120_00)


async def test_a_refused_gift_changes_nothing(casino):
    await catch(casino, 5)
    await fund(casino, "50")
    await fund(casino, str(MAX_BANKROLL // 100), CAT)
    before = await everything(casino)
    for giver, to, typed, why in (
        (caller(), BOB, "-5", NotPositive),
        (caller(), BOB, "0", NotPositive),
        (caller(), BOB, "nan", NotAnAmount),
        (caller(), BOB, "51", AboveBankroll),
        (caller(), ANN, "1", GiftToSelf),
        (caller(), CAT, "1", BankrollFull),
        (caller(server=DIRECT_MESSAGES), BOB, "1", ServersOnly),
    ):
        with refused(why):
            await gifts.give(casino, giver, to, typed)
    assert await everything(casino) == before


async def give(casino, typed="all", by=ANN, to=BOB):
    return (await gifts.give(casino, caller(by), to, typed))[1]


async def test_only_profit_can_be_given_and_never_free_money_or_a_gift(casino):
    await claim(casino)
    await catch(casino, 4)  # the stake back
    with refused(NoProfit):
        await give(casino)
    await catch(casino, 5, "1")
    await catch(casino, 0, "4")
    await buy(casino, "2")
    with refused(GiftAboveProfit) as facts:
        await give(casino, "13.01")
    assert str(facts["most"]) == "$13"
    assert await give(casino) == 13_00
    for giver in ANN, BOB:
        with refused(NoProfit):
            await give(casino, "1", giver, CAT)


async def test_a_server_can_let_anything_be_given(casino):
    await rule(casino, gift_rule="anything")
    assert await give(casino) == 100_00
    assert await give(casino, by=BOB, to=CAT) == 200_00
    with refused(BankrollEmpty):
        await give(casino)


FRESH_STARTS = {
    "deletion": lambda casino: privacy.delete(casino, ANN, casino.now()),
    "reset": lambda casino: bankrolls.reset_player(casino, caller(BOSS), ANN),
    "reset of all": lambda casino: bankrolls.reset_server(casino, caller(BOSS)),
    "season": lambda casino: seasons.end_now(casino, caller(BOSS), 1),
}


@pytest.mark.parametrize("fresh_start", FRESH_STARTS)
@pytest.mark.parametrize(("hits", "left_to_give"), [(0, 9_00), (5, 19_00)])
async def test_a_fresh_start_clears_a_profit_and_keeps_a_loss(casino, fresh_start, hits, left_to_give):
    await catch(casino, hits)
    await FRESH_STARTS[fresh_start](casino)
    await claim(casino)
    await catch(casino, 5, "1")
    assert await give(casino) == left_to_give


async def test_free_money_waits_for_the_role_and_the_days(casino, clock):
    await catch(casino, 5, player=BOB)
    await rule(casino, required_role=77, required_days="3")
    joined_at = clock.now

    def member(*roles):
        return replace(caller(), roles=roles, joined_at=joined_at)

    # Neither the giver's standing nor a new season gives her the starting money.
    await gifts.give(casino, replace(caller(BOB), roles=(77,), joined_at=1), ANN, "5")
    assert (await casino.read(member())).bankroll == 5_00
    await seasons.end_now(casino, caller(BOSS), 1)
    with refused(RoleNeeded, DaysNeeded):
        await gifts.claim_daily(casino, member())
    with refused(DaysNeeded) as facts:
        await gifts.claim_daily(casino, member(77))
    waiting = await casino.read(member(77))
    assert (waiting.bankroll, waiting.next_daily_at, facts["until"]) == (0, None, joined_at + 3 * DAY)
    clock.advance(3 * DAY)
    assert (await gifts.claim_daily(casino, member(77)))[0].bankroll == 150_00
    clock.advance(DAY)
    assert (await gifts.claim_daily(casino, member(77)))[0].bankroll == 210_00


async def test_an_import_that_adds_grants_the_starting_money_once(casino):
    await rule(casino, required_role=77)
    preview = await imports.preview_import(casino, caller(BOSS), f"{ANN},7".encode())
    preview = await imports.choose_mode(casino, caller(BOSS), preview.upload, add=True)
    await imports.apply_import(casino, caller(BOSS), preview.key)
    assert await bankroll(casino) == 107_00
    assert (await gifts.claim_daily(casino, replace(caller(), roles=(77,))))[0].bankroll == 157_00
