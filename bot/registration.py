"""Collects the features' commands, and registers them with Discord in each language."""

import importlib
import json
import logging
import pkgutil
from contextlib import suppress
from functools import cache
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommand, AppCommandGroup, Argument, Command, Group, Parameter
from discord.app_commands import TranslationContextLocation as Location

from bot import admin, contests, live, play, players, shop
from bot.core.commands import make_tree
from bot.core.layout import clipped_label
from bot.core.permissions import INVITED_WITH, NAMES, invite_link
from keno import Value, locales
from keno.casino.core import Casino
from keno.casino.core.casino import load_value, store_value
from keno.locales import load_language

# Importing a module of a feature registers its commands and its controls.
for _feature in play, live, contests, players, shop, admin:
    for _module in pkgutil.iter_modules(_feature.__path__, f"{_feature.__name__}."):
        importlib.import_module(_module.name)

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]


class CommandTranslator(app_commands.Translator):
    """A translator holds every catalogue in memory. So make one to register with, and then drop it."""

    def __init__(self) -> None:
        self._language = cache(load_language)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translation = self._language(locale.value).catalogue.sentences.get(string.message)
        return translation and clipped_label(translation, 100)


class NotInvited(Exception):
    """The development server is not one that the bot is in."""


class Application(Value):
    """An application is what Discord knows of the bot."""

    name: str
    invite: str
    has_run_before: bool  # Discord lists commands that only Keno would have registered
    commands_are_current: bool
    endpoint_url: str | None
    install_faults: list[str]  # what to change in the developer portal, so that servers can add the bot


async def register(tree: Tree, casino: Casino, dev_guild: int | None) -> None:
    """Puts the commands in one place and takes them out of the last, so that nobody sees two `/keno`."""
    listed = await _listed(tree, dev_guild)
    before = int(await load_value(casino, "dev_guild") or 0) or None
    if before != dev_guild:
        if before:
            await _clear(tree, before)
        await store_value(casino, "dev_guild", str(dev_guild or ""))
    if dev_guild:
        await _clear(tree, None)
    # discord.py 2.7 does not ask Discord to list translations, and misreads where a command is offered. So
    # those are compared with what was last registered.
    payloads = [each.to_dict(tree) for each in tree.get_commands()]
    places = {each["name"]: (each["contexts"], each["integration_types"]) for each in payloads}
    offered = json.dumps(places, sort_keys=True) + locales.fingerprint()
    if not _are_current(tree, listed) or offered != await load_value(casino, "commands_offered"):
        if guild := _guild(dev_guild):
            tree.copy_global_to(guild=guild)
        await tree.set_translator(CommandTranslator())
        listed = await tree.sync(guild=guild)
        await tree.set_translator(None)
        await store_value(casino, "commands_offered", offered)
        log.info("Registered the commands %s", f"in server {dev_guild}" if dev_guild else "for every server")
    for each in listed:  # for the help's links, in every process
        await store_value(casino, f"{each.name}_id", str(each.id))


async def inspect(token: str, dev_guild: int | None) -> Application:
    """Asks Discord about the bot. It changes nothing, and does not connect to the gateway."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        tree, application = make_tree(client), client.application or await client.application_info()
        listed = await _listed(tree, dev_guild)
        anywhere = listed + (await _listed(tree, None) if dev_guild else [])
        return Application(
            name=str(client.user),
            invite=invite_link(client),
            has_run_before={each.name for each in anywhere} >= {"keno", "keno-admin"},
            commands_are_current=_are_current(tree, listed),
            endpoint_url=application.interactions_endpoint_url,
            install_faults=_install_faults(application),
        )


async def joined_servers(token: str) -> set[int]:
    """Returns the servers that the bot is in, on every shard. It does not connect to the gateway."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}


def _install_faults(application: discord.AppInfo) -> list[str]:
    faults = []
    if application.bot_require_code_grant:
        faults.append("Under Bot, turn off Requires OAuth2 Code Grant, or no invite adds the bot.")
    in_servers = application.guild_integration_config
    if application.user_integration_config and not in_servers:
        faults.append("Under Installation, tick Guild Install, or no server can add the bot.")
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    # Otherwise the bot's profile has no Add App button that uses these settings.
    if defaults and application.bot_public and not application.custom_install_url:
        where = "Under Installation, Default Install Settings, Guild Install"
        if "bot" not in defaults.scopes:
            faults.append(f"{where}, add the scope bot, or Add App installs the commands without the bot.")
        lacking = INVITED_WITH & ~defaults.permissions
        missing = [label for name, label in NAMES.items() if getattr(lacking, name)]
        if missing and not defaults.permissions.administrator:
            faults.append(f"{where}, add the permissions {', '.join(missing)}.")
    return faults


def _guild(guild_id: int | None) -> discord.Object | None:
    return discord.Object(guild_id) if guild_id else None


async def _listed(tree: Tree, guild_id: int | None) -> list[AppCommand]:
    try:
        return await tree.fetch_commands(guild=_guild(guild_id))
    except (discord.Forbidden, discord.NotFound):
        if not guild_id:
            raise
        raise NotInvited(
            f"The bot is not in the server that KENO_DEV_GUILD names, {guild_id}. Remove that setting, "
            f"or invite the bot there: {invite_link(tree.client)}"
        ) from None


async def _clear(tree: Tree, guild_id: int | None) -> None:
    with suppress(NotInvited):  # a server's commands went when the bot left it
        if await _listed(tree, guild_id):
            guild = _guild(guild_id)
            commands = tree.get_commands(guild=guild)
            tree.clear_commands(guild=guild)
            await tree.sync(guild=guild)
            for command in commands:  # the tree still has to answer them
                tree.add_command(command, guild=guild)


def _are_current(tree: Tree, listed: list[AppCommand]) -> bool:
    ours = tree.get_commands(type=discord.AppCommandType.chat_input)
    return {each.name: (_outline(each), each.default_permissions) for each in ours} == {
        each.name: (_outline(each), each.default_member_permissions) for each in listed
    }


def _outline(
    node: Command[Any, ..., Any] | Group | Parameter | AppCommand | AppCommandGroup | Argument,
) -> object:
    """Returns a command or an option, in one form for ours and for those that Discord lists."""
    match node:
        case Group():
            return node.name, node.description, [_outline(each) for each in node.commands]
        case Command():
            return node.name, node.description, [_outline(each) for each in node.parameters]
        case AppCommand() | AppCommandGroup():
            return node.name, node.description, [_outline(each) for each in node.options]
    # Discord lists the bounds of a text option apart from those of a number.
    is_listed_text = isinstance(node, Argument) and node.type is discord.AppCommandOptionType.string
    return {
        "name": node.display_name if isinstance(node, Parameter) else node.name,
        "description": node.description,
        "type": node.type,
        "required": node.required,
        "autocomplete": node.autocomplete,
        "choices": [(choice.name, choice.value) for choice in node.choices],
        "channel_types": set(node.channel_types),
        "min": getattr(node, "min_length" if is_listed_text else "min_value"),
        "max": getattr(node, "max_length" if is_listed_text else "max_value"),
    }
