"""Live tickets, from the sale to the showing."""

import asyncio

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, configuration, seasons
from keno.casino.core.caller import ServersOnly
from keno.casino.core.limits import AboveBankroll, WrongRounds
from keno.casino.instant import play
from keno.casino.live import display, sales
from keno.casino.live.display import NoSuchDraw, NotInDraw
from keno.casino.live.sales import (
    AlreadyBought,
    AlreadyJoined,
    DrawClosed,
    LiveOff,
    PriceChanged,
    TicketRefunded,
    TooManyTickets,
)
from keno.casino.players import history, privacy, proofs
from keno.casino.tickets.typed import BetInput
from keno.rules.calendar import DAY
from keno.rules.draw import LiveOrigin, commitment
from keno.rules.records import DIRECT_MESSAGES, Entry
from keno.store import live
from tests.keno.casino.audit import everything, rows, total
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    SERVER,
    bankroll,
    buy,
    buy_to_catch,
    caller,
    catch,
    cautions,
    let_it_roll,
    refused,
    rule,
    wait,
)
from tests.keno.conftest import moment

pytestmark = pytest.mark.database


def stored(casino, number):
    return live.find_draw(casino.reader, SERVER, CHANNEL, number)


async def test_the_stake_is_taken_at_once_and_the_prize_paid_at_the_close(casino, clock):
    first = await buy(casino, "1", BOB)
    assert (first.draws[0], first.closes_at) == (1, clock.now + 60)
    clock.advance(30)
    second = await buy_to_catch(casino, 2, 2)
    assert (second.closes_at, second.commitments) == (first.closes_at, first.commitments)
    await wait(casino, 29)
    account, on_tickets = await history.balance(casino, caller())
    assert (account.bankroll, on_tickets) == (90_00, 10_00)
    with refused(NoSuchDraw):
        await display.verify_draw(casino, SERVER, LiveOrigin(channel=CHANNEL, number=1))
    with refused(NoSuchDraw):
        await display.own_tickets(casino, caller(), 1, 1)
    await wait(casino, 1)
    assert await bankroll(casino) == 210_00
    await let_it_roll(casino)
    proof = await proofs.verify_round(casino, caller(CAT), ANN)
    assert (proof.matches_record, proof.commitment, len(proof.ticket_lines)) == (True, *first.commitments, 2)
    (drawn,) = (await display.results(casino, await stored(casino, 1))).draws
    assert (drawn.winners[0].player, drawn.totals[:3]) == (ANN, (2, 2, 11_00))
    assert (await display.own_tickets(casino, caller(), 1, 1)).tickets == drawn.winners[:1]
    with refused(NotInDraw):
        await display.own_tickets(casino, caller(CAT), 1, 1)


async def test_a_carried_ticket_plays_each_committed_draw_and_they_share_a_summary(casino):
    purchase = await buy(casino, "all", draws=10)
    assert (purchase.tickets[0].wager.stake, purchase.account.bankroll) == (10_00, 0)
    for number in range(1, 11):
        await wait(casino)
        (drawn,) = await display.posts_due(casino)
        results = await display.results(casino, drawn)
        assert (len(results.draws), results.message) == (max(1, number - 1), 2 if number > 2 else None)
        assert commitment(results.draws[-1].draw.seed) == purchase.commitments[number - 1]
        await display.result_posted(casino, drawn, results.message or number)
    await wait(casino)
    assert ((await casino.read(caller())).wallet.rounds, await display.posts_due(casino)) == (10, [])


async def test_a_new_ticket_gives_a_carried_draw_a_whole_lobby(casino, clock):
    await buy(casino, draws=2)
    await wait(casino)
    clock.advance(59)
    purchase = await buy(casino, player=BOB)
    assert (purchase.draws[0], purchase.closes_at, cautions(purchase)) == (2, clock.now + 60, [])


async def test_a_late_ticket_goes_to_the_next_draw_drawn_yet_or_not(casino, clock):
    await buy(casino, draws=3)
    clock.advance(60)
    late = await buy(casino, "1", BOB, draws=10)
    await due.settle(casino)
    later = await sales.join(casino, caller(CAT), 1, 1_00)
    assert [(each.draws[0], cautions(each)[0]) for each in (late, later)] == [(2, DrawClosed)] * 2
    assert (
        len((await display.verify_draw(casino, SERVER, LiveOrigin(channel=CHANNEL, number=1))).ticket_lines)
        == 1
    )
    for _ in range(10):
        await wait(casino)
    assert [(await casino.read(caller(player))).wallet.rounds for player in (ANN, BOB, CAT)] == [3, 10, 1]


async def test_refused_sales_change_nothing(casino):
    await sales.buy(casino, request := caller(), BetInput(amount="1", numbers="1-7", rounds=2))
    for _ in range(4):
        await buy(casino, "1")
    before = await everything(casino)
    for attempt, why in (
        (sales.buy(casino, request, BetInput(amount="1", numbers="1-7")), AlreadyBought),
        (buy(casino, "1"), TooManyTickets),
        (buy(casino, "11", BOB, 10, channel=OTHER_CHANNEL), AboveBankroll),
        (buy(casino, "1", BOB, 11), WrongRounds),
        (buy(casino, server=DIRECT_MESSAGES), ServersOnly),
    ):
        with refused(why):
            await attempt
    assert await everything(casino) == before


async def test_join_buys_one_ticket_at_the_price_shown(casino):
    await buy(casino, player=BOB)
    await catch(casino, 0, "50")
    taps = await asyncio.gather(
        *(sales.join(casino, caller(), 1, 1_00) for _ in range(3)), return_exceptions=True
    )
    assert [tap.reasons[0].__class__ for tap in taps[1:]] == [AlreadyJoined] * 2
    assert await bankroll(casino) == 49_00
    await rule(casino, min_stake="5")
    assert cautions(await sales.join(casino, caller(CAT), 1, 1_00)) == [PriceChanged]
    assert await bankroll(casino, CAT) == 100_00


async def test_a_player_whose_ticket_was_refunded_is_not_told_that_they_are_in(casino):
    await buy(casino, player=BOB)
    await sales.join(casino, caller(), 1, 1_00)
    await bankrolls.reset_player(casino, caller(BOSS), ANN)
    with refused(TicketRefunded):
        await sales.join(casino, caller(), 1, 1_00)


async def test_same_again_shows_a_ticket_and_only_a_press_buys_it(casino):
    first = await buy(casino, "7", numbers="3 14 15")
    await wait(casino)
    before = await bankroll(casino)
    ticket = await sales.show_same_again(casino, caller(), 1)
    assert (ticket.wager, ticket.draw, await bankroll(casino)) == (first.tickets[0].wager, 2, before)
    pressed = ticket.draft.id, ticket.draft.revision, ticket.draw
    assert (await sales.press_buy(casino, caller(), *pressed)).commitments == (ticket.commitment,)
    with refused(AlreadyBought):
        await sales.press_buy(casino, caller(), *pressed)
    assert await bankroll(casino) == before - 7_00


async def test_pick_fills_in_a_live_ticket_and_plays_nothing(casino):
    await sales.buy(casino, caller(), BetInput(amount="10"))
    ticket = await play.pick(casino, caller(), "1-7")
    assert (ticket.draft.live_channel, ticket.draft.stake, await bankroll(casino)) == (CHANNEL, 10_00, 100_00)


@pytest.mark.parametrize(
    "stop",
    [
        lambda casino: rule(casino, live=False),
        lambda casino: privacy.take_break(casino, ANN, "day"),
        lambda casino: bankrolls.reset_player(casino, caller(BOSS), ANN),
        lambda casino: bankrolls.reset_server(casino, caller(BOSS)),
        lambda casino: seasons.end_now(casino, caller(BOSS), 1),
    ],
    ids=["live off", "break", "reset a player", "reset the server", "season"],
)
async def test_only_what_is_unplayed_is_refunded(casino, stop):
    await buy(casino, draws=4)
    await wait(casino)
    await buy(casino, "5", channel=OTHER_CHANNEL)
    await let_it_roll(casino)
    await stop(casino)
    await wait(casino)
    assert total(await rows(casino, Entry, "entries"), "refund") == 35_00
    assert (await casino.read(caller())).wallet.rounds == 1
    assert not await live.draws_due(casino.reader, "closes_at", 2**62)


async def test_live_play_can_be_turned_off_and_on_again(casino):
    await buy(casino)
    await display.lobby_posted(casino, await stored(casino, 1), 77, 1)
    await rule(casino, live=False)
    with refused(LiveOff):
        await buy(casino)
    await due.settle(casino)
    (called_off,) = await display.posts_due(casino)
    assert (called_off.lobby_message, called_off.balls) == (77, "")
    await rule(casino, live=True)
    assert (await buy(casino)).draws[0] == 2


async def test_a_schedule_sets_the_close_and_an_empty_draw_shows_nothing(casino, clock):
    changed = await configuration.change(casino, caller(BOSS), {}, "daily 20:00")
    assert changed.schedules == {CHANNEL: "20:00"}
    await wait(casino, DAY)
    assert await display.posts_due(casino) == []
    assert (await buy(casino, draws=2)).closes_at == moment("2026-03-05 20:00")
    await configuration.change(casino, caller(BOSS), {}, "every 30 minutes")
    await wait(casino, 30 * 60)
    assert (await stored(casino, 2)).closes_at == moment("2026-03-05 13:00")


async def test_many_joins_make_one_edit_of_the_lobby(casino, clock):
    await buy(casino)
    (opened,) = await display.posts_due(casino)
    await buy(casino, player=BOB)  # while the lobby is being sent
    await display.lobby_posted(casino, opened, 77, 1)
    await asyncio.gather(*(sales.join(casino, caller(BOSS + n), 1, 1_00) for n in range(30)))
    await due.update_due_at(casino)
    assert (await display.posts_due(casino), casino.due_at) == ([], clock.now + 5)
    clock.advance(5)
    lobby = await display.lobby(casino, *await display.posts_due(casino))
    assert (lobby.totals.players, lobby.players[:2], len(lobby.players)) == (32, (ANN, BOB), 10)
    await display.lobby_posted(casino, lobby.draw, 77, 32)
    clock.advance(30)
    assert await display.posts_due(casino) == []


async def test_a_failed_post_does_not_block_the_draw(casino):
    await buy(casino)
    await display.post_failed(casino, await stored(casino, 1), "Attach Files", None)
    await wait(casino)
    await display.post_failed(casino, *await display.posts_due(casino), "Attach Files", None)
    await let_it_roll(casino)
    assert (await history.page(casino, caller())).entries[0].reason == "live_prize"
    assert (await configuration.read(casino, SERVER)).last_failures == {CHANNEL: "Attach Files"}
    assert await display.posts_due(casino) == []
