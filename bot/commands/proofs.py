"""Proofs of rounds, and a player's seeds."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.groups import keno
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens import proof
from bot.screens.controls import Control
from bot.screens.layout import Answer
from keno.casino.players import proofs
from keno.i18n import N_


@keno.command(description=N_("Prove that a round's draw was fair"))
@app_commands.describe(round=N_("Its number. The latest by default"), player=N_("Whose. Yours by default"))
@command
async def verify(
    context: Context, round: Range[int, 1] | None = None, player: discord.User | None = None
) -> Answer:
    return proof.proof(
        await proofs.verify_round(context.casino, context.caller, context.other(player).player, round)
    )


@handles(Control.VERIFY)
async def press_verify(context: Context, owner: int, key: str, round: int) -> Answer:
    return proof.proof(await proofs.verify_round(context.casino, context.caller, owner, round, key))


@keno.command(description=N_("See your commitments, or set your client seed"))
@app_commands.describe(phrase=N_("Any words, up to 64 characters. They go into each of your draws"))
@command
async def seed(context: Context, phrase: str | None = None) -> Answer:
    return proof.commitments(await proofs.commitments(context.casino, context.caller, phrase))
