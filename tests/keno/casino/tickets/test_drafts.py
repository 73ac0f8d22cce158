"""The waiting ticket: its two halves, its menus, and Play."""

import asyncio

import pytest

from keno.casino.core.limits import AboveBankroll
from keno.casino.instant import play
from keno.casino.instant.play import WaitedTooLong
from keno.casino.live import sales
from keno.casino.tickets import editing
from keno.casino.tickets.open_tickets import OpenTicket, TicketChanged, TicketClosed
from keno.casino.tickets.typed import BetInput
from keno.parsing.numbers import OffTheBoard
from keno.rules.wager import Straight
from tests.keno.casino.callers import (
    OTHER_CHANNEL,
    bankroll,
    caller,
    catch,
    cautions,
    fund,
    kinds_of,
    refused,
)

pytestmark = pytest.mark.database


async def press(casino, ticket):
    return await play.press_play(casino, caller(), ticket.draft.id, ticket.draft.revision)


async def ready(casino, amount="10", rounds=1):
    ticket = await play.bet(casino, caller(), BetInput(amount=amount, rounds=rounds))
    return await editing.change(
        casino, caller(), ticket.draft.id, editing.choosing([3, 14, 15], among=range(1, 21))
    )


def stake(casino):
    return play.bet(casino, caller(), BetInput(amount="10"))


def numbers(casino):
    return play.pick(casino, caller(), "3 14 15")


either_order = pytest.mark.parametrize(("first", "second"), [(stake, numbers), (numbers, stake)])


@either_order
async def test_the_second_half_plays_after_a_refusal_and_a_restart(casino, open_casino, clock, first, second):
    ticket = await first(casino)
    assert (ticket.pairs_until, await bankroll(casino)) == (clock.now + 300, 100_00)
    with refused(AboveBankroll):
        await play.bet(casino, caller(), BetInput(amount="500"))
    with refused(OffTheBoard):
        await play.pick(casino, caller(), "81")
    await casino.close()
    clock.advance(300)
    casino = await open_casino()
    receipt = await second(casino)
    assert (receipt.staked, receipt.best.wager.numbers, receipt.closed_ticket_token) == (
        10_00,
        (3, 14, 15),
        ticket.draft.reply_token,
    )
    assert isinstance(await second(casino), OpenTicket)


@either_order
async def test_after_five_minutes_it_needs_a_press(casino, clock, first, second):
    await first(casino)
    clock.advance(299)
    await play.pick(casino, caller())  # showing it again gives it no more time
    clock.advance(2)
    ticket = await second(casino)
    assert (cautions(ticket), await bankroll(casino)) == ([WaitedTooLong], 100_00)
    receipt = await press(casino, ticket)
    assert (receipt.staked, receipt.best.wager.numbers) == (10_00, (3, 14, 15))


@pytest.mark.parametrize("half", [stake, numbers])
async def test_what_is_remembered_only_fills_in_the_ticket(casino, half):
    await catch(casino, 0)
    await half(casino)
    assert isinstance(await half(casino), OpenTicket)
    assert await bankroll(casino) == 90_00


async def test_a_bet_with_no_amount_never_stakes_the_remembered_one(casino):
    await catch(casino, 0, "50")
    await numbers(casino)
    for typed in (BetInput(), BetInput(numbers="1-7")):
        assert isinstance(await play.bet(casino, caller(), typed), OpenTicket)
    assert isinstance(await numbers(casino), OpenTicket)
    assert await bankroll(casino) == 50_00


async def test_numbers_from_a_menu_are_not_played_by_a_command(casino):
    ticket = await numbers(casino)
    assert not (await editing.change(casino, caller(), ticket.draft.id, editing.quick_pick)).pairs_until
    assert isinstance(await stake(casino), OpenTicket)


async def test_several_rounds_always_need_a_press_and_the_ticket_says_so(casino):
    ticket = await play.bet(casino, caller(), BetInput(amount="1", rounds=5))
    assert not ticket.pairs_until
    await numbers(casino)
    ticket = await play.bet(casino, caller(), BetInput(amount="1", rounds=5))
    assert (ticket.draft.price, await bankroll(casino)) == (5_00, 100_00)
    assert len((await press(casino, ticket)).rounds) == 5


async def test_a_double_tap_plays_once(casino):
    ticket = await ready(casino)
    first, second = await asyncio.gather(press(casino, ticket), press(casino, ticket))
    assert (first.repeat, second.repeat, second.rounds) == (False, True, first.rounds)
    with refused(TicketClosed):
        await editing.change(casino, caller(), ticket.draft.id, editing.selecting(Straight()))


async def test_a_command_and_a_press_at_once_play_once(casino):
    ticket = await ready(casino)
    await asyncio.gather(numbers(casino), press(casino, ticket), return_exceptions=True)
    assert (await casino.read(caller())).wallet.rounds == 1


async def test_a_stale_play_shows_the_current_ticket(casino):
    old = await ready(casino)
    await editing.fill_in(casino, caller(), old.draft.id, BetInput(amount="90"))
    shown = await press(casino, old)
    assert (cautions(shown), shown.draft.stake, await bankroll(casino)) == (
        [TicketChanged],
        90_00,
        100_00,
    )


async def test_a_ticket_stays_as_it_is_while_the_bankroll_cannot_pay_for_it(casino):
    ticket = await ready(casino, "100")
    await fund(casino, "10")
    assert kinds_of((await press(casino, ticket)).stake_faults) == [AboveBankroll]
    assert await bankroll(casino) == 10_00
    await fund(casino, "100")
    assert (await press(casino, ticket)).staked == 100_00


async def test_a_cancelled_ticket_plays_no_more(casino):
    ticket = await ready(casino)
    await editing.cancel(casino, caller(), ticket.draft.id)
    with refused(TicketClosed):
        await press(casino, ticket)
    assert isinstance(await numbers(casino), OpenTicket)


async def press_buy(casino, ticket, **where):
    return await sales.press_buy(casino, caller(**where), ticket.draft.id, ticket.draft.revision, ticket.draw)


async def test_the_old_button_of_a_ticket_that_went_the_other_way_says_that_it_is_closed(casino):
    instant = await ready(casino)
    await press_buy(casino, await sales.buy(casino, caller(), BetInput(amount="10")))
    with refused(TicketClosed):
        await press(casino, instant)
    for_a_draw = await sales.buy(casino, caller(), BetInput(amount="10"))
    await press(casino, await stake(casino))
    with refused(TicketClosed):
        await press_buy(casino, for_a_draw)


async def test_a_ticket_is_spent_only_in_the_way_and_the_channel_that_it_was_shown_for(casino):
    assert cautions(await press_buy(casino, await ready(casino))) == [TicketChanged]
    for_a_draw = await sales.buy(casino, caller(), BetInput(amount="10"))
    assert cautions(await press(casino, for_a_draw)) == [TicketChanged]
    moved = await press_buy(casino, for_a_draw, channel=OTHER_CHANNEL)
    assert (cautions(moved), moved.draft.live_channel) == ([TicketChanged], OTHER_CHANNEL)
    assert await bankroll(casino) == 100_00
    assert (await press_buy(casino, moved, channel=OTHER_CHANNEL)).account.bankroll == 90_00
