"""A new server is welcomed, and set up with one form."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from keno.casino.contests import display
from keno.rules.calendar import HOUR
from tests.bot.hall import buttons, parts, private, public, text


async def joins(hall):
    """Discord sends a server that has just added the bot with no `unavailable`."""
    backend = hall.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(hall.guild.id))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await hall.env.settle()
    await hall.wait()


async def set_up(hall, opened_from=None, **answers):
    message = opened_from or await hall.keno_admin("settings")
    form = await hall.admin.click(message, label=hall.says("Set up"))
    (offered,) = fields(form)["home_channel"]["default_values"]
    channel = ChannelHandle(hall.env, hall.guild, hall.env.backend.channels[int(offered["id"])])
    return await hall.submit(form, hall.admin, **{"home_channel": [channel]} | answers)


def fields(form):
    return {
        each["component"]["custom_id"]: each["component"]
        for each in form.modal["components"]
        if "component" in each
    }


async def planned(hall):
    return (await display.programme(hall.casino, hall.guild.id)).planned


async def test_a_new_server_is_welcomed_once_and_nobody_is_pinged(hall):
    await joins(hall)
    await joins(hall)
    await hall.restart()
    await joins(hall)
    (welcome,) = hall.posted()
    assert "**$100** in play money" in public(welcome)
    assert buttons(welcome) == ["Play", "Claim daily money", "Help", "Set up"]
    (call,) = hall.calls("POST", "/channels/*/messages")
    assert call.json["allowed_mentions"] == {"parse": []}


async def test_a_server_that_has_played_is_not_welcomed(hall):
    await hall.keno("daily")
    await joins(hall)
    assert hall.posted() == []


async def test_a_server_that_the_bot_joined_long_ago_is_not_welcomed(hall):
    await hall.wait(2 * HOUR)
    await joins(hall)
    await hall.restart()
    await hall.wait()
    assert hall.posted() == []


async def test_the_welcome_goes_where_members_talk_and_the_bot_can_post(hall):
    rules, general = (hall.guild.create_text_channel(name) for name in ("rules", "general"))
    talking = discord.Permissions(send_messages=True).value
    hall.env.backend.set_overwrite(rules.id, Overwrite(hall.guild.id, 0, 0, talking))
    hall.env.backend.set_overwrite(rules.id, Overwrite(hall.env.bot.user.id, 1, talking, 0))
    hall.deny(hall.channel, view_channel=True)
    await joins(hall)
    assert [len(hall.posted(each)) for each in (hall.channel, rules, general)] == [0, 0, 1]


async def test_with_nowhere_to_post_no_welcome_is_tried(hall):
    hall.deny(hall.channel, send_messages=True)
    await joins(hall)
    assert not hall.calls("POST", "/channels/*/messages")


async def test_only_an_admin_can_set_up(hall):
    await joins(hall)
    assert "Manage Server" in private(await hall.press(hall.posted()[0], "Set up"))


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
async def test_with_only_a_zone_given_it_plans_fridays_at_eight_in_that_zone(hall, locale):
    await joins(hall)
    hall.speak(locale)
    welcome = (
        hall.posted()[0] if locale == "en-US" else None
    )  # it is in English, as the server has no language
    assert hall.says("Keno is set up") in private(await set_up(hall, welcome, zone="Berlin"))
    (night,), settings = await planned(hall), await hall.settings()
    assert f"{datetime.fromtimestamp(night.starts_at, ZoneInfo('Europe/Berlin')):%A %H:%M}" == "Friday 20:00"
    assert (settings.zone, settings.home_channel, night.channel) == ("Europe/Berlin", *[hall.channel.id] * 2)
    assert "Keno is here" in text(hall.posted()[0])


async def test_it_says_what_permission_is_missing_in_the_form_and_after_it(hall):
    hall.deny(hall.channel, attach_files=True)
    form = await hall.admin.click(await hall.keno_admin("settings"), label="Set up")
    assert "without Attach Files" in form.modal["components"][0]["content"]
    assert "without Attach Files" in private(await set_up(hall, zone="UTC", night=""))


async def test_a_wrong_night_saves_nothing_and_the_form_opens_again_as_it_was_left(hall):
    before = await hall.settings()
    refused = await set_up(hall, zone="Berlin", language=["de"], night="someday")
    assert (await hall.settings(), await planned(hall)) == (before, [])
    again = fields(await hall.admin.click(refused, label="Back to the form"))
    assert (again["zone"]["value"], again["night"]["value"]) == ("Berlin", "someday")
    assert [option["value"] for option in again["language"]["options"] if option["default"]] == ["de"]


async def test_a_second_time_it_offers_what_is_set_and_changes_only_what_is_edited(hall):
    await set_up(hall, zone="Berlin", night="saturday 19:00")
    await hall.keno_admin("night", prize="50")
    before = await planned(hall)
    await set_up(hall, language=["fr"])
    assert (await planned(hall), (await hall.settings()).zone) == (before, "Europe/Berlin")
    other = hall.guild.create_text_channel("games")
    await set_up(hall, home_channel=[other])
    assert [(night.channel, night.pool) for night in await planned(hall)] == [(other.id, 50_00)]
    await set_up(hall, night="")
    await set_up(hall)
    assert await planned(hall) == []


async def test_a_night_can_be_started_from_its_answer(hall):
    await hall.press(await set_up(hall, zone="UTC"), "Start a night here now", hall.admin)
    await hall.wait()
    assert "Join free" in buttons(hall.posted()[-1])


async def test_an_admins_help_leads_to_it_and_names_their_commands(hall):
    assert "Set up" not in buttons(await hall.keno("help"))
    help = await hall.keno("help", hall.admin)
    assert (await hall.admin.click(help, label="Set up")).modal
    assert "</keno-admin night:" in text(await hall.choose(help, "More help", ["admin"], hall.admin))
    pages = [option["value"] for part in parts(await hall.keno("help")) for option in part.get("options", ())]
    assert pages == ["rules", "playing", "records"]
