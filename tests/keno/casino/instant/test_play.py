"""Instant rounds: one command, a run of rounds, and the buttons under a result."""

import asyncio
from dataclasses import replace

import pytest

from keno.casino.core.limits import (
    AboveBankroll,
    AboveMaximum,
    BelowMinimum,
    OutOfMoney,
    StakeCapped,
    WrongRounds,
)
from keno.casino.instant import play
from keno.casino.instant.play import ButtonUsed, NotYourRound
from keno.casino.players import proofs
from keno.casino.tickets import editing
from keno.casino.tickets.drafts import TableGone
from keno.casino.tickets.typed import BetInput
from keno.parsing.amounts import NotAnAmount, NotPositive
from keno.parsing.numbers import NothingToRepeat, OffTheBoard, PickedTwice, WrongSpots
from keno.parsing.paytable_files import NoSuchTable
from keno.rules.board import format_numbers
from keno.rules.calendar import DAY
from keno.rules.money import MAX_BANKROLL, MAX_STAKE
from keno.rules.records import DIRECT_MESSAGES
from keno.store.rows import RoundRow
from tests.keno.casino.audit import everything, rows
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    OTHER_SERVER,
    SERVER,
    bankroll,
    caller,
    catch,
    cautions,
    fund,
    refused,
)
from tests.keno.casino.luck import next_draws
from tests.keno.conftest import TABLES

pytestmark = pytest.mark.database


@pytest.mark.parametrize(("hits", "left"), [(3, 90), (4, 100), (5, 290), (6, 2090), (7, 120_090)])
async def test_the_stake_is_taken_and_then_the_prize_paid(casino, hits, left):
    receipt = await catch(casino, hits)
    assert (receipt.best.outcome.hits, receipt.bankroll, await bankroll(casino)) == (
        hits,
        left * 100,
        left * 100,
    )


async def test_each_server_and_direct_messages_have_a_bankroll_of_their_own(casino):
    await catch(casino, 0, "10")
    await catch(casino, 0, "20", server=DIRECT_MESSAGES)
    found = [await bankroll(casino, ANN, server) for server in (SERVER, DIRECT_MESSAGES, OTHER_SERVER)]
    assert found == [90_00, 80_00, 100_00]


async def test_the_top_prize_on_the_largest_stake_and_bankroll_is_exact(casino):
    await fund(casino, str(MAX_BANKROLL // 100))
    receipt = await catch(casino, 10, "all", spots=10)
    assert cautions(receipt) == [StakeCapped]
    assert await bankroll(casino) == MAX_BANKROLL + 24_999 * MAX_STAKE


@pytest.mark.parametrize(
    ("typed", "kinds"),
    [
        (BetInput(amount="-5", numbers="1-7"), [NotPositive]),
        (BetInput(amount="0", numbers="1-7"), [NotPositive]),
        (BetInput(amount="-5x", numbers="1-7"), [NotAnAmount]),
        (BetInput(amount="nan", numbers="1-7"), [NotAnAmount]),
        (BetInput(amount="0.50", numbers="1-7"), [BelowMinimum]),
        (BetInput(amount="100.01", numbers="1-7"), [AboveBankroll]),
        (BetInput(amount="1", numbers="7,7,7,7,7"), [PickedTwice]),
        (BetInput(amount="1", numbers="same"), [NothingToRepeat]),
        (BetInput(amount="1", numbers="1-7", table="seven"), [NoSuchTable]),
        (BetInput(amount="1", numbers="1", table="video"), [WrongSpots]),
        (BetInput(amount="1", numbers="1-7", rounds=0), [WrongRounds]),
        (
            BetInput(amount="2m", numbers="81", table="party", rounds=101),
            [WrongRounds, AboveMaximum, AboveBankroll, OffTheBoard],
        ),
    ],
)
async def test_a_refusal_names_every_cause_and_changes_nothing(casino, typed, kinds):
    await play.bet(casino, caller(), BetInput(amount="5"))
    before = await everything(casino)
    with refused(*kinds):
        await play.bet(casino, caller(), typed)
    assert await everything(casino) == before


async def test_a_player_is_told_when_they_are_out_of_money(casino):
    assert (await catch(casino, 0, "99")).out_of_money is None
    assert (await catch(casino, 0, "1")).out_of_money.__class__ is OutOfMoney
    with refused(OutOfMoney) as facts:
        await play.bet(casino, caller(), BetInput(amount="all", numbers="1-7"))
    assert (facts["next_daily_at"], facts["table_to_try"]) == (0, "party")


async def test_a_repeat_gets_the_receipt_as_it_was_even_after_a_restart(casino, open_casino):
    request, typed = caller(), BetInput(amount="1", numbers="quick", rounds=3)
    first = await play.bet(casino, request, typed)
    await catch(casino, 5)
    await proofs.commitments(casino, caller(), "new")
    await casino.close()
    casino = await open_casino()
    before = await everything(casino)
    assert await play.bet(casino, request, typed) == replace(first, repeat=True)
    assert await everything(casino) == before


async def test_the_choice_of_table_and_numbers_sticks(casino):
    await play.bet(casino, caller(), BetInput(amount="1", numbers="3 14 15", table="Party"))
    receipt = await play.bet(casino, caller(), BetInput(amount="1", numbers="same"))
    assert (receipt.best.wager.table.name, receipt.best.wager.numbers) == ("party", (3, 14, 15))


async def test_a_run_has_a_record_and_a_draw_for_each_round(casino):
    coming = await next_draws(casino, caller(), 100)
    receipt = await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=100))
    assert [played.draw.balls for played in receipt.rounds] == coming
    assert (receipt.bankrolls[0], receipt.bankrolls[-1]) == (100_00, await bankroll(casino))


async def test_a_run_stops_when_the_money_runs_out(casino):
    coming = await next_draws(casino, caller(), 3)
    never = next(n for n in range(1, 81) if not any(n in balls for balls in coming))
    receipt = await play.bet(casino, caller(), BetInput(amount="30", numbers=str(never), rounds=10))
    assert (len(receipt.rounds), receipt.rounds_asked, receipt.bankroll) == (3, 10, 10_00)


async def test_a_run_stops_at_the_first_profit_and_not_at_a_stake_back(casino):
    first, second = await next_draws(casino, caller(), 2)
    both = [n for n in first if n in second][:2]
    picks = [*both, next(n for n in second if n not in first)]
    receipt = await play.bet(
        casino, caller(), BetInput(amount="1", numbers=format_numbers(picks), rounds=10, stop_on_win=True)
    )
    assert [played.outcome.prize for played in receipt.rounds] == [1_00, 42_00]


async def test_play_again_can_go_on_and_on_and_each_button_plays_once(casino):
    receipt = await catch(casino, 0, "1")
    for _ in range(20):
        taps = [play.again(casino, caller(), ANN, receipt.key, new_numbers=new) for new in (False, True)]
        after, second_tap = sorted(await asyncio.gather(*taps), key=lambda each: each.repeat)
        assert (after.repeat, second_tap.repeat, second_tap.rounds) == (False, True, after.rounds)
        receipt = after
    assert (await casino.read(caller())).wallet.rounds == 21


async def test_new_numbers_keeps_the_stake_and_the_size(casino):
    first = await catch(casino, 0, "3", spots=10)
    same = await play.again(casino, caller(), ANN, first.key, new_numbers=False)
    new = await play.again(casino, caller(), ANN, same.key, new_numbers=True)
    assert first.best.wager.numbers == same.best.wager.numbers != new.best.wager.numbers
    assert (new.staked, len(new.best.wager.numbers)) == (3_00, 10)


async def test_an_old_button_works_after_a_restart_and_a_used_one_opens_a_ticket(casino, open_casino, clock):
    first = await catch(casino, 0)
    await casino.close()
    clock.advance(90 * DAY)
    casino = await open_casino()
    played = await play.again(casino, caller(), ANN, first.key, new_numbers=False)
    clock.advance(61)
    ticket = await play.again(casino, caller(), ANN, first.key, new_numbers=False)
    assert (cautions(ticket), ticket.draft.numbers) == ([ButtonUsed], first.best.wager.numbers)
    assert await bankroll(casino) == played.bankroll


async def test_another_members_press_opens_their_own_ticket(casino):
    first = await catch(casino, 0, "50")
    ticket = await play.again(casino, caller(BOB), ANN, first.key, new_numbers=False)
    assert cautions(ticket) == [NotYourRound]
    assert (ticket.draft.numbers, ticket.draft.stake, ticket.pairs_until) == (
        first.best.wager.numbers,
        1_00,
        0,
    )
    assert (await bankroll(casino), await bankroll(casino, BOB)) == (50_00, 100_00)
    assert not (await play.again(casino, caller(), ANN, first.key, new_numbers=False)).repeat


async def test_change_opens_the_ticket_again(casino):
    first = await catch(casino, 0, "60")
    ticket = await play.change(casino, caller(), ANN, first.key)
    assert (ticket.draft.numbers, ticket.draft.stake, ticket.bankroll) == (
        first.best.wager.numbers,
        60_00,
        40_00,
    )


async def test_nothing_is_staked_on_another_table_until_the_player_is_told(casino, open_casino):
    first = await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", table="party"))
    await play.bet(casino, caller(BOB), BetInput(amount="1", table="party"))
    shown = await play.bet(casino, caller(CAT), BetInput(amount="1", table="party"))
    shown = await editing.change(casino, caller(CAT), shown.draft.id, editing.quick_pick)
    await play.bet(casino, caller(BOSS), BetInput(amount="1", numbers="1-7", table="party"))
    casino = await open_casino({name: table for name, table in TABLES.items() if name != "party"})
    for ticket in (
        await play.again(casino, caller(), ANN, first.key, new_numbers=False),
        await play.pick(casino, caller(BOB), "1-7"),
        await play.press_play(casino, caller(CAT), shown.draft.id, shown.draft.revision),
        await play.bet(casino, caller(BOSS), BetInput(amount="1", numbers="1-7")),
    ):
        assert (cautions(ticket), ticket.wager.table.name) == ([TableGone], "classic")
    assert len(await rows(casino, RoundRow, "rounds")) == 2
    assert (
        await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7"))
    ).best.wager.table.name == "classic"
    assert (await play.receipt_of_round(casino, caller(), 1)).best.wager.table.pays == TABLES["party"].pays
