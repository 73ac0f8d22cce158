"""`keno play`: the questions and the menu's commands, from the greeting to the farewell."""

import io
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rich.console import Console

from keno.casino.core.limits import MOST_ROUNDS, check_rounds
from keno.casino.tickets.drafts import Draft, check_standard_board
from keno.i18n import _, ngettext
from keno.messages import STORY, multiplier_rule, spot_counts
from keno.parsing.amounts import read_amount
from keno.parsing.numbers import TypedNumbers, read_numbers
from keno.parsing.text import normalize
from keno.refusals import Refused
from keno.rules.board import Numbers, usual_spots
from keno.rules.money import Cents, format_money
from keno.rules.paytable import PayTable
from keno.rules.wager import Bet, Selection, Straight, Ways
from keno.terminal import pages
from keno.terminal.console import exit_with_error, explain, open_console, say, warn
from keno.terminal.local_casino import LocalCasino, open_casino, settings_for
from keno.terminal.odds import extras_tables, find_table, odds_table
from keno.terminal.prompts import (
    BadAnswer,
    Quit,
    ask,
    ask_groups,
    ask_numbers,
    ask_ways,
    confirm_way_ticket,
    printable,
    read_spots,
    read_way_groups,
)

RETRO_BANKROLL, RETRO_STAKE = "$20", "$1"
_MAX_NAME_LENGTH = 40


def play_game(
    *, table_name: str, spots: int | None, bankroll: str | None, stake: str | None, retro: bool
) -> None:
    table = find_table(table_name, spots)
    if retro:
        bankroll, stake = bankroll or RETRO_BANKROLL, stake or RETRO_STAKE
    elif spots is None:
        spots = usual_spots(table.spots)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        settings = settings_for(table, None if bankroll is None else read_amount(bankroll))
    except Refused as refused:
        exit_with_error(f"--purse: {explain(*refused.reasons)}")
    with open_casino(table, settings) as casino:
        if stake is not None:
            try:
                casino.read_stake(stake)
            except Refused as refused:
                exit_with_error(f"--stake: {explain(*refused.reasons)}")
        console = open_console("green" if retro else None)
        pages.show_greeting(console, table, retro=retro)
        Game(
            console=console, casino=casino, table=table, spots=spots, fixed_stake=stake, name=_("stranger")
        ).run()


@dataclass(kw_only=True)
class Game:
    console: Console
    casino: LocalCasino
    table: PayTable
    spots: int | None  # None asks in each round
    fixed_stake: str | None  # as typed, so that `half` follows the bankroll
    name: str
    multiplier: bool = False
    last_stake: Cents = 0
    last: Selection | None = None
    last_numbers: Numbers = ()  # which a side bet leaves as they are

    def run(self) -> None:
        try:
            with suppress(Quit):
                self._play_until_broke()
        except KeyboardInterrupt:
            self.console.print()
        pages.show_farewell(self.console, self.name, self.casino.stats())

    def _play_until_broke(self) -> None:
        self.name = ask(self.console, _("What is your name?"), printable)[:_MAX_NAME_LENGTH] or self.name
        self.console.print(_("Good luck, {name}!", name=self.name))
        while not (balance := self.casino.balance()).out_of_money:
            self.console.print()
            self.console.print(_("Your bankroll is {amount}.", amount=format_money(balance.bankroll)))
            say(self.console, self._hint(), "dim")
            if self.multiplier:
                say(self.console, _("The multiplier doubles each price. `multiplier` turns it off."), "dim")
            ask(self.console, _("Play or quit?"), self._run_command)
        pages.show_broke(self.console, self.table, balance.out_of_money)

    def _hint(self) -> str:
        if not self.last:
            return _("`menu` has the instructions, the payoffs and more.")
        if self.last.needs_confirming:
            return _("`same` or `auto 10` offers those ways again. `menu` has more.")
        return _(
            "`same`, `quick` or `auto 10` wagers {stake} a round. `menu` has more.", stake=self._usual_stake()
        )

    def _run_command(self, typed: str) -> None:
        match re.findall(r"[a-z]+|\S+", normalize(typed)):
            case [] | ["play" | "p" | "yes" | "y"]:
                self._play(None, repeat_stake=False)
            case ["no" | "n"]:
                raise Quit
            case ["same"] if self.last:
                self._play(self.last)
            case ["auto", figure] if figure.isdecimal() and (rounds := int(figure)):
                check_rounds(rounds)
                self._play(self.last, rounds=rounds)
            case ["auto", *_rest]:
                raise BadAnswer(_("Say how many rounds, from 1 to {most}, like `auto 10`.", most=MOST_ROUNDS))
            case ["spots", *words]:
                self._change_spots(" ".join(words))
            case ["menu" | "m" | "help" | "h" | "?"]:
                pages.show_menu(self.console)
            case ["instructions" | "i" | "rules"]:
                pages.show_instructions(self.console, self.table.board)
            case ["history"]:
                say(self.console, _(STORY))
            case ["more"]:
                pages.show_more(self.console, self.table)
            case ["ways" | "way" | "kings"]:
                self._play_ways(ask_groups(self.console, self.table, self.last_numbers, self.casino.expand))
            case ["multiplier"]:
                self.multiplier = not self.multiplier
                say(self.console, multiplier_rule() if self.multiplier else _("The multiplier is off."))
            case ["save" | "saved" | "forget" as command, *_name]:
                self._manage_sets(command, name=printable(typed).partition(" ")[2])
            case ["payoffs", "more"]:
                self.console.print(extras_tables(self.table))
            case ["payoffs" | "payoff" | "odds" | "schedule", *words]:
                self.console.print(odds_table(self.table, self._spots_to_show(" ".join(words))))
            case _:
                self._play_typed(typed)

    def _play_typed(self, text: str) -> None:
        """Plays a side bet, groups, or a word that stands for numbers."""
        typed = TypedNumbers(text)
        if typed.side_bet:
            check_standard_board(self.table)
            self._play(typed.side_bet)
            return
        # A bare `quick` or `hot` keeps the size of the player's tickets.
        if (typed.quick or typed.hot_or_cold) and not typed.words[-1].isdecimal():
            typed = TypedNumbers(f"{typed.words} {self.spots or self._ask_spots()}")
        numbers = self.casino.expand(typed)
        if len(numbers.groups) > 1:
            self._play_ways(read_way_groups(numbers, self.table, ()))
        elif numbers.text != typed.text or typed.is_shortcut:
            self._play(Straight(read_numbers(numbers, self.table.spots, board=self.table.board)))
        else:
            raise BadAnswer(
                _("{typed} is not on the menu. Type `play`, `quit` or `menu`.", typed=repr(text.strip()))
            )

    def _manage_sets(self, command: str, name: str) -> None:
        if command == "save":
            groups = self.last.groups if isinstance(self.last, Ways) else [self.last_numbers]
            self.console.print(explain(self.casino.save_set(name, groups)))
        elif command == "forget":
            self.console.print(explain(self.casino.forget_set(name)))
        else:
            pages.show_saved_sets(self.console, self.casino.saved_sets())

    def _change_spots(self, typed: str) -> None:
        self.spots = read_spots(typed, self.table.spots) if typed else self._ask_spots()
        self.console.print(
            ngettext(
                "A new ticket now takes {count} number.",
                "A new ticket now takes {count} numbers.",
                self.spots,
            )
        )

    def _spots_to_show(self, typed: str) -> Sequence[int]:
        if typed and typed != "all":
            return [read_spots(typed, self.table.spots)]
        return [self.spots] if self.spots and not typed else self.table.spots

    def _choose_stake(self, bet: Bet, *, repeat: bool) -> Cents:
        """A fixed or repeated stake is used without asking, for as long as it can be paid."""
        usual = self._usual_stake()
        if usual and (repeat or self.fixed_stake):
            try:
                return self._read_stake(usual, bet)
            except Refused as refused:
                warn(self.console, explain(*refused.reasons))
                usual = ""
        if isinstance(bet.selection, Ways):
            usual, question = "", _("Your wager on each way?")
        else:
            question = _("Your wager (Enter for {stake})?", stake=usual) if usual else _("Your wager?")
        return ask(self.console, question, lambda typed: self._read_stake(typed.strip() or usual, bet))

    def _usual_stake(self) -> str:
        return self.fixed_stake or (format_money(self.last_stake) if self.last_stake else "")

    def _read_stake(self, typed: str, bet: Bet) -> Cents:
        stake, cautions = self.casino.read_stake(typed, bet.stakes)
        if cautions:
            warn(self.console, explain(*cautions))
        return stake

    def _ask_spots(self) -> int:
        question = _("How many spots ({allowed})?", allowed=spot_counts(self.table.spots))
        return ask(self.console, question, lambda typed: read_spots(typed, self.table.spots))

    def _ask_numbers(self) -> Numbers:
        spots = self.spots or self._ask_spots()
        return ask_numbers(self.console, self.table.board, spots, self.last_numbers, self.casino.expand)

    def _play_ways(self, ways: Ways) -> None:
        self._play(ask_ways(self.console, self.table, ways), repeat_stake=False)

    def _play(self, selection: Selection | None, *, rounds: int = 1, repeat_stake: bool = True) -> None:
        """With no `selection`, it asks for numbers after the stake."""
        draft = Draft(selection=selection or Straight(), stake=0, multiplier=self.multiplier, rounds=rounds)
        self.casino.check_affordable(draft.stakes)
        stake = self._choose_stake(draft, repeat=repeat_stake)
        draft = replace(draft, stake=stake, selection=selection or Straight(self._ask_numbers()))
        wager = draft.wager_on(self.table)
        if draft.selection.needs_confirming and not confirm_way_ticket(self.console, wager, rounds):
            return
        receipt = self.casino.play(draft)
        self.last_stake, self.last = stake, draft.selection
        self.last_numbers = draft.numbers or self.last_numbers
        pages.show_result(self.console, receipt)
