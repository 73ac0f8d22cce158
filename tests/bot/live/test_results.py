"""What Join buys, and what a player can see and do while a draw rolls and after it."""

import asyncio
import json
import re

import pytest

from bot.core import boards
from keno.casino.live import display, sales
from keno.casino.tickets.typed import BetInput
from keno.rules.draw import commitment
from keno.store import live
from tests.bot.hall import buttons, files, private, public, text
from tests.bot.live.test_lobby import open_lobby
from tests.keno.casino.luck import live_numbers_for


async def held(hall, member=None):
    return await live.undrawn_tickets(hall.casino.reader, hall.guild.id, [(member or hall.one).id])


async def drawn(hall, number=1):
    return await live.find_draw(hall.casino.reader, hall.guild.id, hall.channel.id, number)


@pytest.mark.parametrize(
    ("rules", "says", "buys"),
    [
        ({}, "8 random numbers on party. Chance of a profit: 1 in 3.2.", ("party", 8, 1)),
        ({"join_spots": 4, "join_price": 3_00}, "4 random numbers on party", ("party", 4, 3)),
        ({"join_table": "", "join_spots": 0}, "last ticket, on your usual table", ("classic", 7, 1)),
        ({"join_table": ""}, "8 random numbers on your usual table", ("classic", 8, 1)),
        ({"join_spots": 0}, "last ticket, on party", ("party", 7, 1)),
        ({"tables": ["classic"]}, "8 random numbers on classic", ("classic", 8, 1)),
    ],
)
async def test_join_buys_what_the_lobby_says(hall, rules, says, buys):
    async with hall.casino.transaction(hall.guild.id) as transaction:
        transaction.servers[hall.guild.id].settings = json.dumps(rules)
    _, lobby = await open_lobby(hall)
    assert says in text(lobby)
    await hall.press(lobby, f"Join ${buys[2]}", hall.two)
    (ticket,) = await held(hall, hall.two)
    assert (ticket.wager.table.name, ticket.wager.spots, ticket.wager.stake / 100) == buys


@pytest.mark.parametrize("change", [{"join_spots": "3"}, {"join_table": "classic"}, {"tables": ["classic"]}])
async def test_join_buys_nothing_once_its_terms_have_changed(hall, change):
    _, lobby = await open_lobby(hall)
    await hall.rule(**change)
    assert "has changed" in private(await hall.press(lobby, "Join $1", hall.two))
    assert not await held(hall, hall.two)


async def test_an_old_result_joins_whichever_draw_is_next_once(hall):
    await open_lobby(hall)
    old = await hall.finish_draw()
    for number in 2, 3:
        taps = await hall.double_tap(old, "Join the next draw $1", by=hall.two)
        joined, again = sorted((private(tap.response) for tap in taps), key=lambda said: "already" in said)
        assert f"You're in draw {number}" in joined
        assert "⚠️" not in joined
        assert "already in" in again
        await hall.finish_draw()
    assert ["the result" in text(message) for message in hall.posted()] == [True] * 3


async def test_every_winner_is_counted_and_ties_share_a_place(hall):
    await open_lobby(hall, numbers="1")
    for player in range(1, 81):  # one spot on each number, so exactly twenty of these win alike
        caller = hall.caller().with_player(10**18 + player).with_key("1")
        await sales.buy(hall.casino, caller, BetInput(amount="2", numbers=str(player)))
    result = text(await hall.finish_draw())
    winners = 20 + (1 in (await drawn(hall)).shared.drawn_balls)
    assert (result.count("🥇"), result.count("🥈")) == (3, 0)
    assert f"{winners - 3} more tickets won a prize" in result
    assert "one number from" not in result  # no hit at all is not close


async def test_the_near_miss_is_the_ticket_that_one_more_hit_would_have_gained_most(hall):
    await open_lobby(hall, amount="1", numbers="1 2")
    numbers = await live_numbers_for(hall.casino, hall.caller(hall.two), 10_00, 1, 2)
    await hall.keno("live", hall.two, amount="10", numbers=numbers)
    assert f"{hall.two.mention} was one number from **$120**" in text(await hall.finish_draw())


async def test_same_again_buys_every_ticket_for_as_many_draws_once(hall):
    await open_lobby(hall, draws=2)
    await hall.keno("live", amount="3", numbers="7 8", table="party")
    result = await hall.finish_draw()
    assert private(await hall.press(result, "My tickets")).count("1 draw left") == 1
    before, offer = await hall.bankroll(), await hall.press(result, "Same again")
    assert "Buy $4" in buttons(await hall.choose(offer, "Open just one", [0]))
    assert await hall.bankroll() == before
    await hall.double_tap(offer, "Buy all $7")
    assert await hall.bankroll() == before - 7
    bought = {
        (each.draw, each.wager.numbers, each.wager.table.name) for each in await held(hall) if each.serial > 2
    }
    assert bought == {(2, (1, 2, 3, 4), "classic"), (3, (1, 2, 3, 4), "classic"), (2, (7, 8), "party")}


async def test_same_again_buys_all_or_nothing_and_only_as_shown(hall):
    for _ in range(3):
        await open_lobby(hall, table="party")
    offer = await hall.press(await hall.finish_draw(), "Same again")
    await hall.rule(tables=["classic"])
    assert private(await hall.press(offer, "Buy all $6")).count("no longer offered") == 1
    assert not await held(hall)
    for _ in range(3):
        await hall.keno("live", amount="1", numbers="5", table="classic")
    async with hall.unchanged():
        assert "hold 3 tickets for draw 2, and the most is 5" in private(
            await hall.press(offer, "Buy all $6")
        )


async def test_a_carried_draw_long_after_the_last_is_a_new_message(hall):
    await hall.keno_admin("live", schedule="daily 20:00")
    await open_lobby(hall, draws=4)
    for _ in range(4):
        await hall.wait(24 * 3600)
        await hall.wait(30)
    assert re.findall(r"Draws? (.*): the result", "\n".join(map(text, hall.posted()))) == list("1234")


async def test_a_ticket_edited_after_its_draw_closed_says_where_it_went(hall):
    _, lobby = await open_lobby(hall)
    ticket = await hall.press(lobby, "Choose numbers", hall.two)
    await hall.finish_draw()
    for label in "Done", "Quick pick", "Buy $1":
        await hall.press(ticket, label, hall.two)
    assert "Draw 1 had already closed" in private(ticket)


async def test_a_long_receipt_shows_one_commitment_and_a_press_shows_all(hall):
    receipt, _ = await open_lobby(hall, draws=10)
    hashes = [commitment((await drawn(hall, number)).seed)[:32] for number in range(1, 11)]
    assert re.findall("([0-9a-f]{32})[0-9a-f]*", text(receipt)) == hashes[:1]
    listed = private(await hall.press(receipt, "Every draw's commitment"))
    assert re.findall("([0-9a-f]{32})[0-9a-f]*", listed) == hashes


async def test_a_receipt_says_when_a_draw_misses_the_jackpot(hall):
    assert "jackpot" not in text((await open_lobby(hall, draws=3))[0])
    assert "2 jackpot entries left" in text((await open_lobby(hall, draws=3))[0])
    assert "used today's jackpot entries" in text((await open_lobby(hall))[0])


async def rolling(hall):
    await open_lobby(hall)
    await hall.wait(60)
    return hall.posted()[-1]


async def test_each_of_ones_own_tickets_can_be_watched_without_a_spoiler(hall):
    await hall.keno("live", amount="1", numbers="70 71")
    message = await rolling(hall)
    first = await hall.press(message, "Watch my ticket")
    assert re.findall(r"\d+", private(first)) == ["1", "1", "70", "71"]
    second = await hall.press(first, "Watch ticket 2")
    assert "1 2 3 4" in private(second)
    gifs = [(await files(each))["ticket.gif"] for each in (first, second)]
    assert gifs[0] != gifs[1]
    assert "no ticket in draw 1" in private(await hall.press(message, "Watch my ticket", hall.two))


async def test_a_crowd_of_watchers_gets_a_few_animations_and_then_still_boards(hall, monkeypatch):
    await rolling(hall)
    own = await display.own_tickets(hall.casino, hall.caller(), 1, 1)
    monkeypatch.setattr(boards, "MOST_ANIMATIONS_WAITING", 2)
    for _ in range(2):  # the queue empties again
        crowd = [boards.watch("", own.tickets[0].wager, own.draw, str, "midnight") for _ in range(4)]
        shown = [list(screen.files) for screen in await asyncio.gather(*crowd)]
        assert shown == [["ticket.gif"]] * 2 + [["board.png"]] * 2


async def test_a_still_board_gives_the_hits(hall, monkeypatch):
    monkeypatch.setattr(boards, "MOST_ANIMATIONS_WAITING", 0)
    still = await hall.press(await rolling(hall), "Watch my ticket")
    hits = len({1, 2, 3, 4}.intersection((await drawn(hall)).shared.drawn_balls))
    assert f"**{hits} of 4**" in private(still)
    assert list(await files(still)) == ["board.png"]


async def test_a_gift_waits_for_the_result_since_its_amount_would_tell_the_channel(hall):
    await hall.rule(gift_rule="anything")
    await hall.keno("live", amount="10", numbers="top")
    for seconds in 1, 60:
        await hall.wait(seconds)
    async with hall.unchanged():
        assert "still rolling" in private(await hall.keno("give", player=hall.two, amount="all"))
    await hall.wait(30)
    assert "gave" in public(await hall.keno("give", player=hall.two, amount="all"))
