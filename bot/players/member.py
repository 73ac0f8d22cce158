"""A member gives gifts, takes a break, and exports or deletes their data here."""

import asyncio
import tempfile
import zipfile
from enum import auto
from pathlib import Path

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.core import Context, commands, handles, keno, layout
from bot.core.layout import BLUE, GREEN, Answer, BaseControl, Control, Edit, audience, button, card, row, text
from bot.core.notes import confirm, mention_player, note, timestamp
from keno.casino.contests import display
from keno.casino.core import spoilers
from keno.casino.players import exports, gifts, privacy
from keno.i18n import N_, _

_BREAK_WORDS = {  # each length's name, its question, and the button that confirms it
    "day": (N_("A day"), N_("Take a break for a day?"), N_("Lock me out for a day")),
    "week": (N_("A week"), N_("Take a break for a week?"), N_("Lock me out for a week")),
    "month": (N_("A month"), N_("Take a break for a month?"), N_("Lock me out for a month")),
    "year": (N_("A year"), N_("Take a break for a year?"), N_("Lock me out for a year")),
}
_KEPT_AFTER_DELETING = N_(
    "Only a keyed hash of your id is kept with your limits, for 30 days, or longer while a break lasts or "
    "a backup holds your data. So deleting does not end a break. For 30 days it earns no new starting money "
    "and no second daily, and your losses still count against what you can give."
)


class MemberControl(BaseControl):
    BREAK = auto()
    EXPORT = auto()
    ASK_DELETE = auto()
    DELETE = auto()


@keno.handler(N_("Give some of your winnings to another member"))
@app_commands.describe(player=N_("Who gets it"), amount=N_("How much: 10, 2.50, half or all"))
@app_commands.autocomplete(amount=commands.gifts)
async def give(context: Context, player: discord.User, amount: str) -> Answer:
    account, given = await gifts.give(context.casino, context.caller, context.other(player).player, amount)
    public = context.may_post(account.settings)
    giver, receiver = mention_player(context.caller.player), mention_player(player.id)
    with audience(account.settings, public=public):
        amount = account.settings.format_money(given)
        line = _("{giver} gave **{amount}** to {receiver}.", giver=giver, amount=amount, receiver=receiver)
        return card(text(f"🎁 {line}"), colour=GREEN, public=public)


@keno.handler(N_("Lock yourself out of betting for a while"), name="break")
@app_commands.describe(duration=N_("Nobody can shorten it"))
@app_commands.choices(duration=[Choice(name=_BREAK_WORDS[each][0], value=each) for each in privacy.BREAKS])
async def ask_break(context: Context, duration: str) -> Answer:
    _name, question, label = _BREAK_WORDS[duration]
    return confirm(
        _(label),
        MemberControl.BREAK.id(duration),
        "### " + _(question),
        _(
            "You won't be able to bet, in any server or in direct messages. Unplayed live tickets are "
            "refunded, and your money waits for you."
        ),
        _("**Nobody can shorten it**: not you, and not an admin."),
        await _contest_warning(context),
    )


async def _contest_warning(context: Context) -> str | None:
    if await display.is_in_a_contest(context.casino, context.caller.player):
        return "⚠️ " + _(
            "This takes you out of the Keno night or daily draw that you are in. "
            "You lose your place and any prize."
        )
    return None


@handles(MemberControl.BREAK)
async def take_break(context: Context, length: str) -> Answer:
    until = await privacy.take_break(context.casino, context.caller.player, length)
    return Edit(note(_("Your break has begun. It ends on {date}.", date=timestamp(until, "f")), colour=BLUE))


@keno.handler(N_("Export or delete your data"))
async def data(context: Context) -> Answer:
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
            button(_("Export"), MemberControl.EXPORT.id(), ButtonStyle.blurple),
            button(_("Delete…"), MemberControl.ASK_DELETE.id()),
        ),
        colour=BLUE,
    )


@handles(MemberControl.EXPORT)
async def export(context: Context) -> Answer:
    player, limit = context.caller.player, context.interaction.filesize_limit
    async with context.slow_job():
        await spoilers.check_not_rolling_anywhere(context.casino, player)
        with tempfile.TemporaryDirectory() as folder:
            paths = await exports.export(context.casino, player, Path(folder))
            files = await asyncio.to_thread(_fit_upload_limit, paths, limit)
    if not files:
        too_much = N_("Your data is more than Discord lets me send. Ask the host to run `{command}`.")
        return note(_(too_much, command=f"keno-bot export {player} export-{player}"))
    lead = text(_("Here are your records from every server. Seeds in use are left out."))
    return card(lead, *(layout.download(name, file) for name, file in files.items()), colour=BLUE)


def _fit_upload_limit(paths: list[Path], limit: int) -> dict[str, bytes]:
    """Returns the files as they are if they fit, or else zipped, or else nothing."""
    if sum(path.stat().st_size for path in paths) > limit:
        packed = paths[0].with_suffix(".zip")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
        paths = [packed] if packed.stat().st_size <= limit else []
    return {path.name: path.read_bytes() for path in paths}


@handles(MemberControl.ASK_DELETE)
async def ask_delete(context: Context) -> Answer:
    question = confirm(
        _("Delete my data"),
        MemberControl.DELETE.id(context.casino.now()),
        "### " + _("Delete your data in all servers?"),
        _(
            "Your bankrolls, history, badges, themes and bought roles go for good. Where other players' "
            "books need a row, such as a gift or a live draw, it stays with your id blanked."
        ),
        "-# " + _(_KEPT_AFTER_DELETING),
        await _contest_warning(context),
    )
    return Edit(question)


@handles(MemberControl.DELETE)
async def delete(context: Context, asked_at: int) -> Answer:
    await privacy.delete(context.casino, context.caller.player, asked_at)
    return Edit(note(_("Your data is deleted.")))


@handles(Control.DISMISS)
async def dismiss(context: Context) -> Answer:
    return Edit(note(_("Cancelled. Nothing changed.")))
