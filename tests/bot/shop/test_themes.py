"""A theme is shown, bought once, and then colours the player's own pictures."""

import pytest

from keno.pictures.drawing import NAVY, themed
from keno.rules.rewards import Theme
from tests.bot import nights
from tests.bot.hall import buttons, files, parts, private
from tests.bot.shop.shopping import buy, look_at
from tests.keno.pictures.pixels import opened


async def theme_of(message):
    (picture,) = (await files(message)).values()
    image = opened(picture)
    (theme,) = [each for each in Theme if themed(NAVY, each) == image.getpixel((6, image.height - 7))]
    return theme


def prices(shop):
    return [each["description"] for part in parts(shop) for each in part.get("options", ())]


async def test_the_shop_opens_on_the_cheapest_theme_and_shows_each_before_it_is_bought(hall):
    async with hall.unchanged():
        shop = await hall.keno("shop")
        assert (await theme_of(shop), buttons(shop)) == (Theme.FELT, [])  # $100 does not buy it
        assert prices(shop) == ["Yours", "$150", "$400", "$1,000", "$2,500", "$6,000", "$15,000"]
        assert [await theme_of(await look_at(hall, theme)) for theme in Theme] == list(Theme)


@pytest.mark.parametrize(("start", "cheapest"), [("1000", "$1,500"), ("0", "$150")])
async def test_prices_follow_the_starting_bankroll(hall, start, cheapest):
    await hall.rule(start=start)
    assert prices(await hall.keno("shop"))[1] == cheapest


async def test_a_purchase_is_charged_once_and_is_neither_winnings_nor_a_loss(hall):
    await hall.play(5)
    before = await hall.wallet()
    await hall.double_tap(await hall.keno("shop"), "Buy $150")
    after = await hall.wallet()
    assert (before.bankroll - after.bankroll, after.theme) == (150_00, "felt")
    for total in "season_net", "week_net", "profit", "giftable", "staked":
        assert getattr(after, total) == getattr(before, total)
    assert "**−$150** Theme bought" in private(await hall.keno("history"))


async def test_a_price_that_has_changed_or_cannot_be_paid_charges_nothing(hall):
    await hall.keno("daily")
    first, second = await hall.keno("shop"), await hall.keno("shop")
    await hall.play(0)
    async with hall.unchanged():
        assert "more than your bankroll of $140" in private(await hall.press(first, "Buy $150"))
    await hall.rule(start="20")
    async with hall.unchanged():
        assert "offer has changed" in private(await hall.press(second, "Buy $150"))


async def test_a_theme_is_on_all_of_its_owners_pictures_and_on_nobody_elses(hall):
    await hall.play(6)
    await buy(hall, Theme.OCEAN)
    await hall.keno("live", amount="1", numbers="7")
    await hall.wait()
    await hall.wait(60)
    watched = await hall.press(hall.posted()[-1], "Watch my ticket")
    await hall.wait(20)
    result, card = hall.posted()[-1], await hall.keno("stats")
    own = [
        watched,
        await hall.press(result, "My tickets"),
        await hall.play(1),
        await hall.keno("bet", amount="1", numbers="7", rounds=3),
        await hall.keno("pick"),
        card,
        await hall.press(card, "Statistics"),
        await hall.keno("stats", hall.two, player=hall.one),
    ]
    await nights.start(hall)
    own.append(await hall.press(await nights.roll(hall), "Watch my ticket"))
    assert {await theme_of(each) for each in own} == {Theme.OCEAN}
    assert {await theme_of(result), await theme_of(await hall.play(1, by=hall.two))} == {Theme.MIDNIGHT}


async def test_themes_outlast_resets_seasons_and_the_shop_and_are_switched_freely(hall):
    await hall.play(6)
    for theme in Theme.FELT, Theme.OCEAN:
        await buy(hall, theme)
    for name, options in ("reset", {}), ("reset", {"player": hall.one}), ("season", {"action": "end"}):
        question = await hall.keno_admin(name, **options)
        await hall.press(question, buttons(question)[0], hall.admin)
    assert "closed" in private(await hall.keno_admin("shop", enabled=False))
    assert prices(await hall.keno("shop")) == ["Yours"] * 3
    for theme in Theme.MIDNIGHT, Theme.FELT:
        await hall.press(await look_at(hall, theme), "Use this theme")
        assert await theme_of(await hall.keno("pick")) == theme
    assert await hall.bankroll() == 100


async def test_a_closed_shop_sells_nothing_through_an_old_button(hall):
    await hall.keno("daily")
    shop = await hall.keno("shop")
    await hall.keno_admin("shop", enabled=False)
    async with hall.unchanged():
        for answer in await hall.press(shop, "Buy $150"), await hall.keno("shop"):
            assert private(answer) == "The shop is closed on this server."
    assert "six themes" in private(await hall.keno_admin("shop", enabled=True))
