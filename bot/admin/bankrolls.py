"""What admins can do to bankrolls and seasons."""

import discord
from discord import app_commands

from bot.admin.settings import refund_line
from bot.core.commands import keno_admin
from bot.core.context import Context
from bot.core.dispatch import command, handles
from bot.core.layout import GREEN, Answer, Control, Edit, Screen
from bot.core.notes import caution_lines, confirm, mention_player, note
from bot.players.history import history_page
from keno.casino.admin import bankrolls
from keno.casino.admin.bankrolls import Adjustment, ServerReset
from keno.casino.core.admins import Confirmation, ConfirmationExpired, SettingsChanged
from keno.casino.core.caller import Caller
from keno.casino.players import history
from keno.i18n import N_, _
from keno.refusals import Refused
from keno.rules.money import Money
from keno.rules.settings import ServerSettings

money = app_commands.Group(
    name="money", description=N_("Change a player's bankroll, or add to the jackpot"), parent=keno_admin
)


def _add_money_command(operation: bankrolls.Operation, description: str) -> None:
    @money.command(name=operation, description=description)
    @app_commands.describe(player=N_("Whose bankroll"), amount=N_("Like 100, 2.50 or 1.5k"))
    @command
    async def adjust(context: Context, player: discord.User, amount: str) -> Answer:
        return adjusted(
            await bankrolls.adjust(context.casino, context.admin(), context.other(player), operation, amount)
        )


_add_money_command("add", N_("Add money to a player's bankroll"))
_add_money_command("remove", N_("Take money from a player's bankroll"))
_add_money_command("set", N_("Set a player's bankroll"))


@money.command(name="jackpot", description=N_("Add money to the jackpot"))
@app_commands.describe(amount=N_("Like 100, 2.50 or 1.5k"))
@command
async def add_to_jackpot(context: Context, amount: str) -> Answer:
    return added_to_jackpot(await bankrolls.add_to_jackpot(context.casino, context.admin(), amount))


@keno_admin.command(description=N_("Return a player's bankroll, or everyone's, to the start"))
@app_commands.describe(player=N_("Leave this out to reset the whole server"))
@command
async def reset(context: Context, player: discord.User | None = None) -> Answer:
    return await _ask_reset(context, context.other(player).player if player else 0)


async def _ask_reset(context: Context, player: int, outdated: Refused | None = None) -> Screen:
    settings, now = await context.casino.settings(context.admin().server), context.casino.now()
    return reset_question(settings, player=player, key=context.caller.key, now=now, outdated=outdated)


@handles(Control.CONFIRM_RESET)
async def confirm_reset(context: Context, player: int, key: str, asked_at: int, checksum: int) -> Answer:
    admin = _confirmed(context, key)
    confirmation = Confirmation(asked_at=asked_at, settings_checksum=checksum)
    try:
        if player:
            return Edit(adjusted(await bankrolls.reset_player(context.casino, admin, player, confirmation)))
        return Edit(server_reset(await bankrolls.reset_server(context.casino, admin, confirmation)))
    except Refused as refused:
        if not is_outdated(refused):
            raise
        return Edit(await _ask_reset(context, player, refused))


def _confirmed(context: Context, key: str) -> Caller:
    """Two taps on one confirmation are one request."""
    return context.admin().with_key(f"c{key}")


def is_outdated(refused: Refused) -> bool:
    return isinstance(refused.reasons[0], ConfirmationExpired | SettingsChanged)


@handles(Control.RESET)
async def reset_from_first_release(context: Context, player: int, key: str) -> Answer:
    """Its id says neither when it was shown nor with what amount."""
    return Edit(await _ask_reset(context, player, Refused(ConfirmationExpired())))


@keno_admin.command(description=N_("See every change of a player's money"))
@app_commands.describe(player=N_("Whose history"))
@command
async def ledger(context: Context, player: discord.User) -> Answer:
    context.admin()
    return history_page(await history.page(context.casino, context.other(player)))


def adjusted(done: Adjustment) -> Screen:
    money = done.settings.format_money
    sentence = _(
        "{player} now has **{after}**. They had {before}.",
        player=mention_player(done.player),
        after=money(done.after),
        before=money(done.before),
    )
    return note(sentence, refund_line(done.refunded, done.settings), colour=GREEN)


def added_to_jackpot(pot: Money) -> Screen:
    return note(_("The jackpot is now **{pot}**.", pot=pot), colour=GREEN)


def reset_question(
    settings: ServerSettings, *, player: int, key: str, now: int, outdated: Refused | None
) -> Screen:
    """Of one player, or of everyone if `player` is 0. `outdated` is why the admin is being asked again."""
    start = settings.format_money(settings.start)
    if player:
        label = _("Reset this player")
        question = _("Reset {player} to {start}?", player=mention_player(player), start=start)
        effects = _(
            "Their unplayed live tickets are refunded first, "
            "and their net winnings for the season start again. History stays."
        )
    else:
        label = _("Reset the whole server")
        question = _("Reset every bankroll to {start}?", start=start)
        effects = _(
            "Unplayed live tickets are refunded first, "
            "and the season's net winnings start again, as does the jackpot. History stays."
        )
    return confirm(
        label,
        Control.CONFIRM_RESET.id(player, key, now, settings.checksum()),
        caution_lines(outdated.reasons) if outdated else None,
        f"### {question}",
        effects,
    )


def server_reset(done: ServerReset) -> Screen:
    settings = done.settings
    return note(
        _("Every bankroll is back at {start}.", start=settings.format_money(settings.start)),
        refund_line(done.refunded, settings),
        colour=GREEN,
    )
