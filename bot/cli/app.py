"""Each command imports its own work, so that `--help` is quick and the running bot is small."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.errors import SetupFault, Stop, diagnose
from keno.terminal.cli import VersionOption


class _App(typer.Typer):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        os.umask(0o077)
        # The bot listens for signals before Typer parses, since imports are most of its start-up.
        stop = None if args or sys.argv[1:] else Stop()
        try:
            return super().__call__(*args, obj=stop, **kwargs)
        except Exception as error:
            if not (fault := diagnose(error)):
                raise
            typer.echo(f"keno-bot: {fault}", err=True)
            raise SystemExit(fault.exit_code) from None


app = _App(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,  # they can print local variables, and so the token
)


def _plain_path(path: Path) -> Path:
    from keno.maintenance.locations import may_hold_a_secret

    if may_hold_a_secret(str(path)):
        raise SetupFault("This takes a path, and not a URL. A database's URL goes in KENO_DATABASE.")
    return path


@app.callback(invoke_without_command=True)
def main(context: typer.Context, version: VersionOption = False) -> None:
    """Keno for Discord, for play money. With no command, it runs the bot.

    Settings come from the environment, or from the file .env in this folder.
    """
    if not context.invoked_subcommand:
        from bot.cli.serve import run

        run(context.obj or Stop())


@app.command()
def demo(
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")] = True,
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as de or pt-BR.")] = "en",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port. 0 takes any free one.")] = 0,
) -> None:
    """Try the bot in your browser, with no token and a temporary database."""
    if not all(map(find_spec, ("simcord", "linkify_it", "regex"))):
        raise SetupFault('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')

    import socket

    from discord import Locale

    from bot.demo.app import run
    from keno.locales import language_codes, standard_code

    if (code := standard_code(language)) not in language_codes():
        raise SetupFault(f"There is no language {language!r}. Choose from {', '.join(language_codes())}.")
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise SetupFault(f"Port {port} can't be used ({why}). Give another, or leave out --port.") from None
    # Discord has English and Spanish only with a region.
    locale = Locale({"en": "en-US", "es": "es-ES"}.get(code, code.replace("_", "-")))
    run(browser, locale, port)


@app.command()
def status() -> None:
    """Say whether the bot is running, connected and well. Exits 1 if it is not."""
    from bot.cli.status import show

    raise typer.Exit(0 if show() else 1)


@app.command()
def doctor() -> None:
    """Check the settings, tables, database, token and commands, and say how to mend each."""
    from bot.cli.doctor import examine

    raise typer.Exit(0 if examine() else 1)


@app.command()
def audit() -> None:
    """Check every bankroll against its ledger, and recompute every round. Exits 1 if anything is wrong."""
    from bot.cli import tools

    tools.run(tools.audit)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file.", callback=_plain_path)]) -> None:
    """Copy the database to FILE, and check the copy. The bot can keep running."""
    from bot.cli import tools

    tools.run(tools.backup, file)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.", callback=_plain_path)]) -> None:
    """Check FILE and put it in the database's place, keeping what it replaces. Stop the bot first."""
    from bot.cli import tools

    tools.run(tools.restore, file)


@app.command()
def create_database() -> None:
    """Make an empty database, so that a bot that has run before can start afresh. It replaces nothing."""
    from bot.cli import tools

    tools.run(tools.create_database)


@app.command()
def copy_to(url: Annotated[str, typer.Argument(help="postgresql://user:password@host/database")]) -> None:
    """Copy the SQLite database into an empty PostgreSQL one, and audit it. Stop the bot first."""
    from bot.cli import tools

    tools.run(tools.copy_to, url)


@app.command()
def left_servers() -> None:
    """List the servers that the bot is no longer in, but still has data of."""
    from bot.cli import tools

    tools.run(tools.list_left_servers)


@app.command()
def delete_servers(ids: Annotated[list[int], typer.Argument(help="Ids that left-servers lists.")]) -> None:
    """Delete all data of servers that the bot is no longer in. Stop the bot first."""
    from bot.cli import tools

    tools.run(tools.delete_servers, ids)


@app.command()
def export(
    player_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="A Discord user id.")],
    folder: Annotated[Path, typer.Argument(help="Where to write the two files.", callback=_plain_path)],
) -> None:
    """Write one player's data as JSON and CSV, when it is too large to send through Discord."""
    from bot.cli import tools

    tools.run(tools.export, player_id, folder)
