"""While a draw rolls, nothing tells a player how it ends."""

import pytest

from keno.casino.admin import imports
from keno.rules.draw import ROLL_SECONDS
from tests.bot import nights
from tests.bot.hall import buttons, private, text
from tests.keno.casino.luck import live_numbers_for


@pytest.fixture
async def rolling(hall):
    """Player one has $90, and has won $30 in a draw whose balls are still being shown."""
    await hall.keno("live", hall.two, amount="1", numbers="7")
    numbers = await live_numbers_for(hall.casino, hall.caller(), 10_00, hits=1)
    await hall.keno("live", amount="10", numbers=numbers)
    await hall.wait()
    assert "is rolling" in text(await nights.roll(hall))
    return hall


async def test_every_screen_with_a_bankroll_leaves_the_prize_out_until_the_balls_have_landed(rolling):
    hall = rolling
    assert "bankroll is $90." in private(await hall.keno("pick"))
    assert "is $90" in private(await hall.keno("balance"))
    assert "**$140**" in private(await hall.keno("daily"))
    assert "Bankroll: **$139**" in text(await hall.play(0, amount="1"))
    assert "Bankroll: $138" in private(await hall.keno("live", amount="1", numbers="7"))
    assert "bankroll of $138" in private(await hall.keno("bet", amount="150", numbers="7"))
    await hall.wait(ROLL_SECONDS)
    assert "is $168" in private(await hall.keno("balance"))


async def test_a_player_who_has_staked_the_rest_is_told_to_wait_and_not_that_they_are_broke(rolling):
    result = text(await rolling.play(0, amount="all"))
    assert "staked $90" in result
    assert "out of money" not in result + private(await rolling.keno("balance"))
    assert "still rolling" in private(await rolling.keno("bet", amount="1", numbers="7"))


async def test_whatever_shows_the_records_waits(rolling):
    hall = rolling
    asked = [
        await hall.press(await hall.keno("data"), "Export"),
        await hall.keno_admin("money add", player=hall.one, amount="1"),
        await hall.press(await hall.keno_admin("reset", player=hall.one), "Reset this player", hall.admin),
        await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin),
        await hall.keno_admin("export"),
    ]
    assert ["still rolling" in private(each) for each in asked] == [True] * len(asked)


async def test_a_reset_of_the_server_leaves_the_starting_money_whole(rolling):
    await rolling.press(await rolling.keno_admin("reset"), "Reset the whole server", rolling.admin)
    assert "is $100" in private(await rolling.keno("balance"))


async def test_an_import_that_sets_a_bankroll_leaves_that_figure(rolling):
    admin, file = rolling.caller(rolling.admin), f"{rolling.one.id},20".encode()
    preview = await imports.preview_import(rolling.casino, admin.with_key("1"), file)
    await imports.apply_import(rolling.casino, admin.with_key("2"), preview.key)
    assert "is $20" in private(await rolling.keno("balance"))


async def test_a_nights_last_draw_is_given_away_by_no_new_night_claim_or_export(hall):
    await nights.start(hall, draws=1)
    await nights.roll(hall)
    assert "podium" not in private(await hall.keno_admin("night", start="now"))
    assert "podium" not in private(await hall.keno("night"))
    assert "**$150**" in private(await hall.keno("daily"))
    assert "still rolling" in private(await hall.press(await hall.keno("data"), "Export"))
    await hall.wait(ROLL_SECONDS + 1)
    assert "podium" in private(await hall.keno_admin("night"))


async def test_a_result_waits_for_the_servers_after_a_restart(rolling, monkeypatch):
    bot, guild = rolling.env.bot, rolling.env.bot.get_guild(rolling.guild.id)
    with monkeypatch.context() as starting:
        starting.setattr(bot, "is_ready", lambda: False)
        starting.setattr(bot, "get_guild", lambda id: None)
        await rolling.wait(ROLL_SECONDS + 1)
        assert buttons(rolling.posted()[-1]) == ["Watch my ticket"]
    assert bot.get_guild(guild.id)
    await rolling.wait()
    assert "the result" in text(rolling.posted()[-1])
