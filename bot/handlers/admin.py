"""What admins can do to bankrolls."""

import discord
from discord import app_commands

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers.groups import keno_admin
from bot.layout import Answer, Edit
from bot.screens import admin as screens
from bot.screens.records import history
from bot.visit import Visit
from keno.casino import Seat, admin, records
from keno.rules.balances import MAX_BYTES, check_size

money = app_commands.Group(name="money", description="Change a player's bankroll", parent=keno_admin)


def _money_command(how: admin.How, description: str) -> None:
    @money.command(name=how, description=description)
    @app_commands.describe(player="Whose bankroll", amount="Like 100, 2.50 or 1.5k")
    @command
    async def adjust(visit: Visit, player: discord.User, amount: str) -> Answer:
        return screens.adjusted(
            await admin.adjust(visit.casino, visit.admin(), visit.other(player), how, amount)
        )


_money_command("add", "Add money to a player's bankroll")
_money_command("remove", "Take money from a player's bankroll")
_money_command("set", "Set a player's bankroll")


def _confirmed(visit: Visit, key: str) -> Seat:
    """Two taps on one confirmation are one request."""
    visit.admin()
    return visit.keyed(f"c{key}")


@keno_admin.command(description="Return a player's bankroll, or everyone's, to the start")
@app_commands.describe(player="Leave this out to reset the whole server")
@command
async def reset(visit: Visit, player: discord.User | None = None) -> Answer:
    house = await visit.casino.house(visit.admin().server)
    return screens.confirm_reset(house, visit.other(player) if player else 0, visit.seat.key)


@handles(Control.RESET)
async def confirm_reset(visit: Visit, player: int, key: str) -> Answer:
    if player:
        return Edit(screens.adjusted(await admin.reset_player(visit.casino, _confirmed(visit, key), player)))
    return Edit(screens.server_reset(await admin.reset_server(visit.casino, _confirmed(visit, key))))


@keno_admin.command(description="See every change of a player's money")
@app_commands.describe(player="Whose history")
@command
async def ledger(visit: Visit, player: discord.User) -> Answer:
    return history(await records.history(visit.casino, visit.admin().of(visit.other(player))))


@keno_admin.command(name="import", description="Set bankrolls from a CSV file, after a preview")
@app_commands.describe(file=f"User ids and balances, up to {MAX_BYTES // 2**20} MB")
@command
async def preview_import(visit: Visit, file: discord.Attachment) -> Answer:
    seat = visit.admin()
    check_size(file.size)
    return screens.preview(await admin.preview_import(visit.casino, seat, await file.read()))


@handles(Control.IMPORT)
async def apply_import(visit: Visit, key: str) -> Answer:
    return Edit(screens.imported(await admin.apply_import(visit.casino, _confirmed(visit, key), key)))


@keno_admin.command(description="Download every bankroll as a CSV file")
@command
async def export(visit: Visit) -> Answer:
    rows, file = await admin.export(visit.casino, visit.admin())
    fits = len(file) <= visit.interaction.filesize_limit
    return screens.exported(rows, file) if fits else screens.too_many_to_export()


@handles(Control.ACTIONS)
async def actions(visit: Visit, page: int) -> Answer:
    return Edit(screens.actions(await admin.actions(visit.casino, visit.admin().server, page)))
