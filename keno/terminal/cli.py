"""The commands and their options. Each imports its own work, so that `keno --help` is quick."""

from typing import Annotated

import typer

from keno.rules.picks import BALLS, DRAWN, MAX_SPOTS

app = typer.Typer(
    help="Keno for play money: play it here, read the odds, or check a draw.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_TABLE = "A pay table's name, or a .toml file."
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def play(
    table: Annotated[str, typer.Option(help=_TABLE)] = "classic",
    spots: Annotated[
        int | None, typer.Option(min=1, max=MAX_SPOTS, help="Numbers on a ticket. Seven unless told.")
    ] = None,
    purse: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="The money to start with. $100 unless told.")
    ] = None,
    stake: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="Wager this every round, without being asked.")
    ] = None,
    retro: Annotated[
        bool, typer.Option("--retro", help="The 1980s game: a $20 purse, $1 a play, spots chosen each game.")
    ] = False,
) -> None:
    """Play in this terminal, with a fresh purse. Nothing is saved."""
    from keno.terminal.game import play_game

    play_game(table, spots, purse, stake, retro=retro)


@app.command()
def odds(
    table: Annotated[str, typer.Argument(help=_TABLE)] = "classic",
    spots: Annotated[
        int | None, typer.Option(min=1, max=MAX_SPOTS, help="Show only tickets of this many numbers.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what a pay table pays, with the exact odds and the return."""
    from keno.terminal.odds import show_odds

    show_odds(table, spots, as_json=as_json)


@app.command()
def verify(
    *,
    server_seed: Annotated[str, typer.Option(help="The revealed server seed.")],
    client_seed: Annotated[str | None, typer.Option(help="The client seed. --tickets can stand in.")] = None,
    nonce: Annotated[int, typer.Option(min=0, help="The round's nonce, or a live draw's number.")],
    commitment: Annotated[str | None, typer.Option(help="The hash that was shown before the draw.")] = None,
    tickets: Annotated[
        typer.FileText | None,
        typer.Option(
            encoding="utf-8-sig",
            errors="replace",
            metavar="FILE",
            help="A live draw's list of tickets, or - for standard input.",
        ),
    ] = None,
    balls: Annotated[int, typer.Option(min=1, max=10_000, help="How many balls there are.")] = BALLS,
    drawn: Annotated[int, typer.Option(min=1, help="How many of them are drawn.")] = DRAWN,
    as_json: Json = False,
) -> None:
    """Recompute a draw from its seeds. Exits 1 if the commitment or the tickets don't match."""
    from keno.terminal.verify import check_draw, show_check

    check = check_draw(server_seed, client_seed, nonce, commitment, tickets, balls, drawn)
    show_check(check, as_json=as_json)
    if check.faults:
        raise typer.Exit(1)
