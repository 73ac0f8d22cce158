"""A player's balance, history and statistics."""

import discord
from discord import app_commands

from bot.commands.groups import keno
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import history as screens
from bot.screens import result
from bot.screens.controls import Control
from bot.screens.history import HistoryControl
from bot.screens.layout import Answer, Edit, Screen
from keno.casino import Caller
from keno.casino.core import spoilers
from keno.casino.instant import receipts
from keno.casino.players import history
from keno.i18n import N_


@keno.command(description=N_("See your bankroll"))
@command
async def balance(context: Context) -> Answer:
    return screens.balance(await history.balance(context.casino, context.caller))


@keno.command(name="history", description=N_("See every change of your money, and reopen any round"))
@command
async def show_history(context: Context) -> Answer:
    return screens.history_page(await history.page(context.casino, context.caller))


def _ledger_of(context: Context, player: int) -> Caller:
    """Only an admin may read another player's."""
    return context.caller if player == context.caller.player else context.admin().with_player(player)


async def _run_page(context: Context, player: int, first: int) -> Screen:
    return screens.run_page(await history.run_page(context.casino, _ledger_of(context, player), first))


@handles(Control.ROUND)
async def reopen(context: Context, player: int) -> Answer:
    """Shows the round or run that was chosen in a menu."""
    (choice,) = context.values
    number = int(choice.removeprefix(screens.RUN_MARK))
    if choice.startswith(screens.RUN_MARK):
        return await _run_page(context, player, number)
    owner = _ledger_of(context, player)
    spoilers.check_not_rolling(await context.casino.read(owner))
    return result.past_round(await receipts.of_round(context.casino, owner, number))


@handles(Control.HISTORY)
@handles(HistoryControl.HISTORY_PAGE)
async def page_history(
    context: Context, player: int, start: int, wins_only: int = 0, newer: int = 0
) -> Answer:
    owner = _ledger_of(context, player)
    page = await history.page(context.casino, owner, start, newer=bool(newer), wins_only=bool(wins_only))
    return Edit(screens.history_page(page))


@handles(HistoryControl.RUN_PAGE)
async def page_run(context: Context, player: int, first: int) -> Answer:
    return Edit(await _run_page(context, player, first))


@keno.command(description=N_("See a player's statistics"))
@app_commands.describe(player=N_("Whose. Yours by default"))
@command
async def stats(context: Context, player: discord.User | None = None) -> Answer:
    return screens.stats(await history.stats(context.casino, context.other(player)))
