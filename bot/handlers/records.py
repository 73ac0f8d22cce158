"""Looking back and learning: balance, history, statistics, odds, proofs and help."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers import groups
from bot.handlers.groups import keno
from bot.layout import Answer, Edit
from bot.screens import odds as odds_screens
from bot.screens import proof, result
from bot.screens import records as screens
from bot.visit import Visit
from keno.casino import Seat, proofs, receipts, records
from keno.rules.picks import MAX_SPOTS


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
