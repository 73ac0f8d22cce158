"""`/keno odds` shows what each catch pays and how likely it is."""

from collections import Counter
from enum import auto
from fractions import Fraction

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import Context, commands, handles, keno, layout
from bot.core.layout import BLUE, Answer, BaseControl, Edit, Screen, button, card, pager, row, text
from bot.core.notes import escape, small_print
from bot.play.ticket import table_menu, ticket
from keno import messages
from keno.casino.core import AccountView
from keno.casino.core.limits import obstacles
from keno.casino.tickets import BetInput, drafts, editing
from keno.casino.tickets.typed import read_table
from keno.i18n import N_, _, ngettext
from keno.messages import one_in, percent, times
from keno.parsing.numbers import read_spots
from keno.parsing.text import own_word
from keno.rules import STANDARD_BOARD, PayTable, SideBet, parse_numbers
from keno.rules.board import MAX_SPOTS, usual_spots
from keno.rules.draw import WHEEL


class TableControl(BaseControl):
    ODDS = auto()
    ODDS_TABLE = auto()
    PLAY_TABLE = auto()
    OTHER_ODDS = auto()


@keno.handler(N_("See what each catch pays, and its exact odds"))
@app_commands.describe(spots=N_("How many numbers are on the ticket"), table=N_("The pay table"))
@app_commands.autocomplete(table=commands.tables)
async def odds(
    context: Context, spots: Range[int, 1, MAX_SPOTS] | None = None, table: str | None = None
) -> Answer:
    return await _odds_screen(context, commands.table_name(table), spots)


@handles(TableControl.ODDS)
async def page_odds(context: Context, table: str, spots: int) -> Answer:
    return Edit(await _odds_screen(context, table, spots))


@handles(TableControl.ODDS_TABLE)
async def switch_odds_table(context: Context, spots: int) -> Answer:
    name = context.values[0]
    table = context.casino.config.tables.get(name)
    kept = spots if table and spots in table.spots else None
    return Edit(await _odds_screen(context, name, kept))


@handles(TableControl.OTHER_ODDS)
async def other_odds(context: Context, table: str, spots: int) -> Answer:
    return Edit(_other_odds_screen(table, spots))


@handles(TableControl.PLAY_TABLE)
async def play_table(context: Context, table: str, spots: int) -> Answer:
    quick_pick = editing.typing(BetInput(table=table, numbers=f"quick {spots}"))
    return ticket(await editing.open_new(context.casino, context.caller, quick_pick))


def play_table_button(label: str, table: str, spots: int) -> layout.Component:
    return button(label, TableControl.PLAY_TABLE.id(table, spots), ButtonStyle.green)


def _table_and_spots(account: AccountView, name: str | None, spots: int | None) -> tuple[PayTable, int]:
    """Chooses a row of a pay table. By default it is the player's own, at the size that they last played."""
    table = read_table(account.offered_tables, name) if name else drafts.offered_table(account)
    if spots is None:
        last_spots = len(parse_numbers(account.wallet.last_numbers))
        spots = last_spots if last_spots in table.spots else usual_spots(table.spots)
    return table, read_spots(str(spots), table.spots)


async def _odds_screen(context: Context, name: str | None, wanted: int | None) -> Screen:
    account = await context.casino.view(context.caller)
    table, spots = _table_and_spots(account, name, wanted)
    fewer = next((TableControl.ODDS.id(table.name, n) for n in reversed(table.spots) if n < spots), None)
    more = next((TableControl.ODDS.id(table.name, n) for n in table.spots if n > spots), None)
    # Translators: a spot is one number on a ticket. The table is a pay table's name.
    title = ngettext("{count} spot on {table}", "{count} spots on {table}", spots, table=escape(table.name))
    size = _("This table draws {drawn} of {balls} numbers.", drawn=table.board.drawn, balls=table.board.balls)
    pays = [
        # Translators: a row of a pay table, as in "Exactly 3 hits: 2× · 1 in 5.7". A hit is a drawn pick.
        ngettext(
            "Exactly {count} hit: **{pay}** · {odds}",
            "Exactly {count} hits: **{pay}** · {odds}",
            hits,
            pay=times(pay),
            odds=one_in(table.chance(spots, hits), exact=True),
        )
        for hits, pay in table.prizes(spots)
    ]
    return card(
        text(f"### {title}", None if table.board == STANDARD_BOARD else f"-# {size}"),
        text(*pays),
        text(
            # Translators: the odds of winning anything at all, as in "Any prize: 1 in 4.23".
            _("Any prize: **{odds}**", odds=one_in(table.chance_of_a_prize(spots), exact=True)),
            _("Return: **{percent}** of what is staked, on average", percent=percent(table.returns[spots])),
            "-# " + _("A pay is all that comes back, so 1× returns your stake."),
        ),
        pager(fewer, more, (_("Fewer"), _("More"))),
        row(table_menu(TableControl.ODDS_TABLE.id(spots), account.offered_tables, table.name)),
        row(
            None if obstacles(account) else play_table_button(_("Play this table"), table.name, spots),
            button(_("Other bets"), TableControl.OTHER_ODDS.id(table.name, spots)),
        ),
        colour=BLUE,
    )


def _other_odds_screen(table: str, spots: int) -> Screen:
    """Shows the odds of side bets and the multiplier. Its button leads back to that table and size."""
    side_bets: list[str] = []
    for side_bet in SideBet:
        chance, returned = one_in(side_bet.chance, exact=True), side_bet.pay * side_bet.chance
        side_bets += (
            f"`{own_word(side_bet)}` **{times(side_bet.pay)}** · {chance}",
            f"-# {messages.side_bet_rule(side_bet)} · "
            + _("Average return: {percent}", percent=percent(returned)),
        )
    wheel = [
        f"**×{factor}** {one_in(Fraction(slots, len(WHEEL)), exact=True)}"
        for factor, slots in Counter(WHEEL).items()
    ]
    return card(
        text("### " + _("Side bets"), *side_bets),
        text("### " + _("Multiplier"), messages.multiplier_rule(), small_print(*wheel, between=" · ")),
        row(button(_("Back"), TableControl.ODDS.id(table, spots))),
        colour=BLUE,
    )
