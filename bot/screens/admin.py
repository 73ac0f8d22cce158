"""What admins see when they change bankrolls."""

from textwrap import shorten

from discord import ButtonStyle

from bot.controls import Control, pager
from bot.layout import BLUE, GREEN, Screen, button, card, download, row, text
from bot.screens import news
from bot.screens.notes import confirm, note
from bot.screens.words import when, who
from keno.casino.admin import Actions, Adjustment, Preview
from keno.casino.settings import Settings
from keno.rules.house import House
from keno.wording.game import counted

_FILE = "keno-balances.csv"
_LONGEST_ACTION = 350


def adjusted(done: Adjustment) -> Screen:
    money = done.house.money
    return note(
        f"{who(done.player)} now has **{money(done.after)}**. They had {money(done.before)}.", colour=GREEN
    )


def confirm_reset(house: House, player: int, key: str) -> Screen:
    return confirm(
        "Reset this player" if player else "Reset the whole server",
        Control.RESET.id(player, key),
        f"### Reset {who(player) if player else 'every bankroll'} to {house.money(house.start)}?",
        f"Unplayed live tickets are refunded first, and the season's net winnings start again"
        f"{'' if player else ', as does the jackpot'}. History stays.",
    )


def server_reset(house: House) -> Screen:
    return note(f"Every bankroll is back at {house.money(house.start)}.", colour=GREEN)


def confirm_season(shown: Settings) -> Screen:
    return confirm(
        f"End season {shown.season}",
        Control.END_SEASON.id(shown.season),
        f"### End season {shown.season} now?",
        "The top three by net winnings enter the hall of fame, and are announced in this channel. Unplayed "
        f"live tickets are refunded, the jackpot is emptied, and every bankroll returns to "
        f"{shown.house.money(shown.house.start)}.",
    )


def preview(shown: Preview) -> Screen:
    money = shown.house.money
    return confirm(
        f"Import {counted(shown.rows, 'bankroll')}",
        Control.IMPORT.id(shown.key),
        "### Import these balances?",
        f"The file has **{counted(shown.rows, 'player')}**, with **{money(shown.total)}** in all. "
        f"It replaces {counted(shown.replaced, 'bankroll')} and adds {shown.rows - shown.replaced:,}.",
        "The largest:",
        *(f"- {who(player)} · {money(balance)}" for player, balance in shown.largest),
        "-# Nothing has changed yet. This preview lasts an hour.",
    )


def imported(rows: int) -> Screen:
    return note(f"Imported {counted(rows, 'bankroll')}.", colour=GREEN)


def exported(rows: int, file: bytes) -> Screen:
    lead = text(f"{counted(rows, 'bankroll')}, in the format that `/keno-admin import` reads.")
    return card(lead, download(_FILE), colour=BLUE, files={_FILE: file})


def too_many_to_export() -> Screen:
    return note("The file would be larger than Discord lets me send in this server.")


def actions(shown: Actions) -> Screen:
    lines = [
        f"{when(done.at)} {shorten(news.action(done, shown.house), _LONGEST_ACTION, placeholder=' …')}"
        for done in shown.actions
    ]
    return card(
        text("### Admin log", *(lines or ["No admin has changed anything yet."])),
        pager(
            Control.ACTIONS.id(shown.page - 1) if shown.page else None,
            Control.ACTIONS.id(shown.page + 1) if shown.more else None,
            ("Newer", "Older"),
        ),
        row(button("Settings", Control.SETTINGS.id(), ButtonStyle.blurple)),
        colour=BLUE,
    )
