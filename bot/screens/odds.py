"""What a pay table pays for each number of hits, and at what odds."""

from collections import Counter
from collections.abc import Mapping
from enum import auto
from fractions import Fraction

from discord import ButtonStyle

from bot.screens.controls import BaseControl, Control, pager
from bot.screens.layout import BLUE, Component, Screen, button, card, divider, menu, option, row, text
from bot.screens.markup import escape
from bot.screens.scores import pay_line
from keno.casino.tickets.odds import OddsPage
from keno.i18n import _, ngettext
from keno.messages import wagers
from keno.messages.game import one_in, percent, table_line, times
from keno.parsing.words import own_word
from keno.rules.board import STANDARD_BOARD
from keno.rules.draw import WHEEL
from keno.rules.paytable import PayTable
from keno.rules.side_bets import SideBet


class TableControl(BaseControl):
    PLAY_TABLE = auto()
    OTHER_ODDS = auto()


def play_table_button(label: str, table: str, spots: int) -> Component:
    return button(label, TableControl.PLAY_TABLE.id(table, spots), ButtonStyle.green)


def table_menu(id: str, offered: Mapping[str, PayTable], chosen: str) -> Component:
    options = [
        option(_("Table: {table}", table=name), name, table_line(table), chosen=name == chosen)
        for name, table in offered.items()
    ]
    # Translators: a pay table, which lists the prizes.
    return menu(id, _("Table"), options)


def odds(page: OddsPage) -> Screen:
    table, spots = page.table, page.spots
    fewer = next((Control.ODDS.id(table.name, n) for n in reversed(table.spots) if n < spots), None)
    more = next((Control.ODDS.id(table.name, n) for n in table.spots if n > spots), None)
    # Translators: a spot is one number on a ticket. The table is a pay table's name.
    title = ngettext("{count} spot on {table}", "{count} spots on {table}", spots, table=escape(table.name))
    pays = [
        pay_line(hits, times(pay), one_in(table.chance(spots, hits), exact=True))
        for hits, pay in table.prizes(spots)
    ]
    return card(
        text(f"### {title}", f"-# {escape(table_line(table))}", _board_line(table)),
        text(*pays),
        divider(),
        text(
            # Translators: the odds of winning anything at all, as in "Any prize: 1 in 4.23".
            _("Any prize: **{odds}**", odds=one_in(table.chance_of_a_prize(spots), exact=True)),
            _("Return: **{percent}** of what is staked, on average", percent=percent(table.returns[spots])),
            "-# " + _("A pay is all that comes back, so 1× returns your stake."),
        ),
        pager(fewer, more, (_("Fewer spots"), _("More spots"))),
        row(table_menu(Control.ODDS_TABLE.id(spots), page.offered, table.name)),
        row(
            None if page.obstacles else play_table_button(_("Play this table"), table.name, spots),
            button(_("Other bets"), TableControl.OTHER_ODDS.id(table.name, spots)),
        ),
        colour=BLUE,
    )


def _board_line(table: PayTable) -> str | None:
    if (board := table.board) == STANDARD_BOARD:
        return None
    return "-# " + _("This table draws {drawn} of {balls} numbers.", drawn=board.drawn, balls=board.balls)


def other_odds(table: str, spots: int) -> Screen:
    """Of side bets, the multiplier and ways. Its button leads back to that table and size."""
    side_bets: list[str] = []
    for side_bet in SideBet:
        chance, returned = one_in(side_bet.chance, exact=True), side_bet.pay * side_bet.chance
        side_bets += (
            f"`{own_word(side_bet)}` **{times(side_bet.pay)}** · {chance}",
            f"-# {wagers.side_bet_rule(side_bet)} · "
            + _("Average return: {percent}", percent=percent(returned)),
        )
    wheel = [
        f"**×{factor}** · {one_in(Fraction(slots, len(WHEEL)), exact=True)}"
        for factor, slots in Counter(WHEEL).items()
    ]
    return card(
        text("### " + _("Side bets"), *side_bets),
        text("### " + _("Multiplier"), wagers.multiplier_rule(), *wheel),
        text(
            "-# " + _("The multiplier leaves the return as it is, and each way pays as a ticket of its size.")
        ),
        row(button(_("Back"), Control.ODDS.id(table, spots))),
        colour=BLUE,
    )
