"""Which row of which pay table a player is shown when they ask for the odds."""

from collections.abc import Mapping
from dataclasses import dataclass

from keno.casino.core import limits
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.tickets import drafts
from keno.parsing.numbers import check_spots
from keno.refusals import Refusal
from keno.rules.board import parse_numbers, usual_spots
from keno.rules.paytable import PayTable
from keno.rules.server_settings import ServerSettings


@dataclass(frozen=True, kw_only=True)
class OddsPage:
    settings: ServerSettings
    table: PayTable
    spots: int
    offered: Mapping[str, PayTable]
    obstacles: tuple[Refusal, ...]  # why the player can't bet here and now, if they can't


async def odds_page(
    casino: Casino, caller: Caller, name: str | None = None, spots: int | None = None
) -> OddsPage:
    """By default the player's own table, at the size that they last played."""
    account = await casino.read(caller)
    offered = account.offered_tables
    table = drafts.read_table(offered, name) if name else drafts.offered_table(account, account.usual_table)
    if spots is None:
        last_spots = len(parse_numbers(account.wallet.last_numbers))
        spots = last_spots if last_spots in table.spots else usual_spots(table.spots)
    check_spots(spots, table.spots, board=table.board)
    return OddsPage(
        settings=account.settings,
        table=table,
        spots=spots,
        offered=offered,
        obstacles=limits.obstacles(account),
    )
