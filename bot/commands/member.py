"""Daily money, gifts, breaks, and a member's own data."""

import asyncio
import tempfile
import zipfile
from pathlib import Path

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands import groups
from bot.commands.groups import keno
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import member, notes
from bot.screens.audience import audience
from bot.screens.controls import Control
from bot.screens.layout import Answer, Edit
from keno.casino.core import spoilers
from keno.casino.players import daily, exports, gifts, privacy
from keno.i18n import N_

_BREAK_NAMES = {"day": N_("A day"), "week": N_("A week"), "month": N_("A month"), "year": N_("A year")}


@handles(Control.DAILY)
async def claim(context: Context) -> Answer:
    return member.claimed(await daily.claim(context.casino, context.caller))


keno.command(name="daily", description=N_("Claim today's free money"))(command(claim))


@keno.command(description=N_("Give some of your winnings to another member"))
@app_commands.describe(player=N_("Who gets it"), amount=N_("How much: 10, 2.50, half or all"))
@app_commands.autocomplete(amount=groups.gifts)
@command
async def give(context: Context, player: discord.User, amount: str) -> Answer:
    gift = await gifts.give(context.casino, context.caller, context.other(player).player, amount)
    public = context.may_post(gift.settings)
    with audience(gift.settings, public=public):
        return member.gift(gift, public)


@keno.command(name="break", description=N_("Lock yourself out of betting for a while"))
@app_commands.describe(duration=N_("Nobody can shorten it"))
@app_commands.choices(duration=[Choice(name=_BREAK_NAMES[length], value=length) for length in privacy.BREAKS])
@command
async def ask_break(context: Context, duration: str) -> Answer:
    return member.confirm_break(duration)


@handles(Control.BREAK)
async def take_break(context: Context, length: str) -> Answer:
    return Edit(member.on_break(await privacy.take_break(context.casino, context.caller.player, length)))


@keno.command(description=N_("Export or delete your data"))
@command
async def data(context: Context) -> Answer:
    return member.data()


@handles(Control.EXPORT)
async def export(context: Context) -> Answer:
    player, limit = context.caller.player, context.interaction.filesize_limit
    async with context.slow_job():
        await spoilers.check_not_rolling_anywhere(context.casino, player)
        with tempfile.TemporaryDirectory() as folder:
            paths = await exports.export(context.casino, player, Path(folder))
            files = await asyncio.to_thread(_fit_upload_limit, paths, limit)
    return member.exported(files) if files else member.too_much_to_send(player)


def _fit_upload_limit(paths: list[Path], limit: int) -> dict[str, bytes]:
    """The files as they are if they fit, or else zipped, or else nothing."""
    if sum(path.stat().st_size for path in paths) > limit:
        packed = paths[0].with_suffix(".zip")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
        paths = [packed] if packed.stat().st_size <= limit else []
    return {path.name: path.read_bytes() for path in paths}


@handles(Control.ASK_DELETE)
async def ask_delete(context: Context) -> Answer:
    return Edit(member.confirm_delete(context.casino.now()))


@handles(Control.DELETE)
async def delete(context: Context, asked_at: int) -> Answer:
    await privacy.delete(context.casino, context.caller.player, asked_at)
    return Edit(member.deleted())


@handles(Control.DISMISS)
async def dismiss(context: Context) -> Answer:
    return Edit(notes.dismissed())
