"""A contest is free entry, some draws, points and a podium. Keno night and the daily draw are its kinds."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from keno.rules.board import STANDARD_BOARD, USUAL_MAX_SPOTS, chance, parse_numbers
from keno.rules.calendar import MINUTE
from keno.rules.draw import Draw
from keno.rules.money import Cents
from keno.rules.paytable import PayTable
from keno.rules.wager import Outcome, Straight, Wager, settle

Score: TypeAlias = int  # in hundredths of a point

POINT: Score = 100  # every ticket is settled as if it had staked this
MOST_NIGHT_DRAWS = 10
DAILY_SPOTS = 10
MEAN_POINTS = 20  # in one draw of a night, however many spots are played
# Past contests are audited against the rest of these, so store one on `Contest` before changing it.
POOL_PERCENTAGES = (50, 30, 20)
FEWEST_PLAYERS, PLAYERS_FOR_WHOLE_POOL = 2, 5
ATTENDANCE_PRIZE: Cents = 10_00
NIGHT_CROWNS = 3
ANNOUNCED_AHEAD = 10 * MINUTE


def _night_points(spots: int) -> dict[int, Fraction]:
    """Points go by the cube of the hits, so that nearly every draw scores and a big catch can still win."""
    mean = sum(hits**3 * chance(STANDARD_BOARD, spots, hits) for hits in range(spots + 1))
    return {hits: Fraction(round(MEAN_POINTS * hits**3 / mean)) for hits in range(1, spots + 1)}


NIGHT_TABLE = PayTable(
    name="night",
    pays={spots: _night_points(spots) for spots in range(1, USUAL_MAX_SPOTS + 1)},
    in_points=True,
)
DAILY_TABLE = PayTable(
    name="daily",
    pays={DAILY_SPOTS: {hits: Fraction(hits) for hits in range(1, DAILY_SPOTS + 1)}},
    in_points=True,
)


class ContestKind(StrEnum):
    NIGHT = "night"
    DAY = "day"  # the daily draw, which a day's first claim opens and the day's end draws


class ContestState(StrEnum):
    PLANNED = "planned"  # not announced yet
    OPEN = "open"  # announced, and taking entrants until its last draw
    CLOSING = "closing"  # its draws are over, and it is paid once the last has rolled
    FINISHED = "finished"  # and paid
    EMPTY = "empty"  # nobody was in it when a draw was due
    CALLED_OFF = "called_off"  # after its announcement, with no prizes
    SKIPPED = "skipped"  # it could not be announced in time


@dataclass(slots=True)
class ContestOptions:
    """The options are what an admin chose for a night. The next night of a schedule takes over all of them.

    A new one needs a field here and a column in a migration. `keno/casino/contests/planning.py` reads it from
    `NightInput` and logs it in `NightSet`, and `bot/contests/commands.py` asks for it and shows it.
    """

    server: int
    channel: int
    parent_channel: int | None = None  # of a thread
    draws: int = 5
    pool: Cents = 500_00
    role: int | None = None  # to ping
    language: str = ""  # that admin's
    schedule: str = ""  # blank for a night that does not repeat


@dataclass(slots=True)
class Contest(ContestOptions):
    """A contest is its options and how far it has got. Each field is a column."""

    number: int = 0  # both kinds are numbered together
    kind: str = ContestKind.NIGHT
    starts_at: int = 0  # the time of its first draw
    # The game.
    state: str = ContestState.PLANNED
    due_at: int | None = None  # of its next step: the announcement, a draw or the prizes
    paytable: str = ""  # the digest of its table of points
    spots: int = 0  # of the quick pick that a night's entrants start with
    streak: int = 0  # how many days in a row the server has had a daily draw
    by_first_rules: int = 0  # a night from before there were crowns. See `awards`
    last_serial: int = 0  # of its entrants
    drawn: int = 0  # how many of its draws
    rolls_until: int = 0  # the `hidden_until` of the last of those
    # What the channel sees.
    revision: int = 0  # rises with each change that the channel should see
    message: int | None = None  # the latest
    message_draw: int = 0  # the draw that this message shows, or 0 for the announcement
    post_due_at: int | None = None
    pings_until: int = 0  # an announcement that is posted later notifies nobody

    @property
    def is_open(self) -> bool:
        return self.state == ContestState.OPEN

    @property
    def is_daily(self) -> bool:
        return self.kind == ContestKind.DAY

    @property
    def crowns(self) -> int:
        """Returns how many crowns each of its winners gets."""
        return 1 if self.is_daily else 0 if self.by_first_rules else NIGHT_CROWNS

    def pool_with(self, regulars: int) -> Cents:
        """Returns what the places share, when so many have played most of the draws."""
        if self.is_daily or self.by_first_rules:
            return self.pool
        return self.pool * min(regulars, PLAYERS_FOR_WHOLE_POOL) // PLAYERS_FOR_WHOLE_POOL

    def repeated(self, number: int) -> "Contest":
        """Returns a new night with the same options."""
        options = {each.name: getattr(self, each.name) for each in fields(ContestOptions)}
        return Contest(number=number, **options)

    def mark_outdated(self, post_at: int) -> None:
        """Has the channel brought up to date. A daily draw has only one post, which is its result."""
        if not self.is_daily or self.state == ContestState.FINISHED:
            self.revision += 1
            self.post_due_at = min(self.post_due_at or post_at, post_at)


class Entrant(NamedTuple):
    server: int
    contest: int
    serial: int
    player: int | None  # None once they have deleted their data
    numbers: str  # for the draws to come
    withdrawn: int = 0  # by a break or a deletion, before the contest ended
    prize: Cents = 0
    won: int = 0


class ContestTicket(NamedTuple):
    """A ticket is an entrant's numbers in one draw, and where they stood after it."""

    server: int
    contest: int
    draw: int
    serial: int  # the entrant's
    numbers: str
    hits: int = 0
    score: Score = 0
    draws_played: int = 0
    total: Score = 0
    place: int = 0
    place_before: int | None = None  # None in their first draw

    def wager(self, table: PayTable) -> Wager:
        return contest_wager(self.numbers, table)

    def scored(self, outcome: Outcome, before: "ContestTicket | None") -> "ContestTicket":
        """Returns the ticket with all but its place filled in. `before` is the entrant's last one."""
        return self._replace(
            hits=outcome.hits,
            score=outcome.prize,
            draws_played=1 + (before.draws_played if before else 0),
            total=outcome.prize + (before.total if before else 0),
            place_before=before.place if before else None,
        )

    @property
    def outcome(self) -> Outcome:
        return Outcome(hits=self.hits, prize=self.score)

    @property
    def spots(self) -> int:
        return len(parse_numbers(self.numbers))

    @property
    def climbed(self) -> int:
        return self.place_before - self.place if self.place_before else 0


class Award(NamedTuple):
    prize: Cents
    won: bool


class Standing(NamedTuple):
    entrant: Entrant
    ticket: ContestTicket

    @property
    def is_on_podium(self) -> bool:
        return self.ticket.total > 0 and self.ticket.place <= len(POOL_PERCENTAGES)


def contest_wager(numbers: str, table: PayTable) -> Wager:
    """Returns the wager that an entrant's numbers stand for. Its prize is its score."""
    return Wager(selection=Straight(parse_numbers(numbers)), stake=POINT, table=table)


def ticket_lines(tickets: Sequence[ContestTicket], table: PayTable) -> list[str]:
    """Returns the lines whose hash is the client seed of these tickets' draw."""
    return [each.wager(table).ticket_line(each.serial) for each in tickets]


def scored(
    contest: Contest,
    tickets: Sequence[ContestTicket],
    earlier: Sequence[ContestTicket],
    table: PayTable,
    draw: Draw,
) -> list[ContestTicket]:
    """Returns a draw's tickets with their scores and places. `earlier` are those of the draw before."""
    before = {ticket.serial: ticket for ticket in earlier}
    balls_after = {ball: len(draw.balls) - position for position, ball in enumerate(draw.balls, 1)}

    def outcome(wager: Wager) -> Outcome:
        settled = settle(wager, draw)
        if not contest.is_daily or not settled.hits:
            return settled
        # Of equals, the first to get there wins: each ball after a ticket's last hit adds a hundredth.
        lead = min(balls_after[number] for number in wager.numbers if number in balls_after)
        return Outcome(hits=settled.hits, prize=settled.prize + lead)

    return ranked([each.scored(outcome(each.wager(table)), before.get(each.serial)) for each in tickets])


def ranked(tickets: Sequence[ContestTicket]) -> list[ContestTicket]:
    """Returns the tickets with their places, by their totals. After two who share first place comes third."""
    place_of: dict[Score, int] = {}
    for place, total in enumerate(sorted((ticket.total for ticket in tickets), reverse=True), 1):
        place_of.setdefault(total, place)
    return [ticket._replace(place=place_of[ticket.total]) for ticket in tickets]


def awards(contest: Contest, tickets: Sequence[ContestTicket], staying: Collection[int]) -> dict[int, Award]:
    """Returns what each entrant gets, by serial, given all the tickets and the serials of those still in.

    Those who tie share the places that they fill.
    """
    final = ranked([each for each in tickets if each.draw == contest.drawn and each.serial in staying])
    regulars = {each.serial for each in tickets if 2 * each.draws_played > contest.drawn}  # even if they left
    pool, is_contested = contest.pool_with(len(regulars)), len(regulars) >= FEWEST_PLAYERS
    percentages, for_coming = ((100,), 0) if contest.is_daily else (POOL_PERCENTAGES, ATTENDANCE_PRIZE)
    if contest.by_first_rules:  # which took three players, and gave places without points
        is_contested = len(final) >= len(POOL_PERCENTAGES)
    tied = Counter(ticket.total for ticket in final)

    def award(ticket: ContestTicket) -> Award:
        places, sharing = is_contested and bool(ticket.total or contest.by_first_rules), tied[ticket.total]
        percentage = sum(percentages[ticket.place - 1 :][:sharing]) if places else 0
        least = for_coming if ticket.serial in regulars else 0
        return Award(prize=max(least, pool * percentage // (100 * sharing)), won=places and ticket.place == 1)

    return {ticket.serial: award(ticket) for ticket in final}
