"""Telling Discord of the commands."""

from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot import registration
from bot.core.permissions import invite_link


def as_discord_lists(node):
    """Without its defaults, and with fields of Discord's own."""
    kept = {
        name: value
        for name, value in node.items()
        if value is not None and value is not False and value != []
    }
    if "options" in kept:
        kept["options"] = [as_discord_lists(option) for option in kept["options"]]
    if "channel_types" in kept:
        kept["channel_types"] = kept["channel_types"][::-1]
    if "default_member_permissions" in kept:
        kept["default_member_permissions"] = str(kept["default_member_permissions"])
    return kept | {"name_localizations": None}


def listing(hall):
    tree = hall.env.bot.tree
    added = {"id": "1", "application_id": "2", "version": "3", "nsfw": False, "dm_permission": True}
    listed = [as_discord_lists(command.to_dict(tree)) for command in reversed(tree.get_commands())]
    return [{"default_member_permissions": None} | command | added for command in listed]


async def puts_against(hall, monkeypatch, listed):
    async def commands(application):
        return listed

    before = len(hall.calls("PUT"))
    monkeypatch.setattr(hall.env.bot.http, "get_global_commands", commands)
    await registration.register(hall.env.bot.tree, hall.casino, None)
    return len(hall.calls("PUT")) - before


async def test_a_restart_registers_nothing(hall, monkeypatch):
    await hall.restart()
    assert len(hall.calls("PUT")) == 1
    assert await puts_against(hall, monkeypatch, listing(hall)) == 0


async def test_any_difference_is_registered(hall, monkeypatch):
    def bet(listed):
        return next(option for option in listed[1]["options"] if option["name"] == "bet")["options"]

    for change in [
        lambda listed: listed.pop(),
        lambda listed: listed.append(
            {"id": "1", "application_id": "2", "name": "old", "description": "Old", "type": 1}
        ),
        lambda listed: listed[0].update(default_member_permissions=None),
        lambda listed: listed[1].update(default_member_permissions="0"),
        lambda listed: bet(listed)[0].pop("required"),
        lambda listed: bet(listed)[0].pop("autocomplete"),
        lambda listed: bet(listed)[1].update(description="Other"),
        lambda listed: bet(listed)[3].update(max_value=99),
    ]:
        change(listed := listing(hall))
        assert await puts_against(hall, monkeypatch, listed) == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("allowed_contexts", discord.app_commands.AppCommandContext(dm_channel=True)),
        ("allowed_installs", discord.app_commands.AppInstallationType(guild=True, user=True)),
    ],
)
async def test_a_change_in_where_a_command_is_offered_is_registered_once(hall, monkeypatch, name, value):
    monkeypatch.setattr(hall.env.bot.tree.get_command("keno"), name, value)
    assert [await puts_against(hall, monkeypatch, listing(hall)) for _ in range(2)] == [1, 0]


async def test_a_development_server_and_then_none_leaves_one_keno(hall):
    async def places():
        http, application = hall.env.bot.http, hall.env.bot.application_id
        everywhere = await http.get_global_commands(application)
        return len(everywhere), len(await http.get_guild_commands(application, hall.guild.id))

    await hall.restart(dev_guild=hall.guild.id)
    assert await places() == (0, 2)
    puts = len(hall.calls("PUT"))
    await hall.restart(dev_guild=hall.guild.id)
    assert len(hall.calls("PUT")) == puts
    await hall.restart()
    assert await places() == (2, 0)


async def test_a_development_server_that_the_bot_is_not_in_takes_no_command_away(hall):
    hall.env.inject_error("GET", "*/guilds/*/commands", status=403, code=50001)
    with pytest.raises(registration.NotInvited, match="KENO_DEV_GUILD"):
        await registration.register(hall.env.bot.tree, hall.casino, 1)
    assert len(hall.calls("PUT")) == 1


async def test_the_bot_asks_only_to_post_a_picture(hall):
    query = parse_qs(urlsplit(invite_link(hall.env.bot)).query)
    asked = {name for name, on in discord.Permissions(int(query["permissions"][0])) if on}
    assert asked == {"read_messages", "send_messages", "send_messages_in_threads", "attach_files"}
    assert query["scope"] == ["bot applications.commands"]
    assert hall.env.bot.intents == discord.Intents(guilds=True)
