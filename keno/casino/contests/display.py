"""What a channel, a player and an admin see of a contest is gathered here, and each post is recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from keno import Value
from keno.casino.core import Caller, Casino
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.casino.live.display import NoSuchDraw
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import MINUTE, Contest, ContestKind, ContestState, PayTable, ServerSettings, SharedDraw, Wager
from keno.rules.contest import ContestTicket, Entrant, Score, Standing, ticket_lines
from keno.rules.draw import Proof
from keno.store import contests, servers

# Discord drops a repeat of a message for a few minutes. After that, a second try could ping everyone twice.
PINGS_FOR = 2 * MINUTE


class NotInNight(Refusal):
    sentence = N_("You had no ticket in that draw. `/keno night` shows how to get in.")


class Scoreboard(Value):
    """A scoreboard is a contest as it stood after one of its draws, or with `after` 0 before the first."""

    settings: ServerSettings
    contest: Contest
    draws: Mapping[int, SharedDraw]
    after: int
    entrants: Sequence[Entrant]  # in the order in which they joined
    next_night_at: int | None
    standings: Sequence[Standing]  # of those who were in that draw, best first

    @property
    def draw(self) -> SharedDraw:
        return self.draws[self.after]

    @property
    def next_draw(self) -> SharedDraw:
        return self.draws[self.after + 1]

    @property
    def winners(self) -> list[Entrant]:
        return [each.entrant for each in self.standings if each.entrant.won]

    @property
    def podium(self) -> list[Standing]:
        """Returns all who have points, and share the first three places."""
        return [each for each in self.standings if each.is_on_podium]


class OwnNight(Value):
    """An own night is a night as one of its entrants sees it."""

    settings: ServerSettings
    night: Contest
    now: int
    table: PayTable
    draws: Mapping[int, SharedDraw]
    entrant: Entrant
    tickets: Sequence[ContestTicket] = ()  # in the draws whose results may be shown
    gap: Score = 0  # to first place, after the last of those

    @property
    def is_rolling(self) -> bool:
        return any(draw.is_hidden(self.now) for draw in self.draws.values())


class Programme(Value):
    """A programme is a server's nights: the one that is on, those to come, and the last with a podium."""

    settings: ServerSettings
    current: Contest | None
    planned: Sequence[Contest]
    last: Scoreboard | None
    skipped: Contest | None  # if that is what became of the latest night
    last_failures: Mapping[int, str]  # by channel: why the bot last failed to post there

    @property
    def coming(self) -> list[Contest]:
        return [*filter(None, [self.current]), *self.planned]


async def scoreboard(casino: Casino, contest: Contest, after: int) -> Scoreboard:
    sql = casino.reader
    return Scoreboard(
        settings=await casino.settings(contest.server),
        contest=contest,
        draws=await contests.draws(sql, contest),
        after=after,
        entrants=await contests.entrants(sql, contest),
        next_night_at=next((each.starts_at for each in await contests.planned(sql, contest.server)), None),
        standings=await contests.standings(sql, contest, after),
    )


async def current(casino: Casino, server: int) -> Contest | None:
    """Returns the night that has been announced and has not ended, if there is one."""
    return await contests.latest(casino.reader, server, ContestState.OPEN, ContestState.CLOSING)


async def programme(casino: Casino, server: int) -> Programme:
    sql, on_now = casino.reader, await current(casino, server)
    last = await contests.latest(sql, server, ContestState.FINISHED)
    skipped = await contests.latest(sql, server, ContestState.SKIPPED)
    return Programme(
        settings=await casino.settings(server),
        current=on_now,
        planned=await contests.planned(sql, server),
        last=await scoreboard(casino, last, last.drawn) if last else None,
        skipped=skipped if skipped and not (last and last.starts_at > skipped.starts_at) else None,
        last_failures=await servers.last_failures(sql, server),
    )


async def for_player(casino: Casino, caller: Caller) -> OwnNight | Programme:
    """Returns the player's place in the night that is on, or else the programme."""
    caller.require_server()
    night = await current(casino, caller.server)
    return (night and await _own(casino, caller, night)) or await programme(casino, caller.server)


async def own(casino: Casino, caller: Caller, number: int) -> OwnNight:
    night = await contests.find(casino.reader, caller.server, number)
    if not (found := night and await _own(casino, caller, night)):
        raise Refused(NotInNight())
    return found


async def _own(casino: Casino, caller: Caller, night: Contest) -> OwnNight | None:
    await casino.heartbeat.catch_up()  # since it shows the next draw's commitment
    entered = await contests.entrants_among(casino.reader, night, [caller.player])
    if not entered or entered[0].withdrawn:
        return None
    found = OwnNight(
        settings=await casino.settings(night.server),
        night=night,
        now=casino.now(),
        table=await contests.table(casino.reader, night),
        draws=await contests.draws(casino.reader, night),
        entrant=entered[0],
    )
    return await with_results(casino, found)


async def with_results(casino: Casino, found: OwnNight) -> OwnNight:
    if not (shown := found.night.drawn - found.is_rolling):
        return found
    tickets = [each for each in await contests.tickets_of(casino.reader, found.entrant) if each.draw <= shown]
    last = tickets[-1] if tickets else ContestTicket(found.night.server, found.night.number, shown, 0, "")
    ahead, top_total = await contests.ahead_of(casino.reader, last)
    placed = [*tickets[:-1], last._replace(place=ahead + 1)] if tickets else []  # others may have left since
    return replace(found, tickets=placed, gap=top_total - last.total)


async def is_in_a_contest(casino: Casino, player: int) -> bool:
    return bool(await contests.under_way_with(casino.reader, player))


async def drawn(
    casino: Casino, server: int, number: int, draw: int, seed_ends: str
) -> tuple[Contest, Mapping[int, SharedDraw]]:
    """Returns a night and its draws, unless that draw has no balls or is not the one that a button meant."""
    night = await contests.find(casino.reader, server, number)
    draws = await contests.draws(casino.reader, night) if night else {}
    if not night or draw > night.drawn or not draws[draw].seed.endswith(seed_ends):
        raise Refused(NoSuchDraw())
    return night, draws


async def own_wager(casino: Casino, caller: Caller, night: Contest, draw: int) -> Wager:
    """Returns what the player held in that draw, whatever numbers they have chosen since."""
    for entrant in await contests.entrants_among(casino.reader, night, [caller.player]):
        for ticket in await contests.tickets_of(casino.reader, entrant):
            if ticket.draw == draw:
                return ticket.wager(await contests.table(casino.reader, night))
    raise Refused(NotInNight())


async def verify_draw(casino: Casino, contest: Contest, draw: SharedDraw) -> Proof:
    tickets = await contests.tickets(casino.reader, contest, draw.number)
    return draw.verify(ticket_lines(tickets, await contests.table(casino.reader, contest)))


async def posts_due(casino: Casino, kind: ContestKind) -> list[Contest]:
    found = await contests.due(casino.reader, "post_due_at", casino.now(), kind)
    return sorted(found, key=lambda each: each.number)


async def about_to_ping(casino: Casino, shown: Contest) -> None:
    async with casino.transaction(shown.server) as transaction:
        contest = await contests.find(transaction.sql, shown.server, shown.number) or shown
        contest.pings_until = min(contest.pings_until, transaction.now + PINGS_FOR)
        await contests.save(transaction.sql, contest)


async def post_tried(
    casino: Casino,
    shown: Contest,
    *,
    message: int | None = None,
    again_in: int | None = None,
    cause: str = "",
) -> None:
    """Records the `message` that now shows the contest, or the `cause`. Its draws go on either way."""
    async with casino.transaction(shown.server) as transaction:
        sql, now = transaction.sql, transaction.now
        contest = await contests.find(sql, shown.server, shown.number) or shown
        if message:
            contest.pings_until = 0
            if contest.channel == shown.channel:  # or it has been moved meanwhile, and is announced again
                contest.message, contest.message_draw = message, shown.drawn
        if again_in is None and contest.revision != shown.revision:  # it changed during the post
            again_in = LOBBY_EDIT_DELAY if contest.drawn == shown.drawn else 0
        contest.post_due_at = None if again_in is None else now + again_in
        await contests.save(sql, contest)
        if contest.channel:  # which a daily draw may lack
            await servers.set_last_failure(sql, contest.server, contest.channel, cause, now)
