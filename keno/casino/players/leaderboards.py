"""A server has leaderboards, on which only its members are ranked, and a hall of fame."""

from typing import NamedTuple

from keno.casino.core import Caller, Casino, LookUp
from keno.casino.core.members import ASKED_AT_ONCE, Names
from keno.casino.players.history import PAGE_SIZE
from keno.rules.records import Leaderboard, LeaderboardRow, SeasonPlace, month_of, week_of
from keno.store import ranks
from keno.store.rows import Membership

LAST_PLACE = 1000  # leaderboards go no further, so that their cost has a bound
_ABSENT_RECHECKED = 25  # in the first request for a page
_MOST_CHECKS = 10  # for one page. The next look at it goes on from there.


class Standings(NamedTuple):
    scores: tuple[LeaderboardRow, ...]
    places: tuple[int, ...]  # of those scores
    has_more: bool
    own: ranks.Rank | None


async def _period(casino: Casino, server: int, board: Leaderboard) -> int:
    period_of = month_of if board is Leaderboard.CROWNS else week_of
    return period_of(casino.now(), (await casino.settings(server)).zone)


async def standings(casino: Casino, caller: Caller, board: Leaderboard, page: int = 0) -> Standings:
    caller.require_server()
    sql, server, skipped = casino.reader, caller.server, page * PAGE_SIZE
    period = await _period(casino, server, board)
    scores = await ranks.leaders(sql, server, board, 0, skipped + PAGE_SIZE + 1, period=period)
    values, shown = [score.value for score in scores], scores[skipped : skipped + PAGE_SIZE]
    return Standings(
        scores=tuple(shown),
        places=tuple(values.index(score.value) + 1 for score in shown),  # so equal scores share one
        has_more=skipped + PAGE_SIZE < min(len(scores), LAST_PLACE),
        own=await ranks.rank(sql, server, board, caller.player, LAST_PLACE, period=period),
    )


async def check_members(casino: Casino, server: int, board: Leaderboard, page: int, look_up: LookUp) -> Names:
    """Asks about everyone who is on this page or could be, records who is a member, and returns their names.

    The best of those who had left are looked up too, in case they have come back.
    """
    period = await _period(casino, server, board)

    async def best(among: Membership, most: int = ASKED_AT_ONCE, skip: int = 0) -> list[LeaderboardRow]:
        return await ranks.leaders(casino.reader, server, board, skip, most, period=period, among=among)

    absent = await best(Membership.ABSENT, _ABSENT_RECHECKED)
    names: dict[int, str] = {}
    for _check in range(_MOST_CHECKS):
        ranked = await best(Membership.MEMBER, skip=page * PAGE_SIZE)
        on_page = ranked[: PAGE_SIZE + 1]  # one more tells whether there is a next page
        least = on_page[-1].value if len(on_page) > PAGE_SIZE else 0
        unranked = [*absent, *(row for row in await best(Membership.UNKNOWN) if row.value >= least)]
        if not unranked and all(row.player in names for row in on_page):
            return names
        # What is left of a request goes to those who move up if someone has left.
        wanted = [row.player for row in (*on_page, *unranked, *ranked) if row.player not in names]
        asked = set(list(dict.fromkeys(wanted))[:ASKED_AT_ONCE])
        if (found := await look_up(server, asked)) is None:
            return None
        names |= found
        gone = asked - found.keys() - {row.player for row in absent}
        if (joined := {row.player for row in unranked} & names.keys()) or gone:
            async with casino.transaction(server) as transaction:
                await ranks.set_membership(transaction.sql, server, gone, Membership.ABSENT)
                await ranks.set_membership(transaction.sql, server, joined, Membership.MEMBER)
        absent = []
    return None


async def hall_of_fame(casino: Casino, caller: Caller, page: int = 0) -> tuple[list[SeasonPlace], bool]:
    """Returns a page of past seasons' winners, and whether another page follows."""
    caller.require_server()
    places = await ranks.season_places(casino.reader, caller.server, page * PAGE_SIZE, PAGE_SIZE + 1)
    return places[:PAGE_SIZE], len(places) > PAGE_SIZE
