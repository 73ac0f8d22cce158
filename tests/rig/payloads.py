"""The ids of the pretend Discord, and its objects as the API spells them."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

import discord
from aiohttp import web
from pydantic_core import to_json

Json = dict[str, Any]

APP, OWNER = 10**18 + 1, 10**18 + 2
GUILD = 11 * 10**17
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAwMQ.stand-in.not-a-real-token"
STAMP = "2024-01-01T00:00:00+00:00"
EPHEMERAL = 64
ALL_RIGHTS = discord.Permissions.all().value
MEMBER_RIGHTS = discord.Permissions(
    add_reactions=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    use_application_commands=True,
    use_external_emojis=True,
    view_channel=True,
).value

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22 | next(_serial) % 2**22


def player(n: int) -> int:
    return 12 * 10**17 + n


def user(id: int, name: str | None = None) -> Json:
    name = name or ("bot" if id == APP else f"player{id % 10**7}")
    return {
        "id": str(id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": id == APP,
    }


def member(id: int, rights: int = MEMBER_RIGHTS, name: str | None = None) -> Json:
    return {
        "user": user(id, name),
        "roles": [],
        "joined_at": STAMP,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": str(rights),
    }


def role(id: int, name: str, rights: int = 0, position: int = 0) -> Json:
    return {
        "id": str(id),
        "name": name,
        "permissions": str(rights),
        "position": position,
        "color": 0,
        "colors": {"primary_color": 0},
    }


def channel(guild: int) -> Json:
    """A server's one channel. Its id is the server's plus one, so each can be found from the other."""
    return {
        "id": str(guild + 1),
        "guild_id": str(guild),
        "type": 0,
        "name": "casino",
        "position": 0,
        "permission_overwrites": [],
    }


def role_for_rent(guild: int) -> int:
    return guild + 2


def server(guild: int) -> Json:
    return {
        "id": str(guild),
        "name": "Test server",
        "owner_id": str(OWNER),
        "member_count": 1,
        "unavailable": False,
        "roles": [
            role(guild, "@everyone", MEMBER_RIGHTS),
            role(role_for_rent(guild), "high roller", position=1),
            role(guild + 3, "bot", discord.Permissions(manage_roles=True).value, position=2),
        ],
        "channels": [channel(guild)],
        "members": [member(APP) | {"roles": [str(guild + 3)]}],
        "emojis": [],
        "stickers": [],
        "features": [],
    }


def application() -> Json:
    return {
        "id": str(APP),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "0",
        "flags": 0,
    }


def message(data: Json, channel_id: int | str, guild: int | None) -> Json:
    blank = {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(APP),
        "type": 0,
        "content": "",
        "flags": data.get("flags") or 0,
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": STAMP,
        "edited_timestamp": None,
    }
    if guild:
        blank["guild_id"] = str(guild)
    return edited(blank, data)


def edited(before: Json, data: Json) -> Json:
    """An edit keeps the fields that it leaves out, and cannot change who sees the message."""
    after = before | {"flags": before["flags"] | (data.get("flags") or 0) & ~EPHEMERAL}
    for name, empty in (("content", ""), ("embeds", []), ("components", [])):
        if name in data:
            after[name] = data[name] or empty
    return after


def interaction(
    who: int,
    kind: int,
    data: Json,
    *,
    guild: int | None = GUILD,
    admin: bool = False,
    name: str | None = None,
    message: Json | None = None,
    bot_rights: int = MEMBER_RIGHTS,
) -> Json:
    """`guild=None` is a DM with the bot. `message` is the one whose control was used."""
    id = snowflake()
    event = {
        "id": str(id),
        "application_id": str(APP),
        "type": kind,
        "token": f"t{id}",
        "version": 1,
        "data": data,
        "locale": "en-US",
        "entitlements": [],
        "app_permissions": str(bot_rights),
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(guild or 0)},
    }
    if guild:
        event |= {
            "guild_id": str(guild),
            "context": 0,
            "channel": channel(guild),
            "guild": {"id": str(guild), "locale": "en-US", "features": []},
            "member": member(who, ALL_RIGHTS if admin else MEMBER_RIGHTS, name),
        }
    else:
        event |= {
            "context": 1,
            "user": user(who, name),
            "channel": {"id": str(who + 1), "type": 1, "recipients": [user(who, name)]},
        }
    event["channel_id"] = event["channel"]["id"]
    if message:
        event["message"] = message
    return event


def walk(node: Any) -> Iterator[Json]:
    """Every object in a payload, outermost first."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def answer(data: Any, status: int = 200) -> web.Response:
    # discord.py wants this content type exactly, and takes a 429 without Via for a ban by Cloudflare.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=to_json(data), status=status, headers=headers)


def error(status: int, code: int, text: str) -> web.Response:
    return answer({"code": code, "message": text}, status)
