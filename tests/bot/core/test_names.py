from types import SimpleNamespace

import discord
import pytest

from bot.core import names
from bot.core.names import Members
from tests.bot.quirks import silence_members


@pytest.fixture
def asked(monkeypatch):
    """The ids in each request to the gateway."""
    requests, real = [], discord.Guild.query_members

    async def query(guild, **options):
        requests.append(options["user_ids"])
        return await real(guild, **options)

    monkeypatch.setattr(discord.Guild, "query_members", query)
    return requests


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """SimCord's clock holds only inside the bot, and these tests look names up from outside it too."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(names, "time", clock)
    return clock


def look_up(hall, *users, **options):
    return hall.env.bot.names.look_up(hall.guild.id, users, **options)


async def test_people_bots_and_strangers_are_told_apart_and_only_the_unseen_are_asked_for(hall, asked):
    await hall.keno("balance")
    bot, people = hall.env.bot.user.id, {hall.one.id: "player-one", hall.two.id: "player-two"}
    for _ in range(2):
        assert await look_up(hall, hall.one.id, hall.two.id, bot, 5, None) == Members(
            names=people, usernames=people, bots={bot}, absent={5}
        )
    assert asked == [[hall.two.id, bot, 5]]


async def test_someone_who_left_is_absent_once_the_sighting_is_too_old(hall, clock):
    for member in hall.one, hall.two:
        await hall.keno("balance", member)
        hall.guild.remove_member(member)
    assert (await look_up(hall, hall.one.id, max_age=0)).absent == {hall.one.id}
    assert (await look_up(hall, hall.two.id)).names
    clock.now += names.TRUSTED_FOR + 1
    assert (await look_up(hall, hall.two.id)).absent == {hall.two.id}


@pytest.mark.parametrize("users", [{5}, {5, 6}])
async def test_silence_from_discord_makes_nobody_absent(hall, monkeypatch, users):
    silence_members(monkeypatch, at_once=False)
    assert await look_up(hall, *users, wait=0.01) == Members(unanswered=users)


async def test_the_bot_asks_about_one_winner_without_the_gateway(hall, asked):
    assert (await look_up(hall, hall.two.id)).names == {hall.two.id: "player-two"}
    assert (await look_up(hall, 5)).absent == {5}
    assert (asked, len(hall.calls("GET", "/guilds/*/members/*"))) == ([], 2)


async def test_one_member_cannot_use_up_the_rate_limit_nor_a_crowd_pass_it(hall, asked, clock):
    for user in range(1, 200):
        await look_up(hall, user, asker=hall.one.id)
    assert len(asked) == names.MOST_FOR_A_MEMBER
    assert (await look_up(hall, hall.admin.id, asker=hall.two.id)).names
    for user in range(200, 400):
        await look_up(hall, user, asker=user)
    assert len(asked) == names.MOST_FOR_A_SERVER
    clock.now += 61
    assert (await look_up(hall, *range(1000, 1250), asker=hall.one.id)).absent == set(range(1000, 1250))
    assert list(map(len, asked[-3:])) == [100, 100, 50]


async def test_the_oldest_names_are_forgotten(hall, asked, monkeypatch):
    monkeypatch.setattr(names, "MOST_REMEMBERED", 2)
    for member in hall.one, hall.two, hall.admin:
        await hall.keno("balance", member)
    await look_up(hall, hall.admin.id, hall.one.id, asker=hall.two.id)
    assert asked == [[hall.one.id]]
