"""The two commands, and the result with its buttons."""

import io
import re

import pytest
from PIL import Image

from keno.rules.board import format_numbers
from tests.bot.hall import alt_text, buttons, files, parts, private, public, text
from tests.keno.casino.luck import next_draws


async def test_a_whole_bet_is_one_public_message_in_one_call(hall):
    (balls,), numbers = await next_draws(hall.casino, hall.caller()), await hall.numbers(5)
    before = len(hall.calls())
    result = await hall.keno("bet", amount="10", numbers=numbers)
    assert len(hall.calls()) == before + 1
    for words in "You matched 5 numbers, you win $200!", "Bankroll: **$290**", "Round 1":
        assert words in public(result)
    assert buttons(result) == ["Play again $10", "New numbers $10", "Change", "Verify"]
    drawn, hits = format_numbers(sorted(balls)), format_numbers(sorted(balls[:5]))
    assert alt_text(result) == f"Keno board. Picked: {numbers}. Drawn: {drawn}. Hits: {hits}."
    assert Image.open(io.BytesIO((await files(result))["board.png"])).width >= 560


async def test_only_a_profit_is_celebrated(hall):
    lost, even, big = [await hall.play(hits) for hits in (0, 4, 5)]
    assert "you win $10 (your stake back)" in text(even)
    assert parts(lost)[0]["accent_color"] == parts(even)[0]["accent_color"] != parts(big)[0]["accent_color"]
    assert ["🎉" in text(each) for each in (lost, even, big)] == [False, False, True]


@pytest.mark.parametrize("first", ["bet", "pick"])
async def test_either_command_waits_for_the_other_through_a_refusal_and_a_restart(hall, first):
    options = {"bet": {"amount": "10"}, "pick": {"numbers": await hall.numbers(0)}}
    second = "pick" if first == "bet" else "bet"
    ticket = await hall.keno(first, **options[first])
    assert f"`/keno {second}`" in private(ticket)
    assert await hall.bankroll() == 100
    async with hall.unchanged():
        assert "`-5`" in private(await hall.keno(second, **dict.fromkeys(options[second], "-5")))
    await hall.restart()
    assert "You matched 0 numbers" in public(await hall.keno(second, **options[second]))
    assert "closed. What took its place" in text(ticket)
    assert not buttons(ticket)
    assert "Stake **$10**" in private(await hall.keno(second, **options[second]))
    assert await hall.bankroll() == 90


async def test_after_five_minutes_a_half_needs_a_press(hall):
    await hall.keno("bet", amount="10")
    await hall.wait(301)
    ticket = await hall.keno("pick", numbers=await hall.numbers(0))
    assert "five minutes" in private(ticket)
    assert await hall.bankroll() == 100
    await hall.press(ticket, "Play $10")
    assert await hall.bankroll() == 90


async def test_each_refusal_is_private_names_its_causes_and_changes_nothing(hall):
    await hall.play(0)
    for options, causes in [
        ({"amount": "1.000", "numbers": "0 7 07 12x"}, ["`1.000` is ambiguous", "`0`", "Already", "`12x`"]),
        ({"amount": "91", "numbers": "1-11"}, ["bankroll of $90", "11 numbers"]),
        ({"amount": "0.50"}, ["minimum stake of $1"]),
        ({"amount": "nan"}, ["`nan`"]),
        ({"amount": "1", "numbers": "1 " * 3000}, ["characters"]),
        ({"amount": "1", "table": "seven"}, ["no table `seven`", "`party`"]),
        ({"amount": "1", "numbers": "1 ``` @everyone **x"}, ["`@everyone`", "`x`"]),
        ({"amount": "1", "numbers": "``` @everyone **x"}, ["`ˋˋˋ @everyone **x`"]),
        ({"amount": "1", "table": "``` **x"}, ["`ˋˋˋ **x`"]),
    ]:
        async with hall.unchanged():
            said = private(await hall.keno("bet", **options))
        assert [cause for cause in causes if cause not in said] == []


async def test_a_broke_player_is_shown_the_ways_back(hall):
    earlier, last = await hall.play(0), await hall.play(0, "all")
    assert buttons(last) == ["Verify", "Claim daily money"]
    assert "Bankroll: **$0**\nYour daily money is waiting." in public(last)
    async with hall.unchanged():
        refusals = [await hall.keno("bet", amount="all"), await hall.press(earlier, "Play again $10")]
    assert all("out of money" in private(each) and "`party`" in text(each) for each in refusals)
    assert "You claimed $50" in private(await hall.press(refusals[0], "Claim daily money"))
    again = await hall.keno("bet", amount="all", numbers=await hall.numbers(1), table="party")
    assert "`party`" not in text(again)
    assert "Your next daily money comes <t:" in text(again)
    assert "Claim daily money" not in buttons(again)


async def test_twenty_replays_edit_one_message(hall):
    result = await hall.keno("bet", amount="1", numbers="7")  # one spot never pays 20x
    for label in ["Play again $1"] * 19 + ["New numbers $1"]:
        await hall.press(result, label)
    assert [message.id for message in hall.channel.history(viewer=hall.one)] == [result.id]
    assert "Round 21" in text(result)
    assert len(result.attachments) == 1


async def test_a_big_win_stays_and_its_button_plays_only_once(hall):
    win = await hall.play(5)
    shown = text(win)
    await hall.restart()
    assert "Round 2" in public(await hall.press(win, "Play again $10"))
    assert (text(win), len(hall.posted())) == (shown, 2)
    assert "charged only once" in private(await hall.press(win, "Play again $10"))
    assert "This press played nothing" in private(await hall.press(win, "New numbers $10"))
    await hall.wait(120)
    assert "Play $10" in buttons(fresh := await hall.press(win, "New numbers $10"))
    assert "nothing was staked" in private(fresh)
    assert (await hall.wallet()).rounds == 2


@pytest.mark.parametrize("second", ["Play again $10", "New numbers $10"])
async def test_a_double_tap_plays_once(hall, second):
    result = await hall.play(0)
    taps = await hall.double_tap(result, "Play again $10", second)
    assert sorted(tap.response.ephemeral for tap in taps) == [False, True]
    assert ((await hall.wallet()).rounds, len(hall.posted())) == (2, 1)


@pytest.mark.parametrize("label", ["Play again $10", "New numbers $10", "Change"])
async def test_another_members_press_opens_their_own_ticket(hall, label):
    numbers = await hall.numbers(0)
    result = await hall.keno("bet", amount="10", numbers=numbers)
    shown = text(result)
    assert f"Numbers: **{numbers}**" in private(await hall.press(result, label, hall.two))
    assert (await hall.bankroll(), await hall.bankroll(hall.two), text(result)) == (90, 100, shown)


async def test_change_opens_the_same_terms_and_charges_nothing(hall):
    result = await hall.keno("bet", amount="2", numbers="1-3", table="party", rounds=3)
    ticket = await hall.press(result, "Change")
    assert "Stake **$2** for each of **3 rounds** on **party**" in private(ticket)
    assert "Play $6" in buttons(ticket)
    assert (await hall.wallet()).rounds == 3


async def test_a_run_is_one_message_with_a_chart_and_a_button_for_its_total(hall):
    result = await hall.keno("bet", amount="1", numbers="7", rounds=50)
    wallet = await hall.wallet()
    assert f"50 rounds · −${50 - wallet.won // 100}" in public(result)
    assert "played $1 a round" in text(result)
    assert list(await files(result)) == ["chart.png"]
    await hall.press(result, "Play again $50")
    assert "Rounds 51 to 100" in text(result)


async def test_a_run_says_why_it_stopped(hall):
    numbers = await hall.numbers(5)
    won = await hall.keno("bet", amount="1", numbers=numbers, rounds=9, stop_on_win=True)
    assert "stopped at the first round that won more than its stake" in text(won)
    lost = await hall.keno("bet", amount="all", numbers=await hall.numbers(0), rounds=9)
    assert "stopped when the money ran out" in text(lost)


async def test_private_results_show_the_channel_nothing(hall):
    earlier = await hall.play(0)
    await hall.rule(public=False)
    assert "Round 2" in private(await hall.press(earlier, "Play again $10"))
    result = await hall.keno("bet", amount="1", numbers="7")
    await hall.press(result, "Play again $1")
    assert "Round 4" in private(result)
    ticket = await hall.keno("bet", amount="1")
    await hall.press(ticket, "Play $1")
    assert "Round 5" in private(ticket)
    assert (await hall.keno("top")).ephemeral
    assert ["Round 1" in text(message) for message in hall.posted()] == [True]


async def test_direct_messages_have_a_bankroll_of_their_own(hall):
    user = hall.one.user
    result = (await user.slash("keno bet", amount="10", numbers="7")).response
    await user.click(result, label="Play again $10")
    assert "Round 2" in text(result)
    assert (await hall.wallet()).rounds == 0
    for name, options in ("top", {}), ("live", {"amount": "1"}):
        assert "works in a server" in private((await user.slash(f"keno {name}", **options)).response)
    assert not [name for name in user.available_commands() if "admin" in name]


async def test_allowed_channels_take_in_their_threads_and_bind_old_buttons(hall):
    old, allowed = await hall.play(0), hall.guild.create_text_channel("allowed")
    await hall.rule(channels=(allowed.id,))
    inside, outside = hall.thread(allowed), hall.thread()
    async with hall.unchanged():
        refusals = [
            await hall.keno("bet", amount="1", numbers="7"),
            await hall.keno("pick", at=outside),
            await hall.keno("live", amount="1", numbers="7"),
            await hall.press(old, "Play again $10"),
        ]
    assert all(allowed.mention in private(each) for each in refusals)
    assert (await hall.keno("top")).ephemeral
    assert "Round 2" in public(await hall.keno("bet", at=inside, amount="1", numbers="7"))


async def test_a_table_that_the_host_removed_stakes_nothing(hall):
    result = await hall.keno("bet", amount="1", numbers="7", table="party")
    hall.host.tables = {name: table for name, table in hall.host.tables.items() if name != "party"}
    await hall.restart()
    assert "`party` is no longer offered" in private(await hall.press(result, "Play again $1"))
    assert (await hall.wallet()).rounds == 1


async def test_a_player_who_never_chose_a_table_follows_the_default_but_is_told_if_theirs_is_gone(hall):
    await hall.keno("bet", amount="1", numbers="7")
    await hall.rule(default_table="video")
    assert "on video" in public(await hall.keno("bet", amount="1", numbers="1 2"))
    await hall.rule(tables=("party",), default_table="party")
    bankroll = await hall.bankroll()
    assert "`video` is no longer offered" in private(await hall.keno("bet", amount="1", numbers="1 2"))
    assert await hall.bankroll() == bankroll
    assert "on party" in public(await hall.keno("bet", amount="1", numbers="1 2"))


@pytest.mark.parametrize("later", [0, 3600])
async def test_a_run_that_was_left_on_a_ticket_is_not_played_by_the_two_commands(hall, later):
    await hall.press(await hall.keno("bet", amount="1", numbers="7", rounds=20), "Change")
    await hall.wait(later)
    assert ("this is for one" in text(await hall.keno("pick", numbers="1 2"))) == (not later)
    assert "staked $10" in public(await hall.keno("bet", amount="10"))
    assert (await hall.wallet()).rounds == 21


async def test_a_live_ticket_waits_only_for_buy(hall):
    await hall.keno("live", amount="3")
    ticket = await hall.keno("pick", numbers="1 2")
    assert "Live ticket for draw 1" in private(ticket)
    assert ("at once" in text(ticket), buttons(ticket)[-1]) == (False, "Buy $3")
    assert "Play $3" in buttons(await hall.keno("bet", amount="3"))
    assert await hall.bankroll() == 100


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_ticket_is_shown_afresh_if_its_seed_was_revealed(hall, by_button):
    earlier, ticket = await hall.play(0), await hall.keno("bet", amount="2")
    await hall.press(earlier, "Verify")
    ticket = await (hall.press(ticket, "Play $2") if by_button else hall.keno("pick", numbers="7"))
    assert "Your seed changed" in private(ticket)
    assert await hall.bankroll() == 90
    commitment = text(ticket).splitlines()[-1].removeprefix("-# ")
    await hall.press(ticket, "Play $2")
    assert text(hall.channel.last_message).endswith(commitment)


async def test_the_table_on_the_odds_screen_can_be_played(hall):
    odds = await hall.keno("odds", spots=8)
    await hall.choose(odds, "Table", ["party"])
    assert "Exactly 8 hits" in text(odds)
    await hall.press(await hall.press(odds, "Play this table"), "Play $1")
    assert "on party" in text(hall.channel.last_message)
    assert re.search(r"Picked:( \d+){8}\.", alt_text(hall.channel.last_message))
    assert "on party" in public(await hall.keno("bet", amount="1", numbers="7"))


@pytest.mark.parametrize(("allowed", "offers"), [(None, [4]), (("classic",), [])])
async def test_a_player_who_is_losing_on_classic_is_offered_party_once(hall, allowed, offers):
    await hall.rule(tables=allowed)
    results = [await hall.play(0) for _ in range(7)]
    assert [index for index, result in enumerate(results) if "Try party" in buttons(result)] == offers
    for index in offers:
        assert "Stake **$10** on **party**" in private(await hall.press(results[index], "Try party"))


async def test_a_range_of_too_many_numbers_is_called_a_range(hall):
    said = private(await hall.keno("pick", numbers="3-14"))
    assert re.search("`3-14` is a range.*12 numbers", said)


async def test_odds_of_at_least_so_many_hits_say_so(hall):
    await hall.play(5)
    assert "5 of 7 (1 in 106 for at least 5)" in text(
        await hall.press(await hall.keno("stats"), "Statistics")
    )
