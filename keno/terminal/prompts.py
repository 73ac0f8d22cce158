"""Asks the player a question, and asks again until the answer can be used."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from keno.i18n import _, format_count, join_or, ngettext
from keno.messages import best_prizes, describe, return_line, spot_counts
from keno.parsing.numbers import (
    TypedNumbers,
    add_numbers,
    check_spots,
    check_ways,
    read_groups,
    read_numbers,
    with_ways,
)
from keno.parsing.text import COPIED_MARKS, normalize, own_word
from keno.refusals import Refused
from keno.rules.board import ANY_SPOTS, Board, Numbers
from keno.rules.money import format_money
from keno.rules.paytable import PayTable
from keno.rules.wager import Straight, Wager, Ways
from keno.terminal.console import explain, say, warn

Answer = TypeVar("Answer")
Expand = Callable[[TypedNumbers], TypedNumbers]  # writes out a name, or `hot 5`, as numbers

_QUIT_WORDS = ("quit", "q", "exit")


class Quit(Exception):
    """The player has left."""


class BadAnswer(Exception):
    """The answer does not fit the question. The message tells the player what to type."""


def ask(console: Console, question: str, read: Callable[[str], Answer]) -> Answer:
    while True:
        try:
            typed = console.input(Text.assemble((question, "bold"), " "))
        except EOFError:
            console.print()
            raise Quit from None
        if not sys.stdin.isatty():  # a pipe doesn't echo, so the lines would run together
            console.print(printable(typed))
        if printable(typed).lower().strip(COPIED_MARKS) in _QUIT_WORDS:
            raise Quit
        try:
            return read(typed)
        except Refused as refused:
            warn(console, explain(*refused.reasons))
        except BadAnswer as error:
            warn(console, str(error))


def printable(typed: str) -> str:
    return "".join(filter(str.isprintable, " ".join(typed.split())))


def read_spots(typed: str, allowed: Sequence[int]) -> int:
    if (figure := normalize(typed)).isdecimal() and int(figure) in allowed:
        return int(figure)
    raise BadAnswer(
        ngettext(
            "{typed} won't do: a ticket here takes {allowed} number.",
            "{typed} won't do: a ticket here takes {allowed} numbers.",
            max(allowed),
            typed=repr(typed.strip()),
            allowed=spot_counts(allowed),
        )
    )


def ask_numbers(console: Console, board: Board, spots: int, last: Numbers, expand: Expand) -> Numbers:
    shortcuts = ["quick", "same"] if len(last) == spots else ["quick"]
    instruction = ngettext(
        "Pick {count} number from 1 to {balls}, or type {shortcuts}.",
        "Pick {count} numbers from 1 to {balls}, singly or on one line, or type {shortcuts}.",
        spots,
        balls=board.balls,
        shortcuts=join_or([f"`{own_word(word)}`" for word in shortcuts]),
    )
    say(console, instruction)
    entered: Numbers = ()

    def read(text: str) -> Numbers:
        typed = TypedNumbers(text)
        if typed.words == "clear":
            return ()
        if typed.words in ("hot", "cold"):
            typed = TypedNumbers(f"{text} {spots}")
        if (expanded := expand(typed)).text != typed.text or typed.is_shortcut:
            if entered:
                raise BadAnswer(
                    ngettext(
                        "That would drop your {count} number. Type `clear` first.",
                        "That would drop your {count} numbers. Type `clear` first.",
                        len(entered),
                    )
                )
            return read_numbers(expanded, [spots], last, board=board)
        numbers = add_numbers(typed, entered, board=board)
        if len(numbers) > spots:
            check_spots(len(numbers), [spots], board=board)
        return numbers

    while len(entered) < spots:
        entered = ask(console, _("Number {number} of {spots}:", number=len(entered) + 1, spots=spots), read)
    return entered


def ask_groups(console: Console, table: PayTable, last: Numbers, expand: Expand) -> Ways:
    say(console, _("Type groups, like 1 2 3 / 4 5 6 / 7 8 9. With no slash, each number is a group."))
    return ask(
        console, _("Your groups?"), lambda typed: read_way_groups(expand(TypedNumbers(typed)), table, last)
    )


def read_way_groups(typed: TypedNumbers, table: PayTable, last: Numbers) -> Ways:
    """Numbers that are not in groups are kings."""
    if len(typed.groups) > 1:
        ways = Ways(groups=read_groups(typed, table.board))
    else:
        ways = Ways.of(Straight(read_numbers(typed, ANY_SPOTS, last, board=table.board)))
    check_ways(ways, table, finished=False)
    return ways


def ask_ways(console: Console, table: PayTable, groups: Ways) -> Ways:
    choices = Table(Column(_("Spots"), justify="right"), Column(_("Ways"), justify="right"), box=None)
    for spots, count in groups.playable(table).items():
        choices.add_row(Text(str(spots), "bold cyan"), format_count(count))
    console.print(choices)

    def read(typed: str) -> Ways:
        check_ways(ways := Ways.of(with_ways(groups, typed, table)), table)
        return ways

    return ask(console, _("Which spot counts (one or more)?"), read)


def confirm_way_ticket(console: Console, wager: Wager, rounds: int) -> bool:
    console.print()
    console.print(describe(wager), style="bold")
    console.print(*best_prizes(wager), return_line(wager), sep="\n")
    question = ngettext(
        "Play {count} round for {total}?",
        "Play {count} rounds for {total}?",
        rounds,
        total=format_money(wager.total * rounds),
    )
    return ask(console, question, _read_yes_or_no)


def _read_yes_or_no(typed: str) -> bool:
    if (word := normalize(typed)) not in ("yes", "y", "no", "n"):
        raise BadAnswer(_("Type `yes` or `no`."))
    return word in ("yes", "y")
