"""Nobody pays for a role that they did not get, or gets one unpaid, whatever Discord answers."""

import json

import discord
import pytest
from simcord.backend.models import Overwrite

from keno.casino.players import exports, privacy
from keno.casino.shop.sales import MOST_ROLES
from keno.rules.calendar import DAY, HOUR, MINUTE
from tests.bot.admin.test_admin import win_the_season
from tests.bot.hall import buttons, private, text
from tests.bot.shop.shopping import buy, holders, look_at, role_manager
from tests.keno.casino.audit import everything


@pytest.fixture
async def manager(hall):
    return role_manager(hall, "admin-two")


@pytest.fixture
async def role(hall, manager):
    """It costs $30 for two days."""
    role = hall.guild.create_role("high roller")
    assert "**$30 for 2 days**" in private(
        await hall.keno_admin("shop", manager, role=role, price="30", days=2)
    )
    return role


async def state(hall, role):
    return await hall.bankroll(), holders(hall, role) == [hall.one.id]


def cached(hall, role):
    return hall.env.bot.get_guild(hall.guild.id).get_role(role.id)


async def test_a_role_is_charged_once_extended_and_ends_on_time_across_restarts(hall, role):
    await hall.double_tap(await look_at(hall, role), "Buy $30")
    assert await state(hall, role) == (70, False)
    await hall.restart()
    await hall.wait()
    assert await state(hall, role) == (70, True)
    await hall.wait(DAY)
    assert "It is yours until" in private(await look_at(hall, role))
    await buy(hall, role)
    await hall.wait()
    await hall.wait(3 * DAY - MINUTE)
    await hall.restart()
    await hall.wait()
    assert await state(hall, role) == (40, True)
    await hall.wait(MINUTE)
    assert await state(hall, role) == (40, False)
    assert (await everything(hall.casino))["rentals"] == []
    assert private(await hall.keno("history")).count("Role bought") == 2


async def test_a_role_for_good_never_ends_and_is_sold_once(hall, manager, role):
    await hall.keno_admin("shop", manager, role=role, price="30")
    stale = await look_at(hall, role)
    assert "$30 for good" in private(await buy(hall, role))
    assert "about to give it" in private(await hall.press(stale, "Buy $30"))
    await hall.wait()
    await hall.wait(4000 * DAY)
    assert "already have" in private(await hall.press(stale, "Buy $30"))
    assert await state(hall, role) == (70, True)


@pytest.mark.parametrize("bought_first", [False, True])
async def test_a_role_that_a_member_has_by_other_means_is_never_sold_to_them_or_taken(
    hall, role, bought_first
):
    page = await look_at(hall, role)
    if bought_first:
        await hall.press(page, "Buy $30")
    hall.env.backend.add_member_role(hall.guild.id, hall.one.id, role.id)
    if not bought_first:
        assert "already have" in private(await hall.press(page, "Buy $30"))
    await hall.wait()
    await hall.wait(3 * DAY)
    assert await state(hall, role) == (100, True)


MEMBER, ROLE = "*/members/*[0-9]", "*/roles/*"


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", MEMBER, 404, 10007),
        ("GET", MEMBER, 403, 50001),
        ("PUT", ROLE, 403, 50013),
        ("PUT", ROLE, 404, 10011),
        ("PUT", ROLE, 400, 30005),
    ],
)
async def test_a_refusal_by_discord_refunds_once(hall, role, method, path, status, code):
    await buy(hall, role)
    hall.env.inject_error(method, path, status=status, code=code)
    for seconds in 1, HOUR, 3 * DAY:
        await hall.wait(seconds)
        assert await state(hall, role) == (100, False)
    assert "**+$30** Role refunded" in private(await hall.keno("history"))
    assert not hall.calls("DELETE", ROLE)


def lose_an_answer(hall, monkeypatch, method, *, takes_effect):
    """The next such call about a member times out."""
    http, lost = hall.env.bot.http, []
    real = http.request

    async def request(route, **options):
        if lost or route.method != method or "/members/" not in route.path:
            return await real(route, **options)
        lost.append(takes_effect and await real(route, **options))
        raise TimeoutError

    monkeypatch.setattr(http, "request", request)
    return lost


@pytest.mark.parametrize("takes_effect", [False, True])
@pytest.mark.parametrize("method", ["GET", "PUT"])
async def test_a_timeout_in_giving_is_tried_again(hall, role, monkeypatch, method, takes_effect):
    await buy(hall, role)
    lost = lose_an_answer(hall, monkeypatch, method, takes_effect=takes_effect)
    await hall.wait()
    assert lost
    await hall.restart()
    await hall.wait(MINUTE + 1)
    assert await state(hall, role) == (70, True)
    await hall.wait(2 * DAY + 1)
    assert await state(hall, role) == (70, False)


@pytest.mark.parametrize("takes_effect", [False, True])
@pytest.mark.parametrize("method", ["GET", "DELETE"])
async def test_a_timeout_in_taking_back_is_tried_again(hall, role, monkeypatch, method, takes_effect):
    await buy(hall, role)
    await hall.wait()
    lost = lose_an_answer(hall, monkeypatch, method, takes_effect=takes_effect)
    for seconds in 2 * DAY + 1, MINUTE + 1:
        await hall.wait(seconds)
    assert lost
    assert (await state(hall, role), (await everything(hall.casino))["rentals"]) == ((70, False), [])


async def test_a_role_that_was_given_unheard_is_not_refunded_once_the_bot_has_lost_its_right(
    hall, role, monkeypatch
):
    await buy(hall, role)
    lose_an_answer(hall, monkeypatch, "PUT", takes_effect=True)
    await hall.wait()
    cached(hall, role).position = 99
    await hall.wait(MINUTE + 1)
    assert await state(hall, role) == (70, True)


POWERS = ["administrator", "kick_members", "manage_messages", "mute_members", "manage_nicknames"]


@pytest.mark.parametrize("power", POWERS)
async def test_a_role_with_a_power_is_not_listed(hall, manager, power):
    role = hall.guild.create_role("mods", permissions=discord.Permissions(**{power: True}))
    async with hall.unchanged():
        assert "can't be sold" in private(await hall.keno_admin("shop", manager, role=role, price="1"))


@pytest.mark.parametrize("bought_first", [False, True])
async def test_a_role_that_gains_a_power_in_one_channel_is_not_sold_or_given(hall, role, bought_first):
    page = await look_at(hall, role)
    if bought_first:
        await hall.press(page, "Buy $30")
    allowed = discord.Permissions(manage_messages=True).value
    hall.env.backend.set_overwrite(hall.channel.id, Overwrite(role.id, 0, allowed, 0))
    if not bought_first:
        assert "can't be sold" in private(await hall.press(page, "Buy $30"))
    await hall.wait()
    assert (await state(hall, role), buttons(await look_at(hall, role))) == ((100, False), [])
    assert "can't be sold" in private(await hall.keno_admin("shop"))


async def test_an_admin_needs_manage_roles_and_a_role_above_it(hall, manager, role):
    async with hall.unchanged():
        for admin, chosen in (hall.admin, role), (manager, hall.admins), (manager, hall.guild.default_role):
            said = private(await hall.keno_admin("shop", admin, role=chosen, price="1"))
            assert "could hand out yourself" in said


async def test_an_admin_hears_at_once_what_the_bot_lacks(hall, manager):
    role, guild = hall.guild.create_role("high roller"), hall.env.bot.get_guild(hall.guild.id)
    own = guild.me.top_role
    async with hall.unchanged():
        own.position = 0
        assert "moves my own role above it" in private(
            await hall.keno_admin("shop", manager, role=role, price="1")
        )
        own._permissions = 0
        said = private(await hall.keno_admin("shop", manager, role=role, price="1"))
    link = said.partition("(<")[2]
    assert discord.Permissions(int(link.partition("permissions=")[2].partition("&")[0])).manage_roles
    assert f"guild_id={hall.guild.id}" in link


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"days": 3}, "both `role` and `price`"), ({"price": "x"}, "`x`"), ({"price": "0"}, "`0`")],
)
async def test_bad_terms_are_refused(hall, manager, role, options, cause):
    async with hall.unchanged():
        assert cause in private(await hall.keno_admin("shop", manager, role=role, **options))


async def test_the_shop_takes_ten_roles(hall, manager):
    for number in range(MOST_ROLES + 1):
        said = await hall.keno_admin("shop", manager, role=hall.guild.create_role(f"{number}"), price="1")
    assert "10 roles at most" in private(said)


async def test_new_terms_stop_an_old_button_and_a_rental_outlasts_its_listing(hall, manager, role):
    await buy(hall, role)
    await hall.wait()
    stale = await look_at(hall, role)
    panel = await hall.keno_admin("shop", manager, role=role, price="30", days=1)
    assert "offer has changed" in private(await hall.press(stale, "Buy $30"))
    assert "no roles" in private(await hall.choose(panel, "Remove a role", [role.id], manager))
    await hall.wait(DAY)
    assert await state(hall, role) == (70, True)
    log = text(await hall.press(await hall.keno_admin("settings"), "Admin log", hall.admin))
    assert f"put {role.mention} in the shop: $30 for 1 day." in log
    assert f"took {role.mention} out of the shop." in log


async def test_a_rental_is_exported_and_a_deletion_ends_it(hall, role, tmp_path):
    await buy(hall, role)
    await hall.wait()
    whole, _ledger = await exports.export(hall.casino, hall.one.id, tmp_path)
    data = json.loads(whole.read_text())
    assert [(each["role"], bool(each["rented_until"])) for each in data["roles"]] == [(str(role.id), True)]
    assert (data["entries"][-1]["reason"], data["entries"][-1]["amount"]) == ("role", "-30.00")
    await buy(hall, role, hall.two)  # who does not have it yet
    for member in hall.one, hall.two:
        await privacy.delete(hall.casino, member.id, hall.casino.now())
    await hall.wait()
    stored = repr(await everything(hall.casino))
    assert (holders(hall, role), str(hall.one.id) in stored, str(hall.two.id) in stored) == ([], False, False)


async def test_a_member_who_returns_gets_their_role_back_free(hall, role):
    await buy(hall, role)
    await hall.wait()
    hall.env.backend.remove_member(hall.guild.id, hall.one.id)
    hall.env.backend.add_member(hall.guild.id, hall.one.id)
    page = await look_at(hall, role)
    assert "about to give it" in private(await hall.press(await look_at(hall, role), "Get it back, free"))
    await hall.wait()
    assert await state(hall, role) == (70, True)
    await hall.wait(2 * DAY)
    assert "offer has changed" in private(await hall.press(page, "Get it back, free"))
    assert await state(hall, role) == (70, False)


async def test_an_extension_waits_while_discord_will_not_show_the_member(hall, role):
    for _purchase in range(2):
        await hall.wait()
        await buy(hall, role)
    hall.env.inject_error("GET", MEMBER, status=403, code=50001)
    for seconds in 1, MINUTE + 1, 3 * DAY:
        await hall.wait(seconds)
    assert await state(hall, role) == (40, True)
    await hall.wait(DAY)
    assert await state(hall, role) == (40, False)


async def test_a_champion_whose_role_is_refused_gets_it_later_and_is_not_sold_it(hall, manager, role):
    await hall.keno_admin("season", manager, role=role)
    await win_the_season(hall, hall.one)
    hall.env.inject_error("PUT", ROLE, status=403, code=50013)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    await hall.wait()
    assert "could not give a role" in private(await hall.keno_admin("shop"))
    await hall.wait(HOUR + 1)
    assert await state(hall, role) == (100, True)
    assert "already have" in private(await look_at(hall, role))


async def test_no_refund_crosses_a_reset(hall, role):
    await buy(hall, role)
    await hall.press(await hall.keno_admin("season", action="end"), "End season 1", hall.admin)
    hall.env.inject_error("PUT", ROLE, status=403, code=50013)
    for seconds in 1, 2 * MINUTE:
        await hall.wait(seconds)
    assert (await state(hall, role), (await everything(hall.casino))["rentals"]) == ((100, False), [])


async def test_a_deleted_player_is_forgotten_though_their_role_cannot_be_taken_back(hall, role):
    await buy(hall, role)
    await hall.wait()
    hall.install_only_the_commands()
    await privacy.delete(hall.casino, hall.one.id, hall.casino.now())
    await hall.wait()
    assert str(hall.one.id) not in repr(await everything(hall.casino))
