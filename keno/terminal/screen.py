"""Where the terminal's text goes."""

import io
import sys
from typing import NoReturn

import typer
from rich.console import Console

from keno.rules.refusals import Refused
from keno.wording.refusals import Voice

BAD_INPUT = 2  # as for a bad option; 1 is kept for a draw that fails its check


def open_screen() -> Console:
    """Prints every string as it is, so a name like `[red]` or `:smile:` stays text."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows is not UTF-8
    # In a pipe, a sentence stays on one line.
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 400)


def explain(refused: Refused) -> str:
    return "\n".join(map(Voice().explain, refused.problems))


def stop(reason: str) -> NoReturn:
    typer.echo(f"keno: {reason}", err=True)
    raise typer.Exit(BAD_INPUT)
