"""The --version option of both commands."""

from typing import Annotated

import typer

from keno.i18n import _


def installed_version() -> str:
    from importlib.metadata import version  # slow to import

    return version("discord-keno-bot")


def _show(asked: bool) -> None:
    if asked:
        typer.echo(f"Keno {installed_version()}")
        raise typer.Exit


VersionOption = Annotated[
    bool, typer.Option("--version", help=_("Show the version."), callback=_show, is_eager=True)
]
