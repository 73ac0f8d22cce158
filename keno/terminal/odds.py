"""`keno odds` shows what a pay table pays, as tables or JSON. `keno play` shows the same tables."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from keno.i18n import _, ngettext
from keno.messages import multiplier_rule, one_in, percent, side_bet_rule, spot_counts, table_line, times
from keno.parsing.paytable_files import NoSuchTable, load_tables, read_table
from keno.parsing.text import own_word
from keno.refusals import OneOf
from keno.rules import STANDARD_BOARD, PayTable, SideBet
from keno.rules.draw import WHEEL
from keno.rules.paytable import BadTable
from keno.terminal.console import Terminal, exit_with_error, explain

_WHEEL_CHANCES = {result: Fraction(WHEEL.count(result), len(WHEEL)) for result in WHEEL}


def show_odds(table_name: str, spots: int | None, *, as_json: bool) -> None:
    table = find_table(table_name, spots)
    rows = (spots,) if spots else table.spots
    if as_json:
        print(json.dumps(_as_json(table, rows), indent=2))
    elif spots:
        Terminal().print(odds_table(table, rows))
    else:
        Terminal().print(odds_table(table, rows), "", extras_tables(table))


def find_table(name_or_path: str, spots: int | None) -> PayTable:
    """Returns the table that a command names. If there is none, or it lacks `spots`, the command ends."""
    path = Path(name_or_path)
    try:
        if path.suffix or path.name != name_or_path:  # no table's name has a dot or a slash
            table = read_table(path)
        elif name_or_path.lower() in (tables := load_tables()):
            table = tables[name_or_path.lower()]
        else:
            exit_with_error(explain(NoSuchTable(typed=name_or_path, tables=OneOf(list(tables)))))
    except BadTable as error:
        exit_with_error(str(error))
    if spots is not None and spots not in table.spots:
        fault = ngettext(
            "{table} has no {spots}-spot row. Its tickets take {allowed} number.",
            "{table} has no {spots}-spot row. Its tickets take {allowed} numbers.",
            max(table.spots),
            table=table.name,
            spots=spots,
            allowed=spot_counts(table.spots),
        )
        exit_with_error(fault)
    return table


def odds_table(table: PayTable, rows: Sequence[int]) -> Group:
    grid = _grid(_("Spots"), _("Hits"), _("Pays"), _("Odds"), _("Return"))
    for spots in rows:
        for line, (hits, pay) in enumerate(table.prizes(spots)):
            odds = one_in(table.chance(spots, hits), exact=True)
            grid.add_row("" if line else str(spots), str(hits), Text(times(pay), "green"), odds)
        any_prize = one_in(table.chance_of_a_prize(spots), exact=True)
        grid.add_row("", "", _("any prize"), any_prize, percent(table.returns[spots]), style="bold")
        grid.add_section()
    if (board := table.board) != STANDARD_BOARD:
        grid.title = _("Draws {drawn} of {balls}", drawn=board.drawn, balls=board.balls)
    return Group(
        Text.assemble((table.name, "bold"), f": {table_line(table)}."),
        grid,
        Text(_("A pay includes the stake: 1× hands it back."), "dim"),
    )


def side_bets_on(table: PayTable) -> list[SideBet]:
    return list(SideBet) if table.board == STANDARD_BOARD else []


def extras_tables(table: PayTable) -> Group:
    """Returns the odds of the side bets, if the table has any, and those of the multiplier."""
    bets = _grid(_("Side bet"), _("Wins when"), _("Pays"), _("Odds"), _("Return"))
    bets.columns[0].justify = bets.columns[1].justify = "left"
    for bet in side_bets_on(table):
        pay, odds = Text(times(bet.pay), "green"), one_in(bet.chance, exact=True)
        bets.add_row(own_word(bet), side_bet_rule(bet), pay, odds, percent(bet.pay * bet.chance))
    wheel = _grid(_("Wheel"), _("Odds"))
    for result, chance in _WHEEL_CHANCES.items():
        wheel.add_row(Text(f"{result}×", "green"), one_in(chance, exact=True))
    multiplier = Group(multiplier_rule(), wheel)
    return Group(bets, "", multiplier) if bets.rows else multiplier


def _grid(*headings: str) -> Table:
    columns = (Column(heading, justify="right", overflow="fold") for heading in headings)
    return Table(*columns, box=box.ROUNDED, border_style="dim")


def _as_json(table: PayTable, rows: Sequence[int]) -> dict[str, Any]:
    return {
        "table": table.name,
        "description": table.description,
        **asdict(table.board),
        "rows": [_row_as_json(table, row) for row in rows],
        "side_bets": [
            {
                "bet": bet,
                "pay": float(bet.pay),
                "chance_exact": str(bet.chance),
                "return_exact": str(bet.pay * bet.chance),
            }
            for bet in side_bets_on(table)
        ],
        "wheel": [
            {"times": result, "chance_exact": str(chance)} for result, chance in _WHEEL_CHANCES.items()
        ],
    }


def _row_as_json(table: PayTable, spots: int) -> dict[str, Any]:
    prizes = [
        {
            "hits": hits,
            "pay": float(pay),
            "chance_exact": str(table.chance(spots, hits)),
            "one_in": float(1 / table.chance(spots, hits)),
        }
        for hits, pay in table.prizes(spots)
    ]
    return {
        "spots": spots,
        "return": float(table.returns[spots]),
        "return_exact": str(table.returns[spots]),
        "any_prize_one_in": float(1 / table.chance_of_a_prize(spots)),
        "prizes": prizes,
    }
