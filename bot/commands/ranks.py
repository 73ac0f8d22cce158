"""The leaderboards and the hall of fame."""

from discord import app_commands
from discord.app_commands import Choice

from bot.commands.groups import keno
from bot.interactions import membership
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import ranks
from bot.screens.audience import audience
from bot.screens.controls import Control
from bot.screens.layout import Answer, Edit, Screen
from keno.casino.core import spoilers
from keno.casino.players import leaderboards
from keno.i18n import N_
from keno.rules.records import Leaderboard

_TRUSTED_FOR = 60  # seconds before Discord is asked again who on a board is a member


@keno.command(description=N_("See this server's leaderboards"))
@app_commands.describe(board=N_("Richest by default"))
@app_commands.choices(board=[Choice(name=title, value=name) for name, title in ranks.BOARDS.items()])
@command
async def top(context: Context, board: str = Leaderboard.RICHEST.value) -> Answer:
    return await _board(context, board, 0, public=await _may_be_public(context))


@handles(Control.TOP)
async def turn_page(context: Context, viewer: int, board: str, page: int) -> Answer:
    """Others get a private copy, with their own rank. So does the viewer, if it can't be public now."""
    in_place = viewer == context.caller.player and (
        not context.on_public_message or await _may_be_public(context)
    )
    screen = await _board(context, board, page, public=in_place and context.on_public_message)
    return Edit(screen) if in_place else screen


@handles(Control.TOP_BOARD)
async def switch_board(context: Context, viewer: int) -> Answer:
    return await turn_page(context, viewer, context.values[0], 0)


async def _may_be_public(context: Context) -> bool:
    casino, server = context.casino, context.caller.server
    return context.may_post(await casino.settings(server)) and not await spoilers.rolling_draws(
        casino, server
    )


async def _board(context: Context, board: str, page: int, *, public: bool) -> Screen:
    with audience(await context.casino.settings(context.caller.server), public=public):
        screen = await _page(context, board, page)
    screen.public = public
    return screen


async def _page(context: Context, board: str, page: int) -> Screen:
    client, casino, caller = context.client, context.casino, context.caller
    caller.require_server()
    if board == ranks.FAME:
        fame = await leaderboards.hall_of_fame(casino, caller, page)
        winners = (each.player for each in fame.places)
        members = await client.names.look_up(caller.server, winners, asker=caller.player)
        return ranks.fame(fame, members.names_if_complete, caller.player)
    look_up = membership.for_a_screen(client, caller.player, _TRUSTED_FOR)
    names = await leaderboards.check_members(casino, caller.server, Leaderboard(board), page, look_up)
    standings = await leaderboards.standings(casino, caller, Leaderboard(board), page)
    await spoilers.check_not_watching(casino, caller)
    return ranks.standings(standings, names, caller.player)
