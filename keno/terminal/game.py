"""`keno play` is a dialogue. This file has its questions and its menu, from the greeting to the farewell."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from rich.table import Column, Table
from rich.text import Text

from keno import messages
from keno.casino.core import Casino
from keno.casino.core.limits import MOST_ROUNDS, check_rounds, out_of_money
from keno.casino.instant.play import Receipt, play_draft
from keno.casino.tickets import Draft, saved_numbers
from keno.casino.tickets.drafts import check_standard_board
from keno.i18n import _, format_count, join_or, ngettext
from keno.parsing import numbers
from keno.parsing.amounts import read_amount
from keno.parsing.numbers import TypedNumbers
from keno.parsing.text import normalize, own_word
from keno.refusals import Refused
from keno.rules import Numbers, PayTable, ServerSettings, Straight, Ways, format_money, format_numbers
from keno.rules.board import ANY_SPOTS, MAX_SPOTS, usual_spots
from keno.rules.wager import Selection
from keno.terminal import pages
from keno.terminal.console import BadAnswer, Quit, Terminal, exit_with_error, explain, printable
from keno.terminal.local_casino import LocalCasino, open_casino
from keno.terminal.odds import extras_tables, find_table, odds_table

_RETRO_BANKROLL, _RETRO_STAKE = "$20", "$1"
_RETRO_MENU = ("`play`", "`instructions`", "`payoffs`")
_LONGEST_NAME = 40
_NO_NUMBERS_YET = Straight()
_BLANK_TICKET = Draft(stake=0)


def play_game(
    *, table_name: str, spots: int | None, bankroll: str | None, stake: str | None, retro: bool
) -> None:
    table = find_table(table_name, spots)
    if retro:
        bankroll, stake = bankroll or _RETRO_BANKROLL, stake or _RETRO_STAKE
    elif spots is None:
        spots = usual_spots(table.spots)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with ExitStack() as stack:
        with _reading_option("--purse"):
            start = ServerSettings().start if bankroll is None else read_amount(bankroll)
            casino = stack.enter_context(open_casino(table, start))
        if stake is not None:
            with _reading_option("--stake"):
                casino.with_stake(_BLANK_TICKET, stake)
        terminal = Terminal("green" if retro else None)
        pages.show_greeting(terminal, table, retro=retro)
        _Game(terminal, casino, table, spots, fixed_stake=stake, retro=retro).run()


@contextmanager
def _reading_option(option: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        exit_with_error(f"{option}: {explain(*refused.reasons)}")


@dataclass
class _Game:
    terminal: Terminal
    casino: LocalCasino
    table: PayTable
    spots: int | None  # None asks in each round
    fixed_stake: str | None  # as typed, so that `half` follows the bankroll
    retro: bool
    name: str = field(default_factory=lambda: _("stranger"))
    last: Draft = _BLANK_TICKET  # the last ticket that was played, with the multiplier as it is set now
    last_numbers: Numbers = ()  # which a side bet leaves as they are

    def run(self) -> None:
        try:
            with suppress(Quit):
                self._play_until_broke()
        except KeyboardInterrupt:
            self.terminal.print()
        pages.show_farewell(self.terminal, self.name, self.casino.run(Casino.view))

    def _play_until_broke(self) -> None:
        terminal = self.terminal
        self.name = terminal.ask(_("What is your name?"), printable)[:_LONGEST_NAME] or self.name
        terminal.print(_("Good luck, {name}!", name=self.name))
        if self.retro:
            pages.show_menu(terminal, only=_RETRO_MENU)
        while not (broke := out_of_money(account := self.casino.run(Casino.view))):
            terminal.print()
            terminal.print(_("Your bankroll is {amount}.", amount=format_money(account.bankroll)))
            terminal.say(self._hint(), "dim")
            if self.last.multiplier:
                terminal.say(_("The multiplier doubles each price. `multiplier` turns it off."), "dim")
            terminal.ask(_("Play or quit?"), self._run_command)
        pages.show_broke(terminal, self.table, broke)

    def _hint(self) -> str:
        if not self.last.stake:
            return _("`menu` has the instructions, the payoffs and more.")
        if self.last.selection.needs_confirming:
            return _("`same` or `auto 10` offers those ways again. `menu` has more.")
        stake = self._usual_stake()
        return _("`same`, `quick` or `auto 10` wagers {stake} a round. `menu` has more.", stake=stake)

    def _run_command(self, typed: str) -> None:
        terminal, set_name = self.terminal, printable(typed).partition(" ")[2]
        match re.findall(r"[a-z]+|\S+", normalize(typed)):
            case [] | ["play" | "p" | "yes" | "y"]:
                self._play(_NO_NUMBERS_YET, repeat_stake=False)
            case ["no" | "n"]:
                raise Quit
            case ["auto", figure] if figure.isdecimal() and (rounds := int(figure)):
                check_rounds(rounds)
                self._play(self.last.selection, rounds=rounds)
            case ["auto", *_rest]:
                raise BadAnswer(_("Say how many rounds, from 1 to {most}, like `auto 10`.", most=MOST_ROUNDS))
            case ["spots", *words]:
                self._change_spots(" ".join(words))
            case ["menu" | "m" | "help" | "h" | "?"]:
                pages.show_menu(terminal)
            case ["instructions" | "i" | "rules"]:
                pages.show_instructions(terminal, self.table.board)
            case ["history"]:
                terminal.say(_(messages.STORY))
            case ["more"]:
                pages.show_more(terminal, self.table)
            case ["ways" | "way" | "kings"]:
                self._play_ways(self._ask_groups())
            case ["multiplier"]:
                is_on = not self.last.multiplier
                self.last = replace(self.last, multiplier=is_on)
                terminal.say(messages.multiplier_rule() if is_on else _("The multiplier is off."))
            case ["save", *_name]:
                last = self.last.selection
                groups = last.groups if isinstance(last, Ways) else [self.last_numbers]
                terminal.print(explain(self.casino.save_set(set_name, groups)))
            case ["forget", *_name]:
                terminal.print(explain(self.casino.forget_set(set_name)))
            case ["saved", *_rest]:
                pages.show_saved_sets(terminal, self.casino.run(saved_numbers.show).sets)
            case ["payoffs", "more"]:
                terminal.print(extras_tables(self.table))
            case ["payoffs" | "payoff" | "odds" | "schedule", *words]:
                terminal.print(odds_table(self.table, self._spots_to_show(" ".join(words))))
            case _:
                self._play_typed(TypedNumbers(typed))

    def _play_typed(self, typed: TypedNumbers) -> None:
        """Plays a side bet, groups, or a word that stands for numbers."""
        # A bare `quick` or `hot` keeps the size of the player's tickets.
        if (typed.quick or typed.hot_or_cold) and not typed.words[-1].isdecimal():
            typed = TypedNumbers(f"{typed.words} {self.spots or self._ask_spots()}")
        expanded = self.casino.expand(typed.text)
        if len(expanded.groups) > 1:
            self._play_ways(self._read_groups(expanded))
        elif typed.side_bet or typed.is_shortcut or expanded.text != typed.text:
            same = self.last.selection
            selection, _chosen = numbers.read_selection(expanded, self.table, same, for_ways=False)
            self._play(selection)
        else:
            word = repr(typed.text.strip())
            raise BadAnswer(_("{typed} is not on the menu. Type `play`, `quit` or `menu`.", typed=word))

    def _play(self, selection: Selection, *, rounds: int = 1, repeat_stake: bool = True) -> None:
        """Asks for the stake and then for the numbers, if they are not known, and plays the ticket."""
        draft = Draft(selection=selection, stake=0, multiplier=self.last.multiplier, rounds=rounds)
        if draft.needs_standard_board:
            check_standard_board(self.table)
        self.casino.with_stake(draft, "min")  # so that nobody is asked for a stake when none would do
        draft = self._choose_stake(draft, repeat=repeat_stake)
        if draft.notes:
            self.terminal.warn(*draft.notes)
        if selection == _NO_NUMBERS_YET:
            draft = draft.with_selection(Straight(self._ask_numbers()))
        if selection.needs_confirming and not self._confirm(draft):
            return
        receipt = self.casino.run(play_draft, draft)
        assert isinstance(receipt, Receipt)
        self.last, self.last_numbers = draft, draft.numbers or self.last_numbers
        pages.show_result(self.terminal, receipt)

    def _choose_stake(self, draft: Draft, *, repeat: bool) -> Draft:
        """Returns the draft with a stake. A fixed or repeated one is used unasked, while it can be paid."""
        usual = self._usual_stake()
        if usual and (repeat or self.fixed_stake):
            try:
                return self.casino.with_stake(draft, usual)
            except Refused as refused:
                self.terminal.warn(*refused.reasons)
                usual = ""
        if isinstance(draft.selection, Ways):
            usual, question = "", _("{name}, your wager on each way?", name=self.name)
        elif usual:
            question = _("{name}, your wager (Enter for {stake})?", name=self.name, stake=usual)
        else:
            question = _("{name}, your wager?", name=self.name)
        return self.terminal.ask(question, lambda text: self.casino.with_stake(draft, text.strip() or usual))

    def _usual_stake(self) -> str:
        return self.fixed_stake or (format_money(self.last.stake) if self.last.stake else "")

    def _change_spots(self, typed: str) -> None:
        self.spots = self._read_spots(typed) if typed else self._ask_spots()
        news = ngettext(
            "A new ticket now takes {count} number.", "A new ticket now takes {count} numbers.", self.spots
        )
        self.terminal.print(news)

    def _spots_to_show(self, typed: str) -> Sequence[int]:
        if typed and typed != "all":
            return [self._read_spots(typed)]
        return [self.spots] if self.spots and not typed else self.table.spots

    def _ask_spots(self) -> int:
        question = _("How many spots ({allowed})?", allowed=messages.spot_counts(self.table.spots))
        return self.terminal.ask(question, self._read_spots)

    def _read_spots(self, typed: str) -> int:
        return numbers.read_spots(typed, self.table.spots)

    def _ask_numbers(self) -> Numbers:
        spots = self.spots or self._ask_spots()
        shortcuts = ["quick", "same"] if len(self.last_numbers) == spots else ["quick"]
        instruction = ngettext(
            "Pick {count} number from 1 to {balls}, or type {shortcuts}.",
            "Pick {count} numbers from 1 to {balls}, singly or on one line, or type {shortcuts}.",
            spots,
            balls=self.table.board.balls,
            shortcuts=join_or([f"`{own_word(word)}`" for word in shortcuts]),
        )
        self.terminal.say(instruction)
        entered: Numbers = ()
        while len(entered) < spots:
            question = _("Number {number} of {spots}:", number=len(entered) + 1, spots=spots)
            entered = self.terminal.ask(question, partial(self._add_numbers, entered, spots))
        return entered

    def _add_numbers(self, entered: Numbers, spots: int, text: str) -> Numbers:
        typed, board = TypedNumbers(text), self.table.board
        if typed.words == "clear":
            return ()
        if typed.words in ("hot", "cold"):
            typed = TypedNumbers(f"{text} {spots}")
        if (expanded := self.casino.expand(typed.text)).text != typed.text or typed.is_shortcut:
            if not entered:
                return numbers.read_numbers(expanded, [spots], self.last_numbers, board=board)
            reason = ngettext(
                "That would drop your {count} number. Type `clear` first.",
                "That would drop your {count} numbers. Type `clear` first.",
                len(entered),
            )
            raise BadAnswer(reason)
        entered = numbers.add_numbers(typed, entered, board=board)
        if len(entered) > spots:
            numbers.check_spots(len(entered), [spots], board=board)
        return entered

    def _ask_groups(self) -> Ways:
        # The middle group makes a ticket of a size that the table pays, with either of the others.
        spots, row = usual_spots(self.table.spots), self.table.board.numbers[:MAX_SPOTS]
        groups = row[: spots // 2], row[spots // 2 : spots], row[spots : spots + spots // 2]
        example = " / ".join(map(format_numbers, filter(None, groups)))
        self.terminal.say(
            _("Type groups, like {example}. With no slash, each number is a group.", example=example)
        )
        return self.terminal.ask(_("Your groups?"), lambda text: self._read_groups(self.casino.expand(text)))

    def _read_groups(self, typed: TypedNumbers) -> Ways:
        """Returns a way ticket with no sizes chosen yet. Numbers that are not in groups are kings."""
        board = self.table.board
        if len(typed.groups) > 1:
            ways = Ways(groups=numbers.read_groups(typed, board))
        else:
            ways = Ways.of(Straight(numbers.read_numbers(typed, ANY_SPOTS, self.last_numbers, board=board)))
        numbers.check_ways(ways, self.table, finished=False)
        return ways

    def _play_ways(self, groups: Ways) -> None:
        choices = Table(Column(_("Spots"), justify="right"), Column(_("Ways"), justify="right"), box=None)
        for spots, count in groups.playable(self.table).items():
            choices.add_row(Text(str(spots), "bold cyan"), format_count(count))
        self.terminal.print(choices)

        def read_sizes(typed: str) -> Ways:
            numbers.check_ways(ways := Ways.of(numbers.with_ways(groups, typed, self.table)), self.table)
            return ways

        self._play(self.terminal.ask(_("Which spot counts (one or more)?"), read_sizes), repeat_stake=False)

    def _confirm(self, draft: Draft) -> bool:
        wager, total = draft.wager_on(self.table), format_money(draft.price)
        self.terminal.print()
        self.terminal.print(messages.describe(wager), style="bold")
        self.terminal.print(*messages.best_prizes(wager), messages.return_line(wager), sep="\n")
        question = ngettext(
            "Play {count} round for {total}?", "Play {count} rounds for {total}?", draft.rounds, total=total
        )
        return self.terminal.ask(question, _read_yes_or_no)


def _read_yes_or_no(typed: str) -> bool:
    if (word := normalize(typed)) not in ("yes", "y", "no", "n"):
        raise BadAnswer(_("Type `yes` or `no`."))
    return word in ("yes", "y")
