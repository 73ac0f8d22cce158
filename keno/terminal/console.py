"""The `keno` command talks to its user through these: its language, text, questions and errors."""

import ctypes
import io
import locale
import os
import re
import sys
from collections.abc import Callable, Mapping
from typing import NoReturn, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from keno.i18n import ENGLISH, Language
from keno.locales import BadCatalogue, find_language, language_codes, load_hosts_catalogues, standard_code
from keno.parsing.text import COPIED_MARKS
from keno.refusals import Markup, Message, Refused

_Answer = TypeVar("_Answer")

_EXIT_BAD_INPUT = 2  # as for a bad option; 1 is kept for a draw that fails its check
_IN_BACKTICKS = re.compile(r"(?<![^\s(])`([\w .,%-]+)`")
_QUIT_WORDS = ("quit", "q", "exit")


class Quit(Exception):
    """The player has left."""


class BadAnswer(Exception):
    """The answer does not fit the question. The message tells the player what to type."""


class Terminal(Console):
    """A terminal prints every string as it is, so a name like `[red]` or `:smile:` stays text."""

    def __init__(self, style: str | None = None) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a pipe on Windows is not UTF-8
        width = None if sys.stdout.isatty() else 400  # in a pipe, a sentence stays on one line
        super().__init__(markup=False, emoji=False, highlight=False, width=width, style=style)

    def say(self, sentences: str, style: str = "") -> None:
        """Prints words to type, which are in backticks, in a colour instead if the terminal has any."""
        text = Text(style=style)
        for index, part in enumerate(_IN_BACKTICKS.split(sentences)):
            if index % 2:
                text.append(part if self.color_system else f"`{part}`", "bold cyan")
            else:
                text.append(part)
        self.print(text)

    def warn(self, *messages: Message) -> None:
        self.say(explain(*messages), "yellow")

    def ask(self, question: str, read: Callable[[str], _Answer]) -> _Answer:
        """Returns what `read` makes of the answer. If it refuses that, the player is asked again."""
        while True:
            try:
                typed = self.input(Text.assemble((question, "bold"), " "))
            except EOFError:
                self.print()
                raise Quit from None
            if not sys.stdin.isatty():  # a pipe doesn't echo, so the lines would run together
                self.print(printable(typed))
            if printable(typed).lower().strip(COPIED_MARKS) in _QUIT_WORDS:
                raise Quit
            try:
                return read(typed)
            except Refused as refused:
                self.warn(*refused.reasons)
            except BadAnswer as error:
                self.say(str(error), "yellow")


def printable(typed: str) -> str:
    return "".join(filter(str.isprintable, " ".join(typed.split())))


def labelled(values: Mapping[str, str | Text], label_style: str = "") -> list[Text]:
    """Returns a line for each label, with the values in one column."""
    width = max(map(len, values)) + 2
    return [Text.assemble((label.ljust(width), label_style), value) for label, value in values.items()]


def choose_language(code: str | None) -> Language:
    """Returns the language that was asked for, or else the system's if there is a catalogue for it."""
    try:
        load_hosts_catalogues()
    except BadCatalogue as error:
        exit_with_error(str(error))
    language = find_language(code or _system_language())
    if code and language is ENGLISH and standard_code(code).partition("_")[0] != ENGLISH.code:
        exit_with_error(f"There is no language {code!r}. Choose from {', '.join(language_codes())}.")
    return language


def _system_language() -> str:
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":  # in gettext's order
        if codes := os.environ.get(name):
            return codes.partition(":")[0]
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH.code)
    return ENGLISH.code


def explain(*messages: Message) -> str:
    return "\n".join(message.render(Markup()) for message in messages)


def exit_with_error(reason: str) -> NoReturn:
    typer.echo(f"keno: {reason}", err=True)
    raise typer.Exit(_EXIT_BAD_INPUT)
