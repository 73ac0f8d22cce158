"""The leaderboards and the hall of fame."""

import asyncio
from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers.groups import keno
from bot.layout import Answer, Edit, Screen
from bot.replies import NETWORK_ERRORS
from bot.screens import ranks
from bot.visit import Visit
from keno.casino import records
from keno.rules.house import House
from keno.store.ranks import Board

_NAMES_WAIT = 5  # seconds


@keno.command(description="See this server's leaderboards")
@app_commands.describe(board="Richest by default")
@app_commands.choices(board=[Choice(name=title, value=name) for name, title in ranks.BOARDS.items()])
@command
async def top(visit: Visit, board: str = Board.RICHEST.value) -> Answer:
    screen, house = await _board(visit, board, 0)
    screen.public = visit.may_post(house)
    return screen


@handles(Control.TOP)
async def turn(visit: Visit, caller: int, board: str, page: int) -> Answer:
    """Anyone but the member who called it up gets a private copy, with their own rank."""
    screen, _ = await _board(visit, board, page)
    return Edit(screen) if caller == visit.seat.player else screen


@handles(Control.TOP_BOARD)
async def switch(visit: Visit, caller: int) -> Answer:
    return await turn(visit, caller, visit.values[0], 0)


async def _board(visit: Visit, board: str, page: int) -> tuple[Screen, House]:
    if board == ranks.FAME:
        fame = await records.fame(visit.casino, visit.seat, page)
        names = await _names(visit, (honour.player for honour in fame.honours))
        return ranks.fame(fame, names, visit.seat.player), fame.house
    standings = await records.standings(visit.casino, visit.seat, Board(board), page)
    names = await _names(visit, (score.player for score in standings.scores))
    return ranks.standings(standings, names, visit.seat.player), standings.house


async def _names(visit: Visit, players: Iterable[int | None]) -> ranks.Names:
    """Asks the gateway about just these members, which needs no privileged intent."""
    ids, guild = list(set(filter(None, players))), visit.client.get_guild(visit.seat.server)
    if not ids or not guild:
        return None
    try:
        members = await asyncio.wait_for(
            guild.query_members(user_ids=ids, limit=len(ids), cache=False), _NAMES_WAIT
        )
    except (discord.ClientException, *NETWORK_ERRORS):  # a timeout, or a gateway that is reconnecting
        return None
    return {member.id: member.display_name for member in members}
