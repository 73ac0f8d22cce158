"""A live draw, from the first ticket to the jackpot."""

import re

from bot.live import posts
from keno.casino.live import sales
from keno.pictures.animation import animation
from keno.rules.board import format_numbers
from keno.rules.calendar import next_scheduled
from keno.store import live
from tests.bot.hall import alt_text, buttons, files, private, public, text
from tests.keno.casino.luck import live_numbers_for
from tests.keno.pictures.pixels import ANIMATION_SECONDS


async def open_lobby(hall, **options):
    receipt = await hall.keno("live", **{"amount": "2", "numbers": "1-4", **options})
    await hall.wait()
    return receipt, hall.posted()[-1]


async def test_two_players_watch_one_draw(hall, monkeypatch):
    monkeypatch.setattr(posts, "animation", animation)
    receipt, lobby = await open_lobby(hall)
    assert "You paid **$2**" in private(receipt)
    for shared in r"[0-9a-f]{32}", r"<t:\d+:R>":
        assert re.search(shared, text(receipt))[0] in public(lobby)
    assert "You're in draw 1" in private(await hall.press(lobby, "Join $1", hall.two))
    await hall.wait(6)
    assert f"{hall.one.mention} and {hall.two.mention}\n2 tickets, $3 staked" in text(hall.posted()[0])
    await hall.wait(60)
    (rolling,) = hall.posted()
    assert buttons(rolling) == ["Watch my ticket"]
    assert (await hall.wallet()).rounds == 1
    gif = (await files(rolling))["draw.gif"]
    assert gif.startswith(b"GIF")
    assert len(gif) < 2**20
    assert re.findall(r"\d+", f"{text(rolling)} {alt_text(rolling)}") == ["1"]
    await hall.wait(ANIMATION_SECONDS + 2)  # a phone may have been slow to start it
    assert text(hall.posted()[0]) == text(rolling)
    await hall.wait(20)
    (result,) = hall.posted()
    drawn = await live.find_draw(hall.casino.reader, hall.guild.id, hall.channel.id, 1)
    assert f"Drawn: {format_numbers(sorted(map(int, drawn.balls.split())))}." in alt_text(result)
    assert re.search(r"[0-9a-f]{32}", text(receipt))[0] in text(result)
    assert list(await files(result)) == ["board.png"]
    assert len(hall.calls("PATCH", f"*/{result.id}")) == 1
    assert drawn.seed in private(await hall.press(result, "Verify"))


async def test_the_results_buttons_are_private_and_spend_nothing(hall):
    await open_lobby(hall)
    result = await hall.finish_draw()
    await hall.restart()
    bankroll = await hall.bankroll()
    mine = await hall.press(result, "My tickets")
    assert "Ticket 1, $2" in private(mine)
    assert mine.attachments
    assert "no ticket in draw 1" in private(await hall.press(result, "My tickets", hall.two))
    ticket = await hall.press(result, "Same again")
    assert ticket.ephemeral
    assert "Picked: 1 2 3 4." in alt_text(ticket)
    assert await hall.bankroll() == bankroll
    await hall.double_tap(ticket, "Buy $2")
    assert "You're in draw 2" in text(ticket)
    assert await hall.bankroll() == bankroll - 2


async def test_numbers_and_draws_can_be_chosen_from_the_lobby(hall):
    _, lobby = await open_lobby(hall)
    ticket = await hall.press(lobby, "Choose numbers", hall.two)
    await hall.choose(ticket, "Numbers 1 to 20", [5], hall.two)
    await hall.press(ticket, "Done", hall.two)
    await hall.submit(await hall.two.click(ticket, label="Stake"), hall.two, amount="3", rounds=["2"])
    await hall.press(ticket, "Buy $6", hall.two)
    assert "You're in draws 1 to 2" in private(ticket)
    assert await hall.bankroll(hall.two) == 94


async def test_join_buys_once_and_only_at_its_price(hall):
    _, lobby = await open_lobby(hall)
    taps = await hall.double_tap(lobby, "Join $1", by=hall.two)
    assert sorted("already in" in private(tap.response) for tap in taps) == [False, True]
    await hall.rule(min_stake="5")
    assert "price has changed" in private(await hall.press(lobby, "Join $1", hall.admin))
    assert (await hall.bankroll(hall.two), await hall.bankroll(hall.admin)) == (99, 100)


async def test_hundreds_of_joins_make_a_handful_of_edits(hall):
    await open_lobby(hall)
    for player in range(1, 301):
        await sales.join(hall.casino, hall.caller().with_player(10**18 + player), 1, 100)
        if player % 20 == 0:
            await hall.wait()
    await hall.wait(6)
    assert "and 291 more\n301 tickets" in text(hall.posted()[0])
    assert len(hall.calls("*", "/channels/*")) <= 5


async def test_a_late_ticket_goes_to_the_next_draw_and_says_so(hall):
    _, lobby = await open_lobby(hall)
    hall.host.ahead += 60
    assert "goes to the next one, draw 2" in private(await hall.press(lobby, "Join $1", hall.two))
    await hall.wait()
    assert [(await hall.wallet(member)).rounds for member in (hall.one, hall.two)] == [1, 0]


async def test_carried_draws_share_one_summary(hall):
    await open_lobby(hall, draws=4)
    await hall.finish_draw()
    for _ in range(4):
        await hall.wait(60)
    _, summary = hall.posted()
    assert "Draws 2 to 4" in text(summary)
    assert "Draw 2 checks out" in private(await hall.choose(summary, "Verify an earlier draw", [2]))
    own = private(await hall.press(summary, "My tickets"))
    assert re.search(
        r"in draw 4\n.*\nDraw 2: \d of 4 .*\nDraw 3: \d of 4 .*staked \*\*\$6\*\*", own, re.DOTALL
    )
    assert "Live draw 4, round 4" in private(await hall.keno("history"))


async def test_a_schedule_sets_the_close_and_an_empty_draw_posts_nothing(hall):
    panel = await hall.keno_admin("live", schedule="every 30 minutes", lobby_seconds=20)
    assert f"{hall.channel.mention}: **every 30 minutes**" in private(panel)
    await hall.wait(3700)
    assert not hall.posted()
    receipt, _ = await open_lobby(hall)
    assert int(re.search(r"<t:(\d+)", text(receipt))[1]) % 1800 == 0
    await hall.wait(600)
    assert (await hall.wallet()).rounds == 0
    await hall.wait(1200)
    assert "rolling" in text(hall.posted()[-1])
    async with hall.unchanged():
        assert "not a schedule" in private(await hall.keno_admin("live", schedule="often", jackpot=False))


async def test_turning_live_play_off_refunds_and_calls_off_the_lobby(hall):
    await open_lobby(hall, draws=3)
    await hall.keno_admin("live", enabled=False)
    await hall.wait()
    lobby, news = map(text, hall.posted())
    assert "Draw 1 was called off" in lobby
    assert "refunded" in news
    assert await hall.bankroll() == 100
    assert "are off" in private(await hall.keno("live", amount="1", numbers="7"))


async def test_the_jackpot_is_announced_once_where_its_ticket_played(hall):
    await hall.rule(jackpot_odds="50")
    await open_lobby(hall, amount="50", numbers="1-10")
    numbers = await live_numbers_for(hall.casino, hall.caller(hall.two), 50_00, 3, 3)
    await hall.keno("live", hall.two, amount="50", numbers=numbers)
    await hall.finish_draw()
    _, lobby = await open_lobby(hall, numbers="top")
    assert re.search(f"To beat: 3 of 3 .*1 in 72.1.* by {hall.two.mention}", text(lobby))
    await hall.finish_draw()
    hall.host.ahead += 7 * 24 * 3600
    for _ in range(2):
        await hall.restart()
        await hall.wait()
    _, _, news = hall.posted()
    assert f"{hall.two.mention} wins **$502.04** with 3 of 3" in text(news)


async def test_a_lobby_that_opens_beside_the_animation_does_not_give_the_result_away(hall):
    await hall.rule(jackpot_odds="50")
    await open_lobby(hall, numbers="1-10")
    numbers = await live_numbers_for(hall.casino, hall.caller(hall.two), 1_00, 3, 3)
    await hall.keno("live", hall.two, amount="1", numbers=numbers)
    await hall.wait(60)
    await open_lobby(hall)
    rolling, lobby = hall.posted()
    assert "rolling" in text(rolling)
    assert "3 of 3" not in text(lobby)


async def test_a_lobby_that_closes_with_the_week_does_not_offer_that_weeks_pot(hall):
    await hall.keno_admin("live", schedule="daily 20:00")
    await hall.wait(next_scheduled("20:00 6", int(hall.host.now()), "UTC") - hall.host.now() - 600)
    _, lobby = await open_lobby(hall)
    assert "next week's" in text(lobby)
    assert "Jackpot: **" not in text(lobby)
