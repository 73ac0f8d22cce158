"""These commands let admins change, reset and look into bankrolls, and add to the jackpot."""

from enum import auto

import discord
from discord import app_commands

from bot.admin.settings import refund_line
from bot.core import Context, handles, keno_admin
from bot.core.dispatch import Commands
from bot.core.layout import GREEN, Answer, BaseControl, Edit, Screen
from bot.core.notes import caution_lines, confirm, mention_player, note
from bot.players.history import history_page
from keno.casino.admin import bankrolls
from keno.casino.core.admins import AskAgain, Confirmation
from keno.casino.core.announcements import NO_REFUND, BankrollChanged, Refunded
from keno.casino.players import history
from keno.i18n import N_, _
from keno.refusals import Refusal

money = Commands(name="money", description=N_("Change a player's bankroll, or add to the jackpot"))
keno_admin.add_command(money)


class ResetControl(BaseControl):
    CONFIRM_RESET = auto()


def _add_money_command(operation: bankrolls.Operation, description: str) -> None:
    @money.handler(description, operation)
    @app_commands.describe(player=N_("Whose bankroll"), amount=N_("Like 100, 2.50 or 1.5k"))
    async def adjust(context: Context, player: discord.User, amount: str) -> Answer:
        admin, owner = context.admin(), context.other(player)
        changed = await bankrolls.adjust(context.casino, admin, owner, operation, amount)
        return await _change_made(context, owner.player, changed)


_add_money_command("add", N_("Add money to a player's bankroll"))
_add_money_command("remove", N_("Take money from a player's bankroll"))
_add_money_command("set", N_("Set a player's bankroll"))


@money.handler(N_("Add money to the jackpot"), name="jackpot")
@app_commands.describe(amount=N_("Like 100, 2.50 or 1.5k"))
async def add_to_jackpot(context: Context, amount: str) -> Answer:
    pot = await bankrolls.add_to_jackpot(context.casino, context.admin(), amount)
    return note(_("The jackpot is now **{pot}**.", pot=pot), colour=GREEN)


@keno_admin.handler(N_("Return a player's bankroll, or everyone's, to the start"))
@app_commands.describe(player=N_("Leave this out to reset the whole server"))
async def reset(context: Context, player: discord.User | None = None) -> Answer:
    return await _ask_reset(context, context.other(player).player if player else 0)


async def _ask_reset(context: Context, player: int, *why_again: Refusal) -> Screen:
    """Returns the question before a reset of one player, or of everyone if `player` is 0."""
    settings = await context.casino.settings(context.admin().server)
    start = settings.format_money(settings.start)
    if player:
        label = _("Reset this player")
        question = _("Reset {player} to {start}?", player=mention_player(player), start=start)
        consequences = _(
            "Their unplayed live tickets are refunded first, "
            "and their net winnings for the season start again. History stays."
        )
    else:
        label = _("Reset the whole server")
        question = _("Reset every bankroll to {start}?", start=start)
        consequences = _(
            "Unplayed live tickets are refunded first, "
            "and the season's net winnings start again, as does the jackpot. History stays."
        )
    id = ResetControl.CONFIRM_RESET.id(player, context.caller.key, context.casino.now(), settings.checksum())
    return confirm(label, id, caution_lines(why_again), f"### {question}", consequences)


@handles(ResetControl.CONFIRM_RESET)
async def confirm_reset(context: Context, player: int, key: str, asked_at: int, checksum: int) -> Answer:
    admin = context.admin().with_key(f"c{key}")  # two taps on one confirmation are one request
    confirmation = Confirmation(asked_at=asked_at, settings_checksum=checksum)
    try:
        if player:
            changed, refunded = await bankrolls.reset_player(context.casino, admin, player, confirmation)
            return Edit(await _change_made(context, player, changed, refunded))
        settings, refunded = await bankrolls.reset_server(context.casino, admin, confirmation)
    except AskAgain as again:
        return Edit(await _ask_reset(context, player, *again.reasons))
    done = _("Every bankroll is back at {start}.", start=settings.format_money(settings.start))
    return Edit(note(done, refund_line(refunded, settings.symbol), colour=GREEN))


async def _change_made(
    context: Context, player: int, change: BankrollChanged, refunded: Refunded = NO_REFUND
) -> Screen:
    settings = await context.casino.settings(context.caller.server)
    before, after = settings.format_money(change.before), settings.format_money(change.after)
    who = mention_player(player)
    sentence = _("{player} now has **{after}**. They had {before}.", player=who, after=after, before=before)
    return note(sentence, refund_line(refunded, settings.symbol), colour=GREEN)


@keno_admin.handler(N_("See every change of a player's money"))
@app_commands.describe(player=N_("Whose history"))
async def ledger(context: Context, player: discord.User) -> Answer:
    context.admin()
    return history_page(await history.page(context.casino, context.other(player)))
