"""What admins do to bankrolls, and the record of it."""

import pytest

from keno.casino.players import privacy
from keno.casino.shop import sales
from tests.bot.hall import buttons, private, public, text
from tests.bot.quirks import silence_members
from tests.bot.shop.shopping import buy, holders, role_manager


async def test_money_moves_by_an_admin_and_is_in_the_ledger(hall):
    for how, amount, after in ("add", "50", 150), ("remove", "25", 125), ("set", "0", 0):
        assert f"**${after}**" in private(
            await hall.keno_admin(f"money {how}", player=hall.one, amount=amount)
        )
    async with hall.unchanged():
        assert "can't be removed" in private(
            await hall.keno_admin("money remove", player=hall.one, amount="1")
        )
    assert private(await hall.keno_admin("ledger", player=hall.one)).count(f"by {hall.admin.mention}") == 3


@pytest.mark.parametrize("whole", [False, True])
async def test_a_reset_needs_confirming_and_happens_once(hall, whole):
    for member in hall.one, hall.two:
        await hall.play(0, by=member)
    async with hall.unchanged():
        question = await hall.keno_admin("reset", **({} if whole else {"player": hall.one}))
    taps = await hall.double_tap(question, buttons(question)[0], by=hall.admin)
    assert sorted("already done" in private(tap.response) for tap in taps) == [False, True]
    assert (await hall.bankroll(), await hall.bankroll(hall.two)) == (100, 100 if whole else 90)


async def test_every_action_is_in_the_log_channel_and_the_panel(hall):
    log = hall.guild.create_text_channel("log")
    await hall.rule(log_channel=log.id)
    for _ in range(6):
        await hall.keno_admin("money add", player=hall.one, amount="1")
    await hall.keno_admin("live", schedule="daily 20:00")
    await hall.rule(gifts=False)
    for name, options in ("reset", {}), ("reset", {"player": hall.one}), ("season", {"action": "end"}):
        question = await hall.keno_admin(name, **options)
        await hall.press(question, buttons(question)[0], hall.admin)
    await hall.wait()
    await hall.restart()
    await hall.wait(60)
    posts = [public(message) for message in hall.posted(log)]
    assert len(posts) == 12
    assert all(post.startswith(hall.admin.mention) for post in posts)
    panel = await hall.keno_admin("settings")
    pages = [text(await hall.press(panel, label, hall.admin)) for label in ("Admin log", "Older ▶")]
    assert all(post in "".join(pages) for post in posts)
    assert "Keno settings" in text(await hall.press(panel, "Settings", hall.admin))


async def test_a_log_channel_that_cannot_be_posted_in_is_named_in_the_panel(hall):
    log = hall.guild.create_text_channel("log")
    hall.deny(log, send_messages=True)
    await hall.rule(log_channel=log.id)
    await hall.wait()
    await hall.wait(60)
    assert f"{log.mention}: Last time, the bot was missing Send Messages." in text(
        await hall.keno_admin("settings")
    )
    assert len(hall.calls("POST", f"/channels/{log.id}/*")) == 1


async def win_the_season(hall, member):
    await hall.play(5, by=member)
    await hall.keno("bet", member, amount="1", numbers="7", rounds=20)


@pytest.fixture
async def crown(hall):
    """The champion's role, chosen by an admin whose own is above it."""
    admin = role_manager(hall, "admin-two")
    role = hall.guild.create_role("champion")  # a new role goes to the bottom
    await hall.keno_admin("season", admin, role=role)
    return role


async def test_a_seasons_end_is_announced_once_and_moves_the_role(hall, crown):
    assert "It ends on" in private(await hall.keno_admin("season", action="monthly"))
    await win_the_season(hall, hall.one)
    hall.host.ahead += 31 * 24 * 3600
    await hall.restart()
    await hall.wait()
    assert f"🥇 {hall.one.mention}" in text(hall.channel.last_message)
    assert holders(hall, crown) == [hall.one.id]
    await win_the_season(hall, hall.two)
    await hall.double_tap(await hall.keno_admin("season", action="end"), "End season 2", by=hall.admin)
    await hall.wait()
    assert holders(hall, crown) == [hall.two.id]
    assert sum("is over" in text(message) for message in hall.posted()) == 2
    assert text(await hall.keno("top", board="fame")).count("🥇") == 2
    assert "no end date" in text(await hall.keno_admin("season", action="off"))
    await hall.keno_admin("season", action="no-role")
    assert (await hall.settings()).champion_role is None


@pytest.mark.parametrize(("status", "code", "cause"), [(403, 50013, "Manage Roles"), (404, 10011, "deleted")])
async def test_a_role_that_cannot_be_given_is_named_and_the_season_is_announced(
    hall, crown, status, code, cause
):
    await win_the_season(hall, hall.one)
    hall.env.inject_error("PUT", "*/roles/*", status=status, code=code)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    await hall.wait()
    assert "Season 1 is over" in text(hall.channel.last_message)
    assert cause in text(await hall.keno_admin("settings"))


async def test_an_admin_cannot_choose_a_role_that_they_could_not_give(hall, crown):
    for role in crown, hall.guild.default_role:
        async with hall.unchanged():
            assert "could hand out yourself" in private(await hall.keno_admin("season", role=role))


QUESTIONS = {
    "player": lambda hall: hall.keno_admin("reset", player=hall.one),
    "server": lambda hall: hall.keno_admin("reset"),
    "season": lambda hall: hall.keno_admin("season", action="end"),
}


@pytest.mark.parametrize("kind", QUESTIONS)
async def test_a_confirmation_asks_again_when_the_settings_change_or_it_expires(hall, kind):
    await hall.play(0)
    question = await QUESTIONS[kind](hall)
    await hall.rule(start="500")
    async with hall.unchanged():
        said = private(await hall.press(question, buttons(question)[0], hall.admin))
    assert "settings changed" in said
    assert "$500" in said
    hall.host.ahead += 301
    async with hall.unchanged():
        assert "expired" in private(await hall.press(question, buttons(question)[0], hall.admin))
    await hall.restart()
    await hall.press(question, buttons(question)[0], hall.admin)
    assert await hall.bankroll() == 500


async def test_a_role_given_with_a_seasons_end_waits_for_the_confirmation(hall, crown):
    await win_the_season(hall, hall.one)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    await hall.wait()
    await win_the_season(hall, hall.two)
    admin, role = role_manager(hall, "admin-three"), hall.guild.create_role("new champion")
    async with hall.unchanged():
        await hall.press(await hall.keno_admin("season", admin, action="end", role=role), "Cancel", admin)
    question = await hall.keno_admin("season", admin, action="end", role=role)
    assert f"<@&{role.id}>" in text(question)
    await hall.press(question, "End season 2", admin)
    await hall.wait()
    assert (holders(hall, crown), holders(hall, role)) == ([], [hall.two.id])


@pytest.mark.parametrize("forbidden", [False, True])
async def test_a_role_that_is_no_longer_given_is_taken_back(hall, crown, forbidden):
    await win_the_season(hall, hall.one)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    await hall.wait()
    if forbidden:
        hall.env.inject_error("DELETE", "*/roles/*", status=403, code=50013)
    await hall.keno_admin("season", action="no-role")
    await hall.wait()
    is_warned = "take it back" in private(await hall.keno_admin("season"))
    assert (is_warned, holders(hall, crown)) == (forbidden, [hall.one.id] if forbidden else [])
    await hall.wait(3601)
    assert (holders(hall, crown), "take it back" in private(await hall.keno_admin("season"))) == ([], False)


async def test_a_champion_keeps_a_role_that_they_had_before_or_have_rented(hall, crown):
    hall.env.backend.add_member_role(hall.guild.id, hall.one.id, crown.id)
    await sales.list_role(hall.casino, hall.caller(hall.admin).with_key("list"), crown.id, "1", days=2)
    await buy(hall, crown, hall.two)
    for season, champion in enumerate([hall.one, hall.two, hall.admin], 1):
        await win_the_season(hall, champion)
        await hall.press(await hall.keno_admin("season", action="end"), f"End season {season}", hall.admin)
        await hall.wait()
    assert holders(hall, crown) == [hall.one.id, hall.two.id, hall.admin.id]
    await hall.wait(3 * 24 * 3600)
    assert holders(hall, crown) == [hall.one.id, hall.admin.id]
    await privacy.delete(hall.casino, hall.admin.id, hall.casino.now())
    await hall.wait()
    assert holders(hall, crown) == [hall.one.id]


async def test_monthly_seasons_warn_of_the_reset_and_log_it(hall):
    log = hall.guild.create_text_channel("log")
    await hall.rule(log_channel=log.id)
    assert "every bankroll is reset to $100" in private(await hall.keno_admin("season", action="monthly"))
    await hall.wait(32 * 24 * 3600)
    await hall.wait()
    assert "Season 1 ended with the month, which reset every bankroll to $100." in map(text, hall.posted(log))


async def test_changes_are_logged_with_old_values_and_so_is_the_end_of_the_log(hall):
    log = hall.guild.create_text_channel("log")
    await hall.rule(log_channel=log.id)
    await hall.rule(start="500")
    for schedule in "daily 20:00", "off":
        await hall.keno_admin("live", schedule=schedule)
    await hall.rule(log_channel=None)
    await hall.wait()
    posts = "".join(map(text, hall.posted(log)))
    assert "Starting bankroll: $500 (before: $100)." in posts
    assert "no schedule (before: daily at 20:00)." in posts
    assert f"Log channel: none (before: {log.mention})." in posts


async def test_actions_that_the_first_release_recorded_still_show(hall):
    admin = hall.caller(hall.admin)
    async with hall.casino.transaction(admin.server) as transaction:
        transaction.log_action(
            admin.server,
            admin.player,
            "settings",
            start=500_00,
            tables=["party"],
            gifts=False,
            log_channel=None,
        )
        transaction.log_action(admin.server, admin.player, "schedule", channel=hall.channel.id, schedule="30")
        transaction.log_action(admin.server, admin.player, "reset_server")
        transaction.log_action(admin.server, admin.player, "season", season=1)
        transaction.log_action(admin.server, admin.player, "import", rows=1)
    said = text(await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin))
    assert "Starting bankroll: $500. Allowed tables: party. Gifts: off. Log channel: none." in said
    for words in "every 30 minutes.", "reset every bankroll.", "ended season 1.", "imported 1 bankroll.":
        assert words in said


@pytest.mark.parametrize("cause", ["live off", "server", "season", "month"])
async def test_refunds_are_counted_for_the_admin_the_log_and_the_channel(hall, cause):
    log = hall.guild.create_text_channel("log")
    await hall.rule(log_channel=log.id, monthly_seasons=True)
    await hall.keno_admin("live", schedule="Mondays 20:00")
    await hall.wait((await hall.casino.server(hall.guild.id)).season_at - hall.host.now() - 600)
    await hall.keno("live", amount="2", numbers="7", draws=3)
    await hall.keno("live", hall.two, amount="5", numbers="8")
    told = "2 unplayed live tickets were refunded, for $11."
    if cause == "live off":
        assert told in private(await hall.keno_admin("live", enabled=False))
    elif cause != "month":
        question = await QUESTIONS[cause](hall)
        assert told in private(await hall.press(question, buttons(question)[0], hall.admin))
    await hall.wait(600)
    await hall.wait()
    for channel in log, hall.channel:
        assert sum(told in text(message) for message in hall.posted(channel)) == 1


async def test_one_players_refund_is_told_to_admins_only(hall):
    await hall.keno("live", amount="2", numbers="7", draws=3)
    done = await hall.press(await QUESTIONS["player"](hall), "Reset this player", hall.admin)
    assert "1 unplayed live ticket was refunded, for $6." in private(done)
    log = await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin)
    assert f"ticket of {hall.one.mention} was refunded, for $6." in text(log)
    await hall.wait()
    assert not [message for message in hall.posted() if "$6" in text(message)]


async def test_a_leader_who_has_left_does_not_win_the_season(hall):
    await win_the_season(hall, hall.one)
    hall.env.backend.remove_member(hall.guild.id, hall.one.id)
    ended = await hall.press(await QUESTIONS["season"](hall), "End season 1", hall.admin)
    assert "Nobody won a crown" in private(ended)


async def test_a_season_goes_on_while_discord_does_not_say_who_is_a_member(hall, monkeypatch):
    await win_the_season(hall, hall.one)
    question = await QUESTIONS["season"](hall)
    silence_members(monkeypatch)
    async with hall.unchanged():
        assert "the season goes on" in private(await hall.press(question, "End season 1", hall.admin))


async def test_a_leader_who_has_left_does_not_win_the_month(hall):
    await hall.keno_admin("season", action="monthly")
    await win_the_season(hall, hall.one)
    hall.env.backend.remove_member(hall.guild.id, hall.one.id)
    await hall.wait(32 * 24 * 3600)
    await hall.wait()
    assert "Nobody won a crown" in text(hall.channel.last_message)


@pytest.mark.parametrize("action", ["end", "monthly"])
async def test_an_admin_is_told_beforehand_that_a_seasons_end_cannot_be_posted(hall, action):
    hall.deny(hall.channel, send_messages=True)
    await hall.env.settle()
    said = private(await hall.keno_admin("season", action=action))
    assert "without Send Messages" in said
    assert "announced in this channel" not in said


async def test_an_admin_is_told_beforehand_and_afterwards_that_the_champions_role_cannot_be_given(hall):
    role = hall.guild.create_role("champion")
    await hall.rule(champion_role=role.id)
    await hall.keno("bet", amount="1", numbers="7", rounds=20)
    await hall.play(5)
    hall.env.bot.get_guild(hall.guild.id).get_role(role.id).position = 99
    question = await hall.keno_admin("season", action="end")
    assert f"can't give {role.mention}" in private(question)
    hall.env.inject_error("PUT", "*/roles/*", status=403, code=50013)
    await hall.press(question, "End season 1", hall.admin)
    await hall.keno("live", amount="1", numbers="7")
    await hall.finish_draw()
    assert "could not give a role" in private(await hall.keno_admin("season"))


async def whole_log(hall):
    page = await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin)
    pages = [text(page)]
    while "Older ▶" in buttons(page):
        pages.append(text(await hall.press(page, "Older ▶", hall.admin)))
    return "\n".join(pages)


async def test_the_log_holds_every_change_whole_however_long(hall):
    for first in range(10**18, 10**18 + 200, 25):
        await hall.rule(channels=tuple(range(first, first + 25)))
    await hall.rule(start="200", min_stake="2", max_stake="900", daily="70", cooldown="9", channels=())
    log = await whole_log(hall)
    assert all(log.count(f"<#{channel}>") == 2 for channel in range(10**18, 10**18 + 200))
    assert "Cooldown in seconds: 9 (before: none)." in log


async def test_the_log_keeps_each_amount_in_the_currency_that_it_had(hall):
    await hall.keno_admin("money set", player=hall.one, amount="500")
    await hall.rule(symbol="€", daily="70")
    log = await whole_log(hall)
    assert "from $100 to $500" in log
    assert "€70 (before: $50)" in log


async def test_the_log_gives_a_nights_draws_and_role(hall):
    role = hall.guild.create_role("keno-night", mentionable=True)
    await hall.keno_admin("night", start="friday 20:00", draws=3, role=role)
    assert f"It has 3 draws. It pings {role.mention}." in await whole_log(hall)
