"""The two top-level commands are made here, with the options that several subcommands share."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppCommandThread, Choice

from bot.core.context import ADMIN_COMMAND, Context, Interaction
from bot.core.dispatch import Commands
from bot.core.layout import answer_in_members_language, clipped
from keno.casino.tickets import BetInput, open_tickets
from keno.casino.tickets.typed import fill, with_hot_or_cold
from keno.i18n import N_
from keno.messages import table_line
from keno.parsing.text import own_word
from keno.refusals import Refused
from keno.rules import DIRECT_MESSAGES, SideBet
from keno.rules.board import ANY_SPOTS
from keno.store import StoreError

keno = Commands(
    name="keno",
    description=N_("Play Keno, with play money"),
    allowed_contexts=AppCommandContext(guild=True, dm_channel=True, private_channel=False),
)
keno_admin = Commands(
    name=ADMIN_COMMAND,
    description=N_("Run this server's Keno"),
    allowed_contexts=AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    default_permissions=discord.Permissions(manage_guild=True),
)

AMOUNT = N_("Your stake: 10, 2.50, 10%, half, all, min or max")
NUMBERS = N_("Like 3 14 15 or 1-7; or quick, same, hot 5, top, odd or a saved name")
TABLE = N_("The pay table. Your choice sticks")
WAYS = N_("Play every combination of these sizes, like 3 6. Group numbers with /")
MULTIPLIER = N_("Pay double, and a wheel multiplies any prize")
_LONGEST_CHOICE = 100


class ChosenChannel(NamedTuple):
    id: int
    parent: int | None  # of a thread


class _ChannelTransformer(app_commands.Transformer):
    """Takes a channel as Discord names it, since discord.py fails on one that it has not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> ChosenChannel:
        return ChosenChannel(value.id, value.parent_id if isinstance(value, AppCommandThread) else None)


ChannelOption = app_commands.Transform[ChosenChannel, _ChannelTransformer]


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        answer_in_members_language(interaction)  # an autocomplete does not pass through `dispatch`
        return True


def make_tree(client: discord.Client) -> app_commands.CommandTree[Any]:
    # A new app can also be installed on a user, where the bot could not post a live draw.
    tree = _Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    tree.add_command(keno)
    tree.add_command(keno_admin)
    return tree


def suggest(typed: str, usual: tuple[str, ...]) -> list[Choice[str]]:
    """A phone may send the first choice in place of what was typed, so that is always the first."""
    if len(typed) > _LONGEST_CHOICE:
        return []
    words = typed.strip().lower()
    completions = () if words[:1].isdigit() else usual  # a figure is complete as it was typed
    longer = [each for each in completions if each.lower().startswith(words) and each.lower() != words]
    return [Choice(name=each, value=each) for each in ([typed] if words else []) + longer]


async def _accepted(interaction: Interaction, inputs: Mapping[str, BetInput]) -> tuple[str, ...]:
    """Returns the suggestions that this player's ticket would take."""
    accepted, casino, caller = [], interaction.client.casino, Context(interaction).caller
    is_live = interaction.command is not None and interaction.command.name == "live"
    start = partial(open_tickets.start_afresh, live_channel=caller.channel if is_live else None)
    with suppress(StoreError):
        account = await casino.read(caller)
        for suggestion, typed in inputs.items():
            with suppress(Refused):
                fill(account, start(account), await with_hot_or_cold(casino, caller, typed, start))
                accepted.append(suggestion)
    return tuple(accepted)


async def amounts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    usual = map(own_word, ("min", "5", "10", "25", "half", "all"))
    return suggest(typed, await _accepted(interaction, {each: BetInput(amount=each) for each in usual}))


async def gifts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return suggest(typed, ("5", "10", "25", own_word("half"), own_word("all")))


async def numbers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Side bets and hot and cold numbers are offered once a player begins to type them."""
    usual = [own_word(each) for each in ("quick", "same", "quick 3", "quick 5", "quick 10")]
    if begun := typed.strip().lower():
        others = map(own_word, ("hot 5", "cold 5", *map(str, SideBet)))
        usual += (each for each in others if each.lower().startswith(begun))
    with suppress(StoreError):
        usual += (await interaction.client.casino.read(Context(interaction).caller)).wallet.saved_sets
    inputs = {each: BetInput(numbers=each, table=table_name(interaction.namespace.table)) for each in usual}
    return suggest(typed, await _accepted(interaction, inputs))


async def ways(interaction: Interaction, typed: str) -> list[Choice[str]]:
    given = BetInput(numbers=interaction.namespace.numbers, table=table_name(interaction.namespace.table))
    sizes = () if typed.strip() else map(str, ANY_SPOTS)
    return suggest(typed, await _accepted(interaction, {size: replace(given, ways=size) for size in sizes}))


async def tables(interaction: Interaction, typed: str) -> list[Choice[str]]:
    casino = interaction.client.casino
    with suppress(StoreError):
        offered = casino.config.offered_tables(await casino.settings(interaction.guild_id or DIRECT_MESSAGES))
        begun = (table_name(typed) or "").strip().lower()
        return [
            Choice(name=clipped(f"{name}: {table_line(offered[name])}"), value=name)
            for name in sorted(offered, key=lambda name: name != begun)  # an exact match first
            if name.startswith(begun)
        ]
    return []


def table_name(option: str | None) -> str | None:
    """Discord sends a choice's whole label when a player edits the command after choosing it."""
    return option and option.partition(": ")[0]
