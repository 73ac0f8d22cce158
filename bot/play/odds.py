"""`/keno help` explains the game, and `/keno odds` shows what each catch pays and how likely it is."""

from collections import Counter
from enum import auto
from fractions import Fraction

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import commands, layout
from bot.core.boards import pay_line
from bot.core.commands import keno
from bot.core.context import Context
from bot.core.dispatch import command, handles
from bot.core.layout import BLUE, Answer, BaseControl, Edit, Screen, button, card, divider, pager, row, text
from bot.core.notes import caution_lines, escape
from bot.play.ticket import table_menu, ticket
from keno import messages
from keno.casino.contests.display import programme
from keno.casino.core.account import AccountView
from keno.casino.core.limits import LONG_LASTING_TABLE, obstacles
from keno.casino.tickets import drafts, editing
from keno.casino.tickets.typed import BetInput, read_table
from keno.i18n import N_, _, ngettext
from keno.messages import STORY, one_in, percent, spot_counts, table_line, times
from keno.parsing.numbers import check_spots
from keno.parsing.text import own_word
from keno.rules.board import MAX_SPOTS, STANDARD_BOARD, Board, parse_numbers, usual_spots
from keno.rules.draw import WHEEL
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES
from keno.rules.wager import SideBet

_EXPLAINED = {
    "live": N_("Play one draw with the whole channel with {command}."),
    "jackpot": N_("Live tickets also play for the weekly jackpot: see {command}."),
    "night": N_("Keno night is a free tournament: see {command}."),
    "daily": N_("Top up once a day with {command}."),
    "verify": N_("Check any draw with {command}."),
}
_LISTED = ("night", "balance", "history", "stats", "top", "numbers", "draws", "give", "seed", "break", "data")


class TableControl(BaseControl):
    ODDS = auto()
    ODDS_TABLE = auto()
    PLAY_TABLE = auto()
    OTHER_ODDS = auto()


@keno.command(description=N_("Learn how to play"))
@command
async def help(context: Context) -> Answer:
    account = await context.casino.view(context.caller)
    table, spots = _table_and_spots(account, name=None, spots=None)
    links, barred = await _links(context, account), obstacles(account)
    start, board = account.settings.format_money(account.settings.start), table.board
    winning = _(
        "{drawn} are drawn, and the more you hit, the more you win: see {command}.",
        drawn=board.drawn,
        command=links["odds"],
    )
    if LONG_LASTING_TABLE in account.offered_tables:
        winning += " " + _("Money lasts longest on the `{table}` table.", table=LONG_LASTING_TABLE)
    steps = (
        _("You start with {amount}. Set a stake with {command}.", amount=start, command=links["bet"]),
        # Translators: how many is "1 to 10" or "exactly 7", for example.
        _(
            "Choose your numbers, {how_many} of the {balls}, with {command}.",
            how_many=spot_counts(table.spots),
            balls=board.balls,
            command=links["pick"],
        ),
        winning,
        *(_(sentence, command=links[name]) for name, sentence in _EXPLAINED.items() if name in links),
    )
    return card(
        text(
            "### " + _("How to play Keno"),
            caution_lines(barred),
            *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
            "-# " + _("Ways, side bets and the multiplier are behind a ticket's More button."),
        ),
        row(
            None if barred else layout.play_button(),
            button(_("Odds"), TableControl.ODDS.id(table.name, spots)),
        ),
        divider(),
        text(_("Also: {commands}", commands=" ".join(links[name] for name in _LISTED if name in links))),
        divider(),
        text(_("**This is play money.** It can't be bought, sold or redeemed."), "-# " + _(STORY)),
        colour=BLUE,
    )


async def _links(context: Context, account: AccountView) -> dict[str, str]:
    """Returns a clickable name for each subcommand that is on here."""
    settings, in_server = account.settings, context.caller.server != DIRECT_MESSAGES
    is_on = {
        "live": in_server and settings.live,
        "jackpot": in_server and settings.live and settings.jackpot,
        "night": in_server and bool((await programme(context.casino, context.caller.server)).coming),
        "daily": account.next_daily_at is not None,
        "give": in_server and settings.gifts,
        "top": in_server,
    }
    id = context.data["id"]  # of `/keno`, which a link to any of its subcommands needs
    return {each.name: f"</keno {each.name}:{id}>" for each in keno.commands if is_on.get(each.name, True)}


@keno.command(description=N_("See what each catch pays, and its exact odds"))
@app_commands.describe(spots=N_("How many numbers are on the ticket"), table=N_("The pay table"))
@app_commands.autocomplete(table=commands.tables)
@command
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
    check_spots(spots, table.spots, board=table.board)
    return table, spots


async def _odds_screen(context: Context, name: str | None, wanted: int | None) -> Screen:
    account = await context.casino.view(context.caller)
    table, spots = _table_and_spots(account, name, wanted)
    fewer = next((TableControl.ODDS.id(table.name, n) for n in reversed(table.spots) if n < spots), None)
    more = next((TableControl.ODDS.id(table.name, n) for n in table.spots if n > spots), None)
    # Translators: a spot is one number on a ticket. The table is a pay table's name.
    title = ngettext("{count} spot on {table}", "{count} spots on {table}", spots, table=escape(table.name))
    pays = [
        pay_line(hits, times(pay), one_in(table.chance(spots, hits), exact=True))
        for hits, pay in table.prizes(spots)
    ]
    return card(
        text(f"### {title}", f"-# {escape(table_line(table))}", _board_line(table.board)),
        text(*pays),
        divider(),
        text(
            # Translators: the odds of winning anything at all, as in "Any prize: 1 in 4.23".
            _("Any prize: **{odds}**", odds=one_in(table.chance_of_a_prize(spots), exact=True)),
            _("Return: **{percent}** of what is staked, on average", percent=percent(table.returns[spots])),
            "-# " + _("A pay is all that comes back, so 1× returns your stake."),
        ),
        pager(fewer, more, (_("Fewer spots"), _("More spots"))),
        row(table_menu(TableControl.ODDS_TABLE.id(spots), account.offered_tables, table.name)),
        row(
            None if obstacles(account) else play_table_button(_("Play this table"), table.name, spots),
            button(_("Other bets"), TableControl.OTHER_ODDS.id(table.name, spots)),
        ),
        colour=BLUE,
    )


def _board_line(board: Board) -> str | None:
    size = _("This table draws {drawn} of {balls} numbers.", drawn=board.drawn, balls=board.balls)
    return None if board == STANDARD_BOARD else f"-# {size}"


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
        f"**×{factor}** · {one_in(Fraction(slots, len(WHEEL)), exact=True)}"
        for factor, slots in Counter(WHEEL).items()
    ]
    return card(
        text("### " + _("Side bets"), *side_bets),
        text("### " + _("Multiplier"), messages.multiplier_rule(), *wheel),
        text(
            "-# " + _("The multiplier leaves the return as it is, and each way pays as a ticket of its size.")
        ),
        row(button(_("Back"), TableControl.ODDS.id(table, spots))),
        colour=BLUE,
    )
