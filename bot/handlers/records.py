"""Looking back and learning: balance, history, statistics, odds, proofs, leaderboards and help."""

import asyncio
from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers import groups
from bot.handlers.groups import keno
from bot.layout import Answer, Edit, Screen
from bot.screens import odds as odds_screens
from bot.screens import proof, ranks, result
from bot.screens import records as screens
from bot.visit import Visit
from keno.casino import Seat, proofs, receipts, records
from keno.rules.picks import MAX_SPOTS
from keno.store.ranks import Board

_NAMES_WAIT = 5  # seconds


@keno.command(description="See your bankroll")
@command
async def balance(visit: Visit) -> Answer:
    return screens.balance(await records.balance(visit.casino, visit.seat))


@keno.command(description="See every change of your money, and reopen any round")
@command
async def history(visit: Visit) -> Answer:
    return screens.history(await records.history(visit.casino, visit.seat))


def _ledger_of(visit: Visit, player: int) -> Seat:
    return visit.seat if player == visit.seat.player else visit.admin().of(player)


@handles(Control.HISTORY)
async def turn_history(visit: Visit, player: int, last: int) -> Answer:
    return Edit(screens.history(await records.history(visit.casino, _ledger_of(visit, player), last)))


@handles(Control.ROUND)
async def reopen(visit: Visit, player: int) -> Answer:
    return result.reopened(
        await receipts.of_round(visit.casino, _ledger_of(visit, player), int(visit.values[0]))
    )


@keno.command(description="See a player's statistics")
@app_commands.describe(player="Whose. Yours by default")
@command
async def stats(visit: Visit, player: discord.User | None = None) -> Answer:
    return screens.stats(await records.stats(visit.casino, visit.seat.of(visit.other(player))))


@keno.command(description="See what each catch pays, and its exact odds")
@app_commands.describe(spots="How many numbers are on the ticket", table="The pay table")
@app_commands.autocomplete(table=groups.tables)
@command
async def odds(
    visit: Visit, spots: Range[int, 1, MAX_SPOTS] | None = None, table: str | None = None
) -> Answer:
    return odds_screens.odds(
        await records.schedule(visit.casino, visit.seat, groups.table_name(table), spots)
    )


@handles(Control.ODDS)
async def turn_odds(visit: Visit, table: str, spots: int) -> Answer:
    return Edit(odds_screens.odds(await records.schedule(visit.casino, visit.seat, table, spots)))


@handles(Control.ODDS_TABLE)
async def other_odds(visit: Visit, spots: int) -> Answer:
    name = visit.values[0]
    table = visit.casino.setup.tables.get(name)
    kept = spots if table and spots in table.spots else None
    return Edit(odds_screens.odds(await records.schedule(visit.casino, visit.seat, name, kept)))


@keno.command(description="Learn how to play")
@command
async def help(visit: Visit) -> Answer:
    id = visit.data["id"]  # of `/keno`, which a link to any of its subcommands needs
    return odds_screens.help(
        await records.schedule(visit.casino, visit.seat), lambda name: f"</keno {name}:{id}>"
    )


@keno.command(description="Prove that a round's draw was fair")
@app_commands.describe(round="Its number. The latest by default", player="Whose. Yours by default")
@command
async def verify(
    visit: Visit, round: Range[int, 1] | None = None, player: discord.User | None = None
) -> Answer:
    return proof.proof(await proofs.verify(visit.casino, visit.seat, visit.other(player), round))


@handles(Control.VERIFY)
async def press_verify(visit: Visit, owner: int, key: str, round: int) -> Answer:
    return proof.proof(await proofs.verify(visit.casino, visit.seat, owner, round, key))


@keno.command(description="See your commitments, or set your client seed")
@app_commands.describe(phrase="Any words, up to 64 characters. They go into each of your draws")
@command
async def seed(visit: Visit, phrase: str | None = None) -> Answer:
    return proof.seeds(await proofs.seeds(visit.casino, visit.seat, phrase))


@keno.command(description="See this server's leaderboards")
@app_commands.describe(board="Richest by default")
@app_commands.choices(board=[Choice(name=title, value=name) for name, title in ranks.BOARDS.items()])
@command
async def top(visit: Visit, board: str = Board.RICHEST.value) -> Answer:
    return await _board(visit, board, 0)


@handles(Control.TOP)
async def turn_top(visit: Visit, board: str, page: int) -> Answer:
    return Edit(await _board(visit, board, page))


@handles(Control.TOP_BOARD)
async def other_top(visit: Visit) -> Answer:
    return Edit(await _board(visit, visit.values[0], 0))


async def _board(visit: Visit, board: str, page: int) -> Screen:
    if board == ranks.FAME:
        fame = await records.fame(visit.casino, visit.seat, page)
        return ranks.fame(fame, await _names(visit, (honour.player for honour in fame.honours)))
    standings = await records.standings(visit.casino, visit.seat, Board(board), page)
    return ranks.standings(standings, await _names(visit, (score.player for score in standings.scores)))


async def _names(visit: Visit, players: Iterable[int | None]) -> ranks.Names:
    """Asks the gateway about just these members, which needs no privileged intent."""
    ids, guild = list(set(filter(None, players))), visit.client.get_guild(visit.seat.server)
    if not ids or not guild:
        return None
    try:
        members = await asyncio.wait_for(
            guild.query_members(user_ids=ids, limit=len(ids), cache=False), _NAMES_WAIT
        )
    except TimeoutError:
        return None
    return {member.id: member.display_name for member in members}
