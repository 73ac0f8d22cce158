"""`/keno bet` and `/keno pick` play instant rounds. Their results and the buttons under them are here too."""

from collections.abc import Sequence
from enum import auto

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import Context, boards, commands, handles, keno, layout, notes
from bot.core.boards import board_picture, format_prize, played_on, prize_colour
from bot.core.layout import Answer, BaseControl, Component, Control, Edit, Screen, button, card, row, text
from bot.core.notes import caution_lines, commitment_line, mention_player, small_print, timestamp
from bot.play.odds import play_table_button
from bot.play.ticket import ticket
from keno import messages
from keno.casino.core.limits import MOST_ROUNDS
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.tickets import BetInput, OpenTicket, editing
from keno.i18n import N_, _, ngettext
from keno.rules import Round, ServerSettings, format_numbers
from keno.rules.draw import LiveOrigin
from keno.rules.wager import is_big_win


class ResultControl(BaseControl):
    AGAIN = auto()
    NEW = auto()
    CHANGE = auto()


def result_or_ticket(outcome: Receipt | OpenTicket) -> Screen:
    return result(outcome) if isinstance(outcome, Receipt) else ticket(outcome)


@keno.handler(N_("Set your stake. With numbers, the round plays at once"))
@app_commands.describe(
    amount=commands.AMOUNT,
    numbers=commands.NUMBERS,
    table=commands.TABLE,
    ways=commands.WAYS,
    multiplier=commands.MULTIPLIER,
    rounds=N_("Play the same numbers this many times"),
    stop_on_win=N_("With several rounds, stop at the first one that makes a profit"),
)
@app_commands.autocomplete(
    amount=commands.amounts, numbers=commands.numbers, table=commands.tables, ways=commands.ways
)
async def bet(
    context: Context,
    amount: str,
    numbers: str | None = None,
    table: str | None = None,
    rounds: Range[int, 1, MOST_ROUNDS] | None = None,
    stop_on_win: bool | None = None,
    ways: str | None = None,
    multiplier: bool | None = None,
) -> Answer:
    typed = BetInput(
        amount=amount,
        numbers=numbers,
        table=commands.table_name(table),
        rounds=rounds,
        stop_on_win=stop_on_win,
        ways=ways,
        multiplier=multiplier,
    )
    return result_or_ticket(await play.bet(context.casino, context.caller, typed))


@keno.handler(N_("Choose your numbers. If a stake is waiting, the round plays at once"))
@app_commands.describe(numbers=commands.NUMBERS)
@app_commands.autocomplete(numbers=commands.numbers)
async def pick(context: Context, numbers: str | None = None) -> Answer:
    return result_or_ticket(await play.pick(context.casino, context.caller, numbers))


@handles(Control.START)
async def start(context: Context) -> Answer:
    return ticket(await editing.open_new(context.casino, context.caller, editing.ready_to_play))


def _button_replays(control: ResultControl, *, new_numbers: bool) -> None:
    @handles(control)
    async def replay(context: Context, owner: int, key: str, big_win: int) -> Answer:
        """The next result takes the place of this one, unless this one is a big win."""
        outcome = await play.again(context.casino, context.caller, owner, key, new_numbers=new_numbers)
        screen = result_or_ticket(outcome)
        is_next = isinstance(outcome, Receipt) and not outcome.repeat
        in_place = is_next and not big_win and screen.public == context.on_public_message
        return Edit(screen) if in_place else screen


_button_replays(ResultControl.AGAIN, new_numbers=False)
_button_replays(ResultControl.NEW, new_numbers=True)


@handles(ResultControl.CHANGE)
async def change(context: Context, owner: int, key: str) -> Answer:
    return ticket(await play.change(context.casino, context.caller, owner, key))


def result(receipt: Receipt) -> Screen:
    public = receipt.settings.public and not receipt.repeat
    with layout.audience(receipt.settings, public=public):
        return _result(receipt, public=public)


def _result(receipt: Receipt, *, public: bool) -> Screen:
    """Returns the picture and then the outcome, since a phone shows the end of a message."""
    best, settings, broke = receipt.best, receipt.settings, receipt.out_of_money
    is_run, colour = receipt.rounds_asked > 1, prize_colour(best.wager.total, best.outcome.prize)
    repeat = _("This press played nothing. An earlier one played this, and you were charged only once.")
    return card(
        _picture(receipt),
        text(
            *(_run_outcome(receipt) if is_run else _outcome(best, settings)),
            _("Bankroll: **{amount}**", amount=settings.format_money(receipt.bankroll)),
            notes.badge_line(receipt.new_badges),
            notes.advice_when_broke(broke),
            notes.longer_lasting_line(receipt.table_to_try),
            caution_lines(receipt.cautions),
            repeat if receipt.repeat else None,
        ),
        None if receipt.repeat else _buttons(receipt, best),
        text(commitment_line(receipt.commitment, after=rounds_name([r.number for r in receipt.rounds]))),
        colour=colour if receipt.won > receipt.staked else layout.GREY,
        public=public,
        ticket_to_close=receipt.closed_ticket_token,
    )


def _picture(receipt: Receipt) -> Component:
    """A run has its chart, unless one of its rounds was a big win. A phone has room for only one picture."""
    best, count = receipt.best, len(receipt.rounds)
    if count == 1 or is_big_win(best.wager.total, best.outcome.prize):
        return board_picture(best.wager, best.draw, best.outcome.prize, receipt.theme)
    title = ngettext("Bankroll over {count} round", "Bankroll over {count} rounds", count)
    return boards.bankroll_chart(receipt.bankrolls, title, receipt.settings, receipt.theme)


def past_round(receipt: Receipt) -> Screen:
    (played,) = receipt.rounds
    if isinstance(origin := played.draw.origin, LiveOrigin):
        name = _("Round {round}, in live draw {draw}", round=played.number, draw=origin.number)
    else:
        name = _("Round {round}", round=played.number)
    return card(
        board_picture(played.wager, played.draw, played.outcome.prize, receipt.theme),
        text(*_outcome(played, receipt.settings), f"{name} · {timestamp(played.at, 'f')}"),
        row(button(_("Verify"), Control.VERIFY.id(played.player, "", played.number))),
        text(commitment_line(receipt.commitment)),
        colour=prize_colour(played.wager.total, played.outcome.prize),
    )


def _outcome(played: Round, settings: ServerSettings) -> list[str]:
    wager, outcome = played.wager, played.outcome
    *workings, verdict = messages.outcome_lines(wager, played.draw, outcome, settings.symbol)
    return [
        f"### 🎉 {verdict}" if is_big_win(wager.total, outcome.prize) else f"### {verdict}",
        small_print(_who_staked(N_("{player} staked {stake} on {table}."), played, settings), *workings),
    ]


def _who_staked(sentence: str, played: Round, settings: ServerSettings) -> str:
    wager, player = played.wager, mention_player(played.player)
    line = _(sentence, player=player, stake=settings.format_money(wager.total), table=played_on(wager))
    return f"{line} {messages.stake_on_ways(wager, settings.symbol)}".strip()


def _run_outcome(receipt: Receipt) -> list[str]:
    settings, best, net = receipt.settings, receipt.best, receipt.won - receipt.staked
    rounds = ngettext("{count} round", "{count} rounds", len(receipt.rounds))
    # A way ticket has just shown its numbers, and they take too much room.
    shows_numbers = best.wager.numbers and not best.wager.selection.needs_confirming
    is_big = net > 0 and is_big_win(best.wager.total, best.outcome.prize)
    return [
        f"### {'🎉 ' if is_big else ''}{rounds} · {settings.format_money(net, signed=True)}",
        small_print(
            _who_staked(N_("{player} played {stake} a round on {table}."), best, settings),
            # Translators: "it" is a run of several rounds.
            _("It was on {numbers}.", numbers=format_numbers(best.wager.numbers)) if shows_numbers else None,
            _("That includes the multiplier.") if best.wager.multiplier else None,
            _why_it_stopped(receipt),
        ),
        _(
            "The best was round {round}: **{catch}, {prize}**",
            round=best.number,
            catch=messages.catch(best.wager, best.outcome.hits),
            prize=format_prize(best.outcome.prize, settings),
        ),
    ]


def _why_it_stopped(receipt: Receipt) -> str:
    last, early = receipt.rounds[-1], len(receipt.rounds) < receipt.rounds_asked
    if early and receipt.stop_on_win and last.outcome.prize > last.wager.total:
        # Translators: "it" is a run of several rounds.
        return _("It stopped at the first round that won more than its stake.")
    if early and receipt.bankroll < last.wager.total:
        # Translators: "it" is a run of several rounds.
        return _("It stopped when the money ran out.")
    return ""


def rounds_name(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return _("Round {round}", round=numbers[0])
    return _("Rounds {first} to {last}", first=numbers[0], last=numbers[-1])


def _buttons(receipt: Receipt, best: Round) -> Component | None:
    """Returns the buttons under a result, but none that the bankroll can't pay for."""
    total, table = best.wager.total * receipt.rounds_asked, receipt.table_to_try
    price, request = receipt.settings.format_money(total), (best.player, receipt.key)
    replay = (*request, int(is_big_win(best.wager.total, best.outcome.prize)))
    again = button(_("Play again {price}", price=price), ResultControl.AGAIN.id(*replay), ButtonStyle.blurple)
    # Translators: a button that plays again at once, with random numbers.
    new_numbers = button(_("New numbers {price}", price=price), ResultControl.NEW.id(*replay))
    return row(
        again if total <= receipt.bankroll else None,
        new_numbers if total <= receipt.bankroll and best.wager.numbers else None,
        # Translators: a button that opens the same bet as a ticket, to edit it.
        None if receipt.out_of_money else button(_("Change"), ResultControl.CHANGE.id(*request)),
        # Translators: a button that proves that a draw was fair.
        button(_("Verify"), Control.VERIFY.id(*request, best.number)),
        notes.daily_button_when_broke(receipt.out_of_money),
        # Translators: a button. The table is a pay table's name.
        play_table_button(_("Try {table}", table=table), table, best.wager.spots) if table else None,
    )
