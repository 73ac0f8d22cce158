"""A player's card, and the badges on it."""

import pytest

from keno.rules.calendar import DAY
from tests.bot import nights
from tests.bot.hall import alt_text, buttons, private, public, text


async def badges(hall, by=None):
    return alt_text(await hall.keno("stats", by)).partition("Badges: ")[2]


async def test_a_newcomer_has_a_card_and_a_goal(hall):
    async with hall.unchanged():
        card = await hall.keno("stats")
    assert alt_text(card) == (
        "player-one. Crowns 0. Nights won 0. Days in a row 0. No lucky catch yet. Badges: none"
    )
    assert ("The next goal is **First win**." in private(card), buttons(card)) == (True, ["Share"])


@pytest.mark.parametrize(
    ("hits", "spots", "earned"),
    [
        (4, 7, "none"),  # the stake back
        (1, 1, "First win"),
        (4, 4, "First win and A 20× win"),
        (5, 5, "First win, A 20× win and 5 out of 5"),
        (6, 7, "First win and A 20× win"),
        (8, 10, "First win and A 20× win"),  # which is 1 in 7,060
        (8, 9, "First win, A 20× win and A 1 in 10,000 catch"),
    ],
)
async def test_a_round_earns_its_badges(hall, hits, spots, earned):
    await hall.keno("bet", amount="1", numbers=await hall.numbers(hits, spots=spots))
    assert await badges(hall) == earned


async def test_a_badge_is_told_once_in_one_line(hall):
    assert "🏅" not in text(await hall.play(0))
    assert "🏅 2 new badges, among them **A 20× win**. See `/keno stats`." in text(await hall.play(5))
    assert "🏅" not in text(await hall.play(5))


async def test_days_in_a_row_earn_badges_that_outlast_the_streak_and_a_reset(hall):
    await hall.rule(daily_draw=False)
    told = {}
    for day in range(1, 31):
        told[day] = private(await hall.keno("daily")).partition("🏅 ")[2].partition(".")[0]
        if day == 4:
            assert "**7 days in a row**, now at 4 of 7." in private(await hall.keno("stats"))
        await hall.wait(DAY)
    assert {day: line for day, line in told.items() if line} == {
        7: "New badge: **7 days in a row**",
        30: "New badge: **30 days in a row**",
    }
    assert "Days in a row 30" in alt_text(await hall.keno("stats"))
    await hall.wait(DAY)
    await hall.press(await hall.keno_admin("reset"), "Reset the whole server", hall.admin)
    card = alt_text(await hall.keno("stats"))
    assert ("Days in a row 0" in card, card.endswith("7 days in a row and 30 days in a row")) == (True, True)


async def test_a_night_and_a_season_earn_badges_which_the_next_claim_tells(hall):
    members = await nights.start(hall, players=2, draws=1)
    await nights.let_everyone_score(hall)
    await nights.draw(hall)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    (champion,) = [each for each in members if "Season champion" in await badges(hall, each)]
    assert await badges(hall, champion) == "A crown, Keno night won and Season champion"
    assert "Crowns 3. Nights won 1." in alt_text(await hall.keno("stats", champion))
    assert "3 new badges, among them **Season champion**" in private(await hall.keno("daily", champion))


async def test_a_rolling_draw_gives_no_badge_away_and_its_jackpot_earns_one(hall):
    await hall.rule(jackpot_odds="1", daily_draw=False)
    for numbers in "1-10", "11-20", "21-30", "31-40", "41-50":
        await hall.keno("live", amount="1", numbers=numbers, table="party")
    await hall.wait()
    await hall.wait(60)
    assert (await hall.wallet()).badges
    assert "🏅" not in private(await hall.keno("daily"))
    assert "still rolling" in private(await hall.keno("stats"))
    await hall.wait(8 * DAY)
    assert "among them **Jackpot**" in text(await hall.play(0))


async def test_only_ones_own_card_is_shared_and_only_where_results_are_public(hall):
    await hall.play(5)
    card = await hall.keno("stats")
    shared = await hall.press(card, "Share")
    assert (public(shared), alt_text(shared), buttons(shared)) == (
        f"The card of {hall.one.mention}",
        alt_text(card),
        [],
    )
    others = await hall.keno("stats", hall.two, player=hall.one)
    assert (alt_text(others), buttons(others)) == (alt_text(card), ["Statistics"])
    assert "Best win: **$200**" in private(await hall.press(others, "Statistics", hall.two))
    await hall.rule(public=False)
    assert buttons(await hall.keno("stats")) == ["Statistics"]
    assert "no longer be shared" in private(await hall.press(card, "Share"))


@pytest.mark.parametrize(
    ("nick", "shown"), [("Ёжик 🦔", "Ёжик"), ("𝓐𝓷𝓷", "Ann"), ("山田太郎", "player-three")]
)
async def test_a_card_has_the_whole_name_or_else_the_username(hall, nick, shown):
    member = hall.member("player-three", nick=nick)
    for card in await hall.keno("stats", member), await hall.keno("stats", player=member):
        assert alt_text(card).startswith(f"{shown}. Crowns")


async def test_a_live_win_is_told_with_its_tickets(hall):
    while not (await hall.wallet()).badges:
        await hall.keno("live", amount="1", numbers="7")
        result = await hall.finish_draw()
    assert "New badge: **First win**" in private(await hall.press(result, "My tickets"))
    assert "🏅" not in text(await hall.play(0))


async def test_the_goal_is_one_that_the_server_offers(hall):
    await hall.keno("bet", amount="1", numbers=await hall.numbers(1, spots=1))
    assert "The next goal is **A crown**" in private(await hall.keno("stats"))
    await hall.rule(daily_draw=False)
    assert "The next goal is **7 days" in private(await hall.keno("stats"))
