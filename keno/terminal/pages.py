"""A page is what `keno play` prints between its questions: a menu, the board or a result."""

import time
from collections.abc import Collection, Mapping, Sequence

from rich import box
from rich.columns import Columns
from rich.live import Live
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from keno.casino.core import AccountView
from keno.casino.core.limits import HARSH_TABLE, LONG_LASTING_TABLE, MOST_ROUNDS
from keno.casino.instant.play import Receipt
from keno.casino.tickets.saved_numbers import SavedSet
from keno.i18n import _, ngettext
from keno.messages import STORY, catch, one_in, outcome_lines, side_bet_name, side_bet_rule, table_line
from keno.parsing.text import own_word
from keno.refusals import Refusal
from keno.rules import Board, Cents, PayTable, Round, SideBet, Wager, Ways, format_money
from keno.rules.wager import is_big_win
from keno.terminal.console import Terminal, labelled
from keno.terminal.odds import side_bets_on

_COLUMNS = 10
_SECONDS_PER_BALL = 0.07
_HIT_STYLE = "bold black on bright_green"
_RETRO_TITLE = """\
#   #  #####  #   #   ###
#  #   #      ##  #  #   #
###    ####   # # #  #   #
#  #   #      #  ##  #   #
#   #  #####  #   #   ###
"""
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 50


def show_greeting(terminal: Terminal, table: PayTable, *, retro: bool) -> None:
    if retro:
        terminal.print(_RETRO_TITLE, style="bold")
    terminal.print(_("Welcome to Keno!"), style="bold")
    terminal.print(_("Table {name}: {summary}.", name=table.name, summary=table_line(table)))
    if retro:
        terminal.print("", _(STORY), "", sep="\n")


def show_menu(terminal: Terminal, only: Sequence[str] = ()) -> None:
    commands = {
        "`play`": _("a new ticket (Enter does the same)"),
        "`same`": _("the last numbers again, for the last wager"),
        "`quick`": _("random numbers, for the last wager"),
        "`auto 10`": _("the last ticket 10 times, or up to {most}", most=MOST_ROUNDS),
        "`spots 5`": _("change how many numbers you pick"),
        "`instructions`": _("how to play"),
        "`payoffs`": _("the payoff schedule; also `payoffs 5` or `payoffs all`"),
        "`more`": _("ways, side bets, the multiplier and your own numbers"),
        "`history`": _("where keno comes from"),
        "`quit`": _("leave, here or at any question"),
    }
    _show_commands(terminal, {command: commands[command] for command in only or commands})


def show_more(terminal: Terminal, table: PayTable) -> None:
    commands = {
        "`ways`": _("play combinations of groups of numbers"),
        **{f"`{bet}`": side_bet_rule(bet) for bet in side_bets_on(table)},
        "`multiplier`": _("turn the multiplier on or off"),
        "`payoffs more`": _("the odds of these bets"),
        "`7 11 quick 5`": _("keep 7 and 11, and fill up to five"),
        "`hot 5`": _("the five drawn most in your rounds; every draw is independent"),
        "`cold 5`": _("the five drawn least"),
        "`save lucky`": _("name your last numbers, so that `lucky` plays them"),
        "`saved`": _("list the names; `forget lucky` drops one"),
    }
    _show_commands(terminal, commands)


def _show_commands(terminal: Terminal, commands: Mapping[str, str]) -> None:
    for command, meaning in commands.items():
        terminal.say(f"  {own_word(command):<15} {meaning}")


def show_saved_sets(terminal: Terminal, sets: Sequence[SavedSet]) -> None:
    for each in sets:
        terminal.print(Text.assemble((each.name, "bold"), "  ", each.numbers))
    if not sets:
        terminal.say(_("Nothing is saved yet. After a round, try `save lucky`."))


def show_instructions(terminal: Terminal, board: Board) -> None:
    steps = (
        _("Make a wager, like `10`, `2.50`, `half` or `all`."),
        _(
            "Pick your numbers from 1 to {balls}, like `3 14 15` or `1-7`. `clear` starts them over.",
            balls=board.balls,
        ),
        ngettext("The computer draws {count} number.", "The computer draws {count} numbers.", board.drawn),
        _("The more of yours it draws, the more you win: see `payoffs`."),
    )
    for number, step in enumerate(steps, 1):
        terminal.say(f"{number}. {step}")
    terminal.say(_("It is play money, and nothing is saved."))


def show_broke(terminal: Terminal, table: PayTable, refusal: Refusal) -> None:
    terminal.print()
    terminal.warn(refusal)
    if table.name == HARSH_TABLE:
        terminal.say(_("Money lasts longer with `keno play --table {table}`.", table=LONG_LASTING_TABLE))


def show_farewell(terminal: Terminal, name: str, account: AccountView) -> None:
    terminal.print()
    if (wallet := account.wallet).rounds:
        terminal.print(_describe_totals(wallet.rounds, wallet.staked, wallet.won))
    left = format_money(account.bankroll)
    terminal.print(
        _("Thanks for playing, {name}. You leave with {amount}.", name=name, amount=left), style="bold"
    )


def show_result(terminal: Terminal, receipt: Receipt) -> None:
    wager, best = receipt.best.wager, receipt.best
    drawn, prize = best.draw.balls, best.outcome.prize
    terminal.print()
    if receipt.rounds_asked > 1:
        number, rounds = receipt.rounds.index(best) + 1, len(receipt.rounds)
        terminal.print(_("The best was round {number} of {rounds}:", number=number, rounds=rounds))
    elif terminal.is_interactive:
        _animate_draw(terminal, wager, drawn)
    terminal.print(_board_panel(wager, drawn))
    *workings, verdict = outcome_lines(wager, best.draw, best.outcome)
    for line in *_picks_and_balls(best), *workings:
        terminal.print(line)
    if is_big_win(wager.total, prize):
        banner = Text.assemble("*** ", _("BIG WIN"), " ***  ", verdict)
        terminal.print(Padding(banner, (1, 2), style="bold black on bright_yellow", expand=False))
    else:
        terminal.print(verdict, style="bold green" if prize > wager.total else "bold")
    if receipt.rounds_asked > 1:
        _show_run_summary(terminal, receipt)


def _animate_draw(terminal: Terminal, wager: Wager, drawn: Sequence[int]) -> None:
    """Shows the balls one at a time, and then erases the board to make room for the finished one."""
    with Live(console=terminal, auto_refresh=False, transient=True) as live:
        for count in range(len(drawn)):
            live.update(_board_panel(wager, drawn[:count]), refresh=True)
            time.sleep(_SECONDS_PER_BALL)


def _board_panel(wager: Wager, drawn: Sequence[int]) -> Columns:
    numbers, picked = wager.table.board.numbers, wager.selection.marked
    squares = [_square(f"{n:2}", picked=n in picked, drawn=n in drawn) for n in numbers]
    rows = (Text().join(squares[first : first + _COLUMNS]) for first in range(0, len(numbers), _COLUMNS))
    keys = {
        _("hit"): _square("n", picked=True, drawn=True),
        _("picked"): _square("n", picked=True, drawn=False),
        _("drawn"): _square("n", picked=False, drawn=True),
    }
    legend = Text("  ").join(square + f" {meaning}" for meaning, square in keys.items())
    grid = Panel.fit(Text("\n").join(rows), box.ROUNDED, title="K E N O", subtitle=legend, padding=0)
    if isinstance(wager.selection, Ways):  # its prizes were shown before it was played
        return Columns([grid])
    return Columns([grid, _prizes(wager, hits_so_far=sum(n in drawn for n in picked))])


def _square(label: str, *, picked: bool, drawn: bool) -> Text:
    """Returns one square. Brackets and stars tell the kinds apart where there is no colour."""
    if picked:
        return Text.assemble((f"[{label}]", _HIT_STYLE) if drawn else (f"({label})", "bold cyan"))
    return Text.assemble((f" {label}*", "yellow") if drawn else (f" {label} ", "dim"))


def _prizes(wager: Wager, *, hits_so_far: int) -> Table:
    headings = (Column(heading, justify="right") for heading in (_("Hits"), _("Prize"), _("Odds")))
    prizes, table, spots = Table(*headings, box=None, pad_edge=False), wager.table, wager.spots
    if isinstance(side_bet := wager.selection, SideBet):
        rows = [(list(side_bet.winning_hits), side_bet.chance)]
    else:
        rows = [([hits], table.chance(spots, hits)) for hits, _pay in table.prizes(spots)]
    for hits, chance in rows:
        label = f"{hits[0]}+" if len(hits) > 1 else str(hits[0])
        prizes.add_row(
            f"> {label}" if hits_so_far in hits else label,
            format_money(wager.prize_for(hits[0])),
            one_in(chance),
            style="bold" if hits_so_far in hits else "dim",
        )
    return prizes


def _picks_and_balls(played: Round) -> list[Text]:
    wager, selection, drawn = played.wager, played.wager.selection, played.draw.balls
    if isinstance(selection, SideBet):
        lines = {_("Your bet:"): Text(f"{side_bet_name(selection)} · {catch(wager, played.outcome.hits)}")}
    else:
        groups = (_highlighted(group, drawn, "[{}]") for group in selection.shown_groups)
        lines = {_("Your numbers:"): Text(" / ").join(groups)}
    # Brackets here would push the line past 80 columns.
    lines[_("Computer drew:")] = _highlighted(drawn, selection.marked, "{}")
    return labelled(lines | ({_("Wheel:"): Text(f"{played.draw.wheel}×")} if wager.multiplier else {}))


def _highlighted(numbers: Collection[int], hits: Collection[int], hit_format: str) -> Text:
    shown = (Text(hit_format.format(n), _HIT_STYLE) if n in hits else Text(str(n)) for n in sorted(numbers))
    return Text(" ").join(shown)


def _show_run_summary(terminal: Terminal, receipt: Receipt) -> None:
    terminal.print()
    terminal.print(_describe_totals(len(receipt.rounds), receipt.staked, receipt.won), style="bold")
    if len(receipt.rounds) < (asked := receipt.rounds_asked):
        terminal.print(_("It stopped short of {rounds}: what is left can't pay the wager.", rounds=asked))
    first, last = format_money(receipt.bankrolls[0]), format_money(receipt.bankrolls[-1])
    terminal.print(Text.assemble(f"{first} ", (_sparkline(receipt.bankrolls), "cyan"), f" {last}"))


def _sparkline(amounts: Sequence[Cents]) -> str:
    least, bars = min(amounts), min(len(amounts), _CHART_WIDTH)
    spread = max(amounts) - least or 1
    sampled = (amounts[bar * (len(amounts) - 1) // (bars - 1)] for bar in range(bars))
    return "".join(_BARS[round((amount - least) * (len(_BARS) - 1) / spread)] for amount in sampled)


def _describe_totals(rounds: int, staked: Cents, won: Cents) -> str:
    return ngettext(
        "{count} round: staked {staked}, won {won}, net {net}.",
        "{count} rounds: staked {staked}, won {won}, net {net}.",
        rounds,
        staked=format_money(staked),
        won=format_money(won),
        net=format_money(won - staked, signed=True),
    )
