"""Daily money, gifts, breaks, and a member's own data."""

import asyncio
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.core import commands, notes
from bot.core.commands import keno
from bot.core.context import Context
from bot.core.dispatch import command, handles
from bot.core.layout import (
    BLUE,
    GREEN,
    Answer,
    Control,
    Edit,
    Screen,
    audience,
    button,
    card,
    download,
    play_button,
    row,
    text,
)
from bot.core.notes import confirm, mention_player, note, timestamp
from keno.casino.core import spoilers
from keno.casino.players import daily, exports, gifts, privacy
from keno.casino.players.daily import Claim, daily_amount
from keno.casino.players.gifts import Gift
from keno.i18n import N_, _

_BREAK_NAMES = {"day": N_("A day"), "week": N_("A week"), "month": N_("A month"), "year": N_("A year")}


@handles(Control.DAILY)
async def claim(context: Context) -> Answer:
    return claimed(await daily.claim(context.casino, context.caller))


keno.command(name="daily", description=N_("Claim today's free money"))(command(claim))


@keno.command(description=N_("Give some of your winnings to another member"))
@app_commands.describe(player=N_("Who gets it"), amount=N_("How much: 10, 2.50, half or all"))
@app_commands.autocomplete(amount=commands.gifts)
@command
async def give(context: Context, player: discord.User, amount: str) -> Answer:
    gift = await gifts.give(context.casino, context.caller, context.other(player).player, amount)
    public = context.may_post(gift.settings)
    with audience(gift.settings, public=public):
        return gift_screen(gift, public)


@keno.command(name="break", description=N_("Lock yourself out of betting for a while"))
@app_commands.describe(duration=N_("Nobody can shorten it"))
@app_commands.choices(duration=[Choice(name=_BREAK_NAMES[length], value=length) for length in privacy.BREAKS])
@command
async def ask_break(context: Context, duration: str) -> Answer:
    return confirm_break(duration)


@handles(Control.BREAK)
async def take_break(context: Context, length: str) -> Answer:
    return Edit(on_break(await privacy.take_break(context.casino, context.caller.player, length)))


@keno.command(description=N_("Export or delete your data"))
@command
async def data(context: Context) -> Answer:
    return data_screen()


@handles(Control.EXPORT)
async def export(context: Context) -> Answer:
    player, limit = context.caller.player, context.interaction.filesize_limit
    async with context.slow_job():
        await spoilers.check_not_rolling_anywhere(context.casino, player)
        with tempfile.TemporaryDirectory() as folder:
            paths = await exports.export(context.casino, player, Path(folder))
            files = await asyncio.to_thread(_fit_upload_limit, paths, limit)
    return exported(files) if files else too_much_to_send(player)


def _fit_upload_limit(paths: list[Path], limit: int) -> dict[str, bytes]:
    """The files as they are if they fit, or else zipped, or else nothing."""
    if sum(path.stat().st_size for path in paths) > limit:
        packed = paths[0].with_suffix(".zip")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
        paths = [packed] if packed.stat().st_size <= limit else []
    return {path.name: path.read_bytes() for path in paths}


@handles(Control.ASK_DELETE)
async def ask_delete(context: Context) -> Answer:
    return Edit(confirm_delete(context.casino.now()))


@handles(Control.DELETE)
async def delete(context: Context, asked_at: int) -> Answer:
    await privacy.delete(context.casino, context.caller.player, asked_at)
    return Edit(deleted())


@handles(Control.DISMISS)
async def dismiss(context: Context) -> Answer:
    return Edit(notes.dismissed())


_BREAK_QUESTION_AND_BUTTON = {
    "day": (N_("Take a break for a day?"), N_("Lock me out for a day")),
    "week": (N_("Take a break for a week?"), N_("Lock me out for a week")),
    "month": (N_("Take a break for a month?"), N_("Lock me out for a month")),
    "year": (N_("Take a break for a year?"), N_("Lock me out for a year")),
}
_KEPT_AFTER_DELETING = N_(
    "Only a keyed hash of your id is kept with your limits, for 30 days, or longer while a break lasts or "
    "a backup holds your data. So deleting does not end a break. For 30 days it earns no new starting money "
    "and no second daily, and your losses still count against what you can give."
)


def claimed(claim: Claim) -> Screen:
    money = claim.settings.format_money
    next_amount = money(daily_amount(claim.settings, claim.streak + 1))
    return card(
        text(
            "### " + _("You claimed {amount}", amount=money(claim.amount)),
            _(
                "That is day {day} of your streak. Your bankroll is **{amount}**.",
                day=claim.streak,
                amount=money(claim.bankroll),
            ),
            # Translators: the next daily money. Discord shows the time as "in 3 hours".
            "-# "
            + _("The next is {amount}, {in_time}.", amount=next_amount, in_time=timestamp(claim.next_at)),
        ),
        row(play_button()),
        colour=GREEN,
    )


def gift_screen(given: Gift, public: bool) -> Screen:
    line = _(
        "{giver} gave **{amount}** to {receiver}.",
        giver=mention_player(given.giver),
        amount=given.settings.format_money(given.amount),
        receiver=mention_player(given.recipient),
    )
    return card(text(f"🎁 {line}"), colour=GREEN, public=public)


def confirm_break(length: str) -> Screen:
    question, label = _BREAK_QUESTION_AND_BUTTON[length]
    return confirm(
        _(label),
        Control.BREAK.id(length),
        "### " + _(question),
        _(
            "You won't be able to bet, in any server or in direct messages. Unplayed live tickets are "
            "refunded, and your money waits for you."
        ),
        _("**Nobody can shorten it**: not you, and not an admin."),
    )


def on_break(until: int) -> Screen:
    return note(_("Your break has begun. It ends on {date}.", date=timestamp(until, "f")), colour=BLUE)


def data_screen() -> Screen:
    return card(
        text(
            "### " + _("Your data"),
            _(
                "Keno keeps your Discord id with your bankrolls, rounds, tickets, seeds and every change of "
                "money, in each server where you play. It keeps no names and reads no messages."
            ),
        ),
        row(
            # Translators: a button that sends a player their data as files.
            button(_("Export"), Control.EXPORT.id(), ButtonStyle.blurple),
            button(_("Delete…"), Control.ASK_DELETE.id()),
        ),
        colour=BLUE,
    )


def exported(files: Mapping[str, bytes]) -> Screen:
    lead = text(_("Here are your records from every server. Seeds in use are left out."))
    return card(lead, *map(download, files), colour=BLUE, files=files)


def too_much_to_send(player: int) -> Screen:
    command = f"keno-bot export {player} export-{player}"
    return note(
        _("Your data is more than Discord lets me send. Ask the host to run `{command}`.", command=command)
    )


def confirm_delete(asked_at: int) -> Screen:
    return confirm(
        _("Delete my data"),
        Control.DELETE.id(asked_at),
        "### " + _("Delete your data in all servers?"),
        _(
            "Your bankrolls, history and records go for good. Where other players' books need a row, such as "
            "a gift or a live draw, it stays with your id blanked."
        ),
        _(_KEPT_AFTER_DELETING),
    )


def deleted() -> Screen:
    return note(_("Your data is deleted."), _(_KEPT_AFTER_DELETING))
