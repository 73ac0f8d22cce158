"""Prints the `keno` command's text and errors."""

import ctypes
import io
import locale
import os
import re
import sys
from typing import NoReturn

import typer
from rich.console import Console
from rich.text import Text

from keno.i18n import ENGLISH, Language
from keno.locales import BadCatalogue, find_language, language_codes, load_hosts_catalogues, standard_code
from keno.refusals import Markup, Message

EXIT_BAD_INPUT = 2  # as for a bad option; 1 is kept for a draw that fails its check
_IN_BACKTICKS = re.compile(r"(?<![^\s(])`([\w .,%-]+)`")


def choose_language(code: str | None) -> Language:
    """The one that was asked for, or else the system's if there is a catalogue for it."""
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


def open_console(style: str | None = None) -> Console:
    """Prints every string as it is, so a name like `[red]` or `:smile:` stays text."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows is not UTF-8
    # In a pipe, a sentence stays on one line.
    width = None if sys.stdout.isatty() else 400
    return Console(markup=False, emoji=False, highlight=False, width=width, style=style)


def say(console: Console, sentences: str, style: str = "") -> None:
    """Words in backticks are for the player to type. They get a colour instead, if the terminal has any."""
    text = Text(style=style)
    for index, part in enumerate(_IN_BACKTICKS.split(sentences)):
        if index % 2:
            text.append(part if console.color_system else f"`{part}`", "bold cyan")
        else:
            text.append(part)
    console.print(text)


def warn(console: Console, sentences: str) -> None:
    say(console, sentences, "yellow")


def explain(*messages: Message) -> str:
    return "\n".join(message.render(Markup()) for message in messages)


def exit_with_error(reason: str) -> NoReturn:
    typer.echo(f"keno: {reason}", err=True)
    raise typer.Exit(EXIT_BAD_INPUT)
