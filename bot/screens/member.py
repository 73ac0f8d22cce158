"""A member's daily money, gifts, break from betting, and stored data."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.screens.controls import Control, play_button
from bot.screens.layout import BLUE, GREEN, Screen, button, card, download, row, text
from bot.screens.markup import mention_player, timestamp
from bot.screens.notes import confirm, note
from keno.casino.players.daily import Claim, daily_amount
from keno.casino.players.gifts import Gift
from keno.i18n import N_, _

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


def gift(given: Gift, public: bool) -> Screen:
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


def data() -> Screen:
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
