"""Importing and exporting a server's bankrolls."""

import discord
from discord import app_commands

from bot.commands.groups import keno_admin
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import imports as screens
from bot.screens.controls import Control
from bot.screens.layout import Answer, Edit, Screen
from keno.casino.admin import imports
from keno.i18n import N_
from keno.parsing.balances import MAX_BYTES, check_limit


@keno_admin.command(
    name="import", description=N_("Import bankrolls from a CSV or JSON file, after a preview")
)
@app_commands.describe(file=N_("User ids and balances, up to 8 MB"))
@command
async def preview_import(context: Context, file: discord.Attachment) -> Answer:
    admin = context.admin()
    check_limit(file.size, MAX_BYTES)
    async with context.slow_job():
        preview = await imports.preview_import(context.casino, admin, await file.read())
    return await _show(context, preview)


@handles(Control.IMPORT_COLUMN)
async def choose_columns(context: Context, upload: str) -> Answer:
    chosen = [int(value) for value in context.values]
    preview = await imports.choose_columns(context.casino, context.admin(), upload, chosen)
    return Edit(await _show(context, preview))


@handles(Control.IMPORT_MODE)
async def choose_mode(context: Context, upload: str) -> Answer:
    add = context.values == [screens.ADD]
    preview = await imports.choose_mode(context.casino, context.admin(), upload, add=add)
    return Edit(await _show(context, preview))


async def _show(context: Context, preview: imports.Preview) -> Screen:
    members = await context.members(each.player for each in preview.largest)
    return screens.preview(preview, not_members=0 if members.unanswered else len(members.absent))


@handles(Control.IMPORT)
async def apply_import(context: Context, key: str) -> Answer:
    admin = context.admin().with_key(f"c{key}")  # two taps on one confirmation are one request
    return Edit(screens.imported(await imports.apply_import(context.casino, admin, key)))


@keno_admin.command(description=N_("Download every bankroll as a CSV file"))
@command
async def export(context: Context) -> Answer:
    admin = context.admin()
    async with context.slow_job():
        rows, file = await imports.export(context.casino, admin)
    fits = len(file) <= context.interaction.filesize_limit
    return screens.exported(rows, file) if fits else screens.too_many_to_export()
