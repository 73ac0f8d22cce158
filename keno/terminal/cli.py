"""Each command of `keno` has its options here, and imports its work late so that `--help` is quick."""

from typing import Annotated

import typer

from keno import installed_version
from keno.i18n import _, speaking
from keno.rules import STANDARD_BOARD, Board
from keno.rules.board import MAX_SPOTS
from keno.rules.draw import SHORT_COMMITMENT

app = typer.Typer(
    help="Keno for play money: play it here, read the odds, or check a draw.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_TABLE_HELP = "A pay table's name, or a .toml file."
_JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Keno {installed_version()}")
        raise typer.Exit


# `keno-bot` has this option too, so it also starts slowly if this file imports anything heavy.
VersionOption = Annotated[
    bool, typer.Option("--version", help=_("Show the version."), callback=_show_version, is_eager=True)
]


@app.callback()
def main(version: VersionOption = False) -> None:
    pass


@app.command(help="Play in this terminal, with a fresh purse. Nothing is saved.")
def play(
    context: typer.Context,
    table: Annotated[str, typer.Option(help=_TABLE_HELP)] = "classic",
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
        bool,
        typer.Option("--retro", help="The 1980s game: a $20 purse, $1 a play, spots chosen each game."),
    ] = False,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Such as de or pt-BR. The system's unless told.")
    ] = None,
) -> None:
    from keno.terminal.console import choose_language
    from keno.terminal.game import play_game

    context.with_resource(speaking(choose_language(language)))
    play_game(table_name=table, spots=spots, bankroll=purse, stake=stake, retro=retro)


@app.command(help="Show what a pay table pays, with the exact odds and the return.")
def odds(
    table: Annotated[str, typer.Argument(help=_TABLE_HELP)] = "classic",
    spots: Annotated[
        int | None, typer.Option(min=1, max=MAX_SPOTS, help="Show only tickets of this many numbers.")
    ] = None,
    as_json: _JsonOption = False,
) -> None:
    from keno.terminal.odds import show_odds

    show_odds(table, spots, as_json=as_json)


@app.command(help="Recompute a draw from its seeds. Exits 1 if the commitment or the tickets don't match.")
def verify(
    *,
    server_seed: Annotated[str, typer.Option(help="The revealed server seed.")],
    client_seed: Annotated[str | None, typer.Option(help="The client seed. --tickets can stand in.")] = None,
    client_seed_hex: Annotated[
        str | None, typer.Option(help="The client seed's UTF-8 bytes in hex, which need no quotes.")
    ] = None,
    nonce: Annotated[int, typer.Option(min=0, help="The round's nonce, or a live draw's number.")],
    commitment: Annotated[
        str | None,
        typer.Option(
            help=f"The hash that was shown before the draw. Its first {SHORT_COMMITMENT} digits will do."
        ),
    ] = None,
    tickets: Annotated[
        typer.FileText | None,
        typer.Option(
            encoding="utf-8-sig",
            errors="replace",
            metavar="FILE",
            help="A live draw's list of tickets, or - for standard input.",
        ),
    ] = None,
    balls: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many balls there are.")
    ] = STANDARD_BOARD.balls,
    drawn: Annotated[int, typer.Option(min=1, help="How many of them are drawn.")] = STANDARD_BOARD.drawn,
    multiplier: Annotated[
        bool, typer.Option("--multiplier", help="Show the multiplier's wheel too.")
    ] = False,
    as_json: _JsonOption = False,
) -> None:
    from keno.terminal.verify import read_client_seed, verify_draw

    verify_draw(
        server_seed=server_seed,
        client_seed=read_client_seed(client_seed, in_hex=client_seed_hex),
        nonce=nonce,
        shown_commitment=commitment,
        ticket_file=tickets,
        board=Board(balls=balls, drawn=drawn),
        multiplier=multiplier,
        as_json=as_json,
    )
