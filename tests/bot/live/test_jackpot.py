"""`/keno jackpot`, and what is announced when a week ends."""

import re

from keno.rules.calendar import DAY
from tests.bot.hall import private, text
from tests.keno.casino.luck import live_numbers_for


async def catch_three_of_three(hall):
    """Which is 1 in 72.1. The draw is left rolling."""
    await hall.keno("live", hall.two, amount="1", numbers="1-10")
    numbers = await live_numbers_for(hall.casino, hall.caller(), 1_00, 3, 3)
    await hall.keno("live", amount="1", numbers=numbers)
    await hall.wait(60)


async def finish_the_week(hall):
    await hall.wait(30)
    await hall.wait(7 * DAY)
    await hall.wait(30)
    return text(hall.channel.last_message)


async def test_it_shows_the_leader_only_once_the_balls_are_shown_and_then_the_winner(hall):
    await hall.rule(jackpot_odds="50")
    await catch_three_of_three(hall)
    rolling = private(await hall.keno("jackpot"))
    for words in "$500.04", "1 in 50 or rarer", "No ticket to beat", "still rolling", "4 of 5":
        assert words in rolling
    await hall.wait(20)
    assert re.search(f"To beat: 3 of 3 .* by {hall.one.mention}", private(await hall.keno("jackpot")))
    assert f"{hall.one.mention} wins **$500.04**" in await finish_the_week(hall)
    after = private(await hall.keno("jackpot"))
    for words in "Jackpot: $500\n", f"{hall.one.mention} · $500.04", "5 of 5":
        assert words in after


async def test_an_admin_adds_to_it_and_a_rollover_is_announced(hall):
    assert "**$750**" in private(await hall.keno_admin("money jackpot", amount="250"))
    log = await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin)
    assert "added $250 to the jackpot, which made it $750." in text(log)
    await catch_three_of_three(hall)
    assert "as rare as 1 in 250 this week, so **$750.04** stays" in await finish_the_week(hall)


async def test_without_a_jackpot_there_is_nothing_to_see_or_add_to(hall):
    await hall.rule(jackpot=False)
    async with hall.unchanged():
        assert "no jackpot" in private(await hall.keno("jackpot"))
        assert "no jackpot" in private(await hall.keno_admin("money jackpot", amount="5"))
