"""Changing a night around the time of its announcement, and who is told of it."""

import json
import re
from dataclasses import fields
from pathlib import Path

import discord
import pytest

from bot.core.commands import keno_admin
from keno.casino.contests.planning import NightSet
from keno.rules.calendar import DAY, HOUR
from keno.rules.contest import ContestOptions
from tests.bot import nights
from tests.bot.hall import buttons, files, private, raw_text, text
from tests.bot.nights import pings


@pytest.fixture
async def role(hall):
    role = hall.guild.create_role("keno-night", permissions=discord.Permissions.none(), mentionable=True)
    await hall.env.settle()
    return role


async def play_the_evening(hall):
    """Three members join whatever is announced in the next hours. Returns what the nights paid in all."""
    for seconds in [1, *[61, 500, 61, 18] * 3, *[HOUR // 6] * 12]:
        await hall.wait(seconds)
        if "Join free" in buttons(hall.posted()[-1]):
            for member in hall.one, hall.two, hall.admin:
                await hall.press(hall.posted()[-1], "Join free", member)
            await nights.let_everyone_score(hall)
    return await hall.casino.reader.number("SELECT sum(amount) FROM entries WHERE reason = 'night_prize'")


async def nights_held(hall):
    return await hall.casino.reader.number("SELECT count(*) FROM contests WHERE state = 'finished'")


@pytest.mark.parametrize(
    ("start", "again"),
    [
        ("friday 20:00", {"start": "friday 20:00"}),
        ("friday 20:00", {"start": "today 20:00"}),
        ("friday 20:00", {}),
        ("2 January 20:00", {"start": "2 January 20:00"}),
        ("2 January 20:00", {}),
    ],
)
async def test_correcting_the_prize_of_an_announced_night_changes_that_night(hall, role, start, again):
    await hall.keno_admin("night", start=start, role=role, draws=3)
    await nights.announce(hall)
    reply = private(await hall.keno_admin("night", prize="900", draws=1, **again))
    assert f"Changed the night of <t:{hall.casino.now() // HOUR * HOUR + HOUR}:F>" in reply
    await hall.wait()
    assert "1 draw, free entry, a pool of up to **$900**" in text(hall.posted()[0])
    assert await play_the_evening(hall) == pytest.approx(900_00 * 3 / 5, abs=2)
    assert (await nights_held(hall), pings(hall)) == (1, [role.id])


@pytest.mark.parametrize(
    ("start", "again"), [("friday 20:00", "daily 20:30"), ("2 January 20:00", "2 January 20:30")]
)
async def test_a_new_time_on_the_same_evening_moves_the_announced_night(hall, start, again):
    await hall.keno_admin("night", start=start, draws=1)
    await nights.announce(hall)
    await hall.keno_admin("night", start=again)
    await hall.wait()
    assert f"<t:{hall.casino.now() // HOUR * HOUR + HOUR + 1800}:R>" in text(hall.posted()[0])
    await play_the_evening(hall)
    assert await nights_held(hall) == 1


async def test_options_leave_a_night_alone_once_it_has_had_a_draw(hall):
    await nights.start(hall, draws=2)
    await nights.draw(hall)
    async with hall.unchanged():
        assert "nothing changed" in private(await hall.keno_admin("night", prize="900"))


async def test_an_announced_night_can_get_more_draws_and_another_channel(hall, role):
    await nights.start(hall, draws=1, role=role)
    first, other = hall.channel, hall.guild.create_text_channel("other")
    await hall.env.settle()
    await hall.keno_admin("night", draws=2, channel=other)
    hall.channel = other
    await hall.wait()
    assert "Draw 1 of 2" in text(await nights.draw(hall))
    assert "podium" in text(await nights.draw(hall))
    assert (other.mention in text(*hall.posted(first)), pings(hall)) == (True, [role.id])


async def test_a_change_of_zone_does_not_hold_an_announced_night_again(hall):
    await hall.keno_admin("night", start="daily 20:00", draws=1)
    await nights.announce(hall)
    await hall.rule(zone="UTC-1")
    await play_the_evening(hall)
    assert await nights_held(hall) == 1
    tomorrow = hall.casino.now() // DAY * DAY + DAY + 21 * HOUR
    assert f"<t:{tomorrow}:F>" in private(await hall.keno("night"))


async def test_a_single_date_takes_the_place_of_the_weekly_night_at_the_same_time(hall):
    await hall.keno_admin("night", start="friday 20:00", draws=1)
    await hall.keno_admin("night", start="2 January 20:00", draws=1, prize="900")
    await nights.announce(hall)
    await hall.rule(zone="UTC-1")
    assert await play_the_evening(hall) == pytest.approx(900_00 * 3 / 5, abs=2)


async def remind(hall, member=None):
    return await hall.press(await hall.keno("night", member), "🔔 Remind me", member)


async def test_remind_me_gives_no_role_and_the_announcement_mentions_the_member_once(hall, role):
    await hall.keno_admin("night", start="friday 20:00", role=role)
    for member in hall.one, hall.one, hall.two:
        reply = await remind(hall, member)
    assert "won't" in private(await hall.press(reply, "Stop reminding me", hall.two))
    assert hall.one.mention in raw_text(await nights.announce(hall))
    await hall.press(hall.posted()[0], "Join free")
    await hall.wait(6)
    assert pings(hall) == [role.id, hall.one.id]
    assert not hall.calls("PUT", "*/roles/*")


async def test_remind_me_is_there_with_no_role_and_no_night(hall):
    await remind(hall)
    await nights.start(hall, players=0)
    assert (buttons(hall.posted()[0]), pings(hall)) == (["Join free", "🔔 Remind me"], [hall.one.id])


async def test_nobody_is_pinged_on_a_break_or_after_deleting_their_data(hall):
    for member in hall.one, hall.two:
        await remind(hall, member)
    exported = await files(await hall.press(await hall.keno("data"), "Export"))
    assert json.loads(exported["keno-data.json"])["wallets"][0]["reminded_of_nights"] is True
    await hall.press(await hall.press(await hall.keno("data"), "Delete…"), "Delete my data")
    await hall.press(await hall.keno("break", hall.two, duration="day"), "Lock me out for a day", hall.two)
    await nights.start(hall, players=0)
    assert pings(hall) == []


async def test_a_full_list_of_reminders_makes_room_only_by_those_who_have_left(hall, monkeypatch):
    monkeypatch.setattr("keno.casino.contests.reminders.MOST_REMINDED", 2)
    for member in hall.one, hall.two:
        await remind(hall, member)
    assert "only 2 members" in private(await remind(hall, hall.admin))
    hall.guild.remove_member(hall.two)
    await remind(hall, hall.admin)
    await nights.start(hall, players=0)
    assert sorted(pings(hall)) == [hall.one.id, hall.admin.id]


async def test_an_announcement_that_waits_for_its_server_to_arrive_still_pings(hall, role, monkeypatch):
    await hall.keno_admin("night", start="friday 20:00", role=role)
    due_at = await hall.casino.reader.number("SELECT due_at FROM contests")
    with monkeypatch.context() as outage:
        outage.setattr(hall.env.bot.get_guild(hall.guild.id), "unavailable", True)
        await hall.wait(due_at - hall.casino.now() + 1)
    await hall.wait(300)
    assert pings(hall) == [role.id]


async def test_an_announcement_that_may_have_gone_out_before_a_long_outage_pings_nobody_again(hall, role):
    await hall.keno_admin("night", start="friday 20:00", role=role)
    hall.env.inject_error("POST", "/channels/*/messages", status=500)
    due_at = await hall.casino.reader.number("SELECT due_at FROM contests")
    await hall.wait(due_at - hall.casino.now() + 1)
    assert (hall.posted(), pings(hall)) == ([], [role.id])
    await hall.wait(400)
    assert (len(hall.posted()), pings(hall)) == (1, [])


def test_every_option_of_a_night_is_in_the_manual_and_the_admin_log():
    page = (Path(__file__).parents[3] / "docs/contests.md").read_text("utf-8")
    options = [option.name for option in keno_admin.get_command("night").parameters]
    assert re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) == options
    not_typed = {"server", "parent_channel", "language"}
    assert {each.name for each in fields(ContestOptions)} - not_typed <= {
        each.name for each in fields(NightSet)
    }
