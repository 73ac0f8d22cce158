"""Instant rounds: the two commands, the result of a round or a run, and the buttons under it."""

from enum import auto

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import commands, notes
from bot.core.boards import (
    bankroll_chart,
    board_picture,
    drawn_line,
    format_prize,
    mark_picks,
    prize_colour,
)
from bot.core.commands import keno
from bot.core.context import Context
from bot.core.dispatch import command, handles
from bot.core.layout import (
    GREY,
    Answer,
    BaseControl,
    Component,
    Control,
    Edit,
    Screen,
    audience,
    button,
    card,
    row,
    text,
)
from bot.core.notes import caution_lines, commitment_line, escape, explain, mention_player, timestamp
from bot.play.odds import play_table_button
from bot.play.ticket import ticket
from keno import messages
from keno.casino.core.limits import MOST_ROUNDS
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.tickets import editing
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput
from keno.i18n import N_, _, ngettext
from keno.rules.draw import LiveOrigin
from keno.rules.records import Round
from keno.rules.wager import Wager, is_big_win


class ResultControl(BaseControl):
    AGAIN = auto()
    NEW = auto()
    CHANGE = auto()


def _result_or_ticket(outcome: Receipt | OpenTicket) -> Screen:
    return result(outcome) if isinstance(outcome, Receipt) else ticket(outcome)


@keno.command(description=N_("Set your stake. With numbers, the round plays at once"))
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
@command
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
    return _result_or_ticket(await play.bet(context.casino, context.caller, typed))


@keno.command(description=N_("Choose your numbers. If a stake is waiting, the round plays at once"))
@app_commands.describe(numbers=commands.NUMBERS)
@app_commands.autocomplete(numbers=commands.numbers)
@command
async def pick(context: Context, numbers: str | None = None) -> Answer:
    return _result_or_ticket(await play.pick(context.casino, context.caller, numbers))


@handles(Control.START)
async def start(context: Context) -> Answer:
    return ticket(await editing.open_new(context.casino, context.caller, editing.quick_pick))


@handles(ResultControl.AGAIN)
async def again(context: Context, owner: int, key: str, big_win: int) -> Answer:
    return await _replay(context, owner, key, big_win, new_numbers=False)


@handles(ResultControl.NEW)
async def new_numbers(context: Context, owner: int, key: str, big_win: int) -> Answer:
    return await _replay(context, owner, key, big_win, new_numbers=True)


async def _replay(context: Context, owner: int, key: str, big_win: int, *, new_numbers: bool) -> Answer:
    """The next result takes the place of this one, unless this one is a big win."""
    outcome = await play.again(context.casino, context.caller, owner, key, new_numbers=new_numbers)
    if isinstance(outcome, OpenTicket):
        return ticket(outcome)
    screen = result(outcome)
    in_place = not outcome.repeat and not big_win and screen.public == context.on_public_message
    return Edit(screen) if in_place else screen


@handles(ResultControl.CHANGE)
async def change(context: Context, owner: int, key: str) -> Answer:
    return ticket(await play.change(context.casino, context.caller, owner, key))


def result(receipt: Receipt) -> Screen:
    public = receipt.settings.public and not receipt.repeat
    with audience(receipt.settings, public=public):
        return _result(receipt, public=public)


def _result(receipt: Receipt, *, public: bool) -> Screen:
    best, settings, broke = receipt.best, receipt.settings, receipt.out_of_money
    is_run = receipt.rounds_asked > 1
    chart_title = ngettext("Bankroll over {count} round", "Bankroll over {count} rounds", len(receipt.rounds))
    bankroll = _("Bankroll: **{amount}**", amount=settings.format_money(receipt.bankroll))
    return card(
        text(
            _("This press played nothing. An earlier one played this, and you were charged only once.")
            if receipt.repeat
            else None,
            *(_run_headline(receipt) if is_run else _headline(receipt, best)),
            caution_lines(receipt.cautions),
        ),
        board_picture(best.wager, best.draw, best.outcome.prize),
        bankroll_chart(receipt.bankrolls, chart_title, settings) if is_run else None,
        text(
            *_numbers(best),
            f"{bankroll} · {_round_numbers(receipt)}",
            *(explain([broke]) if broke else ()),
            notes.advice_when_broke(broke),
            notes.longer_lasting_line(receipt.table_to_try) if receipt.table_to_try else None,
            commitment_line(receipt.commitment),
        ),
        None if receipt.repeat else _buttons(receipt, best),
        colour=prize_colour(best.wager.total, best.outcome.prize) if receipt.won > receipt.staked else GREY,
        public=public,
        ticket_to_close=receipt.closed_ticket_token,
    )


def past_round(receipt: Receipt) -> Screen:
    (played,) = receipt.rounds
    if isinstance(origin := played.draw.origin, LiveOrigin):
        name = _("Round {round}, in live draw {draw}", round=played.number, draw=origin.number)
    else:
        name = _("Round {round}", round=played.number)
    return card(
        text(*_headline(receipt, played)),
        board_picture(played.wager, played.draw, played.outcome.prize),
        text(
            *_numbers(played),
            f"{name} · {timestamp(played.at, 'f')}",
            commitment_line(receipt.commitment),
        ),
        row(button(_("Verify"), Control.VERIFY.id(played.player, "", played.number))),
        colour=prize_colour(played.wager.total, played.outcome.prize),
    )


def ticket_closed(receipt: Receipt) -> Screen:
    """Returns what becomes of the ticket when its result is posted in the channel."""
    staked, won = map(receipt.settings.format_money, (receipt.staked, receipt.won))
    return notes.note(_("Ticket played: {staked} staked and {won} won.", staked=staked, won=won))


def _heading(title: str, *, big_win: bool) -> str:
    return f"## 🎉 {title}" if big_win else f"### {title}"


def _headline(receipt: Receipt, played: Round) -> list[str]:
    settings, stake, prize = receipt.settings, played.wager.total, played.outcome.prize
    title = f"{messages.catch(played.wager, played.outcome.hits)} · {format_prize(prize, settings)}"
    return [
        _heading(title, big_win=is_big_win(stake, prize)),
        _with_extras(
            _(
                "{player} staked {stake} on {table}.",
                player=mention_player(played.player),
                stake=settings.format_money(stake),
                table=_played_on(played.wager),
            ),
            played.wager,
        ),
        *messages.outcome_lines(played.wager, played.draw, played.outcome, settings.symbol),
    ]


def _played_on(wager: Wager) -> str:
    """A side bet pays the same on every table, so it is named instead."""
    return escape(wager.table.name) if wager.selection.uses_pay_table else messages.picks(wager)


def _with_extras(sentence: str, wager: Wager) -> str:
    extras = " · ".join(messages.extras_of(wager))
    return f"{sentence} ({extras})" if extras else sentence


def _run_headline(receipt: Receipt) -> list[str]:
    money, best, net = receipt.settings.format_money, receipt.best, receipt.won - receipt.staked
    rounds = ngettext("{count} round", "{count} rounds", len(receipt.rounds))
    totals = _("Staked **{staked}**, won **{won}**.", staked=money(receipt.staked), won=money(receipt.won))
    return [
        _heading(
            f"{rounds} · {money(net, signed=True)}",
            big_win=net > 0 and is_big_win(best.wager.total, best.outcome.prize),
        ),
        _with_extras(
            _(
                "{player} played {stake} a round on {table}.",
                player=mention_player(best.player),
                stake=money(best.wager.total),
                table=_played_on(best.wager),
            ),
            best.wager,
        ),
        f"{totals} {_why_it_stopped(receipt)}".strip(),
        _(
            "The best was round {round}: **{catch}, {prize}**",
            round=best.number,
            catch=messages.catch(best.wager, best.outcome.hits),
            prize=format_prize(best.outcome.prize, receipt.settings),
        ),
        *messages.workings(best.wager, best.draw, best.outcome, receipt.settings.symbol),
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


def _numbers(played: Round) -> list[str | None]:
    picks = mark_picks(played.wager, played.draw.balls)
    return [_("Picks: {numbers}", numbers=picks) if picks else None, drawn_line(played.draw.balls)]


def _round_numbers(receipt: Receipt) -> str:
    first, last = receipt.rounds[0].number, receipt.rounds[-1].number
    if first == last:
        return _("Round {round}", round=first)
    return _("Rounds {first} to {last}", first=first, last=last)


def _buttons(receipt: Receipt, best: Round) -> Component | None:
    """Returns the buttons under a result, but none that the bankroll can't pay for."""
    total = best.wager.total * receipt.rounds_asked
    price, request, table = (
        receipt.settings.format_money(total),
        (best.player, receipt.key),
        receipt.table_to_try,
    )
    big_win = int(is_big_win(best.wager.total, best.outcome.prize))
    replays = (
        button(
            _("Play again {price}", price=price),
            ResultControl.AGAIN.id(*request, big_win),
            ButtonStyle.blurple,
        ),
        # Translators: a button that plays again at once, with random numbers.
        button(_("New numbers {price}", price=price), ResultControl.NEW.id(*request, big_win))
        if best.wager.numbers
        else None,
    )
    return row(
        *(replays if total <= receipt.bankroll else ()),
        # Translators: a button that opens the same bet as a ticket, to edit it.
        None if receipt.out_of_money else button(_("Change"), ResultControl.CHANGE.id(*request)),
        # Translators: a button that proves that a draw was fair.
        button(_("Verify"), Control.VERIFY.id(*request, best.number)),
        notes.daily_button_when_broke(receipt.out_of_money),
        # Translators: a button. The table is a pay table's name.
        play_table_button(_("Try {table}", table=table), table, best.wager.spots) if table else None,
    )
